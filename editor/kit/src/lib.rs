//! Tools for [`planetwalk_kit`]'s scripts in any project's Fyrox editor. [`install`] adds them.
//!
//! - Gizmos for fields, tracks, one-way platforms and launch pads, with knobs that drag a field's
//!   range and a platform's travel.
//! - A jump preview, made by the real motor with the scene's own character.
//! - A time slider that shows movers and sky layers at any moment.
//! - A list of the mistakes in the scripts' set-up, with Fix buttons.

mod chart;
mod commands;
mod echo;
mod field;
mod findings;
mod fixes;
mod focus;
mod gizmos;
mod handles;
mod jump;
mod labels;
mod panel;
mod pen;
mod plugin;
mod preview;
mod time;
mod tracks;
mod view;
mod watch;

// For Planetwalk's own editor, and no part of the promise.
#[doc(hidden)]
pub mod host;

use fyroxed_base::Editor;

type Vec3 = fyrox::core::algebra::Vector3<f32>;

/// Gives an editor the kit's scripts, and the Level panel with all that it draws.
///
/// Call it once, before `Editor::run`. It adds [`KitPlugin`](planetwalk_kit::KitPlugin) itself.
pub fn install(editor: &mut Editor) {
    host::install(editor, host::KitAlone);
}
