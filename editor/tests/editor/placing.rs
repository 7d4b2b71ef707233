//! Place on surface, standing upright and levelling the camera.

use crate::{
    desk::{Desk, game_scene},
    hands::Vec3,
};
use fyrox::gui::message::{ButtonState, KeyCode, OsEvent};

fn camera(desk: &Desk) -> [Vec3; 4] {
    desk.update(2);
    desk.with(|editor| {
        let level = game_scene(editor);
        let camera = &editor.engine.scenes[level.scene].graph[level.camera_controller.camera];
        [camera.global_position(), camera.look_vector(), camera.side_vector(), camera.up_vector()]
    })
}

#[test]
fn a_click_stands_the_selection_on_the_underside() {
    let desk = Desk::with_new_level();
    let goal = desk.node("Goal");
    desk.select(goal);
    desk.look(Vec3::new(0.0, -45.0, 8.0), Vec3::zeros());
    desk.choose("Place on surface");
    let pixel = desk.pixel(Vec3::y() * -21.0);
    desk.one_step("a click", || desk.drag(&[pixel]));
    let (at, up) = desk.stance(goal);
    assert!((desk.pixel(at) - pixel).norm() < 1.0, "{at} is not under the pointer");
    assert!(up.dot(&at.normalize()) > 0.9999 && up.y < -0.99, "{up}");
    desk.check_it_survives_a_reload();
}

#[test]
fn a_drag_carries_a_crate_to_another_planet() {
    let desk = Desk::with_new_level();
    desk.look(Vec3::new(36.0, 0.0, -29.0), Vec3::new(36.0, 0.0, 0.0));
    desk.choose("Add planet > Ball");
    let (moon, _) = desk.stance(desk.node("Planet 2"));
    desk.look(Vec3::new(20.0, 0.0, -60.0), Vec3::x() * 20.0);
    desk.choose("Add platform > Crate");
    desk.choose("Place on surface");
    let pixels = [Vec3::zeros(), Vec3::y() * 30.0, moon].map(|point| desk.pixel(point));
    desk.one_step("a drag", || desk.drag(&pixels));
    let (at, up) = desk.stance(desk.node("Crate"));
    assert!((7.9..9.7).contains(&(at - moon).norm()), "{at} is not on the moon at {moon}");
    assert!(up.dot(&(at - moon).normalize()) > 0.9999);
}

#[test]
fn a_planet_and_its_parts_stay_put() {
    let desk = Desk::with_new_level();
    desk.choose("Add planet > Ball");
    let moon = desk.node("Planet 2");
    let parts = desk.graph(move |graph, _| graph[moon].children().to_vec());
    assert_eq!(parts.len(), 4);
    desk.choose("Place on surface");
    let (before, ground) = (desk.outline(), desk.pixel(desk.stance(desk.node("Spawn")).0));
    for node in parts.into_iter().chain([moon]) {
        desk.select(node);
        desk.drag(&[ground]);
        assert!(desk.outline() == before, "{node} was moved");
    }
}

#[test]
fn standing_upright_turns_a_node_where_it_is() {
    let desk = Desk::with_new_level();
    desk.choose("Stand upright");
    assert!(desk.dismiss_notice().unwrap().contains("Select"));
    let (walker, below) = (desk.node("Walker"), Vec3::y() * -25.0);
    desk.graph(move |graph, _| graph[walker].set_position(below));
    desk.select(walker);
    desk.one_step("Stand upright", || desk.choose("Stand upright"));
    let (at, up) = desk.stance(walker);
    assert!(at == below && up.y < -0.9999, "{at} {up}");
    desk.check_it_survives_a_reload();
}

#[test]
fn the_camera_is_levelled_to_the_underside_by_its_key_and_stays_so_until_it_is_reset() {
    let desk = Desk::with_new_level();
    let ground = Vec3::y() * -20.0;
    desk.look(Vec3::new(0.0, -35.0, -15.0), ground);
    let [from, look, ..] = camera(&desk);
    desk.drag(&[desk.pixel(ground)]);
    let (button, state) = (KeyCode::KeyL, ButtonState::Pressed);
    desk.input(OsEvent::KeyboardInput { button, state, text: String::new() });
    let [now_from, now_look, side, up] = camera(&desk);
    assert!((now_from - from).norm() < 0.01 && (now_look - look).norm() < 0.001);
    assert!(up.y < -0.5 && side.y.abs() < 0.01, "{up} {side}");

    desk.save_and_reload(desk.file().to_str().unwrap());
    let [now_from, now_look, _, now_up] = camera(&desk);
    assert!((now_from - from).norm() < 0.01, "{now_from} is not {from}");
    assert!((now_look - look).norm() < 0.001 && (now_up - up).norm() < 0.001);

    desk.choose("Reset camera tilt");
    assert!(camera(&desk)[3].y > 0.5);
    desk.choose("Level camera");
    assert!(camera(&desk)[3].y < -0.5);
}

#[test]
fn things_go_inside_a_hollow_planet_that_is_seen_from_outside() {
    let desk = Desk::with_new_level();
    desk.look(Vec3::x() * 200.0, Vec3::x() * 300.0);
    desk.choose("Add planet > Hollow");
    let (middle, _) = desk.stance(desk.node("Planet 2"));
    desk.choose("Add rule object > Beacon");
    let (at, up) = desk.stance(desk.node("Beacon"));
    assert!(at.x > middle.x + 10.0 && up.x < -0.99, "{at} {up}");
}

#[test]
fn planets_added_from_one_view_are_clear_of_each_other_and_of_the_camera() {
    let desk = Desk::with_new_level();
    let mut balls: Vec<(Vec3, f32)> = Vec::new();
    for (item, radius) in [("Ball", 8.0), ("Ball", 8.0), ("Hollow", 14.0)] {
        desk.choose(&format!("Add planet > {item}"));
        let (centre, _) = desk.stance(desk.selection()[0]);
        assert!(
            balls.iter().all(|(other, size)| (centre - other).norm() > radius + size),
            "{item}"
        );
        assert!((camera(&desk)[0] - centre).norm() > 1.9 * radius, "{item}");
        balls.push((centre, radius));
    }
}

#[test]
fn a_click_picks_what_stands_inside_an_atmosphere() {
    let desk = Desk::with_new_level();
    desk.choose("Add platform > Block");
    let block = desk.selection()[0];
    desk.select(Default::default());
    let (at, up) = desk.stance(block);
    desk.look(at + up * 40.0 + Vec3::x() * 9.0, at);
    desk.drag(&[desk.pixel(at)]);
    assert_eq!(desk.selection(), [block]);
    let air = desk.node("Atmosphere");
    assert!(desk.graph(move |graph, _| graph[air].render_mask.0 != 0));
}
