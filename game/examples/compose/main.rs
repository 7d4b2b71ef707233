//! Makes the game's sounds and music. The same code always gives the same samples.
//!
//!     cargo build --workspace --example compose && target/debug/examples/compose data/sounds
//!
//! The music is packed by `oggenc`, from vorbis-tools.

mod cues;
mod instruments;
mod room;
mod score;
mod track;
mod tunes;

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};
use track::{RATE, Track};

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("Name the folder to write into, such as data/sounds.");
        return ExitCode::from(2);
    };
    match write_all(&folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Cannot write into {}: {error}", folder.display());
            ExitCode::from(2)
        }
    }
}

fn write_all(folder: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(folder)?;
    for (name, cue) in cues::all() {
        write_wave(&folder.join(name).with_extension("wav"), &cue)?;
    }
    for (name, compose) in tunes::ALL {
        let mut tune = compose();
        // The game closes the loop with this repeat of its start.
        tune.0.extend_from_within(..RATE / 2);
        let wave = folder.join(name).with_extension("wav");
        write_wave(&wave, &tune)?;
        let mut packer = Command::new("oggenc");
        let packed = packer.args(["--quiet", "--quality=4", "--serial=1"]).arg(&wave).status();
        fs::remove_file(&wave)?;
        if !packed.is_ok_and(|status| status.success()) {
            return Err("`oggenc` failed. Fix: install vorbis-tools".into());
        }
        println!("{}", wave.with_extension("ogg").display());
    }
    Ok(())
}

/// With one channel if both are the same.
fn write_wave(path: &Path, track: &Track) -> hound::Result<()> {
    let channels = if track.0.iter().all(|[left, right]| left == right) { 1 } else { 2 };
    let format = hound::WavSpec {
        channels,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(path, format)?;
    for sample in track.0.iter().flat_map(|frame| &frame[..channels.into()]) {
        writer.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
    }
    writer.finalize()
}
