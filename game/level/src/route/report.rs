//! What a search found, in a form that another process can read.

use serde::{Deserialize, Serialize};
use std::{
    fs,
    path::{Path, PathBuf},
};

const VERSION: u32 = 1;

/// The outcome of a search for a route. Places are in the world, in metres.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Report {
    /// Whether a recording was made that reaches the goal when it is replayed.
    pub is_found: bool,
    /// How long that recording lasts.
    pub seconds: f32,
    /// The player's feet along the route, or as far as it got.
    pub path: Vec<[f32; 3]>,
    /// The places that the search has stood on. Those on a mover are given as the level starts.
    pub ground: Vec<[f32; 3]>,
    /// The names of the beacons, stardust and goal that were reached.
    pub reached: Vec<String>,
    /// Those that were not.
    pub missed: Vec<Missed>,
}

/// Something that the search did not get to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Missed {
    /// Its node's name.
    pub name: String,
    /// Where it is.
    pub at: [f32; 3],
    /// The nearest that the player got.
    pub nearest: [f32; 3],
}

/// A report that cannot be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {reason}", path.display())]
pub struct ReportError {
    path: PathBuf,
    reason: String,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    report: T,
}

impl Report {
    /// Writes it as RON.
    pub fn save(&self, path: &Path) -> Result<(), ReportError> {
        let text =
            ron::to_string(&File { version: VERSION, report: self }).map_err(|e| error(path, e))?;
        fs::write(path, text).map_err(|e| error(path, e))
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(path: &Path) -> Result<Self, ReportError> {
        let text = fs::read_to_string(path).map_err(|e| error(path, e))?;
        match ron::from_str(&text).map_err(|e| error(path, e))? {
            File { version: VERSION, report } => Ok(report),
            File { version, .. } => {
                Err(error(path, format!("its version is {version}, not {VERSION}")))
            }
        }
    }
}

fn error(path: &Path, reason: impl ToString) -> ReportError {
    ReportError { path: path.to_owned(), reason: reason.to_string() }
}
