//! Runs `planetwalk route` on a copy of the open scene, in a process of its own.

use fyrox::core::visitor::Visitor;
use fyroxed_base::{Editor, scene::GameScene};
use planetwalk_game::route::Report;
use std::{
    error::Error,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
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
    /// Starts the game as the Play button does. The scene need not have been saved.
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

        let build = &editor.settings.build;
        let run = &build
            .profiles
            .get(build.selected_profile)
            .ok_or("no build profile is chosen")?
            .run_command;
        let mut command = run.make_command();
        command.args((!run.skip_passthrough_marker).then_some("--")).arg("route").arg(level);
        command.arg("--out").arg(folder.path().join("route.replay"));
        command.arg("--report").arg(folder.path().join(REPORT));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child =
            command.spawn().map_err(|error| format!("cannot run {}: {error}", run.command))?;

        let (sender, said) = mpsc::channel();
        let lines = child.stderr.take().map(|stderr| BufReader::new(stderr).lines());
        thread::spawn(move || {
            lines.into_iter().flatten().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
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
