//! Finds the mistakes in a level without playing it.
//!
//! The kit checks its own scripts ([`planetwalk_kit::inspect`]), and the level loader knows what a
//! file lost on the way in. This adds the game's scripts, the engine's nodes and the level's rules.

mod course;
mod fields;
mod grave;
mod nodes;
mod start;

pub(crate) use course::{find_player, has_camera};
pub(crate) use fields::mend_numbers;
pub(crate) use grave::grave_mistakes;

use crate::rules::TICK;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashSet,
    scene::{Scene, graph::Graph, node::Node},
};
use planetwalk_kit::{Forecast, Problem};

/// What is known of a level before it is played.
#[doc(hidden)]
pub struct Survey {
    /// What it lacks of a player, a spawn and a goal. For a prefab, these are no mistakes.
    pub lacks: Vec<Problem>,
    /// Its other mistakes, each once.
    pub problems: Vec<Problem>,
    /// Its fields, solids and movers at any moment.
    pub forecast: Forecast,
    /// The character that the player controls.
    pub player: Option<Handle<Node>>,
}

impl Survey {
    /// Takes a graph of its own, since the kit changes what it reads. The planets must have been
    /// made with [`generate`](crate::build::generate). Handles are those of `graph`.
    pub fn of(mut graph: Graph) -> Self {
        graph.update_hierarchical_data();
        let player = find_player(&graph);
        let lacks = course::missing_parts(&graph, player);
        let mut problems = mend_numbers(&mut graph);
        problems.extend(grave_mistakes(&graph).take(1));
        problems.extend(course::spare_spawns(&graph));
        problems.extend(fields::mistakes(&graph));
        problems.extend(nodes::mistakes(&graph));
        problems.extend(planetwalk_kit::inspect(&mut graph));
        problems.extend(course::blindness(&graph, player, &problems));

        let forecast = Forecast::of(&mut graph, TICK);
        problems.extend(player.into_iter().flat_map(|it| start::mistakes(&graph, &forecast, it)));
        let mut told = FxHashSet::default();
        problems.retain(|problem| told.insert(problem.clone()));
        Self { lacks, problems, forecast, player }
    }
}

/// The mistakes in a scene whose planets have been made. The scene is left as it is.
///
/// [`LevelLoader::check`](crate::LevelLoader::check) also finds what its file lost in loading.
pub fn level(scene: &Scene) -> Vec<Problem> {
    let survey = Survey::of(scene.clone_one_to_one().0.graph);
    [survey.lacks, survey.problems].concat()
}
