//! Geometry that is made from a script's fields, and is never written into a scene file.
//!
//! Fyrox saves every node and cannot be told to skip one, but it leaves out an inheritable property
//! that is not marked as modified. So the nodes are saved empty, and what is put into them here is
//! marked as unmodified.

use super::Facets;
use fyrox::{
    asset::manager::ResourceManager,
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    material::MaterialResource,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            Mesh, MeshBuilder, RenderPath,
            surface::{SurfaceBuilder, SurfaceResource},
        },
        node::{Node, NodeTrait},
    },
};

/// The material of everything that is made of [`Facets`].
pub(crate) const FACET_MATERIAL: &str = "data/materials/facet.material";

/// Does not wait. The engine draws a mesh once its material has loaded.
pub(crate) fn facet_material(resources: &ResourceManager) -> MaterialResource {
    resources.request(FACET_MATERIAL)
}

/// The generated children of one node. Each is found by its name, and added if it is missing.
pub(crate) struct Children<'a>(pub &'a mut Graph, pub Handle<Node>);

impl Children<'_> {
    /// A mesh that has to be added casts no shadows.
    pub fn mesh(&mut self, name: &str, path: RenderPath) -> Handle<Node> {
        let base = BaseBuilder::new().with_cast_shadows(false);
        self.find_or_add::<Mesh>(name, MeshBuilder::new(base).with_render_path(path).build_node())
    }

    /// Gives a collider the shape of a mesh node.
    pub fn set_collider(&mut self, name: &str, mesh: Handle<Node>) {
        let new = ColliderBuilder::new(BaseBuilder::new()).with_friction(0.5).build_node();
        let node = self.find_or_add::<Collider>(name, new);
        let collider = self.0[node].as_collider_mut();
        collider.set_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        mark_unmodified(collider, "shape");
    }

    /// Keeps a mesh out of the save, and says whether it is still filled. Reloading a prefab
    /// empties the meshes of its instances, and marks every other node's properties as modified.
    pub fn keep_unsaved(&mut self, name: &str) -> bool {
        let Some(node) = find_child::<Mesh>(self.0, self.1, name) else { return false };
        let mesh = self.0[node].as_mesh_mut();
        mark_unmodified(mesh, "surfaces");
        !mesh.surfaces().is_empty()
    }

    fn find_or_add<T: NodeTrait>(&mut self, name: &str, mut new: Node) -> Handle<Node> {
        find_child::<T>(self.0, self.1, name).unwrap_or_else(|| {
            new.set_name(name);
            let child = self.0.add_node(new);
            self.0.link_nodes(child, self.1);
            child
        })
    }
}

pub(crate) fn find_child<T: NodeTrait>(
    graph: &Graph,
    parent: Handle<Node>,
    name: &str,
) -> Option<Handle<Node>> {
    let mut children = graph[parent].children().iter().copied();
    children.find(|&child| graph[child].name() == name && graph[child].cast::<T>().is_some())
}

/// Makes a mesh node draw these facets.
pub(crate) fn fill(
    graph: &mut Graph,
    node: Handle<Node>,
    facets: &Facets,
    material: MaterialResource,
) {
    let mesh = graph[node].as_mesh_mut();
    mesh.clear_surfaces();
    if !facets.0.is_empty() {
        let data = SurfaceResource::new_embedded(facets.to_surface());
        mesh.add_surface(SurfaceBuilder::new(data).with_material(material).build());
    }
    mark_unmodified(mesh, "surfaces");
    // A mesh is culled by a box that is updated only with its transform.
    graph.update_hierarchical_data_for_descendants(node);
}

/// The engine's fields are private, so they are reached by reflection.
pub(crate) fn mark_unmodified(owner: &mut dyn Reflect, field: &str) {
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
