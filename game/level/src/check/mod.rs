//! Finds the mistakes in a level without playing it.
//!
//! The kit checks its own scripts ([`planetwalk_kit::inspect`]), and the level loader knows what a
//! file lost on the way in. This adds the game's scripts, the engine's nodes and the level's rules.

mod course;
mod drawable;
mod enclosure;
mod fields;
mod flight;
mod nodes;
mod pads;
pub(crate) mod par;
mod respawns;
mod situations;
mod text;

pub(crate) use course::{find_player, has_camera};
#[doc(hidden)]
pub use drawable::is_drawable;
pub(crate) use fields::fix_numbers;
#[doc(hidden)]
pub use par::file as par_file;

use self::{flight::Flights, situations::Situations};
use crate::{
    rules::{Course, TICK, TriggerKind},
    validate::fatal,
};
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    scene::{Scene, graph::Graph, node::Node},
};
use planetwalk_kit::{Forecast, Problem};

/// What is known of a level before it is played.
#[doc(hidden)]
pub struct Survey {
    /// A missing player, spawn or goal. In a prefab these are not mistakes.
    pub lacks: Vec<Problem>,
    /// The other mistakes, each once.
    pub problems: Vec<Problem>,
    /// The gravity fields, solids and movers at any moment.
    pub forecast: Forecast,
    /// The character that the player controls.
    pub player: Option<Handle<Node>>,
}

impl Survey {
    /// Takes a graph of its own, since the kit changes what it reads. The planets must have been
    /// built with [`generate`](crate::build::generate). Handles are those of `graph`.
    pub fn of(mut graph: Graph) -> Self {
        graph.update_hierarchical_data();
        let player = find_player(&graph);
        let lacks = course::missing_parts(&graph, player);
        let mut problems = fix_numbers(&mut graph);
        problems.extend(fatal::first_mistake(&graph));
        problems.extend(course::unused_spawns(&graph));
        problems.extend(fields::dead_references(&graph));
        problems.extend(nodes::mistakes(&graph));
        problems.extend(text::mistakes(&graph));
        Course::read(&graph).offer_sources(&mut graph);
        problems.extend(planetwalk_kit::inspect(&mut graph));
        problems.extend(course::no_enabled_camera(&graph, player, &problems));

        let forecast = Forecast::of(&mut graph, TICK);
        if let Some(player) = player {
            problems.extend(flight_mistakes(&graph, &forecast, player));
        }
        let mut seen = FxHashSet::default();
        problems.retain(|problem| seen.insert(problem.clone()));
        Self { lacks, problems, forecast, player }
    }

    /// The mistakes of a whole level.
    pub(crate) fn mistakes(self) -> Vec<Problem> {
        [self.lacks, self.problems].concat()
    }
}

/// The mistakes that show when the player is dropped at each respawn point and on each pad.
fn flight_mistakes(graph: &Graph, forecast: &Forecast, player: Handle<Node>) -> Vec<Problem> {
    let (course, mut situations) = (Course::read(graph), Situations::of(graph, forecast));
    let flights = || Flights::new(graph, player, course.all(TriggerKind::Hazard).collect());
    let mut problems = respawns::mistakes(&flights(), &mut situations, &course, player);
    problems.extend(pads::mistakes(&flights(), &mut situations));
    problems
}

/// The mistakes in a scene whose planets have been generated. The scene is left as it is.
///
/// [`LevelLoader::check`](crate::LevelLoader::check) also finds what its file lost in loading, and
/// a par run that does not fit it.
pub fn level(scene: &Scene) -> Vec<Problem> {
    Survey::of(scene.clone_one_to_one().0.graph).mistakes()
}
