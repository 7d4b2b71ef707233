//! A designer's own files: finding them, and making planets, props, skies and music of them.

use crate::fixture::{Fixture, data};
use fyrox::gui::{button::ButtonMessage, text::Text};
use planetwalk_game::{
    Trial,
    build::{ImportedModel, ModelKind},
    planet::Clearing,
    rules::Music,
};
use planetwalk_kit::{Character, Command, Sky};
use planetwalk_kit_editor::prelude::*;
use std::{fs, path::Path};

/// Copies files into `data/art`, as a designer would with the editor open.
fn copy_in(names: &[&str]) {
    fs::create_dir_all("data/art").unwrap();
    for name in names {
        let from = data().join("../tests/fixtures/own_art").join(name);
        fs::copy(from, Path::new("data/art").join(name)).unwrap();
    }
}

fn with_files(names: &[&str]) -> Fixture {
    let editor = Fixture::with_new_level();
    copy_in(names);
    editor.open_menu();
    editor
}

fn press_refresh(editor: &Fixture) {
    editor.with(|editor| {
        let ui = editor.ui();
        let says_refresh =
            |(_, it): (_, &UiNode)| it.cast().map(Text::text) == Some("Refresh".into());
        let found = ui.pair_iter().find(|(_, button)| {
            button.tooltip().is_some_and(|tip| ui.traverse_iter(tip.handle()).any(says_refresh))
        });
        ui.post(found.unwrap().0, ButtonMessage::Click);
    });
    editor.summary();
}

#[test]
fn a_model_is_made_a_planet_in_one_step_and_its_underside_holds_the_player() {
    let editor = with_files(&["moon.gltf", "moon.bin", "moon skin.png"]);
    editor.look(Vec3::x() * 150.0, Vec3::x() * 200.0);
    editor.assert_one_step("a planet", || editor.choose("Planet from model > art/moon.gltf"));
    let moon = editor.node("moon");
    let script = editor.script::<ImportedModel>(moon);
    assert!(*script.kind == ModelKind::RoundPlanet);
    let middle = editor.pose(moon).0;
    editor.look(middle + Vec3::new(0.0, -40.0, 1.0), middle);
    editor.choose("Add rule object > Spawn");
    editor.assert_survives_reload();
    assert_eq!(editor.summary(), "No mistakes");

    let mut trial = Trial::of_scene(editor.copy_scene());
    (0..90).for_each(|_| trial.tick(Command::default()));
    let player = trial.player();
    let player = Character::of(trial.graph(), player).unwrap();
    let depth = (middle.y - player.feet().y) / (*script.size / 2.0);
    assert!(player.is_grounded() && (0.9..1.05).contains(&depth), "{depth}");
}

#[test]
fn a_model_is_made_a_solid_upright_prop_with_a_clearing_in_one_step() {
    let editor = with_files(&["steps.gltf"]);
    editor.look(Vec3::x() * 50.0, Vec3::zeros());
    editor.assert_one_step("a prop", || editor.choose("Prop from model > art/steps.gltf"));
    let prop = editor.node("steps");
    let (at, up) = editor.pose(prop);
    assert!(up.x > 0.999 && (19.0..23.5).contains(&at.x), "{at} {up}");
    let is_clearing = |node: &Node| node.has_script::<Clearing>();
    assert!(editor.graph(move |graph, _| graph.find(prop, &mut { is_clearing }).is_some()));
    editor.choose("Add rule object > Beacon");
    assert!(editor.pose(editor.node("Beacon")).0.x > at.x + 0.3, "the prop is not solid");
    editor.assert_survives_reload();
    assert_eq!(editor.summary(), "No mistakes");
}

#[test]
fn a_panorama_and_music_are_each_one_step_and_a_second_file_replaces_the_first() {
    let editor = with_files(&["panorama.png", "tune.wav"]);
    fs::copy("data/art/panorama.png", "data/art/other.png").unwrap();
    fs::copy("data/art/tune.wav", "data/art/other.wav").unwrap();
    editor.open_menu();
    for item in ["Panorama as sky", "Music from file"].iter().flat_map(|it| editor.menu(it)) {
        editor.assert_one_step(&item, || editor.choose(&item));
    }
    editor.assert_survives_reload();
    let counts = editor.graph(|graph, _| {
        let skies = graph.linear_iter().filter_map(|it| it.cast::<Sky>()?.panorama.as_ref());
        (skies.count(), graph.linear_iter().filter(|it| it.has_script::<Music>()).count())
    });
    assert_eq!((counts, &*editor.summary()), ((1, 1), "No mistakes"));
}

#[test]
fn a_file_that_will_not_do_is_explained_and_changes_nothing() {
    let editor = with_files(&["moon.gltf", "moon skin.png"]);
    fs::copy("data/levels/cubes.png", "data/art/view.png").unwrap();
    fs::write("data/art/noise.ogg", "not a sound").unwrap();
    editor.open_menu();
    let before = editor.snapshot();
    for (item, reason) in [
        ("Planet from model > art/moon.gltf", "moon.bin"),
        ("Panorama as sky > art/view.png", "twice as wide"),
        ("Music from file > art/noise.ogg", "noise.ogg"),
    ] {
        editor.choose(item);
        let notice = editor.dismiss_notice();
        assert!(notice.contains(reason), "{notice}");
    }
    assert_eq!(editor.snapshot(), before);
}

#[test]
fn refresh_finds_new_files_and_a_texture_that_was_missing() {
    let editor = with_files(&["moon.gltf", "moon.bin"]);
    editor.look(Vec3::x() * 150.0, Vec3::x() * 200.0);
    editor.choose("Planet from model > art/moon.gltf");
    assert_eq!(editor.summary(), "1 mistake");
    copy_in(&["moon skin.png", "tune.wav"]);
    press_refresh(&editor);
    let is_known = editor.with(|editor| {
        let registry = editor.engine.resource_manager.state().resource_registry.clone();
        registry.lock().is_registered(Path::new("data/art/tune.wav"))
    });
    assert_eq!((is_known, &*editor.summary()), (true, "No mistakes"));
}

#[test]
fn a_planet_is_drawn_again_straight_after_a_model_is_reloaded() {
    let editor = with_files(&["steps.gltf"]);
    editor.choose("Prop from model > art/steps.gltf");
    let (prop, ground) = (editor.node("steps"), editor.node("Ground"));
    let model = editor.script::<ImportedModel>(prop).model.clone_inner().unwrap();
    let reloaded = model.clone().into_untyped();
    editor.with(|editor| editor.engine.resource_manager.state().reload_resource(reloaded));
    editor.wait_for("the model", move |_| model.is_ok());
    editor.update(4);
    assert!(editor.graph(move |graph, _| !graph[ground].as_mesh().surfaces().is_empty()));
}
