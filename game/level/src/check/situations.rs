//! The moments and the states of the switches in which a respawn or a throw is tried.

use super::flight::pose_now;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Forecast, Powered, Switch, is_enabled};
use std::iter;

/// How many moments are tried in a level in which something changes.
const MOMENTS: u64 = 16;
/// How many of the nearest powered nodes are each tried with only their own switches on.
const NEAREST_POWERED: usize = 8;

pub(super) struct Situations<'a> {
    graph: &'a Graph,
    /// With no switch held.
    unheld: Forecast,
    /// The ticks to try, from the first on.
    moments: Vec<u64>,
}

/// Switches, each with whether it is held on or off. The others work as they do in the game.
type Holds = Vec<(Handle<Node>, bool)>;

impl<'a> Situations<'a> {
    pub fn of(graph: &'a Graph, forecast: &Forecast) -> Self {
        let is_carried = |node| forecast.mount(node).is_some_and(|it| it.carrier.is_some());
        let has_movers = graph.pair_iter().any(|(node, _)| is_carried(node));
        let is_still = !has_movers && forecast.timeline().level().wiring.is_empty();
        // Over 110 s, and unevenly, so that they do not keep step with a mover.
        let moments = (0..if is_still { 1 } else { MOMENTS }).map(|it| it * (97 + 23 * it));
        Self { graph, unheld: forecast.clone(), moments: moments.collect() }
    }

    /// The level with no switch held, at its start.
    pub fn at_start(&mut self) -> &mut Forecast {
        self.unheld.seek(0);
        &mut self.unheld
    }

    /// The first fault that `find` finds at `node`, unless some state of the switches has none.
    /// Whether the player can bring that state about is for the route search to say.
    ///
    /// `find` is given the moments at which the node exists.
    pub fn fault_in_every_state<F>(
        &mut self,
        node: Handle<Node>,
        mut find: impl FnMut(&mut Forecast, &[u64]) -> Option<F>,
    ) -> Option<F> {
        // A beacon that powers something is on by the time that the player respawns there.
        let is_source = self.unheld.is_switch_on(node).is_some();
        let own = (is_source && !self.graph[node].has_script::<Switch>()).then_some((node, true));
        let mut first = None;
        for holds in iter::once(Holds::new()).chain(self.held_states(node)) {
            // What a held switch sets off has settled by the later moments.
            let skipped = if holds.is_empty() { 0 } else { self.moments.len() / 2 };
            let mut held = None;
            self.unheld.seek(0);
            for (switch, is_on) in holds.into_iter().chain(own) {
                held.get_or_insert_with(|| self.unheld.clone()).hold_switch(switch, is_on);
            }
            let forecast = held.as_mut().unwrap_or(&mut self.unheld);
            let moments = moments_with(node, forecast, &self.moments[skipped..]);
            if !moments.is_empty() {
                first = first.or(Some(find(forecast, &moments)?));
            }
        }
        first
    }

    /// Every switch on, every switch off, and then those of one powered node on.
    fn held_states(&self, near: Handle<Node>) -> Vec<Holds> {
        let scripts = self.graph.pair_iter().filter_map(|(node, it)| {
            Some((node, it.try_get_script::<Powered>()?)).filter(|_| is_enabled(self.graph, node))
        });
        let place = |node| pose_now(&self.unheld, node).translation;
        let distance = |node| place(node).distance(place(near));
        let mut powered: Vec<_> = scripts.map(|(node, it)| (distance(node), &*it.by)).collect();
        powered.sort_by(|a, b| a.0.total_cmp(&b.0));

        let held = |switches: &[Handle<Node>], is_on| -> Holds {
            switches.iter().map(|&it| (it, is_on)).collect()
        };
        let mut all: Vec<_> = powered.iter().flat_map(|(_, by)| by.iter().copied()).collect();
        all.sort_by_key(|it| it.index());
        all.dedup();
        let single = powered.iter().take(NEAREST_POWERED).map(|(_, by)| held(by, true));
        let mut states: Vec<Holds> = Vec::new();
        for holds in [held(&all, true), held(&all, false)].into_iter().chain(single) {
            if !holds.is_empty() && !states.contains(&holds) {
                states.push(holds);
            }
        }
        states
    }
}

/// Those of the moments at which a node exists.
fn moments_with(node: Handle<Node>, forecast: &mut Forecast, moments: &[u64]) -> Vec<u64> {
    let is_always_there = forecast.presence(node).is_none();
    let exists_at = |&tick: &u64| {
        is_always_there || {
            forecast.seek(tick);
            forecast.exists(node)
        }
    };
    moments.iter().copied().filter(exists_at).collect()
}
