//! Loads a level from its file. Nothing beneath [`LevelLoader::load_async`] blocks on a resource,
//! since in a browser that would never end.

use crate::{
    check,
    generate::generate_async,
    indicators,
    pack::{self, Pack},
    replay::LevelId,
    rules::Music,
    scene_reader::SceneReader,
    storage,
    tasks::{self, Task},
    validate::{LevelError, Reason, dry_run, fatal, file, missing, prescan, records::Records},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector3, pool::Handle},
    engine::{Engine, executor::Executor},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{
        Scene, base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node,
        sound::SoundBufferResource,
    },
    script::ScriptTrait,
};
use planetwalk_kit::{Problem, ResourceCycleBreaker};
use std::path::{Path, PathBuf};

/// Metres from a player's feet to the fallback camera.
const EYE_HEIGHT: f32 = 1.64;

/// A level as it was saved, before any script has run. Each attempt plays a copy of it.
#[derive(Debug)]
pub struct Level {
    path: PathBuf,
    player: Handle<Node>,
    contents: Contents,
}

/// What reading a level's file gives, whether or not it has a player.
#[derive(Debug)]
struct Contents {
    /// With its planets generated.
    scene: Scene,
    id: LevelId,
    problems: Vec<Problem>,
    missing_files: Vec<Option<PathBuf>>,
}

impl Level {
    fn new(path: &Path, mut contents: Contents, player: Handle<Node>) -> Self {
        if !check::has_camera(&contents.scene.graph) {
            add_fallback_camera(&mut contents.scene.graph, player);
        }
        Self { path: path.to_owned(), player, contents }
    }

    /// The file that the level was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The scene, with its planets generated.
    pub fn scene(&self) -> &Scene {
        &self.contents.scene
    }

    /// The identity of the file as it was read.
    #[doc(hidden)]
    pub fn id(&self) -> &LevelId {
        &self.contents.id
    }

    /// The mistakes that loading found.
    #[doc(hidden)]
    pub fn problems(&self) -> &[Problem] {
        &self.contents.problems
    }

    /// The art and sound that did not load, each with its path if that is known.
    #[doc(hidden)]
    pub fn missing_files(&self) -> &[Option<PathBuf>] {
        &self.contents.missing_files
    }

    /// The level's own music, if that has loaded.
    #[doc(hidden)]
    pub fn music(&self) -> Option<SoundBufferResource> {
        self.script::<Music>()?.file.clone_inner().filter(SoundBufferResource::is_ok)
    }

    /// The first script of a type on an enabled node.
    #[doc(hidden)]
    pub fn script<S: ScriptTrait>(&self) -> Option<&S> {
        let nodes = self.scene().graph.linear_iter();
        nodes.filter(|node| node.is_globally_enabled()).find_map(|node| node.try_get_script())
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
    reader: SceneReader,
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
            reader: SceneReader {
                scripts: engine.serialization_context.clone(),
                types: engine.dyn_type_constructors.clone(),
                resources: engine.resource_manager.clone(),
            },
            _cycle_breaker: None,
        }
    }
}

impl From<&PluginContext<'_, '_>> for LevelLoader {
    fn from(context: &PluginContext) -> Self {
        Self {
            reader: SceneReader {
                scripts: context.serialization_context.clone(),
                types: context.dyn_type_constructors.clone(),
                resources: context.resource_manager.clone(),
            },
            _cycle_breaker: None,
        }
    }
}

impl LevelLoader {
    /// Reads the level and waits for all that it uses. The file, which is a scene or a pack, may be
    /// anywhere. Mistakes that leave it playable, which are all that [`Self::check`] finds but a
    /// missing player, are logged.
    pub fn load(&self, path: &Path) -> Result<Level, LevelError> {
        tasks::wait(self.load_async(path))
    }

    /// Like [`Self::load`], for a [`Task`].
    #[doc(hidden)]
    pub async fn load_async(&self, path: &Path) -> Result<Level, LevelError> {
        Ok(self.load_and_prepare(path, |_| ()).await?.0)
    }

    /// Like [`Self::load_async`], but calls `prepare` while the level is checked on another thread.
    #[doc(hidden)]
    pub async fn load_and_prepare<T>(
        &self,
        path: &Path,
        prepare: impl FnOnce(&Level) -> T,
    ) -> Result<(Level, T), LevelError> {
        let contents = self.read(path).await.map_err(|it| it.in_file(path))?;
        let Some(player) = check::find_player(&contents.scene.graph) else {
            contents.problems.iter().for_each(Problem::log);
            return Err(Reason::NoPlayer(contents.problems).in_file(path));
        };
        let copy = contents.scene.clone_one_to_one().0.graph;
        let mistakes = Task::spawn(async || check::Survey::of(copy).mistakes());
        let mut level = Level::new(path, contents, player);
        let prepared = prepare(&level);
        level.contents.problems.extend(mistakes.join());
        level.problems().iter().for_each(Problem::log);
        Ok((level, prepared))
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
        let mut contents = tasks::wait(self.read(path)).map_err(|it| it.in_file(path))?;
        contents.problems.extend(check::level(&contents.scene));
        let player = check::find_player(&contents.scene.graph);
        Ok((contents.problems.clone(), player.map(|player| Level::new(path, contents, player))))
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
        let dropped = |saved| missing::scripts(&saved, graph, &self.reader.scripts);
        Records::of_file(path).map_or(Vec::new(), dropped)
    }

    /// The files that the nodes of `graph` use, and that are missing or would not load.
    #[doc(hidden)]
    pub fn failed_resources(&self, graph: &Graph) -> Vec<Problem> {
        let earlier = tasks::wait(missing::all_failed(self.resources()));
        let missing = tasks::wait(missing::resources(graph, self.resources(), &earlier));
        missing.into_iter().map(|file| file.problem).collect()
    }

    pub(crate) fn resources(&self) -> &ResourceManager {
        &self.reader.resources
    }

    /// Its problems are the mistakes that no longer show in its scene.
    async fn read(&self, path: &Path) -> Result<Contents, Reason> {
        storage::fetch(path).await;
        let mut pack = pack::is_pack(path).then(|| Pack::open(path)).transpose()?;
        let bytes = pack.as_mut().map_or_else(|| file::read(path), Pack::scene_bytes)?;
        let id = LevelId::of_contents(path, &bytes);
        let failed_earlier = missing::all_failed(self.resources()).await;
        let mut scene = match pack {
            Some(pack) => pack.load_scene(bytes, &self.reader).await?,
            None => self.reader.read(prescan::parse(&bytes)?).await?,
        };
        let graph = &scene.graph;
        if let Some(problem) = fatal::first_mistake(graph).or_else(|| fatal::too_many_facets(graph))
        {
            return Err(Reason::Fatal(Box::new(problem)));
        }
        dry_run::run(&scene)?;

        let mut others = check::fix_numbers(&mut scene.graph);
        others.extend(indicators::mistakes(&mut scene.graph));
        others.extend(check::par::mistake(&scene.graph, path, &id));
        generate_async(&mut scene.graph, self.resources()).await;
        // Only now do the nodes have the textures of their imported models.
        let missing = missing::resources(&scene.graph, self.resources(), &failed_earlier).await;
        let (missing_files, mut problems): (Vec<_>, Vec<_>) =
            missing.into_iter().map(|file| (file.path, file.problem)).unzip();
        problems.extend(others);
        Ok(Contents { scene, id, problems, missing_files })
    }
}

/// A half-built level should still show something, and with no camera the window would be black.
fn add_fallback_camera(graph: &mut Graph, player: Handle<Node>) {
    let mut camera = CameraBuilder::new(BaseBuilder::new()).build_node();
    camera.set_position(Vector3::y() * EYE_HEIGHT);
    let camera = graph.add_node(camera);
    graph.link_nodes(camera, player);
}
