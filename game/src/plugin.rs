//! The plugin that the executor and the editor add before the kit's.

use crate::{
    LevelLoader,
    app::{App, LaunchOptions, Startup, limit_catching_up},
    ui::FontLoader,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    engine::{GraphicsContext, GraphicsContextParams, executor::Executor},
    event::Event,
    event_loop::EventLoop,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    window::WindowAttributes,
};
use planetwalk_kit::KitPlugin;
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
    /// An engine with the game and the kit in it, for the program to add its own plugins to.
    #[doc(hidden)]
    pub fn executor(event_loop: Option<EventLoop<()>>, window: WindowAttributes) -> Executor {
        let parameters = GraphicsContextParams { window_attributes: window, ..Default::default() };
        let mut executor = Executor::from_params(event_loop, parameters);
        // Otherwise the engine makes up for a hitch with one long step. The game bounds the catching up.
        executor.set_throttle_threshold(f32::MAX);
        // Hot reloading would watch the working folder, which may be anything.
        executor.set_resource_hot_reloading_enabled(false);
        executor.add_plugin(Self::default());
        // The game reads the devices itself.
        executor.add_plugin(KitPlugin::without_input());
        executor
    }

    /// Starts reading files, and the game once the window is open.
    ///
    /// # Panics
    /// If the engine is not from [`Self::executor`].
    #[doc(hidden)]
    pub fn launch(executor: &mut Executor, options: LaunchOptions) {
        let startup = Startup::begin(options, LevelLoader::from(&**executor));
        let game = executor.plugins_mut().iter_mut().find_map(|it| it.cast_mut::<Self>());
        game.expect("an engine with the game in it").startup = Some(startup);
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
