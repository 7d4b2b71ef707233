//! A node that indicators show and move.

use super::{
    mistakes::simulated_under,
    scripts::{Indicator, Shown},
    signal::{self, Bounces},
};
use crate::{
    mesh::{Vec3, ease},
    rules::{TICK, TICKS_PER_SECOND},
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::math::PortableMath;

/// Ticks from one flash to the next. More than three flashes a second can cause seizures.
const FLASH_TICKS: u32 = TICKS_PER_SECOND / 3;
/// The first ticks, in which the simulation's own state settles, are shown with no easing.
const SETTLING_TICKS: u32 = 3;
/// The engine inverts a node's matrix, so no size is quite 0.
pub(super) const SMALLEST: f32 = 1e-3;

/// A node's own position, rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub position: Vec3,
    pub rotation: UnitQuaternion<f32>,
    pub scale: Vec3,
}

impl Placement {
    pub fn of(node: &Node) -> Self {
        let it = node.local_transform();
        Self { position: **it.position(), rotation: **it.rotation(), scale: **it.scale() }
    }

    /// Writes only a change, since any write recomputes all under the node.
    pub fn apply(self, node: &mut Node) {
        if self != Self::of(node) {
            let transform = node.local_transform_mut();
            transform.set_position(self.position).set_rotation(self.rotation).set_scale(self.scale);
        }
    }
}

#[derive(Debug)]
pub(super) struct Part {
    node: Handle<Node>,
    /// As the designer left it. `None` if it is not moved.
    rest: Option<Placement>,
    followers: Vec<Follower>,
}

/// An indicator, and how far it has followed its signal.
#[derive(Debug)]
struct Follower {
    script: Indicator,
    level: f32,
    /// Ticks for which the level has been above 0.
    age: u32,
}

impl Part {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let follower = |script: &Indicator| Follower { script: script.clone(), level: 0.0, age: 0 };
        let followers: Vec<_> = graph[node].try_get_scripts().map(follower).collect();
        let moves =
            followers.iter().any(|it| it.script.moves()) && simulated_under(graph, node).is_none();
        let rest = moves.then(|| Placement::of(&graph[node]));
        (!followers.is_empty()).then_some(Self { node, rest, followers })
    }

    pub fn update(&mut self, graph: &mut Graph, bounces: &Bounces, ticks: u32) {
        for follower in &mut self.followers {
            let Indicator { source, signal, .. } = &follower.script;
            follower.follow(signal::read(graph, **source, **signal, bounces), ticks);
        }
        let Ok(node) = graph.try_get_node_mut(self.node) else { return };
        let is_shown = self.followers.iter().filter_map(Follower::is_shown).reduce(|a, b| a && b);
        if let Some(is_shown) = is_shown.filter(|&it| it != node.visibility()) {
            node.set_visibility(is_shown);
        }
        if let Some(rest) = self.rest {
            let seed = self.node.index();
            self.followers.iter().fold(rest, |so_far, it| it.moved(so_far, seed)).apply(node);
        }
    }
}

impl Follower {
    fn follow(&mut self, signal: f32, ticks: u32) {
        let step = |seconds: f32| match seconds > 0.0 && ticks >= SETTLING_TICKS {
            true => TICK / seconds,
            false => f32::INFINITY,
        };
        let (up, down) = (step(*self.script.rise), step(*self.script.fall));
        self.level = signal.clamp(self.level - down, self.level + up);
        self.age = if self.level > 0.0 { self.age.saturating_add(1) } else { 0 };
    }

    fn is_shown(&self) -> Option<bool> {
        match *self.script.shown {
            Shown::Always => None,
            Shown::Above { level } => Some(self.level > level),
            Shown::UpTo { level } => Some(self.level <= level),
            Shown::Flashing => Some((1..=FLASH_TICKS / 2).contains(&(self.age % FLASH_TICKS))),
        }
    }

    /// Nodes with different seeds shake out of step.
    fn moved(&self, from: Placement, seed: u32) -> Placement {
        let Indicator { offset, turn, scale, shake, rise, fall, .. } = &self.script;
        if self.level == 0.0 {
            return from;
        }
        let is_eased = **rise > 0.0 || **fall > 0.0;
        let share = if is_eased { ease(0.0, 1.0, self.level) } else { self.level };
        let tremble = Vec3::new(0.9, 1.3, 1.1)
            .map(|rate| (rate * (self.age % 1000 + 7 * (seed % 100)) as f32).portable_sin());
        let turn = UnitQuaternion::from_scaled_axis(turn.map(f32::to_radians) * share);
        let size = Vec3::repeat(1.0).lerp(scale, share).map(|it| it.max(SMALLEST));
        Placement {
            position: from.position + (**offset + tremble * **shake) * share,
            rotation: from.rotation * turn,
            scale: from.scale.component_mul(&size),
        }
    }
}
