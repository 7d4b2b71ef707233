//! The data folder as a web page downloads it.
//!
//! One start file, a zip, has the small files and what the list says of each level. Every other file
//! is downloaded when it is needed. Each download is a zlib stream that the page unpacks: hosts
//! need not compress, and some would unpack a gzip file on the way.

use crate::{LevelFolder, Listing, storage};
use flate2::{Compression, write::ZlibEncoder};
use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

const START_FILE: &str = "start.bin";
/// The start file's list of the files that are not in it, one to a line.
const INDEX: &str = "index.txt";
/// The extensions of the large files. A level's scene is one too.
const ON_DEMAND: [&str; 4] = ["ogg", "png", "surface", "wav"];
/// Only the editor reads these.
const LEFT_OUT: [&str; 2] = ["md", "meta"];

/// Every file by its path inside the data folder, with its contents if the start file has them.
pub type StartFiles = BTreeMap<PathBuf, Option<Vec<u8>>>;

/// Where a file of the data folder is downloaded from, relative to the page's script.
pub fn address(inside: &Path) -> String {
    format!("data/{}.bin", with_slashes(inside))
}

fn with_slashes(path: &Path) -> String {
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

/// Writes the downloads for a data folder into `site`.
pub fn write(data: &Path, site: &Path) -> io::Result<()> {
    let levels = LevelFolder::in_data(data);
    let (mut zip, mut index) = (ZipWriter::new(Cursor::new(Vec::new())), String::new());
    let mut add = |name: &Path, contents: &[u8]| {
        let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(with_slashes(name), stored)?;
        zip.write_all(contents)
    };
    let scenes: Vec<_> = levels.files().collect();
    for path in files_under(data)? {
        let has_extension =
            |all: &[&str]| all.iter().any(|it| path.extension() == Some(it.as_ref()));
        let inside = path.strip_prefix(data).map_err(io::Error::other)?;
        if has_extension(&LEFT_OUT) {
            continue;
        }
        let (contents, is_level) = (storage::read(&path, u64::MAX)?, scenes.contains(&path));
        if is_level {
            let listing = Listing::of_file(path.clone()).to_summary().map_err(io::Error::other)?;
            add(&Listing::summary_file(inside), listing.as_bytes())?;
        }
        if is_level || has_extension(&ON_DEMAND) {
            write_download(&site.join(address(inside)), &contents)?;
            index += &(with_slashes(inside) + "\n");
        } else {
            add(inside, &contents)?;
        }
    }
    add(INDEX.as_ref(), index.as_bytes())?;
    write_download(&site.join(START_FILE), zip.finish()?.get_ref())
}

/// Compresses a file for the page to download.
pub fn write_download(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut stream = ZlibEncoder::new(Vec::new(), Compression::best());
    stream.write_all(contents)?;
    storage::create_folder(path.parent().unwrap_or(path))?;
    storage::write(path, stream.finish()?)
}

fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in storage::list(folder)? {
        files.extend(if storage::is_folder(&path) { files_under(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use flate2::read::ZlibDecoder;

    #[test]
    fn a_level_is_listed_by_the_start_file_and_downloaded_apart() {
        let [data, site] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (data, site) = (data.path(), site.path());
        let scene = storage::read("../../data/levels/meadow.rgs".as_ref(), u64::MAX).unwrap();
        storage::create_folder(&data.join("levels")).unwrap();
        storage::write(&data.join("levels/a.rgs"), &scene).unwrap();
        storage::write(&data.join("levels/a.rgs.meta"), "for the editor").unwrap();
        storage::write(&data.join("prefab.rgs"), "small").unwrap();
        write(data, site).unwrap();

        let download = |address: &str| {
            let (packed, mut bytes) = (storage::read(&site.join(address), u64::MAX), Vec::new());
            ZlibDecoder::new(&packed.unwrap()[..]).read_to_end(&mut bytes).unwrap();
            bytes
        };
        let files = Vec::from_iter(read_start_file(&download(START_FILE)).unwrap());
        let [(_, Some(summary)), (level, None), (prefab, Some(_))] = &files[..] else {
            panic!("{:?}", Vec::from_iter(files.iter().map(|it| &it.0)));
        };
        assert_eq!([level, prefab], ["levels/a.rgs", "prefab.rgs"].map(Path::new));
        assert!(download(&address(level)) == scene);
        let listing = Listing::of_file(data.join(level));
        assert!(listing.stardust > 0);
        assert_eq!(Listing::of_summary(data.join(level), summary), Some(listing));
    }
}
