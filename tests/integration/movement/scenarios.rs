//! Every scenario, as written and with the whole world turned and moved.

use fyrox::core::algebra::{Isometry3, Quaternion, UnitQuaternion};
use planetwalk_tests::scenario::Scenario;
use std::{fs, path::PathBuf};

fn files() -> Vec<PathBuf> {
    // Cargo runs a package's tests in its own folder.
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = list("scenarios".into()).flat_map(list).collect();
    files.sort();
    files
}

/// The rotation is a quaternion, so that half turns are exact.
fn assert_all_pass(position: [f32; 3], [x, y, z, w]: [f32; 4]) {
    let rotation = UnitQuaternion::new_normalize(Quaternion::new(w, x, y, z));
    let placement = Isometry3::from_parts(position.into(), rotation);
    let (files, mut failures) = (files(), Vec::new());
    assert!(files.len() > 100, "only {} scenarios were found", files.len());
    for file in files {
        let scenario = Scenario::read(&file).unwrap();
        for controller in scenario.controllers() {
            let outcome = scenario.run(controller, placement).unwrap();
            let reported = outcome.failures.iter().chain(&outcome.warnings);
            failures.extend(
                reported.map(|text| format!("{} ({}): {text}", file.display(), controller.name())),
            );
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn pass_as_written() {
    assert_all_pass([0.0; 3], [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn pass_half_turned_about_x() {
    assert_all_pass([40.0, -25.0, 10.0], [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn pass_half_turned_about_y() {
    assert_all_pass([-7.0, 3.0, 90.0], [0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn pass_half_turned_about_a_diagonal() {
    assert_all_pass([0.0, 100.0, 0.0], [1.0, 2.0, -3.0, 0.0]);
}

#[test]
fn pass_on_their_side() {
    assert_all_pass([-60.0, 0.0, -60.0], [0.0, 0.0, 1.0, 1.0]);
}

#[test]
fn pass_askew() {
    assert_all_pass([123.4, -56.7, 89.1], [0.31, -0.62, 0.48, 0.53]);
}
