//! A level of the engine's own kinds of node.

use super::*;
use fyrox::{
    core::algebra::{Matrix4, Vector2},
    scene::{
        base::BaseBuilder,
        collider::GeometrySource,
        joint::JointBuilder,
        light::{BaseLightBuilder, point::PointLightBuilder},
        mesh::{
            MeshBuilder,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        particle_system::{
            ParticleSystemBuilder,
            emitter::{base::BaseEmitterBuilder, sphere::SphereEmitterBuilder},
        },
        sound::SoundBuilder,
        sprite::SpriteBuilder,
        terrain::TerrainBuilder,
    },
};

/// What the editor's Create menu adds, with its data inside the level's file.
pub fn stock_nodes() -> Scene {
    let mut scene = plain();
    let graph = &mut scene.graph;
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    let cube = MeshBuilder::new(at("Cube", [0.0, 0.5, 1.2]))
        .with_surfaces(vec![SurfaceBuilder::new(cube).build()]);
    let cube = GeometrySource(cube.build(graph).to_base());
    let hill = TerrainBuilder::new(at("Hill", [0.0; 3]))
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        .with_height_map_size(Vector2::repeat(11))
        .with_mask_size(Vector2::repeat(4));
    let hill = GeometrySource(hill.build(graph).to_base());
    let sparks = SphereEmitterBuilder::new(BaseEmitterBuilder::new()).build();
    ParticleSystemBuilder::new(at("Sparks", [0.0; 3])).with_emitters(vec![sparks]).build(graph);
    PointLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new())).build(graph);
    SpriteBuilder::new(BaseBuilder::new()).build(graph);
    SoundBuilder::new(BaseBuilder::new()).build(graph);

    for (name, kind, shape) in [
        ("Wall", RigidBodyType::Static, ColliderShape::trimesh(vec![cube])),
        ("Ground", RigidBodyType::Static, ColliderShape::heightfield(hill)),
        ("Crate", RigidBodyType::Dynamic, ColliderShape::ball(0.3)),
    ] {
        add_body(&mut scene, at(name, [0.0, 0.5, 1.2]), kind, shape);
    }
    let [wall, dynamic] =
        ["Wall", "Crate"].map(|it| scene.graph.find_by_name_from_root(it).unwrap().0);
    let joint = JointBuilder::new(BaseBuilder::new()).with_body1(wall.to_variant());
    joint.with_body2(dynamic.to_variant()).build(&mut scene.graph);
    scene
}
