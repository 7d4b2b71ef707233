//! `planetwalk replay`, and the files that it reads.

use super::*;
use planetwalk_game::rules::Volume;
use planetwalk_kit::{Angle, Axis, Command};

/// A plain with a dynamic ball to run into, and a finishing line 20 m ahead that cannot be missed.
pub fn course() -> Scene {
    let mut scene = plain();
    let ball = ColliderShape::ball(0.4);
    add_body(&mut scene, at("Ball", [0.3, 0.4, 3.0]), RigidBodyType::Dynamic, ball);
    let volume = Volume::Box { size: Vector3::new(200.0, 20.0, 1.0) }.into();
    with_script(scene, "Goal", [0.0, 0.0, 20.0], Goal { volume, ..Goal::default() })
}

/// The exit status, standard output and standard error.
pub fn replay_headless(project: &Project, file: &Path) -> (i32, String, String) {
    let (status, printed, said) = outcome(project.command("replay --headless").arg(file));
    (status, printed, said.lines().filter(|line| !line.contains("Node \"")).collect())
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

fn trial(name: &str, scene: Scene) -> (Project, Trial) {
    Log::enable_writing_to_stdout(false);
    let project = Project::new();
    let level = DataFolder::at(project.path("data")).loader().load(&project.add_level(name, scene));
    (project, Trial::start(level.unwrap()))
}

fn recorded() -> (Project, PathBuf, Replay) {
    let (project, mut trial) = trial("course", course());
    trial.play(&commands());
    let (file, replay) = (project.path("run.replay"), trial.replay());
    replay.save(&file).unwrap();
    assert!(replay.is_finished());
    (project, file, replay)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_replay_reaches_the_same_state_with_no_window_and_in_one_under_any_settings() {
    let (project, file, replay) = recorded();
    let last_line =
        format!("finished in {:.2} s, state {}\n", replay.ticks() as f32 / 60.0, replay.state());
    assert_eq!(replay_headless(&project, &file), (0, last_line.clone(), String::new()));

    let desktop = Desktop::bare(&[]);
    // Everything that touches the player or the view is far from its default.
    let unusual = "mouse_sensitivity = 0.05\npad_sensitivity = 0.25\nfield_of_view = 60\n\
                   righting_speed = 0.25\ngame_speed = 0.5\ninvert_look = true\nhead_bob = true\n\
                   turn_with_platforms = false\nstill_sky = true\nvsync = false\ntimer = true\n\
                   par_ghost = true";
    for settings in ["", unusual] {
        project.write(&format!("{CONFIG}/settings.toml"), settings);
        assert_eq!(project.saves().0.update(), []);
        let mut game = project.command_on(&desktop, "replay --window 160x90 --quality low");
        assert_eq!(printed(game.arg(&file)), last_line);
    }
    assert_eq!(project.saves().2, SavedProgress::default());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_screenshot_shows_the_moment_of_a_replay_that_is_asked_for() {
    let ((project, mut trial), desktop) = (trial("plain", plain()), Desktop::bare(&[]));
    trial.tick(Command { look_up: Angle::from_degrees(-85.0), ..Command::default() });
    trial.play(&[Command::default(); 120]);
    trial.play(&[Command { jump: true, ..Command::default() }; 60]);
    trial.replay().save(project.path("jump.replay")).unwrap();
    // All that this level draws is the ring under a player in the air.
    let shows_ring = |seconds| {
        let arguments =
            "screenshot plain --out shot.png --window 160x90 --quality low --replay jump.replay";
        printed(project.command_on(&desktop, arguments).args(["--at", seconds]));
        let picture = image::open(project.path("shot.png")).unwrap().into_luma8();
        picture.pixels().any(|pixel| pixel[0] > 100)
    };
    assert_eq!(["1.9", "2.4"].map(shows_ring), [false, true]);
}

#[test]
fn a_restarted_trial_repeats_a_run_tick_by_tick_and_the_least_change_shows() {
    let (_, mut trial) = trial("course", course());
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
fn a_changed_level_is_reported_with_the_first_tick_that_differs() {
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
fn a_difference_in_the_same_level_is_blamed_on_the_physics() {
    let (project, mut trial) = trial("course", course());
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
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_replay_that_no_longer_plays_is_watched_along_its_stored_path() {
    let (project, file, replay) = recorded();
    let (mut scene, wall) = (course(), ColliderShape::cuboid(50.0, 9.0, 0.5));
    add_body(&mut scene, at("Wall", [0.0, 0.0, 2.0]), RigidBodyType::Static, wall);
    project.add_level("course", scene);
    let desktop = Desktop::bare(&[]);
    let mut game = project.command_on(&desktop, "replay --window 160x90 --quality low");
    let (status, printed, said) = outcome(game.arg(&file));
    assert!(status == 1 && said.contains("follows its stored path"), "{said}");
    let seconds = printed.strip_prefix("finished in ").and_then(|rest| rest[..4].parse().ok());
    let expected = replay.ticks() as f32 / 60.0;
    assert!(seconds.is_some_and(|it: f32| (it - expected).abs() < 0.05), "{printed}");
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
        (text.replace("version 2", "version 3"), "version 3, newer"),
        (text.replace("commands:[", "commands:[(4000000000,0,0,0,0,0),"), "longer than the limit"),
        (text.replace("commands:[", "commands:[(0,0,0,0,0,129),"), "tick 1 presses a button"),
        (text.replace("commands:[", "commands:[(0,0,0,0,0,4096),"), "not know (4096)"),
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
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_replay_plays_where_there_is_no_temporary_folder() {
    let (project, ..) = recorded();
    printed(project.command("replay run.replay --headless").env("TMPDIR", project.path("missing")));
    assert!(!project.path("missing").exists());
}

const FIXTURE: &str = "fixtures/version_1.replay";

#[test]
fn a_replay_that_is_cut_short_anywhere_is_refused() {
    let (project, whole) = (Project::new(), fs::read_to_string(FIXTURE).unwrap());
    for length in 0..whole.trim_end().len() {
        let error = Replay::load(project.write("cut.replay", &whole[..length])).unwrap_err();
        assert!(error.to_string().contains("cut short"), "at {length}: {error}");
    }
}

#[test]
fn a_file_of_version_1_opens_whole() {
    let replay = Replay::load(FIXTURE).unwrap();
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
        ..Command::default()
    };
    assert_eq!(replay.commands(), [[run; 18], [everything; 18]].concat());
    let feet = |tick| replay.pose_at(tick).unwrap().translation.vector;
    assert!((feet(15.0) - (feet(12.0) + feet(18.0)) / 2.0).norm() < 1e-4);
    assert!(feet(18.0).z > feet(0.0).z + 0.5 && feet(36.0).y > feet(18.0).y + 2.0);
}

#[test]
fn a_file_of_version_2_opens_whole() {
    let replay = Replay::load("fixtures/version_2.replay").unwrap();
    assert_eq!((replay.ticks(), replay.lead_in()), (36, 6));
    assert_eq!([replay.split(0), replay.split(1)], [Some(14), None]);
    let (run, still) = (Command { forward: Axis::FULL, ..Command::default() }, Command::default());
    let back = Command { respawn: true, slide: true, ..still };
    assert_eq!(replay.commands(), [[still; 6].as_slice(), &[run; 24], &[back; 6]].concat());
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_screenshot_can_be_taken_every_so_many_seconds() {
    let (project, desktop) = (Project::new(), Desktop::bare(&[]));
    project.add_level("plain", plain());
    let arguments =
        "screenshot plain --out shot.png --window 160x90 --quality low --at 2.5 --every 1";
    printed(&mut project.command_on(&desktop, arguments));
    let files = fs::read_dir(project.path("")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(files.filter(|name| name.to_string_lossy().starts_with("shot-")).count(), 3);
}

#[test]
fn a_whole_run_of_version_1_keeps_its_path_though_the_physics_has_changed() {
    let (project, data) = (Project::new(), fs::canonicalize("../data").unwrap());
    let file = fs::canonicalize("fixtures/version_1_cubes.replay").unwrap();
    let replay = Replay::load(&file).unwrap();
    let feet = |tick: u32| replay.pose_at(tick as f32).unwrap().translation.vector;
    let walked: f32 = (0..replay.ticks()).map(|tick| (feet(tick + 1) - feet(tick)).norm()).sum();
    assert!(replay.is_finished() && walked > 100.0, "{walked}");

    let mut game = project.command("replay --headless");
    let (status, _, said) = outcome(game.arg(&file).env("PLANETWALK_DATA", data));
    assert!(status == 1 && said.contains("follows its stored path"), "{said}");
}
