//! Sticks: their dead zones, and their directions as buttons.

use crate::controls::PadControl;
use fyrox::core::algebra::Vector2;

/// Few sticks reach 1 in every direction, so this much counts as all the way.
const FULL_TILT: f32 = 0.95;
/// A direction is pressed past the first tilt and released below the second, so that a stick which
/// trembles at one of them does not chatter.
const PRESS: f32 = 0.5;
const RELEASE: f32 = 0.3;

/// Each direction, its stick, and its vector to the right and up.
const DIRECTIONS: [(PadControl, Stick, [f32; 2]); 8] = [
    (PadControl::LeftStickUp, Stick::Left, [0.0, 1.0]),
    (PadControl::LeftStickDown, Stick::Left, [0.0, -1.0]),
    (PadControl::LeftStickLeft, Stick::Left, [-1.0, 0.0]),
    (PadControl::LeftStickRight, Stick::Left, [1.0, 0.0]),
    (PadControl::RightStickUp, Stick::Right, [0.0, 1.0]),
    (PadControl::RightStickDown, Stick::Right, [0.0, -1.0]),
    (PadControl::RightStickLeft, Stick::Right, [-1.0, 0.0]),
    (PadControl::RightStickRight, Stick::Right, [1.0, 0.0]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

impl Stick {
    /// The stick that a control is a direction of.
    pub fn of(control: PadControl) -> Option<Self> {
        DIRECTIONS.iter().find(|(it, ..)| *it == control).map(|&(_, stick, _)| stick)
    }
}

#[derive(Debug, Default)]
pub(super) struct Sticks {
    pub dead_zone: f32,
    /// The two sticks, as reported.
    raw: [Vector2<f32>; 2],
    /// A stick presses one direction at a time, so that a slanting push makes one move in a menu.
    pressed: [Option<PadControl>; 2],
}

impl Sticks {
    /// Returns the direction that was pressed, and the one that is now.
    pub fn set(&mut self, stick: Stick, raw: Vector2<f32>) -> [Option<PadControl>; 2] {
        if raw.norm().is_finite() {
            self.raw[stick as usize] = raw;
        }
        let push = |control| self.push(control).unwrap_or(0.0);
        let was = self.pressed[stick as usize];
        let own = DIRECTIONS.iter().filter(|(_, of, _)| *of == stick).map(|&(control, ..)| control);
        let furthest = own.max_by(|&a, &b| push(a).total_cmp(&push(b)));
        let now = was.filter(|&it| push(it) > RELEASE).or(furthest.filter(|&it| push(it) > PRESS));
        self.pressed[stick as usize] = now;
        [was, now]
    }

    pub fn centre(&mut self) {
        *self = Self { dead_zone: self.dead_zone, ..Self::default() };
    }

    /// How far a stick is pushed in a direction, from 0 to 1. `None` for a button.
    pub fn push(&self, direction: PadControl) -> Option<f32> {
        let (_, stick, way) = DIRECTIONS.iter().find(|(control, ..)| *control == direction)?;
        Some(self.tilt(*stick).dot(&Vector2::from(*way)).max(0.0))
    }

    /// The dead zone is round and the rest of the travel is stretched, so that no direction is
    /// favoured and slow speeds can be reached.
    fn tilt(&self, stick: Stick) -> Vector2<f32> {
        let raw = self.raw[stick as usize];
        let length = ((raw.norm() - self.dead_zone) / (FULL_TILT - self.dead_zone)).clamp(0.0, 1.0);
        raw.try_normalize(0.0).unwrap_or_default() * length
    }
}
