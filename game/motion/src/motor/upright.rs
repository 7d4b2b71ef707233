//! Feeling gravity and turning upright in it.

use super::{Event, step::Step};
use crate::{
    gravity::Pull,
    math::{Quat, Vec3, across, angle_between, arc, rotation_vector},
};
use std::f32::consts::PI;

/// The cosine of the largest change of up in one tick that is followed at once: 25°.
const GRADUAL: f32 = 0.906;
/// How long a full reversal takes, in seconds. It speeds up for half and slows for half.
const REVERSAL_TIME: f32 = 0.7;
/// A lean smaller than this, in radians, is rounding error.
const UPRIGHT: f32 = 1e-5;

impl Step<'_> {
    /// Keeps up with the holding field as it travels.
    pub fn follow_field(&mut self) {
        let (motor, fields) = (&mut *self.motor, &self.world.fields);
        let is_first_tick = motor.pull.is_none();
        let attraction = self.settings.attraction;
        let pull = *motor.pull.get_or_insert_with(|| {
            // The fields are already where the tick ends.
            let first = fields.sample(motor.centre, attraction, None).field;
            fields.sample(motor.centre + fields.shift(first), attraction, first)
        });
        let velocity = fields.shift(pull.field) / self.dt;
        if is_first_tick {
            motor.up = pull.up().unwrap_or(motor.up);
        } else {
            motor.momentum += velocity - motor.field_velocity;
        }
        motor.field_velocity = velocity;
    }

    /// How much further than the feet the centre must go to stand upright after moving by `motion`.
    pub fn lean_at(&self, motion: Vec3) -> Vec3 {
        let Some(field) = self.motor.pull().field.filter(|_| self.settings.aligns) else {
            return Vec3::ZERO;
        };
        let up = self.world.fields.sample_one(self.motor.centre + motion, field).up();
        let up = up.filter(|up| up.dot(self.motor.up) > GRADUAL).unwrap_or(self.motor.up);
        (up - self.motor.up) * self.settings.half_height()
    }

    /// Samples gravity where the character has arrived, and turns it about its centre to suit.
    pub fn align(&mut self) {
        let (old, fields) = (self.motor.pull(), &self.world.fields);
        let new = fields.sample(self.motor.centre + self.at, self.settings.attraction, old.field);
        if new.field != old.field {
            self.motor.field_velocity = fields.shift(new.field) / self.dt;
            self.report.tell(Event::FieldChanged(new.field));
        }
        self.motor.pull = Some(new);
        self.follow_gradual_change(old, new);
        let motor = &mut *self.motor;
        motor.up = new.up().unwrap_or(motor.axis());
        let level = across(motor.stride, motor.up);
        motor.momentum += motor.stride - level;
        motor.stride = level;
        if self.settings.aligns {
            self.right_itself();
        }
    }

    /// A running jump turns too, so it is as high on a small planet as on a plain. A throw, which
    /// has no stride, stays a true arc.
    fn follow_gradual_change(&mut self, old: Pull, new: Pull) {
        let motor = &mut *self.motor;
        if let (Some(from), Some(to)) = (old.up(), new.up())
            && old.field == new.field
            && from != to
            && from.dot(to) > GRADUAL
        {
            let turn = arc(from, to, Vec3::X);
            if motor.ground.is_none() && motor.stride != Vec3::ZERO {
                motor.momentum += (to - from) * (motor.momentum - motor.field_velocity).dot(from);
            }
            motor.stride = turn * motor.stride;
            if self.settings.aligns {
                motor.rotation = (turn * motor.rotation).normalize();
            }
        }
    }

    fn right_itself(&mut self) {
        let motor = &mut *self.motor;
        let axis = motor.axis();
        if axis.distance_squared(motor.up) < UPRIGHT * UPRIGHT {
            motor.righting = 0.0;
            return;
        }
        let lean = angle_between(axis, motor.up);
        let acceleration = 4.0 * PI / (REVERSAL_TIME * REVERSAL_TIME);
        let can_stop_from = (2.0 * acceleration * lean).sqrt();
        motor.righting = (motor.righting + acceleration * self.dt).min(can_stop_from);
        // An exact reversal rolls about the line of sight, so the player keeps facing the same way.
        let whole = rotation_vector(arc(axis, motor.up, motor.rotation * Vec3::Z));
        let turn = Quat::from_scaled_axis(whole.clamp_length_max(motor.righting * self.dt));
        motor.rotation = (turn * motor.rotation).normalize();
    }
}
