//! The stripes that run along a belt.

use super::{
    mistakes::simulated_under,
    part::{Placement, SMALLEST},
    scripts::BeltStripes,
};
use crate::{
    mesh::{Vec3, ease},
    rules::TICK,
};
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Surface, placement, true_pose};
use planetwalk_motion::math::PortableMath;

/// A stripe shrinks over this many metres at each end.
const END: f32 = 0.6;

#[derive(Debug)]
pub(super) struct Belt {
    node: Handle<Node>,
    script: BeltStripes,
    /// Each as the designer left it, but for its position.
    stripes: Vec<(Handle<Node>, Placement)>,
}

impl Belt {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let script = graph[node].try_get_script::<BeltStripes>()?.clone();
        let free =
            graph[node].children().iter().filter(|&&it| simulated_under(graph, it).is_none());
        let stripes = free.map(|&stripe| (stripe, Placement::of(&graph[stripe]))).collect();
        Some(Self { node, script, stripes })
    }

    pub fn update(&mut self, graph: &mut Graph) {
        let Some(velocity) = self.velocity(graph) else { return };
        let heading = velocity.x.portable_atan2(velocity.z);
        let facing = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), heading);
        for (stripe, own) in &mut self.stripes {
            let mut to_end = END;
            for axis in (0..3).filter(|&axis| velocity[axis].abs() > 1e-3) {
                let (half, at) = (self.script.size[axis] / 2.0, &mut own.position[axis]);
                if half > 0.0 {
                    *at = (*at + velocity[axis] * TICK + half).rem_euclid(2.0 * half) - half;
                    to_end = to_end.min(half - at.abs());
                }
            }
            let scale = own.scale * ease(0.0, END, to_end).max(SMALLEST);
            if let Ok(node) = graph.try_get_node_mut(*stripe) {
                Placement { rotation: facing * own.rotation, scale, ..*own }.apply(node);
            }
        }
    }

    /// On the axes of the stripes' parent. It is read on every tick, since a script may change it.
    fn velocity(&self, graph: &Graph) -> Option<Vec3> {
        let source = *self.script.source;
        let conveyor = *graph.try_get_node(source).ok()?.try_get_script::<Surface>()?.conveyor;
        let in_world = true_pose(graph, source)?.rotation * conveyor;
        let velocity = placement(graph, self.node).try_inverse()?.transform_vector(&in_world);
        velocity.iter().all(|it| it.is_finite()).then_some(velocity)
    }
}
