//! Finding out which stardust can be reached, by leaving a tour wherever suits each piece.

use super::{
    Status,
    planner::{self, RoutePlanner, Tour},
    snapshot::Snapshot,
};
use crate::{
    clock,
    rules::{Trigger, TriggerKind},
};
use planetwalk_route::SearchProblem;

impl RoutePlanner<'_> {
    /// Adds each piece that a tour left to what it touched or missed. Returns false as soon as a
    /// piece may need a switch or a dynamic body, which only a tour of its own can show.
    pub fn side_trips(&mut self, tour: &mut Tour) -> bool {
        self.trial.restart();
        let course = self.trial.course().clone();
        let is_left = |it: &&Trigger| !tour.touched.contains(&it.node);
        let left: Vec<_> = course.all(TriggerKind::Stardust).filter(is_left).collect();
        // The goal may be open, and would end the run.
        let hazards = course.all(TriggerKind::Hazard).chain(course.all(TriggerKind::Goal));
        let Some(snapshot) = Snapshot::of(self.trial, &left, &hazards.collect::<Vec<_>>()) else {
            return false;
        };
        let is_wired = !snapshot.timeline.level().wiring.is_empty();
        for (place, piece) in left.iter().enumerate() {
            let status =
                Status { seeks_stardust: true, touched: place, total: left.len(), places: 0 };
            for is_thorough in [false, true] {
                let problem = SearchProblem {
                    targets: &snapshot.targets[place..=place],
                    must_survive: true,
                    may_touch_dynamic: false,
                    is_forgiving: self.is_forgiving,
                    seed: self.seed,
                    is_thorough,
                    ..snapshot.problem()
                };
                let (is_reached, result) =
                    problem.reach(&tour.trail.ground_states, &mut |places| {
                        (self.on_status)(Status { places, ..status });
                        clock::now() < self.deadline
                    });
                self.note_ground(&result);
                if is_reached {
                    tour.touched.push(piece.node);
                    break;
                } else if is_wired || result.has_met_dynamic {
                    return false;
                } else if is_thorough || clock::now() >= self.deadline {
                    self.is_out_of_room |= result.is_out_of_room;
                    tour.missed.push(planner::miss(self.trial, piece, result.nearest[0]));
                    break;
                }
            }
        }
        true
    }
}
