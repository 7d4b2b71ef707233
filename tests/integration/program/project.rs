//! A throwaway data folder with small levels in it, and the game started on it.

use fyrox::{
    core::{algebra::Vector3, visitor::Visitor},
    scene::{
        EnvironmentLightingSource, Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use planetwalk_game::rules::{Goal, Spawn};
use planetwalk_kit::{CharacterJumper, GravityBody, RigidbodyWalker};
use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};
use tempfile::TempDir;

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::create_dir_all(project.path("data/levels")).unwrap();
        project
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn add_level(&self, name: &str, scene: Scene) -> PathBuf {
        self.write(&format!("data/levels/{name}.rgs"), text_of(scene))
    }

    /// The game on this data, with no display and with a home folder of its own.
    pub fn game(&self) -> Command {
        let mut game = Command::new(env!("CARGO_BIN_EXE_watched"));
        game.current_dir(self.0.path())
            .env("PLANETWALK_DATA", self.path("data"))
            .env("HOME", self.path("home"))
            .env_remove("XDG_CONFIG_HOME")
            .env_remove("XDG_STATE_HOME")
            .env_remove("XDG_DATA_HOME")
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        game
    }
}

/// Checks that the game gave up with status 2, and returns what it said.
#[track_caller]
pub fn refusal(game: &mut Command) -> String {
    let Output { status, stdout, stderr } = game.output().unwrap();
    let said = String::from_utf8(stderr).unwrap();
    assert_eq!(status.code(), Some(2), "{said}");
    assert_eq!(String::from_utf8_lossy(&stdout), "");
    said
}

pub fn text_of(mut scene: Scene) -> String {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

pub fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

pub fn add_body(scene: &mut Scene, base: BaseBuilder, kind: RigidBodyType, shape: ColliderShape) {
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape);
    RigidBodyBuilder::new(base.with_child(collider.build(&mut scene.graph)))
        .with_body_type(kind)
        .build(&mut scene.graph);
}

/// A square floor this many metres across, with its top at the origin.
pub fn floor(width: f32) -> Scene {
    let mut scene = Scene::new();
    // Light from a skybox is most of a frame's cost under software rendering.
    scene.set_skybox(None);
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    let slab = ColliderShape::cuboid(width / 2.0, 0.5, width / 2.0);
    let base = at("Floor", [0.0, -0.5, 0.0]);
    add_body(&mut scene, base, RigidBodyType::Static, slab);
    scene
}

pub fn with_walker(scene: Scene, feet: [f32; 3], walker: RigidbodyWalker) -> Scene {
    let base = at("Player", feet).with_script(walker);
    let base = base.with_script(GravityBody::default());
    with_player(scene, base, RigidBodyType::Dynamic)
}

pub fn with_jumper(scene: Scene, feet: [f32; 3]) -> Scene {
    let base = at("Player", feet).with_script(CharacterJumper::default());
    with_player(scene, base, RigidBodyType::KinematicPositionBased)
}

fn with_player(mut scene: Scene, base: BaseBuilder, kind: RigidBodyType) -> Scene {
    let camera = CameraBuilder::new(at("Eyes", [0.0, 1.64, 0.0])).build(&mut scene.graph);
    let capsule = ColliderShape::capsule(Vector3::y() * 0.5, Vector3::y() * 1.5, 0.5);
    add_body(&mut scene, base.with_child(camera), kind, capsule);
    scene
}

/// A level with no mistakes: a walker at the origin, on a floor too wide to leave by accident, and a
/// goal that is out of reach.
pub fn plain() -> Scene {
    let mut scene = with_walker(floor(2000.0), [0.0; 3], RigidbodyWalker::default());
    PivotBuilder::new(at("Spawn", [0.0; 3]).with_script(Spawn::default())).build(&mut scene.graph);
    let goal = at("Goal", [900.0, 0.0, -900.0]).with_script(Goal::default());
    PivotBuilder::new(goal).build(&mut scene.graph);
    scene
}
