//! The fields of the game's scripts: references to nodes that are gone, and values outside their
//! inspector range, which the engine does not enforce on load. The kit checks its own scripts.

use crate::{
    imported_model::ImportedModel,
    planet::{Clearing, Planet},
    platform_track::PlatformTrack,
    road::Road,
    rules::{Beacon, BonusLevel, Goal, Hazard, Hint, LevelInfo, Publishing, Stardust},
    scenery::{Creature, Speaker, Waking},
    scripts::fix_numbers_of,
    sun::Sun,
};
use fyrox::{
    core::{pool::Handle, reflect::FieldRef},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::Problem;

/// Brings each number within range, and says which were not.
pub(crate) fn fix_numbers(graph: &mut Graph) -> Vec<Problem> {
    let fixes = [
        fix_numbers_of::<Planet>,
        fix_numbers_of::<Clearing>,
        fix_numbers_of::<ImportedModel>,
        fix_numbers_of::<Publishing>,
        fix_numbers_of::<PlatformTrack>,
        fix_numbers_of::<Sun>,
        fix_numbers_of::<Road>,
        fix_numbers_of::<Creature>,
        fix_numbers_of::<Speaker>,
        fix_numbers_of::<Waking>,
        fix_numbers_of::<BonusLevel>,
        fix_numbers_of::<Beacon>,
        fix_numbers_of::<Goal>,
        fix_numbers_of::<Hazard>,
        fix_numbers_of::<Hint>,
        fix_numbers_of::<LevelInfo>,
        fix_numbers_of::<Stardust>,
    ];
    fixes.iter().flat_map(|fix| fix(graph)).collect()
}

pub(super) fn dead_references(graph: &Graph) -> Vec<Problem> {
    let mut problems = Vec::new();
    let scripts = graph.pair_iter().flat_map(|(at, node)| node.scripts().map(move |it| (at, it)));
    for (node, script) in scripts {
        let script: &dyn ScriptTrait = &**script;
        let Some((module, name)) = script.type_name().rsplit_once("::") else { continue };
        if !module.starts_with(env!("CARGO_CRATE_NAME")) {
            continue;
        }
        script.fields_ref(&mut |fields| {
            for field in fields.iter().filter(|field| is_dead_reference(graph, field)) {
                let what = format!("{name}.{} refers to a node that does not exist", field.name);
                problems.push(Problem::new(graph, node, what, "assign it again, or clear it"));
            }
        });
    }
    problems
}

fn is_dead_reference(graph: &Graph, field: &FieldRef) -> bool {
    let mut target: Option<Handle<Node>> = None;
    field.value.field_value_as_reflect().as_any(&mut |any| target = any.downcast_ref().copied());
    target.is_some_and(|node| node.is_some() && !graph.is_valid_handle(node))
}
