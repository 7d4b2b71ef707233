//! The data folder as a web page downloads it.
//!
//! One start file, a zip, has the small files and what the list says of each level. Every other file
//! is downloaded when it is needed. Each download is a zlib stream that the page unpacks: hosts
//! need not compress, and some would unpack a gzip file on the way.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};
use zip::ZipArchive;

/// The start file's address, relative to the page's script.
pub const START_FILE: &str = "start.bin";
/// The start file's list of the files that are not in it, one to a line.
pub const INDEX: &str = "index.txt";

/// Every file by its path inside the data folder, with its contents if the start file has them.
pub type StartFiles = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// Where a file of the data folder is downloaded from, relative to the page's script.
pub fn address(inside: &Path) -> String {
    format!("data/{}.bin", with_slashes(inside))
}

/// A path as a zip or an address has it, on any system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

/// Reads the start file, which the page has unpacked.
pub fn read_start_file(bytes: &[u8]) -> io::Result<StartFiles> {
    let (mut zip, mut files) = (ZipArchive::new(Cursor::new(bytes))?, StartFiles::new());
    for index in 0..zip.len() {
        let (mut entry, mut contents) = (zip.by_index(index)?, Vec::new());
        entry.read_to_end(&mut contents)?;
        match entry.enclosed_name().ok_or(io::ErrorKind::InvalidData)? {
            name if name == Path::new(INDEX) => {
                files.extend(String::from_utf8_lossy(&contents).lines().map(|it| (it.into(), None)))
            }
            name => drop(files.insert(name, Some(contents))),
        }
    }
    Ok(files)
}
