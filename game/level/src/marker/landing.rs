//! Forecasting where a flight will land.

use crate::rules::{TICK, TICKS_PER_SECOND};
use fyrox::{
    core::{algebra::Isometry3, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Character, Command, Forecast, Puppet};
use planetwalk_motion::{
    math::{Pose, Vec3, arc},
    motor::Event,
    movers::Mount,
};

/// A flight that lasts longer than this has no landing to show.
const LONGEST_FLIGHT: u32 = 8 * TICKS_PER_SECOND;
/// A flight that is further than this from its forecast, in metres, is forecast again.
const MAX_DRIFT: f32 = 0.01;

/// Down has changed if it turns in one tick by more than the angle of this cosine, which is 35°.
const SAME_UP: f32 = 0.82;

/// A place that a flight will come to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    /// On a mover, it is where that spot is now.
    pub pose: Isometry3<f32>,
    pub seconds_left: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spots {
    /// Its +Z is the ground's normal.
    pub landing: Option<Spot>,
    /// Where gravity next changes. Its +Z is along the flight.
    pub gravity_change: Option<Spot>,
}

/// Follows one character, in one scene.
#[derive(Debug, Default)]
pub(super) struct LandingForecast {
    forecast: Option<Forecast>,
    flight: Option<Flight>,
}

#[derive(Debug)]
struct Flight {
    /// The keys that are taken to stay down.
    keys: Command,
    first_tick: u64,
    /// The feet and the way that they face, at each tick from then.
    path: Vec<(Vec3, Vec3)>,
    end: Option<Mount>,
    /// Each tick after which down is another way, with the feet then.
    gravity_changes: Vec<(u64, Pose)>,
}

impl LandingForecast {
    /// If the player goes on holding the same keys, lets go of any rope and does not turn.
    pub fn of(
        &mut self,
        graph: &mut Graph,
        player: Handle<Node>,
        seconds_ago: f32,
    ) -> Option<Spots> {
        // Made on the ground, at the start, so that the first jump does not pay for it.
        let forecast = self.forecast.get_or_insert_with(|| Forecast::of(graph, TICK));
        let own = Character::of(graph, player).filter(|it| !it.is_grounded())?;
        let Command { forward, right, jump, sprint, slide, .. } = own.last_command();
        let keys = Command { forward, right, jump, sprint, slide, ..Command::default() };
        let now = forecast.catch_up_with(graph, player)?;
        let (state, place) = (now.state(), (Vec3::from(own.feet()), Vec3::from(own.forward())));
        let is_followed = |flight: &Flight| {
            let planned = state.clock.tick.checked_sub(flight.first_tick);
            let planned = planned.and_then(|ticks| flight.path.get(ticks as usize));
            flight.keys == keys
                && planned
                    .is_some_and(|it| it.0.distance(place.0) + it.1.distance(place.1) < MAX_DRIFT)
        };
        let flight = match self.flight.take().filter(is_followed) {
            Some(flight) => flight,
            None => {
                let (mut puppet, mut flight) = (
                    now.clone(),
                    Flight {
                        keys,
                        first_tick: state.clock.tick,
                        path: vec![place],
                        end: None,
                        gravity_changes: Vec::new(),
                    },
                );
                while flight.end.is_none() && flight.path.len() as u32 <= LONGEST_FLIGHT {
                    flight.extend(forecast, &mut puppet);
                }
                flight
            }
        };
        let flight = self.flight.insert(flight);
        let moment = state.now().at_time(state.clock.time - f64::from(seconds_ago));
        let ticks = flight.first_tick + flight.path.len() as u64 - state.clock.tick;
        let landing = flight.end.map(|end| Spot {
            pose: forecast.timeline().place(end, moment).into(),
            seconds_left: ticks as f32 * TICK,
        });
        let next = flight.gravity_changes.iter().find(|(tick, _)| *tick > state.clock.tick);
        let gravity_change = next.map(|&(tick, pose)| Spot {
            pose: pose.into(),
            seconds_left: (tick - state.clock.tick) as f32 * TICK,
        });
        Some(Spots { landing, gravity_change })
    }
}

impl Flight {
    fn extend(&mut self, forecast: &mut Forecast, puppet: &mut Puppet) {
        let (from, old_up) = (puppet.state().player().feet(), puppet.state().player().motor.up());
        let report = forecast.step_reporting(puppet, self.keys);
        let (state, timeline) = (puppet.state(), forecast.timeline());
        let (motor, feet) = (&state.player().motor, state.player().feet());
        self.path.push((feet, motor.pose().rotation * Vec3::Z));
        if motor.up().dot(old_up) < SAME_UP {
            let along = arc(Vec3::Z, (feet - from).normalize_or(old_up), Vec3::X);
            self.gravity_changes.push((state.clock.tick, Pose::from_parts(feet + old_up, along)));
        }
        let has_landed = report.events.iter().any(|it| matches!(it, Event::Landed { .. }));
        if let Some(ground) =
            motor.ground().or(report.contacts.last().copied()).filter(|_| has_landed)
        {
            let carrier = timeline.carrier(ground.part.solid);
            let frame = timeline.place(Mount { carrier, pose: Pose::IDENTITY }, state.now());
            let spot = Pose::from_parts(feet, arc(Vec3::Z, ground.normal, Vec3::X));
            self.end = Some(Mount { carrier, pose: frame.inv_mul(&spot) });
        }
    }
}
