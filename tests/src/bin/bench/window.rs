//! The game in a window against a scene of one cube: its frames, its memory and its start. And
//! the game against itself, after many levels.

use crate::{
    line, median,
    probe::{ROLE, Role},
    soak,
};
use clap::ValueEnum;
use executor::DataFolder;
use planetwalk_tests::desktop::{Desktop, Process};
use std::{
    env,
    ffi::OsStr,
    io::{BufRead, BufReader, Lines, Write},
    iter,
    process::{ChildStdout, Command, Stdio},
    time::Instant,
};
use tempfile::TempDir;

const STARTS: usize = 7;

type Replies = Lines<BufReader<ChildStdout>>;

/// A display, and a home for the files that the programs write.
struct Rig {
    /// Only where there is no real one.
    desktop: Option<Desktop>,
    home: TempDir,
}

/// A program that has drawn its scene, and waits for its turn.
struct Program {
    process: Process,
    replies: Replies,
    /// Milliseconds from the launch to the first frame, and to the first with a scene in it.
    start: [f64; 2],
}

/// A line for each level's frame, and then those of the slowest and the largest level.
pub fn frame_and_memory() -> Vec<String> {
    let (rig, mut lines, mut levels) = (Rig::new(), Vec::new(), Vec::new());
    for level in DataFolder::find().expect("the game's data").levels().listings() {
        let par = level.path.with_extension("replay");
        if par.exists() {
            eprintln!("running frame_{}", level.name);
            let [replay, low, size] =
                ["replay", "--quality=low", "--window=1280x720"].map(OsStr::new);
            let watching = [replay, par.as_os_str(), low, size];
            let [mut game, mut cube] =
                [rig.launch(Role::TimedGame, &watching), rig.launch(Role::Cube, &[])];
            let turns: Vec<_> = iter::from_fn(|| Some([game.frame()?, cube.frame()?])).collect();
            let frame = [0, 1].map(|side| median(turns.iter().map(|turn| turn[side][0])));
            lines.push(line(&format!("frame_{}", level.name), frame));
            levels.push([frame, turns.last().expect("a frame").map(|[_, memory]| memory)]);
        }
    }
    for (index, name) in ["frame", "memory"].into_iter().enumerate() {
        let sides = levels.iter().map(|level| level[index]);
        let worst = sides.max_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
        lines.extend(worst.map(|sides| line(name, sides)));
    }
    lines
}

pub fn startup() -> Vec<String> {
    let rig = Rig::new();
    let start = |_| [Role::TimedGame, Role::Cube].map(|role| rig.launch(role, &[]).start);
    let starts: Vec<_> = (0..STARTS).map(start).collect();
    let sides = |moment: usize| [0, 1].map(|side| median(starts.iter().map(|it| it[side][moment])));
    vec![line("startup", sides(0)), line("startup_backdrop", sides(1))]
}

/// Goes round the campaign through the pause menu's list of levels, with real keys.
pub fn loads() -> Vec<String> {
    /// The levels in a row of that list.
    const ACROSS: usize = 7;
    if !cfg!(target_os = "linux") {
        return Vec::new();
    }
    eprintln!("running soak_loads");
    let listings = DataFolder::find().expect("the game's data").levels().listings();
    let levels =
        listings.iter().filter(|it| !it.is_playground && it.stardust_needed.is_none()).count();
    let rig = Rig { desktop: Some(Desktop::managed()), ..Rig::new() };
    let (_game, mut replies) =
        rig.start(Role::MemoryGame, &["--window=320x180", "--quality=low"].map(OsStr::new));
    let desktop = rig.desktop.as_ref().expect("given above");
    let mut read_memory =
        || replies.next().expect("the game quit").expect("text").parse().expect("MB");
    read_memory();
    desktop.xdotool("key Return");
    read_memory();
    let load = |count: usize| {
        // The path has two rows, and turns back at the end of the first.
        let step = match count % levels {
            0 => "Up",
            ACROSS => "Down",
            1..ACROSS => "Right",
            _ => "Left",
        };
        // The second Return is for a level that is locked.
        desktop.xdotool(&format!("key Escape Down Down Down Return {step} Return Return"));
        read_memory()
    };
    let memory: Vec<_> = (1..=soak::LOADS).map(load).collect();

    vec![line("soak_loads", soak::last_and_first(&memory, levels))]
}

impl Rig {
    fn new() -> Self {
        let has_display = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| env::var_os(it).is_some());
        let is_needed = cfg!(target_os = "linux") && !has_display;
        let desktop = is_needed.then(|| Desktop::bare(&["-screen", "0", "1280x720x24"]));
        let home = TempDir::new().expect("a temporary folder");
        // The baseline has no cap on its frames.
        std::fs::write(home.path().join("settings.toml"), "frame_cap = 390\n")
            .expect("room for it");
        Self { desktop, home }
    }

    fn start(&self, role: Role, arguments: &[&OsStr]) -> (Process, Replies) {
        let role = role.to_possible_value().expect("none is skipped");
        let mut program = Command::new(env::current_exe().expect("this program's path"));
        program.env(ROLE, role.get_name()).args(arguments).current_dir(self.home.path());

        program.env("PLANETWALK_HOME", self.home.path());
        program.envs(self.desktop.iter().map(|desktop| ("DISPLAY", &desktop.name)));

        program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process::start(&mut program);
        let replies = BufReader::new(process.0.stdout.take().expect("piped above")).lines();
        (process, replies)
    }

    fn launch(&self, role: Role, arguments: &[&OsStr]) -> Program {
        let began = Instant::now();
        let (process, mut replies) = self.start(role, arguments);
        let start = [(); 2].map(|()| {
            replies.next().expect("the window did not open").expect("text");
            began.elapsed().as_secs_f64() * 1e3
        });
        Program { process, replies, start }
    }
}

impl Program {
    /// The milliseconds of a frame, and the peak megabytes so far. `None` once the program has
    /// ended.
    fn frame(&mut self) -> Option<[f64; 2]> {
        writeln!(self.process.0.stdin.as_ref()?).ok()?;
        let reply = self.replies.next()?.ok()?;
        let (time, memory) = reply.split_once(' ')?;
        Some([time.parse().ok()?, memory.parse().ok()?])
    }
}
