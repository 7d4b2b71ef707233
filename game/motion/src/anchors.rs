//! What a character can tether to.

use crate::{movers::Mount, presence::PresenceId, solids::SolidId};
use serde::{Deserialize, Serialize};

/// Names an anchor. The caller chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnchorId(pub u32);

/// A point that a rope can be tied to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub id: AnchorId,
    pub mount: Mount,
    /// How near the capsule's centre must be to take it.
    pub range: f32,
    /// In m/s².
    pub pull: f32,
    /// It pulls only a character that nears it more slowly than this.
    pub top_speed: f32,
    /// The solid that it is the middle of, which does not hide it.
    pub solid: Option<SolidId>,
    /// It holds nothing while this is gone.
    pub presence: Option<PresenceId>,
}
