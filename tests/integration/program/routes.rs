//! `planetwalk route`.

use super::*;
use planetwalk_game::{
    route::{self, Options, Report},
    rules::Beacon,
};

fn route(project: &Project, level: &Path) -> (i32, String, String) {
    outcome(project.command("route --out way.replay --report report.ron").arg(level))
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
    let Report { is_found, seconds, path, .. } = Report::load(&project.path("report.ron")).unwrap();
    assert!(is_found && seconds < 5.0 && path.len() > 50, "{seconds}");
}

#[test]
fn a_failure_names_what_was_missed_and_writes_no_replay() {
    let project = Project::new();
    let scene = with_walker(floor(6.0), [0.0; 3], Default::default());
    let scene = with_script(scene, "Star", [1.0, 30.0, 1.0], Beacon::default());
    let scene = with_script(scene, "End", [0.0, 0.0, 2.0], Goal::default());
    let (status, printed, said) = route(&project, &project.add_level("high", scene));
    assert_eq!(status, 1);
    assert!(printed.contains("\"Star\"") && printed.contains("nearest place"), "{printed}");
    assert!(said.contains("not found") && !said.contains("impossible"), "{said}");
    assert!(!project.path("way.replay").exists());
    assert_eq!(Report::load(&project.path("report.ron")).unwrap().missed[0].name, "Star");
}

#[test]
fn a_level_with_no_goal_is_reported_as_such() {
    let project = Project::with("plain", with_walker(floor(6.0), [0.0; 3], Default::default()));
    let (status, _, said) = route(&project, Path::new("plain"));
    assert!(status == 1 && said.contains("has no goal"), "{said}");
}

#[test]
fn an_output_with_no_place_to_go_is_refused_before_the_search() {
    let project = Project::new();
    let level = project.add_level("course", course());
    for (out, reason) in [("none/way.replay".into(), "folder"), (level, "the level itself")] {
        assert!(refusal(project.command("route course --out").arg(out)).contains(reason));
    }
}

#[test]
fn the_finder_finishes_the_playground_and_reaches_all_its_stardust() {
    let data = DataFolder::find().unwrap();
    // The campaign would take minutes. Its stored routes are tested, and `./run bench route` finds
    // them.
    for name in ["planet", "cubes"] {
        let level = data.loader().load(&data.levels().find(Path::new(name)).unwrap());
        let mut options = Options::default();
        options.time_limit = Duration::from_secs(3000);
        let found = route::find(&mut Trial::start(level.unwrap()), options, &mut |_| {});
        let missed = found.report.missed;
        assert!(found.replay.is_some() && missed.is_empty(), "{name}: {missed:?}");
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
