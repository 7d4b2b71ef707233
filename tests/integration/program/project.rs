//! A throwaway data folder with small levels in it, and the game started on it.

use super::*;
use fyrox::{
    asset::{Resource, untyped::ResourceKind},
    core::{Uuid, visitor::Visitor},
    material::Material,
    resource::texture::Texture,
    scene::{
        EnvironmentLightingSource, base::BaseBuilder, camera::CameraBuilder,
        collider::ColliderBuilder, pivot::PivotBuilder, rigidbody::RigidBodyBuilder,
        sprite::SpriteBuilder,
    },
    script::ScriptTrait,
};
use planetwalk_game::{rules::Spawn, save::Saves, settings::Settings};
use planetwalk_kit::{CharacterJumper, GravityBody};
use planetwalk_level::storage::UserFolders;
use planetwalk_tests::parts;
use std::process::Output;
use tempfile::TempDir;

/// The user's folders and log, inside a project.
pub const CONFIG: &str = "home";
pub const USER_DATA: &str = "home";
pub const LOG: &str = "home/planetwalk.log";

/// The resource id of `data/moon.png`.
pub const MOON: Uuid = Uuid::from_u128(7);

pub struct Project(TempDir);

impl Project {
    pub fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        fs::create_dir_all(project.path("data/levels")).unwrap();
        project
    }

    pub fn with(level: &str, scene: Scene) -> Self {
        let project = Self::new();
        project.add_level(level, scene);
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

    /// Fills the data folder with the game's own, for a test that changes it.
    pub fn copy_real_data(&self) {
        let mut waiting = vec![PathBuf::from("data")];
        while let Some(path) = waiting.pop() {
            match fs::read_dir(Path::new("..").join(&path)) {
                Ok(entries) => waiting.extend(entries.map(|it| path.join(it.unwrap().file_name()))),
                Err(_) => {
                    _ = self.write(
                        path.to_str().unwrap(),
                        fs::read(Path::new("..").join(&path)).unwrap(),
                    )
                }
            }
        }
    }

    pub fn add_level(&self, name: &str, scene: Scene) -> PathBuf {
        self.write(&format!("data/levels/{name}.rgs"), text_of(scene))
    }

    /// Adds a level whose sprite "Moon" uses `data/moon.png`, which is registered but not there.
    pub fn add_level_with_missing_texture(&self, name: &str) {
        let mut scene = plain();
        let mut material = Material::standard_sprite();
        material
            .bind("diffuseTexture", Resource::<Texture>::new_pending(MOON, ResourceKind::External));
        let sprite = SpriteBuilder::new(at("Moon", [0.0; 3]));
        sprite.with_material(Resource::new_embedded(material)).build(&mut scene.graph);
        self.add_level(name, scene);
        self.write("data/resources.registry", format!(r#"{{"{MOON}": "data/moon.png"}}"#));
    }

    pub fn saves(&self) -> (Saves, Settings, SavedProgress) {
        let [config, data, state] = [CONFIG, USER_DATA, USER_DATA].map(|it| self.path(it));
        Saves::load(Some(UserFolders { config, data, state }))
    }

    /// The game with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut game = self.game();
        game.args(arguments.split_whitespace());
        game
    }

    pub fn command_on(&self, desktop: &Desktop, arguments: &str) -> Command {
        let mut game = self.command(arguments);
        game.env("DISPLAY", &desktop.name);
        game
    }

    /// The game on this data, with no display and with a home folder of its own.
    pub fn game(&self) -> Command {
        let mut game = Command::new(env!("CARGO_BIN_EXE_watched"));
        game.current_dir(self.0.path());
        game.env("PLANETWALK_DATA", self.path("data")).env("HOME", self.path("home"));
        // Only Linux goes by `HOME`.
        game.env("PLANETWALK_HOME", self.path("home"));
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
            game.env_remove(name);
        }
        game
    }
}

/// The exit status, standard output and standard error.
pub fn outcome(game: &mut Command) -> (i32, String, String) {
    let Output { status, stdout, stderr } = game.output().unwrap();
    (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// Checks that the game succeeded, and returns its standard output.
#[track_caller]
pub fn printed(game: &mut Command) -> String {
    let (status, printed, said) = outcome(game);
    assert_eq!(status, 0, "{said}");
    printed
}

/// Checks that the game gave up with status 2, and returns what it said.
#[track_caller]
pub fn refusal(game: &mut Command) -> String {
    let (status, printed, said) = outcome(game);
    assert_eq!((status, &*printed), (2, ""), "{said}");
    said
}

pub fn text_of(mut scene: Scene) -> String {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_string()
}

pub fn at(name: &str, [x, y, z]: [f32; 3]) -> BaseBuilder {
    parts::base(name, parts::at(x, y, z))
}

/// Adds a node that only holds a script.
pub fn with_script(mut scene: Scene, name: &str, to: [f32; 3], script: impl ScriptTrait) -> Scene {
    PivotBuilder::new(at(name, to).with_script(script)).build(&mut scene.graph);
    scene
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

/// A level with no mistakes: a walker at the origin, on a floor too wide to leave by accident, and
/// a goal that is out of reach.
pub fn plain() -> Scene {
    let scene = with_walker(floor(2000.0), [0.0; 3], RigidbodyWalker::default());
    let scene = with_script(scene, "Spawn", [0.0; 3], Spawn::default());
    with_script(scene, "Goal", [900.0, 0.0, -900.0], Goal::default())
}
