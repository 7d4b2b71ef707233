//! A shell script stands in for the game here, since cargo cannot run it from a copy of the data.
#![cfg(unix)]

use super::*;
use planetwalk_game::route::{Missed, Report};
use std::path::Path;

impl Bench {
    /// The script is given the arguments that the game would be.
    fn search_with(&self, script: &'static str) {
        self.with(move |editor| {
            let run = &mut editor.settings.build.profiles[0].run_command;
            (run.command, run.args) = ("sh".into(), vec!["-c".into(), script.into()]);
        });
        self.click("Find route");
    }

    fn await_status(&self, start: &'static str) -> String {
        self.wait_for(start, move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.node(widget(ui, "Route status")).cast::<Text>().unwrap().text().starts_with(start)
        });
        self.text("Route status")
    }
}

#[test]
fn a_report_is_drawn_with_the_ground_reached_and_what_was_missed() {
    let bench = Bench::with_level(sound());
    let (mut report, mut missed) = (Report::default(), Missed::default());
    (missed.name, missed.at, missed.nearest) = ("Goal".into(), [0.0, 0.0, 12.0], [0.0, 0.0, 7.0]);
    report.path = vec![[0.0; 3], [3.0, 0.0, 7.0]];
    report.ground = vec![[-8.0, 0.0, 2.0]];
    report.missed = vec![missed];
    report.save(Path::new("canned")).unwrap();
    bench.search_with(r#"[ "$1 $3 $5" = "route --out --report" ] && grep -q Floor "$2" && cp canned "$6"; exit 1"#);
    assert_eq!(bench.await_status("No route"), "No route found. Not reached: Goal.");
    assert!(bench.draws([3.0, 0.3, 7.0]) && bench.draws([-8.0, 0.0, 2.0]));
    assert_eq!(bench.label("Goal: ").as_deref(), Some("Goal: 5 m short"));
    bench.click("Clear route");
    assert!(!bench.draws([3.0, 0.3, 7.0]));
}

#[test]
fn a_search_shows_its_progress_and_cancel_ends_its_process() {
    let bench = Bench::with_level(sound());
    bench.search_with("echo $$ > pid; echo 'progress: to the goal: 1 of 2' >&2; exec sleep 600");
    assert_eq!(bench.await_status("Searching"), "Searching to the goal: 1 of 2");
    let is_alive = || {
        let ask = std::process::Command::new("sh").args(["-c", "kill -0 $(cat pid)"]).output();
        ask.unwrap().status.success()
    };
    assert!(is_alive());
    bench.click("Find route");
    assert_eq!((&*bench.text("Route status"), is_alive()), ("Cancelled.", false));

    bench.search_with(r#"echo "planetwalk: $2: the level has no player." >&2; exit 2"#);
    assert_eq!(bench.await_status("Cannot"), "Cannot search: the level has no player.");
}
