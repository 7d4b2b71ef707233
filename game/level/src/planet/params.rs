//! Everything that decides how a planet turns out, as plain checked values.

use super::{Pattern, Scenery, shape::Shape, trail::Footpath};
use crate::mesh::{Paint, Vec3};
use fyrox::core::color::Color;

/// Equal parameters give the same planet, corner for corner.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Params {
    pub shape: Shape,
    pub relief: f32,
    pub seed: u32,
    pub detail: u8,
    pub sea: f32,
    pub trail: Option<Footpath>,
    pub craters: u32,
    pub pattern: Pattern,
    pub glow: f32,
    pub scenery: Scenery,
    pub palette: Palette,
    pub atmosphere_height: f32,
    pub atmosphere_colour: Color,
    /// Trees, rocks, crystals, plants and clouds.
    pub counts: [u32; 5],
    pub clearings: Vec<LocalClearing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Palette {
    pub sea: Paint,
    pub shore: Paint,
    pub lowland: Paint,
    pub highland: Paint,
    pub cliff: Paint,
    pub blossom: Paint,
}

/// A [`Clearing`](super::Clearing) in the planet's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LocalClearing {
    /// The point of the bare shape below the clearing.
    pub base: Vec3,
    pub radius: f32,
    /// The height that the ground is brought to, if it is levelled.
    pub height: Option<f32>,
}
