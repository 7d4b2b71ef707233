//! Planning through the states of the switches.
//!
//! There are too many states to search each. But a change of power can open new ways only near what
//! it changes. So the level is flooded once, and after that the plan grows by two quick steps: go to
//! a switch that would put some device in a state that has not been looked at, and look for new
//! ground at that device. Other states and whole floods are tried only when those run out.

use crate::{
    devices::Device,
    index::JumpRange,
    leg::{self, Action, Leg},
    search::{Explorer, Findings, Task, Visit, Way},
};
use planetwalk_motion::{
    movers::Mount,
    power::{Mode, Wiring},
    state::State,
};

/// A device has been looked at from this near, in metres.
const NEAR: f32 = 2.5;
/// After this many probes that did not get near a device, only floods look at it.
const MAX_FAILED_PROBES: u8 = 3;
/// How many trips are made that promise nothing new, in a search that is not thorough and in one
/// that is.
const BLIND_TRIPS: [usize; 2] = [24, 96];
/// Bounds the plan's size.
const MAX_STOPS: usize = 1000;
/// The longest that a character stands on a switch while its door opens, in seconds.
const LONGEST_HOLD: f32 = 60.0;

/// The start, or the moment after a switch was worked.
struct Stop {
    /// From the stop before.
    way: Way,
    /// The stop before, and the switch.
    after: Option<(usize, usize)>,
    /// The first way from here to each switch that some search has found.
    to_switches: Vec<Option<Way>>,
    tried: Vec<Step>,
    /// A quick step from here has failed, or none has led on.
    needs_flood: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Look for new ground at a device, by its place among the powered.
    Probe(usize),
    /// Go to a switch and work it.
    Trip(usize),
    Flood,
}

/// What is known of a device. The lists are for the state without power and the one with.
#[derive(Clone, Copy, Default)]
struct DeviceProgress {
    /// The character has been within a jump of it.
    is_seen: bool,
    is_probed: [bool; 2],
    failed_probes: [u8; 2],
}

struct Planner<'a, 'b> {
    explorer: &'a mut Explorer<'b>,
    wiring: &'b Wiring,
    devices: &'b [Device],
    stops: Vec<Stop>,
    known: Vec<DeviceProgress>,
    /// For each switch, whether it has been reached and may be gone to.
    is_reached: Vec<bool>,
    left_alone: &'a [usize],
    blind_trips: usize,
}

/// Finds legs that touch a target. It does not go out of its way for the switches `left_alone`.
pub(crate) fn find_way(explorer: &mut Explorer, left_alone: &[usize]) -> Option<Way> {
    let (problem, index) = (explorer.runner.problem, explorer.runner.index);
    let wiring = &problem.timeline.level().wiring;
    let mut planner = Planner {
        explorer,
        wiring,
        devices: &index.devices.powered,
        stops: Vec::new(),
        known: vec![DeviceProgress::default(); wiring.powered.len()],
        is_reached: vec![false; wiring.switches.len()],
        left_alone,
        blind_trips: 0,
    };
    planner.add_stop(Way { legs: Vec::new(), end: problem.start.clone(), touched: None }, None);
    let mut next = Some((0, Step::Flood));
    while let Some((stop, step)) = next.filter(|_| !planner.explorer.is_stopped) {
        planner.stops[stop].tried.push(step);
        if let Some(win) = planner.take(stop, step) {
            return Some(planner.without_needless_trips(stop, win));
        }
        next = planner.next_step();
    }
    None
}

impl Planner<'_, '_> {
    /// Returns the way from the stop to a target, if the step finds one.
    fn take(&mut self, stop: usize, step: Step) -> Option<Way> {
        let start = self.stops[stop].way.end.clone();
        match step {
            Step::Flood => {
                let findings = self.explorer.search(&start, Task::Flood);
                self.learn(stop, findings, None)
            }
            Step::Probe(device) => self.probe(stop, device),
            Step::Trip(switch) => {
                let mut way = self.stops[stop].to_switches[switch].clone();
                // A way that was found in passing may be too slow while a timer runs or a door closes.
                if way.is_none() || start.power.is_settling(self.wiring, start.clock.time) {
                    let mut findings = self.explorer.search(&start, Task::Switch(switch));
                    if findings.win.is_some() {
                        return findings.win;
                    }
                    way = findings.switches[switch].take().or(way);
                }
                self.stops[stop].needs_flood = way.is_none();
                self.add_stop(way?, Some((stop, switch)));
                None
            }
        }
    }

    /// Goes to a device at once and, failing that, after holding the switch until all is at rest.
    fn probe(&mut self, stop: usize, device: usize) -> Option<Way> {
        let start = self.stops[stop].way.end.clone();
        let guides = self.devices[device].guides(&self.explorer.runner.timeline, &start);
        let has_power = usize::from(self.has_power(&start, device));
        let findings = self.explorer.search(&start, Task::Probe(&guides));
        let mut win = self.learn(stop, findings, Some(device));
        if let Some((wait, rested)) = self.hold_switch(stop).filter(|_| win.is_none()) {
            let mut findings = self.explorer.search(&rested, Task::Probe(&guides));
            for way in findings.switches.iter_mut().flatten().chain(&mut findings.win) {
                way.legs.insert(0, wait);
            }
            win = self.learn(stop, findings, Some(device));
        }
        if !self.known[device].is_probed[has_power] {
            self.known[device].failed_probes[has_power] += 1;
            self.stops[stop].needs_flood = true;
        }
        win
    }

    /// Stands on a stop's timer or plate until the movers that it has started are at rest.
    fn hold_switch(&mut self, stop: usize) -> Option<(Leg, State)> {
        let (Stop { way, after, .. }, runner) = (&self.stops[stop], &mut self.explorer.runner);
        let mode = self.wiring.switches[after.as_ref()?.1].mode;
        if !matches!(mode, Mode::Timer { .. } | Mode::Plate { .. }) {
            return None;
        }
        let (mut state, dt) = (way.end.clone(), runner.timeline.dt());
        let mut until = None;
        for _ in 0..(LONGEST_HOLD / dt) as u32 {
            runner.timeline.advance_standing(&mut state);
            let time = state.clock.time;
            let mut clocks = state.power.mover_clocks.iter();
            if clocks.any(|it| it.far_end.is_some() && it.seconds_to_rest(time) > 0.0) {
                until = Some(state.clock.tick + 1);
            }
        }
        let (wait, mut end) =
            (Leg::new(Action::Wait { until: until? }, Mount::default()), way.end.clone());
        runner.run(&mut end, &wait).is_safe.then_some((wait, end))
    }

    /// Notes the switches that a search from a stop reached and the devices that it came near.
    fn learn(&mut self, stop: usize, findings: Findings, probed: Option<usize>) -> Option<Way> {
        if findings.win.is_some() {
            return findings.win;
        }
        for (switch, way) in findings.switches.into_iter().enumerate() {
            self.is_reached[switch] |= way.is_some() && !self.left_alone.contains(&switch);
            let Stop { to_switches, tried, .. } = &mut self.stops[stop];
            if way.is_some() && to_switches[switch].is_none() {
                to_switches[switch] = way;
                tried.retain(|step| *step != Step::Trip(switch));
            }
        }
        let timeline = &self.explorer.runner.timeline;
        for Visit { state, is_new_ground, has_switched } in &findings.visited {
            for (place, device) in self.devices.iter().enumerate() {
                let has_power = usize::from(self.has_power(state, place));
                let is_counted = probed.is_none_or(|it| it == place) || *is_new_ground;
                if !is_counted || self.known[place].is_probed[has_power] {
                    continue;
                }
                let gap = device.distance(timeline, state, state.player().feet());
                let known = &mut self.known[place];
                known.is_seen |= device.has_field || gap < JumpRange::of(state).reach();
                known.is_probed[has_power] =
                    gap < NEAR && (!has_switched || *is_new_ground && probed.is_some());
            }
        }
        None
    }

    fn add_stop(&mut self, way: Way, after: Option<(usize, usize)>) {
        let is_same = |stop: &Stop| {
            let switches = stop.way.end.power.switches.iter().zip(&way.end.power.switches);
            let crumbles = stop.way.end.power.crumbles.iter().zip(&way.end.power.crumbles);
            let is_useful = &self.explorer.runner.index.devices.is_useful;
            stop.after.map(|it| it.1) == after.map(|it| it.1)
                && switches
                    .zip(is_useful)
                    .all(|((a, b), is_useful)| !is_useful || a.is_on == b.is_on)
                && crumbles.into_iter().all(|(a, b)| !a.is_gone() || b.is_gone())
        };
        if self.stops.len() >= MAX_STOPS {
            self.explorer.result.is_out_of_room = true;
        } else if !self.stops.iter().any(is_same) {
            let to_switches = vec![None; self.wiring.switches.len()];
            self.stops.push(Stop { way, after, to_switches, tried: Vec::new(), needs_flood: true });
        }
    }

    /// The latest stops come first, so that latches add up.
    fn next_step(&mut self) -> Option<(usize, Step)> {
        let latest_first = || (0..self.stops.len()).rev();
        let find = |step: &dyn Fn(usize) -> Option<Step>| {
            latest_first().find_map(|stop| Some((stop, step(stop)?)))
        };
        let flood = |stop: usize| {
            Some(Step::Flood).filter(|&it| self.stops[stop].needs_flood && self.is_new(stop, it))
        };
        let planned = find(&|stop| self.due_probe(stop).or_else(|| self.helpful_trip(stop, true)))
            .or_else(|| find(&flood))
            .or_else(|| find(&|stop| self.helpful_trip(stop, false)));
        planned.or_else(|| {
            let blind = self.blind_trip()?;
            let most = BLIND_TRIPS[usize::from(self.explorer.runner.problem.is_thorough)];
            self.blind_trips += 1;
            self.explorer.result.is_out_of_room |= self.blind_trips > most;
            Some(blind).filter(|_| self.blind_trips <= most)
        })
    }

    /// A device that has not been looked at in the state that it has at a stop.
    fn due_probe(&self, stop: usize) -> Option<Step> {
        let state = &self.stops[stop].way.end;
        let is_due = |&device: &usize| {
            self.known[device].is_seen
                && self.is_unexplored(device, self.has_power(state, device))
                && self.is_new(stop, Step::Probe(device))
                && (stop > 0 || state.power.is_counting(self.wiring))
        };
        let due = (0..self.devices.len()).filter(is_due);
        due.min_by(|a, b| self.distance_to_go(state, *a).total_cmp(&self.distance_to_go(state, *b)))
            .map(Step::Probe)
    }

    /// A switch that brings a device nearer to a state in which it has not been looked at.
    fn helpful_trip(&self, stop: usize, is_seen: bool) -> Option<Step> {
        let state = &self.stops[stop].way.end;
        let mut trips = Vec::new();
        for (device, powered) in self.wiring.powered.iter().enumerate() {
            let wanted = !self.has_power(state, device);
            if self.known[device].is_seen != is_seen || !self.is_unexplored(device, wanted) {
                continue;
            }
            for &switch in powered.sources.iter().flatten() {
                let (mode, is_on) =
                    (self.wiring.switches[switch].mode, state.power.switches[switch].is_on);
                let helps = is_on != (wanted != powered.invert) && (!is_on || mode == Mode::Toggle);
                if helps && self.is_reached[switch] && self.is_new(stop, Step::Trip(switch)) {
                    // What will not stay on is left until last.
                    let is_brief = matches!(mode, Mode::Timer { .. } | Mode::Plate { .. });
                    let at = self
                        .explorer
                        .runner
                        .timeline
                        .place(self.wiring.switches[switch].mount, state.now());
                    let walk = at.translation.distance(state.player().feet());
                    trips.push((self.distance_to_go(state, device), is_brief, walk, switch));
                }
            }
        }
        let best = trips
            .into_iter()
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)).then(a.2.total_cmp(&b.2)));
        best.map(|(.., switch)| Step::Trip(switch))
    }

    /// Any trip that has not been made, from the earliest stops. Latches are worth this only while
    /// some device has been out of reach in a state that it has had.
    fn blind_trip(&self) -> Option<(usize, Step)> {
        let is_puzzle = self.known.iter().enumerate().any(|(device, known)| {
            let missed = known.is_probed[0];
            known.is_probed[0] != known.is_probed[1]
                && self.stops.iter().any(|it| self.has_power(&it.way.end, device) == missed)
        });
        let trips = (0..self.stops.len())
            .flat_map(|stop| (0..self.is_reached.len()).map(move |switch| (stop, switch)));
        let is_worth_it = |&(stop, switch): &(usize, usize)| {
            let is_on = self.stops[stop].way.end.power.switches[switch].is_on;
            let is_latch = self.wiring.switches[switch].mode == Mode::Latch;
            self.is_reached[switch]
                && self.is_new(stop, Step::Trip(switch))
                && (!is_latch || (is_puzzle && !is_on))
        };
        let mut trips = trips.filter(is_worth_it);
        trips.next().map(|(stop, switch)| (stop, Step::Trip(switch)))
    }

    fn is_new(&self, stop: usize, step: Step) -> bool {
        !self.stops[stop].tried.contains(&step)
    }

    fn is_unexplored(&self, device: usize, has_power: bool) -> bool {
        let (known, state) = (&self.known[device], usize::from(has_power));
        !self.devices[device].pieces.is_empty()
            && !self.wiring.is_clocked(device)
            && !known.is_probed[state]
            && known.failed_probes[state] < MAX_FAILED_PROBES
    }

    /// Whether a device has power once its delay has passed, with every clock on.
    fn has_power(&self, state: &State, device: usize) -> bool {
        let is_clock = |it: usize| matches!(self.wiring.switches[it].mode, Mode::Clock { .. });
        self.wiring.powered[device].input(|it| state.power.switches[it].is_on || is_clock(it))
    }

    /// The distance from a device to a target. What bars the way is likely to be the nearest.
    fn distance_to_go(&self, state: &State, device: usize) -> f32 {
        let (runner, device) = (&self.explorer.runner, &self.devices[device]);
        let place = |mount| runner.timeline.place(mount, state.now()).translation;
        let gap = |point| device.distance(&runner.timeline, state, point);
        let onward = runner.problem.targets.iter().map(|target| gap(place(target.mount)));
        onward.fold(f32::INFINITY, f32::min)
    }

    /// The whole way from the start, given the `win` from a stop. Each trip is left out if the rest
    /// still works without it.
    fn without_needless_trips(&mut self, last: usize, win: Way) -> Way {
        let chain = std::iter::successors(Some(last), |&it| Some(self.stops[it].after?.0));
        let mut trips: Vec<_> = chain
            .map(|it| (self.stops[it].after.map(|it| it.1), self.stops[it].way.clone()))
            .collect();
        trips.reverse();
        trips.push((None, win));
        let mut skipped = 1;
        while skipped + 2 < trips.len() {
            match self.rejoin(&trips[skipped - 1].1.end, &trips[skipped + 1..]) {
                Some(rest) => _ = trips.splice(skipped.., rest),
                None => skipped += 1,
            }
        }
        let legs = trips.iter().flat_map(|(_, way)| &way.legs).copied().collect();
        let (_, win) = trips.swap_remove(trips.len() - 1);
        Way { legs, ..win }
    }

    /// Makes the first of `trips` from `start`, and plays the others after it. They must still win.
    fn rejoin(
        &mut self,
        start: &State,
        trips: &[(Option<usize>, Way)],
    ) -> Option<Vec<(Option<usize>, Way)>> {
        let (switch, old) = (trips[0].0?, &trips[0].1.end);
        let mut way = self.explorer.search(start, Task::Switch(switch)).switches[switch].take()?;
        let runner = &mut self.explorer.runner;
        let onto_old_spot = Leg::new(Action::Walk, runner.spot(old, old.player().feet()));
        way.legs.push(onto_old_spot);
        runner.run(&mut way.end, &onto_old_spot).is_safe.then_some(())?;
        let (mut state, mut played) = (way.end.clone(), vec![(Some(switch), way)]);
        for pair in trips.windows(2) {
            let late = state.clock.tick as i64 - pair[0].1.end.clock.tick as i64;
            let (mut legs, mut touched) = (Vec::new(), None);
            for leg in leg::delayed(&pair[1].1.legs, late) {
                if !runner.has_won(touched, &state) {
                    let is_allowed = runner.allows(&state, leg);
                    let outcome = runner.run(&mut state, &leg);
                    (is_allowed && outcome.is_safe).then_some(())?;
                    touched = touched.or(outcome.touched);
                    legs.push(leg);
                }
            }
            played.push((pair[1].0, Way { legs, end: state.clone(), touched }));
            if runner.has_won(touched, &state) {
                return Some(played);
            }
        }
        None
    }
}
