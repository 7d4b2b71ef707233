//! The Level panel's window and controls.

mod docking;
mod hold_row;
mod problem_list;

pub use self::{hold_row::Source, problem_list::Request};

use self::{docking::WINDOW_NAME, hold_row::HoldRow, problem_list::ProblemList};
use crate::{
    prelude::*,
    widgets::{ROW_HEIGHT, TextLine, caption, check_box, columns, control, grid},
};
use fyrox::gui::{
    Orientation,
    check_box::{CheckBox, CheckBoxMessage},
    grid::{Column, Row},
    numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
    scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage},
    scroll_viewer::ScrollViewerBuilder,
    window::{WindowBuilder, WindowTitle},
};

/// The slider covers the first minute, and the box beside it the first hour.
const SLIDER_SECONDS: f32 = 60.0;
const LATEST: f32 = 3600.0;

#[derive(Clone, Copy)]
pub struct Options {
    pub all_gizmos: bool,
    pub jump_preview: bool,
    pub seconds: f32,
}

pub struct Panel {
    pub summary: TextLine,
    pub problems: ProblemList,
    pub holds: HoldRow,
    options: Options,
    is_docked: bool,
    all_gizmos: Handle<CheckBox>,
    jump: Handle<CheckBox>,
    slider: Handle<ScrollBar>,
    seconds: Handle<NumericUpDown<f32>>,
}

impl Panel {
    /// `rows` go between the controls and the mistakes.
    pub fn new(ui: &mut UserInterface, rows: Vec<Handle<UiNode>>) -> Self {
        let build = &mut ui.build_ctx();
        let options = Options { all_gizmos: true, jump_preview: false, seconds: 0.0 };
        let tip = "Draw the gizmos of whatever is near, and not only of the selection.";
        let all_gizmos = check_box(build, "All gizmos", tip, options.all_gizmos);
        let tip = "Show two jumps, a slide and a swing from the ground under the pointer. \
                   The run goes the way that the pointer moves.";
        let jump = check_box(build, "Jump preview", tip, options.jump_preview);

        let tip = "Show movers and sky layers this many seconds into the level. \
                   The scene is not changed. 0 shows it as it is saved.";
        let slider = ScrollBarBuilder::new(control(build, "Time slider", tip))
            .with_max(SLIDER_SECONDS)
            .with_step(0.1)
            .build(build);
        let seconds = NumericUpDownBuilder::new(control(build, "Seconds", tip))
            .with_min_value(0.0)
            .with_max_value(LATEST)
            .with_step(0.1)
            .with_precision(1)
            .build(build);

        let panel = Self {
            options,
            is_docked: false,
            all_gizmos,
            jump,
            slider,
            seconds,
            summary: TextLine::new(build, "Summary"),
            problems: ProblemList::new(build),
            holds: HoldRow::new(build),
        };
        panel.lay_out(build, rows);
        panel
    }

    fn lay_out(&self, build: &mut BuildContext, rows: Vec<Handle<UiNode>>) {
        let time = caption(build, "Time");
        let list = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(self.problems.widget)
            .with_horizontal_scroll_allowed(false)
            .build(build);
        let time = vec![
            (time, Column::strict(42.0)),
            (self.slider.to_base(), Column::stretch()),
            (self.seconds.to_base(), Column::strict(66.0)),
        ];
        let mut cells = vec![
            (columns(build, &[self.all_gizmos, self.jump].map(Handle::to_base)), Row::auto()),
            (grid(build, Orientation::Horizontal, time), Row::strict(ROW_HEIGHT)),
            (self.holds.widget, Row::auto()),
        ];
        cells.extend(rows.into_iter().chain([self.summary.widget()]).map(|it| (it, Row::auto())));
        cells.push((list.to_base(), Row::stretch()));
        let content = grid(build, Orientation::Vertical, cells);
        let window = WidgetBuilder::new().with_name(WINDOW_NAME);
        WindowBuilder::new(window.with_width(320.0).with_height(360.0))
            .with_title(WindowTitle::text("Level"))
            .with_tab_label("Level")
            .with_content(content)
            .can_close(false)
            .can_minimize(false)
            .open(false)
            .build(build);
    }

    /// Call this in each update. The editor applies its saved layout in the first.
    pub fn dock(&mut self, editor: &mut Editor) {
        if !std::mem::replace(&mut self.is_docked, true) {
            docking::dock(editor);
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    /// `None` shows the scene as it is saved. Even at 0 s a mover with a phase is elsewhere, and a
    /// previewed jump must start from where the mover really is.
    pub fn shown_time(&self) -> Option<f32> {
        let Options { seconds, jump_preview, .. } = self.options;
        (seconds > 0.0 || jump_preview || !self.holds.held.is_empty()).then_some(seconds)
    }

    pub fn reset(&mut self, ui: &mut UserInterface) {
        self.options.seconds = 0.0;
        ui.send(self.seconds, NumericUpDownMessage::Value(0.0_f32));
        self.problems.show(ui, &[]);
        self.holds.show(ui, Vec::new());
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<Request> {
        if let Some(&CheckBoxMessage::Check(Some(is_on))) = message.data_from(self.all_gizmos) {
            self.options.all_gizmos = is_on;
        } else if let Some(&CheckBoxMessage::Check(Some(is_on))) = message.data_from(self.jump) {
            self.options.jump_preview = is_on;
        } else if let Some(&ScrollBarMessage::Value(seconds)) = message.data_from(self.slider) {
            self.options.seconds = seconds;
            ui.send_sync(self.seconds, NumericUpDownMessage::Value(seconds));
        } else if let Some(&NumericUpDownMessage::<f32>::Value(seconds)) =
            message.data_from(self.seconds)
        {
            self.options.seconds = if seconds.is_finite() { seconds } else { 0.0 };
            ui.send_sync(self.slider, ScrollBarMessage::Value(self.options.seconds));
        }
        self.problems.request(message)
    }
}
