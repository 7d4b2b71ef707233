//! Remembers how each scene's camera is tilted. The editor's settings.ron has no room for that.

use fyrox::core::log::Log;
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
};

/// Beside settings.ron. Git ignores both.
const FILE: &str = "settings.tilts.ron";
const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tilt {
    pub up: [f32; 3],
    /// How many metres ahead of the camera the point that it orbits is.
    pub arm: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Tilts {
    version: u32,
    scenes: BTreeMap<PathBuf, Tilt>,
}

impl Tilts {
    pub fn get(scene: &Path) -> Option<Tilt> {
        let is_sound = |tilt: &Tilt| tilt.up.iter().chain([&tilt.arm]).all(|it| it.is_finite());
        Self::load().scenes.remove(scene).filter(is_sound)
    }

    pub fn set(scene: &Path, tilt: Option<Tilt>) {
        let mut tilts = Self::load();
        let old = match tilt {
            Some(tilt) => tilts.scenes.insert(scene.to_owned(), tilt),
            None => tilts.scenes.remove(scene),
        };
        let save = || fs::write(FILE, ron::to_string(&tilts).map_err(io::Error::other)?);
        if old != tilt
            && let Err(reason) = save()
        {
            Log::warn(format!("Cannot keep the camera's tilt in {FILE}: {reason}"));
        }
    }

    /// A file that cannot be read costs only a press of L.
    fn load() -> Self {
        let saved =
            fs::read_to_string(FILE).ok().and_then(|text| ron::from_str::<Self>(&text).ok());
        let empty = Self { version: VERSION, scenes: BTreeMap::new() };
        saved.filter(|saved| saved.version == VERSION).unwrap_or(empty)
    }
}
