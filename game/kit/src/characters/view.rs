//! Where a character is drawn: between two ticks, eased, and with the newest mouse look.

use super::CharacterNode;
use crate::{ViewSettings, nodes};
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{
        camera::{Camera, Projection},
        graph::Graph,
    },
};
use planetwalk_motion::{
    Angle, Motor,
    math::{PortableMath, Pose, Quat, Vec3, across, arc, rotation_vector},
    motor::{Event, FOOTSTEP_DISTANCE, Report},
    state::CharacterState,
};
use std::f32::consts::PI;

/// The time in which the view closes most of its distance to the body, in seconds.
const EASING: f32 = 0.07;
/// The furthest that the view is left behind by steps.
const MAX_STEP_LAG: f32 = 0.4;
/// The view follows a change of up exactly up to this many radians a second, and eases the rest.
const COMFORTABLE_TURN: f32 = 2.6;
/// A body that leans by more than this, in radians, is turning upright, not rounding a planet.
const LEANING: f32 = 1e-3;
/// The view's easing at a `righting_speed` of 0.5, in seconds. It grows as `1 / speed - 1`.
const SLOW_RIGHTING: f32 = 0.22;
/// The easing of a view that goes ahead of the body.
const QUICK_RIGHTING: f32 = 0.12;
/// How far the head dips at a footstep, in metres.
const BOB: f32 = 0.07;
/// A landing pushes the eye down at this share of its speed, up to so many m/s. The eye then comes
/// back like a critically damped spring of this rate, in radians a second.
const DIP_SHARE: f32 = 0.3;
const MAX_DIP_SPEED: f32 = 5.0;
const DIP_RATE: f32 = 11.0;
/// The easing of the eye into a slide, and of the view's width, in seconds.
const DUCK_EASING: f32 = 0.08;
const WIDTH_EASING: f32 = 0.3;
/// The view widens by up to this many degrees, between these multiples of sprinting speed.
const WIDENING: f32 = 10.0;
const WIDENS_FROM: f32 = 1.5;
const WIDEST_AT: f32 = 4.0;

pub(super) struct View {
    /// The eased pose of the capsule's centre and the pitch, as the last tick began and ended.
    from: (Pose, f32),
    to: (Pose, f32),
    /// The capsule's axis as the last tick began, and whether that was not up.
    old_axis: Vec3,
    was_leaning: bool,
    /// How far the view is below the body.
    step_lag: f32,
    /// How far the view is turned from the body, as axis times angle.
    lag: Vec3,
    /// A further turn, which makes the body's righting look slower or quicker.
    retiming: Vec3,
    /// The last turn of all, by which the view is held back to its fastest tilt.
    held_back: Quat,
    /// The view's up without that, as the last tick ended.
    free_up: Vec3,
    bob: Bob,
    /// How far the eye is lowered by a landing, and how fast it sinks.
    dip: [f32; 2],
    /// How far the eye is lowered by a slide.
    duck: f32,
    /// Degrees that are added to the field of view.
    widening: f32,
}

#[derive(Default)]
struct Bob {
    /// The share of a pace since the last footstep.
    phase: f32,
    /// How far the head is lowered, in metres.
    dip: f32,
}

impl View {
    pub fn new(motor: &Motor) -> Self {
        let now = (motor.pose(), motor.pitch());
        Self {
            from: now,
            to: now,
            old_axis: motor.axis(),
            was_leaning: false,
            step_lag: 0.0,
            lag: Vec3::ZERO,
            retiming: Vec3::ZERO,
            held_back: Quat::IDENTITY,
            free_up: motor.axis(),
            bob: Bob::default(),
            dip: [0.0; 2],
            duck: motor.crouch(),
            widening: 0.0,
        }
    }

    /// `look` has been on screen already, so it counts from the start of the tick.
    pub fn begin_tick(&mut self, motor: &Motor, [left, up]: [Angle; 2]) {
        let (pose, pitch) = self.to;
        self.from = (pose * Quat::from_rotation_y(left.radians()), pitch + up.radians());
        self.old_axis = motor.axis();
    }

    pub fn end_tick(
        &mut self,
        state: &CharacterState,
        report: &Report,
        settings: &ViewSettings,
        dt: f32,
    ) {
        let motor = &state.motor;
        self.follow_speed(state, settings, dt);
        let kept = (-dt / EASING).portable_exp();
        let turn = rotation_vector(arc(self.old_axis, motor.axis(), Vec3::Z));
        let old_lag = self.lag;
        self.lag = (self.lag - (turn - turn.clamp_length_max(COMFORTABLE_TURN * dt))) * kept;
        self.step_lag = (self.step_lag + report.climbed).clamp(-MAX_STEP_LAG, MAX_STEP_LAG) * kept;
        self.retime_righting(motor, [turn, self.lag - old_lag], settings.righting_speed, dt);
        self.bob.advance(motor, report, settings.head_bob, dt);
        self.limit_tilt(motor, settings.max_tilt_speed, dt);
        self.dip_at_landing(report, settings.landing_dip, dt);
        self.follow(motor);
    }

    fn limit_tilt(&mut self, motor: &Motor, degrees_per_second: Option<f32>, dt: f32) {
        let up = Quat::from_scaled_axis(self.lag + self.retiming) * motor.axis();
        let tilt = arc(std::mem::replace(&mut self.free_up, up), up, Vec3::Z);
        let behind = rotation_vector((self.held_back * tilt.inverse()).normalize());
        let most = degrees_per_second.map_or(f32::INFINITY, |speed| speed.to_radians() * dt);
        self.held_back = Quat::from_scaled_axis(behind - behind.clamp_length_max(most));
    }

    fn dip_at_landing(&mut self, report: &Report, is_wanted: bool, dt: f32) {
        let [depth, mut speed] = self.dip;
        for event in report.events.iter().filter(|_| is_wanted) {
            if let Event::Landed { speed: landing } = event {
                speed = (landing * DIP_SHARE).min(MAX_DIP_SPEED);
            }
        }
        let (push, kept) = ((speed + DIP_RATE * depth) * dt, (-DIP_RATE * dt).portable_exp());
        self.dip = [(depth + push) * kept, (speed - DIP_RATE * push) * kept];
    }

    fn follow_speed(
        &mut self,
        CharacterState { motor, settings, .. }: &CharacterState,
        view: &ViewSettings,
        dt: f32,
    ) {
        let ease = |now: f32, goal: f32, seconds: f32| {
            goal + (now - goal) * (-dt / seconds).portable_exp()
        };
        self.duck = if view.eased_slide {
            ease(self.duck, motor.crouch(), DUCK_EASING)
        } else {
            motor.crouch()
        };
        let excess = motor.own_velocity().length() / (settings.speed * settings.sprint).max(1.0)
            - WIDENS_FROM;
        let is_wanted = view.wider_at_speed && settings.keeps_speed();
        let share =
            if is_wanted { (excess / (WIDEST_AT - WIDENS_FROM)).clamp(0.0, 1.0) } else { 0.0 };
        self.widening = ease(self.widening, WIDENING * share, WIDTH_EASING);
    }

    /// `turn` is what the body's axis has just made, and `eased` what the view has added to it.
    fn retime_righting(&mut self, motor: &Motor, [turn, eased]: [Vec3; 2], speed: f32, dt: f32) {
        let lean = rotation_vector(arc(motor.axis(), motor.up(), motor.pose().rotation * Vec3::Z));
        let is_leaning = lean.length() > LEANING;
        let was_leaning = std::mem::replace(&mut self.was_leaning, is_leaning);
        // A body that leans and does not turn has been told not to align.
        let is_righting = (is_leaning || was_leaning) && turn != Vec3::ZERO;
        let (righted, to_come) =
            if is_righting { (turn + eased, lean) } else { (eased, Vec3::ZERO) };
        self.retiming = if speed < 1.0 {
            (self.retiming - righted) * (-dt / (SLOW_RIGHTING * (1.0 / speed - 1.0))).portable_exp()
        } else {
            let (share, kept) = (speed - 1.0, (-dt / QUICK_RIGHTING).portable_exp());
            ((to_come - self.lag) * share).lerp(self.retiming - righted * share, kept)
        };
    }

    /// Follows a move that was made after the tick.
    pub fn follow(&mut self, motor: &Motor) {
        let body = motor.pose();
        let turn = self.held_back * Quat::from_scaled_axis(self.lag + self.retiming);
        let eye = body.translation
            - motor.up() * self.step_lag
            - motor.axis() * (self.bob.dip + self.dip[0] + self.duck);
        self.to = (Pose::from_parts(eye, (turn * body.rotation).normalize()), motor.pitch());
    }
}

impl Bob {
    fn advance(&mut self, motor: &Motor, report: &Report, is_wanted: bool, dt: f32) {
        let speed = across(motor.velocity() - motor.momentum(), motor.up()).length();
        let speed = if motor.ground().is_some() && !motor.is_sliding() { speed } else { 0.0 };
        let has_stepped = report.events.contains(&Event::Footstep);
        self.phase =
            if has_stepped { 0.0 } else { (self.phase + speed * dt / FOOTSTEP_DISTANCE).min(1.0) };
        let depth = if is_wanted { BOB * (speed / FOOTSTEP_DISTANCE).min(1.0) } else { 0.0 };
        let wanted = depth * (self.phase * PI).portable_cos().portable_powi(2);
        self.dip = wanted + (self.dip - wanted) * (-2.0 * dt / EASING).portable_exp();
    }
}

impl CharacterNode {
    /// The pose of the capsule's centre and the camera's pitch, `share` of the way through the last
    /// tick.
    pub fn view(&self, share: f32) -> (Pose, f32) {
        let (from, to) = (self.view.from, self.view.to);
        let [left, up] = self.input.look.map(f32::to_radians);
        let pose = from.0.lerp(&to.0, share) * Quat::from_rotation_y(left);
        (pose, from.1 + (to.1 - from.1) * share + up)
    }

    /// Turns the camera up by `pitch` radians from where the designer pointed it.
    pub fn tilt_camera(&self, graph: &mut Graph, pitch: f32) {
        let Some((camera, level)) =
            self.camera.filter(|(camera, _)| graph.is_valid_handle(*camera))
        else {
            return;
        };
        // A node faces +Z, so a turn about +X looks down.
        let rotation = Quat::from_rotation_x(-pitch) * level;
        let pose = Pose { rotation, ..nodes::local_pose(&graph[camera]) };
        nodes::set_local_pose(&mut graph[camera], pose);
    }

    /// Has the camera see this many degrees from side to side. The engine's angle is vertical.
    pub fn set_field_of_view(&self, graph: &mut Graph, degrees: f32, frame_size: Vector2<f32>) {
        let camera = self.camera.map(|(node, _)| graph.try_get_mut_of_type::<Camera>(node));
        if let Some(Ok(camera)) = camera {
            let picture = camera.viewport_pixels(frame_size).size.cast::<f32>();
            let degrees = (degrees + self.view.widening).min(degrees.max(160.0));
            let half_height = (degrees.to_radians() / 2.0).portable_tan() * picture.y / picture.x;
            if let Projection::Perspective(lens) = camera.projection_mut() {
                lens.fov = 2.0 * half_height.portable_atan();
            }
        }
    }
}
