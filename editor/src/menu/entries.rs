//! The items of the Planetwalk menu, and the tool that each runs.

use crate::{
    add::{self, Object, Trail},
    camera,
    own_files::FileKind,
    place_mode::PlaceMode,
    placement, play, pointing,
    sky::{self, Picture},
    tool::{Aim, ToolContext, ToolError, ToolResult},
};
use fyrox::gui::message::KeyCode;
use planetwalk_game::{
    build::{
        CreatureKind, Landmark,
        sky::{SkyLayer, SkyTheme},
    },
    planet::Look,
};
use planetwalk_kit_editor::{duplicate, prelude::*, start_connecting};
use std::{path::Path, rc::Rc};
use strum::IntoEnumIterator;

pub type Action = Rc<dyn Fn(&mut Editor, Aim) -> ToolResult>;
pub type FileTool = fn(&mut ToolContext, &Path) -> ToolResult;

pub enum Entry {
    Item(&'static str, Action),
    /// An item with a key, and the key's label.
    Shortcut(&'static str, (KeyCode, &'static str), Action),
    /// An item with the label of a key that something else handles.
    Labelled(&'static str, &'static str, Action),
    /// An item that waits for a click in the scene, unless it is chosen at the pointer.
    Pick(&'static str, Pick),
    /// An item for each of the designer's files of a kind.
    Files(&'static str, FileKind, FileTool),
    Group(&'static str, Vec<Entry>),
    Separator,
}

#[derive(Clone, Copy)]
pub struct Pick {
    /// Shown over the scene until the click.
    pub prompt: &'static str,
    /// Says what is wrong with the selection, before the click is asked for.
    pub check: fn(&ToolContext) -> ToolResult,
    pub run: fn(&mut ToolContext) -> ToolResult,
}

/// The menu that a right click in the scene opens. Its tools aim at that place.
pub fn at_pointer() -> Vec<Entry> {
    let mut entries = adding();
    entries.push(Entry::Separator);
    entries.extend(pointing());
    entries.extend([Entry::Separator, Entry::Item("Play from here", Rc::new(play::from_here))]);
    entries
}

fn adding() -> Vec<Entry> {
    use Entry::{Files, Group, Item, Separator};
    let worlds = (add::WORLDS.iter())
        .map(|&(name, build)| Item(name, tool(move |ctx| add::add_world(ctx, build))));
    let mut rules = objects(add::rule_objects());
    rules.push(Separator);
    for (name, trail) in [("Row of stardust", Trail::ROW), ("Arc of stardust", Trail::ARC)] {
        rules.push(Item(name, tool(move |ctx| trail.add(ctx))));
    }
    vec![
        Group("Add planet", worlds.collect()),
        Group("Add platform", objects(add::platforms())),
        Group("Add surface", objects(add::surfaces())),
        Group("Add switch", objects(add::switches())),
        Group("Add powered object", objects(add::powered_objects())),
        Group("Add player", objects(add::players())),
        Group("Add rule object", rules),
        Group("Add scenery", objects(Landmark::iter().map(Object::scenery))),
        Group("Add creature", objects(CreatureKind::iter().map(Object::creature))),
        Separator,
        Files("Planet from model", FileKind::Model, add::add_own_planet),
        Files("Prop from model", FileKind::Model, add::add_own_prop),
    ]
}

fn pointing() -> [Entry; 3] {
    let waypoint = Pick {
        prompt: "Click where the platform is to go next.",
        check: |ctx| pointing::selected_platform(ctx).map(drop),
        run: pointing::add_waypoint,
    };
    let target = Pick {
        prompt: "Click where the pad is to throw the player.",
        check: |ctx| pointing::selected_pad(ctx).map(drop),
        run: pointing::set_pad_target,
    };
    let orbit = Pick {
        prompt: "Click what the selection is to orbit.",
        check: |ctx| pointing::selected_satellite(ctx).map(drop),
        run: pointing::orbit,
    };
    [
        Entry::Pick("Add waypoint", waypoint),
        Entry::Pick("Pick pad's target", target),
        Entry::Pick("Orbit this", orbit),
    ]
}

/// The menu in the menu bar.
pub fn all() -> Vec<Entry> {
    use Entry::{Files, Group, Item, Labelled, Separator, Shortcut};
    let mut looks = each(|ctx, look: Look| {
        add::change_planets(ctx, "Change planet look", |planet| planet.dress(look))
    });
    looks.extend([Separator, Item("Next seed", tool(add::reseed_planets))]);
    let mut scatters = each(sky::scatter);
    scatters.extend([Separator, Item("Copies of the selection", tool(sky::scatter_copies))]);
    let mut entries =
        vec![Item("New level", Rc::new(|editor, _| add::new_level(editor))), Separator];
    entries.extend(adding());
    entries.extend([
        Files("Panorama as sky", FileKind::Picture, sky::set_panorama),
        Files("Music from file", FileKind::Sound, add::set_music),
        Separator,
        Group("Planet look", looks),
        Group("Add sky layer", each::<SkyLayer>(sky::add_layer)),
        Group("Add sprite", pictures(sky::add_sprite)),
        Group("Scatter sprites", scatters),
        Group("Swap picture", pictures(sky::swap_picture)),
        Separator,
        Shortcut("Place on surface", (KeyCode::Digit7, "7"), Rc::new(enter_place_mode)),
        // The key is the kit's, and works without this menu.
        Labelled("Connect", "8", Rc::new(enter_connect_mode)),
    ]);
    entries.extend(pointing());
    entries.extend([
        Labelled("Duplicate", "Ctrl+D", Rc::new(duplicate_selection)),
        Shortcut("Stand upright", (KeyCode::KeyU, "U"), tool(placement::stand_upright)),
        Shortcut(
            "Level camera",
            (KeyCode::KeyL, "L"),
            Rc::new(|it, _| camera::level_to_gravity(it)),
        ),
        Item("Reset camera tilt", Rc::new(|editor, _| camera::level_to_world(editor))),
        Separator,
        Shortcut("Play from here", (KeyCode::F6, "F6"), Rc::new(play::from_here)),
        Item("Publishing settings", tool(add::show_publishing)),
    ]);
    entries
}

/// An action that works on the open level.
pub fn tool(run: impl Fn(&mut ToolContext) -> ToolResult + 'static) -> Action {
    Rc::new(move |editor, aim| run(&mut ToolContext::of(editor, aim)?))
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

fn duplicate_selection(editor: &mut Editor, _: Aim) -> ToolResult {
    editor.scene().ok_or(ToolError::NoLevel)?;
    duplicate(editor).ok_or(ToolError::NothingSelected("what is to be duplicated"))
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
