//! The engine's dynamic bodies, colliders and joints, as the motor asks about them.

use crate::{dynamic::DynamicBodies, joints::Joints, nodes, rotation_fold::Folds};
use fyrox::scene::{
    collider::Collider,
    graph::{Graph, physics::CoefficientCombineRule},
};
use planetwalk_motion::{
    dynamics::{Body, Joint, Material, Physics},
    solids::{PartId, SolidId},
};

pub(super) struct ScenePhysics<'a> {
    pub graph: &'a Graph,
    pub dynamic: &'a DynamicBodies,
    pub folds: &'a Folds,
    pub joints: &'a Joints,
}

impl ScenePhysics<'_> {
    fn colliders(&self, parts: [PartId; 2]) -> Option<[&Collider; 2]> {
        let [a, b] =
            parts.map(|it| nodes::collider(self.graph, self.graph.handle_from_index(it.tag)));
        Some([a?, b?])
    }
}

impl Physics for ScenePhysics<'_> {
    fn body(&self, solid: SolidId) -> Option<Body> {
        self.dynamic.body(self.graph, self.folds, self.graph.handle_from_index(solid.0))
    }

    fn material(&self, a: PartId, b: PartId) -> Material {
        self.colliders([a, b]).map_or_else(Material::default, |both| Material {
            friction: combine(both.map(|it| (it.friction(), it.friction_combine_rule()))),
            restitution: combine(both.map(|it| (it.restitution(), it.restitution_combine_rule()))),
        })
    }

    fn blocks(&self, a: PartId, b: PartId) -> bool {
        let bodies = [a, b].map(|it| self.graph.handle_from_index(it.solid.0));
        let groups =
            self.colliders([a, b]).map(|it| it.map(|it| nodes::groups(it.solver_groups())));
        groups.is_some_and(|[a, b]| a.meet(b)) && self.joints.allow_contacts(self.graph, bodies)
    }

    fn joints(&self, solid: SolidId) -> Vec<Joint> {
        self.joints.of(self.graph, self.folds, self.graph.handle_from_index(solid.0))
    }
}

/// As in the engine, the later of the two rules applies.
fn combine([(a, rule), (b, other)]: [(f32, CoefficientCombineRule); 2]) -> f32 {
    let combined = match if rule as u32 > other as u32 { rule } else { other } {
        CoefficientCombineRule::Average => a.midpoint(b),
        CoefficientCombineRule::Min => a.min(b),
        CoefficientCombineRule::Multiply => a * b,
        CoefficientCombineRule::Max => a.max(b),
        CoefficientCombineRule::ClampedSum => (a + b).min(1.0),
    };
    combined.max(0.0)
}
