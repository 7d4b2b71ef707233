//! The tick. Play, forecasts and the route search all advance through [`tick`], so a mechanic that
//! is added here works in all three.

mod pads;
mod switches;
mod tethers;

use crate::{
    Command, Level, World,
    anchors::AnchorId,
    dynamics::Physics,
    math::{Pose, Travel, Vec3},
    motor::Report,
    pads::{Aim, PadId},
    power::SwitchId,
    solids::{Nearby, SolidId},
    state::{CharacterState, State},
};

/// What a tick works on.
pub struct Parts<'a> {
    pub level: &'a Level,
    pub state: &'a mut State,
    pub world: &'a mut World,
    pub nearby: &'a mut Nearby,
}

/// One character's input for a tick.
#[derive(Clone, Copy)]
pub enum Input {
    Full(Command),
    /// For a character that code moves with `Motor::move_by`. See `Motor::idle`.
    LookOnly(Command),
    /// For a character that retraces a stored path. See `Motor::retrace`.
    Retrace(Command, Pose),
}

/// Whoever runs ticks. Characters are named by their index in the [`State`].
///
/// The methods that have a default are for a running scene, where a physics engine and other
/// scripts move things too. They must not add or remove characters, pads, anchors or switches.
pub trait Host {
    fn parts(&mut self) -> Parts<'_>;

    /// Is asked once a tick for each character, just before it moves.
    fn input(&mut self, character: usize) -> Input;

    /// Where to write what happened to a character.
    fn report(&mut self, character: usize) -> &mut Report;

    /// Says in the world how the bodies and fields that are not on movers travel in this tick.
    fn place_bodies(&mut self) {}

    /// Lends the physics engine, if there is one, for a character's move.
    fn with_physics<T>(&mut self, work: impl FnOnce(Parts, Option<&dyn Physics>) -> T) -> T {
        work(self.parts(), None)
    }

    /// Follows a character that has just moved, before the next one does.
    fn after_move(&mut self, _character: usize) {}

    /// Follows what the characters may have carried, once all of them have moved.
    fn after_moves(&mut self) {}

    /// How a pad travels in this tick, if the host tracks that itself.
    fn pad_travel(&self, _pad: PadId) -> Option<Travel> {
        None
    }

    /// Where a pad throws now, if that may have changed since the level was made.
    fn pad_aim(&self, _pad: PadId) -> Option<Aim> {
        None
    }

    /// How an anchor travels in this tick, if the host tracks that itself.
    fn anchor_travel(&self, _anchor: AnchorId) -> Option<Travel> {
        None
    }

    /// How a switch travels in this tick, if the host tracks that itself.
    fn switch_travel(&self, _switch: SwitchId) -> Option<Travel> {
        None
    }

    /// The mass of a dynamic body that is not a character.
    fn mass(&self, solid: SolidId) -> Option<f32>;
}

/// Advances by `dt` seconds.
pub fn tick(host: &mut impl Host, dt: f32) {
    let is_wired = !host.parts().level.wiring.is_empty();
    if is_wired {
        switches::advance_power(host.parts(), dt);
    }
    advance_movers(host.parts(), dt);
    host.place_bodies();
    if is_wired {
        switches::pass_through_new_solids(host.parts());
    }
    for character in 0..host.parts().state.characters.len() {
        move_character(host, character);
        host.after_move(character);
    }
    host.after_moves();
    if is_wired {
        switches::crumble_ground(host.parts());
        switches::touch_switches(host);
    }
    pads::throw_from_pads(host);
}

fn advance_movers(Parts { level, state, world, .. }: Parts, dt: f32) {
    state.clock.dt = dt;
    state.clock = state.clock.at(state.clock.tick + 1);
    let needed = match &state.characters[..] {
        [CharacterState { motor, settings, .. }] => {
            let path = 4.0 * motor.velocity().length() * dt;
            let anchors = level.anchors.iter().filter(|_| settings.can_tether);
            let sight = anchors.map(|anchor| anchor.range).fold(0.0, f32::max);
            (motor.pose().translation, settings.height + settings.step_height + 3.0 + path + sight)
        }
        _ => (Vec3::ZERO, f32::INFINITY),
    };
    world.place(level, state.now(), needed);
}

fn move_character(host: &mut impl Host, index: usize) {
    let input = host.input(index);
    let tether_event = tethers::update(host, index, input);
    *host.report(index) = host.with_physics(|Parts { state, world, nearby, .. }, physics| {
        let (CharacterState { motor, settings, .. }, dt) =
            (&mut state.characters[index], state.clock.dt);
        let report = match input {
            Input::Full(command) => {
                motor.step_with(settings, command, (world, physics), nearby, dt)
            }
            Input::LookOnly(command) => motor.idle(settings, command, (world, physics), nearby, dt),
            Input::Retrace(command, to) => {
                motor.retrace(settings, (command, to), world, nearby, dt)
            }
        };
        for push in &report.pushes {
            world.solids.set_travel(push.solid, push.travel);
        }
        state.ask_way(index, &report, &world.solids);
        report
    });
    host.report(index).events.extend(tether_event);
}

#[cfg(test)]
mod tests;
