//! One go at a level in the real engine: plan, follow, and plan again.

use super::{Missed, Status};
use crate::{
    Trial,
    replay::Replay,
    rules::{Sweep, TICKS_PER_SECOND, Trigger, TriggerKind},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use planetwalk_kit::{Character, Command, Forecast};
use planetwalk_motion::{
    math::Vec3,
    route::{Finding, Mark, Quest},
    solids::Mobility,
};
use std::{collections::BTreeMap, time::Instant};

/// The engine may stray this far from a plan, in metres, before the plan is made again.
const DRIFT: f32 = 0.03;
/// How many plans in a row may touch nothing new.
const FRUITLESS: u64 = 40;
/// A plan touches a target by this much more than it must, and clears a hazard by this much.
const MARGIN: f32 = 0.05;
/// The path is reported at every this many ticks.
const PATH_STEP: u32 = 4;

/// Plays tours of one level.
pub(super) struct Tourist<'a> {
    pub trial: &'a mut Trial,
    pub seed: u64,
    /// Whether the tour will be kept, or only has to show what can be reached.
    pub is_for_show: bool,
    pub deadline: Instant,
    pub show: &'a mut dyn FnMut(Status),
    /// One place that was stood in for each cubic metre.
    pub ground: BTreeMap<[i32; 3], [f32; 3]>,
}

pub(super) struct Tour {
    pub replay: Replay,
    pub path: Vec<[f32; 3]>,
    pub touched: Vec<Handle<Node>>,
    pub missed: Vec<(Handle<Node>, Missed)>,
}

/// How a plan treats loose bodies, whose future it cannot know.
#[derive(Clone, Copy, PartialEq)]
enum Loose {
    Avoid,
    /// As if they stood firm.
    Climb,
    /// As if they could be pushed aside.
    Ignore,
}

impl Tourist<'_> {
    /// Takes the nearest thing first. If that leaves some behind for good, takes those first.
    pub fn best_tour(&mut self, seeks_stardust: bool) -> Tour {
        let first = self.tour(seeks_stardust, &[]);
        let missed: Vec<_> = first.missed.iter().map(|(node, _)| *node).collect();
        if missed.is_empty() || first.touched.is_empty() || Instant::now() >= self.deadline {
            return first;
        }
        // A goal that was missed may have been cut off by the last thing touched.
        let is_goal = |node| self.trial.course().all(TriggerKind::Goal).any(|it| it.node == node);
        let urgent = match first.touched[..] {
            [_, .., last] if is_goal(missed[0]) => vec![last],
            _ if is_goal(missed[0]) => return first,
            _ => missed,
        };
        let second = self.tour(seeks_stardust, &urgent);
        if second.touched.len() > first.touched.len() { second } else { first }
    }

    fn tour(&mut self, seeks_stardust: bool, urgent: &[Handle<Node>]) -> Tour {
        self.trial.restart();
        let course = self.trial.course().clone();
        let is_sought = |it: &&Trigger| {
            it.kind == TriggerKind::Beacon || (seeks_stardust && it.kind == TriggerKind::Stardust)
        };
        let sought: Vec<_> = course.triggers.iter().filter(is_sought).collect();
        let (mut path, mut missed, mut fruitless) = (Vec::new(), Vec::new(), 0);
        while !self.trial.progress().is_finished {
            let touched = self.touched();
            let is_left = |it: &&Trigger| {
                !touched.contains(&it.node) && missed.iter().all(|(node, _)| *node != it.node)
            };
            let mut targets: Vec<_> = sought.iter().copied().filter(is_left).collect();
            let is_open = course.all(TriggerKind::Beacon).all(|it| touched.contains(&it.node));
            let is_last = targets.is_empty();
            if is_last {
                targets =
                    course.all(TriggerKind::Goal).filter(|it| is_open && is_left(it)).collect();
            } else if targets.iter().any(|it| urgent.contains(&it.node)) {
                targets.retain(|it| urgent.contains(&it.node));
            }
            if targets.is_empty() {
                break;
            }
            // An open goal would end the tour too soon.
            let early_goals = course.all(TriggerKind::Goal).filter(|_| is_open && !is_last);
            let hazards: Vec<_> = course.all(TriggerKind::Hazard).chain(early_goals).collect();
            let done = sought.iter().filter(|it| touched.contains(&it.node)).count();
            let status =
                Status { seeks_stardust, touched: done, total: sought.len() + 1, places: 0 };

            let finding = self.plan((&targets, &hazards), status, is_last, fruitless);
            match finding.route.filter(|_| fruitless < FRUITLESS) {
                Some(route) => self.follow(&route, &mut path),
                None => {
                    let gave_up = targets
                        .iter()
                        .zip(finding.nearest)
                        .map(|(it, nearest)| self.miss(it, nearest));
                    missed.extend(gave_up.collect::<Vec<_>>());
                    if !urgent.is_empty() {
                        break;
                    }
                }
            }
            fruitless = if self.touched().len() > touched.len() {
                0
            } else {
                (fruitless + 1) % (FRUITLESS + 1)
            };
        }
        let mut touched = self.touched();
        if self.trial.progress().is_finished {
            touched.extend(course.all(TriggerKind::Goal).map(|it| it.node));
        }
        let feet = path.last().copied().unwrap_or_default();
        for passed_over in sought.into_iter().filter(|it| !touched.contains(&it.node)) {
            if missed.iter().all(|(node, _)| *node != passed_over.node) {
                missed.push(self.miss(passed_over, feet.into()));
            }
        }
        Tour { replay: self.trial.replay(), path, touched, missed }
    }

    /// Searches from where the player is now. `attempt` counts the plans that have failed here.
    fn plan(
        &mut self,
        (targets, hazards): (&[&Trigger], &[&Trigger]),
        status: Status,
        is_last: bool,
        attempt: u64,
    ) -> Finding {
        (self.show)(status);
        let player = self.trial.player();
        let forecast = Forecast::of(self.trial.graph(), 1.0 / TICKS_PER_SECOND as f32);
        let Some(start) = forecast.puppet(player).map(|puppet| puppet.into_motion()) else {
            return Finding { nearest: vec![Vec3::ZERO; targets.len()], ..Finding::default() };
        };
        let marks = |triggers: &[&Trigger], margin: f32| -> Vec<_> {
            let (radius, height) =
                ((start.settings.radius + margin).max(0.01), start.settings.height + 2.0 * margin);
            let mark = |&&Trigger { node, volume, .. }: &&Trigger| Mark {
                mount: forecast.mount(node).unwrap_or_default(),
                reach: volume.reach(),
                is_met: Box::new(move |at, body| {
                    volume.is_met(at, &Sweep { from: body.from, to: body.to, radius, height })
                }),
            };
            triggers.iter().map(mark).collect()
        };
        let (targets, hazards) = (marks(targets, -MARGIN), marks(hazards, MARGIN));
        let (mut timeline, mut best) = (forecast.timeline().clone(), Finding::default());
        for loose in [Loose::Avoid, Loose::Climb, Loose::Ignore] {
            let solids = forecast.timeline().world().solids.iter();
            for (id, _) in
                solids.filter(|(_, it)| loose == Loose::Ignore && it.mobility == Mobility::Loose)
            {
                timeline.remove(id);
            }
            let quest = Quest {
                timeline: &timeline,
                start: &start,
                targets: &targets,
                hazards: &hazards,
                must_survive: !is_last,
                may_touch_loose: loose != Loose::Avoid,
                is_shortened: self.is_for_show,
                seed: self.seed.wrapping_add(attempt),
            };
            best = quest.search(&mut |places| {
                (self.show)(Status { places, ..status });
                Instant::now() < self.deadline
            });
            for place in &best.ground {
                self.ground.entry(place.floor().as_ivec3().into()).or_insert(place.to_array());
            }
            if best.route.is_some() || !best.has_met_loose || Instant::now() >= self.deadline {
                break;
            }
        }
        best
    }

    /// Plays a plan until it ends, or until the player has strayed from it and is on the ground.
    fn follow(&mut self, route: &[(Command, Vec3)], path: &mut Vec<[f32; 3]>) {
        let (node, respawns) = (self.trial.player(), self.trial.progress().respawns);
        for &(command, planned) in route {
            self.trial.tick(command);
            let progress = self.trial.progress();
            let (is_over, is_reported) = (
                progress.is_finished || progress.respawns != respawns,
                progress.ticks.is_multiple_of(PATH_STEP),
            );
            let Some(player) = Character::of(self.trial.graph(), node) else { return };
            if is_reported || is_over {
                path.push(player.feet().into());
            }
            let centre = Vec3::from(player.feet() + player.up() * player.capsule().1 / 2.0);
            if is_over || (player.is_grounded() && centre.distance(planned) > DRIFT) {
                return;
            }
        }
    }

    fn touched(&self) -> Vec<Handle<Node>> {
        let progress = self.trial.progress();
        [&progress.collected[..], &progress.lit].concat()
    }

    fn miss(&mut self, trigger: &Trigger, nearest: Vec3) -> (Handle<Node>, Missed) {
        let at = planetwalk_kit::true_pose(self.trial.graph(), trigger.node).unwrap_or_default();
        (
            trigger.node,
            Missed {
                name: trigger.name.clone(),
                at: at.translation.vector.into(),
                nearest: nearest.into(),
            },
        )
    }
}
