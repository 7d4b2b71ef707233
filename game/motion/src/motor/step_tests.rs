//! What must hold of steps on ramps and of slots, of any size and in any orientation.

use super::*;
use crate::{
    Axis,
    gravity::GravitySource,
    math::PortableMath,
    solids::{BodyType, Part, Solid, SolidId},
};
use parry3d::shape::SharedShape;
use proptest::prelude::*;

const DT: f32 = 1.0 / 60.0;
/// Half the size of every block.
const HALF: f32 = 10.0;

/// Blocks, turned as a whole, and a character that walks along their Z.
struct Course {
    placement: Pose,
    world: World,
    settings: Settings,
    motor: Motor,
    nearby: Nearby,
}

impl Course {
    /// Each block is given by the middle of its top face. The character's feet start at `start`.
    fn new(turn: [f32; 3], tops: [Pose; 2], start: Pose) -> Self {
        let (placement, mut world) = (Pose::new(Vec3::splat(20.0), turn.into()), World::default());
        for (id, top) in (0..).zip(tops) {
            let part = Part::new(SharedShape::cuboid(HALF, HALF, HALF));
            let pose = placement * top * Pose::translation(0.0, -HALF, 0.0);
            world.solids.insert(SolidId(id), Solid::new(pose, BodyType::Static, vec![part]));
        }
        let otherwise = placement.rotation * Vec3::NEG_Y * 9.8;
        let gravity_source = GravitySource::Fields { otherwise };
        let motor = Motor::new(placement * start * Pose::translation(0.0, 1.0, 0.0), Vec3::ZERO);
        let settings = Settings { gravity_source, ..Settings::default() };
        let mut course = Self { placement, world, settings, motor, nearby: Nearby::default() };
        (0..60).for_each(|_| course.tick(0.0));
        course
    }

    /// A ramp that rises to a step at the origin.
    fn ramp(turn: [f32; 3], degrees: f32, step: f32, start: Pose) -> Self {
        let ramp = Pose::from_rotation(Quat::from_rotation_x(-degrees.to_radians()));
        let tops = [ramp * Pose::translation(0.0, 0.0, -HALF), Pose::translation(0.0, step, HALF)];
        Self::new(turn, tops, start)
    }

    fn tick(&mut self, forward: f32) {
        let command = Command { forward: Axis::new(forward), ..Command::default() };
        self.motor.step(&self.settings, command, &self.world, &mut self.nearby, DT);
    }

    /// Tries to walk `distance`. Returns whether the character stayed on the ground.
    fn walk(&mut self, forward: f32, distance: f32) -> bool {
        let ticks = (distance / (forward * self.settings.speed * DT)) as usize;
        (0..ticks).fold(true, |is_grounded, _| {
            self.tick(forward);
            let speed = self.motor.velocity().length();
            assert!(speed < forward * self.settings.speed + 3.0, "{speed} m/s");
            is_grounded && self.motor.ground().is_some()
        })
    }

    fn feet(&self) -> Vec3 {
        self.placement.inverse_transform_point(self.motor.feet(&self.settings))
    }
}

fn turn() -> impl Strategy<Value = [f32; 3]> {
    [-3.0..3.0f32, -3.0..3.0, -3.0..3.0]
}

fn on_ramp(degrees: f32, heading: f32) -> Pose {
    Pose::new(
        Vec3::new(0.0, 0.2 - 2.0 * degrees.to_radians().portable_tan(), -2.0),
        Vec3::Y * heading,
    )
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_step_at_the_top_of_a_ramp_is_climbed(
        turn in turn(), degrees in -10.0..35.0f32, step in 0.02..0.34f32,
        heading in -0.7..0.7f32, forward in 0.2..1.0f32,
    ) {
        let mut course = Course::ramp(turn, degrees, step, on_ramp(degrees, heading));
        prop_assert!(course.walk(forward, 6.0), "left the ground");
        prop_assert!((course.feet().y - step).abs() < 0.02 && course.feet().z > 1.0, "{}", course.feet());
    }

    #[test]
    fn a_wall_at_the_top_of_a_ramp_is_not(
        turn in turn(), degrees in 0.0..35.0f32, wall in 0.37..0.7f32,
        heading in -0.7..0.7f32, forward in 0.2..1.0f32,
    ) {
        let mut course = Course::ramp(turn, degrees, wall, on_ramp(degrees, heading));
        course.walk(forward, 6.0);
        prop_assert!(course.feet().z < 0.0, "{}", course.feet());
    }

    #[test]
    fn a_step_down_onto_a_ramp_is_taken_on_foot(
        turn in turn(), degrees in 0.0..30.0f32, step in 0.02..0.34f32,
        heading in 2.5..3.8f32, forward in 0.2..1.0f32,
    ) {
        let start = Pose::new(Vec3::new(0.0, step, 1.0), Vec3::Y * heading);
        let mut course = Course::ramp(turn, degrees, step, start);
        prop_assert!(course.walk(forward, 4.0), "left the ground");
        prop_assert!(course.feet().z < -1.0, "{}", course.feet());
    }

    #[test]
    fn a_slot_that_is_less_than_a_step_deep_is_walked_out_of(
        turn in turn(), width in 0.3..0.99f32, rise in -0.2..0.2f32,
        heading in -1.0..1.0f32, forward in 0.2..1.0f32,
    ) {
        let side = HALF + width / 2.0;
        let tops = [Pose::translation(0.0, 0.0, -side), Pose::translation(0.0, rise, side)];
        let mut course = Course::new(turn, tops, Pose::new(Vec3::Y * 0.2, Vec3::Y * heading));
        prop_assume!(rise - course.feet().y < 0.34);
        course.walk(forward, 4.0);
        prop_assert!((course.feet().y - rise).abs() < 0.02 && course.feet().z > 1.0, "{}", course.feet());
    }
}
