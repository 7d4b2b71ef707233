//! Reads a level from its file, and says what is wrong with one that cannot be played.

mod folder;
mod listing;
mod losses;

pub use folder::LevelFolder;
pub use listing::Listing;

use crate::check;
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::Vector3,
        dyntype::DynTypeConstructorContainer,
        futures::executor::block_on,
        pool::Handle,
        visitor::{Visitor, error::VisitError},
    },
    engine::{Engine, SerializationContext},
    graph::SceneGraph,
    plugin::PluginContext,
    scene::{
        Scene, SceneLoader, base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node,
        transform::TransformBuilder,
    },
};
use planetwalk_kit::Problem;
use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

const EXTENSION: &str = "rgs";

/// Metres from a player's feet to the camera that is lent to one who has none.
const EYE_HEIGHT: f32 = 1.64;

/// Why a level cannot be played. Each message names the file and the mend.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}.", path.display())]
pub struct LevelError {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("no such level. To mend: give the path of an .rgs file, or one of these names: {}", .0.join(", "))]
    Missing(Vec<String>),
    #[error("no such level, and {} holds none. To mend: give the path of an .rgs file", .0.display())]
    NoLevels(PathBuf),
    #[error("this is not a file. To mend: give the path of an .rgs file")]
    NotAFile,
    #[error("this is a folder. To mend: give the path of an .rgs file")]
    Folder,
    #[error("a level's name must end in .rgs. To mend: give a scene that the editor saved")]
    Extension,
    #[error("cannot read it ({0}). To mend: check its permissions")]
    Unreadable(#[from] io::Error),
    #[error("the file is empty. To mend: restore it, or save it again from the editor")]
    Empty,
    #[error("this is not a Fyrox scene. To mend: give a scene that the editor saved")]
    Foreign,
    #[error("the file is cut short. To mend: restore it, or save it again from the editor")]
    Truncated,
    #[error("the file is damaged ({0}). To mend: restore it, or save it again from the editor")]
    Damaged(String),
    #[error(
        "the level has no player. To mend: in the editor, add a rigid body with a RigidbodyWalker or \
         CharacterJumper script that the player controls"
    )]
    NoPlayer,
}

impl From<VisitError> for Fault {
    fn from(error: VisitError) -> Self {
        match error {
            VisitError::NotSupportedFormat => Self::Foreign,
            VisitError::Io(io) if io.kind() == io::ErrorKind::UnexpectedEof => Self::Truncated,
            VisitError::User(reason) => Self::Damaged(reason),
            other => Self::Damaged(other.to_string()),
        }
    }
}

/// A level as it was saved, before any script has run. Each attempt plays a copy of it.
#[derive(Debug)]
pub struct Level {
    path: PathBuf,
    scene: Scene,
    player: Handle<Node>,
}

impl Level {
    /// The file that it was read from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The player's node, in [`Self::scene`] and in every one-to-one copy of it.
    pub(crate) fn player(&self) -> Handle<Node> {
        self.player
    }
}

/// The parts of an engine that reading a level needs. Its plugins must have been added, and its
/// resource registry loaded. It needs no window.
pub struct LevelLoader {
    scripts: Arc<SerializationContext>,
    types: Arc<DynTypeConstructorContainer>,
    resources: ResourceManager,
}

impl From<&Engine> for LevelLoader {
    fn from(engine: &Engine) -> Self {
        Self {
            scripts: engine.serialization_context.clone(),
            types: engine.dyn_type_constructors.clone(),
            resources: engine.resource_manager.clone(),
        }
    }
}

impl From<&PluginContext<'_, '_>> for LevelLoader {
    fn from(context: &PluginContext) -> Self {
        Self {
            scripts: context.serialization_context.clone(),
            types: context.dyn_type_constructors.clone(),
            resources: context.resource_manager.clone(),
        }
    }
}

impl LevelLoader {
    /// Reads the level and waits for all that it uses. The file may be anywhere. Mistakes that
    /// leave it playable, which are all that [`Self::check`] finds but a missing player, are logged.
    pub fn load(&self, path: &Path) -> Result<Level, LevelError> {
        let (mut scene, mut problems) = self.read(path)?;
        let Some(player) = check::find_player(&scene.graph) else {
            // The player may be one of the things that were lost.
            problems.iter().for_each(Problem::log);
            return Err(LevelError { path: path.to_owned(), fault: Fault::NoPlayer });
        };
        problems.extend(check::level(&scene));
        problems.iter().for_each(Problem::log);
        if !check::has_camera(&scene.graph) {
            lend_camera(&mut scene.graph, player);
        }
        Ok(Level { path: path.to_owned(), scene, player })
    }

    /// Every mistake in the level. Only a file that cannot be read as a scene is an error.
    pub fn check(&self, path: &Path) -> Result<Vec<Problem>, LevelError> {
        let (scene, mut problems) = self.read(path)?;
        problems.extend(check::level(&scene));
        Ok(problems)
    }

    /// The scripts that the file lists and `graph`, which was loaded from it, lacks.
    pub fn dropped_scripts(&self, path: &Path, graph: &Graph) -> Vec<Problem> {
        let file = read(path).ok().and_then(|bytes| Visitor::load_from_memory(&bytes).ok());
        file.map_or(Vec::new(), |mut file| losses::dropped_scripts(&mut file, graph, &self.scripts))
    }

    /// The files that the nodes of `graph` use, and that are missing or would not load.
    pub fn failed_resources(&self, graph: &Graph) -> Vec<Problem> {
        losses::failed_resources(graph, &self.resources, &losses::await_failures(&self.resources))
    }

    /// The scene with its planets made, and the mistakes that no longer show in it.
    fn read(&self, path: &Path) -> Result<(Scene, Vec<Problem>), LevelError> {
        self.try_read(path).map_err(|fault| LevelError { path: path.to_owned(), fault })
    }

    // `PluginContext::load_scene` would do, but that it panics on a path outside the project.
    fn try_read(&self, path: &Path) -> Result<(Scene, Vec<Problem>), Fault> {
        let mut file = Visitor::load_from_memory(&read(path)?)?;
        let earlier = losses::await_failures(&self.resources);
        let loader = SceneLoader::load(
            "Scene",
            self.scripts.clone(),
            self.types.clone(),
            self.resources.clone(),
            &mut file,
            None,
        )?;
        let mut scene = block_on(loader.finish());

        let graph = &mut scene.graph;
        if !graph.is_valid_handle(graph.get_root()) {
            return Err(Fault::Damaged("it has no root node".to_owned()));
        }
        let mut problems = losses::dropped_scripts(&mut file, graph, &self.scripts);
        problems.extend(losses::failed_resources(graph, &self.resources, &earlier));
        problems.extend(check::mend_numbers(graph));
        crate::build::generate(graph, &self.resources);
        Ok((scene, problems))
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let kind = fs::metadata(path)?;
    if kind.is_dir() {
        return Err(Fault::Folder);
    }
    // Reading a pipe or a device might never end.
    if !kind.is_file() {
        return Err(Fault::NotAFile);
    }
    if !has_level_extension(path) {
        return Err(Fault::Extension);
    }
    if kind.len() == 0 {
        return Err(Fault::Empty);
    }
    Ok(fs::read(path)?)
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
