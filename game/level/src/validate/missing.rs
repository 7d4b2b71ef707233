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
    core::pool::Handle,
    engine::SerializationContext,
    fxhash::FxHashSet,
    graph::SceneGraph,
    material::Material,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::Problem;
use std::path::PathBuf;

/// The engine drops a script that it cannot load, with those after it on the node, and reports
/// success. This compares each node with what its file lists.
pub(crate) fn scripts(
    saved: &Records,
    graph: &Graph,
    known: &SerializationContext,
) -> Vec<Problem> {
    let on_node = |(handle, node): (Handle<Node>, &Node)| {
        let id = saved.script(handle, node.script_count())?;
        let (what, fix) = match known.script_constructors.map().get(&id) {
            Some(script) => (
                format!("the saved fields of its {} script are damaged", script.name),
                "add the script again in the editor, with any that came after it",
            ),
            None => (
                format!("it has a script that this game does not know ({id})"),
                "register that script, or save the level from the editor to drop it",
            ),
        };
        Some(Problem::new(graph, handle, what, fix))
    };
    graph.pair_iter().filter_map(on_node).collect()
}

/// Waits for every resource, and returns those that failed. The scene loader waits only for
/// those that nodes name, not for a material's textures.
pub(crate) async fn all_failed(resources: &ResourceManager) -> Vec<UntypedResource> {
    loop {
        let mut all = resources.state().resources();
        if let Some(loading) = all.iter().find(|resource| resource.is_loading()) {
            _ = loading.clone().await;
        } else if all.len() == resources.state().len() {
            all.retain(UntypedResource::is_failed_to_load);
            return all;
        }
    }
}

/// A file that a level uses, and that is missing or would not load.
pub(crate) struct MissingFile {
    /// Its path, if that is known.
    pub path: Option<PathBuf>,
    pub problem: Problem,
}

/// Prefabs, textures and the like that are missing or would not load. Those that had failed
/// `earlier` are another level's, unless a node here uses them.
pub(crate) async fn resources(
    graph: &Graph,
    resources: &ResourceManager,
    earlier: &[UntypedResource],
) -> Vec<MissingFile> {
    let mut files = Vec::new();
    for failed in all_failed(resources).await {
        // The engine may have removed the nodes that used it.
        let root = (!earlier.contains(&failed)).then(|| graph.get_root());
        if let Some(user) = first_user(graph, &failed).or(root) {
            let (path, what, fix) = explain(&failed, resources).await;
            files.push(MissingFile { path, problem: Problem::new(graph, user, what, fix) });
        }
    }
    files
}

async fn explain(
    resource: &UntypedResource,
    resources: &ResourceManager,
) -> (Option<PathBuf>, String, &'static str) {
    let (id, io) = (resource.resource_uuid(), resources.resource_io());
    if let Some(path) = resources.uuid_to_resource_path(id) {
        let reason = match &resource.lock().state {
            ResourceState::LoadError { error, .. } => error.to_string(),
            other => other.to_string(),
        };
        let what = format!("it uses {}, which did not load ({reason})", path.display());
        return (Some(path), what, "restore that file, or use another");
    }
    // Scenes name their resources by id alone, but the saved registry remembers where each was.
    let saved = ResourceRegistry::DEFAULT_PATH.as_ref();
    let path = RegistryContainer::load_from_file(saved, &*io).await.unwrap_or_default().remove(&id);
    let name = match &path {
        Some(path) => path.display().to_string(),
        None => format!("a prefab, texture or other resource ({id})"),
    };
    let fix = "put that file and its .meta file back in the data folder";
    (path, format!("it uses {name}, which is missing"), fix)
}

#[expect(clippy::mutable_key_type, reason = "the engine collects into this set")]
fn first_user(graph: &Graph, resource: &UntypedResource) -> Option<Handle<Node>> {
    let uses = |node: &Node| {
        let mut used = FxHashSet::default();
        collect_used_resources(node, &mut used);
        let materials = used.iter().filter_map(UntypedResource::try_cast::<Material>);
        for material in materials.collect::<Vec<_>>() {
            if let Some(material) = material.data_ref().as_loaded_ref() {
                collect_used_resources(material, &mut used);
            }
        }
        used.contains(resource)
    };
    graph.pair_iter().find(|(_, node)| uses(node)).map(|(handle, _)| handle)
}
