//! What the editor says when it cannot open. Each test has a project of its own and no display.

use std::{fs, path::Path, process::Command};
use tempfile::TempDir;

fn project() -> TempDir {
    let project = TempDir::new().unwrap();
    let levels = project.path().join("data/levels");
    fs::create_dir_all(&levels).unwrap();
    fs::copy(crate::fixture::data().join("prefabs/sky_backdrop.rgs"), levels.join("dawn.rgs"))
        .unwrap();
    project
}

/// The editor's standard error, after checking that it exited with 2.
fn error_message(project: &Path, arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_editor"))
        .args(arguments)
        .current_dir(project)
        .env("PLANETWALK_DATA", project.join("data"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET")
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr).into_owned();
    assert_eq!(output.status.code(), Some(2), "{message}");
    message
}

#[test]
fn an_unknown_scene_is_named_with_the_levels_there_are() {
    let message = error_message(project().path(), &["dusk"]);
    assert!(message.contains("dusk: no such level") && message.contains("dawn"), "{message}");
}

#[test]
fn a_folder_or_another_kind_of_file_is_refused() {
    let project = project();
    fs::write(project.path().join("notes.txt"), "notes").unwrap();
    for path in ["data/levels", "notes.txt"] {
        let message = error_message(project.path(), &[path]);
        assert!(message.contains(&format!("{path}: this is not a scene file")), "{message}");
    }
}

#[test]
fn an_empty_foreign_truncated_or_deeply_nested_scene_is_refused() {
    let project = project();
    let whole = fs::read(project.path().join("data/levels/dawn.rgs")).unwrap();
    let nested = format!("FTAX:0;{}", "a[]{".repeat(200_000));
    let cases: [(&[u8], _); 4] = [
        (&[], "the file is empty"),
        (b"not a scene at all", "this is not a Fyrox scene"),
        (&whole[..whole.len() / 2], "the file is cut short"),
        (nested.as_bytes(), "a level may have at most 64 sections nested"),
    ];
    for (bytes, reason) in cases {
        fs::write(project.path().join("bad.rgs"), bytes).unwrap();
        let message = error_message(project.path(), &["bad.rgs"]);
        assert!(message.contains(&format!("bad.rgs: {reason}")), "{message}");
    }
}

#[test]
fn a_scene_outside_the_project_is_refused() {
    let (project, other) = (project(), project());
    let scene = other.path().join("data/levels/dawn.rgs");
    let message = error_message(project.path(), &[scene.to_str().unwrap()]);
    assert!(message.contains("only files in the project"), "{message}");
}

#[test]
fn a_missing_project_is_reported() {
    let message = error_message(TempDir::new().unwrap().path(), &[]);
    assert!(message.contains("cannot find the project"), "{message}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_good_scene_gets_as_far_as_the_missing_display() {
    for arguments in [&[][..], &["dawn"], &["data/levels/../levels/dawn.rgs"]] {
        let message = error_message(project().path(), arguments);
        assert!(message.contains("there is no display"), "{message}");
    }
}
