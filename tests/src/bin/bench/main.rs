//! Benchmarks. Each compares ours with a baseline in the same run; `docs/performance.md` has the method.

mod editor;
mod engine;
mod motor;
mod replay;
mod route;

use clap::Parser;
use std::{process::ExitCode, time::Duration};

/// Runs the benchmarks, and ends with a line `name ours baseline ratio` for each: in microseconds a
/// tick, but for routes in seconds.
#[derive(Parser)]
#[command(name = "./run bench")]
struct Arguments {
    /// Run only those whose names start with this.
    #[arg(default_value = "")]
    prefix: String,
}

/// Does some ticks and returns how long each took on average.
type Side = Box<dyn FnMut() -> Duration>;

struct Benchmark {
    name: &'static str,
    /// Makes ours and the baseline.
    prepare: fn() -> [Side; 2],
}

const BENCHMARKS: [Benchmark; 9] = [
    Benchmark { name: "motor_ball", prepare: motor::ball },
    Benchmark { name: "motor_mesh", prepare: motor::mesh },
    Benchmark { name: "motor_stairs", prepare: motor::stairs },
    Benchmark { name: "props_awake", prepare: engine::props_awake },
    Benchmark { name: "props_asleep", prepare: engine::props_asleep },
    Benchmark { name: "level_growth", prepare: engine::level_growth },
    Benchmark { name: "level_growth_cached", prepare: engine::level_growth_cached },
    Benchmark { name: "replay", prepare: replay::headless },
    Benchmark { name: "editor_update", prepare: editor::update },
];

const ROUNDS: usize = 61;

/// The median of each side, in microseconds. They take turns, so a busy machine slows both alike.
fn measure(mut sides: [Side; 2]) -> [f64; 2] {
    let rounds: Vec<_> = (0..ROUNDS).map(|_| sides.each_mut().map(|side| side())).collect();
    [0, 1].map(|side| {
        let mut times: Vec<_> = rounds.iter().map(|round| round[side]).collect();
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1e6
    })
}

fn line(name: &str, [ours, baseline]: [f64; 2]) -> String {
    format!("{name} {ours:.2} {baseline:.2} {:.3}", ours / baseline)
}

fn main() -> ExitCode {
    let prefix = Arguments::parse().prefix;
    let run = |benchmark: &Benchmark| {
        eprintln!("running {}", benchmark.name);
        line(benchmark.name, measure((benchmark.prepare)()))
    };
    let mut lines: Vec<_> =
        BENCHMARKS.iter().filter(|b| b.name.starts_with(&prefix)).map(run).collect();
    if route::NAME.starts_with(&prefix) {
        lines.extend(route::lines());
    }
    if lines.is_empty() {
        let names = BENCHMARKS.map(|benchmark| benchmark.name).join(", ");
        eprintln!(
            "error: no benchmark starts with \"{prefix}\". They are: {names}, {}",
            route::NAME
        );
        return ExitCode::from(2);
    }
    println!("{}", lines.join("\n"));
    ExitCode::SUCCESS
}
