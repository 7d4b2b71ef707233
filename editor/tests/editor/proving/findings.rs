use super::*;
use fyrox::{
    asset::Resource,
    core::{TypeUuidProvider, algebra::Matrix4, futures::executor::block_on},
    gui::{
        message::{ButtonState, KeyCode, KeyboardModifiers, OsEvent},
        widget::WidgetMessage,
    },
    resource::model::{Model, ModelResourceExtension},
    scene::mesh::{
        MeshBuilder,
        surface::{Surface, SurfaceData},
    },
};
use fyroxed_base::scene::commands::graph::DeleteSubGraphCommand;
use planetwalk_kit::{GravityBody, MovingPlatform, Spin};

#[test]
fn the_findings_follow_edits_and_a_click_selects_the_node() {
    let mut scene = sound();
    marker(&mut scene, at("Lift", [5.0, 1.0, 0.0]), MovingPlatform::default());
    let bench = Bench::with_level(scene);
    assert_eq!(bench.summary(), "1 mistake");
    assert!(bench.label("Lift: ").unwrap().contains("Fix: "));

    let (lift, goal) = (bench.node("Lift"), bench.node("Goal"));
    bench.with(move |editor| editor.message_sender.do_command(DeleteSubGraphCommand::new(goal)));
    assert_eq!(bench.summary(), "2 mistakes");
    bench.undo();
    assert_eq!(bench.summary(), "1 mistake");
    bench.click("Select Lift");
    assert_eq!(bench.selection(), [lift]);
}

#[test]
fn each_fix_is_one_undoable_step_that_survives_a_reload() {
    let mut scene = deserted();
    marker(&mut scene, at("Player", [0.0; 3]), RigidbodyWalker::default());
    let slab = || ColliderShape::cuboid(1.0, 0.1, 1.0);
    let lift = at("Lift", [5.0, 1.0, 0.0]).with_script(MovingPlatform::default());
    body(&mut scene, lift, RigidBodyType::Static, slab());
    let barrel = at("Barrel", [-5.0, 1.0, 0.0]).with_script(GravityBody::default());
    body(&mut scene, barrel, RigidBodyType::Static, slab());
    let cube = SurfaceData::make_cube(Matrix4::identity());
    let cube = Surface::new(Resource::new_embedded(cube));
    MeshBuilder::new(at("Raft", [0.0, 1.0, 5.0]).with_script(MovingPlatform::default()))
        .with_surfaces(vec![cube])
        .build(&mut scene.graph);
    let bench = Bench::with_level(scene);
    let first = bench.summary();

    // A body, a capsule and a camera; a body and a collider; two body types.
    let fixes = [
        "Fix Player",
        "Fix Player",
        "Fix Player",
        "Fix Raft",
        "Fix Raft",
        "Fix Lift",
        "Fix Barrel",
    ];
    for fix in fixes {
        bench.click(fix);
        bench.summary();
    }
    assert_eq!(bench.summary(), "No mistakes");
    fixes.iter().for_each(|_| bench.undo());
    assert_eq!(bench.summary(), first);
    fixes.iter().for_each(|_| bench.redo());
    bench.save_and_reload(LEVEL);
    assert_eq!(bench.summary(), "No mistakes");
    assert_eq!(bench.place("Raft shape"), Vec3::new(0.0, 1.0, 5.0));
}

#[test]
fn keys_still_work_when_the_fix_button_that_had_the_focus_has_gone() {
    let mut scene = sound();
    let lift = at("Lift", [5.0, 1.0, 0.0]).with_script(MovingPlatform::default());
    body(&mut scene, lift, RigidBodyType::Static, ColliderShape::cuboid(1.0, 0.1, 1.0));
    let bench = Bench::with_level(scene);
    bench.set("Fix Lift", WidgetMessage::Focus);
    bench.click("Fix Lift");
    assert_eq!(bench.summary(), "No mistakes");
    bench.input(OsEvent::KeyboardModifiers(KeyboardModifiers {
        control: true,
        ..Default::default()
    }));
    let (button, state) = (KeyCode::KeyZ, ButtonState::Pressed);
    bench.input(OsEvent::KeyboardInput { button, state, text: String::new() });
    assert_eq!(bench.summary(), "1 mistake");
}

#[test]
fn a_node_of_a_prefab_is_given_a_body_above_it_that_takes_its_scripts() {
    const PREFAB: &str = "data/prefabs/raft.rgs";
    let bench = Bench::with_level(sound());
    let (mut prefab, mut file) = (Scene::new(), Visitor::new());
    let shuttle = MovingPlatform { distance: 7.25.into(), ..Default::default() };
    let cube = Surface::new(Resource::new_embedded(SurfaceData::make_cube(Matrix4::identity())));
    MeshBuilder::new(at("Raft", [0.0, 1.0, 5.0]).with_script(shuttle))
        .with_surfaces(vec![cube])
        .build(&mut prefab.graph);
    prefab.save("Scene", &mut file).unwrap();
    file.save_ascii_to_file(PREFAB).unwrap();
    bench.with(|editor| {
        let model = block_on(editor.engine.resource_manager.request::<Model>(PREFAB)).unwrap();
        let (scene, root) = (game_scene(editor).scene, game_scene(editor).scene_content_root);
        let instance = model.instantiate(&mut editor.engine.scenes[scene]);
        editor.engine.scenes[scene].graph.link_nodes(instance, root);
    });
    bench.save_and_reload(LEVEL);
    assert_eq!(bench.summary(), "1 mistake");

    for fix in ["a body", "a collider"] {
        bench.one_step(fix, || bench.click("Fix Raft"));
        bench.summary();
    }
    bench.check_it_survives_a_reload();
    assert_eq!(bench.summary(), "No mistakes");
    let raft = bench.node("Raft");
    let distance = bench.graph(move |graph, _| {
        assert_eq!(graph[graph[raft].children()[0]].global_position(), Vec3::new(0.0, 1.0, 5.0));
        *graph[raft].try_get_script::<MovingPlatform>().unwrap().distance
    });
    assert_eq!(distance, 7.25);
}

#[test]
fn a_script_that_the_loader_dropped_is_listed_until_the_file_loses_it_too() {
    let mut scene = sound();
    marker(&mut scene, at("Wheel", [5.0, 1.0, 0.0]), Spin::default());
    let bench = Bench::with_level(scene);
    let unknown = "00000000-0000-0000-0000-000000000007";
    let text = bench.saved().replace(&Spin::type_uuid().to_string(), unknown);
    fs::write("data/levels/odd.rgs", text).unwrap();
    bench.load("data/levels/odd.rgs");
    assert_eq!(bench.summary(), "1 mistake");
    assert!(bench.label("Wheel: ").unwrap().contains(unknown));
    bench.save_and_reload("data/levels/odd.rgs");
    assert_eq!(bench.summary(), "No mistakes");
}

#[test]
fn a_prefab_needs_no_player_spawn_or_goal() {
    assert_eq!(Bench(Desk::open("data/prefabs/ledge.rgs")).summary(), "No mistakes");
}
