//! The order in which things are touched: a first guess, and retries where that misses something.

use super::{
    planner::{RoutePlanner, Tour, TourStart},
    trail::{Stop, Trail},
};
use crate::{
    Trial, clock,
    rules::{Beacon, TriggerKind},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use std::collections::BTreeMap;

/// The most tours that are made after the first.
const RETRIES: usize = 16;

/// The beacons, grouped by their `order`.
pub(super) fn by_beacon_order(trial: &mut Trial) -> Vec<Vec<Handle<Node>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for beacon in trial.course().clone().all(TriggerKind::Beacon) {
        let order =
            trial.graph_to_read()[beacon.node].try_get_script::<Beacon>().map(|it| *it.order);
        groups.entry(order).or_default().push(beacon.node);
    }
    groups.into_values().collect()
}

/// The stops of an earlier tour, each after the stardust that it passed nearest on the way there.
pub(super) fn along(trial: &Trial, trail: &Trail) -> Vec<Vec<Handle<Node>>> {
    let stardust = || trial.course().all(TriggerKind::Stardust).map(|it| it.node);
    let group = |(index, stop): (usize, &Stop)| {
        [stardust().filter(|&node| trail.stops_before(node) == index).collect(), vec![stop.node]]
    };
    trail.stops.iter().enumerate().flat_map(group).collect()
}

impl RoutePlanner<'_> {
    /// Takes things group by group. If that leaves something behind for good, goes back to where
    /// it passed nearest and takes it from there, or failing that from the start.
    pub fn best_tour(&mut self, seeks_stardust: bool) -> Tour {
        let mut best = self.tour(seeks_stardust, &TourStart::default());
        let mut tried = vec![TourStart::default()];
        while tried.len() <= RETRIES && clock::now() < self.deadline {
            let Some(start) = self.retry_starts(&best).into_iter().find(|it| !tried.contains(it))
            else {
                break;
            };
            let other = self.tour(seeks_stardust, &start);
            if other.touched.len() > best.touched.len() {
                best = other;
            }
            tried.push(start);
        }
        best
    }

    /// The starts to retry with, the likeliest and the cheapest first.
    fn retry_starts(&self, tour: &Tour) -> Vec<TourStart> {
        if tour.missed.is_empty() {
            return Vec::new();
        }
        let stops = &tour.trail.stops;
        let from = |stop: Option<&Stop>, urgent| {
            let lead_in = tour.replay.commands()[..stop.map_or(0, |stop| stop.ticks)].to_vec();
            TourStart { lead_in, urgent, is_thorough: true }
        };
        let is_goal = |node| self.trial.course().all(TriggerKind::Goal).any(|it| it.node == node);
        let (goals, stranded): (Vec<_>, Vec<_>) =
            tour.missed.iter().partition(|(node, _)| is_goal(*node));
        let left_behind = stranded.iter().filter_map(|(node, _)| {
            let passed = tour.trail.stops_before(*node);
            (passed < stops.len()).then(|| from(stops[..passed].last(), vec![*node]))
        });
        let left_behind: Vec<_> = left_behind.collect();

        let quick = left_behind.iter().map(|it| TourStart { is_thorough: false, ..it.clone() });
        let mut retry_starts: Vec<_> = quick.collect();
        retry_starts.push(from(stops.last(), Vec::new()));
        retry_starts.extend(left_behind);
        let mut urgent: Vec<_> = stranded.iter().map(|(node, _)| *node).collect();
        // A goal that was missed may have been cut off by the last thing touched.
        if let ([_, ..], [_, .., last]) = (&goals[..], &stops[..]) {
            urgent.push(last.node);
        }
        if !urgent.is_empty() && !stops.is_empty() {
            retry_starts.push(from(None, urgent));
        }
        retry_starts
    }
}
