//! Stars, nebulae and the orrery's ornaments.

use super::{picture::*, worlds};
use std::f32::consts::TAU;

const STARLIGHT: [u32; 4] = [0xa8d8ff, 0xffffff, 0xffe9b8, 0xffb8c8];
pub const BRASS: u32 = 0xffd48a;

pub fn heading(angle: f32) -> Point {
    Point::new(angle.cos(), angle.sin())
}

/// A four-pointed star with a halo.
pub fn sparkle(picture: &mut Picture, centre: Point, radius: f32, colour: Rgb) {
    picture.glow(centre, radius * 0.9, colour, 0.45);
    picture.spot(centre, radius, |at| {
        let pinch = at.x.abs().powf(0.48) + at.y.abs().powf(0.48);
        let colour = rgb(0xffffff).lerp(&colour, ease(0.4, 0.95, pinch));
        (colour, f32::from(pinch < 1.0))
    });
}

/// One face of a cube of stars.
pub fn stars() -> Picture {
    let mut picture = Picture::new(1024, 1024);
    let (mut rng, crowding) = (Rng::with_seed(1), noise(1, 1.0, 2));
    for _ in 0..4200 {
        let at = Point::new(between(&mut rng, -0.99, 0.99), between(&mut rng, -0.99, 0.99));
        // A face's corners cover less of the sky than its middle, and would look crowded.
        let share = (1.0 + at.norm_squared()).powf(-1.5);
        if rng.f32() > share * (0.55 + 0.6 * crowding.get_noise_2d(at.x, at.y)) {
            continue;
        }
        let (centre, colour) = (at.add_scalar(1.0) * 512.0, ramp(&STARLIGHT, rng.f32()));
        let bright = rng.f32().powi(4);
        picture.glow(centre, 5.0 * bright + 0.1, colour, 0.25);
        picture.spot(centre, 0.65 + 0.9 * bright, |at| {
            (colour, f32::from(at.norm() < 1.0) * (0.3 + 0.7 * bright.powf(0.35)))
        });
    }
    picture
}

/// Four nebulae, each built up of washes like a watercolour.
pub fn nebulae() -> Picture {
    let palettes = [
        [0x5a3a9c, 0xa04aa8, 0xf0709c, 0xffc49c],
        [0x2c4c9c, 0x2a84b0, 0x48c4bc, 0xc4f8d4],
        [0x44389c, 0x6c54cc, 0xa884ec, 0xf4c8f8],
        [0x6c3888, 0xbc5480, 0xf08c68, 0xffdc94],
    ];
    Picture::atlas(2, &[0, 1, 2, 3].map(|n| nebula(n as i32 + 10, &palettes[n])))
}

fn nebula(seed: i32, palette: &[u32]) -> Picture {
    const WASHES: usize = 7;
    let mut picture = Picture::new(512, 512);
    let (swirl, grain) = (noise(seed, 1.0, 2), noise(seed + 50, 1.0, 4));
    picture.spot(Point::repeat(256.0), 256.0, |at| {
        let push = |shift: f32| swirl.get_noise_2d(at.x * 0.8 + shift, at.y * 0.8);
        let bent = at + Point::new(push(0.0), push(9.0)) * 0.22;
        let body = 1.0 - Point::new(bent.x, bent.y * 1.45).norm();
        let density = (body + 0.3 * grain.get_noise_2d(bent.x * 1.5, bent.y * 2.2) + 0.08)
            * ease(0.98, 0.7, at.norm());
        let washes: f32 = (0..WASHES)
            .map(|wash| (wash as f32 + 0.5) / WASHES as f32)
            .map(|edge| ease(edge - 0.016, edge + 0.016, density))
            .sum();
        let depth = 0.5 * washes / WASHES as f32 + 0.5 * density.clamp(0.0, 1.0);
        (ramp(palette, depth), 0.8 * depth.powf(1.15))
    });
    picture
}

/// A length of a brass ring, graduated like an instrument's. It tiles end to end.
pub fn orbit() -> Picture {
    let mut picture = Picture::new(512, 16).wrapping([true, false]);
    picture.paint(Point::new(0.0, 7.2), Point::new(512.0, 8.8), |_| (rgb(BRASS), 1.0));
    for mark in 0..16 {
        let x = 16.0 + 32.0 * mark as f32;
        let reach = if mark % 4 == 0 { 5.5 } else { 2.5 };
        let (top, bottom) = (Point::new(x, 8.0 - reach), Point::new(x, 8.0 + reach));
        picture.line(top, bottom, 1.5, rgb(BRASS), 1.0);
    }
    picture
}

/// In rows of four: a sparkle, dust, a comet, the sun; two constellations and two rocks.
pub fn ornaments() -> Picture {
    let heron = [
        (50, 70),
        (100, 52),
        (128, 104),
        (104, 170),
        (186, 214),
        (286, 196),
        (330, 262),
        (214, 280),
        (186, 214),
        (160, 330),
    ];
    let ship = [
        (196, 40),
        (290, 210),
        (186, 232),
        (196, 40),
        (92, 196),
        (186, 232),
        (184, 272),
        (330, 262),
        (268, 336),
        (112, 340),
        (48, 278),
        (184, 272),
    ];
    let mut star = cell();
    sparkle(&mut star, Point::repeat(192.0), 180.0, rgb(0xffffff));
    let cells = [
        star,
        dust(),
        comet(),
        sun(),
        constellation(&heron),
        constellation(&ship),
        worlds::rock(cell(), 3),
        worlds::rock(cell(), 8),
    ];
    Picture::atlas(4, &cells)
}

pub fn cell() -> Picture {
    Picture::new(384, 384)
}

fn dust() -> Picture {
    let (mut picture, mut rng) = (cell(), Rng::with_seed(5));
    for _ in 0..26 {
        let along = between(&mut rng, -160.0, 160.0);
        let across = between(&mut rng, -1.0, 1.0) * (170.0 - along.abs()) * 0.6;
        let centre = Point::new(along, across + 40.0 * (along / 70.0).sin()).add_scalar(192.0);
        let colour = ramp(&[0xffd48a, 0xffb0c0, 0xb0f0f0], rng.f32());
        let radius = 2.0 + 4.5 * rng.f32().powi(3);
        picture.glow(centre, radius * 3.5, colour, 0.3);
        picture.spot(centre, radius, |at| {
            (colour, 0.9 * f32::from(at.x.abs() * 1.3 + at.y.abs() < 1.0))
        });
    }
    picture
}

fn comet() -> Picture {
    let (mut picture, head) = (cell(), Point::new(340.0, 192.0));
    picture.paint(Point::zeros(), Point::new(head.x, 384.0), |point| {
        let behind = (head.x - point.x) / 330.0;
        let off = (point.y - head.y - 46.0 * behind * behind) / (5.0 + 34.0 * behind);
        let streaks = 0.55 * f32::from(off.abs() < 0.3) + 0.3 * f32::from(off.abs() < 1.0);
        let colour = ramp(&[0xffffff, 0x9cf0f0, 0x9c8cf8], behind * 1.3);
        (colour, streaks * (1.0 - behind).max(0.0).powf(1.6))
    });
    sparkle(&mut picture, head, 36.0, rgb(0xc8fcff));
    picture
}

fn sun() -> Picture {
    let (mut picture, centre) = (cell(), Point::repeat(192.0));
    picture.glow(centre, 190.0, rgb(0xffa870), 1.0);
    for ray in 0..16 {
        let angle = TAU * ray as f32 / 16.0;
        let reach = if ray % 2 == 0 { 132.0 } else { 104.0 };
        let corners = [(-0.13, 72.0), (0.0, reach), (0.13, 72.0)];
        let corners = corners.map(|(off, out)| centre + heading(angle + off) * out);
        picture.triangle(corners, |_| rgb(0xffd890));
    }
    for facet in 0..16 {
        let rim = |step: f32, out| centre + heading(TAU * (facet as f32 + step) / 16.0) * out;
        picture.triangle([centre, rim(0.0, 64.0), rim(1.0, 64.0)], |_| rgb(0xffecb4));
    }
    picture.spot(centre, 52.0, |at| (rgb(0xfffcec), f32::from(at.norm() < 1.0)));
    picture
}

fn constellation(stars: &[(i32, i32)]) -> Picture {
    let mut picture = cell();
    let stars: Vec<_> = stars.iter().map(|&(x, y)| Point::new(x as f32, y as f32)).collect();
    for pair in stars.windows(2) {
        let clear = (pair[1] - pair[0]).normalize() * 13.0;
        picture.line(pair[0] + clear, pair[1] - clear, 1.6, rgb(0xc4d4ff), 0.3);
    }
    for (index, &star) in stars.iter().enumerate() {
        let radius = if index % 3 == 0 { 15.0 } else { 10.0 };
        sparkle(&mut picture, star, radius, rgb(0xd8e8ff));
    }
    picture
}
