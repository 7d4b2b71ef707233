//! The items of the Planetwalk menu, and the tool that each runs.

use crate::{
    add::{self, Object},
    camera,
    place_mode::PlaceMode,
    placement, play,
    sky::{self, Picture},
    tool::{Aim, ToolContext, ToolError, ToolResult},
};
use fyrox::gui::message::KeyCode;
use planetwalk_game::{
    build::{
        Landmark,
        sky::{SkyLayer, SkyTheme},
    },
    planet::Look,
};
use planetwalk_kit_editor::{prelude::*, start_connecting};
use strum::IntoEnumIterator;

pub type Action = Box<dyn Fn(&mut Editor, Aim) -> ToolResult>;

pub enum Entry {
    Item(&'static str, Action),
    /// An item with a key that works while the pointer is over the scene, and the key's label.
    Shortcut(&'static str, (KeyCode, &'static str), Action),
    /// An item with the label of a key that something else handles.
    Labelled(&'static str, &'static str, Action),
    Group(&'static str, Vec<Entry>),
    Separator,
}

pub fn all() -> Vec<Entry> {
    use Entry::{Group, Item, Labelled, Separator, Shortcut};
    let worlds = (add::WORLDS.iter())
        .map(|&(name, build)| Item(name, tool(move |ctx| add::add_world(ctx, build))));
    let mut looks = each(|ctx, look: Look| {
        add::change_planets(ctx, "Change planet look", |planet| planet.dress(look))
    });
    looks.extend([Separator, Item("Next seed", tool(add::reseed_planets))]);
    let mut scatters = each(sky::scatter);
    scatters.extend([Separator, Item("Copies of the selection", tool(sky::scatter_copies))]);
    vec![
        Item("New level", Box::new(|editor, _| add::new_level(editor))),
        Separator,
        Group("Add planet", worlds.collect()),
        Group("Add platform", objects(add::platforms())),
        Group("Add surface", objects(add::surfaces())),
        Group("Add switch", objects(add::switches())),
        Group("Add powered object", objects(add::powered_objects())),
        Group("Add player", objects(add::players())),
        Group("Add rule object", objects(add::rule_objects())),
        Group("Add scenery", objects(Landmark::iter().map(Object::scenery))),
        Group("Planet look", looks),
        Separator,
        Group("Add sky layer", each::<SkyLayer>(sky::add_layer)),
        Group("Add sprite", pictures(sky::add_sprite)),
        Group("Scatter sprites", scatters),
        Group("Swap picture", pictures(sky::swap_picture)),
        Separator,
        Shortcut("Place on surface", (KeyCode::Digit7, "7"), Box::new(enter_place_mode)),
        // The key is the kit's, and works without this menu.
        Labelled("Connect", "8", Box::new(enter_connect_mode)),
        Shortcut("Stand upright", (KeyCode::KeyU, "U"), tool(placement::stand_upright)),
        Shortcut(
            "Level camera",
            (KeyCode::KeyL, "L"),
            Box::new(|it, _| camera::level_to_gravity(it)),
        ),
        Item("Reset camera tilt", Box::new(|editor, _| camera::level_to_world(editor))),
        Separator,
        Shortcut("Play from here", (KeyCode::F6, "F6"), Box::new(play::from_here)),
    ]
}

/// An action that works on the open level.
fn tool(run: impl Fn(&mut ToolContext) -> ToolResult + 'static) -> Action {
    Box::new(move |editor, aim| run(&mut ToolContext::of(editor, aim)?))
}

fn objects(objects: impl IntoIterator<Item = Object>) -> Vec<Entry> {
    objects.into_iter().map(|it| Entry::Item(it.name, tool(move |ctx| it.add(ctx)))).collect()
}

/// An item for each variant of an enum.
fn each<T: IntoEnumIterator + Copy + Into<&'static str> + 'static>(
    run: fn(&mut ToolContext, T) -> ToolResult,
) -> Vec<Entry> {
    T::iter().map(|kind| Entry::Item(kind.into(), tool(move |ctx| run(ctx, kind)))).collect()
}

fn pictures(run: fn(&mut ToolContext, Picture) -> ToolResult) -> Vec<Entry> {
    let item =
        |&art| Entry::Item(Into::into(art), tool(move |ctx| run(ctx, Picture::BuiltIn(art))));
    let group = |it: SkyTheme| Entry::Group(it.into(), it.pictures().iter().map(item).collect());
    SkyTheme::iter().map(group).collect()
}

fn enter_connect_mode(editor: &mut Editor, _: Aim) -> ToolResult {
    editor.scene().ok_or(ToolError::NoLevel)?;
    start_connecting(editor);
    Ok(())
}

fn enter_place_mode(editor: &mut Editor, _: Aim) -> ToolResult {
    editor.scene().ok_or(ToolError::NoLevel)?;
    editor.message_sender.send(Message::SetInteractionMode(PlaceMode::ID));
    Ok(())
}
