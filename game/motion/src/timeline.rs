//! A world that can be put at any tick, and characters to try moves in it.

use crate::{
    Command, Motor, World,
    gravity::FieldId,
    launch::{self, Outlook, Pad},
    math::{Pose, Travel, Vec3},
    motor::{Report, Settings},
    rails::{Mount, MoverId, Rails},
    solids::{Nearby, SolidId},
};
use std::sync::Arc;

/// For how long a mover is watched to learn its top speed, in seconds.
const WATCHED: u32 = 120;

/// All that moves on rails in a world.
#[derive(Clone, Default)]
pub struct Schedule {
    /// The movers.
    pub rails: Rails,
    /// The solids that are movers.
    pub solids: Vec<(SolidId, MoverId)>,
    /// The fields that movers carry.
    pub fields: Vec<(FieldId, Mount)>,
    /// Every pad, with where it is.
    pub pads: Vec<(Pad, Mount)>,
}

/// A character apart from any scene. Clone it to try a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Puppet {
    /// Its state.
    pub motor: Motor,
    /// Its build and abilities.
    pub settings: Settings,
    /// The tick that it has just finished.
    pub tick: u64,
    /// The place in [`Schedule::pads`] of the pad that its feet are at.
    pub pad: Option<usize>,
}

/// A world and its schedule. What is not on rails stays where it was.
#[derive(Clone)]
pub struct Timeline {
    world: World,
    schedule: Arc<Schedule>,
    /// In the order of [`Schedule::solids`].
    placed: Vec<Placed>,
    /// The tick that the fields are at.
    fields_tick: Option<u64>,
    nearby: Nearby,
    /// A tick and the time at which it ends.
    epoch: (u64, f64),
    dt: f32,
}

/// Where a railed solid was last put.
#[derive(Clone, Copy)]
struct Placed {
    tick: Option<u64>,
    pose: Pose,
    /// Round its origin, and wide enough for a box round the solid at any angle.
    radius: f32,
    /// More than its origin moves in a tick.
    top_step: f32,
}

impl Puppet {
    /// The lowest point of its capsule.
    pub fn feet(&self) -> Vec3 {
        self.motor.feet(&self.settings)
    }
}

impl Timeline {
    /// `epoch` is a tick and the time at which it ends.
    pub fn new(mut world: World, mut schedule: Schedule, epoch: (u64, f64), dt: f32) -> Self {
        schedule.solids.sort_by_key(|(solid, _)| solid.0);
        world.fields.tidy();
        world.solids.tidy();
        let place = |&(solid, mover): &(SolidId, MoverId)| {
            let at = |time| schedule.rails.pose(mover, time).unwrap_or_default().translation;
            let moments = (0..WATCHED * 4).map(|moment| epoch.1 + f64::from(moment) * 0.2503);
            let steps = moments.map(|time| at(time).distance(at(time + f64::from(dt))));
            Placed {
                tick: None,
                pose: Pose::IDENTITY,
                radius: 1.75 * world.solids.get(solid).map_or(0.0, |solid| solid.radius()),
                top_step: 2.0 * steps.fold(dt, f32::max),
            }
        };
        let placed = schedule.solids.iter().map(place).collect();
        let nearby = Nearby::default();
        Self { world, schedule: Arc::new(schedule), placed, fields_tick: None, nearby, epoch, dt }
    }

    /// The world as of the last [`Self::seek`]. After a step, only as far as the puppet can reach.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Takes a solid out of the world.
    pub fn remove(&mut self, solid: SolidId) {
        self.world.solids.remove(solid);
    }

    /// What moves.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// The length of a tick.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Where something is at the end of a tick.
    pub fn place(&self, mount: Mount, tick: u64) -> Pose {
        if mount.carrier.is_none() {
            mount.pose
        } else {
            self.schedule.rails.place(mount, self.time(tick))
        }
    }

    /// How something travels during a tick.
    pub fn travel(&self, mount: Mount, tick: u64) -> Travel {
        Travel { from: self.place(mount, tick.saturating_sub(1)), to: self.place(mount, tick) }
    }

    /// The mover that a solid is, if it is on rails.
    pub fn carrier(&self, solid: SolidId) -> Option<MoverId> {
        let solids = &self.schedule.solids;
        solids.binary_search_by_key(&solid.0, |(id, _)| id.0).ok().map(|place| solids[place].1)
    }

    /// Puts the whole world at the end of a tick.
    pub fn seek(&mut self, tick: u64) {
        self.seek_near(tick, Vec3::ZERO, f32::INFINITY);
    }

    /// Advances a puppet by one tick, exactly as a character in the scene would be.
    pub fn step(&mut self, puppet: &mut Puppet, command: Command) -> Report {
        let (Puppet { motor, settings, tick, pad }, dt) = (puppet, self.dt);
        *tick += 1;
        let reach =
            settings.height + settings.step_height + 3.0 + 4.0 * motor.velocity().length() * dt;
        self.seek_near(*tick, motor.pose().translation, reach);
        let from = motor.feet(settings);
        let report = motor.step(settings, command, &self.world, &mut self.nearby, dt);

        let pads = self
            .schedule
            .pads
            .iter()
            .map(|&(pad, at)| Pad { travel: self.travel(at, *tick), ..pad });
        let met = pads.enumerate().find(|(_, pad)| pad.is_met(from, motor.feet(settings)));
        let place = met.map(|(place, _)| place);
        if let Some((_, met)) = met.filter(|_| launch::is_due(*pad, place, motor)) {
            met.throw(motor, settings, &self.outlook(*tick));
        }
        *pad = place;
        report
    }

    /// What is known of the ticks after `tick`, which the world must be at.
    pub fn outlook(&self, tick: u64) -> Outlook<'_> {
        Outlook {
            fields: &self.world.fields,
            railed_fields: &self.schedule.fields,
            rails: &self.schedule.rails,
            time: self.time(tick),
            dt: self.dt,
        }
    }

    fn time(&self, tick: u64) -> f64 {
        self.epoch.1 + (tick as f64 - self.epoch.0 as f64) * f64::from(self.dt)
    }

    /// A solid that is out of reach both where it was left and wherever it may have got to is left.
    fn seek_near(&mut self, tick: u64, point: Vec3, reach: f32) {
        for index in 0..self.placed.len() {
            let (placed, (solid, mover)) = (self.placed[index], self.schedule.solids[index]);
            let strayed = placed
                .tick
                .map_or(f32::INFINITY, |then| (then.abs_diff(tick) + 1) as f32 * placed.top_step);
            let is_far = point.distance(placed.pose.translation) > placed.radius + reach + strayed;
            if placed.tick == Some(tick) || is_far {
                continue;
            }
            let at = |tick| self.schedule.rails.pose(mover, self.time(tick)).unwrap_or_default();
            let before = tick.saturating_sub(1);
            let (from, to) =
                (if placed.tick == Some(before) { placed.pose } else { at(before) }, at(tick));
            self.world.solids.set_travel(solid, Travel { from, to });
            self.placed[index] = Placed { tick: Some(tick), pose: to, ..placed };
        }
        let is_next = self.fields_tick.replace(tick).is_some_and(|then| then + 1 == tick);
        for index in 0..self.schedule.fields.len() {
            match self.schedule.fields[index] {
                (field, mount) if is_next => {
                    self.world.fields.advance(field, self.place(mount, tick))
                }
                (field, mount) => self.world.fields.set_travel(field, self.travel(mount, tick)),
            }
        }
        self.world.fields.tidy();
    }
}
