//! The cure for the engine's half-turn defect, and what it must not disturb.

use super::*;
use fyrox::{
    core::{
        algebra::{Point3, Quaternion, UnitQuaternion},
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        collider::ColliderShape,
        joint::{JointBuilder, JointParams, RevoluteJoint},
    },
    script::ScriptContext,
};
use planetwalk_kit::{Angle, KeepRotation, Spin, true_pose};
use planetwalk_tests::Sim;
use std::f32::consts::{FRAC_PI_2, PI};

fn placements() -> [Isometry3<f32>; 4] {
    let half_turn = |x, y, z| UnitQuaternion::new_normalize(Quaternion::new(0.0, x, y, z));
    [
        UnitQuaternion::identity(),
        half_turn(1.0, 0.0, 0.0),
        half_turn(0.0, 1.0, 0.0),
        half_turn(1.0, 1.0, 2.0),
    ]
    .map(|rotation| Isometry3::from_parts([3.0, 4.0, 5.0].into(), rotation))
}

/// Where a ball that is rolled at a wall, which is turned half round, is half a second after it.
fn ball_after_wall(opts_out: bool) -> Vector3<f32> {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    *graph.physics.gravity = Vector3::zeros();
    let pose = Isometry3::new(Vector3::new(0.0, 0.0, 5.5), Vector3::y() * PI);
    let wall = parts::body(graph, "wall", pose, STATIC, cuboid(20.0, 4.0, 1.0));
    if opts_out {
        with(graph, wall, KeepRotation::default());
    }
    let ball = parts::body(graph, "ball", at(3.0, 0.0, 0.0), DYNAMIC, ColliderShape::ball(0.5));
    graph[ball].as_rigid_body_mut().set_lin_vel(Vector3::z() * 4.5);
    let mut sim = Sim::new(scene);
    sim.run(90);
    assert!(true_pose(sim.graph(), wall).unwrap().rotation.angle_to(&pose.rotation) < 1e-3);
    parts::position(sim.graph(), ball)
}

#[test]
fn a_half_turned_wall_stops_a_ball_where_it_is_drawn() {
    assert_near(ball_after_wall(false), [3.0, 0.0, 4.5], 0.02);
}

/// When this fails the engine has been fixed, and folding can go.
#[test]
fn without_folding_the_engine_misplaces_that_wall() {
    assert!((ball_after_wall(true) - Vector3::new(3.0, 0.0, 4.5)).norm() > 0.5);
}

#[test]
fn a_spinning_platform_keeps_its_speed_through_every_half_turn() {
    let mut scene = parts::scene();
    let wheel =
        parts::body(&mut scene.graph, "wheel", at(0.0, 0.0, 0.0), KINEMATIC, cuboid(4.0, 1.0, 4.0));
    let rate = Vector3::new(100.0, -150.0, 50.0);
    with(&mut scene.graph, wheel, Spin { degrees_per_second: rate.into(), ..Default::default() });
    let mut sim = Sim::new(scene);
    for _ in 0..600 {
        sim.run(1);
        assert_near(
            sim.graph()[wheel].as_rigid_body().ang_vel(),
            rate.map(f32::to_radians).into(),
            0.02,
        );
    }
}

/// Hangs a leaf 2 m wide on an upright hinge, all under one turned parent as a prefab would be.
fn door(placement: Isometry3<f32>, limit: Option<f32>) -> (Scene, Handle<Node>) {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    *graph.physics.gravity = placement.rotation * *graph.physics.gravity;
    let floor = parts::body(graph, "floor", at(0.0, -0.5, 0.0), STATIC, cuboid(40.0, 1.0, 40.0));
    let post = parts::body(graph, "post", at(0.0, 1.2, 0.0), STATIC, cuboid(0.1, 2.0, 0.1));
    let leaf = parts::body(graph, "leaf", at(1.2, 1.2, 0.0), DYNAMIC, cuboid(2.0, 2.0, 0.1));
    let limit = limit.map(|limit| RevoluteJoint { limits_enabled: true, limits: -limit..limit });
    // A hinge turns about its own X.
    let upright = Isometry3::new(Vector3::y() * 1.2, Vector3::z() * FRAC_PI_2);
    let hinge = JointBuilder::new(parts::base("hinge", upright))
        .with_params(JointParams::RevoluteJoint(limit.unwrap_or_default()))
        .with_body1(post.to_variant())
        .with_body2(leaf.to_variant())
        .build(graph);
    let prefab = parts::pivot(graph, "door", placement);
    [floor, post, leaf, hinge.to_base()]
        .into_iter()
        .for_each(|node| graph.link_nodes(node, prefab));
    (scene, leaf)
}

/// Checks that the leaf hangs true, and returns how far it has swung.
#[track_caller]
fn swing(sim: &mut Sim, placement: Isometry3<f32>, leaf: Handle<Node>) -> f32 {
    let pose = placement.inv_mul(&true_pose(sim.graph(), leaf).unwrap());
    assert_near((pose * Point3::new(-1.2, 0.0, 0.0)).coords, [0.0, 1.2, 0.0], 0.03);
    assert_near(pose * Vector3::y(), [0.0, 1.0, 0.0], 0.03);
    pose.translation.z.atan2(pose.translation.x)
}

#[test]
fn a_hinged_door_is_pushed_open_as_far_as_its_limit_any_way_up() {
    for (placement, kind) in
        placements().into_iter().flat_map(|placement| BOTH.map(|kind| (placement, kind)))
    {
        let (mut scene, leaf) = door(placement, Some(2.2));
        let hero = character(&mut scene.graph, kind, placement * at(1.3, 0.0, -3.0));
        let mut sim = Sim::new(scene);
        let mut widest = 0.0f32;
        for _ in 0..150 {
            sim.drive(hero, forward(), 1);
            widest = widest.max(swing(&mut sim, placement, leaf));
        }
        assert!((widest - 2.2).abs() < 0.1, "{widest}");
        assert!((placement.inverse() * Point3::from(sim.character(hero).feet())).z > 5.0);
    }
}

#[test]
fn a_revolving_door_goes_round_and_round_any_way_up() {
    for placement in placements() {
        let (mut scene, leaf) = door(placement, None);
        let body = scene.graph[leaf].as_rigid_body_mut();
        body.set_lin_vel(placement * Vector3::z() * 2.4);
        body.set_ang_vel(placement * Vector3::y() * -2.0);
        let mut sim = Sim::new(scene);
        let (mut last, mut total) = (0.0, 0.0);
        for _ in 0..600 {
            sim.run(1);
            let now = swing(&mut sim, placement, leaf);
            total += (now - std::mem::replace(&mut last, now)).rem_euclid(2.0 * PI);
        }
        assert!((17.0..21.0).contains(&total), "{total}");
    }
}

/// Bobs and turns its node by setting the transform outright, knowing nothing of the kit.
#[derive(Visit, Reflect, Clone, Debug, Default, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0c1f6a52-7d0e-4b8b-a7c3-55e2d9b41a12")]
struct Lantern {
    age: f32,
}

impl Lantern {
    fn pose(&self) -> Isometry3<f32> {
        Isometry3::new(Vector3::new(0.5, 1.0 + 0.2 * self.age.sin(), 0.7), Vector3::y() * self.age)
    }
}

impl ScriptTrait for Lantern {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += ctx.dt;
        let transform = ctx.scene.graph[ctx.handle].local_transform_mut();
        transform.set_position(self.pose().translation.vector).set_rotation(self.pose().rotation);
        Ok(())
    }
}

#[test]
fn another_scripts_child_moves_on_its_parents_true_axes_any_way_up() {
    for placement in placements() {
        let mut scene = parts::scene();
        let graph = &mut scene.graph;
        *graph.physics.gravity = placement.rotation * *graph.physics.gravity;
        let floor = parts::body(
            graph,
            "floor",
            placement * at(0.0, -0.5, 0.0),
            STATIC,
            cuboid(40.0, 1.0, 40.0),
        );
        let wheel = parts::body(
            graph,
            "wheel",
            placement * at(9.0, 5.0, 0.0),
            KINEMATIC,
            cuboid(1.0, 1.0, 1.0),
        );
        with(
            graph,
            wheel,
            Spin { degrees_per_second: Vector3::new(120.0, 0.0, 0.0).into(), ..Default::default() },
        );
        let hero = character(graph, Kind::Walker, placement);
        let lanterns = [floor, wheel, hero].map(|parent| {
            let lantern = parts::pivot(graph, "lantern", Lantern::default().pose());
            graph.link_nodes(lantern, parent);
            (with(graph, lantern, Lantern::default()), parent)
        });
        let mut sim = Sim::new(scene);
        for _ in 0..200 {
            sim.drive(hero, Command { turn: Angle::from_degrees(3.0), ..forward() }, 1);
            let graph = sim.graph();
            planetwalk_kit::prepare_frame(graph, 1.0, [16.0, 9.0].into());
            for (lantern, parent) in lanterns {
                let own = graph[lantern].try_get_script::<Lantern>().unwrap().pose();
                let expected = true_pose(graph, parent).unwrap() * own;
                assert_eq!(graph[lantern].parent(), parent);
                assert_near(
                    parts::position(graph, lantern),
                    expected.translation.vector.into(),
                    1e-3,
                );
                assert_near(graph[lantern].look_vector(), (expected * Vector3::z()).into(), 1e-3);
            }
        }
    }
}
