//! Sampling gravity and turning upright in it.

use super::{Event, step::Step};
use crate::{
    gravity::Gravity,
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
    /// Moves with the current field as that travels.
    pub fn follow_field(&mut self) {
        let (motor, fields) = (&mut *self.motor, &self.world.fields);
        let is_first_tick = motor.gravity.is_none();
        let gravity_source = self.settings.gravity_source;
        let gravity = *motor.gravity.get_or_insert_with(|| {
            // The fields are already where the tick ends.
            let first = fields.sample(motor.centre, gravity_source, None).field;
            fields.sample(motor.centre + fields.shift(first), gravity_source, first)
        });
        let velocity = fields.shift(gravity.field) / self.dt;
        if is_first_tick {
            motor.up = gravity.up().unwrap_or(motor.up);
        } else {
            motor.momentum += velocity - motor.field_velocity;
        }
        motor.field_velocity = velocity;
    }

    /// How much further than the feet the centre must go to stand upright after moving by `motion`.
    pub fn lean_at(&self, motion: Vec3) -> Vec3 {
        let Some(field) = self.motor.gravity().field.filter(|_| self.settings.aligns) else {
            return Vec3::ZERO;
        };
        let up = self.world.fields.sample_one(self.motor.centre + motion, field).up();
        let up = up.filter(|up| up.dot(self.motor.up) > GRADUAL).unwrap_or(self.motor.up);
        (up - self.motor.up) * self.settings.half_height()
    }

    /// Samples gravity where the character has arrived, and turns it about its centre to suit.
    pub fn align(&mut self) {
        let (old, fields) = (self.motor.gravity(), &self.world.fields);
        let new =
            fields.sample(self.motor.centre + self.at, self.settings.gravity_source, old.field);
        if new.field != old.field {
            self.motor.field_velocity = fields.shift(new.field) / self.dt;
            self.report.events.push(Event::FieldChanged(new.field));
        }
        self.motor.gravity = Some(new);
        self.follow_gradual_change(old, new);
        let motor = &mut *self.motor;
        motor.up = new.up().unwrap_or(motor.axis());
        let level = across(motor.walk_velocity, motor.up);
        motor.momentum += motor.walk_velocity - level;
        motor.walk_velocity = level;
        if self.settings.aligns {
            self.turn_upright();
        }
    }

    /// A running jump turns too, so it is as high on a small planet as on a plain. A throw, which
    /// has no walking velocity, stays a true arc.
    fn follow_gradual_change(&mut self, old: Gravity, new: Gravity) {
        let motor = &mut *self.motor;
        if let (Some(from), Some(to)) = (old.up(), new.up())
            && old.field == new.field
            && from != to
            && from.dot(to) > GRADUAL
        {
            let turn = arc(from, to, Vec3::X);
            if motor.ground().is_none() && motor.walk_velocity != Vec3::ZERO {
                motor.momentum += (to - from) * (motor.momentum - motor.field_velocity).dot(from);
            }
            motor.walk_velocity = turn * motor.walk_velocity;
            if self.settings.aligns {
                motor.rotation = (turn * motor.rotation).normalize();
            }
        }
    }

    fn turn_upright(&mut self) {
        let motor = &mut *self.motor;
        let axis = motor.axis();
        if axis.distance_squared(motor.up) < UPRIGHT * UPRIGHT {
            motor.upright_speed = 0.0;
            return;
        }
        let lean = angle_between(axis, motor.up);
        let acceleration = 4.0 * PI / (REVERSAL_TIME * REVERSAL_TIME);
        let can_stop_from = (2.0 * acceleration * lean).sqrt();
        motor.upright_speed = (motor.upright_speed + acceleration * self.dt).min(can_stop_from);
        // An exact reversal rolls about the line of sight, so the player keeps facing the same way.
        let whole = rotation_vector(arc(axis, motor.up, motor.rotation * Vec3::Z));
        let turn = Quat::from_scaled_axis(whole.clamp_length_max(motor.upright_speed * self.dt));
        motor.rotation = (turn * motor.rotation).normalize();
    }
}
