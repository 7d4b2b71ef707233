//! `planetwalk route`: finding a way through a level and telling what came of it.

use crate::{
    DataFolder, Error, output,
    report::{self, Stage},
};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use planetwalk_game::{
    Trial,
    route::{self, Found, Jump, Missed, Options, Status},
    rules::TriggerKind,
};
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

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
    let path = data.levels().find(&arguments.level)?;
    [&arguments.out]
        .into_iter()
        .chain(&arguments.report)
        .try_for_each(|file| check_place(file, &path))?;
    report::start();
    report::enter(Stage::Loading(path.clone()));
    let level = data.loader().load(&path)?;
    report::enter(Stage::Playing);
    let mut trial = Trial::start(level);
    report::print_problems();

    let mut options = Options::default();
    options.seed = arguments.seed;
    options.time_limit = Duration::from_secs(arguments.seconds);
    options.needs_stardust = arguments.stardust;
    options.is_forgiving = arguments.forgiving;
    let found = route::find(&mut trial, options, &mut progress());
    if let Some(file) = &arguments.report {
        found.report.save(file)?;
    }
    tell(&found, &trial);
    let Some(replay) = &found.replay else {
        let advice = match trial.course().all(TriggerKind::Goal).next() {
            None => "The level has no goal. Fix: add one.",
            Some(_) if found.is_out_of_time => "The time ran out. Fix: allow more with --seconds.",
            Some(_) => "There may still be one: another --seed tries other moves.",
        };
        report::print(format_args!("{}: a route was not found. {advice}", path.display()));
        return Err(Error::Told(NOT_FOUND));
    };
    replay.save(&arguments.out)?;
    tell_jumps(&route::jumps(&mut trial, replay));
    // A reader that has gone is no error.
    let _ = writeln!(io::stdout(), "wrote {}\n{replay}", arguments.out.display());
    Ok(())
}

fn check_place(file: &Path, level: &Path) -> Result<(), Error> {
    if file.canonicalize().is_ok_and(|file| level.canonicalize().is_ok_and(|it| file == it)) {
        return Err(output::unwritable(file, "it is the level itself"));
    }
    output::check_place(file)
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
        } else if last_line.is_none_or(|last| last.elapsed() >= LINE_INTERVAL) {
            last_line = Some(Instant::now());
            let _ = writeln!(io::stderr(), "progress: {text}");
        }
    }
}

fn tell_jumps(jumps: &[Jump]) {
    let forgiving = jumps.iter().filter(|jump| jump.is_forgiving).count();
    if !jumps.is_empty() {
        let _ = writeln!(
            io::stdout(),
            "jumps that forgive small errors: {forgiving} of {}",
            jumps.len()
        );
    }
}

fn tell(found: &Found, trial: &Trial) {
    let mut out = io::stdout();
    for (kind, title) in [(TriggerKind::Beacon, "beacons"), (TriggerKind::Stardust, "stardust")] {
        let all: Vec<_> = trial.course().all(kind).map(|it| it.name.as_str()).collect();
        // Several may share a name, so each miss accounts for one.
        let mut reached = all.clone();
        for missed in &found.report.missed {
            reached.iter().position(|name| *name == missed.name).map(|place| reached.remove(place));
        }
        if !all.is_empty() {
            let _ = writeln!(
                out,
                "{title} reached, {} of {}: {}",
                reached.len(),
                all.len(),
                reached.join(", ")
            );
        }
    }
    for Missed { name, at, nearest, .. } in &found.report.missed {
        let metres = at.iter().zip(nearest).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
        let _ = writeln!(
            out,
            "not found: a way to \"{name}\" at {at:.1?}. The nearest place reached was {nearest:.1?}, {metres:.1} m away"
        );
    }
}
