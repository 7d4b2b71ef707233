//! The plugin that the executor and the editor add before the kit's.

use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginRegistrationContext, error::GameResult},
};
use std::sync::Arc;

/// The game. The default only registers its scripts, which is all that the editor needs.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
pub struct GamePlugin {}

impl Plugin for GamePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register_scripts(context.serialization_context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_property_editors(&editors);
    }
}
