//! Each level's new mechanic is needed: without it the route finder fails.
//!
//! A player who can earn speed can be in more states than a search can try, so each search ends
//! after twice as long as any whole level may take. These run only when asked:
//! `./run test -- --ignored --test-threads 1`.

use super::data;
use fyrox::{core::log::Log, graph::SceneGraph, scene::node::Node, script::ScriptTrait};
use planetwalk_game::{
    Trial,
    replay::Replay,
    route::{self, Options},
    rules::Stardust,
};
use planetwalk_kit::{
    CharacterJumper, Crumble, GravityField, LaunchPad, MovingPlatform, OneWayPlatform, Orbit,
    PathPlatform, RigidbodyWalker, Spin, Surface, Switch, TetherAnchor,
};
use std::{path::Path, time::Duration};

/// `remove_mechanic` is given each node of the level.
fn assert_needed(level: &str, remove_mechanic: impl Fn(&mut Node)) {
    Log::enable_writing_to_stdout(false);
    let path = data().levels().find(Path::new(level)).unwrap();
    let level = data().loader().load(&path).unwrap();
    let copy = |change: &dyn Fn(&mut Node)| {
        let mut scene = level.scene().clone_one_to_one().0;
        scene.graph.linear_iter_mut().for_each(change);
        Trial::of_scene(scene)
    };
    let mut whole = copy(&|_| {});
    whole.play(Replay::load(path.with_extension("replay")).unwrap().commands());
    assert!(whole.progress().is_finished);

    let mut options = Options::default();
    options.time_limit = Duration::from_secs(60);
    let mut stripped = copy(&|node| {
        remove_mechanic(node);
        // A second search would only look for these.
        remove::<Stardust>(node);
    });
    let found = route::find(&mut stripped, options, &mut |_| {});
    assert!(found.replay.is_none(), "{} s", found.report.seconds);
}

fn remove<S: ScriptTrait>(node: &mut Node) {
    let found = node.scripts().position(|script| script.cast::<S>().is_some());
    if let Some(index) = found {
        node.remove_script(index);
    }
}

fn remove_slide(node: &mut Node) {
    if let Some(walker) = node.try_get_script_mut::<RigidbodyWalker>() {
        walker.handling.can_slide.set_value_and_mark_modified(false);
    }
}

#[test]
#[ignore = "takes minutes"]
fn ferries_needs_its_platforms_to_move() {
    assert_needed("ferries", |node| {
        remove::<MovingPlatform>(node);
        remove::<PathPlatform>(node);
        remove::<Orbit>(node);
    });
}

#[test]
#[ignore = "takes minutes"]
fn clouds_needs_its_platforms_to_be_one_way() {
    assert_needed("clouds", remove::<OneWayPlatform>);
}

#[test]
#[ignore = "takes minutes"]
fn shapes_needs_the_fields_of_its_cube_capsule_and_torus() {
    assert_needed("shapes", |node| {
        if ["Cube", "Capsule", "Torus"].contains(&node.name()) {
            remove::<GravityField>(node);
        }
    });
}

#[test]
#[ignore = "takes minutes"]
fn orrery_needs_its_orbits_and_spins() {
    assert_needed("orrery", |node| {
        remove::<Orbit>(node);
        remove::<Spin>(node);
    });
}

#[test]
#[ignore = "takes minutes"]
fn hollow_needs_the_fields_that_make_walls_floors() {
    assert_needed("hollow", |node| {
        if node.name().starts_with("Pull") {
            remove::<GravityField>(node);
        }
    });
}

#[test]
#[ignore = "takes minutes"]
fn asteroids_needs_the_long_leap() {
    assert_needed("asteroids", |node| {
        if let Some(jumper) = node.try_get_script_mut::<CharacterJumper>() {
            // Two metres high, as the walker jumps.
            jumper.jump_speed.set_value_and_mark_modified(6.3);
        }
    });
}

#[test]
#[ignore = "takes minutes"]
fn finale_needs_its_pads() {
    assert_needed("finale", remove::<LaunchPad>);
}

#[test]
#[ignore = "takes minutes"]
fn meadow_needs_the_next_world_to_catch_a_jump() {
    assert_needed("meadow", |node| {
        if node.name() == "Pond" {
            remove::<GravityField>(node);
        }
    });
}

#[test]
#[ignore = "takes minutes"]
fn craters_needs_the_slide() {
    assert_needed("craters", remove_slide);
}

#[test]
#[ignore = "takes minutes"]
fn swing_needs_its_anchors() {
    assert_needed("swing", remove::<TetherAnchor>);
}

#[test]
#[ignore = "takes minutes"]
fn levers_needs_its_levers() {
    assert_needed("levers", remove::<Switch>);
}

#[test]
#[ignore = "takes minutes"]
fn frost_needs_its_ice_belts_and_springs() {
    assert_needed("frost", remove::<Surface>);
}

#[test]
#[ignore = "takes minutes"]
fn timers_needs_its_timers() {
    assert_needed("timers", remove::<Switch>);
}

#[test]
#[ignore = "takes minutes"]
fn orbit_needs_the_speed_of_a_slide() {
    assert_needed("orbit", remove_slide);
}

#[test]
#[ignore = "takes minutes"]
fn plunge_needs_the_slide() {
    assert_needed("plunge", remove_slide);
}

#[test]
#[ignore = "takes minutes"]
fn needles_needs_its_anchors() {
    assert_needed("needles", remove::<TetherAnchor>);
}

#[test]
#[ignore = "takes minutes"]
fn embers_needs_the_ground_that_crumbles() {
    assert_needed("embers", |node| {
        if node.has_script::<Crumble>() {
            node.set_enabled(false);
        }
    });
}

#[test]
#[ignore = "takes minutes"]
fn slingshot_needs_the_speed_of_a_slide() {
    assert_needed("slingshot", remove_slide);
}
