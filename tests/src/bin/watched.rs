//! The game, for the tests that start it as a process. Cargo keeps only a package's own programs
//! fresh for its tests, so they cannot use `planetwalk` itself.
//!
//! It differs in one thing: with `PLANETWALK_WATCH` set, each tick prints a line of numbers: the
//! count of scenes started, whether the player is grounded, their feet, and where the camera looks.

use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::Scene,
};
use planetwalk_kit::Character;
use std::{env, process::ExitCode};

#[derive(Clone, Debug, Default, Visit, Reflect)]
struct Watcher {
    scene: Handle<Scene>,
    starts: u32,
}

impl Plugin for Watcher {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        for (handle, scene) in context.scenes.pair_iter().filter(|(_, s)| *s.enabled) {
            self.starts += u32::from(handle != self.scene);
            self.scene = handle;
            let player = Character::all(&scene.graph).next();
            let camera = scene.graph.linear_iter().find(|node| node.is_camera());
            if let Some((player, camera)) = player.zip(camera) {
                let (feet, look) = (player.feet(), camera.look_vector().normalize());
                print!("{} {} ", self.starts, u8::from(player.is_grounded()));
                print!("{} {} {} ", feet.x, feet.y, feet.z);
                println!("{} {} {}", look.x, look.y, look.z);
            }
        }
        Ok(())
    }
}

fn main() -> ExitCode {
    executor::main_with(|executor| {
        if env::var_os("PLANETWALK_WATCH").is_some() {
            executor.add_plugin(Watcher::default());
        }
    })
}
