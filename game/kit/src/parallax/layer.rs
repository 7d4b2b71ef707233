//! The `ParallaxLayer` script: what a designer sets.

use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    scene::node::Node,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// How a [`ParallaxLayer`] moves its sprites.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "0b0f6d1c-53a4-4c5e-9b47-7f1d2a8e6c31")]
#[non_exhaustive]
pub enum ParallaxMode {
    /// The sprites slide in the node's own XY plane.
    #[default]
    Flat,
    /// The sprites surround the viewer and drift round it, behind everything else.
    Sky,
}

/// Scrolls the `Sprite` and `Rectangle` children of its node, as a flat backdrop or as a sky.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c7a1e5d2-9f38-4b06-8d54-2e6b3f90a417")]
#[visit(optional)]
pub struct ParallaxLayer {
    /// Flat slides the sprites in this node's XY plane. Sky shows each sprite in the direction
    /// that it lies from this node, wherever the camera goes, and turns them round the viewer.
    pub mode: InheritableVariable<ParallaxMode>,

    /// Speed along this node's X and Y, in m/s. A sky has this speed at the distance of its
    /// sprites, so a near layer crosses the view sooner than a far one.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 0.1)]
    pub speed: InheritableVariable<Vector2<f32>>,

    /// Which way it moves along this node's X and Y, from -1 to 1. It multiplies Speed.
    #[reflect(min_value = -1.0, max_value = 1.0, step = 0.1)]
    pub direction: InheritableVariable<Vector2<f32>>,

    /// How much the layer answers the camera's own movement. At 1 it is passed like any scenery; at
    /// 0 it keeps up with the camera and seems endlessly far; above 1 it seems nearer than it is.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub parallax: InheritableVariable<f32>,

    /// The camera travels with the layer (in a sky, turns with it), so that the other layers
    /// scroll past. A character's camera is never moved.
    pub linked_to_camera: InheritableVariable<bool>,

    /// Repeats the sprites without end, along each axis on which Direction is not 0. A sky always
    /// comes round again and ignores this.
    pub looping: InheritableVariable<bool>,

    /// Space between the last sprite of one repeat and the first of the next, in metres. At 0 they
    /// touch.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
    pub looping_gap: InheritableVariable<f32>,

    /// The camera that the layer follows and fills the view of. If unassigned, the scene's first
    /// enabled camera.
    pub camera: InheritableVariable<Handle<Node>>,
}

impl Default for ParallaxLayer {
    fn default() -> Self {
        Self {
            mode: ParallaxMode::Flat.into(),
            speed: Vector2::new(1.0, 1.0).into(),
            direction: Vector2::new(-1.0, 0.0).into(),
            parallax: 1.0.into(),
            linked_to_camera: false.into(),
            looping: false.into(),
            looping_gap: 0.0.into(),
            camera: Handle::NONE.into(),
        }
    }
}

impl ParallaxLayer {
    /// Metres a second along the node's own X and Y.
    pub(super) fn velocity(&self) -> Vector2<f32> {
        self.speed.component_mul(&self.direction)
    }

    /// Whether a looping layer repeats along its X and along its Y.
    pub(super) fn looped_axes(&self) -> [bool; 2] {
        let [x, y] = [self.direction.x != 0.0, self.direction.y != 0.0];
        [*self.looping && (x || !y), *self.looping && y]
    }
}
