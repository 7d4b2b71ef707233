//! What a game with rules of its own adds to the panel and the gizmos.

use crate::{
    analysis::{Analysis, Analyzer},
    debug_draw::DebugDraw,
    prelude::*,
};
use planetwalk_kit::Forecast;

/// The game that an editor is for.
pub trait Host: 'static {
    /// Called when the edits have paused.
    fn analyzer(&self, _: &Editor) -> Analyzer {
        Box::new(Analysis::of_kit)
    }

    /// Called when another scene is open, or none.
    fn reset(&mut self) {}

    /// Builds the game's own rows of the Level panel.
    fn panel_tools(&self, _: &mut BuildContext) -> Vec<Box<dyn PanelTool>> {
        Vec::new()
    }

    /// The child of a mover that stays where it is during play.
    fn rails(&self, _: &Graph, _mover: Handle<Node>) -> Option<Handle<Node>> {
        None
    }

    /// Whether a node can power others although it has no `Switch`.
    fn is_source(&self, _: &Node) -> bool {
        false
    }

    /// Whether a node does something to a player who comes near, and so is worth powering even if
    /// it cannot be seen.
    fn is_trigger(&self, _: &Node) -> bool {
        false
    }

    /// Whether a message is for a tool that must find sky layers where the time slider shows them.
    fn picks_in_sky(&self, _: &UiMessage, _: &Editor) -> bool {
        false
    }
}

pub struct KitOnly;

impl Host for KitOnly {}

/// A feature with rows in the Level panel, such as a button and its status line.
pub trait PanelTool {
    /// The rows go between the panel's controls and its list of mistakes.
    fn rows(&self) -> Vec<Handle<UiNode>>;
    /// Called when another scene is open, or none.
    fn reset(&mut self);
    /// Called after each command, undo and redo that changes the scene.
    fn on_edit(&mut self);
    /// Called before the editor handles the message.
    fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor);
    /// Called once in each update, before drawing.
    fn update(&mut self, editor: &mut Editor);
    /// Draws over the scene.
    fn draw(&mut self, draw: &mut DebugDraw, forecast: &mut Forecast);
    /// Whether the tool is waiting for background work.
    fn is_busy(&self) -> bool;
}
