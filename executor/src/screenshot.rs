//! The plugin that runs a level for an exact number of ticks, saves one frame and quits.

use crate::{
    Error,
    output::{check_place, unwritable},
    viewpoint::Viewpoint,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    graphics::framebuffer::ReadTarget,
    plugin::{Plugin, PluginContext, error::GameResult},
};
use image::{DynamicImage, ImageFormat, RgbaImage};
use planetwalk_level::storage;
use std::{io::Cursor, path::PathBuf, sync::mpsc::Sender, time::Duration};

/// Scripts build their meshes in a level's first tick, and the scene takes them in by the second.
const MIN_TICKS: u32 = 2;

#[derive(Debug, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct Screenshot {
    path: PathBuf,
    ticks_left: u32,
    #[visit(skip)]
    camera: Option<Viewpoint>,
    #[visit(skip)]
    outcome: Sender<Result<(), Error>>,
}

impl Screenshot {
    /// Refuses at once a path that is sure to fail.
    pub fn new(
        path: PathBuf,
        at: Duration,
        camera: Option<Viewpoint>,
        outcome: Sender<Result<(), Error>>,
    ) -> Result<Self, Error> {
        if ImageFormat::from_path(&path).ok() != Some(ImageFormat::Png) {
            return Err(unwritable(&path, "its name must end in .png"));
        }
        check_place(&path)?;
        let ticks = (at.as_secs_f32() * Executor::DEFAULT_UPDATE_RATE).round() as u32;
        Ok(Self { path, ticks_left: ticks.max(MIN_TICKS), camera, outcome })
    }

    fn save(&self, context: &mut PluginContext) -> Result<(), Error> {
        let frame = draw(context, self.camera).ok_or(Error::NoFrame)?;
        // OpenGL counts rows from the bottom, and the frame's alpha means nothing.
        let picture = DynamicImage::from(frame).flipv().into_rgb8();
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).map_err(|it| unwritable(&self.path, it))?;
        storage::write(&self.path, png.into_inner()).map_err(|it| unwritable(&self.path, it))
    }
}

impl Plugin for Screenshot {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        // The executor ticks for as long as it lags, and draws once it does not. It registers a new
        // scene only between frames.
        let is_running = context.scenes.iter().any(|scene| *scene.enabled);
        if is_running {
            self.ticks_left = self.ticks_left.saturating_sub(1);
        }
        let hurry = is_running && self.ticks_left > 0;
        *context.lag = if hurry { 3.0 * context.dt } else { 0.0 };
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        if self.ticks_left == 0 && !context.loop_controller.exiting() {
            // The receiver outlives the executor.
            let _ = self.outcome.send(self.save(&mut context));
            context.loop_controller.exit();
        }
        Ok(())
    }
}

fn draw(context: &mut PluginContext, camera: Option<Viewpoint>) -> Option<RgbaImage> {
    let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
    let (width, height) = renderer.get_frame_size();
    let (handle, scene) = context.scenes.pair_iter_mut().find(|(_, s)| *s.enabled)?;
    if let Some(camera) = camera {
        camera.take_over(&mut scene.graph, renderer.get_frame_bounds());
    }
    let (time, resources) = (context.elapsed_time, context.resource_manager);
    let drawn = renderer.render_scene(handle, scene, time, context.dt, resources);
    let frame = &drawn.ok()?.scene_data.ldr_scene_framebuffer;
    RgbaImage::from_raw(width, height, frame.read_pixels(ReadTarget::Color(0))?)
}
