//! The bare form of a planet: all that lies at one distance from a core. Terrain and scatter use
//! no other geometry.

use crate::mesh::{Facets, Paint, Vec3};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use planetwalk_kit::FieldShape;
use planetwalk_motion::math::PortableMath;
use std::f32::consts::{PI, TAU};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The form of a [`Planet`](super::Planet), whose sea level is `radius` from a point, a line, a box
/// or a ring.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "a6f04d38-72be-4c15-9e6a-0d3b85c7f129")]
pub enum Form {
    /// A ball.
    #[default]
    Sphere,
    /// A rod with round ends, along the node's Y.
    Capsule {
        /// Length of the straight part, in metres.
        #[reflect(min_value = 0.0, max_value = 400.0, step = 0.5)]
        length: f32,
    },
    /// A box whose edges are rounded by the planet's radius.
    Box {
        /// Size of the flat part of the faces, in metres.
        #[reflect(min_value = 0.0, max_value = 400.0, step = 0.5)]
        size: Vec3,
    },
    /// A ring round the node's Y, as thick as the planet's radius.
    Torus {
        /// From the centre to the middle of the tube, in metres. Less than twice the planet's
        /// radius counts as twice.
        #[reflect(min_value = 0.0, max_value = 400.0, step = 0.5)]
        major: f32,
    },
    /// The inside of a ball. It has no air, and cannot be seen from outside.
    Hollow,
}

/// The surface at sea level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub form: Form,
    pub radius: f32,
}

/// The lattice is painted afterwards.
const BLANK: Paint = Paint::hex(0xffffff);

impl Shape {
    /// Half the size of the core, if that is a box; a line and a point are thin boxes.
    pub fn half_core(self) -> Vec3 {
        match self.form {
            Form::Capsule { length } => Vec3::y() * length / 2.0,
            Form::Box { size } => size / 2.0,
            Form::Sphere | Form::Hollow | Form::Torus { .. } => Vec3::zeros(),
        }
    }

    /// The radius of the core, if that is a ring; otherwise 0.
    pub fn ring(self) -> f32 {
        match self.form {
            Form::Torus { major } => major.max(2.0 * self.radius),
            _ => 0.0,
        }
    }

    /// The radius of a ball that holds the whole surface.
    pub fn bounding_radius(self) -> f32 {
        self.half_core().norm() + self.ring() + self.radius
    }

    /// The nearest point of the core.
    fn core(self, point: Vec3) -> Vec3 {
        let level = Vec3::new(point.x, 0.0, point.z).try_normalize(0.0).unwrap_or_else(Vec3::z);
        point.inf(&self.half_core()).sup(&-self.half_core()) + level * self.ring()
    }

    /// 1 if up is away from the core, and -1 if toward it.
    fn side(self) -> f32 {
        if self.form == Form::Hollow { -1.0 } else { 1.0 }
    }

    /// The radius of a ball with as much surface. Hills and facets are in proportion to it.
    pub fn size(self) -> f32 {
        let ([x, y, z], radius) = (<[f32; 3]>::from(self.half_core() * 2.0), self.radius);
        let area = match self.form {
            Form::Torus { .. } => TAU * self.ring() * TAU * radius,
            _ => 2.0 * (x * y + y * z + z * x) + TAU * radius * (x + y + z + 2.0 * radius),
        };
        (area / (4.0 * PI)).sqrt()
    }

    /// About how wide a facet is at this detail.
    pub fn facet_width(self, detail: u8) -> f32 {
        1.2 * self.size() / f32::from(detail)
    }

    /// Fairly even triangles over the whole surface.
    pub fn lattice(self, detail: u8) -> Facets {
        let cells = |length: f32| ((length / self.facet_width(detail)).ceil() as usize).max(4);
        match self.form {
            Form::Sphere => Facets::ball(detail, BLANK).scaled(self.radius),
            Form::Hollow => Facets::ball(detail, BLANK)
                .scaled(self.radius)
                .each(|facet| facet.corners.reverse()),
            Form::Torus { .. } => {
                let steps = cells(TAU * self.radius).max(8);
                let section = |i: usize| {
                    let (sin, cos) = (TAU * (i % steps) as f32 / steps as f32).portable_sin_cos();
                    (self.ring() + self.radius * cos, self.radius * sin, BLANK)
                };
                let profile: Vec<_> = (0..=steps).map(section).collect();
                Facets::lathe(cells(TAU * self.ring()).max(16), &profile)
            }
            Form::Capsule { .. } | Form::Box { .. } => {
                let half = self.half_core().add_scalar(self.radius * PI / 4.0);
                // Spreading the grid by the tangent keeps it even once it is wrapped round an edge.
                let spread = |along: f32, core: f32| {
                    let flat = along.clamp(-core, core);
                    flat + self.radius * ((along - flat) / self.radius).portable_tan()
                };
                grid_box(half.map(|half| cells(2.0 * half)).into()).warped(|unit| {
                    let point = unit.component_mul(&half).zip_map(&self.half_core(), spread);
                    self.at_height(point, 0.0)
                })
            }
        }
    }

    fn outward(self, point: Vec3) -> Vec3 {
        (point - self.core(point)).try_normalize(f32::EPSILON).unwrap_or_else(Vec3::y)
    }

    /// Straight up from a point.
    pub fn up(self, point: Vec3) -> Vec3 {
        self.outward(point) * self.side()
    }

    /// How far a point is above the surface.
    pub fn height(self, point: Vec3) -> f32 {
        ((point - self.core(point)).norm() - self.radius) * self.side()
    }

    /// The place this high above the surface, straight above or below a point.
    pub fn at_height(self, point: Vec3, height: f32) -> Vec3 {
        self.core(point) + self.outward(point) * (self.radius + height * self.side())
    }

    /// The gravity that holds things to this surface. A hollow planet's is also inverted.
    pub fn field(self) -> FieldShape {
        let radius = self.radius;
        match self.form {
            Form::Sphere | Form::Hollow => FieldShape::Sphere { radius },
            Form::Capsule { length } => FieldShape::Capsule { radius, length },
            Form::Box { size } => FieldShape::Box { size },
            Form::Torus { .. } => FieldShape::Torus { major: self.ring(), minor: radius },
        }
    }
}

/// The surface of a cube from -1 to 1, cut into this many cells along each axis.
fn grid_box(cells: [usize; 3]) -> Facets {
    let mut surface = Facets::default();
    for (w, is_far) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let (u, v) = ((w + 1) % 3, (w + 2) % 3);
        let corner = |(i, j)| {
            let mut index = [i, j, if is_far { cells[w] } else { 0 }];
            index.rotate_right(u);
            Vec3::from_fn(|axis, _| 2.0 * index[axis] as f32 / cells[axis] as f32 - 1.0)
        };
        for (i, j) in (0..cells[u]).flat_map(|i| (0..cells[v]).map(move |j| (i, j))) {
            let mut cell = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(corner);
            cell.rotate_left((i + j) % 2);
            if !is_far {
                cell.reverse();
            }
            surface.add(Facets::polygon(&cell, BLANK));
        }
    }
    surface
}
