//! Runs `planetwalk route`, `prove` or `publish` on a copy of the open scene, in a process of its own.

use super::publishing;
use crate::game_process;
use planetwalk_game::route::Report;
use planetwalk_kit_editor::prelude::*;
use planetwalk_level::storage;
use std::{
    error::Error,
    ffi::OsString,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Child, ExitStatus},
    rc::Rc,
    sync::mpsc::{self, Receiver, TryRecvError},
};
use tempfile::TempDir;

const PROGRESS: &str = "progress: ";
const REPORT: &str = "report.ron";
const ROUTE: &str = "route.replay";
const OUTPUT: &str = "output.txt";

/// What the game is asked to do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Job {
    #[default]
    FindRoute,
    Prove,
    Publish,
}

/// What the game answered.
pub struct Outcome {
    pub report: Report,
    /// Whether it exited with 0.
    pub has_passed: bool,
    /// The lines of its standard output.
    pub lines: Vec<String>,
    /// Its last message, which says what to do about a failure.
    pub advice: String,
    pub files: Rc<Files>,
}

/// The copy of the scene, in a folder that the game also writes to. Dropping this removes them.
pub struct Files {
    pub level: PathBuf,
    folder: TempDir,
}

impl Files {
    /// The replay that Find route has written, if any.
    pub fn route(&self) -> Option<PathBuf> {
        Some(self.folder.path().join(ROUTE)).filter(|route| route.is_file())
    }
}

/// Dropping this ends the search.
pub struct RouteProcess {
    child: Child,
    stderr: Receiver<String>,
    /// The last line other than progress, which explains a failure.
    last_error: String,
    /// `None` until the first report of progress. The game may still be compiling.
    pub progress: Option<String>,
    job: Job,
    files: Rc<Files>,
}

impl RouteProcess {
    /// The scene need not have been saved.
    pub fn start(editor: &mut Editor, job: Job) -> Result<Self, Box<dyn Error>> {
        let folder = TempDir::new()?;
        // The game finds the designer's own runs by the level's name.
        let name = editor.entry().path.as_deref().and_then(Path::file_name);
        let level = folder.path().join(name.unwrap_or("level.rgs".as_ref()));
        game_process::write_level(editor.copy_scene().ok_or("no level is open")?, &level)?;

        let file = |option: &str, name| [option.into(), folder.path().join(name).into()];
        let (command, options): (_, Vec<OsString>) = match job {
            Job::FindRoute => ("route", [file("--out", ROUTE), file("--report", REPORT)].concat()),
            Job::Prove => {
                let run = editor.entry().path.as_ref().map(|it| storage::beside(it, "replay"));
                let run = run.filter(|run| run.is_file()).map(|run| ["--run".into(), run.into()]);
                ("prove", run.into_iter().flatten().chain(file("--report", REPORT)).collect())
            }
            Job::Publish => ("publish", publishing::options(editor, &level)?),
        };
        let mut arguments = vec![command.as_ref(), level.as_os_str()];
        arguments.extend(options.iter().map(OsString::as_os_str));

        let output = File::create(folder.path().join(OUTPUT))?.into();
        let (sender, stderr) = mpsc::channel();
        let child = game_process::spawn(&editor.settings, &arguments, output, move |line| {
            _ = sender.send(line)
        })?;
        let files = Rc::new(Files { level, folder });
        Ok(Self { child, stderr, last_error: String::new(), progress: None, job, files })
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
        let (folder, advice) =
            (self.files.folder.path(), without_level(&self.last_error).to_owned());
        let output = fs::read_to_string(folder.join(OUTPUT)).unwrap_or_default();
        let report = match self.job {
            // Publish writes no report. It exits with 1 if the level is at fault.
            Job::Publish => matches!(status.code(), Some(0 | 1)).then(Report::default),
            Job::FindRoute | Job::Prove => Report::load(&folder.join(REPORT)).ok(),
        };
        let Some(report) = report else {
            return Err(if advice.is_empty() {
                format!("the game ended with {status}")
            } else {
                advice
            });
        };
        let lines = output.lines().map(|line| without_level(line).to_owned()).collect();
        Ok(Outcome {
            report,
            has_passed: status.success(),
            lines,
            advice,
            files: self.files.clone(),
        })
    }
}

/// The copy's path would mean nothing to the designer.
fn without_level(line: &str) -> &str {
    line.split_once(".rgs: ").map_or(line, |(_, message)| message)
}

impl Drop for RouteProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
