//! Levels that are too large, that physics cannot use, or that make the engine panic.

use super::{
    project::{Project, add_body, at, floor, plain, refusal, text_of},
    stock::stock_nodes,
};
use executor::DataFolder;
use fyrox::{
    core::{log::Log, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::executor::Executor,
    graph::SceneGraph,
    scene::{Scene, collider::ColliderShape, pivot::PivotBuilder, rigidbody::RigidBodyType},
    script::ScriptTrait,
};
use planetwalk_game::{LevelLoader, planet::Planet};
use planetwalk_level::is_panic_caught;
use std::{fs::File, panic, process::Command, sync::Mutex};

/// Runs each command that loads the level, with a gigabyte of memory.
#[track_caller]
pub(super) fn assert_refused(project: &Project, level: &str, expected: &str) {
    let game = project.game();
    for arguments in [&["--level", level][..], &["check", level], &["route", level, "--out", "x"]] {
        let mut capped = Command::new("sh");
        capped.args(["-c", r#"ulimit -d 1000000 && exec "$@""#, "sh"]).arg(game.get_program());
        for (name, value) in game.get_envs() {
            match value {
                Some(value) => capped.env(name, value),
                None => capped.env_remove(name),
            };
        }
        let said = refusal(capped.current_dir(project.path("")).args(arguments));
        assert!(said.contains(level) && said.contains(expected), "{said}");
        assert_eq!(said.lines().count(), 1, "{said}");
    }
}

#[track_caller]
fn assert_file_refused(contents: impl AsRef<[u8]>, expected: &str) {
    let project = Project::new();
    project.write("traded.rgs", contents);
    assert_refused(&project, "traded.rgs", expected);
}

fn with_body(name: &str, place: [f32; 3], shape: ColliderShape) -> String {
    let mut scene = plain();
    add_body(&mut scene, at(name, place), RigidBodyType::Static, shape);
    text_of(scene)
}

fn with_planets(count: usize, planet: Planet) -> String {
    let mut scene = plain();
    for _ in 0..count {
        let base = at("Giant", [0.0; 3]).with_script(planet.clone());
        add_body(&mut scene, base, RigidBodyType::Static, ColliderShape::ball(1.0));
    }
    text_of(scene)
}

fn binary(mut scene: Scene) -> Vec<u8> {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_binary_to_vec().unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_huge_file_is_refused_unread() {
    let project = Project::new();
    File::create(project.path("huge.rgs")).unwrap().set_len(8 << 30).unwrap();
    assert_refused(&project, "huge.rgs", "at most 32 MB");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn deep_nesting_is_refused_even_where_it_is_disguised() {
    assert_file_refused(format!("FTAX:0;{}", "A[]{".repeat(500_000)), "64 sections nested");
    // The engine would skip these closing brackets as part of a number.
    let disguised = "A[V<vec2u8:1 >]{}B[W<u8:;2>]{".repeat(100_000);
    assert_file_refused(format!("FTAX:0;R[]{{{disguised}"), "stray space");
    let section = [0u32, 0, 1].map(u32::to_le_bytes).concat();
    assert_file_refused([b"FBAF\0\0\0\0", &section.repeat(500_000)[..]].concat(), "64 sections");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_great_many_entries_are_refused() {
    let many = |each: &str, count| format!("R[]{{{}}}", each.repeat(count));
    assert_file_refused(format!("FTAX:0;{}", many("A[]{}", 30_000)), "20000 nodes");
    let nested = many(&many("A[]{}", 2000), 2000);
    assert_file_refused(format!("FTAX:0;{nested}"), "entries in its file");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_binary_level_opens_unless_a_length_in_it_is_wrong() {
    let (project, mut level) = (Project::new(), binary(plain()));
    project.write("exported.rgs", &level);
    assert!(project.game().args(["check", "exported.rgs"]).output().unwrap().status.success());
    level[8..12].fill(0xff);
    assert_file_refused(level, "cut short");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn nodes_in_a_loop_or_a_long_chain_are_refused() {
    let mut scene = plain();
    let mut parent = scene.graph.get_root();
    for _ in 0..100 {
        let link = PivotBuilder::new(at("Link", [0.0; 3])).build(&mut scene.graph).to_base();
        scene.graph.link_nodes(link, parent);
        parent = link;
    }
    assert_file_refused(text_of(scene), "64 nodes nested");
    let looped = text_of(plain()).replacen("Item0[Index<u32:1>", "Item0[Index<u32:0>", 1);
    assert_file_refused(looped, "do not make one tree");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_shape_or_a_place_that_is_no_number_is_refused_by_name() {
    for radius in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let level = with_body("Boulder", [9.0; 3], ColliderShape::ball(radius));
        assert_file_refused(level, "of \"Boulder\" has no size");
    }
    let level = with_body("Boulder", [7.25, 0.0, 0.0], ColliderShape::ball(1.0));
    assert_file_refused(level.replace("7.25", "NaN"), "\"Boulder\": its position");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn a_solver_that_would_never_finish_a_tick_is_refused() {
    let mut scene = plain();
    scene.graph.physics.integration_parameters.num_solver_iterations = 1 << 30;
    assert_file_refused(text_of(scene), "iterations");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn planets_of_absurd_detail_or_number_are_refused() {
    let fine = |detail: u32| {
        let mut planet = Planet::default();
        planet.detail = detail.into();
        planet
    };
    assert_file_refused(with_planets(1, fine(u32::MAX)), "\"Giant\": a level may have at most");
    assert_file_refused(with_planets(300, fine(64)), "facets on all its planets");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn bad_data_in_the_engines_own_nodes_is_refused() {
    let level = text_of(stock_nodes());
    // Each is a field, the text that its value starts after, and a new value.
    for (field, opening, value, expected) in [
        ("VertexBuffer[", "VertexCount<u32:", "30000", "\"Cube\" does not add up"),
        ("VertexBuffer[", "podarray:0; ", "4000; AAAAAAAA", "items have the wrong size"),
        ("GeometryBuffer[", "<data:", "AAAA", "\"Cube\" does not add up"),
        ("Name<str:\"Crate", "LocalScale[Value<vec3f32:", "100000; 1; 1", "\"Crate\": its scale"),
        ("Name<str:\"Crate", "LinVel[Value<vec3f32:", "0; 0; 1e30", "\"Crate\": its velocity"),
        ("ChunkSize[", "<vec2f32:", "NaN; 16", "of \"Ground\" has no size"),
        ("Restitution[", "<f32:", "1e30", "its friction or restitution"),
        ("TargetVel", "<f32:", "NaN", "its motor's target"),
        ("BlockSize[", "<vec2u32:", "0; 0", "\"Hill\" does not add up"),
        ("HeightMapSize[", "<vec2u32:", "30000; 30000", "points in all its terrains"),
        ("HeightMapSize[", "<vec2u32:", "3; 3", "the file is damaged"),
        ("SpawnRate", "<u32:", "2000000000", "particles alive at once"),
        ("LifeTime[", "<f32:", "NaN", "\"Sparks\": the engine cannot run it"),
        ("ZNear", "<f32:", "NaN", "\"Eyes\": the engine cannot run it"),
        ("LengthUnit", "<f32:", "-1", "length unit"),
    ] {
        let field = level.find(field).unwrap();
        let start = field + level[field..].find(opening).unwrap() + opening.len();
        let end = start + level[start..].find('>').unwrap();
        assert_file_refused([&level[..start], value, &level[end..]].concat(), expected);
    }
}

#[test]
fn the_engines_own_nodes_open_from_text_and_from_binary() {
    Log::enable_writing_to_stdout(false);
    let project = Project::new();
    for file in [text_of(stock_nodes()).into_bytes(), binary(stock_nodes())] {
        let level = project.write("stock.rgs", file);
        DataFolder::at(project.path("data")).loader().load(&level).unwrap();
    }
}

/// Panics when it is copied for the nth time. The engine's dry run makes the first copy, and our
/// own checks make the second.
#[derive(Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6a1f0c54-93b7-4d28-8e6a-c47d20b5f913")]
struct PanicsAtCopy(usize);

static CAUGHT_AT_EACH_COPY: Mutex<Vec<bool>> = Mutex::new(Vec::new());

impl ScriptTrait for PanicsAtCopy {}

impl Clone for PanicsAtCopy {
    fn clone(&self) -> Self {
        CAUGHT_AT_EACH_COPY.lock().unwrap().push(is_panic_caught());
        let copies = CAUGHT_AT_EACH_COPY.lock().unwrap().len();
        assert_ne!(copies, self.0, "as the test intends");
        Self(self.0)
    }
}

#[test]
fn a_panic_in_the_engine_is_an_error_and_our_own_is_a_crash() {
    let (project, engine) = (Project::new(), Executor::new(None));
    engine.serialization_context.script_constructors.add::<PanicsAtCopy>("PanicsAtCopy");
    let loader = LevelLoader::from(engine);
    let check = |copy| {
        let mut scene = floor(1.0);
        scene.graph.linear_iter_mut().next().unwrap().add_script(PanicsAtCopy(copy));
        let path = project.add_level("trap", scene);
        let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| loader.check(&path)));
        (outcome, std::mem::take(&mut *CAUGHT_AT_EACH_COPY.lock().unwrap()))
    };
    let (outcome, caught) = check(1);
    assert!(outcome.unwrap().unwrap_err().to_string().contains("trap.rgs: the file is damaged"));
    assert_eq!(caught, [true]);
    let (outcome, caught) = check(2);
    assert!(outcome.is_err() && !is_panic_caught());
    assert_eq!(caught, [true, false]);
}
