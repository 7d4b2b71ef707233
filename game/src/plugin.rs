//! The plugin that the executor and the editor add before the kit's.

use crate::{Level, LevelFolder, Replays, session::Session};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    event::{ElementState, Event, WindowEvent},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    keyboard::PhysicalKey,
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
};
use std::sync::Arc;

/// The game. Until it is told to [`play`](Self::play) it only registers its scripts, which is all
/// that the editor needs.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable, hide_all)]
pub struct GamePlugin {
    #[visit(skip)]
    opening: Option<(LevelFolder, Level)>,
    #[visit(skip)]
    replays: Replays,
    #[visit(skip)]
    session: Option<Session>,
}

impl GamePlugin {
    /// Has the game open with this level, from which the player can go on to the others.
    /// Call it before the executor runs.
    pub fn play(&mut self, level: Level, others: LevelFolder) {
        self.opening = Some((others, level));
    }

    /// Has the game watch, race or hand on replays. Call it before the executor runs.
    pub fn use_replays(&mut self, replays: Replays) {
        self.replays = replays;
    }
}

impl Plugin for GamePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register_scripts(context.serialization_context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        crate::register_property_editors(&editors);
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        if let Some((levels, level)) = self.opening.take() {
            let replays = std::mem::take(&mut self.replays);
            self.session = Some(Session::start(levels, level, replays, &mut context));
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        // A synthetic press is a key that was already down when the window gained focus.
        if let Some(session) = &mut self.session
            && let Event::WindowEvent { event, .. } = event
            && let WindowEvent::KeyboardInput { event, is_synthetic: false, .. } = event
            && event.state == ElementState::Pressed
            && !event.repeat
            && let PhysicalKey::Code(key) = event.physical_key
        {
            session.press(key, &mut context);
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
        if let Some(session) = &self.session {
            session.draw(&mut context);
        }
        Ok(())
    }
}
