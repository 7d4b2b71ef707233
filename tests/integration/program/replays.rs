//! `planetwalk replay`, and the files that it reads.

use super::project::{Project, add_body, at, plain, refusal};
use executor::DataFolder;
use fyrox::{
    core::{algebra::Vector3, log::Log},
    scene::{Scene, collider::ColliderShape, pivot::PivotBuilder, rigidbody::RigidBodyType},
};
use planetwalk_game::{
    Trial,
    replay::Replay,
    rules::{Goal, Volume},
    save::{Progress, ProgressFile, SettingsFile},
    settings::Settings,
};
use planetwalk_kit::{Angle, Axis, Command};
use planetwalk_tests::desktop::Desktop;
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

/// A plain with a loose ball to run into, and a finishing line 20 m ahead that cannot be missed.
pub fn course() -> Scene {
    let mut scene = plain();
    add_body(
        &mut scene,
        at("Ball", [0.3, 0.4, 3.0]),
        RigidBodyType::Dynamic,
        ColliderShape::ball(0.4),
    );
    let volume = Volume::Box { size: Vector3::new(200.0, 20.0, 1.0) }.into();
    let goal = at("Goal", [0.0, 0.0, 20.0]).with_script(Goal { volume, ..Goal::default() });
    PivotBuilder::new(goal).build(&mut scene.graph);
    scene
}

/// The exit status, standard output and standard error.
pub fn replay_headless(project: &Project, file: &Path) -> (i32, String, String) {
    let output = project.game().arg("replay").arg(file).arg("--headless").output().unwrap();
    let [printed, said] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let said = said.lines().filter(|line| !line.contains("Node \""));
    (output.status.code().unwrap(), printed, said.collect())
}

/// Ten seconds of running and hopping, with the view weaving.
fn commands() -> Vec<Command> {
    let command = |tick: u16| Command {
        forward: Axis::FULL,
        turn: Angle::from_degrees(0.1 * (f32::from(tick) / 9.0).cos()),
        jump: tick % 100 == 60,
        ..Command::default()
    };
    (0..600).map(command).collect()
}

fn trial(project: &Project, level: &Path) -> Trial {
    Log::enable_writing_to_stdout(false);
    Trial::start(DataFolder::at(project.path("data")).loader().load(level).unwrap())
}

fn recorded() -> (Project, PathBuf, Replay) {
    let project = Project::new();
    let mut trial = trial(&project, &project.add_level("course", course()));
    trial.play(&commands());
    let (file, replay) = (project.path("run.replay"), trial.replay());
    replay.save(&file).unwrap();
    assert!(replay.is_finished());
    (project, file, replay)
}

#[test]
fn a_replay_reaches_the_same_state_with_no_window_and_in_one_under_any_settings() {
    let (project, file, replay) = recorded();
    let last_line =
        format!("finished in {:.2} s, state {}\n", replay.ticks() as f32 / 60.0, replay.state());
    assert_eq!(replay_headless(&project, &file), (0, last_line.clone(), String::new()));

    let desktop = Desktop::bare(&[]);
    for settings in [Settings::default(), unusual_settings()] {
        SettingsFile::load_in(&project.path("home/.config/planetwalk")).0.save(&settings);
        let mut game = project.game();
        game.arg("replay").arg(&file).args(["--window", "160x90", "--quality", "low"]);
        let output = game.env("DISPLAY", &desktop.name).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        assert_eq!(String::from_utf8(output.stdout).unwrap(), last_line);
    }
    let (_, progress) = ProgressFile::load_in(&project.path("home/.local/share/planetwalk"));
    assert_eq!(progress, Progress::default());
}

/// Everything that touches the player or the view is far from its default.
fn unusual_settings() -> Settings {
    let mut it = Settings::default();
    for dial in [
        &mut it.mouse_sensitivity,
        &mut it.pad_sensitivity,
        &mut it.field_of_view,
        &mut it.righting_speed,
        &mut it.game_speed,
    ] {
        dial.set_share(0.0);
    }
    for switch in [
        &mut it.invert_look,
        &mut it.turn_with_platforms,
        &mut it.head_bob,
        &mut it.still_sky,
        &mut it.vsync,
        &mut it.timer,
        &mut it.par_ghost,
    ] {
        *switch = !*switch;
    }
    it
}

#[test]
fn a_screenshot_shows_the_moment_of_a_replay_that_is_asked_for() {
    let (project, desktop) = (Project::new(), Desktop::bare(&[]));
    let mut trial = trial(&project, &project.add_level("plain", plain()));
    trial.tick(Command { look_up: Angle::from_degrees(-85.0), ..Command::default() });
    trial.play(&[Command::default(); 120]);
    trial.play(&[Command { jump: true, ..Command::default() }; 60]);
    trial.replay().save(project.path("jump.replay")).unwrap();
    // All that this level draws is the ring under a player in the air.
    let shows_ring = |seconds| {
        let mut game = project.game();
        game.args("screenshot plain --out shot.png --window 160x90 --quality low".split(' '));
        game.args(["--replay", "jump.replay", "--at", seconds]).env("DISPLAY", &desktop.name);
        assert!(game.output().unwrap().status.success());
        let picture = image::open(project.path("shot.png")).unwrap().into_luma8();
        picture.pixels().any(|pixel| pixel[0] > 100)
    };
    assert_eq!(["1.9", "2.4"].map(shows_ring), [false, true]);
}

#[test]
fn a_restarted_trial_repeats_a_run_tick_by_tick_and_the_least_change_shows() {
    let project = Project::new();
    let mut trial = trial(&project, &project.add_level("course", course()));
    let mut commands = commands();
    trial.play(&commands);
    let first = trial.replay();
    trial.restart();
    commands.iter().for_each(|&command| trial.tick(command));
    assert_eq!(trial.replay(), first);

    commands[99].look_up = Angle::from_degrees(0.01);
    trial.restart();
    trial.play(&commands);
    assert_eq!(first.first_difference(&trial.replay()), Some(100));
}

#[test]
fn a_changed_level_is_told_with_the_first_tick_that_differs() {
    let (project, file, replay) = recorded();
    let with_wall_at = |z: f32| {
        let mut scene = course();
        let wall = ColliderShape::cuboid(50.0, 9.0, 0.5);
        add_body(&mut scene, at("Wall", [0.0, 0.0, z]), RigidBodyType::Static, wall);
        project.add_level("course", scene);
        replay_headless(&project, &file)
    };
    let (status, printed, said) = with_wall_at(-30.0);
    assert_eq!((status, printed), (0, format!("{replay}\n")));
    assert!(
        said.contains("the level has changed") && said.contains("the run is the same"),
        "{said}"
    );

    // The player is stopped a metre short of its middle.
    let (status, printed, said) = with_wall_at(2.0);
    let stored = Replay::load(&file).unwrap();
    let is_there = |&tick: &u32| stored.pose_at(tick as f32).unwrap().translation.z >= 1.0;
    let expected = (1..).find(is_there).unwrap();
    let told = said.split("at tick ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
    assert!(told.is_some_and(|tick| expected.abs_diff(tick) <= 1), "not {expected}: {said}");
    assert!(status == 1 && said.contains("the level has changed"), "{said}");
    assert!(printed.starts_with("stopped short of the goal after "), "{printed}");
}

#[test]
fn a_difference_in_the_same_level_is_put_down_to_the_physics() {
    let project = Project::new();
    let mut trial = trial(&project, &project.add_level("course", course()));
    trial.play(&commands()[..10]);
    // As another build's solver might.
    let player = trial.player();
    trial.graph()[player].set_position(Vector3::x());
    trial.play(&commands()[10..]);
    trial.replay().save(project.path("run.replay")).unwrap();
    let (status, _, said) = replay_headless(&project, &project.path("run.replay"));
    assert!(status == 1 && said.contains("the physics") && said.contains("tick 11 "), "{said}");
}

#[test]
fn a_file_that_is_not_a_whole_replay_of_a_known_version_is_refused() {
    let (project, file, replay) = recorded();
    let text = fs::read_to_string(&file).unwrap();
    let ticks = format!("ticks:{}", replay.ticks());
    let cases = [
        (text[..text.len() / 2].to_owned(), "cut short"),
        (String::new(), "cut short"),
        ("FTAX:0;\n".to_owned(), "not a Planetwalk replay"),
        (text.replace("version 1", "version 2"), "version 2, newer"),
        (text.replace("commands:[", "commands:[(4000000000,0,0,0,0,0),"), "longer than the limit"),
        (text.replace(&ticks, "ticks:7"), "damaged"),
        (text.replace("path:[", &format!("path:{}", "[".repeat(100_000))), "damaged"),
        (text.replace("\"course\"", "\"gone\""), "cannot find the level \"gone\""),
    ];
    let refused = |name| refusal(project.game().args(["replay", name, "--headless"]));
    for (contents, reason) in cases {
        project.write("bad.replay", contents);
        let said = refused("bad.replay");
        assert!(said.contains("bad.replay: ") && said.contains(reason), "not {reason}: {said}");
    }
    File::create(project.path("huge.replay")).unwrap().set_len(1 << 32).unwrap();
    assert!(refused("huge.replay").contains("too large"));
    assert!(refused("data").contains("not a file"));
    assert!(refused("nothing.replay").contains("cannot read"));
}

#[test]
fn a_replay_plays_where_there_is_no_temporary_folder() {
    let project = Project::new();
    let mut trial = trial(&project, &project.add_level("course", course()));
    trial.play(&commands());
    trial.replay().save(project.path("run.replay")).unwrap();
    let mut game = project.game();
    game.args(["replay", "run.replay", "--headless"]).env("TMPDIR", project.path("missing"));
    let output = game.output().unwrap();
    assert!(output.status.success() && !project.path("missing").exists(), "{output:?}");
}

fn fixture() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/version_1.replay")
}

#[test]
fn a_replay_that_is_cut_short_anywhere_is_refused() {
    let (project, whole) = (Project::new(), fs::read_to_string(fixture()).unwrap());
    for length in 0..whole.trim_end().len() {
        let error = Replay::load(project.write("cut.replay", &whole[..length])).unwrap_err();
        assert!(error.to_string().contains("cut short"), "at {length}: {error}");
    }
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let replay = Replay::load(fixture()).unwrap();
    assert_eq!(replay.level().name, "cubes");
    assert_eq!(
        replay.to_string(),
        "stopped short of the goal after 0.60 s, state 148ab64915e7a629"
    );
    let run = Command { forward: Axis::FULL, ..Command::default() };
    let everything = Command {
        forward: Axis::new(0.5),
        right: Axis::new(-1.0),
        turn: Angle::from_degrees(1.5),
        look_up: Angle::from_degrees(-0.5),
        jump: true,
        drop: true,
        sprint: true,
    };
    assert_eq!(replay.commands(), [[run; 18], [everything; 18]].concat());
    let feet = |tick| replay.pose_at(tick).unwrap().translation.vector;
    assert!((feet(15.0) - (feet(12.0) + feet(18.0)) / 2.0).norm() < 1e-4);
    assert!(feet(18.0).z > feet(0.0).z + 0.5 && feet(36.0).y > feet(18.0).y + 2.0);
}
