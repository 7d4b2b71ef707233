//! One leg of a route, and playing it.

use crate::{
    Mark, Quest,
    atlas::{Atlas, Range},
    pilot,
};
use planetwalk_motion::{
    Command,
    math::{Pose, Travel, Vec3, across},
    motor::{Event, Report},
    rails::Mount,
    solids::Mobility,
    timeline::{Puppet, Timeline},
};

/// The longest flight, in seconds.
const LONGEST_FLIGHT: f32 = 22.0;
/// A character this far outside the world, with nothing pulling it back, is lost.
const OUTSIDE: f32 = 3.0;
/// A flight of no more ticks than this is a hop off a bump, and not the end of a walk.
pub(crate) const HOP: u32 = 8;
/// A walk that has got no nearer for this many ticks is stuck.
const PATIENCE: u32 = 6;
/// Feet this near to a spot, in metres, are at it.
const ARRIVED: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub action: Action,
    /// Where it heads on foot.
    pub toward: Mount,
    /// Where it heads once it is in the air.
    pub landing: Mount,
    /// How many ticks it goes on foot before an [`Action::Jump`].
    pub run_up: u32,
    /// It goes on after touching a target that is to be survived.
    pub passes_through: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Walk,
    Jump,
    /// Walk until the ground ends, and jump then.
    Leap,
    Drop,
    Wait {
        until: u64,
    },
}

/// How a leg went.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outcome {
    /// It ended on the ground, or at a target that need not be survived.
    pub is_safe: bool,
    pub has_touched: bool,
    /// It got where it was heading without leaving the ground.
    pub is_plain: bool,
    /// It left the ground other than by a jump.
    pub has_fallen: bool,
    pub was_thrown: bool,
    /// How many ticks passed before it jumped.
    pub take_off: Option<u32>,
}

impl Leg {
    pub fn new(action: Action, toward: Mount) -> Self {
        Self { action, toward, landing: toward, run_up: 0, passes_through: false }
    }
}

/// Plays legs in a world of its own.
pub(crate) struct Runner<'a> {
    pub quest: &'a Quest<'a>,
    pub atlas: &'a Atlas,
    pub timeline: Timeline,
    pub has_met_loose: bool,
    recording: Option<Vec<(Command, Vec3)>>,
}

/// A leg under way.
#[derive(Default)]
struct Going {
    outcome: Outcome,
    has_jumped: bool,
    ticks: u32,

    /// Ticks in the air so far.
    flown: u32,
    /// The least distance to go so far, and the ticks since that.
    closest: Option<f32>,
    stalled: u32,
}

impl<'a> Runner<'a> {
    pub fn new(quest: &'a Quest<'a>, atlas: &'a Atlas) -> Self {
        Self {
            quest,
            atlas,
            timeline: quest.timeline.clone(),
            has_met_loose: false,
            recording: None,
        }
    }

    /// A point in the world, fixed to what a puppet stands on.
    pub fn spot(&self, puppet: &Puppet, point: Vec3) -> Mount {
        let carrier =
            puppet.motor.ground().and_then(|ground| self.timeline.carrier(ground.part.solid));
        let frame = self.timeline.place(Mount { carrier, pose: Pose::IDENTITY }, puppet.tick);
        Mount { carrier, pose: Pose::from_translation(frame.inverse_transform_point(point)) }
    }

    pub fn is_at(&self, puppet: &Puppet, spot: Mount) -> bool {
        self.timeline.place(spot, puppet.tick).translation.distance(puppet.feet()) < ARRIVED
    }

    /// Plays legs, and returns each tick's command and place.
    pub fn record(&mut self, from: &Puppet, legs: &[Leg]) -> Vec<(Command, Vec3)> {
        self.recording = Some(Vec::new());
        let mut puppet = from.clone();
        legs.iter().for_each(|leg| _ = self.run(&mut puppet, leg));
        self.recording.take().unwrap_or_default()
    }

    pub fn run(&mut self, puppet: &mut Puppet, leg: &Leg) -> Outcome {
        let mut going = Going::default();
        loop {
            let command = self.command(puppet, leg, &going);
            let before = puppet.motor.pose();
            let report = self.timeline.step(puppet, command);
            if let Some(recording) = &mut self.recording {
                recording.push((command, puppet.motor.pose().translation));
            }
            let body = Travel { from: before, to: puppet.motor.pose() };
            if self.is_fatal(puppet, &report, body, going.flown) {
                return Outcome { has_touched: false, ..going.outcome };
            }
            going.outcome.has_touched |= self.met(self.quest.targets, body, puppet.tick).is_some();
            if report.events.contains(&Event::Jumped) {
                (going.has_jumped, going.outcome.take_off) = (true, Some(going.ticks));
            }
            going.ticks += 1;
            let is_grounded = puppet.motor.ground().is_some();
            if !is_grounded {
                going.outcome.has_fallen |= !going.has_jumped;
                going.outcome.was_thrown |= puppet.pad.is_some();
                going.flown += 1;
            }
            // The next leg's press only counts after a tick with the key up.
            let can_end = is_grounded && !command.jump && !command.drop;
            let has_won = going.outcome.has_touched
                && ((can_end && !leg.passes_through) || !self.quest.must_survive);
            if has_won || (can_end && self.is_over(puppet, leg, &mut going)) {
                return Outcome { is_safe: true, ..going.outcome };
            }
            going.stalled += u32::from(is_grounded);
            if going.stalled > 600 && !matches!(leg.action, Action::Wait { .. }) {
                return going.outcome;
            }
        }
    }

    fn command(&self, puppet: &Puppet, leg: &Leg, going: &Going) -> Command {
        let (motor, dt) = (&puppet.motor, self.timeline.dt());
        let is_grounded = motor.ground().is_some();
        if matches!(leg.action, Action::Wait { .. }) {
            return Command::default();
        }
        let travel =
            self.timeline.travel(if is_grounded { leg.toward } else { leg.landing }, puppet.tick);
        let (to, from) = (travel.to.translation, travel.from.translation);
        let wish = pilot::homing(puppet, to - puppet.feet(), (to - from) / dt);
        let is_vertical = across(to - puppet.feet(), motor.up()).length() < 0.2;
        let wish = if is_vertical && is_grounded && leg.action != Action::Walk {
            Vec3::ZERO
        } else {
            wish
        };
        let is_aimed = puppet.settings.tank_turn.is_none()
            || is_vertical
            || pilot::bearing(puppet, wish).abs() < 0.05;
        let is_fresh = !going.has_jumped && going.flown == 0;
        let takes_off = match leg.action {
            Action::Jump => {
                is_aimed && (going.ticks == leg.run_up || (is_fresh && going.ticks > leg.run_up))
            }
            Action::Leap => !going.has_jumped && going.flown == 1,
            _ => false,
        };
        // Some characters jump less high if the key is let go early.
        let is_rising = going.has_jumped
            && !is_grounded
            && (going.flown as f32) * dt < Range::of(puppet).seconds / 2.0;
        Command {
            jump: takes_off || (is_rising && puppet.settings.jump_release < 1.0),
            drop: leg.action == Action::Drop && is_fresh && going.stalled == 0,
            ..pilot::steer(puppet, wish, dt)
        }
    }

    /// Whether a leg is done, now that the puppet is on the ground.
    fn is_over(&self, puppet: &Puppet, leg: &Leg, going: &mut Going) -> bool {
        if let Action::Wait { until } = leg.action {
            return puppet.tick >= until;
        }
        if leg.action == Action::Jump && going.ticks <= leg.run_up && going.flown <= HOP {
            return false;
        }

        if going.has_jumped || going.flown > if leg.action == Action::Walk { HOP } else { 0 } {
            return true;
        }
        let offset = self.timeline.place(leg.toward, puppet.tick).translation - puppet.feet();
        let level = across(offset, puppet.motor.up());
        if level.length() < 0.7 * Range::of(puppet).speed * self.timeline.dt() {
            going.outcome.is_plain = going.flown == 0;
            return true;
        }
        let is_turning = puppet.settings.tank_turn.is_some_and(|rate| rate > 0.0)
            && pilot::bearing(puppet, level).abs() > 0.05;
        if going.closest.is_none_or(|closest| offset.length() < closest - 0.01) {
            (going.closest, going.stalled) = (Some(offset.length()), 0);
        }
        // Slow acceleration needs time to turn a walk round.
        let sluggish =
            Range::of(puppet).speed / puppet.settings.ground_acceleration / self.timeline.dt();
        !is_turning && going.stalled > PATIENCE + 2 * sluggish.min(200.0) as u32
    }

    fn is_fatal(&mut self, puppet: &Puppet, report: &Report, body: Travel, flown: u32) -> bool {
        let solids = &self.timeline.world().solids;
        let mut touched = report.contacts.iter().copied().chain(puppet.motor.ground());
        let is_loose = touched
            .any(|c| solids.get(c.part.solid).is_some_and(|s| s.mobility == Mobility::Loose));
        self.has_met_loose |= is_loose;
        let at = body.to.translation;
        let way_back = at.clamp(self.atlas.bounds.mins, self.atlas.bounds.maxs) - at;
        let is_lost = way_back.length_squared() > OUTSIDE * OUTSIDE
            && way_back.dot(puppet.motor.pull().acceleration) <= 0.0
            && way_back.dot(puppet.motor.velocity()) <= 0.0
            && (puppet.motor.pull().field.is_none() || way_back.length() > 4.0 * OUTSIDE)
            && puppet.motor.velocity().dot(puppet.motor.up()) <= 0.0;
        is_lost
            || (is_loose && !self.quest.may_touch_loose && puppet.tick > self.quest.start.tick + 30)
            || puppet.motor.is_crushed()
            || flown as f32 * self.timeline.dt() > LONGEST_FLIGHT
            || self.met(self.quest.hazards, body, puppet.tick).is_some()
    }

    /// The first of `marks` that a body touches during a tick.
    pub fn met<'m>(&self, marks: &'m [Mark], body: Travel, tick: u64) -> Option<&'m Mark> {
        let slack =
            self.quest.start.settings.height + body.from.translation.distance(body.to.translation);
        marks.iter().find(|mark| {
            let is_far = mark.mount.carrier.is_none()
                && mark.mount.pose.translation.distance(body.to.translation) > mark.reach + slack;
            !is_far && (mark.is_touched)(self.timeline.travel(mark.mount, tick), body)
        })
    }
}
