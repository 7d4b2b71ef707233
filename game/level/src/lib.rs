//! What a Planetwalk level is: its rules, planets and builders, how it is loaded and checked, its
//! replays and routes, and playing it without a window.
//!
//! This is the inside of `planetwalk-game`. Only what that crate exports is promised to other
//! projects.

pub mod build;
pub mod check;
pub mod planet;
pub mod replay;
pub mod route;
pub mod rules;

// All that depends on the platform goes through these three and the level loader.
pub mod clock;
pub mod storage;
pub mod tasks;

mod load;
mod marker;
mod resource_cycles;
mod run;
mod trial;

pub use self::{
    load::{Level, LevelError, LevelFolder, LevelLoader, Listing, is_panic_caught},
    run::Run,
    trial::{Stepper, TickDriver, Trial},
};

use fyrox::{
    engine::SerializationContext, gui::inspector::editors::PropertyEditorDefinitionContainer,
};

/// Makes the game's own scripts loadable. The kit registers its scripts itself.
pub fn register_scripts(context: &SerializationContext) {
    let scripts = &context.script_constructors;
    scripts.add::<planet::Planet>("Planet");
    scripts.add::<planet::Clearing>("Clearing");
    scripts.add::<build::Sun>("Sun");
    scripts.add::<build::PlatformTrack>("PlatformTrack");
    rules::register_scripts(context);
}

/// Lets the inspector edit the enums and nested structs of the game's scripts.
pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<planet::Form, _>();
    editors.register_inheritable_enum::<planet::Pattern, _>();
    editors.register_inheritable_enum::<planet::Scenery, _>();
    editors.register_inheritable_enum::<rules::Tune, _>();
    editors.register_inheritable_enum::<rules::Volume, _>();
}
