//! Planetwalk, the game: what a level is made of, and how to build, check and play one from code.
//!
//! | to | use |
//! | --- | --- |
//! | make a scene a level | the scripts in [`rules`] and [`planet`] |
//! | add what the editor's menu adds | [`build`] |
//! | find and read levels | [`LevelFolder`], and a [`LevelLoader`] from an engine with [`GamePlugin`] and the kit's plugin |
//! | find their mistakes | [`LevelLoader::check`], or [`check::level`] for a scene in memory |
//! | play one with no window | [`Trial`], with the commands of a [`replay`] or your own |
//! | prove that one can be finished | [`route::find`] |
//!
//! What is not shown here serves the game's own program, editor and tests, and may change.

pub mod build;
pub mod check;
pub mod planet;
pub mod replay;
pub mod route;
pub mod rules;

#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod save;
#[doc(hidden)]
pub mod settings;

mod campaign;
mod level;
mod marker;
mod menu;
mod plugin;
mod run;
mod session;
mod sound;
mod state;
mod trial;
mod ui;
mod untangler;

#[doc(hidden)]
pub use self::{
    level::is_panic_caught,
    session::{Opening, Sitting},
    trial::{Errand, Stepper},
};
pub use self::{
    level::{Level, LevelError, LevelFolder, LevelLoader, Listing},
    plugin::GamePlugin,
    trial::Trial,
};

use fyrox::{
    engine::SerializationContext, gui::inspector::editors::PropertyEditorDefinitionContainer,
};

/// Makes the game's own scripts loadable. The kit registers its scripts itself.
fn register_scripts(context: &SerializationContext) {
    let scripts = &context.script_constructors;
    scripts.add::<planet::Planet>("Planet");
    scripts.add::<planet::Clearing>("Clearing");
    scripts.add::<build::Sun>("Sun");
    scripts.add::<build::PlatformTrack>("PlatformTrack");
    rules::register_scripts(context);
}

/// Lets the inspector edit the enums and nested structs of the game's scripts.
fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<planet::Form, _>();
    editors.register_inheritable_enum::<planet::Pattern, _>();
    editors.register_inheritable_enum::<planet::Scenery, _>();
    editors.register_inheritable_enum::<rules::Tune, _>();
    editors.register_inheritable_enum::<rules::Volume, _>();
}
