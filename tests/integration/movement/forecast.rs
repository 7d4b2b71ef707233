//! Trying moves in a copy of the world.

use super::*;
use planetwalk_kit::{Forecast, LaunchPad};
use planetwalk_tests::Sim;

#[test]
fn a_move_tried_twice_in_a_running_scene_ends_where_the_real_one_does() {
    for kind in BOTH {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let lift = parts::body(graph, "lift", at(0.0, 0.0, 6.0), KINEMATIC, cuboid(6.0, 0.4, 6.0));
        with(graph, lift, travelling(0.0, 0.3, 0.0));
        let hero = character(graph, kind, at(0.0, 0.0, 0.0));
        let mut sim = Sim::new(scene);
        sim.run(30);

        let leap = Command { jump: true, ..forward() };
        let mut forecast = Forecast::of(sim.graph(), 1.0 / 60.0);
        let now = forecast.tick();
        let ends = [(); 2].map(|()| {
            forecast.seek(now);
            let mut puppet = forecast.puppet(hero).unwrap();
            (0..90).for_each(|_| forecast.step(&mut puppet, leap));
            puppet.feet()
        });
        sim.drive(hero, leap, 90);

        assert_eq!((now, sim.character(hero).ground().map(|it| it.body)), (30, Some(lift)));
        for end in ends {
            assert_near(end, sim.character(hero).feet().into(), 1e-4);
        }
    }
}

#[test]
fn a_tick_of_no_length_and_a_place_that_is_nowhere_do_no_harm() {
    for dt in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut scene = plain();
        let graph = &mut scene.graph;
        let [pad, target] = [0.0, 12.0].map(|z| parts::pivot(graph, "", at(0.0, 0.0, z)));
        with(graph, pad, LaunchPad { target: target.into(), ..Default::default() });
        let hero = character(graph, Kind::Walker, at(0.0, 0.0, 0.0));
        let mut forecast = Forecast::of(graph, dt);
        let mut puppet = forecast.puppet(hero).unwrap();

        puppet.place(Vector3::repeat(f32::NAN), Default::default());
        (0..2).for_each(|_| forecast.step(&mut puppet, Command::default()));
        assert!(puppet.feet().z > 0.0, "the pad has not thrown it at {dt}: {}", puppet.feet());
    }
}

#[test]
fn a_forecast_finds_a_capsule_that_is_exactly_square_inside_a_box() {
    let mut scene = parts::scene();
    let block =
        parts::body(&mut scene.graph, "block", at(0.0, 1.0, 0.0), STATIC, cuboid(6.0, 6.0, 6.0));
    let hero = character(&mut scene.graph, Kind::Walker, at(9.0, 0.0, 0.0));
    let forecast = Forecast::of(&mut scene.graph, 1.0 / 60.0);
    let mut puppet = forecast.puppet(hero).unwrap();
    assert_eq!(forecast.overlap(&puppet), None);
    for (feet, least) in [([0.0, 0.0, 0.0], 3.4), ([1.0, 0.0, 0.0], 2.4), ([0.0, 3.4, 0.0], 0.59)] {
        puppet.place(feet.into(), Default::default());
        let found = forecast.overlap(&puppet);
        assert!(
            found.is_some_and(|(body, depth)| body == block && depth > least),
            "{feet:?}: {found:?}"
        );
    }
}
