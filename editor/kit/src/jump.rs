//! One jump of a level's player, made by the game's own motor.

use crate::prelude::*;
use fyroxed_base::FIXED_TIMESTEP as TICK;
use planetwalk_kit::{Axis, Command, Forecast, Puppet};

/// The most seconds that are spent finding footing, gathering speed and flying.
const LONGEST_SETTLING: f32 = 0.3;
const LONGEST_RUN_UP: f32 = 3.0;
const LONGEST_FLIGHT: f32 = 12.0;

/// How a jump is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// From rest, with only the jump key held.
    Standing,
    /// At top speed, with forward and sprint held throughout.
    Running,
}

/// A jump from its start to its landing.
#[derive(Clone, Debug)]
pub struct Jump {
    /// The command of each tick, from when the puppet is placed.
    pub commands: Vec<Command>,
    /// The feet at take-off, and after each tick of the flight.
    pub path: Vec<Vec3>,
    /// Whether the path ends on ground.
    pub lands: bool,
}

impl Jump {
    /// Puts the puppet's feet at a pose, at the forecast's present tick, and has it jump the way it
    /// faces. `None` if it cannot stand there. This advances the forecast.
    pub fn trace(
        forecast: &mut Forecast,
        mut puppet: Puppet,
        feet: Isometry3<f32>,
        gait: Gait,
    ) -> Option<Self> {
        puppet.place(feet.translation.vector, feet.rotation);
        let mut commands = Vec::new();
        // Holds the keys until `is_done`, and gives the feet after each tick.
        let mut hold = |puppet: &mut Puppet, keys, seconds: f32, is_done: fn(&Puppet) -> bool| {
            let mut path = Vec::new();
            while path.is_empty() || (!is_done(puppet) && (path.len() as f32) < seconds / TICK) {
                forecast.step(puppet, keys);
                commands.push(keys);
                path.push(puppet.feet());
            }
            path
        };

        let mut keys = Command::default();
        hold(&mut puppet, keys, LONGEST_SETTLING, Puppet::is_grounded);
        if !puppet.is_grounded() {
            return None;
        }
        if gait == Gait::Running {
            keys.forward = Axis::FULL;
            keys.sprint = true;
            hold(&mut puppet, keys, LONGEST_RUN_UP, |it| is_at_top_speed(it) || !it.is_grounded());
        }
        let mut path = vec![puppet.feet()];
        keys.jump = true;
        path.extend(hold(&mut puppet, keys, LONGEST_FLIGHT, Puppet::is_grounded));
        Some(Self { commands, path, lands: puppet.is_grounded() })
    }

    /// The time in the air, in seconds.
    pub fn seconds(&self) -> f32 {
        (self.path.len() - 1) as f32 * TICK
    }
}

fn is_at_top_speed(puppet: &Puppet) -> bool {
    let state = puppet.clone().into_state();
    let player = state.player();
    let own_velocity = player.motor.velocity() - player.motor.momentum();
    own_velocity.length() >= 0.99 * player.settings.speed * player.settings.sprint
}
