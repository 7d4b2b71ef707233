//! Choosing the quality, the render scale and the first window's size by timing frames.
//!
//! The engine does not name the driver, and a name would not tell a weak card from a strong one.

use super::WaitForCard;
use crate::settings::Quality;
use fyrox::{
    asset::manager::ResourceManager,
    core::{log::Log, pool::Handle},
    dpi::LogicalSize,
    engine::InitializedGraphicsContext,
    renderer::Renderer,
    scene::{EnvironmentLightingSource, Scene, base::BaseBuilder, camera::CameraBuilder},
};
use planetwalk_level::clock;
use std::time::Duration;

/// Where even an empty frame of low quality takes longer than this, only fewer pixels can help.
const SLOW_FRAME: Duration = Duration::from_millis(20);
const SMALL_WINDOW: LogicalSize<u32> = LogicalSize::new(854, 480);
/// What the scene may take of a sixtieth of a second.
const SCENE_BUDGET: Duration = Duration::from_millis(13);
/// The render scale is never lowered to fewer rows of pixels than this.
const FEWEST_ROWS: f32 = 540.0;

/// Makes a window that has not been seen yet smaller, if even an empty scene is slow to draw in it.
pub fn shrink_if_slow(
    graphics: &mut InitializedGraphicsContext,
    resources: &ResourceManager,
    wait: WaitForCard,
) {
    // Wayland hides no window, and would not tell the renderer of its new size.
    if graphics.window.is_visible() != Some(false) {
        return;
    }
    let mut empty = Scene::new();
    empty.set_skybox(None);
    empty.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    CameraBuilder::new(BaseBuilder::new()).build(&mut empty.graph);
    let mut draw = || time_frame(&mut graphics.renderer, (Handle::NONE, &empty), resources, wait);
    draw();
    let frame = draw();
    Log::info(format!("An empty frame took {frame:.1?}."));
    if frame > SLOW_FRAME {
        let _ = graphics.window.request_inner_size(SMALL_WINDOW);
    }
}

/// Times a level that is drawn at `scale`, and applies the best quality that should hold 60 frames
/// a second. Returns the render scale for that.
pub fn choose(
    renderer: &mut Renderer,
    scale: f32,
    time_frame: impl Fn(&mut Renderer) -> Duration,
) -> f32 {
    Quality::Low.apply(renderer);
    let mut draw = || time_frame(renderer);
    draw();
    // A frame that is slow by far need not be timed again.
    let first = draw();
    let frame = if first > SLOW_FRAME { first } else { first.min(draw()) };
    let (width, height) = renderer.get_frame_size();
    let (quality, scale) = for_frame(frame, scale, height);
    Log::info(format!(
        "A frame at {width}x{height} took {frame:.1?}, so quality is {quality:?} at a scale of {scale:.2}."
    ));
    quality.apply(renderer);
    scale
}

/// `low` is a frame's time at low quality and at `scale`, in a window `height` pixels tall.
fn for_frame(low: Duration, scale: f32, height: u32) -> (Quality, f32) {
    let quality = match low.as_millis() {
        ..5 => Quality::High,
        5..12 => Quality::Medium,
        _ => Quality::Low,
    };
    let affordable = scale * SCENE_BUDGET.div_duration_f32(low).sqrt();
    (quality, affordable.max(FEWEST_ROWS / height as f32).min(scale))
}

pub fn time_frame(
    renderer: &mut Renderer,
    (handle, scene): (Handle<Scene>, &Scene),
    resources: &ResourceManager,
    wait: WaitForCard,
) -> Duration {
    let start = clock::now();
    Log::verify(renderer.render_scene(handle, scene, 0.0, 0.0, resources));
    wait(renderer);
    clock::now() - start
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_frame_costs_pixels_only_down_to_a_floor() {
        let choose = |low, height| for_frame(Duration::from_millis(low), 1.0, height);
        assert_eq!(choose(3, 2160), (Quality::High, 1.0));
        assert_eq!(choose(52, 2160), (Quality::Low, 0.5));
        assert_eq!(choose(900, 2160), (Quality::Low, 0.25));
        assert_eq!(choose(900, 480), (Quality::Low, 1.0));
    }
}
