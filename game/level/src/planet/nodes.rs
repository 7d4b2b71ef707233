//! Puts a planet's geometry into its child nodes.

use super::{Clearing, Form, Planet, params::Params, scatter::Scatter, terrain::Terrain};
use crate::{
    mesh::{
        Facets, Vec3,
        generated::{self, Children, Parts},
    },
    scripts::for_each_script,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Point3, pool::Handle},
    fxhash::FxHashMap,
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{
        graph::Graph,
        mesh::{RenderPath, surface::SurfaceResource},
        node::Node,
    },
};
use planetwalk_kit::{GravityField, Problem};
use rayon::prelude::*;

/// The ground and all that is solid on it. The collider is made of these very triangles.
const GROUND: &str = "Ground";
/// Plants and clouds. Levels are saved with this name.
const DECORATION: &str = "Dressing";
/// All that can be seen through: the air and the water.
const ATMOSPHERE: &str = "Atmosphere";
const COLLIDER: &str = "Collider";
const PARTS: [&str; 4] = [GROUND, DECORATION, ATMOSPHERE, COLLIDER];

pub(crate) const ATMOSPHERE_SHADER: &str = "data/shaders/atmosphere.shader";
pub(crate) const BALL_ATMOSPHERE_SHADER: &str = "data/shaders/atmosphere_ball.shader";
pub(crate) const WATER_SHADER: &str = "data/shaders/water.shader";

/// All that the parameters make, in four draw calls.
#[derive(Debug, PartialEq)]
pub(super) struct Geometry {
    pub solid: Facets,
    pub decoration: Facets,
    pub atmosphere: Facets,
    pub water: Facets,
}

impl Geometry {
    pub fn new(params: &Params) -> Self {
        let terrain = Terrain::new(params);
        let ground = terrain.ground();
        let (solid, decoration) = Scatter::over(&terrain, &ground);
        let Params { shape, atmosphere_height: height, .. } = *params;
        let mut atmosphere = Facets::default();
        if height > 0.0 && shape.form != Form::Hollow {
            // Far wider than the glow, which would otherwise wash out platforms just above it.
            let reach = shape.bounding_radius() + 3.0 * height;
            atmosphere = Facets::ball(4, params.palette.sea).scaled(reach);
        }
        Self { solid, decoration, atmosphere, water: terrain.sea(&ground) }
    }

    /// The solid, the decoration, the atmosphere and the water, as the engine draws them.
    fn into_meshes(self) -> Meshes {
        [self.solid, self.decoration, self.atmosphere, self.water].map(|it| generated::data(&it))
    }
}

type Meshes = [Option<SurfaceResource>; 4];

impl Planet {
    /// Like [`Self::generate`] for every planet, on several threads.
    pub(crate) fn generate_all(graph: &mut Graph, resources: &ResourceManager) {
        let mut changed = Vec::new();
        for_each_script::<Self>(graph, |it, graph, node| {
            changed.extend(it.changed_params(graph, node).map(|params| (node, params)));
        });
        let make = |(node, params)| (node, (Geometry::new(&params).into_meshes(), params));
        let mut made: FxHashMap<_, _> = changed.into_par_iter().map(make).collect();
        for_each_script::<Self>(graph, |it, graph, node| {
            if let Some((meshes, params)) = made.remove(&node) {
                it.fill(graph, node, (meshes, params), resources);
            }
        });
    }

    /// Brings the meshes, the collider and the field of the planet on `node` up to date.
    pub(super) fn generate(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        resources: &ResourceManager,
    ) {
        if let Some(params) = self.changed_params(graph, node) {
            self.fill(graph, node, (Geometry::new(&params).into_meshes(), params), resources);
        }
    }

    /// Brings the field up to date. `None` if the meshes are so already, or a part is missing.
    fn changed_params(&mut self, graph: &mut Graph, node: Handle<Node>) -> Option<Params> {
        Problem::in_numbers(graph, node, self).iter().for_each(Problem::log);
        if self.parts.missing(graph, node).is_some() {
            return None;
        }
        let clearings = Clearing::all(graph);
        let to_planet = graph[node].global_transform().try_inverse().unwrap_or_default();
        let params = self.params(clearings.iter().map(|(at, clearing)| {
            (to_planet.transform_point(&Point3::from(*at)).coords, clearing)
        }));
        fit_field(&mut graph[node], &params);
        let [is_filled, ..] =
            [GROUND, DECORATION, ATMOSPHERE].map(|name| Children(graph, node).keep_unsaved(name));
        Some(params).filter(|params| !is_filled || self.generated.as_ref() != Some(params))
    }

    fn fill(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        ([solid, decoration, air, water], params): (Meshes, Params),
        resources: &ResourceManager,
    ) {
        let mut fill = |name, path, parts: &[(Option<SurfaceResource>, &MaterialResource)]| {
            let mesh = Children(graph, node).mesh(name, path);
            let surfaces = parts.iter().flat_map(|(data, material)| {
                data.clone().map(|data| generated::surface(data, (*material).clone()))
            });
            generated::fill_with(graph, mesh, surfaces.collect());
            mesh
        };
        let facet = generated::facet_material(resources);
        let ground = fill(GROUND, RenderPath::Deferred, &[(solid, &facet)]);
        fill(DECORATION, RenderPath::Deferred, &[(decoration, &facet)]);
        let glow = atmosphere_material(&params, resources);
        let clear =
            MaterialResource::new_embedded(Material::from_shader(resources.request(WATER_SHADER)));
        fill(ATMOSPHERE, RenderPath::Forward, &[(air, &glow), (water, &clear)]);

        if graph[node].is_rigid_body() {
            Children(graph, node).set_collider(COLLIDER, ground);
        } else if self.generated.is_none() {
            Self::no_body_problem(graph, node).log();
        }
        let is_hollow = params.shape.form == Form::Hollow;
        // Only the ground casts shadows: grass and water are most of the triangles, and theirs
        // would hardly show. The shell of a hollow planet would put all that is inside it in the
        // shade.
        if graph[ground].cast_shadows() == is_hollow {
            graph[ground].set_cast_shadows(!is_hollow);
        }
        self.generated = Some(params);
        self.parts = Parts::of(graph, node, &PARTS);
    }

    /// Whether a point on the planet's own axes is in its sea.
    #[doc(hidden)]
    pub fn is_under_water(&self, point: Vec3) -> bool {
        self.generated.as_ref().is_some_and(|it| it.sea > 0.0 && it.shape.height(point) < -0.05)
    }

    /// Whether a node is one of the children that a planet fills.
    #[doc(hidden)]
    pub fn is_part(graph: &Graph, node: Handle<Node>) -> bool {
        let parent = graph[node].parent();
        PARTS.contains(&graph[node].name())
            && graph.is_valid_handle(parent)
            && graph[parent].has_script::<Self>()
    }

    pub(crate) fn no_body_problem(graph: &Graph, node: Handle<Node>) -> Problem {
        let what = "a planet that is not a rigid body cannot be stood on";
        let fix = "move the Planet script to a static rigid body";
        Problem::new(graph, node, what, fix).with_fix(planetwalk_kit::Fix::AddBody)
    }
}

/// The field's shape is not saved either. It is the planet's to decide, and the engine stops
/// inheriting a node's properties at an enum whose variant has other fields than the prefab's.
fn fit_field(node: &mut Node, params: &Params) {
    let Some(field) = node.try_get_script_mut::<GravityField>() else { return };
    field.shape.set_value_silent(params.shape.field());
    field.inverted.set_value_silent(params.shape.form == Form::Hollow);
    generated::mark_unmodified(field, "shape");
    generated::mark_unmodified(field, "inverted");
}

fn atmosphere_material(params: &Params, resources: &ResourceManager) -> MaterialResource {
    let (half_core, ring) = (params.shape.half_core(), params.shape.ring());
    let is_ball = half_core == Vec3::zeros() && ring == 0.0;
    let shader = if is_ball { BALL_ATMOSPHERE_SHADER } else { ATMOSPHERE_SHADER };
    let mut material = Material::from_shader(resources.request(shader));
    if !is_ball {
        material.set_property("halfCore", half_core);
        material.set_property("ring", ring);
    }
    material.set_property("colour", params.atmosphere_colour);
    material.set_property("radius", params.shape.radius);
    material.set_property("height", params.atmosphere_height);
    MaterialResource::new_embedded(material)
}
