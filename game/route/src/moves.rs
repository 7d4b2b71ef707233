//! The legs that are worth trying from a place. Listing them is cheap, and most are never played.

use crate::{
    cells::{Aim, Pace, SearchStats, count},
    dodge::Dodge,
    index::{AimKind, AimTarget, JumpRange},
    keys::Stance,
    leg::{Action, Leg, LegRunner, Outcome},
};
use fastrand::Rng;
use planetwalk_motion::{
    math::{PortableMath, Pose, Quat, Vec3, across},
    movers::Mount,
    solids::{PartId, SolidId},
    state::State,
};
use std::f32::consts::TAU;

/// How far a plain walk goes. It must be enough to leave a cell of the search.
const STRIDE: f32 = 1.7;
const DIRECTIONS: u8 = 8;
/// How far a walk straight toward the target goes.
const LONG_STRIDE: f32 = 7.0;
/// How many colliders are aimed at from one place.
const AIMS: usize = 3;
/// A collider that has been stood on this often, or missed this often, is seldom aimed at again.
const ENOUGH_LANDINGS: u32 = 3;
const MAX_MISSES: u32 = 40;

/// What a candidate costs beyond its time, in seconds: for being a jump, which takes longer to
/// play, and for going to a switch that was not asked for.
const JUMP_COST: f32 = 0.6;
const SWITCH_COST: f32 = 6.0;

/// A leg that has not been played yet.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub leg: Leg,
    pub purpose: Purpose,
    /// Where it should end.
    pub estimate: Mount,
    /// Added to its rank, in seconds.
    pub cost: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// To the next cell. If that leaves the ground, `far` is the way on.
    Stride { far: Mount },
    /// Some way straight toward the target, which is `far`.
    LongStride { far: Mount },
    /// To a collider.
    Collider(PartId),
    /// To a switch, by its place in the wiring.
    Switch(usize),
    /// To a target or a pad.
    Spot,
    /// Another try at a walk to a collider, which left the ground.
    Retry(PartId),
    /// Another try at any other walk that did not go plainly, or a jump or a drop on the spot.
    Variant,
    /// To gain speed, or to go on with it.
    Speed,
    /// For something to come near, to come or to go. `None` is for anything but a solid.
    TimedWait { solid: Option<SolidId>, dodge: Option<Dodge> },
    /// For the next moment at which anything is in reach.
    IdleWait,
}

/// Lists the legs from one place.
pub(crate) struct Expansion<'a, 'b> {
    pub runner: &'a LegRunner<'b>,
    pub from: &'a State,
    pub stats: &'a SearchStats,
    /// The character has waited here, so only what has changed since is worth trying.
    pub has_waited: bool,
    pub dodge: Option<Dodge>,
    pub random: Rng,
    pub candidates: Vec<Candidate>,
}

impl Expansion<'_, '_> {
    /// `guide` is the point that the search is heading for.
    pub fn explore(&mut self, guide: Option<Vec3>) {
        let (here, timeline) = (self.spot(Vec3::ZERO), &self.runner.timeline);
        let is_changed = !self.has_waited
            || self.dodge.is_some()
            || !timeline.level().wiring.is_empty()
            || self.runner.index.clearance(timeline, here, self.from.now()) < 2.0 * STRIDE;
        let motor = &self.from.player().motor;
        let (is_fast, has_swung) = (Pace::of(self.from).is_some(), motor.tether().is_spent);
        let can_jump = motor.ground().is_some() || !has_swung;
        if is_fast {
            self.carry_speed(guide);
        } else if self.from.player().settings.keeps_speed() {
            self.gain_speed(guide);
        }
        match motor.ground() {
            None if !has_swung => self.steer_bounce(),
            Some(_) if is_changed && !is_fast => self.walk_around(),
            _ => {}
        }
        if let Some(guide) = guide.filter(|_| is_changed && !is_fast) {
            let level = across(guide - self.from.player().feet(), self.from.player().motor.up());
            // It goes a little past, since the guide may be in a doorway.
            let ahead = self
                .spot((level + level.normalize_or_zero() * STRIDE).clamp_length_max(LONG_STRIDE));
            self.add(
                Leg::new(Action::Walk, ahead),
                Purpose::LongStride { far: self.spot(level) },
                0.0,
            );
        }
        if can_jump && self.may_jump_into_field() {
            self.add(Leg::new(Action::Jump, here), Purpose::Variant, -JUMP_COST);
        }
        if self.stands_on_one_way() {
            let aside = self.heading() * self.random.f32() * JumpRange::of(self.from).length();
            self.add(Leg::new(Action::Drop, here), Purpose::Variant, 0.0);
            self.add(Leg::new(Action::Drop, self.spot(aside)), Purpose::Variant, 0.0);
        }
        for (target, purpose, cost) in self.aims(here) {
            self.add(Leg::new(Action::Walk, target), purpose, cost);
            if can_jump {
                let stance = Stance::of(self.from);
                self.add(Leg { stance, ..Leg::new(Action::Jump, target) }, purpose, cost);
            }
        }
    }

    /// Lists the other things that could be done where a walk did not go plainly.
    pub fn vary(&mut self, candidate: Candidate, outcome: Outcome) {
        let Candidate { leg: walk, purpose, cost, .. } = candidate;
        let is_on_foot = self.from.player().motor.ground().is_some();
        let far = match purpose {
            _ if walk.action != Action::Walk || outcome.is_plain => return,
            Purpose::Stride { far } | Purpose::LongStride { far } => far,
            Purpose::Speed if outcome.has_fallen && is_on_foot && walk.hold.is_none() => {
                return self.leap_from_slide(candidate);
            }
            Purpose::Variant | Purpose::Retry(_) | Purpose::Speed => return,
            _ if !is_on_foot && self.from.player().motor.tether().is_spent => return,
            _ => walk.toward,
        };
        if !outcome.has_fallen {
            self.duck(walk, far, cost);
        }
        let range = JumpRange::of(self.from);
        if outcome.was_thrown {
            let anywhere = self.heading() * self.random.f32() * 4.0 * range.speed;
            let targets = &self.runner.problem.targets;
            let target = targets.get(self.random.u64(..targets.len().max(1) as u64) as usize);
            for landing in [far, self.spot(anywhere)].into_iter().chain(target.map(|it| it.mount)) {
                self.add(Leg { landing, ..walk }, Purpose::Variant, cost);
            }
        } else if outcome.has_fallen {
            let retry = match purpose {
                Purpose::Collider(part) => Purpose::Retry(part),
                _ => Purpose::Variant,
            };
            self.add(Leg::new(Action::Leap, far), retry, cost);
            if far != walk.toward {
                self.add(Leg { landing: far, ..walk }, Purpose::Variant, cost + JUMP_COST);
            }
        }
        if let Purpose::Stride { .. } = purpose {
            let some_way = STRIDE + self.random.f32() * range.length();
            let offset = self.offset_of(far).normalize_or_zero() * some_way;
            self.add(Leg::new(Action::Jump, self.spot(offset)), Purpose::Variant, cost);
        }
    }

    fn walk_around(&mut self) {
        let length = JumpRange::of(self.from).length();
        for direction in self.directions() {
            let far = self.spot(direction * (2.0 * length + STRIDE));
            let near = self.spot(direction * STRIDE);
            self.add(Leg::new(Action::Walk, near), Purpose::Stride { far }, 0.0);
        }
    }

    /// From a bounce, flies some way in each direction, with a jump and without.
    fn steer_bounce(&mut self) {
        let length = JumpRange::from_here(self.from).length();
        for direction in self.directions() {
            for action in [Action::Walk, Action::Jump] {
                let landing = direction * length * (0.3 + self.random.f32());
                self.add(Leg::new(action, self.spot(landing)), Purpose::Variant, 0.0);
            }
        }
    }

    /// Whether a jump on the spot may end somewhere else: higher on a spring, or in another field.
    fn may_jump_into_field(&self) -> bool {
        let (player, index) = (self.from.player(), self.runner.index);
        let (motor, world) = (&player.motor, self.runner.timeline.world());
        let top = motor.pose().translation + motor.up() * (1.5 * JumpRange::of(self.from).height);
        let ground = motor.ground().map(|it| it.part);
        let surface = ground.and_then(|it| world.solids.get(it.solid)?.surface(it.tag));
        let is_elsewhere = || {
            let above = world.fields.sample(top, player.settings.gravity_source, None);
            above.field != motor.gravity().field || above.acceleration.dot(motor.up()) >= 0.0
        };
        ground.is_none()
            || surface.is_some_and(|surface| surface.bounce > 0.0)
            || (self.runner.problem.is_thorough && (!self.has_waited || index.has_moving_fields))
            || is_elsewhere()
            || (index.has_moving_fields && {
                let soon = self.from.now().at(self.from.clock.tick + self.half_flight());
                let gap = index.clearance(&self.runner.timeline, self.spot(Vec3::ZERO), soon);
                gap < JumpRange::of(self.from).reach()
            })
    }

    /// Points on the least explored colliders in reach, and on every target, pad and switch.
    fn aims(&mut self, here: Mount) -> Vec<(Mount, Purpose, f32)> {
        let (from, timeline) = (self.from, &self.runner.timeline);
        let range = JumpRange::from_here(from);
        let arrival = from.now().at(from.clock.tick + (0.7 * range.seconds / timeline.dt()) as u64);
        let (feet, up) = (timeline.place(here, arrival).translation, from.player().motor.up());
        let ground = from.player().motor.ground().map(|ground| ground.part);
        let (mut spots, mut colliders) = (Vec::new(), Vec::new());
        for target in &self.runner.index.aim_targets {
            let changes = target.mount.carrier != here.carrier || target.presence.is_some();
            if self.has_waited && !changes {
                continue;
            }
            let pose = timeline.place(target.mount, arrival);
            let offset = pose * target.centre - feet;
            // A fall goes further than a jump on the level.
            let depth = (-offset.dot(up)).clamp(0.0, 30.0);
            let gap = (offset + up * depth).length() - target.radius - 0.3 * depth;
            match &target.kind {
                _ if gap > range.reach() => {}
                AimKind::Spot => spots.push((target.mount, Purpose::Spot, 0.0)),
                AimKind::Switch(place) => {
                    spots.push((target.mount, Purpose::Switch(*place), SWITCH_COST));
                }
                AimKind::Collider(part, _) if Some(*part) == ground => {}
                AimKind::Collider(part, _) => {
                    let landings = count(&self.stats.landings, part);
                    let aims = count(&self.stats.tries, &Aim::Collider { from: ground, to: *part });
                    let is_stale = landings >= ENOUGH_LANDINGS || (aims >= MAX_MISSES && !changes);
                    if !is_stale || self.random.u32(..16 + aims / 8) == 0 {
                        let penalty = (aims as f32).portable_ln_1p()
                            + landings.min(ENOUGH_LANDINGS) as f32
                            + 2.0 * self.random.f32();
                        colliders.push((penalty + gap / range.reach(), *part, target, pose));
                    }
                }
            }
        }
        colliders.sort_by(|a, b| a.0.total_cmp(&b.0));
        let fields = &timeline.world().fields;
        let mut left = AIMS;
        for (penalty, part, target, pose) in colliders.into_iter().take(4 * AIMS) {
            let (edge, point) = aim_point(target, pose, feet, self.random.bool());
            let rise = (edge - feet).dot(up);
            let field_at =
                |at| fields.sample(at, from.player().settings.gravity_source, None).field;
            let is_too_high = rise > range.height + 0.5
                && !self.runner.index.has_moving_fields
                && field_at(edge + (feet - edge).normalize_or_zero() * 0.5)
                    == from.player().motor.gravity().field;
            if left > 0
                && !is_too_high
                && across(edge - feet, up).length() < range.reach() + 0.5 * (-rise).max(0.0)
            {
                left -= 1;
                let local = Pose::from_translation(pose.inverse_transform_point(point));
                let mount = Mount { pose: target.mount.pose * local, ..target.mount };
                spots.push((mount, Purpose::Collider(part), 0.3 * penalty));
            }
        }
        spots
    }

    pub fn add(&mut self, leg: Leg, purpose: Purpose, mut cost: f32) {
        let mut estimate = leg.landing;
        if matches!(leg.action, Action::Jump | Action::Leap) {
            if self.from.player().settings.jump_speed <= 0.0 {
                return;
            }
            cost += JUMP_COST;
        }
        if let Purpose::Variant = purpose {
            let length = JumpRange::from_here(self.from).length();
            estimate = self.spot(self.offset_of(leg.landing).clamp_length_max(length));
        }
        self.candidates.push(Candidate { leg, purpose, estimate, cost });
    }

    fn stands_on_one_way(&self) -> bool {
        let ground = self.from.player().motor.ground();
        let part = ground.and_then(|ground| self.runner.timeline.world().solids.part(ground.part));
        part.is_some_and(|part| part.one_way.is_some())
    }

    /// A random level direction.
    fn heading(&mut self) -> Vec3 {
        let up = self.from.player().motor.up();
        Quat::from_axis_angle(up, self.random.f32() * TAU) * up.any_orthonormal_vector()
    }

    /// Level directions, evenly spread from a random one.
    fn directions(&mut self) -> impl Iterator<Item = Vec3> + use<> {
        let (first, up) = (self.heading(), self.from.player().motor.up());
        let turn = |index: u8| TAU * f32::from(index) / f32::from(DIRECTIONS);
        (0..DIRECTIONS).map(move |index| Quat::from_axis_angle(up, turn(index)) * first)
    }

    pub fn spot(&self, offset: Vec3) -> Mount {
        self.runner.spot(self.from, self.from.player().feet() + offset)
    }

    pub fn offset_of(&self, spot: Mount) -> Vec3 {
        self.runner.timeline.place(spot, self.from.now()).translation - self.from.player().feet()
    }

    /// In ticks.
    pub fn half_flight(&self) -> u64 {
        (JumpRange::of(self.from).seconds / 2.0 / self.runner.timeline.dt()) as u64
    }
}

/// A collider's nearest point to `feet`, and a point to head for: a little or well in from that.
fn aim_point(target: &AimTarget, pose: Pose, feet: Vec3, is_well_in: bool) -> (Vec3, Vec3) {
    let centre = pose * target.centre;
    let AimKind::Collider(_, shape) = &target.kind else { return (centre, centre) };
    let edge = shape.project_point(&pose, feet, true).point;
    (edge, edge.move_towards(centre, if is_well_in { 2.5 } else { 0.8 }))
}
