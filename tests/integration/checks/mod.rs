//! Each check, on a valid level that has been broken in one way. `program/check.rs` has the
//! command, and the mistakes that only a file can hold.

mod pads;
mod respawns;
mod switches;

use crate::program::project::text_of;
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{
        Scene,
        camera::Camera,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        joint::JointBuilder,
        node::Node,
        rigidbody::RigidBodyType::{self, Dynamic, KinematicPositionBased as Kinematic, Static},
    },
    script::ScriptTrait,
};
use planetwalk_game::{
    LevelLoader,
    build::{PlatformTrack, Road, Sun},
    check,
    planet::{Clearing, Form, Planet},
    rules::{Beacon, Goal, Hazard, Spawn, Volume},
    scenery::Creature,
};
use planetwalk_kit::{
    Fix, GravityBody, GravityField, LaunchPad, MovingPlatform, OneWayPlatform, Orbit,
    ParallaxLayer, PathPlatform, Problem, RigidbodyWalker,
};
use planetwalk_tests::parts::{self, at, cuboid};

/// A floor, a walker, a spawn and a goal.
struct TestLevel(Scene);

impl TestLevel {
    fn valid() -> Self {
        let mut level = Self(parts::scene());
        parts::body(level.graph(), "Floor", at(0.0, -0.5, 0.0), Static, cuboid(40.0, 1.0, 40.0));
        let player = parts::person(level.graph(), "Player", at(0.0, 0.0, 0.0), Dynamic);
        level.graph()[player].add_script(RigidbodyWalker::default());
        level.marker("Start", Spawn::default());
        level.marker("Finish", Goal::default());
        level
    }

    fn graph(&mut self) -> &mut Graph {
        &mut self.0.graph
    }

    fn find(&self, name: &str) -> Handle<Node> {
        self.0.graph.find_by_name_from_root(name).unwrap().0
    }

    fn node(&mut self, name: &str) -> &mut Node {
        let node = self.find(name);
        &mut self.0.graph[node]
    }

    fn script<S: ScriptTrait>(&mut self, name: &str) -> &mut S {
        self.node(name).try_get_script_mut().unwrap()
    }

    fn without(mut self, name: &str) -> Self {
        let node = self.find(name);
        self.graph().remove_node(node);
        self
    }

    fn marker(&mut self, name: &str, script: impl ScriptTrait) -> Handle<Node> {
        let node = parts::pivot(self.graph(), name, at(0.0, 0.0, 0.0));
        self.graph()[node].add_script(script);
        node
    }

    fn place(&mut self, name: &str, at: [f32; 3], script: impl ScriptTrait) -> Handle<Node> {
        let node = self.marker(name, script);
        self.graph()[node].set_position(at.into());
        node
    }

    fn block(&mut self, name: &str, centre: [f32; 3], [x, y, z]: [f32; 3]) -> Handle<Node> {
        parts::body(self.graph(), name, centre.into(), Static, cuboid(x, y, z))
    }

    /// A 2 m cube, out of the way.
    fn body(&mut self, name: &str, kind: RigidBodyType, script: impl ScriptTrait) -> Handle<Node> {
        let node = parts::body(self.graph(), name, at(9.0, 3.0, 0.0), kind, cuboid(2.0, 2.0, 2.0));
        self.graph()[node].add_script(script);
        node
    }

    /// A handle to a node that has since been deleted.
    fn deleted_node(&mut self) -> Handle<Node> {
        let node = parts::pivot(self.graph(), "Gone", at(0.0, 0.0, 0.0));
        self.graph().remove_node(node);
        node
    }

    /// Checks through a file, as the game does.
    fn problems(self) -> Vec<Problem> {
        let file = tempfile::Builder::new().suffix(".rgs").tempfile().unwrap();
        std::fs::write(&file, text_of(self.0)).unwrap();
        thread_local!(static LOADER: LevelLoader = crate::levels::data().loader());
        LOADER.with(|loader| loader.check(file.path())).unwrap()
    }

    /// Checks that there is one mistake, on this node, and returns it.
    #[track_caller]
    fn reports(self, node: &str, what: &str) -> Problem {
        let mut problems = self.problems();
        assert_eq!(problems.len(), 1, "{problems:#?}");
        let problem = problems.remove(0);
        assert!(problem.name == node && problem.what.contains(what), "{problem}");
        assert!(!problem.mend.is_empty());
        problem
    }
}

const ROOT: &str = "SceneRoot";

fn with(name: &str, script: impl ScriptTrait) -> TestLevel {
    let mut level = TestLevel::valid();
    level.marker(name, script);
    level
}

fn with_body(name: &str, kind: RigidBodyType, script: impl ScriptTrait) -> TestLevel {
    let mut level = TestLevel::valid();
    level.body(name, kind, script);
    level
}

/// A level on a smooth planet of radius 20 m, with its spawn this far above the centre.
fn on_planet(form: Form, height: f32) -> TestLevel {
    let mut level = TestLevel::valid().without("Floor");
    let mut planet = Planet::default();
    *planet.form = form;
    *planet.relief = 0.0;
    *planet.detail = 12;
    planet.strip();
    level.body("World", Static, planet);
    level.node("World").set_position(Vector3::zeros());
    level.node("World").add_script(GravityField { range: 30.0.into(), ..Default::default() });
    level.node("Start").set_position(Vector3::y() * height);
    level.without("World collider")
}

#[test]
fn a_valid_level_has_no_problems() {
    let mut level = with_body("Lift", Kinematic, MovingPlatform::default());
    level.body("Crate", Dynamic, GravityBody::default());
    level.marker("Lamp", Beacon::default());
    assert_eq!(level.problems(), []);
    assert_eq!(on_planet(Form::Sphere, 20.3).problems(), []);
    assert_eq!(on_planet(Form::Hollow, -19.0).problems(), []);
}

#[test]
fn checking_leaves_the_scene_as_it_was() {
    let mut level = with_body("Lift", Static, MovingPlatform::default());
    assert_eq!(check::level(&level.0).len(), 1);
    assert_eq!(level.node("Lift").as_rigid_body().body_type(), Static);
}

#[test]
fn a_level_needs_a_player_a_spawn_and_a_goal() {
    TestLevel::valid().without("Player").reports(ROOT, "no player");
    TestLevel::valid().without("Start").reports(ROOT, "no spawn");
    TestLevel::valid().without("Finish").reports(ROOT, "no goal");
    let mut level = TestLevel::valid();
    level.node("Finish").set_enabled(false);
    level.reports(ROOT, "no goal");
    with("Another start", Spawn::default()).reports("Another start", "already has a spawn");
}

#[test]
fn a_player_needs_a_camera_that_is_on() {
    let problem = TestLevel::valid().without("camera").reports("Player", "no camera");
    assert_eq!(problem.fix, Some(Fix::AddCamera));
    let mut level = TestLevel::valid();
    level.node("camera").cast_mut::<Camera>().unwrap().set_enabled(false);
    level.reports("Player", "no camera");
}

#[test]
fn a_spawn_inside_a_solid_names_the_solid() {
    let mut level = TestLevel::valid();
    level.node("Start").set_position(Vector3::y() * -0.6);
    level.reports("Start", "inside the solid \"Floor\"");
    on_planet(Form::Sphere, 19.0).reports("Start", "inside the solid \"World\"");
    on_planet(Form::Sphere, 5.0).reports("Start", "inside the solid \"World\"");
}

#[test]
fn a_spawn_outside_every_field_is_found() {
    on_planet(Form::Sphere, 60.0).reports("Start", "outside every gravity field");
}

#[test]
fn a_script_needs_its_body() {
    let on_pivot = [
        with("It", MovingPlatform::default()),
        with("It", GravityBody::default()),
        with("It", OneWayPlatform::default()),
        with("It", Planet::default()),
    ];
    for level in on_pivot {
        assert_eq!(level.reports("It", "rigid body").fix, Some(Fix::AddBody));
    }
    let mut level = TestLevel::valid().without("Player");
    level.marker("Ghost", RigidbodyWalker::default());
    assert!(level.problems().iter().any(|it| it.name == "Ghost" && it.fix == Some(Fix::AddBody)));
    with("It", Sun::default()).reports("It", "no light");
    with("It", PlatformTrack::default()).reports("It", "no platform");
    with("It", ParallaxLayer::default()).reports("It", "no sprites");
}

#[test]
fn a_script_needs_its_collider() {
    let levels = [
        with_body("It", Kinematic, MovingPlatform::default()),
        with_body("It", Static, OneWayPlatform::default()),
        with_body("It", Dynamic, GravityBody::default()),
    ];
    for level in levels {
        let problem = level.without("It collider").reports("It", "no collider");
        assert_eq!(problem.fix, Some(Fix::AddCollider));
    }
    let problem = TestLevel::valid().without("Player collider").reports("Player", "capsule");
    assert_eq!(problem.fix, Some(Fix::AddCapsule));
}

#[test]
fn a_collider_needs_a_body() {
    let mut level = TestLevel::valid();
    let collider = ColliderBuilder::new(parts::base("Wall", at(5.0, 0.0, 0.0)));
    collider.with_shape(ColliderShape::ball(1.0)).build(level.graph());
    level.reports("Wall", "not a rigid body");
}

#[test]
fn a_mover_needs_a_kinematic_body() {
    for kind in [Static, Dynamic] {
        let problem =
            with_body("Lift", kind, MovingPlatform::default()).reports("Lift", "not kinematic");
        assert_eq!(problem.fix, Some(Fix::MakeKinematic));
    }
}

#[test]
fn a_scaled_primitive_collider_names_the_node_that_is_scaled() {
    for scaled in ["Floor", "Floor collider"] {
        let mut level = TestLevel::valid();
        level.node(scaled).set_scale(Vector3::new(1.0, 1.0, 3.0));
        level.reports(scaled, "scaled by 3.00");
    }
}

#[test]
fn a_dead_reference_names_its_field() {
    type AddReferrer = fn(&mut TestLevel, Handle<Node>) -> Handle<Node>;
    let broken: [(&str, AddReferrer); 6] = [
        ("Orbit.around", |level, dead| {
            level.marker("It", Orbit { around: dead.into(), ..Default::default() })
        }),
        ("LaunchPad.target", |level, dead| {
            level.marker("It", LaunchPad { target: dead.into(), ..Default::default() })
        }),
        ("PathPlatform.waypoints", |level, dead| {
            let path = PathPlatform { waypoints: vec![dead].into(), ..Default::default() };
            level.body("It", Kinematic, path)
        }),
        ("GravityBody.planet", |level, dead| {
            level.body("It", Dynamic, GravityBody { planet: dead.into(), ..Default::default() })
        }),
        ("Beacon.beam", |level, dead| {
            level.marker("It", Beacon { beam: dead.into(), ..Default::default() })
        }),
        ("Body 2", |level, dead| {
            let joint = JointBuilder::new(parts::base("It", at(0.0, 0.0, 0.0)));
            let joint = joint.with_body1(level.find("Floor").to_variant());
            joint.with_body2(dead.to_variant()).build(level.graph()).to_base()
        }),
    ];
    for (field, add) in broken {
        let mut level = TestLevel::valid();
        let dead = level.deleted_node();
        add(&mut level, dead);
        level.reports("It", field);
    }
}

#[test]
fn an_orbit_may_not_circle_itself() {
    let mut level = with("Moon", Orbit::default());
    *level.script::<Orbit>("Moon").around = level.find("Moon");
    level.reports("Moon", "Orbit circles");

    let mut level = with("Twin", Orbit::default());
    let first = level.find("Twin");
    let second = level.marker("Twin", Orbit { around: first.into(), ..Default::default() });
    *level.graph()[first].try_get_script_mut::<Orbit>().unwrap().around = second;
    level.reports("Twin", "Orbit circles");
}

#[test]
fn a_value_out_of_range_names_its_field() {
    let mut level = TestLevel::valid();
    *level.script::<RigidbodyWalker>("Player").speed = -1.0;
    let problem = level.reports("Player", "RigidbodyWalker.speed is -1");
    assert_eq!(problem.mend, "set it between 0 and 100");

    with("It", Clearing { radius: f32::NAN.into(), ..Default::default() }).reports("It", "radius");
    with("It", Beacon { order: 5000.into(), ..Default::default() }).reports("It", "Beacon.order");
    with("It", GravityField { priority: (-5000).into(), ..Default::default() })
        .reports("It", "priority");
    let volume = Volume::Ball { radius: -2.0 }.into();
    let mut level = TestLevel::valid();
    level.place("It", [5.0, 0.0, 0.0], Hazard { volume, ..Default::default() });
    level.reports("It", "Hazard.volume.radius");

    let mut level = on_planet(Form::Sphere, 20.3);
    *level.script::<Planet>("World").clouds = 101;
    level.reports("World", "Planet.clouds is 101");
}

#[test]
fn a_road_needs_a_body_and_two_points() {
    with("Lane", Road::default()).reports("Lane", "not a rigid body");
    with_body("Lane", Static, Road::default()).reports("Lane", "fewer than two points");
}

#[test]
fn a_creature_that_is_solid_is_reported() {
    with_body("Hare", Static, Creature::default()).reports("Hare", "stays still");
    assert_eq!(with("Hare", Creature::default()).problems(), []);
}
