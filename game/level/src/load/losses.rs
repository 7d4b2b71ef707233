//! Finds what the engine left out of a level without saying so: scripts and resources.

use super::records::Records;
use fyrox::{
    asset::{
        collect_used_resources,
        manager::ResourceManager,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
        state::ResourceState,
        untyped::UntypedResource,
    },
    core::{futures::executor::block_on, pool::Handle},
    engine::SerializationContext,
    fxhash::FxHashSet,
    graph::SceneGraph,
    material::Material,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::Problem;
use std::path::Path;

/// The engine drops a script that it cannot load, with those after it on the node, and reports
/// success. This compares each node with what its file lists.
pub(super) fn dropped_scripts(
    saved: &Records,
    graph: &Graph,
    known: &SerializationContext,
) -> Vec<Problem> {
    let on_node = |(handle, node): (Handle<Node>, &Node)| {
        let id = saved.script(handle, node.script_count())?;
        let (wrong, mend) = match known.script_constructors.map().get(&id) {
            Some(script) => (
                format!("the saved fields of its {} script are damaged", script.name),
                "add the script again in the editor, with any that came after it",
            ),
            None => (
                format!("it has a script that this game does not know ({id})"),
                "register that script, or save the level from the editor to drop it",
            ),
        };
        Some(Problem::new(graph, handle, wrong, mend))
    };
    graph.pair_iter().filter_map(on_node).collect()
}

/// Waits for every resource, and returns those that failed. The scene loader waits only for the
/// ones that nodes name, not for a material's textures.
pub(super) fn await_failures(resources: &ResourceManager) -> Vec<UntypedResource> {
    loop {
        let mut all = resources.state().resources();
        if let Some(loading) = all.iter().find(|resource| resource.is_loading()) {
            let _ = block_on(loading.clone());
        } else if all.len() == resources.state().len() {
            all.retain(UntypedResource::is_failed_to_load);
            return all;
        }
    }
}

/// Prefabs, textures and the like that are missing or would not load. Those that had failed
/// `earlier` are another level's, unless a node here uses them.
pub(super) fn failed_resources(
    graph: &Graph,
    resources: &ResourceManager,
    earlier: &[UntypedResource],
) -> Vec<Problem> {
    let problems = await_failures(resources).into_iter().filter_map(|failed| {
        // The engine may have removed the nodes that used it.
        let root = (!earlier.contains(&failed)).then(|| graph.get_root());
        let user = first_user(graph, &failed).or(root)?;
        let (wrong, mend) = explain(&failed, resources);
        Some(Problem::new(graph, user, wrong, mend))
    });
    problems.collect()
}

fn explain(resource: &UntypedResource, resources: &ResourceManager) -> (String, &'static str) {
    let id = resource.resource_uuid();
    if let Some(path) = resources.uuid_to_resource_path(id) {
        let reason = match &resource.lock().state {
            ResourceState::LoadError { error, .. } => error.to_string(),
            other => other.to_string(),
        };
        let wrong = format!("it uses {}, which did not load ({reason})", path.display());
        return (wrong, "restore that file, or use another");
    }
    // Scenes name their resources by id alone, but the saved registry remembers where each was.
    let saved = Path::new(ResourceRegistry::DEFAULT_PATH);
    let io = resources.resource_io();
    let registry = block_on(RegistryContainer::load_from_file(saved, &*io)).unwrap_or_default();
    let name = match registry.get(&id) {
        Some(path) => path.display().to_string(),
        None => format!("a prefab, texture or other resource ({id})"),
    };
    (
        format!("it uses {name}, which is missing"),
        "put that file and its .meta file back in the data folder",
    )
}

#[expect(clippy::mutable_key_type, reason = "the engine collects into this set")]
fn first_user(graph: &Graph, resource: &UntypedResource) -> Option<Handle<Node>> {
    let uses = |node: &Node| {
        let mut used = FxHashSet::default();
        collect_used_resources(node, &mut used);
        let materials = used.iter().filter_map(UntypedResource::try_cast::<Material>);
        for material in materials.collect::<Vec<_>>() {
            collect_used_resources(&*material.data_ref(), &mut used);
        }
        used.contains(resource)
    };
    let user = graph.pair_iter().find(|(_, node)| uses(node));
    user.map(|(handle, _)| handle)
}
