//! Saving the kit's state, and going back to it.

use super::*;
use fastrand::Rng;
use planetwalk_kit::{
    Angle, Crumble, PowerEffect, Powered, RestoreError, SavedState, Switch, SwitchMode,
    TetherAnchor,
};
use planetwalk_tests::Sim;

/// Two characters on a lift that a timer runs, under an anchor and beside ground that crumbles.
fn level() -> (Sim, [Handle<Node>; 2]) {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let button = parts::pivot(graph, "button", at(0.0, 1.5, 0.0));
    with(
        graph,
        button,
        Switch { mode: SwitchMode::Timer { seconds: 2.0 }.into(), ..Default::default() },
    );
    let lift = parts::body(graph, "lift", at(0.0, 0.3, 0.0), KINEMATIC, cuboid(8.0, 0.2, 8.0));
    with(
        graph,
        lift,
        MovingPlatform { velocity: Vector3::new(0.5, 1.0, 0.0).into(), ..Default::default() },
    );
    let (by, effect) = (vec![button].into(), PowerEffect::Run.into());
    with(graph, lift, Powered { by, effect, ..Default::default() });
    let tile = parts::body(graph, "tile", at(0.0, 0.1, 8.0), STATIC, cuboid(30.0, 0.2, 8.0));
    with(graph, tile, Crumble::default());
    let anchor = parts::pivot(graph, "anchor", at(0.0, 5.0, 12.0));
    with(graph, anchor, TetherAnchor::default());
    let both = [(Kind::Walker, 0.0), (Kind::Jumper, 1.5)]
        .map(|(kind, z)| character(graph, kind, at(0.0, 0.41, z)));
    let handling = &mut graph[both[0]].try_get_script_mut::<RigidbodyWalker>().unwrap().handling;
    (*handling.can_slide, *handling.can_tether) = (true, true);
    (Sim::new(scene), both)
}

/// Plays random commands, and returns the state after each spell of them.
fn play(sim: &mut Sim, characters: [Handle<Node>; 2], seed: u64, spells: usize) -> Vec<SavedState> {
    let mut random = Rng::with_seed(seed);
    let mut spell = |_| {
        let commands = characters.map(|_| Command {
            forward: Axis::new(random.f32() * 1.6 - 0.6),
            turn: Angle::from_degrees(random.f32() * 2.0 - 1.0),
            jump: random.u8(..4) == 0,
            slide: random.u8(..4) == 0,
            tether: random.bool(),
            wide_aim: true,
            ..Command::default()
        });
        for _ in 0..17 {
            sim.control(characters[0]).drive(commands[0]);
            sim.drive(characters[1], commands[1], 1);
        }
        SavedState::of(sim.graph())
    };
    (0..spells).map(&mut spell).collect()
}

#[test]
fn the_same_commands_after_a_restore_give_the_same_bits_here_and_in_a_new_copy() {
    for seed in 0..12 {
        let (mut sim, both) = level();
        let saved = play(&mut sim, both, seed, 1 + seed as usize).pop().unwrap();
        let text = ron::to_string(&saved).unwrap();
        let expected = play(&mut sim, both, seed + 100, 12);
        assert_ne!(expected.last(), Some(&saved));
        for mut sim in [sim, level().0] {
            ron::from_str::<SavedState>(&text).unwrap().restore(sim.graph()).unwrap();
            for (again, expected) in play(&mut sim, both, seed + 100, 12).iter().zip(&expected) {
                assert_eq!(again, expected, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_state_from_another_scene_is_refused_and_changes_nothing() {
    let (mut sim, both) = level();
    let own = play(&mut sim, both, 0, 2).pop().unwrap();
    let other = SavedState::of(Sim::new(plain()).graph());
    assert_eq!(other.restore(sim.graph()), Err(RestoreError::OtherCharacters));
    assert_eq!(SavedState::of(sim.graph()), own);
}

#[test]
fn a_state_of_version_1_is_restored_whole() {
    let (mut sim, both) = level();
    let saved: SavedState =
        ron::from_str(include_str!("../../fixtures/saved_state_1.ron")).unwrap();
    saved.restore(sim.graph()).unwrap();
    assert_eq!(SavedState::of(sim.graph()), saved);
    assert!(sim.character(both[0]).feet().y > 0.5);
}
