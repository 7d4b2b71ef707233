//! Stepping a scene tick by tick on the real executor, without a window.
//!
//! An executor owns its loop, so it runs on a thread of its own and the scene is sent back and
//! forth.

use super::resource_cycles::ResourceCycleBreaker;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, graph::Graph},
};
use std::{
    any::Any,
    fmt, mem,
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    thread::{self, JoinHandle},
};
use tempfile::TempDir;

/// A path that no system has. The engine only logs that it cannot keep its registry there.
const NOWHERE: &str = "\0";

/// Decides when to tick. It is sent to the executor's thread with the scene, so that many ticks
/// cost one exchange.
pub trait TickDriver: Any + Send {
    /// Is called before the first tick and after each. Returns whether to run another.
    fn next_tick(&mut self, graph: &mut Graph) -> bool;
}

type Job = (Box<Scene>, Box<dyn TickDriver>);

/// A scene that an executor runs only when told to.
pub struct Stepper {
    /// `None` only while the executor has it.
    scene: Option<Box<Scene>>,
    jobs: Option<Sender<Job>>,
    replies: Receiver<Job>,
    thread: Option<JoinHandle<()>>,
}

impl Stepper {
    /// Prepares `scene` to run with the plugins, and at the rate, that `prepare` gives the
    /// executor.
    pub fn new(scene: Scene, prepare: impl FnOnce(&mut Executor) + Send + 'static) -> Self {
        let ((jobs, their_jobs), (their_replies, replies)) = (channel(), channel());
        #[expect(clippy::disallowed_methods, reason = "an executor blocks, so it needs a thread")]
        let thread = thread::spawn(move || {
            let mut executor = Executor::new(None);
            let _cycle_breaker = ResourceCycleBreaker::of(&executor);
            // Or the engine would scan, and write into, `data/` in the working folder.
            let folder = tempfile::tempdir();
            let place = folder.as_ref().map_or(Path::new(NOWHERE), TempDir::path);
            let registry = executor.resource_manager.state().resource_registry.clone();
            registry.lock().set_path(place.join("resources.registry"));
            executor.set_resource_hot_reloading_enabled(false);
            executor.set_throttle_threshold(f32::MAX);
            let link = Link { jobs: their_jobs, replies: their_replies, busy: None };
            let scene = executor.scenes.add(Scene::new());
            executor.add_plugin(StepPlugin { scene, link: Some(link) });
            prepare(&mut executor);
            executor.run();
        });
        Self { scene: Some(Box::new(scene)), jobs: Some(jobs), replies, thread: Some(thread) }
    }

    /// Runs ticks for as long as the driver asks, and returns the driver.
    ///
    /// # Panics
    /// If the engine does.
    pub fn run<E: TickDriver>(&mut self, driver: E) -> E {
        let job = self.scene.take().map(|scene| (scene, Box::new(driver) as Box<dyn TickDriver>));
        let sent = self.jobs.as_ref().zip(job).and_then(|(to, job)| to.send(job).ok());
        let (scene, driver) =
            sent.and_then(|()| self.replies.recv().ok()).expect("the engine panicked");
        self.scene = Some(scene);
        *(driver as Box<dyn Any>).downcast().expect("the driver that was sent")
    }

    /// The scene, after the last tick's physics step. Another may be put in its place.
    pub fn scene(&mut self) -> &mut Scene {
        self.scene.as_mut().expect("the engine panicked")
    }
}

impl Drop for Stepper {
    fn drop(&mut self) {
        self.jobs = None;
        // A panic on the executor's thread has already been passed on by `run`.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Link {
    jobs: Receiver<Job>,
    replies: Sender<Job>,
    /// The current driver, with the empty scene that is otherwise in the engine's list.
    busy: Option<Job>,
}

impl Link {
    /// Waits until a tick is wanted. Returns `None` once the stepper is gone.
    fn await_tick(&mut self, running: &mut Scene) -> Option<()> {
        loop {
            let (mut other, mut driver) = self.busy.take().or_else(|| {
                let (mut scene, driver) = self.jobs.recv().ok()?;
                mem::swap(running, &mut scene);
                Some((scene, driver))
            })?;
            if driver.next_tick(&mut running.graph) {
                self.busy = Some((other, driver));
                return Some(());
            }
            mem::swap(running, &mut other);
            self.replies.send((other, driver)).ok()?;
        }
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a link to a stepper")
    }
}

/// The first plugin. It blocks the loop between ticks.
#[derive(Debug, Visit, Reflect)]
#[reflect(hide_all, non_cloneable)]
struct StepPlugin {
    scene: Handle<Scene>,
    #[visit(skip)]
    link: Option<Link>,
}

impl Plugin for StepPlugin {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let running = &mut context.scenes[self.scene];
        if self.link.as_mut().and_then(|link| link.await_tick(running)).is_some() {
            // The executor goes on ticking for as long as it seems to be behind.
            *context.lag = 3.0 * context.dt;
        } else {
            *context.lag = 0.0;
            self.link = None;
            context.loop_controller.exit();
        }
        Ok(())
    }
}
