//! The legs that earn speed or carry it: slides, swings and long flights.

use crate::{
    index::JumpRange,
    keys::{Hold, Stance},
    leg::{Action, Leg},
    moves::{Candidate, Expansion, Purpose},
};
use planetwalk_motion::{
    math::{Quat, Vec3, across},
    movers::Mount,
};

/// The least length of a slide, in metres, and how long a fast one lasts, in seconds.
const SLIDE_LENGTH: f32 = 6.0;
const SLIDE_SECONDS: f32 = 0.6;
/// Ground is worth sliding down if it leans by more than this, as a sine.
const SLOPE: f32 = 0.08;
/// How long a rope is held before the search looks at letting go, at first and after that.
const FIRST_HOLD: f32 = 0.4;
const NEXT_HOLD: f32 = 0.13;
/// The most by which a fast leg turns aside, in radians.
const SWERVE: f32 = 0.7;
/// How many anchors are tried from one place.
const ANCHORS: usize = 3;
/// The cost of a leg that is one of several like it, in seconds.
const SPARE_COST: f32 = 0.4;

impl Expansion<'_, '_> {
    /// From a place where the character walks, starts slides and takes anchors.
    pub fn gain_speed(&mut self, guide: Option<Vec3>) {
        let (player, motor) = (self.from.player(), &self.from.player().motor);
        if let Some(ground) = motor.ground().filter(|_| player.settings.can_slide) {
            let lean = across(ground.normal, motor.up());
            let downhill = Some(lean).filter(|lean| lean.length() > SLOPE);
            let onward = guide.map(|guide| across(guide - player.feet(), motor.up()));
            let onward = onward.filter(|way| downhill.is_some_and(|it| it.dot(*way) > 0.0));
            for way in downhill.into_iter().chain(onward) {
                let toward = self.spot(way.normalize_or_zero() * SLIDE_LENGTH);
                self.add_fast(
                    Leg { stance: Stance::Slide, ..Leg::new(Action::Walk, toward) },
                    toward,
                    0.0,
                );
            }
        }
        self.take_anchors(guide);
    }

    /// From a place where the character has speed or a rope, goes on with it.
    pub fn carry_speed(&mut self, guide: Option<Vec3>) {
        let (player, motor) = (self.from.player(), &self.from.player().motor);
        let (velocity, up) = (motor.own_velocity(), motor.up());
        let onward = guide.and_then(|guide| across(guide - player.feet(), up).try_normalize());
        let ahead = across(velocity, up)
            .try_normalize()
            .or(onward)
            .unwrap_or(motor.pose().rotation * Vec3::Z);
        let angle = (0.2 + 0.8 * self.random.f32()) * SWERVE;
        let aside =
            [angle, -angle].map(|angle| (Quat::from_axis_angle(up, angle) * ahead, SPARE_COST));
        let onward = onward.filter(|way| way.dot(ahead) < 0.999).map(|way| (way, 0.0));
        let stances: &[_] = match player.settings.can_slide {
            true if player.settings.dive > 1.0 => &[Stance::Slide, Stance::Dive],
            true => &[Stance::Slide],
            false => &[Stance::Upright],
        };
        let flight = JumpRange::from_here(self.from).length();
        for (way, cost) in [(ahead, 0.0)].into_iter().chain(onward).chain(aside) {
            let near = self.spot(way * SLIDE_LENGTH.max(velocity.length() * SLIDE_SECONDS));
            // Where it lands is left to the flight, unless this is a turn.
            let (far, end) = (self.spot(way * 3.0 * flight), self.spot(way * flight));
            let leg = Leg { landing: far, coasts: way == ahead, ..Leg::new(Action::Walk, near) };
            if let Some(anchor) = self.held_anchor() {
                let hold = Some(Hold { anchor, ticks: self.ticks(NEXT_HOLD) });
                let estimate = self.spot(velocity * NEXT_HOLD);
                self.add_fast(Leg { hold, toward: far, ..leg }, estimate, cost - SPARE_COST);
            }
            for (spare, &stance) in (0..).zip(stances) {
                let cost = cost + SPARE_COST * spare as f32;
                if motor.ground().is_some() {
                    self.add_fast(Leg { stance, ..leg }, near, cost);
                    self.add_fast(
                        Leg { stance, action: Action::Jump, ..leg },
                        end,
                        cost + SPARE_COST,
                    );
                } else {
                    self.add_fast(Leg { stance, ..leg }, end, cost);
                }
            }
        }
        if motor.ground().is_some() {
            let stop = self.spot(ahead * -0.2);
            self.add_fast(Leg::new(Action::Walk, stop), stop, SPARE_COST);
        }
        self.take_anchors(guide);
    }

    /// Tries a slide that has left the ground again, with a jump from the edge.
    pub fn leap_from_slide(&mut self, Candidate { leg, cost, .. }: Candidate) {
        let flight = JumpRange::from_here(self.from).length();
        let estimate = self.spot(self.offset_of(leg.toward).normalize_or_zero() * flight);
        self.add_fast(Leg { action: Action::Leap, ..leg }, estimate, cost + SPARE_COST);
    }

    /// Tries a walk that was blocked again as a slide, which is lower.
    pub fn duck(&mut self, walk: Leg, far: Mount, cost: f32) {
        if self.from.player().settings.can_slide && walk.stance == Stance::Upright {
            let leg = Leg { stance: Stance::Slide, ..Leg::new(Action::Walk, far) };
            self.add_fast(leg, walk.toward, cost + SPARE_COST);
        }
    }

    fn take_anchors(&mut self, guide: Option<Vec3>) {
        let (player, timeline) = (self.from.player(), &self.runner.timeline);
        let (centre, up) = (player.motor.pose().translation, player.motor.up());
        let (flight, held) = (JumpRange::from_here(self.from).length(), self.held_anchor());
        let anchors = timeline.level().anchors.iter().enumerate();
        let anchors =
            anchors.filter(|(place, _)| player.settings.can_tether && Some(*place) != held);
        let mut near = Vec::new();
        for (place, anchor) in anchors {
            let at = timeline.place(anchor.mount, self.from.now()).translation;
            let beyond = at.distance(centre) - anchor.range;
            if beyond < flight {
                let to_go = guide.map_or(0.0, |guide| guide.distance(at));
                near.push((to_go + flight * self.random.f32(), place, at - centre, beyond));
            }
        }
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, anchor, offset, beyond) in near.into_iter().take(ANCHORS) {
            let toward = self.spot(across(offset, up) * 2.0);
            let estimate = self.spot(offset.clamp_length_max(beyond.max(0.0) + flight));
            let hold = Some(Hold { anchor, ticks: self.ticks(FIRST_HOLD) });
            let leg = Leg { hold, ..Leg::new(Action::Walk, toward) };
            self.add_fast(leg, estimate, 0.0);
            if player.motor.ground().is_some() {
                let action = if beyond > 0.0 { Action::Leap } else { Action::Jump };
                self.add_fast(
                    Leg { action, stance: Stance::of(self.from), ..leg },
                    estimate,
                    SPARE_COST,
                );
            }
        }
    }

    fn add_fast(&mut self, leg: Leg, estimate: Mount, cost: f32) {
        if leg.action == Action::Walk || self.from.player().settings.jump_speed > 0.0 {
            self.candidates.push(Candidate { leg, purpose: Purpose::Speed, estimate, cost });
        }
    }

    fn held_anchor(&self) -> Option<usize> {
        let rope = self.from.player().motor.tether().rope?;
        self.runner.timeline.level().find_anchor(rope.anchor)
    }

    fn ticks(&self, seconds: f32) -> u32 {
        (seconds / self.runner.timeline.dt()).round() as u32
    }
}
