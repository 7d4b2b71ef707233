//! Shows movers and sky layers at another moment, without changing the scene.
//!
//! A frame is drawn from the nodes' global transforms, which are never saved. So each node is moved,
//! its global transform renewed, and its own transform put straight back. The engine renews the
//! global ones again before the next update, so no command or save can ever see the moment.

use crate::{chart::Chart, gizmos, host::Host, view::rigid};
use fyrox::{
    core::{
        algebra::{Isometry3, Point3},
        pool::Handle,
    },
    scene::{
        graph::Graph,
        node::Node,
        transform::{Transform, TransformBuilder},
    },
};
use planetwalk_kit::ParallaxLayer;

/// What is shown at the moment.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    All,
    Layers,
}

pub fn show(graph: &mut Graph, chart: &Chart, host: &dyn Host, seconds: f32, extent: Extent) {
    let mut moved = Moved { graph, saved: Vec::new() };
    for &node in chart.movers.iter().filter(|_| extent == Extent::All) {
        let pose = chart.forecast.pose(node, seconds.into());
        let Some(pose) = pose.filter(|_| gizmos::node(moved.graph, node).is_some()) else {
            continue;
        };
        let rails = host.left_behind(moved.graph, node).map(|it| (it, moved.pose(it)));
        moved.put(node, pose);
        if let Some((rails, pose)) = rails {
            moved.put(rails, pose);
        }
    }
    for &node in &chart.layers {
        if let Some(drift) = ParallaxLayer::drift(moved.graph, node, seconds.into()) {
            moved.put(node, moved.pose(node) * drift);
        }
    }
    for (node, transform) in moved.saved.into_iter().rev() {
        *moved.graph[node].local_transform_mut() = transform;
    }
}

/// Undoes [`show`] at once.
pub fn put_back(graph: &mut Graph, chart: &Chart) {
    for &node in chart.movers.iter().chain(&chart.layers) {
        if gizmos::node(graph, node).is_some() {
            graph.update_hierarchical_data_for_descendants(node);
        }
    }
}

struct Moved<'a> {
    graph: &'a mut Graph,
    saved: Vec<(Handle<Node>, Transform)>,
}

impl Moved<'_> {
    fn pose(&self, node: Handle<Node>) -> Isometry3<f32> {
        rigid(&self.graph[node].global_transform())
    }

    fn put(&mut self, node: Handle<Node>, pose: Isometry3<f32>) {
        let parent = self.graph[self.graph[node].parent()].global_transform();
        let Some(to_parent) = parent.try_inverse() else { return };
        let shown = TransformBuilder::new()
            .with_local_position(
                to_parent.transform_point(&Point3::from(pose.translation.vector)).coords,
            )
            .with_local_rotation(rigid(&parent).rotation.inverse() * pose.rotation)
            .with_local_scale(**self.graph[node].local_transform().scale());
        self.saved
            .push((node, std::mem::replace(self.graph[node].local_transform_mut(), shown.build())));
        self.graph.update_hierarchical_data_for_descendants(node);
    }
}
