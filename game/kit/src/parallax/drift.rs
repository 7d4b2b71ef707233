//! How far a layer has gone at any moment, for a tool that shows it without running the scene.

use super::{
    dome::Dome,
    flat::pattern_at_rest,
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
    #[doc(hidden)]
    pub fn drift(graph: &Graph, node: Handle<Node>, seconds: f64) -> Option<Isometry3<f32>> {
        let node = graph.try_get_node(node).ok()?;
        let layer = node.try_get_script::<Self>()?;
        let mut travel = layer.velocity().cast::<f64>() * seconds;
        if *layer.mode == ParallaxMode::Sky {
            let turn = Dome::of(graph, node)?.turn(travel);
            return Some(Isometry3::from_parts(Default::default(), turn.cast()));
        }
        let periods = pattern_at_rest(graph, node).map_or(Vector2::zeros(), |it| it.period);
        for axis in 0..2 {
            let period = periods[axis] * f64::from(node.global_transform().column(axis).norm());
            if period.is_normal() {
                travel[axis] -= period * (travel[axis] / period).round();
            }
        }
        Some(travel.cast::<f32>().push(0.0).into())
    }
}
