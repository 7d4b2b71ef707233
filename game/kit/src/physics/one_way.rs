//! One-way platforms for loose bodies.
//!
//! The solver can be told to skip a pair only through groups, of which there are too few to give
//! each platform its own. So platforms share eight, like colours on a map: a body accepts the
//! colours of the platforms near it that are solid to it, and a platform changes colour when some
//! body must pass it and rest on another of the same colour.

use super::solver_groups::RESERVED;
use crate::{
    node_map::NodeMap,
    nodes,
    stage::{Stage, solid_id},
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::Vec3,
    parry3d::{bounding_volume::BoundingVolume, query},
    solids::{Groups, Mobility, Part, Solid},
};

/// A platform is judged when it is this near, besides this tick's travel.
const NEAR: f32 = 0.3;
/// A body this far into a platform still counts as wholly above it.
const LEEWAY: f32 = 0.02;

/// Just more than the millimetre that the engine overlooks.
const ASIDE: f32 = 0.0015;

#[derive(Default)]
pub(crate) struct Gates {
    /// The one group of each platform's collider.
    colours: NodeMap<u32>,
    /// For each body that is near a platform, whether each of those is solid to it.
    verdicts: NodeMap<Vec<Verdict>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Verdict {
    platform: Handle<Node>,
    is_solid: bool,
}

impl Gates {
    /// Whether `platform` can have `colour` without being confused with a neighbour.
    fn is_free(&self, platform: Handle<Node>, colour: u32) -> bool {
        self.verdicts.iter().all(|(_, verdicts)| {
            let Some(own) = verdicts.iter().find(|v| v.platform == platform) else {
                return true;
            };
            let mut opposed = verdicts.iter().filter(|other| other.is_solid != own.is_solid);
            opposed.all(|other| self.colours.get(other.platform) != Some(&colour))
        })
    }

    fn solid_colours(&self, verdicts: &[Verdict]) -> u32 {
        let solid = verdicts.iter().filter(|verdict| verdict.is_solid);
        solid.filter_map(|verdict| self.colours.get(verdict.platform)).fold(0, |all, one| all | one)
    }
}

fn colours() -> impl Iterator<Item = u32> {
    (0..u32::BITS).map(|bit| 1 << bit).filter(|colour| colour & RESERVED != 0)
}

impl Stage {
    /// Gives a collider a colour if it is a one-way platform, and takes it back if it is no longer.
    pub(crate) fn sync_gate(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if self.colliders.one_way.contains(node) {
            let first =
                || colours().nth(node.index() as usize % colours().count()).unwrap_or_default();
            let colour = *self.gates.colours.get_or_insert_with(node, first);
            self.paint(graph, node, colour);
        } else if self.gates.colours.remove(node).is_some() {
            self.solver_groups.give_back(graph, node);
        }
    }

    /// Opens and closes the platforms near each loose body for the coming physics step.
    pub(crate) fn work_gates(&mut self, graph: &mut Graph) {
        if self.gates.colours.is_empty() && self.gates.verdicts.is_empty() {
            return;
        }
        for body in self.bodies_to_judge(graph) {
            let verdicts = self.judge(graph, body);
            self.renew_contacts(graph, body, &verdicts);
            if !verdicts.is_empty() {
                self.gates.verdicts.insert(body, verdicts);
            } else if self.gates.verdicts.remove(body).is_some() {
                let own: Vec<_> = nodes::colliders(graph, body).map(|(node, _)| node).collect();
                for collider in own.into_iter().filter(|&node| !self.gates.colours.contains(node)) {
                    self.solver_groups.give_back(graph, collider);
                }
            }
        }
        self.recolour(graph);
        for (body, verdicts) in self.gates.verdicts.iter() {
            let solid = self.gates.solid_colours(verdicts);
            let parts = self.world.solids.get(solid_id(body)).map_or(&[][..], Solid::parts);
            for part in parts.iter().filter(|part| part.one_way.is_none()) {
                let accept = |own: Groups| Groups { filter: own.filter & !RESERVED | solid, ..own };
                self.solver_groups.borrow(graph, graph.handle_from_index(part.tag), accept);
            }
        }
    }

    /// Those that are awake or gone, and sleepers that a platform is coming to.
    fn bodies_to_judge(&self, graph: &Graph) -> Vec<Handle<Node>> {
        let awake = self.sleep.awake.iter().copied();
        let gone =
            self.gates.verdicts.iter().map(|(node, _)| node).filter(|&n| !self.loose.contains(n));
        let mut bodies: Vec<_> = awake.chain(gone).collect();
        let solids = &self.world.solids;
        let movers = self.movers.bodies().chain(self.bodies.driven.iter().map(|(node, _)| node));
        for platform in movers.filter_map(|node| solids.get(solid_id(node))) {
            if platform.parts().iter().any(|part| part.one_way.is_some()) {
                let region = platform.swept_bounds().loosened(NEAR);
                let near = solids
                    .near(Mobility::Loose, &region)
                    .map(|(id, _)| graph.handle_from_index(id.0));
                bodies.extend(
                    near.filter(|&node| self.loose.get(node).is_some_and(|l| l.is_resting())),
                );
            }
        }
        bodies
    }

    fn judge(&self, graph: &Graph, node: Handle<Node>) -> Vec<Verdict> {
        let solids = &self.world.solids;
        let Some(body) = solids.get(solid_id(node)).filter(|_| self.loose.contains(node)) else {
            return Vec::new();
        };
        let (region, before) = (body.swept_bounds().loosened(NEAR), self.gates.verdicts.get(node));
        let groups = |part: &Part| self.solver_groups.own(graph, graph.handle_from_index(part.tag));
        let mut verdicts = Vec::new();
        for (_, other) in
            [Mobility::Still, Mobility::Moving].into_iter().flat_map(|m| solids.near(m, &region))
        {
            for ledge in other.parts_near(&region).filter(|part| part.one_way.is_some()) {
                let platform = graph.handle_from_index(ledge.tag);
                let was_solid =
                    before.is_some_and(|old| old.contains(&Verdict { platform, is_solid: true }));
                let mut own =
                    body.parts().iter().filter(|part| groups(part).meet(groups(ledge))).peekable();
                let is_solid = own.peek().is_some()
                    && own.all(|part| is_above((body, part), (other, ledge), was_solid));
                verdicts.push(Verdict { platform, is_solid });
            }
        }
        verdicts
    }

    /// While two boxes move straight through each other, the engine keeps the contact that they
    /// began with, and would push the body back the way it came. A step aside makes it look again.
    fn renew_contacts(&self, graph: &mut Graph, body: Handle<Node>, verdicts: &[Verdict]) {
        let before = self.gates.verdicts.get(body).map_or(&[][..], Vec::as_slice);
        let was_open =
            |now: &&Verdict| now.is_solid && before.contains(&Verdict { is_solid: false, ..**now });
        if let Some(closed) = verdicts.iter().find(was_open) {
            let aside = nodes::pose(graph, closed.platform).rotation * Vec3::new(ASIDE, 0.0, ASIDE);
            nodes::set_pose(graph, body, nodes::pose(graph, body).append_translation(aside));
        }
    }

    fn recolour(&mut self, graph: &mut Graph) {
        let gates = &self.gates;
        let confused = gates.verdicts.iter().flat_map(|(_, verdicts)| {
            let solid = gates.solid_colours(verdicts);
            let is_confused = move |v: &&Verdict| {
                !v.is_solid
                    && gates.colours.get(v.platform).is_some_and(|colour| colour & solid != 0)
            };
            verdicts.iter().filter(is_confused).map(|verdict| verdict.platform)
        });
        for platform in confused.collect::<Vec<_>>() {
            if let Some(colour) = colours().find(|&colour| self.gates.is_free(platform, colour)) {
                self.gates.colours.insert(platform, colour);
                self.paint(graph, platform, colour);
            }
        }
    }

    fn paint(&mut self, graph: &mut Graph, platform: Handle<Node>, colour: u32) {
        self.solver_groups
            .borrow(graph, platform, |_| Groups { memberships: colour, filter: u32::MAX });
    }
}

/// Whether a collider is wholly above a platform, or was and has not since left by the side.
fn is_above((body, part): (&Solid, &Part), (platform, ledge): (&Solid, &Part), was: bool) -> bool {
    // On the platform's axes, as the tick begins.
    let pose = platform.travel.from.inv_mul(&body.travel.from) * part.pose;
    let reach = 2.0 * (NEAR + body.swept_bounds().extents().length());
    let Ok(Some(contact)) = query::contact(&ledge.pose, &*ledge.shape, &pose, &*part.shape, reach)
    else {
        return was;
    };
    let up = ledge.one_way.unwrap_or(Vec3::Y);
    let facing = contact.normal1.dot(up);
    if was {
        // A fast body sinks in before the solver stops it, perhaps so far that the normal flips.
        return facing > 0.3 || (contact.dist < 0.0 && facing < -0.3);
    }
    let lowest =
        part.shape.as_support_map().map_or(contact.point2, |s| s.support_point(&pose, -up));
    let is_over = match ledge.shape.as_cuboid() {
        Some(_) => (lowest - contact.point1).dot(up) >= -LEEWAY && facing > 0.3,
        None => facing > 0.5,
    };
    is_over && contact.dist > -LEEWAY
}
