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
    /// The ground that the character has just landed on has thrown it back.
    Bounced {
        /// How fast, in m/s.
        speed: f32,
    },
    /// The character has begun to touch a [`Switch`](crate::Switch), of any mode.
    EnteredSwitch {
        /// The switch's node.
        switch: Handle<Node>,
    },
    /// The character touches a [`Switch`](crate::Switch) no longer.
    LeftSwitch {
        /// The switch's node.
        switch: Handle<Node>,
    },
    /// The character has taken a [`TetherAnchor`](crate::TetherAnchor).
    Tethered {
        /// The anchor's node.
        anchor: Handle<Node>,
    },
    /// The rope has let go.
    Untethered {
        /// The anchor's node.
        anchor: Handle<Node>,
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
            Event::Bounced { speed } => Self::Bounced { speed },
            Event::EnteredSwitch(id) => {
                Self::EnteredSwitch { switch: graph.handle_from_index(id.0) }
            }
            Event::LeftSwitch(id) => Self::LeftSwitch { switch: graph.handle_from_index(id.0) },
            Event::Tethered(id) => Self::Tethered { anchor: graph.handle_from_index(id.0) },
            Event::Untethered(id) => Self::Untethered { anchor: graph.handle_from_index(id.0) },
            Event::Footstep => Self::Footstep,
            Event::FieldChanged(field) => {
                Self::FieldChanged { field: field.map(|field| graph.handle_from_index(field.0)) }
            }
            Event::Launched { pad, .. } => Self::Launched { pad: graph.handle_from_index(pad.0) },
            Event::Crushed(part) => Self::Crushed { by: graph.handle_from_index(part.solid.0) },
        }
    }
}
