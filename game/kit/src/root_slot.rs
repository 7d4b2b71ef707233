//! A place for one value on a scene's root. The value lives exactly as long as the scene, and any
//! script or plugin that has the graph can reach it.

use crate::nodes;
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    scene::graph::Graph,
    script::ScriptTrait,
};
use std::any::Any;

pub(crate) type Value = Box<dyn Any + Send>;

/// This script is not registered, so it is neither offered in the editor nor loaded.
#[derive(Debug, Visit, Reflect, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b3c1f0de-6a53-4f0b-9d5e-27c4a8e91f64")]
struct RootSlot {
    #[visit(skip)]
    #[reflect(hidden)]
    value: Option<Value>,
}

impl ScriptTrait for RootSlot {}

/// A copy of a scene has new physics bodies, so it starts with an empty slot.
impl Clone for RootSlot {
    fn clone(&self) -> Self {
        Self::default()
    }
}

pub(crate) fn get(graph: &Graph) -> Option<&Value> {
    nodes::script::<RootSlot>(graph, graph.get_root())?.value.as_ref()
}

/// The slot, if the root has one.
pub(crate) fn get_mut(graph: &mut Graph) -> Option<&mut Option<Value>> {
    let root = graph.try_get_node_mut(graph.get_root()).ok()?;
    Some(&mut root.try_get_script_mut::<RootSlot>()?.value)
}

pub(crate) fn set(graph: &mut Graph, value: Value) {
    let root = graph.get_root();
    match get_mut(graph) {
        Some(slot) => *slot = Some(value),
        None => graph[root].add_script(RootSlot { value: Some(value) }),
    }
}
