//! The docs' snippets, word for word, and what they do.

use super::minimal;
use fyrox::{
    core::{
        algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::input::InputState,
    event::ElementState,
    graph::SceneGraph,
    keyboard::KeyCode,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::{Scene, node::Node},
    script::{ScriptContext, ScriptTrait},
};
use planetwalk_kit::{
    Axis, Character, CharacterEvent, CharacterMut, Command, Driver, KitPlugin, MovingPlatform,
    PowerEffect, Powered, RigidbodyWalker, SceneEvent, Switch, scene_events, set_switch,
};
use planetwalk_tests::{Sim, parts};
use std::{error::Error, path::PathBuf};

fn example() -> (Scene, Handle<Node>) {
    let scene = minimal::scene();
    let player = scene.graph.find_by_name_from_root("Player").unwrap().0;
    (scene, player)
}

#[test]
fn the_example_has_no_mistakes_and_its_planet_can_be_walked_round() {
    let (scene, player) = example();
    let mut sim = Sim::with(scene, |executor| {
        executor.add_plugin(planetwalk_kit::KitPlugin::default());
    });
    sim.drive(player, Command { right: Axis::FULL, ..Command::default() }, 380);
    let character = sim.character(player);
    assert!(character.is_grounded() && character.up().y < -0.99, "{}", character.up());
    assert_eq!(planetwalk_kit::problems(sim.graph()), []);
}

#[derive(Clone, Debug, Visit, Reflect)]
struct OwnInput;

impl Plugin for OwnInput {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let is_down = |key| context.input_state.is_key_down(key);
        let command = Command {
            forward: Axis::new(if is_down(KeyCode::KeyI) { 1.0 } else { 0.0 }),
            jump: is_down(KeyCode::KeyK),
            ..Command::default()
        };
        for scene in context.scenes.iter_mut() {
            let player = Character::all(&scene.graph).find(Character::is_player);
            let player = player.map(|player| player.node()).unwrap_or_default();
            if let Some(mut player) = CharacterMut::of(&mut scene.graph, player) {
                player.drive(command);
            }
        }
        Ok(())
    }
}

/// Runs [`OwnInput`] as if I were down.
#[derive(Clone, Debug, Visit, Reflect)]
struct KeyHeld;

impl Plugin for KeyHeld {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let mut input = InputState::default();
        input.keyboard.keys.insert(KeyCode::KeyI.into(), ElementState::Pressed);
        context.input_state = Box::leak(Box::new(input));
        OwnInput.update(context)
    }
}

#[test]
fn a_game_gives_the_player_its_own_commands() {
    let (scene, player) = example();
    let mut sim = Sim::with(scene, |executor| {
        executor.add_plugin(KeyHeld);
        executor.add_plugin(KitPlugin::without_input());
    });
    sim.run(40);
    assert!(sim.character(player).feet().z > 2.0);
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7f0c3a52-1d94-4e6b-a8c7-52b9e0d41f36")]
struct Mortal {
    health: f32,
}

impl ScriptTrait for Mortal {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let events = Character::of(&ctx.scene.graph, ctx.handle).map_or(&[][..], |it| it.events());
        for event in events {
            if let CharacterEvent::Landed { speed } = event {
                self.health -= (speed - 10.0).max(0.0);
            }
        }
        Ok(())
    }
}

#[test]
fn a_script_hears_of_a_hard_landing_once() {
    let (mut scene, player) = example();
    scene.graph[player].add_script(Mortal { health: 100.0 });
    // A fall of 20 m ends at 19.8 m/s.
    scene.graph[player].set_position(Vector3::y() * 30.0);
    let mut sim = Sim::new(scene);
    sim.run(180);
    let health = sim.graph()[player].try_get_script::<Mortal>().unwrap().health;
    assert!((health - 90.2).abs() < 0.3, "{health}");
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c2e85b17-64fa-4d03-9b3e-8a1d7c50e942")]
struct Marcher {
    fall: f32,
}

impl ScriptTrait for Marcher {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let Some(me) = Character::of(&ctx.scene.graph, ctx.handle) else { return Ok(()) };
        self.fall += me.gravity().norm() * ctx.dt;
        let velocity = me.forward() * 3.0 - me.up() * self.fall;
        if let Some(mut me) = CharacterMut::of(&mut ctx.scene.graph, ctx.handle) {
            // The outcome also says what it ran into.
            if me.move_by(velocity * ctx.dt).is_grounded {
                self.fall = 0.0;
            }
        }
        Ok(())
    }
}

#[test]
fn a_script_moves_a_character_by_itself() {
    let (mut scene, player) = example();
    *scene.graph[player].try_get_script_mut::<RigidbodyWalker>().unwrap().driver = Driver::Moves;
    scene.graph[player].add_script(Marcher { fall: 0.0 });
    let mut sim = Sim::new(scene);
    sim.run(60);
    let feet = sim.character(player).feet();
    // Its centre goes 3 m, round a circle of 11 m.
    assert!((feet.z - 2.69).abs() < 0.1 && (feet.norm() - 10.0).abs() < 0.1, "{feet}");
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d1b7e38-92c4-4f0a-b6e1-3c87a4f0d259")]
struct SendBack {
    lever: Handle<Node>,
}

impl ScriptTrait for SendBack {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let arrival = SceneEvent::MoverArrived { mover: ctx.handle, stop: 1 };
        if scene_events(&ctx.scene.graph).contains(&arrival) {
            set_switch(&mut ctx.scene.graph, self.lever, false);
        }
        Ok(())
    }
}

#[test]
fn a_script_sends_a_lift_back_when_it_arrives() {
    let (mut scene, _) = example();
    let [lever, lift] =
        [(); 2].map(|()| parts::pivot(&mut scene.graph, "", parts::at(50., 0., 0.)));
    scene.graph[lever].add_script(Switch::default());
    let (by, effect) = (vec![lever].into(), PowerEffect::Travel.into());
    scene.graph[lift].add_script(Powered { by, effect, ..Default::default() });
    scene.graph[lift].add_script(MovingPlatform { distance: 0.3.into(), ..Default::default() });
    scene.graph[lift].add_script(SendBack { lever });
    let mut sim = Sim::new(scene);
    sim.run(1);
    set_switch(sim.graph(), lever, true);
    for x in [50.3, 50.0] {
        sim.run(62);
        assert!((parts::position(sim.graph(), lift).x - x).abs() < 0.03);
    }
}

#[test]
fn the_block_out_saves_a_level_with_no_mistakes() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let path = &folder.path().join("blockout.rgs");

    use fyrox::{core::visitor::Visitor, engine::executor::Executor};
    use planetwalk_game::build::{self, Builder, Vec3, sky::SkyBuilder, upright};

    let mut engine = Executor::new(None);
    engine.add_plugin(planetwalk_game::GamePlugin::default());
    engine.add_plugin(planetwalk_kit::KitPlugin::default());
    let resources = &engine.resource_manager;
    executor::DataFolder::find()?.mount(resources);

    let (mut scene, toward_sun) = (build::empty_level(), Vec3::new(1.0, 1.0, 0.0));
    SkyBuilder::new(&mut scene.graph, resources).night(toward_sun);
    let mut add = Builder { scene: &mut scene, resources };
    add.sun(toward_sun)?;
    add.planet(Vec3::zeros())?;
    let start = upright(Vec3::y() * 21.0, Vec3::y(), Vec3::z());
    add.spawn(start)?;
    add.walker(start)?;
    add.goal(upright(Vec3::z() * 21.0, Vec3::z(), Vec3::y()))?;

    let mut file = Visitor::new();
    scene.save("Scene", &mut file)?;
    file.save_ascii_to_file(path)?;

    let mistakes = executor::DataFolder::find()?.loader().check(path)?;
    assert!(mistakes.is_empty(), "{mistakes:?}");
    Ok(())
}

#[expect(dead_code, reason = "it only has to compile")]
fn replaying(data: executor::DataFolder, path: PathBuf) -> Result<(), Box<dyn Error>> {
    use planetwalk_game::{Trial, replay::Replay};

    let stored = Replay::load("run.replay")?;
    let mut trial = Trial::start(data.loader().load(&path)?);
    trial.play(stored.commands()); // or `tick(command)`, reading `graph()` and `progress()` in between
    assert_eq!(stored.first_difference(&trial.replay()), None);
    Ok(())
}
