//! The player's way through the air with no key pressed, by the game's rules.

use crate::rules::{LIFT, TICK, Trigger};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use planetwalk_kit::{Command, Forecast, Puppet};
use planetwalk_motion::{
    lost::LostTimer,
    math::{Pose, Travel, Vec3},
    motor::{Event, Report},
    parry3d::bounding_volume::BoundingVolume,
    solids::{BodyType, SolidId},
    state::State,
    volume::{Sweep, Volume},
};
use std::cell::Cell;

/// The most ticks that one kind of check may run, so that no level is slow to load.
const MAX_TICKS: u32 = 200_000;
/// Aiming a throw costs about as much as this many ticks.
const TICKS_PER_THROW: u32 = 500;

/// What all the flights of one kind of check share.
pub(super) struct Flights<'a> {
    pub graph: &'a Graph,
    player: Handle<Node>,
    hazards: Vec<&'a Trigger>,
    ticks_left: Cell<u32>,
}

/// How a flight ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    /// On this body.
    Landed(Handle<Node>),
    Hazard(Handle<Node>),
    /// By this body.
    Crushed(Handle<Node>),
    Lost,
    /// The check has used up its ticks, so nothing is known.
    Abandoned,
}

pub(super) struct Flight<'a> {
    pub forecast: &'a mut Forecast,
    pub puppet: Puppet,
    /// Of the last tick.
    pub report: Report,
    flights: &'a Flights<'a>,
    lost: LostTimer,
    /// Where each hazard was after the last tick.
    hazard_poses: Vec<Pose>,
}

impl<'a> Flights<'a> {
    pub fn new(graph: &'a Graph, player: Handle<Node>, hazards: Vec<&'a Trigger>) -> Self {
        Self { graph, player, hazards, ticks_left: Cell::new(MAX_TICKS) }
    }

    /// Puts the player's feet at a pose as a respawn does, at the tick of the forecast's last seek.
    pub fn start(&'a self, forecast: &'a mut Forecast, feet: Pose) -> Option<Flight<'a>> {
        let mut puppet = forecast.puppet(self.player)?;
        forecast.teleport(&mut puppet, feet * Pose::from_translation(Vec3::Y * LIFT));
        let hazard_poses = self.hazards.iter().map(|it| pose_now(forecast, it.node)).collect();
        let (report, lost) = Default::default();
        Some(Flight { forecast, puppet, report, flights: self, lost, hazard_poses })
    }

    /// Whether a body is dynamic. A forecast leaves it where it is, but the player can move it.
    pub fn is_loose(&self, body: Handle<Node>) -> bool {
        let body = self.graph.try_get_node(body).ok().and_then(Node::cast::<RigidBody>);
        body.is_some_and(|it| it.body_type() == RigidBodyType::Dynamic)
    }

    pub fn has_ticks_left(&self) -> bool {
        self.ticks_left.get() > 0
    }

    pub fn body(&self, solid: SolidId) -> Handle<Node> {
        self.graph.handle_from_index(solid.0)
    }

    fn spend(&self, ticks: u32) {
        self.ticks_left.set(self.ticks_left.get().saturating_sub(ticks));
    }
}

impl Flight<'_> {
    /// Runs a tick, and returns the ending if that was the last.
    pub fn step(&mut self) -> Option<Ending> {
        if !self.flights.has_ticks_left() {
            return Some(Ending::Abandoned);
        }
        let from = self.puppet.state().player().motor.pose();
        self.report = self.forecast.step_reporting(&mut self.puppet, Command::default());
        self.flights.spend(if self.throw().is_some() { TICKS_PER_THROW } else { 1 });

        if let Some(hazard) = self.touched_hazard(from) {
            return Some(Ending::Hazard(hazard));
        }
        for event in &self.report.events {
            if let Event::Crushed(part) = event {
                return Some(Ending::Crushed(self.flights.body(part.solid)));
            }
        }
        if let Some(ground) = self.puppet.state().player().motor.ground() {
            return Some(Ending::Landed(self.flights.body(ground.part.solid)));
        }
        let feet = self.feet();
        let is_lost = self.lost.tick((feet, false), TICK, || clearance(self.forecast, feet));
        is_lost.then_some(Ending::Lost)
    }

    pub fn feet(&self) -> Vec3 {
        self.puppet.state().player().feet()
    }

    /// Where a node is after the last tick.
    pub fn place_of(&self, node: Handle<Node>) -> Vec3 {
        pose_in(self.forecast, self.puppet.state(), node).translation
    }

    pub fn has_bounced(&self) -> bool {
        self.report.events.iter().any(|event| matches!(event, Event::Bounced { .. }))
    }

    /// The throw of the last tick, if there was one.
    pub fn throw(&self) -> Option<Throw> {
        self.report.events.iter().find_map(|event| match *event {
            Event::Launched { pad, miss } => {
                Some(Throw { pad: self.flights.graph.handle_from_index(pad.0), miss })
            }
            _ => None,
        })
    }

    fn touched_hazard(&mut self, from: Pose) -> Option<Handle<Node>> {
        let (motor, settings) =
            (&self.puppet.state().player().motor, self.puppet.state().player().settings);
        let body =
            Sweep { from, to: motor.pose(), radius: settings.radius, height: settings.height };
        for (hazard, pose) in self.flights.hazards.iter().zip(&mut self.hazard_poses) {
            let at = Travel {
                from: *pose,
                to: pose_in(self.forecast, self.puppet.state(), hazard.node),
            };
            *pose = at.to;
            if Volume::from(hazard.volume).is_touched(at, &body)
                && self.forecast.exists(hazard.node)
            {
                return Some(hazard.node);
            }
        }
        None
    }
}

/// A pad's throw, which with nothing in the way would end `miss` metres from its target.
#[derive(Clone, Copy)]
pub(super) struct Throw {
    pub pad: Handle<Node>,
    pub miss: f32,
}

/// Where a node is at the tick of the forecast's last seek.
pub(super) fn pose_now(forecast: &Forecast, node: Handle<Node>) -> Pose {
    pose_in(forecast, forecast.timeline().idle(), node)
}

fn pose_in(forecast: &Forecast, state: &State, node: Handle<Node>) -> Pose {
    forecast.timeline().place(forecast.mount(node).unwrap_or_default(), state.now())
}

/// Metres from a point to the box round all that can be stood on.
fn clearance(forecast: &Forecast, point: Vec3) -> f32 {
    let solids = forecast.timeline().world().solids.iter().map(|(_, solid)| solid);
    let ground = solids.filter(|it| it.body_type != BodyType::Dynamic && !it.parts().is_empty());
    let bounds = ground.map(|it| it.swept_bounds()).reduce(|a, b| a.merged(&b));
    bounds.map_or(0.0, |it| point.distance(point.min(it.maxs).max(it.mins)))
}
