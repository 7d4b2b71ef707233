//! Ranges of faceted mountains and wooded hills. Each tiles end to end, and stands in mist.

use super::picture::*;

struct MountainRange {
    seed: u64,
    /// Peaks in each row, from the back row to the front.
    rows: [usize; 3],
    /// Half a peak's width, over its height.
    spread: f32,
    /// From deep shade to full sun.
    rock: [u32; 3],
    snow: Option<[u32; 3]>,
    trees: Option<[u32; 2]>,
    mist: u32,
}

pub fn mountains() -> Picture {
    paint(&MountainRange {
        seed: 4,
        rows: [5, 8, 11],
        spread: 0.95,
        rock: [0x5c5ca4, 0x8070b0, 0xc48cac],
        snow: Some([0xb4acdc, 0xe4cce4, 0xfff0e0]),
        trees: None,
        mist: 0xe0a8ac,
    })
}

pub fn ridge() -> Picture {
    paint(&MountainRange {
        seed: 12,
        rows: [5, 7, 9],
        spread: 1.25,
        rock: [0x4c549c, 0x6868ac, 0xac84b0],
        snow: None,
        trees: None,
        mist: 0xb890b4,
    })
}

pub fn hills() -> Picture {
    paint(&MountainRange {
        seed: 21,
        rows: [4, 5, 6],
        spread: 1.7,
        rock: [0x2c4c7c, 0x387488, 0x68a490],
        snow: None,
        trees: Some([0x204068, 0x3c8080]),
        mist: 0x8878b0,
    })
}

fn paint(range: &MountainRange) -> Picture {
    let mut picture = Picture::new(2048, 512).wrapping([true, false]);
    let (size, mut rng) = (picture.size(), Rng::with_seed(range.seed));
    for (row, &peaks) in range.rows.iter().enumerate() {
        for peak in 0..peaks {
            let along =
                (peak as f32 + between(&mut rng, 0.15, 0.85) + 0.4 * row as f32) / peaks as f32;
            let down = 0.08 + 0.17 * row as f32 + between(&mut rng, 0.0, 0.24);
            let summit = Point::new(along * size.x, down * size.y);
            mountain(&mut picture, range, summit, &mut rng);
        }
        picture.fog(rgb(range.mist), |down| (0.08 + 0.3 * ease(0.3, 0.9, down), 1.0));
    }
    picture.fog(rgb(range.mist), |down| (ease(0.55, 1.0, down), ease(0.99, 0.7, down)));
    picture
}

/// A cone of facets: rings of points, wider and lower in turn, stitched with triangles.
fn mountain(picture: &mut Picture, range: &MountainRange, summit: Point, rng: &mut Rng) {
    const RINGS: usize = 6;
    let height = picture.size().y * 1.05 - summit.y;
    let (step, spread) = (height / RINGS as f32, range.spread * between(rng, 0.85, 1.15));
    let mut upper = vec![summit];
    let mut trees = Vec::new();
    for ring in 1..=RINGS {
        let lower: Vec<_> = (0..=ring + 1)
            .map(|index| {
                let across = 2.0 * index as f32 / (ring + 1) as f32 - 1.0;
                let jitter = Point::new(between(rng, -0.3, 0.3), between(rng, -0.25, 0.25));
                let bulge = 0.25 * (1.0 - across * across);
                summit
                    + (Point::new(across * ring as f32 * spread, ring as f32 + bulge) + jitter)
                        * step
            })
            .collect();
        for corners in stitch(&upper, &lower) {
            let middle = (corners[0] + corners[1] + corners[2]) / 3.0;
            let across = (middle.x - summit.x) / ((middle.y - summit.y) * spread);
            let sun = 0.5 - 0.3 * across.signum() - 0.1 * across + between(rng, -0.17, 0.17);
            let snow = range
                .snow
                .filter(|_| middle.y < summit.y * 0.55 + 150.0 + between(rng, -25.0, 25.0));
            let colour = ramp(&snow.unwrap_or(range.rock), sun);
            picture.triangle(corners, |_| colour);
        }
        for edge in [[upper[0], lower[0]], [upper[upper.len() - 1], lower[ring + 1]]] {
            let count = rng.usize(0..5);
            trees.extend((0..count).map(|_| {
                edge[0].lerp(&edge[1], rng.f32()) + Point::y() * (4.0 + 50.0 * rng.f32().powi(3))
            }));
        }
        upper = lower;
    }
    if let Some(colours) = range.trees {
        for foot in trees {
            pine(picture, foot, between(rng, 20.0, 38.0), colours);
        }
    }
}

/// The triangles between two rows of points, the lower of which is the longer.
fn stitch(upper: &[Point], lower: &[Point]) -> Vec<[Point; 3]> {
    let last = upper.len() - 1;
    let standing = (0..lower.len() - 1).map(|i| [upper[i.min(last)], lower[i], lower[i + 1]]);
    let hanging = (0..last).map(|i| [upper[i], upper[i + 1], lower[i + 1]]);
    standing.chain(hanging).collect()
}

fn pine(picture: &mut Picture, foot: Point, height: f32, [shade, sun]: [u32; 2]) {
    for (base, top, width) in [(0.0, 0.7, 0.3), (0.35, 1.0, 0.22)] {
        let at = |x: f32, up: f32| foot + Point::new(x, -up) * height;
        picture.triangle([at(-width, base), at(0.0, top), at(width, base)], |point| {
            rgb(if point.x < foot.x { sun } else { shade })
        });
    }
}
