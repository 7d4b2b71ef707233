//! Makes a level fit to look at. Scripts do not run in the editor, so it would show no planets.

use fyrox::{
    core::algebra::Vector3,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph},
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene};

/// The first view is of a point this far ahead of the player's eyes, in metres.
const AHEAD: f32 = 8.0;
/// It looks down on that point by this many degrees, from this many metres.
const PITCH: f32 = 24.0;
const DISTANCE: f32 = 30.0;

pub struct Viewport;

impl EditorPlugin for Viewport {
    /// Starts a scene that has not been opened before behind its player's shoulder.
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        let is_new = |path| !editor.settings.scene_settings.contains_key(path);
        let is_new = entry.path.as_ref().is_some_and(is_new);
        let Some(scene) = entry
            .controller
            .downcast_mut::<GameScene>()
            .filter(|_| is_new)
        else {
            return;
        };
        let graph = &mut editor.engine.scenes[scene.scene].graph;
        graph.update_hierarchical_data();
        let Some((eyes, facing)) = players_view(graph, scene) else {
            return;
        };
        let view = &mut scene.camera_controller;
        view.set_yaw(facing.x.atan2(facing.z));
        view.set_pitch(PITCH.to_radians());
        let level = Vector3::new(view.yaw().sin(), 0.0, view.yaw().cos());
        let look = level * view.pitch().cos() - Vector3::y() * view.pitch().sin();
        graph[view.pivot].set_position(eyes + level * AHEAD - look * (DISTANCE + view.z_offset));
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let controller = editor.scenes.current_scene_controller_ref();
        if let Some(scene) = controller.downcast_ref::<GameScene>() {
            let graph = &mut editor.engine.scenes[scene.scene].graph;
            planetwalk_game::build::generate(graph, &editor.engine.resource_manager);
        }
    }
}

/// Where the scene's own first camera is, and which way it looks.
fn players_view(graph: &Graph, scene: &GameScene) -> Option<(Vector3<f32>, Vector3<f32>)> {
    (graph.traverse_iter(scene.scene_content_root))
        .find_map(|(_, node)| node.cast::<Camera>())
        .map(|camera| (camera.global_position(), camera.look_vector()))
}
