//! What a list of levels says of each, read without loading the level.

use crate::rules::{LevelInfo, Stardust, Tune};
use fyrox::core::{
    TypeUuidProvider,
    visitor::{Format, Visit, Visitor},
};
use std::path::PathBuf;

/// More bytes than a [`LevelInfo`] takes. Only these are parsed, which is quick whatever the size
/// of the level, and too few to nest deeper than the stack allows.
const EXCERPT: usize = 4096;

/// A level as a list shows it. One that cannot be read is listed by its file's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// Its file.
    pub path: PathBuf,
    /// The file's name, less its extension.
    pub name: String,
    /// From its [`LevelInfo`], or else its name as a heading: `ice_moon` is "Ice moon".
    pub title: String,
    /// One line about it, or none.
    pub tagline: String,
    /// Lower numbers come first.
    pub order: u32,
    /// Whether it is outside the campaign.
    pub is_playground: bool,
    /// Its music.
    pub music: Tune,
    /// How much stardust the file holds.
    pub stardust: usize,
}

impl Listing {
    /// Reads what a level's file says of itself.
    pub fn of_file(path: PathBuf) -> Self {
        let text = super::read(&path).ok().and_then(as_text).unwrap_or_default();
        let info = info_in(&text).unwrap_or_default();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            title: match info.title.trim() {
                "" => heading(&name),
                title => title.to_owned(),
            },
            tagline: info.tagline.trim().to_owned(),
            order: *info.order,
            is_playground: *info.playground,
            music: *info.music,
            stardust: text.matches(&mark::<Stardust>()).count(),
            name,
            path,
        }
    }
}

/// The editor saves text, but its Export may turn that into the binary format.
fn as_text(file: Vec<u8>) -> Option<String> {
    match Visitor::detect_format_from_slice(&file) {
        Format::Ascii => Some(String::from_utf8_lossy(&file).into_owned()),
        Format::Binary => Some(super::outline::parse(&file).ok()?.save_ascii_to_string()),
        Format::Unknown => None,
    }
}

/// How a script of this type begins in a scene's text.
fn mark<S: TypeUuidProvider>() -> String {
    format!("TypeUuid<uuid:{}>", S::type_uuid())
}

fn info_in(text: &str) -> Option<LevelInfo> {
    let version = text.split_inclusive(';').next()?;
    let script = &text[text.find(&mark::<LevelInfo>())?..];
    // The reader takes the first node that it meets for the whole file.
    let node = script[script.find("ScriptData")?..].bytes().take(EXCERPT);
    let excerpt: Vec<u8> = version.bytes().chain(node).collect();
    let mut info = LevelInfo::default();
    info.visit("Data", &mut Visitor::load_from_memory(&excerpt).ok()?).ok()?;
    Some(info)
}

fn heading(name: &str) -> String {
    let words = name.replace(['_', '-'], " ");
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::{Scene, base::BaseBuilder, pivot::PivotBuilder};
    use std::fs;

    fn listing_of(contents: impl AsRef<[u8]>) -> Listing {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ice_moon.rgs");
        fs::write(&path, contents).unwrap();
        Listing::of_file(path)
    }

    fn saved(title: &str) -> Visitor {
        let mut scene = Scene::new();
        let (title, music) = (title.to_owned().into(), Tune::Void.into());
        let info = LevelInfo { title, music, order: 7.into(), ..Default::default() };
        PivotBuilder::new(BaseBuilder::new().with_script(info)).build(&mut scene.graph);
        for _ in 0..3 {
            let stardust = BaseBuilder::new().with_script(Stardust::default());
            PivotBuilder::new(stardust).build(&mut scene.graph);
        }
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        visitor
    }

    #[test]
    fn text_and_binary_levels_are_listed_alike() {
        let title = "Über {the} \"moon\"]";
        let level = saved(title);
        for file in [level.save_ascii_to_string().into_bytes(), level.save_binary_to_vec().unwrap()]
        {
            let it = listing_of(file);
            assert_eq!((&*it.title, it.order, it.music, it.stardust), (title, 7, Tune::Void, 3));
        }
    }

    #[test]
    fn a_level_that_cannot_be_read_is_listed_by_its_name() {
        let text = saved("Lost").save_ascii_to_string();
        let cut = &text[..text.find("Lost").unwrap()];
        let nested = text.replace("Title[", &"A[]{".repeat(100_000));
        for file in ["", "not a level", cut, &nested] {
            assert_eq!(listing_of(file).title, "Ice moon");
        }
    }
}
