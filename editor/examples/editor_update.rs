//! The editor's half of `./run bench editor_update`, which starts it.
//!
//! It opens the first level with 1,000 more objects in it, and no window. For each line that it
//! reads, `ours` or `stock`, it prints the nanoseconds of an update with or without our editor
//! plugins.

use editor::Headless;
use fyrox::core::algebra::Vector3;
use fyroxed_base::{
    FIXED_TIMESTEP, plugin::EditorPluginsContainer, plugins::inspector::InspectorPlugin,
};
use planetwalk_game::{
    LevelFolder,
    build::{Builder, Landmark, Pose, Travel},
};
use planetwalk_kit_editor::prelude::*;
use std::{
    cell::RefCell,
    error::Error,
    io,
    ops::Range,
    path::Path,
    thread,
    time::{Duration, Instant},
};

const OBJECTS: usize = 1000;
/// Enough for each round to include the work that is done only twice a second.
const UPDATES_A_ROUND: u32 = 30;

thread_local!(static REMOVED: RefCell<Vec<Option<Box<dyn EditorPlugin>>>> = RefCell::default());

fn main() -> Result<(), Box<dyn Error>> {
    let editor = Headless::start(Path::new("data"), editor::editor)?;
    editor.load(LevelFolder::in_data(Path::new("data")).first()?);
    editor.with(fill);
    editor.update(10);
    editor.wait_for("the checks", |editor| !editor.is_in_preview_mode());

    for side in io::stdin().lines() {
        let is_ours = side? == "ours";
        editor.with(move |editor| enable_our_plugins(&mut editor.plugins, is_ours));
        let pauses = [(); UPDATES_A_ROUND as usize + 1].map(|()| editor.with(pause));
        let updates = pauses.windows(2).map(|pair| pair[1].start - pair[0].end);
        println!("{}", (updates.sum::<Duration>() / UPDATES_A_ROUND).as_nanos());
    }
    Ok(())
}

/// Waits out a frame, so that the editor is late and starts the next update at once.
fn pause(_: &mut Editor) -> Range<Instant> {
    let start = Instant::now();
    thread::sleep(Duration::from_secs_f32(FIXED_TIMESTEP));
    start..Instant::now()
}

/// Our plugins come after the last stock plugin. The editor skips an empty place in its list.
fn enable_our_plugins(plugins: &mut EditorPluginsContainer, is_on: bool) {
    let is_last_stock = |it: &Option<Box<dyn EditorPlugin>>| {
        it.as_deref().is_some_and(|it| it.as_any().is::<InspectorPlugin>())
    };
    let first = plugins.0.iter().position(is_last_stock).expect("the editor has an inspector") + 1;
    REMOVED.with_borrow_mut(|removed| {
        if is_on != removed.is_empty() {
            let ours = plugins.0[first..].iter_mut();
            match is_on {
                false => removed.extend(ours.map(Option::take)),
                true => ours.zip(removed.drain(..)).for_each(|(place, plugin)| *place = plugin),
            }
        }
    });
}

/// A fifth each of moving platforms, ledges, crates, trees and stardust.
fn fill(editor: &mut Editor) {
    let (open, _) = editor.scene().expect("a level is open");
    let (scene, root) = (open.scene, open.scene_content_root);
    let engine = &mut editor.engine;
    let mut add = Builder { scene: &mut engine.scenes[scene], resources: &engine.resource_manager };
    for n in 0..OBJECTS {
        let cell = Vector3::new(n % 10, n / 10 % 10, n / 100).cast::<f32>();
        let pose = Pose::from(cell * 9.0 + Vector3::new(-40.0, 90.0, -40.0));
        let node = match n % 5 {
            0 => add.moving_platform(pose, Vector3::x(), Travel::BackAndForth(4.0)),
            1 => add.ledge(pose),
            2 => add.wooden_crate(pose),
            3 => add.landmark(Landmark::Tree, pose),
            _ => add.stardust(pose),
        };
        add.scene.graph.link_nodes(node.expect("the prefabs load"), root);
    }
    editor.message_sender.send(Message::ForceSync);
}
