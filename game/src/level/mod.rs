//! Reads a level from its file, and says what is wrong with one that cannot be played.

mod folder;
mod losses;

pub use folder::LevelFolder;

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
        Scene, SceneLoader,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder},
        graph::Graph,
        node::Node,
        transform::TransformBuilder,
    },
};
use planetwalk_kit::{CharacterJumper, Driver, Problem, RigidbodyWalker};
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

    /// The file's name as a heading: `ice_moon.rgs` is "Ice moon".
    pub(crate) fn title(&self) -> String {
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let words = name.replace(['_', '-'], " ");
        let mut letters = words.chars();
        let first = letters.next().into_iter().flat_map(char::to_uppercase);
        first.chain(letters).collect()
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
    /// leave it playable, such as a missing texture, are logged as a [`Problem`] each.
    pub fn load(&self, path: &Path) -> Result<Level, LevelError> {
        self.try_load(path).map_err(|fault| LevelError { path: path.to_owned(), fault })
    }

    // `PluginContext::load_scene` would do, but that it panics on a path outside the project.
    fn try_load(&self, path: &Path) -> Result<Level, Fault> {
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
        losses::dropped_scripts(&mut file, graph, &self.scripts)
            .into_iter()
            .chain(losses::failed_resources(graph, &self.resources, &earlier))
            .for_each(|problem| problem.log());

        crate::build::generate(graph, &self.resources);
        let player = find_player(graph).ok_or(Fault::NoPlayer)?;
        lend_camera_if_none(graph, player);
        Ok(Level { path: path.to_owned(), scene, player })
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

pub(crate) fn find_player(graph: &Graph) -> Option<Handle<Node>> {
    let is_player = |node: &Node| {
        let walker = node.try_get_script::<RigidbodyWalker>().map(|it| *it.driver);
        let jumper = node.try_get_script::<CharacterJumper>().map(|it| *it.driver);
        walker.or(jumper) == Some(Driver::Player)
    };
    graph
        .traverse_iter(graph.get_root())
        .find(|(_, node)| node.is_globally_enabled() && is_player(node))
        .map(|(handle, _)| handle)
}

/// A half-built level should still show something, and with no camera the window would be black.
fn lend_camera_if_none(graph: &mut Graph, player: Handle<Node>) {
    let sees = |node: &Node| {
        node.is_globally_enabled() && node.cast::<Camera>().is_some_and(Camera::is_enabled)
    };
    if graph.linear_iter().any(sees) {
        return;
    }
    let (wrong, mend) = ("the level has no camera", "add a Camera under this node");
    Problem::new(graph, player, wrong, mend).log();
    let eyes = TransformBuilder::new().with_local_position(Vector3::y() * EYE_HEIGHT);
    let camera =
        CameraBuilder::new(BaseBuilder::new().with_local_transform(eyes.build())).build(graph);
    graph.link_nodes(camera, player);
}
