//! What a search found, in a form that another process can read.

use crate::storage;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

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
    /// The places that the search has stood on. A mover's are at its starting pose.
    pub ground: Vec<[f32; 3]>,
    /// The names of the beacons, stardust and goal that were reached.
    pub reached: Vec<String>,
    /// The beacons, stardust and goal that were not reached.
    pub missed: Vec<Missed>,
}

/// Something that the search did not get to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Missed {
    /// The name of the node.
    pub name: String,
    /// Where the node is.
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
struct ReportFile<T> {
    version: u32,
    report: T,
}

impl Report {
    /// Writes the report as RON. A file at that path is replaced whole or not at all.
    pub fn save(&self, path: &Path) -> Result<(), ReportError> {
        let text = ron::to_string(&ReportFile { version: VERSION, report: self })
            .map_err(|e| error(path, e))?;
        storage::write(path, text).map_err(|e| error(path, e))
    }

    /// Reads what [`Self::save`] wrote.
    pub fn load(path: &Path) -> Result<Self, ReportError> {
        let bytes = storage::read(path, u64::MAX).map_err(|e| error(path, e))?;
        match ron::de::from_bytes(&bytes).map_err(|e| error(path, e))? {
            ReportFile { version: VERSION, report } => Ok(report),
            ReportFile { version, .. } => {
                Err(error(path, format!("its version is {version}, not {VERSION}")))
            }
        }
    }
}

fn error(path: &Path, reason: impl ToString) -> ReportError {
    ReportError { path: path.to_owned(), reason: reason.to_string() }
}
