//! The tools for skies.

use crate::fixture::Fixture;
use fyrox::core::math::ray::Ray;
use planetwalk_kit::LayerRay;
use planetwalk_kit_editor::prelude::*;

/// Far enough from the middle of the sky for parallax to matter, with no planet in view.
const EYE: Vec3 = Vec3::new(30.0, 40.0, 0.0);
const AHEAD: Vec3 = Vec3::new(0.0, 0.2, 1.0);
const HILLS: &str = "data/sky/hills.png";

fn facing_open_sky() -> Fixture {
    let editor = Fixture::with_new_level();
    editor.look(EYE, EYE + AHEAD);
    editor
}

fn is_seen_toward(editor: &Fixture, sprite: Handle<Node>, direction: Vec3) -> bool {
    editor.graph(move |graph, _| {
        let ray = LayerRay::new(graph, graph[sprite].parent(), &Ray::new(EYE, direction)).unwrap();
        let at = **graph[sprite].local_transform().position();
        ray.meet(at).is_some_and(|met| (met - at).norm() < 0.005 * at.norm())
    })
}

#[test]
fn each_sky_item_is_one_step_and_survives_a_reload() {
    let editor = facing_open_sky();
    for item in
        ["Add sky layer", "Add sprite", "Swap picture"].iter().flat_map(|it| editor.menu(it))
    {
        editor.assert_one_step(&item, || editor.choose(&item));
    }
    editor
        .assert_one_step("copying", || editor.choose("Scatter sprites > Copies of the selection"));
    editor.select(editor.node("Moons"));
    for item in editor.menu("Scatter").iter().filter(|path| !path.contains("Copies")) {
        editor.assert_one_step(item, || editor.choose(item));
    }
    editor.assert_survives_reload();
}

#[test]
fn a_sprite_brings_its_own_layer_and_sky_if_there_are_none() {
    let editor = Fixture::empty();
    editor.send(Message::NewScene);
    editor.look(EYE, EYE + AHEAD);
    editor.assert_one_step("a first sprite", || editor.choose("Add sprite > Planets > Moon"));
    let (moon, sky) = (editor.node("Moon"), editor.node("Sky"));
    assert_eq!(editor.graph(move |graph, _| graph[graph[moon].parent()].parent()), sky);
}

#[test]
fn a_sprite_arrives_in_the_middle_of_the_view_and_follows_a_drag() {
    for layer in ["Dust", "Flat Clouds"] {
        let editor = facing_open_sky();
        editor.choose(&format!("Add sky layer > {layer}"));
        editor.choose("Add sprite > Debris > Rock");
        let rock = editor.selection()[0];
        assert!(is_seen_toward(&editor, rock, AHEAD), "{layer}");

        editor.select(editor.node("Goal"));
        editor.choose("Place on surface");
        let aside = Vec3::new(0.4, 0.5, 1.0);
        let pixels = [AHEAD, aside].map(|direction| editor.pixel(EYE + direction * 50.0));
        editor.assert_one_step("a drag", || editor.drag(&pixels));
        assert_eq!(editor.selection(), [rock], "{layer}");
        assert!(is_seen_toward(&editor, rock, aside), "{layer}");
    }
}

#[test]
fn a_scatter_reaches_every_side_of_the_sky() {
    let editor = facing_open_sky();
    editor.choose("Scatter sprites > Planets");
    let layer = editor.selection()[0];
    let ways: Vec<_> = editor.graph(move |graph, _| {
        graph[layer].children().iter().map(|&it| graph[it].global_position().normalize()).collect()
    });
    for side in [Vec3::x(), Vec3::y(), Vec3::z()].into_iter().flat_map(|axis| [axis, -axis]) {
        assert!(ways.iter().any(|way| way.dot(&side) > 0.6), "nothing is toward {side}");
    }
}

#[test]
fn a_texture_dropped_on_a_sprite_replaces_its_picture() {
    let editor = facing_open_sky();
    editor.choose("Add sprite > Debris > Rock");
    let rock = editor.selection()[0];
    editor.assert_one_step("a drop", || editor.drop_file(HILLS, EYE + AHEAD * 50.0));
    assert_eq!(editor.node("hills"), rock);
    editor.assert_survives_reload();
}

#[test]
fn a_texture_dropped_on_a_nebula_is_a_new_sprite_in_the_selected_layer() {
    let editor = facing_open_sky();
    editor.choose("Add sky layer > Dust");
    let layer = editor.selection()[0];
    editor.select(Handle::NONE);
    editor.choose(&editor.menu("Add sprite > Nebula")[0]);
    editor.select(layer);
    let before = editor.snapshot();
    editor.assert_one_step("a drop", || editor.drop_file(HILLS, EYE + AHEAD * 50.0));
    let after = editor.snapshot();
    assert!(before.iter().all(|node| after.contains(node)), "a sprite was changed");
    let hills = editor.node("hills");
    assert!(editor.parent(hills) == layer && is_seen_toward(&editor, hills, AHEAD));
}
