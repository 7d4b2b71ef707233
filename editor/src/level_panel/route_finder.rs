//! "Find route": its rows of the Level panel, and its result drawn in the scene.

use super::route_process::RouteProcess;
use fyrox::gui::button::{Button, ButtonBuilder, ButtonContent, ButtonMessage};
use planetwalk_game::route::Report;
use planetwalk_kit::Forecast;
use planetwalk_kit_editor::{DebugDraw, PanelTool, TextLine, control, prelude::*, two_columns};

const REACHED: Color = Color::opaque(40, 90, 255);
const MISSED: Color = Color::opaque(255, 90, 90);

/// What is drawn on the ground is lifted this many metres, or the ground would hide it.
const LIFT: f32 = 0.3;
/// The most places that are marked as reached, and the most points of the path.
const MOST_PLACES: usize = 4000;
const MOST_POINTS: usize = 2000;
/// The most missed things that are named, in the panel and in the scene.
const MOST_NAMED: usize = 6;

#[derive(Default)]
pub struct RouteFinder {
    state: State,
    is_outdated: bool,
    find: Handle<Button>,
    offers_cancel: bool,
    clear: Handle<Button>,
    buttons: Handle<UiNode>,
    status: TextLine,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Searching(RouteProcess),
    Cancelled,
    Failed(String),
    Done(Report, Option<Drawing>),
}

struct Drawing {
    path: Vec<Vec3>,
    /// The foot and the top of a pin at each place that was reached.
    ground: Vec<(Vec3, Vec3)>,
}

impl RouteFinder {
    pub fn new(build: &mut BuildContext) -> Self {
        let mut button =
            |name, tip| ButtonBuilder::new(control(build, name, tip)).with_text(name).build(build);
        let find = button("Find route", "Have the game look for a way through this level.");
        let clear = button("Clear route", "Stop drawing the route.");
        let buttons = two_columns(build, [find, clear].map(Handle::to_base));
        Self {
            find,
            clear,
            buttons,
            status: TextLine::new(build, "Route status"),
            ..Self::default()
        }
    }

    fn status_text(&self) -> String {
        match &self.state {
            State::Idle => String::new(),
            State::Searching(search) => match &search.progress {
                Some(progress) => format!("Searching {progress}"),
                None => "Starting the game...".to_owned(),
            },
            State::Cancelled => "Cancelled.".to_owned(),
            State::Failed(reason) => format!("Cannot search: {reason}"),
            State::Done(report, _) => {
                let mut text = match report.is_found {
                    true => format!("Route found: {:.1} s.", report.seconds),
                    false => "No route found.".to_owned(),
                };
                let names: Vec<_> =
                    report.missed.iter().take(MOST_NAMED).map(|it| &*it.name).collect();
                match report.missed.len() - names.len() {
                    _ if names.is_empty() => {}
                    0 => text += &format!(" Not reached: {}.", names.join(", ")),
                    more => text += &format!(" Not reached: {} and {more} more.", names.join(", ")),
                }
                text + if self.is_outdated { " The level has changed since." } else { "" }
            }
        }
    }
}

impl PanelTool for RouteFinder {
    fn rows(&self) -> Vec<Handle<UiNode>> {
        vec![self.buttons, self.status.widget()]
    }

    fn reset(&mut self) {
        self.state = State::Idle;
    }

    fn on_edit(&mut self) {
        self.is_outdated = true;
    }

    fn is_busy(&self) -> bool {
        matches!(self.state, State::Searching(_))
    }

    fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) {
        let Some(ButtonMessage::Click) = message.data() else { return };
        if message.destination() == self.clear {
            self.reset();
        } else if message.destination() == self.find {
            self.is_outdated = false;
            self.state = match self.state {
                State::Searching(_) => State::Cancelled,
                _ => RouteProcess::start(editor)
                    .map_or_else(|it| State::Failed(it.to_string()), State::Searching),
            };
        }
    }

    fn update(&mut self, editor: &Editor) {
        if let State::Searching(search) = &mut self.state
            && let Some(outcome) = search.poll()
        {
            self.state = outcome.map_or_else(State::Failed, |report| State::Done(report, None));
        }
        self.status.set(editor.ui(), self.status_text());
        if self.offers_cancel != self.is_busy() {
            self.offers_cancel = self.is_busy();
            let text = if self.offers_cancel { "Cancel" } else { "Find route" };
            editor.ui().send(self.find, ButtonMessage::Content(ButtonContent::text(text)));
        }
    }

    fn draw(&mut self, draw: &mut DebugDraw, forecast: &mut Forecast) {
        let State::Done(report, drawing) = &mut self.state else { return };
        let Drawing { path, ground } = drawing.get_or_insert_with(|| Drawing::of(report, forecast));
        draw.begin_bold(REACHED);
        ground.iter().for_each(|&(foot, top)| draw.line(foot, top));
        draw.begin_bold(Color::WHITE).polyline(path.iter().copied());
        draw.begin_bold(MISSED);
        for (place, missed) in report.missed.iter().enumerate() {
            let (at, nearest) = (Vec3::from(missed.at), Vec3::from(missed.nearest));
            draw.marker(at, 10.0);
            if place < MOST_NAMED {
                draw.line(at, nearest);
                let gap = at.metric_distance(&nearest);
                draw.label(at, format!("{}: {gap:.0} m short", missed.name));
            }
        }
    }
}

impl Drawing {
    fn of(report: &Report, forecast: &mut Forecast) -> Self {
        forecast.seek(0);
        let lifted = |&at: &[f32; 3]| {
            let down = forecast.gravity_at(at.into()).try_normalize(0.0);
            (Vec3::from(at), Vec3::from(at) - down.unwrap_or(-Vec3::y()) * LIFT)
        };
        let every = |all: &[[f32; 3]], most: usize| all.len().div_ceil(most).max(1);
        let (path, ground) = (&report.path, &report.ground);
        let path = path.iter().step_by(every(path, MOST_POINTS)).chain(path.last());
        Self {
            path: path.map(|at| lifted(at).1).collect(),
            ground: ground.iter().step_by(every(ground, MOST_PLACES)).map(lifted).collect(),
        }
    }
}
