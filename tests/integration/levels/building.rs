//! Scenes made with the builders, as the editor makes them: no script runs.

use super::{data, with_own_log};
use crate::program::project::text_of;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector2},
        futures::executor::block_on,
        math::aabb::AxisAlignedBoundingBox,
        pool::Handle,
        visitor::Visitor,
    },
    engine::executor::Executor,
    graph::SceneGraph,
    scene::{
        Scene, SceneLoader,
        base::BaseBuilder,
        graph::physics::RayCastOptions,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::{Node, NodeTrait},
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use planetwalk_game::{
    GamePlugin,
    build::{self, Builder, Landmark, Pose, Travel, Vec3},
    planet::{Form, Planet},
};
use planetwalk_kit::{FieldShape, GravityField, KitPlugin, MovingPlatform};
use planetwalk_tests::Sim;

pub struct Fixture {
    engine: Executor,
    pub scene: Scene,
}

impl Fixture {
    pub fn new() -> Self {
        let mut engine = Executor::new(None);
        engine.add_plugin(GamePlugin::default());
        engine.add_plugin(KitPlugin::default());
        data().mount(&engine.resource_manager);
        Self { engine, scene: build::empty_level() }
    }

    pub fn add(&mut self) -> Builder<'_> {
        Builder { scene: &mut self.scene, resources: &self.engine.resource_manager }
    }

    /// A planet as a designer makes one by hand: the script on an otherwise empty body.
    fn add_bare_planet(&mut self) -> Handle<Node> {
        let base = BaseBuilder::new().with_name("Bare").with_script(Planet::default());
        let body = RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static);
        self.scene.graph.add_node(body.build_node())
    }

    fn planet(&mut self, node: Handle<Node>) -> &mut Planet {
        self.scene.graph[node].try_get_script_mut().unwrap()
    }

    fn generate(&mut self) {
        self.scene.graph.update_hierarchical_data();
        build::generate(&mut self.scene.graph, &self.engine.resource_manager);
    }

    fn generate_and_tick(&mut self) {
        self.generate();
        self.scene.update(Vector2::repeat(1.0), 1.0 / 60.0, Default::default());
    }

    /// The editor saves a copy of the scene.
    pub fn save(&self) -> String {
        text_of(self.scene.clone_one_to_one().0)
    }

    fn load(&mut self, text: &str) {
        let loader = SceneLoader::load(
            "Scene",
            self.engine.serialization_context.clone(),
            self.engine.dyn_type_constructors.clone(),
            self.engine.resource_manager.clone(),
            &mut Visitor::load_from_memory(text.as_bytes()).unwrap(),
            None,
        );
        self.scene = block_on(loader.unwrap().finish());
    }

    fn mesh(&self, parent: Handle<Node>, name: &str) -> &Mesh {
        self.scene.graph.find_by_name(parent, name).unwrap().1.cast().unwrap()
    }

    /// The triangles that a child mesh draws, in the world.
    fn drawn(&self, parent: Handle<Node>, name: &str) -> Vec<[Vec3; 3]> {
        let mesh = self.mesh(parent, name);
        let mut triangles = Vec::new();
        for surface in mesh.surfaces() {
            let data = surface.data_ref().data_ref();
            let corner = |index: u32| {
                let vertex = data.vertex_buffer.get(index as usize).unwrap();
                let point = vertex.read_3_f32(VertexAttributeUsage::Position).unwrap();
                mesh.global_transform().transform_point(&point.into()).coords
            };
            triangles.extend(data.geometry_buffer.iter().map(|triangle| triangle.0.map(corner)));
        }
        triangles
    }

    /// Whether physics has a surface within a centimetre of the middle of this triangle.
    fn is_solid(&self, [a, b, c]: [Vec3; 3]) -> bool {
        let normal = (b - a).cross(&(c - a)).normalize();
        let ray = RayCastOptions {
            ray_origin: ((a + b + c) / 3.0 + normal * 0.01).into(),
            ray_direction: -normal,
            max_len: 0.02,
            groups: Default::default(),
            sort_results: false,
        };
        let mut hits = Vec::new();
        self.scene.graph.physics.cast_ray(ray, &mut hits);
        !hits.is_empty()
    }

    fn assert_solid_where_drawn(&self, parent: Handle<Node>, name: &str) {
        let drawn = self.drawn(parent, name);
        assert!(drawn.len() > 50);
        let missed = drawn.iter().filter(|&&triangle| !self.is_solid(triangle)).count();
        assert_eq!(missed, 0, "of {} in {}", drawn.len(), self.scene.graph[parent].name());
    }
}

#[test]
fn a_planet_is_solid_wherever_it_is_drawn_from_the_first_tick() {
    let mut fixture = Fixture::new();
    let bare = fixture.add_bare_planet();
    let moved = fixture.add().planet(Vec3::new(90.0, -20.0, 5.0)).unwrap();
    let turn = UnitQuaternion::from_euler_angles(0.3, 0.5, 0.0);
    fixture.scene.graph[moved].set_rotation(turn);
    fixture.generate_and_tick();
    fixture.assert_solid_where_drawn(bare, "Ground");
    fixture.assert_solid_where_drawn(moved, "Ground");
}

#[test]
fn mesh_collider_and_field_follow_a_change_of_radius() {
    let mut fixture = Fixture::new();
    let planet = fixture.add().planet(Vec3::zeros()).unwrap();
    fixture.generate_and_tick();
    let before = fixture.drawn(planet, "Ground");

    *fixture.planet(planet).radius = 40.0;
    fixture.generate_and_tick();
    fixture.assert_solid_where_drawn(planet, "Ground");
    assert!(!fixture.is_solid(before[0]));
    assert!(NodeTrait::world_bounding_box(fixture.mesh(planet, "Ground")).max.x > 39.0);
    let field = fixture.scene.graph[planet].try_get_script::<GravityField>().unwrap();
    assert_eq!(*field.shape, FieldShape::Sphere { radius: 40.0 });
}

#[test]
fn a_walker_stands_on_every_side_of_every_form_once_saved_and_loaded() {
    let forms = [
        Form::Sphere,
        Form::Hollow,
        Form::Capsule { length: 30.0 },
        Form::Box { size: Vec3::new(30.0, 20.0, 10.0) },
        Form::Torus { major: 45.0 },
    ];
    for form in forms {
        let mut fixture = Fixture::new();
        let planet = fixture.add().planet(Vec3::zeros()).unwrap();
        *fixture.planet(planet).form = form;
        let sides =
            [Vec3::new(2.0, 40.0, 30.0), Vec3::new(-70.0, -9.0, 0.0), Vec3::new(9.0, -50.0, -40.0)];
        let walkers = sides.map(|side| {
            let ground = fixture.planet(planet).ground_under(side);
            let up = (side - ground).normalize() * if form == Form::Hollow { -1.0 } else { 1.0 };
            (fixture.add().walker(build::upright(ground + up, up, Vec3::x())).unwrap(), ground, up)
        });
        fixture.generate();
        fixture.load(&fixture.save());
        fixture.generate();
        let mut sim = Sim::new(fixture.scene);
        sim.run(120);
        for (walker, ground, up) in walkers {
            let walker = sim.character(walker);
            let is_near = (walker.feet() - ground).norm() < 1.0;
            assert!(walker.is_grounded() && is_near, "{form:?} at {ground:?}");
            assert!(walker.up().angle(&up) < 0.05, "{form:?} at {ground:?}");
        }
    }
}

#[test]
fn an_unchanged_planet_is_not_generated_again() {
    let mut fixture = Fixture::new();
    let planet = fixture.add().planet(Vec3::zeros()).unwrap();
    let mut surface = || {
        fixture.generate();
        fixture.mesh(planet, "Ground").surfaces()[0].data()
    };
    assert_eq!(surface(), surface());
}

#[test]
fn generated_geometry_is_not_saved_and_comes_back_the_same() {
    let mut fixture = Fixture::new();
    let planets = [fixture.add_bare_planet(), fixture.add().planet(Vec3::x() * 90.0).unwrap()];
    *fixture.planet(planets[1]).seed = 77;
    let platform =
        fixture.add().moving_platform(Pose::identity(), Vec3::x(), Travel::Continuous).unwrap();
    let parts = [(planets[0], "Ground"), (planets[1], "Dressing"), (platform, "Track")];
    fixture.generate();
    let before = parts.map(|(parent, name)| fixture.drawn(parent, name));
    assert!(before.iter().all(|triangles| !triangles.is_empty()));

    // What the engine does to an open scene when one of its prefabs is saved.
    fixture.scene.resolve();
    fixture.generate();
    let text = fixture.save();
    assert!(!text.contains("VertexBuffer") && text.len() < 40_000, "{} bytes", text.len());

    fixture.load(&text);
    assert!(parts.iter().all(|&(parent, name)| fixture.drawn(parent, name).is_empty()));
    fixture.generate();
    assert!(parts.map(|(parent, name)| fixture.drawn(parent, name)) == before);
}

#[test]
fn a_landmark_levels_the_ground_under_it_wherever_it_is_moved() {
    let mut fixture = Fixture::new();
    let planet = fixture.add().planet(Vec3::zeros()).unwrap();
    let cottage = fixture.add().landmark(Landmark::Cottage, Pose::identity()).unwrap();
    for foot in [Vec3::y() * 23.5, Vec3::x() * -20.5] {
        fixture.scene.graph[cottage].set_position(foot);
        fixture.generate();
        let corners = fixture.drawn(planet, "Ground").into_iter().flatten();
        let under: Vec<_> = corners.filter(|corner| corner.angle(&foot) < 0.12).collect();
        assert!(!under.is_empty());
        assert!(under.iter().all(|corner| (corner.norm() - foot.norm()).abs() < 0.01));
    }
}

#[test]
fn blocks_and_landmarks_are_solid_where_drawn_at_any_scale() {
    let mut fixture = Fixture::new();
    let block = fixture.add().block(Pose::identity(), Vec3::new(3.0, 12.0, 20.0)).unwrap();
    let windmill = fixture.add().landmark(Landmark::Windmill, (Vec3::x() * 40.0).into()).unwrap();
    fixture.scene.graph[windmill].set_scale(Vec3::repeat(2.0));
    fixture.generate_and_tick();
    fixture.assert_solid_where_drawn(block, "Mesh");
    fixture.assert_solid_where_drawn(windmill, "Mesh");
    let extent = bounds(fixture.drawn(block, "Mesh"));
    assert!((extent.max - extent.min - Vec3::new(3.0, 12.0, 20.0)).amax() < 0.15);
    assert!(extent.max.y.abs() < 1e-4);
}

fn bounds(triangles: Vec<[Vec3; 3]>) -> AxisAlignedBoundingBox {
    AxisAlignedBoundingBox::from_points(triangles.as_flattened())
}

#[test]
fn a_track_follows_its_platforms_fields() {
    let mut fixture = Fixture::new();
    let travel = Travel::BackAndForth(9.0);
    let platform = fixture.add().moving_platform(Pose::identity(), Vec3::z(), travel).unwrap();
    for (velocity, end) in
        [([0.0, 0.0, 1.0], [0.0, 0.0, 9.0]), ([0.0, 2.0, -2.0], [0.0, 9.0, -9.0])]
    {
        let script = fixture.scene.graph[platform].try_get_script_mut::<MovingPlatform>().unwrap();
        *script.velocity = velocity.into();
        fixture.generate();
        let (track, end) = (bounds(fixture.drawn(platform, "Track")), Vec3::from(end));
        assert!((track.center() - end / 2.0).norm() < 0.3, "{track:?}");
        assert!(((track.max - track.min).yz() - end.abs().yz()).amax() < 0.7, "{track:?}");
    }
}

#[test]
fn a_track_passes_a_path_platforms_waypoints() {
    let mut fixture = Fixture::new();
    let platform = fixture.add().path_platform(Pose::identity()).unwrap();
    let graph = &mut fixture.scene.graph;
    graph[platform].add_script(build::PlatformTrack::default());
    for (name, place) in [("Waypoint 1", [0.0, 0.0, 9.0]), ("Waypoint 2", [0.0, 7.0, 9.0])] {
        let (waypoint, _) = graph.find_by_name(platform, name).unwrap();
        graph[waypoint].set_position(place.into());
    }
    fixture.generate();
    let track = bounds(fixture.drawn(platform, "Track"));
    assert!((track.center() - Vec3::new(0.0, 3.5, 4.5)).norm() < 0.3, "{track:?}");
}

#[test]
fn a_missing_prefab_is_named() {
    let (mut fixture, empty) = (Fixture::new(), tempfile::tempdir().unwrap());
    executor::DataFolder::at(empty.path()).mount(&fixture.engine.resource_manager);
    let error = fixture.add().ledge(Pose::identity()).unwrap_err().to_string();
    assert!(error.contains("data/prefabs/ledge.rgs"), "{error}");
}

#[test]
fn a_bad_planet_is_reported_once_and_still_generated() {
    with_own_log(|warnings| {
        let mut fixture = Fixture::new();
        let planet = fixture.add_bare_planet();
        *fixture.planet(planet).radius = f32::INFINITY;
        let base = BaseBuilder::new().with_name("Ghost").with_script(Planet::default());
        fixture.scene.graph.add_node(PivotBuilder::new(base).build_node());
        for _ in 0..3 {
            fixture.generate_and_tick();
        }
        let warnings = warnings();
        assert_eq!(warnings.len(), 2, "{warnings:?}");
        assert!(warnings[0].contains("Bare") && warnings[0].contains("radius"));
        assert!(warnings[1].contains("Ghost") && warnings[1].contains("rigid body"));
        fixture.assert_solid_where_drawn(planet, "Ground");
    });
}
