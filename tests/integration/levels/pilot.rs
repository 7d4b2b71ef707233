//! Plays a level in the real executor, without a window, by giving the player commands.

use fyrox::{graph::SceneGraph, scene::graph::Graph};
use planetwalk_game::{Trial, build::Vec3};
use planetwalk_kit::{Angle, Axis, Character, Command, true_pose};
use std::path::Path;

/// A leg that takes longer than this many ticks has failed.
const MAX_TICKS: u32 = 60 * 60;

/// What a leg sees on each tick.
pub struct View<'a> {
    pub graph: &'a Graph,
    pub player: Character<'a>,
    /// Ticks since the leg began.
    pub tick: u32,
}

impl View<'_> {
    pub fn position_of(&self, name: &str) -> Vec3 {
        let (node, _) =
            self.graph.find_by_name_from_root(name).unwrap_or_else(|| panic!("no {name}"));
        true_pose(self.graph, node).unwrap().translation.vector
    }

    /// The offset to a node along the player's horizon, and how far above the feet the node is.
    pub fn offset_to(&self, name: &str) -> (Vec3, f32) {
        let offset = self.position_of(name) - self.player.feet();
        let rise = offset.dot(&self.player.up());
        (offset - self.player.up() * rise, rise)
    }

    /// The name of the body that the player stands on.
    pub fn ground_name(&self) -> Option<&str> {
        Some(self.graph[self.player.ground()?.body].name())
    }
}

/// What a leg does on one tick.
#[derive(Default)]
pub struct Input {
    /// Where to go; a length of 1 or more is full speed.
    pub go: Vec3,
    pub jump: bool,
    pub drop: bool,
}

type Steer = Box<dyn FnMut(&View) -> Option<Input>>;

/// One stretch of a journey. Its steering returns no input once it is done.
pub struct Leg(String, Steer);

impl Leg {
    pub fn new(
        name: impl Into<String>,
        steer: impl FnMut(&View) -> Option<Input> + 'static,
    ) -> Self {
        Self(name.into(), Box::new(steer))
    }
}

/// Panics unless every leg is done in turn, with no respawn.
pub fn play(level: &str, legs: impl IntoIterator<Item = Leg>) -> Trial {
    let data = super::data();
    let path = data.levels().find(Path::new(level)).unwrap();
    let mut trial = Trial::start(data.loader().load(&path).unwrap());
    trial.tick(Command::default());
    for Leg(name, mut steer) in legs {
        for tick in 0.. {
            assert_eq!(trial.progress().last_setback, None, "{name}: respawned");
            let (node, graph) = (trial.player(), &*trial.graph());
            let view = View { graph, player: Character::of(graph, node).unwrap(), tick };
            let (feet, ground_name) = (view.player.feet(), view.ground_name());
            assert!(tick <= MAX_TICKS, "{name}: stuck at {feet:?} on {ground_name:?}");
            let Some(command) = steer(&view).map(|input| input.command(view.player)) else {
                break;
            };
            trial.tick(command);
        }
    }
    trial
}

impl Input {
    pub fn walk(go: Vec3) -> Self {
        Self { go, ..Self::default() }
    }

    fn command(self, player: Character) -> Command {
        let Self { go, jump, drop } = self;
        let own = player.rotation().inverse() * go;
        let left = if own.xz().norm() > 0.0 { own.x.atan2(own.z) } else { 0.0 };
        let (forward, turn) = (Axis::new(go.norm()), Angle::from_degrees(left.to_degrees()));
        Command { forward, turn, jump, drop, ..Command::default() }
    }
}
