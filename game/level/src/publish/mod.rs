//! Making a level's pack.

mod own_files;
pub mod stock;

use self::own_files::OwnFiles;
use crate::{
    LevelError, LevelLoader, Listing,
    pack::{self, Manifest, MedalTimes},
    replay::Replay,
    tasks,
    validate::{Reason, file, prescan},
};
use std::{io, path::Path};

/// All that goes into a pack.
pub struct PackContents {
    manifest: Manifest,
    level: String,
    /// By their names in the pack.
    files: Vec<(String, Vec<u8>)>,
    /// The run to race. Its level must be the pack's own.
    pub par: Option<Replay>,
    /// A PNG file.
    pub picture: Option<Vec<u8>>,
}

impl PackContents {
    /// A level, and each file that it uses and that the game does not have.
    pub fn gather(loader: &LevelLoader, level: &Path) -> Result<Self, LevelError> {
        let gather = || -> Result<_, Reason> {
            let text = prescan::as_text(file::read(level)?)?;
            let own = tasks::wait(OwnFiles::of(&text, loader.resources()))?;
            let mut manifest = Manifest::default();
            manifest.title = Listing::of_file(level.to_owned()).title;
            manifest.resources = own.resources;
            Ok(Self { manifest, level: text, files: own.files, par: None, picture: None })
        };
        gather().map_err(|reason| reason.in_file(level))
    }

    /// Sets what the list of levels says of the pack. With no title, it has the level's own.
    pub fn describe(&mut self, title: Option<&str>, author: &str, medals: MedalTimes) {
        if let Some(title) = title {
            self.manifest.title = title.trim().to_owned();
        }
        self.manifest.author = author.trim().to_owned();
        self.manifest.medals = medals;
    }

    /// The paths of the level's own art and sound.
    pub fn own_files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(name, _)| &**name)
    }

    /// The pack's file.
    pub fn to_bytes(&self) -> io::Result<Vec<u8>> {
        let manifest = self.manifest.to_text().map_err(io::Error::other)?;
        let par = self.par.clone().map(|run| run.without_level_path().to_text()).transpose()?;
        let main = [
            (pack::MANIFEST, Some(manifest.as_bytes())),
            (pack::LEVEL, Some(self.level.as_bytes())),
            (pack::PAR, par.as_ref().map(String::as_bytes)),
            (pack::PICTURE, self.picture.as_deref()),
        ];
        let main = main.into_iter().filter_map(|(name, bytes)| Some((name, bytes?)));
        pack::zip(main.chain(self.files.iter().map(|(name, bytes)| (&**name, &**bytes))))
    }
}
