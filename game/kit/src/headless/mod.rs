//! Running a scene with no window.

mod resource_cycles;
mod stepper;

pub use self::{
    resource_cycles::ResourceCycleBreaker,
    stepper::{Stepper, TickDriver},
};

use crate::{CharacterMut, Command, KitPlugin};
use fyrox::{
    asset::registry::ResourceRegistry,
    core::{futures::executor::block_on, pool::Handle, visitor::error::VisitError},
    engine::executor::Executor,
    scene::{Scene, SceneLoader, graph::Graph, node::Node},
};
use std::{fmt, path::Path, sync::mpsc::channel};

/// A scene on the real executor, with no window, that ticks only when you say. It is for tests.
///
/// Plugins, scripts and physics run as in the game, as fast as the machine goes. A process may have
/// any number. If a script panics, so does the call that ran it.
pub struct Headless(Stepper);

impl fmt::Debug for Headless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Headless").finish_non_exhaustive()
    }
}

impl Headless {
    /// Runs a scene with the kit alone, at 60 ticks a second. It touches no `data` folder.
    pub fn new(scene: Scene) -> Self {
        Self::with(scene, |_| {})
    }

    /// The same, but `prepare` first adds your own plugins, or sets another rate.
    pub fn with(scene: Scene, prepare: impl FnOnce(&mut Executor) + Send + 'static) -> Self {
        Self(Stepper::new(scene, |executor| {
            prepare(executor);
            executor.add_plugin(KitPlugin::without_input());
        }))
    }

    /// Like [`with`](Self::with), for a scene file. Resources come from `data` in the working folder,
    /// as in your game.
    pub fn load(
        path: impl AsRef<Path>,
        prepare: impl FnOnce(&mut Executor) + Send + 'static,
    ) -> Result<Self, VisitError> {
        let (path, (sender, loaded)) = (path.as_ref().to_owned(), channel());
        let mut new = Self(Stepper::new(Scene::new(), move |executor| {
            prepare(executor);
            executor.add_plugin(KitPlugin::without_input());
            let in_file = |error| VisitError::User(format!("{}: {error}", path.display()));
            _ = sender.send(read_scene(executor, &path).map_err(in_file));
        }));
        *new.scene() = loaded.recv().expect("the engine panicked")?;
        Ok(new)
    }

    /// Runs this many ticks.
    pub fn step(&mut self, ticks: usize) {
        self.0.run(Ticks { left: ticks, input: None });
    }

    /// Runs this many ticks, and gives a character the same command in each.
    pub fn drive(&mut self, character: Handle<Node>, command: Command, ticks: usize) {
        self.0.run(Ticks { left: ticks, input: Some((character, command)) });
    }

    /// The scene, after the last tick's physics step.
    pub fn scene(&mut self) -> &mut Scene {
        self.0.scene()
    }

    /// The scene's graph.
    pub fn graph(&mut self) -> &mut Graph {
        &mut self.scene().graph
    }
}

fn read_scene(executor: &Executor, path: &Path) -> Result<Scene, VisitError> {
    let resources = executor.resource_manager.clone();
    let registry = resources.state().resource_registry.clone();
    registry.lock().set_path(ResourceRegistry::DEFAULT_PATH);
    resources.update_or_load_registry();
    let (io, scripts) = (resources.resource_io(), executor.serialization_context.clone());
    let types = executor.dyn_type_constructors.clone();
    #[expect(clippy::disallowed_methods, reason = "this is the executor's own thread")]
    block_on(async {
        Ok(SceneLoader::from_file(path, &*io, scripts, types, resources).await?.0.finish().await)
    })
}

struct Ticks {
    left: usize,
    input: Option<(Handle<Node>, Command)>,
}

impl TickDriver for Ticks {
    fn next_tick(&mut self, graph: &mut Graph) -> bool {
        let Some(left) = self.left.checked_sub(1) else { return false };
        self.left = left;
        if let Some((node, command)) = self.input
            && let Some(mut character) = CharacterMut::of(graph, node)
        {
            character.drive(command);
        }
        true
    }
}
