//! Sprite layers behind a level.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{graph::Graph, node::Node},
};

/// The parallax layers of one scene.
#[derive(Default)]
pub(crate) struct Backdrop {}

impl Backdrop {
    /// Looks at a node that is new or may have changed. It is called many times for the same node.
    pub fn notice(&mut self, _graph: &mut Graph, _node: Handle<Node>) {}

    /// Advances the layers by one tick.
    pub fn tick(&mut self, _graph: &mut Graph, _dt: f32, _frame_size: Vector2<f32>) {}

    /// Places the layers for a frame that is drawn `seconds_ahead` of the last tick.
    pub fn draw(&mut self, _graph: &mut Graph, _seconds_ahead: f32, _frame_size: Vector2<f32>) {}
}
