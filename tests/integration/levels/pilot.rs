//! Plays a level in the real executor, without a window, by giving the player commands.

use std::{
    collections::VecDeque,
    fmt,
    path::Path,
    sync::mpsc::{self, Sender},
};

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    graph::SceneGraph,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::graph::Graph,
};
use planetwalk_game::build::facets::Vec3;
use planetwalk_kit::{Axis, Character, CharacterMut, Command, true_pose};

/// A leg that takes longer than this many ticks has failed.
const PATIENCE: u32 = 60 * 60;

/// What a leg sees on each tick.
pub struct View<'a> {
    pub graph: &'a Graph,
    pub player: Character<'a>,
    /// Ticks since the leg began.
    pub tick: u32,
}

impl View<'_> {
    pub fn place_of(&self, name: &str) -> Vec3 {
        let (node, _) =
            self.graph.find_by_name_from_root(name).unwrap_or_else(|| panic!("no {name}"));
        true_pose(self.graph, node).unwrap().translation.vector
    }

    /// The way to a point along the player's horizon, and how far above the feet it is.
    pub fn way_to(&self, point: Vec3) -> (Vec3, f32) {
        let way = point - self.player.feet();
        let rise = way.dot(&self.player.up());
        (way - self.player.up() * rise, rise)
    }

    /// The name of the body that the player stands on.
    pub fn footing(&self) -> Option<&str> {
        Some(self.graph[self.player.ground()?.body].name())
    }
}

/// What a leg does on one tick.
#[derive(Default)]
pub struct Act {
    /// Where to go; a length of 1 or more is full speed.
    pub go: Vec3,
    pub jump: bool,
    pub drop: bool,
}

type Steer = Box<dyn FnMut(&View) -> Option<Act>>;

/// One stretch of a journey. It returns no act once it is done.
pub struct Leg(String, Steer);

impl Leg {
    pub fn new(name: impl Into<String>, steer: impl FnMut(&View) -> Option<Act> + 'static) -> Self {
        Self(name.into(), Box::new(steer))
    }
}

impl fmt::Debug for Leg {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Panics unless every leg is done in turn, within one attempt at the level.
pub fn play(level: &str, legs: impl IntoIterator<Item = Leg>) {
    let data = super::data();
    let mut executor = Executor::new(None);
    let path = data.levels().find(Path::new(level)).unwrap();
    executor::set_up(&mut executor, &data, &path).unwrap();
    let (outcome, receiver) = mpsc::channel();
    let legs = legs.into_iter().collect();
    executor.add_plugin(Pilot { legs, tick: 0, outcome });
    executor.run();
    assert_eq!(receiver.try_recv().unwrap(), Ok(()));
}

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
struct Pilot {
    #[visit(skip)]
    legs: VecDeque<Leg>,
    tick: u32,

    #[visit(skip)]
    outcome: Sender<Result<(), String>>,
}

impl Pilot {
    /// Returns the outcome once there is one.
    fn steer(&mut self, graph: &mut Graph, is_first_attempt: bool) -> Option<Result<(), String>> {
        let Some(leg) = self.legs.front_mut() else {
            return Some(Ok(()));
        };
        if !is_first_attempt {
            return Some(Err(format!("{leg:?}: fell off the world")));
        }
        let tick = self.tick;
        self.tick += 1;
        let Some(player) = Character::all(graph).next() else {
            return (tick > PATIENCE).then(|| Err("the player never started".to_owned()));
        };
        let view = View { graph, player, tick };
        if tick > PATIENCE {
            return Some(Err(format!(
                "{leg:?}: stuck at {:?} on {:?}",
                player.feet(),
                view.footing()
            )));
        }
        let node = player.node();
        match (leg.1)(&view) {
            Some(Act { go, jump, drop }) => {
                let mut player = CharacterMut::of(graph, node)?;
                player.face(go);
                player.drive(Command {
                    forward: Axis::new(go.norm()),
                    jump,
                    drop,
                    ..Command::default()
                });
            }
            None => {
                self.legs.pop_front();
                self.tick = 0;
            }
        }
        None
    }
}

impl Plugin for Pilot {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        // The executor ticks for as long as it lags, and takes up a new scene only when it does not.
        *context.lag = 0.0;
        // A restart waits beside the scene that it will replace.
        let is_first_attempt = context.scenes.iter().count() == 1;
        let Some(scene) = context.scenes.iter_mut().find(|scene| *scene.enabled) else {
            return Ok(());
        };

        match self.steer(&mut scene.graph, is_first_attempt) {
            Some(outcome) => {
                self.outcome.send(outcome).unwrap();
                context.loop_controller.exit();
            }
            None => *context.lag = 3.0 * context.dt,
        }
        Ok(())
    }
}
