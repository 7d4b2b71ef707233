//! The kit's recipes, word for word, and what they do. They use only what is public.

use super::minimal;
use fyrox::{
    core::{
        algebra::{Point3, UnitQuaternion, Vector3},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{Scene, base::BaseBuilder, camera::CameraBuilder, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use planetwalk_kit::{
    Axis, Character, CharacterEvent, CharacterMut, Command, Headless, SavedState, drawn_pose,
};
use std::{env, error::Error, fs, process};

fn example() -> (Scene, Handle<Node>) {
    let scene = minimal::scene();
    let player = scene.graph.find_by_name_from_root("Player").unwrap().0;
    (scene, player)
}

fn standing(script: impl ScriptTrait) -> (Headless, Handle<Node>) {
    let (mut scene, player) = example();
    scene.graph[player].add_script(script);
    let mut game = Headless::new(scene);
    game.step(20);
    (game, player)
}

fn feet(game: &mut Headless, player: Handle<Node>) -> Vector3<f32> {
    Character::of(game.graph(), player).unwrap().feet()
}

/// The greatest height over the planet, when the jump key is down in the ticks that `is_down` says.
fn highest(script: impl ScriptTrait, is_down: impl Fn(u32) -> bool) -> f32 {
    let (mut game, player) = standing(script);
    let mut tick = |tick| {
        game.drive(player, Command { jump: is_down(tick), ..Command::default() }, 1);
        feet(&mut game, player).norm() - 10.0
    };
    (0..400).map(&mut tick).fold(0.0, f32::max)
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a3e51c7-0b62-4d18-8f47-6c2d90e1b5a3")]
struct DoubleJump {
    is_down: bool,
    has_spare: bool,
}

impl ScriptTrait for DoubleJump {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(me) = Character::of(&ctx.scene.graph, ctx.handle) else { return Ok(()) };
        let was_down = std::mem::replace(&mut self.is_down, me.last_command().jump);
        let is_unused = self.is_down && !was_down && !me.events().contains(&CharacterEvent::Jumped);
        self.has_spare |= me.is_grounded();
        if is_unused
            && std::mem::take(&mut self.has_spare)
            && let Some(mut me) = CharacterMut::of(&mut ctx.scene.graph, ctx.handle)
        {
            me.jump(6.0);
        }
        Ok(())
    }
}

#[test]
fn a_double_jump_has_one_jump_more() {
    let heights = [&[0][..], &[0, 38], &[0, 38, 75]]
        .map(|presses| highest(DoubleJump::default(), |tick| presses.contains(&tick)));
    for (height, expected) in heights.into_iter().zip([2.0, 3.84, 3.84]) {
        assert!((height - expected).abs() < 0.05, "{heights:?}");
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "41d8f6b2-75ac-4e39-b0d4-e87a1c3f9625")]
struct Dash {
    cooldown: f32,
}

impl ScriptTrait for Dash {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(me) = Character::of(&ctx.scene.graph, ctx.handle) else { return Ok(()) };
        let (wants_dash, ahead) = (me.last_command().sprint, me.forward());
        self.cooldown -= ctx.dt;
        if wants_dash
            && self.cooldown <= 0.0
            && let Some(mut me) = CharacterMut::of(&mut ctx.scene.graph, ctx.handle)
        {
            me.add_velocity(ahead * 15.0);
            self.cooldown = 2.0;
        }
        Ok(())
    }
}

#[test]
fn a_dash_carries_along_the_ground() {
    let (mut game, player) = standing(Dash::default());
    CharacterMut::of(game.graph(), player).unwrap().face(Vector3::x());
    game.drive(player, Command { sprint: true, ..Command::default() }, 90);
    // 15 m/s skids 5.6 m.
    let gone = 10.0 * feet(&mut game, player).angle(&Vector3::y());
    assert!((gone - 5.6).abs() < 0.3, "{gone}");
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e60b24d9-3f81-47c5-92ae-0d5b7a8c1f43")]
struct Jetpack {
    fuel: f32,
}

impl ScriptTrait for Jetpack {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(me) = Character::of(&ctx.scene.graph, ctx.handle) else { return Ok(()) };
        let (is_firing, thrust) = (me.last_command().jump, me.up() * 14.0);
        self.fuel = if me.is_grounded() { 2.0 } else { self.fuel };
        if is_firing
            && self.fuel > 0.0
            && let Some(mut me) = CharacterMut::of(&mut ctx.scene.graph, ctx.handle)
        {
            me.add_velocity(thrust * ctx.dt);
            self.fuel -= ctx.dt;
        }
        Ok(())
    }
}

#[test]
fn a_jetpack_climbs_until_its_fuel_is_gone() {
    // Two seconds at 4.2 m/s² from 6.26 m/s rise 20.9 m, and the speed then is worth 11 m.
    let height = highest(Jetpack::default(), |_| true);
    assert!((height - 31.9).abs() < 0.6, "{height}");
}

fn follow(graph: &mut Graph, player: Handle<Node>, camera: Handle<Node>, share: f32) -> Option<()> {
    let body = drawn_pose(graph, player, share)?;
    let pitch = Character::of(graph, player)?.pitch().to_radians();
    let rotation = body.rotation * UnitQuaternion::from_euler_angles(0.3 - pitch, 0.0, 0.0);
    let head = body * Point3::new(0.0, 1.6, 0.0);
    let transform = graph[camera].local_transform_mut();
    transform.set_position(head.coords - rotation * Vector3::z() * 6.0).set_rotation(rotation);
    graph.update_hierarchical_data_for_descendants(camera);
    Some(())
}

#[test]
fn a_third_person_camera_stays_behind_and_above_under_the_planet() {
    let (mut scene, player) = example();
    let camera = CameraBuilder::new(BaseBuilder::new()).build(&mut scene.graph).to_base();
    let mut game = Headless::new(scene);
    game.drive(player, Command { right: Axis::FULL, ..Command::default() }, 380);
    follow(game.graph(), player, camera, 1.0).unwrap();
    let (feet, camera) = (feet(&mut game, player), &game.graph()[camera]);
    let to_head = feet + feet.normalize() * 1.6 - camera.global_position();
    assert!(camera.global_position().y < -13.0 && camera.up_vector().y < -0.9);
    assert!((to_head - camera.look_vector() * 6.0).norm() < 0.01, "{to_head}");
}

fn quick_save(graph: &mut Graph) -> Result<String, Box<dyn Error>> {
    Ok(ron::to_string(&SavedState::of(graph))?)
}

fn quick_load(graph: &mut Graph, text: &str) -> Result<(), Box<dyn Error>> {
    Ok(ron::from_str::<SavedState>(text)?.restore(graph)?)
}

#[test]
fn a_quick_load_goes_back_to_the_middle_of_a_jump() -> Result<(), Box<dyn Error>> {
    let (scene, player) = example();
    let (mut game, leap) =
        (Headless::new(scene), Command { forward: Axis::FULL, jump: true, ..Command::default() });
    game.step(20);
    game.drive(player, leap, 20);
    let text = quick_save(game.graph())?;
    let mut ends = Vec::new();
    for _ in 0..2 {
        game.drive(player, leap, 100);
        ends.push(feet(&mut game, player));
        quick_load(game.graph(), &text)?;
        assert!(feet(&mut game, player).norm() > 11.0);
    }
    assert_eq!(ends[0], ends[1]);
    Ok(())
}

#[test]
fn a_test_steps_a_scene_with_no_window() {
    let (scene, player) = example();
    let mut game = Headless::new(scene); // or `Headless::load(path, |it| it.add_plugin(YourGame))?`
    game.drive(player, Command { right: Axis::FULL, ..Command::default() }, 380);
    assert!(Character::of(game.graph(), player).unwrap().up().y < -0.99);
}

/// A load reads `data` in the working folder, so this runs again in a process and a folder of its own.
#[test]
fn a_test_loads_a_scene_file_or_is_told_which_file_it_cannot() -> Result<(), Box<dyn Error>> {
    const IS_CHILD: &str = "PLANETWALK_TEST_CHILD";
    if env::var_os(IS_CHILD).is_none() {
        let (folder, mut child) =
            (tempfile::tempdir()?, process::Command::new(env::current_exe()?));
        let output = child
            .arg("a_test_loads_a_scene_file")
            .env(IS_CHILD, "1")
            .current_dir(&folder)
            .output()?;
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success() && said.contains("1 passed"), "{said}");
        return Ok(());
    }
    let ((mut scene, player), mut file) = (example(), Visitor::new());
    scene.save("Scene", &mut file)?;
    fs::create_dir("data")?;
    file.save_ascii_to_file("data/planet.rgs")?;
    let mut game = Headless::load("data/planet.rgs", |_| {})?;
    game.drive(player, Command { right: Axis::FULL, ..Command::default() }, 380);
    assert!(feet(&mut game, player).y < -9.9);
    let error = Headless::load("data/moon.rgs", |_| {}).unwrap_err();
    assert!(error.to_string().contains("data/moon.rgs"), "{error}");
    Ok(())
}
