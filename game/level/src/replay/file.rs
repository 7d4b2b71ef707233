//! The replay file: one line that names the format and its version, and then RON.

use super::{LevelId, MAX_TICKS, Replay, StateHash, TICKS_PER_POSE};
use crate::{
    pack::{self, Pack},
    storage,
};
use planetwalk_kit::{Angle, Axis, Command};
use planetwalk_motion::math::{Pose, Quat, Vec3};
use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{Deserialize, Serialize};
use std::{
    io, iter,
    path::{Path, PathBuf},
};

const HEADING: &str = "// Planetwalk replay, version ";
/// Version 1 has no splits, and no respawn button.
const VERSION: u64 = 2;

/// One bit each for jump, drop, sprint, slide, tether, wide aim and respawn.
const KNOWN_BUTTONS: u64 = 0b111_1111;

/// About twice what the busiest hour takes.
const MAX_MEGABYTES: u64 = 16;

/// The path is kept in centimetres, and its rotations in thousandths.
const PER_METRE: f32 = 100.0;
const PER_UNIT: f32 = 1000.0;

/// Why a replay cannot be read or written. Each message names the file and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}.", path.display())]
pub struct ReplayError {
    path: PathBuf,
    cause: Cause,
}

impl ReplayError {
    /// What is wrong, without the file's name and the fix.
    pub(crate) fn reason(&self) -> String {
        let message = self.cause.to_string();
        message.rsplit_once(". Fix: ").map_or(&*message, |(reason, _)| reason).to_owned()
    }
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("cannot read it ({0}). Fix: check the path and its permissions")]
    Unreadable(#[from] io::Error),
    #[error("cannot write the replay ({0}). Fix: choose a folder that exists and has room")]
    Unwritable(io::Error),
    #[error("this is not a file. Fix: give the path of a replay")]
    NotAFile,
    #[error(
        "the file is too large for a replay, which is under {MAX_MEGABYTES} MB. Fix: give the path of a replay"
    )]
    TooLarge,
    #[error("the replay is longer than the limit of an hour. Fix: record a shorter run")]
    TooLong,
    #[error(
        "this is not a Planetwalk replay. Fix: give a file that the game or `planetwalk route` wrote"
    )]
    Foreign,
    #[error("the replay is of version {0}, newer than this game's {VERSION}. Fix: update the game")]
    Newer(u64),
    #[error(
        "tick {tick} presses a button that this game does not know ({buttons}). Fix: update the game, or record the run again"
    )]
    UnknownButtons { tick: u64, buttons: u64 },
    #[error("the file is cut short. Fix: copy it again, or record the run again")]
    Truncated,
    #[error("the file is damaged ({0}). Fix: copy it again, or record the run again")]
    Damaged(String),
    #[error("{0}. Fix: copy the file again, or publish the level again")]
    Pack(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ReplayFile {
    level: LevelId,
    ticks: u32,
    finished: bool,
    state: StateHash,
    #[serde(default)]
    splits: Vec<u32>,
    commands: Vec<CommandRun>,
    path: Vec<PackedPose>,
    /// Four hexadecimal digits a tick.
    checks: String,
}

/// A command and the ticks that it lasts for: ticks, forward, right, turn, look up, buttons.
#[derive(Serialize, Deserialize)]
struct CommandRun(u32, Axis, Axis, Angle, Angle, u64);

/// A position and a quaternion.
#[derive(Serialize, Deserialize)]
struct PackedPose(i32, i32, i32, i16, i16, i16, i16);

impl Replay {
    /// Reads a replay, and refuses any file that is not a whole one of a known version. Given a
    /// level pack, it reads the par run in that.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        let replay = read(path).and_then(|bytes| parse(&bytes));
        replay.map_err(|cause| ReplayError { path: path.to_owned(), cause })
    }

    /// Writes the replay. A file at that path is replaced whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        let path = path.as_ref();
        (self.to_text().and_then(|text| storage::write(path, text)))
            .map_err(|error| ReplayError { path: path.to_owned(), cause: Cause::Unwritable(error) })
    }

    pub(crate) fn to_text(&self) -> io::Result<String> {
        let layout = PrettyConfig::new().depth_limit(1).separator("").new_line("\n");
        let text = options().to_string_pretty(&ReplayFile::of(self), layout);
        Ok(format!("{HEADING}{VERSION}\n{}\n", text.map_err(io::Error::other)?))
    }
}

fn options() -> Options {
    Options::default().with_default_extension(Extensions::UNWRAP_NEWTYPES)
}

fn read(path: &Path) -> Result<Vec<u8>, Cause> {
    if pack::is_pack(path) {
        let par = Pack::open(path).and_then(|mut it| it.read(pack::PAR, MAX_MEGABYTES * 1_000_000));
        return par.map_err(|reason| Cause::Pack(reason.to_string()));
    }
    storage::read(path, MAX_MEGABYTES * 1_000_000).map_err(|error| match error.kind() {
        io::ErrorKind::IsADirectory | io::ErrorKind::Unsupported => Cause::NotAFile,
        io::ErrorKind::FileTooLarge => Cause::TooLarge,
        _ => error.into(),
    })
}

fn parse(bytes: &[u8]) -> Result<Replay, Cause> {
    let text = String::from_utf8_lossy(bytes);
    let text = text.trim_start_matches('\u{feff}');
    let Some(rest) = text.strip_prefix(HEADING) else {
        return Err(if HEADING.starts_with(text) { Cause::Truncated } else { Cause::Foreign });
    };
    let (version, body) = rest.split_once('\n').ok_or(Cause::Truncated)?;
    match version.trim().parse::<u64>() {
        Ok(1..=VERSION) => {}
        Ok(version) if version > VERSION => return Err(Cause::Newer(version)),
        _ => return Err(Cause::Foreign),
    }
    let contents = options().from_str::<ReplayFile>(text).map_err(|error| {
        match body.trim_end().ends_with("\n)") {
            true => Cause::Damaged(error.to_string().chars().take(120).collect()),
            false => Cause::Truncated,
        }
    });
    contents?.into_replay()
}

impl ReplayFile {
    fn of(replay: &Replay) -> Self {
        let runs = replay.commands.chunk_by(|a, b| a == b);
        Self {
            level: replay.level.clone(),
            ticks: replay.ticks(),
            finished: replay.is_finished,
            state: replay.state,
            splits: replay.splits.clone(),
            commands: runs.map(|same| CommandRun::of(same[0], same.len() as u32)).collect(),
            path: replay.path.iter().map(PackedPose::of).collect(),
            checks: replay.checks.iter().map(|check| format!("{check:04x}")).collect(),
        }
    }

    fn into_replay(self) -> Result<Replay, Cause> {
        // Counted before anything is unpacked, since a few bytes can claim any length.
        let ticks: u64 = self.commands.iter().map(|run| u64::from(run.0)).sum();
        if ticks.max(self.ticks.into()) > MAX_TICKS.into() {
            return Err(Cause::TooLong);
        }
        let mut tick = 1;
        for &CommandRun(length, .., buttons) in &self.commands {
            if buttons & !KNOWN_BUTTONS != 0 {
                return Err(Cause::UnknownButtons { tick, buttons: buttons & !KNOWN_BUTTONS });
            }
            tick += u64::from(length);
        }
        let damaged =
            |part| Cause::Damaged(format!("its {part} do not fit its {} ticks", self.ticks));
        if ticks != u64::from(self.ticks) {
            return Err(damaged("commands"));
        }
        if self.path.len() != (1 + self.ticks / TICKS_PER_POSE) as usize {
            return Err(damaged("path's poses"));
        }
        let check = |digits| u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
        let checks: Option<Vec<_>> = self.checks.as_bytes().chunks(4).map(check).collect();
        let checks = checks.filter(|checks| checks.len() as u64 == ticks);
        Ok(Replay {
            checks: checks.ok_or_else(|| damaged("checks"))?,
            commands: self.commands.iter().flat_map(CommandRun::commands).collect(),
            path: self.path.iter().map(PackedPose::pose).collect(),
            level: self.level,
            is_finished: self.finished,
            state: self.state,
            splits: self.splits,
        })
    }
}

impl CommandRun {
    fn of(command: Command, ticks: u32) -> Self {
        let Command { forward, right, turn, look_up, jump, drop, sprint, slide, .. } = command;
        let keys = [jump, drop, sprint, slide, command.tether, command.wide_aim, command.respawn];
        let buttons = (0..).zip(keys).map(|(bit, is_down)| u64::from(is_down) << bit).sum();
        Self(ticks, forward, right, turn, look_up, buttons)
    }

    fn commands(&self) -> impl Iterator<Item = Command> {
        let Self(ticks, forward, right, turn, look_up, buttons) = *self;
        let [jump, drop, sprint, slide, tether, wide_aim, respawn] =
            [1, 2, 4, 8, 16, 32, 64].map(|bit| buttons & bit != 0);
        let command = Command {
            forward,
            right,
            turn,
            look_up,
            jump,
            drop,
            sprint,
            slide,
            tether,
            wide_aim,
            respawn,
        };
        iter::repeat_n(command, ticks as usize)
    }
}

impl PackedPose {
    fn of(pose: &Pose) -> Self {
        let [x, y, z] = pose.translation.to_array().map(|it| (it * PER_METRE).round() as i32);
        let [i, j, k, w] = pose.rotation.to_array().map(|it| (it * PER_UNIT).round() as i16);
        Self(x, y, z, i, j, k, w)
    }

    fn pose(&self) -> Pose {
        let Self(x, y, z, i, j, k, w) = *self;
        let rotation = Quat::from_array([i, j, k, w].map(f32::from)).normalize();
        let position = Vec3::from_array([x, y, z].map(|it| it as f32 / PER_METRE));
        Pose::from_parts(position, if rotation.is_finite() { rotation } else { Quat::IDENTITY })
    }
}
