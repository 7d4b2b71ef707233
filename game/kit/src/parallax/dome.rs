//! Where a sky layer's sprites are seen. Pure geometry; nothing here knows which way a camera
//! looks.

use super::card::Card;
use fyrox::{
    core::{
        algebra::{Matrix3, UnitQuaternion, Vector2, Vector3},
        math::Matrix4Ext,
    },
    scene::{graph::Graph, node::Node},
};

/// A sprite nearer than this to the middle of its layer lies in no direction.
pub(super) const MIN_DISTANCE: f32 = 1.0e-3;

/// The share of the way to the nearest sprite within which parallax is true. It fades out over
/// as much again.
const TRUE_PARALLAX: f32 = 0.25;

/// The size of a sky layer, in metres.
#[derive(Clone, Copy)]
pub(super) struct Dome {
    /// The mean distance of its sprites.
    pub radius: f32,
    nearest: f32,
}

impl Dome {
    /// `None` if no sprite of the layer lies in any direction.
    pub fn of(graph: &Graph, layer: &Node) -> Option<Self> {
        let axes = layer.global_transform().basis();
        let (count, sum, nearest) = (layer.children().iter())
            .filter_map(|&child| Card::of(&graph[child]))
            .map(|card| (axes * card.centre).norm())
            .filter(|&distance| distance >= MIN_DISTANCE && distance.is_finite())
            .fold((0.0, 0.0, f32::MAX), |(count, sum, nearest), distance| {
                (count + 1.0, sum + distance, nearest.min(distance))
            });
        (count > 0.0).then(|| Self { radius: sum / count, nearest })
    }

    /// The turn, in the layer's own axes, that takes the sprites ahead of it `travel` metres along
    /// its X and Y.
    pub fn turn(&self, travel: Vector2<f64>) -> UnitQuaternion<f64> {
        let axis = Vector3::z().cross(&travel.push(0.0));
        UnitQuaternion::from_scaled_axis(axis / f64::from(self.radius))
    }

    /// Where the layer is seen from, relative to its middle, by a camera at `camera` from there.
    /// However far the camera goes this stays well inside, so the sky always surrounds it.
    pub fn eye(&self, camera: Vector3<f32>, parallax: f32) -> Vector3<f32> {
        let wanted = camera * parallax;
        let (distance, knee) = (wanted.norm(), self.nearest * TRUE_PARALLAX);
        if distance <= knee {
            return wanted;
        }
        wanted * (knee * (2.0 - knee / distance) / distance)
    }
}

/// Turns a card to face the middle of its layer, with its top as near as can be to where it was,
/// and gives it in the world's axes. `None` if it lies in no direction.
pub(super) fn face_middle<'a>(mut card: Card<'a>, axes: &Matrix3<f32>) -> Option<Card<'a>> {
    let (centre, right, up) = (axes * card.centre, axes * card.right, axes * card.up);
    let outward = centre.try_normalize(MIN_DISTANCE)?;
    let across = |edge: Vector3<f32>| outward.cross(&edge).try_normalize(1.0e-4 * edge.norm());
    // A card whose top points straight in or out keeps its sideways edge instead.
    let new_right = across(up).or_else(|| Some(across(right)?.cross(&outward)))?;
    card.centre = centre;
    card.right = new_right * right.norm();
    card.up = new_right.cross(&outward) * up.norm();
    Some(card)
}
