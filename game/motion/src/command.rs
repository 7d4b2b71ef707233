//! What a character is asked to do for one tick.

use serde::{Deserialize, Serialize};

/// One tick of input. Devices, replays, scenarios and code all produce this type, and it is
/// quantised so that a recording plays back exactly.
///
/// It may gain fields, so end a literal with `..Command::default()`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Command {
    /// Walk forward, or back if negative.
    pub forward: Axis,
    /// Step to the right, or turn right under tank steering.
    pub right: Axis,
    /// Turn to the left by this much.
    pub turn: Angle,
    /// Look up by this much.
    pub look_up: Angle,
    /// The jump key is down. A jump fires on the tick that this becomes true.
    pub jump: bool,
    /// The drop key is down. Each press passes through one one-way platform.
    pub drop: bool,
    /// The sprint key is down.
    pub sprint: bool,
    /// The slide key is down. In the air it dives.
    #[serde(default)]
    pub slide: bool,
    /// The tether key is down. Each press takes one anchor.
    #[serde(default)]
    pub tether: bool,
    /// The tether takes anchors that are further from the line of sight, as suits a gamepad.
    #[serde(default)]
    pub wide_aim: bool,
    /// The key that asks for the last checkpoint is down. It is for a game's rules: no character
    /// acts on it.
    #[serde(default)]
    pub respawn: bool,
}

/// A stick's deflection from -1 to 1, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Axis(i8);

impl Axis {
    /// Full deflection.
    pub const FULL: Self = Self(100);

    /// The nearest deflection to `value`. One that is not a number gives none.
    pub fn new(value: f32) -> Self {
        Self((value.clamp(-1.0, 1.0) * 100.0).round() as i8)
    }

    /// The deflection, from -1 to 1.
    pub fn value(self) -> f32 {
        (f32::from(self.0) / 100.0).clamp(-1.0, 1.0)
    }
}

/// An angle of up to a half turn either way, in steps of 1/180 of a degree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Angle(i16);

impl Angle {
    const STEPS_PER_DEGREE: f32 = 180.0;

    /// The nearest angle to `degrees`.
    pub fn from_degrees(degrees: f32) -> Self {
        Self((degrees.clamp(-180.0, 180.0) * Self::STEPS_PER_DEGREE).round() as i16)
    }

    /// Takes as much as it can hold out of `degrees` and leaves the rest, so that slow turning is
    /// not rounded away.
    pub fn take_from(degrees: &mut f32) -> Self {
        let angle = Self::from_degrees(*degrees);
        *degrees -= angle.degrees();
        angle
    }

    /// The angle in degrees.
    pub fn degrees(self) -> f32 {
        f32::from(self.0) / Self::STEPS_PER_DEGREE
    }

    /// The angle in radians.
    pub fn radians(self) -> f32 {
        self.degrees().to_radians()
    }
}
