//! What can happen to a character.

use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::motor::Event;

/// Something that happened to a character in the last tick. See
/// [`Character::events`](crate::Character::events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CharacterEvent {
    /// The character took off.
    Jumped,
    /// The character came down on ground.
    Landed {
        /// The speed of the fall toward that ground, in m/s.
        speed: f32,
    },
    /// The character has walked another pace.
    Footstep,
    /// Another field pulls the character now.
    FieldChanged {
        /// The field's node, unless the character has left every field.
        field: Option<Handle<Node>>,
    },
    /// Something moving has squeezed the character against something else. Sent once for each
    /// squeeze.
    Crushed {
        /// The body that moved.
        by: Handle<Node>,
    },
    /// A pad has thrown the character.
    Launched {
        /// The pad's node.
        pad: Handle<Node>,
    },
}

impl CharacterEvent {
    pub(super) fn new(graph: &Graph, event: Event) -> Self {
        match event {
            Event::Jumped => Self::Jumped,
            Event::Landed { speed } => Self::Landed { speed },
            Event::Footstep => Self::Footstep,
            Event::FieldChanged(field) => {
                Self::FieldChanged { field: field.map(|field| graph.handle_from_index(field.0)) }
            }
            Event::Launched { pad, .. } => Self::Launched { pad: graph.handle_from_index(pad.0) },
            Event::Crushed(part) => Self::Crushed { by: graph.handle_from_index(part.solid.0) },
        }
    }
}
