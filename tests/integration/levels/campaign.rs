//! The campaign's levels, and the routes that are stored for them.
//!
//! After a change to a level or to the motor, `docs/routes.md` says how to find its routes again.

use super::data;
use fyrox::core::log::Log;
use planetwalk_game::{
    Listing, Trial,
    replay::Replay,
    route,
    rules::{TriggerKind, seconds},
};
use rayon::prelude::*;
use std::path::Path;

/// The levels that ship with a par run. A designer's own, saved beside them, need have none.
fn campaign() -> Vec<Listing> {
    Log::enable_writing_to_stdout(false);
    let mut levels = data().levels().listings();
    levels.retain(|level| !level.is_playground && level.path.with_extension("replay").exists());
    assert!(levels.len() >= 8, "{levels:?}");
    levels
}

/// Plays a stored route to the goal in the real engine, and tries each of its jumps with errors.
fn prove(level: &Listing, trial: &mut Trial, route: &Path) {
    let (stored, name) = (Replay::load(route).unwrap(), route.display());
    let jumps = route::jumps(trial, &stored);
    let unforgiving: Vec<_> = jumps.iter().filter(|jump| !jump.is_forgiving).collect();
    assert!(unforgiving.is_empty(), "{name}: {unforgiving:?}");

    trial.restart();
    trial.play(stored.commands());
    assert_eq!(stored.first_difference(&trial.replay()), None, "{name}");
    assert!(trial.progress().is_finished && trial.progress().respawns == 0, "{name}");
    assert_eq!((&stored.level().name, stored.level().contents), (&level.name, level.version));
}

#[test]
fn each_level_is_finished_at_par_and_with_all_its_stardust_by_forgiving_jumps() {
    campaign().par_iter().for_each(|level| {
        let (name, loader) = (&level.name, data().loader());
        let mut trial = Trial::start(loader.load(&level.path).unwrap());
        prove(level, &mut trial, &level.path.with_extension("replay"));
        let par = seconds(trial.progress().ticks);
        assert!((30.0..=90.0).contains(&par), "{name}: {par}");
        assert!(trial.progress().lit.len() >= 3, "{name}");
        let stardust = trial.course().all(TriggerKind::Stardust).count();
        assert!(trial.progress().collected.len() < stardust, "{name}: none is off the path");

        prove(level, &mut trial, Path::new(&format!("fixtures/stardust/{name}.replay")));
        assert_eq!([trial.progress().collected.len(), level.stardust], [stardust; 2], "{name}");
    });
}

#[test]
fn each_level_has_a_title_a_picture_and_a_tune_of_its_own() {
    let levels = campaign();
    for (index, level) in levels.iter().enumerate() {
        let picture = image::image_dimensions(level.path.with_extension("png"));
        assert_eq!(picture.ok(), Some((480, 270)), "{}", level.name);
        assert!(!level.tagline.is_empty(), "{}", level.name);
        let is_alike = |other: &Listing| other.title == level.title || other.music == level.music;
        assert!(!levels[..index].iter().any(is_alike), "{}", level.name);
    }
}
