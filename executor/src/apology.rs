//! Shows in the window why a level cannot be played, for a player who has no terminal to read.

use crate::{
    Error,
    report::{self, Stage},
};
use fyrox::{
    core::{
        algebra::Vector2, color::Color, futures::executor::block_on, reflect::prelude::*,
        visitor::prelude::*,
    },
    engine::executor::Executor,
    event::{ElementState, Event, WindowEvent},
    gui::{
        HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        border::BorderBuilder,
        brush::Brush,
        font::{BUILT_IN_FONT, Font},
        formatted_text::WrapMode,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
    },
    plugin::{Plugin, PluginContext, error::GameResult},
};
use std::time::{Duration, Instant};

/// Long enough to read, and short enough that a script which started the game is not left waiting.
const SHOWN_FOR: Duration = Duration::from_secs(10);

const FONT: &str = "data/fonts/Oxanium-SemiBold.ttf";
const NIGHT: Color = Color::opaque(28, 20, 62);
const HEADING: Color = Color::opaque(255, 194, 74);
const TEXT: Color = Color::opaque(244, 238, 255);
const ASIDE: Color = Color::opaque(160, 150, 200);

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Apology {
    reason: String,
    #[visit(skip)]
    shown_at: Option<Instant>,
}

/// Prints the error, then keeps it in the window until that is closed.
pub fn show(mut executor: Executor, error: &Error) -> Error {
    let status = report::failure(error);
    executor.add_plugin(Apology { reason: error.to_string(), shown_at: None });
    report::enter(Stage::OpeningWindow);
    executor.run();
    Error::Told(status)
}

impl Plugin for Apology {
    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        report::enter(Stage::Playing);
        let window = &context.graphics_context.as_initialized_ref().window;
        let size =
            Vector2::new(window.inner_size().width, window.inner_size().height).cast::<f32>();
        let scale = (size.x / 1280.0).clamp(0.5, 3.0);
        let font = block_on(context.resource_manager.request::<Font>(FONT));
        let font = font.unwrap_or_else(|_| BUILT_IN_FONT.resource());

        let mut ui = UserInterface::new(size);
        let build = &mut ui.build_ctx();
        let reason = self.reason.replace(" Fix: ", "\n\nFix: ");
        let lines = [
            ("This level cannot be played", 44.0, HEADING),
            (&reason, 24.0, TEXT),
            ("Press any key to close", 20.0, ASIDE),
        ]
        .map(|(text, height, colour)| {
            let widget = WidgetBuilder::new()
                .with_foreground(Brush::Solid(colour).into())
                .with_margin(Thickness::uniform(20.0 * scale));
            TextBuilder::new(widget)
                .with_text(text)
                .with_font(font.clone())
                .with_font_size((height * scale).ceil().into())
                .with_wrap(WrapMode::Word)
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .build(build)
                .to_base()
        });
        let column = WidgetBuilder::new()
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_margin(Thickness::left_right(120.0 * scale))
            .with_children(lines);
        let column = StackPanelBuilder::new(column).build(build);
        let night = WidgetBuilder::new().with_background(Brush::Solid(NIGHT).into());
        let night = BorderBuilder::new(night.with_child(column))
            .with_stroke_thickness(Thickness::zero().into())
            .build(build);
        ScreenBuilder::new(WidgetBuilder::new().with_child(night)).build(build);
        context.user_interfaces.add(ui);

        window.set_visible(true);
        self.shown_at = Some(Instant::now());
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        if let Event::WindowEvent { event, .. } = event
            && let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event
            && event.state == ElementState::Pressed
        {
            context.loop_controller.exit();
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if self.shown_at.is_some_and(|shown_at| shown_at.elapsed() > SHOWN_FOR) {
            context.loop_controller.exit();
        }
        Ok(())
    }
}
