//! The game, for the tests that start it as a process. Cargo keeps only a package's own programs
//! fresh for its tests, so they cannot use `planetwalk` itself.
//!
//! With `PLANETWALK_WATCH` set, each tick prints a line of numbers: the count of scenes started,
//! whether the player is grounded, their feet, and where the camera looks. Each frame prints `frame`
//! and the count of blocks on the heap. `PLANETWALK_PANIC` names a moment at which to panic.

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
use std::{
    alloc::{GlobalAlloc, Layout, System},
    env,
    path::PathBuf,
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread,
};

struct CountedHeap(AtomicU32);

#[global_allocator]
static HEAP: CountedHeap = CountedHeap(AtomicU32::new(0));

// SAFETY: it passes every call on to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountedHeap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(1, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(1, Relaxed);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(1, Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect)]
struct Watcher {
    scene: Handle<Scene>,
    starts: u32,
}

impl Plugin for Watcher {
    fn before_rendering(&mut self, _: PluginContext) -> GameResult {
        println!("frame {}", HEAP.0.load(Relaxed));
        Ok(())
    }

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

/// Panics on a thread of the name that reads the pads.
#[derive(Clone, Debug, Visit, Reflect)]
struct Unplugger {}

impl Plugin for Unplugger {
    fn init(&mut self, _: Option<&str>, _: PluginContext) -> GameResult {
        let pads = thread::Builder::new().name("gilrs".to_owned()).spawn(|| panic!("as asked"));
        assert!(pads.is_ok_and(|thread| thread.join().is_err()));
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
            Ok("unplugging") => executor.add_plugin(Unplugger {}),
            Ok(when) => {
                let (loaders, is_in_engine) =
                    (&executor.resource_manager.state().loaders, when != "loading");
                loaders.lock().try_replace::<TextureLoader, _>(Panicker { is_in_engine });
            }
            Err(_) => {}
        }
    })
}
