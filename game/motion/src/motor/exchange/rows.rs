//! The character's rows in the solver.

use super::{Footing, MIN_SLIP, Motion, touches::BodyTouch};
use crate::{
    dynamics::{End, Island, Limit, Physics, Row, Solution},
    math::{Vec3, across},
    motor::{
        Contact,
        planes::{Plane, Planes},
        step::Step,
    },
    solids::SKIN,
};

/// An overlap of up to this is left alone.
const ALLOWED_OVERLAP: f32 = 0.003;
/// The share of a deeper one that is undone in a tick.
const RECOVERY: f32 = 0.2;
/// But no faster than this, in m/s.
const MAX_RECOVERY_SPEED: f32 = 0.5;
/// Out of a deeper one than this, even a character that cannot be pushed gives way.
const DEEP_OVERLAP: f32 = 0.015;
/// Nothing bounces off the character that meets it more slowly than this, in m/s.
const MIN_BOUNCE_SPEED: f32 = 1.0;
/// A body is pushed from this far, so that one that gives way never stops the character's sweep.
const PUSHING_GAP: f32 = 2.0 * SKIN;
const UNLIMITED: Limit = Limit::Push(f32::INFINITY);

#[derive(Default)]
pub(super) struct Rows {
    pub all: Vec<Row>,
    /// The least velocities that the solids which are not simulated allow.
    pub walls: Planes,
    /// For each touch, the row in which the character's own velocity meets it.
    impacts: Vec<usize>,
    /// The touches that the drive pushes at, each with its row.
    drives: Vec<(usize, usize)>,
}

struct Builder<'a> {
    step: &'a Step<'a>,
    physics: &'a dyn Physics,
    island: &'a Island<'a>,
    motion: Motion,
    rows: Rows,
}

impl Rows {
    pub fn new(
        step: &Step,
        physics: &dyn Physics,
        island: &Island,
        motion: Motion,
        footing: Option<&Footing>,
        touches: &[BodyTouch],
    ) -> Self {
        let mut builder = Builder { step, physics, island, motion, rows: Self::default() };
        for (index, touch) in touches.iter().enumerate() {
            builder.add_impact(touch);
            let is_pushed = |&(other, _): &(usize, usize)| touches[other].member == touch.member;
            let is_ground = footing.is_some_and(|footing| footing.member == touch.member);
            if !is_ground
                && !builder.rows.drives.iter().any(is_pushed)
                && let Some(row) = builder.drive(touch)
            {
                builder.rows.drives.push((index, builder.rows.all.len()));
                builder.rows.all.push(row);
            }
        }
        match footing {
            Some(footing) => builder.add_feet_on_body(footing),
            None if step.motor.ground().is_some() => builder.add_feet_on_fixed_ground(),
            None => {}
        }
        builder.add_walls();
        builder.rows
    }

    /// The touches that press on the character.
    pub fn pressed(&self, solution: &Solution) -> impl Iterator<Item = usize> {
        (0..self.impacts.len()).filter(|&touch| solution.impulses[self.impacts[touch]] > 0.0)
    }

    /// The touches that the character pushes, each with whether that takes less than all its force.
    pub fn driven(&self, solution: &Solution) -> impl Iterator<Item = (usize, bool)> {
        self.drives.iter().filter_map(|&(touch, row)| {
            let impulse = solution.impulses[row];
            let gives_way =
                matches!(self.all[row].limit, Limit::Push(most) if impulse < most.into());
            (impulse > 0.0).then_some((touch, gives_way))
        })
    }
}

impl Builder<'_> {
    fn own_end(&self, direction: Vec3) -> End {
        Island::character_end(1.0 / self.step.settings.mass, direction)
    }

    /// Asks that the character leaves something fixed at `target` along `direction`.
    fn against_fixed(&self, direction: Vec3, target: f32, limit: Limit) -> Row {
        Row { ends: [self.own_end(direction), End::default()], target, limit }
    }

    /// Asks that the character leaves a member at `target` along `direction`.
    fn against(&self, (member, point): (usize, Vec3), direction: Vec3, target: f32) -> Row {
        let ends = [self.own_end(direction), self.island.end(member, point, -direction)];
        Row { ends, target, limit: UNLIMITED }
    }

    fn add_impact(&mut self, touch: &BodyTouch) {
        let (step, Motion { own, drive }) = (self.step, self.motion);
        let Contact { part, point, normal } = touch.contact;
        let material = step.settings.part.map(|own| self.physics.material(own, part));
        let material = material.unwrap_or_default();
        let is_floor = step.is_walkable(normal);
        // Other bodies come right up to the capsule, so that the engine reports the contact.
        let room = (touch.gap - if is_floor { SKIN } else { 0.0 }).max(0.0);
        let overlap = (-touch.gap - ALLOWED_OVERLAP).max(0.0);
        let mut apart = (overlap * RECOVERY / step.dt).min(MAX_RECOVERY_SPEED) - room / step.dt;
        let retreat = drive.dot(normal).max(0.0);
        let closing = (touch.velocity - own).dot(normal) - retreat;
        if !is_floor && material.restitution > 0.0 && closing > MIN_BOUNCE_SPEED.max(-apart) {
            apart = closing * material.restitution;
        }

        // A character that cannot be pushed is only ever slowed by what it runs into.
        let at_rest = match step.motor.ground() {
            Some(_) => step.motor.momentum,
            None => step.motor.field_velocity,
        };
        let is_pushed = !step.settings.is_pushable && !is_floor && overlap < DEEP_OVERLAP;
        let is_immovable = is_pushed && (own - at_rest).dot(normal) > -MIN_SLIP;
        let row = |direction: Vec3, target: f32| {
            let row = self.against((touch.member, point), direction, target);
            match is_immovable {
                true => Row {
                    ends: [End::default(), row.ends[1]],
                    target: target - own.dot(direction),
                    ..row
                },
                false => row,
            }
        };
        let mut rows = vec![row(normal, apart - retreat)];
        // As on a wall, there is no friction at the sides, where it would cut a jump short.
        if touch.is_overhead(step.motor.up) {
            let limit = Limit::Friction { friction: material.friction, grip: 0.0 };
            rows.extend(tangents(normal).map(|it| Row { limit, ..row(it, -drive.dot(it)) }));
        }
        if is_pushed && !is_immovable {
            rows.push(self.against_fixed(-normal, -at_rest.dot(normal), UNLIMITED));
        }
        self.rows.impacts.push(self.rows.all.len());
        self.rows.all.append(&mut rows);
    }

    /// The push is level and through the body's centre, so that a crate slides rather than topples.
    fn drive(&self, touch: &BodyTouch) -> Option<Row> {
        let (step, Motion { own, drive }) = (self.step, self.motion);
        let (settings, Contact { point, normal, .. }) = (step.settings, touch.contact);
        let (ahead, lean) = across(-normal, step.motor.up).normalize_and_length();
        let is_step = step.motor.ground().is_some_and(|ground| {
            let height = (point - ground.point).dot(ground.normal);
            normal.dot(ground.normal) > 0.05 && height <= settings.step_height
        });
        let is_walked_on = (is_step || step.is_walkable(normal)) && !touch.is_round;
        let effort = drive.dot(ahead);
        if is_walked_on || touch.is_overhead(step.motor.up) || lean < 0.1 || effort <= 0.0 {
            return None;
        }
        let mut most = settings.push_force * step.dt;
        if step.motor.ground().is_none() {
            most = most.min(settings.mass * effort);
        }
        // A rolling ball falls behind a little, and would end up underfoot.
        let spare = touch.gap - PUSHING_GAP;
        let room = spare.max(if touch.is_round { RECOVERY * spare.max(-PUSHING_GAP) } else { 0.0 });
        Some(Row {
            ends: [self.island.end(touch.member, touch.centre, ahead), End::default()],
            target: (own + drive).dot(ahead) - room / (lean * step.dt),
            limit: Limit::Push(most),
        })
    }

    /// The impulse with which feet hold their place.
    fn grip(&self) -> f32 {
        let Step { settings, motor, dt, .. } = self.step;
        let weight = settings.mass * motor.gravity().acceleration.length();
        weight.max(settings.push_force).min(settings.mass * settings.ground_acceleration) * dt
    }

    fn add_feet_on_body(&mut self, footing: &Footing) {
        let (step, Contact { point, normal, .. }) = (self.step, footing.contact);
        let at = (footing.member, point);
        if let Some(speed) = footing.jump {
            let fall = step.motor.gravity().acceleration.dot(step.motor.up) * step.dt;
            return self.rows.all.push(self.against(at, step.motor.up, speed + fall));
        }
        let limit = Limit::Friction { friction: step.max_gradient(), grip: self.grip() };
        let friction = tangents(normal).map(|it| Row { limit, ..self.against(at, it, 0.0) });
        self.rows.all.push(self.against(at, normal, 0.0));
        self.rows.all.extend(friction);
    }

    /// The ground counts as level, so that a load does not slide the character down a slope.
    fn add_feet_on_fixed_ground(&mut self) {
        let (up, velocity) = (self.step.motor.up, self.step.motor.momentum);
        let limit = Limit::Friction { friction: 0.0, grip: self.grip() };
        let friction = tangents(up).map(|it| self.against_fixed(it, velocity.dot(it), limit));
        self.rows.all.push(self.against_fixed(up, velocity.dot(up), UNLIMITED));
        self.rows.all.extend(friction);
    }

    /// What the character may be pressed against.
    fn add_walls(&mut self) {
        let step = self.step;
        let is_on_foot = step.motor.ground().is_some();
        for piece in step.nearby.pieces.iter().filter(|it| !it.is_simulated && it.blocks(&it.start))
        {
            let (mut normal, room) = (piece.start.normal, (piece.start.gap - SKIN).max(0.0));
            if is_on_foot && step.is_walkable(normal) {
                continue;
            }
            if is_on_foot {
                normal = step.as_wall(normal).unwrap_or(normal);
            }
            let least = (piece.push().dot(normal) - room) / step.dt;
            if self.rows.walls.try_push(Plane { normal, least }).is_ok() {
                self.rows.all.push(self.against_fixed(normal, least, UNLIMITED));
            }
        }
    }
}

fn tangents(normal: Vec3) -> [Vec3; 2] {
    normal.any_orthonormal_pair().into()
}
