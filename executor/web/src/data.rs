//! Shows the engine the data folder that lies beside the page.

use crate::page;
use fyrox::{
    asset::{io::ResourceIoFuture, manager::ResourceManager},
    core::js_sys::Uint8Array,
};
use planetwalk_game::LevelFolder;
use planetwalk_level::{
    read_only_io::{Files, ReadOnlyIo},
    storage,
};
use std::{
    io,
    path::{Path, PathBuf},
};

struct SiteFiles;

/// Returns the game's levels.
pub fn mount(start_file: &[u8], resources: &ResourceManager) -> io::Result<LevelFolder> {
    storage::carry(start_file, |address| {
        Box::pin(async { Uint8Array::from(page::download(address).await).to_vec() })
    })?;
    ReadOnlyIo(SiteFiles).mount(resources);
    Ok(LevelFolder::in_data(storage::CARRIED.as_ref()))
}

fn locate(path: &Path) -> PathBuf {
    Path::new(storage::CARRIED).join(path.strip_prefix("data").unwrap_or(path))
}

impl Files for SiteFiles {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        storage::read(&locate(path), u64::MAX)
    }

    fn load<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, io::Result<Vec<u8>>> {
        Box::pin(async { storage::fetch_and_read(&locate(path)).await })
    }

    fn is_file(&self, path: &Path) -> bool {
        storage::is_file(&locate(path))
    }
}
