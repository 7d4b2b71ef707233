//! What happened to a character during a step.

use crate::{
    anchors::AnchorId, dynamics::Push, gravity::FieldId, math::Vec3, pads::PadId, power::SwitchId,
    solids::PartId,
};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// Something that sound, the view or the rules of a game may respond to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Jumped,
    /// With the speed of the fall toward that ground, in m/s.
    Landed {
        speed: f32,
    },
    /// The ground that it has just landed on has thrown it back at this speed, in m/s.
    Bounced {
        speed: f32,
    },
    Footstep,
    Tethered(AnchorId),
    Untethered(AnchorId),
    EnteredSwitch(SwitchId),
    LeftSwitch(SwitchId),
    /// Another field pulls the character now, or none does.
    FieldChanged(Option<FieldId>),
    /// This part has squeezed the character against something else. Sent once for each squeeze.
    Crushed(PartId),
    /// A pad has thrown the character. An aimed throw will end `miss` metres from its target.
    Launched {
        pad: PadId,
        miss: f32,
    },
}

/// Something that a character ran into or stands on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub part: PartId,
    pub point: Vec3,
    /// Out of the part, toward the character.
    pub normal: Vec3,
}

/// The outcome of one tick for one character.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The move's events in order, then those of the tether, the switches and the pads.
    pub events: SmallVec<[Event; 4]>,
    /// The first few parts that stopped or turned the character. Its ground is not listed.
    pub contacts: ArrayVec<Contact, 6>,
    /// What it did to dynamic bodies.
    pub pushes: Vec<Push>,
    /// Where its feet began.
    pub start: Vec3,
    /// The velocity that it tried to walk at.
    pub wish_velocity: Vec3,
    /// How far its feet rose by walking, for a view that eases over steps.
    pub climbed: f32,
}

impl Report {
    pub(super) fn add_contact(&mut self, contact: Contact) {
        if !self.contacts.is_full() && self.contacts.iter().all(|c| c.part != contact.part) {
            self.contacts.push(contact);
        }
    }
}
