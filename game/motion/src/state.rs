//! All that a tick changes. It is small and plain, so clone it to try a move and come back.

use crate::{Clock, Motor, math::Vec3, motor::Settings, pads::PadId};
use smallvec::SmallVec;

/// One moment of play in a [`Level`](crate::Level).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub clock: Clock,
    /// They move in this order.
    pub characters: SmallVec<[CharacterState; 1]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CharacterState {
    pub motor: Motor,
    pub settings: Settings,
    /// The pad that its feet are at.
    pub pad: Option<PadId>,
}

impl State {
    /// A state with one character, as forecasts and the route search use.
    pub fn single(clock: Clock, character: CharacterState) -> Self {
        Self { clock, characters: SmallVec::from_buf([character]) }
    }

    /// The first character.
    #[inline]
    pub fn player(&self) -> &CharacterState {
        &self.characters[0]
    }
}

impl CharacterState {
    /// The lowest point of its capsule.
    pub fn feet(&self) -> Vec3 {
        self.motor.feet(&self.settings)
    }
}
