//! Synthesises the game's sounds and music. `oggenc`, from vorbis-tools, encodes the music.

mod ambience;
mod cue;
mod cues;
mod instruments;
mod mechanisms;
mod reverb;
mod score;
mod speed;
mod track;
mod tunes;

use crate::asset_list::{Outcome, save_all};
use std::{fs, path::Path, process::Command};
use track::{RATE, Track};

pub fn write_all(folder: &Path) -> Outcome {
    save_all(
        &[ambience::CUES, cues::CUES, mechanisms::CUES, speed::CUES],
        folder,
        "wav",
        write_wave,
    )?;
    save_all(&[tunes::TUNES], folder, "ogg", write_loop)
}

fn write_loop(mut tune: Track, path: &Path) -> Outcome {
    // The game closes the loop with this repeat of its start.
    tune.0.extend_from_within(..RATE / 2);
    let wave = path.with_extension("wav");
    write_wave(tune, &wave)?;
    let options = ["--quiet", "--quality=4", "--serial=1"];
    let status = Command::new("oggenc").args(options).arg(&wave).status();
    fs::remove_file(&wave)?;
    if !status.is_ok_and(|status| status.success()) {
        return Err("`oggenc` failed. Fix: install vorbis-tools".into());
    }
    Ok(())
}

/// Writes mono if both channels are the same.
fn write_wave(track: Track, path: &Path) -> Outcome {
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
    Ok(writer.finalize()?)
}
