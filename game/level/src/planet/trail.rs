//! The path that goes once round a ball: through +Y, then +Z.

use super::shape::{Form, Shape};
use crate::mesh::Vec3;
use planetwalk_motion::math::PortableMath;
use std::f32::consts::TAU;

/// How often the trail bends to each side in one lap.
const BENDS: f32 = 3.0;

/// A position on the trail is how far `along` it would be if the trail were straight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footpath {
    shape: Shape,
    bend: f32,
}

impl Footpath {
    /// Only a ball has a trail, whether solid or hollow.
    pub fn round(shape: Shape, bend: f32) -> Option<Self> {
        let bend = bend.min(shape.radius / 2.0);
        matches!(shape.form, Form::Sphere | Form::Hollow).then_some(Self { shape, bend })
    }

    /// How far toward +X the trail's middle is, and its real length there for each metre `along`.
    fn offset(self, along: f32) -> (f32, f32) {
        let radius = self.shape.radius;
        let (sin, cos) = (BENDS * along / radius).portable_sin_cos();
        let x = self.bend * sin;
        let girth = (1.0 - (x / radius).portable_powi(2)).sqrt();
        (x, girth.portable_hypot(BENDS * self.bend * cos / (girth * radius)))
    }

    /// The point of the surface this far along, and this far from the trail's middle on the +X
    /// side.
    pub fn point(self, along: f32, aside: f32) -> Vec3 {
        let (radius, (x, stretch)) = (self.shape.radius, self.offset(along));
        let (sin, cos) = (along / radius).portable_sin_cos();
        let x = x / (1.0 - (x / radius).portable_powi(2)).sqrt() + aside * stretch;
        self.shape.at_height(Vec3::new(x, cos * radius, sin * radius), 0.0)
    }

    /// About how far a point of the surface is from the trail's middle.
    pub fn distance(self, point: Vec3) -> f32 {
        let (x, stretch) = self.offset(point.z.portable_atan2(point.y) * self.shape.radius);
        (point.x - x * point.norm() / self.shape.radius).abs() / stretch
    }

    /// Evenly spaced positions, with their indices.
    pub fn stops(self, spacing: f32) -> impl Iterator<Item = (u32, f32)> {
        let lap = TAU * self.shape.radius;
        let step = lap / (lap / spacing).round().max(1.0);
        let next = move |&along: &f32| Some(along + step / self.offset(along).1);
        (0..).zip(std::iter::successors(Some(step / 2.0), next).take_while(move |&it| it < lap))
    }
}
