//! The game, for the tests that start it as a process. Cargo keeps only a package's own programs
//! fresh for its tests, so they cannot use `planetwalk` itself.
//!
//! With `PLANETWALK_WATCH` set, each tick prints a line of numbers: the count of scenes started,
//! whether the player is grounded, their feet, and where the camera looks. `PLANETWALK_PANIC` names
//! a moment at which to panic.

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, ResourceLoader},
    },
    core::{
        TypeUuidProvider, Uuid,
        pool::{Handle, Pool},
        reflect::prelude::*,
        visitor::prelude::*,
    },
    plugin::{Plugin, PluginContext, error::GameResult},
    resource::texture::{Texture, loader::TextureLoader},
    scene::Scene,
};
use planetwalk_kit::Character;
use std::{env, path::PathBuf, process::ExitCode, sync::Arc};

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
                println!("{} {} {} {} {} {}", feet.x, feet.y, feet.z, look.x, look.y, look.z);
            }
        }
        Ok(())
    }
}

/// Panics as the window opens, or as a texture loads.
#[derive(Clone, Debug, Visit, Reflect)]
struct Panicker {
    is_in_engine: bool,
}

impl Plugin for Panicker {
    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        panic!("as asked")
    }
}

impl ResourceLoader for Panicker {
    fn extensions(&self) -> &[&str] {
        &["png"]
    }

    fn data_type_uuid(&self) -> Uuid {
        Texture::type_uuid()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        if self.is_in_engine {
            Pool::<u8>::new().free(Handle::<u8>::NONE);
        }
        panic!("as asked")
    }
}

fn main() -> ExitCode {
    executor::main_with(|executor| {
        if env::var_os("PLANETWALK_WATCH").is_some() {
            executor.add_plugin(Watcher::default());
        }
        match env::var("PLANETWALK_PANIC").as_deref() {
            Ok("opening") => executor.add_plugin(Panicker { is_in_engine: false }),
            Ok(when) => {
                let (loaders, is_in_engine) =
                    (&executor.resource_manager.state().loaders, when != "loading");
                loaders.lock().try_replace::<TextureLoader, _>(Panicker { is_in_engine });
            }
            Err(_) => {}
        }
    })
}
