//! Flat mode.

use super::*;
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion},
        color::Color,
    },
    scene::dim2::rectangle::Rectangle,
};
use std::collections::HashMap;

const SIDE: f32 = 4.0;
const DIRECTIONS: [[f32; 2]; 6] =
    [[-1.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [-1.0, 0.4], [0.7, -1.0]];

/// A looping row of squares that touch, 6 m in front of a camera.
struct Row {
    sim: Sim,
    layer: Handle<Node>,
    eye: Handle<Node>,
    tiles: Vec<Handle<Node>>,
    /// Where the layer's children are, look-alikes included.
    centres: HashMap<Handle<Node>, Vector3<f32>>,
    /// The camera's own matrix, as the renderer has it.
    to_clip: Matrix4<f32>,
}

impl Row {
    /// The row runs along Y if the layer moves only that way.
    fn new(
        mut script: ParallaxLayer,
        kind: SpriteKind,
        count: u8,
        lens: Projection,
        yaw: f32,
    ) -> Self {
        let mut scene = Scene::new();
        let graph = &mut scene.graph;
        let eye = camera(graph, [0.3, 0.2, -6.0], lens);
        graph[eye].set_rotation_y(yaw.to_radians());
        let along = if script.direction.x == 0.0 { Vector3::y() } else { Vector3::x() };
        let tiles: Vec<_> = (0..count)
            .map(|index| square(graph, kind, (along * SIDE * f32::from(index)).into(), SIDE))
            .collect();
        script.looping = true.into();
        let layer = layer(graph, script, &tiles);
        let (centres, to_clip) = Default::default();
        let mut row = Self { sim: Sim::new(scene), layer, eye, tiles, centres, to_clip };
        row.run(1);
        row
    }

    fn run(&mut self, ticks: usize) {
        self.sim.run(ticks);
        let graph = self.sim.graph();
        let children = graph[self.layer].children().iter();
        self.centres = children.map(|&child| (child, graph[child].global_position())).collect();
        self.to_clip = graph[self.eye].as_camera().view_projection_matrix();
    }

    fn is_in_view(&self, point: Vector3<f32>) -> bool {
        let clip = self.to_clip * point.push(1.0);
        clip.xyz().amax() < clip.w * 0.999_999
    }

    /// Points in view on the lines through the row, or all over the plane if it moves aslant.
    fn samples(&self, direction: [f32; 2]) -> Vec<Vector3<f32>> {
        let along = |axis: usize| {
            let reach = if direction[axis] == 0.0 { 0 } else { 24 };
            (-reach..=reach).map(|step| step as f32 * 0.53)
        };
        (along(0).flat_map(|x| along(1).map(move |y| Vector3::new(x, y, 0.0))))
            .filter(|&point| self.is_in_view(point))
            .collect()
    }

    /// How many squares cover a point, if each is grown by `margin`.
    fn cover(&self, point: Vector3<f32>, margin: f32) -> usize {
        self.centres
            .values()
            .filter(|&centre| (centre - point).amax() < SIDE / 2.0 + margin)
            .count()
    }

    #[track_caller]
    fn assert_seamless(&self, direction: [f32; 2], case: &str) {
        let samples = self.samples(direction);
        assert!(samples.len() > 10, "{case}: the camera does not see the row");
        for point in samples {
            assert!(self.cover(point, 1.0e-4) >= 1, "{case}: a hole at {point:?}");
            assert!(self.cover(point, -1.0e-4) <= 1, "{case}: an overlap at {point:?}");
        }
    }
}

/// Orthographic, head on, and aslant.
fn views() -> [(Projection, f32); 3] {
    [(orthographic(), 0.0), (perspective(80.0), 0.0), (perspective(70.0), 25.0)]
}

/// One square and a free camera, and how far each goes in a second.
fn travel(
    script: ParallaxLayer,
    set_up: impl FnOnce(&mut Node),
    camera_step: [f32; 3],
) -> [Vector3<f32>; 2] {
    let mut scene = Scene::new();
    let eye = camera(&mut scene.graph, [0.0, 0.0, -6.0], orthographic());
    let tile = square(&mut scene.graph, SpriteKind::Rectangle, [0.0; 3], 1.0);
    let layer = layer(&mut scene.graph, script, &[tile]);
    set_up(&mut scene.graph[layer]);
    let mut sim = start(scene);
    let places = |sim: &mut Sim| [tile, eye].map(|node| sim.graph()[node].global_position());
    let before = places(&mut sim);
    for _ in 0..60 {
        sim.graph()[eye].local_transform_mut().offset(Vector3::from(camera_step) * DT);
        sim.graph().update_hierarchical_data();
        sim.run(1);
    }
    let after = places(&mut sim);
    [after[0] - before[0], after[1] - before[1]]
}

#[test]
fn at_its_defaults_a_layer_slides_a_metre_a_second_toward_minus_x() {
    let [tile, eye] = travel(ParallaxLayer::default(), |_| {}, [0.0; 3]);
    assert_near(tile, [-1.0, 0.0, 0.0], 1.0e-4);
    assert_near(eye, [0.0; 3], 0.0);
}

#[test]
fn speed_times_direction_is_in_metres_on_the_nodes_own_axes() {
    let script = ParallaxLayer { speed: Vector2::new(4.0, 3.0).into(), ..moving(0.0, [0.5, -1.0]) };
    let turned_and_scaled = |layer: &mut Node| {
        layer.set_rotation(UnitQuaternion::from_euler_angles(0.0, 90f32.to_radians(), 0.0));
        layer.set_scale(Vector3::new(5.0, 0.5, 2.0));
    };
    assert_near(travel(script, turned_and_scaled, [0.0; 3])[0], [0.0, -3.0, -2.0], 1.0e-3);
}

#[test]
fn parallax_is_the_share_of_the_cameras_movement_that_shows() {
    for parallax in [0.0, 0.25, 1.0, 2.0] {
        let script = ParallaxLayer { parallax: parallax.into(), ..moving(0.0, [-1.0, 0.0]) };
        let [tile, eye] = travel(script, |_| {}, [8.0, -4.0, 1.0]);
        assert_near(eye - tile, [8.0 * parallax, -4.0 * parallax, 1.0], 1.0e-3);
    }
}

#[test]
fn a_free_camera_travels_with_a_linked_layer_at_any_parallax() {
    for parallax in [0.0, 0.5, 1.0] {
        let script = ParallaxLayer {
            linked_to_camera: true.into(),
            parallax: parallax.into(),
            ..moving(3.0, [1.0, -0.5])
        };
        for moved in travel(script, |_| {}, [0.0; 3]) {
            assert_near(moved, [3.0, -1.5, 0.0], 1.0e-3);
        }
    }
}

#[test]
fn a_layer_that_does_not_loop_scrolls_away_for_good() {
    assert_near(travel(moving(500.0, [1.0, 0.0]), |_| {}, [0.0; 3])[0], [500.0, 0.0, 0.0], 0.01);
}

#[test]
fn a_gap_of_zero_is_seamless_in_any_direction_with_any_camera_even_for_one_child() {
    for (direction, (lens, yaw)) in
        DIRECTIONS.into_iter().flat_map(|d| views().map(|view| (d, view)))
    {
        for (kind, count) in
            [(SpriteKind::Rectangle, 1), (SpriteKind::Sprite, 1), (SpriteKind::Rectangle, 3)]
        {
            let case = format!("{count} {kind:?} going {direction:?} through {lens:?} at {yaw}°");
            let mut row = Row::new(moving(37.0, direction), kind, count, lens.clone(), yaw);
            for _ in 0..30 {
                row.assert_seamless(direction, &case);
                row.run(1);
            }
        }
    }
}

#[test]
fn a_child_is_recycled_only_when_wholly_out_of_view() {
    for (direction, (lens, yaw)) in
        DIRECTIONS.into_iter().flat_map(|d| views().map(|view| (d, view)))
    {
        let mut row = Row::new(moving(31.0, direction), SpriteKind::Rectangle, 3, lens, yaw);
        let step = Vector2::from(direction).push(0.0) * 31.0 * DT;
        let mut recycled = 0;
        for _ in 0..60 {
            let before = row.centres.clone();
            row.run(1);
            for (node, was) in before {
                if (row.centres[&node] - (was + step)).norm() < 1.0e-3 {
                    continue;
                }
                recycled += 1;
                let points =
                    (0..81).map(|n| Vector3::new((n % 9 - 4) as f32, (n / 9 - 4) as f32, 0.0));
                let shows =
                    |centre| points.clone().any(|p| row.is_in_view(centre + p * SIDE / 8.0));
                assert!(!(shows(was) && shows(was + step)), "going {direction:?}, it left {was:?}");
            }
        }
        assert!(recycled > 0, "going {direction:?}, nothing was recycled");
    }
}

#[test]
fn a_long_enough_row_goes_round_with_no_copies() {
    let mut row =
        Row::new(moving(20.0, [-1.0, 0.0]), SpriteKind::Rectangle, 8, orthographic(), 0.0);
    for _ in 0..300 {
        row.run(1);
        row.assert_seamless([-1.0, 0.0], "eight squares");
    }
    assert_eq!(row.sim.graph()[row.layer].children(), row.tiles);
}

#[test]
fn any_number_of_widths_in_a_tick_leaves_the_row_whole_and_in_step() {
    let speed = 60.0 * (400.0 * SIDE + 1.0);
    let mut row =
        Row::new(moving(speed, [1.0, 0.0]), SpriteKind::Rectangle, 2, orthographic(), 0.0);
    for _ in 0..50 {
        let before = row.centres[&row.tiles[0]].x;
        row.run(1);
        row.assert_seamless([1.0, 0.0], "400 widths a tick");
        let gained = (row.centres[&row.tiles[0]].x - before).rem_euclid(2.0 * SIDE);
        assert!((gained - 1.0).abs() < 1.0e-3, "it gained {gained} m on a whole number of rows");
    }
}

#[test]
fn the_gap_lies_between_the_end_of_the_row_and_its_start() {
    for kind in KINDS {
        let script = ParallaxLayer { looping_gap: 1.5.into(), ..moving(9.0, [-1.0, 0.0]) };
        let mut row = Row::new(script, kind, 2, perspective(150.0), 0.0);
        row.run(200);
        let mut seen: Vec<_> =
            (row.centres.values().copied()).filter(|&c| row.is_in_view(c)).map(|c| c.x).collect();
        seen.sort_by(f32::total_cmp);
        assert!(seen.len() >= 6);
        for three in seen.windows(3) {
            let gaps = [three[1] - three[0] - SIDE, three[2] - three[1] - SIDE];
            assert!(gaps[0].min(gaps[1]).abs() < 1.0e-3, "{gaps:?}");
            assert!((gaps[0].max(gaps[1]) - 1.5).abs() < 1.0e-3, "{gaps:?}");
        }
    }
}

#[test]
fn a_still_layer_stays_in_front_of_a_camera_that_leaps_two_kilometres() {
    let mut row = Row::new(moving(0.0, [-1.0, 0.0]), SpriteKind::Rectangle, 1, orthographic(), 0.0);
    row.sim.graph()[row.eye].set_position_xyz(2001.0, 0.0, -6.0);
    row.run(2);
    for x in [1996.5, 1999.0, 2001.0, 2003.0, 2005.5] {
        assert!(row.is_in_view(Vector3::x() * x));
        assert_eq!(row.cover(Vector3::x() * x, 0.0), 1, "at {x}");
    }
}

#[test]
fn repeats_follow_their_original_and_go_when_it_does() {
    let mut row = Row::new(moving(1.0, [-1.0, 0.0]), SpriteKind::Rectangle, 1, orthographic(), 0.0);
    let original = row.tiles[0];
    row.sim.graph()[original].cast_mut::<Rectangle>().unwrap().set_color(Color::RED);
    row.run(1);
    assert!(row.centres.len() > 1);
    for &node in row.centres.keys() {
        assert_eq!(row.sim.graph()[node].cast::<Rectangle>().unwrap().color(), Color::RED);
    }
    row.sim.graph().remove_node(original);
    row.run(1);
    assert_eq!(row.centres.len(), 0);
}

#[test]
fn turning_looping_off_or_removing_the_script_removes_the_repeats() {
    let changes: [fn(&mut Graph, Handle<Node>); 2] = [
        |graph, layer| script(graph, layer).looping = false.into(),
        |graph, layer| graph[layer].remove_all_scripts(),
    ];
    for change in changes {
        let mut row =
            Row::new(moving(1.0, [-1.0, 0.0]), SpriteKind::Sprite, 1, orthographic(), 0.0);
        assert!(row.centres.len() > 1);
        change(row.sim.graph(), row.layer);
        row.run(2);
        assert_eq!(row.sim.graph()[row.layer].children(), row.tiles);
    }
}

#[test]
fn between_ticks_a_layer_and_its_linked_camera_are_drawn_part_way() {
    let script = ParallaxLayer { linked_to_camera: true.into(), ..moving(60.0, [1.0, 0.0]) };
    let mut row = Row::new(script, SpriteKind::Rectangle, 1, orthographic(), 0.0);
    let (tile, eye) = (row.tiles[0], row.eye);
    let places = |graph: &Graph| [tile, eye].map(|node| graph[node].global_position());
    let start = places(row.sim.graph());
    let assert_gone = |graph: &Graph, metres: f32| {
        for (now, start) in places(graph).into_iter().zip(start) {
            assert_near(now - start, [metres, 0.0, 0.0], 1.0e-4);
        }
    };
    row.run(1);
    for share in [0.25, 0.5, 0.75] {
        planetwalk_kit::prepare_frame(row.sim.graph(), share, Vector2::repeat(1.0));
        assert_gone(row.sim.graph(), share);
    }
    row.run(1);
    assert_gone(row.sim.graph(), 2.0);
}

#[test]
fn a_wider_window_is_filled_in_the_frame_in_which_it_widens() {
    let mut row = Row::new(moving(1.0, [-1.0, 0.0]), SpriteKind::Rectangle, 1, orthographic(), 0.0);
    let graph = row.sim.graph();
    planetwalk_kit::prepare_frame(graph, 1.0, Vector2::new(4000.0, 500.0));
    let xs = || graph[row.layer].children().iter().map(|&child| graph[child].global_position().x);
    assert!(xs().any(|x| x - SIDE / 2.0 < -39.7) && xs().any(|x| x + SIDE / 2.0 > 40.3));
}

#[test]
fn a_large_sprite_is_drawn_while_only_its_edge_is_in_view_and_without_shadows() {
    let mut scene = Scene::new();
    let eye = camera(&mut scene.graph, [0.0, 0.0, -6.0], orthographic());
    let sprite = square(&mut scene.graph, SpriteKind::Sprite, [14.0, 0.0, 0.0], 20.0);
    scene.graph[sprite].set_cast_shadows(false);
    layer(&mut scene.graph, ParallaxLayer::default(), &[sprite]);
    assert_eq!(super::sky::draw_calls(start(scene).graph(), eye).len(), 1);
}
