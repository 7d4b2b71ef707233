//! Everything that decides how a planet turns out, as plain checked values.

use super::{Pattern, Scenery, shape::Shape, trail::Trail};
use crate::build::facets::{Paint, Vec3};

/// Equal recipes give the same planet, corner for corner.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Recipe {
    pub shape: Shape,
    pub relief: f32,
    pub seed: u32,
    pub detail: u8,
    pub sea: f32,
    pub trail: Option<Trail>,
    pub craters: u32,
    pub pattern: Pattern,
    pub glow: f32,
    pub scenery: Scenery,
    pub palette: Palette,
    pub air: Air,
    pub counts: Counts,
    pub glades: Vec<Glade>,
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Air {
    pub height: f32,
    pub colour: fyrox::core::color::Color,
}

/// How many of each thing to scatter, where there is room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Counts {
    pub trees: u32,
    pub rocks: u32,
    pub crystals: u32,
    pub plants: u32,
    pub clouds: u32,
}

/// A [`Clearing`](super::Clearing) in the planet's own axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Glade {
    /// The point of the bare shape below it.
    pub base: Vec3,
    pub radius: f32,
    /// The height that the ground is brought to, if it is levelled.
    pub height: Option<f32>,
}
