//! Changing a planet in the editor.

use crate::{desk::Desk, hands::Vec3};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    gui::{
        UiNode,
        inspector::Inspector,
        numeric::{NumericUpDown, NumericUpDownMessage},
        text::Text,
    },
    scene::{mesh::Mesh, node::Node},
};
use fyroxed_base::plugins::inspector::InspectorPlugin;
use planetwalk_kit::{FieldShape, GravityField};

/// Enters a number in the first field of this name.
fn enter(desk: &Desk, field: &'static str, value: f32) {
    desk.with(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let row = (ui.traverse_iter(inspector))
            .filter_map(|(_, widget)| widget.cast::<Inspector>())
            .flat_map(|nested| &nested.context().entries)
            .find(|row| row.property_name == field)
            .expect("the Inspector has no such field");
        let is_number = &mut |widget: &UiNode| widget.cast::<NumericUpDown<f32>>().is_some();
        let (number, _) = ui.find(row.property_editor, is_number).unwrap();
        ui.send(number, NumericUpDownMessage::Value(value));
    });
    desk.update(2);
}

/// The radius of a planet's field, and how far its mesh reaches along X.
fn sizes(desk: &Desk, planet: Handle<Node>) -> (f32, f32) {
    desk.graph(move |graph, _| {
        let field = graph[planet].try_get_script::<GravityField>().unwrap();
        let FieldShape::Sphere { radius } = *field.shape else { panic!("it is not a ball") };
        let (_, ground) = graph.find_by_name(planet, "Ground").unwrap();
        assert!(ground.cast::<Mesh>().is_some());
        (radius, ground.local_bounding_box().max.x)
    })
}

#[test]
fn the_inspector_resizes_the_mesh_the_collider_and_the_field_together() {
    let desk = Desk::with_new_level();
    let planet = desk.node("Planet");
    let before = sizes(&desk, planet);
    desk.select(planet);
    desk.one_step("a new radius", || enter(&desk, "radius", 35.0));
    let (field, mesh) = sizes(&desk, planet);
    assert!(field == 35.0 && (34.0..45.0).contains(&mesh), "{field} {mesh}");

    desk.look(Vec3::x() * 60.0, Vec3::zeros());
    desk.choose("Add rule object > Beacon");
    let (at, _) = desk.stance(desk.node("Beacon"));
    assert!((34.0..38.5).contains(&at.x), "the solid ground is at {at}");

    desk.undo();
    desk.undo();
    assert_eq!(sizes(&desk, planet), before);
    desk.redo();
    desk.check_it_survives_a_reload();
    assert_eq!(sizes(&desk, desk.node("Planet")).0, 35.0);
}

#[test]
fn each_look_is_one_step_and_survives_a_reload() {
    let desk = Desk::with_new_level();
    desk.select(desk.node("Ground"));
    // A new level has the first look already.
    for item in desk.menu().iter().rev().filter(|path| path.starts_with("Planet look")) {
        desk.one_step(item, || desk.choose(item));
    }
    desk.check_it_survives_a_reload();
}

#[test]
fn undoing_a_new_seed_brings_back_the_old_ground() {
    let desk = Desk::with_new_level();
    let planet = desk.node("Planet");
    let before = sizes(&desk, planet);
    desk.choose("Planet look > Next seed");
    assert!(desk.dismiss_notice().unwrap().contains("Select a planet"));
    desk.select(planet);
    desk.choose("Planet look > Next seed");
    assert_ne!(sizes(&desk, planet), before);
    desk.undo();
    assert_eq!(sizes(&desk, planet), before);
}

#[test]
fn the_inspector_shows_the_scripts_of_the_node_that_is_selected_now() {
    let desk = Desk::with_new_level();
    desk.select(desk.node("Planet"));
    desk.choose("Add platform > Lift");
    desk.update(6);
    let in_view: Vec<_> = desk.with(|editor| {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        (ui.traverse_iter(inspector))
            .filter(|(_, widget)| widget.clip_bounds().contains(widget.screen_bounds().center()))
            .filter_map(|(_, widget)| Some(widget.cast::<Text>()?.text()))
            .collect()
    });
    assert!(in_view.iter().any(|text| text == "MovingPlatform"), "{in_view:?}");
    assert!(in_view.iter().all(|text| text != "Planet"), "{in_view:?}");
}
