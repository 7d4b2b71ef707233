//! All that a tick changes. It is small and plain, so clone it to try a move and come back.

use crate::{
    Clock, Motor,
    math::Vec3,
    motor::{Contact, Report, Settings},
    movers::Moment,
    pads::PadId,
    power::{PowerState, SwitchId},
    solids::Solids,
};
use smallvec::SmallVec;

/// One moment of play in a [`Level`](crate::Level).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub clock: Clock,
    /// They move in this order.
    pub characters: SmallVec<[CharacterState; 1]>,
    pub power: PowerState,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CharacterState {
    pub motor: Motor,
    pub settings: Settings,
    /// The pad that its feet are at.
    pub pad: Option<PadId>,
    /// The switches that it touched in the last tick.
    pub switches: SmallVec<[SwitchId; 2]>,
}

impl State {
    /// A state with one character, as forecasts and the route search use.
    pub fn single(clock: Clock, power: PowerState, character: CharacterState) -> Self {
        Self { clock, characters: SmallVec::from_buf([character]), power }
    }

    /// The end of the last tick, for placing what movers carry.
    #[inline]
    pub fn now(&self) -> Moment<'_> {
        Moment { clock: self.clock, mover_clocks: &self.power.mover_clocks }
    }

    /// The first character.
    #[inline]
    pub fn player(&self) -> &CharacterState {
        &self.characters[0]
    }

    /// Has a character ask those that it has just run into to give way.
    pub fn ask_way(&mut self, asker: usize, report: &Report, solids: &Solids) {
        let is_character =
            |it: &&Contact| solids.get(it.part.solid).is_some_and(|it| it.is_character);
        for contact in report.contacts.iter().filter(is_character) {
            let CharacterState { motor, settings, .. } = &self.characters[asker];
            let request =
                motor.ask_way(settings, self.clock, [-contact.normal, report.wish_velocity]);
            let mut others = self.characters.iter_mut();
            if let Some(other) =
                others.find(|it| it.settings.filter.own == Some(contact.part.solid))
            {
                other.motor.give_way(&other.settings, self.clock, request);
            }
        }
    }
}

impl CharacterState {
    /// A character that touches nothing.
    pub fn new(motor: Motor, settings: Settings) -> Self {
        Self { motor, settings, pad: None, switches: SmallVec::new() }
    }

    /// The lowest point of its capsule.
    pub fn feet(&self) -> Vec3 {
        self.motor.feet(&self.settings)
    }
}
