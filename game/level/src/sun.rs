//! Haze, and sunlight that costs next to nothing when shadows are off.

use fyrox::{
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    engine::GraphicsContext,
    fxhash::FxHashSet,
    material::Material,
    plugin::error::GameResult,
    scene::{
        graph::Graph,
        light::directional::DirectionalLight,
        mesh::{Mesh, RenderPath},
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};
use planetwalk_kit::Problem;

/// The property group through which our shaders get the sun.
const SUN_GROUP: &str = "sun";

/// Put on a directional light. While shadows are off, it hides the light and has the facet shader
/// do its work, which looks the same. Without a graphics card, the engine's own pass for a
/// directional light takes longer than all the rest of a frame. It also sets the level's haze.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d92b6c1-8e04-4a7b-b3f8-21c7e9a0d643")]
#[visit(optional)]
pub struct Sun {
    /// The colour that distant things fade toward, in the game but not in the editor. Alpha is how
    /// much of the farthest it hides; 0 gives no haze.
    pub haze: InheritableVariable<Color>,
    /// How far away the haze is half as thick as it gets, in metres.
    #[reflect(min_value = 1.0, max_value = 10000.0, step = 5.0)]
    pub haze_distance: InheritableVariable<f32>,
}

impl Default for Sun {
    fn default() -> Self {
        Self { haze: Color::from_rgba(150, 130, 200, 0).into(), haze_distance: 150.0.into() }
    }
}

impl Sun {
    pub(crate) fn no_light_problem(graph: &Graph, node: Handle<Node>) -> Problem {
        let fix = "move the Sun script to a directional light";
        Problem::new(graph, node, "Sun has no light to stand in for", fix)
    }
}

impl ScriptTrait for Sun {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &ctx.scene.graph;
        if graph[ctx.handle].cast::<DirectionalLight>().is_none() {
            Self::no_light_problem(graph, ctx.handle).log();
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let (GraphicsContext::Initialized(graphics), Some(light)) =
            (&*ctx.graphics_context, graph[ctx.handle].cast::<DirectionalLight>())
        else {
            return Ok(());
        };
        let has_shadows = graphics.renderer.get_quality_settings().csm_settings.enabled;
        let lights_all = update_materials(graph, light, self, ctx.elapsed_time);
        // The shaders would take any other directional light for the sun.
        let suns = graph.linear_iter().filter_map(Node::cast::<DirectionalLight>).count();
        let is_needed = has_shadows || suns > 1 || !lights_all;
        if graph[ctx.handle].visibility() != is_needed {
            graph[ctx.handle].set_visibility(is_needed);
        }
        Ok(())
    }
}

/// Passes the light, the haze and the time to our materials. False if some other mesh needs the
/// engine's light.
fn update_materials(graph: &Graph, light: &DirectionalLight, script: &Sun, seconds: f32) -> bool {
    let base = light.base_light_ref();
    let strength = base.color().srgb_to_linear_f32().xyz() * base.intensity();
    let mut lights_all = true;
    // Nearly every mesh has the same material.
    let mut updated = FxHashSet::default();
    for mesh in graph.linear_iter().filter_map(|node| node.cast::<Mesh>()) {
        for surface in mesh.surfaces() {
            let key = surface.material().key();
            if updated.contains(&key) {
                continue;
            }
            let mut material = surface.material().state();
            match material.data().filter(|material| has_sun_group(material)) {
                Some(material) => {
                    updated.insert(key);
                    let sun = material.try_get_or_insert_property_group(SUN_GROUP);
                    sun.set_property("direction", light.up_vector());
                    sun.set_property("light", strength);
                    sun.set_property("haze", script.haze.as_frgba());
                    sun.set_property("hazeDistance", *script.haze_distance);
                    sun.set_property("seconds", seconds);
                }
                None => lights_all &= mesh.render_path() == RenderPath::Forward,
            }
        }
    }
    lights_all
}

fn has_sun_group(material: &Material) -> bool {
    let shader = material.shader().state();
    let resources = shader.data_ref().map(|shader| &shader.definition.resources);
    resources.is_some_and(|all| all.iter().any(|resource| resource.name.as_str() == SUN_GROUP))
}

#[cfg(test)]
mod tests {
    use fyrox::{
        core::algebra::Vector3,
        graph::SceneGraph,
        material::{
            MaterialResource,
            shader::{Shader, ShaderResource},
        },
        scene::{
            base::BaseBuilder,
            light::{BaseLightBuilder, directional::DirectionalLightBuilder},
            mesh::{MeshBuilder, surface::Surface},
        },
    };

    use super::*;

    fn add_mesh(graph: &mut Graph, material: Material, path: RenderPath) -> MaterialResource {
        let material = MaterialResource::new_embedded(material);
        let mut surface = Surface::default();
        surface.set_material(material.clone());
        let mesh = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]);
        graph.add_node(mesh.with_render_path(path).build_node());
        material
    }

    #[test]
    fn the_shader_replaces_the_light_only_if_it_draws_every_lit_mesh() {
        let base = BaseLightBuilder::new(BaseBuilder::new()).with_intensity(2.0);
        let light = DirectionalLightBuilder::new(base).build_directional_light();
        let source = include_str!("../../../data/shaders/facet.shader");
        let shader = ShaderResource::new_embedded(Shader::from_string(source).unwrap());
        let mut graph = Graph::new();
        let facet = add_mesh(&mut graph, Material::from_shader(shader), RenderPath::Deferred);
        add_mesh(&mut graph, Material::standard(), RenderPath::Forward);
        let sun = Sun { haze: Color::RED.into(), ..Default::default() };
        assert!(update_materials(&graph, &light, &sun, 0.0));
        let facet = facet.data_ref().clone();
        let strength = facet.property_group_ref(SUN_GROUP).unwrap().property_ref("light");
        assert_eq!(strength.unwrap().as_vector3(), Some(Vector3::repeat(2.0)));
        let haze = facet.property_group_ref(SUN_GROUP).unwrap().property_ref("haze");
        assert_eq!(haze.unwrap().as_vector4(), Some(Color::RED.as_frgba()));

        add_mesh(&mut graph, Material::standard(), RenderPath::Deferred);
        assert!(!update_materials(&graph, &light, &sun, 0.0));
    }
}
