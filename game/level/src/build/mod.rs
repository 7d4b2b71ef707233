//! Building levels from code. [`Builder`] adds prefabs to a scene and [`sky::SkyBuilder`] adds a
//! sky, as the editor's Planetwalk menu does.

mod builder;
mod creature;
mod landmark;
mod mechanism;
pub mod sky;

pub use self::{
    builder::{BuildError, Builder, Built, Pose, Travel, empty_level, upright},
    creature::CreatureKind,
    landmark::Landmark,
    mechanism::Mechanism,
};
#[doc(inline)]
pub use crate::{
    generate::generate,
    imported_model::{ImportedModel, ModelKind, ModelShape},
    mesh::Vec3,
    platform_track::PlatformTrack,
    road::Road,
    sun::Sun,
};
