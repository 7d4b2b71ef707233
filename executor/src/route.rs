//! `planetwalk route`: finding a way through a level and printing the result.

use crate::{DataFolder, Error, level, output, terminal};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use planetwalk_game::{
    Trial,
    route::{self, Found, Missed, Options, Status},
    rules::TriggerKind,
};
use planetwalk_level::clock::{self, Instant};
use std::{path::PathBuf, time::Duration};

/// The exit status when no route is found.
const NOT_FOUND: u8 = 1;
/// The time between two lines of progress, where there is no terminal for a bar.
const LINE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Debug, Args)]
pub struct Arguments {
    /// A level's name, or the path of an .rgs file
    level: PathBuf,

    /// The replay to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// Also write the path, the ground that was reached and what was missed, found or not
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Give up after this long
    #[arg(long, value_name = "N", default_value_t = Options::default().time_limit.as_secs(),
          value_parser = clap::value_parser!(u64).range(1..=86_400))]
    seconds: u64,

    /// The same seed gives the same route
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Find a route that collects all the stardust too
    #[arg(long)]
    stardust: bool,

    /// Use only jumps that still land when taken 0.1 s early or late and 5° off
    #[arg(long)]
    forgiving: bool,
}

pub fn run(data: &DataFolder, arguments: &Arguments) -> Result<(), Error> {
    let path = data.find_level(&arguments.level)?;
    for file in [&arguments.out].into_iter().chain(&arguments.report) {
        if file.canonicalize().is_ok_and(|file| path.canonicalize().is_ok_and(|it| file == it)) {
            return Err(output::unwritable(file, "it is the level itself"));
        }
        output::check_place(file)?;
    }
    let mut options = Options::default();
    options.seed = arguments.seed;
    options.time_limit = Duration::from_secs(arguments.seconds);
    options.needs_stardust = arguments.stardust;
    options.is_forgiving = arguments.forgiving;
    let search = |trial: &mut Trial| route::find(trial, options, &mut progress());
    let (found, mut trial) = level::with_trial(data, &path, search)?;
    if let Some(file) = &arguments.report {
        found.report.save(file)?;
    }
    print_reached(&found, &trial);
    let Some(replay) = &found.replay else {
        let advice = match trial.course().all(TriggerKind::Goal).next() {
            None => "The level has no goal. Fix: add one.",
            Some(_) if found.is_out_of_time => "The time ran out. Fix: allow more with --seconds.",
            Some(_) => "There may still be one: another --seed tries other moves.",
        };
        terminal::report(format_args!("{}: a route was not found. {advice}", path.display()));
        return Err(Error::Reported(NOT_FOUND));
    };
    replay.save(&arguments.out)?;
    let jumps = route::jumps(&mut trial, replay);
    let (forgiving, all) = (jumps.iter().filter(|jump| jump.is_forgiving).count(), jumps.len());
    if all > 0 {
        terminal::output(format_args!("jumps that forgive small errors: {forgiving} of {all}"));
    }
    terminal::output(format_args!("wrote {}\n{replay}", arguments.out.display()));
    Ok(())
}

fn progress() -> impl FnMut(Status) {
    let style = ProgressStyle::with_template("{elapsed:>4} {bar:24} {msg}");
    let bar =
        ProgressBar::new(1).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let mut last_line: Option<Instant> = None;
    move |Status { seeks_stardust, touched, total, places, .. }| {
        let tour = if seeks_stardust { "with stardust" } else { "to the goal" };
        let text =
            format!("{tour}: {touched} of {total} reached; places tried for the next: {places}");
        if !bar.is_hidden() {
            bar.set_length(total as u64);
            bar.set_position(touched as u64);
            bar.set_message(text);
        } else if last_line.is_none_or(|last| clock::now() - last >= LINE_INTERVAL) {
            last_line = Some(clock::now());
            terminal::aside(format_args!("progress: {text}"));
        }
    }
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
    for Missed { name, at, nearest, .. } in &found.report.missed {
        let metres = at.iter().zip(nearest).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
        terminal::output(format_args!(
            "not found: a way to \"{name}\" at {at:.1?}. The nearest place reached was {nearest:.1?}, {metres:.1} m away"
        ));
    }
}
