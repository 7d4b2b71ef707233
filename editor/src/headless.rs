//! The real editor without a window, stepped by the caller. For tests and benchmarks.

use fyrox::engine::ApplicationLoopController;
use fyroxed_base::{Editor, StartupData, plugin::EditorPlugin};
use std::{
    env,
    sync::mpsc::{self, Receiver, Sender},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// How long [`Headless::wait_for`] waits before it calls the editor stuck.
const PATIENCE: Duration = Duration::from_secs(120);
/// The editor's widgets nest deeply.
const STACK_BYTES: usize = 16 << 20;

type Job = Box<dyn FnOnce(&mut Editor) + Send>;

/// An editor on the project in the working folder. The editor insists on owning its loop, so it has
/// a thread of its own, where it stands still until it is given something to do.
pub struct Headless {
    jobs: Option<Sender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl Headless {
    /// Starts the editor with no scene open.
    pub fn start() -> std::io::Result<Self> {
        Self::made_by(crate::editor)
    }

    /// The same for an editor with other plugins than ours.
    pub fn made_by(make: fn(Option<StartupData>) -> Editor) -> std::io::Result<Self> {
        let working_directory = env::current_dir()?;
        let (jobs, inbox) = mpsc::channel();
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let startup = StartupData { working_directory, scenes: vec![], named_objects: false };
            let mut editor = make(Some(startup));
            editor.add_editor_plugin(Stepper(inbox));
            editor.run_headless();
        })?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread) })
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
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        }
    }
}

impl Drop for Headless {
    fn drop(&mut self) {
        self.jobs = None;
        // A panic there has been reported already.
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
