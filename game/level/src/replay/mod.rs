//! Replays: a level's identity, the command of every tick, and the path that they led to.
//!
//! The same commands give the same run with the same version of the game, so playing a replay is
//! running them again. The hashes show when a run has diverged, and the path lets it be watched and
//! raced regardless.

mod file;
mod ghost;
mod recorder;
mod state;

pub use self::{file::ReplayError, state::StateHash};
#[doc(hidden)]
pub use ghost::{GhostKind, Ghosts};
pub(crate) use recorder::Recorder;

use crate::{
    pack,
    rules::{TICKS_PER_SECOND, seconds},
    storage,
};
use fyrox::core::algebra::Isometry3;
use planetwalk_kit::{Axis, Command};
use planetwalk_motion::math::Pose;
use serde::{Deserialize, Serialize};
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// The longest run that is recorded or read: an hour.
const MAX_TICKS: u32 = 3600 * TICKS_PER_SECOND;

/// The path has a pose for the start, and then one after every so many ticks.
const TICKS_PER_POSE: u32 = 6;

/// Poses further apart than this, in metres, have a respawn between them.
const RESPAWN_DISTANCE: f32 = 10.0;

/// Which level a replay is of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LevelId {
    /// The file's name, less its extension.
    pub name: String,
    /// Where the file was, unless among the game's or the user's levels, where its name is enough to
    /// find it.
    pub path: Option<PathBuf>,
    /// The hash of the file's contents.
    pub contents: StateHash,
}

impl LevelId {
    /// The identity that a level's file has now.
    pub fn of_file(path: &Path) -> Self {
        Self::of_contents(path, &pack::scene_bytes(path).unwrap_or_default())
    }

    pub(crate) fn hash_of(bytes: &[u8]) -> StateHash {
        let mut contents = StateHash::default();
        // Git may have changed the line endings.
        let mut start = 0;
        for end in memchr::memchr_iter(b'\r', bytes).chain([bytes.len()]) {
            contents.add_slice(&bytes[start..end]);
            start = end + 1;
        }
        contents
    }

    pub(crate) fn of_contents(path: &Path, bytes: &[u8]) -> Self {
        let contents = Self::hash_of(bytes);
        let users = storage::user_folders().map(|it| it.data.join("levels"));
        let users = users.and_then(|folder| folder.canonicalize().ok());
        let is_in_levels = |path: &Path| {
            let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
            folder.is_some_and(|it| it.ends_with("data/levels") || Some(it) == users)
        };
        Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            path: (path.canonicalize().ok()).filter(|whole| {
                !is_in_levels(path) && !is_in_levels(whole) && whole.to_str().is_some()
            }),
            contents,
        }
    }
}

/// A recorded run. It displays as `finished in 41.25 s, state <hash>`.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    level: LevelId,
    commands: Vec<Command>,
    /// A few bits of the state after each tick.
    checks: Vec<u16>,
    /// The player's feet.
    path: Vec<Pose>,
    is_finished: bool,
    state: StateHash,
    /// The tick at which each beacon was lit, in the order that they were.
    splits: Vec<u32>,
}

impl Replay {
    /// The level that the run was recorded in.
    pub fn level(&self) -> &LevelId {
        &self.level
    }

    /// The same run, for other people, who should not learn where the level's file was.
    pub(crate) fn without_level_path(mut self) -> Self {
        self.level.path = None;
        self
    }

    /// The command of each tick.
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// The run's length.
    pub fn ticks(&self) -> u32 {
        self.commands.len() as u32
    }

    /// The ticks before the player first moves, which the clock does not count.
    pub fn lead_in(&self) -> u32 {
        let is_still = |it: &&Command| {
            let keys = [it.jump, it.drop, it.slide, it.tether, it.respawn];
            [it.forward, it.right] == [Axis::default(); 2] && !keys.contains(&true)
        };
        self.commands.iter().take_while(is_still).count() as u32
    }

    /// The run's time on the clock, in ticks.
    pub fn timed_ticks(&self) -> u32 {
        self.ticks() - self.lead_in()
    }

    /// The clock as the beacon after this many others was lit, if the run knows.
    pub fn split(&self, lit_before: usize) -> Option<u32> {
        Some(self.splits.get(lit_before)?.saturating_sub(self.lead_in()))
    }

    /// Whether the run ends at the goal.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The hash of the player, their progress and the dynamic bodies, on every tick.
    pub fn state(&self) -> StateHash {
        self.state
    }

    /// The first tick, counting from 1, after which two runs are not in the same state.
    pub fn first_difference(&self, other: &Self) -> Option<u32> {
        let shared = self.ticks().min(other.ticks());
        let ends_alike = (self.state, self.is_finished) == (other.state, other.is_finished);
        let at_the_end = if self.ticks() == other.ticks() { shared } else { shared + 1 };
        let found = (1..=shared).find(|&tick| self.differs_at(other, tick));
        found.or((!ends_alike).then_some(at_the_end))
    }

    /// Where the player's feet were after this many ticks, which need not be whole.
    pub fn pose_at(&self, ticks: f32) -> Option<Isometry3<f32>> {
        let place = ticks.max(0.0) / TICKS_PER_POSE as f32;
        let from = self.path.get(place as usize).or(self.path.last())?;
        let to = self.path.get((place as usize).saturating_add(1));
        let to = to.filter(|to| to.translation.distance(from.translation) < RESPAWN_DISTANCE);
        Some(to.map_or(*from, |to| from.lerp(to, place.fract())).into())
    }

    /// Like [`Self::pose_at`], but the path goes straight on for the few ticks after its last pose.
    pub(crate) fn retraced_pose(&self, tick: u32) -> Option<Isometry3<f32>> {
        let last = self.ticks() - self.ticks() % TICKS_PER_POSE;
        let mut pose = self.pose_at(tick as f32)?;
        let step = pose.translation.vector - self.pose_at(last as f32 - 1.0)?.translation.vector;
        pose.translation.vector += step * tick.saturating_sub(last) as f32;
        Some(pose)
    }

    /// Whether two runs are in different states after this tick.
    #[doc(hidden)]
    pub fn differs_at(&self, other: &Self, tick: u32) -> bool {
        let check = |replay: &Self| replay.checks.get(tick.checked_sub(1)? as usize).copied();
        check(self) != check(other)
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ending, ticks) = match self.is_finished {
            true => ("finished in", self.timed_ticks()),
            false => ("stopped short of the goal after", self.ticks()),
        };
        write!(f, "{ending} {:.2} s, state {}", seconds(ticks), self.state)
    }
}
