//! How far a player has got.

use fyrox::{core::pool::Handle, scene::node::Node};

/// The game's rate. Replays and times depend on it.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of a tick, in seconds.
pub(crate) const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// How long this many ticks take.
pub fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

/// How far a player has got in one try at a level. It stops changing once the level is finished.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Ticks since the start. A respawn does not set it back.
    pub ticks: u32,
    /// The beacons that are lit, in the order that they were.
    pub lit: Vec<Handle<Node>>,
    /// The stardust that is collected, in the order that it was.
    pub collected: Vec<Handle<Node>>,
    /// How often the player has respawned.
    pub respawns: u32,
    /// Why that last happened.
    pub last_setback: Option<Setback>,
    /// The hint that the player is at.
    pub hint: Option<Handle<Node>>,
    /// Whether the player has touched the open goal.
    pub is_finished: bool,
}

/// Why a player respawns at the last beacon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setback {
    /// They touched a [`Hazard`](super::Hazard).
    Hazard,
    /// Something that moves squeezed them against something else.
    Crushed,
    /// They fell off the level or drifted away from it.
    Lost,
    /// They pressed the key for it.
    Asked,
}
