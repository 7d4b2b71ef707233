//! A new level that can be played as it is.

use crate::tool::ToolResult;
use fyrox::asset::manager::ResourceManager;
use planetwalk_game::{
    build::{
        self, BuildError, Builder,
        sky::{SkyBuilder, SkyLayer},
    },
    planet::Planet,
    rules::LevelInfo,
};
use planetwalk_kit_editor::prelude::*;
use std::path::PathBuf;

const TOWARD_SUN: Vec3 = Vec3::new(0.5, 0.75, -0.45);
/// Directions from the planet's centre, along its trail.
const START: Vec3 = Vec3::new(0.0, 1.0, -0.2);
const GOAL: Vec3 = Vec3::new(0.0, 1.0, 0.3);

/// Opens a new level under the first free name in the levels' folder. The file is written when it
/// is saved or played.
pub fn new_level(editor: &mut Editor) -> ToolResult {
    let scene = template(&editor.engine.resource_manager)?;
    let path = free_level_path(editor);
    editor.message_sender.send(Message::AddScene { scene, path });
    Ok(())
}

/// A name in the levels' folder that no file and no open scene has.
pub fn free_level_path(editor: &mut Editor) -> PathBuf {
    let is_open =
        |path: &PathBuf| editor.scenes.iter().any(|open| open.path.as_ref() == Some(path));
    let mut paths = (1..).map(|number| PathBuf::from(format!("data/levels/level_{number}.rgs")));
    let path = paths.find(|path| !path.exists() && !is_open(path)).unwrap_or_default();
    // The view of an earlier level of this name would be of no use.
    editor.settings.scene_settings.remove(&path);
    path
}

fn template(resources: &ResourceManager) -> Result<Scene, BuildError> {
    let mut scene = build::empty_level();
    let root = scene.graph.get_root();
    scene.graph[root].set_name("Level");
    scene.graph[root].add_script(LevelInfo::default());

    let mut skies = SkyBuilder::new(&mut scene.graph, resources);
    let sky = skies.night(TOWARD_SUN);
    let planets = skies.ready_layer(sky, SkyLayer::Planets);
    scene.graph[planets].set_rotation_angles(-0.2, 0.55, -0.25);

    let mut builder = Builder { scene: &mut scene, resources };
    builder.sun(TOWARD_SUN)?;
    let node = builder.planet(Vec3::zeros())?;
    let mut planet = Planet::default();
    if let Some(script) = builder.scene.graph[node].try_get_script_mut::<Planet>() {
        script.trail.set_value_and_mark_modified(true);
        script.reset_scatter();
        planet.clone_from(script);
    }
    let on_trail = |toward: Vec3| {
        let at = planet.ground_under(toward * *planet.radius);
        build::upright(at, at.normalize(), Vec3::z())
    };
    builder.goal(on_trail(GOAL))?;
    builder.spawn(on_trail(START))?;
    builder.runner(on_trail(START))?;
    Ok(scene)
}
