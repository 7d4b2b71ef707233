//! Stepping a scene tick by tick on the real executor, without a window.
//!
//! An executor owns its loop, so it runs on a thread of its own and the scene is handed to and fro.

use crate::untangler::Untangler;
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

/// Work that goes with the scene to the executor's thread, so that many ticks cost one hand-over.
pub trait Errand: Any + Send {
    /// Is called before the first tick and after each. Returns whether to run another.
    fn go_on(&mut self, graph: &mut Graph) -> bool;
}

type Parcel = (Box<Scene>, Box<dyn Errand>);

/// A scene that an executor runs only when told to.
pub struct Stepper {
    /// `None` only while the executor has it.
    scene: Option<Box<Scene>>,
    orders: Option<Sender<Parcel>>,
    replies: Receiver<Parcel>,
    thread: Option<JoinHandle<()>>,
}

impl Stepper {
    /// Readies `scene` to run with the plugins, and at the rate, that `prepare` gives the executor.
    pub fn new(scene: Scene, prepare: impl FnOnce(&mut Executor) + Send + 'static) -> Self {
        let ((orders, their_orders), (their_replies, replies)) = (channel(), channel());
        let thread = thread::spawn(move || {
            let mut executor = Executor::new(None);
            let _untangler = Untangler::of(&executor);
            // Or the engine would scan, and write into, `data/` in the working folder.
            let folder = tempfile::tempdir();
            let place = folder.as_ref().map_or(Path::new(NOWHERE), TempDir::path);
            let registry = executor.resource_manager.state().resource_registry.clone();
            registry.lock().set_path(place.join("resources.registry"));
            executor.set_resource_hot_reloading_enabled(false);
            executor.set_throttle_threshold(f32::MAX);
            let link = Link { orders: their_orders, replies: their_replies, busy: None };
            let scene = executor.scenes.add(Scene::new());
            executor.add_plugin(Gate { scene, link: Some(link) });
            prepare(&mut executor);
            executor.run();
        });
        Self { scene: Some(Box::new(scene)), orders: Some(orders), replies, thread: Some(thread) }
    }

    /// Runs ticks for as long as the errand asks, and gives it back.
    ///
    /// # Panics
    /// If the engine does.
    pub fn run<E: Errand>(&mut self, errand: E) -> E {
        let parcel = self.scene.take().map(|scene| (scene, Box::new(errand) as Box<dyn Errand>));
        let sent = self.orders.as_ref().zip(parcel).and_then(|(to, parcel)| to.send(parcel).ok());
        let (scene, errand) =
            sent.and_then(|()| self.replies.recv().ok()).expect("the engine panicked");
        self.scene = Some(scene);
        *(errand as Box<dyn Any>).downcast().expect("the errand that was sent")
    }

    /// The scene, after the last tick's physics step. Another may be put in its place.
    pub fn scene(&mut self) -> &mut Scene {
        self.scene.as_mut().expect("the engine panicked")
    }
}

impl Drop for Stepper {
    fn drop(&mut self) {
        self.orders = None;
        // A panic over there has already been passed on by `run`.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Link {
    orders: Receiver<Parcel>,
    replies: Sender<Parcel>,
    /// The errand in hand, with the empty scene that otherwise stands in the engine's list.
    busy: Option<Parcel>,
}

impl Link {
    /// Waits until a tick is wanted. Returns `None` once the stepper is gone.
    fn await_tick(&mut self, engines: &mut Scene) -> Option<()> {
        loop {
            let (mut other, mut errand) = self.busy.take().or_else(|| {
                let (mut scene, errand) = self.orders.recv().ok()?;
                mem::swap(engines, &mut scene);
                Some((scene, errand))
            })?;
            if errand.go_on(&mut engines.graph) {
                self.busy = Some((other, errand));
                return Some(());
            }
            mem::swap(engines, &mut other);
            self.replies.send((other, errand)).ok()?;
        }
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a link to a stepper")
    }
}

/// The first plugin. It holds the loop between ticks.
#[derive(Debug, Visit, Reflect)]
#[reflect(hide_all, non_cloneable)]
struct Gate {
    scene: Handle<Scene>,
    #[visit(skip)]
    link: Option<Link>,
}

impl Plugin for Gate {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let engines = &mut context.scenes[self.scene];
        if self.link.as_mut().and_then(|link| link.await_tick(engines)).is_some() {
            // The executor goes on ticking for as long as it seems to be behind.
            *context.lag = 3.0 * context.dt;
        } else {
            (*context.lag, self.link) = (0.0, None);
            context.loop_controller.exit();
        }
        Ok(())
    }
}
