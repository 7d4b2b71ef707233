//! `planetwalk prove`: running every stage of a level's proof and printing the result.

use crate::{
    DataFolder, Error, check, log, output,
    search::{self, Progress},
    terminal,
};
use clap::Args;
use planetwalk_game::{
    Level,
    replay::Replay,
    route::{Report, Trap, Traps},
    rules::{Course, TriggerKind},
};
use planetwalk_kit::Problem;
use planetwalk_level::prove::{
    self, Checked, Options, PlayedRun, Proof, RouteOutcome, RunFile, Search, Shortfall,
    StardustOutcome,
};
use std::{path::PathBuf, time::Duration};

/// The exit status when the level is not proved.
pub const NOT_PROVED: u8 = 1;

#[derive(Debug, Args)]
pub struct Arguments {
    /// A level's name, or the path of an .rgs or .planetwalk file
    level: PathBuf,

    /// Give up after this long
    #[arg(long, value_name = "N", default_value_t = 600,
          value_parser = clap::value_parser!(u64).range(1..=search::MAX_SECONDS))]
    seconds: u64,

    /// The same seed gives the same result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Your own run, which stands for the route if a plate needs a loose body [default: the par run]
    #[arg(long, value_name = "FILE")]
    run: Option<PathBuf>,

    /// Write the route's report, with each trap's beacon among what was missed
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

pub fn run(data: &DataFolder, arguments: &Arguments) -> Result<(), Error> {
    let path = data.find_level(&arguments.level)?;
    let load =
        |file: &PathBuf| Replay::load(file).map(|replay| RunFile { file: file.clone(), replay });
    let run = arguments.run.as_ref().map(load).transpose()?;
    if let Some(file) = &arguments.report {
        output::check_apart(file, &path, "the level itself")?;
        if let Some(run) = &run {
            output::check_apart(file, &run.file, "the run")?;
        }
        output::check_place(file)?;
    }
    log::start();
    let loader = data.loader();
    let Checked { mistakes, level } = check::checked(&loader, &path)?;
    print_mistakes(&mistakes);

    let time_limit = Duration::from_secs(arguments.seconds);
    let options = Options { seed: arguments.seed, time_limit, run };
    let proof = level.filter(has_goal).map(|level| play(&level, options));
    match &proof {
        Some(proof) => print_proof(proof, arguments.run.is_some()),
        None => {
            for stage in ["route", "stardust", "traps"] {
                terminal::output(format_args!("{stage}: not tried without a player and a goal"));
            }
        }
    }
    if let Some(file) = &arguments.report {
        proof.as_ref().map_or(&Report::default(), |proof| &proof.report).save(file)?;
    }
    if mistakes.is_empty() && proof.as_ref().is_some_and(Proof::is_whole) {
        terminal::output("proved");
        return Ok(());
    }
    terminal::output("not proved");
    let advice = proof.as_ref().and_then(Proof::shortfall).map_or("", search::advice);
    terminal::report(format!("{}: the level is not proved. {advice}", path.display()).trim_end());
    Err(Error::Reported(NOT_PROVED))
}

fn has_goal(level: &Level) -> bool {
    Course::read(&level.scene().graph).all(TriggerKind::Goal).count() > 0
}

pub fn print_mistakes(mistakes: &[Problem]) {
    terminal::output(format_args!("checks: {}", check::count(mistakes)));
    for mistake in mistakes {
        terminal::output(format_args!("mistake: {mistake}"));
    }
}

pub fn play(level: &Level, options: Options) -> Proof {
    let mut progress = Progress::new();
    prove::play(level, options, &mut |kind, status| {
        let text = match kind {
            Search::ForgivingRoute => format!("forgiving, {}", search::tour_status(status)),
            Search::AnyRoute => format!("with any jump, {}", search::tour_status(status)),
            Search::Traps => format!("for traps; places tried: {}", status.places),
        };
        progress.show(status, text);
    })
}

pub fn print_proof(proof: &Proof, is_run_given: bool) {
    print_route(proof);
    let is_stuck =
        matches!(proof.route, RouteOutcome::Missing { .. }) || !proof.stardust.missed.is_empty();
    let is_run_used = matches!(proof.route, RouteOutcome::Recorded) || proof.stardust.has_used_run;
    match &proof.run {
        Some(run) if is_run_used => print_used_run(run, &proof.route),
        Some(run) if is_stuck => print_refused_run(run),
        _ if is_run_given => terminal::output(
            "run: not used, since it is only for a plate that the search cannot hold down",
        ),
        _ => {}
    }
    let is_held =
        |plate| is_run_used && proof.run.as_ref().is_some_and(|it| it.held.contains(plate));
    for plate in proof.plates.iter().filter(|plate| is_stuck && !is_held(*plate)) {
        search::print_plate(plate);
    }
    print_stardust(&proof.stardust);
    match &proof.traps {
        Some(traps) => print_traps(traps),
        None => terminal::output("traps: not tried without a route"),
    }
}

fn print_route(proof: &Proof) {
    let seconds = proof.report.seconds;
    match &proof.route {
        RouteOutcome::Forgiving => {
            terminal::output(format_args!("route: found, {seconds:.2} s with forgiving jumps"));
        }
        RouteOutcome::Recorded => {
            terminal::output(format_args!("route: the recorded run, {seconds:.2} s"));
        }
        RouteOutcome::Missing { shortfall, missed, has_exact_route } => {
            let other =
                if *has_exact_route { ". There is one with less forgiving jumps" } else { "" };
            terminal::output(format_args!("route: {}{other}", words(*shortfall)));
            missed.iter().for_each(search::print_missed);
        }
    }
}

fn print_used_run(run: &PlayedRun, route: &RouteOutcome) {
    let stages = match route {
        RouteOutcome::Recorded => "Stardust and traps were",
        _ => "Stardust was",
    };
    let (file, plates) = (run.file.display(), quoted(run.held.iter().map(|it| &it.name)));
    terminal::output(format_args!(
        "run: {file} reaches the goal, and weighs down {plates} as the search cannot. {stages} \
         checked with {plates} held on"
    ));
}

fn print_refused_run(run: &PlayedRun) {
    let reason = match run.is_finished {
        true => "holds no plate down with a loose body",
        false => "does not reach the goal in this level",
    };
    terminal::output(format_args!(
        "run: {} is not accepted, since it {reason}",
        run.file.display()
    ));
}

fn print_stardust(StardustOutcome { total, missed, shortfall, .. }: &StardustOutcome) {
    let count = format!("{} of {total} reached", total - missed.len());
    match (total, missed.is_empty()) {
        (0, _) => terminal::output("stardust: the level has none"),
        (_, true) => terminal::output(format_args!("stardust: {count}")),
        (_, false) => terminal::output(format_args!("stardust: {}, {count}", words(*shortfall))),
    }
    missed.iter().for_each(search::print_missed);
}

fn print_traps(traps: &Traps) {
    let tried = match traps.checkpoints {
        1 => "1 checkpoint".to_owned(),
        many => format!("{many} checkpoints"),
    };
    let found = if traps.found.is_empty() { "none".into() } else { traps.found.len().to_string() };
    match Shortfall::of_traps(traps).map(words) {
        Some(limit) => terminal::output(format_args!("traps: {limit}, with {found} in {tried}")),
        None => terminal::output(format_args!("traps: {found} in {tried}")),
    }
    traps.found.iter().for_each(print_trap);
}

fn print_trap(trap: &Trap) {
    let Trap { beacon, at, unreachable, unreachable_at, .. } = trap;
    let mut state = match &trap.switches_on[..] {
        [] => "no switch on".to_owned(),
        switches => format!("{} on", quoted(switches)),
    };
    if !trap.crumbled.is_empty() {
        state += &format!(" and {} crumbled", quoted(&trap.crumbled));
    }
    let kind = if trap.is_goal { "the goal" } else { "the unlit beacon" };
    terminal::output(format_args!(
        "trap: from \"{beacon}\" at {at:.1?}, with {state}, no way was found to {kind} \
         \"{unreachable}\" at {unreachable_at:.1?}"
    ));
}

fn words(shortfall: Shortfall) -> &'static str {
    match shortfall {
        Shortfall::NotFound => "not found",
        Shortfall::OutOfTime => "ran out of time",
        Shortfall::OutOfRoom => "ran out of room",
    }
}

fn quoted<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    names.into_iter().map(|name| format!("\"{name}\"")).collect::<Vec<_>>().join(", ")
}
