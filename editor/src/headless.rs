//! The real editor without a window, stepped by the caller. For tests and benchmarks.

use fyrox::core::log::Log;
use fyroxed_base::StartupData;
use planetwalk_kit_editor::prelude::*;
use std::{
    env, fs, io,
    path::Path,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// How long [`Headless::wait_for`] waits before it panics.
const TIMEOUT: Duration = Duration::from_secs(120);
/// The editor's widgets nest deeply.
const STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce(&mut Editor) + Send>;

/// An editor on a temporary project. The editor owns its loop, so it has a thread of its own, which
/// waits for a job between updates.
pub struct Headless {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
    _project: TempDir,
}

impl Headless {
    /// Starts the editor that `make` gives, with no scene open. The editor writes to its project,
    /// so that is a copy of `data`, and becomes the process's working folder.
    pub fn start(data: &Path, make: fn(Option<StartupData>) -> Editor) -> io::Result<Self> {
        Log::enable_writing_to_stdout(false);
        let project = TempDir::new()?;
        copy_folder(data, &project.path().join("data"))?;
        env::set_current_dir(&project)?;
        let working_directory = env::current_dir()?;
        let (jobs, inbox) = mpsc::channel();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let startup = StartupData { working_directory, scenes: vec![], named_objects: false };
            let mut editor = make(Some(startup));
            editor.add_editor_plugin(Stepper(inbox));
            editor.run_headless();
        })?;
        let new = Self { jobs: Some(jobs), thread: Some(thread), _project: project };
        new.wait_for("the registry", |editor| editor.engine.resource_manager.registry_is_loaded());
        Ok(new)
    }

    /// Opens a scene, and waits until it is the current one.
    pub fn load(&self, path: impl AsRef<Path>) {
        let path = path.as_ref().to_owned();
        self.send(Message::LoadScene(path.clone()));
        let what = path.display().to_string();
        self.wait_for(&what, move |editor| editor.entry().path.as_ref() == Some(&path));
        self.update(2);
    }

    /// Sends the editor a message, and lets all that follows from it happen.
    pub fn send(&self, message: Message) {
        self.with(|editor| editor.message_sender.clone()).send(message);
        self.update(3);
    }

    /// Lends the editor between two updates. Exactly one update follows each call.
    ///
    /// # Panics
    /// If the editor, or `job`, has panicked.
    pub fn with<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Editor) -> T + Send + 'static,
    ) -> T {
        let (answer, answered) = mpsc::channel();
        if let Some(jobs) = &self.jobs {
            // An editor that has stopped drops the job, which is reported below.
            let _ = jobs.send(Box::new(move |editor| drop(answer.send(job(editor)))));
        }
        answered.recv().expect("the editor has stopped")
    }

    /// Runs this many updates.
    pub fn update(&self, times: usize) {
        (0..times).for_each(|_| self.with(|_| ()));
    }

    /// Updates the editor until `is_done`, for work that it does in the background.
    ///
    /// # Panics
    /// If that takes minutes. The message names `what`.
    pub fn wait_for(
        &self,
        what: &str,
        is_done: impl Fn(&mut Editor) -> bool + Clone + Send + 'static,
    ) {
        let start = Instant::now();
        while !self.with(is_done.clone()) {
            assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        self.jobs = None;
        // A panic in that thread has been reported already.
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Stepper(Receiver<Job>);

impl EditorPlugin for Stepper {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        match self.0.recv() {
            Ok(job) => job(editor),
            Err(_) => controller.exit(),
        }
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let entry = entry?;
        match entry.path().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => fs::copy(entry.path(), to.join(entry.file_name())).map(drop),
        }
    })
}
