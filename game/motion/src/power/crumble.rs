//! Ground that crumbles.

use super::TIME_EPSILON;
use crate::presence::PresenceId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crumble {
    pub id: PresenceId,
    /// Seconds from being stood on to being gone.
    pub delay: f32,
    /// Seconds for which it is gone, unless that is for ever.
    pub respawn: Option<f32>,
}

/// With the seconds left in each state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum CrumbleState {
    #[default]
    Whole,
    Crumbling(f64),
    Gone(f64),
    GoneForEver,
}

impl CrumbleState {
    pub fn is_gone(&self) -> bool {
        matches!(self, Self::Gone(_) | Self::GoneForEver)
    }

    pub fn is_changing(&self) -> bool {
        matches!(self, Self::Crumbling(_) | Self::Gone(_))
    }

    pub(crate) fn stand_on(&mut self, crumble: &Crumble) {
        if *self == Self::Whole {
            *self = Self::Crumbling(crumble.delay.into());
        }
    }

    #[inline]
    pub(super) fn advance(&mut self, crumble: &Crumble, dt: f32) {
        let (Self::Crumbling(left) | Self::Gone(left)) = self else { return };
        *left -= f64::from(dt);
        if *left <= TIME_EPSILON {
            *self = match self {
                Self::Gone(_) => Self::Whole,
                _ => crumble.respawn.map_or(Self::GoneForEver, |it| Self::Gone(it.into())),
            };
        }
    }
}
