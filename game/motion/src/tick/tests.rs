//! Sliding, tethering and keeping speed, beyond what the scenarios hold.

use crate::{
    Angle, Axis, Clock, Command, Level, Motor, World,
    anchors::{Anchor, AnchorId},
    gravity::{Affects, Field, FieldId, Shape},
    math::{Pose, Travel, Vec3, across},
    motor::Settings,
    movers::Mount,
    solids::{BodyType, Part, Solid, SolidId},
    state::{CharacterState, State},
    timeline::Timeline,
};
use parry3d::shape::{Ball, SharedShape};

const DT: f32 = 1.0 / 60.0;

#[derive(Default)]
struct Course {
    level: Level,
    world: World,
    solids: u32,
}

struct Player {
    timeline: Timeline,
    state: State,
}

fn able() -> Settings {
    Settings { can_slide: true, can_tether: true, overspeed_drag: Some(4.0), ..Settings::default() }
}

fn slide() -> Command {
    Command { slide: true, ..Command::default() }
}

fn tether() -> Command {
    Command { tether: true, ..Command::default() }
}

fn forward(command: Command) -> Command {
    Command { forward: Axis::FULL, ..command }
}

impl Course {
    fn floor() -> Self {
        Self::default().block([0.0, -0.5, 0.0], [2000.0, 1.0, 2000.0])
    }

    fn solid(mut self, pose: Pose, shape: SharedShape) -> Self {
        let solid = Solid::new(pose, BodyType::Static, vec![Part::new(shape)]);
        self.world.solids.insert(SolidId(self.solids), solid);
        Self { solids: self.solids + 1, ..self }
    }

    fn block(self, at: [f32; 3], [x, y, z]: [f32; 3]) -> Self {
        self.solid(
            Pose::from_translation(at.into()),
            SharedShape::cuboid(x / 2.0, y / 2.0, z / 2.0),
        )
    }

    fn field(mut self, shape: Shape, strength: f32) -> Self {
        let field = Field {
            shape,
            travel: Travel::still(Pose::IDENTITY),
            strength,
            range: 500.0,
            priority: 0,
            inverted: false,
            falloff: None,
            affects: Affects::Everything,
            presence: None,
        };
        self.world.fields.insert(FieldId(0), field);
        self
    }

    /// A ball of 20 m whose facets meet at up to 6°.
    fn faceted_planet() -> Self {
        let (corners, triangles) = Ball::new(20.0).to_trimesh(60, 30);
        let tilted = Pose::new(Vec3::ZERO, Vec3::new(0.3, 0.2, 1.3));
        let planet =
            Self::default().solid(tilted, SharedShape::trimesh(corners, triangles).unwrap());
        planet.field(Shape::Sphere { radius: 20.0 }, 9.8)
    }

    fn anchor(mut self, at: [f32; 3], pull: f32) -> Self {
        let id = AnchorId(self.level.anchors.len() as u32);
        let mount = Mount { carrier: None, pose: Pose::from_translation(at.into()) };
        let (solid, presence) = (None, None);
        self.level.anchors.push(Anchor {
            id,
            mount,
            range: 25.0,
            pull,
            top_speed: 15.0,
            solid,
            presence,
        });
        self
    }

    fn start(self, feet: [f32; 3], velocity: [f32; 3], settings: Settings) -> Player {
        let clock = Clock { dt: DT, ..Clock::default() };
        let motor = Motor::new(Pose::from_translation(Vec3::from(feet) + Vec3::Y), velocity.into());
        Player {
            timeline: Timeline::new(
                self.level,
                (self.world, Default::default()),
                clock,
                Default::default(),
            ),
            state: State::single(clock, Default::default(), CharacterState::new(motor, settings)),
        }
    }
}

impl Player {
    /// Holds a command, and returns the motor after each tick.
    fn hold(&mut self, command: Command, seconds: f32) -> Vec<Motor> {
        let tick = |_| {
            self.timeline.step(&mut self.state, command);
            self.motor().clone()
        };
        (0..(seconds / DT).round() as u32).map(tick).collect()
    }

    fn motor(&self) -> &Motor {
        &self.state.player().motor
    }

    fn speed(&self) -> f32 {
        self.motor().velocity().length()
    }

    fn rope(&self) -> Option<AnchorId> {
        self.motor().tether().rope.map(|rope| rope.anchor)
    }
}

fn is_airborne(motor: &Motor) -> bool {
    motor.ground().is_none()
}

#[test]
fn the_edges_between_facets_neither_throw_nor_slow_a_slide() {
    let settings = Settings { slide_drag: 0.0, ..able() };
    let mut player = Course::faceted_planet().start([0.0, 20.02, 0.0], [0.0, 0.0, 11.0], settings);
    player.hold(slide(), 1.0);
    let before = player.speed();
    assert!(!player.hold(slide(), 30.0).iter().any(is_airborne));
    assert!((player.speed() - before).abs() < 0.15, "{} from {before}", player.speed());
}

#[test]
fn above_orbital_speed_a_slide_misses_the_ground_for_a_whole_lap() {
    let mut player = Course::faceted_planet().start([0.0, 20.5, 0.0], [0.0, 0.0, 15.5], able());
    let lap = player.hold(forward(slide()), 9.0);
    assert!(lap.iter().all(is_airborne));
    assert!(lap.iter().any(|motor| motor.pose().translation.y < -20.0));
}

#[test]
fn a_low_kerb_does_not_throw_a_slide() {
    for place in 0..12u8 {
        let kerb = [0.0, 0.0, 55.0 + 0.015 * f32::from(place)];
        let course = Course::floor().block(kerb, [9.0, 0.16, 100.0]);
        let mut player = course.start([0.0, 0.02, 0.0], [0.0, 0.0, 11.0], able());
        player.hold(slide(), 0.2);
        assert!(!player.hold(slide(), 1.0).iter().any(is_airborne), "at {kerb:?}");
        assert!((9.5..9.9).contains(&player.speed()), "{}", player.speed());
    }
}

#[test]
fn input_turns_a_slide_and_a_fast_flight_without_changing_their_speed() {
    let left = Command { right: Axis::new(-1.0), ..slide() };
    for height in [0.0, 200.0] {
        let settings = Settings { slide_drag: 0.0, ..able() };
        let mut player = Course::floor().start([0.0, height, 0.0], [0.0, 0.0, 12.0], settings);
        player.hold(left, 3.0);
        let level = player.motor().velocity().with_y(0.0);
        assert!(level.distance(Vec3::X * 12.0) < 0.1, "{level}");
    }
}

#[test]
fn a_steered_slide_creeps_from_rest() {
    let mut player = Course::floor().start([0.0; 3], [0.0; 3], able());
    player.hold(slide(), 0.5);
    assert_eq!(player.speed(), 0.0);
    player.hold(forward(slide()), 2.0);
    assert!(
        (player.motor().pose().translation.z - 5.0).abs() < 0.1,
        "{}",
        player.motor().pose().translation
    );
}

#[test]
fn mashing_keys_on_level_ground_never_beats_walking() {
    let settings = Settings { dive: 2.5, ..able() };
    for course in [Course::floor, || {
        Course::default()
            .solid(Pose::IDENTITY, SharedShape::ball(20.0))
            .field(Shape::Sphere { radius: 20.0 }, 9.8)
    }] {
        for period in [1, 2, 3, 7, 20, 45] {
            let mut player = course().start([0.0, 20.0, 0.0], [0.0; 3], settings);
            for tick in 0..3000 {
                let (slide, jump) = (tick / period % 2 == 0, tick / (period + 1) % 2 == 0);
                let turn = Angle::from_degrees(if tick % 200 < 50 { 3.0 } else { 0.0 });
                player.hold(forward(Command { slide, jump, turn, ..Command::default() }), DT);
                let level = across(player.motor().velocity(), player.motor().up()).length();
                assert!(level < 5.6, "{level} in tick {tick}, every {period}");
            }
        }
    }
}

#[test]
fn a_jump_in_coyote_time_keeps_the_speed_of_a_slide() {
    let ledge = Course::default().block([0.0, -0.5, 0.0], [9.0, 1.0, 10.0]);
    let mut player = ledge.start([0.0; 3], [0.0, 0.0, 12.0], able());
    player.hold(slide(), 0.2);
    while !is_airborne(player.motor()) {
        player.hold(slide(), DT);
    }
    player.hold(slide(), 3.0 * DT);
    player.hold(Command { jump: true, ..slide() }, DT);
    let velocity = player.motor().velocity();
    assert!(velocity.z > 11.4 && velocity.y > 5.9, "{velocity}");
}

#[test]
fn a_press_just_after_an_anchor_has_left_the_sights_takes_it() {
    for (seconds, taken) in [(0.1, Some(AnchorId(0))), (0.3, None)] {
        let mut player =
            Course::floor().anchor([0.0, 2.0, 15.0], 20.0).start([0.0; 3], [0.0; 3], able());
        player.hold(Command::default(), 0.5);
        player.hold(Command { turn: Angle::from_degrees(40.0), ..Command::default() }, DT);
        player.hold(Command::default(), seconds);
        player.hold(tether(), DT);
        assert_eq!(player.rope(), taken);
    }
}

#[test]
fn a_wide_aim_takes_an_anchor_that_a_mouse_would_miss() {
    for wide_aim in [false, true] {
        let mut player =
            Course::floor().anchor([5.0, 1.6, 14.0], 20.0).start([0.0; 3], [0.0; 3], able());
        player.hold(Command { wide_aim, ..tether() }, 0.1);
        assert_eq!(player.rope().is_some(), wide_aim);
    }
}

#[test]
fn a_rope_outlasts_a_pole_but_not_a_wall() {
    for (width, holds) in [(0.3, true), (6.0, false)] {
        let course = Course::default().field(Shape::Plane, 0.0).anchor([0.0, 11.0, 20.0], 0.0);
        let course = course.block([1.0 + width / 2.0, 11.0, 8.0], [width, 9.0, 0.3]);
        let mut player = course.start([0.0, 10.0, 0.0], [6.0, 0.0, 0.0], able());
        player.hold(tether(), 1.5);
        assert_eq!(player.rope().is_some(), holds);
    }
}

#[test]
fn a_low_anchor_drags_along_the_ground_and_a_press_takes_only_one() {
    let course = Course::floor().anchor([0.0, 1.5, 10.0], 20.0).anchor([0.0, 1.5, 30.0], 20.0);
    let mut player = course.start([0.0; 3], [0.0; 3], able());
    player.hold(Command::default(), 0.2);
    player.hold(Command { look_up: Angle::from_degrees(-1.0), ..tether() }, DT);
    assert!(!player.hold(tether(), 0.8).iter().any(is_airborne));
    assert!(player.speed() > 14.0, "{}", player.speed());
    player.hold(tether(), 0.5);
    assert_eq!(player.rope(), None);
    player.hold(Command::default(), DT);
    player.hold(tether(), DT);
    assert_eq!(player.rope(), Some(AnchorId(1)));
}
