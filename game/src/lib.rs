//! Planetwalk, the game: its plugin, levels and the scripts that are not part of the kit.

pub mod build;
mod campaign;
pub mod check;
pub mod files;
pub mod input;
mod level;
mod marker;
mod menu;
pub mod planet;
mod plugin;
pub mod replay;
pub mod route;
pub mod rules;
mod run;
pub mod save;
mod session;
pub mod settings;
pub mod sound;
mod state;
pub mod trial;
mod ui;
mod untangler;

pub use level::{Level, LevelError, LevelFolder, LevelLoader, Listing, is_panic_caught};
pub use plugin::GamePlugin;
pub use session::{Opening, Sitting};
pub use trial::Trial;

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
fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<planet::Form, _>();
    editors.register_inheritable_enum::<planet::Pattern, _>();
    editors.register_inheritable_enum::<planet::Scenery, _>();
    editors.register_inheritable_enum::<rules::Tune, _>();
    editors.register_inheritable_enum::<rules::Volume, _>();
}
