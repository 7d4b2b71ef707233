//! Shows in the window why a level cannot be played, for a player who has no terminal to read.

use super::{FontLoader, canvas::*, format, text::*, theme::*};
use crate::LevelError;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::{Event, WindowEvent},
    gui::UserInterface,
    plugin::{Plugin, PluginContext, error::GameResult},
};
use planetwalk_level::clock::{self, Instant};
use std::time::Duration;

/// Long enough to read, and short enough that a script which started the game is not left waiting.
const SHOWN_FOR: Duration = Duration::from_secs(10);

/// A plugin that runs in place of the game, until a key is pressed.
#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct ErrorWindow {
    #[visit(skip)]
    paragraphs: [String; 2],
    #[visit(skip)]
    font: FontLoader,
    #[visit(skip)]
    shown: Option<(Handle<UserInterface>, Instant)>,
}

impl ErrorWindow {
    /// Shows this error.
    pub fn new(error: &LevelError) -> Self {
        Self { paragraphs: error.paragraphs(), font: FontLoader::default(), shown: None }
    }
}

impl Plugin for ErrorWindow {
    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        let is_key_pressed = matches!(event, Event::WindowEvent {
            event: WindowEvent::KeyboardInput { event, is_synthetic: false, .. }, ..
        } if event.state.is_pressed());
        if is_key_pressed || self.shown.is_some_and(|(_, since)| clock::now() - since > SHOWN_FOR) {
            context.loop_controller.exit();
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let Some(font) = self.font.poll(context.resource_manager) else { return Ok(()) };
        let window = &context.graphics_context.as_initialized_ref().window;
        let size = at(window.inner_size().width as f32, window.inner_size().height as f32);
        let (ui, _) = *self.shown.get_or_insert_with(|| {
            window.set_visible(true);
            (context.user_interfaces.add(UserInterface::new(Point::repeat(1.0))), clock::now())
        });
        let scale = (size.x / 1280.0).clamp(0.5, 3.0);
        let mut canvas = Canvas::new(&mut context.user_interfaces[ui], &font, size, scale);
        canvas.gradient(canvas.whole(), [NIGHT; 4]);
        let [cause, fix] = self.paragraphs.each_ref().map(String::as_str);
        let paragraphs = [
            (format::LOAD_ERROR_HEADING, 44.0, STARDUST),
            (cause, 24.0, WHITE),
            (fix, 24.0, WHITE),
            ("Press any key to close", 20.0, MUTED),
        ]
        .map(|(text, size, colour)| {
            let style = TextStyle::new(size, colour).centred();
            let lines = canvas.wrap(text, canvas.size.x - 280.0, 8, style);
            (lines.len() as f32 * size * LEADING + 24.0, lines, style)
        });
        let height: f32 = paragraphs.iter().map(|(height, ..)| height).sum();
        let mut place = (canvas.size - at(0.0, height - 60.0)) / 2.0;
        for (height, lines, style) in paragraphs {
            canvas.lines(&lines, place, style);
            place.y += height;
        }
        Ok(())
    }
}
