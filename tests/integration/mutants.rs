//! Our own level, pack and replay files, damaged at random. Each must be refused, or else play.
//!
//! `PLANETWALK_MUTANTS=5000` tries more of them.

use crate::program::{packs, project::text_of, stock::stock_nodes};
use executor::DataFolder;
use fastrand::Rng;
use fyrox::core::{log::Log, visitor::Visitor};
use planetwalk_game::{Trial, replay::Replay};
use planetwalk_kit::{Axis, Command};
use std::{
    env, fs,
    panic::{self, AssertUnwindSafe},
    path::Path,
};

const NUMBERS: [&str; 10] =
    ["0", "1", "-1", "7", "1e-30", "1e30", "NaN", "inf", "100000", "4294967295"];

fn count(usual: u64) -> u64 {
    env::var("PLANETWALK_MUTANTS").map_or(usual, |count| count.parse().expect("a count"))
}

/// Most changes are to values, since a broken layout is refused before anything is made of it.
fn mutant(original: &[u8], seed: u64) -> Vec<u8> {
    let (mut file, random) = (original.to_vec(), &mut Rng::with_seed(seed));
    let from = random.usize(..file.len());
    let start = from + file[from..].iter().position(|byte| *byte != b'\n').unwrap_or(0);
    let line = start..start + file[start..].iter().take_while(|byte| **byte != b'\n').count();
    match random.u8(..12) {
        0 => file.truncate(line.start),
        1 => drop(file.drain(line)),
        2 => drop(file.splice(line.end..line.end, original[line].to_vec())),
        3 | 4 => file[random.usize(..original.len())] = random.u8(..),
        _ => {
            let starts_number =
                |&at: &usize| file[at].is_ascii_digit() && b":( ,".contains(&file[at - 1]);
            let starts: Vec<_> = (1..file.len()).filter(starts_number).collect();
            let start = random.choice(starts).unwrap_or(0);
            let length = original[start..].iter().take_while(|it| b"0123456789.".contains(it));
            let number = NUMBERS[random.usize(..NUMBERS.len())];
            file.splice(start..start + length.count(), number.bytes());
        }
    }
    file
}

/// More than `least` mutants must be refused, and more than `least` must play.
fn try_levels(name: &str, mutate: impl Fn(u64) -> Vec<u8>, count: u64, least: u32) {
    Log::enable_writing_to_stdout(false);
    let (loader, folder) = (DataFolder::find().unwrap().loader(), tempfile::tempdir().unwrap());
    let (path, mut outcomes) = (folder.path().join(name), [0; 2]);
    let mut crashes = Vec::new();
    for seed in 0..count {
        fs::write(&path, mutate(seed)).unwrap();
        let level = loader.load(&path);
        outcomes[usize::from(level.is_ok())] += 1;
        match level {
            Ok(level) => {
                let run = Command { forward: Axis::FULL, jump: true, ..Command::default() };
                let play = AssertUnwindSafe(|| Trial::start(level).play(&[run; 10]));
                crashes.extend(panic::catch_unwind(play).err().map(|_| seed));
            }
            Err(error) => assert!(error.to_string().contains(&format!("{name}: ")), "{error}"),
        }
    }
    assert!(crashes.is_empty(), "these seeds' mutants loaded and then crashed: {crashes:?}");
    assert!(outcomes.iter().all(|count| *count > least), "{outcomes:?}");
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new("fixtures").join(name)).unwrap()
}

#[test]
fn a_damaged_text_level_is_refused_or_plays() {
    let level = fixture("version_1.rgs");
    try_levels("mutant.rgs", |seed| mutant(&level, seed), count(80), 5);
}

#[test]
fn a_damaged_level_of_the_engines_own_nodes_is_refused_or_plays() {
    let level = text_of(stock_nodes()).into_bytes();
    try_levels("mutant.rgs", |seed| mutant(&level, seed), count(80), 5);
}

#[test]
fn a_damaged_binary_level_is_refused_or_plays() {
    let levels = [fixture("version_1.rgs"), text_of(stock_nodes()).into_bytes()]
        .map(|text| Visitor::load_from_memory(&text).unwrap().save_binary_to_vec().unwrap());
    let flip = |seed| {
        let level = &levels[seed as usize % levels.len()];
        let (mut file, mut random) = (level.clone(), Rng::with_seed(seed));
        file[random.usize(..level.len())] = random.u8(..);
        file
    };
    try_levels("mutant.rgs", flip, count(60), 2);
}

#[test]
fn a_pack_with_a_damaged_file_is_refused_or_plays() {
    let files = packs::unzip(&fixture("version_1.planetwalk"));
    let damage = |seed| {
        let mut files = files.clone();
        let index = seed as usize % files.len();
        let file = files.values_mut().nth(index).unwrap();
        *file = mutant(file, seed);
        packs::zip(&files)
    };
    try_levels("mutant.planetwalk", damage, count(300), 30);
}

#[test]
fn a_damaged_pack_is_refused_or_plays() {
    let pack = fixture("version_1.planetwalk");
    let flip = |seed| {
        // The picture is most of the pack, and the list of files is at the end.
        let (mut file, mut random) = (pack.clone(), Rng::with_seed(seed));
        let start = if seed % 2 == 0 { 0 } else { pack.len() - 700 };
        file[random.usize(start..pack.len())] = random.u8(..);
        file
    };
    try_levels("mutant.planetwalk", flip, count(200), 20);
}

#[test]
fn a_damaged_replay_is_refused_or_reads_back_the_same() {
    let (original, folder) = (fixture("version_1.replay"), tempfile::tempdir().unwrap());
    let (path, mut outcomes) = (folder.path().join("mutant.replay"), [0; 2]);
    for seed in 0..count(500) {
        fs::write(&path, mutant(&original, seed)).unwrap();
        let replay = Replay::load(&path);
        outcomes[usize::from(replay.is_ok())] += 1;
        match replay {
            Ok(replay) => {
                replay.save(&path).unwrap();
                assert_eq!(Replay::load(&path).unwrap().commands(), replay.commands(), "{seed}");
            }
            Err(error) => assert!(error.to_string().contains("mutant.replay: "), "{error}"),
        }
    }
    assert!(outcomes.iter().all(|count| *count > 5), "{outcomes:?}");
}
