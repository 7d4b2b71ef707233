//! The player's settings: each changes what is seen, and none what a command does.

use super::*;
use fyrox::{
    core::algebra::{Matrix4, Vector2},
    graph::SceneGraph,
    keyboard::KeyCode,
    scene::sprite::SpriteBuilder,
};
use planetwalk_game::{
    Trial,
    controls::{Binding, PadControl},
    input::{Devices, Mode, Signal, Stick},
    settings::Settings,
};
use planetwalk_kit::{
    GravityField, KitPlugin, ParallaxLayer, ParallaxMode, Spin, TetherAnchor, prepare_frame,
};
use planetwalk_tests::Sim;
use std::time::{Duration, Instant};

/// A player at their devices, with a frame drawn after every tick.
struct Seat {
    sim: Sim,
    hero: Handle<Node>,
    devices: Devices,
    now: Instant,
}

impl Seat {
    fn new(mut scene: Scene, choose: impl FnOnce(&mut Settings)) -> Self {
        let hero = character(&mut scene.graph, Kind::Walker, at(2.0, 0.0, 0.0));
        let mut settings = Settings::default();
        choose(&mut settings);
        let mut sim = Sim::with(scene, |it| it.add_plugin(KitPlugin::without_input()));
        sim.run(1);
        settings.apply_view(sim.graph(), 16.0 / 9.0);
        let mut devices = Devices::without_pads(&settings);
        devices.set_mode(Mode::Playing);
        Self { sim, hero, devices, now: Instant::now() }
    }

    fn tick(&mut self) -> Matrix4<f32> {
        self.devices.poll(self.now);
        self.now += Duration::from_secs(1) / 60;
        self.devices.steer(self.sim.graph(), self.hero);
        self.sim.run(1);
        self.draw([1280.0, 720.0]).0
    }

    /// The camera's pose and its projection.
    fn draw(&mut self, size: [f32; 2]) -> (Matrix4<f32>, Matrix4<f32>) {
        let graph = self.sim.graph();
        self.devices.look(graph, self.hero);
        prepare_frame(graph, 1.0, size.into());
        let camera = graph[graph[self.hero].children()[1]].as_camera();
        (camera.inv_view_matrix().unwrap(), camera.projection_matrix())
    }
}

/// Degrees to the left of +Z, and up.
fn aim(camera: Matrix4<f32>) -> Vector2<f32> {
    let look = -camera.column(2);
    Vector2::new(look.x.atan2(look.z), look.y.asin()).map(f32::to_degrees)
}

fn turntable() -> Scene {
    let mut scene = parts::scene();
    let shape = cuboid(200.0, 1.0, 200.0);
    let table = parts::body(&mut scene.graph, "table", at(0.0, -0.5, 0.0), KINEMATIC, shape);
    with(&mut scene.graph, table, Spin::default());
    scene
}

fn add_sky(graph: &mut Graph) -> Handle<Node> {
    let cloud = SpriteBuilder::new(parts::base("cloud", at(0.0, 0.0, 50.0))).build(graph);
    let layer = parts::pivot(graph, "sky", at(0.0, 0.0, 0.0));
    graph.link_nodes(cloud, layer);
    let mode = ParallaxMode::Sky.into();
    with(
        graph,
        layer,
        ParallaxLayer { mode, speed: Vector2::repeat(5.0).into(), ..Default::default() },
    )
}

/// Pulls everything up into the sky.
fn add_field_overhead(graph: &mut Graph) {
    let overhead = parts::pivot(graph, "field", at(0.0, 500.0, 0.0));
    with(graph, overhead, GravityField::default());
}

fn unusual(settings: &mut Settings) {
    settings.mouse_sensitivity.set(3.0);
    settings.pad_sensitivity.set(2.0);
    settings.field_of_view.set(60.0);
    settings.righting_speed.set(0.25);
    settings.invert_look = true;
    settings.turn_with_platforms = false;
    settings.head_bob = true;
    settings.still_sky = true;
}

#[test]
fn a_run_made_under_some_settings_reaches_the_same_state_under_any() {
    let mut seat = Seat::new(turntable(), unusual);
    seat.devices.feed(Signal::Down(Binding::Key(KeyCode::KeyW)));
    seat.devices.feed(Signal::Stick { stick: Stick::Right, right: 0.5, up: 0.2 });
    let mut commands = vec![Command::default()];
    for tick in 0..240 {
        seat.devices.feed(Signal::Mouse(1.0, 0.3));
        match tick {
            60 => seat.devices.feed(Signal::Tap(Binding::Pad(PadControl::South))),
            180 => add_field_overhead(seat.sim.graph()),
            _ => {}
        }
        seat.tick();
        commands.push(seat.sim.character(seat.hero).last_command());
    }
    let lived = (seat.sim.character(seat.hero).feet(), seat.sim.character(seat.hero).rotation());

    let choices: [fn(&mut Settings); 3] = [|_| {}, unusual, |it| it.righting_speed.set(2.0)];
    let states = choices.map(|choose| {
        let (mut scene, mut settings) = (turntable(), Settings::default());
        character(&mut scene.graph, Kind::Walker, at(2.0, 0.0, 0.0));
        let mut trial = Trial::of_scene(scene);
        choose(&mut settings);
        settings.apply_view(trial.graph(), 16.0 / 9.0);
        for (tick, &command) in commands.iter().enumerate() {
            if tick == 181 {
                add_field_overhead(trial.graph());
            }
            trial.tick(command);
            prepare_frame(trial.graph(), 0.4, [800.0, 600.0].into());
        }
        let hero = trial.player();
        let hero = planetwalk_kit::Character::of(trial.graph(), hero).unwrap();
        assert_eq!((hero.feet(), hero.rotation()), lived);
        trial.replay().state()
    });
    assert_eq!(states, [states[0]; 3]);
}

#[test]
fn the_field_of_view_is_from_side_to_side_at_any_shape_of_window() {
    for degrees in [60.0, 97.0, 120.0] {
        let mut seat = Seat::new(plain(), |it| it.field_of_view.set(degrees));
        for size in [[1280.0, 720.0], [3440.0, 1440.0], [600.0, 900.0]] {
            let seen = 2.0 * (1.0 / seat.draw(size).1[(0, 0)]).atan().to_degrees();
            assert!((seen - degrees).abs() < 0.01, "{seen} at {size:?}");
        }
    }
}

#[test]
fn the_mouse_is_scaled_and_inverted_and_shows_before_the_next_tick() {
    let aim_with = |choose| {
        let mut seat = Seat::new(plain(), choose);
        seat.devices.feed(Signal::Mouse(50.0, 20.0));
        aim(seat.draw([1280.0, 720.0]).0)
    };
    assert_near(aim_with(unusual as fn(&mut Settings)).push(0.0), [-30.0, 12.0, 0.0], 0.01);
    assert_near(aim_with(|_| {}).push(0.0), [-10.0, -4.0, 0.0], 0.01);
}

#[test]
fn a_turntable_turns_the_view_only_if_wanted() {
    for (is_wanted, expected) in [(true, 40.0), (false, 0.0)] {
        let mut seat = Seat::new(turntable(), |it| it.turn_with_platforms = is_wanted);
        let turns: Vec<_> = (0..150).map(|_| aim(seat.tick()).x).collect();
        assert!((turns[149] - turns[29] - expected).abs() < 0.02, "{turns:?}");
        assert!(is_wanted || turns.iter().all(|turn| turn.abs() < 0.02), "{turns:?}");
    }
}

#[test]
fn the_view_rights_itself_as_fast_as_is_asked_and_never_swings_back() {
    let ticks = [0.25, 0.5, 1.0, 1.5, 2.0].map(|speed| {
        let mut seat = Seat::new(parts::scene(), |it| {
            it.righting_speed.set(speed);
            it.fastest_tilt.set(600.0);
        });
        add_field_overhead(seat.sim.graph());
        let leans = (0..240).map(|_| seat.tick().column(1).xyz().angle(&Vector3::y()).to_degrees());
        let leans: Vec<_> = leans.collect();
        assert!(leans.windows(2).all(|pair| pair[1] > pair[0] - 0.3), "{speed}: {leans:?}");
        assert!(leans[239] > 178.0, "{speed}: {leans:?}");
        leans.iter().position(|&lean| lean > 160.0).unwrap()
    });
    assert!(ticks.is_sorted_by(|slower, quicker| slower > quicker), "{ticks:?}");
    assert!(ticks[0] > 2 * ticks[2] && 2 * ticks[4] < ticks[2] + 10, "{ticks:?}");
}

#[test]
fn the_head_bobs_only_if_wanted_and_only_while_walking() {
    for is_wanted in [false, true] {
        let mut seat = Seat::new(plain(), |it| it.head_bob |= is_wanted);
        let swing = |seat: &mut Seat| {
            let heights: Vec<_> = (0..90).map(|_| seat.tick()[(1, 3)]).skip(40).collect();
            heights.iter().fold(f32::MIN, |a, &b| a.max(b))
                - heights.iter().fold(f32::MAX, |a, &b| a.min(b))
        };
        seat.devices.feed(Signal::Down(Binding::Key(KeyCode::KeyW)));
        let walking = swing(&mut seat);
        assert!(if is_wanted { (0.03..0.08).contains(&walking) } else { walking < 1e-3 });
        seat.devices.feed(Signal::Up(Binding::Key(KeyCode::KeyW)));
        assert!(swing(&mut seat) < 1e-3);
    }
}

#[test]
fn a_still_sky_does_not_drift() {
    for is_still in [false, true] {
        let mut scene = plain();
        let sky = add_sky(&mut scene.graph);
        let mut seat = Seat::new(scene, |it| it.still_sky = is_still);
        let before = **seat.sim.graph()[sky].local_transform().rotation();
        (0..30).for_each(|_| _ = seat.tick());
        let drift = seat.sim.graph()[sky].local_transform().rotation().angle_to(&before);
        assert_eq!(drift < 1e-5, is_still, "{drift}");
    }
}

/// A player who can slide and tether, with an anchor 20 m ahead and this many degrees to the side.
fn runner(degrees: f32, choose: impl FnOnce(&mut Settings)) -> Seat {
    let (mut scene, (sine, cosine)) = (plain(), degrees.to_radians().sin_cos());
    let anchor =
        parts::pivot(&mut scene.graph, "anchor", at(2.0 + 20.0 * sine, 3.0, 20.0 * cosine));
    with(&mut scene.graph, anchor, TetherAnchor::default());
    let mut seat = Seat::new(scene, choose);
    let hero = seat.hero;
    let handling =
        &mut seat.sim.graph()[hero].try_get_script_mut::<RigidbodyWalker>().unwrap().handling;
    (*handling.can_slide, *handling.can_tether) = (true, true);
    seat.tick();
    seat
}

#[test]
fn a_toggled_slide_or_rope_lasts_from_one_press_to_the_next() {
    for (key, is_toggled) in
        [KeyCode::KeyC, KeyCode::KeyE].into_iter().flat_map(|key| [(key, false), (key, true)])
    {
        let mut seat =
            runner(0.0, |it| (it.toggle_slide, it.toggle_tether) = (is_toggled, is_toggled));
        let after_taps = [(); 2].map(|()| {
            seat.devices.feed(Signal::Tap(Binding::Key(key)));
            (0..10).for_each(|_| _ = seat.tick());
            let hero = seat.sim.character(seat.hero);
            hero.is_sliding() || hero.tether().is_some()
        });
        assert_eq!(after_taps, [is_toggled, false], "{key:?}");
    }
}

#[test]
fn a_pad_takes_an_anchor_that_is_too_far_aside_for_a_mouse() {
    let takes = |binding| {
        let mut seat = runner(20.0, |_| {});
        seat.devices.feed(Signal::Down(binding));
        (0..3).for_each(|_| _ = seat.tick());
        seat.sim.character(seat.hero).tether().is_some()
    };
    assert_eq!(
        [Binding::Key(KeyCode::KeyE), Binding::Pad(PadControl::RightTrigger)].map(takes),
        [false, true]
    );
}

#[test]
fn speed_widens_the_view_and_a_slide_eases_it_down_only_if_wanted_and_neither_rolls_it() {
    for is_wanted in [true, false] {
        let mut seat =
            runner(10.0, |it| (it.wider_at_speed, it.eased_slide) = (is_wanted, is_wanted));
        let (standing, lens) = seat.draw([1280.0, 720.0]);
        seat.devices.feed(Signal::Down(Binding::Key(KeyCode::KeyC)));
        let drop = standing.m24 - seat.tick().m24;
        assert!(
            if is_wanted { (0.05..0.3).contains(&drop) } else { (drop - 0.8).abs() < 1e-3 },
            "{drop}"
        );
        seat.devices.feed(Signal::Down(Binding::Key(KeyCode::KeyE)));
        seat.devices.feed(Signal::Down(Binding::Key(KeyCode::KeyD)));
        // The camera's right stays level.
        assert!((0..70).all(|_| seat.tick().m21.abs() < 1e-5));
        assert_eq!(seat.draw([1280.0, 720.0]).1.m11 < 0.98 * lens.m11, is_wanted);
    }
}

/// The most degrees a second that the view's up turns as gravity turns over, and where it ends.
fn tilt_as_gravity_turns_over(choose: impl FnOnce(&mut Settings)) -> (f32, f32) {
    let mut seat = Seat::new(turntable(), choose);
    let mut up = seat.tick().column(1).xyz();
    add_field_overhead(seat.sim.graph());
    let mut fastest = 0.0_f32;
    for _ in 0..240 {
        let now = seat.tick().column(1).xyz();
        fastest = fastest.max(std::mem::replace(&mut up, now).angle(&now).to_degrees() * 60.0);
    }
    (fastest, up.y)
}

#[test]
fn by_default_the_view_tilts_no_faster_than_200_degrees_a_second_and_still_gets_there() {
    let (usual, end) = tilt_as_gravity_turns_over(|_| {});
    assert!(usual < 200.1 && end < -0.99, "{usual} {end}");
    let (free, _) = tilt_as_gravity_turns_over(|it| it.fastest_tilt.set(10_000.0));
    assert!(free > 300.0, "{free}");
}

#[test]
fn the_view_dips_at_a_landing_unless_that_is_turned_off() {
    let dips = [true, false].map(|is_on| {
        let mut seat = Seat::new(turntable(), |it| it.landing_dip = is_on);
        let standing = (0..30).map(|_| seat.tick()[(1, 3)]).last().unwrap();
        seat.devices.feed(Signal::Tap(Binding::Pad(PadControl::South)));
        (0..180).map(|_| standing - seat.tick()[(1, 3)]).fold(0.0, f32::max)
    });
    assert!((0.03..0.3).contains(&dips[0]) && dips[1] < 0.01, "{dips:?}");
}
