//! Sunlight that costs next to nothing when shadows are off.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    material::Material,
    plugin::error::GameResult,
    scene::{
        graph::Graph,
        light::directional::DirectionalLight,
        mesh::{Mesh, RenderPath},
    },
    script::{ScriptContext, ScriptTrait},
};
use planetwalk_kit::Problem;

/// The property group in which our shaders are told of the sun.
const SUN_GROUP: &str = "sun";

/// Put on a directional light. While shadows are off, it hides the light and has the facet shader
/// do its work, which looks the same. Without a graphics card, the engine's own pass for a
/// directional light takes longer than all the rest of a frame.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d92b6c1-8e04-4a7b-b3f8-21c7e9a0d643")]
#[visit(optional)]
pub struct Sun {}

impl ScriptTrait for Sun {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &ctx.scene.graph;
        if graph[ctx.handle].cast::<DirectionalLight>().is_none() {
            let mend = "move the Sun script to a directional light";
            Problem::new(graph, ctx.handle, "Sun has no light to stand in for", mend).log();
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let (GraphicsContext::Initialized(graphics), Some(light)) = (
            &*ctx.graphics_context,
            graph[ctx.handle].cast::<DirectionalLight>(),
        ) else {
            return Ok(());
        };
        let has_shadows = graphics
            .renderer
            .get_quality_settings()
            .csm_settings
            .enabled;
        let is_needed = has_shadows || !is_alone(graph) || !tell_materials(graph, light);
        if graph[ctx.handle].visibility() != is_needed {
            graph[ctx.handle].set_visibility(is_needed);
        }
        Ok(())
    }
}

/// The shaders would take any other directional light for the sun.
fn is_alone(graph: &Graph) -> bool {
    graph
        .linear_iter()
        .filter_map(|node| node.cast::<DirectionalLight>())
        .count()
        == 1
}

/// Tells our materials of the light. False if some other mesh depends on the engine to light it.
fn tell_materials(graph: &Graph, light: &DirectionalLight) -> bool {
    let base = light.base_light_ref();
    let strength = base.color().srgb_to_linear_f32().xyz() * base.intensity();
    let mut all_told = true;
    for mesh in graph.linear_iter().filter_map(|node| node.cast::<Mesh>()) {
        for surface in mesh.surfaces() {
            let mut material = surface.material().state();
            match material.data().filter(|material| asks_for_sun(material)) {
                Some(material) => {
                    let sun = material.try_get_or_insert_property_group(SUN_GROUP);
                    sun.set_property("direction", light.up_vector());
                    sun.set_property("light", strength);
                }
                None => all_told &= mesh.render_path() == RenderPath::Forward,
            }
        }
    }
    all_told
}

fn asks_for_sun(material: &Material) -> bool {
    let shader = material.shader().state();
    let resources = shader.data_ref().map(|shader| &shader.definition.resources);
    resources.is_some_and(|all| {
        all.iter()
            .any(|resource| resource.name.as_str() == SUN_GROUP)
    })
}
