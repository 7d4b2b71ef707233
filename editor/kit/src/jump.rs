//! One jump, slide or swing of a level's player, made by the game's own motor.

use crate::prelude::*;
use fyroxed_base::FIXED_TIMESTEP as TICK;
use planetwalk_kit::{Angle, Axis, Command, Forecast, Puppet};
use planetwalk_motion::math;

/// The most seconds that are spent finding footing, gathering speed and flying.
const LONGEST_SETTLING: f32 = 0.3;
const LONGEST_RUN_UP: f32 = 3.0;
const LONGEST_FLIGHT: f32 = 12.0;
const LONGEST_SLIDE: f32 = 10.0;
const LONGEST_SWING: f32 = 6.0;
/// A slide is over once it has slowed to this share of walking speed.
const SPENT_SLIDE: f32 = 0.7;

/// How a jump is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    /// From rest, with only the jump key held.
    Standing,
    /// At top speed, with forward and sprint held throughout.
    Running,
    /// From top speed, sliding until the ground falls away or the speed is spent. It does not jump.
    Sliding,
    /// A running jump that takes the anchor most nearly ahead, and lets go as it passes it.
    Swinging,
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
    /// faces. `None` if it cannot stand there, or cannot make that move. This advances the forecast.
    pub fn trace(
        forecast: &mut Forecast,
        mut puppet: Puppet,
        feet: Isometry3<f32>,
        gait: Gait,
    ) -> Option<Self> {
        puppet.place(feet.translation.vector, feet.rotation);
        let mut run = Run { forecast, puppet, commands: Vec::new(), path: Vec::new() };
        run.hold(Command::default(), LONGEST_SETTLING, Puppet::is_grounded);
        run.puppet.is_grounded().then_some(())?;
        let mut keys = Command::default();
        if gait != Gait::Standing {
            keys = Command { forward: Axis::FULL, sprint: true, ..keys };
            run.hold(keys, LONGEST_RUN_UP, |it| is_at_top_speed(it) || !it.is_grounded());
        }
        run.path = vec![run.puppet.feet()];
        match gait {
            Gait::Standing | Gait::Running => keys.jump = true,
            Gait::Sliding => run.slide(keys)?,
            Gait::Swinging => run.swing(Command { jump: true, ..keys })?,
        }
        run.hold(keys, LONGEST_FLIGHT, Puppet::is_grounded);
        Some(Self { lands: run.puppet.is_grounded(), commands: run.commands, path: run.path })
    }

    /// The time that the path takes, in seconds.
    pub fn seconds(&self) -> f32 {
        (self.path.len() - 1) as f32 * TICK
    }
}

/// A move that is being traced.
struct Run<'a> {
    forecast: &'a mut Forecast,
    puppet: Puppet,
    commands: Vec<Command>,
    path: Vec<Vec3>,
}

impl Run<'_> {
    /// Holds the keys for a tick, and then until `is_done`.
    fn hold(&mut self, keys: Command, seconds: f32, is_done: impl Fn(&Puppet) -> bool) {
        for _ in 0..((seconds / TICK) as u32).max(1) {
            self.forecast.step(&mut self.puppet, keys);
            self.commands.push(keys);
            self.path.push(self.puppet.feet());
            if is_done(&self.puppet) {
                break;
            }
        }
    }

    fn slide(&mut self, keys: Command) -> Option<()> {
        let settings = self.puppet.state().player().settings;
        let is_spent = |it: &Puppet| {
            it.state().player().motor.own_velocity().length() < SPENT_SLIDE * settings.speed
        };
        settings.can_slide.then(|| {
            self.hold(Command { slide: true, ..keys }, LONGEST_SLIDE, |it| {
                !it.is_grounded() || is_spent(it)
            });
        })
    }

    fn swing(&mut self, keys: Command) -> Option<()> {
        let (state, timeline) = (self.puppet.state(), self.forecast.timeline());
        let (motor, settings) = (&state.player().motor, &state.player().settings);
        let (pose, (eye, _)) = (motor.pose(), motor.line_of_sight(settings, Command::default()));
        let anchors = timeline.level().anchors.iter().filter(|_| settings.can_tether);
        let in_range = anchors.filter_map(|anchor| {
            let at = timeline.place(anchor.mount, state.now()).translation;
            (at.distance(pose.translation) < anchor.range)
                .then(|| pose.rotation.inverse() * (at - eye))
        });
        let bearing = |own: &math::Vec3| own.x.atan2(own.z);
        let own = in_range
            .filter(|own| own.z > 0.0)
            .min_by(|a, b| bearing(a).abs().total_cmp(&bearing(b).abs()))?;
        let tilt = own.y.atan2(own.x.hypot(own.z)) - motor.pitch();
        let [turn, look_up] = [bearing(&own), tilt].map(|it| Angle::from_degrees(it.to_degrees()));
        let ahead = pose.rotation * own.with_y(0.0);

        let keys = Command { tether: true, ..keys };
        self.hold(Command { turn, look_up, ..keys }, TICK, |_| true);
        self.puppet.state().player().motor.tether().rope?;
        self.hold(keys, LONGEST_SWING, |it| {
            let motor = &it.state().player().motor;
            let has_passed = |at: math::Vec3| (at - motor.pose().translation).dot(ahead) < 0.0;
            motor.tether().rope.is_none_or(|rope| has_passed(rope.to))
        });
        Some(())
    }
}

fn is_at_top_speed(puppet: &Puppet) -> bool {
    let player = puppet.state().player();
    let own_velocity = player.motor.velocity() - player.motor.momentum();
    own_velocity.length() >= 0.99 * player.settings.speed * player.settings.sprint
}
