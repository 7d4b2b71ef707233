//! Ends the editor if it could not open its window. The stock editor only logs that, and runs on.

use fyrox::engine::GraphicsContext;
use planetwalk_kit_editor::prelude::*;
use std::{cell::Cell, rc::Rc};

#[derive(Clone, Default)]
pub struct Watchdog(Rc<Cell<bool>>);

impl Watchdog {
    pub fn found_no_window(&self) -> bool {
        self.0.get()
    }
}

impl EditorPlugin for Watchdog {
    // The window is opened before the first update.
    fn on_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        if let GraphicsContext::Uninitialized(_) = editor.engine.graphics_context {
            self.0.set(true);
            controller.exit();
        }
    }
}
