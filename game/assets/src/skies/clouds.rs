//! Storybook clouds, from the side and from above.

use super::picture::*;

/// From a cloud's shaded belly to its sunlit top.
const TONES: [u32; 4] = [0xb890c0, 0xe8b0bc, 0xffd8c8, 0xfff4e4];

/// A ball of cloud in two flat tones, cut off at `floor`. `tone` is that of its lit side.
fn puff(picture: &mut Picture, centre: Point, radius: f32, floor: f32, tone: f32, tones: &[u32]) {
    picture.spot(centre, radius, |at| {
        let shaded = (at - Point::new(-0.16, -0.22)).norm() > 0.98;
        let colour = ramp(tones, tone - 0.16 * f32::from(shaded) - 0.1 * at.y);
        (colour, f32::from(at.norm() < 1.0 && centre.y + at.y * radius < floor))
    });
}

/// Flat-bottomed clouds, in rows of two: tall, long, twin and low.
pub fn clouds() -> Picture {
    let shapes = [
        (3, [-0.1, 0.1], 1.0),
        (5, [-0.5, -0.3], 0.75),
        (8, [-0.55, 0.7], 0.9),
        (13, [0.2, 0.6], 0.55),
    ];
    Picture::atlas(2, &shapes.map(|(seed, crests, height)| cloud(seed, crests, height)))
}

/// `crests` are where the cloud is tallest, from -1 at its left to 1 at its right.
fn cloud(seed: u64, crests: [f32; 2], height: f32) -> Picture {
    const FLOOR: f32 = 226.0;
    let (mut picture, mut rng) = (Picture::new(640, 256), Rng::with_seed(seed));
    for (count, size, lift, tone) in
        [(6, 74.0, 74.0, 0.95), (9, 56.0, 32.0, 0.78), (14, 38.0, 4.0, 0.55)]
    {
        let half_width = 290.0 - 2.0 * lift - size * 0.4;
        for index in 0..count {
            let across = 2.0 * (index as f32 + rng.f32() * 0.6 + 0.2) / count as f32 - 1.0;
            let from_crest = (across - crests[0]).abs().min((across - crests[1]).abs());
            let swell = 0.5 + (1.1 * height - 0.45) * ease(0.8, 0.0, from_crest);
            let radius = size * swell * between(&mut rng, 0.85, 1.1);
            let centre =
                Point::new(320.0 + across * half_width, FLOOR - lift * swell - radius * 0.3);
            puff(&mut picture, centre, radius, FLOOR, tone, &TONES);
        }
    }
    picture
}

/// Islands of cloud seen from above. It tiles on every side.
pub fn cloud_sea() -> Picture {
    const DEEP_TONES: [u32; 4] = [0x7468ac, 0x9c80bc, 0xcc9cc0, 0xf4c8c4];
    let mut picture = Picture::new(1024, 1024).wrapping([true, true]);
    let mut rng = Rng::with_seed(2);
    let islands: Vec<_> = (0..16)
        .map(|cell| {
            let corner =
                Point::new((cell % 4) as f32 + 0.5 * (cell / 4 % 2) as f32, (cell / 4) as f32);
            let centre = (corner + Point::new(rng.f32(), rng.f32()) * 0.7) * 256.0;
            (centre, between(&mut rng, 0.5, 1.25))
        })
        .collect();
    for (count, reach, size, tone) in
        [(16, 112.0, 44.0, 0.3), (9, 66.0, 38.0, 0.6), (4, 28.0, 32.0, 0.92)]
    {
        for &(island, scale) in &islands {
            for _ in 0..count {
                let angle = rng.f32() * std::f32::consts::TAU;
                let out = Point::new(angle.cos() * 1.15, angle.sin() * 0.8) * rng.f32().sqrt();
                let radius = size * scale * between(&mut rng, 0.6, 1.15);
                let centre = island + out * reach * scale;
                puff(&mut picture, centre, radius, f32::MAX, tone, &DEEP_TONES);
            }
        }
    }
    picture
}
