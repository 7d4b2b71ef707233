//! A sitting at the game: the level being played, restarting it and going on to the next.

use crate::{
    Level, LevelFolder, LevelLoader,
    attempt::Attempt,
    overlay::{Controls, Overlay},
};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    engine::GraphicsContext,
    keyboard::KeyCode,
    plugin::PluginContext,
};

#[derive(Debug)]
pub(crate) struct Session {
    levels: LevelFolder,
    level: Level,
    overlay: Overlay,
    playing: Option<Attempt>,
    /// Takes over from `playing` as soon as it can, so that no frame is drawn without a level.
    waiting: Option<Attempt>,
}

impl Session {
    pub fn start(levels: LevelFolder, level: Level, context: &mut PluginContext) -> Self {
        let mut session = Self {
            levels,
            level,
            overlay: Overlay::new(context.user_interfaces, context.resource_manager),
            playing: None,
            waiting: None,
        };
        session.enter_level(context);
        session
    }

    pub fn press(&mut self, key: KeyCode, context: &mut PluginContext) {
        match key {
            KeyCode::KeyR => self.restart(context),
            KeyCode::KeyN => self.next_level(context),
            KeyCode::KeyH => self.overlay.toggle_controls(),
            _ => {}
        }
    }

    pub fn tick(&mut self, context: &mut PluginContext) {
        if let Some(started) = self.waiting.take_if(|next| next.try_start(context)) {
            if let Some(ended) = self.playing.replace(started) {
                ended.end(context.scenes);
            }
        } else if self.waiting.is_none()
            && let Some(attempt) = &mut self.playing
            && attempt.is_lost(context.scenes, context.dt)
        {
            self.overlay.announce("Back to the start");
            self.restart(context);
        }

        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            let size = graphics.window.inner_size();
            let size = Vector2::new(size.width, size.height).cast();
            (self.overlay).update(context.user_interfaces, size, context.dt);
        }
    }

    pub fn draw(&self, context: &mut PluginContext) {
        if let Some(attempt) = &self.playing {
            attempt.draw(context);
        }
    }

    fn restart(&mut self, context: &mut PluginContext) {
        let fresh = Attempt::prepare(&self.level, context.scenes);
        if let Some(unused) = self.waiting.replace(fresh) {
            unused.end(context.scenes);
        }
    }

    /// Passes over levels that will not load.
    fn next_level(&mut self, context: &mut PluginContext) {
        let loader = LevelLoader::from(&*context);
        for path in self.levels.after(self.level.path()) {
            match loader.load(&path) {
                Ok(level) => {
                    self.level = level;
                    return self.enter_level(context);
                }
                Err(error) => Log::err(error.to_string()),
            }
        }
        self.overlay.announce("No other level to play");
    }

    fn enter_level(&mut self, context: &mut PluginContext) {
        let has_next = !self.levels.after(self.level.path()).is_empty();
        let controls = Controls::of(&self.level.scene().graph, self.level.player(), has_next);
        self.overlay.set_controls(controls);
        self.overlay.announce(self.level.title());
        self.restart(context);
    }
}
