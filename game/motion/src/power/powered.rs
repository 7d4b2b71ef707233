//! Whether something has power.

use super::TIME_EPSILON;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

#[derive(Clone, Debug, PartialEq)]
pub struct Powered {
    /// The caller's name for it.
    pub id: u32,
    /// Places in the list of switches. `None` is a source that is never on.
    pub sources: Vec<Option<usize>>,
    /// Whether all its sources must be on, rather than any.
    pub needs_all: bool,
    pub invert: bool,
    /// Each change comes this many seconds late.
    pub delay: f32,
}

impl Powered {
    /// Whether it will have power once its delay has passed, given which switches are on.
    #[inline]
    pub fn input(&self, is_on: impl Fn(usize) -> bool) -> bool {
        let mut sources = self.sources.iter().map(|source| source.is_some_and(&is_on));
        let is_on = match self.needs_all {
            true => !self.sources.is_empty() && sources.all(|is_on| is_on),
            false => sources.any(|is_on| is_on),
        };
        is_on != self.invert
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PoweredState {
    pub has_power: bool,
    /// The seconds until each change that is on its way, soonest first.
    pending: SmallVec<[f64; 2]>,
}

impl PoweredState {
    pub(super) fn steady(has_power: bool) -> Self {
        Self { has_power, pending: SmallVec::new() }
    }

    pub fn is_changing(&self) -> bool {
        !self.pending.is_empty()
    }

    #[inline]
    pub(super) fn advance(&mut self, powered: &Powered, input: bool, dt: f32) {
        for left in &mut self.pending {
            *left -= f64::from(dt);
        }
        let last_input = self.has_power ^ (self.pending.len() % 2 == 1);
        if input != last_input {
            self.pending.push(powered.delay.into());
        }
        while self.pending.first().is_some_and(|left| *left <= TIME_EPSILON) {
            self.pending.remove(0);
            self.has_power = !self.has_power;
        }
    }
}
