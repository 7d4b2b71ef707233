//! A level apart from any scene, which can be put at any tick.

use crate::{
    Clock, Command, Level, World,
    math::{Pose, Travel, Vec3},
    motor::Report,
    movers::{Moment, Mount, MoverId},
    power::{Mode, PowerState},
    solids::{Nearby, SolidId},
    state::{CharacterState, State},
    tick::{Host, Input, Parts, tick},
};
use std::{collections::BTreeMap, sync::Arc};

/// Runs states that have one character, for forecasts and the route search. Whatever no mover
/// carries stays where it was. Clones share the level, so give one to each thread.
#[derive(Clone)]
pub struct Timeline {
    level: Arc<Level>,
    world: World,
    nearby: Nearby,
    /// The masses of the dynamic bodies.
    masses: Arc<BTreeMap<SolidId, f32>>,
    /// The moment that it was made at. It has no characters.
    start: State,
    /// What becomes of `start` with nobody there, as of the last [`Self::seek`].
    idle: State,
}

impl Timeline {
    /// Every tick will be as long as the last of `clock`.
    pub fn new(
        level: Level,
        (mut world, masses): (World, BTreeMap<SolidId, f32>),
        clock: Clock,
        power: PowerState,
    ) -> Self {
        world.update_index();
        world.enable_culling(&level, clock);
        let start = State { clock, power, ..State::default() };
        let mut timeline = Self {
            level: Arc::new(level),
            world,
            nearby: Nearby::default(),
            masses: Arc::new(masses),
            idle: start.clone(),
            start,
        };
        timeline.seek(clock.tick);
        timeline
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The world as of the last [`Self::seek`]. After a step, only what the character could reach
    /// is up to date.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Takes a solid out of the world.
    pub fn remove(&mut self, solid: SolidId) {
        self.world.solids.remove(solid);
    }

    /// Has a solid that no mover carries stand still at a pose.
    pub fn put(&mut self, solid: SolidId, pose: Pose) {
        self.world.solids.set_travel(solid, Travel::still(pose));
    }

    /// Keeps a switch on or off from the start, whatever touches it.
    pub fn hold(&mut self, switch: usize, is_on: bool) {
        let wiring = &mut Arc::make_mut(&mut self.level).wiring;
        wiring.switches[switch].mode = Mode::Held;
        self.start.power.switches[switch].is_on = is_on;
        self.start.power.advance(wiring, self.start.clock.time, 0.0);
        let tick = std::mem::replace(&mut self.idle, self.start.clone()).clock.tick;
        self.seek(tick);
    }

    /// The length of a tick.
    pub fn dt(&self) -> f32 {
        self.start.clock.dt
    }

    /// The clock and the power as of the last [`Self::seek`], if nobody has touched anything.
    pub fn idle(&self) -> &State {
        &self.idle
    }

    /// The same at the end of any tick.
    pub fn idle_at(&self, tick: u64) -> State {
        let mut state = if tick < self.idle.clock.tick { &self.start } else { &self.idle }.clone();
        let wiring = &self.level.wiring;
        let has_clock = wiring.has_clock();
        while state.clock.tick < tick && (has_clock || state.power.is_counting(wiring)) {
            self.advance_standing(&mut state);
        }
        state.clock = self.start.clock.at(tick);
        state
    }

    /// Advances only a state's clock and power by a tick, as if its character stood still.
    pub fn advance_standing(&self, state: &mut State) {
        let touched = state.characters.first().map_or(&[][..], |it| &it.switches);
        state.power.advance_still(&self.level.wiring, touched, state.clock.time, self.dt());
        state.clock = state.clock.at(state.clock.tick + 1);
    }

    /// Where a mount is at a moment.
    #[inline]
    pub fn place(&self, mount: Mount, moment: Moment) -> Pose {
        self.level.place(mount, moment)
    }

    /// How a mount travels during the tick that ends at `moment`.
    #[inline]
    pub fn travel(&self, mount: Mount, moment: Moment) -> Travel {
        self.level.travel(mount, moment)
    }

    /// Whether power has a say in where a mount is.
    pub fn is_powered(&self, mount: Mount) -> bool {
        let drives = &self.level.wiring.drives;
        mount.carrier.filter(|_| !drives.is_empty()).is_some_and(|carrier| {
            let needed = self.level.movers.dependencies(carrier);
            drives.iter().any(|drive| needed.contains(&drive.mover))
        })
    }

    /// The mover that moves a solid, if any does.
    pub fn carrier(&self, solid: SolidId) -> Option<MoverId> {
        Some(MoverId(solid.0)).filter(|&mover| self.world.mover_travel(mover).is_some())
    }

    /// Puts the whole world at the end of a tick, with nobody having touched anything.
    pub fn seek(&mut self, tick: u64) {
        self.idle = self.idle_at(tick);
        self.world.follow_power(&self.level.wiring, &self.idle.power);
        self.world.place(&self.level, self.idle.now(), (Vec3::ZERO, f32::INFINITY));
    }

    /// Puts the fields, and what exists, as they are in a state. Solids are not moved.
    pub fn show_fields(&mut self, state: &State) {
        self.world.follow_power(&self.level.wiring, &state.power);
        self.world.place_fields(&self.level, state.now());
    }

    /// Stands a state's character on a mount, at rest, as a respawn does.
    pub fn respawn(&mut self, state: &mut State, feet: Mount) {
        self.world.follow_power(&self.level.wiring, &state.power);
        self.world.place(&self.level, state.now(), (Vec3::ZERO, f32::INFINITY));
        let (feet, dt) = (self.place(feet, state.now()), self.dt());
        let CharacterState { motor, settings, pad, .. } = &mut state.characters[0];
        let centre = feet * Pose::from_translation(Vec3::Y * settings.half_height());
        motor.place(settings, centre, &self.world, &mut self.nearby, dt);
        *pad = None;
    }

    /// Advances a state by one tick.
    pub fn step(&mut self, state: &mut State, command: Command) -> Report {
        let dt = self.dt();
        let mut host = ForecastHost { timeline: self, state, command, report: Report::default() };
        tick(&mut host, dt);
        host.report
    }
}

struct ForecastHost<'a> {
    timeline: &'a mut Timeline,
    state: &'a mut State,
    command: Command,
    report: Report,
}

impl Host for ForecastHost<'_> {
    fn parts(&mut self) -> Parts<'_> {
        let Timeline { level, world, nearby, .. } = self.timeline;
        Parts { level, state: self.state, world, nearby }
    }

    fn input(&mut self, _: usize) -> Input {
        Input::Full(self.command)
    }

    fn report(&mut self, _: usize) -> &mut Report {
        &mut self.report
    }

    fn mass(&self, solid: SolidId) -> Option<f32> {
        self.timeline.masses.get(&solid).copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Motor,
        motor::{Event, Settings},
        movers::{Mover, Shuttle},
        pads::{Aim, Pad, PadId},
        solids::{BodyType, Part, Solid},
    };
    use parry3d::shape::SharedShape;

    /// A character bounces on a pad that a shuttling deck carries.
    #[test]
    fn cloned_state_plays_the_same_bits_wherever_the_world_was_left() {
        let (mut level, mut world, deck) = (Level::default(), World::default(), MoverId(0));
        let clock = Clock { dt: 1.0 / 60.0, ..Clock::default() };
        let shuttle = Shuttle { velocity: Vec3::X, distance: 60.0, turns_back: true, phase: 0.0 };
        level.movers.insert(deck, Mover { shuttle: Some(shuttle), ..Mover::default() }).unwrap();
        let mount = Mount { carrier: Some(deck), pose: Pose::IDENTITY };
        level.pads.push(Pad {
            id: PadId(7),
            mount,
            radius: 1.0,
            aim: Aim::Along(Vec3::Y * 4.9),
            presence: None,
        });
        let part = Part::new(SharedShape::cuboid(2.0, 0.1, 2.0));
        world
            .solids
            .insert(deck.solid(), Solid::new(Pose::IDENTITY, BodyType::Kinematic, vec![part]));
        world.add_mover(deck, Pose::IDENTITY, clock);
        let motor = Motor::new(Pose::translation(0.0, 1.5, 0.0), Vec3::ZERO);
        let start = State::single(
            clock,
            PowerState::default(),
            CharacterState::new(motor, Settings::default()),
        );

        let mut timeline =
            Timeline::new(level, (world, BTreeMap::new()), clock, PowerState::default());
        let [first, second] = [0, 3000].map(|left_at| {
            timeline.seek(left_at);
            let mut state = start.clone();
            let events =
                (0..300).flat_map(|_| timeline.step(&mut state, Command::default()).events);
            (events.filter(|it| matches!(it, Event::Launched { pad: PadId(7), .. })).count(), state)
        });
        assert_eq!(first, second);
        assert!(first.0 >= 5 && (first.1.player().feet().x - 5.0).abs() < 0.1, "{first:?}");
    }
}
