//! Starts the game as the editor's Play button does, with the build profile that is chosen there.

use crate::workbench::Refusal;
use fyroxed_base::settings::Settings;
use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    thread,
};

/// Runs the game with these arguments. Another thread hands `listen` each line of its standard
/// error, and drops it when there are no more.
pub fn game(
    settings: &Settings,
    arguments: &[&OsStr],
    listen: impl FnMut(String) + Send + 'static,
) -> Result<Child, Refusal> {
    let build = &settings.build;
    let run = &build.profiles.get(build.selected_profile).ok_or(Refusal::NoProfile)?.run_command;
    let mut process = (run.make_command())
        .args((!run.skip_passthrough_marker).then_some("--"))
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|reason| Refusal::Io(format!("run `{run}`"), reason))?;
    if let Some(errors) = process.stderr.take() {
        thread::spawn(|| BufReader::new(errors).lines().map_while(Result::ok).for_each(listen));
    }
    Ok(process)
}
