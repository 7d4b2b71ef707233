//! The kit's tools in a stock editor that has nothing of our game.

use crate::{fixture::Fixture, scenes::*};
use fyrox::gui::check_box::CheckBoxMessage;
use fyroxed_base::StartupData;
use planetwalk_kit::{Driver, RigidbodyWalker};
use planetwalk_kit_editor::prelude::*;

/// As docs/kit.md has it.
fn their_editor(startup: Option<StartupData>) -> Editor {
    let mut editor = Editor::new(startup);
    planetwalk_kit_editor::install(&mut editor);
    editor
}

#[test]
fn one_call_gives_a_stock_editor_fixes_gizmos_and_the_jump_preview() {
    let mut scene = with_floor(Scene::new());
    let walker = RigidbodyWalker { driver: Driver::Commands.into(), ..Default::default() };
    character(&mut scene, at("Hero", [9.0, 0.0, 0.0]).with_script(walker));
    pivot(&mut scene, at("Lift", [0.0, 5.0, 8.0]).with_script(shuttle(4.0)));
    let editor = Fixture::with_editor(their_editor).with_scene(scene);
    assert_eq!(editor.summary(), "1 mistake");
    for _ in ["a body", "a collider"] {
        editor.click("Fix Lift");
        editor.summary();
    }
    assert_eq!(editor.summary(), "No mistakes");
    assert!(editor.draws([4.0, 5.0, 8.0]));

    editor.look(Vec3::new(-5.0, 5.0, -5.0), Vec3::zeros());
    editor.send_to("Jump preview", CheckBoxMessage::Check(Some(true)));
    editor.hover(editor.pixel(Vec3::zeros()));
    assert_eq!(editor.label("Standing").as_deref(), Some("Standing: 2.0 m high"));
    assert_eq!(editor.label("Planetwalk"), None);
}
