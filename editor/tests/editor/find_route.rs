//! Find route. A shell script stands in for the game, since cargo cannot run in a copy of the data.
#![cfg(unix)]

use crate::{fixture::Fixture, scenes::valid_level, ui_driver::text};
use planetwalk_game::route::{Missed, Report};
use planetwalk_kit_editor::prelude::*;
use std::path::Path;

/// The script is given the arguments that the game would be.
fn search_with(editor: &Fixture, script: &str) {
    editor.replace_game("sh", &["-c", script]);
    editor.click("Find route");
}

fn await_status(editor: &Fixture, start: &'static str) -> String {
    editor.wait_for(start, move |editor| text(editor.ui(), "Route status").starts_with(start));
    editor.text("Route status")
}

#[test]
fn a_report_is_drawn_with_the_ground_reached_and_what_was_missed() {
    let editor = Fixture::empty().with_scene(valid_level());
    let (mut report, mut missed) = (Report::default(), Missed::default());
    missed.name = "Goal".into();
    missed.at = [0.0, 0.0, 12.0];
    missed.nearest = [0.0, 0.0, 7.0];
    report.path = vec![[0.0; 3], [3.0, 0.0, 7.0]];
    report.ground = vec![[-8.0, 0.0, 2.0]];
    report.missed = vec![missed];
    report.save(Path::new("canned")).unwrap();
    search_with(
        &editor,
        r#"[ "$1 $3 $5" = "route --out --report" ] && grep -q Floor "$2" && cp canned "$6"; exit 1"#,
    );
    assert_eq!(await_status(&editor, "No route"), "No route found. Not reached: Goal.");
    assert!(editor.draws([3.0, 0.3, 7.0]) && editor.draws([-8.0, 0.0, 2.0]));
    assert_eq!(editor.label("Goal: ").as_deref(), Some("Goal: 5 m short"));
    editor.click("Clear");
    assert!(!editor.draws([3.0, 0.3, 7.0]));
}

#[test]
fn a_search_shows_its_progress_and_cancel_ends_its_process() {
    let editor = Fixture::empty().with_scene(valid_level());
    search_with(&editor, "echo $$ > pid; echo 'progress: to the goal: 1 of 2' >&2; exec sleep 600");
    assert_eq!(await_status(&editor, "Searching"), "Searching to the goal: 1 of 2");
    let is_alive = || {
        let ask = std::process::Command::new("sh").args(["-c", "kill -0 $(cat pid)"]).output();
        ask.unwrap().status.success()
    };
    assert!(is_alive());
    editor.click("Find route");
    assert_eq!((&*editor.text("Route status"), is_alive()), ("Cancelled.", false));

    search_with(&editor, r#"echo "planetwalk: $2: the level has no player." >&2; exit 2"#);
    assert_eq!(await_status(&editor, "Cannot"), "Cannot search: the level has no player.");
}
