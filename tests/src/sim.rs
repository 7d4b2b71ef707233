//! Stepping a scene tick by tick on the real executor, without a window or the game's rules.

use fyrox::{
    core::{log::Log, parking_lot::Mutex, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, graph::Graph, node::Node},
};
use planetwalk_kit::{Character, CharacterMut, Command, KitPlugin, Stepper, TickDriver};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// A scene that the kit and the engine are running.
pub struct Sim {
    stepper: Stepper,
    stopwatch: Stopwatch,
}

/// How long some ticks took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// The whole ticks.
    pub whole: Duration,
    /// The kit's plugin alone.
    pub kit: Duration,
}

impl Sim {
    /// Runs `scene` at 60 ticks a second.
    pub fn new(scene: Scene) -> Self {
        Self::with(scene, |executor| executor.add_plugin(KitPlugin::default()))
    }

    /// Runs `scene` with the plugins, and at the rate, that `prepare` gives the executor.
    pub fn with(scene: Scene, prepare: impl FnOnce(&mut Executor) + Send + 'static) -> Self {
        Log::enable_writing_to_stdout(false);
        Log::set_log_info(false);
        let stopwatch = Stopwatch::default();
        let last_plugin = stopwatch.clone();
        let stepper = Stepper::new(scene, move |executor| {
            prepare(executor);
            executor.add_plugin(last_plugin);
        });
        Self { stepper, stopwatch }
    }

    /// Runs this many ticks.
    pub fn run(&mut self, ticks: usize) -> Timing {
        let (stopwatch, timing) = (self.stopwatch.clone(), Timing::default());
        self.stepper.run(Ticks { left: ticks, began: None, stopwatch, timing }).timing
    }

    /// Runs this many ticks, giving a character the same command in each.
    pub fn drive(&mut self, character: Handle<Node>, command: Command, ticks: usize) {
        for _ in 0..ticks {
            self.control(character).drive(command);
            self.run(1);
        }
    }

    /// The scene, after the last tick's physics step.
    pub fn scene(&mut self) -> &mut Scene {
        self.stepper.scene()
    }

    /// The scene's graph.
    pub fn graph(&mut self) -> &mut Graph {
        &mut self.scene().graph
    }

    /// The character on a node, which must have one.
    pub fn character(&mut self, node: Handle<Node>) -> Character<'_> {
        Character::of(self.graph(), node).expect("a running character")
    }

    /// Control of the character on a node, which must have one.
    pub fn control(&mut self, node: Handle<Node>) -> CharacterMut<'_> {
        CharacterMut::of(self.graph(), node).expect("a character")
    }
}

struct Ticks {
    left: usize,
    /// When the last tick began.
    began: Option<Instant>,
    stopwatch: Stopwatch,
    timing: Timing,
}

impl TickDriver for Ticks {
    fn next_tick(&mut self, _: &mut Graph) -> bool {
        let now = Instant::now();
        if let Some(began) = self.began.replace(now) {
            self.timing.whole += now - began;
            self.timing.kit += self.stopwatch.passed.lock().unwrap_or(began) - began;
            self.left -= 1;
        }
        self.left > 0
    }
}

/// The last plugin.
#[derive(Clone, Debug, Default, Visit, Reflect)]
#[reflect(hide_all)]
struct Stopwatch {
    #[visit(skip)]
    passed: Arc<Mutex<Option<Instant>>>,
}

impl Plugin for Stopwatch {
    fn update(&mut self, _: &mut PluginContext) -> GameResult {
        *self.passed.lock() = Some(Instant::now());
        Ok(())
    }
}
