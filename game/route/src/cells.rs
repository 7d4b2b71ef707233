//! Telling places apart, and counting what has been tried where.

use crate::{dodge::Dodge, index::JumpRange};
use planetwalk_motion::{
    anchors::AnchorId,
    movers::{Mount, MoverId},
    solids::{PartId, SolidId},
    state::State,
};
use std::collections::{HashMap, HashSet};

/// The size of the cells that tell places apart.
pub(crate) const CELL: f32 = 1.2;
/// The size of the cells in which tries are counted.
const AREA: f32 = 3.6;

/// As multiples of the walking speed: the least that is fast, and the least difference that counts.
const FAST: f32 = 1.1;
const SPEED_STEP: f32 = 0.3;

/// A cube of space on the axes of what is stood on there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cell {
    ground: Option<PartId>,
    at: [i32; 3],
    occasion: Occasion,
}

/// What makes the same spot a different place.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Occasion {
    Any,
    /// The second of a dodge that is under way.
    Dodge(u32),
    /// On a lift that waits at its far end.
    FarEnd,
    /// A bounce, at this many m/s.
    Bounce(u32),
    Fast(Pace),
}

/// How a character moves that has speed or a rope, roughly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Pace {
    heading: [i8; 3],
    /// In steps of [`SPEED_STEP`].
    speed: u8,
    anchor: Option<AnchorId>,
}

impl Pace {
    /// `None` for a character that is no better off than one that has walked there.
    pub fn of(state: &State) -> Option<Self> {
        let (motor, settings) = (&state.player().motor, &state.player().settings);
        let (heading, speed) =
            settings.keeps_speed().then(|| motor.own_velocity().normalize_and_length())?;
        let speed = speed / JumpRange::of(state).speed;
        (speed > FAST || motor.tether().is_spent).then(|| Self {
            heading: (heading * 1.6).round().to_array().map(|it| it as i8),
            speed: (speed / SPEED_STEP) as u8,
            anchor: motor.tether().rope.map(|rope| rope.anchor),
        })
    }
}

impl Cell {
    /// The cell of a spot on the ground that a character stands on or bounces off.
    pub fn new(state: &State, spot: Mount, size: f32, dodge: Option<Dodge>) -> Self {
        let (motor, now) = (&state.player().motor, state.now());
        let ground = motor.ground().map(|ground| ground.part);
        if let Some(pace) = Pace::of(state) {
            let size = if ground.is_some() { 2.0 * size } else { size };
            return Self { ground, at: cube(spot, size), occasion: Occasion::Fast(pace) };
        }
        let clock = spot.carrier.and_then(|carrier| now.clock_of(carrier));
        let occasion = match dodge.filter(|dodge| dodge.covers(spot)) {
            _ if motor.ground().is_none() => {
                Occasion::Bounce(motor.momentum().dot(motor.up()) as u32)
            }
            Some(dodge) => Occasion::Dodge(dodge.second),
            None if clock.is_some_and(|it| it.far_end == Some(it.read(now.clock.time))) => {
                Occasion::FarEnd
            }
            None => Occasion::Any,
        };
        Self { ground, at: cube(spot, size), occasion }
    }
}

/// Legs that are counted as tries at the same thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Aim {
    Walk(Area),
    Drop(Area),
    Wait(Area),
    /// A target, a pad or a switch.
    Spot(Area),
    /// Misses from one piece of ground say little about another.
    Collider {
        from: Option<PartId>,
        to: PartId,
    },
}

/// A larger cube of space, on the axes of a mover or of the world.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Area(Option<MoverId>, [i32; 3]);

impl Area {
    pub fn new(spot: Mount) -> Self {
        Self(spot.carrier, cube(spot, AREA))
    }
}

fn cube(spot: Mount, size: f32) -> [i32; 3] {
    (spot.pose.translation / size).floor().as_ivec3().to_array()
}

/// How a cell has been entered.
#[derive(Clone, Copy)]
pub(crate) struct Visits {
    pub count: u8,
    /// The tick of the earliest.
    pub earliest: u64,
    /// Whether every one had worked a switch on its way.
    pub has_switched: bool,
}

/// What one search has learnt so far.
#[derive(Default)]
pub(crate) struct SearchStats {
    pub visits: HashMap<Cell, Visits>,
    /// How many legs have been played with each aim.
    pub tries: HashMap<Aim, u32>,
    pub landings: HashMap<PartId, u32>,
    pub stood_on: HashSet<SolidId>,
    /// How often each solid has been waited for.
    pub timed_waits: HashMap<Option<SolidId>, u32>,
}

impl SearchStats {
    /// How unpromising it is to wait for a solid to come within `gap`, in metres.
    pub fn penalty(&self, solid: Option<SolidId>, gap: f32) -> f32 {
        gap.max(0.0) + (count(&self.timed_waits, &solid) as f32).sqrt() / 3.0
    }
}

pub(crate) fn count<K: Eq + std::hash::Hash>(counts: &HashMap<K, u32>, key: &K) -> u32 {
    counts.get(key).copied().unwrap_or(0)
}
