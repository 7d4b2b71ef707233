//! What is drawn between ticks, at simulated refresh rates.

use super::*;
use fyrox::{core::algebra::UnitQuaternion, graph::SceneGraph};
use planetwalk_kit::{Angle, GravityField, prepare_frame};
use planetwalk_tests::Sim;

const TICK: f64 = 1.0 / 60.0;

/// An executor's loop, on a clock of the test's choosing.
struct Screen {
    sim: Sim,
    hero: Handle<Node>,
    camera: Handle<Node>,
    lag: f64,
    /// The hero's feet after each tick.
    path: Vec<Vector3<f32>>,
}

impl Screen {
    fn new(mut scene: Scene, kind: Kind, pose: Isometry3<f32>) -> Self {
        let hero = character(&mut scene.graph, kind, pose);
        let camera = scene.graph[hero].children()[1];
        Self { sim: Sim::new(scene), hero, camera, lag: 0.0, path: Vec::new() }
    }

    /// Lets time pass with `command` held, then draws. Returns where the camera is.
    fn frame(&mut self, seconds: f64, command: Command) -> Vector3<f32> {
        self.lag += seconds;
        while self.lag >= TICK {
            self.lag -= TICK;
            self.sim.drive(self.hero, command, 1);
            self.path.push(self.sim.character(self.hero).feet());
        }
        prepare_frame(self.sim.graph(), (self.lag / TICK) as f32, [1280.0, 720.0].into());
        // From the view matrix, since that is what the renderer uses.
        self.view().column(3).xyz()
    }

    fn view(&mut self) -> fyrox::core::algebra::Matrix4<f32> {
        self.sim.graph()[self.camera].as_camera().view_matrix().try_inverse().unwrap()
    }
}

/// Two seconds of frames at each refresh rate, with a hitch of 200 ms in the middle.
fn clocks() -> [Vec<f64>; 4] {
    [30, 60, 75, 144].map(|rate| {
        let second = vec![1.0 / f64::from(rate); rate as usize];
        [&second[..], &[0.2], &second].concat()
    })
}

/// A raft that travels at 3 m/s with a mark on it, and a marked crate beside the hero.
fn raft(kind: Kind) -> (Screen, [Handle<Node>; 2]) {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let raft = parts::body(graph, "raft", at(0.0, -0.5, 0.0), KINEMATIC, cuboid(60.0, 1.0, 60.0));
    with(graph, raft, travelling(3.0, 0.0, 0.0));
    let cargo = parts::body(graph, "crate", at(3.0, 0.5, 0.0), DYNAMIC, cuboid(1.0, 1.0, 1.0));
    let marks = [raft, cargo].map(|body| {
        let mark = parts::pivot(graph, "mark", at(0.0, 0.5, 0.0));
        graph.link_nodes(mark, body);
        mark
    });
    (Screen::new(scene, kind, at(0.0, 0.0, 0.0)), marks)
}

#[test]
fn camera_platform_and_prop_advance_evenly_at_any_refresh_rate() {
    for (kind, clock) in BOTH.into_iter().flat_map(|kind| clocks().map(|clock| (kind, clock))) {
        let (mut screen, marks) = raft(kind);
        let mut draw = |seconds| {
            let camera = screen.frame(seconds, forward());
            (camera, marks.map(|mark| screen.sim.graph()[mark].global_position()))
        };
        let mut last = draw(1.005);
        for seconds in clock {
            let (now, time) = (draw(seconds), seconds as f32);
            assert_near(now.0 - last.0, [3.0 * time, 0.0, 5.0 * time], 2e-4);
            (0..2).for_each(|mark| {
                assert_near(now.1[mark] - last.1[mark], [3.0 * time, 0.0, 0.0], 2e-4)
            });
            last = now;
        }
    }
}

#[test]
fn the_simulation_is_the_same_bits_at_any_refresh_rate() {
    for kind in BOTH {
        // Circles, and so runs into the crate.
        let command = Command { turn: Angle::from_degrees(3.0), ..forward() };
        let paths = clocks().map(|clock| {
            let (mut screen, _) = raft(kind);
            clock.into_iter().for_each(|seconds| _ = screen.frame(seconds, command));
            screen.path[..130].to_vec()
        });
        let (mut unseen, _) = raft(kind);
        unseen.frame(130.5 * TICK, command);
        assert!(paths.iter().all(|path| *path == unseen.path));
    }
}

#[test]
fn mouse_look_shows_in_the_very_next_frame_and_only_once() {
    for clock in clocks() {
        let mut screen = Screen::new(plain(), Kind::Walker, at(0.0, 0.0, 0.0));
        let mut turned = 0.0f32;
        for seconds in clock {
            screen.sim.control(screen.hero).look(0.7, 0.1);
            turned += 0.7;
            screen.frame(seconds, Command::default());
            let expected = UnitQuaternion::from_euler_angles(
                -(turned / 7.0).to_radians(),
                turned.to_radians(),
                0.0,
            );
            assert_near(-screen.view().column(2).xyz(), (expected * Vector3::z()).into(), 3e-4);
        }
    }
}

#[test]
fn a_step_is_eased() {
    let mut scene = plain();
    parts::body(&mut scene.graph, "step", at(0.0, 0.175, 12.0), STATIC, cuboid(6.0, 0.35, 20.0));
    let mut screen = Screen::new(scene, Kind::Jumper, at(0.0, 0.01, 0.0));
    let heights: Vec<_> = (0..90).map(|_| screen.frame(TICK, forward()).y).collect();
    let steepest =
        |heights: &[f32]| heights.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max);
    let feet: Vec<_> = screen.path.iter().map(|feet| feet.y).collect();
    assert!(steepest(&heights) < 0.5 * steepest(&feet), "{heights:?}");
    assert!((heights[89] - (0.36 + 1.64)).abs() < 1e-3);
}

#[test]
fn a_flip_of_gravity_starts_and_ends_gently() {
    let mut scene = parts::scene();
    let overhead = parts::pivot(&mut scene.graph, "field", at(0.0, 500.0, 0.0));
    with(&mut scene.graph, overhead, GravityField::default());
    let mut screen = Screen::new(scene, Kind::Walker, at(0.0, 0.0, 0.0));
    screen.frame(TICK, Command::default());
    let mut lean = || {
        screen.frame(1.0 / 144.0, Command::default());
        let up = screen.view().column(1).xyz();
        up.x.abs().atan2(up.y).to_degrees()
    };
    let leans: Vec<_> = (0..144).map(|_| lean()).collect();
    let speeds: Vec<_> = leans.windows(2).map(|pair| (pair[1] - pair[0]) * 144.0).collect();
    assert!(leans[143] > 179.0, "{leans:?}");
    assert!(
        speeds[0] < 40.0 && speeds.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 60.0),
        "{speeds:?}"
    );
}

#[test]
fn a_teleport_does_not_smear() {
    for kind in BOTH {
        let mut screen = Screen::new(plain(), kind, at(0.0, 0.0, 0.0));
        screen.frame(0.505, forward());
        screen
            .sim
            .control(screen.hero)
            .teleport(Vector3::new(40.0, 0.01, 0.0), UnitQuaternion::identity());
        for _ in 0..10 {
            assert_near(screen.frame(1.0 / 144.0, Command::default()), [40.0, 1.65, 0.0], 0.002);
        }
    }
}
