//! What `planetwalk publish` is given for the open scene.

use crate::tool::{Aim, ToolContext, ToolError};
use planetwalk_game::{
    replay::{LevelId, Replay},
    rules::{PackPicture, Publishing},
};
use planetwalk_kit_editor::prelude::*;
use planetwalk_level::{pack, storage};
use std::{
    ffi::OsString,
    fs,
    path::{self, Path, PathBuf},
};

/// In the project. Git ignores it.
const FOLDER: &str = "published";

/// Where the pack of a level goes.
pub fn pack_path(level: &Path) -> PathBuf {
    let pack = Path::new(FOLDER).join(level.file_name().unwrap_or_default());
    let pack = pack.with_extension(pack::EXTENSION);
    path::absolute(&pack).unwrap_or(pack)
}

/// The options for `copy`, which is a file of the open scene.
pub fn options(editor: &mut Editor, copy: &Path) -> Result<Vec<OsString>, ToolError> {
    fs::create_dir_all(FOLDER)
        .map_err(|it| ToolError::Io(format!("make the folder {FOLDER}"), it))?;
    let mut options = vec!["--out".into(), pack_path(copy).into()];
    let saved = editor.entry().path.clone();
    let beside =
        |extension| Some(storage::beside(saved.as_ref()?, extension)).filter(|it| it.is_file());

    let ctx = ToolContext::of(editor, Aim::MiddleOfView)?;
    let settings = ctx.find(|node| node.has_script::<Publishing>() && node.is_globally_enabled());
    let settings =
        settings.first().and_then(|&node| ctx.scene.graph[node].try_get_script::<Publishing>());
    if settings.is_none_or(|it| *it.picture == PackPicture::EditorView) {
        let camera = ctx.camera_pose();
        let from = camera.translation.vector;
        let points = [from, from + camera.rotation * Vec3::z() * 10.0, camera.rotation * Vec3::y()];
        let numbers: Vec<_> = points.iter().flatten().map(f32::to_string).collect();
        options.push(format!("--camera={}", numbers.join(",")).into());
    } else if let Some(picture) = beside("png") {
        options.extend(["--picture".into(), picture.into()]);
    }
    // The level's par run serves if the scene is as it was then.
    let is_current = |file: &PathBuf| {
        Replay::load(file).is_ok_and(|run| run.level().contents == LevelId::of_file(copy).contents)
    };
    if let Some(par) = beside("replay").filter(is_current) {
        fs::copy(par, copy.with_extension("replay"))
            .map_err(|it| ToolError::Io("copy the par run".into(), it))?;
    }
    Ok(options)
}
