//! What a tick reads and never changes.

use crate::{
    anchors::{Anchor, AnchorId},
    gravity::FieldId,
    math::{Pose, Travel},
    movers::{Moment, Mount, Movers},
    pads::Pad,
    power::Wiring,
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
    pub anchors: Vec<Anchor>,
    pub wiring: Wiring,
}

impl Level {
    /// The place of an anchor among `anchors`.
    pub fn find_anchor(&self, id: AnchorId) -> Option<usize> {
        self.anchors.iter().position(|anchor| anchor.id == id)
    }

    /// Where a mount is at a moment.
    #[inline]
    pub fn place(&self, mount: Mount, moment: Moment) -> Pose {
        if mount.carrier.is_none() { mount.pose } else { self.movers.place(mount, moment) }
    }

    /// How a mount travels during the tick that ends at `moment`.
    #[inline]
    pub fn travel(&self, mount: Mount, moment: Moment) -> Travel {
        Travel { from: self.place(mount, moment.previous()), to: self.place(mount, moment) }
    }
}
