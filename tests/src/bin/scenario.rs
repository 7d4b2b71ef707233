//! Checks movement scenarios.

use clap::Parser;
use fyrox::core::algebra::Isometry3;
use planetwalk_tests::scenario::{Scenario, Trace};
use std::{
    error::Error,
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Runs movement scenarios in the real engine. Exits 1 if an expectation fails, 2 for bad input.
#[derive(Parser)]
#[command(name = "./run scenario")]
struct Arguments {
    /// Also write DIR/SCENARIO.CONTROLLER.csv, pass or fail.
    #[arg(long, value_name = "DIR")]
    trace: Option<PathBuf>,
    /// Scenarios in TOML.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let (mut tally, mut has_bad_input) = (Tally::default(), false);
    for path in &arguments.files {
        if let Err(error) = check(path, arguments.trace.as_deref(), &mut tally) {
            eprintln!("error: {error}");
            has_bad_input = true;
        }
    }
    println!("{} passed, {} failed", tally.passed, tally.failed);
    ExitCode::from(if has_bad_input { 2 } else { u8::from(tally.failed > 0) })
}

fn check(path: &Path, traces: Option<&Path>, tally: &mut Tally) -> Result<(), Box<dyn Error>> {
    let scenario = Scenario::read(path)?;
    for controller in scenario.controllers() {
        let outcome = scenario.run(controller, Isometry3::identity())?;
        let has_passed = outcome.failures.is_empty();
        println!(
            "{} {} ({})",
            if has_passed { "ok  " } else { "FAIL" },
            path.display(),
            controller.name()
        );
        outcome.failures.iter().for_each(|failure| println!("       {failure}"));
        outcome
            .warnings
            .iter()
            .for_each(|warning| eprintln!("warning: {}: {warning}", path.display()));
        *if has_passed { &mut tally.passed } else { &mut tally.failed } += 1;
        if let Some(folder) = traces {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let file = folder.join(format!("{stem}.{}.csv", controller.name()));
            write(&outcome.trace, folder, &file)
                .map_err(|error| format!("{}: {error}", file.display()))?;
        }
    }
    Ok(())
}

fn write(trace: &Trace, folder: &Path, file: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    trace.write_csv(&mut BufWriter::new(File::create(file)?))
}
