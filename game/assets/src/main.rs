//! Generates the game's meshes, skies and sounds. The same code always gives the same files.
#![allow(clippy::disallowed_methods, reason = "this tool runs only on a developer's machine")]

mod asset_list;
mod meshes;
mod skies;
mod sounds;

use clap::{Parser, ValueEnum};
use std::{env, path::PathBuf, process::ExitCode};

/// Generates Planetwalk's meshes, skies or sounds.
#[derive(Parser)]
struct Arguments {
    /// What to generate. Sounds need `oggenc`, from vorbis-tools
    kind: Kind,
    /// Where to write [default: meshes, sky or sounds in the data folder]
    folder: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Meshes,
    Skies,
    Sounds,
}

fn main() -> ExitCode {
    let Arguments { kind, folder } = Arguments::parse();
    let data = PathBuf::from(env::var_os("PLANETWALK_DATA").unwrap_or("data".into()));
    let (usual, write_all): (_, fn(&_) -> _) = match kind {
        Kind::Meshes => ("meshes", meshes::write_all),
        Kind::Skies => ("sky", skies::write_all),
        Kind::Sounds => ("sounds", sounds::write_all),
    };
    let folder = folder.unwrap_or(data.join(usual));
    if let Err(error) = write_all(folder.as_path()) {
        eprintln!("Cannot write into {}: {error}", folder.display());
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
