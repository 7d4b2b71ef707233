//! What a programmer can ask of a scene, and tell it.

mod character;
mod forecast;
mod scene;

pub use self::{
    character::{Character, CharacterMut, Hit, Moved},
    forecast::{Forecast, Puppet, inspect},
    scene::{gravity_at, prepare_frame, problems, refresh, true_pose},
};
