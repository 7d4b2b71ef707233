//! The Fyrox editor, with Planetwalk's scripts and settings that suit its levels.
//!
//! This is a program. It is a library only for its own tests and benchmark, and promises no API.

// The program.
mod error;
mod headless;
mod project;
mod settings;
mod watchdog;

// Editor plugins.
mod asset_drop;
mod inspector_scroll;
mod last_selection;
mod level_panel;
mod load_guard;
mod menu;
mod notice;
mod own_files;
mod pick_filter;
mod scene_sync;
mod tree_folding;

// The menu's tools.
mod add;
mod camera;
mod place_mode;
mod placement;
mod play;
mod pointing;
mod sky;

// What they are built on.
mod game_process;
mod ground;
mod pose;
mod tool;

#[doc(hidden)]
pub use headless::Headless;

use clap::Parser;
use error::Error;
use fyrox::{core::log::Log, event_loop::EventLoop};
use fyroxed_base::{Editor, StartupData};
use planetwalk_game::GamePlugin;
use project::Project;
use std::{path::PathBuf, process::ExitCode};
use watchdog::Watchdog;

const BAD_INPUT: u8 = 2;

/// Opens a level or a prefab in the Fyrox editor.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// A level's name, or the path of an .rgs file in the project [default: the first level]
    scene: Option<PathBuf>,
}

/// Opens the editor in a window, as the command line asks.
#[doc(hidden)]
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("editor: {error}");
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn run(arguments: Arguments) -> Result<(), Error> {
    let project = Project::find()?;
    let scene = project.scene(arguments.scene.as_deref())?;
    let event_loop = EventLoop::new().map_err(|_| Error::NoDisplay)?;
    // The editor has a panel for its log.
    Log::enable_writing_to_stdout(false);
    let startup = StartupData {
        working_directory: project.enter()?,
        scenes: vec![scene],
        named_objects: false,
    };
    let (mut editor, watchdog) = (editor(Some(startup)), Watchdog::default());
    editor.add_editor_plugin(watchdog.clone());
    editor.run(event_loop);
    if watchdog.found_no_window() {
        return Err(Error::NoGraphics);
    }
    Ok(())
}

/// The editor with all of our plugins, not yet running.
#[doc(hidden)]
pub fn editor(startup: Option<StartupData>) -> Editor {
    let mut editor = Editor::new_with_settings(startup, settings::defaults());
    editor.user_project_name = " - Planetwalk".to_owned();
    editor.add_game_plugin(GamePlugin::default());
    planetwalk_kit_editor::install_with_host(&mut editor, level_panel::GameHost::default());
    editor.add_editor_plugin(notice::Notice::default());
    editor.add_editor_plugin(last_selection::LastSelection::default());
    editor.add_editor_plugin(load_guard::LoadGuard::default());
    editor.add_editor_plugin(own_files::Refresh::default());
    editor.add_editor_plugin(asset_drop::AssetDrop::default());
    editor.add_editor_plugin(pick_filter::PickFilter::default());
    editor.add_editor_plugin(scene_sync::SceneSync::default());
    editor.add_editor_plugin(tree_folding::TreeFolding::default());
    editor.add_editor_plugin(inspector_scroll::InspectorScroll::default());
    editor.add_editor_plugin(menu::PlanetwalkMenu::default());
    editor
}
