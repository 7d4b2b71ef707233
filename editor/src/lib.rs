//! The Fyrox editor, with Planetwalk's scripts and settings that suit its levels.
//!
//! This is a program. It is a library only for its own tests and benchmark, and promises no API.

mod add;
mod clear_air;
mod edits;
mod error;
mod headless;
mod horizon;
mod launch;
mod menu;
mod place;
mod play;
mod project;
mod proving;
mod settings;
mod sky;
mod spotlight;
mod stance;
mod survey;
mod tilts;
mod viewport;
mod watchdog;
mod workbench;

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
    planetwalk_kit_editor::host::install(&mut editor, proving::Game::default());
    editor.add_editor_plugin(clear_air::ClearAir::default());
    editor.add_editor_plugin(viewport::Viewport::default());
    editor.add_editor_plugin(spotlight::Spotlight::default());
    editor.add_editor_plugin(menu::PlanetwalkMenu::default());
    editor
}
