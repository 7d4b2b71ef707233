//! Switches, what they power, and ground that crumbles.
//!
//! [`Wiring`] is part of the level, and [`PowerState`] of the state. The lists of the two are in the
//! same order. Touches change switches as a tick ends, and power follows as the next begins.

mod crumble;
mod powered;
mod switch;

pub use self::{
    crumble::{Crumble, CrumbleState},
    powered::{Powered, PoweredState},
    switch::{Mode, Switch, SwitchId, SwitchState, Touches},
};

use crate::{
    movers::{MoverClock, MoverId},
    presence::PresenceId,
};
use serde::{Deserialize, Serialize};

/// Keeps a time that is a whole number of ticks from depending on rounding.
const TIME_EPSILON: f64 = 1e-4;

/// What is connected to what. Things refer to each other by their places in these lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wiring {
    pub switches: Vec<Switch>,
    pub powered: Vec<Powered>,
    pub crumbles: Vec<Crumble>,
    /// Parents before their children.
    pub removables: Vec<Removable>,
    /// By rising mover.
    pub drives: Vec<Drive>,
}

/// A set of things that exists only while it has power, has not crumbled, and its parent exists.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Removable {
    pub id: PresenceId,
    pub parent: Option<usize>,
    pub powered: Option<usize>,
    pub crumble: Option<usize>,
}

/// A mover whose clock power controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Drive {
    pub mover: MoverId,
    pub powered: usize,
    /// See [`MoverClock::far_end`].
    pub far_end: Option<f64>,
    /// When the mover's track was made. A new track has a new clock.
    pub track_start: f64,
}

/// Whether a [`Removable`] exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    pub is_present: bool,
    /// It has appeared, and the characters have not yet been tested against it.
    pub is_new: bool,
}

/// All that switches and power have changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PowerState {
    pub switches: Vec<SwitchState>,
    pub powered: Vec<PoweredState>,
    pub crumbles: Vec<CrumbleState>,
    pub removables: Vec<Presence>,
    pub mover_clocks: Vec<MoverClock>,
}

impl Wiring {
    /// Whether there is nothing for a tick to do.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.switches.is_empty() && self.powered.is_empty() && self.crumbles.is_empty()
    }

    /// Whether some switch goes on and off by the time alone.
    pub fn has_clock(&self) -> bool {
        self.switches.iter().any(|switch| matches!(switch.mode, Mode::Clock { .. }))
    }

    /// Whether clocks alone power the thing at this place in the list.
    pub fn is_clocked(&self, powered: usize) -> bool {
        let is_clock = |&it: &usize| matches!(self.switches[it].mode, Mode::Clock { .. });
        self.powered[powered].sources.iter().flatten().all(is_clock)
    }

    /// The place of a switch in the list.
    pub fn find_switch(&self, id: SwitchId) -> Option<usize> {
        self.switches.iter().position(|switch| switch.id == id)
    }

    /// A removable and those that it is part of, nearest first.
    pub fn removables_over(&self, id: Option<PresenceId>) -> impl Iterator<Item = &Removable> {
        let own = id.and_then(|id| self.removables.iter().find(|it| it.id == id));
        std::iter::successors(own, |it| Some(&self.removables[it.parent?]))
    }
}

impl PowerState {
    /// The state at `time` of a wiring that replaces `old_wiring`. What is in both keeps its state,
    /// and the rest starts off and whole.
    pub fn new(wiring: &Wiring, (old_wiring, old): (&Wiring, &Self), time: f64) -> Self {
        fn kept<T, S: Clone>(items: &[T], states: &[S], is_same: impl Fn(&T) -> bool) -> Option<S> {
            items.iter().position(is_same).map(|place| states[place].clone())
        }
        let switch = |new: &Switch| {
            kept(&old_wiring.switches, &old.switches, |it| it.id == new.id).unwrap_or_default()
        };
        let powered = |new: &Powered| {
            kept(&old_wiring.powered, &old.powered, |it| it.id == new.id)
                .unwrap_or_else(|| PoweredState::steady(new.invert))
        };
        let crumble = |new: &Crumble| {
            kept(&old_wiring.crumbles, &old.crumbles, |it| it.id == new.id).unwrap_or_default()
        };
        let presence = |new: &Removable| {
            kept(&old_wiring.removables, &old.removables, |it| it.id == new.id)
                .unwrap_or(Presence { is_present: true, is_new: false })
        };
        let clock = |new: &Drive| {
            let is_same = |it: &Drive| Drive { powered: new.powered, ..*it } == *new;
            kept(&old_wiring.drives, &old.mover_clocks, is_same)
                .unwrap_or(MoverClock::new(new.mover, new.far_end))
        };
        let mut state = Self {
            switches: wiring.switches.iter().map(switch).collect(),
            powered: wiring.powered.iter().map(powered).collect(),
            crumbles: wiring.crumbles.iter().map(crumble).collect(),
            removables: wiring.removables.iter().map(presence).collect(),
            mover_clocks: wiring.drives.iter().map(clock).collect(),
        };
        state.advance(wiring, time, 0.0);
        state
    }

    /// Whether its lists are as long as a wiring's.
    pub fn fits(&self, wiring: &Wiring) -> bool {
        self.switches.len() == wiring.switches.len()
            && self.powered.len() == wiring.powered.len()
            && self.crumbles.len() == wiring.crumbles.len()
            && self.removables.len() == wiring.removables.len()
            && self.mover_clocks.len() == wiring.drives.len()
    }

    /// Brings a state that was saved at the time `then` to `now`, in place of `current`.
    pub fn resume(&mut self, wiring: &Wiring, current: &Self, [then, now]: [f64; 2]) {
        self.removables.clone_from(&current.removables);
        for clock in &mut self.mover_clocks {
            *clock = clock.held_at(clock.read(then));
        }
        // What a clock powers has kept time with the clock.
        for place in (0..self.powered.len()).filter(|&it| wiring.is_clocked(it)) {
            self.powered[place].clone_from(&current.powered[place]);
        }
        for (place, _) in
            wiring.drives.iter().enumerate().filter(|it| wiring.is_clocked(it.1.powered))
        {
            self.mover_clocks[place] = current.mover_clocks[place];
        }
        self.advance(wiring, now, 0.0);
    }

    /// Begins a tick of `dt` seconds at `time`.
    pub fn advance(&mut self, wiring: &Wiring, time: f64, dt: f32) {
        for (switch, state) in wiring.switches.iter().zip(&mut self.switches) {
            if let Mode::Clock { .. } = switch.mode {
                let own = wiring.removables.iter().position(|it| Some(it.id) == switch.presence);
                let is_present = own.is_none_or(|own| self.removables[own].is_present);
                state.follow_clock(switch.mode, time, is_present);
            }
        }
        for (powered, state) in wiring.powered.iter().zip(&mut self.powered) {
            state.advance(powered, powered.input(|source| self.switches[source].is_on), dt);
        }
        for (crumble, state) in wiring.crumbles.iter().zip(&mut self.crumbles) {
            state.advance(crumble, dt);
        }
        for (place, removable) in wiring.removables.iter().enumerate() {
            let is_present = removable.parent.is_none_or(|it| self.removables[it].is_present)
                && removable.powered.is_none_or(|it| self.powered[it].has_power)
                && removable.crumble.is_none_or(|it| !self.crumbles[it].is_gone());
            let old = self.removables[place];
            let is_new = is_present && (old.is_new || !old.is_present);
            self.removables[place] = Presence { is_present, is_new };
        }
        for (drive, clock) in wiring.drives.iter().zip(&mut self.mover_clocks) {
            clock.set_power(self.powered[drive.powered].has_power, time);
        }
    }

    /// Runs a tick in which nobody moves: only the `touched` switches are, and plates keep their
    /// loads.
    pub fn advance_still(&mut self, wiring: &Wiring, touched: &[SwitchId], time: f64, dt: f32) {
        self.advance(wiring, time, dt);
        for (switch, state) in wiring.switches.iter().zip(&mut self.switches) {
            if !matches!(switch.mode, Mode::Plate { .. }) {
                let characters = touched.contains(&switch.id).into();
                state.react(switch.mode, Touches { characters, ..Touches::default() }, dt);
            }
        }
    }

    /// Whether something will change by itself that will then stay as it is.
    pub fn is_settling(&self, wiring: &Wiring, time: f64) -> bool {
        let is_on_its_way =
            |it: &MoverClock| it.far_end.is_some() && it.seconds_to_rest(time) > 0.0;
        self.is_counting(wiring) || self.mover_clocks.iter().any(is_on_its_way)
    }

    /// Whether a timer, a delay or a crumbling is under way, or a switch's change is still to act.
    pub fn is_counting(&self, wiring: &Wiring) -> bool {
        let is_due = |(powered, state): (&Powered, &PoweredState)| {
            state.is_changing() || state.has_power != powered.input(|it| self.switches[it].is_on)
        };
        let is_timing = |(switch, state): (&Switch, &SwitchState)| {
            state.is_on && matches!(switch.mode, Mode::Timer { .. })
        };
        wiring.switches.iter().zip(&self.switches).any(is_timing)
            || wiring.powered.iter().zip(&self.powered).any(is_due)
            || self.crumbles.iter().any(CrumbleState::is_changing)
    }
}

#[cfg(test)]
mod tests;
