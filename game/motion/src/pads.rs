//! Launch pads.

use crate::{
    math::{Travel, Vec3},
    movers::Mount,
    presence::PresenceId,
};
use serde::{Deserialize, Serialize};

/// Names a pad. The caller chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PadId(pub u32);

/// Something that throws a character whose feet come near.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pad {
    pub id: PadId,
    pub mount: Mount,
    /// How near the feet must come.
    pub radius: f32,
    pub aim: Aim,
    /// It does nothing while this is gone.
    pub presence: Option<PresenceId>,
}

/// Where a pad throws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// With this velocity, on the pad's own axes.
    Along(Vec3),
    /// So that the feet arrive at `target` after `seconds`.
    At { target: Mount, seconds: f32 },
}

impl Pad {
    /// Whether feet that went from `from` to `to` came near the pad as it travelled, at any speed.
    pub(crate) fn is_touched(&self, travel: Travel, from: Vec3, to: Vec3) -> bool {
        let (from, to) = (from - travel.from.translation, to - travel.to.translation);
        let along = (-from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, along.clamp(0.0, 1.0)).length() <= self.radius
    }
}
