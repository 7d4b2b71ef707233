//! `planetwalk check`, and the same checks as the game loads a level.

use super::*;
use fyrox::core::{TypeUuidProvider, Uuid};
use planetwalk_kit::{MovingPlatform, Spin};

/// The exit status, the counts and the mistakes.
fn check(project: &Project, levels: &[&str]) -> (i32, String, String) {
    outcome(project.command("check").args(levels))
}

fn with_bodiless_lift() -> Scene {
    with_script(plain(), "Lift", [0.0; 3], MovingPlatform::default())
}

#[test]
fn every_level_is_checked_by_default_and_the_worst_decides_the_status() {
    let project = Project::with("good", plain());
    assert_eq!(check(&project, &[]), (0, "good: no mistakes\n".into(), String::new()));

    let path = project.add_level("bad", with_bodiless_lift());
    let (status, counts, said) = check(&project, &[]);
    assert_eq!((status, &*counts), (1, "bad: 1 mistake\ngood: no mistakes\n"));
    assert!(said.starts_with(&format!("{}: Node \"Lift\": ", path.display())), "{said}");
    assert!(said.contains("Fix: ") && said.lines().count() == 1, "{said}");
    assert_eq!(check(&project, &["good"]).0, 0);

    project.write("cut.rgs", &text_of(plain())[..900]);
    let (status, counts, said) = check(&project, &["cut.rgs", "absent", "good"]);
    assert_eq!((status, &*counts), (2, "good: no mistakes\n"));
    assert!(said.contains("cut.rgs: ") && said.contains("absent: no such level"), "{said}");
}

#[test]
fn a_folder_with_no_levels_does_not_pass() {
    assert!(refusal(Project::new().game().arg("check")).contains("holds none"));
}

#[test]
fn a_level_with_no_player_fails_with_all_its_other_mistakes() {
    let project = Project::with("deserted", floor(4.0));
    let (status, _, said) = check(&project, &[]);
    assert_eq!(status, 1);
    assert!(["no player", "no spawn", "no goal"].iter().all(|it| said.contains(it)), "{said}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_level_with_an_unknown_script_fails_the_check_and_is_not_played() {
    let (project, scene) =
        (Project::new(), with_script(plain(), "Wheel", [0.0; 3], Spin::default()));
    let (known, unknown) = (Spin::type_uuid().to_string(), Uuid::from_u128(7).to_string());
    project.write("data/levels/odd.rgs", text_of(scene).replace(&known, &unknown));
    for said in ["check", "--level odd"].map(|it| refusal(&mut project.command(it))) {
        assert!(said.contains("\"Wheel\": it has a script that"), "{said}");
        assert!(said.contains(&unknown) && !said.contains("no display"), "{said}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_missing_texture_is_named_for_each_level_that_uses_it_and_does_not_stop_play() {
    let project = Project::with("b", plain());
    project.add_level_with_missing_texture("a");
    project.add_level_with_missing_texture("c");
    let said = refusal(&mut project.command("--level a"));
    assert!(said.contains("\"Moon\": it uses data/moon.png, which is missing"), "{said}");
    assert!(said.contains("there is no display"), "{said}");
    let (status, counts, said) = check(&project, &[]);
    assert_eq!((status, &*counts), (1, "a: 1 mistake\nb: no mistakes\nc: 1 mistake\n"));
    assert_eq!(said.matches("\"Moon\": it uses data/moon.png").count(), 2, "{said}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn the_shipped_levels_are_quiet_until_a_prefab_goes_missing() {
    let project = Project::new();
    printed(Command::new("cp").args(["-r", "../data"]).arg(project.path("")));
    let (status, counts, said) = check(&project, &[]);
    assert_eq!((status, &*said), (0, ""));

    for file in ["sun.rgs", "sun.rgs.meta"] {
        fs::remove_file(project.path("data/prefabs").join(file)).unwrap();
    }
    let (status, _, said) = check(&project, &[]);
    let told = said.matches("\"Sun\": it uses data/prefabs/sun.rgs, which is missing").count();
    assert_eq!((status, told), (1, counts.lines().count()), "{said}");
}

#[test]
fn the_game_prints_what_the_check_prints() {
    let project = Project::with("bad", with_bodiless_lift());
    let (_, _, checked) = check(&project, &[]);
    let (_, mistake) = checked.split_once(".rgs: ").unwrap();
    assert_eq!(refusal(project.game().args(["--level", "bad"])).matches(mistake).count(), 1);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_level_that_cannot_be_played_is_shown_in_a_window() {
    let (project, desktop) = (Project::with("deserted", floor(4.0)), Desktop::bare(&[]));
    let mut game = project.command_on(&desktop, "--level deserted --window 320x180");
    let mut game = game.stderr(Stdio::piped()).spawn().unwrap();
    let (mut stderr, mut said) = (BufReader::new(game.stderr.take().unwrap()), String::new());
    stderr.read_line(&mut said).unwrap();
    assert!(said.contains("no player"), "{said}");

    let mut press = Command::new("timeout");
    press.args("30 xdotool search --sync --onlyvisible --name Planetwalk".split(' '));
    press.args("windowfocus --sync sleep 0.3 key space".split(' '));
    assert!(press.env("DISPLAY", &desktop.name).status().unwrap().success());
    assert_eq!(game.wait().unwrap().code(), Some(2));
    stderr.read_to_string(&mut said).unwrap();
    assert_eq!(said.lines().count(), 1, "{said}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn set_up_mistakes_reach_the_terminal_once_and_the_game_goes_on() {
    let mut scene = with_bodiless_lift();
    let (eyes, _) = scene.graph.find_by_name_from_root("Eyes").unwrap();
    scene.graph.remove_node(eyes);
    let (project, desktop) = (Project::with("half_built", scene), Desktop::bare(&[]));
    let arguments = "screenshot half_built --out shot.png --window 160x90";
    let (status, _, said) = outcome(&mut project.command_on(&desktop, arguments));
    let counts = ["Node \"Lift\"", "no camera"].map(|it| said.matches(it).count());
    assert_eq!((status, counts), (0, [1, 1]), "{said}");
}

#[test]
fn a_beacon_over_a_gap_and_a_pad_that_cannot_reach_fail_the_check() {
    let faults = [("beacon-over-gap", "falls and never lands"), ("pad-cannot-reach", "LaunchPad")];
    for (level, fault) in faults {
        let level = Path::new("fixtures").join(level).with_extension("rgs");
        let problems = crate::levels::data().loader().check(&level).unwrap();
        assert!(problems.len() == 1 && problems[0].what.contains(fault), "{problems:?}");
    }
}

#[test]
fn a_par_run_must_be_a_whole_run_of_the_level_as_it_is() {
    let project = Project::with("course", course());
    let par = project.path("data/levels/course.replay");
    printed(project.command("route course --out").arg(&par));
    let good = fs::read_to_string(&par).unwrap();
    assert_eq!(check(&project, &[]).0, 0);
    let assert_fails = |fault: &str| {
        let (status, counts, said) = check(&project, &[]);
        assert_eq!((status, &*counts), (1, "course: 1 mistake\n"), "{said}");
        assert!(said.contains(&format!("the par run course.replay {fault}")), "{said}");
        assert_eq!(said.matches("Fix: ").count(), 1, "{said}");
    };

    fs::write(&par, &good[..good.len() / 2]).unwrap();
    assert_fails("cannot be read: the file is cut short");
    fs::write(&par, good.replace("finished:true", "finished:false")).unwrap();
    assert_fails("stops short of the goal");
    // Other commands have the same effect as another prefab or other physics.
    assert!(good.contains(",100,0,"), "{good}");
    fs::write(&par, good.replace(",100,0,", ",50,0,")).unwrap();
    assert_fails("no longer plays as it was recorded");
    fs::write(&par, &good).unwrap();
    project.add_level("course", with_script(course(), "Note", [0.0; 3], Hint::default()));
    assert_fails("was recorded in another version of the level");
}
