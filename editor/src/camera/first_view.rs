//! Where the camera is when a scene is opened.

use super::{up, up_file::UpFile};
use fyrox::scene::{camera::Camera, mesh::Mesh};
use fyroxed_base::settings::scene::{SceneCameraSettings, SceneSettings};
use planetwalk_game::build;
use planetwalk_kit_editor::prelude::*;

/// How many degrees the first view looks down.
const PITCH: f32 = 30.0;
/// A level is first seen from `DISTANCE` metres, round a point `AHEAD` metres before its camera and
/// `BELOW` metres under it, so that what is added in the middle of the view lands near the start.
const AHEAD: f32 = 5.0;
const BELOW: f32 = 3.0;
const DISTANCE: f32 = 30.0;

/// The editor restores the view of a scene that has been open before, except for its up.
pub fn choose_view(editor: &mut Editor) -> Option<()> {
    let path = editor.entry().path.clone().filter(|_| editor.scene().is_some())?;
    if editor.settings.scene_settings.contains_key(&path) {
        return up::restore(editor, &path);
    }
    UpFile::set(&path, None);
    let resources = editor.engine.resource_manager.clone();
    let (open, graph) = editor.scene_mut()?;
    build::generate(graph, &resources);
    graph.update_hierarchical_data();

    let view = &mut open.camera_controller;
    let camera_settings = first_view(graph, open.scene_content_root, -view.z_offset);
    view.set_yaw(camera_settings.yaw);
    view.set_pitch(camera_settings.pitch);
    graph[view.pivot].set_position(camera_settings.position);
    let settings = SceneSettings { camera_settings, ..Default::default() };
    editor.settings.scene_settings.insert(path, settings);
    Some(())
}

/// Over the shoulder of the scene's first camera, or else of all its meshes. The editor's camera
/// is `arm` metres behind the position that this gives.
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
            let target = camera.global_position() + facing * AHEAD - camera.up_vector() * BELOW;
            (target, facing, DISTANCE)
        }
        (None, Some(bounds)) => (bounds.center(), Vec3::z(), 2.0 * bounds.half_extents().norm()),
        (_, None) => (Vec3::y(), Vec3::z(), 2.0 * arm),
    };
    let (yaw, pitch) = (facing.x.atan2(facing.z), PITCH.to_radians());
    let look = Vec3::new(yaw.sin() * pitch.cos(), -pitch.sin(), yaw.cos() * pitch.cos());
    let position = target - look * (distance - arm);
    SceneCameraSettings { position, yaw, pitch, ..Default::default() }
}
