//! Progress in a level that is edited, and runs that pile up.

use super::*;
use planetwalk_game::{
    Listing,
    replay::Replay,
    save::{LevelKey, Medal, Time},
};
use planetwalk_level::StardustId;

fn fair(ticks: u32) -> Time {
    Time { ticks, is_assisted: false }
}

fn listing(name: &str) -> (Listing, Vec<StardustId>) {
    let listing = Listing::of_file(name.into());
    let ids = listing.stardust_ids.iter().map(|(_, id)| id.clone()).collect();
    (listing, ids)
}

#[test]
fn an_edit_credits_no_other_stardust_and_keeps_the_old_time_apart() {
    let [(before, old_ids), (after, ids)] =
        ["fixtures/edit-before.rgs", "fixtures/edit-after.rgs"].map(listing);
    assert_eq!((old_ids.len(), &old_ids[1..]), (3, &ids[..]));
    let (home, key) = (Home::without("progress.toml"), LevelKey::user("tiny"));
    let (mut saves, _, mut progress) = open(&home.folder);
    progress.collect(&key, old_ids[0].clone());
    progress.finish(&key, before.version, fair(55));
    progress.award(&key, Medal::Gold);
    saves.save_progress(&progress);
    saves.flush();

    let record = progress.level(&key);
    assert!(ids.iter().all(|id| !record.stardust.contains(id)));
    assert_eq!(
        (record.best_in(after.version), record.best_before(after.version)),
        (None, Some(55))
    );
    assert!(progress.finish(&key, after.version, fair(900)));
    progress.award(&key, Medal::Bronze);
    saves.save_progress(&progress);
    drop(saves);

    let (_, _, progress) = open(&home.folder);
    let record = progress.level(&key);
    assert_eq!(record.best_in(after.version), Some(fair(900)));
    assert_eq!((record.best_before(after.version), record.medal), (Some(55), Some(Medal::Gold)));
}

#[test]
fn a_users_progress_of_version_1_goes_only_to_the_level_that_its_best_run_was_in() {
    let text =
        "version = 1\nlevels = 1\n[[level]]\nkey = 'user:tiny'\nbest_ticks = 52\nstardust = [0]\n";
    let (key, run) = (LevelKey::user("tiny"), Replay::load("fixtures/traded.replay").unwrap());
    for (file, is_same) in [("fixtures/edit-before.rgs", true), ("fixtures/edit-after.rgs", false)]
    {
        let (home, (level, ids)) = (Home::with("progress.toml", text), listing(file));
        open(&home.folder).0.save_best_run(&key, run.clone());
        let (mut saves, _, mut progress) = open(&home.folder);
        progress.adopt(&key, level.version, &ids);
        progress.skip(&LevelKey::user("other"));
        saves.save_progress(&progress);
        drop(saves);

        assert_eq!(open(&home.folder).2, progress);
        let record = progress.level(&key);
        assert_eq!(record.stardust.contains(&ids[0]), is_same);
        assert_eq!(record.best_in(level.version).is_some(), is_same);
        assert_eq!(record.best_before(level.version).is_none(), is_same);
    }
}

#[test]
fn stardust_of_version_1_keeps_its_place_in_each_level_that_is_unchanged() {
    let text = include_str!("../../../game/src/save/version_1_levels.toml");
    let old: toml::Table = text.parse().unwrap();
    assert_eq!(old.len(), 10);
    for (name, old) in old {
        let (level, ids) = listing(&format!("../data/levels/{name}.rgs"));
        let old_ids = old["stardust"].as_array().unwrap().iter();
        let old_ids: Vec<_> = old_ids.map(|id| StardustId::new(id.as_str().unwrap())).collect();
        assert!(old_ids.len() >= 3, "{name}");
        if old["level_version"].as_str() == Some(&level.version.to_string()) {
            assert_eq!(ids, old_ids, "{name}");
        }
    }
}

#[test]
fn what_could_not_be_saved_is_saved_on_quitting_once_there_is_room() {
    let (home, key) = (Home::with("blocked", ""), LevelKey::user("tiny"));
    let run = Replay::load("fixtures/traded.replay").unwrap();
    let (mut saves, _, mut progress) = open(&home.file);
    progress.finish(&key, run.level().contents, fair(run.timed_ticks()));
    progress.collect(&key, StardustId::new("On the mill"));
    saves.save_progress(&progress);
    saves.save_best_run(&key, run.clone());
    assert!(home.said(&mut saves).contains("make room"));

    fs::remove_file(&home.file).unwrap();
    drop(saves);
    let (saves, _, saved) = open(&home.file);
    assert_eq!(saved, progress);
    assert_eq!(planetwalk_level::tasks::wait(saves.best_run(&key)), Ok(Some(run)));
}

#[test]
fn old_slow_runs_are_pruned_and_quick_or_renamed_ones_stay() {
    let home = Home::without("replays");
    fs::create_dir(&home.file).unwrap();
    let name = |seconds: u64| format!("tiny-{seconds}.00s-abcdef.replay");
    let others = ["tiny-my favourite.replay", "tiny-2-99.00s-abcdef.replay"].map(str::to_owned);
    for (age, name) in (1..=40).map(|it| (it, name(it))).chain(others.clone().map(|it| (0, it))) {
        let file = fs::File::create(home.file.join(name)).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(age)).unwrap();
    }
    open(&home.folder).0.save_finished_run(Replay::load("fixtures/traded.replay").unwrap());

    let kept = (1..=40).filter(|&seconds| home.file.join(name(seconds)).exists());
    assert_eq!(kept.collect::<Vec<_>>(), (1..=4).chain(21..=40).collect::<Vec<_>>());
    assert!(others.iter().all(|name| home.file.join(name).exists()));
    assert!(home.file.join("tiny-0.87s-f7450b.replay").exists());
}

#[test]
fn a_keyboard_layout_of_version_1_opens_whole_and_is_written_back_the_same() {
    let text = include_str!("../../fixtures/version_1.keyboard.toml");
    let (old, new) = (Home::with("keyboard.toml", text), Home::without("keyboard.toml"));
    let layout = open(&old.folder).0.layout().clone();
    assert_eq!(layout.letter(fyrox::keyboard::KeyCode::KeyW), Some('Z'));
    open(&new.folder).0.save_layout(&layout);
    assert_eq!(new.text(), text);
}
