//! What can happen to switches, powered nodes, crumbling ground and movers.

use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::power::{self, PowerState, Wiring};
use std::mem::discriminant;

/// Something that happened in a scene's last tick. See [`scene_events`](crate::scene_events).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SceneEvent {
    /// A [`Switch`](crate::Switch) has gone on or off.
    SwitchChanged {
        /// The switch's node.
        switch: Handle<Node>,
        /// Whether it is on now.
        is_on: bool,
    },
    /// A [`Powered`](crate::Powered) node has gained or lost its power, after any delay.
    PowerChanged {
        /// The node.
        node: Handle<Node>,
        /// Whether it has power now.
        has_power: bool,
    },
    /// A [`Crumble`](crate::Crumble) node has begun to crumble, has gone or has come back.
    CrumbleChanged {
        /// The node.
        node: Handle<Node>,
        /// How it is now.
        state: CrumbleState,
    },
    /// A [`MovingPlatform`](crate::MovingPlatform) or a [`PathPlatform`](crate::PathPlatform),
    /// powered or not, has come to an end or a waypoint.
    MoverArrived {
        /// The mover's node.
        mover: Handle<Node>,
        /// 0 for its start. Its waypoints count from 1, and so does a `MovingPlatform`'s far end.
        stop: usize,
    },
}

/// How far a [`Crumble`](crate::Crumble) node has got.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CrumbleState {
    /// Nobody has stood on it since it last appeared.
    Whole,
    /// It has been stood on, and is still solid.
    Crumbling {
        /// Until it is gone.
        seconds_left: f32,
    },
    /// It is not there.
    Gone {
        /// Until it comes back, if it does.
        seconds_left: Option<f32>,
    },
}

impl CrumbleState {
    pub(crate) fn new(state: power::CrumbleState) -> Self {
        match state {
            power::CrumbleState::Whole => Self::Whole,
            power::CrumbleState::Crumbling(left) => Self::Crumbling { seconds_left: left as f32 },
            power::CrumbleState::Gone(left) => Self::Gone { seconds_left: Some(left as f32) },
            power::CrumbleState::GoneForEver => Self::Gone { seconds_left: None },
        }
    }
}

pub(super) fn changes(
    graph: &Graph,
    wiring: &Wiring,
    old: &PowerState,
    new: &PowerState,
) -> Vec<SceneEvent> {
    let (node, mut events) = (|slot| graph.handle_from_index(slot), Vec::new());
    for (switch, (old, new)) in wiring.switches.iter().zip(old.switches.iter().zip(&new.switches)) {
        if old.is_on != new.is_on {
            events.push(SceneEvent::SwitchChanged { switch: node(switch.id.0), is_on: new.is_on });
        }
    }
    for (powered, (old, new)) in wiring.powered.iter().zip(old.powered.iter().zip(&new.powered)) {
        if old.has_power != new.has_power {
            let has_power = new.has_power;
            events.push(SceneEvent::PowerChanged { node: node(powered.id), has_power });
        }
    }
    for (crumble, (old, new)) in wiring.crumbles.iter().zip(old.crumbles.iter().zip(&new.crumbles))
    {
        if discriminant(old) != discriminant(new) {
            let state = CrumbleState::new(*new);
            events.push(SceneEvent::CrumbleChanged { node: node(crumble.id.0), state });
        }
    }
    events
}
