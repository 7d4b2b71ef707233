//! Keeping joints correct when their bodies are folded, or when they are themselves half turned.

use crate::{
    node_map::NodeMap,
    nodes,
    rotation_fold::{self, Folds},
    shared::solid_id,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        log::Log,
        pool::Handle,
        variable::InheritableVariable,
        visitor::{error::VisitError, prelude::*},
    },
    graph::SceneGraph,
    scene::{
        base::Base,
        graph::Graph,
        joint::{Joint, JointMotorParams, JointParams},
        node::{Node, NodeTrait},
        rigidbody::RigidBody,
    },
};
use planetwalk_motion::{
    dynamics::{self, JointKind},
    math::{Pose, Quat},
};
use std::cell::RefCell;

#[derive(Default)]
pub(crate) struct Joints(NodeMap<Binding>);

struct Binding {
    bodies: [Handle<Node>; 2],
    /// The joint's pose on the true axes of each body, from when it was first seen.
    frames: [Pose; 2],
    /// The folds that the engine's copy of the frames allows for.
    bound_with: Option<[Quat; 2]>,
}

impl Joints {
    pub fn read(&mut self, graph: &Graph, folds: &Folds, node: Handle<Node>) {
        let Some(joint) = graph[node].cast::<Joint>() else {
            return;
        };
        let bodies = [joint.body1().to_base(), joint.body2().to_base()];
        if self.0.get(node).is_none_or(|binding| binding.bodies != bodies) {
            let pose = nodes::pose(graph, node);
            let frames = bodies.map(|body| folds.true_pose(graph, body).inv_mul(&pose));
            let bound_with =
                rotation_fold::is_safe(pose.rotation, 0.0).then_some([Quat::IDENTITY; 2]);
            self.0.insert(node, Binding { bodies, frames, bound_with });
        }
    }

    pub fn remove(&mut self, node: Handle<Node>) {
        self.0.remove(node);
    }

    /// The joints that hold a body.
    pub fn of(&self, graph: &Graph, folds: &Folds, body: Handle<Node>) -> Vec<dynamics::Joint> {
        let describe = |(joint, binding, side): (&Joint, &Binding, usize)| dynamics::Joint {
            other: solid_id(binding.bodies[1 - side]),
            frame: folds.true_pose(graph, body) * binding.frames[side],
            kind: match joint.params() {
                JointParams::BallJoint(_) => JointKind::Ball,
                JointParams::FixedJoint(_) => JointKind::Fixed,
                JointParams::PrismaticJoint(_) => JointKind::Slider,
                JointParams::RevoluteJoint(_) => JointKind::Hinge,
            },
        };
        self.holding(graph, body).map(describe).collect()
    }

    /// Whether no joint has turned off the contacts between two bodies.
    pub fn allow_contacts(&self, graph: &Graph, [body, other]: [Handle<Node>; 2]) -> bool {
        let mut joints = self.holding(graph, body);
        joints.all(|(joint, it, side)| joint.is_contacts_enabled() || it.bodies[1 - side] != other)
    }

    /// The working joints of a body, each with the side that the body is on.
    fn holding<'a>(
        &'a self,
        graph: &'a Graph,
        body: Handle<Node>,
    ) -> impl Iterator<Item = (&'a Joint, &'a Binding, usize)> {
        self.0.iter().filter_map(move |(node, binding)| {
            let side = binding.bodies.iter().position(|&it| it == body)?;
            nodes::body(graph, binding.bodies[1 - side])?;
            let joint = graph.try_get_node(node).ok()?.cast()?;
            nodes::is_enabled(graph, node).then_some((joint, binding, side))
        })
    }

    /// Binds again each joint whose bodies have been folded since it was last bound.
    pub fn rebind(&mut self, graph: &mut Graph, folds: &Folds) {
        for (node, binding) in self.0.iter_mut() {
            let now = binding.bodies.map(|body| folds.of(body));
            if binding.bound_with.replace(now) != Some(now) {
                Log::verify(bind(graph, node, [0, 1].map(|side| now[side] * binding.frames[side])));
            }
        }
    }
}

/// A joint as the engine saves it. Loading one is the only public way to set a joint's frames.
#[derive(Visit)]
struct SavedJoint {
    base: Base,
    params: InheritableVariable<JointParams>,
    motor_params: InheritableVariable<JointMotorParams>,
    body1: InheritableVariable<Handle<RigidBody>>,
    body2: InheritableVariable<Handle<RigidBody>>,
    contacts_enabled: InheritableVariable<bool>,
    auto_rebind: InheritableVariable<bool>,
    local_frames: RefCell<Option<SavedFrames>>,
}

#[derive(Visit, Default)]
struct SavedFrames {
    body1: SavedFrame,
    body2: SavedFrame,
}

#[derive(Visit, Default)]
struct SavedFrame {
    position: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
}

fn bind(graph: &mut Graph, node: Handle<Node>, frames: [Pose; 2]) -> Result<(), VisitError> {
    let Some(joint) = graph.try_get_node_mut(node).ok().and_then(|node| node.cast_mut::<Joint>())
    else {
        return Ok(());
    };
    let [body1, body2] = frames
        .map(|at| SavedFrame { position: at.translation.into(), rotation: at.rotation.into() });
    let mut saved = SavedJoint {
        base: Base::default(),
        params: joint.params().clone().into(),
        motor_params: joint.motor_params().clone().into(),
        body1: joint.body1().into(),
        body2: joint.body2().into(),
        contacts_enabled: joint.is_contacts_enabled().into(),
        auto_rebind: false.into(),
        local_frames: RefCell::new(Some(SavedFrames { body1, body2 })),
    };
    let mut writer = Visitor::new();
    saved.visit("Joint", &mut writer)?;
    let mut other = Joint::default();
    other.visit("Joint", &mut Visitor::load_binary_from_memory(&writer.save_binary_to_vec()?)?)?;
    // The engine gives a new joint its motor only when that is marked as changed.
    other.set_motor_params(joint.motor_params().clone());

    std::mem::swap::<Base>(joint, &mut other);
    std::mem::swap(joint, &mut other);
    other.on_removed_from_graph(graph);
    Ok(())
}
