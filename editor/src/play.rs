//! Plays the level from the place that the designer is pointing at, leaving its file alone.

use crate::{
    edits, launch, stance,
    survey::{self, Survey},
    workbench::{Aim, Refusal, Workbench},
};
use fyrox::{
    core::{log::Log, visitor::Visitor},
    graph::SceneGraph,
    scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
};
use fyroxed_base::{Editor, Mode, for_each_plugin};
use planetwalk_game::rules::Spawn;
use std::{fs, io, path::Path};

/// Where the copy that is played goes. Git ignores it, and the engine does not look there.
const FOLDER: &str = "target/play-from-here";
/// The player starts this many metres up, so as to be clear of any slope.
const DROP: f32 = 0.3;
/// With no ground in view, the player starts on what is under the point this many metres ahead.
const AHEAD: f32 = 10.0;

pub fn from_here(editor: &mut Editor, aim: Aim) -> Result<(), Refusal> {
    if !editor.mode.is_edit() {
        return Err(Refusal::Playing);
    }
    for_each_plugin!(editor.plugins => on_leave_preview_mode(editor));
    let copy = starting_here(&Workbench::of(editor, aim)?)?;
    let name = editor.scenes.current_scene_entry_ref().path.as_deref().and_then(Path::file_name);
    let path = Path::new(FOLDER).join(name.unwrap_or("unnamed.rgs".as_ref()));
    save(copy, &path).map_err(|reason| Refusal::Io(format!("write {}", path.display()), reason))?;
    play(editor, &path)
}

fn starting_here(bench: &Workbench) -> Result<Scene, Refusal> {
    if bench.find(crate::add::is_player).is_empty() {
        return Err(Refusal::NoPlayer);
    }
    let survey = Survey::of(bench.scene, bench.root);
    let site = survey.nearest(&bench.ray, AHEAD);
    site.body.ok_or(Refusal::NoGround)?;

    let mut copy = survey::copy(bench.scene, bench.root, &[]);
    let graph = &mut copy.graph;
    // The old spawn's node stays, since it may be keeping a clearing.
    for node in bench.find(|node| node.has_script::<Spawn>()) {
        let index = graph[node].scripts().position(|script| script.cast::<Spawn>().is_some());
        index.into_iter().for_each(|index| graph[node].remove_script(index));
    }
    let base = BaseBuilder::new().with_name("Play from here").with_script(Spawn::default());
    let spawn = graph.add_node(PivotBuilder::new(base).build_node());
    graph.link_nodes(spawn, survey.carrier(site).unwrap_or(bench.root));
    edits::set_pose(graph, spawn, stance::over(site, DROP, bench.camera_pose().rotation));
    Ok(copy)
}

fn save(mut scene: Scene, path: &Path) -> io::Result<()> {
    let mut file = Visitor::new();
    scene.save("Scene", &mut file).map_err(io::Error::other)?;
    fs::create_dir_all(FOLDER)?;
    fs::write(path, file.save_ascii_to_string())
}

/// Hands the game to the editor as its Play button does, so that the Stop button ends it.
fn play(editor: &mut Editor, level: &Path) -> Result<(), Refusal> {
    let arguments = ["--override-scene".as_ref(), level.as_os_str()];
    let process = launch::game(&editor.settings, &arguments, Log::err)?;
    Log::info("Starting the game from here. If its code has changed, it is compiled first.");
    editor.mode = Mode::Play { process, active: Default::default() };
    editor.scene_viewer.on_mode_changed(editor.engine.user_interfaces.first(), &editor.mode);
    Ok(())
}
