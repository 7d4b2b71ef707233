//! `progress.toml` and the best runs.

use super::*;
use planetwalk_game::{
    replay::{Replay, StateHash},
    save::{LevelKey, LevelRecord, Medal, SavedProgress, Time},
};
use planetwalk_level::{StardustId, tasks::wait};
use std::{thread, time::UNIX_EPOCH};

const NAME: &str = "progress.toml";
const VERSION_1: &str = include_str!("../../fixtures/version_1.progress.toml");

fn meadow() -> LevelKey {
    LevelKey::shipped("meadow")
}

fn fair(ticks: u32) -> Time {
    Time { ticks, is_assisted: false }
}

fn load(home: &Home) -> (SavedProgress, String) {
    let (mut saves, _, progress) = open(&home.folder);
    (progress, home.said(&mut saves))
}

/// Starts the game and finishes a new level. Returns the progress and all the notices.
fn play(home: &Home) -> (SavedProgress, String) {
    let (mut saves, _, mut progress) = open(&home.folder);
    progress.finish(&LevelKey::shipped("finale"), StateHash::default(), fair(5000));
    saves.save_progress(&progress);
    (progress, home.said(&mut saves))
}

#[test]
fn version_2_opens_whole_and_is_written_back_the_same() {
    let text = include_str!("../../fixtures/version_2.progress.toml");
    let home = Home::with(NAME, text);
    let (progress, said) = load(&home);
    let record = LevelRecord {
        version: Some("b2".to_owned().try_into().unwrap()),
        unassisted: Some(2475),
        assisted: Some(2301),
        earlier: Some(2000),
        medal: Some(Medal::Gold),
        stardust: ["Stardust #2", "Stardust at 5.0 1.0 3.0"].map(StardustId::new).into(),
        ..LevelRecord::default()
    };
    assert_eq!((progress.level(&meadow()), said.as_str()), (&record, ""));
    let tiny = LevelRecord { places: [1].into(), is_skipped: true, ..LevelRecord::default() };
    assert_eq!(progress.level(&LevelKey::user("tiny")), &tiny);

    let new = Home::without(NAME);
    open(&new.folder).0.save_progress(&progress);
    assert_eq!(new.text(), text);
    play(&home);
    assert_eq!(home.text().matches('#').count(), 2);
}

#[test]
fn version_1_opens_whole() {
    let expected = load(&Home::with(NAME, VERSION_1)).0;
    let meadow = LevelRecord {
        version: Some("be4e67c97792e65c".to_owned().try_into().unwrap()),
        unassisted: Some(2475),
        assisted: Some(2301),
        medal: Some(Medal::Comet),
        stardust: ["Stardust: over the bales", "Stardust: in the henge"]
            .map(StardustId::new)
            .into(),
        ..LevelRecord::default()
    };
    let stardust = [StardustId::new("Stardust: at the change")].into();
    let ferries = LevelRecord { stardust, is_skipped: true, ..LevelRecord::default() };
    let users = LevelRecord { unassisted: Some(612), ..LevelRecord::default() };
    let keys = [self::meadow(), LevelKey::shipped("ferries"), LevelKey::user("meadow")];
    assert_eq!(keys.map(|key| expected.level(&key).clone()), [meadow, ferries, users]);
    let inline = "version = 1\nlevels = 3\nlevel = [\n{ key = 'game:ferries', stardust = [1], skipped = true },\n\
                  { 'key' = \"\"\"\ngame:meadow\"\"\", best_ticks = 2_475, best_assisted_ticks = 0x8fd, stardust = [0, 2] },\n\
                  { best_ticks = 612, key = \"user:m\\u0065adow\" }]";
    for text in retyped(VERSION_1).into_iter().chain([VERSION_1, inline].map(str::to_owned)) {
        let home = Home::with(NAME, &text);
        assert_eq!(load(&home), (expected.clone(), String::new()), "{text}");
        let (played, said) = play(&home);
        assert_eq!((load(&home).0, said.as_str()), (played, ""));
    }
}

#[test]
fn a_list_of_many_lines_is_read_whole_and_survives_a_save_even_beside_a_wrong_line() {
    let text = include_str!("../../fixtures/progress-long-list.toml");
    assert_eq!(load(&Home::with(NAME, text)).1, "");
    for home in [Home::with(NAME, text), Home::with(NAME, format!("oops = [\n{text}"))] {
        for (progress, _) in [play(&home), load(&home)] {
            let record = progress.level(&meadow());
            assert_eq!((record.unassisted, record.stardust.len()), (Some(2475), 5));
        }
    }
}

#[test]
fn a_file_that_was_typed_by_hand_is_saved_with_no_notice_and_keeps_its_comments() {
    let typed = "levels = 1 # so far\nversion = 1\n[[level]] # hard\nkey = 'user:no #1'\nskipped = no\n\
                 [[level]]\n# with a pad\nbest_ticks = 2475\nstardust = [2, # the mill\n0]\nkey = 'game:meadow'";
    let home = Home::with(NAME, typed);
    for _ in 0..2 {
        let (progress, said) = play(&home);
        assert_eq!((said.as_str(), home.names()), ("", vec![NAME.to_owned()]));
        assert_eq!(progress.level(&meadow()).unassisted, Some(2475));
        assert_eq!(load(&home), (progress, String::new()));
        let text = home.text();
        let comments: Vec<_> = text.lines().filter(|line| line.starts_with('#')).collect();
        assert_eq!(comments[1..], ["# so far", "# hard", "# with a pad", "# the mill"]);
    }
}

#[test]
fn a_level_that_has_lost_its_name_does_not_give_its_time_to_the_one_before() {
    let home = Home::with(NAME, VERSION_1.replace("[[level]]\nkey = \"user:meadow\"\n", ""));
    let (progress, said) = play(&home);
    assert_eq!(progress.level(&meadow()).unassisted, Some(2475));
    assert!(said.contains("`best_ticks = 612`") && said.contains("kept-1"), "{said}");
}

#[test]
fn the_best_time_is_marked_if_assisted_and_does_not_erase_a_fair_one() {
    let (mut progress, assisted) =
        (SavedProgress::default(), Time { ticks: 90, is_assisted: true });
    progress.skip(&meadow());
    let runs = [fair(100), fair(100), assisted, fair(95)];
    assert_eq!(
        runs.map(|time| progress.finish(&meadow(), StateHash::default(), time)),
        [true, false, true, false]
    );
    let record = progress.level(&meadow());
    assert_eq!((record.best(), record.unassisted), (Some(assisted), Some(95)));
    assert!(!record.is_skipped);
    assert!(progress.finish(&meadow(), StateHash::default(), fair(90)));
}

#[test]
fn a_bad_line_is_named_and_the_file_kept_and_the_rest_saved() {
    let damaged = VERSION_1.replace("= 612", "= -612");
    let home = Home::with(NAME, &damaged);
    let (progress, said) = play(&home);
    assert!(said.starts_with("progress.toml, line 19: ") && said.contains("kept-1"), "{said}");
    assert_eq!(home.bytes_of("progress.kept-1.toml"), damaged.as_bytes());
    assert_eq!(progress.level(&meadow()).unassisted, Some(2475));
    assert_eq!(load(&home), (progress, String::new()));
}

#[test]
fn a_file_that_is_cut_short_is_reported_and_gives_no_false_time() {
    for length in 0..=VERSION_1.find("user:").unwrap() {
        let (progress, notices) = load(&Home::with(NAME, &VERSION_1[..length]));
        assert!(matches!(progress.level(&meadow()).unassisted, None | Some(2475)));
        assert!(!notices.is_empty(), "{}", &VERSION_1[..length]);
    }
}

#[test]
fn a_newer_file_is_left_alone_and_play_is_saved_beside_it() {
    let newer = "version = 7\n[worlds]\nall = true\n";
    let home = Home::with(NAME, newer);
    let (progress, said) = play(&home);
    assert!(said.contains("newer version") && said.contains("progress.v2.toml"), "{said}");
    assert_eq!((load(&home).0, home.text().as_str()), (progress, newer));
}

#[test]
fn two_games_at_once_keep_each_others_progress() {
    let home = Home::without(NAME);
    let (mut saves, _, mut progress) = open(&home.folder);
    play(&home);
    progress.finish(&meadow(), StateHash::default(), fair(100));
    saves.save_progress(&progress);
    drop(saves);
    progress.finish(&LevelKey::shipped("finale"), StateHash::default(), fair(5000));
    assert_eq!(load(&home), (progress, String::new()));
}

#[test]
fn the_file_is_whole_at_every_moment_of_saving() {
    let home = Home::with(NAME, VERSION_1);
    let (mut saves, _, mut progress) = open(&home.folder);
    let saving = thread::spawn(move || {
        for stardust in 0..40 {
            progress.collect(&meadow(), StardustId::new(&stardust.to_string()));
            saves.save_progress(&progress);
            saves.flush();
        }
    });
    while !saving.is_finished() {
        let (progress, notices) = load(&home);
        assert_eq!((progress.level(&meadow()).unassisted, notices), (Some(2475), String::new()));
    }
    assert_eq!(load(&home).0.level(&meadow()).stardust.len(), 42);
    assert_eq!(home.names(), [NAME]);
}

#[test]
fn a_draft_left_by_a_killed_game_is_removed() {
    let home = Home::with(".planetwalk-draft-abcdef", "version =");
    let draft = fs::File::options().write(true).open(&home.file).unwrap();
    draft.set_modified(UNIX_EPOCH).unwrap();
    play(&home);
    assert_eq!(home.names(), [NAME]);
}

#[test]
fn a_best_run_comes_back_whatever_its_level_is_called() {
    let run = Replay::load(Path::new("fixtures/version_1.replay")).unwrap();
    let names = ["../../out", "/", "a\"b\n[[level]]#=", "é\0", &"long".repeat(200)];
    let (home, levels) = (Home::without(NAME), names.map(LevelKey::user));
    let folder = home.folder.path().join("deep/inside");
    let (mut saves, _, mut progress) = open(&folder);
    for level in &levels {
        progress.finish(level, StateHash::default(), fair(run.ticks()));
        saves.save_best_run(level, run.clone());
        assert_eq!(wait(saves.best_run(level)).unwrap().as_ref(), Some(&run));
    }
    saves.save_progress(&progress);
    drop(saves);

    let (mut saves, _, loaded) = open(&folder);
    assert_eq!(loaded, progress);
    for level in &levels {
        assert_eq!(wait(saves.best_run(level)).unwrap().unwrap().commands(), run.commands());
    }
    assert_eq!(wait(saves.best_run(&LevelKey::shipped("/"))), Ok(None));
    assert_eq!((saves.update(), home.names()), (vec![], vec!["deep".to_owned()]));
    assert_eq!(fs::read_dir(folder.join("best")).unwrap().count(), names.len());
}

#[test]
fn whatever_the_damage_it_is_kept_and_play_is_saved() {
    for bytes in mutants(VERSION_1) {
        let home = Home::with(NAME, &bytes);
        let was_reported = !load(&home).1.is_empty();
        let (progress, _) = play(&home);
        let shown = String::from_utf8_lossy(&bytes);
        assert_eq!(load(&home).0, progress, "{shown}");
        let is_kept = home.names().iter().any(|name| home.bytes_of(name) == bytes);
        assert!(is_kept || !was_reported, "{shown}");
    }
}
