//! Recognising the parts of a sky.

use crate::tool::{ToolContext, ToolError};
use fyrox::scene::{dim2::rectangle::Rectangle, sprite::Sprite};
use planetwalk_kit::{ParallaxLayer, ParallaxMode, Sky};
use planetwalk_kit_editor::prelude::*;

pub fn is_in_sky(graph: &Graph, node: Handle<Node>) -> bool {
    let is_sky = &mut |node: &Node| node.cast::<Sky>().is_some() || is_layer(node);
    graph.find_up(node, is_sky).is_some()
}

pub fn is_layer(node: &Node) -> bool {
    node.has_script::<ParallaxLayer>()
}

pub fn is_sprite(graph: &Graph, node: Handle<Node>) -> bool {
    let node = &graph[node];
    (node.cast::<Rectangle>().is_some() || node.cast::<Sprite>().is_some())
        && graph.try_get_node(node.parent()).is_ok_and(is_layer)
}

pub fn is_flat(layer: &Node) -> bool {
    layer.try_get_script::<ParallaxLayer>().is_some_and(|layer| *layer.mode == ParallaxMode::Flat)
}

/// Never an empty list.
pub fn selected_sprites(ctx: &ToolContext) -> Result<Vec<Handle<Node>>, ToolError> {
    let mut sprites = ctx.selection.clone();
    sprites.retain(|&node| is_sprite(&ctx.scene.graph, node));
    match sprites.is_empty() {
        true => Err(ToolError::NothingSelected("a sprite in a sky layer")),
        false => Ok(sprites),
    }
}
