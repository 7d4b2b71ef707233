//! The character motor: one tick of walking, jumping, riding and falling.

mod air;
mod appearing;
mod collision;
mod crouch;
mod crowd;
mod crush;
mod exchange;
mod jump;
mod mode;
mod one_way;
mod overspeed;
mod placing;
mod planes;
mod pushes;
mod report;
mod ride;
mod settings;
mod slide;
mod stairs;
mod step;
mod surface;
mod tether;
mod upright;
mod walk;

pub use self::{
    report::{Contact, Event, Report},
    settings::Settings,
    tether::{Rope, Tether},
    walk::FOOTSTEP_DISTANCE,
};

use self::{
    air::Air, crowd::GiveWay, jump::JumpMemory, mode::Mode, one_way::OneWayMemory, slide::Slide,
    step::Step,
};
use crate::{
    Command, World,
    dynamics::Physics,
    gravity::Gravity,
    math::{Pose, Quat, Vec3},
    solids::{Nearby, PartId},
};
use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A push that lifts by less than this, in m/s, does not break contact with the ground.
const LIFT_OFF_SPEED: f32 = 1.0;

/// A character's whole state. Clone it to try a move and come back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    /// The standing capsule's centre.
    centre: Vec3,
    /// How far the head is lowered.
    crouch: f32,
    /// Its Y is the capsule's axis and its Z the heading.
    rotation: Quat,
    pitch: f32,
    /// The velocity from walking, at right angles to `up`. Input steers only this part.
    walk_velocity: Vec3,
    /// The rest of the velocity: the ground's, or what gravity and pushes have given.
    momentum: Vec3,
    /// The part of `walk_velocity` that dynamic bodies gave it in the last tick.
    shove: Vec3,
    /// Sampled at the end of the last tick. `None` before the first.
    gravity: Option<Gravity>,
    /// Away from gravity, or the capsule's axis where there is none.
    up: Vec3,
    /// The velocity that the current field had in the last tick.
    field_velocity: Vec3,
    /// How fast the capsule is turning upright, in radians a second.
    upright_speed: f32,
    mode: Mode,
    /// Code has pushed it, and its feet have not yet taken that up.
    is_skidding: bool,
    slide: Slide,
    tether: Tether,
    jump: JumpMemory,
    give_way: Option<GiveWay>,
    overlaps_character: bool,
    one_way: OneWayMemory,
    /// What is squeezing the character. These are ignored until they no longer overlap it.
    crushers: ArrayVec<PartId, 4>,
    /// What has appeared round the character. These are ignored until it has left them.
    appeared_round: SmallVec<[PartId; 2]>,
}

impl Motor {
    /// A character in the air, with its capsule's centre at `pose`.
    pub fn new(pose: Pose, velocity: Vec3) -> Self {
        Self {
            centre: pose.translation,
            crouch: 0.0,
            rotation: pose.rotation,
            pitch: 0.0,
            walk_velocity: Vec3::ZERO,
            momentum: velocity,
            shove: Vec3::ZERO,
            gravity: None,
            up: pose.rotation * Vec3::Y,
            field_velocity: Vec3::ZERO,
            upright_speed: 0.0,
            mode: Mode::Air(Air::Free),
            is_skidding: false,
            slide: Slide::default(),
            tether: Tether::default(),
            jump: JumpMemory::default(),
            give_way: None,
            overlaps_character: false,
            one_way: OneWayMemory::default(),
            crushers: ArrayVec::new(),
            appeared_round: SmallVec::new(),
        }
    }

    /// Advances by one tick of `dt` seconds, through which the world has already been advanced.
    /// Dynamic bodies are only obstacles.
    pub fn step(
        &mut self,
        settings: &Settings,
        command: Command,
        world: &World,
        nearby: &mut Nearby,
        dt: f32,
    ) -> Report {
        self.step_with(settings, command, (world, None), nearby, dt)
    }

    /// The same, and exchanges momentum with the dynamic bodies if there is a physics engine.
    pub fn step_with(
        &mut self,
        settings: &Settings,
        command: Command,
        world: (&World, Option<&dyn Physics>),
        nearby: &mut Nearby,
        dt: f32,
    ) -> Report {
        let mut step = Step::begin(self, settings, world, nearby, dt);
        let carry = step.ride();
        step.duck(command, carry);
        step.end_slide();
        let stance = step.stance(true);
        step.look(command);
        step.steer(command);
        step.try_jump(command);
        let carry = step.exchange_momentum(stance, carry);
        step.travel(carry);
        step.leave_other_characters();
        step.finish()
    }

    /// Advances by one tick for a caller that does its own walking and falling with
    /// [`Self::move_by`]. The character only looks about, rides, is pushed and turns upright.
    pub fn idle(
        &mut self,
        settings: &Settings,
        command: Command,
        world: (&World, Option<&dyn Physics>),
        nearby: &mut Nearby,
        dt: f32,
    ) -> Report {
        self.walk_velocity = Vec3::ZERO;
        let mut step = Step::begin(self, settings, world, nearby, dt);
        let carry = step.ride();
        step.duck(command, carry);
        step.look(command);
        step.is_dropping = step.motor.jump.press_drop(command.drop);
        let carry = step.exchange_momentum(step.stance(false), carry);
        step.drift(carry);
        step.leave_other_characters();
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
        let displacement = step.motor.yielded(displacement);
        // Only its direction has a meaning.
        step.report.wish_velocity = displacement;
        step.displace(displacement);
        step.finish()
    }

    /// Adjusts the capsule's centre and rotation, keeping its velocity and its ground.
    pub fn set_pose(&mut self, pose: Pose) {
        self.centre = pose.translation;
        self.rotation = pose.rotation.normalize();
    }

    /// The standing capsule's centre and rotation.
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

    /// The direction away from gravity, or the capsule's axis where there is none.
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// How far the character looks up, in radians.
    pub fn pitch(&self) -> f32 {
        self.pitch
    }

    /// On a slope, this leaves out the rise and fall of a walk, but not of a slide.
    pub fn velocity(&self) -> Vec3 {
        self.slide_velocity() + self.momentum
    }

    /// The velocity over the ground, or in the air that within the field.
    pub fn own_velocity(&self) -> Vec3 {
        if self.ground().is_some() {
            self.slide_velocity()
        } else {
            self.velocity() - self.field_velocity
        }
    }

    /// The part of the velocity that input steers.
    pub fn walk_velocity(&self) -> Vec3 {
        self.walk_velocity
    }

    /// The part of the velocity that is not from walking.
    pub fn momentum(&self) -> Vec3 {
        self.momentum
    }

    /// What the character stands on. The normal is a walkable one, even on the edge of a step.
    pub fn ground(&self) -> Option<Contact> {
        match self.mode {
            Mode::Walk(walk) => Some(walk.ground),
            Mode::Air(_) => None,
        }
    }

    /// Whether something is squeezing the character.
    pub fn is_crushed(&self) -> bool {
        !self.crushers.is_empty()
    }

    /// The gravity at the capsule's centre.
    pub fn gravity(&self) -> Gravity {
        self.gravity.unwrap_or_default()
    }

    fn leave_ground(&mut self) {
        if self.mode != Mode::Air(Air::Guided) {
            self.mode = Mode::Air(Air::Free);
        }
        self.jump.end_coyote_time();
    }
}

#[cfg(test)]
mod step_tests;
#[cfg(test)]
mod tests;
