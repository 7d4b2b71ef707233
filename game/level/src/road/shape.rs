//! A road's facets.

use crate::mesh::{Facets, Paint, Vec3};
use fyrox::core::color::Color;

/// About how many metres apart the cross-sections are.
const STEP: f32 = 1.6;
/// The width of the lines along the edges, in metres.
const LINE: f32 = 0.18;
/// One band in so many has an arrow.
const ARROW_EVERY: usize = 5;
const FACETS_PER_BAND: u64 = 26;

/// A place on the middle of the road's top.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Station {
    pub at: Vec3,
    pub up: Vec3,
    pub half_width: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct RoadShape {
    pub points: Vec<Station>,
    pub sides: f32,
    pub thickness: f32,
    /// Of the top, the lines and the sides.
    pub colours: [Color; 3],
}

impl RoadShape {
    pub fn rough_facets(&self) -> u64 {
        let bands = self.points.windows(2).map(|pair| bands_between(pair[0], pair[1]) as u64);
        bands.fold(0, u64::saturating_add).saturating_mul(FACETS_PER_BAND)
    }

    pub fn facets(&self) -> Facets {
        let stations = self.stations();
        let sections: Vec<_> =
            stations.iter().map(|&(it, ahead)| self.section(it, ahead)).collect();
        let (Some(first), Some(last)) = (sections.first(), sections.last()) else {
            return Facets::default();
        };
        let [top, line, side] = self.colours.map(Paint::from);
        let (top, line, side) = (top.glowing(0.32), line.glowing(0.8), side.glowing(0.3));
        let mut road = Facets::default();
        for (index, pair) in sections.windows(2).enumerate() {
            let (near, far) = (&pair[0], &pair[1]);
            // Bands that pass by show speed.
            let is_dark = index % 2 == 1;
            let top = if is_dark { top.mixed(side, 0.14) } else { top };
            let kerb = if is_dark { side } else { top.mixed(line, 0.5) };
            let slope = top.mixed(side, 0.4);
            let paints = [line, kerb, slope, top, slope, kerb, line, side, side.shaded(0.7), side];
            let mut band = Facets::default();
            for (this, paint) in paints.into_iter().enumerate() {
                let next = (this + 1) % near.len();
                let quad = [near[this], far[this], far[next], near[next]];
                band.add(match paint == top && index % ARROW_EVERY == 2 {
                    true => with_arrow(quad, top, top.mixed(side, 0.75)),
                    false => Facets::polygon(&quad, paint),
                });
            }
            // A road may pass any way up, so it has no night.
            road.add(band.each(|facet| facet.up = Vec3::zeros()));
        }
        road.add(end_cap(first, side));
        let mut reversed = *last;
        reversed.reverse();
        reversed.rotate_left(2);
        road.add(end_cap(&reversed, side));
        road
    }

    /// Each with the way that the road leads. The curve is a cubic Hermite spline.
    fn stations(&self) -> Vec<(Station, Vec3)> {
        let points = &self.points;
        let way = |from: usize, to: usize| (points[to].at - points[from].at).try_normalize(0.0);
        let heading = |index: usize| {
            let before = way(index.saturating_sub(1), index).unwrap_or_default();
            let after = way(index, (index + 1).min(points.len() - 1)).unwrap_or_default();
            (before + after).try_normalize(1e-3).unwrap_or(after)
        };
        let mut stations = Vec::new();
        for (index, pair) in points.windows(2).enumerate() {
            let (a, b, bands) = (pair[0], pair[1], bands_between(pair[0], pair[1]));
            let chord = b.at - a.at;
            let [start, end] = [index, index + 1].map(|it| heading(it) * chord.norm());
            let (square, cube) = (3.0 * chord - 2.0 * start - end, start + end - 2.0 * chord);
            for band in usize::from(index > 0)..=bands {
                let t = band as f32 / bands as f32;
                let at = a.at + (start + (square + cube * t) * t) * t;
                let ahead = start + (2.0 * square + 3.0 * cube * t) * t;
                let half_width = a.half_width + (b.half_width - a.half_width) * t;
                stations.push((Station { at, up: a.up.lerp(&b.up, t), half_width }, ahead));
            }
        }
        stations
    }

    /// Across the top from the right edge to the left, and back underneath.
    fn section(&self, Station { at, up, half_width: half }: Station, ahead: Vec3) -> [Vec3; 10] {
        let left = up.cross(&ahead).try_normalize(1e-4).unwrap_or_else(Vec3::x);
        let up = ahead.cross(&left).try_normalize(1e-4).unwrap_or(up);
        let (rise, rim) = (self.sides, half + 2.0 * self.sides);
        let top = [(rim + LINE, rise), (rim, rise), (half + 1.2 * rise, 0.35 * rise), (half, 0.0)];
        let [a, b, c, d] = top.map(|(x, y)| (-x, y));
        let [h, g, f, e] = top;
        let (i, j) = ((0.7 * half, -self.thickness), (-0.7 * half, -self.thickness));
        [a, b, c, d, e, f, g, h, i, j].map(|(x, y)| at + left * x + up * y)
    }
}

fn bands_between(a: Station, b: Station) -> usize {
    (((b.at - a.at).norm() / STEP).round() as usize).max(1)
}

/// A quad of the top, cut so that part of it is an arrowhead that points ahead.
fn with_arrow(
    [near_right, far_right, far_left, near_left]: [Vec3; 4],
    top: Paint,
    arrow: Paint,
) -> Facets {
    let tip = far_right.lerp(&far_left, 0.5);
    let [right, left] = [0.35, 0.65].map(|share| near_right.lerp(&near_left, share));
    Facets::from_iter([
        Facets::polygon(&[near_right, far_right, tip, right], top),
        Facets::polygon(&[right, tip, left], arrow),
        Facets::polygon(&[left, tip, far_left, near_left], top),
    ])
}

fn end_cap(section: &[Vec3; 10], paint: Paint) -> Facets {
    let parts: [&[usize]; 3] = [&[9, 0, 1, 2, 3], &[9, 3, 4, 8], &[8, 4, 5, 6, 7]];
    let part = |corners: &[usize]| Vec::from_iter(corners.iter().map(|&index| section[index]));
    parts.into_iter().map(|corners| Facets::polygon(&part(corners), paint)).collect()
}
