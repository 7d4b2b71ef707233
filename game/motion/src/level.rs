//! What a tick reads and never changes.

use crate::{
    Clock,
    gravity::FieldId,
    math::{Pose, Travel},
    movers::{Mount, Movers},
    pads::Pad,
};
use std::collections::BTreeMap;

/// How the things in a [`World`](crate::World) move and act. Any number of states may share it.
#[doc(hidden)]
#[derive(Clone, Default)]
pub struct Level {
    pub movers: Movers,
    /// The fields that movers carry.
    pub carried_fields: BTreeMap<FieldId, Mount>,
    /// Where pads overlap, the first throws.
    pub pads: Vec<Pad>,
}

impl Level {
    /// Where a mount is at a time.
    pub fn place(&self, mount: Mount, time: f64) -> Pose {
        if mount.carrier.is_none() { mount.pose } else { self.movers.place(mount, time) }
    }

    /// How a mount travels during the tick that ends at `clock`.
    pub fn travel(&self, mount: Mount, clock: Clock) -> Travel {
        Travel { from: self.place(mount, clock.previous().time), to: self.place(mount, clock.time) }
    }
}
