//! Playing a level without a window, as fast as the machine goes.

use crate::{
    Level,
    check::find_player,
    replay::{LevelId, Replay},
    rules::{Course, Progress},
    run::Run,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, graph::Graph, node::Node},
};
use planetwalk_kit::{Command, KitPlugin, ParallaxLayer, Stepper, TickDriver};
use std::{borrow::Borrow, vec};

/// A level on the real executor, with the game's rules, stepped by the caller. The same commands
/// give the same run as in a window. A process may have any number of trials.
pub struct Trial {
    /// As it was saved.
    level: Scene,
    stepper: Stepper,
    /// `None` only while the executor has it.
    run: Option<Box<Run>>,
    /// Nothing can have changed since the start.
    is_fresh: bool,
}

/// Chooses a trial's commands. It is sent to the executor's thread, so that many ticks cost one
/// exchange.
pub(crate) trait Controller: Send + 'static {
    /// Is called before the first tick and after each. `None` stops.
    fn next_command(&mut self, run: &Run, graph: &Graph) -> Option<Command>;
}

impl Trial {
    /// Prepares a level for its first tick.
    pub fn start(level: impl Borrow<Level>) -> Self {
        let level = level.borrow();
        Self::new(level.scene().clone_one_to_one().0, level.player(), level.id().clone())
    }

    /// Prepares a scene that no file holds. Its planets must have been generated.
    ///
    /// # Panics
    /// If it has no player.
    pub fn of_scene(mut scene: Scene) -> Self {
        scene.graph.update_hierarchical_data();
        let player = find_player(&scene.graph).expect("a scene with a player");
        Self::new(scene, player, LevelId::default())
    }

    fn new(level: Scene, player: Handle<Node>, id: LevelId) -> Self {
        let (run, scene) = start_without_sky(&level, player, id);
        let stepper = Stepper::new(scene, |it| it.add_plugin(KitPlugin::without_input()));
        Self { level, stepper, run: Some(Box::new(run)), is_fresh: true }
    }

    /// Runs one tick, and applies the rules.
    pub fn tick(&mut self, command: Command) {
        self.control(Commands { left: vec![command].into_iter(), stops_at_goal: false });
    }

    /// Runs a tick for each command, but stops at the goal. This is quicker than [`Self::tick`].
    pub fn play(&mut self, commands: &[Command]) {
        self.control(Commands { left: Vec::from(commands).into_iter(), stops_at_goal: true });
    }

    /// Goes back to before the first tick.
    pub fn restart(&mut self) {
        if std::mem::replace(&mut self.is_fresh, true) {
            return;
        }
        let (run, scene) =
            start_without_sky(&self.level, self.player(), self.run().replay().level().clone());
        (self.run, *self.stepper.scene()) = (Some(Box::new(run)), scene);
    }

    /// The running scene. A replay holds commands only, so it will not repeat a change made here.
    pub fn graph(&mut self) -> &mut Graph {
        self.is_fresh = false;
        &mut self.stepper.scene().graph
    }

    /// The same, for looking at it and for making forecasts.
    pub(crate) fn graph_to_read(&mut self) -> &mut Graph {
        &mut self.stepper.scene().graph
    }

    /// The player's node.
    pub fn player(&self) -> Handle<Node> {
        self.run().player
    }

    /// The level's rule objects.
    pub fn course(&self) -> &Course {
        self.run().referee.course()
    }

    /// How far the player has got.
    pub fn progress(&self) -> &Progress {
        self.run().referee.progress()
    }

    /// All that has been ticked since the start, up to the goal.
    pub fn replay(&self) -> Replay {
        self.run().replay().clone()
    }

    fn run(&self) -> &Run {
        self.run.as_ref().expect("the engine panicked")
    }

    /// Runs ticks for as long as a controller has commands, and returns it.
    pub(crate) fn control<C: Controller>(&mut self, controller: C) -> C {
        let run = self.run.take().expect("the engine panicked");
        let Driver { run, controller, has_ticked } =
            self.stepper.run(Driver { run, controller, has_ticked: false });
        self.run = Some(run);
        self.is_fresh &= !has_ticked;
        controller
    }
}

/// Leaves out the sky, which nobody will see and which takes a fifth of a tick to keep moving.
fn start_without_sky(level: &Scene, player: Handle<Node>, id: LevelId) -> (Run, Scene) {
    let (run, mut scene) = Run::start(level, player, id);
    let graph = &mut scene.graph;
    let layers = graph.pair_iter().filter(|(_, node)| node.has_script::<ParallaxLayer>());
    for layer in layers.map(|(handle, _)| handle).collect::<Vec<_>>() {
        let is_only_seen = |(handle, node): (_, &Node)| {
            let has_other_script = node.script_count() > usize::from(handle == layer);
            !(has_other_script || node.is_rigid_body() || node.is_collider())
        };
        if layer != graph.get_root() && graph.traverse_iter(layer).all(is_only_seen) {
            graph.remove_node(layer);
        }
    }
    (run, scene)
}

struct Commands {
    left: vec::IntoIter<Command>,
    stops_at_goal: bool,
}

impl Controller for Commands {
    fn next_command(&mut self, run: &Run, _: &Graph) -> Option<Command> {
        self.left.next().filter(|_| !(self.stops_at_goal && run.referee.progress().is_finished))
    }
}

struct Driver<C> {
    run: Box<Run>,
    controller: C,
    has_ticked: bool,
}

impl<C: Controller> TickDriver for Driver<C> {
    fn next_tick(&mut self, graph: &mut Graph) -> bool {
        if self.has_ticked {
            self.run.end_tick(graph);
        }
        let command = self.controller.next_command(&self.run, graph);
        self.has_ticked |= command.is_some();
        command.map(|command| self.run.drive(graph, command)).is_some()
    }
}
