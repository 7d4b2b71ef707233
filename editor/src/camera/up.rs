//! Levels the editor's camera to the local up.
//!
//! The editor turns its camera about the pivot's Y and then its X, and sets both on every update.
//! It never touches the pivot's pre-rotation, so the pre-rotation sets the up of all its controls.

use super::up_file::{CameraUp, UpFile};
use crate::tool::{Aim, ToolContext, ToolError, ToolResult};
use planetwalk_kit_editor::prelude::*;
use planetwalk_level::mesh::tilt_to;
use std::path::Path;

/// Where no ground is in view, gravity is read this many metres ahead.
const AHEAD: f32 = 10.0;

/// Rolls the camera so that the ground in the middle of the view is level, and makes it orbit that.
pub fn level_to_gravity(editor: &mut Editor) -> ToolResult {
    let ctx = ToolContext::of(editor, Aim::MiddleOfView)?;
    let (probe, ray) = (ctx.probe_ground(&[]), ctx.ray);
    let (up, distance) = match probe.hit(&ray) {
        Some(ground) => (ground.up, (ground.at - ray.origin).norm()),
        None => (probe.up_at(ray.get_point(AHEAD)).ok_or(ToolError::NoGround)?, AHEAD),
    };
    level(editor, up, Some(distance))
}

pub fn level_to_world(editor: &mut Editor) -> ToolResult {
    level(editor, Vec3::y(), None)
}

/// The camera stays where it is and looks where it did. `arm` is how far ahead its pivot goes.
fn level(editor: &mut Editor, up: Vec3, arm: Option<f32>) -> ToolResult {
    let pose = ToolContext::of(editor, Aim::MiddleOfView)?.camera_pose();
    let longest_arm = editor.settings.camera.zoom_range.end;
    let (open, graph) = editor.scene_mut().ok_or(ToolError::NoLevel)?;
    let view = &mut open.camera_controller;
    let arm = arm.unwrap_or(-view.z_offset).min(longest_arm);

    let rotation = tilt_to(up).inverse() * pose.rotation;
    let [look, top] = [Vec3::z(), Vec3::y()].map(|axis| rotation * axis);
    // Looking straight up or down, the top of the picture gives the heading.
    let heading = if look.xz().norm() > 1e-3 { look } else { top * -look.y };
    view.set_yaw(heading.x.atan2(heading.z));
    view.set_pitch((-look.y).atan2(look.xz().norm()));
    let pivot = pose.translation.vector + pose.rotation * Vec3::z() * arm;
    graph[view.pivot].set_position(pivot);
    let camera_up = CameraUp { up: up.into(), arm };
    apply(editor, camera_up);
    if let Some(path) = &editor.entry().path {
        UpFile::set(path, Some(camera_up).filter(|_| up != Vec3::y()));
    }
    Ok(())
}

/// Gives the camera of a scene that has just been opened the up that it was left with.
pub fn restore(editor: &mut Editor, scene: &Path) -> Option<()> {
    let (open, graph) = editor.scene()?;
    let pivot = graph[open.camera_controller.pivot].local_transform();
    let is_untouched = **pivot.pre_rotation() == UnitQuaternion::identity();
    apply(editor, UpFile::get(scene).filter(|_| is_untouched)?)
}

fn apply(editor: &mut Editor, CameraUp { up, arm }: CameraUp) -> Option<()> {
    let (open, graph) = editor.scene_mut()?;
    open.camera_controller.z_offset = -arm;
    graph[open.camera_controller.pivot].local_transform_mut().set_pre_rotation(tilt_to(up.into()));
    Some(())
}
