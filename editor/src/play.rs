//! Plays the level from the place that the designer is pointing at, leaving its file alone.

use crate::{
    add::is_player,
    game_process,
    ground::{self, GroundProbe},
    placement::upright_over,
    pose::set_world_pose,
    tool::{Aim, ToolContext, ToolError, ToolResult},
};
use fyrox::{
    core::log::Log,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use fyroxed_base::{Mode, for_each_plugin};
use planetwalk_game::rules::Spawn;
use planetwalk_kit_editor::prelude::*;
use std::{ffi::OsStr, path::Path, process::Stdio};

/// Where the copy that is played goes. Git ignores it, and the engine does not look there.
const FOLDER: &str = "target/play-from-here";
/// The player starts this many metres up, so as to be clear of any slope.
const DROP: f32 = 0.3;
/// With no ground in view, the player starts on what is under the point this many metres ahead.
const AHEAD: f32 = 10.0;

pub fn from_here(editor: &mut Editor, aim: Aim) -> ToolResult {
    for_each_plugin!(editor.plugins => on_leave_preview_mode(editor));
    let copy = copy_with_spawn(&ToolContext::of(editor, aim)?)?;
    let name = editor.entry().path.as_deref().and_then(Path::file_name);
    let path = Path::new(FOLDER).join(name.unwrap_or("unnamed.rgs".as_ref()));
    game_process::write_level(copy, &path)?;
    start(editor, &["--override-scene".as_ref(), path.as_os_str()])
}

fn copy_with_spawn(ctx: &ToolContext) -> Result<Scene, ToolError> {
    if ctx.find(is_player).is_empty() {
        return Err(ToolError::NoPlayer);
    }
    let probe = GroundProbe::of(ctx.scene, ctx.root);
    let ground = probe.nearest(&ctx.ray, AHEAD);
    ground.body.ok_or(ToolError::NoGround)?;

    let mut copy = ground::copy_level(ctx.scene, ctx.root, &[]);
    let graph = &mut copy.graph;
    // The old spawn's node stays, since it may have a clearing.
    for node in ctx.find(|node| node.has_script::<Spawn>()) {
        let index = graph[node].scripts().position(|script| script.cast::<Spawn>().is_some());
        if let Some(index) = index {
            graph[node].remove_script(index);
        }
    }
    let base = BaseBuilder::new().with_name("Play from here").with_script(Spawn::default());
    let spawn = graph.add_node(PivotBuilder::new(base).build_node());
    graph.link_nodes(spawn, probe.carrier(ground).unwrap_or(ctx.root));
    set_world_pose(graph, spawn, upright_over(ground, DROP, ctx.camera_pose().rotation));
    Ok(copy)
}

/// Gives the game's process to the editor as its Play button does, so that the Stop button ends it.
pub fn start(editor: &mut Editor, arguments: &[&OsStr]) -> ToolResult {
    if !editor.mode.is_edit() {
        return Err(ToolError::Playing);
    }
    let process = game_process::spawn(&editor.settings, arguments, Stdio::null(), Log::err)?;
    Log::info("Starting the game. If its code has changed, it is compiled first.");
    editor.mode = Mode::Play { process, active: Default::default() };
    editor.scene_viewer.on_mode_changed(editor.ui(), &editor.mode);
    Ok(())
}
