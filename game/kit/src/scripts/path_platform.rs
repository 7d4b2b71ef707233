//! A platform that visits waypoints.

use super::prelude::*;

/// Moves a kinematic body from where it stands through a list of waypoints.
#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "fcc3bced-23a7-4e62-87cf-0dde05395c5f")]
#[visit(optional)]
pub struct PathPlatform {
    /// The nodes to visit in order, at the places where they stand when the platform starts.
    pub waypoints: InheritableVariable<Vec<Handle<Node>>>,
    /// Mean speed between two stops, in m/s.
    #[reflect(min_value = 0.01, max_value = 200.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// What happens after the last waypoint.
    pub at_end: InheritableVariable<PathEnd>,
    /// Wait at each stop, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub pause: InheritableVariable<f32>,
    /// 0 starts and stops at once; 1 speeds up and slows down all the way between two stops.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.1)]
    pub easing: InheritableVariable<f32>,
    /// How far into its motion it starts, in seconds.
    #[reflect(min_value = -100000.0, max_value = 100000.0, step = 0.1)]
    pub phase: InheritableVariable<f32>,
}

impl Default for PathPlatform {
    fn default() -> Self {
        Self {
            waypoints: Vec::new().into(),
            speed: 2.0.into(),
            at_end: PathEnd::BackAndForth.into(),
            pause: 0.0.into(),
            easing: 0.0.into(),
            phase: 0.0.into(),
        }
    }
}

/// What a platform does after its last waypoint.
#[derive(
    Visit,
    Reflect,
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Default,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "74ffcf2d-31db-4685-81bd-1b6e981b89dc")]
#[non_exhaustive]
pub enum PathEnd {
    /// Returns the way it came.
    #[default]
    BackAndForth,
    /// Goes straight on to where it started.
    Loop,
}
