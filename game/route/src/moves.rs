//! The legs that are worth trying from a place.

use crate::{
    dodge::Dodge,
    index::{AimKind, AimTarget, JumpRange},
    leg::{Action, Leg, LegRunner, Outcome},
};
use fastrand::Rng;
use planetwalk_motion::{
    math::{PortableMath, Pose, Quat, Vec3, across},
    movers::Mount,
    solids::{PartId, SolidId},
    state::State,
};
use std::{
    collections::{HashMap, HashSet},
    f32::consts::TAU,
};

/// How far a plain walk goes. It must be enough to leave a cell of the search.
const STRIDE: f32 = 1.7;
const DIRECTIONS: u8 = 8;
/// How many colliders are aimed at from one place.
const AIMS: usize = 3;
/// A collider that has been stood on this often, or missed this often, is seldom aimed at again.
const ENOUGH_LANDINGS: u32 = 3;
const MAX_MISSES: u32 = 40;

/// A leg that ended safely.
pub(crate) struct Move {
    pub leg: Leg,
    pub end: State,
    pub has_touched: bool,
}

/// What the search has learnt so far.
#[derive(Default)]
pub(crate) struct SearchStats {
    pub landings: HashMap<PartId, u32>,
    pub aims: HashMap<PartId, u32>,
    /// How often each cell has been entered.
    pub visits: HashMap<Cell, u8>,
    pub stood_on: HashSet<SolidId>,
    /// How often each solid has been waited for.
    pub timed_waits: HashMap<Option<SolidId>, u32>,
}

impl SearchStats {
    /// How unpromising it is to wait for a solid to come within `gap`, in metres.
    pub fn penalty(&self, solid: Option<SolidId>, gap: f32) -> f32 {
        gap.max(0.0) + (self.timed_waits.get(&solid).copied().unwrap_or(0) as f32).sqrt() / 3.0
    }
}

/// A cube of space on the axes of what is stood on there, and the second of a dodge that is under
/// way.
pub(crate) type Cell = (Option<PartId>, [i32; 3], Option<u32>);

/// The size of the cells that tell places apart.
pub(crate) const CELL: f32 = 1.2;

/// The cell of a spot on the ground that a character stands on.
pub(crate) fn cell(state: &State, spot: Mount, size: f32, dodge: Option<Dodge>) -> Cell {
    let ground = state.player().motor.ground().map(|ground| ground.part);
    let second = dodge.filter(|dodge| dodge.covers(spot)).map(|dodge| dodge.second);
    (ground, (spot.pose.translation / size).floor().as_ivec3().to_array(), second)
}

/// Tries legs from one place.
pub(crate) struct Expansion<'a, 'b> {
    pub runner: &'a mut LegRunner<'b>,
    pub from: &'a State,
    pub stats: &'a SearchStats,
    /// The character has waited here, so only what has moved since is worth trying.
    pub has_waited: bool,
    pub dodge: Option<Dodge>,
    pub random: Rng,
    pub moves: Vec<Move>,
    pub aimed_at: Vec<PartId>,
}

impl Expansion<'_, '_> {
    pub fn explore(&mut self) {
        let here = self.spot(Vec3::ZERO);
        let clearance = self.runner.index.clearance(&self.runner.timeline, here, self.from.now());
        if !self.has_waited || self.dodge.is_some() || clearance < 2.0 * STRIDE {
            self.walk_around();
        }
        if !self.has_waited || self.runner.index.has_moving_fields {
            self.attempt(Leg::new(Action::Jump, here));
        }
        if self.stands_on_one_way() {
            let aside = self.heading() * self.random.f32() * JumpRange::of(self.from).length();
            self.attempt(Leg::new(Action::Drop, here));
            self.attempt(Leg::new(Action::Drop, self.spot(aside)));
        }
        for target in self.aims(here) {
            self.attempt(Leg::new(Action::Jump, target));
            self.walk_and_branch(target, target);
        }
    }

    fn walk_around(&mut self) {
        let (first, length) = (self.heading(), JumpRange::of(self.from).length());
        for index in 0..DIRECTIONS {
            let turn = TAU * f32::from(index) / f32::from(DIRECTIONS);
            let direction = Quat::from_axis_angle(self.from.player().motor.up(), turn) * first;
            let (near, far) =
                (self.spot(direction * STRIDE), self.spot(direction * (2.0 * length + STRIDE)));
            // Now and then a known cell is entered again, in case a better corner of it is found.
            if self.stats.visits.contains_key(&cell(self.from, near, CELL, self.dodge))
                && self.random.u8(..8) != 0
            {
                continue;
            }
            let outcome = self.walk_and_branch(near, far);
            if !outcome.is_plain {
                let some_way = STRIDE + self.random.f32() * length;
                self.attempt(Leg::new(Action::Jump, self.spot(direction * some_way)));
            }
        }
    }

    /// Walks, and if that leaves the ground, tries the other things that could be done then.
    fn walk_and_branch(&mut self, toward: Mount, far: Mount) -> Outcome {
        let walk = Leg::new(Action::Walk, toward);
        let outcome = self.attempt(walk);
        if outcome.was_thrown {
            let anywhere =
                self.heading() * self.random.f32() * 4.0 * JumpRange::of(self.from).speed;
            let targets = &self.runner.problem.targets;
            let target = targets.get(self.random.u64(..targets.len().max(1) as u64) as usize);
            for landing in
                [far, self.spot(anywhere)].into_iter().chain(target.map(|region| region.mount))
            {
                self.attempt(Leg { landing, ..walk });
            }
        } else if outcome.has_fallen {
            self.attempt(Leg::new(Action::Leap, far));
            if far != toward {
                self.attempt(Leg { landing: far, ..walk });
            }
        }
        outcome
    }

    /// Points on the least explored colliders in reach, and on every target and pad.
    fn aims(&mut self, here: Mount) -> Vec<Mount> {
        let (range, timeline, from) = (JumpRange::of(self.from), &self.runner.timeline, self.from);
        let arrival = from.clock.tick + (0.7 * range.seconds / timeline.dt()) as u64;
        let (feet, up) =
            (timeline.place(here, from.now().at(arrival)).translation, from.player().motor.up());
        let ground = from.player().motor.ground().map(|ground| ground.part);
        let (mut spots, mut colliders) = (Vec::new(), Vec::new());
        for target in &self.runner.index.aim_targets {
            let is_moving = target.mount.carrier != here.carrier;
            if self.has_waited && !is_moving {
                continue;
            }
            let pose = timeline.place(target.mount, from.now().at(arrival));
            let offset = pose * target.centre - feet;
            // A fall goes further than a jump on the level.
            let depth = (-offset.dot(up)).clamp(0.0, 30.0);
            let gap = (offset + up * depth).length() - target.radius - 0.3 * depth;
            match &target.kind {
                _ if gap > range.reach() => {}
                AimKind::Spot => spots.push(target.mount),
                AimKind::Collider(part, _) if Some(*part) == ground => {}
                AimKind::Collider(part, _) => {
                    let count =
                        |counts: &HashMap<PartId, u32>| counts.get(part).copied().unwrap_or(0);
                    let (landings, aims) = (count(&self.stats.landings), count(&self.stats.aims));
                    let is_stale =
                        landings >= ENOUGH_LANDINGS || (aims >= MAX_MISSES && !is_moving);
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
        for (_, part, target, pose) in colliders.into_iter().take(AIMS) {
            let (edge, point) = aim_point(target, pose, feet, self.random.bool());
            let (rise, is_alone) = ((edge - feet).dot(up), !self.runner.index.has_moving_fields);
            let field_at =
                |at| fields.sample(at, from.player().settings.gravity_source, None).field;
            let is_too_high = rise > range.height + 0.5
                && is_alone
                && field_at(edge + (feet - edge).normalize_or_zero() * 0.5)
                    == from.player().motor.gravity().field;
            self.aimed_at.push(part);
            if !is_too_high
                && across(edge - feet, up).length() < range.reach() + 0.5 * (-rise).max(0.0)
            {
                let local = Pose::from_translation(pose.inverse_transform_point(point));
                spots.push(Mount { pose: target.mount.pose * local, ..target.mount });
            }
        }
        spots
    }

    pub fn attempt(&mut self, leg: Leg) -> Outcome {
        if matches!(leg.action, Action::Jump | Action::Leap)
            && self.from.player().settings.jump_speed <= 0.0
        {
            return Outcome::default();
        }
        let (leg, mut end) = (self.runner.with_margin(self.from, leg), self.from.clone());
        let outcome = self.runner.run(&mut end, &leg);
        let is_new = outcome.has_touched || matches!(leg.action, Action::Wait { .. }) || {
            let cell = cell(&end, self.runner.spot(&end, end.player().feet()), CELL, self.dodge);
            self.stats.visits.get(&cell).is_none_or(|&visits| visits < self.runner.problem.visits())
        };
        let step = Move { leg, end, has_touched: outcome.has_touched };
        if outcome.is_safe && is_new {
            let walk = self.on_foot(&step);
            self.moves.extend(walk.or_else(|| self.runner.allows(self.from, leg).then_some(step)));
        }
        outcome
    }

    /// A walk to where a jump lands, which is far cheaper to try than the jump is to prove
    /// forgiving.
    fn on_foot(&mut self, jump: &Move) -> Option<Move> {
        if !self.runner.problem.is_forgiving || jump.leg.action != Action::Jump || jump.has_touched
        {
            return None;
        }
        let landing = self.runner.spot(&jump.end, jump.end.player().feet());
        let (leg, mut end) = (Leg::new(Action::Walk, landing), self.from.clone());
        let Outcome { is_safe, has_touched, .. } = self.runner.run(&mut end, &leg);
        (is_safe && self.runner.is_at(&end, landing)).then_some(Move { leg, end, has_touched })
    }

    fn stands_on_one_way(&self) -> bool {
        self.from.player().motor.ground().is_some_and(|ground| {
            let solid = self.runner.timeline.world().solids.get(ground.part.solid);
            let mut parts = solid.into_iter().flat_map(|solid| solid.parts());
            parts.any(|part| part.tag == ground.part.tag && part.one_way.is_some())
        })
    }

    /// A random level direction.
    fn heading(&mut self) -> Vec3 {
        let up = self.from.player().motor.up();
        Quat::from_axis_angle(up, self.random.f32() * TAU) * up.any_orthonormal_vector()
    }

    pub fn spot(&self, offset: Vec3) -> Mount {
        self.runner.spot(self.from, self.from.player().feet() + offset)
    }
}

/// A collider's nearest point to `feet`, and a point to head for: a little or well in from that.
fn aim_point(target: &AimTarget, pose: Pose, feet: Vec3, is_well_in: bool) -> (Vec3, Vec3) {
    let centre = pose * target.centre;
    let AimKind::Collider(_, shape) = &target.kind else { return (centre, centre) };
    let edge = shape.project_point(&pose, feet, true).point;
    (edge, edge.move_towards(centre, if is_well_in { 2.5 } else { 0.8 }))
}
