//! What `planetwalk prove` or `publish` printed, as a list in the Level panel.

use fyrox::gui::{
    Thickness, formatted_text::WrapMode, scroll_viewer::ScrollViewerBuilder,
    stack_panel::StackPanelBuilder, text::TextBuilder,
};
use planetwalk_kit_editor::prelude::*;

/// In pixels. A longer list scrolls, and leaves room for the mistakes under it.
const TALLEST: f32 = 170.0;
/// Rows are slow to lay out.
const MOST_ROWS: usize = 50;

#[derive(Default)]
pub struct Findings {
    pub widget: Handle<UiNode>,
    list: Handle<UiNode>,
    shown: Vec<String>,
}

impl Findings {
    pub fn new(build: &mut BuildContext) -> Self {
        let list = StackPanelBuilder::new(WidgetBuilder::new().with_name("Findings")).build(build);
        let widget = WidgetBuilder::new().with_max_size(Vector2::new(f32::INFINITY, TALLEST));
        let widget = ScrollViewerBuilder::new(widget)
            .with_content(list)
            .with_horizontal_scroll_allowed(false)
            .build(build);
        Self { widget: widget.to_base(), list: list.to_base(), shown: Vec::new() }
    }

    pub fn show(&mut self, ui: &mut UserInterface, lines: &[String]) {
        let lines = &lines[..lines.len().min(MOST_ROWS)];
        if lines != self.shown {
            let rows = lines.iter().map(|line| row(&mut ui.build_ctx(), line)).collect();
            ui.send(self.list, WidgetMessage::ReplaceChildren(rows));
            self.shown = lines.to_vec();
        }
    }
}

fn row(build: &mut BuildContext, line: &str) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_margin(Thickness::uniform(3.0));
    TextBuilder::new(widget).with_text(line).with_wrap(WrapMode::Word).build(build).to_base()
}
