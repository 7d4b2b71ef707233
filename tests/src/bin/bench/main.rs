//! Benchmarks. Each compares ours with a baseline in the same run; `docs/performance.md` has the
//! method.

mod crowd;
mod editor;
mod engine;
mod hitch;
mod line;
mod motor;
mod probe;
mod replay;
mod rig;
mod route;
mod soak;
mod window;

use clap::{Parser, ValueEnum};
use line::{Line, line};
use probe::Role;
use std::{
    process::{Command, ExitCode, Stdio},
    time::Duration,
};

/// Runs the benchmarks, and ends with a line `name ours baseline ratio` for each. Exits with 1
/// if any misses its target. docs/performance.md gives their units. All of them take about an
/// hour on two cores.
#[derive(Parser)]
#[command(name = "./run bench")]
struct Arguments {
    /// Run only those whose names start with this.
    #[arg(default_value = "")]
    prefix: String,
    /// Run just the benchmark of that name, in this process.
    #[arg(long, hide = true)]
    alone: bool,
}

/// Does some ticks and returns how long each took on average.
type Side = Box<dyn FnMut() -> Duration>;

struct Benchmark {
    name: &'static str,
    /// Makes ours and the baseline.
    prepare: fn() -> [Side; 2],
}

const BENCHMARKS: [Benchmark; 10] = [
    Benchmark { name: "motor_ball", prepare: motor::ball },
    Benchmark { name: "motor_mesh", prepare: motor::mesh },
    Benchmark { name: "motor_mesh_field", prepare: motor::mesh_field },
    Benchmark { name: "motor_stairs", prepare: motor::stairs },
    Benchmark { name: "crowd", prepare: crowd::chase },
    Benchmark { name: "props_awake", prepare: engine::props_awake },
    Benchmark { name: "props_asleep", prepare: engine::props_asleep },
    Benchmark { name: "level_growth", prepare: engine::level_growth },
    Benchmark { name: "replay", prepare: replay::headless },
    Benchmark { name: "editor_update", prepare: editor::update },
];

/// Benchmarks that take their own turns, and may give several lines.
struct Suite {
    /// What its lines begin with.
    names: &'static [&'static str],
    run: fn() -> Vec<Line>,
}

const SUITES: [Suite; 9] = [
    Suite { names: &["frame", "memory"], run: window::frame_and_memory },
    Suite { names: &["startup"], run: window::startup },
    Suite { names: &["hitch"], run: hitch::lines },
    Suite { names: &["draw_calls", "triangles"], run: window::draw_calls },
    Suite { names: &["soak_loads"], run: window::loads },
    Suite { names: &["soak_trials"], run: soak::trials },
    Suite { names: &[route::NAME], run: route::lines },
    Suite { names: &["spare_switches"], run: route::spare_switches },
    Suite { names: &["soak_ticks"], run: soak::ticks },
];

const ROUNDS: usize = 61;

/// The median of each side, in microseconds. They take turns, so a busy machine slows both alike.
fn measure(mut sides: [Side; 2]) -> [f64; 2] {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| sides.each_mut().map(|side| side())).collect();
    [0, 1].map(|side| median(rounds.iter().map(|round| round[side].as_secs_f64() * 1e6)))
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs a benchmark in a process of its own, so that it does not inherit another's scattered heap.
fn run_apart(benchmark: &Benchmark) -> Line {
    eprintln!("running {}", benchmark.name);
    let mut child = Command::new(std::env::current_exe().expect("this program's path"));
    let output = child.args(["--alone", benchmark.name]).stderr(Stdio::inherit()).output();
    let output = output.ok().filter(|output| output.status.success()).expect("a benchmark failed");
    let output = String::from_utf8_lossy(&output.stdout);
    line(benchmark.name, numbers(output.lines().last().unwrap_or_default()))
}

/// The numbers that another process has printed on one line.
fn numbers<const COUNT: usize>(text: &str) -> [f64; COUNT] {
    let numbers: Vec<_> = text.split(' ').map(|it| it.parse().expect("a number")).collect();
    numbers.try_into().expect("as many numbers as were asked for")
}

fn main() -> ExitCode {
    if let Some(role) =
        std::env::var(probe::ROLE).ok().and_then(|it| Role::from_str(&it, false).ok())
    {
        return probe::play(role);
    }
    let Arguments { prefix, alone } = Arguments::parse();
    if let Some(benchmark) = BENCHMARKS.iter().find(|b| alone && b.name == prefix) {
        let [ours, baseline] = measure((benchmark.prepare)());
        println!("{ours} {baseline}");
        return ExitCode::SUCCESS;
    }
    let mut lines: Vec<_> =
        BENCHMARKS.iter().filter(|b| b.name.starts_with(&prefix)).map(run_apart).collect();
    let is_asked = |suite: &&Suite| suite.names.iter().any(|name| name.starts_with(&prefix));
    lines.extend(SUITES.iter().filter(is_asked).flat_map(|suite| (suite.run)()));
    if lines.is_empty() {
        let suites = SUITES.iter().flat_map(|suite| suite.names).copied();
        let names: Vec<_> = BENCHMARKS.iter().map(|it| it.name).chain(suites).collect();
        eprintln!("error: no benchmark starts with \"{prefix}\". They are: {}", names.join(", "));
        return ExitCode::from(2);
    }
    lines.iter().for_each(|line| println!("{line}"));
    let misses: Vec<_> = lines.iter().filter_map(Line::miss).collect();
    misses.iter().for_each(|miss| eprintln!("{miss}"));
    ExitCode::from(u8::from(!misses.is_empty()))
}
