//! The switches that the Level panel holds on or off. Only forecasts know of them, never the scene.

use crate::prelude::*;
use planetwalk_kit::Forecast;
use std::{cell::RefCell, rc::Rc};

/// A switch, and whether it is held on.
type Hold = (Handle<Node>, bool);

/// The open scene's held switches. Clones share them.
#[derive(Clone, Default)]
pub struct HeldSwitches(Rc<RefCell<Vec<Hold>>>);

impl HeldSwitches {
    /// Whether every switch is left alone.
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    /// Holds them in a forecast of the open scene.
    pub fn apply(&self, forecast: &mut Forecast) {
        for &(switch, is_on) in self.0.borrow().iter() {
            forecast.hold_switch(switch, is_on);
        }
    }

    pub(crate) fn get(&self, switch: Handle<Node>) -> Option<bool> {
        self.0.borrow().iter().find(|(held, _)| *held == switch).map(|&(_, is_on)| is_on)
    }

    /// `None` leaves the switch alone.
    pub(crate) fn set(&self, switch: Handle<Node>, is_on: Option<bool>) {
        self.retain(|held| held != switch);
        self.0.borrow_mut().extend(is_on.map(|is_on| (switch, is_on)));
    }

    pub(crate) fn retain(&self, keeps: impl Fn(Handle<Node>) -> bool) {
        self.0.borrow_mut().retain(|&(switch, _)| keeps(switch));
    }
}
