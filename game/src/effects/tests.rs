use super::*;
use crate::scenery::{Creature, Reaction};
use fyrox::{
    core::algebra::Isometry3,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};

const DT: f32 = 1.0 / 60.0;

/// The furthest that a creature at the origin gets from there in three seconds, and its last pose.
fn creature(reaction: Reaction, player: Vec3, is_awake: bool) -> (f32, Isometry3<f32>) {
    let (mut graph, mut script) = (Graph::new(), Creature::default());
    *script.reaction = reaction;
    let node = PivotBuilder::new(BaseBuilder::new().with_script(script)).build(&mut graph);
    graph.update_hierarchical_data();
    let (mut creatures, mut furthest) = (Creatures::of(&graph), 0.0_f32);
    for _ in 0..180 {
        creatures.update(&mut graph, player, |_| is_awake, DT);
        furthest = furthest.max(graph[node].local_transform().position().norm());
    }
    let own = graph[node].local_transform();
    (furthest, Isometry3::from_parts((**own.position()).into(), **own.rotation()))
}

#[test]
fn a_creature_keeps_still_until_the_player_is_near_and_then_turns_to_them() {
    let (near, far) = (Vec3::x() * 3.0, Vec3::x() * 50.0);
    assert_eq!(creature(Reaction::Hop, far, false), (0.0, Isometry3::identity()));
    let (hop, pose) = creature(Reaction::Hop, near, false);
    assert!(hop > 0.3 && (pose.rotation * Vec3::z() - Vec3::x()).norm() < 0.01);
    assert!(creature(Reaction::Fly, near, false).0 > 4.0);
}

#[test]
fn sails_turn_only_where_the_level_is_awake() {
    let angle = |is_awake| creature(Reaction::Turn, Vec3::x(), is_awake).1.rotation.scaled_axis();
    assert_eq!(angle(false), Vec3::zeros());
    assert!(angle(true).z > 1.0 && angle(true).xy().norm() < 1e-4);
}

#[test]
fn bursts_end_and_the_oldest_gives_way_to_too_many() {
    let mut particles = Particles::add_to(&mut Graph::new());
    particles.start(Burst::GOAL, Vec3::zeros(), Vec3::y());
    (0..100).for_each(|_| particles.start(Burst::JUMP, Vec3::zeros(), Vec3::zeros()));
    assert!(particles.live.len() < 100 && particles.live.iter().all(|it| it.kind == Burst::JUMP));
    particles.advance(1.0);
    assert!(particles.live.is_empty());
}
