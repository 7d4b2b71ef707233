//! Gizmos, their knobs, and the time slider.

use crate::{
    fixture::{Fixture, LEVEL},
    scenes::*,
};
use fyrox::{
    gui::{
        check_box::CheckBoxMessage,
        message::{KeyCode, MouseButton},
        scroll_bar::ScrollBarMessage,
    },
    scene::{
        base::BaseBuilder, rigidbody::RigidBodyType::KinematicPositionBased as Kinematic,
        sprite::SpriteBuilder,
    },
    script::ScriptTrait,
};
use planetwalk_kit::{
    FieldShape, GravityField, LaunchPad, MovingPlatform, OneWayPlatform, Orbit, ParallaxLayer,
    ParallaxMode, PathPlatform,
};
use planetwalk_kit_editor::prelude::*;

fn lift(distance: f32) -> BaseBuilder {
    at("Lift", [0.0, 3.0, 8.0]).with_script(shuttle(distance))
}

#[test]
fn each_script_has_its_gizmo() {
    let mut scene = valid_level();
    platform(&mut scene, lift(4.0), Kinematic);
    let stop = pivot(&mut scene, at("Stop", [-9.0, 7.0, 9.0]));
    let path =
        PathPlatform { waypoints: vec![stop].into(), pause: 1.0.into(), ..Default::default() };
    platform(&mut scene, at("Ferry", [-9.0, 2.0, 0.0]).with_script(path), Kinematic);
    pivot(&mut scene, at("Moon", [30.0, 20.0, 0.0]).with_script(Orbit::default()));
    let ledge = at("Ledge", [10.0, 5.0, 0.0]).with_script(OneWayPlatform::default());
    platform(&mut scene, ledge, Kinematic);
    let target = pivot(&mut scene, at("Target", [20.0, 0.0, 20.0]));
    let pad = LaunchPad { target: target.into(), ..Default::default() };
    pivot(&mut scene, at("Pad", [20.0, 0.0, 5.0]).with_script(pad));
    let editor = Fixture::empty().with_scene(scene);

    let shown = [
        ("the lift's far end", [4.0, 3.0, 8.0]),
        ("the ferry's stop", [-9.0, 7.0, 9.0]),
        ("the far side of the orbit", [-30.0, 20.0, 0.0]),
        ("a corner of the ledge's top", [11.5, 5.1, 1.5]),
        ("the pad's landing", [20.0, 0.0, 20.0]),
        ("the top of the goal", [1.2, 4.0, 12.0]),
    ];
    for (what, point) in shown {
        assert!(editor.draws(point), "{what}");
    }
    editor.send_to("All gizmos", CheckBoxMessage::Check(Some(false)));
    editor.select(editor.node("Ferry"));
    assert_eq!(
        shown.map(|(_, point)| editor.draws(point)),
        [false, true, false, false, false, false]
    );
}

/// Presses the button on a knob, and moves it in a few steps.
fn drag(editor: &Fixture, knob: &'static str, from: Vec3, to: Vec3) {
    let button = MouseButton::Left;
    editor.send_to(knob, WidgetMessage::MouseDown { pos: editor.pixel(from), button });
    for share in [0.3, 0.7, 1.0] {
        let pos = editor.pixel(from.lerp(&to, share));
        editor.send_to(knob, WidgetMessage::MouseMove { pos, state: Default::default() });
    }
}

fn release(editor: &Fixture, knob: &'static str) {
    editor
        .send_to(knob, WidgetMessage::MouseUp { pos: Vector2::zeros(), button: MouseButton::Left });
}

fn script<S: ScriptTrait + Clone>(editor: &Fixture, name: &str) -> S {
    let node = editor.node(name);
    editor.graph(move |graph, _| graph[node].try_get_script::<S>().unwrap().clone())
}

#[test]
fn a_drag_of_a_platforms_travel_is_one_undoable_step_and_escape_drops_it() {
    let mut scene = valid_level();
    platform(&mut scene, lift(4.0), Kinematic);
    let editor = Fixture::empty().with_scene(scene);
    let distance = || *script::<MovingPlatform>(&editor, "Lift").distance;
    let (end, further) = (Vec3::new(4.0, 3.0, 8.0), Vec3::new(6.5, 3.0, 8.0));
    editor.select(editor.node("Lift"));

    drag(&editor, "Distance knob", end, further);
    assert_eq!(distance(), 6.5);
    editor.send_to("Distance knob", WidgetMessage::KeyDown(KeyCode::Escape));
    release(&editor, "Distance knob");
    assert_eq!(distance(), 4.0);

    drag(&editor, "Distance knob", end, further);
    release(&editor, "Distance knob");
    editor.undo();
    assert_eq!(distance(), 4.0);
    editor.redo();
    editor.save_and_reload(LEVEL);
    assert_eq!(distance(), 6.5);
}

#[test]
fn on_a_scaled_display_a_knob_is_at_its_place_and_follows_the_pointer() {
    let mut scene = valid_level();
    platform(&mut scene, lift(4.0), Kinematic);
    let editor = Fixture::empty().with_scene(scene);
    editor.with(|editor| {
        let scale = fyrox::core::algebra::Matrix3::new_scaling(1.5);
        editor.ui().send(editor.ui().root(), WidgetMessage::RenderTransform(scale));
    });
    editor.select(editor.node("Lift"));
    let (end, further) = (Vec3::new(4.0, 3.0, 8.0), Vec3::new(6.5, 3.0, 8.0));
    let knob = editor.with(|editor| {
        editor.ui().find_by_name_from_root("Distance knob").unwrap().1.screen_bounds()
    });
    assert_eq!(knob.size.x, 24.0);
    assert!((knob.center() - editor.pixel(end)).norm() < 2.0, "{knob:?}");

    drag(&editor, "Distance knob", end, further);
    assert_eq!(*script::<MovingPlatform>(&editor, "Lift").distance, 6.5);
}

#[test]
fn a_fields_range_is_drawn_and_dragged() {
    let mut scene = valid_level();
    let field =
        GravityField { shape: FieldShape::Plane.into(), range: 3.0.into(), ..Default::default() };
    pivot(&mut scene, at("Field", [0.0, -1.0, 8.0]).with_script(field));
    let editor = Fixture::empty().with_scene(scene);
    editor.select(editor.node("Field"));
    assert!(editor.draws([20.0, 2.0, 28.0]));

    drag(&editor, "Range knob", Vec3::new(0.0, 2.0, 8.0), Vec3::new(0.0, 6.0, 8.0));
    release(&editor, "Range knob");
    assert!(editor.draws([20.0, 6.0, 28.0]));
    assert_eq!(editor.label("Range 7").as_deref(), Some("Range 7.0 m"));
    editor.undo();
    assert_eq!(*script::<GravityField>(&editor, "Field").range, 3.0);
}

#[test]
fn the_time_slider_shows_any_moment_and_changes_nothing_that_is_saved() {
    let mut scene = valid_level();
    let flag = pivot(&mut scene, at("Flag", [0.0, 1.0, 0.0]));
    platform(&mut scene, lift(4.0).with_child(flag), Kinematic);
    for (name, mode) in [("Star", ParallaxMode::Sky), ("Hill", ParallaxMode::Flat)] {
        let sprite = SpriteBuilder::new(at(name, [0.0, 0.0, 10.0])).build(&mut scene.graph);
        let layer = ParallaxLayer { mode: mode.into(), ..Default::default() };
        pivot(&mut scene, at("Layer", [0.0; 3]).with_child(sprite).with_script(layer));
    }
    let editor = Fixture::empty().with_scene(scene);
    let before = editor.save(LEVEL);
    let shows = |name, point: [f32; 3]| {
        let (shown, _) = editor.pose(editor.node(name));
        assert!(shown.metric_distance(&Vec3::from(point)) < 1e-3, "{shown}");
    };

    editor.send_to("Time slider", ScrollBarMessage::Value(5.0));
    shows("Flag", [3.0, 4.0, 8.0]);
    shows("Hill", [-5.0, 0.0, 10.0]);
    shows("Star", [-10.0 * 0.5_f32.sin(), 0.0, 10.0 * 0.5_f32.cos()]);
    assert!(!editor.with(|editor| editor.entry().has_unsaved_changes));
    assert!(editor.save(LEVEL) == before);

    editor.send_to("Time slider", ScrollBarMessage::Value(0.0));
    shows("Flag", [0.0, 4.0, 8.0]);
    assert!(editor.save(LEVEL) == before);
}

#[test]
fn a_click_picks_a_mover_where_the_time_slider_shows_it() {
    let editor = Fixture::with_new_level();
    editor.choose("Add platform > Lift");
    editor.summary();
    let (lift, saved) = (editor.selection()[0], editor.pose(editor.selection()[0]));
    editor.select(editor.node("Spawn"));
    editor.send_to("Time slider", ScrollBarMessage::Value(4.0));
    let (shown, up) = editor.pose(lift);
    assert!((shown - saved.0).norm() > 5.9);

    editor.look(shown + up * 3.0 + Vec3::x() * 6.0, shown);
    editor.drag(&[editor.pixel(shown)]);
    let picked = editor.selection()[0];
    assert!(editor.graph(move |graph, _| graph.traverse_handle_iter(lift).any(|it| it == picked)));
    editor.send_to("Time slider", ScrollBarMessage::Value(0.0));
    assert_eq!(editor.pose(lift), saved);
}

#[test]
fn a_number_typed_in_the_inspector_is_one_step_to_undo_and_redo() {
    let mut scene = valid_level();
    platform(&mut scene, lift(7.25), Kinematic);
    let editor = Fixture::empty().with_scene(scene);
    let distance = || *script::<MovingPlatform>(&editor, "Lift").distance;
    editor.select(editor.node("Lift"));
    editor.enter_number("distance", 9.0);
    assert_eq!(distance(), 9.0);
    editor.undo();
    assert_eq!(distance(), 7.25);
    editor.redo();
    assert_eq!(distance(), 9.0);
}
