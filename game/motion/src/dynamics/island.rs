//! The bodies that a character may move in one tick, and the rows that hold them.

use super::{
    Body, End, Joint, JointKind, Limit, Physics, Push, Row, Velocity, solver,
    supports::{self, Support},
};
use crate::{
    math::{Pose, Quat, Travel, Vec3},
    solids::{SolidId, Solids},
};

/// Supports are followed to this many bodies. Those beyond are taken to be immovable.
const MAX_BODIES: usize = 12;
/// A body that is this near to something fixed counts as standing on it.
const STANDING_GAP: f32 = 0.03;
/// A smaller change to a body's velocity than this, in m/s, is the solver's error.
const NOISE: f32 = 5e-4;

/// In the solver's list of velocities the character is first, and then come the members.
pub(crate) struct Island<'a> {
    solids: &'a Solids,
    physics: &'a dyn Physics,
    dt: f32,
    /// The furthest that anything may go in this tick.
    reach: f32,
    members: Vec<(SolidId, Body)>,
    /// How many members have had their supports found.
    searched: usize,
    rows: Vec<Row>,
    /// Whether the engine's solver will have each row too.
    is_in_engine: Vec<bool>,
    /// The velocity of the first fixed thing that was found to hold a member.
    base: Option<Vec3>,
}

pub(crate) struct Solution {
    /// The character's.
    pub velocity: Vec3,
    /// One for each of the character's rows.
    pub impulses: Vec<f64>,
    pub pushes: Vec<Push>,
    velocities: Vec<Velocity>,
}

impl<'a> Island<'a> {
    /// Nothing may go faster than `speed`.
    pub fn new(solids: &'a Solids, physics: &'a dyn Physics, speed: f32, dt: f32) -> Self {
        Self {
            solids,
            physics,
            dt,
            reach: (speed * dt).min(1.0) + STANDING_GAP,
            members: Vec::new(),
            searched: 0,
            rows: Vec::new(),
            is_in_engine: Vec::new(),
            base: None,
        }
    }

    /// Makes a body a member, if it is not one yet. Returns its place.
    pub fn add(&mut self, solid: SolidId, body: Body) -> usize {
        self.place(solid).unwrap_or_else(|| {
            self.members.push((solid, body));
            self.members.len() - 1
        })
    }

    /// The character's end of a row.
    pub fn character_end(inverse_mass: f32, direction: Vec3) -> End {
        End::of_point(0, inverse_mass, direction)
    }

    /// A member's end of a row that pushes it along `direction` at `point`.
    pub fn end(&self, member: usize, point: Vec3, direction: Vec3) -> End {
        let body = &self.members[member].1;
        End::of_body(member + 1, body, direction, (point - body.centre).cross(direction))
    }

    /// The velocity that a point of a member ends the tick with.
    pub fn velocity_at(&self, solution: &Solution, member: usize, point: Vec3) -> Vec3 {
        solution.velocities[member + 1].at(point - self.members[member].1.centre)
    }

    /// Adds all that the members touch or are joined to. If any of that is fixed, returns its
    /// velocity.
    pub fn find_supports(&mut self) -> Option<Vec3> {
        while let Some(&(solid, body)) = self.members.get(self.searched) {
            let own = self.searched;
            self.searched += 1;
            if body.inverse_mass == 0.0 {
                self.base.get_or_insert(Vec3::ZERO);
            }
            let is_new = |other| self.place(other).is_none_or(|place| place > own);
            let found = (self.solids, self.physics);
            let supports = supports::find(found, (solid, body.pose), self.reach, is_new);
            let mut joints = self.physics.joints(solid);
            joints.retain(|joint| is_new(joint.other));
            for support in supports {
                self.add_support(own, &support);
            }
            for joint in joints {
                self.add_joint(own, &joint);
            }
        }
        self.base
    }

    /// Solves the character's rows with the supports. `velocity` is the character's before that.
    pub fn solve(&mut self, velocity: Vec3, own_rows: &[Row]) -> Solution {
        self.find_supports();
        let falling = self.members.iter().map(|(_, body)| Velocity {
            linear: body.velocity.linear + body.gravity * self.dt,
            ..body.velocity
        });
        let character = Velocity { linear: velocity, angular: Vec3::ZERO };
        let start: Vec<_> = [character].into_iter().chain(falling).collect();
        let rows = [own_rows, &self.rows].concat();
        let mut impulses = solver::solve(&rows, &start);
        let velocities = solver::apply(&rows, &impulses, &start);
        let loaded = impulses.split_off(own_rows.len());
        let pushes = match impulses.iter().any(|&impulse| impulse != 0.0) {
            true => self.pushes(&start, &velocities, loaded),
            false => Vec::new(),
        };
        Solution { velocity: velocities[0].linear, impulses, pushes, velocities }
    }

    /// The changes that make the engine's step end at `wanted`.
    ///
    /// The engine's contacts give way under a load much above a body's own weight. So of each
    /// support's impulse, the engine is left only what it would have without the character.
    fn pushes(&self, start: &[Velocity], wanted: &[Velocity], mut loaded: Vec<f64>) -> Vec<Push> {
        let unloaded = solver::solve(&self.rows, start);
        let undisturbed = solver::apply(&self.rows, &unloaded, start);
        // The engine would learn of these supports only after a body had sunk into them.
        let is_unseen = |(&impulse, &is_in_engine): (&f64, &bool)| impulse != 0.0 && !is_in_engine;
        let is_impact = loaded.iter().zip(&self.is_in_engine).any(is_unseen);
        let mut share = 0.0;
        for (index, impulse) in loaded.iter_mut().enumerate() {
            if !matches!(self.rows[index].limit, Limit::Friction { .. }) {
                let is_shared = self.is_in_engine[index] && *impulse != 0.0;
                share = if is_shared { (unloaded[index] / *impulse).clamp(0.0, 1.0) } else { 0.0 };
            }
            *impulse *= share;
        }
        let by_engine = solver::apply(&self.rows, &loaded, start);
        let push = |(&(id, body), index): (&(SolidId, Body), usize)| {
            let (solid, wanted) = (self.solids.get(id)?, wanted[index]);
            let turn = wanted.angular.distance(undisturbed[index].angular) * solid.radius();
            let effect = wanted.linear.distance(undisturbed[index].linear) + turn;
            ((effect > NOISE || is_impact) && effect.is_finite()).then(|| Push {
                solid: id,
                change: Velocity {
                    linear: wanted.linear - by_engine[index].linear,
                    angular: wanted.angular - by_engine[index].angular,
                },
                travel: Travel { from: solid.travel.from, to: advance(&body, wanted, self.dt) },
            })
        };
        self.members.iter().zip(1..).filter_map(push).collect()
    }

    fn place(&self, solid: SolidId) -> Option<usize> {
        self.members.iter().position(|(id, _)| *id == solid)
    }

    /// The place of a solid that holds a member, if it is a member too or can become one.
    fn try_add(&mut self, solid: SolidId) -> Option<usize> {
        self.place(solid).or_else(|| {
            let body = self.physics.body(solid).filter(|_| self.members.len() < MAX_BODIES)?;
            Some(self.add(solid, body))
        })
    }

    /// The velocity of a solid that is not a member, at `point`.
    fn outside_velocity(&self, solid: SolidId, point: Vec3) -> Velocity {
        let travel = self.solids.get(solid).map(|solid| solid.travel);
        travel.map_or_else(Velocity::default, |travel| Velocity {
            linear: travel.shift(point) / self.dt,
            angular: crate::math::rotation_vector(travel.turn()) / self.dt,
        })
    }

    fn note_base(&mut self, solid: SolidId, point: Vec3) {
        self.base = self.base.or(Some(self.outside_velocity(solid, point).linear));
    }

    /// The row that holds a point of the member `own` to the same point of `other`.
    fn point_row(&self, own: usize, other: SolidId, point: Vec3, direction: Vec3) -> Row {
        let (end, target) = match self.place(other) {
            Some(other) => (self.end(other, point, -direction), 0.0),
            None => (End::default(), self.outside_velocity(other, point).linear.dot(direction)),
        };
        Row { ends: [self.end(own, point, direction), end], target, limit: Limit::Any }
    }

    fn add_support(&mut self, own: usize, support: &Support) {
        let is_fixed = self.try_add(support.other).is_none();
        for &(point, gap) in &support.points {
            if is_fixed && gap < STANDING_GAP {
                self.note_base(support.other, point);
            }
            let is_touching = gap < supports::TOUCHING;
            let mut row = self.point_row(own, support.other, point, support.normal);
            row.target -= if is_touching { 0.0 } else { gap / self.dt };
            self.rows.push(Row { limit: Limit::Push(f32::INFINITY), ..row });
            if support.friction > 0.0 {
                let limit = Limit::Friction { friction: support.friction, grip: 0.0 };
                for tangent in <[Vec3; 2]>::from(support.normal.any_orthonormal_pair()) {
                    let row = self.point_row(own, support.other, point, tangent);
                    self.rows.push(Row { limit, ..row });
                }
            }
            self.is_in_engine.resize(self.rows.len(), is_touching);
        }
    }

    fn add_joint(&mut self, own: usize, joint: &Joint) {
        let other = self.try_add(joint.other);
        if other.is_none() {
            self.note_base(joint.other, joint.frame.translation);
        }
        let (point, axes) = (joint.frame.translation, Vec3::AXES.map(|a| joint.frame.rotation * a));
        let (linear, angular) = match joint.kind {
            JointKind::Ball => (&axes[..], &[][..]),
            JointKind::Fixed => (&axes[..], &axes[..]),
            JointKind::Hinge => (&axes[..], &axes[1..]),
            JointKind::Slider => (&axes[1..], &axes[..]),
        };
        for &axis in linear {
            self.rows.push(self.point_row(own, joint.other, point, axis));
        }
        for &axis in angular {
            let about = |member: usize, axis| {
                End::of_body(member + 1, &self.members[member].1, Vec3::ZERO, axis)
            };
            let (end, target) = match other {
                Some(other) => (about(other, -axis), 0.0),
                None => {
                    (End::default(), self.outside_velocity(joint.other, point).angular.dot(axis))
                }
            };
            self.rows.push(Row { ends: [about(own, axis), end], target, limit: Limit::Any });
        }
        self.is_in_engine.resize(self.rows.len(), true);
    }
}

/// Where a body is after `dt` at a steady velocity.
fn advance(body: &Body, velocity: Velocity, dt: f32) -> Pose {
    let turn = Quat::from_scaled_axis(velocity.angular * dt);
    let arm = body.pose.translation - body.centre;
    let shift = velocity.linear * dt + (turn * arm - arm);
    Pose::from_parts(body.pose.translation + shift, (turn * body.pose.rotation).normalize())
}
