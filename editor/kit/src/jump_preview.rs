//! Shows a standing and a running jump, a slide and a swing from the ground under the pointer.

use crate::{
    analysis::Analysis,
    debug_draw::DebugDraw,
    jump::{Gait, Jump},
    prelude::*,
    view::View,
};
use fyrox::gui::message::ButtonState;
use fyroxed_base::FIXED_TIMESTEP as TICK;

const STANDING: Color = Color::opaque(120, 255, 255);
const RUNNING: Color = Color::opaque(255, 255, 110);
const SLIDING: Color = Color::opaque(255, 170, 70);
const SWINGING: Color = Color::opaque(200, 150, 255);
const FAILED: Color = Color::opaque(255, 110, 110);

/// How far the pointer finds ground, in metres.
const REACH: f32 = 5000.0;
/// The run is aimed away from a point that follows the pointer, at most this many pixels behind.
const AIM_LAG: f32 = 40.0;
/// The feet are put down from this height, in metres, so that they start clear of a slope.
const DROP: f32 = 0.05;

#[derive(Default)]
pub struct JumpPreview {
    /// The ray under the pointer, until it has been cast.
    pointer_ray: Option<(Vec3, Vec3)>,
    /// The point on the ground, and the point that follows it.
    start: Option<(Vec3, Vec3)>,
    /// The jumps from there, and the tick for which they were traced.
    traced: Option<(u64, Vec<(Gait, Jump)>)>,
}

impl JumpPreview {
    pub fn invalidate(&mut self) {
        self.traced = None;
    }

    /// While a button is down the jumps stay put, so that the camera can go round them.
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) {
        if let Some(WidgetMessage::MouseMove { pos, state }) = message.data()
            && editor.is_for_scene_view(message)
            && [state.left, state.middle, state.right] == [ButtonState::Released; 3]
        {
            self.pointer_ray = View::of(editor).and_then(|view| view.ray(view.locate(*pos)));
        }
    }

    pub fn draw(&mut self, draw: &mut DebugDraw, analysis: &mut Analysis, seconds: f32) {
        let tick = (seconds / TICK).round() as u64;
        if let Some((origin, direction)) = self.pointer_ray.take() {
            analysis.forecast.seek(tick);
            if let Some(hit) = analysis.forecast.cast_ray(origin, direction, REACH) {
                let lag = draw.view.pixel_at(hit.point) * AIM_LAG;
                let behind = self.start.map_or(-draw.view.right * lag, |(_, it)| it - hit.point);
                self.start = Some((hit.point, hit.point + behind.cap_magnitude(lag)));
                self.traced = None;
            }
        }
        let Some((at, behind)) = self.start else { return };
        if self.traced.as_ref().is_none_or(|(traced, _)| *traced != tick) {
            self.traced = Some((tick, trace(analysis, tick, at, at - behind).unwrap_or_default()));
        }
        match &self.traced {
            Some((_, jumps)) if !jumps.is_empty() => {
                jumps.iter().for_each(|(gait, jump)| draw_jump(draw, jump, *gait));
            }
            _ => {
                let why = analysis.player.map_or("The level has no player", |_| "No footing here");
                draw.begin_bold(FAILED).marker(at, 8.0);
                draw.caption(why.to_owned());
            }
        }
    }
}

fn trace(analysis: &mut Analysis, tick: u64, at: Vec3, heading: Vec3) -> Option<Vec<(Gait, Jump)>> {
    let forecast = &mut analysis.forecast;
    let puppet = forecast.puppet(analysis.player?)?;
    forecast.seek(tick);
    // A plane's field ends exactly at the ground, so also sample nearby.
    let mut near = (0..3).flat_map(|axis| [DROP, -DROP].map(|by| at + Vec3::ith(axis, by)));
    let pull = |at| forecast.gravity_at(at).try_normalize(0.0);
    let up = -pull(at).or_else(|| near.find_map(pull))?;
    let flatten = |way: Vec3| (way - up * way.dot(&up)).try_normalize(1e-6);
    let ahead = [heading, Vec3::z(), Vec3::x()].into_iter().find_map(flatten)?;
    let feet =
        Isometry3::from_parts((at + up * DROP).into(), UnitQuaternion::face_towards(&ahead, &up));
    let jumps = [Gait::Standing, Gait::Running, Gait::Sliding, Gait::Swinging].map(|gait| {
        forecast.seek(tick);
        Some((gait, Jump::trace(forecast, puppet.clone(), feet, gait)?))
    });
    Some(jumps.into_iter().flatten().collect())
}

fn draw_jump(draw: &mut DebugDraw, jump: &Jump, gait: Gait) {
    let (start, end) = (jump.path[0], jump.path[jump.path.len() - 1]);
    let reach = |at: &Vec3| at.metric_distance(&start);
    let (top, seconds) = (jump.path.iter().map(reach).fold(0.0, f32::max), jump.seconds());
    let colour = match gait {
        _ if !jump.lands => FAILED,
        Gait::Standing => STANDING,
        Gait::Running => RUNNING,
        Gait::Sliding => SLIDING,
        Gait::Swinging => SWINGING,
    };
    let outcome = match reach(&end) {
        _ if !jump.lands => "does not land".to_owned(),
        far if far < top / 2.0 => format!("{top:.1} m high"),
        far => format!("{far:.1} m, {seconds:.1} s"),
    };
    draw.begin_bold(colour).polyline(jump.path.iter().copied());
    if jump.lands {
        draw.marker(end, 8.0);
    }
    draw.caption(format!("{gait:?}: {outcome}"));
}
