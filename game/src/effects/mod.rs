//! How the world answers the player: particles, scenery that wakes, and creatures. All of it is
//! drawn from the simulation, and none of it feeds back.

mod creatures;
mod particles;
#[cfg(test)]
mod tests;
mod waking;

use self::{
    creatures::Creatures,
    particles::{Burst, Particles},
    waking::WakingScenery,
};
use crate::{
    planet::Planet,
    rules::RuleEvent,
    scenery::{Ambience, AmbientSound, Speaker},
    sound::{AmbientCues, Cue},
};
use fyrox::{
    core::{algebra::Point3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::{Character, CharacterEvent, is_enabled};
use planetwalk_level::{Run, mesh::Vec3};

/// A landing raises dust above this speed, in m/s.
const DUSTY_LANDING: f32 = 3.0;
/// Ticks between the splashes of a slide.
const SPRAY_TICKS: u32 = 8;

/// What a tick has to be heard and read.
#[derive(Default)]
pub struct Answers {
    pub cues: Vec<(Cue, f32)>,
    /// Someone that the player has just come near.
    pub speaker: Option<Speaker>,
    pub is_in_water: bool,
}

/// The effects in one running scene.
pub struct Effects {
    particles: Particles,
    waking: Option<WakingScenery>,
    creatures: Creatures,
    ambience: Option<AmbientCues>,
    /// Those that the player has not come near yet.
    speakers: Vec<(Handle<Node>, Speaker)>,
    ticks: u32,
}

/// The enabled nodes that have a script, each with a copy of it.
fn with_script<S: ScriptTrait + Clone>(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, S)> {
    let all = graph.pair_iter().filter_map(|(node, it)| Some((node, it.try_get_script::<S>()?)));
    all.filter(|(node, _)| is_enabled(graph, *node)).map(|(node, script)| (node, script.clone()))
}

impl Effects {
    pub fn add_to(graph: &mut Graph, run: &Run) -> Self {
        let sound: Option<AmbientSound> =
            with_script::<Ambience>(graph).next().map(|it| *it.1.sound);
        Self {
            waking: WakingScenery::start(graph, run),
            creatures: Creatures::of(graph),
            ambience: sound.map(AmbientCues::new),
            speakers: with_script(graph).collect(),
            particles: Particles::add_to(graph),
            ticks: 0,
        }
    }

    /// Call after each tick's rules.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        run: &Run,
        events: &[RuleEvent],
        dt: f32,
    ) -> Answers {
        self.ticks = self.ticks.wrapping_add(1);
        self.particles.advance(dt);
        let mut answers = Answers::default();
        let Some(player) = Character::of(graph, run.player) else { return answers };
        let feet = player.feet();
        answers.is_in_water = is_in_water(graph, player);
        self.answer_movement(player, &mut answers);
        self.answer_rules(graph, run, events, player);
        let is_near = |(node, speaker): &(Handle<Node>, Speaker)| {
            let place = graph.try_get_node(*node).map(|it| it.global_position());
            place.is_ok_and(|place| (place - feet).norm() < *speaker.range)
        };
        answers.speaker =
            self.speakers.iter().position(is_near).map(|it| self.speakers.remove(it).1);

        if let Some(waking) = &mut self.waking {
            waking.update(graph, run.referee.progress(), dt);
            answers.cues.extend(events.contains(&RuleEvent::BeaconLit).then_some((Cue::Wake, 1.0)));
        }
        let is_awake = |place| self.waking.as_ref().is_none_or(|it| it.is_awake(place));
        answers.cues.extend(self.creatures.update(graph, feet, is_awake, dt));
        answers.cues.extend(self.ambience.iter_mut().flat_map(|it| it.tick(is_awake(feet))));
        answers
    }

    /// Whether the scenery at a place has its light and colour.
    pub fn is_awake(&self, place: Vec3) -> bool {
        self.waking.as_ref().is_none_or(|it| it.is_awake(place))
    }

    pub fn has_particles(&self) -> bool {
        !self.particles.live.is_empty()
    }

    /// Shows the moment that is this long before the end of the last tick that was counted.
    pub fn draw(&self, seconds_ago: f32) {
        self.particles.show(seconds_ago);
    }

    fn answer_movement(&mut self, player: Character, answers: &mut Answers) {
        // Feet are out of view, so what they raise starts where they are going.
        let (up, velocity) = (player.up(), player.own_velocity());
        let place = player.feet() + (velocity - up * velocity.dot(&up)) * 0.45;
        let is_spraying = player.is_sliding() && self.ticks.is_multiple_of(SPRAY_TICKS);
        let steps = player.events().iter().chain(is_spraying.then_some(&CharacterEvent::Footstep));
        for event in steps {
            let burst = match *event {
                CharacterEvent::Footstep
                | CharacterEvent::Jumped
                | CharacterEvent::Landed { .. }
                    if answers.is_in_water =>
                {
                    answers.cues.push((Cue::Splash, 1.0));
                    Burst::SPLASH
                }
                CharacterEvent::Jumped => Burst::JUMP,
                CharacterEvent::Landed { speed } if speed > DUSTY_LANDING => Burst::landing(speed),
                CharacterEvent::Bounced { .. } => Burst::BOUNCE,
                CharacterEvent::Launched { .. } => {
                    self.particles.start(Burst::LAUNCH, player.feet(), velocity);
                    continue;
                }
                _ => continue,
            };
            self.particles.start(burst, place, up);
        }
    }

    fn answer_rules(&mut self, graph: &Graph, run: &Run, events: &[RuleEvent], player: Character) {
        let (progress, up) = (run.referee.progress(), player.up());
        let place = |node: Option<&Handle<Node>>| {
            node.and_then(|&it| graph.try_get_node(it).ok())
                .map_or(player.feet(), |it| it.global_position())
        };
        // The player is past what they have touched before much of a burst shows.
        let ahead = player.own_velocity() * 0.5;
        for event in events {
            let (burst, at) = match event {
                RuleEvent::StardustCollected => {
                    (Burst::STARDUST, place(progress.collected.last()) + ahead)
                }
                RuleEvent::BeaconLit => (Burst::BEACON, place(progress.lit.last()) + ahead),
                RuleEvent::Respawned(_) => (Burst::RESPAWN, player.feet()),
                RuleEvent::Finished => (Burst::GOAL, player.feet()),
                RuleEvent::GoalClosed => continue,
            };
            self.particles.start(burst, at, up);
        }
    }
}

fn is_in_water(graph: &Graph, player: Character) -> bool {
    let is_wet = |body: &Node| {
        let own: Vec3 = body
            .global_transform()
            .try_inverse()?
            .transform_point(&Point3::from(player.feet()))
            .coords;
        Some(body.try_get_script::<Planet>()?.is_under_water(own))
    };
    player.ground().and_then(|hit| is_wet(graph.try_get_node(hit.body).ok()?)).unwrap_or(false)
}
