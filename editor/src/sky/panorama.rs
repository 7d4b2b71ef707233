//! A panorama as the sky.

use super::nodes::is_layer;
use crate::tool::{ToolContext, ToolError, ToolResult};
use fyrox::resource::texture::Texture;
use fyroxed_base::command::Command;
use planetwalk_kit::{Sky, SkyGradient};
use planetwalk_kit_editor::{Swap, prelude::*, selection_change};
use std::{mem, path::Path};

/// A first panorama also hides the sky's layers, whose stars and clouds would cover it.
pub fn set_panorama(ctx: &mut ToolContext, file: &Path) -> ToolResult {
    let picture = ctx.load::<Texture>(file)?;
    let size = picture.data_ref().kind().rectangle_size().unwrap_or_default();
    if !(1.8..2.2).contains(&(size.x as f32 / size.y as f32)) {
        let reason = format!(
            "it is {} by {}, and a panorama is twice as wide as it is high",
            size.x, size.y
        );
        return Err(ToolError::File(file.to_owned(), reason));
    }
    let Some(&sky) = ctx.find(|node| node.cast::<Sky>().is_some()).first() else {
        let sky = ctx.sky_builder().sky("Sky", SkyGradient::default());
        ctx.scene.graph.link_nodes(sky, ctx.root);
        if let Some(sky) = ctx.scene.graph[sky].cast_mut::<Sky>() {
            sky.panorama.set_value_and_mark_modified(Some(picture));
        }
        ctx.commit_named(sky, &[]);
        return Ok(());
    };
    let graph = &ctx.scene.graph;
    let is_first = graph[sky].cast::<Sky>().is_some_and(|sky| sky.panorama.is_none());
    let layers = graph[sky].children().iter().filter(|&&it| is_first && is_layer(&graph[it]));
    let hide = Swap::values(layers.map(|&layer| (layer, false)), |node, is_visible| {
        *is_visible = node.set_visibility(*is_visible);
    });
    let swap = Swap::values([(sky, Some(picture).into())], |node, picture| {
        if let Some(sky) = node.cast_mut::<Sky>() {
            mem::swap(&mut sky.panorama, picture);
        }
    });
    ctx.commit(
        "Panorama as sky",
        [Command::new(swap), Command::new(hide), selection_change(vec![sky])],
    );
    Ok(())
}
