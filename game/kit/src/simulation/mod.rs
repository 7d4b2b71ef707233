//! The subsystems of one scene, and the order in which they run.

mod physics;
mod reading;
mod step_length;

use self::{physics::ScenePhysics, step_length::StepLength};
use crate::{
    ViewSettings,
    bodies::Bodies,
    change_tracking::ChangeTracker,
    characters::Characters,
    dynamic::{Conveyors, DynamicBodies},
    fields::FieldNodes,
    joints::Joints,
    movers::MoverNodes,
    one_way::OneWayPlatforms,
    pads::PadNodes,
    power::PowerNodes,
    shared::Shared,
    tether_anchors::AnchorNodes,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    anchors::AnchorId,
    dynamics::Physics,
    math::Travel,
    motor::Report,
    pads::{Aim, PadId},
    power::SwitchId,
    solids::SolidId,
    tick::{Host, Input, Parts, tick},
};

pub(crate) struct Simulation {
    pub shared: Shared,
    pub anchors: AnchorNodes,
    pub bodies: Bodies,
    pub characters: Characters,
    pub dynamic: DynamicBodies,
    pub movers: MoverNodes,
    pub pads: PadNodes,
    pub power: PowerNodes,
    conveyors: Conveyors,
    fields: FieldNodes,
    joints: Joints,
    one_way: OneWayPlatforms,
    tracker: ChangeTracker,
    step_length: StepLength,
    /// The nodes that have been read since [`Self::take_read_nodes`].
    read_nodes: Vec<Handle<Node>>,
}

impl Simulation {
    /// Reads a whole scene.
    pub fn new(graph: &mut Graph) -> Self {
        let mut new = Self {
            shared: Shared::default(),
            anchors: AnchorNodes::default(),
            bodies: Bodies::default(),
            characters: Characters::default(),
            dynamic: DynamicBodies::default(),
            movers: MoverNodes::default(),
            pads: PadNodes::default(),
            power: PowerNodes::default(),
            conveyors: Conveyors::default(),
            fields: FieldNodes::default(),
            joints: Joints::default(),
            one_way: OneWayPlatforms::default(),
            tracker: ChangeTracker::new(graph),
            step_length: StepLength::default(),
            read_nodes: Vec::new(),
        };
        new.shared.mark_dirty(graph, graph.root());
        new.read_dirty(graph);
        new.joints.rebind(graph, &new.shared.folds);
        graph.update_hierarchical_data();
        new
    }

    /// Does all that comes between one physics step and the next. `dt` is the executor's.
    pub fn tick(&mut self, graph: &mut Graph, dt: f32, view_settings: &ViewSettings) {
        let dt = self.step_length.choose(graph, dt);
        self.read_dirty(graph);
        self.movers.fix_nested_bodies(graph, &mut self.shared);
        self.poll_changes(graph);
        for character in self.characters.iter_mut() {
            character.read_body(graph, &mut self.shared);
        }

        tick(&mut SceneHost { simulation: self, graph, view_settings }, dt);

        for character in self.characters.iter_mut() {
            character.end_tick(graph, &mut self.shared);
        }
        self.power.end_tick(graph, &self.shared);
        let kinematic = self.movers.bodies().chain(self.bodies.driven());
        self.one_way.tick(graph, &mut self.shared, &self.dynamic, kinematic);
        self.shared.folds.apply_to_scripted(graph);
        self.joints.rebind(graph, &self.shared.folds);
    }

    /// Makes the level's wiring again, if it is out of date.
    pub fn update_wiring(&mut self, graph: &mut Graph) {
        self.power.update_wiring(graph, &mut self.shared, &self.movers);
    }

    /// Disables the nodes that have gone, and enables those that have come back.
    pub fn show_presence(&mut self, graph: &mut Graph) {
        self.power.show_presence(graph, &mut self.shared, (&self.bodies, &mut self.dynamic));
    }

    /// The nodes that were new or may have changed since the last call, some more than once.
    pub fn take_read_nodes(&mut self) -> impl Iterator<Item = Handle<Node>> {
        self.read_nodes.drain(..)
    }
}

/// The scene's part in `planetwalk_motion`'s tick, in the order of the calls.
struct SceneHost<'a> {
    simulation: &'a mut Simulation,
    graph: &'a mut Graph,
    view_settings: &'a ViewSettings,
}

impl Host for SceneHost<'_> {
    fn parts(&mut self) -> Parts<'_> {
        let Shared { level, state, world, nearby, .. } = &mut self.simulation.shared;
        Parts { level, state, world, nearby }
    }

    fn place_bodies(&mut self) {
        self.simulation.show_presence(self.graph);
        let Simulation { shared, movers, bodies, fields, dynamic, conveyors, .. } = self.simulation;
        movers.tick(self.graph, shared);
        bodies.tick(self.graph, shared);
        fields.tick(self.graph, shared);
        shared.world.update_index();
        dynamic.find_riders(self.graph, shared, movers);
        conveyors.tick(self.graph, shared, dynamic);
        dynamic.tick(self.graph, shared);
        self.simulation.anchors.followed.tick(self.graph, &self.simulation.shared);
    }

    fn input(&mut self, index: usize) -> Input {
        let Simulation { shared, characters, .. } = self.simulation;
        characters.at(index).before_move(shared, self.view_settings)
    }

    fn report(&mut self, index: usize) -> &mut Report {
        self.simulation.characters.at(index).report_mut()
    }

    fn with_physics<T>(&mut self, work: impl FnOnce(Parts, Option<&dyn Physics>) -> T) -> T {
        let Simulation { shared, dynamic, joints, .. } = self.simulation;
        let Shared { level, state, world, nearby, folds, .. } = shared;
        let physics = ScenePhysics { graph: self.graph, dynamic, folds, joints };
        work(Parts { level, state, world, nearby }, Some(&physics))
    }

    fn after_move(&mut self, index: usize) {
        let Simulation { shared, characters, dynamic, .. } = self.simulation;
        let character = characters.at(index);
        character.after_move(self.graph, shared, self.view_settings);
        for push in &character.report().pushes {
            dynamic.push(self.graph, push, shared.dt());
        }
    }

    fn after_moves(&mut self) {
        self.simulation.pads.followed.tick(self.graph, &self.simulation.shared);
        self.simulation.power.followed.tick(self.graph, &self.simulation.shared);
    }

    fn anchor_travel(&self, anchor: AnchorId) -> Option<Travel> {
        self.simulation.anchors.followed.travel(self.graph.handle_from_index(anchor.0))
    }

    fn switch_travel(&self, switch: SwitchId) -> Option<Travel> {
        self.simulation.power.followed.travel(self.graph.handle_from_index(switch.0))
    }

    fn mass(&self, solid: SolidId) -> Option<f32> {
        self.simulation.dynamic.mass(self.graph, self.graph.handle_from_index(solid.0))
    }

    fn pad_travel(&self, pad: PadId) -> Option<Travel> {
        self.simulation.pads.followed.travel(self.graph.handle_from_index(pad.0))
    }

    fn pad_aim(&self, pad: PadId) -> Option<Aim> {
        let Simulation { shared, pads, .. } = &*self.simulation;
        pads.aim(self.graph, shared, self.graph.handle_from_index(pad.0))
    }
}
