//! Level packs: a level with its own art and sound in one zip file. docs/packs.md has the format.
//!
//! Packs come from strangers. Their files are read into memory and never written anywhere, and their
//! resources get new ids, so a pack cannot stand in for anything of the game's or another pack's.

mod art;
mod manifest;
mod screening;
mod sounds;
mod textures;

pub use self::manifest::MedalTimes;
pub(crate) use self::{
    art::FileKind,
    manifest::{Manifest, PackedResource},
    screening::referenced_ids,
};

use crate::{
    read_only_io::FilesInMemory,
    storage::{self, Reader},
    validate::{Limit, Reason, file},
};
use std::{
    io::{self, Cursor, Read, SeekFrom, Write},
    path::Path,
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

/// Ends the name of a pack.
pub const EXTENSION: &str = "planetwalk";

pub(crate) const MANIFEST: &str = "pack.toml";
pub(crate) const LEVEL: &str = "level.rgs";
pub(crate) const PAR: &str = "par.replay";
pub(crate) const PICTURE: &str = "picture.png";

/// Whether a path has the name of a pack.
pub fn is_pack(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Whether a path has the name of a level's scene or of a pack.
pub(crate) fn has_level_extension(path: &Path) -> bool {
    is_pack(path) || file::has_scene_extension(path)
}

/// A level's scene: the whole of an `.rgs` file, or the one in a pack.
pub(crate) fn scene_bytes(level: &Path) -> Result<Vec<u8>, Reason> {
    if is_pack(level) { Pack::open(level)?.scene_bytes() } else { file::read(level) }
}

/// A level's picture, not yet decoded: the one in its pack, or the PNG beside it.
pub async fn picture(level: &Path, max_bytes: u64) -> Option<Vec<u8>> {
    match is_pack(level) {
        true => Pack::open(level).ok()?.read(PICTURE, max_bytes).ok(),
        false => {
            let file = storage::beside(level, "png");
            storage::fetch(&file).await;
            storage::read(&file, max_bytes).ok()
        }
    }
}

/// An open pack of a known version, whose list of files is within the limits.
pub(crate) struct Pack {
    archive: ZipArchive<Box<dyn Reader>>,
    pub manifest: Manifest,
}

impl Pack {
    pub fn open(path: &Path) -> Result<Self, Reason> {
        let limit = Limit::PACK_MEGABYTES;
        let opened = storage::open(path, limit.0 * 1_000_000);
        let (mut file, length) = opened.map_err(|error| Reason::unreadable(error, limit))?;
        if length == 0 {
            return Err(Reason::Empty);
        } else if is_zip64(&mut *file, length).map_err(Reason::Unreadable)? {
            return Err(Reason::OverLimit(Limit::PACK_FILES));
        }
        let archive = ZipArchive::new(file).map_err(Reason::not_a_pack)?;
        Limit::PACK_FILES.check(archive.len())?;
        let mut pack = Self { archive, manifest: Manifest::default() };
        limit.check_millions(pack.unpacked_size()?)?;
        pack.manifest = Manifest::parse(&pack.read(MANIFEST, manifest::MAX_BYTES)?)?;
        Ok(pack)
    }

    fn unpacked_size(&mut self) -> Result<u64, Reason> {
        (0..self.archive.len()).try_fold(0, |sum: u64, index| {
            let entry = self.archive.by_index_raw(index).map_err(Reason::not_a_pack)?;
            Ok(sum.saturating_add(entry.size()))
        })
    }

    pub fn has(&self, name: &str) -> bool {
        self.archive.index_for_name(name).is_some()
    }

    pub fn scene_bytes(&mut self) -> Result<Vec<u8>, Reason> {
        self.read(LEVEL, Limit::MEGABYTES.0 * 1_000_000).map(storage::without_bom)
    }

    /// One file, unless the pack says that it is larger than `max_bytes`.
    pub fn read(&mut self, name: &str, max_bytes: u64) -> Result<Vec<u8>, Reason> {
        let fault =
            |what: &dyn ToString| Reason::not_a_pack(format!("{name}: {}", what.to_string()));
        let entry = self.archive.by_name(name).map_err(|error| fault(&error))?;
        let size = entry.size();
        if size > max_bytes {
            return Err(fault(&format!("it is over {} MB", max_bytes / 1_000_000)));
        }
        // One more byte is asked for, so that the checksum is read and a wrong size is found.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| fault(&error))?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err(fault(&"its size is wrong")) }
    }

    /// The level's own art and sound, by their paths in the designer's project.
    fn read_data(&mut self) -> Result<FilesInMemory, Reason> {
        let names = self.archive.file_names().map(|name| name.map(String::from));
        let names: Vec<_> = names.collect::<Result<_, _>>().map_err(Reason::not_a_pack)?;
        let mut files = FilesInMemory::new();
        for name in names {
            if name.starts_with('/')
                || name.contains([':', '\\'])
                || name.split('/').any(|it| it == "..")
            {
                return Err(Reason::not_a_pack(format!("the name {name:?} leads out of it")));
            } else if name.starts_with("data/") && !name.ends_with('/') {
                let bytes = self.read(&name, u64::MAX)?;
                files.insert(name.into(), bytes);
            }
        }
        Ok(files)
    }
}

/// Whether a zip file has the extension for over 65,535 files. The reader makes room for as many
/// as such a file claims.
fn is_zip64(file: &mut dyn Reader, length: u64) -> io::Result<bool> {
    /// The end record is this near the end, straight after the locator.
    const SEARCHED: u64 = 66_000;
    const LOCATOR_BYTES: usize = 20;
    let mut end = Vec::new();
    file.seek(SeekFrom::Start(length.saturating_sub(SEARCHED)))?;
    file.take(SEARCHED).read_to_end(&mut end)?;
    let mut locators = memchr::memmem::find_iter(&end, b"PK\x06\x07");
    Ok(locators
        .any(|at| end.get(at + LOCATOR_BYTES..).is_some_and(|it| it.starts_with(b"PK\x05\x06"))))
}

/// Packs files, in this order. The same files always give the same bytes.
pub(crate) fn zip<'a>(files: impl Iterator<Item = (&'a str, &'a [u8])>) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
