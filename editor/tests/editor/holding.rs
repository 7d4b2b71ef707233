//! The gizmos of switches and links, and holding a switch in the Level panel.

use crate::{
    fixture::{Fixture, LEVEL},
    scenes::*,
    wiring::*,
};
use fyrox::{
    gui::{
        check_box::CheckBoxMessage, dropdown_list::DropdownListMessage,
        scroll_bar::ScrollBarMessage,
    },
    scene::rigidbody::RigidBodyType::*,
};
use planetwalk_kit::{
    FieldShape, GravityField, MovingPlatform, PowerEffect, Powered, Surface, Switch, SwitchShape,
};
use planetwalk_kit_editor::prelude::*;

/// A button that opens a door and sends a lift 4 m, and a lever that turns gravity over under a
/// ceiling 6 m up.
fn wired_level() -> Scene {
    let mut scene = valid_level();
    let button = pivot(&mut scene, at("Button", [-6.0, 0.0, 0.0]).with_script(Switch::default()));
    let opens = Powered { invert: true.into(), ..powered_by(button) };
    visible_body(&mut scene, at("Door", [-6.0, 1.0, 9.0]).with_script(opens), Static);
    let travels = Powered { effect: PowerEffect::Travel.into(), ..powered_by(button) };
    let lift = at("Lift", [0.0, 3.0, 8.0]).with_script(shuttle(4.0)).with_script(travels);
    platform(&mut scene, lift, KinematicPositionBased);

    let shape = SwitchShape::Box { size: Vec3::new(2.0, 4.0, 6.0) };
    let lever = Switch { shape: shape.into(), ..Switch::default() };
    let lever = pivot(&mut scene, at("Lever", [10.0, 0.0, 0.0]).with_script(lever));
    let shape = FieldShape::Zone { size: Vec3::new(10.0, 20.0, 10.0) };
    let field = GravityField { shape: shape.into(), priority: 9.into(), ..Default::default() };
    let zone = at("Zone", [20.0, 3.0, 0.0]).with_script(field).with_script(powered_by(lever));
    let zone = pivot(&mut scene, zone);
    scene.graph[zone].set_rotation_angles(std::f32::consts::PI, 0.0, 0.0);
    platform(&mut scene, at("Ceiling", [20.0, 6.1, 0.0]), Static);
    scene
}

fn hold(editor: &Fixture, state: &'static str, is_held: bool) {
    editor.send_to(state, CheckBoxMessage::Check(Some(is_held)));
}

fn is_drawn(editor: &Fixture, node: Handle<Node>) -> bool {
    editor.graph(move |graph, _| graph[node].global_visibility())
}

#[test]
fn switches_conveyors_and_the_track_of_a_waiting_lift_have_gizmos() {
    let mut scene = wired_level();
    let belt = Surface { conveyor: (Vec3::z() * 3.0).into(), ..Surface::default() };
    platform(&mut scene, at("Belt", [-12.0, 1.0, 0.0]).with_script(belt), Static);
    let [travels, runs] = [PowerEffect::Travel, PowerEffect::Run]
        .map(|it| Powered { effect: it.into(), ..powered_by(named(&scene, "Button")) });
    let uneven = MovingPlatform { velocity: Vec3::new(2.0, 1.0, 0.0).into(), ..shuttle(4.0) };
    let hoist = at("Hoist", [0.0, 3.0, -8.0]).with_script(uneven).with_script(travels);
    platform(&mut scene, hoist, KinematicPositionBased);
    let ferry = at("Ferry", [0.0, 3.0, -16.0]).with_script(shuttle(4.0)).with_script(runs);
    platform(&mut scene, ferry, KinematicPositionBased);
    let editor = Fixture::empty().with_scene(scene);
    let shown = [
        ("the top of the button's ball", [-6.0, 1.0, 0.0]),
        ("a corner of the lever's box", [11.0, 2.0, 3.0]),
        ("the tip of the belt's arrow", [-12.0, 1.25, 1.5]),
        ("the lift's far end", [4.0, 3.0, 8.0]),
        ("the far end of the hoist, whose faster axis waits", [4.0, 7.0, -8.0]),
        ("the ferry's far end", [4.0, 3.0, -16.0]),
    ];
    for (what, point) in shown {
        assert!(editor.draws(point), "{what}");
    }
}

#[test]
fn a_link_is_drawn_when_either_end_is_selected() {
    let editor = Fixture::empty().with_scene(wired_level());
    let draws_link = || editor.draws([-6.0, 0.0, 0.0]) && editor.draws([-6.0, 1.0, 9.0]);
    assert!(draws_link());
    editor.send_to("All gizmos", CheckBoxMessage::Check(Some(false)));
    let drawn = ["Button", "Door", "Lever"].map(|name| {
        editor.select(editor.node(name));
        draws_link()
    });
    assert_eq!(drawn, [true, true, false]);
}

#[test]
fn a_held_switch_opens_its_door_and_sends_its_lift_but_changes_nothing_that_is_saved() {
    let editor = Fixture::empty().with_scene(wired_level());
    let saved = editor.save(LEVEL);
    editor.summary();
    let (door, lift) = (editor.node("Door"), editor.node("Lift"));
    let shown = || (is_drawn(&editor, door), editor.pose(lift).0.x.round());
    editor.send_to("Time slider", ScrollBarMessage::Value(9.0));
    assert_eq!(shown(), (true, 0.0));
    hold(&editor, "On", true);
    assert_eq!(shown(), (false, 4.0));
    assert_eq!(editor.label("Held: ").as_deref(), Some("Held: Button on"));
    assert!(!editor.with(|editor| editor.entry().has_unsaved_changes));
    assert!(editor.save(LEVEL) == saved);
    editor.summary();
    assert_eq!(shown(), (false, 4.0), "the hold did not outlast the checks");

    hold(&editor, "Off", true);
    assert_eq!(shown(), (true, 0.0));
    hold(&editor, "On", true);
    hold(&editor, "On", false);
    assert_eq!((shown(), editor.label("Held: ")), ((true, 0.0), None));
}

/// Hiding a part of a prefab must not mark its visibility as changed, to be saved.
#[test]
fn holding_the_switch_of_a_prefab_leaves_the_file_as_it_was() {
    let editor = Fixture::with_new_level();
    let tile = add_on_planet(&editor, "Add powered object > Blinking tile", 4.0);
    let solid = editor
        .graph(move |graph, _| graph.find(tile, &mut |it| it.has_script::<Powered>()).unwrap().0);
    let saved = editor.save(LEVEL);
    editor.summary();
    hold(&editor, "Off", true);
    assert!(!is_drawn(&editor, solid));
    assert!(editor.save(LEVEL) == saved);
    hold(&editor, "Off", false);
    assert!(is_drawn(&editor, solid));
}

#[test]
fn a_held_lever_turns_gravity_for_the_jump_preview_and_for_what_is_added() {
    let editor = Fixture::empty().with_scene(wired_level());
    let ceiling = Vec3::new(20.0, 6.0, 0.0);
    editor.look(Vec3::new(20.0, 1.0, -4.0), ceiling);
    editor.send_to("Jump preview", CheckBoxMessage::Check(Some(true)));
    editor.hover(editor.pixel(ceiling));
    assert_eq!(editor.label("Standing"), None);

    editor.send_to("Held switch", DropdownListMessage::Selection(Some(1)));
    hold(&editor, "On", true);
    assert_eq!(editor.label("Standing").as_deref(), Some("Standing: 2.0 m high"));
    assert!(editor.draws([20.0, 4.0, 0.0]));
    editor.choose("Add rule object > Beacon");
    let (at, up) = editor.pose(editor.node("Beacon"));
    assert!(up.y < -0.99 && at.metric_distance(&ceiling) < 0.1, "{at} {up}");
}

#[test]
fn selecting_a_switch_chooses_it_and_deleting_it_lets_go() {
    let editor = Fixture::empty().with_scene(wired_level());
    editor.select(editor.node("Lever"));
    hold(&editor, "Off", true);
    assert_eq!(editor.label("Held: ").as_deref(), Some("Held: Lever off"));
    let delete = fyroxed_base::scene::commands::graph::DeleteSubGraphCommand::new;
    let lever = editor.node("Lever");
    editor.select(editor.node("Door"));
    editor.with(move |editor| editor.message_sender.do_command(delete(lever)));
    editor.summary();
    assert_eq!(editor.label("Held: "), None);
}

#[test]
fn things_can_be_added_to_a_bridge_that_waits_for_power() {
    let mut scene = wired_level();
    let appears = powered_by(named(&scene, "Button"));
    platform(&mut scene, at("Bridge", [-20.0, 4.9, 0.0]).with_script(appears), Static);
    let editor = Fixture::empty().with_scene(scene);
    editor.look(Vec3::new(-20.0, 12.0, -4.0), Vec3::new(-20.0, 5.0, 0.0));
    editor.choose("Add rule object > Beacon");
    assert!((editor.pose(editor.node("Beacon")).0.y - 5.0).abs() < 0.1);
}
