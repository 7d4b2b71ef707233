//! The Level panel's widgets.

use crate::findings::Findings;
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
        button::ButtonMessage,
        check_box::{CheckBox, CheckBoxBuilder, CheckBoxMessage},
        dock::{
            DockingManagerMessage,
            config::{
                DockingManagerLayoutDescriptor, SplitTilesDescriptor, TileContentDescriptor,
                TileDescriptor,
            },
        },
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        message::UiMessage,
        numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
        scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage},
        scroll_viewer::ScrollViewerBuilder,
        text::{Text, TextBuilder, TextMessage},
        utils::make_simple_tooltip,
        widget::WidgetBuilder,
        window::{WindowBuilder, WindowTitle},
    },
    scene::node::Node,
};
use fyroxed_base::Editor;
use planetwalk_kit::{Fix, Problem};

/// What saved layouts call the panel, and the window that it first docks under.
const NAME: &str = "LevelPanel";
const NEIGHBOUR: &str = "WorldOutliner";

/// The slider covers the first minute, and the box beside it the first hour.
const SLIDER_SECONDS: f32 = 60.0;
const LATEST: f32 = 3600.0;
const ROW: f32 = 26.0;

#[derive(Clone, Copy)]
pub struct Options {
    pub shows_all_gizmos: bool,
    pub previews_jump: bool,
    pub seconds: f32,
}

impl Options {
    /// The moment that is shown, unless it is the scene as saved. Even at 0 s a mover with a phase is
    /// not where it is saved, and jumps start from the real place.
    pub fn moment(self) -> Option<f32> {
        (self.seconds > 0.0 || self.previews_jump).then_some(self.seconds)
    }
}

#[derive(Clone, Copy)]
pub enum Request {
    Select(Handle<Node>),
    Fix(Handle<Node>, Fix),
}

pub struct Panel {
    options: Options,
    is_docked: bool,
    all_gizmos: Handle<CheckBox>,
    jump: Handle<CheckBox>,
    slider: Handle<ScrollBar>,
    seconds: Handle<NumericUpDown<f32>>,
    summary: Line,
    findings: Findings,
}

/// Text that is sent only when it changes, since any message keeps the editor from resting.
#[derive(Default)]
pub struct Line(Handle<Text>, String);

impl Line {
    /// With no text yet.
    pub fn new(build: &mut BuildContext, name: &str) -> Self {
        let widget = WidgetBuilder::new().with_name(name).with_margin(Thickness::uniform(4.0));
        Self(TextBuilder::new(widget).with_wrap(WrapMode::Word).build(build), String::new())
    }

    /// Its place in the panel.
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

impl Panel {
    /// `rows` go between the controls and the mistakes.
    pub fn new(ui: &mut UserInterface, rows: Vec<Handle<UiNode>>) -> Self {
        let build = &mut ui.build_ctx();
        let options = Options { shows_all_gizmos: true, previews_jump: false, seconds: 0.0 };
        let tip = "Draw the gizmos of whatever is near, and not only of the selection.";
        let all_gizmos = check_box(build, "All gizmos", tip, options.shows_all_gizmos);
        let tip = "Show a standing and a running jump from the ground under the pointer. \
                   The run goes the way that the pointer moves.";
        let jump = check_box(build, "Jump preview", tip, options.previews_jump);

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
            summary: Line::new(build, "Summary"),
            findings: Findings::new(build),
        };
        panel.lay_out(build, rows);
        panel
    }

    fn lay_out(&self, build: &mut BuildContext, rows: Vec<Handle<UiNode>>) {
        let time = caption(build, "Time");
        let list = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(self.findings.list)
            .with_horizontal_scroll_allowed(false)
            .build(build);
        let time = vec![
            (time, Column::strict(42.0)),
            (self.slider.to_base(), Column::stretch()),
            (self.seconds.to_base(), Column::strict(66.0)),
        ];
        let mut cells = vec![
            (halves(build, [self.all_gizmos, self.jump].map(Handle::to_base)), Row::auto()),
            (grid(build, Orientation::Horizontal, time), Row::strict(ROW)),
        ];
        cells.extend(rows.into_iter().chain([self.summary.widget()]).map(|it| (it, Row::auto())));
        cells.push((list.to_base(), Row::stretch()));
        let content = grid(build, Orientation::Vertical, cells);
        WindowBuilder::new(
            WidgetBuilder::new().with_name(NAME).with_width(320.0).with_height(360.0),
        )
        .with_title(WindowTitle::text("Level"))
        .with_tab_label("Level")
        .with_content(content)
        .can_close(false)
        .can_minimize(false)
        .open(false)
        .build(build);
    }

    /// Joins the editor's layout, unless the user's saved one has it already. That is applied in
    /// the first update.
    pub fn dock(&mut self, editor: &mut Editor) {
        if std::mem::replace(&mut self.is_docked, true) {
            return;
        }
        add_to(&mut editor.default_layout);
        let ui = editor.engine.user_interfaces.first();
        let mut layout = ui[editor.docking_manager].layout(ui);
        if add_to(&mut layout) {
            ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout));
        }
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn reset(&mut self, ui: &mut UserInterface) {
        self.options.seconds = 0.0;
        ui.send(self.seconds, NumericUpDownMessage::Value(0.0_f32));
        self.findings.show(ui, std::iter::empty());
    }

    pub fn list<'a>(
        &mut self,
        ui: &mut UserInterface,
        problems: impl Iterator<Item = &'a Problem>,
    ) {
        self.findings.show(ui, problems);
    }

    pub fn tell(&mut self, ui: &UserInterface, summary: String) {
        self.summary.set(ui, summary);
    }

    pub fn handle(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<Request> {
        if let Some(&CheckBoxMessage::Check(Some(is_on))) = message.data_from(self.all_gizmos) {
            self.options.shows_all_gizmos = is_on;
        } else if let Some(&CheckBoxMessage::Check(Some(is_on))) = message.data_from(self.jump) {
            self.options.previews_jump = is_on;
        } else if let Some(&ScrollBarMessage::Value(seconds)) = message.data_from(self.slider) {
            self.options.seconds = seconds;
            ui.send_sync(self.seconds, NumericUpDownMessage::Value(seconds));
        } else if let Some(&NumericUpDownMessage::<f32>::Value(seconds)) =
            message.data_from(self.seconds)
        {
            self.options.seconds = if seconds.is_finite() { seconds } else { 0.0 };
            ui.send_sync(self.slider, ScrollBarMessage::Value(self.options.seconds));
        }
        let ButtonMessage::Click = message.data()? else { return None };
        self.findings.request(message.destination())
    }
}

/// The start of a control that has a tooltip.
pub fn control(build: &mut BuildContext, name: &str, tip: &str) -> WidgetBuilder {
    let tip = make_simple_tooltip(build, tip);
    WidgetBuilder::new().with_name(name).with_tooltip(tip).with_margin(Thickness::uniform(2.0))
}

fn caption(build: &mut BuildContext, text: &str) -> Handle<UiNode> {
    let widget = WidgetBuilder::new().with_margin(Thickness::left(4.0));
    let text = TextBuilder::new(widget).with_text(text);
    text.with_vertical_text_alignment(VerticalAlignment::Center).build(build).to_base()
}

fn check_box(build: &mut BuildContext, name: &str, tip: &str, is_on: bool) -> Handle<CheckBox> {
    let widget = control(build, name, tip).with_vertical_alignment(VerticalAlignment::Center);
    CheckBoxBuilder::new(widget)
        .checked(Some(is_on))
        .with_content(caption(build, name))
        .build(build)
}

/// A row of two controls.
pub fn halves(build: &mut BuildContext, pair: [Handle<UiNode>; 2]) -> Handle<UiNode> {
    let row = grid(build, Orientation::Horizontal, pair.map(|it| (it, Column::stretch())).into());
    build[row].set_height(ROW);
    row
}

/// One row or one column of widgets, each with its size.
fn grid(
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

/// Whether the layout lacked the panel.
fn add_to(layout: &mut DockingManagerLayoutDescriptor) -> bool {
    let floats = layout.floating_windows.iter().any(|window| window.name.as_str() == NAME);
    let is_new = !floats && !layout.has_window(NAME);
    if let Some(root) = layout.root_tile_descriptor.as_mut().filter(|_| is_new) {
        split(root);
    }
    is_new
}

/// Gives the panel the lower part of its neighbour's tile, or of the first tile if there is none.
fn split(tile: &mut TileDescriptor) {
    if let TileContentDescriptor::SplitTiles(tiles) = &mut tile.content {
        let side = tiles.children.iter().position(|side| side.content.has_window(NEIGHBOUR));
        return split(&mut tiles.children[side.unwrap_or(0)]);
    }
    let panel = TileDescriptor { content: TileContentDescriptor::Window(NAME.into()) };
    let children = [std::mem::take(tile), panel].map(Box::new);
    let tiles =
        SplitTilesDescriptor { splitter: 0.5, orientation: Orientation::Vertical, children };
    tile.content = TileContentDescriptor::SplitTiles(tiles);
}
