//! The space that a rule object takes up.

use fyrox::core::{
    algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*,
};
use planetwalk_motion::volume;
use std::str::FromStr;
use strum_macros::{AsRefStr, VariantNames};

/// The space that a player must touch, on its node's axes. It grows with the node's scale.
#[derive(
    Clone, Copy, Debug, PartialEq, Visit, Reflect, AsRefStr, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "7b0e5a3c-94d1-4c68-b2f7-1e8a6d40c935")]
#[non_exhaustive]
pub enum Volume {
    /// A ball round the node's origin.
    Ball {
        /// In metres.
        #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.1)]
        radius: f32,
    },
    /// A box round the node's origin.
    Box {
        /// Its full size, in metres.
        #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.1)]
        size: Vector3<f32>,
    },
    /// A cylinder that stands on the node's origin.
    Column {
        /// In metres.
        #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.1)]
        radius: f32,
        /// Along the node's +Y, in metres.
        #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.1)]
        height: f32,
    },
}

impl Default for Volume {
    fn default() -> Self {
        Self::Ball { radius: 1.0 }
    }
}

/// The inspector makes a variant from its name, and one of no size would be of no use.
impl FromStr for Volume {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let (cube, column) =
            (Self::Box { size: Vector3::repeat(2.0) }, Self::Column { radius: 1.0, height: 3.0 });
        let found = [Self::default(), cube, column].into_iter().find(|it| it.as_ref() == name);
        found.ok_or(strum::ParseError::VariantNotFound)
    }
}

impl Volume {
    /// What is round stays round, and takes the largest factor.
    pub(super) fn scaled(self, by: Vector3<f32>) -> Self {
        match self {
            Self::Ball { radius } => Self::Ball { radius: radius * by.max() },
            Self::Box { size } => Self::Box { size: size.component_mul(&by) },
            Self::Column { radius, height } => {
                Self::Column { radius: radius * by.x.max(by.z), height: height * by.y }
            }
        }
    }
}

impl From<Volume> for volume::Volume {
    fn from(own: Volume) -> Self {
        match own {
            Volume::Ball { radius } => Self::Ball { radius },
            Volume::Box { size } => Self::Box { size: size.into() },
            Volume::Column { radius, height } => Self::Column { radius, height },
        }
    }
}
