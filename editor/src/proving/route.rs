//! "Find route": the state of the search, and its result drawn in the scene.

use super::{Vec3, search::Search};
use fyrox::core::{algebra::Isometry3, color::Color};
use fyroxed_base::Editor;
use planetwalk_game::route::Report;
use planetwalk_kit::Forecast;
use planetwalk_kit_editor::host::Pen;

const FOUND: Color = Color::opaque(255, 255, 255);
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
pub struct Route {
    state: State,
    is_outdated: bool,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Searching(Search),
    Cancelled,
    Failed(String),
    Done(Report, Option<Drawing>),
}

struct Drawing {
    path: Vec<Vec3>,
    /// Each place, and a short way up from it.
    ground: Vec<(Vec3, Vec3)>,
}

impl Route {
    pub fn outdate(&mut self) {
        self.is_outdated = true;
    }

    pub fn is_searching(&self) -> bool {
        matches!(self.state, State::Searching(_))
    }

    pub fn toggle_search(&mut self, editor: &mut Editor) {
        self.is_outdated = false;
        self.state = match self.state {
            State::Searching(_) => State::Cancelled,
            _ => Search::start(editor)
                .map_or_else(|it| State::Failed(it.to_string()), State::Searching),
        };
    }

    pub fn update(&mut self) {
        if let State::Searching(search) = &mut self.state
            && let Some(outcome) = search.poll()
        {
            self.state = outcome.map_or_else(State::Failed, |report| State::Done(report, None));
        }
    }

    pub fn status(&self) -> String {
        match &self.state {
            State::Idle => String::new(),
            State::Searching(search) => match search.progress() {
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

    pub fn draw(&mut self, pen: &mut Pen, forecast: &mut Forecast) {
        let State::Done(report, drawing) = &mut self.state else { return };
        let Drawing { path, ground } = drawing.get_or_insert_with(|| Drawing::of(report, forecast));
        let world = Isometry3::identity();
        pen.dip(world, REACHED, true);
        ground.iter().for_each(|&(foot, top)| pen.line(foot, top));
        pen.dip(world, FOUND, true).path(path.iter().copied());
        pen.dip(world, MISSED, true);
        for (place, missed) in report.missed.iter().enumerate() {
            let (at, nearest) = (Vec3::from(missed.at), Vec3::from(missed.nearest));
            pen.mark(at, 10.0);
            if place < MOST_NAMED {
                pen.line(at, nearest);
                pen.label(
                    at,
                    format!("{}: {:.0} m short", missed.name, at.metric_distance(&nearest)),
                );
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
