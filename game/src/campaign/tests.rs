use super::*;
use crate::{rules::TICKS_PER_SECOND, save::Time};
use planetwalk_level::{StardustId, storage};
use tempfile::TempDir;

/// A campaign of empty files with these names, and one level of the user's called `a`.
pub fn catalogue(names: &[&str]) -> Catalogue {
    let root = TempDir::new().unwrap();
    let [shipped, users] = ["data", "home"].map(|it| LevelFolder::in_data(&root.path().join(it)));
    for (folder, names) in [(&shipped, names), (&users, &["a"])] {
        storage::create_folder(folder.path()).unwrap();
        for name in names {
            storage::write(&folder.path().join(format!("{name}.rgs")), "").unwrap();
        }
    }
    Catalogue::new(shipped).with_users(Some(users)).with_pars().rescanned()
}

pub fn finish(progress: &mut SavedProgress, name: &str) {
    let time = Time { ticks: 600, is_assisted: false };
    progress.finish(&LevelKey::shipped(name), Default::default(), time);
}

fn unlocked(catalogue: &Catalogue, progress: &SavedProgress) -> String {
    let levels = catalogue.on(Section::Campaign).filter(|it| !catalogue.is_locked(it, progress));
    levels.map(|level| level.listing.name.as_str()).collect()
}

#[test]
fn three_unfinished_levels_are_unlocked_and_a_finished_one_never_locks() {
    let catalogue = catalogue(&["a", "b", "c", "d", "e", "f", "g"]);
    let mut progress = SavedProgress::default();
    assert_eq!(unlocked(&catalogue, &progress), "abc");
    finish(&mut progress, "b");
    assert_eq!(unlocked(&catalogue, &progress), "abcd");
    progress.skip(&LevelKey::shipped("a"));
    finish(&mut progress, "g");
    assert_eq!(unlocked(&catalogue, &progress), "abcdeg");
}

#[test]
fn the_title_leads_on_past_skipped_levels_then_back_to_them_then_to_the_start() {
    let catalogue = catalogue(&["a", "b", "c"]);
    let next =
        |progress: &SavedProgress| catalogue.to_continue(progress).unwrap().listing.name.clone();
    let mut progress = SavedProgress::default();
    finish(&mut progress, "a");
    assert_eq!(next(&progress), "b");
    progress.skip(&LevelKey::shipped("b"));
    assert_eq!(next(&progress), "c");
    finish(&mut progress, "c");
    assert_eq!(next(&progress), "b");
    finish(&mut progress, "b");
    assert_eq!(next(&progress), "a");
}

#[test]
fn a_users_level_shares_nothing_with_the_campaigns_of_the_same_name() {
    let catalogue = catalogue(&["a", "b"]);
    let mut progress = SavedProgress::default();
    finish(&mut progress, "a");
    let own = catalogue.on(Section::Yours).next().unwrap();
    assert!(!own.is_passed(&progress) && !catalogue.is_locked(own, &progress));
    assert_eq!((catalogue.number(own), catalogue.after(own)), (None, None));
}

#[test]
fn medal_times_are_whole_seconds_that_leave_room_for_a_person() {
    let par = Par::of(40 * TICKS_PER_SECOND + 15);
    let seconds = Medal::ALL.map(|medal| par.limit(medal) as f32 / TICKS_PER_SECOND as f32);
    assert_eq!(seconds, [161.0, 91.0, 61.0, 40.25]);
}

#[test]
fn a_time_on_the_limit_wins_the_medal_and_a_tick_more_does_not() {
    let par = Par::of(1800);
    for (index, medal) in Medal::ALL.into_iter().enumerate() {
        let (limit, easier) = (par.limit(medal), Medal::ALL[..index].last().copied());
        assert_eq!(par.medal(limit), Some(medal));
        assert_eq!((par.medal(limit + 1), par.next_medal(limit + 1)), (easier, Some(medal)));
    }
    assert_eq!(par.next_medal(1), None);
}

#[test]
#[expect(clippy::disallowed_methods, reason = "a test changes a file behind the game's back")]
fn a_rescan_reads_only_what_has_changed_and_a_par_counts_only_for_its_own_version() {
    let root = TempDir::new().unwrap();
    let [shipped, users] = ["data", "home"].map(|it| LevelFolder::in_data(&root.path().join(it)));
    let fixture = |name: &str| std::fs::read(Path::new("../tests/fixtures").join(name)).unwrap();
    let (level, par) = (users.path().join("tiny.rgs"), users.path().join("tiny.REPLAY"));
    storage::create_folder(users.path()).unwrap();
    storage::write(&level, fixture("edit-before.rgs")).unwrap();
    storage::write(&par, fixture("traded.replay")).unwrap();
    let seen = |it: &Catalogue| (it.entries[0].listing.stardust, it.entries[0].par);

    let catalogue = Catalogue::new(shipped).with_users(Some(users)).with_pars();
    assert_eq!(catalogue.entries, []);
    let catalogue = catalogue.rescanned();
    assert_eq!(seen(&catalogue), (3, Some(Par::of(52))));

    let before = std::fs::metadata(&level).unwrap();
    std::fs::write(&level, vec![b' '; before.len() as usize]).unwrap();
    let file = std::fs::File::options().write(true).open(&level).unwrap();
    file.set_modified(before.modified().unwrap()).unwrap();
    drop(file);
    let catalogue = catalogue.rescanned();
    assert_eq!(seen(&catalogue), (3, Some(Par::of(52))));

    storage::write(&level, fixture("edit-after.rgs")).unwrap();
    assert_eq!(seen(&catalogue.rescanned()), (2, None));
}

#[test]
fn chosen_medal_times_are_kept_and_the_others_stay_in_order() {
    use planetwalk_level::pack::MedalTimes;
    let limits = |gold, silver, bronze| {
        let par = Par { ticks: 10 * TICKS_PER_SECOND, chosen: MedalTimes { gold, silver, bronze } };
        Medal::ALL.map(|medal| par.limit(medal) / TICKS_PER_SECOND)
    };
    assert_eq!(limits(Some(12.0), Some(14.0), Some(60.0)), [60, 14, 12, 10]);
    assert_eq!(limits(Some(50.0), None, None), [50, 50, 50, 10]);
    assert_eq!(limits(None, None, Some(20.0)), [20, 20, 15, 10]);
    assert_eq!(limits(Some(-1.0), Some(f64::NAN), Some(1e30)), [14400, 14400, 10, 10]);
}

fn shipped() -> Catalogue {
    Catalogue::new(LevelFolder::in_data(Path::new("../data"))).with_pars()
}

#[test]
fn every_piece_of_stardust_of_the_first_release_is_still_in_its_level() {
    let catalogue = shipped();
    let first: toml::Table = include_str!("../save/version_1_levels.toml").parse().unwrap();
    assert_eq!(first.len(), 10);
    for (name, old) in &first {
        let key = LevelKey::shipped(name);
        let entry = catalogue.entries.iter().find(|it| it.key == key).unwrap();
        let (pieces, mut progress) =
            (old["stardust"].as_array().unwrap(), SavedProgress::default());
        pieces.iter().for_each(|it| progress.collect(&key, StardustId::new(it.as_str().unwrap())));
        assert_eq!(entry.stardust_found(&progress), pieces.len(), "{name}");
    }
}

#[test]
fn the_campaigns_stardust_opens_the_bonus_levels_one_by_one() {
    let (catalogue, mut progress) = (shipped(), SavedProgress::default());
    let mut counts = Vec::new();
    for level in catalogue.on(Section::Campaign) {
        for (_, id) in &level.listing.stardust_ids {
            let bonus = catalogue.on(Section::Bonus);
            counts.push(bonus.filter(|it| !catalogue.is_locked(it, &progress)).count());
            progress.collect(&level.key, id.clone());
        }
    }
    counts.dedup();
    assert_eq!(counts, [0, 1, 2, 3, 4]);
}
