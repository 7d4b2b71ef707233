//! Walking on every kind of collider.

use super::*;
use fyrox::{
    core::algebra::{Point3, Vector2},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{ColliderShape, ConvexPolyhedronShape, GeometrySource},
        graph::physics::RayCastOptions,
        terrain::TerrainBuilder,
    },
};
use planetwalk_tests::Sim;
use std::f32::consts::{FRAC_PI_2, PI};

/// Drops each character onto what `build` makes and walks it 3 m. At every tick it must stand on
/// the surface that the engine's own ray finds.
fn assert_walkable(build: impl Fn(&mut Graph) -> Handle<Node>) {
    for kind in BOTH {
        let mut scene = parts::scene();
        let ground = build(&mut scene.graph);
        let surface = scene.graph[ground].children()[0];
        let hero = character(&mut scene.graph, kind, at(0.0, 3.0, -1.5));
        let mut sim = Sim::new(scene);
        sim.run(90);
        for _ in 0..36 {
            sim.drive(hero, forward(), 1);
            let hit = sim.character(hero).ground().expect("on the ground");
            assert_eq!(hit.body, ground);
            let (ray_origin, mut found) = (Point3::from(hit.point + hit.normal), Vec::new());
            let ray = RayCastOptions {
                ray_origin,
                ray_direction: -hit.normal,
                max_len: 2.0,
                groups: Default::default(),
                sort_results: true,
            };
            sim.graph().physics.cast_ray(ray, &mut found);
            let found = found
                .iter()
                .find(|found| found.collider.to_base() == surface)
                .expect("the engine's surface");
            assert!((found.toi - 1.0).abs() < 0.01, "{hit:?} but {found:?}");
        }
        let z = sim.character(hero).feet().z;
        assert!((1.0..1.6).contains(&z), "{z}");
        assert_eq!(planetwalk_kit::problems(sim.graph()), []);
    }
}

fn assert_primitive_is_walkable(pose: Isometry3<f32>, shape: ColliderShape) {
    assert_walkable(|graph| parts::body(graph, "ground", pose, STATIC, shape.clone()));
}

/// A frustum of a pyramid, 8 m across the top.
fn plinth(graph: &mut Graph, shape: fn(GeometrySource) -> ColliderShape) -> Handle<Node> {
    let ring =
        |half: f32, y| [[-half, y, -half], [-half, y, half], [half, y, half], [half, y, -half]];
    let sides =
        (0..4).flat_map(|i| [[i, i + 4, (i + 1) % 4], [(i + 1) % 4, i + 4, (i + 1) % 4 + 4]]);
    let triangles: Vec<_> = sides.chain([[0, 1, 2], [0, 2, 3], [4, 6, 5], [4, 7, 6]]).collect();
    let pose = Isometry3::new(Vector3::zeros(), Vector3::y() * PI);
    parts::mesh_body(
        graph,
        "ground",
        (pose, STATIC),
        (&[ring(4.0, 0.0), ring(5.0, -2.0)].concat(), &triangles),
        shape,
    )
}

#[test]
fn ball() {
    assert_primitive_is_walkable(at(0.0, -6.0, 0.0), ColliderShape::ball(6.0));
}

#[test]
fn capsule() {
    assert_primitive_is_walkable(at(0.0, -4.0, 0.0), ColliderShape::capsule_x(3.0, 4.0));
}

#[test]
fn cylinder_end_and_side() {
    assert_primitive_is_walkable(at(0.0, -1.0, 0.0), ColliderShape::cylinder(1.0, 5.0));
    let lying = Isometry3::new(Vector3::y() * -5.0, Vector3::z() * FRAC_PI_2);
    assert_primitive_is_walkable(lying, ColliderShape::cylinder(3.0, 5.0));
}

#[test]
fn cone() {
    assert_primitive_is_walkable(at(0.3, -1.0, 0.0), ColliderShape::cone(1.0, 6.0));
}

#[test]
fn triangle() {
    let [a, b, c] = [[-9.0, 0.0, -9.0], [9.0, 0.0, -9.0], [0.0, 2.0, 9.0]].map(Vector3::from);
    assert_primitive_is_walkable(at(0.0, 0.0, 0.0), ColliderShape::triangle(a, b, c));
}

#[test]
fn segment_as_a_tightrope() {
    for kind in BOTH {
        let mut scene = parts::scene();
        let rope = ColliderShape::segment(Vector3::z() * -1.0, Vector3::z() * 9.0);
        parts::body(&mut scene.graph, "rope", at(0.0, 0.0, 0.0), STATIC, rope);
        let hero = character(&mut scene.graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        sim.run(5);
        sim.drive(hero, forward(), 60);
        assert_near(sim.character(hero).feet(), [0.0, 0.01, 5.0], 0.005);
    }
}

#[test]
fn convex_polyhedron() {
    assert_walkable(|graph| {
        plinth(graph, |geometry_source| {
            ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source })
        })
    });
}

#[test]
fn mesh_that_is_scaled_turned_and_moved_under_its_body() {
    assert_walkable(|graph| {
        let body = plinth(graph, |mesh| ColliderShape::trimesh(vec![mesh]));
        let mesh = graph[body].children()[1];
        graph[mesh]
            .local_transform_mut()
            .set_scale(Vector3::new(2.0, 1.0, 0.7))
            .set_position(Vector3::y());
        graph[mesh].set_rotation_x(0.2);
        body
    });
}

#[test]
fn height_field_of_several_chunks() {
    assert_walkable(|graph| {
        let terrain = TerrainBuilder::new(BaseBuilder::new())
            .with_chunk_size(Vector2::new(8.0, 6.0))
            .with_height_map_size(Vector2::new(19, 19))
            .with_width_chunks(-1..1)
            .with_length_chunks(0..3)
            .build(graph);
        graph[terrain]
            .for_each_height_map_pixel(|height, at| *height = 0.4 * at.y.sin() + 0.1 * at.x);
        let shape = ColliderShape::heightfield(GeometrySource(terrain.to_base()));
        let body = parts::body(graph, "ground", at(0.2, 0.0, 0.0), STATIC, shape);
        graph.link_nodes(terrain, body);
        body
    });
}

#[test]
fn a_character_that_starts_waist_deep_in_a_mesh_comes_out_on_top() {
    for kind in BOTH {
        let mut scene = parts::scene();
        plinth(&mut scene.graph, |mesh| ColliderShape::trimesh(vec![mesh]));
        let hero = character(&mut scene.graph, kind, at(0.2, -1.0, 0.1));
        let mut sim = Sim::new(scene);
        sim.run(90);
        let hero = sim.character(hero);
        assert!(hero.is_grounded() && (hero.feet().y - 0.01).abs() < 0.002, "{:?}", hero.feet());
    }
}
