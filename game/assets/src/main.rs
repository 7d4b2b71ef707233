//! Generates the game's meshes, skies and sounds. The same code always gives the same files.
#![allow(clippy::disallowed_methods, reason = "this tool runs only on a developer's machine")]

mod asset_list;
mod meshes;
mod skies;
mod sounds;

use clap::{Parser, ValueEnum};
use planetwalk_level::{publish::stock, web_data};
use std::{
    env,
    fmt::Display,
    fs, io,
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Where the list of stock files is, in the checkout.
const STOCK_FOLDER: &str = "game/level/src/publish";

/// Generates Planetwalk's meshes, skies, sounds, list of stock files or web downloads.
#[derive(Parser)]
struct Arguments {
    /// What to generate. Sounds need `oggenc`, from vorbis-tools
    kind: Kind,
    /// Where to write [default: meshes, sky or sounds in the data folder, game/level/src/publish for stock, web for web]
    folder: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Meshes,
    Skies,
    Sounds,
    /// The list of the files that come with the game, which Publish leaves out of a pack
    Stock,
    /// The data folder as the web page downloads it. A planetwalk.wasm there is compressed too
    Web,
}

fn main() -> ExitCode {
    let Arguments { kind, folder } = Arguments::parse();
    let data = PathBuf::from(env::var_os("PLANETWALK_DATA").unwrap_or("data".into()));
    let (usual, write_all): (_, fn(&_) -> _) = match kind {
        Kind::Meshes => ("meshes", meshes::write_all),
        Kind::Skies => ("sky", skies::write_all),
        Kind::Sounds => ("sounds", sounds::write_all),
        Kind::Web => {
            let site = folder.unwrap_or("web".into());
            return report(write_downloads(&data, &site), &site);
        }
        Kind::Stock => {
            let folder = folder.unwrap_or(data.join("..").join(STOCK_FOLDER));
            return report(write_stock_list(&data, &folder), &folder);
        }
    };
    let folder = folder.unwrap_or(data.join(usual));
    report(write_all(folder.as_path()), &folder)
}

fn write_stock_list(data: &Path, folder: &Path) -> io::Result<()> {
    fs::write(folder.join("stock.txt"), stock::list_of(data)?)
}

fn write_downloads(data: &Path, site: &Path) -> io::Result<()> {
    let code = site.join("planetwalk.wasm");
    if code.is_file() {
        web_data::write_download(&site.join("code.bin"), &fs::read(&code)?)?;
        fs::remove_file(code)?;
    }
    web_data::write(data, site)
}

fn report(outcome: Result<(), impl Display>, folder: &Path) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("Cannot write into {}: {error}", folder.display());
    ExitCode::from(2)
}
