//! `progress.toml` on disk, and the best runs beside it.

use super::{
    LevelKey, Notice, Progress,
    disk::{Contents, Found, write_whole},
    notice::Fault,
    progress_text,
    scribe::{Outcome, Scribe},
    user_folders,
};
use crate::replay::{Replay, StateHash};
use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

const NAME: &str = "progress.toml";
const RUNS: &str = "best";

#[derive(Debug)]
enum Job {
    Progress(Progress),
    Run(LevelKey, Arc<Replay>),
}

/// Where the progress is kept. Dropping it waits for the last save.
#[derive(Debug)]
pub struct ProgressFile {
    /// Where the best runs are.
    runs: Option<PathBuf>,
    scribe: Scribe<Job>,
    /// Each best run that has been asked for or saved, so that a restart never waits for the disk.
    known: HashMap<LevelKey, Option<Arc<Replay>>>,
    unread_runs: Vec<Notice>,
}

impl ProgressFile {
    /// The user's own.
    pub fn load() -> (Self, Progress) {
        match user_folders() {
            Some(folders) => Self::load_in(folders.data_dir()),
            None => {
                let notice = Notice::new(Path::new(NAME), Fault::NoHome);
                (Self::new(None, Scribe::start(vec![notice], |_| Vec::new())), Progress::default())
            }
        }
    }

    /// The one in this folder, or as much of it as can be read.
    pub fn load_in(folder: &Path) -> (Self, Progress) {
        let found = Found::at(&folder.join(NAME));
        let (progress, faults) = progress_text::read(found.contents.text());
        let mut notices = found.notices();
        if matches!(found.contents, Contents::Text(_)) {
            notices.extend(Notice::of_lines(&found.path, faults));
        }
        let owned = folder.to_owned();
        let scribe = Scribe::start(notices, move |jobs| work(&owned, jobs));
        (Self::new(Some(folder.join(RUNS)), scribe), progress)
    }

    fn new(runs: Option<PathBuf>, scribe: Scribe<Job>) -> Self {
        Self { runs, scribe, known: HashMap::new(), unread_runs: Vec::new() }
    }

    /// Has it written, and returns at once. What another running game has saved is kept as well.
    pub fn save(&self, progress: &Progress) {
        self.scribe.write(Job::Progress(progress.clone()));
    }

    /// Has a level's new best run written, and returns at once.
    pub fn save_best_run(&mut self, level: &LevelKey, run: Replay) {
        let run = Arc::new(run);
        self.known.insert(level.clone(), Some(run.clone()));
        self.scribe.write(Job::Run(level.clone(), run));
    }

    /// The run that set a level's best time, if it was saved. Only the first call reads the disk.
    pub fn best_run(&mut self, level: &LevelKey, progress: &Progress) -> Option<Replay> {
        let ticks = progress.level(level).best()?.ticks;
        let run = self.known.entry(level.clone()).or_insert_with(|| {
            let path = run_path(self.runs.as_ref()?, level, ticks);
            let loaded = path.exists().then(|| Replay::load(&path))?;
            let notice =
                |error: &dyn ToString| Notice::new(&path, Fault::Replay(error.to_string()));
            loaded.map_err(|error| self.unread_runs.push(notice(&error))).ok().map(Arc::new)
        });
        run.as_deref().cloned()
    }

    /// Waits until every save so far has been tried.
    pub fn flush(&self) {
        self.scribe.flush();
    }

    /// What there is to tell of loading and saving, since the last call.
    pub fn notices(&mut self) -> Vec<Notice> {
        self.scribe.notices().into_iter().chain(self.unread_runs.drain(..)).collect()
    }
}

fn work(folder: &Path, jobs: Vec<Job>) -> Vec<Outcome> {
    let (mut newest, mut runs) = (None, Vec::new());
    for job in jobs {
        match job {
            Job::Progress(progress) => newest = Some(progress),
            Job::Run(level, run) => runs.push((level, run)),
        }
    }
    // The times first: they matter more, and may fit on a disk that has no room for a run.
    let progress = newest.map(|progress| write_progress(&folder.join(NAME), progress));
    let runs = runs.iter().map(|(level, run)| write_run(&folder.join(RUNS), level, run));
    progress.into_iter().chain(runs).collect()
}

fn write_progress(path: &Path, progress: Progress) -> Outcome {
    let found = Found::at(path);
    let (mut merged, faults) = progress_text::read(found.contents.text());

    progress.0.into_iter().for_each(|(level, record)| merged.add(&level, record));
    found.replace(&progress_text::written(&merged, found.contents.text()), !faults.is_empty())
}

fn write_run(runs: &Path, level: &LevelKey, run: &Replay) -> Outcome {
    let path = run_path(runs, level, run.ticks());
    let written = write_whole(&path, |draft| {
        run.save(draft).map_err(|_| io::Error::other("the best run could not be written"))
    });
    written.map_err(|error| Notice::new(runs, Fault::Unwritable(error.to_string())))?;

    // A run that cannot be read may be a newer game's, so only those that are known slower go.
    let is_beaten = |other: &PathBuf| {
        let name = other.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with(&hash(level).to_string())
            && Replay::load(other).is_ok_and(|other| other.ticks() > run.ticks())
    };
    let others = fs::read_dir(runs).into_iter().flatten().flatten().map(|entry| entry.path());
    others.filter(is_beaten).for_each(|beaten| drop(fs::remove_file(beaten)));
    Ok(None)
}

/// The name holds the time, so a run is never taken for that of another time.
fn run_path(runs: &Path, level: &LevelKey, ticks: u32) -> PathBuf {
    runs.join(format!("{}-{ticks}.replay", hash(level)))
}

fn hash(level: &LevelKey) -> StateHash {
    let mut hash = StateHash::default();
    hash.add_bytes(level.0.bytes());
    hash
}
