//! "Find route", "Prove" and "Publish": their rows of the Level panel, and their result drawn in
//! the scene.

use super::{
    findings::Findings,
    publishing::pack_path,
    route_process::{Job, Outcome, RouteProcess},
};
use crate::{
    add, notice, play,
    tool::{Aim, ToolContext, ToolError, ToolResult},
};
use fyrox::gui::button::{Button, ButtonBuilder, ButtonContent, ButtonMessage};
use planetwalk_game::route::Report;
use planetwalk_kit::Forecast;
use planetwalk_kit_editor::{DebugDraw, PanelTool, TextLine, columns, control, prelude::*};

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
    /// The job that was last started.
    job: Job,
    starters: [(Job, Handle<Button>); 3],
    /// The job whose button now says Cancel.
    cancels: Option<Job>,
    clear: Handle<Button>,
    watch: Handle<Button>,
    settings: Handle<Button>,
    buttons: [Handle<UiNode>; 2],
    status: TextLine,
    findings: Findings,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Searching(RouteProcess),
    Cancelled,
    Failed(String),
    Done(Outcome, Option<Drawing>),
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
        let tip = "Have the game look for a way through this level.";
        let find = button(button_text(Job::FindRoute), tip);
        let tip = "Have the game check this level, find a forgiving route and all the stardust, \
                   and make sure that no beacon can strand the player.";
        let prove = button(button_text(Job::Prove), tip);
        let clear = button("Clear", "Stop showing the route and the findings.");
        let watch = button("Watch route", "Have the game play the route that was found.");
        let tip = "Show the author, picture, proof, par and medal times in the Inspector.";
        let settings = button("Settings", tip);
        let tip = "Prove this level, and write it with its own art and sound as one file for other \
                   players, in the project's folder \"published\".";
        let publish = button(button_text(Job::Publish), tip);
        let rows = [[find, watch, clear], [prove, settings, publish]];
        let buttons = rows.map(|row| columns(build, &row.map(Handle::to_base)));
        Self {
            starters: [(Job::FindRoute, find), (Job::Prove, prove), (Job::Publish, publish)],
            watch,
            settings,
            clear,
            buttons,
            status: TextLine::new(build, "Route status"),
            findings: Findings::new(build),
            ..Self::default()
        }
    }

    fn watch_route(&self, editor: &mut Editor) -> ToolResult {
        let State::Done(Outcome { files, .. }, _) = &self.state else {
            return Err(ToolError::NoRoute);
        };
        let route = files.route().ok_or(ToolError::NoRoute)?;
        play::start(
            editor,
            &["replay".as_ref(), route.as_ref(), "--level".as_ref(), files.level.as_ref()],
        )
    }

    fn status_text(&self) -> String {
        let (verb, doing) = match self.job {
            Job::FindRoute => ("search", "Searching"),
            Job::Prove => ("prove", "Proving"),
            Job::Publish => ("publish", "Publishing:"),
        };
        match &self.state {
            State::Idle => String::new(),
            State::Searching(search) => match &search.progress {
                Some(progress) => format!("{doing} {progress}"),
                None => "Starting the game...".to_owned(),
            },
            State::Cancelled => "Cancelled.".to_owned(),
            State::Failed(reason) => format!("Cannot {verb}: {reason}"),
            State::Done(outcome, _) => {
                let text = match self.job {
                    Job::FindRoute => route_summary(&outcome.report),
                    Job::Prove if outcome.has_passed => "Proved.".to_owned(),
                    Job::Prove => "Not proved.".to_owned(),
                    Job::Publish if outcome.has_passed => {
                        format!("Published as {}", pack_path(&outcome.files.level).display())
                    }
                    Job::Publish => outcome.advice.replacen("the level is not", "Not", 1),
                };
                text + if self.is_outdated { " The level has changed since." } else { "" }
            }
        }
    }
}

fn button_text(job: Job) -> &'static str {
    match job {
        Job::FindRoute => "Find route",
        Job::Prove => "Prove",
        Job::Publish => "Publish",
    }
}

fn route_summary(report: &Report) -> String {
    let text = match report.is_found {
        true => format!("Route found: {:.1} s.", report.seconds),
        false => "No route found.".to_owned(),
    };
    let names: Vec<_> = report.missed.iter().take(MOST_NAMED).map(|it| &*it.name).collect();
    match report.missed.len() - names.len() {
        _ if names.is_empty() => text,
        0 => format!("{text} Not reached: {}.", names.join(", ")),
        more => format!("{text} Not reached: {} and {more} more.", names.join(", ")),
    }
}

impl PanelTool for RouteFinder {
    fn rows(&self) -> Vec<Handle<UiNode>> {
        vec![self.buttons[0], self.buttons[1], self.status.widget(), self.findings.widget]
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
        } else if message.destination() == self.watch {
            self.watch_route(editor).unwrap_or_else(|error| notice::show(editor, error));
        } else if message.destination() == self.settings {
            let shown = ToolContext::of(editor, Aim::MiddleOfView)
                .and_then(|mut it| add::show_publishing(&mut it));
            shown.unwrap_or_else(|error| notice::show(editor, error));
        } else if let Some(&(job, _)) =
            self.starters.iter().find(|it| message.destination() == it.1)
        {
            self.is_outdated = false;
            self.state = match self.state {
                State::Searching(_) if job == self.job => State::Cancelled,
                _ => RouteProcess::start(editor, job)
                    .map_or_else(|it| State::Failed(it.to_string()), State::Searching),
            };
            self.job = job;
        }
    }

    fn update(&mut self, editor: &mut Editor) {
        if let State::Searching(search) = &mut self.state
            && let Some(outcome) = search.poll()
        {
            self.state = outcome.map_or_else(State::Failed, |outcome| State::Done(outcome, None));
        }
        self.status.set(editor.ui(), self.status_text());
        let lines = match &self.state {
            // The last line is the verdict, which is shown above.
            State::Done(outcome, _) if self.job != Job::FindRoute => {
                outcome.lines.split_last().map_or(&[][..], |(_, stages)| stages)
            }
            _ => &[],
        };
        self.findings.show(editor.engine.user_interfaces.first_mut(), lines);
        let running = self.is_busy().then_some(self.job);
        if std::mem::replace(&mut self.cancels, running) != running {
            for (job, button) in self.starters {
                let text = if running == Some(job) { "Cancel" } else { button_text(job) };
                editor.ui().send(button, ButtonMessage::Content(ButtonContent::text(text)));
            }
        }
    }

    fn draw(&mut self, draw: &mut DebugDraw, forecast: &mut Forecast) {
        let State::Done(Outcome { report, .. }, drawing) = &mut self.state else { return };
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
