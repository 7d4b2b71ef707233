//! The cues of switches, of what they power, and of crumbling ground and belts. They go by the
//! kit's scripts, so a designer's own art sounds as the prefabs do.

#[cfg(test)]
mod tests;

use super::Cue;
use crate::{build::PlatformTrack, rules::TICKS_PER_SECOND};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{
    CrumbleState, GravityField, PowerEffect, Powered, SceneEvent, Surface, Switch, SwitchMode,
    exists, is_switch_on, scene_events, timer_left, true_pose,
};

/// A cue is at its loudest within this many metres, and falls with distance to nothing at the
/// second. What repeats by itself is heard only as far as the third.
const NEAR: f32 = 5.0;
const FAR: f32 = 60.0;
const FAR_FOR_REPEATS: f32 = 18.0;
/// A timer is raced away from, so it is never quieter than this.
const QUIETEST_TIMER: f32 = 0.45;
/// A timer ticks twice as fast in its last seconds.
const TIMER_TICK: f32 = 0.5;
const HURRY: f32 = 2.0;
/// Ticks after the start or a respawn in which changes are the game's doing, and are not heard.
const SETTLING_TICKS: u32 = 3;

/// Belongs to one run.
#[derive(Default)]
pub struct MechanismCues {
    /// Found at the first tick.
    known: Option<Known>,
    ticks: u32,
    ticks_since_respawn: u32,
}

struct Known {
    /// Each with the seconds that it had left in the last tick.
    timers: Vec<(Handle<Node>, Option<f32>)>,
    surfaces: Vec<Handle<Node>>,
}

impl MechanismCues {
    /// The cues of the last tick as they are heard at a point. Of several alike, only the loudest
    /// is played.
    pub fn tick(
        &mut self,
        graph: &Graph,
        ear: Vector3<f32>,
        has_respawned: bool,
    ) -> Vec<(Cue, f32)> {
        self.ticks = self.ticks.wrapping_add(1);
        self.ticks_since_respawn =
            if has_respawned { 0 } else { self.ticks_since_respawn.saturating_add(1) };
        let known = self.known.get_or_insert_with(|| Known::of(graph));
        let mut sounds = known.timer_ticks(graph);
        if self.ticks_since_respawn > SETTLING_TICKS {
            sounds.extend(scene_events(graph).into_iter().filter_map(|it| event_cue(graph, it)));
        }
        if self.ticks.is_multiple_of(TICKS_PER_SECOND / 2) {
            let belts = known.surfaces.iter().filter(|&&it| is_running_belt(graph, it));
            sounds.extend(belts.map(|&belt| (Cue::Belt, belt)));
        }

        let mut cues: Vec<(Cue, f32)> = Vec::new();
        for (cue, node) in sounds {
            let Some(pose) = true_pose(graph, node) else { continue };
            let gain = gain(cue, (pose.translation.vector - ear).norm());
            match cues.iter_mut().find(|(other, _)| *other == cue) {
                Some((_, loudest)) => *loudest = loudest.max(gain),
                None if gain > 0.0 => cues.push((cue, gain)),
                None => {}
            }
        }
        cues
    }
}

impl Known {
    fn of(graph: &Graph) -> Self {
        let nodes = || graph.pair_iter().map(|(node, _)| node);
        let is_timer = |&node: &_| matches!(mode(graph, node), Some(SwitchMode::Timer { .. }));
        let timers = nodes().filter(is_timer).filter(|&node| !rides_its_target(graph, node));
        Self {
            timers: timers.map(|timer| (timer, None)).collect(),
            surfaces: nodes().filter(|&node| graph[node].has_script::<Surface>()).collect(),
        }
    }

    fn timer_ticks(&mut self, graph: &Graph) -> Vec<(Cue, Handle<Node>)> {
        let tick = |(timer, last): &mut (Handle<Node>, Option<f32>)| {
            let now =
                timer_left(graph, *timer).filter(|_| is_switch_on(graph, *timer) == Some(true));
            let (before, now) = std::mem::replace(last, now).zip(now)?;
            let (cue, gap) = match now <= HURRY {
                true => (Cue::TimerHurry, TIMER_TICK / 2.0),
                false => (Cue::TimerTick, TIMER_TICK),
            };
            ((now / gap).ceil() < (before / gap).ceil()).then_some((cue, *timer))
        };
        self.timers.iter_mut().filter_map(tick).collect()
    }
}

fn gain(cue: Cue, metres: f32) -> f32 {
    let repeats = matches!(cue, Cue::Belt | Cue::Appear | Cue::Vanish);
    let far = if repeats { FAR_FOR_REPEATS } else { FAR };
    let gain = (NEAR / metres.max(NEAR)).sqrt() * ((far - metres) / (far - NEAR)).clamp(0.0, 1.0);
    let is_timer = matches!(cue, Cue::TimerTick | Cue::TimerHurry | Cue::TimerEnd);
    if is_timer { gain.max(QUIETEST_TIMER) } else { gain }
}

/// The cue, and the node that it comes from.
fn event_cue(graph: &Graph, event: SceneEvent) -> Option<(Cue, Handle<Node>)> {
    Some(match event {
        SceneEvent::SwitchChanged { switch, is_on } => (switch_cue(graph, switch, is_on)?, switch),
        SceneEvent::PowerChanged { node, has_power } => (power_cue(graph, node, has_power)?, node),
        SceneEvent::CrumbleChanged { node, state } => match state {
            CrumbleState::Crumbling { .. } => (Cue::Crack, node),
            CrumbleState::Gone { .. } => (Cue::Crumble, node),
            _ => (Cue::Appear, node),
        },
        SceneEvent::MoverArrived { mover, .. } => {
            let (_, driver) = graph.find_up(mover, &mut |node| node.has_script::<Powered>())?;
            let travels = *driver.try_get_script::<Powered>()?.effect == PowerEffect::Travel;
            let cue = if is_lift(graph, mover) { Cue::LiftStop } else { Cue::DoorStop };
            travels.then_some((cue, mover))?
        }
        _ => return None,
    })
}

fn switch_cue(graph: &Graph, switch: Handle<Node>, is_on: bool) -> Option<Cue> {
    Some(match (mode(graph, switch)?, is_on) {
        (SwitchMode::Timer { .. }, _) if rides_its_target(graph, switch) => {
            is_on.then_some(Cue::PlateOn)?
        }
        (SwitchMode::Latch | SwitchMode::Timer { .. }, true) => Cue::Button,
        (SwitchMode::Timer { .. }, false) => Cue::TimerEnd,
        (SwitchMode::Toggle, true) => Cue::LeverOn,
        (SwitchMode::Toggle, false) => Cue::LeverOff,
        (SwitchMode::Plate { .. }, true) => Cue::PlateOn,
        (SwitchMode::Plate { .. }, false) => Cue::PlateOff,
        _ => return None,
    })
}

fn power_cue(graph: &Graph, handle: Handle<Node>, has_power: bool) -> Option<Cue> {
    let node = graph.try_get_node(handle).ok()?;
    Some(match *node.try_get_script::<Powered>()?.effect {
        PowerEffect::Exist if node.has_script::<GravityField>() => Cue::GravityTurn,
        PowerEffect::Exist if has_power => Cue::Appear,
        PowerEffect::Exist => Cue::Vanish,
        PowerEffect::Run if has_power => Cue::LiftStart,
        PowerEffect::Run => Cue::DoorStop,
        _ if is_lift(graph, handle) => Cue::LiftStart,
        _ => Cue::DoorStart,
    })
}

fn mode(graph: &Graph, switch: Handle<Node>) -> Option<SwitchMode> {
    Some(*graph.try_get_node(switch).ok()?.try_get_script::<Switch>()?.mode)
}

/// A timer on a lift's deck only keeps the lift waiting, and is nothing to race.
fn rides_its_target(graph: &Graph, switch: Handle<Node>) -> bool {
    let mut is_target =
        |node: &Node| node.try_get_script::<Powered>().is_some_and(|it| it.by.contains(&switch));
    graph.find_up(switch, &mut is_target).is_some()
}

/// What shows its track is there to be ridden.
fn is_lift(graph: &Graph, node: Handle<Node>) -> bool {
    graph.find(node, &mut |node| node.has_script::<PlatformTrack>()).is_some()
}

fn is_running_belt(graph: &Graph, node: Handle<Node>) -> bool {
    let surface = graph.try_get_node(node).ok().and_then(|it| it.try_get_script::<Surface>());
    surface.is_some_and(|it| *it.conveyor != Vector3::zeros()) && exists(graph, node)
}
