//! The pictures that set one sky apart from another. Most are pale, so that a sky can tint them.

use super::{
    picture::*,
    space::{BRASS, cell, heading, sparkle},
};
use std::f32::consts::{PI, TAU};

const MIDDLE: Point = Point::new(192.0, 192.0);

/// In rows of four: gear, dial, galaxy, aurora; crescent, whale, birds, rainbow; gem, eclipse,
/// rays, jellyfish.
pub fn emblems() -> Picture {
    let cells = [
        gear, dial, galaxy, aurora, crescent, whale, birds, rainbow, gem, eclipse, rays, jellyfish,
    ];
    Picture::atlas(4, &cells.map(|paint| paint()))
}

/// A picture whose brush is given the distance from the middle, in radii, and the share of a turn.
fn round(brush: impl Fn(f32, f32) -> (u32, f32)) -> Picture {
    let mut picture = cell();
    picture.spot(MIDDLE, 186.0, |at| {
        let (colour, opacity) = brush(at.norm(), at.y.atan2(at.x) / TAU + 0.5);
        (rgb(colour), opacity)
    });
    picture
}

/// 0 on each of `count` spokes, and 1 halfway between two.
fn off_spoke(turn: f32, count: f32) -> f32 {
    2.0 * ((turn * count).fract() - 0.5).abs()
}

fn gear() -> Picture {
    round(|out, turn| {
        let tooth = out < 1.0 && off_spoke(turn, 20.0) < 0.62 - (out - 0.86) * 2.2;
        let spoke = off_spoke(turn, 6.0) * out < 0.085;
        match out {
            ..0.09 => (BRASS, 0.0),
            ..0.24 | 0.7..0.74 => (BRASS, 1.0),
            ..0.7 => (0xd89c58, f32::from(spoke)),
            ..0.87 => (0xe8b068, 1.0),
            _ => (0xe8b068, f32::from(tooth)),
        }
    })
}

fn dial() -> Picture {
    let mut picture = round(|out, turn| {
        let mark = |count: f32, width: f32| off_spoke(turn, count) * out * PI / count < width;
        let is_drawn = match out {
            0.98..1.0 | 0.86..0.872 | 0.62..0.63 | 0.3..0.31 => true,
            0.93..0.98 => mark(60.0, 0.005),
            0.872..0.93 => mark(12.0, 0.012),
            0.31..0.86 => mark(12.0, 0.003),
            _ => false,
        };
        (BRASS, if is_drawn { 1.0 } else { 0.1 * f32::from((0.86..1.0).contains(&out)) })
    });
    for hour in 0..12 {
        let at = MIDDLE + heading(TAU * hour as f32 / 12.0) * 139.0;
        sparkle(&mut picture, at, if hour % 3 == 0 { 17.0 } else { 9.0 }, rgb(BRASS));
    }
    picture
}

fn galaxy() -> Picture {
    let (mut picture, grain, mut rng) = (cell(), noise(4, 1.0, 3), Rng::with_seed(4));
    let density = |at: Point| {
        let arm = (2.0 * at.y.atan2(at.x) - 6.5 * (at.norm() + 0.08).ln()).cos();
        let arms = (0.55 + 0.45 * arm + 0.2 * grain.get_noise_2d(at.x * 5.0, at.y * 5.0)).max(0.0);
        (arms * ease(1.0, 0.1, at.norm()) + ease(0.32, 0.0, at.norm())).min(1.0)
    };
    picture.spot(MIDDLE, 186.0, |at| {
        let depth = 0.5 * density(at) + 0.5 * (density(at) * 6.0).round() / 6.0;
        (ramp(&[0x6c68e0, 0x9c88f0, 0xf0a8e0, 0xfff0d0], depth), depth)
    });
    for _ in 0..260 {
        let at = heading(rng.f32() * TAU) * rng.f32().sqrt();
        if rng.f32() < 1.5 * density(at) {
            picture.glow(MIDDLE + at * 186.0, between(&mut rng, 1.5, 3.5), rgb(0xffffff), 2.0);
        }
    }
    picture
}

fn aurora() -> Picture {
    let (mut picture, folds) = (cell(), noise(6, 1.0, 2));
    for (shift, hem) in [(2.0, 0.25), (0.0, 0.62)] {
        picture.spot(MIDDLE, 188.0, |at| {
            let hem = hem + 0.2 * (at.x * 4.4 + shift).sin() + 0.06 * (at.x * 11.0).sin();
            let pleat = folds.get_noise_2d((at.x * 44.0).floor() * 0.22, shift);
            let rise = (hem - at.y) / (0.85 + 0.3 * pleat);
            let opacity = ease(0.0, 0.04, rise) * ease(1.0, 0.0, rise) * (0.7 + 0.3 * pleat);
            let colour = ramp(&[0xe0fff0, 0x70f0c8, 0x68b0f0, 0xc880f0], rise * 1.4);
            (colour, opacity * ease(1.0, 0.5, at.x.abs()))
        });
    }
    picture
}

fn crescent() -> Picture {
    let mut picture = cell();
    picture.spot(MIDDLE, 186.0, |at| (rgb(0xfff0c8), 0.1 * ease(1.0, 0.55, at.norm())));
    picture.spot(MIDDLE, 130.0, |at| {
        let lit = (at - Point::new(0.36, -0.18)).norm() - 0.9;
        let facet = ((at.y.atan2(at.x) * 2.5).floor() + (lit * 5.0).floor()).rem_euclid(3.0);
        let colour = ramp(&[0xfffae8, 0xffe4b0], facet / 2.0);
        (colour, f32::from(at.norm() < 1.0) * if lit > 0.0 { 1.0 } else { 0.03 })
    });
    picture
}

/// A whale of stars and glass, which swims to the right.
fn whale() -> Picture {
    let back = [(366, 196), (346, 150), (280, 130), (200, 146), (124, 182), (72, 168)];
    let belly = [(358, 214), (322, 244), (262, 256), (190, 246), (112, 216), (62, 186)];
    let point = |(x, y): (i32, i32)| Point::new(x as f32, y as f32);
    let sides = (0..5)
        .flat_map(|i| [[back[i], back[i + 1], belly[i]], [back[i + 1], belly[i + 1], belly[i]]]);
    let fins = [
        [(72, 168), (62, 186), (16, 172)],
        [(72, 168), (58, 176), (48, 116)],
        [(276, 236), (232, 234), (204, 298)],
    ];
    let mut picture = cell();
    for (index, corners) in sides.chain(fins).enumerate() {
        let corners = corners.map(point);
        let tone = ramp(&[0xb8e8ff, 0x6898e8], (index * 7 % 5) as f32 / 4.0);
        picture.triangle(corners, |_| tone);
    }
    picture.fog(rgb(0xffffff), |down| (0.6 * ease(0.55, 0.68, down), 0.6));
    for star in back.into_iter().chain(belly).chain(fins.map(|fin| fin[2])) {
        sparkle(&mut picture, point(star), 8.0, rgb(0xd8f4ff));
    }
    for (star, radius) in
        [((318, 196), 13.0), ((300, 100), 9.0), ((280, 74), 7.0), ((322, 70), 7.0)]
    {
        sparkle(&mut picture, point(star), radius, rgb(0xffffff));
    }
    picture
}

fn birds() -> Picture {
    let (mut picture, mut rng) = (cell(), Rng::with_seed(9));
    for place in -4..=4i32 {
        let behind = place.abs() as f32;
        let at = Point::new(330.0 - 68.0 * behind, 192.0 + 27.0 * place as f32);
        let lift = between(&mut rng, -16.0, 4.0);
        for side in [-1.0, 1.0] {
            let (elbow, tip) = (Point::new(9.0 * side, -8.0), Point::new(25.0 * side, lift));
            let wing = [at + Point::y() * 4.0, at + elbow, at + tip];
            picture.triangle(wing, |_| rgb(if side < 0.0 { 0xffffff } else { 0xe8e0f0 }));
        }
    }
    picture
}

fn rainbow() -> Picture {
    const BANDS: [u32; 5] = [0xb890f8, 0x78c8ff, 0x98f0a8, 0xffe888, 0xff8c90];
    round(|out, turn| {
        let band = BANDS.get(((out - 0.75) * 20.0) as usize).filter(|_| out > 0.75);
        let arch = ease(0.27, 0.12, (turn - 0.25).abs());
        band.map_or((0, 0.0), |&colour| (colour, arch))
    })
}

/// An icosahedron of glass.
fn gem() -> Picture {
    let mut picture = cell();
    let rim = |i: usize| MIDDLE + heading(TAU * i as f32 / 6.0) * 170.0;
    let inner = |i: usize| MIDDLE + heading(TAU * i as f32 / 3.0) * 104.0;
    let sides = (0..3).flat_map(|i| {
        [
            [inner(i), rim(2 * i), rim(2 * i + 1)],
            [inner(i), rim(2 * i + 1), inner(i + 1)],
            [inner(i + 1), rim(2 * i + 1), rim(2 * i + 2)],
        ]
    });
    let faces: Vec<_> = sides.chain([[0, 1, 2].map(inner)]).collect();
    for &face in &faces {
        let toward_light = (face.iter().sum::<Point>() / 3.0 - MIDDLE).dot(&heading(4.0));
        picture.triangle(face, |_| ramp(&[0x7868c0, 0xffffff], 0.5 + toward_light / 260.0));
    }
    picture.fog(rgb(0xffffff), |_| (0.0, 0.6));
    for [a, b, c] in faces {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            picture.line(from, to, 3.0, rgb(0xffffff), 1.0);
        }
    }
    picture
}

fn eclipse() -> Picture {
    let (mut picture, flames) = (cell(), noise(3, 1.0, 2));
    picture.spot(MIDDLE, 188.0, |at| {
        let way = at.normalize() * 2.2;
        let out = (at.norm() - 0.46) / (0.38 + 0.15 * flames.get_noise_2d(way.x, way.y));
        let heat = (1.0 - out).clamp(0.0, 1.0).powi(2);
        let heat = 0.5 * heat + 0.5 * (heat * 5.0).round() / 5.0;
        if out < 0.0 {
            (ramp(&[0x2c1c48, 0x582858], ease(0.25, 0.46, at.norm())), 1.0)
        } else {
            (ramp(&[0xe04868, 0xff9850, 0xfff4d0], heat), 1.4 * heat)
        }
    });
    sparkle(&mut picture, MIDDLE + heading(-0.8) * 88.0, 52.0, rgb(0xffe8b0));
    picture
}

fn rays() -> Picture {
    round(|out, turn| {
        let beam = ease(0.56, 0.44, off_spoke(turn, 14.0));
        (0xffffff, (0.3 + 0.7 * beam.max(ease(0.3, 0.0, out))) * ease(1.0, 0.0, out))
    })
}

fn jellyfish() -> Picture {
    let (mut picture, bell) = (cell(), Point::new(192.0, 130.0));
    picture.glow(bell - Point::y() * 10.0, 116.0, rgb(0xffffff), 0.5);
    for arm in -3..=3i32 {
        let point = |step: i32| {
            let sway = (step as f32 * 0.35 + arm as f32).sin() * step as f32 * 0.6;
            bell + Point::new(arm as f32 * 18.0 + sway, step as f32 * (8.0 - arm.abs() as f32))
        };
        for step in 0..29 {
            let fading = 0.8 * (1.0 - step as f32 / 30.0);
            picture.line(point(step), point(step + 1), 4.0, rgb(0xe0e8ff), fading);
        }
    }
    picture.spot(bell, 84.0, |at| {
        let across = at.x / (1.0 - at.y * at.y).max(0.01).sqrt();
        let hem = 0.04 + 0.12 * (across * PI * 2.5).cos().abs();
        let gore = (across * 2.5).round().rem_euclid(2.0);
        let colour = ramp(&[0xffffff, 0xc8c8f8], 0.6 * gore - 0.4 * at.y);
        (colour, 0.8 * f32::from(at.norm() < 1.0 && at.y < hem))
    });
    picture
}
