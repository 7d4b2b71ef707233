//! Reading a signal from the simulation.

use super::scripts::Signal;
use crate::rules::TICK;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{
    Character, CharacterEvent, Crumble, CrumbleState, Switch, SwitchMode, crumble_state, exists,
    has_power, is_switch_on, timer_left,
};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::TAU;

/// How long before a switch turns off its warning starts, in seconds.
const WARNING: f32 = 1.0;
/// A spring swings this many times a second, and is at rest after this many seconds.
const SWINGS: f32 = 3.5;
const SETTLING: f32 = 0.9;
/// How far under a character that has just bounced the ground may be, in metres.
const BOUNCE_REACH: f32 = 1.5;

/// The bodies and colliders that characters have lately bounced off, and how many seconds ago.
#[derive(Debug, Default)]
pub(super) struct Bounces(Vec<(Handle<Node>, f32)>);

impl Bounces {
    pub fn update(&mut self, graph: &Graph) {
        self.0.retain_mut(|(_, age)| {
            *age += TICK;
            *age < SETTLING
        });
        let is_bounce = |event| matches!(event, &CharacterEvent::Bounced { .. });
        for character in Character::all(graph).filter(|it| it.events().iter().any(is_bounce)) {
            for hit in character.hits().chain(character.ground_below(BOUNCE_REACH)) {
                self.0.extend([(hit.body, 0.0), (hit.collider, 0.0)]);
            }
        }
    }

    fn swing(&self, node: Handle<Node>) -> f32 {
        self.0.iter().rfind(|(known, _)| *known == node).map_or(0.0, |(_, age)| {
            let left = 1.0 - age / SETTLING;
            left * left * left * (TAU * SWINGS * age).portable_cos()
        })
    }
}

/// A source that lacks the signal gives 0.
pub(super) fn read(graph: &Graph, source: Handle<Node>, signal: Signal, bounces: &Bounces) -> f32 {
    let level = match signal {
        Signal::On => is_switch_on(graph, source).map(f32::from),
        Signal::Power => has_power(graph, source).map(f32::from),
        Signal::Gone => graph.is_valid_handle(source).then(|| f32::from(!exists(graph, source))),
        Signal::TimeLeft => time_left(graph, source),
        Signal::Warning => crumbling(graph, source).or_else(|| running_out(graph, source)),
        Signal::Bounce => Some(bounces.swing(source)),
    };
    level.filter(|level| level.is_finite()).unwrap_or(0.0).clamp(-1.0, 1.0)
}

/// The share of its time that a timer or a clock has left.
pub(crate) fn time_left(graph: &Graph, switch: Handle<Node>) -> Option<f32> {
    let left = timer_left(graph, switch)?;
    match *graph.try_get_node(switch).ok()?.try_get_script::<Switch>()?.mode {
        SwitchMode::Timer { seconds } => Some(left / seconds),
        SwitchMode::Clock { on, .. } if is_switch_on(graph, switch)? => Some(left / on),
        SwitchMode::Clock { off, .. } => Some(1.0 - left / off),
        _ => None,
    }
}

fn crumbling(graph: &Graph, node: Handle<Node>) -> Option<f32> {
    let CrumbleState::Crumbling { seconds_left } = crumble_state(graph, node)? else { return None };
    let delay = *graph.try_get_node(node).ok()?.try_get_script::<Crumble>()?.delay;
    // It starts at a half, so that the first step is answered.
    Some(1.0 - 0.5 * seconds_left / delay)
}

fn running_out(graph: &Graph, switch: Handle<Node>) -> Option<f32> {
    let left = timer_left(graph, switch).filter(|_| is_switch_on(graph, switch) == Some(true))?;
    Some((1.0 - left / WARNING).max(0.0))
}
