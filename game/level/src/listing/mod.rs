//! What a list of levels says of each, read without loading the level.

mod folder;
mod sections;
mod stardust_id;
mod summary;

pub use self::{folder::LevelFolder, stardust_id::StardustId};

use self::sections::Section;
use crate::{
    pack::{self, MedalTimes, Pack},
    replay::{LevelId, StateHash},
    rules::{BonusLevel, LevelInfo, Stardust, Tune},
    storage,
    validate::{Limit, file, prescan, records::BASES, visitor::value},
};
use fyrox::core::{TypeUuidProvider, visitor::Visit};
use planetwalk_motion::math::Vec3;
use std::{cmp::Ordering, iter, path::PathBuf};

/// No more of a pack's title or author is kept.
const MAX_LETTERS: usize = 200;

/// A level as a list shows it. An unreadable level is listed by its file's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// The level's file.
    pub path: PathBuf,
    /// The file's name, less its extension.
    pub name: String,
    /// From the [`LevelInfo`], or else the name as a heading: `ice_moon` is "Ice moon".
    pub title: String,
    /// One line about the level, or none.
    pub tagline: String,
    /// Who made it. Only a pack says.
    pub author: String,
    /// Lower numbers come first.
    pub order: u32,
    /// Whether the level is outside the campaign.
    pub is_playground: bool,
    /// How much stardust opens the level, if it is a [`BonusLevel`].
    pub stardust_needed: Option<u32>,
    /// The level's music.
    pub music: Tune,
    /// How much stardust the file holds, less any that is disabled.
    pub stardust: usize,
    /// The id of each piece, with its node's index, in the order of the file.
    #[doc(hidden)]
    pub stardust_ids: Vec<(u32, StardustId)>,
    /// The hash of the file, as in a replay's [`LevelId`].
    #[doc(hidden)]
    pub version: StateHash,
    /// The medal times that a pack gives.
    #[doc(hidden)]
    pub medals: MedalTimes,
}

impl Listing {
    /// Reads what a level's file says of itself.
    pub fn of_file(path: PathBuf) -> Self {
        if storage::needs_fetch(&path) {
            let summary = storage::read(&Self::summary_file(&path), u64::MAX).unwrap_or_default();
            return Self::of_summary(path.clone(), &summary).unwrap_or(Self::unread(path));
        } else if !pack::is_pack(&path) {
            let bytes = file::read(&path).unwrap_or_default();
            return Self::of_scene(path, bytes);
        }
        let Ok(mut pack) = Pack::open(&path) else { return Self::unread(path) };
        let listing = Self::of_scene(path, pack.scene_bytes().unwrap_or_default());
        let line = |text: &str| text.trim().chars().take(MAX_LETTERS).collect::<String>();
        let title = Some(line(&pack.manifest.title)).filter(|title| !title.is_empty());
        Self {
            title: title.unwrap_or(listing.title),
            author: line(&pack.manifest.author),
            medals: pack.manifest.medals,
            ..listing
        }
    }

    /// What is known of a level from its path alone.
    #[doc(hidden)]
    pub fn unread(path: PathBuf) -> Self {
        Self::of_scene(path, Vec::new())
    }

    fn of_scene(path: PathBuf, bytes: Vec<u8>) -> Self {
        let version = LevelId::hash_of(&bytes);
        let SavedRules { info, bonus, stardust_ids } = read_rules(bytes).unwrap_or_default();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            title: match info.title.trim() {
                "" => heading(&name),
                title => title.to_owned(),
            },
            author: String::new(),
            medals: MedalTimes::default(),
            tagline: info.tagline.trim().to_owned(),
            order: *info.order,
            is_playground: *info.playground,
            stardust_needed: bonus.map(|bonus| *bonus.stardust),
            music: *info.music,
            stardust: stardust_ids.len(),
            stardust_ids,
            version,
            name,
            path,
        }
    }

    /// The campaign comes before the playground.
    #[doc(hidden)]
    pub fn order_of_play(&self, other: &Self) -> Ordering {
        let [own, other] = [self, other].map(|it| (it.is_playground, it.order, &it.name));
        own.cmp(&other)
    }
}

#[derive(Default)]
struct SavedRules {
    info: LevelInfo,
    bonus: Option<BonusLevel>,
    stardust_ids: Vec<(u32, StardustId)>,
}

/// Follows [`Course::read`](crate::rules::Course::read), except that prefabs are not opened. An
/// instance is saved with all its nodes and scripts, and a field that it inherits is taken to have
/// its default value.
fn read_rules(bytes: Vec<u8>) -> Option<SavedRules> {
    let text = prescan::as_text(bytes).ok()?;
    let (version, body) = text.split_once(';')?;
    let entries = sections::parse(body)?;
    let pool = Section(&entries).child("Scene")?.child("Graph")?.child("Pool")?.child("Records")?;
    let nodes: Vec<_> = pool.children().map(SavedNode::read).collect();
    let ancestors = |index: u32| {
        let first = nodes[index as usize].as_ref();
        // The nodes of a damaged file may form a loop.
        iter::successors(first, |it| nodes.get(it.parent?)?.as_ref())
            .take(Limit::DEPTH.0 as usize + 1)
    };
    let all = (0..).zip(&nodes).filter_map(|(index, node)| Some((index, node.as_ref()?)));
    let enabled = all.filter(|&(index, _)| ancestors(index).all(|it| it.is_enabled));

    let bonus = enabled.clone().find_map(|(_, node)| read_script(version, node.bonus?));
    let mut infos =
        enabled.clone().filter_map(|(_, node)| read_script::<LevelInfo>(version, node.info?));
    let first = infos.next().unwrap_or_default();
    let titled = iter::once(first.clone()).chain(infos).find(|info| !info.title.trim().is_empty());
    let (indices, pieces): (Vec<_>, Vec<_>) = (enabled.filter(|(_, node)| node.is_stardust))
        .map(|(index, node)| {
            // Rotations are left out, since the place only has to tell pieces apart.
            let place = ancestors(index).filter_map(SavedNode::position).sum();
            (index, (node.base.name_field().unwrap_or_default(), place))
        })
        .unzip();
    let stardust_ids = indices.into_iter().zip(StardustId::of_all(&pieces)).collect();
    Some(SavedRules { info: titled.unwrap_or(first), bonus, stardust_ids })
}

fn read_script<S: Visit + Default>(version: &str, script: Section) -> Option<S> {
    let excerpt = format!("{version};{}", script.child("ScriptData")?.text());
    value(&mut prescan::parse(excerpt.as_bytes()).ok()?, "Data").ok()
}

struct SavedNode<'a> {
    base: Section<'a>,
    /// An index into the pool.
    parent: Option<usize>,
    is_enabled: bool,
    is_stardust: bool,
    info: Option<Section<'a>>,
    bonus: Option<Section<'a>>,
}

impl<'a> SavedNode<'a> {
    /// None for a vacant slot of the pool.
    fn read(slot: Section<'a>) -> Option<Self> {
        let mut node = slot.child("Payload")?.child("Data")?.child("NodeData")?;
        while node.child("Parent").is_none() {
            node = BASES.iter().find_map(|base| node.child(base))?;
        }
        let parent = node.child("Parent").filter(|it| it.field("Generation") != Some(0));
        let scripts = node.child("Scripts")?;
        let script = |id| scripts.children().find(|it| it.field("TypeUuid") == Some(id));
        Some(Self {
            base: node,
            parent: parent.and_then(|it| it.field("Index")),
            is_enabled: node.child("Enabled").and_then(|it| it.field("Value")).unwrap_or(true),
            is_stardust: script(Stardust::type_uuid()).is_some(),
            info: script(LevelInfo::type_uuid()),
            bonus: script(BonusLevel::type_uuid()),
        })
    }

    fn position(&self) -> Option<Vec3> {
        let text: String = self.base.child("Transform")?.child("LocalPosition")?.field("Value")?;
        let mut numbers = text.split(';').map(|number| number.trim().parse().ok());
        Some(Vec3::new(numbers.next()??, numbers.next()??, numbers.next()??))
    }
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
    use fyrox::{
        core::visitor::Visitor,
        scene::{Scene, base::BaseBuilder, pivot::PivotBuilder},
    };
    use std::fs;

    #[expect(clippy::disallowed_methods, reason = "a test writes its own file")]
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
    fn an_unreadable_level_is_listed_by_its_name() {
        let text = saved("Lost").save_ascii_to_string();
        let cut = &text[..text.find("Lost").unwrap()];
        let nested = text.replace("Title[", &"A[]{".repeat(100_000));
        let closed =
            text.replace("Title[", &("A[]{".repeat(100_000) + &"}".repeat(100_000) + "Title["));
        for file in ["", "not a level", cut, &nested, &closed] {
            assert_eq!(listing_of(file).title, "Ice moon");
        }
    }
}
