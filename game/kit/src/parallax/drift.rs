//! How far a layer has gone at any moment, for a tool that shows it without running the scene.

use super::{
    card::Card,
    dome::Dome,
    layer::{ParallaxLayer, ParallaxMode},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Vector2},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

impl ParallaxLayer {
    /// The move, on its own unscaled axes, that would show the layer on a node as it is `seconds`
    /// after it starts, to a camera that stands still. A looping layer stays within half a repeat.
    pub fn drift(graph: &Graph, node: Handle<Node>, seconds: f64) -> Option<Isometry3<f32>> {
        let node = graph.try_get_node(node).ok()?;
        let layer = node.try_get_script::<Self>()?;
        let mut travel = layer.velocity().cast::<f64>() * seconds;
        if *layer.mode == ParallaxMode::Sky {
            let turn = Dome::of(graph, node)?.turn(travel);
            return Some(Isometry3::from_parts(Default::default(), turn.cast()));
        }
        let cards = node.children().iter().filter_map(|&child| Card::of(&graph[child]));
        let (low, high) = cards
            .map(|card| (card.centre - card.half_extents(), card.centre + card.half_extents()))
            .reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))?;
        let scale = Vector2::from_fn(|axis, _| node.global_transform().column(axis).norm());
        for axis in (0..2).filter(|&axis| layer.looped_axes()[axis]) {
            let period = f64::from((high - low)[axis] * scale[axis] + *layer.looping_gap);
            if period.is_normal() {
                travel[axis] -= period * (travel[axis] / period).round();
            }
        }
        Some(travel.cast::<f32>().push(0.0).into())
    }
}
