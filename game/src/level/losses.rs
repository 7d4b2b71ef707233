//! Finds what the engine left out of a level without saying so: scripts and resources.

use fyrox::{
    asset::{
        collect_used_resources,
        manager::ResourceManager,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
        state::ResourceState,
        untyped::UntypedResource,
    },
    core::{
        Uuid,
        futures::executor::block_on,
        pool::Handle,
        visitor::{Visit, Visitor, error::VisitError},
    },
    engine::SerializationContext,
    fxhash::FxHashSet,
    graph::SceneGraph,
    material::Material,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::Problem;
use std::path::Path;

/// Where in a scene file the nodes are listed.
const NODES: [&str; 4] = ["Scene", "Graph", "Pool", "Records"];

/// The names under which the engine's node types save the part that holds their scripts.
const BASES: [&str; 3] = ["Base", "Common", "BaseLight"];

/// The engine drops a script that it cannot load, with those after it on the node, and reports
/// success. This compares each node with what its file lists.
pub(super) fn dropped_scripts(
    file: &mut Visitor,
    graph: &Graph,
    known: &SerializationContext,
) -> Vec<Problem> {
    let on_node = |nodes: &mut Visitor, handle: Handle<Node>, node: &Node| {
        let record = format!("Item{}", handle.index());
        let path = [&record, "Payload", "Data", "NodeData"];
        let id = within(nodes, &path, |saved| script_id(saved, node.script_count())).ok()?;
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
    let on_every_node = |nodes: &mut Visitor| {
        let problems = graph.pair_iter();
        Ok(problems.filter_map(|(handle, node)| on_node(nodes, handle, node)).collect())
    };
    within(file, &NODES, on_every_node).unwrap_or_default()
}

/// The type of a saved node's script at this index; an error if it has no such script.
fn script_id(node: &mut Visitor, index: usize) -> Result<Uuid, VisitError> {
    if let Some(base) = BASES.into_iter().find(|base| node.has_region(base)) {
        return within(node, &[base], |base| script_id(base, index));
    }
    within(node, &["Scripts", &format!("Item{index}")], |script| {
        let mut id = Uuid::nil();
        id.visit("TypeUuid", script).map(|()| id)
    })
}

fn within<T>(
    visitor: &mut Visitor,
    path: &[&str],
    read: impl FnOnce(&mut Visitor) -> Result<T, VisitError>,
) -> Result<T, VisitError> {
    match path.split_first() {
        Some((name, rest)) => within(&mut *visitor.enter_region(name)?, rest, read),
        None => read(visitor),
    }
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
