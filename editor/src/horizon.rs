//! Levels the editor's camera to the local up.
//!
//! The editor turns its camera about the pivot's Y and then its X, and sets both on every update. It
//! never touches the pivot's pre-rotation, so that can say which way is up for all of its controls.

use crate::{
    tilts::{Tilt, Tilts},
    workbench::{Aim, Refusal, Workbench},
};
use fyrox::core::algebra::UnitQuaternion;
use fyroxed_base::{Editor, scene::GameScene};
use planetwalk_game::build::{Vec3, facets::tilt_to};

/// Where no ground is in view, gravity is read this many metres ahead.
const AHEAD: f32 = 10.0;

/// Rolls the camera so that the ground in the middle of the view is level, and makes it orbit that.
pub fn level_to_gravity(editor: &mut Editor) -> Result<(), Refusal> {
    let bench = Workbench::of(editor, Aim::MiddleOfView)?;
    let (survey, ray) = (bench.survey(&[]), bench.ray);
    let (up, distance) = match survey.hit(&ray) {
        Some(site) => (site.up, (site.at - ray.origin).norm()),
        None => (survey.up_at(ray.get_point(AHEAD)).ok_or(Refusal::NoGround)?, AHEAD),
    };
    level(editor, up, Some(distance))
}

pub fn level_to_world(editor: &mut Editor) -> Result<(), Refusal> {
    level(editor, Vec3::y(), None)
}

/// The camera stays where it is and looks where it did. `arm` is how far ahead its pivot goes.
fn level(editor: &mut Editor, up: Vec3, arm: Option<f32>) -> Result<(), Refusal> {
    let pose = Workbench::of(editor, Aim::MiddleOfView)?.camera_pose();
    let longest_arm = editor.settings.camera.zoom_range.end;
    let controller = editor.scenes.current_scene_controller_mut();
    let level = controller.downcast_mut::<GameScene>().ok_or(Refusal::NoLevel)?;
    let view = &mut level.camera_controller;
    let arm = arm.unwrap_or(-view.z_offset).min(longest_arm);

    let tilt: UnitQuaternion<f32> = tilt_to(up);
    let [look, top] = [Vec3::z(), Vec3::y()].map(|axis| tilt.inverse() * pose.rotation * axis);
    // Looking straight up or down, it is the top of the picture that gives the heading.
    let heading = if look.xz().norm() > 1e-3 { look } else { top * -look.y };
    view.set_yaw(heading.x.atan2(heading.z));
    view.set_pitch((-look.y).atan2(look.xz().norm()));
    let pivot = pose.translation.vector + pose.rotation * Vec3::z() * arm;
    editor.engine.scenes[level.scene].graph[view.pivot].set_position(pivot);
    let tilt = Tilt { up: up.into(), arm };
    apply(editor, tilt);
    if let Some(path) = &editor.scenes.current_scene_entry_ref().path {
        Tilts::set(path, Some(tilt).filter(|_| up != Vec3::y()));
    }
    Ok(())
}

/// Gives the camera of a scene that has just been opened the tilt that it was left with.
pub fn restore(editor: &mut Editor) -> Option<()> {
    let entry = editor.scenes.current_scene_entry_ref();
    let level = entry.controller.downcast_ref::<GameScene>()?;
    let pivot = &editor.engine.scenes[level.scene].graph[level.camera_controller.pivot];
    let is_level = **pivot.local_transform().pre_rotation() == UnitQuaternion::identity();
    let tilt = Tilts::get(entry.path.as_ref()?).filter(|_| is_level)?;
    apply(editor, tilt)
}

fn apply(editor: &mut Editor, tilt: Tilt) -> Option<()> {
    let level = editor.scenes.current_scene_controller_mut().downcast_mut::<GameScene>()?;
    level.camera_controller.z_offset = -tilt.arm;
    let pivot = &mut editor.engine.scenes[level.scene].graph[level.camera_controller.pivot];
    pivot.local_transform_mut().set_pre_rotation(tilt_to(tilt.up.into()));
    Some(())
}
