//! The ground and the sea: how high each place is, and what colour.

use super::{Pattern, craters::Craters, params::Params};
use crate::mesh::{Facet, Facets, Paint, Vec3, ease, math::noise};
use fastnoise_lite::FastNoiseLite;
use fyrox::fxhash::FxHashMap;

/// The sea is only this deep, in metres, so that it is waded through and hides nothing.
const SEA_DEPTH: f32 = 0.55;
/// Ground lower than this is beach.
const BEACH: f32 = 0.22;
/// Ground steeper than this, in degrees, is bare rock.
pub(super) const CLIFF: f32 = 36.0;
/// Half the width of the strip along the trail where the ground is gentle and nothing stands.
pub(super) const TRAIL_MARGIN: f32 = 1.9;

/// Smooth noise from about -1 to 1, with features of a given width.
pub(super) struct Noise(FastNoiseLite);

impl Noise {
    pub fn new(seed: u32, layer: u32, width: f32, octaves: i32) -> Self {
        let seed = seed.wrapping_mul(31).wrapping_add(layer * 7) as i32;
        let mut noise = noise(seed, width, octaves);
        noise.set_fractal_gain(Some(0.35));
        Self(noise)
    }

    pub fn at(&self, point: Vec3) -> f32 {
        self.0.get_noise_3d(point.x, point.y, point.z)
    }
}

pub(super) struct Terrain<'a> {
    pub params: &'a Params,
    land: Noise,
    patches: Noise,
    craters: Craters,
}

impl<'a> Terrain<'a> {
    pub fn new(params: &'a Params) -> Self {
        let size = params.shape.size();
        Self {
            params,
            land: Noise::new(params.seed, 0, size * 1.35, 3),
            patches: Noise::new(params.seed, 1, size * 0.4, 2),
            craters: Craters::over(params),
        }
    }

    /// The height of the ground over a point of the bare shape.
    pub fn height(&self, base: Vec3) -> f32 {
        let params = self.params;
        // The noise seldom leaves ±0.7, and is spread about evenly inside that.
        let coast = 0.7 * (2.0 * params.sea - 1.0);
        let inland = (self.land.at(base) - coast) / (0.7 - coast).max(0.35);
        let rolling = 0.72 * inland;
        let mesa = 0.28 * ease(0.44, 0.54, inland);
        let floor = if params.sea > 0.0 { -SEA_DEPTH } else { 0.0 };
        let natural = (params.relief * (rolling + mesa).min(1.0)).max(floor);
        let cratered = natural + self.craters.rise(base);
        let natural = if params.sea > 0.0 { cratered.max(floor) } else { cratered };
        let Some(trail) = params.trail else {
            return self.levelled(base, natural);
        };
        let off_trail = trail.distance(base) / TRAIL_MARGIN;
        let gentle = (params.relief * rolling * 0.6).max(floor);
        let height = self.levelled(base, gentle + (natural - gentle) * ease(0.6, 2.6, off_trail));
        let dry_height = 0.6 * BEACH;
        height + (dry_height - height).max(0.0) * ease(1.7, 0.5, off_trail)
    }

    /// Brings the ground to the clearings. Where two overlap, each keeps its own middle.
    fn levelled(&self, base: Vec3, natural: f32) -> f32 {
        let (mut sum, mut weights, mut strongest) = (0.0, 0.0, 0.0f32);
        for clearing in &self.params.clearings {
            let Some(level) = clearing.height else { continue };
            // A wider bank for a greater rise keeps it walkable.
            let bank = 2.5 + 2.0 * (level - natural).abs();
            let outside = ((base - clearing.base).norm() - clearing.radius).max(0.0);
            let share = ease(bank, 0.0, outside);
            let weight = share / (outside * outside.sqrt() + 1e-4);
            sum += level * weight;
            weights += weight;
            strongest = strongest.max(share);
        }
        if weights > 0.0 { natural + (sum / weights - natural) * strongest } else { natural }
    }

    /// The painted ground.
    pub fn ground(&self) -> Facets {
        let Params { shape, detail, seed, pattern, palette, glow, .. } = *self.params;
        let jitter = 0.26 * shape.facet_width(detail).min(shape.radius / 2.0);
        // Six facets meet at each corner, and its height is the costly part.
        let mut raised = FxHashMap::default();
        let raise = |point: Vec3| {
            let key = [point.x, point.y, point.z].map(f32::to_bits);
            let height = || self.height(shape.at_height(point, 0.0));
            shape.at_height(point, *raised.entry(key).or_insert_with(height))
        };
        let lattice = shape.lattice(detail).roughened(seed as i32, jitter);
        let ground = lattice.warped(raise).each(|facet| {
            facet.up = shape.up(facet.centre());
            facet.paints = [self.paint(facet); 3];
        });
        let painted = match pattern {
            Pattern::Natural => ground.mottled(seed.into(), 0.04),
            _ => pattern.apply(ground, shape, palette).mottled(seed.into(), 0.015),
        };
        painted.glowing(glow)
    }

    fn paint(&self, facet: &Facet) -> Paint {
        let Params { shape, palette, relief, trail, .. } = *self.params;
        let height = self.height_of(facet);
        let patch = self.patches.at(facet.centre());
        if slope(facet) > CLIFF {
            return palette.cliff.shaded(1.0 + 0.12 * patch);
        }
        if self.is_beach(facet) {
            return palette.shore;
        }
        let upland = ease(0.2, 0.75, height / relief.max(0.01) + 0.22 * patch);
        let grass = palette.lowland.mixed(palette.highland, upland);
        let sunny = grass.mixed(palette.shore, 0.3 * ease(0.1, -0.6, patch) * (1.0 - upland));
        let base = shape.at_height(facet.centre(), 0.0);
        let dusty = self.craters.tint(base, sunny, palette);
        let is_on_trail = trail.is_some_and(|it| it.distance(facet.centre()) < TRAIL_MARGIN * 0.55);
        if is_on_trail { dusty.mixed(palette.shore, 0.3) } else { dusty }
    }

    /// The mean height of a facet's corners. Its centre is lower, on a coarse planet by a lot.
    fn height_of(&self, facet: &Facet) -> f32 {
        let heights = facet.corners.map(|corner| self.params.shape.height(corner));
        heights.iter().sum::<f32>() / 3.0
    }

    pub fn is_beach(&self, facet: &Facet) -> bool {
        self.params.sea > 0.0 && self.height_of(facet) < BEACH
    }

    /// Water over every facet of the ground that dips below sea level: pale where it is shallow.
    pub fn sea(&self, ground: &Facets) -> Facets {
        let Params { shape, palette, seed, sea, .. } = *self.params;
        let foam = palette.sea.mixed(Paint::hex(0xffffff), 0.6).glowing(0.4);
        let deep = palette.sea.glowing(0.16);
        let is_wet =
            |facet: &&Facet| sea > 0.0 && facet.corners.iter().any(|&c| shape.height(c) < -0.01);
        let water = ground.0.iter().filter(is_wet).map(|bed| Facet {
            corners: bed.corners.map(|corner| {
                let ripple = 0.07 * self.patches.at(corner * 9.0);
                shape.at_height(corner, ripple - 0.02)
            }),
            paints: bed.corners.map(|corner| {
                foam.mixed(deep, 0.25 - shape.height(corner) / SEA_DEPTH * 0.75).glossy(0.75)
            }),
            up: bed.up,
        });
        Facets(water.collect()).mottled(seed.into(), 0.04)
    }
}

/// How steep a facet of the ground is, in degrees.
pub(super) fn slope(facet: &Facet) -> f32 {
    facet.normal().angle(&facet.up).to_degrees()
}
