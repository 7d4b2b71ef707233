//! The rough outline of a planet, for what has to go round it.

use super::{Form, Planet, shape::Shape};
use crate::mesh::Vec3;
use fyrox::scene::node::Node;
use planetwalk_kit::{FieldShape, GravityField};

/// A shape in its node's own axes, and the height of its highest hills.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ground {
    shape: Shape,
    pub relief: f32,
}

impl Ground {
    /// Of a [`Planet`], or of other art that has a field of its own shape. A hollow world has none.
    pub fn of(node: &Node) -> Option<Self> {
        if let Some(planet) = node.try_get_script::<Planet>() {
            let params = planet.params([]);
            let ground = Self { shape: params.shape, relief: params.relief };
            return (*planet.form != Form::Hollow).then_some(ground);
        }
        let field = node.try_get_script::<GravityField>().filter(|field| !*field.inverted)?;
        let (form, radius) = match *field.shape {
            FieldShape::Sphere { radius } => (Form::Sphere, radius),
            FieldShape::Capsule { radius, length } => (Form::Capsule { length }, radius),
            FieldShape::Torus { major, minor } => (Form::Torus { major }, minor),
            // A radius gives the points inside it a height below 0.
            FieldShape::Box { size } => {
                (Form::Box { size: size.add_scalar(-size.min()) }, size.min() / 2.0)
            }
            _ => return None,
        };
        Some(Self { shape: Shape { form, radius }, relief: 0.0 })
    }

    /// How far a point is above sea level.
    pub fn height(self, point: Vec3) -> f32 {
        self.shape.height(point)
    }

    /// Straight up from a point.
    pub fn up(self, point: Vec3) -> Vec3 {
        self.shape.up(point)
    }
}
