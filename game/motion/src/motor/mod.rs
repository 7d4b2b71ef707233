//! The character motor: one tick of walking, jumping, riding and falling.

mod air;
mod crush;
mod ground;
mod jump;
mod ledges;
mod planes;
mod report;
mod ride;
mod settings;
mod slide;
mod stairs;
mod step;
mod upright;

pub use self::{
    ground::PACE,
    report::{Contact, Event, Report},
    settings::Settings,
};

use self::{jump::JumpMemory, ledges::Ledges, step::Step};
use crate::{
    Command, World,
    gravity::Pull,
    math::{Pose, Quat, Vec3, across},
    solids::{Nearby, PartId},
};
use arrayvec::ArrayVec;

/// A shove that lifts by less than this, in m/s, does not break contact with the ground.
const LIFT_OFF: f32 = 1.0;

/// A character's whole state. Clone it to try a move and come back.
#[derive(Clone, Debug, PartialEq)]
pub struct Motor {
    /// The capsule's centre.
    centre: Vec3,
    /// Its Y is the capsule's axis and its Z the heading.
    rotation: Quat,
    pitch: f32,
    /// The velocity that the legs give, at right angles to `up`. Input steers only this part.
    stride: Vec3,
    /// The rest of the velocity: the ground's, or what gravity and shoves have given.
    momentum: Vec3,
    /// Sampled at the end of the last tick. `None` before the first.
    pull: Option<Pull>,
    /// Away from the pull, or the capsule's axis where there is none.
    up: Vec3,
    /// The velocity that the holding field had in the last tick.
    field_velocity: Vec3,
    /// How fast it is turning upright, in radians a second.
    righting: f32,
    ground: Option<Contact>,
    /// Thrown at a target: input does not steer until it touches something.
    is_guided: bool,
    /// Distance walked since the last footstep.
    paced: f32,
    jump: JumpMemory,
    ledges: Ledges,
    /// What is squeezing it. These do not push it until they have let go.
    crushers: ArrayVec<PartId, 4>,
}

impl Motor {
    /// A character in the air, with its capsule's centre at `pose`.
    pub fn new(pose: Pose, velocity: Vec3) -> Self {
        Self {
            centre: pose.translation,
            rotation: pose.rotation,
            pitch: 0.0,
            stride: Vec3::ZERO,
            momentum: velocity,
            pull: None,
            up: pose.rotation * Vec3::Y,
            field_velocity: Vec3::ZERO,
            righting: 0.0,
            ground: None,
            is_guided: false,
            paced: 0.0,
            jump: JumpMemory::default(),
            ledges: Ledges::default(),
            crushers: ArrayVec::new(),
        }
    }

    /// Advances by one tick of `dt` seconds, through which the world has already been advanced.
    pub fn step(
        &mut self,
        settings: &Settings,
        command: Command,
        world: &World,
        nearby: &mut Nearby,
        dt: f32,
    ) -> Report {
        let mut step = Step::begin(self, settings, world, nearby, dt);
        let carry = step.ride();
        step.look(command);
        step.steer(command);
        step.try_jump(command);
        step.travel(carry);
        step.finish()
    }

    /// Advances by one tick for a caller that does its own walking and falling with
    /// [`Self::move_by`]. The character only looks about, rides, is pushed and turns upright.
    pub fn idle(
        &mut self,
        settings: &Settings,
        command: Command,
        world: &World,
        nearby: &mut Nearby,
        dt: f32,
    ) -> Report {
        self.stride = Vec3::ZERO;
        let mut step = Step::begin(self, settings, world, nearby, dt);
        let carry = step.ride();
        step.look(command);
        step.drift(carry, command.drop);
        step.finish()
    }

    /// Moves by `displacement` at once, sliding along what it meets and taking steps. Its
    /// velocity is left alone.
    pub fn move_by(
        &mut self,
        settings: &Settings,
        displacement: Vec3,
        world: &World,
        nearby: &mut Nearby,
    ) -> Report {
        let mut step = Step::between_ticks(self, settings, world, nearby);
        step.displace(displacement);
        step.finish()
    }

    /// Puts the capsule's centre at `pose` with `velocity`, forgetting whatever it touched.
    pub fn teleport(&mut self, pose: Pose, velocity: Vec3) {
        *self = Self { jump: self.jump.keys_only(), ..Self::new(pose, velocity) };
    }

    /// Throws it at `velocity`. A `guided` flight ignores steering until it touches something.
    pub fn launch(&mut self, velocity: Vec3, guided: bool) {
        (self.momentum, self.stride, self.is_guided) = (velocity, Vec3::ZERO, guided);
        self.leave_ground();
    }

    /// Changes its velocity by `kick`, as a collision or an explosion does.
    pub fn shove(&mut self, kick: Vec3) {
        if kick.dot(self.up) > LIFT_OFF {
            self.leave_ground();
        }
        match self.ground {
            Some(_) => self.stride += across(kick, self.up),
            None => self.momentum += kick,
        }
    }

    /// Adjusts the capsule's centre and rotation, keeping its velocity and its ground.
    pub fn set_pose(&mut self, pose: Pose) {
        (self.centre, self.rotation) = (pose.translation, pose.rotation.normalize());
    }

    /// The capsule's centre and rotation.
    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.centre, self.rotation)
    }

    /// The lowest point of the capsule, on its own axis.
    pub fn feet(&self, settings: &Settings) -> Vec3 {
        self.centre - self.axis() * settings.half_height()
    }

    /// The direction from feet to head.
    pub fn axis(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// The direction away from the pull, or its own axis where it is weightless.
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// How far it looks up, in radians.
    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// Its velocity. On a slope this leaves out the rise and fall of the walk.
    pub fn velocity(&self) -> Vec3 {
        self.stride + self.momentum
    }

    /// The part of its velocity that is not its own walking.
    pub fn momentum(&self) -> Vec3 {
        self.momentum
    }

    /// What it stands on. The normal is one that it can walk along, even on the edge of a step.
    pub fn ground(&self) -> Option<Contact> {
        self.ground
    }

    /// Whether something is squeezing it.
    pub fn is_crushed(&self) -> bool {
        !self.crushers.is_empty()
    }

    /// The gravity where it is.
    pub fn pull(&self) -> Pull {
        self.pull.unwrap_or_default()
    }

    fn leave_ground(&mut self) {
        self.ground = None;
        self.jump.lose_footing();
    }
}

#[cfg(test)]
mod tests;
