//! The Fyrox editor, with Planetwalk's scripts and settings that suit its levels.

mod add;
mod echo;
mod edits;
mod error;
mod headless;
mod horizon;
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
mod viewport;
mod watchdog;
mod workbench;

pub use headless::Headless;
pub use proving::{Gait, Jump};

use clap::Parser;
use error::Error;
use fyrox::{
    core::log::Log,
    event_loop::EventLoop,
    gui::menu::{MenuItemMessage, SortingPredicate},
};
use fyroxed_base::{Editor, StartupData, menu::create::CreateEntityMenu};
use planetwalk_game::GamePlugin;
use planetwalk_kit::KitPlugin;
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
pub fn editor(startup: Option<StartupData>) -> Editor {
    let mut editor = Editor::new_with_settings(startup, settings::defaults());
    editor.user_project_name = " - Planetwalk".to_owned();
    editor.add_game_plugin(GamePlugin::default());
    editor.add_game_plugin(KitPlugin::default());
    echo::EchoFilter::install(&mut editor);
    let prover = proving::Prover::new(&mut editor);
    editor.add_editor_plugin(prover);
    editor.add_editor_plugin(viewport::Viewport::default());
    editor.add_editor_plugin(spotlight::Spotlight::default());
    editor.add_editor_plugin(menu::PlanetwalkMenu::default());
    renew_create_menu(&mut editor);
    editor
}

/// The editor fills its Create menu before any plugin has added a kind of node, such as `Sky`.
fn renew_create_menu(editor: &mut Editor) {
    let engine = &mut editor.engine;
    let ui = engine.user_interfaces.first_mut();
    let create = &mut editor.menu.create_entity_menu;
    create.sub_menus = CreateEntityMenu::new(
        &engine.serialization_context,
        &engine.widget_constructors,
        &mut ui.build_ctx(),
    );
    ui.send(create.menu, MenuItemMessage::Items(create.sub_menus.root_items.clone()));
    ui.send(create.menu, MenuItemMessage::Sort(SortingPredicate::sort_by_text()));
}
