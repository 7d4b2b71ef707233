//! `planetwalk route`: finding a way through a level and printing the result.

use crate::{
    DataFolder, Error, level, output,
    search::{self, Progress},
    terminal,
};
use clap::Args;
use planetwalk_game::{
    Trial,
    route::{self, Found, Options, TimedMove},
    rules::TriggerKind,
};
use planetwalk_level::prove::{self, Shortfall};
use std::{path::PathBuf, time::Duration};

/// The exit status when no route is found.
const NOT_FOUND: u8 = 1;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A level's name, or the path of an .rgs or .planetwalk file
    level: PathBuf,

    /// The replay to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Also write the path, the ground that was reached and what was missed, found or not
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Give up after this long
    #[arg(long, value_name = "N", default_value_t = Options::default().time_limit.as_secs(),
          value_parser = clap::value_parser!(u64).range(1..=search::MAX_SECONDS))]
    seconds: u64,

    /// The same seed gives the same route
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Find a route that collects all the stardust too
    #[arg(long)]
    stardust: bool,

    /// Use only jumps, slides and swings that still work when 0.1 s early or late, and jumps 5° off
    #[arg(long)]
    forgiving: bool,
}

pub fn run(data: &DataFolder, arguments: &Arguments) -> Result<(), Error> {
    let path = data.find_level(&arguments.level)?;
    for file in [&arguments.out].into_iter().chain(&arguments.report) {
        output::check_apart(file, &path, "the level itself")?;
        output::check_place(file)?;
    }
    let mut options = Options::default();
    options.seed = arguments.seed;
    options.time_limit = Duration::from_secs(arguments.seconds);
    options.needs_stardust = arguments.stardust;
    options.is_forgiving = arguments.forgiving;
    let (found, mut trial) = level::with_trial(data, &path, |trial| find(trial, options))?;
    if let Some(file) = &arguments.report {
        found.report.save(file)?;
    }
    print_reached(&found, &trial);
    let Some(replay) = &found.replay else {
        let advice = match trial.course().all(TriggerKind::Goal).next() {
            None => "The level has no goal. Fix: add one.",
            Some(_) => search::advice(Shortfall::of_route(&found)),
        };
        prove::plates(&mut trial).iter().for_each(search::print_plate);
        terminal::report(format_args!("{}: a route was not found. {advice}", path.display()));
        return Err(Error::Reported(NOT_FOUND));
    };
    replay.save(&arguments.out)?;
    let kinds = [
        ("jumps", TimedMove::Jump),
        ("slides", TimedMove::Slide),
        ("releases", TimedMove::Release),
    ];
    for (name, kind) in kinds {
        let moves: Vec<_> = found.jumps.iter().filter(|it| it.kind == kind).collect();
        let (forgiving, all) = (moves.iter().filter(|it| it.is_forgiving).count(), moves.len());
        if all > 0 {
            terminal::output(format_args!(
                "{name} that forgive small errors: {forgiving} of {all}"
            ));
        }
    }
    terminal::output(format_args!("wrote {}\n{replay}", arguments.out.display()));
    Ok(())
}

pub fn find(trial: &mut Trial, options: Options) -> Found {
    let mut progress = Progress::new();
    route::find(trial, options, &mut |status| progress.show(status, search::tour_status(status)))
}

fn print_reached(found: &Found, trial: &Trial) {
    for (kind, title) in [(TriggerKind::Beacon, "beacons"), (TriggerKind::Stardust, "stardust")] {
        let mut reached: Vec<_> = trial.course().all(kind).map(|it| it.name.as_str()).collect();
        let all = reached.len();
        // Several may share a name, so each miss accounts for one.
        for missed in &found.report.missed {
            reached.iter().position(|name| *name == missed.name).map(|place| reached.remove(place));
        }
        if all > 0 {
            let (count, names) = (reached.len(), reached.join(", "));
            terminal::output(format_args!("{title} reached, {count} of {all}: {names}"));
        }
    }
    found.report.missed.iter().for_each(search::print_missed);
}
