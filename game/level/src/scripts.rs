//! Changing every script of one type in a graph.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::Problem;

/// `change` works on a copy that is written back afterwards, so it can change the graph too.
pub(crate) fn for_each_script<S: ScriptTrait + Clone>(
    graph: &mut Graph,
    mut change: impl FnMut(&mut S, &mut Graph, Handle<Node>),
) {
    let found: Vec<_> = (graph.pair_iter())
        .filter_map(|(handle, node)| Some((handle, node.try_get_script::<S>()?.clone())))
        .collect();
    for (node, mut script) in found {
        change(&mut script, graph, node);
        if let Some(original) = graph[node].try_get_script_mut::<S>() {
            *original = script;
        }
    }
}

/// Brings each number within its inspector range, and says which were not.
pub(crate) fn fix_numbers_of<S: ScriptTrait + Clone + Default>(graph: &mut Graph) -> Vec<Problem> {
    let mut problems = Vec::new();
    for_each_script::<S>(graph, |script, graph, node| {
        problems.extend(Problem::in_numbers(graph, node, script));
    });
    problems
}
