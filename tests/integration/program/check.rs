//! `planetwalk check`, and the same checks as the game loads a level.

use super::project::{Project, at, floor, plain, refusal, text_of};
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{TypeUuidProvider, Uuid},
    material::Material,
    resource::texture::Texture,
    scene::{Scene, pivot::PivotBuilder, sprite::SpriteBuilder},
};
use planetwalk_kit::{MovingPlatform, Spin};
use planetwalk_tests::desktop::Desktop;
use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::Path,
    process::{Command, Stdio},
};

/// The exit status, the tallies and the mistakes.
fn check(project: &Project, levels: &[&str]) -> (i32, String, String) {
    let output = project.game().arg("check").args(levels).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn with_bodiless_lift() -> Scene {
    let mut scene = plain();
    let lift = at("Lift", [0.0; 3]).with_script(MovingPlatform::default());
    PivotBuilder::new(lift).build(&mut scene.graph);
    scene
}

#[test]
fn every_level_is_checked_by_default_and_the_worst_decides_the_status() {
    let project = Project::new();
    project.add_level("good", plain());
    assert_eq!(check(&project, &[]), (0, "good: no mistakes\n".into(), String::new()));

    let path = project.add_level("bad", with_bodiless_lift());
    let (status, tallies, said) = check(&project, &[]);
    assert_eq!((status, &*tallies), (1, "bad: 1 mistake\ngood: no mistakes\n"));
    assert!(said.starts_with(&format!("{}: Node \"Lift\": ", path.display())), "{said}");
    assert!(said.contains("Fix: ") && said.lines().count() == 1, "{said}");
    assert_eq!(check(&project, &["good"]).0, 0);

    project.write("cut.rgs", &text_of(plain())[..900]);
    let (status, tallies, said) = check(&project, &["cut.rgs", "absent", "good"]);
    assert_eq!((status, &*tallies), (2, "good: no mistakes\n"));
    assert!(said.contains("cut.rgs: ") && said.contains("absent: no such level"), "{said}");
}

#[test]
fn a_folder_with_no_levels_does_not_pass() {
    assert!(refusal(Project::new().game().arg("check")).contains("holds none"));
}

#[test]
fn a_level_with_no_player_fails_with_all_its_other_mistakes() {
    let project = Project::new();
    project.add_level("deserted", floor(4.0));
    let (status, _, said) = check(&project, &[]);
    assert_eq!(status, 1);
    assert!(["no player", "no spawn", "no goal"].iter().all(|it| said.contains(it)), "{said}");
}

#[test]
fn a_dropped_script_fails_the_check() {
    let (project, mut scene) = (Project::new(), plain());
    PivotBuilder::new(at("Wheel", [0.0; 3]).with_script(Spin::default())).build(&mut scene.graph);
    let (known, unknown) = (Spin::type_uuid().to_string(), Uuid::from_u128(7).to_string());
    project.write("data/levels/odd.rgs", text_of(scene).replace(&known, &unknown));
    let (status, _, said) = check(&project, &[]);
    assert!(status == 2 && said.contains("\"Wheel\": it has a script that"), "{said}");
}

#[test]
fn a_missing_texture_fails_each_level_that_uses_it_and_no_other() {
    let (project, id) = (Project::new(), Uuid::from_u128(7));
    for name in ["a", "c"] {
        let mut scene = plain();
        let sprite = SpriteBuilder::new(at("Moon", [0.0; 3])).build(&mut scene.graph);
        let mut material = Material::standard_sprite();
        material
            .bind("diffuseTexture", Resource::<Texture>::new_pending(id, ResourceKind::External));
        **scene.graph[sprite].material_mut() = Resource::new_embedded(material);
        project.add_level(name, scene);
    }
    project.add_level("b", plain());
    project.write("data/resources.registry", format!(r#"{{"{id}": "data/moon.png"}}"#));
    let (status, tallies, said) = check(&project, &[]);
    assert_eq!((status, &*tallies), (1, "a: 1 mistake\nb: no mistakes\nc: 1 mistake\n"));
    assert_eq!(said.matches("\"Moon\": it uses data/moon.png").count(), 2, "{said}");
}

#[test]
fn the_shipped_levels_are_quiet_until_a_prefab_goes_missing() {
    let project = Project::new();
    let data = Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../data");
    assert!(
        Command::new("cp").arg("-r").arg(data).arg(project.path("")).status().unwrap().success()
    );
    let (status, tallies, said) = check(&project, &[]);
    assert_eq!((status, &*said), (0, ""));

    for file in ["sun.rgs", "sun.rgs.meta"] {
        fs::remove_file(project.path("data/prefabs").join(file)).unwrap();
    }
    let (status, _, said) = check(&project, &[]);
    let told = said.matches("\"Sun\": it uses data/prefabs/sun.rgs, which is missing").count();
    assert_eq!((status, told), (1, tallies.lines().count()), "{said}");
}

#[test]
fn the_game_tells_what_the_check_tells() {
    let project = Project::new();
    project.add_level("bad", with_bodiless_lift());
    let (_, _, checked) = check(&project, &[]);
    let (_, mistake) = checked.split_once(".rgs: ").unwrap();
    assert_eq!(refusal(project.game().args(["--level", "bad"])).matches(mistake).count(), 1);
}

#[test]
fn a_level_that_cannot_be_played_is_shown_in_a_window() {
    let (project, desktop) = (Project::new(), Desktop::bare(&[]));
    project.add_level("deserted", floor(4.0));
    let mut game = project.game();
    game.args(["--level", "deserted", "--window", "320x180"]);
    game.env("DISPLAY", &desktop.name).stderr(Stdio::piped());
    let mut game = game.spawn().unwrap();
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
