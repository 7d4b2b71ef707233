//! Gizmos, their knobs, and the time slider.

use super::*;
use fyrox::{
    core::algebra::Vector2,
    gui::{
        check_box::CheckBoxMessage,
        message::{KeyCode, MouseButton},
        numeric::{NumericUpDown, NumericUpDownMessage},
        scroll_bar::ScrollBarMessage,
        widget::WidgetMessage,
    },
    scene::sprite::SpriteBuilder,
};
use planetwalk_kit::{
    FieldShape, GravityField, LaunchPad, MovingPlatform, OneWayPlatform, Orbit, ParallaxLayer,
    ParallaxMode, PathPlatform,
};

fn lift(scene: &mut Scene) -> Handle<Node> {
    let shuttle =
        MovingPlatform { velocity: Vec3::x().into(), distance: 4.0.into(), ..Default::default() };
    deck(scene, at("Lift", [0.0, 3.0, 8.0]).with_script(shuttle))
}

#[test]
fn each_kind_of_thing_has_its_gizmo() {
    let mut scene = sound();
    lift(&mut scene);
    let stop = PivotBuilder::new(at("Stop", [-9.0, 7.0, 9.0])).build(&mut scene.graph).to_base();
    let path =
        PathPlatform { waypoints: vec![stop].into(), pause: 1.0.into(), ..Default::default() };
    deck(&mut scene, at("Ferry", [-9.0, 2.0, 0.0]).with_script(path));
    marker(&mut scene, at("Moon", [30.0, 20.0, 0.0]), Orbit::default());
    deck(&mut scene, at("Ledge", [10.0, 5.0, 0.0]).with_script(OneWayPlatform::default()));
    let target =
        PivotBuilder::new(at("Target", [20.0, 0.0, 20.0])).build(&mut scene.graph).to_base();
    let pad = LaunchPad { target: target.into(), ..Default::default() };
    marker(&mut scene, at("Pad", [20.0, 0.0, 5.0]), pad);
    let bench = Bench::with_level(scene);

    let shown = [
        ("the lift's far end", [4.0, 3.0, 8.0]),
        ("the ferry's stop", [-9.0, 7.0, 9.0]),
        ("the far side of the orbit", [-30.0, 20.0, 0.0]),
        ("a corner of the ledge's top", [11.5, 5.1, 1.5]),
        ("the pad's landing", [20.0, 0.0, 20.0]),
        ("the top of the goal", [1.2, 4.0, 12.0]),
    ];
    for (what, point) in shown {
        assert!(bench.draws(point), "{what}");
    }
    bench.set("All gizmos", CheckBoxMessage::Check(Some(false)));
    bench.select(bench.node("Ferry"));
    assert_eq!(
        shown.map(|(_, point)| bench.draws(point)),
        [false, true, false, false, false, false]
    );
}

impl Bench {
    /// Takes hold of a knob, and moves it in a few steps.
    fn drag(&self, knob: &'static str, from: Vec3, to: Vec3) {
        let button = MouseButton::Left;
        self.set(knob, WidgetMessage::MouseDown { pos: self.pixel(from), button });
        for share in [0.3, 0.7, 1.0] {
            let pos = self.pixel(from.lerp(&to, share));
            self.set(knob, WidgetMessage::MouseMove { pos, state: Default::default() });
        }
    }

    fn release(&self, knob: &'static str) {
        self.set(knob, WidgetMessage::MouseUp { pos: Vector2::zeros(), button: MouseButton::Left });
    }

    fn script<S: ScriptTrait + Clone>(&self, name: &str) -> S {
        let node = self.node(name);
        self.graph(move |graph, _| graph[node].try_get_script::<S>().unwrap().clone())
    }
}

#[test]
fn a_drag_of_a_platforms_travel_is_one_undoable_step_and_escape_drops_it() {
    let mut scene = sound();
    lift(&mut scene);
    let bench = Bench::with_level(scene);
    let distance = || *bench.script::<MovingPlatform>("Lift").distance;
    let (end, further) = (Vec3::new(4.0, 3.0, 8.0), Vec3::new(6.5, 3.0, 8.0));
    bench.select(bench.node("Lift"));

    bench.drag("Distance knob", end, further);
    assert_eq!(distance(), 6.5);
    bench.set("Distance knob", WidgetMessage::KeyDown(KeyCode::Escape));
    bench.release("Distance knob");
    assert_eq!(distance(), 4.0);

    bench.drag("Distance knob", end, further);
    bench.release("Distance knob");
    bench.undo();
    assert_eq!(distance(), 4.0);
    bench.redo();
    bench.save_and_reload(LEVEL);
    assert_eq!(distance(), 6.5);
}

#[test]
fn a_fields_range_is_drawn_and_dragged() {
    let mut scene = sound();
    let field =
        GravityField { shape: FieldShape::Plane.into(), range: 3.0.into(), ..Default::default() };
    marker(&mut scene, at("Field", [0.0, -1.0, 8.0]), field);
    let bench = Bench::with_level(scene);
    bench.select(bench.node("Field"));
    assert!(bench.draws([20.0, 2.0, 28.0]));

    bench.drag("Range knob", Vec3::new(0.0, 2.0, 8.0), Vec3::new(0.0, 6.0, 8.0));
    bench.release("Range knob");
    assert!(bench.draws([20.0, 6.0, 28.0]));
    assert_eq!(bench.label("Range 7").as_deref(), Some("Range 7.0 m"));
    bench.undo();
    assert_eq!(*bench.script::<GravityField>("Field").range, 3.0);
}

#[test]
fn the_time_slider_shows_any_moment_and_changes_nothing_that_is_saved() {
    let mut scene = sound();
    let lift = lift(&mut scene);
    let flag = PivotBuilder::new(at("Flag", [0.0, 1.0, 0.0])).build(&mut scene.graph);
    scene.graph.link_nodes(flag, lift);
    for (name, mode) in [("Star", ParallaxMode::Sky), ("Hill", ParallaxMode::Flat)] {
        let sprite = SpriteBuilder::new(at(name, [0.0, 0.0, 10.0])).build(&mut scene.graph);
        let layer = ParallaxLayer { mode: mode.into(), ..Default::default() };
        marker(&mut scene, at("Layer", [0.0; 3]).with_child(sprite), layer);
    }
    let bench = Bench::with_level(scene);
    let before = bench.saved();
    let shows = |name, point: [f32; 3]| {
        assert!(
            bench.place(name).metric_distance(&Vec3::from(point)) < 1e-3,
            "{}",
            bench.place(name)
        );
    };

    bench.set("Time slider", ScrollBarMessage::Value(5.0));
    shows("Flag", [3.0, 4.0, 8.0]);
    shows("Hill", [-5.0, 0.0, 10.0]);
    shows("Star", [-10.0 * 0.5_f32.sin(), 0.0, 10.0 * 0.5_f32.cos()]);
    assert!(!bench.with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes));
    assert!(bench.saved() == before);

    bench.set("Time slider", ScrollBarMessage::Value(0.0));
    shows("Flag", [0.0, 4.0, 8.0]);
    assert!(bench.saved() == before);
}

#[test]
fn a_click_picks_a_mover_where_the_time_slider_shows_it() {
    let bench = Bench(Desk::with_new_level());
    bench.choose("Add platform > Lift");
    bench.summary();
    let (lift, saved) = (bench.selection()[0], bench.stance(bench.selection()[0]));
    bench.select(bench.node("Spawn"));
    bench.set("Time slider", ScrollBarMessage::Value(4.0));
    let (shown, up) = bench.stance(lift);
    assert!((shown - saved.0).norm() > 5.9);

    bench.look(shown + up * 3.0 + Vec3::x() * 6.0, shown);
    Desk::drag(&bench, &[bench.pixel(shown)]);
    let picked = bench.selection()[0];
    assert!(bench.graph(move |graph, _| graph.traverse_handle_iter(lift).any(|it| it == picked)));
    bench.set("Time slider", ScrollBarMessage::Value(0.0));
    assert_eq!(bench.stance(lift), saved);
}

#[test]
fn a_number_typed_in_the_inspector_is_one_step_to_undo_and_redo() {
    let mut scene = sound();
    let shuttle = MovingPlatform { distance: 7.25.into(), ..Default::default() };
    deck(&mut scene, at("Lift", [0.0, 3.0, 8.0]).with_script(shuttle));
    let bench = Bench::with_level(scene);
    let distance = || *bench.script::<MovingPlatform>("Lift").distance;
    bench.select(bench.node("Lift"));
    bench.with(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let shows_it =
            |it: &UiNode| it.cast::<NumericUpDown<f32>>().is_some_and(|it| *it.value == 7.25);
        let (field, _) = ui.pair_iter().find(|(_, it)| shows_it(it)).unwrap();
        ui.send(field, NumericUpDownMessage::Value(9.0_f32));
    });
    bench.update(2);
    assert_eq!(distance(), 9.0);
    bench.undo();
    assert_eq!(distance(), 7.25);
    bench.redo();
    assert_eq!(distance(), 9.0);
}
