use super::*;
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
    assert_pull(capsule, [3.0, 1.5, 0.0], [-1.0, 0.0, 0.0]);
    assert_pull(capsule, [3.0, 6.0, 0.0], [-3.0, -4.0, 0.0]);
    assert_pull(cube, [1.0, 5.0, -1.0], [0.0, -1.0, 0.0]);
    assert_pull(cube, [3.0, 4.0, 0.0], [-1.0, -2.0, 0.0]);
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
    assert_pull(ball, [0.0, 0.0, 4.0], [0.0, 0.0, 1.0]);
    assert_pull(ball, [0.0, 0.0, 6.0], [0.0; 3]);
    assert_pull(ball, [0.0, 0.0, 1.0], [0.0; 3]);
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
        let pull = alone(at_origin(shape)).sample(Vec3::ZERO, ANY, None);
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
