//! A switch.

use super::prelude::*;
use std::str::FromStr;

/// Is on or off, for [`Powered`](crate::Powered) nodes and for code. It goes on any node, is not
/// solid, and starts off. A body touches it at any speed.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "bea3f921-2a1f-403d-beee-c5495d4535d9")]
#[visit(optional)]
pub struct Switch {
    /// When it is on. Only characters work it, except as a plate.
    pub mode: InheritableVariable<SwitchMode>,
    /// The space round the node that must be touched. The node's scale is ignored.
    pub shape: InheritableVariable<SwitchShape>,
    /// The radius of a ball, in metres.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.1)]
    pub radius: InheritableVariable<f32>,
}

impl Default for Switch {
    fn default() -> Self {
        Self {
            mode: SwitchMode::default().into(),
            shape: SwitchShape::default().into(),
            radius: 1.0.into(),
        }
    }
}

/// When a switch is on.
#[derive(
    Visit, Reflect, Clone, Copy, Debug, PartialEq, Default, AsRefStr, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "3c39e08c-ef1f-43a8-9d26-cd07269896d0")]
#[non_exhaustive]
pub enum SwitchMode {
    /// From the first touch.
    #[default]
    Latch,
    /// After every other new touch.
    Toggle,
    /// While it is touched, and for a time after.
    Timer {
        /// How long it stays on after the last touch.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        seconds: f32,
    },
    /// While the characters and dynamic bodies that touch it, asleep or not, are heavy enough.
    Plate {
        /// The mass that they must have together, in kilograms.
        #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
        mass: f32,
    },
    /// By turns, from the start. Touch does nothing.
    Clock {
        /// Seconds for which it is on.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        on: f32,
        /// Seconds for which it is then off.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 0.1)]
        off: f32,
        /// How far into that it starts, in seconds.
        #[reflect(min_value = -100000.0, max_value = 100000.0, step = 0.1)]
        phase: f32,
    },
}

/// The space that a switch takes up.
#[derive(
    Visit, Reflect, Clone, Copy, Debug, PartialEq, Default, AsRefStr, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "503738a2-4a6a-4390-bb14-32c7c7989436")]
#[non_exhaustive]
pub enum SwitchShape {
    /// A ball of the switch's `radius`.
    #[default]
    Ball,
    /// A box on the node's own axes.
    Box {
        /// Its full size, in metres.
        #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.1)]
        size: Vector3<f32>,
    },
}

/// The inspector makes a variant from its name, and one of all zeros would be of no use.
impl FromStr for SwitchMode {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let (timer, plate) = (Self::Timer { seconds: 5.0 }, Self::Plate { mass: 5.0 });
        let clock = Self::Clock { on: 2.0, off: 2.0, phase: 0.0 };
        named([Self::Latch, Self::Toggle, timer, plate, clock], name)
    }
}

impl FromStr for SwitchShape {
    type Err = strum::ParseError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        named([Self::Ball, Self::Box { size: Vector3::repeat(2.0) }], name)
    }
}

fn named<T: AsRef<str>>(
    variants: impl IntoIterator<Item = T>,
    name: &str,
) -> Result<T, strum::ParseError> {
    variants.into_iter().find(|it| it.as_ref() == name).ok_or(strum::ParseError::VariantNotFound)
}
