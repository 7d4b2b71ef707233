//! The widgets that rows of the Level panel are made of.

use crate::prelude::*;
use fyrox::gui::{
    Orientation, Thickness, VerticalAlignment,
    check_box::{CheckBox, CheckBoxBuilder},
    formatted_text::WrapMode,
    grid::{Column, GridBuilder, Row},
    text::{Text, TextBuilder, TextMessage},
    utils::make_simple_tooltip,
};

pub const ROW_HEIGHT: f32 = 26.0;

/// Text that is sent only when it changes, since any message keeps the editor from idling.
#[derive(Default)]
pub struct TextLine(Handle<Text>, String);

impl TextLine {
    /// An empty line.
    pub fn new(build: &mut BuildContext, name: &str) -> Self {
        let widget = WidgetBuilder::new().with_name(name).with_margin(Thickness::uniform(4.0));
        Self(TextBuilder::new(widget).with_wrap(WrapMode::Word).build(build), String::new())
    }

    /// The widget to put in a row.
    pub fn widget(&self) -> Handle<UiNode> {
        self.0.to_base()
    }

    /// Shows this text.
    pub fn set(&mut self, ui: &UserInterface, text: String) {
        if text != self.1 {
            ui.send(self.0, TextMessage::Text(text.clone()));
            self.1 = text;
        }
    }
}

/// The base widget of a control that has a tooltip.
pub fn control(build: &mut BuildContext, name: &str, tip: &str) -> WidgetBuilder {
    let tip = make_simple_tooltip(build, tip);
    WidgetBuilder::new().with_name(name).with_tooltip(tip).with_margin(Thickness::uniform(2.0))
}

pub fn caption(build: &mut BuildContext, text: &str) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_margin(Thickness::left(4.0));
    let text = TextBuilder::new(widget).with_text(text);
    text.with_vertical_text_alignment(VerticalAlignment::Center).build(build).to_base()
}

pub fn check_box(build: &mut BuildContext, name: &str, tip: &str, is_on: bool) -> Handle<CheckBox> {
    let widget = control(build, name, tip).with_vertical_alignment(VerticalAlignment::Center);
    CheckBoxBuilder::new(widget)
        .checked(Some(is_on))
        .with_content(caption(build, name))
        .build(build)
}

/// A row of controls of equal width.
pub fn columns(build: &mut BuildContext, controls: &[Handle<UiNode>]) -> Handle<UiNode> {
    let cells = controls.iter().map(|&it| (it, Column::stretch())).collect();
    let row = grid(build, Orientation::Horizontal, cells);
    build[row].set_height(ROW_HEIGHT);
    row
}

/// One row or one column of widgets, each with its size.
pub fn grid(
    build: &mut BuildContext,
    along: Orientation,
    cells: Vec<(Handle<UiNode>, Row)>,
) -> Handle<UiNode> {
    let (children, sizes): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
    for (place, &child) in children.iter().enumerate() {
        match along {
            Orientation::Horizontal => build[child].set_column(place),
            Orientation::Vertical => build[child].set_row(place),
        };
    }
    let grid = GridBuilder::new(WidgetBuilder::new().with_children(children));
    let grid = match along {
        Orientation::Horizontal => grid.add_row(Row::stretch()).add_columns(sizes),
        Orientation::Vertical => grid.add_column(Column::stretch()).add_rows(sizes),
    };
    grid.build(build).to_base()
}
