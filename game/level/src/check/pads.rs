//! Whether each pad that has a target throws the player to it.

use super::{
    flight::{Ending, Flight, Flights, pose_now},
    situations::Situations,
};
use crate::rules::seconds;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Forecast, LaunchPad, Problem, is_enabled};
use planetwalk_motion::math::{Pose, Vec3, arc};

/// A throw that would miss by more than this with nothing in the way, in metres, is not aimed.
const MAX_MISS: f32 = 0.5;
/// Feet that come this near to the target, in metres, have reached it. A low throw lands short of
/// a target that is a little in the ground.
const NEAR: f32 = 1.5;
/// The pad's origin may be in the ground, so a throw is also tried from this many radii above it.
const RAISED_START: f32 = 0.8;

struct AimedPad {
    node: Handle<Node>,
    target: Handle<Node>,
    radius: f32,
}

#[derive(Clone, Copy)]
enum Fault {
    /// Even with nothing in the way, at this tick.
    NoThrow {
        tick: u64,
    },
    /// By this body.
    Blocked(Handle<Node>),
    Hazard(Handle<Node>),
    /// This pad throws the player somewhere else on the way.
    Diverted(Handle<Node>),
    /// The flight touches nothing, and yet does not go as it was aimed.
    Strays,
}

pub(super) fn mistakes(flights: &Flights, situations: &mut Situations) -> Vec<Problem> {
    let graph = flights.graph;
    let pads = graph.pair_iter().filter_map(|(node, it)| {
        let script = it.try_get_script::<LaunchPad>()?;
        let pad = AimedPad { node, target: *script.target, radius: *script.radius };
        (is_enabled(graph, node) && is_enabled(graph, pad.target)).then_some(pad)
    });
    let mistake = |pad: AimedPad| {
        let fault = situations.fault_in_every_state(pad.node, |forecast, moments| {
            pad.lasting_fault(flights, forecast, moments)
        })?;
        Some(pad.problem(graph, fault))
    };
    pads.take_while(|_| flights.has_ticks_left()).filter_map(mistake).collect()
}

impl AimedPad {
    /// A pad that is clear of obstacles at some moments is one to time. But the player cannot see
    /// when there is no throw at all, so that is a fault at any moment.
    fn lasting_fault(
        &self,
        flights: &Flights,
        forecast: &mut Forecast,
        moments: &[u64],
    ) -> Option<Fault> {
        let carrier = |node| forecast.mount(node).and_then(|mount| mount.carrier);
        let does_target_move = carrier(self.node) != carrier(self.target);
        let (mut first, mut has_worked) = (None, false);
        for &tick in moments {
            let mut throw_from = |height: f32| {
                forecast.seek(tick);
                self.fault(flights, forecast, height * self.radius)
            };
            match throw_from(0.0).filter(|_| throw_from(RAISED_START).is_some()) {
                fault @ Some(Fault::NoThrow { .. }) => return fault,
                Some(fault) => first = first.or(Some(fault)),
                None if does_target_move => has_worked = true,
                None => return None,
            }
        }
        first.filter(|_| !has_worked)
    }

    /// What goes wrong with a throw at the forecast's current tick.
    fn fault(&self, flights: &Flights, forecast: &mut Forecast, height: f32) -> Option<Fault> {
        let (pad, tick) = (pose_now(forecast, self.node), forecast.tick());
        let own_up = pad.rotation * Vec3::Y;
        let gravity = Vec3::from(forecast.gravity_at((pad.translation + own_up * 0.1).into()));
        let up = (-gravity).normalize_or(own_up);
        let feet = Pose::from_parts(pad.translation + up * height, arc(Vec3::Y, up, Vec3::Z));
        let mut flight = flights.start(forecast, feet)?;
        flight.step();
        // Another pad may be in the same place.
        let throw = flight.throw().filter(|it| it.pad == self.node)?;
        if throw.miss.is_nan() || throw.miss > MAX_MISS {
            return Some(Fault::NoThrow { tick });
        }
        self.follow(flights, flight)
    }

    fn follow(&self, flights: &Flights, mut flight: Flight) -> Option<Fault> {
        let mut obstacle = None;
        let fault = loop {
            let ending = flight.step();
            let target = flight.place_of(self.target);
            if distance_to_line(target, flight.report.start, flight.feet()) <= NEAR {
                return None;
            }
            obstacle =
                obstacle.or(flight.report.contacts.first().map(|it| flights.body(it.part.solid)));
            match (ending, flight.throw()) {
                (Some(Ending::Abandoned), _) => return None,
                (Some(Ending::Landed(body)), _) if self.is_aimed_at(flights.graph, body) => {
                    return None;
                }
                (Some(Ending::Landed(body) | Ending::Crushed(body)), _) => {
                    break Fault::Blocked(body);
                }
                (Some(Ending::Hazard(hazard)), _) => break Fault::Hazard(hazard),
                (Some(Ending::Lost), _) => break Fault::Strays,
                (None, Some(next)) if is_within_pad(&flight, flights.graph, next.pad, target) => {
                    return None;
                }
                (None, Some(next)) => break Fault::Diverted(next.pad),
                (None, None) => {}
            }
        };
        // All that follows a collision is its result.
        match obstacle.map_or(fault, Fault::Blocked) {
            Fault::Blocked(body) if flights.is_loose(body) => None,
            fault => Some(fault),
        }
    }

    /// Whether the target is this body, such as a planet, or the root of its prefab. The body's
    /// origin is inside it, so to land on it is to arrive, unless the pad is on it too.
    fn is_aimed_at(&self, graph: &Graph, body: Handle<Node>) -> bool {
        let holds = |node| graph.traverse_handle_iter(self.target).any(|it| it == node);
        holds(body) && !holds(self.node)
    }

    fn problem(&self, graph: &Graph, fault: Fault) -> Problem {
        let name = |node: Handle<Node>| graph[node].name();
        let reason = match fault {
            // The kit's own words for a throw in play, so that the game says it only once.
            Fault::NoThrow { tick } => {
                let mut what = "LaunchPad finds no throw that reaches its target".to_owned();
                if tick > 0 {
                    what += &format!(" {:.1} s into the level", seconds(tick as u32));
                }
                let fix = "change `flight_time`, or move the target";
                return Problem::new(graph, self.node, what, fix);
            }
            Fault::Blocked(body) => format!("the solid \"{}\" is in the way", name(body)),
            Fault::Hazard(hazard) => format!("the hazard \"{}\" is in the way", name(hazard)),
            Fault::Diverted(pad) => {
                format!("the pad \"{}\" throws the player on the way", name(pad))
            }
            Fault::Strays => "the player cannot fly as it is aimed".to_owned(),
        };
        let target = name(self.target);
        let what = format!("LaunchPad's throw does not reach its target \"{target}\": {reason}");
        let fix =
            "change `flight_time`, of which more gives a higher arc, or move the pad or the target";
        Problem::new(graph, self.node, what, fix)
    }
}

/// A pad that stands at the target throws the player on before they get there.
fn is_within_pad(flight: &Flight, graph: &Graph, pad: Handle<Node>, point: Vec3) -> bool {
    let radius = graph[pad].try_get_script::<LaunchPad>().map_or(0.0, |it| *it.radius);
    flight.place_of(pad).distance(point) <= radius + NEAR
}

fn distance_to_line(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
    point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
}
