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
            surface::{Surface, SurfaceBuilder, SurfaceResource},
        },
        node::{Node, NodeTrait},
    },
};
use planetwalk_kit::Problem;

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

/// The children that a script has filled. If one is then moved, renamed or deleted in the editor,
/// the script waits for it. A replacement would be one too many after an undo.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts {
    owner: Handle<Node>,
    names: Vec<&'static str>,
}

impl Parts {
    /// Those of `names` that the node has.
    pub fn of(graph: &Graph, owner: Handle<Node>, names: &[&'static str]) -> Self {
        let names = names.iter().copied().filter(|name| has_child(graph, owner, name));
        Self { owner, names: names.collect() }
    }

    /// The first part that the node has lost. A script that was copied to another node has none.
    pub fn missing(&self, graph: &Graph, node: Handle<Node>) -> Option<&'static str> {
        let mut names = self.names.iter().copied().filter(|_| node == self.owner);
        names.find(|name| !has_child(graph, node, name))
    }

    pub fn problem(&self, graph: &Graph, node: Handle<Node>) -> Option<Problem> {
        let name = self.missing(graph, node)?;
        let what = format!("its part \"{name}\" has been moved, renamed or deleted");
        Some(Problem::new(graph, node, what, "undo that, or save the level and open it again"))
    }
}

fn has_child(graph: &Graph, parent: Handle<Node>, name: &str) -> bool {
    graph[parent].children().iter().any(|&child| graph[child].name() == name)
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
    fill_with(graph, node, Vec::from_iter(data(facets).map(|it| surface(it, material))));
}

/// `None` if there are no facets.
pub(crate) fn data(facets: &Facets) -> Option<SurfaceResource> {
    (!facets.0.is_empty()).then(|| SurfaceResource::new_embedded(facets.to_surface()))
}

pub(crate) fn surface(data: SurfaceResource, material: MaterialResource) -> Surface {
    SurfaceBuilder::new(data).with_material(material).build()
}

/// Makes a mesh node draw these surfaces.
pub(crate) fn fill_with(graph: &mut Graph, node: Handle<Node>, surfaces: Vec<Surface>) {
    let mesh = graph[node].as_mesh_mut();
    mesh.clear_surfaces();
    surfaces.into_iter().for_each(|surface| mesh.add_surface(surface));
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
