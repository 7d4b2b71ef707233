//! The plugin that runs a level for an exact number of ticks, saves frames and quits.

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
    /// Until the next frame, and from that to the last.
    ticks_left: u32,
    ticks_after: u32,
    /// Between frames, if there are several.
    interval: Option<u32>,
    saved: u32,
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
        every: Option<Duration>,
        camera: Option<Viewpoint>,
        outcome: Sender<Result<(), Error>>,
    ) -> Result<Self, Error> {
        if ImageFormat::from_path(&path).ok() != Some(ImageFormat::Png) {
            return Err(unwritable(&path, "its name must end in .png"));
        }
        check_place(&path)?;
        let ticks =
            |time: Duration| (time.as_secs_f32() * Executor::DEFAULT_UPDATE_RATE).round() as u32;
        let (all, interval) = (ticks(at).max(MIN_TICKS), every.map(|time| ticks(time).max(1)));
        // A series is counted back from its last frame.
        let ticks_after = interval.map_or(0, |interval| (all - MIN_TICKS) / interval * interval);
        Ok(Self {
            path,
            ticks_left: all - ticks_after,
            ticks_after,
            interval,
            saved: 0,
            camera,
            outcome,
        })
    }

    fn next_path(&self) -> PathBuf {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        match self.interval {
            Some(_) => self.path.with_file_name(format!("{stem}-{:03}.png", self.saved)),
            None => self.path.clone(),
        }
    }

    fn save(&self, context: &mut PluginContext) -> Result<(), Error> {
        let frame = draw(context, self.camera).ok_or(Error::NoFrame)?;
        // OpenGL counts rows from the bottom, and the frame's alpha means nothing.
        let picture = DynamicImage::from(frame).flipv().into_rgb8();
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).map_err(|it| unwritable(&self.path, it))?;
        let path = self.next_path();
        storage::write(&path, png.into_inner()).map_err(|it| unwritable(&path, it))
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
            let outcome = self.save(&mut context);
            self.saved += 1;
            if let Some(interval) =
                self.interval.filter(|_| outcome.is_ok() && self.ticks_after > 0)
            {
                self.ticks_left = interval;
                self.ticks_after -= interval;
            } else {
                // The receiver outlives the executor.
                let _ = self.outcome.send(outcome);
                context.loop_controller.exit();
            }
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
