//! Keeping a body's energy as it passes from one field into another.

use super::{Fields, Gravity, GravitySource};
use crate::math::Vec3;

/// A border is looked for this far back along a body's path.
const SEARCH_DISTANCE: f32 = 2.0;
const HALVINGS: u32 = 12;

/// A body that has just been found in a new field.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub source: GravitySource,
    pub old: Gravity,
    pub new: Gravity,
    /// Where the new field was sampled.
    pub sampled_at: Vec3,
    /// Where the body was when the old field stopped pulling it.
    pub at: Vec3,
    /// Relative to the fields.
    pub velocity: Vec3,
}

impl Fields {
    /// The change of velocity that undoes the old field's pull beyond its border. A field keeps a
    /// body for a little way, which would otherwise add energy at every crossing.
    pub fn crossing_correction(&self, crossing: Crossing) -> Vec3 {
        let Crossing { source, old, new, sampled_at, at, velocity } = crossing;
        let back = -velocity.normalize_or_zero();
        let field_at =
            |distance: f32| self.sample(sampled_at + back * distance, source, None).field;
        let (mut inside, mut outside) = (0.0, SEARCH_DISTANCE / 8.0);
        while field_at(outside) == new.field {
            if outside >= SEARCH_DISTANCE {
                // The body has crossed nothing: a field was switched or moved.
                return Vec3::ZERO;
            }
            (inside, outside) = (outside, 2.0 * outside);
        }
        for _ in 0..HALVINGS {
            let middle = f32::midpoint(inside, outside);
            *if field_at(middle) == new.field { &mut inside } else { &mut outside } = middle;
        }
        let change = new.acceleration - old.acceleration;
        let work = change.dot(at - (sampled_at + back * inside));
        let along = change.normalize_or_zero();
        let speed = velocity.dot(along);
        along * ((speed * speed + 2.0 * work).max(0.0).sqrt().copysign(speed) - speed)
    }
}
