//! One-way platforms for dynamic bodies.
//!
//! The solver can be told to skip a pair only through groups, of which there are too few to give
//! each platform its own. So platforms share eight. A body accepts the groups of the platforms near
//! it that are solid to it, and a platform changes group when some body must pass it and rest on
//! another in the same group.

use crate::{
    bodies::Bodies,
    dynamic::DynamicBodies,
    node_map::NodeMap,
    nodes,
    shared::{Shared, solid_id},
    solver_groups::RESERVED,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::Vec3,
    parry3d::{bounding_volume::BoundingVolume, query},
    solids::{BodyType, Groups, Part, Solid},
};

/// A platform is tested when it is this near, besides this tick's travel.
const NEAR: f32 = 0.3;
/// A body this far into a platform still counts as wholly above it.
const TOLERANCE: f32 = 0.02;

/// Just more than the millimetre that the engine overlooks.
const NUDGE: f32 = 0.0015;

#[derive(Default)]
pub(crate) struct OneWayPlatforms {
    /// The one group of each platform's collider.
    groups: NodeMap<u32>,
    /// For each body that is near a platform, whether each of those is solid to it.
    pairs: NodeMap<Vec<Pair>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Pair {
    platform: Handle<Node>,
    is_solid: bool,
}

fn reserved_groups() -> impl Iterator<Item = u32> {
    (0..u32::BITS).map(|bit| 1 << bit).filter(|group| group & RESERVED != 0)
}

impl OneWayPlatforms {
    /// Gives a collider a group if it is a one-way platform, and restores its own if not.
    pub fn read(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        bodies: &Bodies,
        node: Handle<Node>,
    ) {
        if bodies.colliders().is_one_way(node) {
            let first = || 1 << (RESERVED.trailing_zeros() + node.index() % RESERVED.count_ones());
            let group = *self.groups.get_or_insert_with(node, first);
            set_group(graph, shared, node, group);
        } else {
            self.remove(graph, shared, node);
        }
    }

    pub fn remove(&mut self, graph: &mut Graph, shared: &mut Shared, node: Handle<Node>) {
        if self.groups.remove(node).is_some() {
            shared.solver_groups.restore(graph, node);
        }
    }

    /// Opens and closes the platforms near each dynamic body for the coming physics step.
    /// `kinematic` is the bodies that may bring a platform to a sleeper.
    pub fn tick(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        dynamic: &DynamicBodies,
        kinematic: impl Iterator<Item = Handle<Node>>,
    ) {
        if self.groups.is_empty() && self.pairs.is_empty() {
            return;
        }
        for body in self.bodies_to_test(graph, shared, dynamic, kinematic) {
            let pairs = if dynamic.contains(body) {
                self.pairs_of(graph, shared, body)
            } else {
                Vec::new()
            };
            self.renew_contacts(graph, body, &pairs);
            if !pairs.is_empty() {
                self.pairs.insert(body, pairs);
            } else if self.pairs.remove(body).is_some() {
                let own: Vec<_> = nodes::colliders(graph, body).map(|(node, _)| node).collect();
                for collider in own.into_iter().filter(|&node| !self.groups.contains(node)) {
                    shared.solver_groups.restore(graph, collider);
                }
            }
        }
        self.reassign_groups(graph, shared);
        for (body, pairs) in self.pairs.iter() {
            let solid = self.solid_groups(pairs);
            let parts = shared.world.solids.get(solid_id(body)).map_or(&[][..], Solid::parts);
            for part in parts.iter().filter(|part| part.one_way.is_none()) {
                let accept = |own: Groups| Groups { filter: own.filter & !RESERVED | solid, ..own };
                shared.solver_groups.set(graph, graph.handle_from_index(part.tag), accept);
            }
        }
    }

    /// The bodies that are awake or gone, and sleepers that a platform is coming to.
    fn bodies_to_test(
        &self,
        graph: &Graph,
        shared: &Shared,
        dynamic: &DynamicBodies,
        kinematic: impl Iterator<Item = Handle<Node>>,
    ) -> Vec<Handle<Node>> {
        let gone = self.pairs.nodes().filter(|&node| !dynamic.contains(node));
        let mut bodies: Vec<_> = dynamic.awake().chain(gone).collect();
        let solids = &shared.world.solids;
        for platform in kinematic.filter_map(|node| solids.get(solid_id(node))) {
            if platform.parts().iter().any(|part| part.one_way.is_some()) {
                let region = platform.swept_bounds().loosened(NEAR);
                let near = solids
                    .near(BodyType::Dynamic, &region)
                    .map(|(id, _)| graph.handle_from_index(id.0));
                bodies.extend(near.filter(|&node| dynamic.is_asleep(node)));
            }
        }
        bodies
    }

    fn pairs_of(&self, graph: &Graph, shared: &Shared, node: Handle<Node>) -> Vec<Pair> {
        let solids = &shared.world.solids;
        let Some(body) = solids.get(solid_id(node)) else {
            return Vec::new();
        };
        let (region, before) = (body.swept_bounds().loosened(NEAR), self.pairs.get(node));
        let own_groups =
            |part: &Part| shared.solver_groups.own(graph, graph.handle_from_index(part.tag));
        let mut pairs = Vec::new();
        let near = |body_type| solids.near(body_type, &region);
        for (_, other) in near(BodyType::Static).chain(near(BodyType::Kinematic)) {
            for surface in solids.parts_near(other, &region).filter(|part| part.one_way.is_some()) {
                let platform = graph.handle_from_index(surface.tag);
                let was_solid =
                    before.is_some_and(|old| old.contains(&Pair { platform, is_solid: true }));
                let collides = |part: &&Part| own_groups(part).meet(own_groups(surface));
                let mut own = body.parts().iter().filter(collides).peekable();
                let is_solid = own.peek().is_some()
                    && own.all(|part| is_above((body, part), (other, surface), was_solid));
                pairs.push(Pair { platform, is_solid });
            }
        }
        pairs
    }

    /// While two boxes move straight through each other, the engine keeps the contact that they
    /// began with, and would push the body back the way it came. A nudge sideways renews it.
    fn renew_contacts(&self, graph: &mut Graph, body: Handle<Node>, pairs: &[Pair]) {
        let before = self.pairs.get(body).map_or(&[][..], Vec::as_slice);
        let was_open =
            |now: &&Pair| now.is_solid && before.contains(&Pair { is_solid: false, ..**now });
        if let Some(closed) = pairs.iter().find(was_open) {
            let aside = nodes::pose(graph, closed.platform).rotation * Vec3::new(NUDGE, 0.0, NUDGE);
            nodes::set_pose(graph, body, nodes::pose(graph, body).append_translation(aside));
        }
    }

    fn reassign_groups(&mut self, graph: &mut Graph, shared: &mut Shared) {
        let clashing = self.pairs.iter().flat_map(|(_, pairs)| {
            let solid = self.solid_groups(pairs);
            let groups = &self.groups;
            let clashes = move |it: &&Pair| {
                !it.is_solid && groups.get(it.platform).is_some_and(|g| g & solid != 0)
            };
            pairs.iter().filter(clashes).map(|pair| pair.platform)
        });
        for platform in clashing.collect::<Vec<_>>() {
            if let Some(group) = reserved_groups().find(|&group| self.is_free(platform, group)) {
                self.groups.insert(platform, group);
                set_group(graph, shared, platform, group);
            }
        }
    }

    /// Whether `platform` can have `group` without clashing with a neighbour.
    fn is_free(&self, platform: Handle<Node>, group: u32) -> bool {
        self.pairs.iter().all(|(_, pairs)| {
            let Some(own) = pairs.iter().find(|it| it.platform == platform) else {
                return true;
            };
            let mut opposed = pairs.iter().filter(|other| other.is_solid != own.is_solid);
            opposed.all(|other| self.groups.get(other.platform) != Some(&group))
        })
    }

    fn solid_groups(&self, pairs: &[Pair]) -> u32 {
        let solid = pairs.iter().filter(|pair| pair.is_solid);
        solid.filter_map(|pair| self.groups.get(pair.platform)).fold(0, |all, one| all | one)
    }
}

fn set_group(graph: &mut Graph, shared: &mut Shared, platform: Handle<Node>, group: u32) {
    shared.solver_groups.set(graph, platform, |_| Groups { memberships: group, filter: u32::MAX });
}

/// Whether a collider is wholly above a platform, or was and has not since left by the side.
fn is_above(
    (body, part): (&Solid, &Part),
    (platform, surface): (&Solid, &Part),
    was: bool,
) -> bool {
    // On the platform's axes, as the tick begins.
    let pose = platform.travel.from.inv_mul(&body.travel.from) * part.pose;
    let reach = 2.0 * (NEAR + body.swept_bounds().extents().length());
    let Ok(Some(contact)) =
        query::contact(&surface.pose, &*surface.shape, &pose, &*part.shape, reach)
    else {
        return was;
    };
    let up = surface.one_way.unwrap_or(Vec3::Y);
    let facing = contact.normal1.dot(up);
    if was {
        // A fast body sinks in before the solver stops it, perhaps so far that the normal flips.
        return facing > 0.3 || (contact.dist < 0.0 && facing < -0.3);
    }
    let lowest =
        part.shape.as_support_map().map_or(contact.point2, |s| s.support_point(&pose, -up));
    let is_over = match surface.shape.as_cuboid() {
        Some(_) => (lowest - contact.point1).dot(up) >= -TOLERANCE && facing > 0.3,
        None => facing > 0.5,
    };
    is_over && contact.dist > -TOLERANCE
}
