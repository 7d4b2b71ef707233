//! What a Planetwalk level is: its rules, planets and builders, how it is loaded and checked, its
//! replays and routes, and playing it without a window.
//!
//! This is the inside of `planetwalk-game`. Only what that crate exports is promised to other
//! projects.

pub mod build;
pub mod check;
pub mod indicators;
#[doc(hidden)]
pub mod mesh;
#[doc(hidden)]
pub mod pack;
pub mod planet;
#[doc(hidden)]
pub mod prove;
#[doc(hidden)]
pub mod publish;
pub mod replay;
pub mod route;
pub mod rules;
pub mod scenery;
#[doc(hidden)]
pub mod shader_mesh;
#[doc(hidden)]
pub mod speed_effects;

// All that depends on the platform goes through these three and the level loader.
pub mod clock;
pub mod storage;
pub mod tasks;

#[doc(hidden)]
pub mod read_only_io;
#[doc(hidden)]
pub mod sound_file;
#[doc(hidden)]
pub mod web_data;

mod cables;
mod generate;
mod gltf_file;
mod imported_model;
mod listing;
mod load;
mod marker;
mod platform_track;
mod road;
mod run;
mod scene_reader;
mod scripts;
mod sun;
mod trial;
mod validate;

pub use self::{
    listing::{LevelFolder, Listing, StardustId},
    load::{Level, LevelLoader},
    run::Run,
    trial::Trial,
    validate::{LevelError, is_panic_caught},
};

use fyrox::{
    asset::manager::ResourceManager,
    engine::SerializationContext,
    gui::inspector::editors::{
        PropertyEditorDefinitionContainer, inherit::InheritablePropertyEditorDefinition,
    },
};

/// Makes the game's own scripts loadable. The kit registers its scripts itself.
pub fn register_scripts(context: &SerializationContext) {
    let scripts = &context.script_constructors;
    scripts.add::<planet::Planet>("Planet");
    scripts.add::<planet::Clearing>("Clearing");
    scripts.add::<imported_model::ImportedModel>("ImportedModel");
    scripts.add::<sun::Sun>("Sun");
    scripts.add::<platform_track::PlatformTrack>("PlatformTrack");
    scripts.add::<indicators::Indicator>("Indicator");
    scripts.add::<indicators::BeltStripes>("BeltStripes");
    scripts.add::<road::Road>("Road");
    scripts.add::<scenery::Ambience>("Ambience");
    scripts.add::<scenery::Creature>("Creature");
    scripts.add::<scenery::Speaker>("Speaker");
    scripts.add::<scenery::Waking>("Waking");
    rules::register_scripts(context);
}

/// Has the engine load glTF and GLB files with all their textures, which its own loader does not.
pub fn register_loaders(resources: &ResourceManager) {
    gltf_file::install_loader(resources);
}

/// Lets the inspector edit the enums and nested structs of the game's scripts.
pub fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<indicators::Shown, _>();
    editors.register_inheritable_enum::<indicators::Signal, _>();
    editors.register_inheritable_enum::<imported_model::ModelKind, _>();
    editors.register_inheritable_enum::<planet::Form, _>();
    editors.register_inheritable_enum::<planet::Pattern, _>();
    editors.register_inheritable_enum::<planet::Scenery, _>();
    editors.register_inheritable_enum::<rules::PackPicture, _>();
    editors.register_inheritable_enum::<rules::RunSource, _>();
    editors.register_inheritable_enum::<rules::Tune, _>();
    editors.register_inheritable_enum::<rules::Volume, _>();
    editors.register_inheritable_enum::<scenery::AmbientSound, _>();
    editors.register_inheritable_enum::<scenery::Reaction, _>();
    editors.insert(InheritablePropertyEditorDefinition::<Vec<String>>::new());
}
