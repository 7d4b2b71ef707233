//! The kit's tick with a crowd that chases one character, against Rapier's controller in that crowd.

use super::{Side, motor};
use fyrox::{
    core::pool::Handle,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use planetwalk_kit::{Angle, Axis, Command, Driver, RigidbodyWalker};
use planetwalk_motion::{
    math::{Pose, Vec3},
    motor::Settings,
};
use planetwalk_tests::{
    Sim,
    parts::{self, at, cuboid},
};
use rapier3d::prelude::{ColliderBuilder, QueryFilter, SharedShape};
use std::{
    cell::RefCell,
    hint::black_box,
    rc::Rc,
    time::{Duration, Instant},
};

const DT: f32 = 1.0 / 60.0;
const CHASERS: u8 = 200;
/// The ticks in one round.
const TICKS: u32 = 10;

/// Each chaser's pose as a tick began, facing the one that it chases, and then that one's.
type Poses = Vec<Pose>;

pub fn chase() -> [Side; 2] {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    parts::body(
        graph,
        "floor",
        at(0.0, -0.5, 0.0),
        RigidBodyType::Static,
        cuboid(400.0, 1.0, 400.0),
    );
    let mut add = |x: f32, z: f32, driver: Driver| {
        let node = parts::person(graph, "walker", at(x, 0.0, z), RigidBodyType::Dynamic);
        graph[node].add_script(RigidbodyWalker { driver: driver.into(), ..Default::default() });
        node
    };
    let player = add(0.0, 0.0, Driver::Player);
    let mut chaser = |it: u8| {
        add(1.5 * f32::from(it % 20) - 15.0, -5.0 - 1.5 * f32::from(it / 20), Driver::Commands)
    };
    let chasers: Vec<_> = (0..CHASERS).map(&mut chaser).collect();
    let mut sim = Sim::new(scene);
    sim.run(1);
    // The crowd closes up before anything is measured.
    (0..300).for_each(|_| _ = tick(&mut sim, player, &chasers));

    let last_round = Rc::new(RefCell::new(Vec::new()));
    let written = last_round.clone();
    let ours = move || {
        let (times, poses): (Vec<_>, _) =
            (0..TICKS).map(|_| tick(&mut sim, player, &chasers)).unzip();
        *written.borrow_mut() = poses;
        let touching =
            chasers.iter().filter(|&&it| sim.character(it).hits().next().is_some()).count();
        assert!(touching > chasers.len() / 4, "the crowd must stay dense, and {touching} touch");
        times.into_iter().sum::<Duration>() / TICKS
    };
    let baseline =
        move || last_round.borrow().iter().map(|it: &Poses| rapier(it)).sum::<Duration>() / TICKS;
    [Box::new(ours), Box::new(baseline)]
}

/// The player walks a wide circle at half speed. Returns the time in the kit.
fn tick(sim: &mut Sim, player: Handle<Node>, chasers: &[Handle<Node>]) -> (Duration, Poses) {
    let target = sim.character(player).feet();
    let mut poses = Poses::new();
    for &node in chasers.iter().chain([&player]) {
        let feet = sim.character(node).feet();
        let mut control = sim.control(node);
        if node == player {
            control.drive(Command {
                forward: Axis::new(0.5),
                turn: Angle::from_degrees(0.1),
                ..Command::default()
            });
        } else {
            control.face(target - feet);
            control.drive(Command { forward: Axis::FULL, ..Command::default() });
        }
        poses.push(Pose::from_parts(
            Vec3::from(feet) + Vec3::Y,
            sim.character(node).rotation().into(),
        ));
    }
    (sim.run(1).kit, poses)
}

/// The time for each chaser's `move_shape`. Building and updating Rapier's world is not counted.
fn rapier(poses: &[Pose]) -> Duration {
    let (settings, capsule) = (Settings::default(), SharedShape::capsule_y(0.5, 0.5));
    let floor = ColliderBuilder::cuboid(200.0, 0.5, 200.0).translation(Vec3::Y * -0.5);
    let capsules = poses.iter().map(|&pose| ColliderBuilder::new(capsule.clone()).position(pose));
    let world = motor::RapierWorld::new(capsules.chain([floor]));
    let (controller, velocity) =
        (motor::controller(&settings), Vec3::new(0.0, -9.8 * DT, settings.speed));
    let began = Instant::now();
    for (pose, &own) in poses.iter().zip(&world.handles).take(CHASERS.into()) {
        let world = world.queries(QueryFilter::new().exclude_collider(own));
        black_box(controller.move_shape(
            DT,
            &world,
            &*capsule,
            pose,
            pose.rotation * velocity * DT,
            |_| {},
        ));
    }
    began.elapsed()
}
