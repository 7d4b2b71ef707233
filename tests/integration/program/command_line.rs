//! Arguments, messages and exit statuses. A level is checked before the display is, so a complaint
//! about the display shows that the level was found and accepted.

use super::*;
use planetwalk_game::rules::LevelInfo;
use planetwalk_kit::Driver;

const ACCEPTED: &str = "there is no display";

#[test]
fn help_and_version_need_no_data() {
    let project = Project::new();
    let ask = |flag| printed(project.game().env("PLANETWALK_DATA", "gone").arg(flag));
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(ask("--version"), format!("planetwalk {version}\n"));
    assert!(ask("--help").contains("--override-scene"));
}

#[test]
fn levels_are_listed_in_the_order_that_they_ask_for_and_the_playground_only_with_all() {
    let project = Project::new();
    for (name, order, playground) in [("zoo", 1, false), ("sand", 0, true), ("late", 101, false)] {
        let info =
            LevelInfo { order: order.into(), playground: playground.into(), ..Default::default() };
        project.add_level(name, with_script(plain(), "Info", [0.0; 3], info));
    }
    for file in ["broken.rgs", "attic.rgs", "attic.rgs.meta"] {
        project.write(&format!("data/levels/{file}"), "");
    }
    let campaign = "zoo\nattic\nbroken\nlate\n";
    assert_eq!(printed(project.game().arg("levels")), campaign);
    assert_eq!(printed(project.game().args(["levels", "--all"])), format!("{campaign}sand\n"));
}

#[test]
fn a_level_is_found_by_name_or_by_any_path() {
    let project = Project::new();
    let absolute = project.add_level("plain", plain());
    project.write("away/é v1.2.RGS", text_of(plain()));
    project.write("work/plain/a folder that shares the name", "");
    let absolute = absolute.to_str().unwrap();
    for level in ["plain", "plain.rgs", "../away/é v1.2.RGS", absolute] {
        for flag in ["--level", "--override-scene"] {
            let mut game = project.command("--quality low");
            let said = refusal(game.current_dir(project.path("work")).args([flag, level]));
            assert!(said.contains(ACCEPTED), "{level}: {said}");
            assert_eq!(said.lines().count(), 1, "{said}");
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn the_program_uses_the_data_beside_it_or_else_its_own() {
    let (project, elsewhere) = (Project::new(), Project::new());
    project.add_level("beside", plain());
    project.write("data/shaders/facet.shader", "");
    elsewhere.add_level("of another game", plain());
    let program = project.path("planète à moi");
    // Writing it here would leave it open, and so not runnable, in other tests' forks.
    printed(Command::new("cp").arg(project.game().get_program()).arg(&program));
    let mut game = Command::new(program);
    game.env_remove("PLANETWALK_DATA").arg("levels");
    assert_eq!(printed(game.current_dir(elsewhere.path(""))), "beside\n");

    fs::remove_dir_all(project.path("data")).unwrap();
    let names = printed(&mut game);
    assert!(!names.contains("another"), "{names}");

    let mut game = Command::new(game.get_program());
    game.env_clear().env("HOME", project.path("home")).current_dir(elsewhere.path(""));
    assert_eq!(printed(game.args(["check", "cubes"])), "cubes: no mistakes\n");
    assert!(project.path("home/.local/state/planetwalk/planetwalk.log").exists());
}

#[test]
fn each_kind_of_broken_level_gets_one_line_that_names_it() {
    let project = Project::new();
    let good = text_of(plain());
    project.write("data/levels/good.rgs", &good);
    project.write("empty.rgs", "");
    project.write("cut.rgs", &good[..good.len() / 2]);
    project.write("noise.rgs", (0..=255).collect::<Vec<u8>>());
    project.write("typo.rgs", good.replacen("<u32:", "<u32:x", 1));
    project.write("rootless.rgs", good.replacen("Index<u32:0>", "Index<u32:999>", 1));
    project.write("level.txt", &good);
    project.write("folder.rgs/file", "");
    project.write("deserted.rgs", text_of(floor(4.0)));
    let robot = RigidbodyWalker { driver: Driver::Commands.into(), ..Default::default() };
    project.write("robot.rgs", text_of(with_walker(floor(4.0), [0.0; 3], robot)));

    for (level, expected) in [
        ("absent", "one of these names: good"),
        ("../absent.rgs", "no such level"),
        ("empty.rgs", "is empty"),
        ("cut.rgs", "cut short"),
        ("noise.rgs", "not a Fyrox scene"),
        ("typo.rgs", "damaged"),
        ("rootless.rgs", "damaged"),
        ("level.txt", "must end in .rgs"),
        ("folder.rgs", "is a folder"),
        ("deserted.rgs", "no player"),
        ("robot.rgs", "no player"),
    ] {
        let said = refusal(project.game().args(["--level", level]));
        assert!(said.starts_with(&format!("planetwalk: {level}: ")), "{said}");
        assert!(said.contains(expected), "{said}");
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[test]
fn bad_arguments_are_named() {
    let project = Project::new();
    for (arguments, named) in [
        ("--window 0x0", "--window"),
        ("--window 99999x720", "--window"),
        ("--window large", "1280x720"),
        ("--quality ultra", "low, medium, high"),
        ("--fly", "--fly"),
        ("screenshot planet", "--out"),
        ("screenshot planet --out a.png --at NaN", "--at"),
    ] {
        let said = refusal(&mut project.command(arguments));
        assert!(said.contains(named), "{said}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_display_without_opengl_is_refused_in_one_line() {
    let (project, desktop) =
        (Project::with("plain", plain()), Desktop::bare(&["-extension", "GLX"]));
    // An empty list of drivers takes EGL away too.
    let said = refusal(project.command_on(&desktop, "").env("__EGL_VENDOR_LIBRARY_FILENAMES", ""));
    assert!(said.contains("OpenGL"), "{said}");
    assert_eq!(said.lines().count(), 1, "{said}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn our_own_panic_is_a_crash_even_while_a_level_loads_or_the_window_opens() {
    let (project, desktop) = (Project::new(), Desktop::bare(&[]));
    project.add_level_with_missing_texture("moon");
    project.write("data/moon.png", "");
    project.write("data/moon.png.meta", format!(r#"(resource_id: "{MOON}")"#));
    let run =
        |when| outcome(project.command_on(&desktop, "--level moon").env("PLANETWALK_PANIC", when));
    for (status, _, said) in ["loading", "opening"].map(run) {
        assert!(status == 101 && said.contains("crashed") && said.contains(LOG), "{said}");
        assert!(!said.contains("damaged") && !said.contains("OpenGL"), "{said}");
    }
    let (status, _, said) = run("loading in the engine");
    assert!(status == 2 && said.contains("is damaged") && said.lines().count() == 1, "{said}");
}
