//! Makes a scene fit to look at. Scripts do not run in the editor, so it would show no planets.

use crate::{horizon, tilts::Tilts};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, mesh::Mesh, node::Node},
};
use fyroxed_base::{
    Editor,
    message::Message,
    plugin::EditorPlugin,
    scene::GameScene,
    settings::scene::{NodeInfo, SceneCameraSettings, SceneSettings},
};
use planetwalk_game::build;

/// How many degrees the first view looks down.
const PITCH: f32 = 30.0;
/// A level is first seen from `DISTANCE` metres, round a point `AHEAD` metres before its camera and
/// `BELOW` metres under it, so that what is added in the middle of the view lands near the start.
const AHEAD: f32 = 5.0;
const BELOW: f32 = 3.0;
const DISTANCE: f32 = 30.0;
/// Planets and tracks are looked at after every command, and otherwise once in this many updates,
/// since nothing announces that a prefab was reloaded.
const REST: u8 = 30;

#[derive(Default)]
pub struct Viewport {
    rest: u8,
}

impl EditorPlugin for Viewport {
    /// Chooses the view of a scene that has not been opened before.
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        let (Some(path), Some(scene)) = (&entry.path, entry.controller.downcast_mut::<GameScene>())
        else {
            return;
        };
        if editor.settings.scene_settings.contains_key(path) {
            horizon::restore(editor);
            return;
        }
        Tilts::set(path, None);
        let graph = &mut editor.engine.scenes[scene.scene].graph;
        build::generate(graph, &editor.engine.resource_manager);
        graph.update_hierarchical_data();

        let (root, view) = (scene.scene_content_root, &mut scene.camera_controller);
        let camera_settings = first_view(graph, root, -view.z_offset);
        view.set_yaw(camera_settings.yaw);
        view.set_pitch(camera_settings.pitch);
        graph[view.pivot].set_position(camera_settings.position);

        let settings = SceneSettings { camera_settings, ..Default::default() };
        editor.settings.scene_settings.insert(path.clone(), settings);
    }

    fn on_sync_to_model(&mut self, editor: &mut Editor) {
        self.rest = 0;
        fold_new_nodes(editor);
    }

    /// Whatever was generated must be marked as such before it is saved.
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::SaveScene { .. } | Message::SwitchToBuildMode { .. } = message {
            generate(editor);
        }
    }

    /// A drag moves nodes long before it makes a command.
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let is_dragging = editor.engine.user_interfaces.first().captured_node().is_some();
        if self.rest == 0 || is_dragging {
            generate(editor);
            self.rest = REST;
        }
        self.rest -= 1;
    }
}

/// Keeps the World Viewer a list of things and not of their parts, until the designer opens one.
fn fold_new_nodes(editor: &mut Editor) -> Option<()> {
    let entry = editor.scenes.current_scene_entry_ref();
    let (path, scene) = (entry.path.as_ref()?, entry.controller.downcast_ref::<GameScene>()?);
    let (graph, root) = (&editor.engine.scenes[scene.scene].graph, scene.scene_content_root);
    let known = &editor.settings.scene_settings.get(path)?.node_infos;
    let new: Vec<_> = (graph.traverse_iter(root).skip(1))
        .filter(|(handle, node)| {
            !node.children().is_empty() && !known.contains_key(&(*handle).into())
        })
        .map(|(handle, _)| (handle.into(), NodeInfo { is_expanded: false }))
        .collect();
    // Borrowing the settings to change them has them written to disk.
    if !new.is_empty() {
        editor.settings.scene_settings.get_mut(path)?.node_infos.extend(new);
    }
    Some(())
}

fn generate(editor: &mut Editor) {
    for entry in editor.scenes.iter() {
        if let Some(scene) = entry.controller.downcast_ref::<GameScene>() {
            let graph = &mut editor.engine.scenes[scene.scene].graph;
            build::generate(graph, &editor.engine.resource_manager);
        }
    }
}

/// Over the shoulder of the scene's first camera, or else of all its meshes. The editor's camera
/// hangs `arm` metres behind the position that this gives.
fn first_view(graph: &Graph, root: Handle<Node>, arm: f32) -> SceneCameraSettings {
    let nodes = || graph.traverse_iter(root).map(|(_, node)| node);
    let meshes = (nodes().filter(|node| node.cast::<Mesh>().is_some()))
        .map(|mesh| mesh.local_bounding_box().transform(&mesh.global_transform()))
        .filter(|bounds| !bounds.is_invalid_or_degenerate())
        .reduce(|mut all, bounds| {
            all.add_box(bounds);
            all
        });
    let (target, facing, distance) = match (nodes().find_map(Node::cast::<Camera>), meshes) {
        (Some(camera), Some(_)) => {
            let facing = camera.look_vector();
            (
                camera.global_position() + facing * AHEAD - camera.up_vector() * BELOW,
                facing,
                DISTANCE,
            )
        }
        (None, Some(bounds)) => (bounds.center(), Vector3::z(), 2.0 * bounds.half_extents().norm()),
        (_, None) => (Vector3::y(), Vector3::z(), 2.0 * arm),
    };
    let (yaw, pitch) = (facing.x.atan2(facing.z), PITCH.to_radians());
    let look = Vector3::new(yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos());
    let position = target - look * (distance - arm);
    SceneCameraSettings { position, yaw, pitch, ..Default::default() }
}
