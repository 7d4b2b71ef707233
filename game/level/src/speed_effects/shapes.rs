//! Where the lines of each effect are at a moment.

use super::lines::{Line, MAX_LINES};
use crate::mesh::{Vec3, ease};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::PI;

/// The sparks repeat after this many seconds.
pub(super) const PERIOD: f32 = 60.0;

const ROPE_PIECES: u8 = 32;
/// Seconds for the rope to reach its anchor, and for its wave to die down.
const THROW: f32 = 0.08;
const SETTLING: f32 = 0.35;

/// Streaks are specks that hang in the air, repeated in cubes of this size.
const CUBE: f32 = 12.0;
/// Each is as long as the way gone in this many seconds.
const EXPOSURE: f32 = 0.07;

const SPARK_LIFE: f32 = 0.3;
const SPARKS: usize = 40;

/// The player, as drawn.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub eye: Vec3,
    pub up: Vec3,
    pub velocity: Vec3,
    pub travelled: Vec3,
    pub time: f32,
}

/// Brings a point into the cube round the origin.
pub(super) fn wrapped(point: Vec3) -> Vec3 {
    point.map(|it| (it + CUBE / 2.0).rem_euclid(CUBE) - CUBE / 2.0)
}

/// Numbers from -1 to 1 that follow from a seed.
fn scatter(seed: usize) -> Vec3 {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    Vec3::from_fn(|_, _| 2.0 * random.f32() - 1.0)
}

/// It flies out with a wave in it, and is soon straight.
pub(super) fn rope(hand: Vec3, anchor: Vec3, up: Vec3, age: f32) -> impl Iterator<Item = Line> {
    let (reach, slack) = ((age / THROW).clamp(0.0, 1.0), 1.0 - ease(0.0, SETTLING, age));
    let height = 0.03 * slack * (anchor - hand).norm();
    let point = move |piece: u8| {
        let share = f32::from(piece) / f32::from(ROPE_PIECES);
        let wave = (PI * share).portable_sin() * (5.0 * PI * share - 40.0 * age).portable_sin();
        hand.lerp(&anchor, share * reach) + up * height * wave
    };
    (0..ROPE_PIECES).map(move |it| Line {
        head: point(it),
        tail: point(it + 1),
        width: 0.014,
        opacity: 1.0,
    })
}

/// They keep clear of the eye, and of the way ahead.
pub(super) fn streaks(motion: Motion, strength: f32) -> impl Iterator<Item = Line> {
    let ahead = motion.velocity.try_normalize(1e-3).filter(|_| strength > 0.0);
    ahead.into_iter().flat_map(move |ahead| {
        (0..MAX_LINES).map(move |seed| {
            let offset = wrapped(scatter(seed) * CUBE / 2.0 - motion.travelled);
            let clear = ease(1.0, 2.0, offset.cross(&ahead).norm());
            let near = 1.0 - ease(0.35 * CUBE, 0.5 * CUBE, offset.amax());
            let head = motion.eye + offset;
            let opacity = 0.55 * strength.sqrt() * clear * near;
            Line { head, tail: head + motion.velocity * EXPOSURE, width: 0.012, opacity }
        })
    })
}

/// They spray to both sides from the feet, which a slide puts out in front.
pub(super) fn sparks(motion: Motion, strength: f32) -> impl Iterator<Item = Line> {
    let ahead = motion.velocity.try_normalize(1e-3).filter(|_| strength > 0.0);
    ahead.into_iter().flat_map(move |ahead| {
        let side = motion.up.cross(&ahead);
        (0..(SPARKS as f32 * strength) as usize).map(move |place| {
            let lives = motion.time / SPARK_LIFE + place as f32 * 0.618;
            let random = scatter(place + SPARKS * lives as usize);
            let outward = (1.2 + 2.5 * random.x.abs()).copysign(random.x);
            let velocity = side * outward + motion.up * (2.2 + random.y) - ahead * (2.0 + random.z);
            let at = |age: f32| {
                let feet = motion.eye + ahead * 1.5 - motion.up * 0.8 + side * 0.1 * outward;
                feet + velocity * age - motion.up * (4.9 * age * age)
            };
            let age = lives.fract() * SPARK_LIFE;
            Line {
                head: at(age),
                tail: at((age - 0.05).max(0.0)),
                width: 0.014,
                opacity: 1.0 - lives.fract(),
            }
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn motion(travelled: Vec3) -> Motion {
        Motion { eye: travelled, up: Vec3::y(), velocity: Vec3::z() * 20.0, travelled, time: 1.0 }
    }

    #[test]
    fn a_rope_is_soon_a_straight_line_from_the_hand_to_the_anchor() {
        let (hand, anchor) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(1.0, 2.0, 23.0));
        let pieces: Vec<_> = rope(hand, anchor, Vec3::y(), SETTLING).collect();
        assert!(
            (pieces[0].head - hand).norm() + (pieces[pieces.len() - 1].tail - anchor).norm() < 1e-4
        );
        assert!(pieces.iter().all(|it| (it.head.y - 2.0).abs() < 1e-4));
    }

    #[test]
    fn streaks_stay_where_they_are_in_the_world_and_out_of_the_way_ahead() {
        let [before, after] =
            [0.0, 0.3].map(|z| streaks(motion(Vec3::z() * z), 1.0).collect::<Vec<_>>());
        let seen = before.iter().zip(&after).filter(|(a, b)| a.opacity > 0.0 && b.opacity > 0.0);
        let stayed: Vec<_> = seen.filter(|(a, b)| (a.head - b.head).norm() < 1e-3).collect();
        assert!(stayed.len() > MAX_LINES / 2, "{}", stayed.len());
        assert!(stayed.iter().all(|(it, _)| it.head.xy().norm() > 1.0));
        assert_eq!(streaks(motion(Vec3::zeros()), 0.0).count(), 0);
    }
}
