//! The plugin that the executor and the editor add before the kit's.

use crate::{
    LevelLoader,
    app::{App, LaunchOptions, Startup, limit_catching_up},
    ui::FontLoader,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::Event,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use std::sync::Arc;

/// The game. Added to an engine or an editor, it makes the game's scripts loadable and editable.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct GamePlugin {
    #[visit(skip)]
    startup: Option<Startup>,
    #[visit(skip)]
    font: FontLoader,
    #[visit(skip)]
    app: Option<App>,
}

impl GamePlugin {
    /// Starts reading files, and the game once the window is open. The game reads the devices
    /// itself, so add the kit as
    /// [`KitPlugin::without_input`](planetwalk_kit::KitPlugin::without_input).
    #[doc(hidden)]
    pub fn launch(&mut self, options: LaunchOptions, loader: LevelLoader) {
        self.startup = Some(Startup::begin(options, loader));
    }
}

impl Plugin for GamePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        planetwalk_level::register_scripts(context.serialization_context);
        planetwalk_level::register_loaders(context.resource_manager);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        planetwalk_level::register_property_editors(&editors);
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        if self.startup.is_some()
            && let Some(font) = self.font.poll(context.resource_manager)
            && matches!(context.graphics_context, GraphicsContext::Initialized(_))
        {
            self.app = self.startup.take().map(|startup| App::start(startup, font, &mut context));
        }
        if let Some(app) = &mut self.app {
            app.on_os_event(event, &mut context);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if self.startup.is_some() || self.app.is_some() {
            limit_catching_up(context.lag);
        }
        if let Some(app) = &mut self.app {
            app.tick(context);
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        if let Some(app) = &mut self.app {
            app.draw(&mut context);
        }
        Ok(())
    }
}
