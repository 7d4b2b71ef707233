//! A level apart from any scene, which can be put at any tick.

use crate::{
    Clock, Command, Level, World,
    math::{Pose, Travel, Vec3},
    motor::Report,
    movers::{Mount, MoverId},
    solids::{Nearby, SolidId},
    state::State,
    tick::{Host, Input, Parts, tick},
};
use std::sync::Arc;

/// Runs states that have one character, for forecasts and the route search. Whatever no mover
/// carries stays where it was. Clones share the level, so give one to each thread.
#[derive(Clone)]
pub struct Timeline {
    level: Arc<Level>,
    world: World,
    nearby: Nearby,
    /// The moment that it was made at.
    start: Clock,
}

impl Timeline {
    /// Every tick will be as long as the last of `start`.
    pub fn new(level: Level, mut world: World, start: Clock) -> Self {
        world.update_index();
        world.enable_culling(&level, start);
        let mut timeline = Self { level: Arc::new(level), world, nearby: Nearby::default(), start };
        timeline.seek(start.tick);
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

    /// The length of a tick.
    pub fn dt(&self) -> f32 {
        self.start.dt
    }

    /// The end of a tick.
    pub fn clock(&self, tick: u64) -> Clock {
        self.start.at(tick)
    }

    /// Where a mount is at the end of a tick.
    pub fn place(&self, mount: Mount, tick: u64) -> Pose {
        self.level.place(mount, self.clock(tick).time)
    }

    /// How a mount travels during a tick.
    pub fn travel(&self, mount: Mount, tick: u64) -> Travel {
        self.level.travel(mount, self.clock(tick))
    }

    /// The mover that moves a solid, if any does.
    pub fn carrier(&self, solid: SolidId) -> Option<MoverId> {
        Some(MoverId(solid.0)).filter(|&mover| self.world.mover_travel(mover).is_some())
    }

    /// Puts the whole world at the end of a tick.
    pub fn seek(&mut self, tick: u64) {
        self.world.place(&self.level, self.start.at(tick), (Vec3::ZERO, f32::INFINITY));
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
}
