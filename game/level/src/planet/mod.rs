//! Planets: a few numbers and colours in the level file, and a whole small world when it is loaded.

mod clearing;
mod craters;
mod ground;
mod look;
mod nodes;
mod params;
mod pattern;
mod scatter;
mod shape;
mod sweets;
mod terrain;
#[cfg(test)]
mod tests;
mod trail;

pub use self::{clearing::Clearing, look::Look, pattern::Pattern, scatter::Scenery, shape::Form};
pub(crate) use self::{
    ground::Ground,
    nodes::{ATMOSPHERE_SHADER, BALL_ATMOSPHERE_SHADER, WATER_SHADER},
};

use self::{
    params::{LocalClearing, Palette, Params},
    shape::Shape,
    terrain::Terrain,
    trail::Footpath,
};
use crate::mesh::{Vec3, generated::Parts};
use fyrox::{
    core::{
        color::Color, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};

/// A clearing further than this above the hills, or below the sea, belongs to something else.
const CLEARING_REACH: f32 = 3.0;

/// Makes its rigid body a small world: faceted ground, sea, trees and air. Only these fields are
/// saved; the meshes and the collider are made from them.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7b3e9a42-15c8-4f6d-a0d3-58e1c6f2b794")]
#[visit(optional)]
pub struct Planet {
    /// A ball, a rod, a box, a ring or the inside of a ball. A gravity field on the same node
    /// follows this and the radius.
    pub form: InheritableVariable<Form>,
    /// From the centre, or the core of another form, to sea level, in metres.
    #[reflect(min_value = 2.0, max_value = 200.0, step = 0.5)]
    pub radius: InheritableVariable<f32>,
    /// Height of the highest hills above sea level, in metres. Up to a sixth of the radius leaves
    /// nearly all the ground walkable; more than half the radius counts as half.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
    pub relief: InheritableVariable<f32>,
    /// Any whole number. Each gives other hills, and other places for the trees.
    pub seed: InheritableVariable<u32>,
    /// Fineness of the ground, which has about 20 × detail² facets. On a ball, each is about
    /// 1.2 × radius ÷ detail metres wide.
    #[reflect(min_value = 2.0, max_value = 64.0, step = 1.0)]
    pub detail: InheritableVariable<u32>,
    /// About what share of the ground lies under shallow water, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub sea: InheritableVariable<f32>,
    /// A lantern-lit path once round a ball, through its top and its +Z side, kept dry and clear.
    pub trail: InheritableVariable<bool>,
    /// How far the trail winds to either side, in metres. More than half the radius counts as half.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub trail_bend: InheritableVariable<f32>,
    /// Number of craters, as far as there is room.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub craters: InheritableVariable<u32>,

    /// How the colours are laid on the ground.
    pub pattern: InheritableVariable<Pattern>,
    /// The share of its colour that the ground shows without any light, which brightens the night
    /// side.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub glow: InheritableVariable<f32>,
    /// Colour of the water.
    pub sea_colour: InheritableVariable<Color>,
    /// Colour of the beaches and the trail.
    pub shore_colour: InheritableVariable<Color>,
    /// Colour of the low ground.
    pub lowland_colour: InheritableVariable<Color>,
    /// Colour of the hilltops and the conifers.
    pub highland_colour: InheritableVariable<Color>,
    /// Colour of steep ground and of rocks.
    pub cliff_colour: InheritableVariable<Color>,
    /// Colour of the flowers and the round trees.
    pub blossom_colour: InheritableVariable<Color>,

    /// How far the glow of the air reaches above sea level, in metres. 0 gives no air.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub atmosphere_height: InheritableVariable<f32>,
    /// Colour of the air and of the crystals. Its alpha is how dense the air looks.
    pub atmosphere_colour: InheritableVariable<Color>,

    /// What the trees, rocks and plants look like.
    pub scenery: InheritableVariable<Scenery>,
    /// Number of trees, as far as there is room. They are solid.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub trees: InheritableVariable<u32>,
    /// Number of rocks, as far as there is room. They are solid.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub rocks: InheritableVariable<u32>,
    /// Number of glowing crystals, as far as there is room. They are solid.
    #[reflect(min_value = 0.0, max_value = 500.0, step = 1.0)]
    pub crystals: InheritableVariable<u32>,
    /// Number of flowers and tufts of grass. They are walked through.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 50.0)]
    pub plants: InheritableVariable<u32>,
    /// Number of clouds. They are fallen through.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub clouds: InheritableVariable<u32>,

    /// The clearings that the trees, rocks and plants were laid out round. Any other clearing only
    /// takes away what stands in it, so that the rest stay put. `None` means those that there are.
    #[reflect(hidden)]
    scattered_round: Option<Vec<LocalClearing>>,

    /// What the child nodes now show.
    #[visit(skip)]
    #[reflect(hidden)]
    generated: Option<Params>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) parts: Parts,
}

impl Default for Planet {
    fn default() -> Self {
        Self {
            form: Form::Sphere.into(),
            radius: 20.0.into(),
            relief: 3.0.into(),
            seed: 1.into(),
            detail: 18.into(),
            sea: 0.3.into(),
            trail: false.into(),
            trail_bend: 0.0.into(),
            craters: 0.into(),
            pattern: Pattern::Natural.into(),
            glow: 0.0.into(),
            sea_colour: Color::opaque(0x1f, 0x9f, 0xd0).into(),
            shore_colour: Color::opaque(0xf5, 0xd9, 0x9a).into(),
            lowland_colour: Color::opaque(0x7c, 0xc0, 0x52).into(),
            highland_colour: Color::opaque(0x2c, 0x9a, 0x72).into(),
            cliff_colour: Color::opaque(0x96, 0x7c, 0xa8).into(),
            blossom_colour: Color::opaque(0xff, 0x7d, 0x92).into(),
            atmosphere_height: 9.0.into(),
            atmosphere_colour: Color::opaque(0x6e, 0xdc, 0xff).into(),
            scenery: Scenery::Woods.into(),
            trees: 60.into(),
            rocks: 40.into(),
            crystals: 14.into(),
            plants: 900.into(),
            clouds: 7.into(),
            scattered_round: None,
            generated: None,
            parts: Parts::default(),
        }
    }
}

impl Planet {
    /// About how many triangles the fields ask for, before they are brought within range.
    pub(crate) fn rough_facets(&self) -> u64 {
        let detail = u64::from(*self.detail);
        let [trees, rocks, crystals, plants, clouds] = self.counts().map(u64::from);
        let scatter = 60 * trees + 20 * rocks + 40 * crystals + 6 * plants + 100 * clouds;
        (detail * detail).saturating_mul(20).saturating_add(scatter)
    }

    /// The ground straight below or above a point, in the planet's own axes, before any clearing
    /// levels it. The facets cut its corners by a few centimetres.
    pub fn ground_under(&self, point: Vec3) -> Vec3 {
        let params = self.params([]);
        let base = params.shape.at_height(point, 0.0);
        params.shape.at_height(base, Terrain::new(&params).height(base))
    }

    /// Takes away the trees, rocks, crystals, plants and clouds. The ground stays as it is.
    pub fn strip(&mut self) {
        for count in self.counts_mut() {
            count.set_value_and_mark_modified(0);
        }
    }

    /// Swaps every setting with another planet's. Each keeps the record of what its own meshes
    /// show.
    #[doc(hidden)]
    pub fn swap_settings(&mut self, other: &mut Self) {
        std::mem::swap(self, other);
        std::mem::swap(&mut self.generated, &mut other.generated);
        std::mem::swap(&mut self.parts, &mut other.parts);
    }

    /// Keeps the trees, rocks and plants where they now are, whatever is placed on the planet.
    #[doc(hidden)]
    pub fn keep_scatter(&mut self) {
        if let (None, Some(params)) = (&self.scattered_round, &self.generated) {
            self.scattered_round = Some(params.scattered_round.clone());
        }
    }

    /// Lays out the trees, rocks and plants over the whole planet, and keeps them so.
    #[doc(hidden)]
    pub fn reset_scatter(&mut self) {
        self.scattered_round = Some(Vec::new());
    }

    /// The radius of a ball that holds all the ground.
    pub fn reach(&self) -> f32 {
        let Params { shape, relief, .. } = self.params([]);
        shape.bounding_radius() + relief
    }

    fn counts(&self) -> [u32; 5] {
        [*self.trees, *self.rocks, *self.crystals, *self.plants, *self.clouds]
    }

    fn counts_mut(&mut self) -> [&mut InheritableVariable<u32>; 5] {
        [&mut self.trees, &mut self.rocks, &mut self.crystals, &mut self.plants, &mut self.clouds]
    }

    /// `clearings` are in the planet's own axes.
    fn params<'a>(&self, clearings: impl IntoIterator<Item = (Vec3, &'a Clearing)>) -> Params {
        let shape = Shape { form: *self.form, radius: *self.radius };
        let relief = self.relief.min(shape.radius / 2.0);
        let depth = CLEARING_REACH.min(shape.radius / 2.0);
        let clearings = clearings.into_iter().filter_map(|(at, clearing)| {
            let height = shape.height(at);
            (-depth..relief + CLEARING_REACH).contains(&height).then(|| LocalClearing {
                base: shape.at_height(at, 0.0),
                radius: *clearing.radius,
                height: clearing.level_ground.then_some(height),
            })
        });
        let clearings: Vec<_> = clearings.collect();
        let scattered_round = self.scattered_round.as_ref().unwrap_or(&clearings);
        Params {
            scattered_round: scattered_round
                .iter()
                .copied()
                .filter(LocalClearing::is_valid)
                .collect(),
            shape,
            relief,
            seed: *self.seed,
            detail: u8::try_from(*self.detail).unwrap_or(u8::MAX),
            sea: *self.sea,
            trail: Footpath::round(shape, *self.trail_bend).filter(|_| *self.trail),
            craters: *self.craters,
            pattern: *self.pattern,
            glow: *self.glow,
            scenery: *self.scenery,
            palette: Palette {
                sea: (*self.sea_colour).into(),
                shore: (*self.shore_colour).into(),
                lowland: (*self.lowland_colour).into(),
                highland: (*self.highland_colour).into(),
                cliff: (*self.cliff_colour).into(),
                blossom: (*self.blossom_colour).into(),
            },
            atmosphere_height: *self.atmosphere_height,
            atmosphere_colour: *self.atmosphere_colour,
            counts: self.counts(),
            clearings,
        }
    }
}

impl ScriptTrait for Planet {
    /// A level's planets are generated as it loads. This is for a planet that is added during play.
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.generated.is_none() {
            self.generate(&mut ctx.scene.graph, ctx.handle, ctx.resource_manager);
            planetwalk_kit::refresh(&mut ctx.scene.graph, ctx.handle);
        }
        Ok(())
    }
}
