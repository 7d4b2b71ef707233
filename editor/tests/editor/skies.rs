//! The tools for skies.

use crate::{desk::Desk, hands::Vec3};
use fyrox::{
    core::{math::ray::Ray, pool::Handle},
    gui::{
        message::OsEvent,
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::node::Node,
};
use fyroxed_base::{asset::item::AssetItemBuilder, message::Message};
use planetwalk_kit::LayerRay;

/// Far enough from the middle of the sky for parallax to matter, with no planet in view.
const EYE: Vec3 = Vec3::new(30.0, 40.0, 0.0);
const AHEAD: Vec3 = Vec3::new(0.0, 0.2, 1.0);

fn under_the_sky() -> Desk {
    let desk = Desk::with_new_level();
    desk.look(EYE, EYE + AHEAD);
    desk
}

fn is_seen_toward(desk: &Desk, sprite: Handle<Node>, direction: Vec3) -> bool {
    desk.graph(move |graph, _| {
        let ray = LayerRay::new(graph, graph[sprite].parent(), &Ray::new(EYE, direction)).unwrap();
        let at = **graph[sprite].local_transform().position();
        ray.meet(at).is_some_and(|met| (met - at).norm() < 0.005 * at.norm())
    })
}

#[test]
fn each_sky_item_is_one_step_and_survives_a_reload() {
    let desk = under_the_sky();
    let menu = desk.menu();
    let run = |group: &str| {
        let items: Vec<_> = menu.iter().filter(|path| path.starts_with(group)).collect();
        assert!(!items.is_empty(), "the menu lacks {group}");
        items.into_iter().for_each(|item| desk.one_step(item, || desk.choose(item)));
    };
    run("Add sky layer");
    run("Add sprite");
    run("Swap picture");
    desk.one_step("copying", || desk.choose("Scatter sprites > Copies of the selection"));
    desk.select(desk.node("Moons"));
    for item in menu.iter().filter(|path| path.starts_with("Scatter") && !path.contains("Copies")) {
        desk.one_step(item, || desk.choose(item));
    }
    desk.check_it_survives_a_reload();
}

#[test]
fn a_sprite_brings_its_own_layer_and_sky_if_there_are_none() {
    let desk = Desk::empty();
    desk.send(Message::NewScene);
    desk.look(EYE, EYE + AHEAD);
    desk.one_step("a first sprite", || desk.choose("Add sprite > Planets > Moon"));
    let (moon, sky) = (desk.node("Moon"), desk.node("Sky"));
    assert_eq!(desk.graph(move |graph, _| graph[graph[moon].parent()].parent()), sky);
}

#[test]
fn a_sprite_arrives_in_the_middle_of_the_view_and_follows_a_drag() {
    for layer in ["Dust", "Flat Clouds"] {
        let desk = under_the_sky();
        desk.choose(&format!("Add sky layer > {layer}"));
        desk.choose("Add sprite > Debris > Rock");
        let rock = desk.selection()[0];
        assert!(is_seen_toward(&desk, rock, AHEAD), "{layer}");

        desk.select(desk.node("Goal"));
        desk.choose("Place on surface");
        let aside = Vec3::new(0.4, 0.5, 1.0);
        let pixels = [AHEAD, aside].map(|direction| desk.pixel(EYE + direction * 50.0));
        desk.one_step("a drag", || desk.drag(&pixels));
        assert_eq!(desk.selection(), [rock], "{layer}");
        assert!(is_seen_toward(&desk, rock, aside), "{layer}");
    }
}

#[test]
fn a_scatter_reaches_every_side_of_the_sky() {
    let desk = under_the_sky();
    desk.choose("Scatter sprites > Planets");
    let layer = desk.selection()[0];
    let ways: Vec<_> = desk.graph(move |graph, _| {
        graph[layer].children().iter().map(|&it| graph[it].global_position().normalize()).collect()
    });
    for side in [Vec3::x(), Vec3::y(), Vec3::z()].into_iter().flat_map(|axis| [axis, -axis]) {
        assert!(ways.iter().any(|way| way.dot(&side) > 0.6), "nothing is toward {side}");
    }
}

#[test]
fn a_texture_dropped_on_a_sprite_replaces_its_picture() {
    let desk = under_the_sky();
    desk.choose("Add sprite > Debris > Rock");
    let rock = desk.selection()[0];
    desk.input(OsEvent::CursorMoved { position: desk.pixel(EYE + AHEAD * 50.0) });
    desk.one_step("a drop", || {
        desk.with(|editor| {
            let ui = editor.engine.user_interfaces.first_mut();
            let item =
                AssetItemBuilder::new(WidgetBuilder::new()).with_path("data/sky/hills.png").build(
                    editor.engine.resource_manager.clone(),
                    editor.message_sender.clone(),
                    &mut ui.build_ctx(),
                );
            ui.post(editor.scene_viewer.frame(), WidgetMessage::Drop(item.to_base()));
        });
    });
    assert_eq!(desk.node("hills"), rock);
    desk.check_it_survives_a_reload();
}
