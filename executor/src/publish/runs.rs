//! The runs behind a pack: the one that proves its level, and its par.

use super::{Arguments, not_published};
use crate::{Error, prove, route, search, terminal};
use planetwalk_game::{
    Level, Trial,
    check::par_file,
    replay::Replay,
    rules::{Publishing, RunSource, seconds},
    save,
};
use planetwalk_level::{
    prove::{Options, RunFile},
    storage,
};
use std::{
    path::{Path, PathBuf},
    time::Duration,
};

const OWN_RUN_ADVICE: &str = "If you can finish it yourself, your run can stand as the proof: set \
                              Publishing.proof to MyBestRun, or give it with --run.";

/// `level` is the pack's, and `source` the file that it was made from.
pub(super) fn prove_and_choose_par(
    level: &Level,
    source: &Path,
    arguments: &Arguments,
    settings: &Publishing,
) -> Result<Replay, Error> {
    let mut trial = Trial::start(level);
    let mut own = |given: &Option<PathBuf>, from: RunSource| match given {
        Some(file) => given_run(&mut trial, file, source).map(Some),
        None if from == RunSource::MyBestRun => best_run(&mut trial, source).map(Some),
        None => Ok(None),
    };
    let (own_proof, own_par) =
        (own(&arguments.run, *settings.proof)?, own(&arguments.par, *settings.par)?);
    let beside =
        par_file(source).and_then(|file| played(&mut trial, &Replay::load(&file).ok()?, file));
    let time_limit = Duration::from_secs(arguments.seconds);

    let (proof, is_searched) = match own_proof {
        Some(run) => {
            terminal::output(format_args!(
                "route: your own run, {}. Stardust and traps were not checked",
                run.file.display()
            ));
            (Some(run.replay), false)
        }
        None => {
            let run = own_par.clone().or(beside.clone());
            (search_proof(level, source, Options { seed: arguments.seed, time_limit, run })?, true)
        }
    };
    let mut find = || {
        let mut options = planetwalk_game::route::Options::default();
        (options.seed, options.time_limit, options.needs_stardust) =
            (arguments.seed, time_limit, false);
        trial.restart();
        route::find(&mut trial, options).replay
    };
    let chosen = own_par.or(beside).map(|run| run.replay);
    let quickest = || {
        is_searched
            .then(&mut find)
            .flatten()
            .into_iter()
            .chain(proof)
            .min_by_key(Replay::timed_ticks)
    };
    let par = chosen.or_else(quickest);
    let par = par.ok_or_else(|| not_published(source, OWN_RUN_ADVICE))?;
    terminal::output(format_args!("par: {:.2} s", seconds(par.timed_ticks())));
    Ok(par)
}

/// Does all that `planetwalk prove` does, and returns the route if the search found it.
fn search_proof(level: &Level, source: &Path, options: Options) -> Result<Option<Replay>, Error> {
    let proof = prove::play(level, options);
    prove::print_proof(&proof, false);
    match proof.shortfall() {
        _ if proof.is_whole() => Ok(proof.replay),
        Some(why) => {
            Err(not_published(source, &format!("{} {OWN_RUN_ADVICE}", search::advice(why))))
        }
        None => Err(not_published(source, "Fix: give the player a way out of each trap.")),
    }
}

/// A run as it goes in the level as it is now, if it reaches the goal.
fn played(trial: &mut Trial, run: &Replay, file: PathBuf) -> Option<RunFile> {
    trial.restart();
    trial.play(run.commands());
    Some(RunFile { file, replay: trial.replay() }).filter(|run| run.replay.is_finished())
}

fn given_run(trial: &mut Trial, file: &Path, source: &Path) -> Result<RunFile, Error> {
    played(trial, &Replay::load(file)?, file.to_owned()).ok_or_else(|| {
        let advice =
            format!("The run {} does not reach its goal. Fix: record it again.", file.display());
        not_published(source, &advice)
    })
}

/// The quickest that still finishes, of the runs that the game has saved in a level of this name.
fn best_run(trial: &mut Trial, source: &Path) -> Result<RunFile, Error> {
    let name = source.file_stem().unwrap_or_default().to_string_lossy();
    let files = storage::user_folders().map(|folders| save::finished_runs(&folders, &name));
    let mut runs = files.into_iter().flatten();
    runs.find_map(|file| played(trial, &Replay::load(&file).ok()?, file)).ok_or_else(|| {
        let advice = "None of your runs reaches the goal in the level as it is now. Fix: play it \
                      from the start to the goal, and publish again.";
        not_published(source, advice)
    })
}
