//! A listing as a small file, so that a web page can list a level that it has not downloaded.
//!
//! A summary is read only by the build that wrote it, so it has no version.

use super::{Listing, StardustId};
use crate::{pack::MedalTimes, replay::StateHash, rules::Tune};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use std::path::{Path, PathBuf};

/// The fields of a listing. They are repeated here to keep serde out of the published interface.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Listing")]
struct Fields {
    #[serde(skip)]
    path: PathBuf,
    name: String,
    title: String,
    tagline: String,
    author: String,
    order: u32,
    is_playground: bool,
    stardust_needed: Option<u32>,
    #[serde(serialize_with = "write_tune", deserialize_with = "read_tune")]
    music: Tune,
    stardust: usize,
    stardust_ids: Vec<(u32, StardustId)>,
    version: StateHash,
    medals: MedalTimes,
}

fn write_tune<S: Serializer>(tune: &Tune, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(tune.as_ref())
}

fn read_tune<'a, D: Deserializer<'a>>(from: D) -> Result<Tune, D::Error> {
    String::deserialize(from)?.parse().map_err(D::Error::custom)
}

#[derive(Serialize, Deserialize)]
struct Summary(#[serde(with = "Fields")] Listing);

impl Listing {
    pub(crate) fn summary_file(level: &Path) -> PathBuf {
        level.with_extension("listing")
    }

    pub(crate) fn to_summary(&self) -> ron::Result<String> {
        ron::to_string(&Summary(self.clone()))
    }

    pub(crate) fn of_summary(path: PathBuf, summary: &[u8]) -> Option<Self> {
        ron::de::from_bytes(summary).ok().map(|Summary(listing)| Self { path, ..listing })
    }
}
