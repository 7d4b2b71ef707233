//! Being carried by moving ground.

use super::{mode::Mode, step::Step, walk::Walk};
use crate::math::{Quat, Travel, Vec3, across, rotation_vector};

impl Step<'_> {
    /// Turns with the ground and takes on its velocity. Returns how far it carries the centre.
    pub fn ride(&mut self) -> Vec3 {
        let Some(ground) = self.motor.ground() else {
            return Vec3::ZERO;
        };
        if let Some(body) = self.physics.and_then(|physics| physics.body(ground.part.solid)) {
            // The character keeps its own momentum, until the exchange has solved the two.
            self.stand_on(self.motor.momentum + body.carried);
            return Vec3::ZERO;
        }
        let travel = self.world.solids.get(ground.part.solid).map(|solid| solid.travel);
        let conveyor = self.conveyor_velocity(ground);
        let Some(travel) = travel.filter(|it| !it.is_still() || conveyor != Vec3::ZERO) else {
            self.move_with(Vec3::ZERO);
            return Vec3::ZERO;
        };
        let shift = travel.shift(self.motor.feet(self.settings)) + conveyor * self.dt;
        self.move_with(shift / self.dt);
        self.follow_ground(travel, shift, true)
    }

    /// Stands on ground of this velocity. Where the ground has its own grip, a change of that
    /// velocity is left for the feet to make up.
    fn move_with(&mut self, velocity: Vec3) {
        if self.surface_grip().is_some() {
            self.motor.walk_velocity += across(self.motor.momentum - velocity, self.motor.up);
        }
        self.stand_on(velocity);
    }

    /// Follows ground that moves the feet by `shift`. Returns how far it carries the centre.
    pub fn follow_ground(&mut self, travel: Travel, shift: Vec3, is_platform: bool) -> Vec3 {
        let (turn, up) = (travel.turn(), self.motor.up);
        if self.settings.turn_with_platforms && is_platform {
            let twist = Quat::from_axis_angle(up, rotation_vector(turn).dot(up));
            self.motor.rotation = (twist * self.motor.rotation).normalize();
            self.motor.walk_velocity = twist * self.motor.walk_velocity;
        }
        if let Mode::Walk(Walk { ground, .. }) = &mut self.motor.mode {
            ground.point += travel.shift(ground.point);
            ground.normal = turn * ground.normal;
        }
        self.motor.slide.face = self.motor.slide.face.map(|face| turn * face);
        // The feet must stay put on the ground, and the body will soon turn upright about its
        // centre. So the centre goes to where it will then stand above them.
        let rigid = travel.shift(self.motor.centre);
        (0..2).fold(rigid, |carry, _| shift + self.lean_at(carry))
    }

    /// Takes on the velocity of what the character stands on.
    pub fn stand_on(&mut self, velocity: Vec3) {
        let motor = &mut *self.motor;
        let mut kept = velocity - motor.field_velocity;
        if !self.settings.keep_platform_velocity {
            // A lift that rose faster than the jump would cancel it.
            kept = motor.up * kept.dot(motor.up).max(0.0);
        }
        motor.momentum = velocity;
        motor.jump.touch_ground(kept);
    }
}
