//! Routes that need a slide, a tether or both. Each is lost without its move.

use super::*;
use fyrox::core::algebra::UnitQuaternion;
use planetwalk_game::route::TimedMove;
use planetwalk_kit::{Angle, Character, Command, TetherAnchor};

#[derive(Clone, Copy)]
struct Moves {
    slide: bool,
    tether: bool,
}

const BOTH: Moves = Moves { slide: true, tether: true };
const SLIDE: Moves = Moves { slide: true, tether: false };
const TETHER: Moves = Moves { slide: false, tether: true };

impl TestLevel {
    fn runner(moves: Moves) -> Self {
        let mut walker = RigidbodyWalker { look_x_limit: 85.0.into(), ..Default::default() };
        let handling = &mut walker.handling;
        (*handling.can_slide, *handling.can_tether) = (moves.slide, moves.tether);
        (*handling.overspeed_drag, *handling.slide_drag, *handling.dive) = (5.0, 0.6, 2.2);
        Self::new(walker)
    }

    /// A slab 4 m wide whose top runs between two points, given as y and z.
    fn ramp(&mut self, [y0, z0]: [f32; 2], [y1, z1]: [f32; 2]) {
        let (from, way) = (Vector3::new(0.0, y0, z0), Vector3::new(0.0, y1 - y0, z1 - z0));
        let tilt = UnitQuaternion::rotation_between(&Vector3::z(), &way).unwrap();
        let middle = from + way / 2.0 - tilt * Vector3::y() * 0.1;
        let ramp = self.body(middle.into(), RigidBodyType::Static, cuboid(4.0, 0.2, way.norm()));
        self.0.graph[ramp].local_transform_mut().set_rotation(tilt);
    }

    fn anchor(&mut self, place: Point) -> Handle<Node> {
        self.thing("anchor", place, TetherAnchor::default())
    }

    /// The kinds of timed move in a forgiving route, which must all be rated so.
    #[track_caller]
    fn forgiving_moves(self) -> Vec<TimedMove> {
        let (found, mut trial) = self.search(|it| it.is_forgiving = true);
        let moves = route::jumps(&mut trial, &found.replay.expect("a forgiving route"));
        assert!(moves.iter().all(|it| it.is_forgiving), "{moves:?}");
        moves.into_iter().map(|it| it.kind).collect()
    }
}

fn ski_jump(moves: Moves) -> TestLevel {
    let mut level = TestLevel::runner(moves);
    level.slab([0.0; 3], [4.0, 4.0]);
    for pair in [[0.0, 2.0], [-12.0, 28.0], [-12.0, 32.0], [-10.5, 36.0]].windows(2) {
        level.ramp(pair[0], pair[1]);
    }
    level.slab([0.0, -12.0, 62.0], [10.0, 20.0]);
    level.goal([0.0, -12.0, 68.0]);
    level
}

#[test]
fn a_wide_gap_is_crossed_only_by_sliding_down_to_a_ramp() {
    ski_jump(SLIDE).assert_found();
    ski_jump(TETHER).assert_not_found();
    assert!(ski_jump(SLIDE).forgiving_moves().contains(&TimedMove::Slide));
}

#[test]
fn a_low_bar_is_passed_only_by_sliding() {
    let level = |moves| {
        let mut level = TestLevel::runner(moves);
        level.slab([0.0, 0.0, 8.0], [4.0, 20.0]);
        level.body([0.0, 5.4, 8.0], RigidBodyType::Static, cuboid(30.0, 8.0, 3.0));
        level.goal([0.0, 0.0, 16.0]);
        level
    };
    level(SLIDE).assert_found();
    level(TETHER).assert_not_found();
}

fn chasm(moves: Moves, anchors: u8) -> TestLevel {
    let mut level = TestLevel::runner(moves);
    level.slab([0.0; 3], [4.0, 4.0]);
    for index in 0..anchors {
        level.anchor([4.0 * f32::from(index % 2), 10.0, 16.0 + 30.0 * f32::from(index)]);
    }
    let z = 10.0 + 30.0 * f32::from(anchors);
    level.slab([0.0, 0.0, z], [12.0, 14.0]);
    level.goal([0.0, 0.0, z + 4.0]);
    level
}

#[test]
fn a_chasm_is_crossed_only_by_swinging_from_anchor_to_anchor() {
    for anchors in [1, 3] {
        chasm(TETHER, anchors).assert_found();
        assert!(chasm(TETHER, anchors).forgiving_moves().contains(&TimedMove::Release));
    }
    chasm(SLIDE, 1).assert_not_found();
}

#[test]
fn an_anchor_is_used_where_walking_would_do_but_is_slower() {
    let seconds = [SLIDE, BOTH].map(|moves| {
        let mut level = TestLevel::runner(moves);
        level.planet([0.0, -20.0, 0.0], 20.0);
        level.anchor([0.0, 3.0, 21.0]);
        level.goal([0.0, -37.3, 10.0]);
        level.assert_found()
    });
    assert!(seconds[1] < 0.6 * seconds[0], "{seconds:?}");
}

#[test]
fn stardust_in_the_middle_of_a_swing_is_collected() {
    let mut level = chasm(TETHER, 3);
    for place in [[0.0, 5.0, 9.0], [2.0, 6.0, 40.0]] {
        level.thing("dust", place, Stardust::default());
    }
    let (found, _) = level.search(|it| it.needs_stardust = true);
    assert!(found.replay.is_some() && found.report.missed.is_empty(), "{:?}", found.report.missed);
}

#[test]
fn a_release_is_rated_by_whether_an_earlier_and_a_later_one_land_too() {
    let mut level = TestLevel::runner(TETHER);
    level.slab([0.0; 3], [4.0, 4.0]);
    level.thing("anchor", [0.0, 10.0, 20.0], TetherAnchor::default());
    level.slab([0.0, 0.0, 40.0], [8.0, 24.0]);
    level.goal([0.0, 0.0, 80.0]);
    let mut trial = Trial::of_scene(level.0);
    // For each time that the rope is held, whether the flight lands and whether it is rated as
    // forgiving.
    let mut swing = |held: usize| {
        let (idle, rope) = (Command::default(), Command { tether: true, ..Command::default() });
        let aim = Command { look_up: Angle::from_degrees(22.0), jump: true, ..rope };
        trial.restart();
        trial.play(&[[idle; 5].to_vec(), vec![aim], vec![rope; held]].concat());
        let (player, mut is_down) = (trial.player(), false);
        while !is_down && trial.progress().respawns == 0 {
            trial.tick(idle);
            is_down = Character::of(trial.graph(), player).unwrap().is_grounded();
        }
        let (lands, replay) = (is_down && trial.progress().respawns == 0, trial.replay());
        let moves = route::jumps(&mut trial, &replay);
        (lands, moves.iter().any(|it| it.kind == TimedMove::Release && it.is_forgiving))
    };
    let swings: Vec<_> =
        (30..130).step_by(2).map(&mut swing).skip_while(|(lands, _)| !lands).collect();
    assert!(swings[0] == (true, false) && swings.contains(&(true, true)), "{swings:?}");
}

/// The ground of a planet is deadly. The start is in a shaft, with an anchor at its top. From there a
/// slope runs down to a lip that is a third of the way round from the goal.
fn lap(moves: Moves) -> TestLevel {
    let (mut level, centre) = (TestLevel::runner(moves), [0.0, -22.0, 0.0]);
    level.planet(centre, 20.0);
    let volume = Volume::Ball { radius: 20.3 }.into();
    level.thing("lava", centre, Hazard { volume, ..Default::default() });
    level.slab([0.0; 3], [4.0, 4.0]);
    let walls = [
        ([-2.2, 9.5, 0.0], cuboid(0.4, 19.0, 4.8)),
        ([2.2, 9.5, 0.0], cuboid(0.4, 19.0, 4.8)),
        ([0.0, 9.5, -2.2], cuboid(4.0, 19.0, 0.4)),
        ([0.0, 6.5, 2.2], cuboid(4.0, 13.0, 0.4)),
        ([0.0, 19.2, 0.0], cuboid(4.8, 0.4, 4.8)),
    ];
    for (place, shape) in walls {
        level.body(place, RigidBodyType::Static, shape);
    }
    let anchor = TetherAnchor { range: 17.0.into(), top_speed: 6.0.into(), ..Default::default() };
    level.thing("anchor", [0.0, 17.0, 1.5], anchor);
    let slope = [[13.0, 2.4], [2.5, 11.4], [-5.7, 16.3], [-10.3, 18.7], [-13.6, 20.9]];
    for pair in slope.windows(2) {
        level.ramp(pair[0], pair[1]);
    }
    level.slab([0.0, -43.0, 0.0], [10.0, 10.0]);
    level.goal([0.0, -43.2, 0.0]);
    level
}

#[test]
fn a_planet_is_rounded_only_by_a_swing_and_then_a_slide() {
    let (found, mut trial) = lap(BOTH).search(|_| {});
    trial.restart();
    let (mut used, player) = (Vec::new(), trial.player());
    for &command in found.replay.expect("a route").commands() {
        trial.tick(command);
        let player = Character::of(trial.graph(), player).unwrap();
        used.extend(player.tether().map(|_| TimedMove::Release));
        used.extend((player.is_sliding() && player.is_grounded()).then_some(TimedMove::Slide));
    }
    used.dedup();
    assert!(used.windows(2).any(|it| it == [TimedMove::Release, TimedMove::Slide]), "{used:?}");
    lap(SLIDE).assert_not_found();
    lap(TETHER).assert_not_found();
}
