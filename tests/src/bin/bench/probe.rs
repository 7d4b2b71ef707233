//! The programs whose windows are measured, the game and one cube, and the plugins that do it.

use crate::hitch::HitchProbe;
use clap::ValueEnum;
use fyrox::{
    core::{algebra::Vector3, log::Log, pool::Handle, reflect::prelude::*, visitor::prelude::*},
    dpi::PhysicalSize,
    engine::{GraphicsContextParams, executor::Executor},
    event_loop::EventLoop,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        mesh::{
            MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        transform::TransformBuilder,
    },
    window::WindowAttributes,
};
use planetwalk_game::settings::Quality;
use std::{fs, io, process::ExitCode, time::Instant};

/// Set to a [`Role`], it makes the benchmarks' program play that role.
pub const ROLE: &str = "PLANETWALK_PROBE";
/// The ticks that are skipped between two timed frames.
const SKIPPED: u32 = 240;
/// The frames that are not timed after that, while the executor makes up for the time that it took.
const SETTLING: u32 = 2;

/// The game takes its usual arguments.
#[derive(Clone, Copy, ValueEnum)]
pub enum Role {
    TimedGame,
    MemoryGame,
    HitchGame,
    QuickHitchGame,
    Cube,
}

/// What [`Probe`] says of a frame.
#[derive(Clone, Copy)]
pub struct Frame {
    pub milliseconds: f64,
    pub peak_megabytes: f64,
    pub draw_calls: f64,
    pub triangles: f64,
}

impl From<[f64; 4]> for Frame {
    fn from([milliseconds, peak_megabytes, draw_calls, triangles]: [f64; 4]) -> Self {
        Self { milliseconds, peak_megabytes, draw_calls, triangles }
    }
}

/// Prints a line once a scene is on screen. Then, for each line that it reads, it times a frame a
/// few seconds on, and prints the numbers of a [`Frame`].
#[derive(Clone, Debug, Default, Visit, Reflect)]
#[reflect(hide_all)]
struct Probe {
    /// The frames drawn in a visible window that had a scene.
    frames: u32,
    to_skip: u32,
    /// Frames since the last ticks were skipped.
    drawn: u32,
    #[visit(skip)]
    began: Option<Instant>,
}

/// Prints the memory in megabytes when a new scene has been drawn for some frames.
#[derive(Clone, Debug, Default, Visit, Reflect)]
struct MemoryProbe {
    scene: Handle<Scene>,
    frames: u32,
}

#[derive(Clone, Debug, Visit, Reflect)]
struct Cube;

pub fn play(role: Role) -> ExitCode {
    match role {
        Role::TimedGame => executor::main_with(|executor| executor.add_plugin(Probe::default())),
        Role::MemoryGame => {
            executor::main_with(|executor| executor.add_plugin(MemoryProbe::default()))
        }
        Role::HitchGame => executor::main_with(|it| it.add_plugin(HitchProbe::new(false))),
        Role::QuickHitchGame => executor::main_with(|it| it.add_plugin(HitchProbe::new(true))),
        Role::Cube => show_cube(),
    }
}

fn show_cube() -> ExitCode {
    Log::enable_writing_to_stdout(false);
    let window_attributes =
        WindowAttributes::default().with_inner_size(PhysicalSize::new(1280, 720));
    let parameters = GraphicsContextParams { window_attributes, ..Default::default() };
    let mut executor = Executor::from_params(EventLoop::new().ok(), parameters);
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(Cube);
    executor.add_plugin(Probe::default());
    executor.run();
    ExitCode::SUCCESS
}

/// A line of this process's status, such as `VmRSS`, in megabytes. Not a number but on Linux.
pub fn megabytes(name: &str) -> f64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(name));
    let kilobytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok());
    kilobytes.unwrap_or(f64::NAN) / 1000.0
}

/// Prints a line, and waits for its next turn.
fn reply(line: &str) {
    println!("{line}");
    io::stdin().read_line(&mut String::new()).expect("the benchmark's pipe");
}

impl Plugin for Probe {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if self.to_skip > 0 {
            self.to_skip -= 1;
            *context.lag = if self.to_skip > 0 { 3.0 * context.dt } else { 0.0 };
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if context.graphics_context.as_initialized_ref().window.is_visible() == Some(false) {
            return Ok(());
        }
        if self.to_skip > 0 || !context.scenes.iter().any(|scene| *scene.enabled) {
            return Ok(());
        }
        self.frames += 1;
        if self.frames == 2 {
            reply("0");
        }
        if let Some(began) = self.began.take() {
            let (time, memory) = (began.elapsed().as_secs_f64() * 1e3, megabytes("VmHWM"));
            let drawn =
                context.graphics_context.as_initialized_ref().renderer.get_statistics().geometry;
            reply(&format!("{time} {memory} {} {}", drawn.draw_calls, drawn.triangles_rendered));
            self.to_skip = SKIPPED;
            self.drawn = 0;
        } else if self.drawn == SETTLING {
            self.began = Some(Instant::now());
        } else {
            self.drawn += 1;
        }
        Ok(())
    }
}

impl Plugin for MemoryProbe {
    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        if let Some((scene, _)) = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled) {
            self.frames = if scene == self.scene { self.frames + 1 } else { 0 };
            self.scene = scene;
            if self.frames == 10 {
                println!("{}", megabytes("VmRSS"));
            }
        }
        Ok(())
    }
}

impl Plugin for Cube {
    fn init(&mut self, _: Option<&str>, context: PluginContext) -> GameResult {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        scene.rendering_options.environment_lighting_source =
            EnvironmentLightingSource::AmbientColor;
        let back =
            TransformBuilder::new().with_local_position(Vector3::new(1.0, 1.0, -4.0)).build();
        CameraBuilder::new(BaseBuilder::new().with_local_transform(back)).build(&mut scene.graph);
        let surface = SurfaceBuilder::new(CUBE.resource()).build();
        MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(&mut scene.graph);
        context.scenes.add(scene);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        Quality::Low.apply(&mut context.graphics_context.as_initialized_mut().renderer);
        Ok(())
    }
}
