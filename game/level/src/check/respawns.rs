//! Whether a player who is put at the spawn or at a beacon comes down on safe ground.

use super::{
    enclosure::enclosing_body,
    flight::{Ending, Flight, Flights, pose_now},
    situations::Situations,
};
use crate::rules::{Course, TriggerKind};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Forecast, Problem};
use planetwalk_motion::math::{Pose, Vec3};

/// Feet that are less than this far into the ground, in metres, are depenetrated unnoticed.
const MAX_DEPTH: f32 = 0.25;
/// A beacon may be sunk this far into scenery, if the player is pushed out within so many ticks.
const MAX_BEACON_DEPTH: f32 = 1.0;
const PUSH_OUT_TICKS: u32 = 15;

/// A place where the player is put.
struct RespawnPoint {
    node: Handle<Node>,
    kind: PointKind,
    /// The body whose triangles enclose it as the level starts.
    buried_in: Option<Handle<Node>>,
}

#[derive(Clone, Copy, PartialEq)]
enum PointKind {
    /// Where the player stands in a scene with no spawn. That may be a prefab, with no ground.
    Player,
    Spawn,
    Beacon,
}

#[derive(Clone, Copy)]
enum Fault {
    Inside(Handle<Node>),
    Weightless,
    Hazard(Handle<Node>),
    Crushed(Handle<Node>),
    Falls,
    /// This pad throws the player, who never lands.
    Thrown(Handle<Node>),
}

struct Finding {
    fault: Fault,
    /// Whether some other moment was seen to be safe.
    is_sometimes_safe: bool,
}

pub(super) fn mistakes(
    flights: &Flights,
    situations: &mut Situations,
    course: &Course,
    player: Handle<Node>,
) -> Vec<Problem> {
    let start = course.spawn.map_or((player, PointKind::Player), |it| (it, PointKind::Spawn));
    let beacons = course.all(TriggerKind::Beacon).map(|it| (it.node, PointKind::Beacon));
    let points = [start].into_iter().chain(beacons).take_while(|_| flights.has_ticks_left());
    points.filter_map(|(node, kind)| mistake(flights, situations, node, kind)).collect()
}

fn mistake(
    flights: &Flights,
    situations: &mut Situations,
    node: Handle<Node>,
    kind: PointKind,
) -> Option<Problem> {
    let (graph, forecast) = (flights.graph, situations.at_start());
    let mut point = RespawnPoint { node, kind, buried_in: None };
    let feet = point.feet(forecast)?;
    if !feet.is_finite() {
        let what = format!("{} is nowhere", kind.subject());
        return Some(Problem::new(graph, node, what, "give it a finite position and rotation"));
    }
    point.buried_in = enclosing_body(graph, forecast, (feet * (Vec3::Y * kind.max_depth())).into());

    // The first moment at the spawn is sure to be played, and with no switch on.
    let at_start = (kind != PointKind::Beacon).then(|| point.fault(flights, forecast)).flatten();
    let finding = match at_start {
        Some(fault) => Finding { fault, is_sometimes_safe: false },
        None if kind == PointKind::Player => return None,
        None => situations.fault_in_every_state(node, |forecast, moments| {
            point.usual_fault(flights, forecast, moments)
        })?,
    };
    Some(point.problem(graph, finding))
}

impl Fault {
    fn of(ending: Ending) -> Option<Self> {
        match ending {
            Ending::Landed(_) | Ending::Abandoned => None,
            Ending::Hazard(hazard) => Some(Self::Hazard(hazard)),
            Ending::Crushed(body) => Some(Self::Crushed(body)),
            Ending::Lost => Some(Self::Falls),
        }
    }
}

impl PointKind {
    fn max_depth(self) -> f32 {
        if self == Self::Beacon { MAX_BEACON_DEPTH } else { MAX_DEPTH }
    }

    fn subject(self) -> &'static str {
        match self {
            Self::Player => "the player",
            Self::Spawn => "the spawn",
            Self::Beacon => "the beacon",
        }
    }
}

impl RespawnPoint {
    fn feet(&self, forecast: &Forecast) -> Option<Pose> {
        if self.kind != PointKind::Player {
            return Some(pose_now(forecast, self.node));
        }
        let puppet = forecast.puppet(self.node)?;
        let player = puppet.state().player();
        Some(Pose::from_parts(player.feet(), player.motor.pose().rotation))
    }

    /// A fault that most moments have. After one at a few moments, the next respawn is safe.
    fn usual_fault(
        &self,
        flights: &Flights,
        forecast: &mut Forecast,
        moments: &[u64],
    ) -> Option<Finding> {
        let (mut faults, mut safe) = (Vec::new(), 0);
        for &tick in moments {
            forecast.seek(tick);
            match self.fault(flights, forecast) {
                Some(fault) => faults.push(fault),
                None => safe += 1,
            }
            if 2 * safe >= moments.len() {
                return None;
            } else if 2 * faults.len() > moments.len() {
                break;
            }
        }
        Some(Finding { fault: *faults.first()?, is_sometimes_safe: safe > 0 })
    }

    /// What goes wrong with a respawn at the forecast's current tick.
    fn fault(&self, flights: &Flights, forecast: &mut Forecast) -> Option<Fault> {
        let feet = self.feet(forecast)?;
        let mut flight = flights.start(forecast, feet)?;
        if let Some(body) = self.burying_body(flight.forecast) {
            return Some(Fault::Inside(body));
        }
        if let Some(fault) = self.overlap_fault(flights, &mut flight) {
            return Some(fault);
        }
        let (forecast, puppet) = (&*flight.forecast, &flight.puppet);
        if forecast.gravity_at((feet * (Vec3::Y * MAX_DEPTH)).into()).norm() == 0.0
            && puppet.state().player().motor.gravity().acceleration == Vec3::ZERO
        {
            // A field with no pull is meant to be floated in.
            return forecast.field(puppet).is_none().then_some(Fault::Weightless);
        }
        if self.kind == PointKind::Player {
            return None;
        }
        let mut pads = Vec::new();
        let ending = loop {
            if let Some(ending) = flight.step() {
                break ending;
            }
            match flight.throw() {
                // The player bounces on the pad until they steer off it.
                Some(throw) if pads.contains(&throw.pad) => return None,
                Some(throw) => pads.push(throw.pad),
                None if flight.has_bounced() => return None,
                None => {}
            }
        };
        match (Fault::of(ending)?, pads.last()) {
            (Fault::Falls, Some(&pad)) => Some(Fault::Thrown(pad)),
            (fault, _) => Some(fault),
        }
    }

    /// Runs the flight until the player is clear of every solid, if they may be pushed out.
    fn overlap_fault(&self, flights: &Flights, flight: &mut Flight) -> Option<Fault> {
        let is_beacon = self.kind == PointKind::Beacon;
        for tick in 0.. {
            let (body, depth) = flight.forecast.overlap(&flight.puppet)?;
            // A loose body will have been pushed away by the time a beacon is lit.
            if depth <= MAX_DEPTH || (is_beacon && flights.is_loose(body)) {
                break;
            } else if depth > self.kind.max_depth() || tick == PUSH_OUT_TICKS {
                return Some(Fault::Inside(body));
            } else if let Some(fault) = flight.step().and_then(Fault::of) {
                return Some(fault);
            }
        }
        None
    }

    fn burying_body(&self, forecast: &Forecast) -> Option<Handle<Node>> {
        let carrier = |node| forecast.mount(node).and_then(|mount| mount.carrier);
        let has_stayed = |&body: &_| forecast.tick() == 0 || carrier(body) == carrier(self.node);
        self.buried_in.filter(has_stayed).filter(|&body| forecast.exists(body))
    }

    fn problem(&self, graph: &Graph, Finding { fault, is_sometimes_safe }: Finding) -> Problem {
        let (subject, name) = (self.kind.subject(), |node: Handle<Node>| graph[node].name());
        let when = if is_sometimes_safe { "at most moments " } else { "" };
        let respawn = format!("{when}a player who respawns at {subject}");
        let (what, fix) = match fault {
            Fault::Inside(body) => (
                format!("{when}{subject} is inside the solid \"{}\"", name(body)),
                "move it into the open, with its origin on the ground",
            ),
            Fault::Weightless => (
                format!(
                    "{when}{subject} is outside every gravity field, so the player would drift"
                ),
                "move it nearer to a planet, or raise a field's Range",
            ),
            Fault::Hazard(hazard) => {
                (format!("{respawn} touches the hazard \"{}\"", name(hazard)), "move the two apart")
            }
            Fault::Crushed(body) => (
                format!("{respawn} is crushed by \"{}\"", name(body)),
                "move it out of that body's way",
            ),
            Fault::Falls => (
                format!("{respawn} falls and never lands"),
                "put its origin on the ground, and on moving ground make it a child of that",
            ),
            Fault::Thrown(pad) => (
                format!("{respawn} is thrown by \"{}\" and never lands", name(pad)),
                "move it away from the pad, or aim the pad at ground",
            ),
        };
        Problem::new(graph, self.node, what, fix)
    }
}
