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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Motor,
        motor::{Event, Settings},
        movers::{Mover, Shuttle},
        pads::{Aim, Pad, PadId},
        solids::{BodyType, Part, Solid},
        state::CharacterState,
    };
    use parry3d::shape::SharedShape;

    /// A character bounces on a pad that a shuttling deck carries.
    #[test]
    fn cloned_state_plays_the_same_bits_wherever_the_world_was_left() {
        let (mut level, mut world, deck) = (Level::default(), World::default(), MoverId(0));
        let clock = Clock { dt: 1.0 / 60.0, ..Clock::default() };
        let shuttle = Shuttle { velocity: Vec3::X, distance: Some(60.0), phase: 0.0 };
        level.movers.insert(deck, Mover { shuttle: Some(shuttle), ..Mover::default() }).unwrap();
        let mount = Mount { carrier: Some(deck), pose: Pose::IDENTITY };
        level.pads.push(Pad { id: PadId(7), mount, radius: 1.0, aim: Aim::Along(Vec3::Y * 4.9) });
        let part = Part::new(SharedShape::cuboid(2.0, 0.1, 2.0));
        world
            .solids
            .insert(deck.solid(), Solid::new(Pose::IDENTITY, BodyType::Kinematic, vec![part]));
        world.add_mover(deck, Pose::IDENTITY, clock);
        let motor = Motor::new(Pose::translation(0.0, 1.5, 0.0), Vec3::ZERO);
        let start = State::single(
            clock,
            CharacterState { motor, settings: Settings::default(), pad: None },
        );

        let mut timeline = Timeline::new(level, world, clock);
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
