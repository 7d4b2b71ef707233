//! The plugin that the executor and the editor add before the kit's.

use crate::session::{Session, Sitting};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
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
    sitting: Option<Sitting>,
    #[visit(skip)]
    session: Option<Session>,
}

impl GamePlugin {
    /// Has the game open as this says. Call it before the executor runs. The game reads the
    /// devices itself, so the kit's plugin must be one [without input].
    ///
    /// [without input]: planetwalk_kit::KitPlugin::without_input
    #[doc(hidden)]
    pub fn play(&mut self, sitting: Sitting) {
        self.sitting = Some(sitting);
    }
}

impl Plugin for GamePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        planetwalk_level::register_scripts(context.serialization_context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        planetwalk_level::register_property_editors(&editors);
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        self.session = self.sitting.take().map(|sitting| Session::start(sitting, &mut context));
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.on_os_event(event, &mut context);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.tick(context);
        }
        Ok(())
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        if let Some(session) = &mut self.session {
            session.draw(&mut context);
        }
        Ok(())
    }
}
