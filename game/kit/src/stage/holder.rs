//! Keeping the stage on the scene's root, so that it lives exactly as long as the scene and any
//! script or plugin that has the graph can reach it.

use super::Stage;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::graph::Graph,
    script::ScriptTrait,
};
use std::fmt;

/// It is not registered, so it is neither offered in the editor nor loaded.
#[derive(Visit, Reflect, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b3c1f0de-6a53-4f0b-9d5e-27c4a8e91f64")]
struct Holder {
    #[visit(skip)]
    #[reflect(hidden)]
    stage: Option<Box<Stage>>,
}

impl ScriptTrait for Holder {}

/// A copy of a scene has new physics bodies, so it starts a stage of its own.
impl Clone for Holder {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the Planetwalk kit's state")
    }
}

/// The scene's stage, once the kit has run it.
pub(crate) fn stage(graph: &Graph) -> Option<&Stage> {
    crate::nodes::script::<Holder>(graph, graph.get_root())?.stage.as_deref()
}

pub(crate) fn stage_mut(graph: &mut Graph) -> Option<&mut Stage> {
    slot(graph)?.as_deref_mut()
}

/// Lends the stage together with the graph, first making it if there is none.
pub(crate) fn with_stage<T>(
    graph: &mut Graph,
    work: impl FnOnce(&mut Stage, &mut Graph) -> T,
) -> T {
    with_idle_stage(graph, |stage, graph| {
        stage.embody(graph);
        work(stage, graph)
    })
}

/// The same for a scene that may never run, whose bodies the engine need not make and log.
pub(crate) fn with_idle_stage<T>(
    graph: &mut Graph,
    work: impl FnOnce(&mut Stage, &mut Graph) -> T,
) -> T {
    let mut stage =
        slot(graph).and_then(Option::take).unwrap_or_else(|| Box::new(Stage::adopt(graph)));
    let result = work(&mut stage, graph);
    let root = graph.get_root();
    match slot(graph) {
        Some(slot) => *slot = Some(stage),
        None => graph[root].add_script(Holder { stage: Some(stage) }),
    }
    result
}

fn slot(graph: &mut Graph) -> Option<&mut Option<Box<Stage>>> {
    use fyrox::graph::SceneGraph;
    let root = graph.try_get_node_mut(graph.get_root()).ok()?;
    Some(&mut root.try_get_script_mut::<Holder>()?.stage)
}
