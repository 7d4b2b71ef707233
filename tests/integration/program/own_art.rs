//! A project with a designer's own art in it, and a level that uses all of that.

use super::*;
use fyrox::{
    asset::{Resource, TypedResourceData, untyped::ResourceKind},
    core::Uuid,
    scene::{node::Node, rigidbody::RigidBodyBuilder},
};
use planetwalk_game::{
    build::{self, ImportedModel, ModelKind},
    rules::{LevelInfo, Music, Spawn},
};
use planetwalk_kit::{GravityField, Sky};

/// The files of `fixtures/own_art`. Each is in `data/art`, with its number here as its id.
const FILES: [&str; 6] =
    ["moon.gltf", "moon.bin", "moon skin.png", "steps.gltf", "panorama.png", "tune.wav"];

pub fn id_of(file: &str) -> Uuid {
    Uuid::from_u128(100 + FILES.iter().position(|it| *it == file).unwrap() as u128)
}

pub fn art_file(name: &str) -> Vec<u8> {
    fs::read(Path::new("fixtures/own_art").join(name)).unwrap()
}

pub fn reference<T: TypedResourceData>(id: Uuid) -> Option<Resource<T>> {
    Some(Resource::new_pending(id, ResourceKind::External))
}

impl Project {
    /// With the game's own data, the art, and the level "moon".
    pub fn with_own_art() -> Self {
        let project = Self::new();
        project.copy_real_data();
        for name in FILES {
            project.add_resource(&format!("data/art/{name}"), id_of(name), art_file(name));
        }
        project.add_level("moon", moon_level());
        project
    }

    pub fn add_resource(&self, path: &str, id: Uuid, contents: impl AsRef<[u8]>) {
        self.write(path, contents);
        self.write(&format!("{path}.meta"), format!("(resource_id: \"{id}\")"));
    }

    /// Replaces some text in a file.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(path)).unwrap();
        assert!(text.contains(old), "{path} lacks {old}");
        self.write(path, text.replace(old, new));
    }
}

pub fn add_model(scene: &mut Scene, file: &str, to: [f32; 3], kind: ModelKind, size: f32) {
    let mut model = ImportedModel::default();
    model.model.set_value_and_mark_modified(reference(id_of(file)));
    model.kind.set_value_and_mark_modified(kind);
    model.size.set_value_and_mark_modified(size);
    let mut base = at(file, to).with_script(model);
    if kind != ModelKind::Prop {
        base = base.with_script(GravityField::default());
    }
    RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build(&mut scene.graph);
}

/// A red moon, 20 m wide, under a green and blue panorama. The goal is a short walk ahead.
pub fn moon_level() -> Scene {
    let mut scene = build::empty_level();
    add_model(&mut scene, "moon.gltf", [0.0, -10.1, 0.0], ModelKind::RoundPlanet, 20.0);
    add_model(&mut scene, "steps.gltf", [0.0, -24.0, 0.0], ModelKind::Prop, 4.0);
    let mut sky = Sky::new(at("Sky", [0.0; 3]), None);
    sky.panorama.set_value_and_mark_modified(reference(id_of("panorama.png")));
    scene.graph.add_node(Node::new(sky));
    let mut music = Music::default();
    music.file.set_value_and_mark_modified(reference(id_of("tune.wav")));
    let info = LevelInfo { title: "Red moon".to_owned().into(), ..LevelInfo::default() };
    let scene = with_script(with_script(scene, "Music", [0.0; 3], music), "Info", [0.0; 3], info);
    let scene = with_walker(scene, [0.0; 3], RigidbodyWalker::default());
    let scene = with_script(scene, "Spawn", [0.0; 3], Spawn::default());
    with_script(scene, "Goal", [0.0, -3.0, 7.0], Goal::default())
}

/// The shares of a picture that are mostly red, mostly green and mostly blue.
pub fn colour_shares(png: &[u8]) -> [f32; 3] {
    let picture = image::load_from_memory(png).unwrap().into_rgb8();
    [0, 1, 2].map(|channel| {
        let is_it = |pixel: &&image::Rgb<u8>| {
            let own = u16::from(pixel[channel]);
            own > 40 && own > pixel.0.iter().map(|&it| u16::from(it)).sum::<u16>() - own
        };
        picture.pixels().filter(is_it).count() as f32 / picture.pixels().len() as f32
    })
}
