//! The fields of scripts: references to nodes that are gone, and values outside their inspector
//! range, which the engine does not enforce on load.

use crate::{
    build::{PlatformTrack, Sun},
    planet::{Clearing, Planet},
    rules::{Beacon, Goal, Hazard, Hint, LevelInfo, Stardust},
};
use fyrox::{
    core::{
        pool::Handle,
        reflect::{FieldRef, Reflect},
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::Problem;

/// Brings the numbers of the game's scripts within range, and says which were not. The kit does the
/// same for its own.
pub(crate) fn mend_numbers(graph: &mut Graph) -> Vec<Problem> {
    let mut problems =
        mend_each(graph, |planet: &mut Planet, graph, node| planet.mend(graph, node));
    problems.extend(mend_each::<Clearing>(graph, in_numbers));
    problems.extend(mend_each::<PlatformTrack>(graph, in_numbers));
    problems.extend(mend_each::<Sun>(graph, in_numbers));
    problems.extend(mend_each::<Beacon>(graph, in_numbers));
    problems.extend(mend_each::<Goal>(graph, in_numbers));
    problems.extend(mend_each::<Hazard>(graph, in_numbers));
    problems.extend(mend_each::<Hint>(graph, in_numbers));
    problems.extend(mend_each::<LevelInfo>(graph, in_numbers));
    problems.extend(mend_each::<Stardust>(graph, in_numbers));
    problems
}

/// Dead references in the game's scripts. The kit follows its own.
pub(super) fn mistakes(graph: &Graph) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (node, script) in
        graph.pair_iter().flat_map(|(h, node)| node.scripts().map(move |s| (h, s)))
    {
        let script: &dyn ScriptTrait = &**script;
        let Some((home, name)) = script.type_name().rsplit_once("::") else { continue };
        if !home.starts_with(env!("CARGO_CRATE_NAME")) {
            continue;
        }
        script.fields_ref(&mut |fields| {
            for field in fields {
                if let Some((what, mend)) = dead_reference(graph, field) {
                    let what = format!("{name}.{} {what}", field.name);
                    problems.push(Problem::new(graph, node, what, mend));
                }
            }
        });
    }
    problems
}

fn value<T: Copy + 'static>(field: &FieldRef) -> Option<T> {
    let mut found = None;
    field.value.field_value_as_reflect().as_any(&mut |any| found = any.downcast_ref().copied());
    found
}

fn dead_reference(graph: &Graph, field: &FieldRef) -> Option<(String, String)> {
    value::<Handle<Node>>(field).filter(|&node| node.is_some() && !graph.is_valid_handle(node))?;
    Some(("refers to a node that does not exist".into(), "assign it again, or clear it".into()))
}

fn in_numbers<S: Reflect + Default>(
    script: &mut S,
    graph: &Graph,
    node: Handle<Node>,
) -> Vec<Problem> {
    Problem::in_numbers(graph, node, script)
}

fn mend_each<S: ScriptTrait + Clone>(
    graph: &mut Graph,
    mend: impl Fn(&mut S, &Graph, Handle<Node>) -> Vec<Problem>,
) -> Vec<Problem> {
    let scripts: Vec<_> = (graph.pair_iter())
        .filter_map(|(handle, node)| Some((handle, node.try_get_script::<S>()?.clone())))
        .collect();
    let mut problems = Vec::new();
    for (node, mut script) in scripts {
        let found = mend(&mut script, graph, node);
        if let Some(original) = graph[node].try_get_script_mut().filter(|_| !found.is_empty()) {
            *original = script;
        }
        problems.extend(found);
    }
    problems
}
