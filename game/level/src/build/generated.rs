//! Geometry that is made from a script's fields, and is never written into a scene file.
//!
//! Fyrox saves every node and cannot be told to skip one, but it leaves out an inheritable property
//! that is not marked as modified. So the nodes are saved empty, and what is put into them here is
//! marked as unmodified.

use fyrox::{
    asset::manager::ResourceManager,
    core::{futures::executor::block_on, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            Mesh,
            surface::{SurfaceBuilder, SurfaceResource},
        },
        node::Node,
    },
};

use super::facets::Facets;

/// The material of everything that is made of [`Facets`].
const FACET_MATERIAL: &str = "data/materials/facet.material";

/// Waits for the facet material, so that the first frame is whole. The engine logs a missing file.
pub(crate) fn facet_material(resources: &ResourceManager) -> MaterialResource {
    let material = resources.request::<Material>(FACET_MATERIAL);
    block_on(material.clone()).unwrap_or(material)
}

/// The child of this name and type, which is added if the parent has none.
pub(crate) fn part<T: fyrox::scene::node::NodeTrait>(
    graph: &mut Graph,
    parent: Handle<Node>,
    name: &str,
    make: impl FnOnce() -> Node,
) -> Handle<Node> {
    find_part::<T>(graph, parent, name).unwrap_or_else(|| {
        let mut node = make();
        node.set_name(name);
        let child = graph.add_node(node);
        graph.link_nodes(child, parent);
        child
    })
}

pub(crate) fn find_part<T: fyrox::scene::node::NodeTrait>(
    graph: &Graph,
    parent: Handle<Node>,
    name: &str,
) -> Option<Handle<Node>> {
    let mut children = graph[parent].children().iter().copied();
    children.find(|&child| graph[child].name() == name && graph[child].cast::<T>().is_some())
}

/// Whether the parent's mesh of this name is there and filled. Reloading a prefab empties it.
pub(crate) fn is_filled(graph: &Graph, parent: Handle<Node>, name: &str) -> bool {
    find_part::<Mesh>(graph, parent, name)
        .and_then(|mesh| graph[mesh].cast::<Mesh>())
        .is_some_and(|mesh| !mesh.surfaces().is_empty())
}

/// Makes a mesh node draw these facets.
pub(crate) fn fill(
    graph: &mut Graph,
    node: Handle<Node>,
    facets: &Facets,
    material: MaterialResource,
) {
    let Some(mesh) = graph[node].cast_mut::<Mesh>() else {
        return;
    };
    mesh.clear_surfaces();
    if !facets.0.is_empty() {
        let data = SurfaceResource::new_embedded(facets.to_surface());
        mesh.add_surface(SurfaceBuilder::new(data).with_material(material).build());
    }
    leave_unsaved(mesh, "surfaces");
    // A mesh is culled by a box that is renewed only with its transform.
    graph.update_hierarchical_data_for_descendants(node);
}

/// Makes a collider node take the shape of a mesh node.
pub(crate) fn solidify(graph: &mut Graph, node: Handle<Node>, mesh: Handle<Node>) {
    if let Some(collider) = graph[node].cast_mut::<Collider>() {
        collider.set_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        leave_unsaved(collider, "shape");
    }
}

/// Keeps a filled mesh out of the save. When any prefab is reloaded, the engine marks all the
/// properties of the nodes that are not prefab instances as modified again.
pub(crate) fn keep_unsaved(graph: &mut Graph, parent: Handle<Node>, name: &str) {
    let mesh = find_part::<Mesh>(graph, parent, name);
    if let Some(mesh) = mesh.and_then(|mesh| graph[mesh].cast_mut::<Mesh>()) {
        leave_unsaved(mesh, "surfaces");
    }
}

/// The engine's fields are private, so they are reached by reflection.
pub(crate) fn leave_unsaved(owner: &mut dyn Reflect, field: &str) {
    owner.field_mut(field, &mut |field| {
        if let Some(field) = field {
            field.as_inheritable_variable_mut(&mut |variable| {
                if let Some(variable) = variable {
                    variable.reset_modified_flag();
                }
            });
        }
    });
}
