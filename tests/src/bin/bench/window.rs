//! The game in a window against a scene of one cube: its frames, its memory and its start.

use crate::{line, median, probe};
use executor::DataFolder;
use planetwalk_tests::desktop::{Desktop, Process};
use std::{
    env,
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Instant,
};
use tempfile::TempDir;

const STARTS: usize = 7;
const CUBE_FRAMES: usize = 15;

/// A display, and a home for the files that the programs write.
struct Stand {
    /// Only where there is no real one.
    desktop: Option<Desktop>,
    home: TempDir,
}

struct Visit {
    /// Milliseconds from the launch to the first frame.
    start: f64,
    /// Milliseconds for each, and the peak megabytes so far.
    frames: Vec<[f64; 2]>,
}

/// Of the slowest and the largest level, after a line for each level's frame.
pub fn frame_and_memory() -> Vec<String> {
    let (stand, mut lines, mut levels) = (Stand::new(), Vec::new(), Vec::new());
    for level in DataFolder::find().expect("the game's data").levels().listings() {
        let par = level.path.with_extension("replay");
        if par.exists() {
            eprintln!("running frame_{}", level.name);
            let watching = ["replay".as_ref(), par.as_os_str(), "--quality=low".as_ref()];
            let sides = [
                stand.visit(probe::GAME, &watching, usize::MAX),
                stand.visit(probe::CUBE_ALONE, &[], CUBE_FRAMES),
            ];
            let frame = sides.each_ref().map(|it| median(it.frames.iter().map(|it| it[0])));
            lines.push(line(&format!("frame_{}", level.name), frame));
            levels.push([frame, sides.map(|it| it.frames.last().expect("a frame")[1])]);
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
    let stand = Stand::new();
    let start = |_| [probe::GAME, probe::CUBE_ALONE].map(|role| stand.visit(role, &[], 0).start);
    let starts: Vec<_> = (0..STARTS).map(start).collect();
    vec![line("startup", [0, 1].map(|side| median(starts.iter().map(|it| it[side]))))]
}

impl Stand {
    fn new() -> Self {
        let has_display = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| env::var_os(it).is_some());
        let is_needed = cfg!(target_os = "linux") && !has_display;
        let desktop = is_needed.then(|| Desktop::bare(&["-screen", "0", "1280x720x24"]));
        Self { desktop, home: TempDir::new().expect("a temporary folder") }
    }

    /// Runs a program until it has timed this many frames, or ends.
    fn visit(&self, role: &str, arguments: &[&OsStr], frames: usize) -> Visit {
        let mut program = Command::new(env::current_exe().expect("this program's path"));
        program.env(probe::ROLE, role).args(arguments).current_dir(self.home.path());
        if role == probe::GAME {
            program.arg("--window=1280x720");
        }
        for folder in ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"] {
            program.env(folder, self.home.path());
        }
        program.envs(self.desktop.iter().map(|desktop| ("DISPLAY", &desktop.name)));
        let began = Instant::now();
        let mut process = Process::start(program.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut lines = BufReader::new(process.0.stdout.take().expect("piped above")).lines();
        lines.next().expect("the window did not open").expect("text");
        let start = began.elapsed().as_secs_f64() * 1e3;
        let frame = |line: String| {
            let (time, memory) = line.split_once(' ')?;
            Some([time.parse().ok()?, memory.parse().ok()?])
        };
        Visit { start, frames: lines.map_while(|it| frame(it.ok()?)).take(frames).collect() }
    }
}
