//! The Level panel's list of mistakes.

use crate::{fixes, prelude::*};
use fyrox::gui::{
    Thickness, VerticalAlignment,
    button::{Button, ButtonBuilder, ButtonMessage},
    formatted_text::WrapMode,
    grid::{Column, GridBuilder, Row},
    stack_panel::StackPanelBuilder,
    text::TextBuilder,
    utils::make_simple_tooltip,
};
use planetwalk_kit::{Fix, Problem};

/// Rows are slow to lay out. The rest come up as these are fixed.
const MOST_ROWS: usize = 50;

/// What a button of the list asks for.
#[derive(Clone, Copy)]
pub enum Request {
    Select(Handle<Node>),
    Fix(Handle<Node>, Fix),
}

pub struct ProblemList {
    pub widget: Handle<UiNode>,
    shown: Vec<Problem>,
    rows: Vec<Handle<UiNode>>,
    buttons: Vec<(Handle<Button>, Request)>,
}

impl ProblemList {
    pub fn new(build: &mut BuildContext) -> Self {
        let list = StackPanelBuilder::new(WidgetBuilder::new()).build(build);
        Self { widget: list.to_base(), shown: Vec::new(), rows: Vec::new(), buttons: Vec::new() }
    }

    pub fn show(&mut self, ui: &mut UserInterface, problems: &[Problem]) {
        let problems = &problems[..problems.len().min(MOST_ROWS)];
        if problems == self.shown {
            return;
        }
        self.rows.drain(..).for_each(|row| ui.send(row, WidgetMessage::Remove));
        self.buttons.clear();
        for problem in problems {
            let row = self.row(&mut ui.build_ctx(), problem);
            ui.send(row, WidgetMessage::LinkWith(self.widget));
            self.rows.push(row);
        }
        self.shown = problems.to_vec();
    }

    pub fn request(&self, message: &UiMessage) -> Option<Request> {
        let ButtonMessage::Click = message.data()? else { return None };
        let clicked = self.buttons.iter().find(|(button, _)| message.destination() == *button);
        clicked.map(|&(_, request)| request)
    }

    fn row(&mut self, build: &mut BuildContext, problem: &Problem) -> Handle<UiNode> {
        let Problem { node, name, what, mend: advice, .. } = problem;
        let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(3.0)))
            .with_text(format!("{name}: {what}.\nFix: {advice}."))
            .with_wrap(WrapMode::Word)
            .build(build);
        let button = |name: String| {
            WidgetBuilder::new().with_name(&name).with_margin(Thickness::uniform(2.0))
        };
        let select =
            ButtonBuilder::new(button(format!("Select {name}"))).with_content(text).build(build);
        self.buttons.push((select, Request::Select(*node)));

        let mut row = WidgetBuilder::new().with_child(select);
        if let Some(fix) = problem.fix {
            let widget = button(format!("Fix {name}"))
                .on_column(1)
                .with_width(40.0)
                .with_height(24.0)
                .with_vertical_alignment(VerticalAlignment::Top)
                .with_tooltip(make_simple_tooltip(build, fixes::name(fix)));
            let button =
                ButtonBuilder::new(widget).with_text("Fix").with_ok_back(build).build(build);
            self.buttons.push((button, Request::Fix(*node, fix)));
            row = row.with_child(button);
        }
        let columns = vec![Column::stretch(), Column::strict(44.0)];
        GridBuilder::new(row).add_row(Row::auto()).add_columns(columns).build(build).to_base()
    }
}
