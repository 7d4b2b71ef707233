//! Reads a level from its file, and says what is wrong with one that cannot be played.

mod embedded;
mod error;
mod folder;
mod limits;
mod listing;
mod losses;
mod outline;
mod records;
mod rehearsal;
mod sections;
mod shield;

pub use error::LevelError;
pub use folder::LevelFolder;
pub use listing::Listing;

pub use shield::is_panic_caught;

use self::{error::Fault, limits::Limit, records::Records};
use crate::{
    check, planet::Planet, replay::LevelId, resource_cycles::ResourceCycleBreaker, storage,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::Vector3, dyntype::DynTypeConstructorContainer, futures::executor::block_on,
        pool::Handle,
    },
    engine::{Engine, SerializationContext, executor::Executor},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{
        Scene, SceneLoader, base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node,
        transform::TransformBuilder,
    },
};
use planetwalk_kit::Problem;
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

const EXTENSION: &str = "rgs";

/// Metres from a player's feet to the camera that is lent to one who has none.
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
    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// With its planets made.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Its identity when it was read.
    #[doc(hidden)]
    pub fn id(&self) -> &LevelId {
        &self.id
    }

    /// The mistakes that were found in loading it.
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

/// The parts of an engine that reading a level needs. Its plugins must have been added, and its
/// resource registry loaded. It needs no window.
pub struct LevelLoader {
    scripts: Arc<SerializationContext>,
    types: Arc<DynTypeConstructorContainer>,
    resources: ResourceManager,
    /// Only if nobody else has the engine.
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
    /// leave it playable, which are all that [`Self::check`] finds but a missing player, are logged.
    pub fn load(&self, path: &Path) -> Result<Level, LevelError> {
        guarded(path, || {
            let (mut scene, mut problems) = self.read(path)?;
            let player = check::find_player(&scene.graph);
            problems.extend(player.into_iter().flat_map(|_| check::level(&scene)));
            // A missing player may be one of the things that were lost.
            problems.iter().for_each(Problem::log);
            let player = player.ok_or(Fault::NoPlayer)?;
            if !check::has_camera(&scene.graph) {
                lend_camera(&mut scene.graph, player);
            }
            Ok(Level { path: path.to_owned(), scene, player, id: LevelId::of_file(path), problems })
        })
    }

    /// Like [`Self::load`], for a [`Task`](crate::tasks::Task).
    #[doc(hidden)]
    pub async fn load_async(&self, path: &Path) -> Result<Level, LevelError> {
        self.load(path)
    }

    /// Every mistake in the level. A file that is damaged or beyond the limits is an error, and so
    /// is an unknown script, or a place or a shape that is no number or has no size.
    pub fn check(&self, path: &Path) -> Result<Vec<Problem>, LevelError> {
        guarded(path, || {
            let (scene, mut problems) = self.read(path)?;
            problems.extend(check::level(&scene));
            Ok(problems)
        })
    }

    /// Refuses a level's or a prefab's file that the engine could not safely read.
    #[doc(hidden)]
    pub fn vet(path: &Path) -> Result<(), LevelError> {
        guarded(path, || Records::read(&mut outline::parse(&read(path)?)?).map(drop))
    }

    /// The scripts that the file lists and `graph`, which was loaded from it, lacks.
    #[doc(hidden)]
    pub fn dropped_scripts(&self, path: &Path, graph: &Graph) -> Vec<Problem> {
        let records = read(path).and_then(|bytes| Records::read(&mut outline::parse(&bytes)?));
        records.map_or(Vec::new(), |it| losses::dropped_scripts(&it, graph, &self.scripts))
    }

    /// The files that the nodes of `graph` use, and that are missing or would not load.
    #[doc(hidden)]
    pub fn failed_resources(&self, graph: &Graph) -> Vec<Problem> {
        losses::failed_resources(graph, &self.resources, &losses::await_failures(&self.resources))
    }

    /// The scene with its planets made, and the mistakes that no longer show in it.
    // `PluginContext::load_scene` would do, but that it panics on a path outside the project.
    fn read(&self, path: &Path) -> Result<(Scene, Vec<Problem>), Fault> {
        let mut file = outline::parse(&read(path)?)?;
        let earlier = losses::await_failures(&self.resources);
        let records = Records::read(&mut file)?;
        records.check_prefabs(&self.resources)?;
        let loader = SceneLoader::load(
            "Scene",
            self.scripts.clone(),
            self.types.clone(),
            self.resources.clone(),
            &mut file,
            None,
        )?;
        drop(file);
        let mut scene = block_on(loader.finish());

        let graph = &mut scene.graph;
        graph.update_hierarchical_data();
        Limit::Nodes.check(graph.node_count() as usize)?;
        let dropped = losses::dropped_scripts(&records, graph, &self.scripts).into_iter();
        if let Some(grave) =
            dropped.chain(check::grave_mistakes(graph)).chain(overgrown(graph)).next()
        {
            return Err(Fault::Grave(Box::new(grave)));
        }
        rehearsal::run(&scene)?;
        let graph = &mut scene.graph;
        let mut problems = losses::failed_resources(graph, &self.resources, &earlier);
        problems.extend(check::mend_numbers(graph));
        crate::build::generate(graph, &self.resources);
        Ok((scene, problems))
    }
}

fn guarded<T>(path: &Path, read: impl FnOnce() -> Result<T, Fault>) -> Result<T, LevelError> {
    shield::catch(read).map_err(|fault| LevelError { path: path.to_owned(), fault })
}

/// The bytes of a level's file.
fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    if storage::is_file(path) && !has_level_extension(path) {
        return Err(Fault::Extension);
    }
    let bytes = storage::read(path, Limit::Bytes.most())?;
    if bytes.is_empty() { Err(Fault::Empty) } else { Ok(bytes) }
}

/// A level's file, or nothing if it cannot be read.
pub(crate) fn contents(path: &Path) -> Vec<u8> {
    read(path).unwrap_or_default()
}

/// The largest planet, if the planets are too many or too fine to make.
fn overgrown(graph: &Graph) -> Option<Problem> {
    let planets = graph.pair_iter().filter_map(|(handle, node)| {
        Some((node.try_get_script::<Planet>()?.rough_facets(), handle))
    });
    let planets: Vec<_> = planets.collect();
    let all = planets.iter().fold(0, |sum: u64, (facets, _)| sum.saturating_add(*facets));
    let (_, largest) = planets.into_iter().max().filter(|_| all > Limit::Facets.most())?;
    let what = format!("a level may have at most {}, and this planet has the most", Limit::Facets);
    Some(Problem::new(graph, largest, what, "lower Planet.detail, or scatter less"))
}

fn has_level_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// A half-built level should still show something, and with no camera the window would be black.
fn lend_camera(graph: &mut Graph, player: Handle<Node>) {
    let eyes = TransformBuilder::new().with_local_position(Vector3::y() * EYE_HEIGHT);
    let camera =
        CameraBuilder::new(BaseBuilder::new().with_local_transform(eyes.build())).build(graph);
    graph.link_nodes(camera, player);
}
