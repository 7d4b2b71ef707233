//! Builds the real inspector, without a window, for every script and node type of ours.

use crate::fixture::Fixture;
use fyrox::{
    core::reflect::Reflect,
    gui::{
        dropdown_list::{DropdownList, DropdownListMessage},
        inspector::{InspectorContext, InspectorContextArgs, PropertyFilter},
        text::Text,
    },
};
use fyroxed_base::plugins::inspector::{EditorEnvironment, InspectorPlugin};
use planetwalk_game::rules::Beacon;
use planetwalk_kit::{FieldShape, Sky};
use planetwalk_kit_editor::prelude::*;
use std::sync::{Arc, mpsc};
use strum::VariantNames;

/// Every script that the editor offers, the `Sky` node, and each variant that has fields of its
/// own.
fn samples(editor: &Editor) -> Vec<Box<dyn Reflect>> {
    let mut constructors = editor.engine.serialization_context.script_constructors.map();
    let scripts = (constructors.values_mut())
        .map(|script| Box::new((script.constructor)()) as Box<dyn Reflect>);
    let shapes = (FieldShape::VARIANTS.iter())
        .map(|name| Box::new(name.parse::<FieldShape>().unwrap()) as Box<dyn Reflect>);
    scripts.chain(shapes).chain([Box::new(Sky::default()) as _]).collect()
}

/// What the inspector shows in place of the editors that it lacks.
fn missing_editors(editor: &Editor, object: &dyn Reflect) -> Vec<String> {
    let environment = EditorEnvironment {
        resource_manager: editor.engine.resource_manager.clone(),
        serialization_context: editor.engine.serialization_context.clone(),
        dyn_type_constructors: editor.engine.dyn_type_constructors.clone(),
        available_animations: Vec::new(),
        sender: editor.message_sender.clone(),
        icon_request_sender: mpsc::channel().0,
        style: None,
    };
    let mut ui = UserInterface::default();
    let _inspector = InspectorContext::from_object(InspectorContextArgs {
        object,
        ctx: &mut ui.build_ctx(),
        definition_container: editor.property_editors.clone(),
        environment: Some(Arc::new(environment)),
        layer_index: 0,
        generate_property_string_values: false,
        filter: PropertyFilter::default(),
        name_column_width: 150.0,
        base_path: String::new(),
        has_parent_object: false,
    });
    (ui.pair_iter())
        .filter_map(|(_, widget)| Some(widget.cast::<Text>()?.text()))
        .filter(|text| text.contains("Editor Is Missing") || text.contains("Unable to create"))
        .collect()
}

/// The fields of our own types, at any depth, that have no doc comment to show as a tooltip.
fn find_undocumented(object: &dyn Reflect, found: &mut Vec<String>) {
    let owner = object.type_name();
    let is_ours = ["planetwalk", "editor"].iter().any(|prefix| owner.starts_with(prefix));
    object.fields_ref(&mut |fields| {
        // A node's `base` is the engine's.
        for field in fields.iter().filter(|field| field.name != "base") {
            if is_ours && field.doc.trim().is_empty() {
                found.push(format!("{owner}.{}", field.name));
            }
            find_undocumented(field.value.field_value_as_reflect(), found);
        }
    });
}

#[test]
fn every_field_has_a_property_editor_and_a_tooltip() {
    let missing = Fixture::empty().with(|editor| {
        let samples = samples(editor);
        for expected in ["RigidbodyWalker", "ParallaxLayer", "Planet"] {
            let offered = samples.iter().any(|sample| sample.type_name().ends_with(expected));
            assert!(offered, "the editor does not offer {expected}");
        }
        let mut missing = Vec::new();
        for sample in &samples {
            missing.extend(missing_editors(editor, sample.as_ref()));
            find_undocumented(sample.as_ref(), &mut missing);
        }
        missing
    });
    assert_eq!(missing, [""; 0]);
}

#[test]
fn a_field_with_no_property_editor_or_tooltip_is_detected() {
    use fyrox::core::reflect::prelude::*;

    #[derive(Clone, Debug, Default, Reflect)]
    struct Unregistered {}

    #[derive(Clone, Debug, Default, Reflect)]
    struct Undocumented {
        field: Unregistered,
    }

    let editors = Fixture::empty().with(|editor| missing_editors(editor, &Undocumented::default()));
    assert_eq!(editors.len(), 1);
    let mut missing = Vec::new();
    find_undocumented(&Undocumented::default(), &mut missing);
    assert_eq!(missing.len(), 1);
}

#[test]
fn the_scripts_are_listed_by_name_and_a_click_gives_the_one_that_is_named() {
    let editor = Fixture::with_new_level();
    let goal = editor.node("Goal");
    editor.select(goal);
    let list = editor.with(|editor| {
        let (ui, inspector) = (editor.ui(), editor.plugins.get::<InspectorPlugin>().inspector);
        let is_long =
            &mut |it: &UiNode| it.cast::<DropdownList>().is_some_and(|it| it.items.len() > 25);
        let (list, _) = ui.find(inspector, is_long).unwrap();
        ui.send(list, DropdownListMessage::Open);
        list
    });
    editor.update(3);
    let mut rows: Vec<_> = editor.with(move |editor| {
        let ui = editor.ui();
        let row = |&item: &Handle<UiNode>| {
            let name = ui.traverse_iter(item).find_map(|(_, it)| Some(it.cast::<Text>()?.text()));
            (ui.node(item).screen_bounds().center(), name.unwrap())
        };
        ui.try_get_of_type::<DropdownList>(list).unwrap().items.iter().map(row).collect()
    });
    rows.sort_by(|a, b| a.0.y.total_cmp(&b.0.y));
    assert!(rows.is_sorted_by_key(|(_, name)| name.to_lowercase()), "{rows:?}");
    editor.drag(&[rows.iter().find(|(_, name)| name.starts_with("Beacon")).unwrap().0]);
    editor.script::<Beacon>(goal);
}
