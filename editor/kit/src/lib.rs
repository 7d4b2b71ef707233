//! Tools for [`planetwalk_kit`]'s scripts in any project's Fyrox editor. [`install`] adds them.
//!
//! - Gizmos for fields, tracks, one-way platforms, launch pads, tether anchors, switches and
//!   conveyors, with knobs that drag a field's or an anchor's range and a platform's travel.
//! - Connect, which links a switch to what it powers with two clicks. Links are drawn.
//! - A jump preview, made by the real motor with the scene's own character.
//! - A time slider that shows movers and sky layers at any moment, with any switch held on or off.
//! - A list of the mistakes in the scripts' set-up, with Fix buttons.
//! - Duplicate on Ctrl+D, and a Paste that keeps a copy's parent and links.

// The plugin, and the subsystems that it calls in order.
mod analysis_worker;
mod connect;
mod drag_handles;
mod fixes;
mod jump_preview;
mod labels;
mod panel;
mod plugin;
mod script_gizmos;
mod time_preview;

// What they are built on.
mod analysis;
mod commands;
mod debug_draw;
mod editor_ext;
mod gizmo;
mod holds;
mod host;
mod jump;
mod nodes;
mod view;
mod widgets;

// Workarounds for the stock editor.
mod create_menu;
mod focus;
mod paste;
mod script_list;
mod typing;
mod undo_filter;

// For Planetwalk's own editor. These may change in any version.
#[doc(hidden)]
pub mod prelude;
#[doc(hidden)]
pub use self::{
    analysis::{Analysis, Analyzer},
    commands::{Swap, change_scripts, insertion, selection_change, undo_step},
    connect::start_connecting,
    debug_draw::DebugDraw,
    gizmo::Gizmo,
    holds::HeldSwitches,
    host::{Host, PanelTool},
    jump::{Gait, Jump},
    nodes::{is_mover, name_apart},
    paste::duplicate,
    plugin::held_switches,
    widgets::{TextLine, columns, control},
};

use fyroxed_base::Editor;
use planetwalk_kit::KitPlugin;

/// Gives an editor the kit's scripts, and the Level panel with all that it draws.
///
/// Call it once, before `Editor::run`. It adds [`KitPlugin`] itself.
pub fn install(editor: &mut Editor) {
    install_with_host(editor, host::KitOnly);
}

/// Like [`install`], with a game's additions.
#[doc(hidden)]
pub fn install_with_host(editor: &mut Editor, host: impl Host) {
    editor.add_game_plugin(KitPlugin::default());
    create_menu::rebuild(editor);
    undo_filter::UndoFilter::install(editor);
    let plugin = plugin::LevelPanelPlugin::new(editor, Box::new(host));
    editor.add_editor_plugin(plugin);
    editor.add_editor_plugin(paste::CopyPaste::default());
    editor.add_editor_plugin(script_list::ScriptListSorter);
    editor.add_editor_plugin(typing::ShortcutsWhileTyping::default());
    editor.add_editor_plugin(focus::FocusKeeper::default());
}
