//! `pack.toml`: a pack's version, title and author, and the resources in it.

use crate::validate::{Limit, Reason};
use fyrox::core::Uuid;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const VERSION: u64 = 1;
pub(super) const MAX_BYTES: u64 = 1_000_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Manifest {
    version: u64,
    pub title: String,
    pub author: String,
    pub medals: MedalTimes,
    /// Each comes after those that it uses.
    pub resources: Vec<PackedResource>,
}

/// The times that a designer has chosen, in seconds. The others follow from the par run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is the medal of its name")]
pub struct MedalTimes {
    pub gold: Option<f64>,
    pub silver: Option<f64>,
    pub bronze: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PackedResource {
    /// What the level and its prefabs know it by.
    pub id: Uuid,
    pub path: PathBuf,
}

impl Default for Manifest {
    fn default() -> Self {
        let (title, author, medals, resources) = Default::default();
        Self { version: VERSION, title, author, medals, resources }
    }
}

impl Manifest {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, Reason> {
        /// All that every version has in common.
        #[derive(Deserialize)]
        struct Heading {
            version: u64,
        }
        let damaged = |error: toml::de::Error| {
            Reason::not_a_pack(format!("{}: {}", super::MANIFEST, error.message()))
        };
        match toml::from_slice::<Heading>(bytes).map_err(damaged)?.version {
            0 => Err(Reason::not_a_pack("its version is 0")),
            1..=VERSION => {
                let manifest: Self = toml::from_slice(bytes).map_err(damaged)?;
                Limit::PACK_FILES.check(manifest.resources.len()).map(|()| manifest)
            }
            newer => Err(Reason::NewerPack(newer)),
        }
    }

    pub fn to_text(&self) -> Result<String, toml::ser::Error> {
        toml::to_string(self)
    }
}
