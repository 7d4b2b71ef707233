//! Find route, Watch route and Publish. A shell script stands in for the game, since cargo cannot
//! run in a copy of the data.
#![cfg(unix)]

use crate::{fixture::Fixture, scenes::valid_level, ui_driver::text};
use planetwalk_game::route::{Missed, Report};
use planetwalk_kit_editor::prelude::*;
use std::{fs, path::Path};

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

#[test]
fn watch_route_has_the_game_replay_the_route_on_the_level_that_was_searched() {
    let editor = Fixture::empty().with_scene(valid_level());
    editor.click("Watch route");
    assert!(editor.dismiss_notice().contains("Find route"));
    let mut report = Report::default();
    report.is_found = true;
    report.save(Path::new("canned")).unwrap();
    search_with(&editor, r#"echo steps > "$4"; cp canned "$6""#);
    await_status(&editor, "Route found");
    let script = r#"[ "$1 $3" = "replay --level" ] && grep -q Floor "$4" && cp "$2" watched"#;
    editor.replace_game("sh", &["-c", script]);
    editor.click("Watch route");
    editor.wait_for("the game to end", |editor| editor.mode.is_edit());
    assert_eq!(fs::read_to_string("watched").unwrap(), "steps\n");
}

#[test]
fn publish_gives_the_game_the_level_and_the_view_and_says_where_the_pack_is() {
    let editor = Fixture::empty().with_scene(valid_level());
    editor.assert_one_step("the settings", || editor.click("Settings"));
    assert_eq!(editor.selection(), [editor.node("Publishing")]);
    editor.look(Vec3::new(1.0, 2.0, 3.0), Vec3::new(1.0, 2.0, 4.0));
    let script = r#"[ "$1 $3" = "publish --out" ] && grep -q Publishing "$2" && echo "$5" > "$4""#;
    editor.replace_game("sh", &["-c", script]);
    editor.click("Publish");
    assert!(await_status(&editor, "Published as").ends_with("published/trial.planetwalk"));
    let camera = fs::read_to_string("published/trial.planetwalk").unwrap();
    assert_eq!(camera, "--camera=1,2,3,1,2,13,0,1,0\n");

    let script = r#"echo "planetwalk: $2: the level is not proved. Move the goal." >&2; exit 1"#;
    editor.replace_game("sh", &["-c", script]);
    editor.click("Publish");
    assert_eq!(await_status(&editor, "Not"), "Not proved. Move the goal.");
}
