//! Turning a node's mover scripts into a track.

use super::{Railed, carrier, mover_id};
use crate::{Fix, MovingPlatform, Orbit, PathEnd, PathPlatform, Spin, nodes, stage::Stage};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_motion::{
    math::{Pose, Vec3},
    parry3d::glamx::Affine3A,
    rails::{self, Mount, Mover, Path, Shuttle, Timetable, Turning},
};

/// Copies of the scripts that a track was made from.
#[derive(Clone, PartialEq)]
pub(super) struct Motions {
    shuttle: Option<MovingPlatform>,
    path: Option<PathPlatform>,
    spin: Option<Spin>,
    orbit: Option<Orbit>,
}

/// How a mover stands when its track is made.
struct Start {
    /// The mover that takes it along, and where that is.
    carrier: Option<Handle<Node>>,
    base: Pose,
    pose: Pose,
    /// Of its orbit.
    centre: Option<Handle<Node>>,
    is_under_way: bool,
}

impl Motions {
    pub fn are_on(node: &Node) -> bool {
        node.has_scripts_assigned()
            && !crate::character::is_on(node)
            && (node.has_script::<MovingPlatform>()
                || node.has_script::<Spin>()
                || node.has_script::<Orbit>()
                || node.has_script::<PathPlatform>())
    }

    fn are_those_of(&self, node: &Node) -> bool {
        self.shuttle.as_ref() == node.try_get_script()
            && self.path.as_ref() == node.try_get_script()
            && self.spin.as_ref() == node.try_get_script()
            && self.orbit.as_ref() == node.try_get_script()
    }
}

impl Stage {
    /// Reads a node's mover scripts. A change starts the new track from where the node now is.
    pub(crate) fn sync_mover(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if carrier(graph, node) != Some(node) {
            if self.movers.contains(node) {
                self.movers.forget(node);
                self.queue_family(graph, node);
            }
            return;
        }
        let parent = graph[node].parent();
        let around = nodes::script::<Orbit>(graph, node).map(|orbit| *orbit.around);
        let centre = around.map(|around| if around.is_some() { around } else { parent });
        let carriers = [carrier(graph, parent), centre.and_then(|centre| carrier(graph, centre))];
        let old = self.movers.nodes.get(node);
        if old.is_some_and(|old| old.carriers == carriers && old.motions.are_those_of(&graph[node]))
        {
            return;
        }
        let travel = old.and_then(|old| old.travel);
        let motions = Motions {
            shuttle: self.problems.checked(graph, node),
            path: self.problems.checked(graph, node),
            spin: self.problems.checked(graph, node),
            orbit: self.problems.checked(graph, node),
        };
        self.make_kinematic(graph, node, &motions);

        let base = carriers[0].map_or(Pose::IDENTITY, |carrier| self.true_pose(graph, carrier));
        let pose = self.true_pose(graph, node);
        if !pose.is_finite() {
            return;
        }
        let start =
            Start { carrier: carriers[0], base, pose, centre, is_under_way: travel.is_some() };
        let mover = self.track(graph, node, &motions, &start);
        self.lay_track(graph, node, mover);

        let parent_matrix =
            nodes::matrix(graph, parent) * Affine3A::from_quat(self.folds.of(parent));
        let base_matrix = Affine3A::from_rotation_translation(base.rotation, base.translation);
        let is_body = graph[node].is_rigid_body();
        let to_parent = parent_matrix.inverse() * base_matrix;
        let is_new = !self.movers.contains(node);
        self.movers.nodes.insert(node, Railed { motions, carriers, is_body, to_parent, travel });
        if is_new {
            self.movers.order.clear();
            self.queue_family(graph, node);
        }
    }

    /// The track that starts from where the node is now.
    fn track(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        motions: &Motions,
        start: &Start,
    ) -> Mover {
        let Start { carrier, base, pose, centre, is_under_way } = *start;
        // A phase would make a mover that is already under way jump.
        let phase = |phase: f32| if is_under_way { 0.0 } else { phase };
        Mover {
            rest: Mount { carrier: carrier.map(mover_id), pose: base.inv_mul(&pose) },
            start: self.time,
            shuttle: motions.shuttle.as_ref().map(|script| Shuttle {
                velocity: (*script.velocity).into(),
                distance: script.ping_pong.then_some(*script.distance),
                phase: phase(*script.phase),
            }),
            spin: motions.spin.as_ref().map(|script| Turning {
                rate: Vec3::from(*script.degrees_per_second).map(f32::to_radians),
                phase: phase(*script.phase),
            }),
            path: motions.path.as_ref().map(|script| {
                let stops = self.waypoints(graph, node, script);
                let offset = |stop: &Vec3| base.inverse_transform_vector(*stop - pose.translation);
                let timetable = Timetable {
                    speed: *script.speed,
                    pause: *script.pause,
                    easing: *script.easing,
                    phase: phase(*script.phase),
                    is_loop: *script.at_end == PathEnd::Loop,
                };
                Path::new(&stops.iter().map(offset).collect::<Vec<_>>(), timetable)
            }),
            orbit: motions.orbit.as_ref().zip(centre).and_then(|(script, centre)| {
                let rate = Vec3::from(*script.degrees_per_second).map(f32::to_radians);
                let turning = Turning {
                    rate: base.inverse_transform_vector(rate),
                    phase: phase(*script.phase),
                };
                let centre = self.problems.alive(graph, node, "Orbit.around", centre)?;
                let at_rest = self.true_pose(graph, centre).translation;
                Some(rails::Orbit {
                    centre: self.mount(graph, centre),
                    centre_at_rest: base.inverse_transform_point(at_rest),
                    turning,
                    faces_centre: *script.face_centre,
                })
            }),
        }
    }

    /// Puts a mover on the rails, without the orbits that would make it depend on itself.
    fn lay_track(&mut self, graph: &Graph, node: Handle<Node>, mut mover: Mover) {
        // Parents cannot form a circle, so cutting orbits, from this one up, must break it.
        let mut lineage = nodes::lineage(graph, node);
        while self.movers.rails.insert(mover_id(node), mover.clone()).is_err()
            && let Some((above, _)) = lineage.next()
        {
            let rails = &mut self.movers.rails;
            let had_orbit = match rails.get(mover_id(above)).filter(|_| above != node) {
                Some(old) => {
                    let (had_orbit, cut) =
                        (old.orbit.is_some(), Mover { orbit: None, ..old.clone() });
                    rails.insert(mover_id(above), cut).is_ok() && had_orbit
                }
                None => above == node && mover.orbit.take().is_some(),
            };
            if had_orbit {
                let what = "Orbit circles a node that it moves itself";
                let mend = "set `around` to a node that does not depend on this one";
                self.problems.report(graph, above, what, mend);
            }
        }
    }

    /// Where a node is, on whatever carries it.
    pub(crate) fn mount(&self, graph: &Graph, node: Handle<Node>) -> Mount {
        self.mount_on(graph, node, carrier(graph, node))
    }

    /// The same, for a caller who has found the carrier already.
    pub(crate) fn mount_on(
        &self,
        graph: &Graph,
        node: Handle<Node>,
        carrier: Option<Handle<Node>>,
    ) -> Mount {
        let pose = match carrier {
            Some(carrier) if carrier == node => Pose::IDENTITY,
            Some(carrier) => {
                self.folds.true_pose(graph, carrier).inv_mul(&self.folds.true_pose(graph, node))
            }
            None => self.folds.true_pose(graph, node),
        };
        Mount { carrier: carrier.map(mover_id), pose }
    }

    fn waypoints(&mut self, graph: &Graph, node: Handle<Node>, script: &PathPlatform) -> Vec<Vec3> {
        if script.waypoints.is_empty() {
            let mend = "add the nodes that it should visit to `waypoints`";
            self.problems.report(graph, node, "PathPlatform has nowhere to go", mend);
        }
        let alive = |&stop: &_| self.problems.alive(graph, node, "PathPlatform.waypoints", stop);
        let stops: Vec<_> = script.waypoints.iter().filter_map(alive).collect();
        let places = stops.into_iter().map(|stop| self.true_pose(graph, stop).translation);
        places.filter(|place| place.is_finite()).collect()
    }

    fn make_kinematic(&mut self, graph: &mut Graph, node: Handle<Node>, motions: &Motions) {
        let is_platform = motions.shuttle.is_some() || motions.path.is_some();
        let Some(body) = nodes::body_mut(graph, node) else {
            if is_platform && !nodes::holds_body(graph, node) {
                let what = "the platform has no rigid body, so nothing can stand on it";
                self.problems.offer(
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
        if !is_kinematic && Motions::are_on(&graph[node]) {
            let what = "a script moves the body, which is not kinematic";
            self.problems.offer(
                graph,
                node,
                what,
                "set its Body Type to Kinematic Position Based",
                Fix::MakeKinematic,
            );
        }
        if is_platform && !graph.traverse_iter(node).any(|(_, node)| node.is_collider()) {
            self.problems.offer(
                graph,
                node,
                "the platform has no collider",
                "add a Collider as its child",
                Fix::AddCollider,
            );
        }
    }
}
