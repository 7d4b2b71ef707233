//! The prefabs of switches, powered things and special ground, as they are played and shown.

mod cables;
mod course;
mod ground;
mod own_art;
mod powered;
mod switches;

use super::{building::Fixture, data, with_own_log};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_game::{
    Trial,
    build::{Mechanism, Pose, Vec3},
};
use planetwalk_kit::{
    Angle, Axis, Character, CharacterMut, Command, Problem, placement, true_pose,
};
use std::fs;

/// A level under construction: a wide floor whose top is at 0, with a player at the origin.
struct Yard(Fixture);

impl Yard {
    fn new() -> Self {
        let mut fixture = Fixture::new();
        fixture.add().block(Pose::identity(), Vec3::new(80.0, 2.0, 80.0)).unwrap();
        course::add_gravity(&mut fixture.scene.graph);
        fixture.add().spawn(Pose::identity()).unwrap();
        fixture.add().walker(Pose::identity()).unwrap();
        fixture.add().goal(Pose::translation(-30.0, 0.0, -30.0)).unwrap();
        Self(fixture)
    }

    fn add(&mut self, mechanism: Mechanism, [x, y, z]: [f32; 3]) -> Handle<Node> {
        self.0.add().mechanism(mechanism, Pose::translation(x, y, z)).unwrap()
    }

    fn graph(&mut self) -> &mut Graph {
        &mut self.0.scene.graph
    }

    fn link(&mut self, source: Handle<Node>, target: Handle<Node>) {
        course::link(self.graph(), source, target);
    }

    /// Adds a switch 4 m ahead of the player, and links it to a door that is out of the way.
    fn with_switch(mechanism: Mechanism) -> (Self, Handle<Node>) {
        let mut yard = Self::new();
        let switch = yard.add(mechanism, [0.0, 0.0, 4.0]);
        let door = yard.add(Mechanism::Door, [20.0, 0.0, 20.0]);
        yard.link(switch, door);
        (yard, switch)
    }

    fn play(self) -> Game {
        Game::of(&self.0)
    }
}

/// Saves a level and loads it, as the editor and the game would. Its handles stay the same.
fn load(fixture: &Fixture) -> (planetwalk_game::Level, Vec<Problem>) {
    let folder = tempfile::tempdir().unwrap();
    let (path, loader) = (folder.path().join("level.rgs"), data().loader());
    fs::write(&path, fixture.save()).unwrap();
    (loader.load(&path).unwrap(), loader.check(&path).unwrap())
}

struct Game(Trial);

impl Game {
    /// The level must have no mistakes.
    fn of(fixture: &Fixture) -> Self {
        let (level, problems) = load(fixture);
        assert_eq!(problems, []);
        let mut game = Self(Trial::start(level));
        game.wait(0.1);
        game
    }

    fn graph(&mut self) -> &Graph {
        self.0.graph()
    }

    fn player(&mut self) -> Character<'_> {
        let player = self.0.player();
        Character::of(self.graph(), player).unwrap()
    }

    fn wait(&mut self, seconds: f32) {
        self.0.play(&vec![Command::default(); (seconds * 60.0).round() as usize]);
    }

    /// Stands still, and returns the seconds that it took.
    fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) -> f32 {
        let ticks = (0..900).find(|_| {
            is_done(self) || {
                self.0.tick(Command::default());
                false
            }
        });
        ticks.expect("it happens within 15 s") as f32 / 60.0
    }

    /// Heads for an X and a Z, and says whether the player got there within 6 s.
    fn walk_to(&mut self, x: f32, z: f32) -> bool {
        (0..360).any(|_| {
            let player = self.player();
            let way = Vec3::new(x, player.feet().y, z) - player.feet();
            let own = player.rotation().inverse() * way;
            let turn = Angle::from_degrees(own.x.atan2(own.z).to_degrees());
            self.0.tick(Command { forward: Axis::new(way.norm()), turn, ..Command::default() });
            way.norm() < 0.2
        })
    }

    fn put(&mut self, feet: [f32; 3]) {
        let player = self.0.player();
        CharacterMut::of(self.0.graph(), player).unwrap().teleport(feet.into(), Default::default());
    }

    fn part(&mut self, prefab: Handle<Node>, name: &str) -> Handle<Node> {
        self.graph().find_by_name(prefab, name).unwrap_or_else(|| panic!("no {name}")).0
    }

    /// Whether a part of a prefab would be drawn.
    fn shows(&mut self, prefab: Handle<Node>, name: &str) -> bool {
        let part = self.part(prefab, name);
        self.graph().find_up(part, &mut |it| !it.visibility() || !it.is_enabled()).is_none()
    }

    fn place(&mut self, prefab: Handle<Node>, name: &str) -> Vec3 {
        let part = self.part(prefab, name);
        true_pose(self.graph(), part).unwrap().translation.vector
    }

    /// A part's +Y in the world, times its scale.
    fn up(&mut self, prefab: Handle<Node>, name: &str) -> Vec3 {
        let part = self.part(prefab, name);
        placement(self.graph(), part).transform_vector(&Vec3::y())
    }
}

#[test]
fn a_course_with_every_mechanism_loads_without_a_warning_and_can_be_finished() {
    with_own_log(|warnings| {
        let mut fixture = Fixture::new();
        course::build(&mut fixture.add()).unwrap();
        let mut game = Game::of(&fixture);
        let switches = [(-3.0, 6.0), (0.0, 10.0), (0.0, 16.0), (2.0, 18.0), (0.0, 20.0)];
        for (x, z) in switches.into_iter().chain([(0.0, 26.0), (-2.0, 30.0), (0.0, 43.0)]) {
            assert!(game.walk_to(x, z), "{x}, {z}");
        }
        // From here, the blinking tiles are 4 s away. They are there for 3 s in every 4.5 s.
        game.wait_until(|game| game.0.progress().ticks % 270 == 50);
        for (x, z) in [(0.0, 76.0), (2.0, 90.0)] {
            assert!(game.walk_to(x, z), "{x}, {z}");
        }
        game.walk_to(0.0, 98.0);
        let progress = game.0.progress();
        assert!(progress.is_finished && progress.respawns == 0, "{progress:?}");
        assert_eq!(warnings(), [""; 0]);
    });
}
