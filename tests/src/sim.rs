//! Stepping a scene tick by tick on the real executor, without a window.
//!
//! An executor owns its loop, so it runs on a thread of its own and the scene is handed to and fro.

use fyrox::{
    core::{log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, graph::Graph, node::Node},
};
use planetwalk_kit::{Character, CharacterMut, Command, KitPlugin};
use std::{
    cell::Cell,
    rc::Rc,
    sync::mpsc::{Receiver, Sender, channel},
    thread::JoinHandle,
    time::{Duration, Instant},
};

/// A scene that the kit and the engine are running.
pub struct Sim {
    /// `None` only while the executor has it.
    scene: Option<Box<Scene>>,
    orders: Option<Sender<(Box<Scene>, usize)>>,
    replies: Receiver<(Box<Scene>, Timing)>,
    thread: Option<JoinHandle<()>>,
}

/// How long some ticks took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// All of them.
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
        let ((orders, their_orders), (their_replies, replies)) = (channel(), channel());
        let thread = std::thread::spawn(move || {
            let folder = tempfile::tempdir().expect("a temporary folder");
            let mut executor = Executor::new(None);
            // Or the engine would scan, and write into, `data/` in the working folder.
            let registry = executor.resource_manager.state().resource_registry.clone();
            registry.lock().set_path(folder.path().join("resources.registry"));
            executor.set_resource_hot_reloading_enabled(false);
            executor.set_throttle_threshold(f32::MAX);
            let clock = Rc::new(Clock::default());
            let link = Link { orders: their_orders, replies: their_replies, spare: None, left: 0 };
            let scene = executor.scenes.add(Scene::new());
            executor.add_plugin(Stepper { scene, link: Some(link), clock: clock.clone() });
            prepare(&mut executor);
            executor.add_plugin(Stopwatch { clock });
            executor.run();
        });
        Self { scene: Some(Box::new(scene)), orders: Some(orders), replies, thread: Some(thread) }
    }

    /// Runs this many ticks.
    pub fn run(&mut self, ticks: usize) -> Timing {
        let (Some(orders), Some(scene)) = (&self.orders, self.scene.take_if(|_| ticks > 0)) else {
            return Timing::default();
        };
        let reply = orders.send((scene, ticks)).ok().and_then(|()| self.replies.recv().ok());
        let (scene, timing) = reply.expect("the engine panicked");
        self.scene = Some(scene);
        timing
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
        self.scene.as_mut().expect("the engine panicked")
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

impl Drop for Sim {
    fn drop(&mut self) {
        self.orders = None;
        // A panic over there has already been passed on by `run`.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

#[derive(Debug, Default)]
struct Clock {
    order_began: Cell<Option<Instant>>,
    plugins_began: Cell<Option<Instant>>,
    in_plugins: Cell<Duration>,
}

#[derive(Debug)]
struct Link {
    orders: Receiver<(Box<Scene>, usize)>,
    replies: Sender<(Box<Scene>, Timing)>,
    /// What stands in the engine's list while the real scene is away, and waits here otherwise.
    spare: Option<Box<Scene>>,
    left: usize,
}

/// The first plugin. It holds the loop between ticks.
#[derive(Debug, Visit, Reflect)]
#[reflect(hide_all, non_cloneable)]
struct Stepper {
    scene: Handle<Scene>,
    #[visit(skip)]
    link: Option<Link>,
    #[visit(skip)]
    clock: Rc<Clock>,
}

impl Plugin for Stepper {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let Some(link) = &mut self.link else {
            return Ok(());
        };
        let engines = &mut context.scenes[self.scene];
        if link.left == 0 {
            if let Some(mut scene) = link.spare.take() {
                let whole = self.clock.order_began.get().map(|began| began.elapsed());
                let timing =
                    Timing { whole: whole.unwrap_or_default(), kit: self.clock.in_plugins.take() };
                std::mem::swap(engines, &mut scene);
                let _ = link.replies.send((scene, timing));
            }
            let Ok((mut scene, ticks)) = link.orders.recv() else {
                (*context.lag, self.link) = (0.0, None);
                context.loop_controller.exit();
                return Ok(());
            };
            std::mem::swap(engines, &mut scene);
            (link.spare, link.left) = (Some(scene), ticks);
            self.clock.order_began.set(Some(Instant::now()));
        }
        link.left -= 1;
        // The executor goes on ticking for as long as it seems to be behind.
        *context.lag = 3.0 * context.dt;
        self.clock.plugins_began.set(Some(Instant::now()));
        Ok(())
    }
}

/// The last plugin.
#[derive(Debug, Visit, Reflect)]
#[reflect(hide_all, non_cloneable)]
struct Stopwatch {
    #[visit(skip)]
    clock: Rc<Clock>,
}

impl Plugin for Stopwatch {
    fn update(&mut self, _: &mut PluginContext) -> GameResult {
        let took = self.clock.plugins_began.take().map(|began| began.elapsed());
        self.clock.in_plugins.set(self.clock.in_plugins.get() + took.unwrap_or_default());
        Ok(())
    }
}
