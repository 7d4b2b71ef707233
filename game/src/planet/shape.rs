//! The bare form of a planet. Terrain, scatter and paint ask it for places and know no other geometry.

use std::f32::consts::TAU;

use planetwalk_kit::FieldShape;

use crate::build::facets::{Facets, Paint, Vec3};

/// The surface at sea level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Sphere { radius: f32 },
}

impl Shape {
    /// Even triangles over the whole surface.
    pub fn lattice(self, detail: u8) -> Facets {
        Facets::ball(detail, Paint::hex(0xffffff)).scaled(self.size())
    }

    /// The length that hills and facets are in proportion to.
    pub fn size(self) -> f32 {
        let Self::Sphere { radius } = self;
        radius
    }

    /// Straight up from a point.
    pub fn up(self, point: Vec3) -> Vec3 {
        point.try_normalize(f32::EPSILON).unwrap_or_else(Vec3::y)
    }

    /// How far a point is above the surface.
    pub fn height(self, point: Vec3) -> f32 {
        point.norm() - self.size()
    }

    /// The place this high above the surface, straight above or below a point.
    pub fn at_height(self, point: Vec3, height: f32) -> Vec3 {
        self.up(point) * (self.size() + height)
    }

    /// The length of the trail, which goes once round: through +Y, then +Z.
    pub fn trail_length(self) -> f32 {
        TAU * self.size()
    }

    /// The point of the surface this far along the trail, and this far to its left.
    pub fn on_trail(self, along: f32, left: f32) -> Vec3 {
        let (sin, cos) = (along / self.size()).sin_cos();
        let point = Vec3::new(left, cos * self.size(), sin * self.size());
        self.at_height(point, 0.0)
    }

    /// How far a point of the surface is from the middle of the trail.
    pub fn off_trail(self, point: Vec3) -> f32 {
        point.x.abs()
    }

    /// The gravity that holds things to this surface.
    pub fn field(self) -> FieldShape {
        let Self::Sphere { radius } = self;
        FieldShape::Sphere { radius }
    }
}
