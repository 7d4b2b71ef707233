//! `planetwalk prove`.

use super::*;
use fyrox::core::pool::Handle;
use planetwalk_game::{
    route::Report,
    rules::{Beacon, Spawn, Stardust, Volume},
};
use planetwalk_kit::{Axis, Command, GravityBody, Powered, Switch, SwitchMode, SwitchShape};
use planetwalk_tests::parts::{self, cuboid};

struct Outcome {
    status: i32,
    printed: String,
    said: String,
}

impl Outcome {
    /// Checks the exit status, and that each of these starts a line of standard output.
    #[track_caller]
    fn assert(&self, status: i32, starts: &[&str]) {
        let Self { printed, said, .. } = self;
        assert_eq!(self.status, status, "{printed}{said}");
        for start in starts {
            assert!(printed.lines().any(|it| it.starts_with(start)), "no {start} in\n{printed}");
        }
        let verdict = if status == 0 { "proved" } else { "not proved" };
        assert_eq!(printed.lines().last(), Some(verdict));
    }
}

/// Proves the project's level, which is named `it`.
fn prove(project: &Project, options: &str) -> Outcome {
    let arguments = format!("prove it --report report.ron {options}");
    let (status, printed, said) = outcome(&mut project.command(&arguments));
    Outcome { status, printed, said }
}

fn report(project: &Project) -> Report {
    Report::load(&project.path("report.ron")).unwrap()
}

fn missed(project: &Project) -> Vec<String> {
    report(project).missed.into_iter().map(|it| it.name).collect()
}

/// A walker and a spawn in the middle of a floor.
fn yard(width: f32) -> Scene {
    let scene = with_walker(floor(width), [0.0; 3], RigidbodyWalker::default());
    with_script(scene, "Spawn", [0.0; 3], Spawn::default())
}

fn small_level() -> Scene {
    let scene = with_script(yard(10.0), "Lamp", [3.0, 0.0, -3.0], Beacon::default());
    let scene = with_script(scene, "Star", [-3.0, 1.0, 0.0], Stardust::default());
    with_script(scene, "End", [0.0, 0.0, 4.0], Goal::default())
}

fn add_slab(scene: &mut Scene, [x, y, z]: [f32; 3], width: f32) {
    add_body(scene, at("Slab", [x, y - 0.5, z]), RigidBodyType::Static, cuboid(width, 1.0, width));
}

fn find(scene: &Scene, name: &str) -> Handle<fyrox::scene::node::Node> {
    scene.graph.find_by_name_from_root(name).unwrap().0
}

/// Makes a node exist only while a switch is on.
fn connect(mut scene: Scene, switch: &str, target: &str) -> Scene {
    let (by, target) = (vec![find(&scene, switch)].into(), find(&scene, target));
    scene.graph[target].add_script(Powered { by, ..Powered::default() });
    scene
}

/// The goal, to the right, exists only while the plate ahead is held. A crate lies before the plate.
fn plate_level(mass: f32) -> Scene {
    let mut scene = yard(7.0);
    let player = find(&scene, "Player");
    scene.graph[player].as_rigid_body_mut().set_mass(70.0);
    add_body(&mut scene, at("Stop", [0.0, 0.5, 4.0]), RigidBodyType::Static, cuboid(2.0, 1.0, 1.0));
    let shape = cuboid(1.0, 1.0, 1.0);
    let place = parts::at(0.0, 0.5, 1.2);
    let crate_ = parts::body(&mut scene.graph, "Crate", place, RigidBodyType::Dynamic, shape);
    scene.graph[crate_].add_script(GravityBody::default());
    let shape = SwitchShape::Box { size: Vector3::new(2.0, 1.0, 1.5) }.into();
    let plate = Switch { mode: SwitchMode::Plate { mass }.into(), shape, ..Switch::default() };
    let scene = with_script(scene, "Scales", [0.0, 0.5, 2.75], plate);
    let volume = Volume::Box { size: Vector3::new(0.5, 4.0, 7.0) }.into();
    let scene = with_script(scene, "End", [-3.25, 0.0, 0.0], Goal { volume, ..Goal::default() });
    connect(scene, "Scales", "End")
}

/// Records a run that walks ahead for so many ticks, and then to the right.
fn record(project: &Project, ticks_ahead: usize, file: &str) -> Replay {
    Log::enable_writing_to_stdout(false);
    let level =
        DataFolder::at(project.path("data")).loader().load(&project.path("data/levels/it.rgs"));
    let mut trial = Trial::start(level.unwrap());
    trial.play(&vec![Command { forward: Axis::FULL, ..Command::default() }; ticks_ahead]);
    trial.play(&[Command { right: Axis::FULL, ..Command::default() }; 90]);
    trial.replay().save(project.path(file)).unwrap();
    trial.replay()
}

#[test]
fn a_sound_level_is_proved_and_only_the_report_is_written() {
    let project = Project::with("it", small_level());
    let proof = prove(&project, "");
    proof.assert(0, &["checks: no mistakes", "route: found", "stardust: 1 of 1", "traps: none"]);
    assert_eq!(proof.printed.lines().count(), 5, "{}", proof.printed);
    assert!(proof.said.starts_with("progress: "), "{}", proof.said);
    assert!(proof.said.lines().all(|line| line.starts_with("progress: ")), "{}", proof.said);

    let Report { is_found, reached, missed, path, .. } = report(&project);
    assert!(is_found && missed.is_empty() && path.len() > 10);
    assert_eq!(reached, ["Lamp", "Star", "End"]);
    assert_eq!(fs::read_dir(project.path("data/levels")).unwrap().count(), 1);
}

#[test]
fn a_mistake_fails_the_proof_and_the_other_stages_still_run() {
    let scene = with_script(small_level(), "Idle", [4.0, 9.0, 4.0], Switch::default());
    let starts = ["checks: 1 mistake", "mistake: Node \"Idle\"", "route: found", "traps: none"];
    prove(&Project::with("it", scene), "").assert(1, &starts);
}

#[test]
fn a_level_with_no_player_or_no_goal_is_not_played() {
    for scene in [floor(4.0), yard(4.0)] {
        let project = Project::with("it", scene);
        prove(&project, "").assert(1, &["mistake: ", "route: not tried", "traps: not tried"]);
        assert!(!report(&project).is_found);
    }
}

#[test]
fn a_goal_out_of_reach_is_not_found() {
    let project =
        Project::with("it", with_script(yard(6.0), "End", [0.0, 30.0, 0.0], Goal::default()));
    let proof = prove(&project, "");
    proof.assert(1, &["route: not found", "not found: a way to \"End\"", "traps: not tried"]);
    assert!(!proof.printed.contains("plate") && proof.said.contains("--seed"), "{}", proof.said);
    assert_eq!(missed(&project), ["End"]);
}

#[test]
fn stardust_out_of_reach_is_told_from_its_namesake() {
    let scene = with_script(small_level(), "Star", [0.0, 30.0, 0.0], Stardust::default());
    let project = Project::with("it", scene);
    let star = "not found: a way to \"Star\" at [0.0, 30.0, 0.0]";
    let starts = ["route: found", "stardust: not found, 1 of 2", star, "traps: none"];
    prove(&project, "").assert(1, &starts);
    assert!(report(&project).is_found && missed(&project) == ["Star"]);
}

#[test]
fn a_beacon_in_a_pit_is_a_trap_named_with_its_state() {
    let mut scene = with_script(yard(10.0), "High", [-3.5, 0.0, -3.5], Beacon::default());
    add_slab(&mut scene, [0.0, -6.0, 11.0], 10.0);
    let scene = with_script(scene, "Button", [3.0, 0.0, 3.0], Switch::default());
    let scene = with_script(scene, "Pit", [0.0, -6.0, 10.0], Beacon::default());
    let scene = with_script(scene, "End", [0.0, -6.0, 15.0], Goal::default());
    let project = Project::with("it", connect(scene, "Button", "Pit"));
    let trap = "trap: from \"Pit\" at [0.0, -6.0, 10.0], with \"Button\" on, no way was found to \
                the unlit beacon \"High\"";
    prove(&project, "").assert(1, &["checks: no mistakes", "route: found", "traps: 1 in", trap]);
    assert!(report(&project).is_found && missed(&project) == ["Pit"]);
}

#[test]
fn time_that_runs_out_is_not_called_not_found() {
    let scene = with_script(yard(2000.0), "End", [0.0, 90.0, 0.0], Goal::default());
    let scene = with_script(scene, "Star", [0.0, 80.0, 0.0], Stardust::default());
    let proof = prove(&Project::with("it", scene), "--seconds 1");
    proof.assert(1, &["route: ran out of time", "stardust: ran out of time"]);
    assert!(proof.said.contains("--seconds"), "{}", proof.said);
}

#[test]
fn a_plate_that_needs_a_crate_is_named_by_route_and_by_prove() {
    let project = Project::with("it", plate_level(5.0));
    let plate = "plate: \"Scales\" may need a loose body";
    prove(&project, "").assert(1, &["route: not found", plate]);
    let (status, printed, _) = outcome(&mut project.command("route it --out way.replay"));
    assert!(status == 1 && printed.contains(plate), "{printed}");
}

#[test]
fn a_recorded_run_stands_for_the_route_over_a_plate() {
    let scene = with_script(plate_level(5.0), "Prize", [3.0, 1.0, -3.0], Stardust::default());
    let project = Project::with("it", connect(scene, "Scales", "Prize"));
    assert!(record(&project, 60, "mine.replay").is_finished());
    let starts = ["route: the recorded run", "stardust: 1 of 1", "traps: none"];
    let proof = prove(&project, "--run mine.replay");
    proof.assert(0, &starts);
    let held = "Stardust and traps were checked with \"Scales\" held on";
    assert!(proof.printed.contains(held), "{}", proof.printed);
    assert!(report(&project).is_found && missed(&project).is_empty());

    fs::rename(project.path("mine.replay"), project.path("data/levels/it.replay")).unwrap();
    prove(&project, "").assert(0, &starts);
}

#[test]
fn a_run_that_does_not_reach_the_goal_is_not_accepted() {
    let project = Project::with("it", plate_level(500.0));
    assert!(!record(&project, 60, "mine.replay").is_finished());
    let plate = "plate: \"Scales\" needs more than the player's mass";
    let refused = "run: mine.replay is not accepted, since it does not reach the goal";
    prove(&project, "--run mine.replay").assert(1, &["route: not found", refused, plate]);
}

#[test]
fn bad_input_is_refused_before_any_stage() {
    let project = Project::with("it", small_level());
    project.write("cut.rgs", &text_of(small_level())[..900]);
    project.write("junk.replay", "junk");
    record(&project, 1, "mine.replay");
    for (arguments, reason) in [
        ("absent", "no such level"),
        ("cut.rgs", "cut.rgs: "),
        ("it --seconds 0", "--seconds"),
        ("it --run absent.replay", "absent.replay: cannot read it"),
        ("it --run junk.replay", "not a Planetwalk replay"),
        ("it --report none/report.ron", "its folder does not exist"),
        ("it --report data/levels/it.rgs", "the level itself"),
        ("it --run mine.replay --report mine.replay", "it is the run"),
    ] {
        let said = refusal(&mut project.command(&format!("prove {arguments}")));
        assert!(said.contains(reason), "{said}");
    }
}
