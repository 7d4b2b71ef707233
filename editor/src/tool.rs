//! What every tool works on: the open level, its selection and where the designer is pointing.

use crate::{ground::GroundProbe, last_selection::LastSelection, pose::world_pose};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager},
    core::{futures::executor::block_on, math::ray::Ray},
    engine::Engine,
    scene::camera::Camera,
};
use fyroxed_base::{
    command::Command,
    message::MessageSender,
    scene::{GameScene, Selection, commands::graph::DeleteSubGraphCommand},
};
use planetwalk_game::build::{BuildError, Builder, Pose, sky::SkyBuilder};
use planetwalk_kit_editor::{
    HeldSwitches, held_switches, insertion, name_apart, prelude::*, selection_change, undo_step,
};
use std::{
    io,
    path::{Path, PathBuf},
};

pub type ToolResult = Result<(), ToolError>;

/// Why a tool did nothing. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum ToolError {
    #[error("No level is open. Choose Planetwalk > New level, or File > Load Scene.")]
    NoLevel,
    #[error("Select {0} first, in the World Viewer.")]
    NothingSelected(&'static str),
    #[error("There is no ground there. Point the camera at a planet or a platform.")]
    NoGround,
    #[error("The level has no player. Add one from Planetwalk > Add player.")]
    NoPlayer,
    #[error("A flat layer cannot be seen edge on or from behind. Turn the camera to face it.")]
    LayerOutOfView,
    #[error("There is no route to watch. Click Find route first.")]
    NoRoute,
    #[error("The game is running already. Stop it first.")]
    Playing,
    #[error("No build profile is chosen. Choose one beside the Play button.")]
    NoProfile,
    #[error("{0}, the folder in the project, and it will be listed here.")]
    NoFiles(&'static str),
    #[error("Click something other than what is to orbit it.")]
    OrbitsItself,
    #[error("{}: {}.", .0.display(), .1)]
    File(PathBuf, String),
    #[error("Cannot {0}: {1}.")]
    Io(String, io::Error),
    #[error("The editor {0}.")]
    Prefab(#[from] BuildError),
}

/// Where a tool is pointed.
#[derive(Clone, Copy)]
pub enum Aim {
    MiddleOfView,
    /// A pixel of the scene's view, which has the given size.
    Pixel {
        at: Vector2<f32>,
        view: Vector2<f32>,
    },
}

impl Aim {
    /// The pointer, if it is over the scene's view.
    pub fn pointer(editor: &Editor) -> Self {
        let ui = editor.ui();
        let (view, pointer) = (editor.scene_viewer.frame_bounds(ui), ui.cursor_position());
        match view.contains(pointer) {
            true => Self::Pixel { at: pointer - view.position, view: view.size },
            false => Self::MiddleOfView,
        }
    }
}

pub struct ToolContext<'a> {
    pub scene: &'a mut Scene,
    /// The root of the level. The graph's own root also holds the editor's camera and gizmos.
    pub root: Handle<Node>,
    /// The selected nodes, except the root and those under another.
    pub selection: Vec<Handle<Node>>,
    /// From the camera, one metre long.
    pub ray: Ray,
    pub resources: &'a ResourceManager,
    pub held: HeldSwitches,
    camera: Handle<Camera>,
    /// The node that the camera orbits.
    pivot: Handle<Node>,
    sender: MessageSender,
}

impl<'a> ToolContext<'a> {
    pub fn of(editor: &'a mut Editor, aim: Aim) -> Result<Self, ToolError> {
        let (held, selection) = (held_switches(editor), LastSelection::of(editor));
        let entry = editor.scenes.current_scene_entry_ref();
        let level = entry.controller.downcast_ref().ok_or(ToolError::NoLevel)?;
        Ok(Self::new(level, &selection, &mut editor.engine, aim, held))
    }

    pub fn new(
        level: &GameScene,
        selection: &Selection,
        engine: &'a mut Engine,
        aim: Aim,
        held: HeldSwitches,
    ) -> Self {
        let (scene, root) = (&mut engine.scenes[level.scene], level.scene_content_root);
        let camera = &scene.graph[level.camera_controller.camera];
        let ray = match aim {
            Aim::MiddleOfView => Ray::new(camera.global_position(), camera.look_vector()),
            Aim::Pixel { at, view } => camera.make_ray(at, view),
        };
        let mut selected = selection.as_graph().cloned().unwrap_or_default();
        selected.nodes.retain(|&node| scene.graph.is_valid_handle(node));
        Self {
            root,
            selection: selected
                .root_nodes(&scene.graph)
                .into_iter()
                .filter(|&node| node != root)
                .collect(),
            ray: Ray::new(ray.origin, ray.dir.normalize()),
            resources: &engine.resource_manager,
            camera: level.camera_controller.camera,
            pivot: level.camera_controller.pivot.to_base(),
            sender: level.sender.clone(),
            held,
            scene,
        }
    }

    pub fn builder(&mut self) -> Builder<'_> {
        Builder { scene: self.scene, resources: self.resources }
    }

    pub fn sky_builder(&mut self) -> SkyBuilder<'_> {
        SkyBuilder::new(&mut self.scene.graph, self.resources)
    }

    /// Waits for a file in the data folder.
    pub fn load<T: TypedResourceData>(&self, file: &Path) -> Result<Resource<T>, ToolError> {
        let failed = |reason| ToolError::File(file.to_owned(), reason);
        let resource = self.resources.try_request::<T>(file);
        let resource = resource.ok_or_else(|| failed("this is another kind of file".to_owned()))?;
        if resource.is_failed_to_load() {
            // The file may have been mended since.
            self.resources.state().reload_resource(resource.clone().into_untyped());
        }
        block_on(resource).map_err(|error| failed(error.to_string()))
    }

    pub fn camera_pose(&self) -> Pose {
        world_pose(&self.scene.graph[self.camera])
    }

    /// Backs the camera away along its view, if necessary, until a point is this many metres ahead.
    pub fn back_camera_away(&mut self, point: Vec3, distance: f32) {
        let camera = self.camera_pose();
        let (look, way) = (camera.rotation * Vec3::z(), point - camera.translation.vector);
        if way.norm() < distance {
            let back = -look * (distance - way.dot(&look));
            self.scene.graph[self.pivot].local_transform_mut().offset(back);
        }
    }

    /// The ground to build on, as it would be without these nodes.
    pub fn probe_ground(&self, without: &[Handle<Node>]) -> GroundProbe {
        GroundProbe::of_bare_ground(self.scene, self.root, without, self.resources, &self.held)
    }

    /// The nodes of the level that pass a test.
    pub fn find(&self, test: impl Fn(&Node) -> bool) -> Vec<Handle<Node>> {
        let nodes = self.scene.graph.traverse_iter(self.root);
        nodes.filter(|(_, node)| test(node)).map(|(handle, _)| handle).collect()
    }

    /// Makes `added`, which are in the graph already, and the deletion of `removed` one undo step.
    pub fn commit_nodes(
        &mut self,
        name: &str,
        added: &[Handle<Node>],
        removed: &[Handle<Node>],
        select: Vec<Handle<Node>>,
    ) {
        let graph = &mut self.scene.graph;
        let mut steps: Vec<_> = added.iter().map(|&node| insertion(graph, node)).collect();
        steps.push(selection_change(select));
        steps.extend(removed.iter().map(|&node| Command::new(DeleteSubGraphCommand::new(node))));
        self.commit(name, steps);
    }

    /// Commits and selects a new node, and numbers it if its name is taken.
    pub fn commit_named(&mut self, node: Handle<Node>, replaced: &[Handle<Node>]) {
        name_apart(&mut self.scene.graph, self.root, node, replaced);
        let name = self.scene.graph[node].name_owned();
        self.commit_nodes(&format!("Add {name}"), &[node], replaced, vec![node]);
    }

    /// Selects a node, which is no change to the level.
    pub fn select(&self, node: Handle<Node>) {
        self.sender.send_command(selection_change(vec![node]));
    }

    /// Does all of `commands` as one undo step.
    pub fn commit(&self, name: &str, commands: impl IntoIterator<Item = Command>) {
        self.sender.send_command(undo_step(name, commands));
    }
}
