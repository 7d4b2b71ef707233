//! Fyrox scripts for walking on planets, riding platforms and parallax skies.

mod parallax;
mod plugin;
mod problem;
mod scripts;

pub use parallax::{ParallaxLayer, ParallaxMode, Sky, SkyGradient};
pub use self::{plugin::KitPlugin, problem::Problem, scripts::*};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};

/// Makes the kit read a node again before its next tick.
pub fn refresh(_graph: &mut Graph, _node: Handle<Node>) {}
