//! Indicators that cannot work as they are set up.

use super::scripts::{BeltStripes, Indicator, Signal};
use crate::{
    rules::{Beacon, Stardust},
    scripts::fix_numbers_of,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
};
use planetwalk_kit::{Crumble, Powered, Problem, Surface, Switch};

/// Brings each number within range, and says what is wrong.
pub(crate) fn mistakes(graph: &mut Graph) -> Vec<Problem> {
    let mut problems = fix_numbers_of::<BeltStripes>(graph);
    let has_indicator =
        |(handle, node): (_, &Node)| node.has_script::<Indicator>().then_some(handle);
    for node in graph.pair_iter().filter_map(has_indicator).collect::<Vec<_>>() {
        let mut scripts: Vec<Indicator> = graph[node].try_get_scripts().cloned().collect();
        for script in &mut scripts {
            problems.extend(Problem::in_numbers(graph, node, script));
            problems.extend(wrong_source(graph, node, "Indicator", *script.source, *script.signal));
        }
        if scripts.iter().any(Indicator::moves) {
            problems.extend(moves_too_much(graph, node, "Indicator"));
        }
        for (original, fixed) in graph[node].try_get_scripts_mut().zip(scripts) {
            *original = fixed;
        }
    }
    for (handle, node) in graph.pair_iter() {
        if let Some(BeltStripes { source, .. }) = node.try_get_script() {
            problems.extend(wrong_source(graph, handle, "BeltStripes", **source, Signal::Bounce));
            let stripes = node.children().iter();
            problems.extend(stripes.filter_map(|&it| moves_too_much(graph, it, "BeltStripes")));
        }
    }
    problems
}

fn wrong_source(
    graph: &Graph,
    node: Handle<Node>,
    script: &str,
    source: Handle<Node>,
    signal: Signal,
) -> Option<Problem> {
    let (needed, fits): (_, fn(&Node) -> bool) = match signal {
        Signal::On => ("a Switch", |it| {
            it.has_script::<Switch>() || it.has_script::<Beacon>() || it.has_script::<Stardust>()
        }),
        Signal::TimeLeft => ("a Switch", |it| it.has_script::<Switch>()),
        Signal::Power => ("a Powered", |it| it.has_script::<Powered>()),
        Signal::Gone => ("a Powered or a Crumble", |_| true),
        Signal::Warning => {
            ("a Switch or a Crumble", |it| it.has_script::<Switch>() || it.has_script::<Crumble>())
        }
        Signal::Bounce => ("a Surface", |it| it.has_script::<Surface>()),
    };
    // The check of every script's references reports a source that has been deleted.
    let is_wrong = graph.try_get_node(source).map_or(source.is_none(), |source| !fits(source));
    is_wrong.then(|| {
        let what = format!("{script}.source is not a node with {needed}, so it shows nothing");
        Problem::new(graph, node, what, "assign such a node to it")
    })
}

fn moves_too_much(graph: &Graph, node: Handle<Node>, script: &str) -> Option<Problem> {
    let name = graph[simulated_under(graph, node)?].name();
    let what = format!("{script} would move \"{name}\", which is more than art, so it stays still");
    Some(Problem::new(graph, node, what, "use it on a node that holds only meshes and lights"))
}

/// A node, at or under this one, whose place may matter to the simulation or the rules.
pub(super) fn simulated_under(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let is_simulated = |&(handle, node): &(Handle<Node>, &Node)| {
        let own = node.try_get_scripts::<Indicator>().count()
            + node.try_get_scripts::<BeltStripes>().count();
        node.is_rigid_body()
            || node.is_collider()
            || node.is_joint()
            || node.scripts().count() > own
            || (node.is_mesh() && shapes_a_collider(graph, handle))
    };
    graph.traverse_iter(node).find(is_simulated).map(|(handle, _)| handle)
}

fn shapes_a_collider(graph: &Graph, mesh: Handle<Node>) -> bool {
    graph.linear_iter().filter_map(Node::cast::<Collider>).any(|it| match it.shape() {
        ColliderShape::Trimesh(shape) => shape.sources.iter().any(|source| source.0 == mesh),
        ColliderShape::Polyhedron(shape) => shape.geometry_source.0 == mesh,
        _ => false,
    })
}
