//! Sky mode, judged by what is handed to the renderer.

use super::*;
use fyrox::{
    core::{algebra::UnitQuaternion, color::Color, math::ray::Ray},
    renderer::{
        bundle::{RenderDataBundle, RenderDataBundleStorage},
        cache::DynamicSurfaceCache,
        observer::ObserverPosition,
    },
    scene::{camera::Camera, collider::BitMask, dim2::rectangle::Rectangle},
};
use planetwalk_kit::{LayerRay, ParallaxMode, Sky};

fn sky(speed: f32, parallax: f32) -> ParallaxLayer {
    ParallaxLayer {
        mode: ParallaxMode::Sky.into(),
        parallax: parallax.into(),
        ..moving(speed, [-1.0, 0.0])
    }
}

/// The frame's draw calls, in order.
pub fn draw_calls(graph: &Graph, eye: Handle<Node>) -> Vec<RenderDataBundle> {
    let observer = ObserverPosition::from_camera(graph[eye].cast::<Camera>().unwrap());
    let (pass, cache) = ("GBuffer".into(), &mut DynamicSurfaceCache::new());
    RenderDataBundleStorage::from_graph(
        graph,
        BitMask::all(),
        0.0,
        &observer,
        pass,
        Default::default(),
        cache,
    )
    .bundles
}

fn is_sky(graph: &Graph, call: &RenderDataBundle) -> bool {
    graph[call.instances[0].node_handle].cast::<Sky>().is_some()
}

/// A sprite as it is drawn.
struct Drawn {
    /// The directions of its corners in the world, from the picture's top left.
    corners: [Vector3<f32>; 4],
    red: f32,
}

impl Drawn {
    fn middle(&self) -> Vector3<f32> {
        self.corners.iter().sum::<Vector3<f32>>().normalize()
    }
}

/// The sky's sprites in drawing order, traced back from the screen through a perspective camera.
fn drawn(sim: &mut Sim, eye: Handle<Node>) -> Vec<Drawn> {
    drawn_in(sim.graph(), eye)
}

fn drawn_in(graph: &Graph, eye: Handle<Node>) -> Vec<Drawn> {
    let camera = graph[eye].cast::<Camera>().unwrap();
    let (lens, to_world) = (camera.projection_matrix(), camera.inv_view_matrix().unwrap());
    let mut sprites = Vec::new();
    for call in draw_calls(graph, eye).iter().filter(|call| is_sky(graph, call)) {
        let data = call.data.data_ref();
        let (floats, _) = data.vertex_buffer.raw_data().as_chunks::<4>();
        let floats: Vec<_> = floats.iter().map(|&bytes| f32::from_ne_bytes(bytes)).collect();
        // Each corner starts with its clip x, y and w, and ends with its colour.
        for quad in floats.as_chunks::<10>().0.as_chunks::<4>().0 {
            let corners = quad.map(|[x, y, w, ..]| {
                let seen = Vector3::new(x / lens[(0, 0)], y / lens[(1, 1)], -w);
                to_world.transform_vector(&seen).normalize()
            });
            sprites.push(Drawn { corners, red: quad[0][6] });
        }
    }
    sprites
}

/// One sky layer of one sprite, 20 m wide.
fn one_sprite(script: ParallaxLayer, kind: SpriteKind, position: [f32; 3]) -> (Sim, Handle<Node>) {
    let mut scene = Scene::new();
    let eye = camera(&mut scene.graph, [0.0; 3], perspective(75.0));
    let sprite = square(&mut scene.graph, kind, position, 20.0);
    layer(&mut scene.graph, script, &[sprite]);
    (start(scene), eye)
}

fn change_camera(sim: &mut Sim, eye: Handle<Node>, change: impl FnOnce(&mut Camera)) {
    change(sim.graph()[eye].cast_mut().unwrap());
    sim.run(1);
}

fn turned(pitch: f32, yaw: f32, roll: f32) -> UnitQuaternion<f32> {
    let turn = |axis, degrees: f32| UnitQuaternion::from_axis_angle(&axis, degrees.to_radians());
    turn(Vector3::y_axis(), yaw) * turn(Vector3::x_axis(), pitch) * turn(Vector3::z_axis(), roll)
}

#[test]
fn a_sprite_is_seen_upright_at_its_true_size_even_beyond_the_far_plane() {
    for kind in KINDS {
        let (mut sim, eye) = one_sprite(sky(0.0, 1.0), kind, [0.0, 0.0, 400.0]);
        // +X is to the left.
        let expected = [[10.0, 10.0], [-10.0, 10.0], [-10.0, -10.0], [10.0, -10.0]];
        for (corner, [x, y]) in drawn(&mut sim, eye)[0].corners.into_iter().zip(expected) {
            assert_near(corner, Vector3::new(x, y, 400.0).normalize(), 1.0e-5);
        }
    }
}

#[test]
fn a_sprite_holds_still_when_the_camera_rolls_zooms_or_is_two_kilometres_away() {
    for kind in KINDS {
        let (mut sim, eye) = one_sprite(sky(0.0, 0.0), kind, [8.0, 5.0, 90.0]);
        let first = drawn(&mut sim, eye)[0].corners;
        for step in 0..36u8 {
            let step = f32::from(step);
            change_camera(&mut sim, eye, |camera| {
                camera.set_rotation(turned(4.0, -3.0, step * 10.0));
                camera.set_projection(perspective(20.0 + step * 3.5));
                camera.set_position(Vector3::new(0.6, -0.8, 0.0) * step * 60.0);
            });
            for (corner, expected) in drawn(&mut sim, eye)[0].corners.into_iter().zip(first) {
                assert_near(corner, expected, 1.0e-5);
            }
        }
    }
}

#[test]
fn a_sprite_at_the_pole_holds_still_as_the_camera_crosses_it() {
    for kind in KINDS {
        let (mut sim, eye) = one_sprite(sky(0.0, 1.0), kind, [0.0, 90.0, 0.0]);
        let mut first = None;
        for pitch in 60..=120u8 {
            change_camera(&mut sim, eye, |camera| {
                camera.set_rotation(turned(-f32::from(pitch), 25.0, 0.0))
            });
            let sprite = &drawn(&mut sim, eye)[0];
            assert_near(sprite.middle(), Vector3::y(), 1.0e-5);
            assert_near(sprite.corners[0], *first.get_or_insert(sprite.corners[0]), 1.0e-5);
            assert!(sprite.corners[0].angle(&sprite.corners[2]) > 0.3, "it is edge on");
        }
    }
}

#[test]
fn a_sprite_drifts_over_the_pole_without_turning() {
    let script = ParallaxLayer { direction: Vector2::y().into(), ..sky(90.0, 1.0) };
    let (mut sim, eye) = one_sprite(script, SpriteKind::Sprite, [0.0, 80.0, 41.0]);
    change_camera(&mut sim, eye, |camera| camera.set_rotation(turned(-90.0, 0.0, 0.0)));
    let start = drawn(&mut sim, eye)[0].middle();
    for _ in 0..50 {
        sim.run(1);
        let corners = drawn(&mut sim, eye)[0].corners;
        assert_near((corners[0] - corners[1]).normalize(), Vector3::x(), 1.0e-4);
    }
    assert!(start.z > 0.3 && drawn(&mut sim, eye)[0].middle().z < -0.3);
}

#[test]
fn a_large_sprite_is_drawn_while_only_its_edge_is_in_view() {
    let (mut sim, eye) = one_sprite(sky(0.0, 1.0), SpriteKind::Sprite, [0.0, 0.0, 20.0]);
    // The view reaches 37.5° up, and the sprite 26.6° down from its middle.
    change_camera(&mut sim, eye, |camera| camera.set_rotation(turned(63.0, 0.0, 0.0)));
    assert_eq!(drawn(&mut sim, eye).len(), 1);
    change_camera(&mut sim, eye, |camera| camera.set_rotation(turned(66.0, 0.0, 0.0)));
    assert_eq!(drawn(&mut sim, eye).len(), 0);
}

#[test]
fn near_layers_drift_faster_than_far_ones() {
    for distance in [50.0, 200.0, 5000.0] {
        let (mut sim, eye) =
            one_sprite(sky(10.0, 1.0), SpriteKind::Rectangle, [0.0, 0.0, distance]);
        let bearing = |sim: &mut Sim| drawn(sim, eye)[0].middle().x.asin();
        let before = bearing(&mut sim);
        sim.run(60);
        let metres = (bearing(&mut sim) - before) * distance;
        assert!((metres + 10.0).abs() < 0.01, "at {distance} m it went {metres} m");
    }
}

#[test]
fn a_short_walk_gives_true_parallax_and_a_long_one_never_leaves_the_sky() {
    let (mut sim, eye) = one_sprite(sky(0.0, 0.5), SpriteKind::Rectangle, [0.0, 0.0, 200.0]);
    let mut last = 0.0;
    for metres in (1..=400u16).map(|step| f32::from(step) * 5.0) {
        change_camera(&mut sim, eye, |camera| camera.set_position_xyz(metres, 0.0, 0.0));
        let middle = drawn(&mut sim, eye)[0].middle();
        let shift = -200.0 * middle.x / middle.z;
        assert!(metres > 100.0 || (shift - metres * 0.5).abs() < 0.2, "{shift} after {metres} m");
        assert!((0.0..2.6).contains(&(shift - last)) && shift < 100.0, "{last}, then {shift}");
        last = shift;
    }
}

#[test]
fn far_layers_are_drawn_first_and_all_before_the_level_whichever_way_the_camera_looks() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let eye = camera(graph, [0.0; 3], perspective(140.0));
    // By depth along the view, these two change places as the camera turns.
    for (position, red) in [([0.0, 30.0, 90.0], 0), ([0.0, -30.0, 100.0], 255)] {
        let sprite = square(graph, SpriteKind::Rectangle, position, 90.0);
        graph[sprite].cast_mut::<Rectangle>().unwrap().set_color(Color::opaque(red, 0, 0));
        layer(graph, sky(0.0, 1.0), &[sprite]);
    }
    let scenery = square(graph, SpriteKind::Rectangle, [0.0, 0.0, 99.0], 500.0);
    let mut sim = start(scene);
    for pitch in [-50.0, 0.0, 50.0] {
        change_camera(&mut sim, eye, |camera| camera.set_rotation(turned(pitch, 0.0, 0.0)));
        let reds: Vec<_> = drawn(&mut sim, eye).iter().map(|sprite| sprite.red).collect();
        assert_eq!(reds, [1.0, 0.0]);
        let calls = draw_calls(sim.graph(), eye);
        assert_eq!(calls.len(), 3, "the engine must not also draw the sky's sprites");
        assert_eq!(calls[2].instances[0].node_handle, scenery);
    }
}

#[test]
fn a_linked_camera_turns_with_the_sky() {
    let script = ParallaxLayer { linked_to_camera: true.into(), ..sky(50.0, 1.0) };
    let (mut sim, eye) = one_sprite(script, SpriteKind::Sprite, [0.0, 0.0, 100.0]);
    sim.run(400);
    let look = sim.graph()[eye].look_vector();
    assert!(look.z < -0.9, "it should have gone half way round, not to {look:?}");
    assert_near(drawn(&mut sim, eye)[0].middle(), look, 1.0e-3);
}

#[test]
fn an_orthographic_camera_has_a_sky_too() {
    let (mut sim, eye) = one_sprite(sky(0.0, 1.0), SpriteKind::Sprite, [0.0, 40.0, 100.0]);
    change_camera(&mut sim, eye, |camera| _ = camera.set_projection(orthographic()));
    let calls = draw_calls(sim.graph(), eye);
    assert!(calls.len() == 1 && is_sky(sim.graph(), &calls[0]));
}

#[test]
fn a_layer_that_turns_flat_is_handed_back_to_the_engine() {
    let (mut sim, eye) = one_sprite(sky(0.0, 1.0), SpriteKind::Sprite, [0.0, 0.0, 50.0]);
    let (layer, _) = sim.graph().find_by_name_from_root("Layer").unwrap();
    script(sim.graph(), layer).mode = ParallaxMode::Flat.into();
    sim.run(1);
    let graph = sim.graph();
    assert_eq!(graph[layer].parent(), graph.root());
    let calls = draw_calls(graph, eye);
    assert!(calls.len() == 1 && !is_sky(graph, &calls[0]));
}

#[test]
fn a_flat_layer_repeats_before_the_scene_runs_as_it_will_after() {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let eye = camera(graph, [30.3, 0.0, -9.0], perspective(70.0));
    let tiles = [0.0, 4.0].map(|x| square(graph, SpriteKind::Rectangle, [x, 0.0, 0.0], 4.0));
    let (looping, looping_gap, speed) = (true.into(), 1.0.into(), Vector2::zeros().into());
    let row =
        layer(graph, ParallaxLayer { looping, looping_gap, speed, ..Default::default() }, &tiles);
    let sky = graph.add_node(Node::new(Sky::new(BaseBuilder::new(), None)));
    graph.link_nodes(row, sky);
    graph.update_hierarchical_data();
    graph[eye].as_camera_mut().calculate_matrices(Vector2::repeat(1.0));
    let places = |graph: &Graph| {
        let mut places: Vec<_> = drawn_in(graph, eye).iter().map(|it| it.middle().x).collect();
        places.sort_by(f32::total_cmp);
        format!("{} at {places:.3?}", places.len())
    };
    let at_rest = places(graph);
    assert!(at_rest.starts_with("4 at"), "{at_rest}");

    let toward_a_repeat = Ray::new(Vector3::new(30.3, 0.0, -9.0), Vector3::z());
    let picked = LayerRay::new(graph, row, &toward_a_repeat).unwrap().sprites().next();
    assert_eq!(picked.map(|(sprite, _)| sprite), Some(tiles[1]));
    assert_eq!(places(start(scene).graph()), at_rest);
}
