//! The scene as the editor's camera sees it.

use crate::prelude::*;
use fyrox::core::algebra::{Matrix4, Point3};

/// Positions in the view are from its top left corner, in the UI's pixels. On a scaled display
/// those are larger than the window's.
pub struct View {
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    /// Where the view is in the window.
    corner: Vector2<f32>,
    /// The window's pixels in one of the UI's.
    scale: f32,
    pub size: Vector2<f32>,
    to_clip: Matrix4<f32>,
    /// Metres in a pixel, one metre from the eye.
    pixel: f32,
}

impl View {
    pub fn of(editor: &Editor) -> Option<Self> {
        let (open, graph) = editor.scene()?;
        let camera = &graph[open.camera_controller.camera];
        let frame = editor.scene_viewer.frame_bounds(editor.ui());
        let size =
            editor.ui()[editor.scene_viewer.frame()].actual_local_size().map(|it| it.max(1.0));
        Some(Self {
            eye: camera.global_position(),
            // A node's side vector points to its left.
            right: -camera.side_vector(),
            up: camera.up_vector(),
            corner: frame.position,
            scale: frame.size.x.max(1.0) / size.x,
            size,
            to_clip: camera.view_projection_matrix(),
            pixel: 2.0 / (size.y * camera.projection_matrix().m22.abs()),
        })
    }

    /// Where the pointer is in the view, given where it is in the window.
    pub fn locate(&self, pointer: Vector2<f32>) -> Vector2<f32> {
        (pointer - self.corner) / self.scale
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
