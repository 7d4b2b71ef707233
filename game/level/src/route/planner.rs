//! One tour of a level in the real engine: plan, follow, and plan again.

use super::{
    Missed, Status,
    snapshot::Snapshot,
    trail::{self, Trail},
};
use crate::{
    Trial,
    clock::{self, Instant},
    replay::Replay,
    rules::{Trigger, TriggerKind},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use planetwalk_kit::Command;
use planetwalk_motion::{math::Vec3, solids::BodyType};
use planetwalk_route::{SearchProblem, SearchResult};
use std::collections::BTreeMap;

/// How many plans in a row may touch nothing new.
const MAX_FAILED_PLANS: u64 = 40;

/// Plays tours of one level.
pub(super) struct RoutePlanner<'a> {
    pub trial: &'a mut Trial,
    pub seed: u64,
    /// Whether the tour will be kept, or only has to show what can be reached.
    pub is_kept: bool,
    pub is_forgiving: bool,
    /// A guess at the order of things: each group is sought before the next, while that works.
    pub groups: Vec<Vec<Handle<Node>>>,
    pub deadline: Instant,
    pub on_status: &'a mut dyn FnMut(Status),
    /// One place that was stood in for each cubic metre.
    pub ground: BTreeMap<[i32; 3], [f32; 3]>,
    /// Whether some plan has failed for lack of room.
    pub is_out_of_room: bool,
}

pub(super) struct Tour {
    pub replay: Replay,
    pub trail: Trail,
    pub touched: Vec<Handle<Node>>,
    pub missed: Vec<(Handle<Node>, Missed)>,
}

/// How a tour begins.
#[derive(Clone, Default, PartialEq)]
pub(super) struct TourStart {
    /// The start of an earlier tour.
    pub lead_in: Vec<Command>,
    /// What is sought next, before anything nearer.
    pub urgent: Vec<Handle<Node>>,
    /// See [`SearchProblem::is_thorough`].
    pub is_thorough: bool,
}

/// The options for one plan.
struct PlanOptions {
    is_last: bool,
    is_thorough: bool,
    /// How many plans have failed here.
    failures: u64,
}

/// How a plan treats dynamic bodies, whose future it cannot know.
#[derive(Clone, Copy, PartialEq)]
enum DynamicBodies {
    Avoid,
    /// As if they were static.
    Climb,
    /// As if they could be pushed aside.
    Ignore,
}

impl RoutePlanner<'_> {
    pub fn tour(
        &mut self,
        seeks_stardust: bool,
        TourStart { lead_in, urgent, is_thorough }: &TourStart,
    ) -> Tour {
        self.trial.restart();
        let lead_in = lead_in.iter().map(|&command| (command, None)).collect();
        let mut trail = Trail::new(self.trial).follow(self.trial, lead_in);
        let course = self.trial.course().clone();
        let is_sought = |it: &&Trigger| {
            it.kind == TriggerKind::Beacon || (seeks_stardust && it.kind == TriggerKind::Stardust)
        };
        let sought: Vec<_> = course.triggers.iter().filter(is_sought).collect();
        let (mut missed, mut failed_plans) = (Vec::new(), 0);
        let mut groups = if *is_thorough { Vec::new() } else { self.groups.clone() };
        while !self.trial.progress().is_finished {
            let touched = trail::touched(self.trial);
            let is_left = |it: &&Trigger| {
                !touched.contains(&it.node) && missed.iter().all(|(node, _)| *node != it.node)
            };
            let mut targets: Vec<_> = sought.iter().copied().filter(is_left).collect();
            let is_open = course.all(TriggerKind::Beacon).all(|it| touched.contains(&it.node));
            let is_last = targets.is_empty();
            if is_last {
                targets =
                    course.all(TriggerKind::Goal).filter(|it| is_open && is_left(it)).collect();
            }
            let is_due = |group: &Vec<_>| targets.iter().any(|it| group.contains(&it.node));
            let (is_urgent, left) = (is_due(urgent), targets.len());
            groups.retain(is_due);
            if let Some(group) = is_urgent.then_some(urgent).or(groups.first()) {
                targets.retain(|it| group.contains(&it.node));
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

            let result = self.plan(
                (&targets, &hazards),
                status,
                PlanOptions { is_last, is_thorough: *is_thorough, failures: failed_plans },
            );
            match result.route.filter(|_| failed_plans < MAX_FAILED_PLANS) {
                Some(route) => {
                    let plan = route.into_iter().map(|(command, feet)| (command, Some(feet)));
                    trail = trail.follow(self.trial, plan.collect());
                }
                // The guess was wrong. Without the beacons' order, none of it is of use.
                None if !is_urgent && targets.len() < left => {
                    let has_beacon = targets.iter().any(|it| it.kind == TriggerKind::Beacon);
                    groups.drain(..if has_beacon { groups.len() } else { 1 });
                }
                None => {
                    let gave_up = targets
                        .iter()
                        .zip(result.nearest)
                        .map(|(it, nearest)| miss(self.trial, it, nearest));
                    missed.extend(gave_up.collect::<Vec<_>>());
                    if is_urgent {
                        break;
                    }
                }
            }
            failed_plans = if trail::touched(self.trial).len() > touched.len() {
                0
            } else {
                (failed_plans + 1) % (MAX_FAILED_PLANS + 1)
            };
        }
        let mut touched = trail::touched(self.trial);
        if self.trial.progress().is_finished {
            touched.extend(course.all(TriggerKind::Goal).map(|it| it.node));
        }
        let feet = trail.path.last().copied().unwrap_or_default();
        for passed_over in sought.into_iter().filter(|it| !touched.contains(&it.node)) {
            if missed.iter().all(|(node, _)| *node != passed_over.node) {
                missed.push(miss(self.trial, passed_over, feet.into()));
            }
        }
        Tour { replay: self.trial.replay(), trail, touched, missed }
    }

    /// Searches from where the player is now.
    fn plan(
        &mut self,
        (targets, hazards): (&[&Trigger], &[&Trigger]),
        status: Status,
        PlanOptions { is_last, is_thorough, failures }: PlanOptions,
    ) -> SearchResult {
        (self.on_status)(status);
        let mut best =
            SearchResult { nearest: vec![Vec3::ZERO; targets.len()], ..SearchResult::default() };
        let Some(mut snapshot) = Snapshot::of(self.trial, targets, hazards) else { return best };
        for policy in [DynamicBodies::Avoid, DynamicBodies::Climb, DynamicBodies::Ignore] {
            let solids = snapshot.timeline.world().solids.iter();
            let ignored = solids.filter(|(_, it)| {
                policy == DynamicBodies::Ignore && it.body_type == BodyType::Dynamic
            });
            for id in ignored.map(|(id, _)| id).collect::<Vec<_>>() {
                snapshot.timeline.remove(id);
            }
            let problem = SearchProblem {
                must_survive: !is_last,
                may_touch_dynamic: policy != DynamicBodies::Avoid,
                is_shortened: self.is_kept,
                is_forgiving: self.is_forgiving,
                seed: self.seed.wrapping_add(failures),
                is_thorough,
                ..snapshot.problem()
            };
            best = problem.search(&mut |places| {
                (self.on_status)(Status { places, ..status });
                clock::now() < self.deadline
            });
            self.is_out_of_room |= best.is_out_of_room && best.route.is_none();
            self.note_ground(&best);
            if best.route.is_some() || !best.has_met_dynamic || clock::now() >= self.deadline {
                break;
            }
        }
        best
    }

    pub fn note_ground(&mut self, result: &SearchResult) {
        for place in &result.ground {
            self.ground.entry(place.floor().as_ivec3().into()).or_insert(place.to_array());
        }
    }
}

pub(super) fn miss(trial: &mut Trial, trigger: &Trigger, nearest: Vec3) -> (Handle<Node>, Missed) {
    let at = planetwalk_kit::true_pose(trial.graph_to_read(), trigger.node).unwrap_or_default();
    let (name, at) = (trigger.name.clone(), at.translation.vector.into());
    (trigger.node, Missed { name, at, nearest: nearest.into() })
}
