//! Crisp patterns on the ground. Facets are cut along the borders, so the colours need no texture.

use super::{params::Palette, shape::Shape};
use crate::mesh::{Facet, Facets, Paint, Vec3};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::PI;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// About how wide a check is, in metres.
const CHECK: f32 = 3.0;
/// A corner this near to a border, by the border's own measure, counts as on it.
const ON_BORDER: f32 = 0.01;

/// How the colours are laid on the ground of a [`Planet`](super::Planet).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "4e9d27b3-80c6-4a51-9f3e-d57a1b6c08e2")]
pub enum Pattern {
    /// By height and slope.
    #[default]
    Natural,
    /// Checks of the shore colour and another for each axis, with edges in the cliff colour.
    Checks,
    /// Lowland and highland stripes on the shore colour, which wind round the node's Y.
    Stripes,
    /// The lowland colour, poured over the +Y side of the shore colour.
    Icing,
}

impl Pattern {
    pub(super) fn apply(self, ground: Facets, shape: Shape, palette: Palette) -> Facets {
        let cut = (0..3).fold(ground, |ground, axis| {
            let pieces = |facet| split(facet, |point| self.borders(shape, point)[axis]);
            Facets(ground.0.into_iter().flat_map(pieces).collect())
        });
        cut.painted_flat(|centre| self.paint(shape, palette, centre))
    }

    /// Three measures of a point. The colour changes only where one changes its sign.
    fn borders(self, shape: Shape, point: Vec3) -> Vec3 {
        let bearing = point.x.portable_atan2(point.z);
        match self {
            Self::Natural => Vec3::repeat(1.0),
            Self::Checks => in_checks(shape, point).0.map(|checks| (PI * checks).portable_cos()),
            Self::Stripes => {
                let (sin, cos) =
                    (2.0 * (bearing + 0.8 * point.y / shape.radius)).portable_sin_cos();
                Vec3::new(sin, cos, 1.0)
            }
            Self::Icing => {
                let drips =
                    0.13 * (13.0 * bearing).portable_sin() + 0.1 * (5.0 * bearing).portable_cos();
                let height = shape.up(point).y + 0.2 + drips;
                Vec3::new(height, height - 0.14, 1.0)
            }
        }
    }

    fn paint(self, shape: Shape, palette: Palette, point: Vec3) -> Paint {
        let sides: [bool; 3] = self.borders(shape, point).map(|measure| measure > 0.0).into();
        match (self, sides) {
            (Self::Checks, [x, y, z]) => {
                let (checks, outermost) = in_checks(shape, point);
                let depths = outermost - checks.abs();
                if depths.iter().filter(|&&depth| depth < 0.5).count() > 1 {
                    palette.cliff
                } else if x ^ y ^ z {
                    palette.shore
                } else {
                    [palette.blossom, palette.lowland, palette.highland][depths.imin()]
                }
            }
            (Self::Stripes | Self::Icing, [true, true, _]) => palette.lowland,
            (Self::Stripes, [false, false, _]) | (Self::Icing, [true, false, _]) => {
                palette.highland
            }
            _ => palette.shore,
        }
    }
}

/// A point measured in checks, and the same for the planet's furthest reach, which is a whole
/// number. That puts the flat faces of a box half way between two borders.
fn in_checks(shape: Shape, point: Vec3) -> (Vec3, Vec3) {
    let reach =
        shape.half_core().add_scalar(shape.radius) + Vec3::new(1.0, 0.0, 1.0) * shape.ring();
    let outermost = reach.map(|reach| (reach / CHECK).round().max(1.0));
    (point.component_div(&reach).component_mul(&outermost), outermost)
}

/// Cuts a facet where a measure of its corners passes zero.
fn split(facet: Facet, measure: impl Fn(Vec3) -> f32) -> Vec<Facet> {
    let snapped = |value: f32| if value.abs() < ON_BORDER { 0.0 } else { value };
    let corners = facet.corners.map(|corner| (corner, snapped(measure(corner))));
    let half = |side: f32| {
        let mut outline = Vec::new();
        for (i, &from) in corners.iter().enumerate() {
            let to = corners[(i + 1) % 3];
            if from.1 * side >= 0.0 {
                outline.push(from.0);
            }
            if from.1 * to.1 < 0.0 {
                // Both facets on an edge must get the very same point, or the ground would crack.
                let (low, high) = if from.1 < 0.0 { (from, to) } else { (to, from) };
                outline.push(low.0.lerp(&high.0, low.1 / (low.1 - high.1)));
            }
        }
        let piece = |i: usize| Facet { corners: [outline[0], outline[i - 1], outline[i]], ..facet };
        (2..outline.len()).map(piece).collect::<Vec<_>>()
    };
    let is_crossed = corners.iter().any(|it| it.1 < 0.0) && corners.iter().any(|it| it.1 > 0.0);
    if is_crossed { [half(-1.0), half(1.0)].concat() } else { vec![facet] }
}
