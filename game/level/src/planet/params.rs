//! Everything that decides how a planet turns out, as plain checked values.

use super::{Pattern, Scenery, shape::Shape, trail::Footpath};
use crate::mesh::{Paint, Vec3};
use fyrox::core::{color::Color, visitor::prelude::*};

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
    /// The clearings that the scatter is laid out for.
    pub scattered_round: Vec<LocalClearing>,
}

impl Params {
    /// The planet that the scatter is laid out on.
    pub fn for_scatter(&self) -> Self {
        Self { clearings: self.scattered_round.clone(), ..self.clone() }
    }

    pub fn levelled_clearings(&self) -> impl Iterator<Item = &LocalClearing> {
        self.clearings.iter().filter(|clearing| clearing.height.is_some())
    }

    pub fn in_clearing(&self, at: Vec3, margin: f32) -> bool {
        let base = self.shape.at_height(at, 0.0);
        self.clearings.iter().any(|it| (it.base - base).norm() < it.radius + margin)
    }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
pub(super) struct LocalClearing {
    /// The point of the bare shape below the clearing.
    pub base: Vec3,
    pub radius: f32,
    /// The height that the ground is brought to, if it is levelled.
    pub height: Option<f32>,
}

impl LocalClearing {
    /// A level's file may hold any numbers.
    pub fn is_valid(&self) -> bool {
        let mut numbers = self.base.iter().chain([&self.radius]).chain(&self.height);
        numbers.all(|number| number.abs() < 1e4)
    }
}
