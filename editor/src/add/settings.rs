//! The scripts of which a level has one: its music, and how it is published.

use crate::tool::{ToolContext, ToolResult};
use fyrox::{
    scene::{base::BaseBuilder, pivot::PivotBuilder, sound::SoundBuffer},
    script::ScriptTrait,
};
use fyroxed_base::command::Command;
use planetwalk_game::rules::{Music, Publishing};
use planetwalk_kit_editor::{Swap, prelude::*, selection_change};
use std::{mem, path::Path};

pub fn set_music(ctx: &mut ToolContext, file: &Path) -> ToolResult {
    let mut music = Music::default();
    music.file.set_value_and_mark_modified(Some(ctx.load::<SoundBuffer>(file)?));
    let Some(&node) = ctx.find(|node| node.has_script::<Music>()).first() else {
        add_node(ctx, "Music", music);
        return Ok(());
    };
    let swap = Swap::values([(node, music)], |node, music| {
        if let Some(own) = node.try_get_script_mut::<Music>() {
            mem::swap(own, music);
        }
    });
    ctx.commit("Change music", [Command::new(swap), selection_change(vec![node])]);
    Ok(())
}

/// Shows the level's `Publishing` in the Inspector, and adds one first if there is none.
pub fn show_publishing(ctx: &mut ToolContext) -> ToolResult {
    match ctx.find(|node| node.has_script::<Publishing>()).first() {
        Some(&node) => ctx.select(node),
        None => add_node(ctx, "Publishing", Publishing::default()),
    }
    Ok(())
}

fn add_node(ctx: &mut ToolContext, name: &str, script: impl ScriptTrait) {
    let base = BaseBuilder::new().with_name(name).with_script(script);
    let node = ctx.scene.graph.add_node(PivotBuilder::new(base).build_node());
    ctx.scene.graph.link_nodes(node, ctx.root);
    ctx.commit_named(node, &[]);
}
