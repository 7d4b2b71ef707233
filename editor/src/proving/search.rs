//! Runs `planetwalk route` on a copy of the open scene, in a process of its own.

use crate::launch;
use fyrox::core::visitor::Visitor;
use fyroxed_base::{Editor, scene::GameScene};
use planetwalk_game::route::Report;
use std::{
    error::Error,
    process::Child,
    sync::mpsc::{self, Receiver, TryRecvError},
};
use tempfile::TempDir;

const PROGRESS: &str = "progress: ";
const REPORT: &str = "report.ron";

/// Dropping it ends the search.
pub struct Search {
    child: Child,
    said: Receiver<String>,
    /// The last thing that it said other than progress, which explains a failure.
    complaint: String,
    progress: Option<String>,
    folder: TempDir,
}

impl Search {
    /// The scene need not have been saved.
    pub fn start(editor: &mut Editor) -> Result<Self, Box<dyn Error>> {
        let folder = TempDir::new()?;
        let level = folder.path().join("level.rgs");
        let controller = editor.scenes.current_scene_controller_ref();
        let scene = controller.downcast_ref::<GameScene>();
        let mut file = Visitor::new();
        scene
            .ok_or("no level is open")?
            .make_purified_scene(&mut editor.engine)
            .save("Scene", &mut file)?;
        file.save_ascii_to_file(&level)?;

        let (replay, report) = (folder.path().join("route.replay"), folder.path().join(REPORT));
        let arguments = [
            "route".as_ref(),
            level.as_os_str(),
            "--out".as_ref(),
            replay.as_os_str(),
            "--report".as_ref(),
            report.as_os_str(),
        ];
        let (sender, said) = mpsc::channel();
        let child = launch::game(&editor.settings, &arguments, move |line| _ = sender.send(line))?;
        Ok(Self { child, said, complaint: String::new(), progress: None, folder })
    }

    /// What it last said of its progress. Before that, the game may be being built.
    pub fn progress(&self) -> Option<&str> {
        self.progress.as_deref()
    }

    /// Its outcome, once it has ended.
    pub fn poll(&mut self) -> Option<Result<Report, String>> {
        loop {
            match self.said.try_recv() {
                Ok(line) => match line.strip_prefix(PROGRESS) {
                    Some(progress) => self.progress = Some(progress.to_owned()),
                    None if line.trim().is_empty() => {}
                    None => self.complaint = line,
                },
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => break,
            }
        }
        let status = self.child.try_wait().transpose()?;
        let report = Report::load(&self.folder.path().join(REPORT));
        Some(report.map_err(|_| match (self.complaint.rsplit(".rgs: ").next(), status) {
            (Some("") | None, Ok(status)) => format!("the game ended with {status}"),
            (Some("") | None, Err(error)) => error.to_string(),
            (Some(complaint), _) => complaint.to_owned(),
        }))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
