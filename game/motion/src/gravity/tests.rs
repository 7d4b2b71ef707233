use super::*;
use crate::{math::Quat, solids::Part};
use parry3d::shape::{Ball, Cuboid, SharedShape};
use proptest::prelude::*;

const ANY: GravitySource = GravitySource::Fields { otherwise: Vec3::ZERO };

fn alone(field: Field) -> Fields {
    let mut fields = Fields::default();
    fields.insert(FieldId(0), field);
    fields
}

fn at_origin(shape: Shape) -> Field {
    Field { strength: 1.0, ..Field::new(shape, Travel::still(Pose::IDENTITY)) }
}

#[track_caller]
fn assert_pull(field: Field, point: [f32; 3], toward: [f32; 3]) {
    let pull = alone(field).sample(point.into(), ANY, None).acceleration;
    assert!(pull.abs_diff_eq(Vec3::from(toward).normalize_or_zero(), 1e-5), "{pull}");
}

#[test]
fn each_shape_pulls_toward_its_core() {
    let capsule = at_origin(Shape::Capsule { radius: 1.0, half_length: 2.0 });
    let cube = at_origin(Shape::Box { half: Vec3::splat(2.0) });
    assert_pull(at_origin(Shape::Sphere { radius: 1.0 }), [3.0, 4.0, 0.0], [-3.0, -4.0, 0.0]);
    assert_pull(capsule.clone(), [3.0, 1.5, 0.0], [-1.0, 0.0, 0.0]);
    assert_pull(capsule.clone(), [3.0, 6.0, 0.0], [-3.0, -4.0, 0.0]);
    assert_pull(cube.clone(), [1.0, 5.0, -1.0], [0.0, -1.0, 0.0]);
    assert_pull(cube.clone(), [3.0, 4.0, 0.0], [-1.0, -2.0, 0.0]);
    assert_pull(
        at_origin(Shape::Torus { major: 5.0, minor: 1.0 }),
        [0.0, 4.0, 2.0],
        [0.0, -4.0, 3.0],
    );
    assert_pull(at_origin(Shape::Plane), [9.0, 1.0, 9.0], [0.0, -1.0, 0.0]);
    assert_pull(at_origin(Shape::Plane), [9.0, -1.0, 9.0], [0.0; 3]);
    assert_pull(at_origin(Shape::Zone { half: Vec3::ONE }), [0.9, -0.9, 0.9], [0.0, -1.0, 0.0]);
    assert_pull(at_origin(Shape::Zone { half: Vec3::ONE }), [1.1, 0.0, 0.0], [0.0; 3]);
}

#[test]
fn an_inverted_field_acts_only_inside_and_pulls_to_the_surface() {
    let inverted = |shape| Field { inverted: true, range: 3.0, ..at_origin(shape) };
    let ball = inverted(Shape::Sphere { radius: 5.0 });
    assert_pull(ball.clone(), [0.0, 0.0, 4.0], [0.0, 0.0, 1.0]);
    assert_pull(ball.clone(), [0.0, 0.0, 6.0], [0.0; 3]);
    assert_pull(ball.clone(), [0.0, 0.0, 1.0], [0.0; 3]);
    assert_pull(inverted(Shape::Box { half: Vec3::splat(4.0) }), [1.0, -2.0, 3.0], [0.0, 0.0, 1.0]);
    assert_pull(
        inverted(Shape::Capsule { radius: 3.0, half_length: 9.0 }),
        [2.0, 5.0, 0.0],
        [1.0, 0.0, 0.0],
    );
    assert_pull(
        inverted(Shape::Torus { major: 9.0, minor: 3.0 }),
        [8.0, 1.0, 0.0],
        [-1.0, 1.0, 0.0],
    );
}

#[test]
fn the_very_core_of_a_field_still_gives_a_direction() {
    let torus = Shape::Torus { major: 5.0, minor: 1.0 };
    for shape in [Shape::Sphere { radius: 1.0 }, Shape::Box { half: Vec3::ONE }, torus] {
        let pull = alone(at_origin(shape.clone())).sample(Vec3::ZERO, ANY, None);
        assert!(pull.acceleration.is_normalized(), "{shape:?}");
    }
}

#[test]
fn the_nearest_surface_wins_rather_than_the_nearest_centre() {
    let mut fields = alone(at_origin(Shape::Sphere { radius: 50.0 }));
    let moon = Travel::still(Pose::translation(0.0, 70.0, 0.0));
    fields.insert(FieldId(1), Field::new(Shape::Sphere { radius: 2.0 }, moon));
    let current = |height| fields.sample(Vec3::Y * height, ANY, None).field;
    assert_eq!([current(58.0), current(60.0)], [Some(FieldId(0)), Some(FieldId(1))]);
}

fn vector(size: f32) -> impl Strategy<Value = Vec3> {
    [-size..size, -size..size, -size..size].prop_map(Vec3::from)
}

fn field() -> impl Strategy<Value = Field> {
    let shape = (0..6, vector(12.0).prop_map(Vec3::abs)).prop_map(|(kind, size)| match kind {
        0 => Shape::Sphere { radius: size.x },
        1 => Shape::Box { half: size },
        2 => Shape::Capsule { radius: size.x, half_length: size.y },
        3 => Shape::Torus { major: size.x, minor: size.y },
        4 => Shape::Zone { half: size },
        _ => Shape::Plane,
    });
    (shape, vector(40.0), vector(2.0), 0.0..30f32, 0..3, any::<bool>()).prop_map(
        |(shape, at, turn, range, priority, inverted)| Field {
            range,
            priority,
            inverted,
            ..Field::new(shape, Travel::still(Pose::new(at, turn)))
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn the_index_picks_what_trying_every_field_picks(
        all in prop::collection::vec(field(), 0..40),
        points in prop::collection::vec((vector(50.0), 0..40u32), 30),
    ) {
        let mut plain = Fields::default();
        (0..).zip(all).for_each(|(id, field)| plain.insert(FieldId(id), field));
        let mut indexed = plain.clone();
        indexed.update_index();
        for (point, current) in points {
            let current = Some(FieldId(current));
            prop_assert_eq!(indexed.sample(point, ANY, current), plain.sample(point, ANY, current));
        }
    }
}

fn of_colliders(shapes: impl IntoIterator<Item = SharedShape>) -> Fields {
    let parts: Vec<_> = shapes.into_iter().map(Part::new).collect();
    alone(at_origin(Shape::Colliders(ColliderShapes::new(&parts))))
}

fn mesh((vertices, triangles): (Vec<Vec3>, Vec<[u32; 3]>)) -> SharedShape {
    SharedShape::trimesh(vertices, triangles).unwrap()
}

/// The largest change in the pull between points that are a centimetre apart along a path.
fn largest_step(fields: &Fields, metres: f32, path: impl Fn(f32) -> Vec3) -> f32 {
    let pull = |step| fields.sample(path(step as f32 / 100.0), ANY, None).acceleration;
    (0..(metres * 100.0) as u32).map(|step| pull(step).distance(pull(step + 1))).fold(0.0, f32::max)
}

#[test]
fn colliders_pull_toward_their_nearest_point() {
    let half = Vec3::splat(2.0);
    for cube in [SharedShape::new(Cuboid::new(half)), mesh(Cuboid::new(half).to_trimesh())] {
        let fields = of_colliders([cube, SharedShape::ball(0.5)]);
        // Over the diagonal of a face, on the surface, and off an edge.
        for (point, up) in [
            ([1.0, 3.0, 1.0], Vec3::Y),
            ([0.5, 2.0, 1.0], Vec3::Y),
            ([5.0, 6.0, 0.0], Vec3::new(0.6, 0.8, 0.0)),
        ] {
            let pull = fields.sample(point.into(), ANY, None).acceleration;
            assert!(pull.abs_diff_eq(-up, 0.005), "{point:?}: {pull}");
        }
    }
    assert_eq!(of_colliders([]).sample(Vec3::Y, ANY, None), Gravity::default());
}

#[test]
fn a_collider_field_ends_at_its_range_and_fades_with_height() {
    let shape = Shape::Colliders(ColliderShapes::new(&[Part::new(SharedShape::ball(5.0))]));
    let field = Field { range: 10.0, falloff: Some(5.0), ..at_origin(shape) };
    let pull = |y| alone(field.clone()).sample(Vec3::Y * y, ANY, None).acceleration.y;
    assert_eq!([10.0, 15.1].map(pull), [-0.25, 0.0]);
}

#[test]
fn the_pull_turns_smoothly_from_facet_to_facet_outside_and_inside() {
    // Each facet of this ball is 30° from the next.
    let fields = of_colliders([mesh(Ball::new(10.0).to_trimesh(12, 6))]);
    for radius in [10.9, 8.4] {
        let round = |metres: f32| {
            Quat::from_scaled_axis(Vec3::new(0.2, 0.9, 0.4) * metres / radius)
                * Vec3::new(0.9, -0.2, 0.0).normalize()
                * radius
        };
        let step = largest_step(&fields, 60.0, round);
        assert!(step < 0.02, "{radius}: {step}");
    }
}

#[test]
fn the_pull_does_not_flicker_in_a_valley_or_between_two_walls() {
    let corners =
        [-1.0, 0.0, 1.0].map(|x: f32| [-9.0, 9.0].map(|z| Vec3::new(9.0 * x, 9.0 * x.abs(), z)));
    let valley = mesh((corners.concat(), vec![[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]]));
    let fields = of_colliders([valley]);
    assert!(fields.sample(Vec3::Y, ANY, None).acceleration.abs_diff_eq(-Vec3::Y, 1e-4));
    assert!(largest_step(&fields, 2.0, |x| Vec3::new(x - 1.0, 1.5, 0.0)) < 0.03);

    let room = of_colliders([mesh(Cuboid::new(Vec3::new(2.0, 9.0, 9.0)).to_trimesh())]);
    assert!(room.sample(Vec3::X, ANY, None).acceleration.abs_diff_eq(Vec3::X, 1e-4));
    assert!(largest_step(&room, 2.0, |x| Vec3::X * (x - 1.0)) < 0.03);
}
