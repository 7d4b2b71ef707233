//! What was promised to programs that were written against a release.

use std::{env, path::Path, process::Command};

/// `api.rs` never changes. A later release adds a program beside it.
#[test]
fn program_written_against_the_release_still_passes() {
    let package = env::var_os("CARGO_MANIFEST_DIR").expect("run the tests with cargo");
    let output = Command::new(env!("CARGO_BIN_EXE_released-api"))
        .env("PLANETWALK_DATA", Path::new(&package).join("../../data"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("released API holds"));
}
