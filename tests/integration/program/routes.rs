//! `planetwalk route`.

use super::{
    project::{Project, at, floor, refusal, with_walker},
    replays::{course, replay_headless},
};
use executor::DataFolder;
use fyrox::scene::pivot::PivotBuilder;
use planetwalk_game::{
    Trial,
    route::{self, Options, Report},
    rules::{Beacon, Goal},
};
use std::{path::Path, time::Duration};

/// The exit status, standard output and standard error.
fn route(project: &Project, level: &Path) -> (i32, String, String) {
    let mut game = project.game();
    game.arg("route").arg(level).arg("--out").arg(project.path("way.replay"));
    let output = game.arg("--report").arg(project.path("report.ron")).output().unwrap();
    let [printed, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), printed, said)
}

#[test]
fn a_route_replays_to_the_line_that_it_printed() {
    let project = Project::new();
    let (status, printed, said) = route(&project, &project.add_level("course", course()));
    assert_eq!(status, 0, "{said}");
    assert!(said.contains("progress: "), "{said}");
    let (status, replayed, _) = replay_headless(&project, &project.path("way.replay"));
    assert_eq!((status, replayed.lines().last()), (0, printed.lines().last()));
    assert!(replayed.contains("finished in "), "{replayed}");
    let report = Report::load(&project.path("report.ron")).unwrap();
    assert!(
        report.is_found && report.seconds < 5.0 && report.path.len() > 50,
        "{}",
        report.seconds
    );
}

#[test]
fn a_failure_names_what_was_missed_and_writes_no_replay() {
    let project = Project::new();
    let mut scene = with_walker(floor(6.0), [0.0; 3], Default::default());
    PivotBuilder::new(at("Star", [1.0, 30.0, 1.0]).with_script(Beacon::default()))
        .build(&mut scene.graph);
    PivotBuilder::new(at("End", [0.0, 0.0, 2.0]).with_script(Goal::default()))
        .build(&mut scene.graph);
    let (status, printed, said) = route(&project, &project.add_level("high", scene));
    assert_eq!(status, 1);
    assert!(printed.contains("\"Star\"") && printed.contains("nearest place"), "{printed}");
    assert!(said.contains("not found") && !said.contains("impossible"), "{said}");
    assert!(!project.path("way.replay").exists());
    assert_eq!(Report::load(&project.path("report.ron")).unwrap().missed[0].name, "Star");
}

#[test]
fn a_level_with_no_goal_is_told_so() {
    let project = Project::new();
    let (status, _, said) = route(
        &project,
        &project.add_level("plain", with_walker(floor(6.0), [0.0; 3], Default::default())),
    );
    assert!(status == 1 && said.contains("has no goal"), "{said}");
}

#[test]
fn an_output_with_no_place_to_go_is_refused_before_the_search() {
    let project = Project::new();
    let level = project.add_level("course", course());
    for (out, reason) in
        [(project.path("none/way.replay"), "folder"), (level.clone(), "the level itself")]
    {
        assert!(
            refusal(project.game().arg("route").arg(&level).arg("--out").arg(out)).contains(reason)
        );
    }
}

#[test]
fn the_finder_finishes_the_playground_and_reaches_all_its_stardust() {
    let data = DataFolder::find().unwrap();
    // The campaign would take minutes. Its stored routes are tested, and `./run bench route` finds them.
    for name in ["planet", "cubes"] {
        let level = data.loader().load(&data.levels().find(Path::new(name)).unwrap());
        let mut options = Options::default();
        options.time_limit = Duration::from_secs(3000);
        let found = route::find(&mut Trial::start(level.unwrap()), options, &mut |_| {});
        assert!(
            found.replay.is_some() && found.report.missed.is_empty(),
            "{name}: {:?}",
            found.report.missed
        );
    }
}

#[test]
fn a_report_of_version_1_opens_whole() {
    let report = Report::load(Path::new("fixtures/version_1.report.ron")).unwrap();
    assert_eq!((report.is_found, report.seconds), (true, 7.75));
    assert_eq!(report.path, [[0.0; 3], [1.5, 0.25, -2.0]]);
    assert_eq!(report.ground, [[3.0, 0.0, 4.0]]);
    assert_eq!(report.reached, ["Beacon", "Goal"]);
    let missed: Vec<_> = report.missed.iter().map(|it| (&*it.name, it.at, it.nearest)).collect();
    assert_eq!(missed, [("Star", [9.0, 8.0, 7.0], [9.0, 2.5, 7.0])]);
}
