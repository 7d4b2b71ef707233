//! Remembers which way is up for each scene's camera. The editor's settings.ron has no room for
//! that.

use fyrox::core::log::Log;
use planetwalk_level::storage;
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
pub struct CameraUp {
    pub up: [f32; 3],
    /// How many metres ahead of the camera the point that it orbits is.
    pub arm: f32,
}

#[derive(Serialize, Deserialize)]
pub struct UpFile {
    version: u32,
    scenes: BTreeMap<PathBuf, CameraUp>,
}

impl UpFile {
    pub fn get(scene: &Path) -> Option<CameraUp> {
        let is_finite = |camera_up: &CameraUp| {
            camera_up.up.iter().chain([&camera_up.arm]).all(|it| it.is_finite())
        };
        Self::load().scenes.remove(scene).filter(is_finite)
    }

    pub fn set(scene: &Path, camera_up: Option<CameraUp>) {
        let mut file = Self::load();
        let old = match camera_up {
            Some(camera_up) => file.scenes.insert(scene.to_owned(), camera_up),
            None => file.scenes.remove(scene),
        };
        let save =
            || storage::write(FILE.as_ref(), ron::to_string(&file).map_err(io::Error::other)?);
        if old != camera_up
            && let Err(reason) = save()
        {
            Log::warn(format!("Cannot keep the camera's tilt in {FILE}: {reason}"));
        }
    }

    /// A file that cannot be read counts as empty, since the designer can level the camera again.
    fn load() -> Self {
        let saved =
            fs::read_to_string(FILE).ok().and_then(|text| ron::from_str::<Self>(&text).ok());
        let empty = Self { version: VERSION, scenes: BTreeMap::new() };
        saved.filter(|saved| saved.version == VERSION).unwrap_or(empty)
    }
}
