//! Bowls with raised rims, shallow enough to walk out of.

use super::params::{Palette, Params};
use crate::mesh::{Paint, Vec3, between, ease};
use fastrand::Rng;

/// The depth of a bowl and the height of its rim, as shares of its radius.
const DEPTH: f32 = 0.2;
const RIM: f32 = 0.12;
/// The rim has fallen to the plain at this many radii.
const RIM_END: f32 = 1.45;

struct Crater {
    centre: Vec3,
    radius: f32,
}

/// No bowl overlaps another, so that no slope is doubled.
pub(super) struct Craters(Vec<Crater>);

impl Craters {
    pub fn over(params: &Params) -> Self {
        let mut craters: Vec<Crater> = Vec::new();
        if params.craters == 0 {
            return Self(craters);
        }
        let mut random = Rng::with_seed(params.seed.into());
        let mut sites = params.shape.lattice(6).0;
        // `Rng::shuffle` draws a `usize`, which would give other craters on 32 bits.
        for index in 1..sites.len() {
            sites.swap(index, random.u64(..=index as u64) as usize);
        }
        // Any narrower, and the facets could not show a crater.
        let min_radius = 1.4 * params.shape.facet_width(params.detail);
        for site in sites {
            let centre = params.shape.at_height(site.centre(), 0.0);
            let radius =
                (min_radius * between(&mut random, 1.0, 2.0)).min(params.shape.radius / 2.0);
            let is_clear = |it: &Crater| (it.centre - centre).norm() > 1.2 * (it.radius + radius);
            if craters.len() < params.craters as usize && craters.iter().all(is_clear) {
                craters.push(Crater { centre, radius });
            }
        }
        Self(craters)
    }

    /// The radius of each crater that reaches a point, and how many radii away its centre is.
    fn near(&self, base: Vec3) -> impl Iterator<Item = (f32, f32)> {
        let all = self.0.iter().map(move |it| (it.radius, (base - it.centre).norm() / it.radius));
        all.filter(|&(_, out)| out < RIM_END)
    }

    /// What the craters add to the height of the ground over a point of the bare shape.
    pub fn rise(&self, base: Vec3) -> f32 {
        let profile =
            |out: f32| RIM * ease(RIM_END, 1.0, out) - (DEPTH + RIM) * ease(1.0, 0.2, out);
        self.near(base).map(|(radius, out)| radius * profile(out)).sum()
    }

    /// Darkens the floors and pales the rims.
    pub fn tint(&self, base: Vec3, plain: Paint, palette: Palette) -> Paint {
        self.near(base).fold(plain, |paint, (_, out)| {
            let rim = paint.mixed(palette.shore, 0.6 * ease(1.35, 1.0, out));
            rim.mixed(palette.cliff, ease(0.9, 0.65, out))
        })
    }
}
