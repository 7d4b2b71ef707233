//! Small scenes are played, and their cues noted.

use crate::{
    Trial,
    build::PlatformTrack,
    sound::{Cue, GameplayCues},
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
    script::ScriptTrait,
};
use planetwalk_kit::{
    Axis, Character, CharacterJumper, Command, Crumble, GravityField, MovingPlatform, PowerEffect,
    Powered, Surface, Switch, SwitchMode,
};

/// A player at the origin, on a floor.
struct Room {
    scene: Scene,
    floor: Handle<Node>,
    player: Handle<Node>,
}

impl Room {
    fn new() -> Self {
        let mut room = Self { scene: Scene::new(), floor: Handle::NONE, player: Handle::NONE };
        room.floor = room.body(RigidBodyType::Static, ColliderShape::cuboid(99.0, 0.5, 99.0));
        room.scene.graph[room.floor].set_position(Vector3::y() * -0.5);
        let capsule = ColliderShape::capsule(Vector3::y() * 0.5, Vector3::y() * 1.5, 0.5);
        room.player = room.body(RigidBodyType::KinematicPositionBased, capsule);
        room.scene.graph[room.player].add_script(CharacterJumper::default());
        room
    }

    fn body(&mut self, kind: RigidBodyType, shape: ColliderShape) -> Handle<Node> {
        let graph = &mut self.scene.graph;
        let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(graph);
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
        body.with_body_type(kind).build(graph).to_base()
    }

    /// A node this far ahead of the player.
    fn add(&mut self, metres: f32, script: impl ScriptTrait) -> Handle<Node> {
        let mut node = PivotBuilder::new(BaseBuilder::new().with_script(script)).build_node();
        node.set_position(Vector3::z() * metres);
        self.scene.graph.add_node(node)
    }

    fn switch(&mut self, metres: f32, mode: SwitchMode) -> Handle<Node> {
        self.add(metres, Switch { mode: mode.into(), ..Switch::default() })
    }

    /// A mover to one side that takes a second to travel.
    fn mover(&mut self, metres: f32, switch: Handle<Node>) -> Handle<Node> {
        let node = self.body(RigidBodyType::KinematicPositionBased, ColliderShape::ball(0.2));
        let (velocity, distance) = (Vector3::y().into(), 1.0.into());
        let mover = &mut self.scene.graph[node];
        mover.set_position(Vector3::new(metres, 1.0, 0.0));
        mover.add_script(MovingPlatform { velocity, distance, ..MovingPlatform::default() });
        mover.add_script(powered(switch, PowerEffect::Travel));
        node
    }

    /// Walks for some ticks and then stands. Returns each cue with its tick and its gain.
    fn play(self, walking: u32, ticks: u32) -> Vec<(u32, Cue, f32)> {
        let (mut trial, mut cues) = (Trial::of_scene(self.scene), GameplayCues::default());
        let mut heard = Vec::new();
        for tick in 0..ticks {
            let forward = Axis::new(f32::from(tick < walking));
            trial.tick(Command { forward, ..Command::default() });
            let graph = &*trial.graph();
            let now = cues.of_scene(graph, Character::of(graph, self.player).unwrap(), &[]);
            heard.extend(now.into_iter().map(|(cue, gain)| (tick, cue, gain)));
        }
        heard
    }

    /// The cues of a walk of some metres, less the player's own.
    fn cues(self) -> Vec<Cue> {
        let is_own =
            |cue: &Cue| matches!(cue, Cue::Step | Cue::Land | Cue::LandHard | Cue::Gravity);
        self.play(90, 300).into_iter().map(|(_, cue, _)| cue).filter(|it| !is_own(it)).collect()
    }
}

fn powered(switch: Handle<Node>, effect: PowerEffect) -> Powered {
    Powered { by: vec![switch].into(), effect: effect.into(), ..Powered::default() }
}

#[test]
fn each_kind_of_switch_has_its_own_cues() {
    let heard = |mode| {
        let mut room = Room::new();
        room.switch(3.0, mode);
        room.cues()
    };
    assert_eq!(heard(SwitchMode::Latch), [Cue::Button]);
    assert_eq!(heard(SwitchMode::Toggle), [Cue::LeverOn]);
    assert_eq!(heard(SwitchMode::Plate { mass: 0.1 }), [Cue::PlateOn, Cue::PlateOff]);
    assert_eq!(heard(SwitchMode::Clock { on: 1.0, off: 1.0, phase: 0.0 }), []);
}

#[test]
fn a_timer_ticks_faster_near_its_end_and_is_heard_from_afar() {
    let mut room = Room::new();
    room.switch(3.0, SwitchMode::Timer { seconds: 12.0 });
    let heard = room.play(900, 900);
    for (cue, gap, count) in [(Cue::TimerTick, 30, 19), (Cue::TimerHurry, 15, 8)] {
        let ticks: Vec<_> = heard.iter().filter(|it| it.1 == cue).map(|it| it.0).collect();
        assert!(ticks.windows(2).all(|it| (it[1] - it[0]).abs_diff(gap) <= 1), "{ticks:?}");
        assert_eq!(ticks.len(), count, "{cue}");
    }
    let (_, last, gain) = heard.into_iter().rfind(|it| it.1 != Cue::Step).unwrap();
    assert!(last == Cue::TimerEnd && gain > 0.4);
}

#[test]
fn a_door_is_heard_to_start_and_stop_and_is_quieter_further_off() {
    let gains = [3.0, 20.0, 40.0, 90.0].map(|metres| {
        let mut room = Room::new();
        let button = room.switch(3.0, SwitchMode::Latch);
        room.mover(metres, button);
        room.mover(metres + 1.0, button);
        let heard = room.play(40, 180);
        let gains = |cue| heard.iter().filter(move |it| it.1 == cue).map(|it| it.2);
        let counts = [Cue::DoorStart, Cue::DoorStop].map(|cue| gains(cue).count());
        assert_eq!(counts, [usize::from(metres < 90.0); 2], "at {metres} m");
        gains(Cue::DoorStart).sum::<f32>()
    });
    assert!(gains.is_sorted_by(|nearer, further| nearer > further), "{gains:?}");
}

#[test]
fn a_lift_has_its_own_cues_and_its_timer_does_not_tick() {
    let mut room = Room::new();
    let timer = room.switch(3.0, SwitchMode::Timer { seconds: 1.5 });
    let lift = room.mover(2.0, timer);
    room.scene.graph[lift].add_script(PlatformTrack::default());
    room.scene.graph.link_nodes(timer, lift);
    room.scene.graph[timer].set_position(Vector3::new(-2.0, -1.0, 3.0));
    let there_and_back =
        [Cue::PlateOn, Cue::LiftStart, Cue::LiftStop, Cue::LiftStart, Cue::LiftStop];
    assert_eq!(room.cues(), there_and_back);
}

#[test]
fn what_comes_and_goes_is_heard_but_not_as_the_level_starts() {
    let mut room = Room::new();
    let clock = room.switch(9.0, SwitchMode::Clock { on: 2.0, off: 2.0, phase: 0.0 });
    room.add(5.0, powered(clock, PowerEffect::Exist));
    assert_eq!(room.cues(), [Cue::Vanish, Cue::Appear]);

    let mut room = Room::new();
    let button = room.switch(3.0, SwitchMode::Latch);
    let field = room.add(5.0, powered(button, PowerEffect::Exist));
    room.scene.graph[field].add_script(GravityField { range: 0.0.into(), ..Default::default() });
    assert_eq!(room.cues(), [Cue::Button, Cue::GravityTurn]);
}

#[test]
fn special_ground_is_heard() {
    let on = |surface: Surface, height: f32| {
        let mut room = Room::new();
        room.scene.graph[room.floor].add_script(surface);
        room.scene.graph[room.player].set_position(Vector3::y() * height);
        room.play(100, 100).into_iter().map(|(_, cue, _)| cue).collect::<Vec<_>>()
    };
    let ice = on(Surface { grip: 4.0.into(), ..Surface::default() }, 0.0);
    assert!(ice.contains(&Cue::IceStep) && !ice.contains(&Cue::Step), "{ice:?}");
    let belt = on(Surface { conveyor: Vector3::x().into(), ..Surface::default() }, 0.0);
    assert_eq!(belt.iter().filter(|&&cue| cue == Cue::Belt).count(), 3);
    assert!(on(Surface { bounce: 0.8.into(), ..Surface::default() }, 3.0).contains(&Cue::Spring));

    let mut room = Room::new();
    room.scene.graph[room.floor].add_script(Crumble { respawn: 0.5.into(), ..Crumble::default() });
    room.scene.graph[room.player].set_position(Vector3::y() * 0.3);
    assert_eq!(room.cues()[..3], [Cue::Crack, Cue::Crumble, Cue::Appear]);
}
