//! Puts a planet's geometry into its child nodes.

use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Point3, futures::executor::block_on, pool::Handle},
    graph::SceneGraph,
    material::{Material, MaterialResource, shader::Shader},
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder},
        graph::Graph,
        mesh::{Mesh, MeshBuilder, RenderPath},
        node::Node,
        rigidbody::RigidBody,
    },
};
use planetwalk_kit::{GravityField, Problem};

use super::{
    Clearing, Form, Planet,
    recipe::{Air, Recipe},
    scatter::Scatter,
    terrain::Terrain,
};
use crate::build::{facets::Facets, generated};

/// The ground and all that is solid on it. The collider is made of these very triangles.
const GROUND: &str = "Ground";
/// Water, plants and clouds.
const DRESSING: &str = "Dressing";
const ATMOSPHERE: &str = "Atmosphere";
const COLLIDER: &str = "Collider";

const ATMOSPHERE_SHADER: &str = "data/shaders/atmosphere.shader";

/// All that a recipe makes, in three draw calls.
#[derive(Debug, PartialEq)]
pub(super) struct Geometry {
    pub solid: Facets,
    pub soft: Facets,
    pub air: Facets,
}

impl Geometry {
    pub fn new(recipe: &Recipe) -> Self {
        let terrain = Terrain::new(recipe);
        let ground = terrain.ground();
        let (solid, mut soft) = Scatter::over(recipe, &terrain, &ground);
        soft.add(terrain.sea(&ground));
        let Recipe { shape, air: Air { height, .. }, .. } = *recipe;
        let mut air = Facets::default();
        if height > 0.0 && shape.form != Form::Hollow {
            // Far wider than the glow, which would otherwise wash out platforms just above it.
            let reach = shape.half_core().norm() + shape.ring() + shape.radius + 3.0 * height;
            air = Facets::ball(4, recipe.palette.sea).scaled(reach);
        }
        Self { solid, soft, air }
    }
}

impl Planet {
    /// Brings the meshes, the collider and the field of the planet on `node` up to date.
    pub(crate) fn grow(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        resources: &ResourceManager,
    ) {
        for problem in self.mend(graph, node) {
            problem.log();
        }
        let clearings = Clearing::all(graph);
        let to_planet = graph[node].global_transform().try_inverse().unwrap_or_default();
        let recipe = self.recipe(clearings.iter().map(|(at, clearing)| {
            (to_planet.transform_point(&Point3::from(*at)).coords, clearing)
        }));
        fit_field(&mut graph[node], &recipe);
        if self.grown.as_ref() == Some(&recipe) && generated::is_filled(graph, node, GROUND) {
            for name in [GROUND, DRESSING, ATMOSPHERE] {
                generated::keep_unsaved(graph, node, name);
            }
            return;
        }

        let Geometry { solid, soft, air } = Geometry::new(&recipe);
        let facet = generated::facet_material(resources);
        let ground = mesh(graph, node, GROUND, RenderPath::Deferred);
        generated::fill(graph, ground, &solid, facet.clone());
        let dressing = mesh(graph, node, DRESSING, RenderPath::Deferred);
        generated::fill(graph, dressing, &soft, facet);
        let atmosphere = mesh(graph, node, ATMOSPHERE, RenderPath::Forward);
        generated::fill(graph, atmosphere, &air, air_material(&recipe, resources));

        if graph[node].cast::<RigidBody>().is_some() {
            let collider = generated::part::<Collider>(graph, node, COLLIDER, || {
                ColliderBuilder::new(BaseBuilder::new()).with_friction(0.5).build_node()
            });
            generated::solidify(graph, collider, ground);
        } else if self.grown.is_none() {
            Self::bodiless(graph, node).log();
        }
        let is_hollow = recipe.shape.form == Form::Hollow;
        // The shell of a hollow planet would put all that is inside it in the shade.
        if graph[ground].cast_shadows() == is_hollow {
            graph[ground].set_cast_shadows(!is_hollow);
        }
        self.grown = Some(recipe);
    }

    /// Whether a node is one of the children that a planet fills.
    #[doc(hidden)]
    pub fn is_part(graph: &Graph, node: Handle<Node>) -> bool {
        let parent = graph[node].parent();
        [GROUND, DRESSING, ATMOSPHERE, COLLIDER].contains(&graph[node].name())
            && graph.is_valid_handle(parent)
            && graph[parent].has_script::<Self>()
    }

    pub(crate) fn bodiless(graph: &Graph, node: Handle<Node>) -> Problem {
        let what = "a planet that is not a rigid body cannot be stood on";
        let mend = "move the Planet script to a static rigid body";
        Problem::new(graph, node, what, mend).with_fix(planetwalk_kit::Fix::AddBody)
    }

    /// Brings every field within its inspector range, and says which were not.
    pub(crate) fn mend(&mut self, graph: &Graph, node: Handle<Node>) -> Vec<Problem> {
        Problem::in_numbers(graph, node, self)
    }
}

/// The field's shape is not saved either. It is the planet's to decide, and the engine stops
/// inheriting a node's properties at an enum whose variant has other fields than the prefab's.
fn fit_field(node: &mut Node, recipe: &Recipe) {
    let Some(field) = node.try_get_script_mut::<GravityField>() else {
        return;
    };
    field.shape.set_value_silent(recipe.shape.field());
    field.inverted.set_value_silent(recipe.shape.form == Form::Hollow);
    generated::leave_unsaved(field, "shape");
    generated::leave_unsaved(field, "inverted");
}

fn mesh(graph: &mut Graph, planet: Handle<Node>, name: &str, path: RenderPath) -> Handle<Node> {
    generated::part::<Mesh>(graph, planet, name, || {
        // Grass and water are most of the triangles, and their shadows would hardly show.
        MeshBuilder::new(BaseBuilder::new().with_cast_shadows(name == GROUND))
            .with_render_path(path)
            .build_node()
    })
}

fn air_material(recipe: &Recipe, resources: &ResourceManager) -> MaterialResource {
    let shader = resources.request::<Shader>(ATMOSPHERE_SHADER);
    let mut material = Material::from_shader(block_on(shader.clone()).unwrap_or(shader));
    material.set_property("colour", recipe.air.colour);
    material.set_property("radius", recipe.shape.radius);
    material.set_property("halfCore", recipe.shape.half_core());
    material.set_property("ring", recipe.shape.ring());
    material.set_property("height", recipe.air.height);
    MaterialResource::new_embedded(material)
}
