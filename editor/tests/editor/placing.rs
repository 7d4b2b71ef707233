//! Place on surface, standing upright and levelling the camera.

use crate::fixture::Fixture;
use fyrox::gui::message::KeyCode;
use planetwalk_kit_editor::prelude::*;

fn camera(editor: &Fixture) -> [Vec3; 4] {
    editor.update(2);
    editor.with(|editor| {
        let (open, graph) = editor.scene().unwrap();
        let camera = &graph[open.camera_controller.camera];
        [camera.global_position(), camera.look_vector(), camera.side_vector(), camera.up_vector()]
    })
}

#[test]
fn a_click_stands_the_selection_on_the_underside() {
    let editor = Fixture::with_new_level();
    let goal = editor.node("Goal");
    editor.select(goal);
    editor.look(Vec3::new(0.0, -45.0, 8.0), Vec3::zeros());
    editor.choose("Place on surface");
    let pixel = editor.pixel(Vec3::y() * -21.0);
    editor.assert_one_step("a click", || editor.drag(&[pixel]));
    let (at, up) = editor.pose(goal);
    assert!((editor.pixel(at) - pixel).norm() < 1.0, "{at} is not under the pointer");
    assert!(up.dot(&at.normalize()) > 0.9999 && up.y < -0.99, "{up}");
    editor.assert_survives_reload();
}

#[test]
fn a_drag_carries_a_crate_to_another_planet() {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::new(36.0, 0.0, -29.0), Vec3::new(36.0, 0.0, 0.0));
    editor.choose("Add planet > Ball");
    let (moon, _) = editor.pose(editor.node("Planet 2"));
    editor.look(Vec3::new(20.0, 0.0, -60.0), Vec3::x() * 20.0);
    editor.choose("Add platform > Crate");
    editor.choose("Place on surface");
    let pixels = [Vec3::zeros(), Vec3::y() * 30.0, moon].map(|point| editor.pixel(point));
    editor.assert_one_step("a drag", || editor.drag(&pixels));
    let (at, up) = editor.pose(editor.node("Crate"));
    assert!((7.9..9.7).contains(&(at - moon).norm()), "{at} is not on the moon at {moon}");
    assert!(up.dot(&(at - moon).normalize()) > 0.9999);
}

#[test]
fn a_planet_and_its_parts_stay_put() {
    let editor = Fixture::with_new_level();
    editor.choose("Add planet > Ball");
    let moon = editor.node("Planet 2");
    let parts = editor.graph(move |graph, _| graph[moon].children().to_vec());
    assert_eq!(parts.len(), 4);
    editor.choose("Place on surface");
    let (before, ground) = (editor.snapshot(), editor.pixel(editor.pose(editor.node("Spawn")).0));
    for node in parts.into_iter().chain([moon]) {
        editor.select(node);
        editor.drag(&[ground]);
        assert!(editor.snapshot() == before, "{node} was moved");
    }
}

#[test]
fn standing_upright_turns_a_node_where_it_is() {
    let editor = Fixture::with_new_level();
    editor.choose("Stand upright");
    assert!(editor.dismiss_notice().contains("Select"));
    let (walker, below) = (editor.node("Runner"), Vec3::y() * -25.0);
    editor.graph(move |graph, _| graph[walker].set_position(below));
    editor.select(walker);
    editor.assert_one_step("Stand upright", || editor.choose("Stand upright"));
    let (at, up) = editor.pose(walker);
    assert!(at == below && up.y < -0.9999, "{at} {up}");
    editor.assert_survives_reload();
}

#[test]
fn the_camera_is_levelled_to_the_underside_by_its_key_and_stays_so_until_it_is_reset() {
    let editor = Fixture::with_new_level();
    let ground = Vec3::y() * -20.0;
    editor.look(Vec3::new(0.0, -35.0, -15.0), ground);
    let [from, look, ..] = camera(&editor);
    editor.drag(&[editor.pixel(ground)]);
    editor.press(KeyCode::KeyL);
    let [now_from, now_look, side, up] = camera(&editor);
    assert!((now_from - from).norm() < 0.01 && (now_look - look).norm() < 0.001);
    assert!(up.y < -0.5 && side.y.abs() < 0.01, "{up} {side}");

    editor.save_and_reload(editor.file());
    let [now_from, now_look, _, now_up] = camera(&editor);
    assert!((now_from - from).norm() < 0.01, "{now_from} is not {from}");
    assert!((now_look - look).norm() < 0.001 && (now_up - up).norm() < 0.001);

    editor.choose("Reset camera tilt");
    assert!(camera(&editor)[3].y > 0.5);
    editor.choose("Level camera");
    assert!(camera(&editor)[3].y < -0.5);
}

#[test]
fn objects_go_inside_a_hollow_planet_that_is_seen_from_outside() {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::x() * 200.0, Vec3::x() * 300.0);
    editor.choose("Add planet > Hollow");
    let (middle, _) = editor.pose(editor.node("Planet 2"));
    editor.choose("Add rule object > Beacon");
    let (at, up) = editor.pose(editor.node("Beacon"));
    assert!(at.x > middle.x + 10.0 && up.x < -0.99, "{at} {up}");
}

#[test]
fn planets_added_from_one_view_are_clear_of_each_other_and_of_the_camera() {
    let editor = Fixture::with_new_level();
    let mut balls: Vec<(Vec3, f32)> = Vec::new();
    for (item, radius) in [("Ball", 8.0), ("Ball", 8.0), ("Hollow", 14.0)] {
        editor.choose(&format!("Add planet > {item}"));
        let (centre, _) = editor.pose(editor.selection()[0]);
        let is_clear = balls.iter().all(|(other, size)| (centre - other).norm() > radius + size);
        assert!(is_clear, "{item}");
        assert!((camera(&editor)[0] - centre).norm() > 1.9 * radius, "{item}");
        balls.push((centre, radius));
    }
}

#[test]
fn a_click_picks_what_stands_inside_an_atmosphere() {
    let editor = Fixture::with_new_level();
    editor.choose("Add platform > Block");
    let block = editor.selection()[0];
    editor.select(Default::default());
    let (at, up) = editor.pose(block);
    editor.look(at + up * 40.0 + Vec3::x() * 9.0, at);
    editor.drag(&[editor.pixel(at)]);
    assert_eq!(editor.selection(), [block]);
    let air = editor.node("Atmosphere");
    assert!(editor.graph(move |graph, _| graph[air].render_mask.0 != 0));
}

#[test]
fn a_placed_object_leaves_its_old_carrier_and_joins_a_planet_that_moves() {
    let editor = Fixture::with_new_level();
    let root = editor.graph(|_, root| root);
    editor.look(Vec3::new(60.0, 0.0, -29.0), Vec3::x() * 60.0);
    editor.choose("Add planet > Ball");
    let moon = editor.selection()[0];
    editor.look(Vec3::y() * -45.0 + Vec3::z(), Vec3::zeros());
    editor.choose("Add platform > Along a path");
    let platform = editor.selection()[0];
    editor.look(Vec3::y() * -45.0 + Vec3::z(), editor.pose(platform).0);
    editor.choose("Add rule object > Beacon");
    let beacon = editor.selection()[0];
    assert_eq!(editor.parent(beacon), platform);

    editor.look(Vec3::new(30.0, 0.0, -80.0), Vec3::x() * 30.0);
    editor.choose("Place on surface");
    let middle = editor.pose(moon).0;
    editor.assert_one_step("a click on still ground", || editor.click_at(middle));
    assert_eq!(editor.parent(beacon), root);

    editor.select(moon);
    editor.choose_at(editor.pixel(Vec3::zeros()), "Orbit this");
    editor.select(beacon);
    editor
        .assert_one_step("a click on moving ground", || editor.click_at(middle + Vec3::y() * 3.0));
    assert_eq!(editor.parent(beacon), moon);
    assert!((7.9..9.7).contains(&(editor.pose(beacon).0 - middle).norm()));
}

#[test]
fn a_dropped_model_stands_upright_on_the_ground_and_not_on_the_atmosphere() {
    let editor = Fixture::with_new_level();
    let side = Vec3::new(1.0, -1.0, 0.0).normalize();
    editor.look(side * 60.0, Vec3::zeros());
    editor.assert_one_step("a drop", || editor.drop_file("data/prefabs/beacon.rgs", Vec3::zeros()));
    let (at, up) = editor.pose(editor.selection()[0]);
    assert!(up.dot(&side) > 0.999 && (19.0..23.5).contains(&at.dot(&side)), "{at} {up}");
}
