//! All that the kit knows about one scene, and the order of a tick.

mod drawing;
mod holder;
mod noticing;
mod pace;

pub(crate) use self::{
    holder::{stage, stage_mut, with_idle_stage, with_stage},
    noticing::in_turn,
};

use self::{noticing::Noticing, pace::Pace};
use crate::{
    ViewSettings,
    character::Actor,
    fields::FieldNodes,
    node_map::NodeMap,
    pads::Pad,
    parallax::Backdrop,
    physics::{
        bodies::Bodies,
        colliders::Colliders,
        fold::Folds,
        joints::Joints,
        loose::{Loose, Sleep},
        one_way::Gates,
        solver_groups::SolverGroups,
    },
    problem::Problems,
    rails::Movers,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    World,
    math::{Pose, Travel},
    solids::{Nearby, SolidId},
};

/// Something that is found further than this from where it was expected has been teleported.
const LEAP: f32 = 2.0;

/// The kit's state for one scene. Each part's work is in that part's module.
#[derive(Default)]
pub(crate) struct Stage {
    /// Seconds since the scene started, at the end of the current tick.
    pub time: f64,
    pub ticks: u64,
    /// The length of the last tick.
    pub dt: f32,
    pub world: World,
    pub nearby: Nearby,
    pub problems: Problems,
    pub bodies: Bodies,
    pub colliders: Colliders,
    pub folds: Folds,
    pub joints: Joints,
    pub loose: NodeMap<Loose>,
    pub sleep: Sleep,
    /// The loose bodies that have a ride.
    pub riders: Vec<Handle<Node>>,
    pub gates: Gates,
    pub solver_groups: SolverGroups,
    pub movers: Movers,
    pub fields: FieldNodes,
    pub pads: NodeMap<Pad>,
    pub characters: NodeMap<Actor>,
    pub view_settings: ViewSettings,
    noticing: Noticing,
    pace: Pace,
    backdrop: Backdrop,
    cameras: NodeMap<()>,
    /// Nodes whose global transforms hold a moment between two ticks.
    drawn: Vec<Handle<Node>>,
}

impl Stage {
    /// Does all that comes between one physics step and the next.
    pub fn tick(&mut self, graph: &mut Graph, dt: f32, frame_size: Vector2<f32>) {
        let dt = self.pace.agree(graph, dt);
        self.undraw(graph);
        self.catch_up(graph);
        self.mend_nested_movers(graph);
        self.audit(graph);
        self.read_characters_back(graph);

        (self.time, self.ticks, self.dt) = (self.time + f64::from(dt), self.ticks + 1, dt);
        self.advance_movers(graph);
        self.track_driven(graph, dt);
        self.advance_fields(graph);
        self.world.fields.tidy();
        self.world.solids.tidy();

        self.find_riders(graph, dt);
        self.push_loose(graph, dt);
        self.step_characters(graph, dt);
        self.work_pads(graph, dt);
        self.work_gates(graph);

        self.folds.apply_to_lively(graph);
        self.joints.rebind(graph, &self.folds);
        self.backdrop.is_still = self.view_settings.still_sky;
        self.backdrop.tick(graph, dt, frame_size, &mut self.problems);
        self.problems.log_new();
    }

    /// Has the parallax layers say what is wrong with them, which they do as they tick.
    pub fn check_backdrop(&mut self, graph: &mut Graph) {
        self.backdrop.tick(graph, 0.0, Vector2::new(16.0, 9.0), &mut self.problems);
    }

    /// Where a node is, whatever has been folded out of it.
    pub fn true_pose(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        // Between ticks, the graph has a mover under a moving parent a step out of place.
        let on_rails = || {
            let carrier = crate::rails::carrier(graph, node);
            Some(self.movers.travel(carrier?)?.to * self.mount_on(graph, node, carrier).pose)
        };
        (self.movers.travel(node).map(|travel| travel.to))
            .or_else(on_rails)
            .or_else(|| self.characters.get(node).map(Actor::origin))
            .unwrap_or_else(|| self.folds.true_pose(graph, node))
    }
}

pub(crate) fn solid_id(body: Handle<Node>) -> SolidId {
    SolidId(body.index())
}

/// The travel of something that the kit does not move. A teleport takes nothing along.
pub(crate) fn travel_between(from: Pose, to: Pose) -> Travel {
    let is_leap = from.translation.distance_squared(to.translation) > LEAP * LEAP;
    if is_leap { Travel::still(to) } else { Travel { from, to } }
}
