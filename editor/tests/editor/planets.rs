//! Changing a planet in the editor.

use crate::fixture::Fixture;
use fyrox::{
    gui::text::Text,
    scene::mesh::{
        Mesh,
        buffer::{VertexAttributeUsage, VertexReadTrait},
    },
};
use fyroxed_base::{plugins::inspector::InspectorPlugin, scene::commands::graph::LinkNodesCommand};
use planetwalk_kit::{FieldShape, GravityField};
use planetwalk_kit_editor::prelude::*;
use std::collections::HashSet;

/// The radius of a planet's field, and how far its mesh reaches along X.
fn sizes(editor: &Fixture, planet: Handle<Node>) -> (f32, f32) {
    editor.graph(move |graph, _| {
        let field = graph[planet].try_get_script::<GravityField>().unwrap();
        let FieldShape::Sphere { radius } = *field.shape else { panic!("it is not a ball") };
        let (_, ground) = graph.find_by_name(planet, "Ground").unwrap();
        assert!(ground.cast::<Mesh>().is_some());
        (radius, ground.local_bounding_box().max.x)
    })
}

#[test]
fn the_inspector_resizes_the_mesh_the_collider_and_the_field_together() {
    let editor = Fixture::with_new_level();
    let planet = editor.node("Planet");
    let before = sizes(&editor, planet);
    editor.select(planet);
    editor.assert_one_step("a new radius", || editor.enter_number("radius", 35.0));
    let (field, mesh) = sizes(&editor, planet);
    assert!(field == 35.0 && (34.0..45.0).contains(&mesh), "{field} {mesh}");

    editor.look(Vec3::x() * 60.0, Vec3::zeros());
    editor.choose("Add rule object > Beacon");
    let (at, _) = editor.pose(editor.node("Beacon"));
    assert!((34.0..38.5).contains(&at.x), "the solid ground is at {at}");

    editor.undo();
    editor.undo();
    assert_eq!(sizes(&editor, planet), before);
    editor.redo();
    editor.assert_survives_reload();
    assert_eq!(sizes(&editor, editor.node("Planet")).0, 35.0);
}

#[test]
fn each_look_is_one_step_and_survives_a_reload() {
    let editor = Fixture::with_new_level();
    editor.select(editor.node("Ground"));
    // A new level has the first look already.
    for item in editor.menu("Planet look").iter().rev() {
        editor.assert_one_step(item, || editor.choose(item));
    }
    editor.assert_survives_reload();
}

#[test]
fn undoing_a_new_seed_brings_back_the_old_ground() {
    let editor = Fixture::with_new_level();
    let planet = editor.node("Planet");
    let before = sizes(&editor, planet);
    editor.choose("Planet look > Next seed");
    assert!(editor.dismiss_notice().contains("Select a planet"));
    editor.select(planet);
    editor.choose("Planet look > Next seed");
    assert_ne!(sizes(&editor, planet), before);
    editor.undo();
    assert_eq!(sizes(&editor, planet), before);
}

#[test]
fn the_inspector_shows_the_scripts_of_the_node_that_is_selected_now() {
    let editor = Fixture::with_new_level();
    editor.select(editor.node("Planet"));
    editor.choose("Add platform > Lift");
    editor.update(6);
    let in_view: Vec<_> = editor.with(|editor| {
        let ui = editor.ui();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        (ui.traverse_iter(inspector))
            .filter(|(_, widget)| widget.clip_bounds().contains(widget.screen_bounds().center()))
            .filter_map(|(_, widget)| Some(widget.cast::<Text>()?.text()))
            .collect()
    });
    assert!(in_view.iter().any(|text| text == "MovingPlatform"), "{in_view:?}");
    assert!(in_view.iter().all(|text| text != "Planet"), "{in_view:?}");
}

#[test]
fn moving_the_ground_under_another_node_and_undoing_leaves_one_ground() {
    let editor = Fixture::with_new_level();
    let (ground, goal, before) = (editor.node("Ground"), editor.node("Goal"), editor.snapshot());
    editor.with(move |it| it.message_sender.do_command(LinkNodesCommand::new(ground, goal)));
    editor.update(40);
    editor.undo();
    editor.update(40);
    assert_eq!(
        (editor.snapshot().len(), editor.parent(ground)),
        (before.len(), editor.node("Planet"))
    );
    assert_eq!(editor.mistakes(), [""; 0]);
}

#[test]
fn placing_something_on_a_small_moon_moves_none_of_its_trees() {
    let editor = Fixture::with_new_level();
    editor.look(Vec3::new(80.0, 0.0, -29.0), Vec3::x() * 80.0);
    editor.choose("Add planet > Ball");
    editor.update(3);
    let moon = editor.selection()[0];
    let corners = || -> HashSet<[u32; 3]> {
        editor.graph(move |graph, _| {
            let mut corners = HashSet::new();
            let parts = graph
                .traverse_iter(moon)
                .filter(|(_, part)| ["Ground", "Dressing"].contains(&part.name()));
            for surface in parts.flat_map(|(_, part)| part.as_mesh().surfaces()) {
                for vertex in surface.data_ref().data_ref().vertex_buffer.iter() {
                    let at = vertex.read_3_f32(VertexAttributeUsage::Position).unwrap();
                    corners.insert(at.map(f32::to_bits).into());
                }
            }
            corners
        })
    };
    let before = corners();
    editor.choose("Add platform > Block");
    editor.update(3);
    let after = corners();
    assert!(after.len() > before.len() / 2 && after.len() < before.len(), "nothing was cleared");
    assert_eq!(after.difference(&before).count(), 0);
}
