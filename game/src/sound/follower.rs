//! Which cues a tick of play calls for.

use super::Cue;
use crate::rules::Progress;
use fyrox::core::algebra::Vector3;
use planetwalk_kit::CharacterEvent;

/// Speeds of landing, in m/s: below the first it is a step, above the second it is hard, and at
/// the third it is as loud as it gets.
const SOFTEST_LANDING: f32 = 1.5;
const HARD_LANDING: f32 = 11.0;
const LOUDEST_LANDING: f32 = 22.0;
/// The cosine of the smallest change of down that is heard: 20°.
const SAME_WAY: f32 = 0.94;
/// Ticks after a change of gravity or a setback in which no change is heard, so that the border
/// of two fields does not chatter.
const GRAVITY_REST: u32 = 30;

#[derive(Debug, Default)]
pub(super) struct Follower {
    last: Progress,
    gravity: Option<Vector3<f32>>,
    rest: u32,
}

impl Follower {
    /// Cues and their gains.
    pub fn hear(
        &mut self,
        events: &[CharacterEvent],
        gravity: Vector3<f32>,
        now: &Progress,
    ) -> Vec<(Cue, f32)> {
        if now.ticks < self.last.ticks {
            *self = Self::default();
        }
        let last = &self.last;
        let is_put_back = now.respawns > last.respawns;
        self.rest = if is_put_back { GRAVITY_REST } else { self.rest.saturating_sub(1) };
        let is_new_field =
            events.iter().any(|it| matches!(it, CharacterEvent::FieldChanged { .. }));
        let was = self.gravity.replace(gravity);
        let has_turned =
            is_new_field && self.rest == 0 && was.is_some_and(|it| differ(it, gravity));
        if has_turned {
            self.rest = GRAVITY_REST;
        }
        let happenings = [
            (now.is_finished && !last.is_finished, Cue::Goal),
            (now.lit.len() > last.lit.len(), Cue::Beacon),
            (now.collected.len() > last.collected.len(), Cue::Stardust),
            (is_put_back, Cue::Setback),
            (has_turned, Cue::Gravity),
        ];
        self.last.clone_from(now);
        let happened = happenings.into_iter().filter_map(|(has, cue)| has.then_some((cue, 1.0)));
        happened.chain(events.iter().filter_map(movement)).collect()
    }
}

fn differ(a: Vector3<f32>, b: Vector3<f32>) -> bool {
    match (a.try_normalize(1e-3), b.try_normalize(1e-3)) {
        (Some(a), Some(b)) => a.dot(&b) < SAME_WAY,
        (a, b) => a.is_some() != b.is_some(),
    }
}

fn movement(event: &CharacterEvent) -> Option<(Cue, f32)> {
    Some(match *event {
        CharacterEvent::Footstep => (Cue::Step, 1.0),
        CharacterEvent::Jumped => (Cue::Jump, 1.0),
        CharacterEvent::Launched { .. } => (Cue::Launch, 1.0),
        CharacterEvent::Landed { speed } if speed < SOFTEST_LANDING => (Cue::Step, 0.6),
        CharacterEvent::Landed { speed } if speed < HARD_LANDING => {
            (Cue::Land, (speed / HARD_LANDING).sqrt())
        }
        CharacterEvent::Landed { speed } => {
            (Cue::LandHard, (speed / LOUDEST_LANDING).sqrt().min(1.0))
        }
        _ => return None,
    })
}
