//! A pack's picture.

use super::Arguments;
use crate::{Error, terminal, viewpoint::Viewpoint};
use image::{ImageFormat, imageops::FilterType};
use planetwalk_level::storage;
use std::{
    env, error,
    io::Cursor,
    path::Path,
    process::{Command, Stdio},
};

const WIDTH: u32 = 960;
const HEIGHT: u32 = 540;
const MAX_BYTES: u64 = 100_000_000;

/// The file that is asked for or lies beside the level, cut to size.
pub(super) fn given(arguments: &Arguments, level: &Path) -> Result<Option<Vec<u8>>, Error> {
    let beside = storage::beside(level, "png");
    let beside = Some(beside).filter(|it| arguments.camera.is_none() && storage::is_file(it));
    let Some(path) = arguments.picture.clone().or(beside) else { return Ok(None) };
    resized(&path).map(Some).map_err(|error| {
        let reason = format!("cannot read the picture ({error})");
        Error::BadInput { path, reason, fix: "give a PNG or JPEG file" }
    })
}

fn resized(path: &Path) -> Result<Vec<u8>, Box<dyn error::Error>> {
    let picture = image::load_from_memory(&storage::read(path, MAX_BYTES)?)?;
    let mut png = Cursor::new(Vec::new());
    let picture = picture.resize_to_fill(WIDTH, HEIGHT, FilterType::Triangle).into_rgb8();
    picture.write_to(&mut png, ImageFormat::Png)?;
    Ok(png.into_inner())
}

/// Has `planetwalk screenshot` draw a level, in a process of its own because a missing graphics
/// driver ends the one that meets it. With no picture, the list of levels draws a planet.
pub(super) fn take(level: &Path, camera: Option<Viewpoint>) -> Option<Vec<u8>> {
    let file = level.with_extension("png");
    let mut command = Command::new(env::current_exe().ok()?);
    command.arg("screenshot").arg(level).arg("--out").arg(&file);
    command.args(["--window", &format!("{WIDTH}x{HEIGHT}")]);
    command.args(camera.map(|camera| format!("--camera={camera}")));
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    let picture = status.and_then(|_| storage::read(&file, MAX_BYTES)).ok();
    if picture.is_none() {
        terminal::output(
            "picture: none, since no window could be opened to draw it. Give one with --picture",
        );
    }
    picture
}
