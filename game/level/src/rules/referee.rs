//! Applies the rules after each tick.

use super::{Beacon, Course, Progress, Setback, TICK, TriggerKind, bounds};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{
    Character, CharacterEvent, CharacterMut, SavedSwitches, Switch, exists, is_switch_on,
    set_switch, true_pose,
};
use planetwalk_motion::{
    lost::LostTimer,
    math::{Pose, Travel, Vec3},
    volume::{Sweep, Volume},
};

/// A player respawns this many metres up, in case the spot is a little in the ground.
pub(crate) const LIFT: f32 = 0.02;

/// Something that the rules did in a tick.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleEvent {
    StardustCollected,
    BeaconLit,
    /// The player has come to a goal that is not open yet.
    GoalClosed,
    Respawned(Setback),
    Finished,
}

/// A place for the player's feet that moves with a node, or stays in the world if there is none.
#[derive(Clone, Copy, Debug)]
struct RespawnPoint {
    node: Handle<Node>,
    offset: Pose,
}

impl RespawnPoint {
    fn on(node: Handle<Node>) -> Self {
        Self { node, offset: Pose::from_translation(Vec3::Y * LIFT) }
    }

    /// Where a player stands, fixed to the field that holds them, so that it goes with its planet.
    fn under(graph: &Graph, player: Character) -> Self {
        let node = player.field().unwrap_or_default();
        let feet = Pose::from_parts(player.feet().into(), player.rotation().into());
        Self { node, offset: pose(graph, node).unwrap_or_default().inv_mul(&feet) }
    }

    fn place(self, graph: &mut Graph, player: Handle<Node>) {
        let feet = pose(graph, self.node).unwrap_or_default() * self.offset;
        if let Some(mut player) = CharacterMut::of(graph, player) {
            player.teleport(feet.translation.into(), feet.rotation.into());
        }
    }
}

/// A trigger as the last tick left it.
#[derive(Clone, Copy, Debug)]
struct TriggerState {
    pose: Option<Pose>,
    is_touched: bool,
}

/// Applies a level's rules to one run.
#[doc(hidden)]
#[derive(Debug)]
pub struct Referee {
    course: Course,
    player: Handle<Node>,
    progress: Progress,
    /// One for each of the course's triggers.
    triggers: Vec<TriggerState>,
    /// The centre of the player's capsule.
    centre: Option<Pose>,
    /// With no spawn, this is known only once the first tick has found the player's field.
    checkpoint: Option<RespawnPoint>,
    /// As they were when the checkpoint was last touched.
    saved_switches: SavedSwitches,
    /// The beacons and the stardust that power something.
    sources: Vec<Handle<Node>>,
    next_beacon: Option<Handle<Node>>,
    lost: LostTimer,
    was_respawn_down: bool,
}

impl Referee {
    /// Puts the player at the spawn of a scene that has not run yet.
    pub(crate) fn start(graph: &mut Graph, player: Handle<Node>) -> Self {
        let course = Course::read(graph);
        // This makes the kit read the scene, which puts each mover at its starting phase.
        CharacterMut::of(graph, player);
        course.offer_sources(graph);
        let is_source =
            |&node: &_| is_switch_on(graph, node).is_some() && !graph[node].has_script::<Switch>();
        let sources = course.triggers.iter().map(|it| it.node).filter(is_source).collect();
        // A spawn that the player carries marks only where they begin.
        let is_carried = |spawn| graph.traverse_handle_iter(player).any(|node| node == spawn);
        let checkpoint = course.spawn.filter(|&spawn| !is_carried(spawn)).map(RespawnPoint::on);
        if let Some(spawn) = checkpoint {
            spawn.place(graph, player);
        }
        let triggers = (course.triggers.iter())
            .map(|trigger| TriggerState { pose: pose(graph, trigger.node), is_touched: false });
        let mut referee = Self {
            triggers: triggers.collect(),
            course,
            player,
            progress: Progress::default(),
            centre: Character::of(graph, player).map(centre),
            checkpoint,
            saved_switches: SavedSwitches::of(graph),
            sources,
            next_beacon: None,
            lost: LostTimer::default(),
            was_respawn_down: false,
        };
        referee.choose_next_beacon(graph);
        referee
    }

    pub fn course(&self) -> &Course {
        &self.course
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The beacon to lead the player to. With none, the goal is open.
    pub fn next_beacon(&self) -> Option<Handle<Node>> {
        self.next_beacon
    }

    /// Call once after each tick's physics step. Returns all that happened, in order.
    pub(crate) fn tick(&mut self, graph: &mut Graph) -> Vec<RuleEvent> {
        let events = self.apply_rules(graph);
        // The simulation turns these on at any touch. Keep them on only if lit or collected.
        for &node in &self.sources {
            let is_on =
                self.progress.lit.contains(&node) || self.progress.collected.contains(&node);
            set_switch(graph, node, is_on);
        }
        events
    }

    fn apply_rules(&mut self, graph: &mut Graph) -> Vec<RuleEvent> {
        let is_running = !self.progress.is_finished;
        self.progress.ticks = self.progress.ticks.saturating_add(is_running.into());
        let Some(player) = Character::of(graph, self.player) else { return Vec::new() };
        let checkpoint = *self.checkpoint.get_or_insert_with(|| RespawnPoint::under(graph, player));
        let was_at_goal = self.touched(TriggerKind::Goal).next().is_some();
        self.sweep(graph, player);

        if let Some(setback) = self.setback(graph, player) {
            self.saved_switches.restore(graph);
            checkpoint.place(graph, self.player);
            self.centre = Character::of(graph, self.player).map(centre);
            self.lost = LostTimer::default();
            if is_running {
                self.progress.respawns += 1;
                self.progress.last_setback = Some(setback);
            }
            return vec![RuleEvent::Respawned(setback)];
        }
        if !is_running {
            return Vec::new();
        }
        let hint = self.touched(TriggerKind::Hint).last();
        self.progress.hint = hint;
        let mut events = Vec::new();
        self.collect_stardust(&mut events);
        self.light_beacons(graph, &mut events);
        events.extend(self.try_goal(was_at_goal));
        events
    }

    /// Finds which triggers the player has touched in the last tick.
    fn sweep(&mut self, graph: &Graph, player: Character) {
        let (to, radius, height) = (centre(player), player.radius(), player.height());
        let body = Sweep { from: self.centre.replace(to).unwrap_or(to), to, radius, height };
        for (trigger, state) in self.course.triggers.iter().zip(&mut self.triggers) {
            let now = pose(graph, trigger.node);
            let travel = state.pose.zip(now).map(|(from, to)| Travel { from, to });
            let is_touched = travel
                .is_some_and(|at| Volume::from(trigger.volume).is_touched(at, &body))
                && exists(graph, trigger.node);
            *state = TriggerState { pose: now, is_touched };
        }
    }

    fn touched(&self, kind: TriggerKind) -> impl Iterator<Item = Handle<Node>> {
        (self.course.triggers.iter().zip(&self.triggers))
            .filter(move |(trigger, state)| state.is_touched && trigger.kind == kind)
            .map(|(trigger, _)| trigger.node)
    }

    fn setback(&mut self, graph: &Graph, player: Character) -> Option<Setback> {
        let is_crush = |event| matches!(event, &CharacterEvent::Crushed { .. });
        let is_down = player.last_command().respawn;
        if !std::mem::replace(&mut self.was_respawn_down, is_down) && is_down {
            Some(Setback::Asked)
        } else if self.touched(TriggerKind::Hazard).next().is_some() {
            Some(Setback::Hazard)
        } else if player.events().iter().any(is_crush) {
            Some(Setback::Crushed)
        } else {
            let (feet, is_held) =
                (player.feet(), player.is_grounded() || player.tether().is_some());
            let clearance = || bounds::clearance(graph, feet);
            self.lost.tick((feet.into(), is_held), TICK, clearance).then_some(Setback::Lost)
        }
    }

    fn collect_stardust(&mut self, events: &mut Vec<RuleEvent>) {
        let is_new = |node: &Handle<Node>| !self.progress.collected.contains(node);
        let found: Vec<_> = self.touched(TriggerKind::Stardust).filter(is_new).collect();
        events.extend(found.iter().map(|_| RuleEvent::StardustCollected));
        self.progress.collected.extend(found);
    }

    fn light_beacons(&mut self, graph: &Graph, events: &mut Vec<RuleEvent>) {
        for beacon in self.touched(TriggerKind::Beacon).collect::<Vec<_>>() {
            self.checkpoint = Some(RespawnPoint::on(beacon));
            self.saved_switches = SavedSwitches::of(graph);
            if !self.progress.lit.contains(&beacon) {
                self.progress.lit.push(beacon);
                self.choose_next_beacon(graph);
                events.push(RuleEvent::BeaconLit);
            }
        }
    }

    fn try_goal(&mut self, was_at_goal: bool) -> Option<RuleEvent> {
        self.touched(TriggerKind::Goal).next()?;
        if self.next_beacon.is_some() {
            return (!was_at_goal).then_some(RuleEvent::GoalClosed);
        }
        self.progress.is_finished = true;
        self.progress.hint = None;
        Some(RuleEvent::Finished)
    }

    fn choose_next_beacon(&mut self, graph: &Graph) {
        let here = self.centre.unwrap_or_default().translation;
        let rank = |&node: &Handle<Node>| {
            let script = graph.try_get_node(node).ok().and_then(|it| it.try_get_script::<Beacon>());
            let metres = pose(graph, node).map(|pose| pose.translation.distance(here) as u32);
            (script.map(|beacon| *beacon.order), metres)
        };
        let beacons = self.course.all(TriggerKind::Beacon).map(|beacon| beacon.node);
        self.next_beacon =
            beacons.filter(|node| !self.progress.lit.contains(node)).min_by_key(rank);
    }
}

fn pose(graph: &Graph, node: Handle<Node>) -> Option<Pose> {
    graph.is_valid_handle(node).then(|| true_pose(graph, node))?.map(Pose::from)
}

fn centre(player: Character) -> Pose {
    let centre = player.feet() + player.up() * player.height() / 2.0;
    Pose::from_parts(centre.into(), player.rotation().into())
}
