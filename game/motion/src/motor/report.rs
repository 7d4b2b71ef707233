//! What happened to a character during a step.

use crate::{gravity::FieldId, math::Vec3, solids::PartId};
use arrayvec::ArrayVec;

/// Something that sound, the view or the rules of a game may answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// It took off.
    Jumped,
    /// It came down on ground.
    Landed {
        /// How fast it was falling toward that ground, in m/s.
        speed: f32,
    },
    /// It has walked another pace.
    Footstep,
    /// Another field holds it now, or none does.
    FieldChanged(Option<FieldId>),
    /// Something moving has squeezed it against something else. Told once for each squeeze.
    Crushed(PartId),
}

/// Something that a character ran into or stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// What it is.
    pub part: PartId,
    /// Where they touch.
    pub point: Vec3,
    /// Out of the thing, toward the character.
    pub normal: Vec3,
}

/// The outcome of one step.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// In the order in which they happened. Each kind happens once a step at most.
    pub events: ArrayVec<Event, 5>,
    /// What stopped or turned it, each part once. The ground that it walks on is not listed.
    pub contacts: ArrayVec<Contact, 6>,
    /// The velocity that it tried to walk at, which is how hard it leans on its contacts.
    pub wish: Vec3,
    /// How far its feet rose by walking, for a view that eases over steps.
    pub climbed: f32,
}

impl Report {
    pub(super) fn tell(&mut self, event: Event) {
        // Capacity is one of each kind, so only a repeat can be refused.
        let _ = self.events.try_push(event);
    }

    pub(super) fn touch(&mut self, contact: Contact) {
        if !self.contacts.is_full() && self.contacts.iter().all(|c| c.part != contact.part) {
            self.contacts.push(contact);
        }
    }
}
