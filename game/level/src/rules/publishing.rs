//! How a level is published.

use fyrox::{
    core::{
        reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    script::ScriptTrait,
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// What Publish puts in the level's pack. Put it on any one node. The title is the `LevelInfo`'s.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "8c4d71e2-3b06-4fa9-95d8-e27a60c1b4f3")]
#[visit(optional)]
#[non_exhaustive]
pub struct Publishing {
    /// The name that players see beside the title.
    pub author: InheritableVariable<String>,
    /// The picture in the list of levels.
    pub picture: InheritableVariable<PackPicture>,
    /// What shows that the level can be finished. Only the route finder also looks for traps and
    /// for stardust that cannot be reached.
    pub proof: InheritableVariable<RunSource>,
    /// The run that players race, and that medal times follow from.
    pub par: InheritableVariable<RunSource>,
    /// The time for gold, in seconds. 0 gives 1.5 times par.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub gold: InheritableVariable<f32>,
    /// The time for silver, in seconds. 0 gives 2.25 times par.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub silver: InheritableVariable<f32>,
    /// The time for bronze, in seconds. 0 gives 4 times par.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub bronze: InheritableVariable<f32>,
}

impl ScriptTrait for Publishing {}

/// Where a pack's picture comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "f1a9e4c7-60d3-4b25-8e17-4c8b2d9f03a6")]
pub enum PackPicture {
    /// What the editor's camera sees. On the command line, this is the same as `Start`.
    #[default]
    EditorView,
    /// The PNG of the same name beside the level, or else what the player sees first.
    Start,
}

/// Where a run comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[derive(Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "27b6c0d8-9e41-4a7c-b3f5-81d4e6a92c50")]
pub enum RunSource {
    /// The game searches for one.
    #[default]
    RouteFinder,
    /// The quickest of the runs that you have finished, if it still reaches the goal.
    MyBestRun,
}
