//! Turning a node's mover scripts into a track.

use super::{MoverNode, MoverNodes};
use crate::{
    Fix, MovingPlatform, Orbit, PathEnd, PathPlatform, Spin, TetherAnchor, nodes,
    scripts::is_mover,
    shared::{Shared, carrier, mover_id},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_motion::{
    math::{Pose, Vec3},
    movers::{self, Mount, Mover, Path, PathTiming, Shuttle, Turning},
    parry3d::glamx::Affine3A,
};

/// Copies of the scripts that a track was made from.
#[derive(Clone, PartialEq)]
pub(super) struct MoverScripts {
    shuttle: Option<MovingPlatform>,
    path: Option<PathPlatform>,
    spin: Option<Spin>,
    orbit: Option<Orbit>,
}

/// How a mover stands when its track is made.
struct Start {
    /// The mover that carries it, and where that is.
    carrier: Option<Handle<Node>>,
    base: Pose,
    pose: Pose,
    /// Of its orbit.
    centre: Option<Handle<Node>>,
    is_under_way: bool,
}

impl MoverScripts {
    fn are_those_of(&self, node: &Node) -> bool {
        self.shuttle.as_ref() == node.try_get_script()
            && self.path.as_ref() == node.try_get_script()
            && self.spin.as_ref() == node.try_get_script()
            && self.orbit.as_ref() == node.try_get_script()
    }
}

impl MoverNodes {
    /// Reads a node's mover scripts. A change starts the new track from where the node now is.
    pub fn read(&mut self, graph: &mut Graph, shared: &mut Shared, node: Handle<Node>) {
        if carrier(graph, node) != Some(node) {
            if self.nodes.contains(node) {
                self.remove(shared, node);
                shared.mark_dirty(graph, node);
            }
            return;
        }
        let parent = graph[node].parent();
        let around = nodes::script::<Orbit>(graph, node).map(|orbit| *orbit.around);
        let centre = around.map(|around| if around.is_some() { around } else { parent });
        let carriers = [carrier(graph, parent), centre.and_then(|centre| carrier(graph, centre))];
        let old = self.nodes.get(node);
        if old.is_some_and(|old| old.carriers == carriers && old.scripts.are_those_of(&graph[node]))
        {
            return;
        }
        let is_under_way = shared.mover_travel(node).is_some();
        let scripts = MoverScripts {
            shuttle: shared.problems.checked(graph, node),
            path: shared.problems.checked(graph, node),
            spin: shared.problems.checked(graph, node),
            orbit: shared.problems.checked(graph, node),
        };
        make_kinematic(graph, shared, node, &scripts);

        let base = carriers[0].map_or(Pose::IDENTITY, |carrier| shared.true_pose(graph, carrier));
        let pose = shared.true_pose(graph, node);
        if !pose.is_finite() {
            return;
        }
        let start = Start { carrier: carriers[0], base, pose, centre, is_under_way };
        let mover = track(graph, shared, node, &scripts, &start);
        insert(graph, shared, node, mover);
        self.revision += 1;

        let parent_matrix =
            nodes::matrix(graph, parent) * Affine3A::from_quat(shared.folds.of(parent));
        let base_matrix = Affine3A::from_rotation_translation(base.rotation, base.translation);
        let is_body = graph[node].is_rigid_body();
        let to_parent = parent_matrix.inverse() * base_matrix;
        let is_new = !self.nodes.contains(node);
        self.nodes.insert(node, MoverNode { scripts, carriers, is_body, to_parent });
        if is_new {
            shared.movers.insert(node, ());
            self.order.clear();
            shared.mark_dirty(graph, node);
        }
    }
}

/// The track that starts from where the node is now.
fn track(
    graph: &Graph,
    shared: &mut Shared,
    node: Handle<Node>,
    scripts: &MoverScripts,
    start: &Start,
) -> Mover {
    let Start { carrier, base, pose, centre, is_under_way } = *start;
    // A phase would make a mover that is already under way jump.
    let phase = |phase: f32| if is_under_way { 0.0 } else { phase };
    Mover {
        rest: Mount { carrier: carrier.map(mover_id), pose: base.inv_mul(&pose) },
        start: shared.state.clock.time,
        shuttle: scripts.shuttle.as_ref().map(|script| Shuttle {
            velocity: (*script.velocity).into(),
            distance: *script.distance,
            turns_back: *script.ping_pong,
            phase: phase(*script.phase),
        }),
        spin: scripts.spin.as_ref().map(|script| Turning {
            rate: Vec3::from(*script.degrees_per_second).map(f32::to_radians),
            phase: phase(*script.phase),
        }),
        path: scripts.path.as_ref().map(|script| {
            let stops = waypoints(graph, shared, node, script);
            let offset = |stop: &Vec3| base.inverse_transform_vector(*stop - pose.translation);
            let timing = PathTiming {
                speed: *script.speed,
                pause: *script.pause,
                easing: *script.easing,
                phase: phase(*script.phase),
                is_loop: *script.at_end == PathEnd::Loop,
            };
            Path::new(&stops.iter().map(offset).collect::<Vec<_>>(), timing)
        }),
        orbit: scripts.orbit.as_ref().zip(centre).and_then(|(script, centre)| {
            let rate = Vec3::from(*script.degrees_per_second).map(f32::to_radians);
            let turning =
                Turning { rate: base.inverse_transform_vector(rate), phase: phase(*script.phase) };
            let centre = shared.problems.existing(graph, node, "Orbit.around", centre)?;
            let at_rest = shared.true_pose(graph, centre).translation;
            Some(movers::Orbit {
                centre: shared.mount(graph, centre),
                centre_at_rest: base.inverse_transform_point(at_rest),
                turning,
                faces_centre: *script.face_centre,
            })
        }),
    }
}

/// Adds a mover to the level, without the orbits that would make it depend on itself.
fn insert(graph: &Graph, shared: &mut Shared, node: Handle<Node>, mut mover: Mover) {
    // Parents cannot form a cycle, so cutting orbits, from this one up, must break it.
    let mut ancestors = nodes::ancestors(graph, node);
    while shared.level.movers.insert(mover_id(node), mover.clone()).is_err()
        && let Some((above, _)) = ancestors.next()
    {
        let movers = &mut shared.level.movers;
        let had_orbit = match movers.get(mover_id(above)).filter(|_| above != node) {
            Some(old) => {
                let (had_orbit, cut) = (old.orbit.is_some(), Mover { orbit: None, ..old.clone() });
                movers.insert(mover_id(above), cut).is_ok() && had_orbit
            }
            None => above == node && mover.orbit.take().is_some(),
        };
        if had_orbit {
            let what = "Orbit circles a node that it moves itself";
            let fix = "set `around` to a node that does not depend on this one";
            shared.problems.report(graph, above, what, fix);
        }
    }
}

fn waypoints(
    graph: &Graph,
    shared: &mut Shared,
    node: Handle<Node>,
    script: &PathPlatform,
) -> Vec<Vec3> {
    if script.waypoints.is_empty() {
        let fix = "add the nodes that it should visit to `waypoints`";
        shared.problems.report(graph, node, "PathPlatform has nowhere to go", fix);
    }
    let existing =
        |&stop: &_| shared.problems.existing(graph, node, "PathPlatform.waypoints", stop);
    let stops: Vec<_> = script.waypoints.iter().filter_map(existing).collect();
    let places = stops.into_iter().map(|stop| shared.true_pose(graph, stop).translation);
    places.filter(|place| place.is_finite()).collect()
}

fn make_kinematic(
    graph: &mut Graph,
    shared: &mut Shared,
    node: Handle<Node>,
    scripts: &MoverScripts,
) {
    let is_platform = scripts.shuttle.is_some() || scripts.path.is_some();
    let Some(body) = nodes::body_mut(graph, node) else {
        // An empty node may be moved only to be the centre of an orbit, or to carry an anchor.
        let is_orbited = |other: &Node| {
            let around = other.try_get_script::<Orbit>().map(|orbit| *orbit.around);
            around.is_some_and(|it| it == node || (it.is_none() && other.parent() == node))
        };
        let has_anchor =
            || graph.traverse_iter(node).any(|(_, it)| it.has_script::<TetherAnchor>());
        if is_platform
            && !has_anchor()
            && !nodes::holds_body(graph, node)
            && !graph.linear_iter().any(is_orbited)
        {
            let what = "the platform has no rigid body, so nothing can stand on it";
            shared.problems.report_fixable(
                graph,
                node,
                what,
                "attach the script to a kinematic Rigid Body with a Collider",
                Fix::AddBody,
            );
        }
        return;
    };
    let kind = body.set_body_type(RigidBodyType::KinematicPositionBased);
    let is_kinematic = !matches!(kind, RigidBodyType::Static | RigidBodyType::Dynamic);
    if !is_kinematic && is_mover(&graph[node]) {
        let what = "a script moves the body, which is not kinematic";
        shared.problems.report_fixable(
            graph,
            node,
            what,
            "set its Body Type to Kinematic Position Based",
            Fix::MakeKinematic,
        );
    }
    if is_platform && !graph.traverse_iter(node).any(|(_, node)| node.is_collider()) {
        shared.problems.report_fixable(
            graph,
            node,
            "the platform has no collider",
            "add a Collider as its child",
            Fix::AddCollider,
        );
    }
}
