//! What must hold of the motor in any world, under any input.

use super::*;
use crate::{
    Angle, Axis,
    anchors::AnchorId,
    gravity::GravitySource,
    math::{PortableMath, Travel},
    solids::{BodyType, Part, Solid, SolidId},
};
use parry3d::{query, shape::SharedShape};
use proptest::prelude::*;
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

const DT: f32 = 1.0 / 60.0;
/// Half the size of a closed room whose walls have no thickness.
const ROOM: f32 = 5.0;

/// A cluttered room, turned as a whole, with a character in it.
#[derive(Clone, Debug)]
struct Case {
    placement: Pose,
    clutter: Vec<Thing>,
    velocity: Vec3,
    /// Each is held for a third of a second.
    commands: Vec<Command>,
}

#[derive(Clone, Debug)]
struct Thing {
    kind: u8,
    size: Vec3,
    pose: Pose,
    /// How far it swings to and fro, when things move.
    swing: Vec3,
}

fn vector(size: f32) -> impl Strategy<Value = Vec3> {
    [-size..size, -size..size, -size..size].prop_map(Vec3::from)
}

fn case() -> impl Strategy<Value = Case> {
    let thing = (0..6u8, vector(1.5), vector(ROOM), vector(2.0), vector(3.0)).prop_map(
        |(kind, size, at, turn, swing)| Thing {
            kind,
            size: size.abs() + 0.05,
            // Low down, which leaves the character room to start in.
            pose: Pose::new(at.with_y(at.y * 0.3 - 4.0), turn),
            swing,
        },
    );
    let command = (vector(1.0), 0..3u8).prop_map(|(stick, jump)| Command {
        slide: stick.y.to_bits() % 2 == 0,
        tether: stick.z.to_bits() % 2 == 0,
        forward: Axis::new(stick.x + 0.7),
        right: Axis::new(stick.y),
        turn: Angle::from_degrees(stick.z * 4.0),
        jump: jump == 0,
        ..Command::default()
    });
    let lists = (prop::collection::vec(thing, 0..25), prop::collection::vec(command, 18));
    (vector(100.0), vector(3.0), vector(60.0), lists).prop_map(
        |(at, turn, velocity, (clutter, commands))| Case {
            placement: Pose::new(at, turn),
            clutter,
            velocity,
            commands,
        },
    )
}

impl Thing {
    fn shape(&self) -> SharedShape {
        let Vec3 { x, y, z } = self.size;
        match self.kind {
            0 | 1 => SharedShape::cuboid(x, y, z),
            2 => SharedShape::ball(x),
            3 => SharedShape::capsule_y(y, x),
            4 => SharedShape::cylinder(y, x),
            _ => SharedShape::triangle(Vec3::X * x, Vec3::Y * y, Vec3::Z * z),
        }
    }
}

struct Run {
    case: Case,
    world: World,
    settings: Settings,
    motor: Motor,
    nearby: Nearby,
    things_move: bool,
    /// On the room's axes. It holds through any solid, which is the hardest case.
    anchor: Option<Vec3>,
    ticks: usize,
}

impl Run {
    fn new(case: &Case, things_move: bool) -> Self {
        let mut world = World::default();
        let body_type = if things_move { BodyType::Kinematic } else { BodyType::Static };
        for (id, thing) in (1..).zip(&case.clutter) {
            let solid =
                Solid::new(case.placement * thing.pose, body_type, vec![Part::new(thing.shape())]);
            world.solids.insert(SolidId(id), solid);
        }
        let (corners, triangles) = parry3d::shape::Cuboid::new(Vec3::splat(ROOM)).to_trimesh();
        let inward = triangles.into_iter().map(|[a, b, c]| [a, c, b]).collect();
        let room = Part::new(SharedShape::trimesh(corners, inward).unwrap());
        world.solids.insert(SolidId(0), Solid::new(case.placement, BodyType::Static, vec![room]));
        let otherwise = case.placement.rotation * Vec3::NEG_Y * 9.8;
        Self {
            settings: Settings {
                gravity_source: GravitySource::Fields { otherwise },
                ..Settings::default()
            },
            motor: Motor::new(case.placement * Pose::translation(0.0, 3.0, 0.0), case.velocity),
            case: case.clone(),
            world,
            nearby: Nearby::default(),
            things_move,
            anchor: None,
            ticks: 0,
        }
    }

    fn tick(&mut self, command: Command) -> Report {
        self.ticks += 1;
        for (id, thing) in (1..).zip(&self.case.clutter).filter(|_| self.things_move) {
            let swung = thing.swing * (self.ticks as f32 * DT).portable_sin();
            let pose = Pose::from_parts(
                thing.pose.translation + swung,
                Quat::from_scaled_axis(swung / 2.0) * thing.pose.rotation,
            );
            self.world.solids.advance(SolidId(id), self.case.placement * pose);
        }
        if let Some(anchor) = self.anchor {
            let (at, distance) = (self.case.placement * anchor, self.place().distance(anchor));
            let old = self.motor.tether.rope.unwrap_or(Rope::slack(AnchorId(0)));
            let rope = Rope {
                from: at,
                to: at,
                length: old.length.min(distance),
                pull: 60.0,
                top_speed: 60.0,
                ..old
            };
            self.motor.tether.rope = Some(rope).filter(|_| command.tether && distance > 1.5);
        }
        self.motor.step(&self.settings, command, &self.world, &mut self.nearby, DT)
    }

    /// Plays the case's commands, calling `after` with each tick's report.
    fn play(&mut self, mut after: impl FnMut(&Self, Report)) {
        for command in self.case.commands.clone().into_iter().flat_map(|command| [command; 20]) {
            let report = self.tick(command);
            after(self, report);
        }
    }

    /// The capsule's centre on the room's axes.
    fn place(&self) -> Vec3 {
        self.case.placement.inverse_transform_point(self.motor.centre)
    }

    fn energy(&self) -> f32 {
        self.motor.velocity().length_squared() / 2.0 + 9.8 * self.place().y
    }

    /// How far the capsule is inside any of the clutter, by parry's reckoning rather than ours.
    fn depth(&self) -> f32 {
        let (centre, height) = self.motor.body(&self.settings);
        let capsule = SharedShape::capsule_y(height / 2.0 - 0.5, 0.5);
        let depth = |id| {
            let Solid { travel: Travel { to, .. }, .. } = self.world.solids.get(SolidId(id))?;
            let shape = &self.world.solids.get(SolidId(id))?.parts()[0].shape;
            let pose = to.inv_mul(&centre);
            Some(-query::contact(&Pose::IDENTITY, &**shape, &pose, &*capsule, 0.0).ok()??.dist)
        };
        (1..=self.case.clutter.len() as u32).filter_map(depth).fold(0.0, f32::max)
    }

    fn is_in_room(&self) -> bool {
        let (centre, height) = self.motor.body(&self.settings);
        let place = self.case.placement.inverse_transform_point(centre.translation);
        (place.abs() + Vec3::new(0.5, height / 2.0, 0.5)).max_element() < ROOM + 0.05
    }
}

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: it passes every call on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_character_never_enters_or_passes_what_stands_still(case in case()) {
        Run::new(&case, false).play(|run, _| {
            assert!(run.is_in_room(), "at {} in tick {}", run.place(), run.ticks);
            assert!(run.depth() < 0.002, "{} deep in tick {}", run.depth(), run.ticks);
        });
    }

    #[test]
    fn nor_does_one_that_slides_and_swings(case in case(), anchor in vector(3.0 * ROOM)) {
        let mut run = Run { anchor: Some(anchor), ..Run::new(&case, false) };
        run.settings = Settings { can_slide: true, dive: 3.0, overspeed_drag: Some(1.0), ..run.settings };
        run.play(|run, _| {
            assert!(run.is_in_room(), "at {} in tick {}", run.place(), run.ticks);
            assert!(run.depth() < 0.002, "{} deep in tick {}", run.depth(), run.ticks);
        });
    }

    #[test]
    fn a_slide_gains_no_energy(mut case in case(), share in 0.0..1.0f32) {
        case.velocity *= share * share;
        let mut run = Run::new(&case, false);
        run.settings = Settings { can_slide: true, slide_drag: 0.0, ..run.settings };
        let mut least = run.energy();
        for _ in 0..600 {
            let was = run.motor.clone();
            run.tick(Command { slide: true, ..Command::default() });
            least = least.min(run.energy());
            prop_assert!(run.energy() < least + 0.5, "{} from {least}: {was:?} became {:?}", run.energy(), run.motor);
        }
    }

    #[test]
    fn moving_things_never_put_a_character_through_a_wall_or_fire_it_away(mut case in case()) {
        case.velocity = Vec3::ZERO;
        Run::new(&case, true).play(|run, _| {
            assert!(run.is_in_room(), "at {} in tick {}", run.place(), run.ticks);
            assert!(run.motor.velocity().length() < 40.0, "{} in tick {}", run.motor.velocity(), run.ticks);
        });
    }

    #[test]
    fn a_character_that_is_left_alone_gains_no_energy_and_comes_to_rest(case in case()) {
        let mut run = Run::new(&case, false);
        run.play(|_, _| {});
        // A press may still be waiting to fire.
        (0..10).for_each(|_| _ = run.tick(Command::default()));
        let before = run.energy();
        for _ in 0..600 {
            let was = run.motor.clone();
            run.tick(Command::default());
            prop_assert!(run.energy() < before + 0.15, "{} from {before}: {was:?} became {:?}", run.energy(), run.motor);
        }
        let rest = run.place();
        (0..120).for_each(|_| _ = run.tick(Command::default()));
        prop_assert!(run.place().distance(rest) < 0.005, "from {rest} to {}", run.place());
        let events = run.tick(Command { jump: true, ..Command::default() }).events;
        prop_assert!(events.contains(&Event::Jumped), "stuck at {rest}");
    }

    #[test]
    fn the_same_inputs_give_the_same_bits_and_allocate_nothing(case in case()) {
        let (mut first, mut second) = (Run::new(&case, true), Run::new(&case, true));
        first.play(|_, _| {});
        second.nearby = first.nearby;
        let mut allocations = None;
        second.play(|_, _| assert_eq!(*allocations.get_or_insert(ALLOCATIONS.get()), ALLOCATIONS.get()));
        prop_assert_eq!(first.motor, second.motor);
    }
}
