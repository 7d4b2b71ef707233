//! Writes the data folder as a web page downloads it. [`storage::web_layout`] describes the files.

use crate::{
    LevelFolder, Listing,
    storage::{
        self,
        web_layout::{INDEX, START_FILE, address, with_slashes},
    },
};
use flate2::{Compression, write::ZlibEncoder};
use std::{
    io::{self, Cursor, Write},
    path::Path,
};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

/// The extensions of the large files. A level's scene is one too.
const ON_DEMAND: [&str; 4] = ["ogg", "png", "surface", "wav"];
/// Only the editor reads these.
const LEFT_OUT: [&str; 2] = ["md", "meta"];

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
    for path in storage::files_under(data)? {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::web_layout::read_start_file;
    use flate2::read::ZlibDecoder;
    use std::io::Read;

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
