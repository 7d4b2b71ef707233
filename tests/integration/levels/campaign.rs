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
use planetwalk_kit::Character;
use rayon::prelude::*;
use std::path::Path;

/// The levels that ship with a par run. A designer's own, saved beside them, need have none.
pub fn campaign() -> Vec<Listing> {
    Log::enable_writing_to_stdout(false);
    let mut levels = data().levels().listings();
    levels.retain(|level| !level.is_playground && level.path.with_extension("replay").exists());
    assert!(levels.len() >= 18, "{levels:?}");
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
        if level.stardust_needed.is_some() {
            assert!((10.0..=35.0).contains(&par), "{name}: {par}");
            return;
        }
        assert!((30.0..=90.0).contains(&par), "{name}: {par}");
        assert!(trial.progress().lit.len() >= 3, "{name}");
        let stardust = trial.course().all(TriggerKind::Stardust).count();
        assert!(trial.progress().collected.len() < stardust, "{name}: none is off the path");

        prove(level, &mut trial, Path::new(&format!("fixtures/stardust/{name}.replay")));
        assert_eq!([trial.progress().collected.len(), level.stardust], [stardust; 2], "{name}");
    });
}

/// The shares of a par run in which the player stands, on the ground or a ride, and goes at 10 m/s
/// or more. A ride's own speed does not count.
fn idle_and_fast(level: &Listing) -> [f32; 2] {
    let mut trial = Trial::start(data().loader().load(&level.path).unwrap());
    let (par, player) =
        (Replay::load(level.path.with_extension("replay")).unwrap(), trial.player());
    let speed = |&command| {
        trial.tick(command);
        Character::of(trial.graph(), player).unwrap().own_velocity().norm()
    };
    let speeds: Vec<f32> = par.commands().iter().map(speed).collect();
    [0.0..0.5, 10.0..f32::MAX].map(|range| {
        speeds.iter().filter(|it| range.contains(it)).count() as f32 / speeds.len() as f32
    })
}

#[test]
fn no_par_run_waits_for_long_and_most_are_fast_for_a_while() {
    let levels = campaign();
    let shares: Vec<_> = levels.par_iter().map(|it| (&it.name, idle_and_fast(it))).collect();
    assert!(shares.iter().all(|(_, [idle, _])| *idle <= 0.2), "{shares:?}");
    assert!(shares.iter().filter(|(_, [_, fast])| *fast >= 0.1).count() >= 12, "{shares:?}");
}

#[test]
fn each_level_has_a_picture_a_title_of_its_own_and_another_tune_than_the_one_before() {
    let levels = campaign();
    for (index, level) in levels.iter().enumerate() {
        let picture = image::image_dimensions(level.path.with_extension("png"));
        assert_eq!(picture.ok(), Some((480, 270)), "{}", level.name);
        assert!(!level.tagline.is_empty(), "{}", level.name);
        let earlier = &levels[..index];
        assert!(earlier.iter().all(|it| it.title != level.title), "{}", level.name);
        assert!(earlier.last().is_none_or(|it| it.music != level.music), "{}", level.name);
    }
}
