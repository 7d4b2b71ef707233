//! Scatters trees, rocks, crystals, plants, clouds and the trail's props over a planet.

use super::{
    params::Params,
    sweets,
    terrain::{CLIFF, Noise, TRAIL_MARGIN, Terrain, slope},
    trail::Footpath,
};
use crate::mesh::{Facet, Facets, LAMPLIGHT, Paint, Vec3, between, ease, nature};
use fastrand::Rng;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::TAU;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A planet with no room left stops looking after this many tries for each thing.
const TRIES: u32 = 12;
const STONE_SPACING: f32 = 0.95;
const LANTERN_SPACING: f32 = 8.0;
/// How many metres these keep from a clearing.
const LANTERN_MARGIN: f32 = 0.3;
const CLOUD_MARGIN: f32 = 3.0;

/// What grows on a [`Planet`](super::Planet).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "c81f5a27-3e94-4d06-b7a8-62d0e9f4c153")]
pub enum Scenery {
    /// Trees, boulders, grass and flowers.
    #[default]
    Woods,
    /// Lollipops, gumdrops and sprinkles.
    Sweets,
}

/// Each kind draws its own random numbers, so that more of one does not reshuffle the others.
#[derive(Clone, Copy)]
enum Kind {
    Stone,
    Tree,
    Crystal,
    Rock,
    Plant,
    Cloud,
}

/// Something solid that has been placed.
struct Obstacle {
    at: Vec3,
    radius: f32,
    /// The light that the object casts on the ground round it. Without one, it casts shade.
    light: Option<Paint>,
    /// Where it stands now, unless it is left out.
    shown_at: Option<Vec3>,
}

/// A point of the ground that a thing might stand on.
struct Site<'a> {
    at: Vec3,
    facet: &'a Facet,
    random: Rng,
}

/// Places are chosen on the planet as it was when it was first scattered, so that they do not depend
/// on what has been built since. Each thing is then raised to the ground as it is now, or left out
/// if it is in a clearing.
pub(super) struct Scatter<'a> {
    params: &'a Params,
    terrain: &'a Terrain<'a>,
    ground: &'a Facets,
    terrain_now: &'a Terrain<'a>,
    /// With those that are left out, which still keep others away.
    obstacles: Vec<Obstacle>,
    solid: Facets,
    decoration: Facets,
}

impl<'a> Scatter<'a> {
    /// Returns the ground with all that is solid on it, and then what can be walked through.
    pub fn over(terrain_now: &Terrain, ground_now: &Facets) -> (Facets, Facets) {
        let params = &terrain_now.params.for_scatter();
        let terrain = &Terrain::new(params);
        let is_same_ground =
            params.levelled_clearings().eq(terrain_now.params.levelled_clearings());
        let old_ground = (!is_same_ground).then(|| terrain.ground());
        let mut scatter = Scatter {
            params,
            terrain,
            ground: old_ground.as_ref().unwrap_or(ground_now),
            terrain_now,
            obstacles: Vec::new(),
            solid: Facets::default(),
            decoration: Facets::default(),
        };
        if let Some(trail) = params.trail {
            scatter.add_stones(trail);
            scatter.add_lanterns(trail);
        }
        let [trees, rocks, crystals, plants, clouds] = params.counts;
        scatter.add_trees(trees);
        scatter.add_crystals(crystals);
        scatter.add_rocks(rocks);
        scatter.add_plants(plants);
        scatter.add_clouds(clouds);
        let mut solid = scatter.bake_light(ground_now.clone());
        solid.add(scatter.solid);
        (solid, scatter.decoration)
    }

    fn random(&self, kind: Kind) -> Rng {
        Rng::with_seed(u64::from(self.params.seed) << 8 | kind as u64)
    }

    /// Offers sites to `place` until it has taken `count` of them.
    fn scatter(&mut self, kind: Kind, count: u32, mut place: impl FnMut(&mut Self, Site) -> bool) {
        let mut seeds = self.random(kind);
        let ground = self.ground;
        let mut wanted = count;
        for _ in 0..count * TRIES {
            let mut random = seeds.fork();
            let facet = &ground.0[random.u32(..ground.0.len() as u32) as usize];
            let [a, b, c] = facet.corners;
            let at = a.lerp(&b.lerp(&c, random.f32()), random.f32().sqrt());
            wanted -= u32::from(place(self, Site { at, facet, random }));
            if wanted == 0 {
                break;
            }
        }
    }

    /// Where a point of the ground is now.
    fn raised(&self, at: Vec3) -> Vec3 {
        if self.params.levelled_clearings().eq(self.terrain_now.params.levelled_clearings()) {
            return at;
        }
        let base = self.params.shape.at_height(at, 0.0);
        at + self.params.shape.up(base)
            * (self.terrain_now.height(base) - self.terrain.height(base))
    }

    /// Adds a solid model, unless a clearing is now within `margin` of it.
    fn add_solid(&mut self, model: Facets, up: Vec3, margin: f32, mut obstacle: Obstacle) {
        if !self.terrain_now.params.in_clearing(obstacle.at, margin) {
            let at = self.raised(obstacle.at);
            self.solid.add(model.planted(at, up));
            obstacle.shown_at = Some(at);
        }
        self.obstacles.push(obstacle);
    }

    fn on_trail(&self, at: Vec3, half_width: f32) -> bool {
        self.params.trail.is_some_and(|trail| trail.distance(at) < half_width)
    }

    /// Stands a solid model on a site, unless it would be in the way of something.
    fn place_solid(
        &mut self,
        mut site: Site,
        radius: f32,
        light: Option<Paint>,
        model: impl FnOnce(&mut Rng) -> Facets,
    ) -> bool {
        let at = site.at;
        let overlaps = |other: &Obstacle| (other.at - at).norm() < other.radius + radius;
        if slope(site.facet) > CLIFF
            || self.params.in_clearing(at, radius)
            || self.on_trail(at, TRAIL_MARGIN + radius)
            || self.obstacles.iter().any(overlaps)
        {
            return false;
        }
        let model = model(&mut site.random).spun(site.random.f32() * TAU);
        let obstacle = Obstacle { at, radius, light, shown_at: None };
        self.add_solid(model, site.facet.up, radius, obstacle);
        true
    }

    /// Trees stand in groves, conifers on the high ground and blossom on the low.
    fn add_trees(&mut self, count: u32) {
        let Params { palette, shape, seed, relief, scenery, .. } = *self.params;
        let groves = Noise::new(seed, 2, shape.size() * 0.8, 1);
        let bark = palette.cliff.mixed(Paint::hex(0x5a3428), 0.7);
        self.scatter(Kind::Tree, count, |this, mut site| {
            let density = 0.1 + 0.9 * ease(-0.1, 0.4, groves.at(site.at));
            if this.terrain.is_beach(site.facet) || site.random.f32() > density {
                return false;
            }
            let upland = shape.height(site.at) / relief.max(0.01);
            let is_pine = upland + between(&mut site.random, -0.3, 0.3) > 0.3;
            let size = between(&mut site.random, 0.7, 1.2);
            let tint = site.random.f32();
            this.place_solid(site, size * if is_pine { 1.15 } else { 1.6 }, None, |random| {
                let tree = if scenery == Scenery::Sweets {
                    sweets::lollipop(random, palette)
                } else if is_pine {
                    let needles = palette.highland.mixed(palette.sea, 0.3 * tint).shaded(0.8);
                    nature::pine(random, needles.glowing(0.12), bark)
                } else {
                    let leaves = match random.u8(..4) {
                        0 => palette.lowland.mixed(palette.highland, 0.5 * tint),
                        1 => palette.blossom.mixed(Paint::hex(0xffc23d), 0.6 + 0.3 * tint),
                        _ => palette.blossom.mixed(palette.shore, 0.3 * tint),
                    };
                    nature::broadleaf(random, leaves.glowing(0.14), bark)
                };
                tree.scaled(size)
            })
        });
    }

    fn add_crystals(&mut self, count: u32) {
        let Params { palette, atmosphere_colour, .. } = *self.params;
        self.scatter(Kind::Crystal, count, |this, mut site| {
            let colour = match site.random.u8(..3) {
                0 => palette.blossom.mixed(atmosphere_colour.into(), 0.3),
                _ => atmosphere_colour.into(),
            };
            let size = between(&mut site.random, 0.5, 1.05);
            let model = |random: &mut Rng| nature::crystal(random, colour).scaled(size);
            this.place_solid(site, size, Some(colour), model)
        });
    }

    fn add_rocks(&mut self, count: u32) {
        let Params { palette, scenery, .. } = *self.params;
        self.scatter(Kind::Rock, count, |this, mut site| {
            let size = 0.4 + site.random.f32().portable_powi(3);
            let stone = palette.cliff.mixed(palette.shore, 0.35 * site.random.f32());
            this.place_solid(site, size, None, |random| match scenery {
                Scenery::Woods => nature::rock(random, stone).scaled(size),
                Scenery::Sweets => sweets::gumdrop(random, palette).scaled(size),
            })
        });
    }

    /// Grass, flowers in patches of one colour, and a few fireflies.
    fn add_plants(&mut self, count: u32) {
        let Params { palette, shape, seed, scenery, .. } = *self.params;
        let patches = Noise::new(seed, 3, shape.size() * 0.35, 1);
        self.scatter(Kind::Plant, count, |this, Site { at, facet, mut random }| {
            if this.terrain.is_beach(facet) || slope(facet) > CLIFF || this.on_trail(at, 0.8) {
                return false;
            }
            // Plants are too small to see from afar, so most grow where people walk.
            if this.params.trail.is_some() && !this.on_trail(at, 7.0) && random.f32() > 0.3 {
                return false;
            }
            let patch = patches.at(at);
            let plant = if scenery == Scenery::Sweets {
                sweets::sprinkle(&mut random, palette)
            } else if random.f32() < 0.07 {
                nature::firefly(&mut random)
            } else if random.f32() < ease(0.2, 0.7, patch.abs()) * 0.7 {
                let petals = if patch > 0.0 { palette.blossom } else { Paint::hex(0xfff8ec) };
                nature::flower(&mut random, petals, palette.highland)
            } else {
                nature::tuft(&mut random, facet.paints[0].shaded(1.1))
            };
            let plant = plant.spun(random.f32() * TAU).scaled(between(&mut random, 0.8, 1.3));
            this.decoration.add(plant.planted(this.raised(at), facet.up));
            true
        });
    }

    fn add_clouds(&mut self, count: u32) {
        let Params { palette, shape, relief, .. } = *self.params;
        let colour = Paint::hex(0xffffff).mixed(palette.blossom, 0.12);
        self.scatter(Kind::Cloud, count, |this, Site { at, facet, mut random }| {
            // Tall things stand in clearings, and platforms fly between them.
            if this.params.in_clearing(at, CLOUD_MARGIN) {
                return false;
            } else if this.terrain_now.params.in_clearing(at, CLOUD_MARGIN) {
                return true;
            }
            let at = shape.at_height(at, relief + between(&mut random, 6.5, 10.0));
            let cloud = nature::cloud(&mut random, colour).scaled(between(&mut random, 0.6, 1.1));
            this.decoration.add(cloud.spun(random.f32() * TAU).planted(at, facet.up));
            true
        });
    }

    /// The point of the drawn ground over a point of the bare shape, and the facet it is on.
    fn ground_over(&self, base: Vec3) -> Option<(Vec3, &'a Facet)> {
        let up = self.params.shape.up(base);
        let is_over = |facet: &&Facet| {
            let [a, b, c] = facet.corners.map(|corner| corner - base);
            facet.up.dot(&up) > 0.5
                && [(a, b), (b, c), (c, a)].iter().all(|(p, q)| p.cross(q).dot(&up) >= 0.0)
        };
        let facet = self.ground.0.iter().find(is_over)?;
        let normal = facet.normal();
        let rise = (facet.corners[0] - base).dot(&normal) / up.dot(&normal);
        Some((base + up * rise, facet))
    }

    fn add_stones(&mut self, trail: Footpath) {
        let palette = self.params.palette;
        let mut random = self.random(Kind::Stone);
        for (i, along) in trail.stops(STONE_SPACING) {
            let left = 0.3 * (along * 0.5).portable_sin() + if i % 2 == 0 { 0.16 } else { -0.16 };
            let Some((at, facet)) = self.ground_over(trail.point(along, left)) else { continue };
            let stone = palette.shore.mixed(palette.cliff, between(&mut random, 0.0, 0.3));
            let profile = [(0.5, -0.15), (0.38, 0.04), (0.0, 0.04)];
            let slab = Facets::plain_lathe(6, stone.glowing(0.2), &profile)
                .stretched(Vec3::new(between(&mut random, 0.85, 1.15), 1.0, 0.9))
                .spun(random.f32() * TAU);
            self.decoration.add(slab.planted(self.raised(at), facet.normal()));
        }
    }

    fn add_lanterns(&mut self, trail: Footpath) {
        let palette = self.params.palette;
        let lantern = nature::lantern(palette.cliff.mixed(Paint::hex(0x2a2450), 0.75));
        for (i, along) in trail.stops(LANTERN_SPACING) {
            let left = if i % 2 == 0 { -1.6 } else { 1.6 };
            let site = self.ground_over(trail.point(along, left));
            let site = site.filter(|(at, _)| !self.params.in_clearing(*at, LANTERN_MARGIN));
            if let Some((at, facet)) = site {
                let obstacle = Obstacle { at, radius: 1.1, light: Some(LAMPLIGHT), shown_at: None };
                self.add_solid(lantern.clone(), facet.up, LANTERN_MARGIN, obstacle);
            }
        }
    }

    /// Paints pools of shade and of light on the ground. Real lights would each cost a pass.
    fn bake_light(&self, ground: Facets) -> Facets {
        ground.each(|facet| {
            let centre = facet.centre();
            let facet_reach = (facet.corners[0] - centre).norm() * 2.0;
            for obstacle in &self.obstacles {
                let Some(at) = obstacle.shown_at else { continue };
                let reach = obstacle.radius * if obstacle.light.is_some() { 3.6 } else { 1.7 };
                if (at - centre).norm_squared() > (reach + facet_reach).portable_powi(2) {
                    continue;
                }
                for (paint, corner) in facet.paints.iter_mut().zip(facet.corners) {
                    let near = ease(reach, 0.0, (corner - at).norm());
                    *paint = match obstacle.light {
                        Some(light) => paint.mixed(paint.mixed(light, 0.45).glowing(0.6), near),
                        None => paint.shaded(1.0 - 0.2 * near),
                    };
                }
            }
        })
    }
}
