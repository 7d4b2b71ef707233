//! Starts the programs whose windows are measured, and talks to them.

use crate::{
    numbers,
    probe::{ROLE, Role},
};
use clap::ValueEnum;
use executor::DataFolder;
use planetwalk_game::Listing;
use planetwalk_tests::desktop::{Desktop, Process};
use std::{
    env,
    ffi::OsStr,
    io::{BufRead, BufReader, Lines, Write},
    path::PathBuf,
    process::{ChildStdout, Command, Stdio},
};
use tempfile::TempDir;

/// A display, and a home for the files that the programs write.
pub struct Rig {
    /// Only where there is no real one, or keys are to be pressed.
    desktop: Option<Desktop>,
    home: TempDir,
}

/// A running program, which prints numbers.
pub struct Program {
    process: Process,
    replies: Lines<BufReader<ChildStdout>>,
}

/// The levels that have a par run, each with the run's file.
pub fn par_runs() -> impl Iterator<Item = (String, PathBuf)> {
    let runs = listings().into_iter().map(|it| (it.name, it.path.with_extension("replay")));
    runs.filter(|(_, par)| par.exists())
}

/// How many levels the main path has.
pub fn campaign_length() -> usize {
    listings().iter().filter(|it| !it.is_playground && it.stardust_needed.is_none()).count()
}

fn listings() -> Vec<Listing> {
    DataFolder::find().expect("the game's data").levels().listings()
}

impl Rig {
    pub fn new() -> Self {
        let has_display = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|it| env::var_os(it).is_some());
        let is_needed = cfg!(target_os = "linux") && !has_display;
        Self::on(is_needed.then(|| Desktop::bare(&["-screen", "0", "1280x720x24"])))
    }

    /// On a display of its own, where keys can be pressed. Only Linux has one.
    pub fn with_keyboard() -> Option<Self> {
        cfg!(target_os = "linux").then(|| Self::on(Some(Desktop::managed())))
    }

    fn on(desktop: Option<Desktop>) -> Self {
        let home = TempDir::new().expect("a temporary folder");
        // The baseline has no cap on its frames.
        std::fs::write(home.path().join("settings.toml"), "frame_cap = 390\n")
            .expect("room for it");
        Self { desktop, home }
    }

    pub fn start(&self, role: Role, arguments: &[&OsStr]) -> Program {
        let role = role.to_possible_value().expect("none is skipped");
        let mut program = Command::new(env::current_exe().expect("this program's path"));
        program.env(ROLE, role.get_name()).args(arguments).current_dir(self.home.path());
        program.env("PLANETWALK_HOME", self.home.path());
        program.envs(self.desktop.iter().map(|desktop| ("DISPLAY", &desktop.name)));
        program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = Process::start(&mut program);
        let replies = BufReader::new(process.0.stdout.take().expect("piped above")).lines();
        Program { process, replies }
    }

    /// Presses keys, given by xdotool's names.
    pub fn press(&self, keys: &str) {
        self.desktop.as_ref().expect("a keyboard").xdotool(&format!("key {keys}"));
    }

    /// From play, opens the pause menu's list of levels.
    pub fn open_list(&self) {
        self.press("Escape Down Down Down Return");
    }

    /// In that list, chooses the level of the main path with this index, from the one before it.
    pub fn choose_next_level(&self, index: usize) {
        /// The path has two rows of this many, and turns back at the end of the first.
        const ACROSS: usize = 7;
        let step = match index {
            0 => "Up",
            ACROSS => "Down",
            1..ACROSS => "Right",
            _ => "Left",
        };
        // The second Return is for a level that is locked.
        self.press(&format!("{step} Return Return"));
    }
}

impl Program {
    /// The next line that it prints. `None` once it has ended, or says how its replay did.
    pub fn read<const COUNT: usize>(&mut self) -> Option<[f64; COUNT]> {
        let reply = self.replies.next()?.ok()?;
        reply.starts_with(|letter: char| letter.is_ascii_digit()).then(|| numbers(&reply))
    }

    /// Gives it a turn, and reads its reply.
    pub fn ask<const COUNT: usize>(&mut self) -> Option<[f64; COUNT]> {
        writeln!(self.process.0.stdin.as_ref()?).ok()?;
        self.read()
    }
}
