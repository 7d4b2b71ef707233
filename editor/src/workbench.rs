//! What every tool works on: the open level, its selection and where the designer is pointing.

use crate::{
    edits::{self, Swap},
    survey::Survey,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, math::ray::Ray, pool::Handle},
    engine::Engine,
    graph::SceneGraph,
    scene::{Scene, camera::Camera, node::Node},
};
use fyroxed_base::{
    Editor,
    command::{Command, CommandGroup},
    message::MessageSender,
    scene::{
        GameScene, Selection,
        commands::graph::{AddModelCommand, DeleteSubGraphCommand},
    },
};
use planetwalk_game::build::{BuildError, Builder, Pose, Vec3, sky::SkyBuilder};
use std::io;

/// Why a tool did nothing. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("No level is open. Choose Planetwalk > New level, or File > Load Scene.")]
    NoLevel,
    #[error("Select {0} first, in the World Viewer.")]
    Unselected(&'static str),
    #[error("There is no ground there. Point the camera at a planet or a platform.")]
    NoGround,
    #[error("The level has no player. Add one from Planetwalk > Add player.")]
    NoPlayer,
    #[error("A flat layer cannot be seen edge on or from behind. Turn the camera to face it.")]
    LayerOutOfView,
    #[error("The game is running already. Stop it first.")]
    Playing,
    #[error("No build profile is chosen. Choose one beside the Play button.")]
    NoProfile,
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
        let ui = editor.engine.user_interfaces.first();
        let (view, pointer) = (editor.scene_viewer.frame_bounds(ui), ui.cursor_position());
        match view.contains(pointer) {
            true => Self::Pixel { at: pointer - view.position, view: view.size },
            false => Self::MiddleOfView,
        }
    }
}

pub struct Workbench<'a> {
    pub scene: &'a mut Scene,
    /// The root of the level. The graph's own root also holds the editor's camera and gizmos.
    pub root: Handle<Node>,
    /// The selected nodes, but for the root and those under another.
    pub selection: Vec<Handle<Node>>,
    /// From the camera, one metre long.
    pub ray: Ray,
    pub resources: &'a ResourceManager,
    camera: Handle<Camera>,
    /// What the camera hangs from.
    pivot: Handle<Node>,
    sender: MessageSender,
}

impl<'a> Workbench<'a> {
    pub fn of(editor: &'a mut Editor, aim: Aim) -> Result<Self, Refusal> {
        let entry = editor.scenes.current_scene_entry_ref();
        let level = entry.controller.downcast_ref().ok_or(Refusal::NoLevel)?;
        Ok(Self::new(level, &entry.selection, &mut editor.engine, aim))
    }

    pub fn new(level: &GameScene, selection: &Selection, engine: &'a mut Engine, aim: Aim) -> Self {
        let (scene, root) = (&mut engine.scenes[level.scene], level.scene_content_root);
        let camera = &scene.graph[level.camera_controller.camera];
        let ray = match aim {
            Aim::MiddleOfView => Ray::new(camera.global_position(), camera.look_vector()),
            Aim::Pixel { at, view } => camera.make_ray(at, view),
        };
        let selected = selection.as_graph().map(|nodes| nodes.root_nodes(&scene.graph));
        Self {
            root,
            selection: selected.into_iter().flatten().filter(|&node| node != root).collect(),
            ray: Ray::new(ray.origin, ray.dir.normalize()),
            resources: &engine.resource_manager,
            camera: level.camera_controller.camera,
            pivot: level.camera_controller.pivot.to_base(),
            sender: level.sender.clone(),
            scene,
        }
    }

    pub fn builder(&mut self) -> Builder<'_> {
        Builder { scene: self.scene, resources: self.resources }
    }

    pub fn sky_builder(&mut self) -> SkyBuilder<'_> {
        SkyBuilder::new(&mut self.scene.graph, self.resources)
    }

    pub fn camera_pose(&self) -> Pose {
        edits::pose_of(&self.scene.graph[self.camera])
    }

    /// Backs the camera away along its view, if need be, until a point is this many metres ahead.
    pub fn step_back(&mut self, point: Vec3, distance: f32) {
        let camera = self.camera_pose();
        let (look, way) = (camera.rotation * Vec3::z(), point - camera.translation.vector);
        if way.norm() < distance {
            let back = -look * (distance - way.dot(&look));
            self.scene.graph[self.pivot].local_transform_mut().offset(back);
        }
    }

    /// The ground to build on, as it would be without these nodes.
    pub fn survey(&self, without: &[Handle<Node>]) -> Survey {
        Survey::of_bare_ground(self.scene, self.root, without, self.resources)
    }

    /// The nodes of the level that pass a test.
    pub fn find(&self, test: impl Fn(&Node) -> bool) -> Vec<Handle<Node>> {
        let nodes = self.scene.graph.traverse_iter(self.root);
        nodes.filter(|(_, node)| test(node)).map(|(handle, _)| handle).collect()
    }

    /// Takes a node that a tool has just built out of the level again, and gives the command that
    /// puts it back.
    fn insertion(&mut self, node: Handle<Node>) -> Command {
        Command::new(AddModelCommand::new(self.scene.graph.take_reserve_sub_graph(node)))
    }

    /// Makes `added`, which are in the graph already, and the loss of `removed` one undoable step.
    pub fn commit_nodes(
        &mut self,
        name: &str,
        added: &[Handle<Node>],
        removed: &[Handle<Node>],
        select: Vec<Handle<Node>>,
    ) {
        let mut steps: Vec<_> = added.iter().map(|&node| self.insertion(node)).collect();
        steps.push(edits::selecting(select));
        steps.extend(removed.iter().map(|&node| Command::new(DeleteSubGraphCommand::new(node))));
        self.commit(name, steps);
    }

    pub fn commit_swap<T: std::fmt::Debug + 'static>(&self, name: &str, swap: Swap<T>) {
        self.commit(name, vec![Command::new(swap)]);
    }

    /// Does all of `steps` as one undoable step.
    pub fn commit(&self, name: &str, steps: Vec<Command>) {
        self.sender.do_command(CommandGroup::from(steps).with_custom_name(name));
    }
}
