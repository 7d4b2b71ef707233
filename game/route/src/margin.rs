//! Whether a jump leaves room for a person's errors of timing and aim.

use crate::leg::{Action, Leg, Runner};
use planetwalk_motion::{
    Angle, Command,
    math::{Pose, Quat, Travel},
    motor::Event,
    rails::Mount,
    timeline::Puppet,
};

/// A forgiving jump still lands when it is taken this many seconds early or late.
pub const TIMING_ERROR: f32 = 0.1;
/// And when it is aimed this many degrees to either side, for the whole of its flight.
pub const AIM_ERROR: f32 = 5.0;

/// A jump as it was meant to go.
struct Model {
    /// The puppet when the key is pressed early, on time and late.
    take_offs: [Puppet; 3],
    /// Where it comes down, or the target that it ends at.
    landing: Mount,
    landing_tick: u64,
}

impl Runner<'_> {
    /// The leg to try in place of `leg`. A forgiving jump has a run-up, so that there is a moment
    /// before it at which it could be taken, and leaves the ground before the edge.
    pub fn with_margin(&mut self, from: &Puppet, leg: Leg) -> Leg {
        let slack = self.slack();
        let run_up = match leg.action {
            _ if !self.quest.is_forgiving => return leg,
            Action::Jump => slack,
            Action::Leap => match self.run(&mut from.clone(), &leg).take_off {
                Some(edge) => edge.saturating_sub(slack).max(slack),
                None => return Leg { action: Action::Walk, ..leg },
            },
            _ => return leg,
        };
        Leg { action: Action::Jump, run_up, ..leg }
    }

    /// Whether a leg is as forgiving as the quest asks.
    pub fn allows(&mut self, from: &Puppet, leg: Leg) -> bool {
        if !self.quest.is_forgiving || leg.action != Action::Jump {
            return true;
        }
        let commands: Vec<_> = self.record(from, &[leg]).into_iter().map(|(it, _)| it).collect();
        self.forgives(from, &commands)
    }

    /// Whether the first jump that `commands` make survives every error.
    pub fn forgives(&mut self, from: &Puppet, commands: &[Command]) -> bool {
        let Some(model) = self.model(from, commands) else { return true };
        let [early, on_time, late] = &model.take_offs;
        let askew = [early, late, on_time].map(|it| [(it, AIM_ERROR), (it, -AIM_ERROR)]);
        let mut errors = askew.into_iter().flatten().chain([(early, 0.0), (late, 0.0)]);
        errors.all(|(take_off, degrees)| self.lands(&model, take_off.clone(), degrees))
    }

    fn slack(&self) -> u32 {
        (TIMING_ERROR / self.timeline.dt()).round() as u32
    }

    fn model(&mut self, from: &Puppet, commands: &[Command]) -> Option<Model> {
        let (mut puppet, mut before, mut commands) = (from.clone(), Vec::new(), commands.iter());
        let mut stride = Command::default();
        for &command in commands.by_ref() {
            before.push(puppet.clone());
            if self.timeline.step(&mut puppet, command).events.contains(&Event::Jumped) {
                break;
            }
            stride = Command { jump: false, turn: Angle::default(), ..command };
        }
        let on_time = before.pop().filter(|_| puppet.motor.ground().is_none())?;
        let early = before.get(before.len().saturating_sub(self.slack() as usize));
        let early = early.unwrap_or(&on_time).clone();
        let mut late = on_time.clone();
        (0..self.slack()).for_each(|_| _ = self.timeline.step(&mut late, stride));

        let mut end = None;
        for &command in commands {
            let from = puppet.motor.pose();
            self.timeline.step(&mut puppet, command);
            let body = Travel { from, to: puppet.motor.pose() };
            end = self.met(self.quest.targets, body, puppet.tick).map(|mark| mark.mount);
            end = end.filter(|_| !self.quest.must_survive);
            if end.is_some() || puppet.motor.ground().is_some() {
                break;
            }
        }
        Some(Model {
            take_offs: [early, on_time, late],
            landing: end.unwrap_or_else(|| self.spot(&puppet, puppet.feet())),
            landing_tick: puppet.tick,
        })
    }

    /// Whether it comes down a plain walk from where it should have.
    fn lands(&mut self, model: &Model, mut puppet: Puppet, degrees: f32) -> bool {
        let place = self.timeline.place(model.landing, model.landing_tick);
        let swerve = Quat::from_axis_angle(puppet.motor.up(), degrees.to_radians());
        let aim = puppet.feet() + swerve * (place.translation - puppet.feet());
        let pose = model.landing.pose * Pose::from_translation(place.inverse_transform_point(aim));
        let jump = Leg::new(Action::Jump, Mount { pose, ..model.landing });
        for leg in [jump, Leg::new(Action::Walk, model.landing)] {
            let outcome = self.run(&mut puppet, &Leg { passes_through: true, ..leg });
            if !outcome.is_safe || (outcome.has_touched && !self.quest.must_survive) {
                return outcome.is_safe;
            }
        }
        self.is_at(&puppet, model.landing)
    }
}
