//! Loads a level from its file. Nothing beneath [`LevelLoader::load_async`] blocks on a resource,
//! since in a browser that would never end.

use crate::{
    check,
    generate::generate_async,
    indicators,
    replay::LevelId,
    storage, tasks,
    validate::{
        LevelError, Limit, Reason, catch_panic, catch_panic_async, dry_run, fatal, file, missing,
        prescan, records::Records,
    },
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, dyntype::DynTypeConstructorContainer, pool::Handle},
    engine::{Engine, SerializationContext, executor::Executor},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{
        Scene, SceneLoader, base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node,
    },
};
use planetwalk_kit::{Problem, ResourceCycleBreaker};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// Metres from a player's feet to the fallback camera.
const EYE_HEIGHT: f32 = 1.64;

/// A level as it was saved, before any script has run. Each attempt plays a copy of it.
#[derive(Debug)]
pub struct Level {
    path: PathBuf,
    scene: Scene,
    player: Handle<Node>,
    id: LevelId,
    problems: Vec<Problem>,
}

impl Level {
    fn new(
        path: &Path,
        mut scene: Scene,
        player: Handle<Node>,
        id: LevelId,
        problems: Vec<Problem>,
    ) -> Self {
        if !check::has_camera(&scene.graph) {
            add_fallback_camera(&mut scene.graph, player);
        }
        Self { path: path.to_owned(), scene, player, id, problems }
    }

    /// The file that the level was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The scene, with its planets generated.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The identity of the file as it was read.
    #[doc(hidden)]
    pub fn id(&self) -> &LevelId {
        &self.id
    }

    /// The mistakes that loading found.
    #[doc(hidden)]
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The player's node, in [`Self::scene`] and in every one-to-one copy of it.
    #[doc(hidden)]
    pub fn player(&self) -> Handle<Node> {
        self.player
    }
}

/// The parts of an engine that reading a level needs. The engine's plugins must have been added,
/// and its resource registry loaded. No window is needed.
pub struct LevelLoader {
    scripts: Arc<SerializationContext>,
    types: Arc<DynTypeConstructorContainer>,
    resources: ResourceManager,
    /// Present only if the loader is the engine's last user.
    _cycle_breaker: Option<ResourceCycleBreaker>,
}

impl From<Executor> for LevelLoader {
    fn from(executor: Executor) -> Self {
        Self { _cycle_breaker: Some(ResourceCycleBreaker::of(&executor)), ..Self::from(&*executor) }
    }
}

impl From<&Engine> for LevelLoader {
    fn from(engine: &Engine) -> Self {
        Self {
            scripts: engine.serialization_context.clone(),
            types: engine.dyn_type_constructors.clone(),
            resources: engine.resource_manager.clone(),
            _cycle_breaker: None,
        }
    }
}

impl From<&PluginContext<'_, '_>> for LevelLoader {
    fn from(context: &PluginContext) -> Self {
        Self {
            scripts: context.serialization_context.clone(),
            types: context.dyn_type_constructors.clone(),
            resources: context.resource_manager.clone(),
            _cycle_breaker: None,
        }
    }
}

impl LevelLoader {
    /// Reads the level and waits for all that it uses. The file may be anywhere. Mistakes that
    /// leave it playable, which are all that [`Self::check`] finds but a missing player, are
    /// logged.
    pub fn load(&self, path: &Path) -> Result<Level, LevelError> {
        tasks::wait(self.load_async(path))
    }

    /// Like [`Self::load`], for a [`Task`](crate::tasks::Task).
    #[doc(hidden)]
    pub async fn load_async(&self, path: &Path) -> Result<Level, LevelError> {
        let (scene, id, mut problems) = self.read(path).await.map_err(|it| it.in_file(path))?;
        let player = check::find_player(&scene.graph);
        if player.is_some() {
            problems.extend(check::level(&scene));
        }
        problems.iter().for_each(Problem::log);
        let Some(player) = player else { return Err(Reason::NoPlayer(problems).in_file(path)) };
        Ok(Level::new(path, scene, player, id, problems))
    }

    /// Every mistake in the level. A file that is damaged or beyond the limits is an error, and so
    /// is an unknown script, or a place or a shape that is no number or has no size.
    pub fn check(&self, path: &Path) -> Result<Vec<Problem>, LevelError> {
        Ok(self.check_and_load(path)?.0)
    }

    /// Like [`Self::check`], but also returns the level if it has a player.
    pub(crate) fn check_and_load(
        &self,
        path: &Path,
    ) -> Result<(Vec<Problem>, Option<Level>), LevelError> {
        let (scene, id, problems) = tasks::wait(self.read(path)).map_err(|it| it.in_file(path))?;
        let problems = [problems, check::level(&scene)].concat();
        let player = check::find_player(&scene.graph);
        let level = player.map(|player| Level::new(path, scene, player, id, problems.clone()));
        Ok((problems, level))
    }

    /// Refuses a level's or a prefab's file that the editor could not safely read.
    #[doc(hidden)]
    pub fn vet(path: &Path) -> Result<(), LevelError> {
        if file::read_with_bom(path).is_ok_and(|bytes| bytes.starts_with(storage::BOM)) {
            return Err(Reason::ByteOrderMark.in_file(path));
        }
        Records::of_file(path).map(drop).map_err(|reason| reason.in_file(path))
    }

    /// The scripts that the file lists and `graph`, which was loaded from it, lacks.
    #[doc(hidden)]
    pub fn dropped_scripts(&self, path: &Path, graph: &Graph) -> Vec<Problem> {
        Records::of_file(path).map_or(Vec::new(), |it| missing::scripts(&it, graph, &self.scripts))
    }

    /// The files that the nodes of `graph` use, and that are missing or would not load.
    #[doc(hidden)]
    pub fn failed_resources(&self, graph: &Graph) -> Vec<Problem> {
        let earlier = tasks::wait(missing::all_failed(&self.resources));
        tasks::wait(missing::resources(graph, &self.resources, &earlier))
    }

    /// The scene with its planets generated, and the mistakes that no longer show in it.
    // `PluginContext::load_scene` cannot be used: it panics on a path outside the project.
    async fn read(&self, path: &Path) -> Result<(Scene, LevelId, Vec<Problem>), Reason> {
        let bytes = file::read(path)?;
        let id = LevelId::of_contents(path, &bytes);
        let mut file = prescan::parse(&bytes)?;
        drop(bytes);
        let failed_earlier = missing::all_failed(&self.resources).await;
        let records = Records::read(&mut file)?;
        records.check_prefabs(&self.resources).await?;

        let (scripts, types) = (self.scripts.clone(), self.types.clone());
        let loader = catch_panic(|| {
            SceneLoader::load("Scene", scripts, types, self.resources.clone(), &mut file, None)
        })??;
        drop(file);
        let mut scene = catch_panic_async(loader.finish()).await?;
        catch_panic(|| scene.graph.update_hierarchical_data())?;

        Limit::NODES.check(scene.graph.node_count() as usize)?;
        let dropped = missing::scripts(&records, &scene.graph, &self.scripts).into_iter().next();
        let fatal = dropped.or_else(|| fatal::first_mistake(&scene.graph));
        if let Some(problem) = fatal.or_else(|| fatal::too_many_facets(&scene.graph)) {
            return Err(Reason::Fatal(Box::new(problem)));
        }
        dry_run::run(&scene)?;

        let mut problems = missing::resources(&scene.graph, &self.resources, &failed_earlier).await;
        problems.extend(check::fix_numbers(&mut scene.graph));
        problems.extend(indicators::mistakes(&mut scene.graph));
        problems.extend(check::par::mistake(&scene.graph, path, &id));
        generate_async(&mut scene.graph, &self.resources).await;
        Ok((scene, id, problems))
    }
}

/// A half-built level should still show something, and with no camera the window would be black.
fn add_fallback_camera(graph: &mut Graph, player: Handle<Node>) {
    let mut camera = CameraBuilder::new(BaseBuilder::new()).build_node();
    camera.set_position(Vector3::y() * EYE_HEIGHT);
    let camera = graph.add_node(camera);
    graph.link_nodes(camera, player);
}
