//! Characters that get in each other's way.

use super::*;
use fyrox::core::algebra::UnitQuaternion;
use planetwalk_kit::Driver;
use planetwalk_tests::Sim;

fn driven(graph: &mut Graph, (kind, driver): (Kind, Driver), pose: Isometry3<f32>) -> Handle<Node> {
    let node = character(graph, kind, pose);
    match kind {
        Kind::Walker => {
            *graph[node].try_get_script_mut::<RigidbodyWalker>().unwrap().driver = driver
        }
        Kind::Jumper => {
            *graph[node].try_get_script_mut::<CharacterJumper>().unwrap().driver = driver
        }
    }
    node
}

/// Sends a character toward a point for the next tick.
fn steer(sim: &mut Sim, (node, driver): (Handle<Node>, Driver), point: Vector3<f32>) {
    let way = (point - sim.character(node).feet()).component_mul(&Vector3::new(1.0, 0.0, 1.0));
    let mut control = sim.control(node);
    control.face(way);
    match driver {
        Driver::Moves => _ = control.move_by((way.normalize() * 5.0 - Vector3::y()) / 60.0),
        _ => control.drive(forward()),
    }
}

fn least_distance(sim: &mut Sim, crowd: &[Handle<Node>]) -> f32 {
    let feet: Vec<_> = crowd.iter().map(|&node| sim.character(node).feet()).collect();
    let pairs = feet.iter().enumerate().flat_map(|(at, a)| feet[..at].iter().map(move |b| a - b));
    pairs.map(|offset| offset.norm()).fold(f32::INFINITY, f32::min)
}

#[test]
fn a_crowd_gets_through_a_door_and_nobody_through_another() {
    let kinds = [
        (Kind::Walker, Driver::Commands),
        (Kind::Jumper, Driver::Player),
        (Kind::Jumper, Driver::Moves),
    ];
    let cases = [(10u8, 2.0, 6), (10, 1.2, 10), (30, 2.0, 20), (30, 2.6, 15)];
    for (kind, (count, width, seconds)) in
        kinds.into_iter().flat_map(|it| cases.map(|case| (it, case)))
    {
        let mut scene = plain();
        for side in [-1.0, 1.0] {
            let pose = at(side * (10.0 + width / 2.0), 2.0, 0.0);
            parts::body(&mut scene.graph, "wall", pose, STATIC, cuboid(20.0, 4.0, 0.5));
        }
        let place =
            |it: u8| at(1.5 * (f32::from(it % 5) - 2.0), 0.0, -4.0 - 1.5 * f32::from(it / 5));
        let crowd: Vec<_> =
            (0..count).map(|it| driven(&mut scene.graph, kind, place(it))).collect();
        let mut sim = Sim::new(scene);
        sim.run(5);
        for _ in 0..60 * seconds {
            for &node in &crowd {
                let is_through = sim.character(node).feet().z > 0.0;
                steer(&mut sim, (node, kind.1), Vector3::z() * if is_through { 90.0 } else { 0.5 });
            }
            sim.run(1);
            assert!(least_distance(&mut sim, &crowd) > 0.97, "{kind:?}");
        }
        let outside = crowd.iter().filter(|&&node| sim.character(node).feet().z < 0.5).count();
        assert_eq!(outside, 0, "of {count} {kind:?} at a door of {width} m");
    }
}

#[test]
fn two_that_meet_head_on_pass_and_the_player_keeps_its_line() {
    let mut scene = plain();
    let about = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), std::f32::consts::PI);
    let other =
        driven(&mut scene.graph, (Kind::Walker, Driver::Commands), at(0.0, 0.0, 6.0) * about);
    let player = character(&mut scene.graph, Kind::Walker, at(0.0, 0.0, 0.0));
    let mut sim = Sim::new(scene);
    for _ in 0..120 {
        sim.control(other).drive(forward());
        sim.drive(player, forward(), 1);
    }
    let [player, other] = [player, other].map(|node| sim.character(node).feet());
    assert!(
        player.z > 8.0 && other.z < 0.0 && player.x.abs() < other.x.abs(),
        "{player:?} {other:?}"
    );
}

#[test]
fn characters_that_start_at_one_point_move_apart_on_the_ground() {
    let kinds = [
        (Kind::Walker, Driver::Commands),
        (Kind::Jumper, Driver::Commands),
        (Kind::Jumper, Driver::Moves),
    ];
    for (kind, count) in kinds.into_iter().flat_map(|kind| [2, 10, 40].map(|count| (kind, count))) {
        let mut scene = plain();
        let crowd: Vec<_> =
            (0..count).map(|_| driven(&mut scene.graph, kind, at(0.0, 0.01, 0.0))).collect();
        let mut sim = Sim::new(scene);
        sim.run(300);
        let least = least_distance(&mut sim, &crowd);
        assert!(least > 0.98, "{count} {kind:?} are {least} apart");
        let before: Vec<_> = crowd.iter().map(|&node| sim.character(node).feet()).collect();
        sim.run(30);
        for (node, before) in crowd.into_iter().zip(before) {
            assert_near(sim.character(node).feet(), [before.x, 0.01, before.z], 0.01);
            assert!(before.norm() < 1.0 + (count as f32).sqrt(), "{count} {kind:?}: {before}");
        }
    }
}
