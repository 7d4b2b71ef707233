//! The game in a window against a scene of one cube: its frames, its memory and its start. And
//! the game against itself, after many levels.

use crate::{
    Line, line, median,
    probe::{Frame, Role},
    rig::{self, Program, Rig},
    soak,
};
use std::{ffi::OsStr, iter, path::Path, time::Instant};

const STARTS: usize = 7;
/// The size of the cube's window.
const FULL_SIZE: &str = "--window=1280x720";
/// For what does not depend on the number of pixels.
pub const SMALL_SIZE: &str = "--window=320x180";
pub const LOW_QUALITY: &str = "--quality=low";

/// Starts a program, and waits until it has shown its scene.
fn launch(rig: &Rig, role: Role, arguments: &[&OsStr]) -> Program {
    let mut program = rig.start(role, arguments);
    program.read::<1>().expect("the window did not open");
    program
}

/// The arguments for watching a replay.
pub fn watching<'a>(replay: &'a Path, quality: &'a str, size: &'a str) -> [&'a OsStr; 4] {
    ["replay".as_ref(), replay.as_ref(), quality.as_ref(), size.as_ref()]
}

/// A line for each level's frame, and then those of the slowest and the largest level.
pub fn frame_and_memory() -> Vec<Line> {
    let (rig, mut lines, mut levels) = (Rig::new(), Vec::new(), Vec::new());
    for (name, par) in rig::par_runs() {
        eprintln!("running frame_{name}");
        let mut game = launch(&rig, Role::TimedGame, &watching(&par, LOW_QUALITY, FULL_SIZE));
        let mut cube = launch(&rig, Role::Cube, &[]);
        let turn = || Some([game.ask()?, cube.ask()?].map(Frame::from));
        let turns: Vec<_> = iter::from_fn(turn).collect();
        let frame = [0, 1].map(|side| median(turns.iter().map(|turn| turn[side].milliseconds)));
        lines.push(line(&format!("frame_{name}"), frame));
        levels.push([frame, turns.last().expect("a frame").map(|it| it.peak_megabytes)]);
    }
    for (index, name) in ["frame", "memory"].into_iter().enumerate() {
        let sides = levels.iter().map(|level| level[index]);
        let worst = sides.max_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        lines.extend(worst.map(|sides| line(name, sides)));
    }
    lines
}

/// For each level at high quality, the most in any frame against the median frame.
pub fn draw_calls() -> Vec<Line> {
    let rig = Rig::new();
    let count = |(name, par): (String, std::path::PathBuf)| {
        eprintln!("running draw_calls_{name}");
        let mut game = launch(&rig, Role::TimedGame, &watching(&par, "--quality=high", SMALL_SIZE));
        let frames: Vec<_> = iter::from_fn(|| game.ask().map(Frame::from)).collect();
        let of = |kind: &str, count: fn(&Frame) -> f64| {
            let most = frames.iter().map(count).fold(0.0, f64::max);
            line(&format!("{kind}_{name}"), [most, median(frames.iter().map(count))])
        };
        [of("draw_calls", |it| it.draw_calls), of("triangles", |it| it.triangles)]
    };
    rig::par_runs().flat_map(count).collect()
}

pub fn startup() -> Vec<Line> {
    let rig = Rig::new();
    let time = |role| {
        let began = Instant::now();
        let _program = launch(&rig, role, &[FULL_SIZE.as_ref()]);
        began.elapsed().as_secs_f64() * 1e3
    };
    let starts: Vec<_> = (0..STARTS).map(|_| [Role::TimedGame, Role::Cube].map(time)).collect();
    vec![line("startup", [0, 1].map(|side| median(starts.iter().map(|it| it[side]))))]
}

/// Goes round the campaign through the pause menu's list of levels, with real keys.
pub fn loads() -> Vec<Line> {
    let Some(rig) = Rig::with_keyboard() else { return Vec::new() };
    eprintln!("running soak_loads");
    let levels = rig::campaign_length();
    let mut game = rig.start(Role::MemoryGame, &[SMALL_SIZE, LOW_QUALITY].map(OsStr::new));
    let mut read_memory = || game.read::<1>().expect("the game quit")[0];
    read_memory();
    rig.press("Return");
    read_memory();
    let load = |count: usize| {
        rig.open_list();
        rig.choose_next_level(count % levels);
        read_memory()
    };
    let memory: Vec<_> = (1..=soak::LOADS).map(load).collect();
    vec![line("soak_loads", soak::last_and_first(&memory, levels))]
}
