//! `planetwalk publish`, and playing what it writes.

use super::{own_art::*, packs::unzip, *};
use fyrox::{
    core::Uuid,
    engine::executor::Executor,
    resource::model::{Model, ModelResourceExtension},
};
use planetwalk_game::{
    build::ModelKind,
    rules::{Publishing, RunSource},
};
use planetwalk_level::{publish::stock, tasks};

const PUBLISH: &str = "publish moon --out moon.planetwalk";

fn manifest(project: &Project) -> toml::Table {
    let files = unzip(&fs::read(project.path("moon.planetwalk")).unwrap());
    toml::from_slice(&files["pack.toml"]).unwrap()
}

/// A friend's game: the program alone, with no data folder in reach and other user folders.
fn friends_game(friend: &Project, arguments: &str) -> Command {
    let program = friend.path("planetwalk");
    if !program.exists() {
        fs::copy(friend.game().get_program(), &program).unwrap();
        fs::remove_dir_all(friend.path("data")).unwrap();
    }
    let mut game = Command::new(program);
    game.current_dir(friend.path("")).env_clear().env("PLANETWALK_HOME", friend.path(USER_DATA));
    game.args(arguments.split_whitespace());
    game
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_published_level_plays_with_all_its_art_from_the_program_alone() {
    let (project, friend, desktop) = (Project::with_own_art(), Project::new(), Desktop::bare(&[]));
    let said =
        printed(project.command_on(&desktop, PUBLISH).args(["--author", "Tester", "--gold", "9"]));
    assert!(said.contains("route: found") && said.contains("wrote moon.planetwalk"), "{said}");
    let pack = fs::read(project.path("moon.planetwalk")).unwrap();
    let files = unzip(&pack);
    let art = ["moon skin.png", "moon.bin", "moon.gltf", "panorama.png", "steps.gltf", "tune.wav"];
    let names = art.map(|name| format!("data/art/{name}")).into_iter();
    let names =
        names.chain(["level.rgs", "pack.toml", "par.replay", "picture.png"].map(String::from));
    assert!(names.eq(files.keys().cloned()), "{:?}", files.keys());
    assert!(colour_shares(&files["picture.png"])[1] > 0.3);
    assert!(!String::from_utf8_lossy(&files["par.replay"]).contains("/tmp"));

    let kept = friend.write(&format!("{USER_DATA}/levels/gift.planetwalk"), pack);
    let listing = Listing::of_file(kept.clone());
    assert_eq!((&*listing.title, &*listing.author), ("Red moon", "Tester"));
    assert_eq!(listing.medals.gold, Some(9.0));
    assert_eq!(printed(&mut friends_game(&friend, "check gift")), "gift: no mistakes\n");
    assert!(printed(friends_game(&friend, "replay --headless").arg(kept)).starts_with("finished"));
    let arguments = "screenshot gift --out shot.png --window 160x90 --camera 0,-10,-30,0,-10,0";
    printed(friends_game(&friend, arguments).env("DISPLAY", &desktop.name));
    let [red, green, _] = colour_shares(&fs::read(friend.path("shot.png")).unwrap());
    assert!(red > 0.06 && green > 0.6, "{red} {green}");
}

#[test]
fn a_level_of_stock_parts_packs_nothing_else_and_the_same_seed_gives_the_same_file() {
    let project = Project::new();
    project.copy_real_data();
    let publish = || {
        printed(&mut project.command("publish cubes --out cubes.planetwalk"));
        fs::read(project.path("cubes.planetwalk")).unwrap()
    };
    let pack = publish();
    assert_eq!(
        Vec::from_iter(unzip(&pack).keys()),
        ["level.rgs", "pack.toml", "par.replay", "picture.png"]
    );
    assert!(pack == publish());
}

#[test]
fn a_stock_file_that_the_designer_changed_is_packed_with_the_prefabs_that_use_it() {
    let project = Project::new();
    project.copy_real_data();
    let mesh = |name| project.path(format!("data/meshes/{name}.surface"));
    fs::copy(mesh("goal_dais"), mesh("spawn_dais")).unwrap();
    let said = printed(&mut project.command("publish cubes --out cubes.planetwalk"));
    let packed: Vec<_> = said.lines().filter_map(|line| line.strip_prefix("packed: ")).collect();
    assert_eq!(packed, ["data/meshes/spawn_dais.surface", "data/prefabs/spawn.rgs"]);
    let mut check = project.command("check cubes.planetwalk");
    printed(check.env("PLANETWALK_DATA", fs::canonicalize("../data").unwrap()));

    project.edit("data/shaders/facet.shader", "// Flat", "// My flat");
    let said = refusal_after_checks(&project, "publish cubes --out cubes.planetwalk");
    assert!(
        said.contains("cubes.rgs: data/shaders/facet.shader: a pack may not hold a shader"),
        "{said}"
    );
}

fn refusal_after_checks(project: &Project, arguments: &str) -> String {
    let (status, _, said) = outcome(&mut project.command(arguments));
    assert_eq!(status, 2, "{said}");
    said
}

#[test]
fn a_level_with_a_mistake_or_no_route_is_not_published_and_the_old_pack_stays() {
    let project = Project::with_own_art();
    let old = project.write("moon.planetwalk", "old");
    project.edit("data/levels/moon.rgs", "vec3f32:0; -3; 7", "vec3f32:0; 30; 7");
    let (status, _, said) = outcome(&mut project.command(PUBLISH));
    assert!(status == 1 && said.contains("your run can stand as the proof"), "{said}");
    fs::remove_file(project.path("data/art/panorama.png")).unwrap();
    let (status, printed, _) = outcome(&mut project.command(PUBLISH));
    assert!(status == 1 && printed.contains("which is missing"), "{printed}");
    assert_eq!(fs::read(old).unwrap(), b"old");
}

#[test]
fn the_designers_own_run_stands_as_the_proof_or_the_par() {
    let project = Project::with_own_art();
    let loader = DataFolder::at(project.path("data")).loader();
    let level = loader.load(&project.path("data/levels/moon.rgs")).unwrap();
    let record = |file: &str, idle: usize, walked: usize| {
        let walk =
            planetwalk_kit::Command { forward: planetwalk_kit::Axis::FULL, ..Default::default() };
        let mut trial = Trial::start(&level);
        trial.play(&[vec![Default::default(); idle], vec![walk; walked]].concat());
        trial.replay().save(project.write(file, "")).unwrap();
        trial.replay().ticks()
    };
    let par = || Replay::load(project.path("moon.planetwalk")).unwrap().ticks();
    let slow = record("slow.replay", 200, 300);
    let said = printed(project.command(PUBLISH).args(["--par", "slow.replay"]));
    assert!(said.contains("traps: none") && par() == slow, "{said}");
    let said = printed(project.command(PUBLISH).args(["--run", "slow.replay"]));
    assert!(said.contains("route: your own run") && !said.contains("traps: "), "{said}");
    printed(&mut project.command(PUBLISH));
    assert!(par() < slow - 150);

    record("short.replay", 0, 10);
    let (status, _, said) = outcome(project.command(PUBLISH).args(["--run", "short.replay"]));
    assert!(status == 1 && said.contains("short.replay does not reach its goal"), "{said}");

    // The level's settings choose the quickest saved run that finishes, although the file changed.
    let mut settings = Publishing::default();
    settings.proof.set_value_and_mark_modified(RunSource::MyBestRun);
    settings.author.set_value_and_mark_modified("Tester".into());
    settings.bronze.set_value_and_mark_modified(12.3);
    project.add_level("moon", with_script(moon_level(), "Publishing", [0.0; 3], settings));
    let (status, _, said) = outcome(&mut project.command(PUBLISH));
    assert!(status == 1 && said.contains("None of your runs"), "{said}");
    record("home/replays/moon-0.17s-000000.replay", 0, 10);
    let best = record("home/replays/moon-3.00s-000000.replay", 90, 300);
    record("home/replays/moon-10.00s-000000.replay", 500, 300);
    printed(&mut project.command(PUBLISH));
    let manifest = manifest(&project);
    assert_eq!((par(), manifest["author"].as_str()), (best, Some("Tester")));
    assert_eq!(manifest["medals"]["bronze"].as_float(), Some(12.3));
}

#[test]
fn bad_options_are_refused_by_name() {
    let project = Project::with_own_art();
    project.write("old.planetwalk", "");
    for (arguments, reason) in [
        (
            "publish moon --out moon.zip",
            "moon.zip: cannot write this (its name must end in .planetwalk)",
        ),
        ("publish old.planetwalk --out new.planetwalk", "this is a pack already"),
        (&format!("{PUBLISH} --picture old.planetwalk"), "old.planetwalk: cannot read the picture"),
        (&format!("{PUBLISH} --gold 20 --silver 10"), "silver, 10 s, is under that for gold, 20 s"),
        (&format!("{PUBLISH} --gold 0.1"), "gold, 0.1 s, is under that for par"),
        (&format!("{PUBLISH} --camera 1,2,3"), "six or nine numbers"),
    ] {
        let said = refusal_after_checks(&project, arguments);
        assert!(said.contains(reason), "{said}");
    }
    assert!(!project.path("moon.planetwalk").exists());
}

#[test]
fn a_prefab_of_the_designers_own_is_packed_with_its_model() {
    let (project, id) = (Project::with_own_art(), Uuid::from_u128(999));
    let mut prefab = Scene::new();
    add_model(&mut prefab, "steps.gltf", [0.0, 50.0, 0.0], ModelKind::Prop, 2.0);
    project.add_resource("data/art/steps.rgs", id, text_of(prefab));
    let mut executor = Executor::new(None);
    executor.add_plugin(planetwalk_game::GamePlugin::default());
    executor.add_plugin(planetwalk_kit::KitPlugin::default());
    DataFolder::at(project.path("data")).mount(&executor.resource_manager);
    let model = executor.resource_manager.request::<Model>("data/art/steps.rgs");
    let mut scene = moon_level();
    tasks::wait(model).unwrap().instantiate(&mut scene);
    project.add_level("moon", scene);
    let said = printed(&mut project.command(PUBLISH));
    assert!(said.contains("packed: data/art/steps.rgs"), "{said}");
    let mut check = project.command("check moon.planetwalk");
    printed(check.env("PLANETWALK_DATA", fs::canonicalize("../data").unwrap()));
}

#[test]
fn the_list_of_stock_files_is_that_of_the_data_folder() {
    let current = stock::list_of("../data".as_ref()).unwrap();
    let differing: Vec<_> = current.lines().filter(|line| !stock::LIST.contains(line)).collect();
    assert!(current == stock::LIST, "run `./run assets stock`: {differing:#?}");
}
