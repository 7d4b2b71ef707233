//! Planets, the builders and the levels that ship with the game.

mod building;
mod campaign;
mod effects;
mod listing;
mod mechanics;
mod mechanisms;
mod pilot;
mod shipped;

use executor::DataFolder;
use fyrox::core::log::{Log, MessageKind};
use std::{any::type_name_of_val, env, path::Path, process::Command, sync::mpsc};

pub fn data() -> DataFolder {
    let tests = env::var_os("CARGO_MANIFEST_DIR").expect("cargo runs the tests");
    DataFolder::at(Path::new(&tests).join("../data"))
}

/// Runs a test's body in a process of its own, since all the tests of one process share the
/// engine's log. The body is given a function that returns the warnings and errors since it was
/// last called.
fn with_own_log(body: impl FnOnce(&dyn Fn() -> Vec<String>)) {
    const IS_CHILD: &str = "PLANETWALK_TEST_IS_ALONE";
    if env::var_os(IS_CHILD).is_some() {
        let (sender, receiver) = mpsc::channel();
        Log::add_listener(sender);
        return body(&|| {
            let warnings = receiver.try_iter().filter(|line| line.kind != MessageKind::Information);
            warnings.map(|line| line.content).collect()
        });
    }
    let (_crate, closure) = type_name_of_val(&body).split_once("::").unwrap();
    let test = closure.trim_end_matches("::{{closure}}");
    let mut child = Command::new(env::current_exe().unwrap());
    let output = child.args(["--exact", test]).env(IS_CHILD, "1").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains(" 1 passed;"), "{printed}");
}
