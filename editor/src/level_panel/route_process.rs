//! Runs `planetwalk route` or `planetwalk prove` on a copy of the open scene, in a process of its
//! own.

use crate::game_process;
use planetwalk_game::route::Report;
use planetwalk_kit_editor::prelude::*;
use planetwalk_level::storage;
use std::{
    error::Error,
    fs::{self, File},
    process::{Child, ExitStatus},
    sync::mpsc::{self, Receiver, TryRecvError},
};
use tempfile::TempDir;

const PROGRESS: &str = "progress: ";
const REPORT: &str = "report.ron";
const OUTPUT: &str = "output.txt";

/// What the game is asked to do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Job {
    #[default]
    FindRoute,
    Prove,
}

/// What the game answered.
pub struct Outcome {
    pub report: Report,
    /// Whether it exited with 0.
    pub has_passed: bool,
    /// The lines of its standard output.
    pub lines: Vec<String>,
}

/// Dropping this ends the search.
pub struct RouteProcess {
    child: Child,
    stderr: Receiver<String>,
    /// The last line other than progress, which explains a failure.
    last_error: String,
    /// `None` until the first report of progress. The game may still be compiling.
    pub progress: Option<String>,
    folder: TempDir,
}

impl RouteProcess {
    /// The scene need not have been saved.
    pub fn start(editor: &mut Editor, job: Job) -> Result<Self, Box<dyn Error>> {
        let folder = TempDir::new()?;
        let level = folder.path().join("level.rgs");
        game_process::write_level(editor.copy_scene().ok_or("no level is open")?, &level)?;

        let (command, option, replay) = match job {
            Job::FindRoute => ("route", "--out", Some(folder.path().join("route.replay"))),
            Job::Prove => {
                let run = editor.entry().path.as_ref().map(|it| storage::beside(it, "replay"));
                ("prove", "--run", run.filter(|run| run.is_file()))
            }
        };
        let report = folder.path().join(REPORT);
        let mut arguments = vec![command.as_ref(), level.as_os_str()];
        arguments.extend(replay.iter().flat_map(|replay| [option.as_ref(), replay.as_os_str()]));
        arguments.extend(["--report".as_ref(), report.as_os_str()]);

        let output = File::create(folder.path().join(OUTPUT))?.into();
        let (sender, stderr) = mpsc::channel();
        let child = game_process::spawn(&editor.settings, &arguments, output, move |line| {
            _ = sender.send(line)
        })?;
        Ok(Self { child, stderr, last_error: String::new(), progress: None, folder })
    }

    /// The outcome, once the process has ended.
    pub fn poll(&mut self) -> Option<Result<Outcome, String>> {
        loop {
            match self.stderr.try_recv() {
                Ok(line) => match line.strip_prefix(PROGRESS) {
                    Some(progress) => self.progress = Some(progress.to_owned()),
                    None if line.trim().is_empty() => {}
                    None => self.last_error = line,
                },
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        let status = self.child.try_wait().transpose()?;
        Some(status.map_err(|error| error.to_string()).and_then(|status| self.outcome(status)))
    }

    fn outcome(&self, status: ExitStatus) -> Result<Outcome, String> {
        let folder = self.folder.path();
        let report = Report::load(&folder.join(REPORT)).map_err(|_| {
            match without_level(&self.last_error) {
                "" => format!("the game ended with {status}"),
                last_error => last_error.to_owned(),
            }
        })?;
        let output = fs::read_to_string(folder.join(OUTPUT)).unwrap_or_default();
        let lines = output.lines().map(|line| without_level(line).to_owned()).collect();
        Ok(Outcome { report, has_passed: status.success(), lines })
    }
}

/// The copy's path would mean nothing to the designer.
fn without_level(line: &str) -> &str {
    line.rsplit(".rgs: ").next().unwrap_or(line)
}

impl Drop for RouteProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
