//! Runs `planetwalk route` on a copy of the open scene, in a process of its own.

use crate::game_process;
use planetwalk_game::route::Report;
use planetwalk_kit_editor::prelude::*;
use std::{
    error::Error,
    process::Child,
    sync::mpsc::{self, Receiver, TryRecvError},
};
use tempfile::TempDir;

const PROGRESS: &str = "progress: ";
const REPORT: &str = "report.ron";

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
    pub fn start(editor: &mut Editor) -> Result<Self, Box<dyn Error>> {
        let folder = TempDir::new()?;
        let level = folder.path().join("level.rgs");
        game_process::write_level(editor.copy_scene().ok_or("no level is open")?, &level)?;

        let (replay, report) = (folder.path().join("route.replay"), folder.path().join(REPORT));
        let arguments = [
            "route".as_ref(),
            level.as_os_str(),
            "--out".as_ref(),
            replay.as_os_str(),
            "--report".as_ref(),
            report.as_os_str(),
        ];
        let (sender, stderr) = mpsc::channel();
        let child =
            game_process::spawn(&editor.settings, &arguments, move |line| _ = sender.send(line))?;
        Ok(Self { child, stderr, last_error: String::new(), progress: None, folder })
    }

    /// The outcome, once the process has ended.
    pub fn poll(&mut self) -> Option<Result<Report, String>> {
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
        let report = Report::load(&self.folder.path().join(REPORT));
        Some(report.map_err(|_| match (self.last_error.rsplit(".rgs: ").next(), status) {
            (Some("") | None, Ok(status)) => format!("the game ended with {status}"),
            (Some("") | None, Err(error)) => error.to_string(),
            (Some(last_error), _) => last_error.to_owned(),
        }))
    }
}

impl Drop for RouteProcess {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
