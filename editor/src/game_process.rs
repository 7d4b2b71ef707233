//! Starts the game as the editor's Play button does, with the build profile that is chosen there.

use crate::tool::{ToolError, ToolResult};
use fyrox::{core::visitor::Visitor, scene::Scene};
use fyroxed_base::settings::Settings;
use planetwalk_level::storage;
use std::{
    ffi::OsStr,
    fs,
    io::{self, BufRead, BufReader},
    path::Path,
    process::{Child, Stdio},
    thread,
};

/// Writes a copy of a level for the game to open.
pub fn write_level(mut scene: Scene, path: &Path) -> ToolResult {
    let mut write = || {
        let mut file = Visitor::new();
        scene.save("Scene", &mut file).map_err(io::Error::other)?;
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        storage::write(path, file.save_ascii_to_string())
    };
    write().map_err(|reason| ToolError::Io(format!("write {}", path.display()), reason))
}

/// Runs the game with these arguments. Another thread calls `listen` with each line of its
/// standard error, and drops `listen` when there are no more.
pub fn spawn(
    settings: &Settings,
    arguments: &[&OsStr],
    output: Stdio,
    listen: impl FnMut(String) + Send + 'static,
) -> Result<Child, ToolError> {
    let build = &settings.build;
    let run = &build.profiles.get(build.selected_profile).ok_or(ToolError::NoProfile)?.run_command;
    let mut process = (run.make_command())
        .args((!run.skip_passthrough_marker).then_some("--"))
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(output)
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|reason| ToolError::Io(format!("run `{run}`"), reason))?;
    if let Some(errors) = process.stderr.take() {
        thread::spawn(|| BufReader::new(errors).lines().map_while(Result::ok).for_each(listen));
    }
    Ok(process)
}
