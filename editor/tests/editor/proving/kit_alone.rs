//! The kit's tools in a stock editor that has nothing of our game.

use super::*;
use fyrox::gui::{check_box::CheckBoxMessage, widget::WidgetMessage};
use fyroxed_base::{Editor, StartupData};
use planetwalk_kit::{Driver, MovingPlatform};

/// As docs/kit.md has it.
fn their_editor(startup: Option<StartupData>) -> Editor {
    let mut editor = Editor::new(startup);
    planetwalk_kit_editor::install(&mut editor);
    editor
}

#[test]
fn one_call_gives_a_stock_editor_fixes_gizmos_and_the_jump_preview() {
    let mut scene = Scene::new();
    let floor = ColliderShape::cuboid(50.0, 0.5, 50.0);
    body(&mut scene, at("Floor", [0.0, -0.5, 0.0]), RigidBodyType::Static, floor);
    let walker = RigidbodyWalker { driver: Driver::Commands.into(), ..Default::default() };
    let capsule = ColliderShape::capsule(Vec3::y() * 0.5, Vec3::y() * 1.5, 0.5);
    body(
        &mut scene,
        at("Hero", [9.0, 0.0, 0.0]).with_script(walker),
        RigidBodyType::Dynamic,
        capsule,
    );
    let shuttle =
        MovingPlatform { velocity: Vec3::x().into(), distance: 4.0.into(), ..Default::default() };
    marker(&mut scene, at("Lift", [0.0, 5.0, 8.0]), shuttle);
    let bench = Bench::at(Desk::with_editor(their_editor), scene);
    assert_eq!(bench.summary(), "1 mistake");
    for _ in ["a body", "a collider"] {
        bench.click("Fix Lift");
        bench.summary();
    }
    assert_eq!(bench.summary(), "No mistakes");
    assert!(bench.draws([4.0, 5.0, 8.0]));

    bench.look(Vec3::new(-5.0, 5.0, -5.0), Vec3::zeros());
    bench.set("Jump preview", CheckBoxMessage::Check(Some(true)));
    let moved =
        WidgetMessage::MouseMove { pos: bench.pixel(Vec3::zeros()), state: Default::default() };
    bench.with(|editor| {
        editor.engine.user_interfaces.first().post(editor.scene_viewer.frame(), moved)
    });
    bench.update(2);
    assert_eq!(bench.label("Standing").as_deref(), Some("Standing: 2.0 m high"));
    assert_eq!(bench.label("Planetwalk"), None);
}
