//! Applies the rules after each tick.

use super::{Beacon, Course, Progress, Setback, Sweep, TICK, TriggerKind, lost::LostWatch};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Character, CharacterEvent, CharacterMut, true_pose};
use planetwalk_motion::math::{Pose, Travel, Vec3};

/// A player is put down this many metres up, in case the spot is a little in the ground.
const LIFT: f32 = 0.02;

/// Something that the player should be told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    BeaconLit,
    /// The player has come to a goal that is not open yet.
    GoalClosed,
    PutBack,
    Finished,
}

/// A place for the player's feet that moves with a node, or stays in the world if there is none.
#[derive(Clone, Copy, Debug)]
struct Spot {
    node: Handle<Node>,
    offset: Pose,
}

impl Spot {
    fn on(node: Handle<Node>) -> Self {
        Self { node, offset: Pose::from_translation(Vec3::Y * LIFT) }
    }

    /// Where a player stands, fixed to the field that holds them, so that it goes with its planet.
    fn under(graph: &Graph, player: Character) -> Self {
        let node = player.field().unwrap_or_default();
        let feet = Pose::from_parts(player.feet().into(), player.rotation().into());
        Self { node, offset: pose(graph, node).unwrap_or_default().inv_mul(&feet) }
    }

    fn receive(self, graph: &mut Graph, player: Handle<Node>) {
        let feet = pose(graph, self.node).unwrap_or_default() * self.offset;
        if let Some(mut player) = CharacterMut::of(graph, player) {
            player.teleport(feet.translation.into(), feet.rotation.into());
        }
    }
}

/// A trigger as the last tick left it.
#[derive(Clone, Copy, Debug)]
struct Watched {
    pose: Option<Pose>,
    is_touched: bool,
}

#[derive(Debug)]
pub(crate) struct Referee {
    course: Course,
    player: Handle<Node>,
    progress: Progress,
    /// One for each of the course's triggers.
    watched: Vec<Watched>,
    /// The centre of the player's capsule.
    centre: Option<Pose>,
    /// With no spawn, this is known only once the first tick has found the player's field.
    checkpoint: Option<Spot>,
    next_beacon: Option<Handle<Node>>,
    lost: LostWatch,
}

impl Referee {
    /// Puts the player at the spawn of a scene that has not run yet.
    pub fn start(graph: &mut Graph, player: Handle<Node>) -> Self {
        let course = Course::read(graph);
        // This has the kit take up the scene, which puts each mover where its phase says.
        CharacterMut::of(graph, player);
        // A spawn that the player carries marks only where they begin.
        let is_carried = |spawn| graph.traverse_handle_iter(player).any(|node| node == spawn);
        let checkpoint = course.spawn.filter(|&spawn| !is_carried(spawn)).map(Spot::on);
        if let Some(spawn) = checkpoint {
            spawn.receive(graph, player);
        }
        let watched = (course.triggers.iter())
            .map(|trigger| Watched { pose: pose(graph, trigger.node), is_touched: false });
        let mut referee = Self {
            watched: watched.collect(),
            course,
            player,
            progress: Progress::default(),
            centre: Character::of(graph, player).map(centre),
            checkpoint,
            next_beacon: None,
            lost: LostWatch::default(),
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

    /// Call once after each tick's physics step.
    pub fn judge(&mut self, graph: &mut Graph) -> Option<Call> {
        let is_racing = !self.progress.is_finished;
        self.progress.ticks = self.progress.ticks.saturating_add(is_racing.into());
        let player = Character::of(graph, self.player)?;
        let checkpoint = *self.checkpoint.get_or_insert_with(|| Spot::under(graph, player));
        let was_at_goal = self.touched(TriggerKind::Goal).next().is_some();
        self.sweep(graph, player);

        if let Some(setback) = self.setback(graph, player) {
            checkpoint.receive(graph, self.player);
            self.centre = Character::of(graph, self.player).map(centre);
            self.lost = LostWatch::default();
            if is_racing {
                self.progress.respawns += 1;
                self.progress.last_setback = Some(setback);
            }
            return Some(Call::PutBack);
        }
        if !is_racing {
            return None;
        }
        let hint = self.touched(TriggerKind::Hint).last();
        self.progress.hint = hint;
        self.collect_stardust();
        let beacon = self.light_beacons(graph);
        self.try_goal(was_at_goal).or(beacon)
    }

    /// Finds which triggers the player has touched in the last tick.
    fn sweep(&mut self, graph: &Graph, player: Character) {
        let (to, radius, height) = (centre(player), player.radius(), player.height());
        let body = Sweep { from: self.centre.replace(to).unwrap_or(to), to, radius, height };
        for (trigger, watched) in self.course.triggers.iter().zip(&mut self.watched) {
            let now = pose(graph, trigger.node);
            let travel = watched.pose.zip(now).map(|(from, to)| Travel { from, to });
            let is_touched = travel.is_some_and(|at| trigger.volume.is_met(at, &body));
            *watched = Watched { pose: now, is_touched };
        }
    }

    fn touched(&self, kind: TriggerKind) -> impl Iterator<Item = Handle<Node>> {
        (self.course.triggers.iter().zip(&self.watched))
            .filter(move |(trigger, watched)| watched.is_touched && trigger.kind == kind)
            .map(|(trigger, _)| trigger.node)
    }

    fn setback(&mut self, graph: &Graph, player: Character) -> Option<Setback> {
        let is_crush = |event| matches!(event, &CharacterEvent::Crushed { .. });
        if self.touched(TriggerKind::Hazard).next().is_some() {
            Some(Setback::Hazard)
        } else if player.events().iter().any(is_crush) {
            Some(Setback::Crushed)
        } else {
            self.lost.is_lost(graph, player, TICK).then_some(Setback::Lost)
        }
    }

    fn collect_stardust(&mut self) {
        let is_new = |node: &Handle<Node>| !self.progress.collected.contains(node);
        let found: Vec<_> = self.touched(TriggerKind::Stardust).filter(is_new).collect();
        self.progress.collected.extend(found);
    }

    fn light_beacons(&mut self, graph: &Graph) -> Option<Call> {
        let mut call = None;
        for beacon in self.touched(TriggerKind::Beacon).collect::<Vec<_>>() {
            self.checkpoint = Some(Spot::on(beacon));
            if !self.progress.lit.contains(&beacon) {
                self.progress.lit.push(beacon);
                self.choose_next_beacon(graph);
                call = Some(Call::BeaconLit);
            }
        }
        call
    }

    fn try_goal(&mut self, was_at_goal: bool) -> Option<Call> {
        self.touched(TriggerKind::Goal).next()?;
        if self.next_beacon.is_some() {
            return (!was_at_goal).then_some(Call::GoalClosed);
        }
        (self.progress.is_finished, self.progress.hint) = (true, None);
        Some(Call::Finished)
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
