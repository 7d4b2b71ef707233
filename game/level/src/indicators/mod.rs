//! Makes switches, what they power and special ground show their state.
//!
//! It is drawn from the simulation and never feeds back into it: a node that holds anything which
//! the simulation reads is not moved.

mod belt;
mod mistakes;
mod part;
mod scripts;
mod signal;

pub use self::scripts::{BeltStripes, Indicator, Shown, Signal};
pub(crate) use self::{mistakes::mistakes, signal::time_left};

use self::{belt::Belt, part::Part, signal::Bounces};
use fyrox::{graph::SceneGraph, scene::graph::Graph};

/// Every [`Indicator`] and [`BeltStripes`] in one running scene.
#[derive(Debug)]
pub(crate) struct Indicators {
    parts: Vec<Part>,
    belts: Vec<Belt>,
    bounces: Bounces,
    ticks: u32,
}

impl Indicators {
    pub fn of(graph: &Graph) -> Self {
        let nodes = || graph.pair_iter().map(|(node, _)| node);
        Self {
            parts: nodes().filter_map(|node| Part::of(graph, node)).collect(),
            belts: nodes().filter_map(|node| Belt::of(graph, node)).collect(),
            bounces: Bounces::default(),
            ticks: 0,
        }
    }

    /// Call before the first tick, and after each.
    pub fn update(&mut self, graph: &mut Graph) {
        if !self.parts.is_empty() {
            self.bounces.update(graph);
        }
        for part in &mut self.parts {
            part.update(graph, &self.bounces, self.ticks);
        }
        for belt in &mut self.belts {
            belt.update(graph);
        }
        self.ticks = self.ticks.saturating_add(1);
    }
}
