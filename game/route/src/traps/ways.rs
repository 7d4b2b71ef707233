//! Searching for a way to a landmark, and noting which devices it depends on.

use super::Finder;
use crate::{
    cells::Cell,
    devices::Device,
    index::SearchIndex,
    leg::{Leg, LegRunner},
    problem::{Region, SearchProblem, Touch},
    search::{Explorer, Way},
    switching,
};
use planetwalk_motion::{power::Mode, state::State, timeline::Timeline};
use std::collections::{BTreeSet, HashSet};

/// A way depends on a device that comes this near to the capsule's surface, in metres.
const NEAR: f32 = 1.0;
/// A brief search gives up after this many places.
const BRIEF_PLACES: usize = 1500;

/// Something to go to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Landmark {
    Spawn,
    Goal,
    Beacon(usize),
    Switch(usize),
    /// Ground that crumbles for ever.
    Crumble(usize),
}

/// The switches that are on and the ground that is gone, of those that matter.
pub(super) type Key = BTreeSet<Landmark>;

/// How one search differs from another.
pub(super) struct Options<'a> {
    pub timeline: &'a Timeline,
    /// A beacon to keep away from.
    pub avoided: Option<usize>,
    /// Switches not to go out of the way for.
    pub left_alone: Vec<usize>,
    pub dead_ends: Option<&'a HashSet<Cell>>,
    pub effort: Effort,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effort {
    /// Gives up early, and then says nothing of what cannot be reached.
    Brief,
    Usual,
    Thorough,
}

impl Finder<'_> {
    /// The first of the landmarks that can be reached and the state there, or else the cells that can.
    pub(super) fn find_way(
        &mut self,
        start: &State,
        sought: &[Landmark],
        Options { timeline, avoided, left_alone, dead_ends, effort }: Options,
    ) -> Result<(Landmark, State), HashSet<Cell>> {
        let regions = sought
            .iter()
            .flat_map(|&it| self.regions(it).into_iter().map(move |region| (it, region)));
        let (landmarks, targets): (Vec<_>, Vec<_>) = regions.unzip();
        let mut hazards = self.problem.search.hazards.to_vec();
        hazards.extend(avoided.map(|beacon| self.problem.beacons[beacon].clone()));
        let problem = SearchProblem {
            timeline,
            start,
            targets: &targets,
            hazards: &hazards,
            must_survive: !sought
                .iter()
                .all(|it| matches!(it, Landmark::Goal | Landmark::Beacon(_))),
            is_thorough: effort == Effort::Thorough,
            ..self.problem.search
        };
        let index = SearchIndex::new(&problem);
        let mut has_given_up = false;
        let mut should_continue = |places| {
            self.is_stopped |= !(self.should_continue)(places);
            has_given_up |= effort == Effort::Brief && places > BRIEF_PLACES;
            !self.is_stopped && !has_given_up
        };
        let mut explorer = Explorer::new(&problem, &index, &mut should_continue);
        explorer.dead_ends = dead_ends;
        let way = switching::find_way(&mut explorer, &left_alone);
        let (is_out_of_room, known) =
            (explorer.result.is_out_of_room, std::mem::take(&mut explorer.known));
        drop(explorer);
        self.result.is_out_of_room |= way.is_none() && is_out_of_room;
        let Some(Way { legs, end, touched: Some(target) }) = way else {
            return Err(if has_given_up { HashSet::new() } else { known });
        };
        self.note_devices(start, &legs, &problem, &index);
        Ok((landmarks[target], end))
    }

    fn regions(&self, landmark: Landmark) -> Vec<Region> {
        let devices = &self.runner.index.devices;
        match landmark {
            Landmark::Spawn => Vec::new(),
            Landmark::Goal => self.problem.search.targets.to_vec(),
            Landmark::Beacon(beacon) => vec![self.problem.beacons[beacon].clone()],
            Landmark::Switch(place) => {
                let switch = &self.wiring().switches[place];
                let (reach, touch) = (switch.volume.reach(), Touch::Switch(place));
                vec![Region { mount: switch.mount, presence: switch.presence, reach, touch }]
            }
            Landmark::Crumble(place) => {
                let region = |mount| Region {
                    mount,
                    presence: None,
                    reach: 1.0,
                    touch: Touch::Crumble(place),
                };
                devices.crumbles[place]
                    .guides(&self.runner.timeline, self.problem.search.start)
                    .into_iter()
                    .map(region)
                    .collect()
            }
        }
    }

    /// Adds the switches and the crumbling ground that a way may depend on to those `needed`.
    fn note_devices(
        &mut self,
        start: &State,
        legs: &[Leg],
        problem: &SearchProblem,
        index: &SearchIndex,
    ) {
        let (wiring, devices) = (self.wiring(), &self.runner.index.devices);
        if wiring.is_empty() {
            return;
        }
        let mut runner = LegRunner::new(problem, index);
        let (mut state, mut passed) = (start.clone(), Vec::new());
        for (tick, (command, _)) in runner.record(start, legs).into_iter().enumerate() {
            runner.timeline.step(&mut state, command);
            passed.extend((tick % 4 == 0).then(|| state.clone()));
        }
        passed.push(state);
        let reach = start.player().settings.half_height() + NEAR;
        let is_passed = |device: &Device| {
            let gap = |it: &State| {
                device.distance(problem.timeline, it, it.player().motor.pose().translation)
            };
            device.has_field || passed.iter().any(|state| gap(state) < reach)
        };
        for (powered, _) in wiring.powered.iter().zip(&devices.powered).filter(|it| is_passed(it.1))
        {
            // A player can wait for a clock to change or a timer to run out, so neither lasts.
            let lasts = |place: usize| {
                !matches!(wiring.switches[place].mode, Mode::Clock { .. } | Mode::Timer { .. })
            };
            let sources = powered.sources.iter().flatten();
            let sources = sources.filter(|&&it| devices.is_useful[it] && lasts(it));
            self.needed.extend(sources.map(|&place| Landmark::Switch(place)));
        }
        for (place, crumble) in wiring.crumbles.iter().enumerate() {
            if crumble.respawn.is_none() && is_passed(&devices.crumbles[place]) {
                self.needed.insert(Landmark::Crumble(place));
            }
        }
    }
}
