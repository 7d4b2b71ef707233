//! The command line.

use crate::viewpoint::Viewpoint;
use clap::{Args, Parser, Subcommand};
use fyrox::dpi::PhysicalSize;
use planetwalk_game::settings::Quality;
use std::{path::PathBuf, time::Duration};

pub const DEFAULT_WINDOW: PhysicalSize<u32> = PhysicalSize::new(1280, 720);
pub const SMALLEST_WINDOW: PhysicalSize<u32> = PhysicalSize::new(160, 90);
const MAX_SIDE: u32 = 8192;

/// The latest moment that a screenshot can show, in seconds.
const MAX_SECONDS: f32 = 3600.0;

/// A first-person platformer on small planets. With no command, it plays.
#[derive(Debug, Parser)]
#[command(
    name = "planetwalk",
    bin_name = "planetwalk",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Exits with 0 on success, 1 on a failed check, route, proof or replay, and 2 on bad input, such as a broken level or no display."
)]
pub struct Cli {
    /// Skip the menu and play this level, leaving progress alone: a name from `planetwalk levels
    /// --all`, or the path of an .rgs or .planetwalk file
    #[arg(long, visible_alias = "override-scene")]
    pub level: Option<PathBuf>,

    /// A replay to race against. Its level is played, unless --level names another
    #[arg(long, value_name = "FILE")]
    pub ghost: Option<PathBuf>,

    #[command(flatten)]
    pub display: Display,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Clone, Copy, Debug, Args)]
pub struct Display {
    /// Size in pixels, even if the settings say full screen [default: 1280x720, or less where that
    /// would be slow]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub window: Option<PhysicalSize<u32>>,

    /// Graphics quality, for this time only [default: as in the settings; high for a screenshot]
    #[arg(long, ignore_case = true)]
    pub quality: Option<Quality>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// List the campaign's levels by name, in the order of play
    Levels {
        /// List the playground's too
        #[arg(long)]
        all: bool,
    },
    /// Report the mistakes in levels. Exits with 1 if there are any
    Check {
        /// Levels' names, or the paths of .rgs or .planetwalk files [default: every level]
        #[arg(value_name = "LEVEL")]
        levels: Vec<PathBuf>,
    },
    /// Play a replay. Exits with 1 if the run is no longer the one that was recorded
    Replay {
        /// A run that the game saved, a route, or a level pack for its par run
        file: PathBuf,

        /// Open no window, and run as fast as possible
        #[arg(long, conflicts_with_all = ["window", "quality"])]
        headless: bool,

        /// The level to play it in [default: the one that it was recorded in]
        #[arg(long)]
        level: Option<PathBuf>,

        #[command(flatten)]
        display: Display,
    },
    /// Find a way through a level by playing it, and write that as a replay
    Route(crate::route::Arguments),
    /// Prove a level: its checks, a forgiving route, all its stardust, and no traps. Exits with 1
    /// if it is not proved
    Prove(crate::prove::Arguments),
    /// Prove a level, and write it with its own art and sound as one file that anyone can play.
    /// Exits with 1 if it is not proved
    Publish(crate::publish::Arguments),
    /// Save one frame of a level, as the player sees it but without the HUD
    Screenshot {
        /// A level's name, or the path of an .rgs or .planetwalk file
        level: PathBuf,

        /// The file to write
        #[arg(long, value_name = "PNG")]
        out: PathBuf,

        /// A replay to drive the player [default: no key is pressed]
        #[arg(long, value_name = "FILE")]
        replay: Option<PathBuf>,

        /// How long the level runs first
        #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
        at: Duration,

        /// Also save a frame this often until then. The files are numbered from 000
        #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
        every: Option<Duration>,

        /// Look from the first point toward the second, with the third direction up [default: the
        /// player's view]
        #[arg(long, value_name = Viewpoint::FORMAT, allow_hyphen_values = true)]
        camera: Option<Viewpoint>,

        #[command(flatten)]
        display: Display,
    },
}

fn parse_size(text: &str) -> Result<PhysicalSize<u32>, String> {
    let sides = text.split_once(['x', 'X', '×']);
    let (width, height) = sides
        .and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()))
        .ok_or("give a width and a height in pixels, such as 1280x720")?;
    let min = SMALLEST_WINDOW;
    if (min.width..=MAX_SIDE).contains(&width) && (min.height..=MAX_SIDE).contains(&height) {
        return Ok(PhysicalSize::new(width, height));
    }
    Err(format!("give a size from {}x{} to {MAX_SIDE}x{MAX_SIDE}", min.width, min.height))
}

fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok();
    seconds
        .filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds))
        .map(Duration::from_secs_f32)
        .ok_or(format!("give seconds from 0 to {MAX_SECONDS}"))
}
