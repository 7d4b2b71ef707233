//! The order in which things are touched: nearest first, and again where that strands one.

use super::tour::{Detour, Tour, Tourist};
use crate::rules::TriggerKind;
use planetwalk_motion::math::Vec3;
use std::time::Instant;

/// The most tours that are made after the first.
const RETRIES: usize = 8;

impl Tourist<'_> {
    /// Takes the nearest thing first. If that leaves something behind for good, goes back to where
    /// it passed nearest and takes it from there, or failing that from the start.
    pub fn best_tour(&mut self, seeks_stardust: bool) -> Tour {
        let mut best = self.tour(seeks_stardust, &Detour::default());
        let mut tried = vec![Detour::default()];
        while tried.len() <= RETRIES && Instant::now() < self.deadline {
            let Some(detour) = self.detours(&best).into_iter().find(|it| !tried.contains(it))
            else {
                break;
            };
            let other = self.tour(seeks_stardust, &detour);
            if other.touched.len() > best.touched.len() {
                best = other;
            }
            tried.push(detour);
        }
        best
    }

    /// The likeliest first.
    fn detours(&self, tour: &Tour) -> Vec<Detour> {
        let Some(last) = tour.stops.last() else { return Vec::new() };
        let is_goal = |node| self.trial.course().all(TriggerKind::Goal).any(|it| it.node == node);
        let (goals, stranded): (Vec<_>, Vec<_>) =
            tour.missed.iter().partition(|(node, _)| is_goal(*node));
        let mut detours = Vec::new();
        for (node, missed) in &stranded {
            let gap = |index: &usize| Vec3::from(tour.path[*index]).distance(missed.at.into());
            let nearest = (0..tour.path.len()).min_by(|a, b| gap(a).total_cmp(&gap(b)));
            // It has been sought from the last stop already.
            let earlier = tour.stops.iter().rev().skip(1);
            let mut passed = earlier.filter(|stop| Some(stop.path) <= nearest);
            let ticks = passed.next().map_or(0, |stop| stop.ticks);
            let lead_in = tour.replay.commands()[..ticks].to_vec();
            detours.push(Detour { lead_in, urgent: vec![*node] });
        }
        let mut urgent: Vec<_> = stranded.iter().map(|(node, _)| *node).collect();
        // A goal that was missed may have been cut off by the last thing touched.
        if !goals.is_empty() && tour.stops.len() > 1 {
            urgent.push(last.node);
        }
        detours.push(Detour { lead_in: Vec::new(), urgent });
        detours
    }
}
