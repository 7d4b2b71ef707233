//! Long runs that look for what only time shows: a panic, a number gone bad, or a leak.

use crate::Line;
use crate::{line, probe::megabytes};
use executor::DataFolder;
use fastrand::Rng;
use fyrox::core::log::Log;
use planetwalk_game::{Trial, replay::Replay};
use planetwalk_kit::{Angle, Axis, Character, Command};
use rayon::prelude::*;
use std::path::Path;

const TICKS: u32 = 1_000_000;
/// Each try with random input begins somewhere else along the par run.
const TICKS_PER_TRY: u32 = 20_000;
pub const LOADS: usize = 200;
/// Memory is counted from when every level has been loaded this many times.
const WARM_UP: usize = 2;

/// A line for each level, of the ticks that stayed finite against the ticks that were run.
pub fn ticks() -> Vec<Line> {
    Log::enable_writing_to_stdout(false);
    let data = DataFolder::find().expect("the game's data");
    let levels = data.levels().listings();
    let soak = levels.par_iter().with_max_len(1).map(|level| {
        eprintln!("running soak_ticks_{}", level.name);
        let finite = finite_ticks(&data, &level.path);
        line(&format!("soak_ticks_{}", level.name), [finite.into(), TICKS.into()])
    });
    soak.collect()
}

/// Loads the levels in turn with no window, and tries each on an engine of its own.
pub fn trials() -> Vec<Line> {
    Log::enable_writing_to_stdout(false);
    let data = DataFolder::find().expect("the game's data");
    let (loader, levels) = (data.loader(), data.levels().paths());
    let load = |path: &std::path::PathBuf| {
        Trial::start(loader.load(path).expect("a valid level")).play(&[Command::default(); 10]);
        megabytes("VmRSS")
    };
    let memory: Vec<_> = levels.iter().cycle().take(LOADS).map(load).collect();
    vec![line("soak_trials", last_and_first(&memory, levels.len()))]
}

/// The mean memory over the last two rounds of the levels, and over the two after the warm-up.
pub fn last_and_first(memory: &[f64], levels: usize) -> [f64; 2] {
    let span = 2 * levels;
    [memory.len() - span, WARM_UP * levels]
        .map(|from| memory[from..from + span].iter().sum::<f64>() / span as f64)
}

fn finite_ticks(data: &DataFolder, level: &Path) -> u32 {
    let mut trial = Trial::start(data.loader().load(level).expect("a valid level"));
    let par = Replay::load(level.with_extension("replay")).ok();
    let par = par.as_ref().map_or(&[][..], Replay::commands);
    let (mut random, mut finite) = (Rng::with_seed(1), 0);
    for _ in 0..TICKS / TICKS_PER_TRY {
        trial.restart();
        trial.play(&par[..random.usize(..=par.len())]);
        let mut command = Command::default();
        for _ in 0..TICKS_PER_TRY {
            if random.u8(..15) == 0 {
                command = any_command(&mut random);
            }
            trial.tick(command);
            finite += u32::from(is_finite(&mut trial));
        }
    }
    finite
}

fn any_command(random: &mut Rng) -> Command {
    let mut within = |most: f32| most * (2.0 * random.f32() - 1.0);
    Command {
        forward: Axis::new(0.5 + within(1.5)),
        right: Axis::new(within(1.0)),
        turn: Angle::from_degrees(within(4.0)),
        look_up: Angle::from_degrees(within(4.0)),
        jump: random.bool(),
        drop: random.u8(..8) == 0,
        sprint: random.bool(),
        slide: random.bool(),
        tether: random.bool(),
        wide_aim: random.bool(),
        respawn: false,
    }
}

/// Of the player and of every rigid body.
fn is_finite(trial: &mut Trial) -> bool {
    let player = trial.player();
    let graph = &*trial.graph();
    let player = Character::of(graph, player).expect("the player");
    let mut bodies = graph.linear_iter().filter(|node| node.is_rigid_body());
    [player.feet(), player.up(), player.velocity()].iter().flatten().all(|it| it.is_finite())
        && bodies.all(|body| body.global_transform().iter().all(|it| it.is_finite()))
}
