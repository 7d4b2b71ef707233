//! Mistakes in the way that switches are connected.
//!
//! These are found only when a scene is inspected. A running game may read a switch in its own
//! code, or connect it later.

use super::PowerNodes;
use crate::{Problem, Switch};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::power::Wiring;

impl PowerNodes {
    pub fn mistakes(&self, graph: &Graph, wiring: &Wiring) -> Vec<Problem> {
        let mut problems = Vec::new();
        let mut report =
            |node, what: &str, fix| problems.push(Problem::new(graph, node, what, fix));
        for (place, switch) in wiring.switches.iter().enumerate() {
            let node = graph.handle_from_index(switch.id.0);
            if !wiring.powered.iter().any(|powered| powered.sources.contains(&Some(place))) {
                let fix = "connect it, by adding it to `by` of a Powered script, or remove it";
                report(node, "the switch powers nothing", fix);
            } else if let Some(target) = loop_through(wiring, place) {
                let target = graph[graph.handle_from_index(wiring.powered[target].id)].name();
                let what = format!(
                    "the switch is in a loop: it powers \"{target}\", on which its own existence depends"
                );
                report(node, &what, "move the switch out from under what it powers");
            }
        }
        for (node, own) in self.nodes.iter() {
            let Some(powered) = &own.powered else { continue };
            if powered.by.is_empty() {
                report(node, "Powered has no source", "connect a switch, by adding it to `by`");
            }
            for &source in powered.by.iter().filter(|&&it| self.is_no_source(graph, it)) {
                let what =
                    format!("Powered.by names \"{}\", which is no switch", graph[source].name());
                report(node, &what, "give that node a Switch, or take it out of `by`");
            }
        }
        problems
    }

    fn is_no_source(&self, graph: &Graph, node: Handle<Node>) -> bool {
        !self.sources.contains(node)
            && graph.try_get_node(node).is_ok_and(|node| !node.has_script::<Switch>())
    }
}

/// A target of a switch that decides whether the switch exists, directly or through other switches.
fn loop_through(wiring: &Wiring, switch: usize) -> Option<usize> {
    let (mut needed, mut next) = (vec![switch], 0);
    while let Some(&place) = needed.get(next) {
        let above = wiring.removables_over(wiring.switches[place].presence);
        for powered in above.filter_map(|removable| removable.powered) {
            for &source in wiring.powered[powered].sources.iter().flatten() {
                if source == switch {
                    return Some(powered);
                } else if !needed.contains(&source) {
                    needed.push(source);
                }
            }
        }
        next += 1;
    }
    None
}
