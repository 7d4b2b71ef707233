//! Which cues a tick of play calls for.

use super::{Cue, mechanisms::MechanismCues};
use crate::rules::RuleEvent;
use fyrox::{core::algebra::Vector3, graph::SceneGraph, scene::graph::Graph};
use planetwalk_kit::{Character, CharacterEvent, Surface};

/// Speeds of landing, in m/s: below the first it is a step, above the second it is hard, and at
/// the third it is as loud as it gets.
const SOFTEST_LANDING: f32 = 1.5;
const HARD_LANDING: f32 = 11.0;
const LOUDEST_LANDING: f32 = 22.0;
/// The cosine of the smallest change of down that is heard: 20°.
const SAME_DIRECTION: f32 = 0.94;
/// Ticks after a change of gravity or a respawn in which no change is heard, so that the border
/// of two fields does not chatter.
const GRAVITY_COOLDOWN: u32 = 30;
/// Ground with no more grip than this, in m/s², sounds like ice.
const ICY_GRIP: f32 = 10.0;
/// A lasting sound is started again after this many ticks, which is half of its length.
const OVERLAP: u32 = 10;
/// A slide is as loud as it gets at this speed, in m/s.
const LOUDEST_SLIDE: f32 = 16.0;

/// Belongs to one run.
#[derive(Default)]
pub struct GameplayCues {
    gravity: Option<Vector3<f32>>,
    cooldown: u32,
    mechanisms: MechanismCues,
    /// Ticks until the next piece of wind, and of a slide.
    until_next: [u32; 2],
}

impl GameplayCues {
    /// The cues for the tick that a scene has just run, and their gains.
    pub fn of_scene(
        &mut self,
        graph: &Graph,
        player: Character,
        rules: &[RuleEvent],
    ) -> Vec<(Cue, f32)> {
        let mut cues = self.tick(rules, player.events(), player.gravity());
        for (cue, _) in cues.iter_mut().filter(|(cue, _)| *cue == Cue::Step) {
            if is_on_ice(graph, player) {
                *cue = Cue::IceStep;
            }
        }
        let has_respawned = rules.iter().any(|it| matches!(it, RuleEvent::Respawned(_)));
        cues.extend(self.mechanisms.tick(graph, player.feet(), has_respawned));
        cues
    }

    /// The wind and the scraping for a tick. `speed_share` is from 0 to 1.
    pub fn of_speed(&mut self, player: Character, speed_share: f32) -> Vec<(Cue, f32)> {
        let is_scraping = player.is_sliding() && player.is_grounded();
        let speed = if is_scraping { player.own_velocity().norm() } else { 0.0 };
        let gains =
            [(Cue::Wind, speed_share), (Cue::Slide, (speed / LOUDEST_SLIDE).sqrt().min(1.0))];
        let mut cues = Vec::new();
        for ((cue, gain), wait) in gains.into_iter().zip(&mut self.until_next) {
            *wait = wait.saturating_sub(1);
            if *wait == 0 && gain > 0.0 {
                *wait = OVERLAP;
                cues.push((cue, gain));
            }
        }
        cues
    }

    /// The cues for what the rules and the player did.
    pub(super) fn tick(
        &mut self,
        rules: &[RuleEvent],
        events: &[CharacterEvent],
        gravity: Vector3<f32>,
    ) -> Vec<(Cue, f32)> {
        // The first cue gets the most headroom, and the last event matters most.
        let mut cues: Vec<_> = rules.iter().rev().map(|&event| rule_cue(event)).collect();
        cues.dedup();
        let has_respawned = cues.contains(&Cue::Setback);
        self.cooldown =
            if has_respawned { GRAVITY_COOLDOWN } else { self.cooldown.saturating_sub(1) };
        let is_new_field =
            events.iter().any(|it| matches!(it, CharacterEvent::FieldChanged { .. }));
        let before = self.gravity.replace(gravity);
        if is_new_field && self.cooldown == 0 && before.is_some_and(|it| differ(it, gravity)) {
            self.cooldown = GRAVITY_COOLDOWN;
            cues.push(Cue::Gravity);
        }
        cues.into_iter()
            .map(|cue| (cue, 1.0))
            .chain(events.iter().filter_map(movement_cue))
            .collect()
    }
}

fn rule_cue(event: RuleEvent) -> Cue {
    match event {
        RuleEvent::StardustCollected => Cue::Stardust,
        RuleEvent::BeaconLit => Cue::Beacon,
        RuleEvent::GoalClosed => Cue::Denied,
        RuleEvent::Respawned(_) => Cue::Setback,
        RuleEvent::Finished => Cue::Goal,
    }
}

fn is_on_ice(graph: &Graph, player: Character) -> bool {
    let nodes = player.ground().into_iter().flat_map(|hit| [hit.collider, hit.body]);
    let mut surfaces =
        nodes.filter_map(|it| graph.try_get_node(it).ok()?.try_get_script::<Surface>());
    surfaces.next().is_some_and(|surface| *surface.grip > 0.0 && *surface.grip <= ICY_GRIP)
}

fn differ(a: Vector3<f32>, b: Vector3<f32>) -> bool {
    match (a.try_normalize(1e-3), b.try_normalize(1e-3)) {
        (Some(a), Some(b)) => a.dot(&b) < SAME_DIRECTION,
        (a, b) => a.is_some() != b.is_some(),
    }
}

fn movement_cue(event: &CharacterEvent) -> Option<(Cue, f32)> {
    Some(match *event {
        CharacterEvent::Footstep => (Cue::Step, 1.0),
        CharacterEvent::Jumped => (Cue::Jump, 1.0),
        CharacterEvent::Tethered { .. } => (Cue::Tether, 1.0),
        CharacterEvent::Untethered { .. } => (Cue::Untether, 1.0),
        CharacterEvent::Launched { .. } => (Cue::Launch, 1.0),
        CharacterEvent::Bounced { speed } => (Cue::Spring, (speed / HARD_LANDING).sqrt().min(1.0)),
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
