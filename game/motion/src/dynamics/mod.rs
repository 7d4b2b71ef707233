//! Momentum between a character and the dynamic bodies round it.
//!
//! The physics engine moves dynamic bodies, and never sees a character. So each tick, the motor
//! solves the character's contacts here, together with whatever holds those bodies up, and the
//! engine is handed the [`Push`]es that result.

mod island;
mod solver;
mod supports;

pub(crate) use self::{
    island::{Island, Solution},
    solver::{End, Limit, Row},
};

use crate::{
    math::{Mat3, Pose, Travel, Vec3},
    solids::{PartId, SolidId},
};

/// What the motor asks of the physics engine.
pub trait Physics {
    /// `None` for a solid that the engine's solver does not move.
    fn body(&self, solid: SolidId) -> Option<Body>;

    /// What a contact between two colliders is like.
    fn material(&self, a: PartId, b: PartId) -> Material;

    /// Whether the engine's solver keeps two colliders apart.
    fn blocks(&self, a: PartId, b: PartId) -> bool;

    fn joints(&self, solid: SolidId) -> Vec<Joint>;
}

/// A dynamic body as the tick begins. All is on the world's axes.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub pose: Pose,
    /// Its centre of mass.
    pub centre: Vec3,
    /// Zero if it is locked in place.
    pub inverse_mass: f32,
    /// Zero about any locked axis.
    pub inverse_inertia: Mat3,
    pub velocity: Velocity,
    /// The gravity that the engine will give it.
    pub gravity: Vec3,
    /// The change of velocity that a mover has just given it, which a passenger shares.
    pub carried: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity {
    /// Of the centre of mass.
    pub linear: Vec3,
    /// Axis times radians a second.
    pub angular: Vec3,
}

impl Velocity {
    /// The velocity of the point that is `arm` from the centre of mass.
    pub fn at(self, arm: Vec3) -> Vec3 {
        self.linear + self.angular.cross(arm)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Material {
    pub friction: f32,
    pub restitution: f32,
}

/// A joint, as one of its bodies sees it. Limits and motors are left to the engine.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    pub other: SolidId,
    /// In the world. A hinge turns about its X, and a slider moves along that.
    pub frame: Pose,
    pub kind: JointKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    Ball,
    Fixed,
    Hinge,
    Slider,
}

/// What a character did to a body, directly or through others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    pub solid: SolidId,
    /// To be added before the engine's step.
    pub change: Velocity,
    /// Where the body will then go.
    pub travel: Travel,
}
