//! One whole motor tick against Rapier's character controller, on the same world and path.

use super::Side;
use planetwalk_motion::{
    Axis, Command, Motor, World,
    gravity::{ColliderShapes, Field, FieldId, Shape},
    math::{Pose, Quat, Travel, Vec3},
    motor::Settings,
    solids::{BodyType, Nearby, Part, Solid, SolidId},
};
use rapier3d::{
    control::{CharacterAutostep, CharacterLength, KinematicCharacterController},
    parry::{query::DefaultQueryDispatcher, shape::Ball},
    prelude::{
        BroadPhaseBvh, ColliderBuilder, ColliderHandle, ColliderSet, IntegrationParameters,
        QueryFilter, QueryPipeline, RigidBodySet, SharedShape,
    },
};
use std::{hint::black_box, time::Instant};

const DT: f32 = 1.0 / 60.0;
const TICKS: u32 = 1200;
const RADIUS: f32 = 30.0;

pub fn ball() -> [Side; 2] {
    on_planet(SharedShape::ball(RADIUS))
}

pub fn mesh() -> [Side; 2] {
    on_planet(hilly_mesh())
}

/// Ours also finds gravity from the mesh's own triangles.
pub fn mesh_field() -> [Side; 2] {
    let mesh = hilly_mesh();
    in_field(Shape::Colliders(ColliderShapes::new(&[Part::new(mesh.clone())])), mesh)
}

fn hilly_mesh() -> SharedShape {
    let (mut vertices, triangles) = Ball::new(RADIUS).to_trimesh(100, 101);
    assert_eq!(triangles.len(), 20_000);
    for vertex in &mut vertices {
        let hills = (vertex.x * 0.4).sin() * (vertex.y * 0.3).cos() + (vertex.z * 0.5).sin();
        // Laid on its side, so that the walk keeps clear of the slivers at the poles.
        *vertex = Quat::from_rotation_z(1.3) * *vertex * (1.0 + 0.4 * hills / RADIUS);
    }
    SharedShape::trimesh(vertices, triangles).expect("a sphere")
}

/// Flights of ten steps, each 0.25 m by 0.5 m, up and down in turn.
pub fn stairs() -> [Side; 2] {
    let step = |index: i32| {
        let height = 0.25 * (10 - (index % 20 - 10).abs()) as f32;
        (
            Pose::translation(0.0, height - 2.0, 0.5 * index as f32),
            SharedShape::cuboid(3.0, 2.0, 0.25),
        )
    };
    compare(World::default(), (0..220).map(step).collect(), Vec3::Y * 2.0)
}

fn on_planet(shape: SharedShape) -> [Side; 2] {
    in_field(Shape::Sphere { radius: RADIUS }, shape)
}

fn in_field(gravity: Shape, shape: SharedShape) -> [Side; 2] {
    let mut world = World::default();
    let field = Field::new(gravity, Travel::still(Pose::IDENTITY));
    world.fields.insert(FieldId(0), field);
    compare(world, vec![(Pose::IDENTITY, shape)], Vec3::Y * (RADIUS + 2.0))
}

fn compare(mut world: World, shapes: Vec<(Pose, SharedShape)>, start: Vec3) -> [Side; 2] {
    for (id, (pose, shape)) in (0..).zip(&shapes) {
        world.solids.insert(
            SolidId(id),
            Solid::new(*pose, BodyType::Static, vec![Part::new(shape.clone())]),
        );
    }
    world.solids.update_index();
    world.fields.update_index();
    let (settings, mut nearby) = (Settings::default(), Nearby::default());
    let mut step =
        move |motor: &mut Motor, command| motor.step(&settings, command, &world, &mut nearby, DT);
    let mut landed = Motor::new(Pose::from_translation(start), Vec3::ZERO);
    (0..120).for_each(|_| _ = step(&mut landed, Command::default()));

    let forward = Command { forward: Axis::FULL, ..Command::default() };
    let mut walker = landed.clone();
    let walk = |_| {
        step(&mut walker, forward);
        assert!(walker.ground().is_some(), "the walk must stay on the ground");
        walker.pose()
    };
    let path: Vec<_> = (0..TICKS).map(walk).collect();
    let walked: f32 =
        path.windows(2).map(|pair| pair[0].translation.distance(pair[1].translation)).sum();
    assert!(walked > 0.95 * settings.speed * DT * TICKS as f32, "the walk must not get stuck");

    let ours = move || {
        let (mut motor, began) = (landed.clone(), Instant::now());
        (0..TICKS).for_each(|_| _ = black_box(step(&mut motor, forward)));
        began.elapsed() / TICKS
    };
    [Box::new(ours), rapier(shapes, path, &settings)]
}

/// Each move starts from a pose on our path, so that Rapier meets the same ground even where it
/// would have got stuck. It is spared finding gravity and turning upright.
fn rapier(shapes: Vec<(Pose, SharedShape)>, path: Vec<Pose>, settings: &Settings) -> Side {
    let colliders =
        shapes.into_iter().map(|(pose, shape)| ColliderBuilder::new(shape).position(pose));
    let world = RapierWorld::new(colliders);
    let mut controller = controller(settings);
    let (capsule, velocity) =
        (SharedShape::capsule_y(0.5, 0.5), Vec3::new(0.0, -9.8 * DT, settings.speed));
    Box::new(move || {
        let world = world.queries(QueryFilter::new());
        let (began, mut grounded) = (Instant::now(), 0);
        for pose in &path {
            controller.up = pose.rotation * Vec3::Y;
            let moved = controller.move_shape(
                DT,
                &world,
                &*capsule,
                pose,
                pose.rotation * velocity * DT,
                |_| {},
            );
            grounded += u32::from(black_box(moved).grounded);
        }
        let took = began.elapsed() / TICKS;
        assert!(grounded > TICKS / 2, "Rapier must see the ground, and saw it {grounded} times");
        took
    })
}

/// Rapier's, with the steps and slopes of ours.
pub fn controller(settings: &Settings) -> KinematicCharacterController {
    let step = CharacterLength::Absolute(settings.step_height);
    KinematicCharacterController {
        offset: CharacterLength::Absolute(0.01),
        autostep: Some(CharacterAutostep {
            max_height: step,
            min_width: CharacterLength::Absolute(0.2),
            include_dynamic_bodies: true,
        }),
        snap_to_ground: Some(step),
        max_slope_climb_angle: settings.max_slope,
        min_slope_slide_angle: settings.max_slope,
        ..Default::default()
    }
}

/// Fixed colliders, ready for queries.
pub struct RapierWorld {
    /// In the order in which they were given.
    pub handles: Vec<ColliderHandle>,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    tree: BroadPhaseBvh,
}

impl RapierWorld {
    pub fn new(all: impl Iterator<Item = ColliderBuilder>) -> Self {
        let (bodies, mut colliders, mut tree) =
            (RigidBodySet::new(), ColliderSet::new(), BroadPhaseBvh::new());
        let handles: Vec<_> = all.map(|it| colliders.insert(it)).collect();
        tree.update(
            &IntegrationParameters::default(),
            &colliders,
            &bodies,
            &handles,
            &[],
            &mut Vec::new(),
        );
        Self { handles, bodies, colliders, tree }
    }

    pub fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        self.tree.as_query_pipeline(&DefaultQueryDispatcher, &self.bodies, &self.colliders, filter)
    }
}
