//! How the campaign's levels answer their par runs.

use super::{campaign::campaign, data};
use fyrox::scene::graph::Graph;
use planetwalk_game::{
    Level,
    effects::Effects,
    replay::Replay,
    rules::{RuleEvent, TriggerKind},
};
use planetwalk_kit::{KitPlugin, Stepper, TickDriver};
use planetwalk_level::Run;

const DT: f32 = 1.0 / 60.0;

/// A run with its effects, and what they did.
struct Watcher {
    run: Run,
    effects: Effects,
    par: Replay,
    has_ticked: bool,
    speakers: usize,
    /// Whether every beacon was in the light after the first tick.
    was_all_awake: Option<bool>,
}

impl Watcher {
    fn is_all_awake(&self, graph: &Graph) -> bool {
        let mut beacons = self.run.referee.course().all(TriggerKind::Beacon);
        beacons.all(|beacon| self.effects.is_awake(graph[beacon.node].global_position()))
    }
}

impl TickDriver for Watcher {
    fn next_tick(&mut self, graph: &mut Graph) -> bool {
        if std::mem::replace(&mut self.has_ticked, true) {
            let events = self.run.end_tick(graph);
            let answers = self.effects.update(graph, &self.run, &events, DT);
            self.speakers += usize::from(answers.speaker.is_some());
            assert!(events.is_empty() || self.effects.has_particles(), "{events:?}");
            assert!(!events.contains(&RuleEvent::BeaconLit) || !answers.cues.is_empty());
            self.was_all_awake = self.was_all_awake.or(Some(self.is_all_awake(graph)));
        }
        let next = self.par.commands().get(self.run.replay().ticks() as usize);
        next.map(|&command| self.run.drive(graph, command)).is_some()
    }
}

fn watch(level: &Level, par: Replay) -> (Watcher, Stepper) {
    let (run, mut scene) = Run::start(level.scene(), level.player(), level.id().clone());
    let effects = Effects::add_to(&mut scene.graph, &run);
    let mut stepper = Stepper::new(scene, |it| it.add_plugin(KitPlugin::without_input()));
    let (has_ticked, speakers, was_all_awake) = Default::default();
    let watcher = Watcher { run, effects, par, has_ticked, speakers, was_all_awake };
    (stepper.run(watcher), stepper)
}

#[test]
fn every_level_of_the_campaign_answers_its_par_run_and_the_run_is_not_changed_by_that() {
    let loader = data().loader();
    for listing in campaign() {
        let (name, par) = (&listing.name, Replay::load(listing.path.with_extension("replay")));
        let (mut seen, mut stepper) = watch(&loader.load(&listing.path).unwrap(), par.unwrap());
        assert_eq!(seen.par.first_difference(seen.run.replay()), None, "{name}");
        assert!(seen.speakers > 0, "{name} has nobody to meet");

        let graph = &mut stepper.scene().graph;
        (0..300).for_each(|_| drop(seen.effects.update(graph, &seen.run, &[], DT)));
        assert_eq!((seen.was_all_awake, seen.is_all_awake(graph)), (Some(false), true), "{name}");
    }
}
