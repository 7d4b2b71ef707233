//! The scene as the editor's camera sees it.

use crate::Vec3;
use fyrox::{
    core::{
        algebra::{Isometry3, Matrix3, Matrix4, Point3, Rotation3, UnitQuaternion, Vector2},
        math::Matrix4Ext,
    },
    scene::graph::Graph,
};
use fyroxed_base::{Editor, scene::GameScene};

/// Positions in the view are in pixels from its top left corner.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    /// Where the view is in the window.
    pub corner: Vector2<f32>,
    pub size: Vector2<f32>,
    to_clip: Matrix4<f32>,
    /// Metres in a pixel, one metre from the eye.
    pixel: f32,
}

impl View {
    pub fn of(editor: &Editor) -> Option<Self> {
        let camera = &graph(editor)?[game_scene(editor)?.camera_controller.camera];
        let frame = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first());
        let size = frame.size.map(|side| side.max(1.0));
        Some(Self {
            eye: camera.global_position(),
            // A node's side vector points to its left.
            right: -camera.side_vector(),
            up: camera.up_vector(),
            corner: frame.position,
            size,
            to_clip: camera.view_projection_matrix(),
            pixel: 2.0 / (size.y * camera.projection_matrix().m22.abs()),
        })
    }

    /// Where a point shows, if it is in view.
    pub fn project(&self, point: Vec3) -> Option<Vector2<f32>> {
        let clip = self.to_clip * point.push(1.0);
        let share = Vector2::new(clip.x, -clip.y) / clip.w;
        (clip.w > 0.0 && share.amax() < 0.96)
            .then(|| (share.add_scalar(1.0) / 2.0).component_mul(&self.size))
    }

    /// The origin and the unit direction of the ray through a pixel.
    pub fn ray(&self, pixel: Vector2<f32>) -> Option<(Vec3, Vec3)> {
        let share = (pixel.component_div(&self.size) * 2.0).add_scalar(-1.0);
        // Single precision would make the ray jitter, since the near plane is so very near.
        let to_world = self.to_clip.cast::<f64>().try_inverse()?;
        let [near, far] = [-1.0, 0.9]
            .map(|depth| to_world.transform_point(&Point3::new(share.x, -share.y, depth).cast()));
        Some((near.coords.cast(), (far - near).try_normalize(0.0)?.cast()))
    }

    /// How many metres one pixel covers at a point.
    pub fn pixel_at(&self, point: Vec3) -> f32 {
        self.pixel * (self.to_clip.row(3) * point.push(1.0)).x.abs()
    }
}

pub fn game_scene(editor: &Editor) -> Option<&GameScene> {
    editor.scenes.current_scene_controller_ref().downcast_ref()
}

pub fn graph(editor: &Editor) -> Option<&Graph> {
    Some(&editor.engine.scenes[game_scene(editor)?.scene].graph)
}

pub fn graph_mut(editor: &mut Editor) -> Option<&mut Graph> {
    let scene = game_scene(editor)?.scene;
    Some(&mut editor.engine.scenes[scene].graph)
}

/// A transform less its scale. The engine's own way fails near a half turn.
pub fn rigid(matrix: &Matrix4<f32>) -> Isometry3<f32> {
    let x = matrix.side().try_normalize(0.0).unwrap_or_else(Vec3::x);
    let z = x.cross(&matrix.up()).try_normalize(0.0).unwrap_or_else(Vec3::z);
    let axes = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[x, z.cross(&x), z]));
    Isometry3::from_parts(matrix.position().into(), UnitQuaternion::from_rotation_matrix(&axes))
}
