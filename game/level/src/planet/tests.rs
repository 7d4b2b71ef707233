//! The generator on its own. Scenes, saving and physics are in the integration tests.

use super::{
    nodes::Geometry,
    terrain::{TRAIL_MARGIN, slope},
    *,
};
use crate::mesh::Facet;
use fyrox::scene::graph::Graph;
use planetwalk_kit::Problem;
use std::collections::HashMap;

fn seeded(seed: u32) -> Planet {
    Planet { seed: seed.into(), ..Planet::default() }
}

fn ground(params: &Params) -> Vec<Facet> {
    Terrain::new(params).ground().0
}

fn corners(facets: &[Facet]) -> Vec<Vec3> {
    facets.iter().flat_map(|facet| facet.corners).collect()
}

/// The corners of what stands on the ground and is solid.
fn obstacles(params: &Params) -> Vec<Vec3> {
    corners(&Geometry::new(params).solid.0[ground(params).len()..])
}

#[test]
fn the_same_fields_give_the_same_planet() {
    let generate = |seed| Geometry::new(&seeded(seed).params([]));
    assert!(generate(5) == generate(5));
    assert!(generate(5).solid != generate(6).solid);
}

const FORMS: [Form; 6] = [
    Form::Sphere,
    Form::Hollow,
    Form::Capsule { length: 50.0 },
    Form::Box { size: Vec3::new(40.0, 10.0, 25.0) },
    Form::Box { size: Vec3::new(0.0, 0.0, 0.0) },
    Form::Torus { major: 55.0 },
];

#[test]
fn the_ground_is_closed_and_faces_up() {
    for (form, detail) in FORMS.into_iter().flat_map(|form| [(form, 2), (form, 7), (form, 18)]) {
        let planet = Planet { form: form.into(), detail: detail.into(), ..Planet::default() };
        let ground = ground(&planet.params([]));
        if detail > 2 {
            let share = ground.len() as f32 / (20 * detail * detail) as f32;
            assert!((0.8..1.4).contains(&share), "{form:?}: {share}");
        }
        assert!(is_closed(&ground), "{form:?} at detail {detail}");
        assert!(ground.iter().all(|facet| slope(facet) < 90.0), "{form:?} at detail {detail}");
    }
}

fn is_closed(ground: &[Facet]) -> bool {
    let mut edges = HashMap::new();
    for facet in ground {
        let [a, b, c] = facet.corners.map(|corner| corner.map(f32::to_bits));
        for edge in [(a, b), (b, c), (c, a)] {
            *edges.entry(edge).or_insert(0) += 1;
        }
    }
    edges.keys().all(|&(a, b)| edges.get(&(b, a)) == Some(&1))
}

#[test]
fn a_pattern_colours_the_ground_without_cracking_or_moving_it() {
    let area = |ground: &[Facet]| -> f32 {
        ground.iter().map(|Facet { corners: [a, b, c], .. }| (b - a).cross(&(c - a)).norm()).sum()
    };
    for form in FORMS {
        let plain = Planet { form: form.into(), detail: 8.into(), ..Planet::default() };
        let natural = ground(&plain.params([]));
        for pattern in [Pattern::Checks, Pattern::Stripes, Pattern::Icing] {
            let cut = ground(&Planet { pattern: pattern.into(), ..plain.clone() }.params([]));
            assert!(cut.len() > natural.len() && is_closed(&cut), "{pattern:?} {form:?}");
            assert!((area(&cut) / area(&natural) - 1.0).abs() < 1e-3, "{pattern:?} {form:?}");
        }
    }
}

#[test]
fn craters_can_be_walked_out_of() {
    for seed in 0..6 {
        let planet =
            Planet { craters: 30.into(), relief: 0.0.into(), sea: 0.0.into(), ..seeded(seed) };
        let steepest = ground(&planet.params([])).iter().map(slope).fold(0.0, f32::max);
        assert!((15.0..45.0).contains(&steepest), "seed {seed}: {steepest}°");
    }
}

#[test]
fn a_winding_trail_has_evenly_spaced_stops() {
    let planet = Planet { trail: true.into(), trail_bend: 9.0.into(), ..Planet::default() };
    let trail = planet.params([]).trail.unwrap();
    let stops: Vec<_> = trail.stops(1.0).map(|(_, along)| trail.point(along, 0.0)).collect();
    assert!(stops.windows(2).all(|pair| ((pair[0] - pair[1]).norm() - 1.0).abs() < 0.1));
    assert!(stops.iter().all(|&stop| trail.distance(stop) < 0.01));
    assert!(stops.iter().any(|stop| stop.x > 8.9) && stops.iter().any(|stop| stop.x < -8.9));
}

#[test]
fn nearly_all_ground_is_walkable_up_to_a_relief_of_a_sixth_of_the_radius() {
    for (seed, radius) in (0..6).flat_map(|seed| [(seed, 6.0), (seed, 28.0), (seed, 120.0)]) {
        let planet =
            Planet { radius: radius.into(), relief: (radius / 6.0).into(), ..seeded(seed) };
        let ground = ground(&planet.params([]));
        let share =
            |over| ground.iter().filter(|f| slope(f) > over).count() as f32 / ground.len() as f32;
        assert!(share(50.0) < 0.03, "seed {seed}, radius {radius}: {}", share(50.0));
        assert!(share(15.0) > 0.1, "seed {seed}, radius {radius} is too flat");
    }
}

#[test]
fn the_trail_is_dry_gentle_and_clear() {
    for (seed, bend) in (0..6).flat_map(|seed| [(seed, 0.0), (seed, 8.0)]) {
        let planet = Planet { trail: true.into(), trail_bend: bend.into(), ..seeded(seed) };
        let params = planet.params([]);
        let on_trail = |point: Vec3| params.trail.unwrap().distance(point) < TRAIL_MARGIN / 3.0;
        for facet in ground(&params).iter().filter(|facet| on_trail(facet.centre())) {
            assert!(slope(facet) < 35.0, "seed {seed}: {}°", slope(facet));
        }
        let is_dry = |&corner: &Vec3| !on_trail(corner) || params.shape.height(corner) > 0.0;
        assert!(corners(&ground(&params)).iter().all(is_dry));
        assert!(!obstacles(&params).into_iter().any(on_trail), "seed {seed}");
    }
}

#[test]
fn a_clearing_is_level_and_free() {
    let planet = Planet { trees: 400.into(), ..Planet::default() };
    let (at, clearing) = (Vec3::new(0.0, 0.0, 22.5), Clearing::default());
    let is_inside = |point: &Vec3| point.angle(&at) * *planet.radius < *clearing.radius - 0.6;
    assert!(obstacles(&planet.params([])).iter().any(is_inside));

    let params = planet.params([(at, &clearing)]);
    assert!(!obstacles(&params).iter().any(is_inside));
    let corners = corners(&ground(&params)).into_iter();
    let heights: Vec<_> = corners.filter(is_inside).map(|c| c.norm()).collect();
    assert!(heights.len() > 10 && heights.iter().all(|height| (height - 22.5).abs() < 0.01));
}

#[test]
fn a_clearing_high_in_the_sky_leaves_the_planet_alone() {
    let planet = Planet::default();
    let aloft = [(Vec3::y() * 35.0, &Clearing::default())];
    assert_eq!(planet.params(aloft), planet.params([]));
}

#[test]
fn each_absurd_field_is_fixed_with_one_message() {
    let graph = Graph::new();
    let mut planet = Planet {
        radius: f32::NAN.into(),
        relief: 1e30.into(),
        detail: 0.into(),
        trees: u32::MAX.into(),
        ..Planet::default()
    };
    let problems = Problem::in_numbers(&graph, graph.get_root(), &mut planet);
    assert_eq!(problems.len(), 4, "{problems:?}");
    for field in ["radius", "relief", "detail", "trees"] {
        assert!(problems.iter().any(|problem| problem.what.contains(field)));
    }
    assert_eq!((*planet.radius, *planet.detail, *planet.trees), (20.0, 2, 1000));
    assert_eq!(Problem::in_numbers(&graph, graph.get_root(), &mut planet), []);
}

#[test]
fn the_ends_of_every_range_give_finite_geometry() {
    for (form, ends) in FORMS.into_iter().flat_map(|form| (0..16).map(move |ends| (form, ends))) {
        let pick = |bit: u32, low, high| if ends >> bit & 1 == 0 { low } else { high };
        let planet = Planet {
            form: form.into(),
            radius: pick(0, 2.0, 200.0).into(),
            relief: pick(1, 0.0, 100.0).into(),
            sea: pick(2, 0.0, 1.0).into(),
            detail: (pick(3, 2.0, 12.0) as u32).into(),
            trail: true.into(),
            trail_bend: pick(1, 0.0, 100.0).into(),
            craters: (pick(0, 0.0, 100.0) as u32).into(),
            ..seeded(u32::MAX)
        };
        let Geometry { solid, decoration, atmosphere, .. } = Geometry::new(&planet.params([]));
        let corners = corners(&[solid.0, decoration.0, atmosphere.0].concat());
        assert!(corners.iter().all(|corner| corner.norm() < 800.0), "{planet:?}");
    }
}

#[test]
fn a_new_clearing_takes_away_only_what_stands_in_it() {
    let small = Planet { radius: 8.0.into(), relief: 1.3.into(), detail: 10.into(), ..seeded(3) };
    let (at, old) = (Vec3::y() * 8.6, (Vec3::x() * 8.5, &Clearing::default()));
    let far_corners = |params: &Params| -> Vec<Vec3> {
        let is_far = |corner: &Vec3| corner.angle(&at) > 1.2;
        obstacles(params).into_iter().filter(is_far).collect()
    };
    let before = small.params([old]);
    let mut kept = Planet { generated: Some(before.clone()), ..small.clone() };
    kept.keep_scatter();
    assert!(Geometry::new(&kept.params([old])) == Geometry::new(&before));
    for level_ground in [false, true] {
        let new = Clearing { radius: 2.0.into(), level_ground: level_ground.into() };
        let after = kept.params([old, (at, &new)]);
        assert!(far_corners(&before).len() > 100 && far_corners(&after) == far_corners(&before));
        assert!(obstacles(&after).len() < obstacles(&before).len());
        assert!(obstacles(&after).iter().all(|corner| corner.angle(&at) * 8.0 > 1.4));
        // A planet that was saved without its layout is laid out round whatever is there.
        assert!(far_corners(&small.params([old, (at, &new)])) != far_corners(&before));
    }
}
