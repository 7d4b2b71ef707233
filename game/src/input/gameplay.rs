//! Turning what is held into a character's command and look.

use super::sticks::Sticks;
use crate::controls::{Action, Binding, Bindings};
use fyrox::core::algebra::Vector2;
use planetwalk_kit::{Axis, Command, Latch};
use std::collections::HashMap;

/// Degrees a second, sideways and up, at full tilt.
const LOOK_SPEED: [f32; 2] = [190.0, 130.0];
/// A key has no half way, so it counts as this much tilt.
const KEY_TILT: f32 = 0.8;
/// A stick that stays at full tilt for `BOOST_TIME` seconds turns this much faster, for turning
/// round.
const BOOST: f32 = 0.5;
const BOOST_TIME: f32 = 0.5;

#[derive(Debug, Default)]
pub(super) struct GameplayInput {
    latches: HashMap<Binding, Latch>,
    seconds_at_full_tilt: f32,
    slide: Toggle,
    tether: Toggle,
}

/// Which actions stay on from one press to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Toggled {
    pub slide: bool,
    pub tether: bool,
}

#[derive(Debug, Default)]
struct Toggle {
    was_down: bool,
    is_on: bool,
}

impl Toggle {
    /// Whether the action is on in the next tick.
    fn sample(&mut self, is_down: bool, is_toggled: bool) -> bool {
        let is_pressed = !std::mem::replace(&mut self.was_down, is_down) && is_down;
        self.is_on = if is_toggled { self.is_on != is_pressed } else { is_down };
        self.is_on
    }
}

impl GameplayInput {
    pub fn set(&mut self, binding: Binding, is_down: bool) {
        self.latches.entry(binding).or_default().set(is_down);
    }

    /// Turns a toggled tether off, so that the next press throws the rope again.
    pub fn on_rope_released(&mut self) {
        self.tether.is_on = false;
    }

    /// The command for the next tick.
    pub fn command(&mut self, bindings: &Bindings, sticks: &Sticks, toggled: Toggled) -> Command {
        let sampled =
            self.latches.iter_mut().filter_map(|(it, latch)| latch.sample().then_some(*it));
        let down: Vec<_> = sampled.collect();
        let is = |action| bindings.of(action).any(|binding| down.contains(&binding));
        let amount = |action| amount(bindings.of(action), sticks, &down, 1.0);
        Command {
            forward: Axis::new(amount(Action::Forward) - amount(Action::Back)),
            right: Axis::new(amount(Action::Right) - amount(Action::Left)),
            jump: is(Action::Jump),
            drop: is(Action::Drop),
            sprint: is(Action::Sprint),
            respawn: is(Action::Respawn),
            slide: self.slide.sample(is(Action::Slide), toggled.slide),
            tether: self.tether.sample(is(Action::Tether), toggled.tether),
            ..Command::default()
        }
    }

    /// The degrees, to the left and up, that sticks and keys look by in this many seconds.
    pub fn look(
        &mut self,
        bindings: &Bindings,
        sticks: &Sticks,
        held: &[Binding],
        seconds: f32,
    ) -> Vector2<f32> {
        let amount = |action| amount(bindings.of(action), sticks, held, KEY_TILT);
        let tilt = Vector2::new(
            amount(Action::LookLeft) - amount(Action::LookRight),
            amount(Action::LookUp) - amount(Action::LookDown),
        )
        .cap_magnitude(1.0);
        let before = self.seconds_at_full_tilt;
        self.seconds_at_full_tilt = if tilt.x.abs() > 0.9 { before + seconds } else { 0.0 };
        let boost =
            1.0 + BOOST * (before.midpoint(self.seconds_at_full_tilt) / BOOST_TIME).min(1.0);
        // Gentle near the middle, for aiming. The curve is of the length, so it bends no direction.
        let curved = tilt * (0.3 + 0.7 * tilt.norm_squared());
        Vector2::new(curved.x * LOOK_SPEED[0] * boost, curved.y * LOOK_SPEED[1]) * seconds
    }
}

/// The largest push among some bindings. A button that is `down` counts as `pressed`.
fn amount(
    bindings: impl Iterator<Item = Binding>,
    sticks: &Sticks,
    down: &[Binding],
    pressed: f32,
) -> f32 {
    let of = |binding| {
        let push = if let Binding::Pad(control) = binding { sticks.push(control) } else { None };
        push.unwrap_or(if down.contains(&binding) { pressed } else { 0.0 })
    };
    bindings.map(of).fold(0.0, f32::max)
}
