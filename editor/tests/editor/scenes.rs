//! Small scenes for the tests of the Level panel.

use fyrox::{
    asset::Resource,
    core::{algebra::Matrix4, visitor::Visitor},
    scene::{
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        mesh::{
            MeshBuilder,
            surface::{Surface, SurfaceData},
        },
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
};
use planetwalk_game::{
    build,
    rules::{Goal, Spawn},
};
use planetwalk_kit::{MovingPlatform, RigidbodyWalker};
use planetwalk_kit_editor::prelude::*;

pub fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

pub fn pivot(scene: &mut Scene, base: BaseBuilder) -> Handle<Node> {
    PivotBuilder::new(base).build(&mut scene.graph).to_base()
}

pub fn named(scene: &Scene, name: &str) -> Handle<Node> {
    scene.graph.find_by_name_from_root(name).unwrap().0
}

pub fn cube(scene: &mut Scene, base: BaseBuilder) -> Handle<Node> {
    let cube = Surface::new(Resource::new_embedded(SurfaceData::make_cube(Matrix4::identity())));
    MeshBuilder::new(base).with_surfaces(vec![cube]).build(&mut scene.graph).to_base()
}

fn body(
    scene: &mut Scene,
    base: BaseBuilder,
    kind: RigidBodyType,
    shape: ColliderShape,
) -> Handle<Node> {
    let collider =
        ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(&mut scene.graph);
    let body = RigidBodyBuilder::new(base.with_child(collider)).with_body_type(kind);
    body.build(&mut scene.graph).to_base()
}

pub fn platform(scene: &mut Scene, base: BaseBuilder, kind: RigidBodyType) -> Handle<Node> {
    body(scene, base, kind, ColliderShape::cuboid(1.5, 0.1, 1.5))
}

/// A platform with a cube to click.
pub fn visible_body(scene: &mut Scene, base: BaseBuilder, kind: RigidBodyType) -> Handle<Node> {
    let looks = cube(scene, BaseBuilder::new());
    platform(scene, base.with_child(looks), kind)
}

pub fn character(scene: &mut Scene, base: BaseBuilder) {
    let capsule = ColliderShape::capsule(Vec3::y() * 0.5, Vec3::y() * 1.5, 0.5);
    body(scene, base, RigidBodyType::Dynamic, capsule);
}

/// Goes back and forth along X, at 1 m/s.
pub fn shuttle(distance: f32) -> MovingPlatform {
    MovingPlatform { velocity: Vec3::x().into(), distance: distance.into(), ..Default::default() }
}

/// The floor's top is at the origin.
pub fn with_floor(mut scene: Scene) -> Scene {
    let slab = ColliderShape::cuboid(50.0, 0.5, 50.0);
    body(&mut scene, at("Floor", [0.0, -0.5, 0.0]), RigidBodyType::Static, slab);
    scene
}

pub fn level_without_player() -> Scene {
    let mut scene = with_floor(build::empty_level());
    pivot(&mut scene, at("Spawn", [0.0; 3]).with_script(Spawn::default()));
    pivot(&mut scene, at("Goal", [0.0, 0.0, 12.0]).with_script(Goal::default()));
    scene
}

pub fn valid_level() -> Scene {
    let mut scene = level_without_player();
    let camera = CameraBuilder::new(at("Eyes", [0.0, 1.6, 0.0])).build(&mut scene.graph);
    let player = at("Player", [0.0; 3]).with_script(RigidbodyWalker::default()).with_child(camera);
    character(&mut scene, player);
    scene
}

pub fn save(mut scene: Scene, path: &str) {
    let mut file = Visitor::new();
    scene.save("Scene", &mut file).unwrap();
    file.save_ascii_to_file(path).unwrap();
}
