//! The plugin that runs the kit's scripts.

use crate::parallax::Backdrop;
use fyrox::{
    core::{algebra::Vector2, reflect::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use std::sync::Arc;

/// Registers the kit's scripts and runs them in every enabled scene.
#[derive(Debug, Default, Clone, Visit, Reflect)]
pub struct KitPlugin {}

impl Plugin for KitPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register_scripts(context.serialization_context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::scripts::register_property_editors(&editors);
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        for scene in context.scenes.iter_mut() {
            let (mut backdrop, root) = (Backdrop::default(), scene.graph.root());
            backdrop.notice(&mut scene.graph, root);
            backdrop.tick(&mut scene.graph, context.dt, Vector2::repeat(1.0));
            backdrop.draw(&mut scene.graph, 0.0, Vector2::repeat(1.0));
        }
        Ok(())
    }
}
