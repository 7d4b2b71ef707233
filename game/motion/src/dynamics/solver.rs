//! Impulses that satisfy a list of velocity constraints.
//!
//! This is projected Gauss-Seidel with a conjugate gradient step after each sweep, without which a
//! heavy body on a light one takes as many sweeps as the ratio of their masses. It works in `f64`,
//! because the impulses on the light body then cancel to one part in a million.

use super::{Body, Velocity};
use crate::math::Vec3;
use parry3d::glamx::DVec3;

/// The solver stops once no row changes a velocity by more than this, in m/s.
const TOLERANCE: f64 = 1e-5;
/// Or once it has worked on this many rows in all.
const BUDGET: usize = 30_000;
/// But it may always make this many sweeps.
const MIN_SWEEPS: usize = 60;

/// A linear and an angular part.
#[derive(Clone, Copy, Default)]
struct Twist(DVec3, DVec3);

impl Twist {
    fn new(linear: Vec3, angular: Vec3) -> Self {
        Self(linear.as_dvec3(), angular.as_dvec3())
    }

    fn dot(self, other: Self) -> f64 {
        self.0.dot(other.0) + self.1.dot(other.1)
    }

    fn add(&mut self, other: Self, times: f64) {
        *self = Self(self.0 + other.0 * times, self.1 + other.1 * times);
    }
}

/// One body's part in a row. The default is an end that nothing moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct End {
    /// The body's index in the list of velocities.
    index: usize,
    /// What the row measures of the body's velocity.
    axis: Twist,
    /// What a unit impulse does to that velocity.
    response: Twist,
}

impl End {
    /// Measures along `linear` and about `angular`, and pushes the same way.
    pub fn of_body(index: usize, body: &Body, linear: Vec3, angular: Vec3) -> Self {
        let axis = Twist::new(linear, angular);
        let turn = body.inverse_inertia.as_dmat3() * axis.1;
        Self { index, axis, response: Twist(axis.0 * f64::from(body.inverse_mass), turn) }
    }

    /// The end at a mass that does not turn.
    pub fn of_point(index: usize, inverse_mass: f32, direction: Vec3) -> Self {
        let axis = Twist::new(direction, Vec3::ZERO);
        Self { index, axis, response: Twist(axis.0 * f64::from(inverse_mass), DVec3::ZERO) }
    }
}

/// The impulses that a row may give.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    /// From none up to this.
    Push(f32),
    Any,
    /// The two rows after a `Push`. Together they give at most `grip` plus `friction` times its
    /// impulse.
    Friction {
        friction: f32,
        grip: f32,
    },
}

/// Asks that the velocities of its ends add up to `target`.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub ends: [End; 2],
    pub target: f32,
    pub limit: Limit,
}

impl Row {
    /// The change in what the row measures for each unit of impulse.
    fn mobility(&self) -> f64 {
        self.ends.iter().map(|end| end.axis.dot(end.response)).sum()
    }

    fn error(&self, velocities: &[Twist]) -> f64 {
        let [a, b] = self.ends.map(|end| end.axis.dot(velocities[end.index]));
        f64::from(self.target) - a - b
    }

    fn apply(&self, impulse: f64, velocities: &mut [Twist]) {
        for end in &self.ends {
            velocities[end.index].add(end.response, impulse);
        }
    }
}

/// The velocities after each row has given its impulse.
pub(super) fn apply(rows: &[Row], impulses: &[f64], start: &[Velocity]) -> Vec<Velocity> {
    let mut velocities = twists(start);
    for (row, &impulse) in rows.iter().zip(impulses) {
        row.apply(impulse, &mut velocities);
    }
    let single =
        |Twist(linear, angular)| Velocity { linear: linear.as_vec3(), angular: angular.as_vec3() };
    velocities.into_iter().map(single).collect()
}

/// Each row's impulse. If the rows conflict or the budget runs out, the later ones are met best.
pub(super) fn solve(rows: &[Row], start: &[Velocity]) -> Vec<f64> {
    let (mut velocities, mobilities) = (twists(start), mobilities(rows));
    let [mut impulses, mut changes, mut direction] = [(); 3].map(|()| vec![0.0; rows.len()]);
    let mut last_size = 0.0;
    for sweeps_left in (0..(BUDGET / rows.len().max(1)).max(MIN_SWEEPS)).rev() {
        sweep(rows, &mobilities, &mut velocities, &mut impulses, &mut changes);
        let changed = || changes.iter().zip(&mobilities);
        if sweeps_left == 0 || changed().all(|(change, by)| (change * by).abs() < TOLERANCE) {
            break;
        }
        let size: f64 = changed().map(|(change, mobility)| change * change * mobility).sum();
        // A sweep that did more than the last has found other contacts, so the search starts anew.
        let kept = if size <= last_size { size / last_size } else { 0.0 };
        last_size = size;
        for (index, row) in rows.iter().enumerate() {
            let extra = kept * direction[index];
            direction[index] = extra + changes[index];
            if extra != 0.0 {
                impulses[index] += extra;
                row.apply(extra, &mut velocities);
            }
        }
    }
    impulses
}

fn twists(velocities: &[Velocity]) -> Vec<Twist> {
    velocities.iter().map(|it| Twist::new(it.linear, it.angular)).collect()
}

/// Two friction rows share one mobility, which keeps their impulse opposite to the slip.
fn mobilities(rows: &[Row]) -> Vec<f64> {
    let mut all: Vec<_> = rows.iter().map(Row::mobility).collect();
    for (index, three) in rows.windows(3).enumerate() {
        if let [Limit::Push(_), Limit::Friction { .. }] = [three[0].limit, three[1].limit] {
            let shared = all[index + 1].max(all[index + 2]);
            all[index + 1..index + 3].fill(shared);
        }
    }
    all
}

fn sweep(
    rows: &[Row],
    mobilities: &[f64],
    velocities: &mut [Twist],
    impulses: &mut [f64],
    changes: &mut [f64],
) {
    let mut index = 0;
    while let Some(row) = rows.get(index) {
        let wanted = |at: usize| match mobilities[at] > 1e-12 {
            true => impulses[at] + rows[at].error(velocities) / mobilities[at],
            false => 0.0,
        };
        let (allowed, count) = match row.limit {
            Limit::Push(most) => ([wanted(index).min(most.into()).max(0.0), 0.0], 1),
            Limit::Any => ([wanted(index), 0.0], 1),
            Limit::Friction { friction, grip } => {
                let most = f64::from(grip) + f64::from(friction) * impulses[index - 1];
                let [a, b] = if most > 0.0 { [index, index + 1].map(wanted) } else { [0.0; 2] };
                let size = (a * a + b * b).sqrt();
                let share = if size > most && size > 0.0 { most / size } else { 1.0 };
                ([a * share, b * share], 2)
            }
        };
        for &impulse in &allowed[..count] {
            changes[index] = impulse - std::mem::replace(&mut impulses[index], impulse);
            if changes[index] != 0.0 {
                rows[index].apply(changes[index], velocities);
            }
            index += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn falling(speed: f32) -> Velocity {
        Velocity { linear: Vec3::NEG_Y * speed, angular: Vec3::ZERO }
    }

    /// The first mass rests on the second, or on the ground.
    fn rests((index, mass): (usize, f32), on: Option<(usize, f32)>) -> Row {
        let under = on.map(|(index, mass)| End::of_point(index, 1.0 / mass, Vec3::NEG_Y));
        let ends = [End::of_point(index, 1.0 / mass, Vec3::Y), under.unwrap_or_default()];
        Row { ends, target: 0.0, limit: Limit::Push(f32::INFINITY) }
    }

    #[test]
    fn free_masses_share_their_momentum() {
        let (rows, start) = ([rests((0, 70.0), Some((1, 30.0)))], [falling(10.0), falling(0.0)]);
        for velocity in apply(&rows, &solve(&rows, &start), &start) {
            assert!((velocity.linear.y + 7.0).abs() < 1e-4, "{velocity:?}");
        }
    }

    #[test]
    fn very_light_mass_on_the_ground_stops_a_very_heavy_one() {
        let masses = [(0, 2000.0), (1, 70.0), (2, 0.05)];
        let rows = [0, 1, 2].map(|at| rests(masses[at], masses.get(at + 1).copied()));
        let start = [falling(10.0), falling(0.0), falling(0.0)];
        for velocity in apply(&rows, &solve(&rows, &start), &start) {
            assert!(velocity.linear.length() < 1e-2, "{velocity:?}");
        }
    }

    #[test]
    fn friction_opposes_the_slip_in_proportion_to_the_load() {
        let along = |direction| Row {
            ends: [End::of_point(0, 1.0, direction), End::default()],
            target: 0.0,
            limit: Limit::Friction { friction: 0.5, grip: 0.0 },
        };
        let rows = [rests((0, 1.0), None), along(Vec3::X), along(Vec3::Z)];
        let start = [Velocity { linear: Vec3::new(3.0, -2.0, 4.0), angular: Vec3::ZERO }];
        let end = apply(&rows, &solve(&rows, &start), &start)[0].linear;
        assert!(end.abs_diff_eq(Vec3::new(2.4, 0.0, 3.2), 1e-4), "{end}");
    }
}
