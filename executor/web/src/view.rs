//! Where the camera is, for a test that presses keys and wants to know what came of it.

use fyrox::scene::{SceneContainer, camera::Camera};
use std::cell::Cell;
use wasm_bindgen::prelude::*;

thread_local! {
    static VIEW: Cell<Option<[[f32; 3]; 3]>> = const { Cell::new(None) };
}

/// Call before each frame.
pub fn record(scenes: &SceneContainer) {
    let nodes = scenes.iter().filter(|it| *it.enabled).flat_map(|it| it.graph.linear_iter());
    let camera = nodes.filter_map(|node| node.cast::<Camera>()).find(|it| it.is_enabled());
    VIEW.set(
        camera.map(|it| [it.global_position(), it.look_vector(), it.up_vector()].map(Into::into)),
    );
}

/// The camera's position, forward and up in the last frame, or nothing if that had no level.
#[wasm_bindgen]
pub fn view() -> Vec<f32> {
    VIEW.get().into_iter().flatten().flatten().collect()
}
