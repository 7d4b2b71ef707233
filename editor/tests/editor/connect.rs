//! Connect, and the links that it makes.

use crate::{fixture::Fixture, scenes::*, wiring::*};
use fyrox::{gui::message::KeyCode, scene::rigidbody::RigidBodyType::*};
use planetwalk_kit::{GravityField, MovingPlatform, PowerEffect, Powered, Spin, Switch};
use planetwalk_kit_editor::prelude::*;

const BUTTON: [f32; 3] = [-4.0, 1.0, 4.0];
const WALL: [f32; 3] = [4.0, 1.0, 4.0];

fn button_and_wall() -> Scene {
    let mut scene = valid_level();
    cube(&mut scene, at("Button", BUTTON).with_script(Switch::default()));
    visible_body(&mut scene, at("Wall", WALL), Static);
    scene
}

fn connecting(scene: Scene) -> Fixture {
    let editor = Fixture::empty().with_scene(scene);
    editor.look(Vec3::new(0.0, 12.0, -12.0), Vec3::new(0.0, 0.0, 4.0));
    editor.choose("Connect");
    editor.update(2);
    editor
}

fn prompt(editor: &Fixture) -> String {
    editor.label("Connect: ").unwrap_or_default()
}

#[test]
fn two_clicks_make_a_link_in_one_step_and_two_more_take_it_away() {
    let editor = connecting(button_and_wall());
    assert_eq!(prompt(&editor), "Connect: click a switch. Escape ends.");
    editor.click_at(BUTTON.into());
    assert_eq!(prompt(&editor), "Connect: click what Button is to power. Escape cancels.");
    let (button, wall) = (editor.node("Button"), editor.node("Wall"));
    editor.assert_one_step("a link", || editor.click_at(WALL.into()));
    assert_eq!((sources(&editor, wall), editor.selection()), (vec![button], vec![wall]));
    assert_eq!(editor.summary(), "No mistakes");

    editor.assert_one_step("disconnecting", || connect(&editor, button, wall));
    assert_eq!(editor.graph(move |graph, _| graph[wall].script_count()), 0);
    connect(&editor, button, wall);
    assert_eq!(editor.label("Wall is").as_deref(), Some("Wall is there while Button is on."));
}

#[test]
fn disconnecting_keeps_a_script_that_the_designer_has_set_up() {
    let mut scene = button_and_wall();
    let (button, wall) = (named(&scene, "Button"), named(&scene, "Wall"));
    scene.graph[wall].add_script(Powered { delay: 2.0.into(), ..powered_by(button) });
    let editor = connecting(scene);
    connect(&editor, button, wall);
    let script = powered(&editor, wall).unwrap();
    assert_eq!((script.by.len(), *script.delay), (0, 2.0));
}

#[test]
fn escape_drops_the_source_and_then_leaves_the_mode() {
    let editor = connecting(button_and_wall());
    editor.click_at(BUTTON.into());
    editor.press(KeyCode::Escape);
    editor.update(2);
    editor.click_at(WALL.into());
    assert_eq!(editor.label("Wall is").as_deref(), Some("Wall is not a switch."));
    assert!(powered(&editor, editor.node("Wall")).is_none());
    editor.press(KeyCode::Escape);
    editor.update(3);
    assert_eq!(prompt(&editor), "");
    editor.press(KeyCode::Digit8);
    editor.update(3);
    assert_eq!(prompt(&editor), "Connect: click a switch. Escape ends.");
}

#[test]
fn a_new_target_gets_the_effect_that_suits_its_mover() {
    let mut scene = button_and_wall();
    let endless = MovingPlatform { ping_pong: false.into(), ..shuttle(1.0) };
    let bodies = [
        at("Lift", [-6.0, 1.0, 9.0]).with_script(shuttle(4.0)),
        at("Raft", [-2.0, 1.0, 9.0]).with_script(endless),
        at("Turntable", [2.0, 1.0, 9.0]).with_script(Spin::default()),
    ];
    for base in bodies {
        visible_body(&mut scene, base, KinematicPositionBased);
    }
    cube(&mut scene, at("Gem", [6.0, 1.0, 9.0]).with_script(Spin::default()));
    pivot(&mut scene, at("Zone", [0.0, 3.0, 0.0]).with_script(GravityField::default()));
    let editor = connecting(scene);
    let effects = ["Lift", "Raft", "Turntable", "Gem", "Zone"].map(|name| {
        connect(&editor, editor.node("Button"), editor.node(name));
        *powered(&editor, editor.node(name)).expect(name).effect
    });
    use PowerEffect::*;
    assert_eq!(effects, [Travel, Run, Run, Exist, Exist]);
}

#[test]
fn a_click_on_the_planet_or_on_the_source_itself_links_nothing() {
    let editor = Fixture::with_new_level();
    let beacon = add_on_planet(&editor, "Add rule object > Beacon", 4.0);
    editor.summary();
    let before = editor.snapshot();
    connect(&editor, beacon, beacon);
    assert_eq!(editor.label("Beacon can").as_deref(), Some("Beacon cannot power itself."));
    editor.click_at(Vec3::new(-4.0, 20.0, 0.0));
    assert!(editor.label("To power all of Planet").is_some());
    assert!(editor.snapshot() == before);
}

/// A prefab instance that has gained a script inherits nothing for its other scripts.
#[test]
fn a_prefab_that_gains_a_script_keeps_its_link_and_its_settings_through_a_reload() {
    let editor = Fixture::with_new_level();
    let star = add_on_planet(&editor, "Add rule object > Stardust", -6.0);
    let beacon = add_on_planet(&editor, "Add rule object > Beacon", -3.0);
    let ferry = add_on_planet(&editor, "Add platform > Along a path", 5.0);
    let path = || {
        editor.graph(move |graph, _| {
            let script = graph[ferry].try_get_script::<planetwalk_kit::PathPlatform>().unwrap();
            (script.waypoints.to_vec(), *script.speed, *script.pause)
        })
    };
    let before = path();
    connect(&editor, star, ferry);
    connect(&editor, beacon, ferry);
    editor.assert_survives_reload();
    assert_eq!((sources(&editor, ferry), path()), (vec![star, beacon], before));
    assert_eq!(editor.summary(), "No mistakes");
}

#[test]
fn a_click_on_any_part_of_a_prefab_finds_its_script_and_the_link_survives_a_reload() {
    let editor = Fixture::with_new_level();
    // On a planet that turns, the prefabs become the planet's children.
    let planet = editor.node("Planet");
    editor.graph(move |graph, _| {
        graph[planet].as_rigid_body_mut().set_body_type(KinematicPositionBased);
        graph[planet].add_script(Spin::default());
    });
    let lever = add_on_planet(&editor, "Add switch > Lever", -5.0);
    let gate = add_on_planet(&editor, "Add powered object > Light gate", 4.0);
    editor.choose("Connect");
    editor.click_at(editor.pose(lever).0);
    // The frame is beside the barrier that has the script, and not under it.
    let (foot, up) = editor.pose(gate);
    editor.look(foot + up * 12.0 - Vec3::z() * 0.05, foot);
    editor.click_at(foot + up * 3.0);
    assert_eq!(sources(&editor, gate), [lever]);
    assert_eq!(editor.summary(), "No mistakes");
    editor.assert_survives_reload();
    assert_eq!(sources(&editor, gate), [lever]);

    // The prefab's own script stays, with no source.
    editor.look(Vec3::new(0.0, 40.0, -6.0), Vec3::y() * 20.0);
    editor.choose("Connect");
    editor.click_at(editor.pose(lever).0);
    editor.look(foot + up * 12.0 - Vec3::z() * 0.05, foot);
    editor.click_at(foot + up * 3.0);
    editor.assert_survives_reload();
    assert!(sources(&editor, gate).is_empty());
}
