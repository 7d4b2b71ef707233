//! A designer's own glTF models, panorama and music.

use super::{own_art::*, *};
use base64::{Engine, engine::general_purpose::STANDARD};
use fyrox::{core::algebra::Vector2, scene::mesh::Mesh};
use planetwalk_game::{
    Level,
    build::{self, ImportedModel, ModelKind, ModelShape},
    rules::Spawn,
};
use planetwalk_kit::{Axis, Character, FieldShape, GravityField};

const MOON: &str = "data/art/moon.gltf";

fn load(project: &Project, level: &str) -> Level {
    Log::enable_writing_to_stdout(false);
    let loader = DataFolder::at(project.path("data")).loader();
    loader.load(&project.path(format!("data/levels/{level}.rgs"))).unwrap()
}

fn mesh_of<'a>(level: &'a Level, model: &str) -> &'a Mesh {
    let graph = &level.scene().graph;
    let (body, _) = graph.find_by_name_from_root(model).unwrap();
    graph.find_by_name(body, "Model").unwrap().1.as_mesh()
}

fn texture_size(level: &Level) -> Option<Vector2<u32>> {
    let material = mesh_of(level, "moon.gltf").surfaces()[0].material().data_ref();
    material.texture("diffuseTexture")?.data_ref().as_loaded_ref()?.kind().rectangle_size()
}

#[test]
fn a_round_model_is_a_planet_of_its_own_radius_with_its_separate_texture() {
    let project = Project::with_own_art();
    let level = load(&project, "moon");
    assert_eq!(level.problems(), []);
    assert_eq!(texture_size(&level), Some(Vector2::new(16, 8)));
    assert!(level.music().is_some());
    let field = level.script::<GravityField>().unwrap();
    assert!(matches!(*field.shape, FieldShape::Sphere { radius: 9.7..10.0 }), "{:?}", *field.shape);

    let mut trial = Trial::start(level);
    let walk = planetwalk_kit::Command { forward: Axis::FULL, ..Default::default() };
    trial.play(&[walk; 300]);
    assert!(trial.progress().is_finished);
    assert!(fs::metadata(project.path("data/levels/moon.rgs")).unwrap().len() < 100_000);
}

#[test]
fn only_a_ball_counts_as_round() {
    let level = load(&Project::with_own_art(), "moon");
    let models = level.scene().graph.linear_iter().filter_map(|it| it.try_get_script());
    let shape = |it: &ImportedModel| ModelShape::of(it.model.as_ref().unwrap()).unwrap();
    let shapes: Vec<_> = models.map(shape).map(|it| (it.is_round, it.size.round())).collect();
    assert_eq!(shapes, [(true, 2.0), (false, 8.0)]);
}

#[test]
fn a_texture_is_found_in_the_file_above_it_or_behind_a_bom() {
    let embedded = format!("data:image/png;base64,{}", STANDARD.encode(art_file("moon skin.png")));
    for (old, new) in [
        ("moon%20skin.png", &*embedded),
        ("moon%20skin.png", "moon skin.png"),
        ("moon%20skin.png", r"..\\art\\moon skin.png"),
        ("moon%20skin.png", "art/moon skin.png"),
        ("{\n", "\u{feff}{\"extensionsRequired\": [\"KHR_materials_unlit\"],"),
    ] {
        let project = Project::with_own_art();
        project.edit(MOON, old, new);
        assert_eq!(texture_size(&load(&project, "moon")), Some(Vector2::new(16, 8)), "{new}");
    }
}

#[test]
fn meshes_that_are_shared_out_of_order_and_have_no_material_or_normals_all_show() {
    let level = load(&Project::with_own_art(), "moon");
    let mesh = mesh_of(&level, "steps.gltf");
    assert_eq!(mesh.surfaces()[0].data_ref().data_ref().geometry_buffer.len(), 36);
    // A prop stands on its node, and its longest side is its size.
    let bounds = level.scene().graph.aabb_of_descendants(mesh.handle(), |_, _| true).unwrap();
    assert!((bounds.min - Vector3::new(-2.0, -24.0, -1.0)).norm() < 1e-3, "{bounds:?}");
    assert!((bounds.max - Vector3::new(2.0, -22.5, 1.0)).norm() < 1e-3, "{bounds:?}");
}

#[test]
fn a_player_walks_right_round_a_planet_of_any_shape() {
    let (project, mut scene) = (Project::with_own_art(), build::empty_level());
    add_model(&mut scene, "steps.gltf", [0.0, -3.0, 0.0], ModelKind::ShapedPlanet, 24.0);
    let scene = with_walker(scene, [0.0; 3], RigidbodyWalker::default());
    project.add_level("slab", with_script(scene, "Spawn", [0.0; 3], Spawn::default()));
    let mut trial = Trial::start(load(&project, "slab"));
    let (player, mut lowest_up, mut on_ground) = (trial.player(), 1.0f32, 0);
    for _ in 0..600 {
        trial.tick(planetwalk_kit::Command { forward: Axis::FULL, ..Default::default() });
        let player = Character::of(trial.graph(), player).unwrap();
        lowest_up = lowest_up.min((player.rotation() * Vector3::y()).y);
        on_ground += u32::from(player.is_grounded());
        assert!(player.feet().x.abs() < 0.3, "{}", player.feet());
    }
    assert!(lowest_up < -0.99 && on_ground > 480, "{lowest_up} {on_ground}");
    assert_eq!(trial.progress().respawns, 0);
}

#[test]
fn the_check_says_why_a_model_or_its_texture_does_not_show() {
    for (old, new, reason) in [
        ("moon%20skin.png", "gone.png", "data/art/gone.png, which did not load"),
        ("moon%20skin.png", "C:/Users/me/skin.png", "outside the data folder"),
        ("moon%20skin.png", "../../skin.png", "outside the data folder"),
        ("moon%20skin.png", "skin.ktx2", "data/art/skin.ktx2 is not a PNG or JPEG"),
        ("moon.bin", "gone.bin", "cannot read data/art/gone.bin"),
        (
            "{\n",
            "{\"extensionsRequired\": [\"KHR_draco_mesh_compression\"],",
            "without compression",
        ),
        ("\"mesh\": 0", "\"mesh\": 0, \"children\": [0]", "a loop"),
        ("\"byteOffset\": 0", "\"byteOffset\": 99999", "cut short"),
        ("\"count\": 231", "\"count\": 200", "a corner that does not exist"),
        ("\"asset\"", "\"asset", "not valid glTF"),
    ] {
        let project = Project::with_own_art();
        project.edit(MOON, old, new);
        let (status, _, said) = outcome(&mut project.command("check moon"));
        assert!(status == 1 && said.contains(reason), "{new}: {said}");
        assert!(said.lines().next().unwrap().contains("data/art/"), "{said}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn the_texture_the_vertex_colours_and_the_panorama_are_drawn() {
    let (project, desktop) = (Project::with_own_art(), Desktop::bare(&[]));
    let shares = |camera: &str| {
        let arguments = "screenshot moon --out shot.png --window 160x90 --quality low --camera";
        printed(project.command_on(&desktop, arguments).arg(camera));
        colour_shares(&fs::read(project.path("shot.png")).unwrap())
    };
    // The middle of the panorama is green, and lies toward +Z.
    let [red, green, blue] = shares("0,-10,-30,0,-10,0");
    assert!(red > 0.06 && green > 0.6 && blue < 0.05, "{red} {green} {blue}");
    let [_, green, blue] = shares("0,0,-50,0,0,-60");
    assert!(green < 0.05 && blue > 0.9, "{green} {blue}");
    let [_, _, blue] = shares("0,-23.6,-2,0,-23.6,0");
    assert!(blue > 0.15, "{blue}");
}

#[test]
fn the_model_shader_lights_a_vertex_as_the_facet_shader_does() {
    let [facet, model] = ["facet", "model"].map(|name| {
        let text = fs::read_to_string(format!("../data/shaders/{name}.shader")).unwrap();
        let last = "ownLight += sunlight * max(dot(normal, toSun), 0.0);";
        text[text.find("void findSun").unwrap()..text.find(last).unwrap()].to_owned()
    });
    assert_eq!(facet, model);
}

#[test]
fn a_level_knows_which_of_its_files_are_missing() {
    let project = Project::with_own_art();
    fs::remove_file(project.path("data/art/moon skin.png")).unwrap();
    fs::remove_file(project.path("data/art/tune.wav")).unwrap();
    let level = load(&project, "moon");
    let mut missing = level.missing_files().to_vec();
    missing.sort();
    assert_eq!(missing, [None, Some("data/art/moon skin.png".into())]);
    assert!(level.music().is_none());
}
