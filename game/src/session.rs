//! A sitting at the game: the level being played, restarting it and going on to the next.

use crate::{
    Level, LevelFolder, LevelLoader,
    attempt::Attempt,
    overlay::{Controls, Overlay, Status},
    replay::{LevelId, Replay},
};
use fyrox::{
    core::{algebra::Vector2, log::Log},
    engine::GraphicsContext,
    keyboard::KeyCode,
    plugin::PluginContext,
};
use std::sync::mpsc::Sender;

/// What a sitting does with replays.
#[derive(Debug, Default)]
pub struct Replays {
    /// Drives the player. The kit's plugin must then read no input, or the mouse would steer too.
    pub watched: Option<Replay>,
    /// Runs beside the player, in the level that it was recorded in.
    pub ghost: Option<Replay>,
    /// Is sent each run as it ends: at the goal, or where the watched replay runs out.
    pub ended: Option<Sender<Replay>>,
}

#[derive(Debug)]
pub(crate) struct Session {
    levels: LevelFolder,
    level: Level,
    id: LevelId,
    replays: Replays,
    overlay: Overlay,
    playing: Option<Attempt>,
    /// Takes over from `playing` as soon as it can, so that no frame is drawn without a level.
    waiting: Option<Attempt>,
}

impl Session {
    pub fn start(
        levels: LevelFolder,
        level: Level,
        replays: Replays,
        context: &mut PluginContext,
    ) -> Self {
        let mut session = Self {
            levels,
            id: LevelId::of_file(level.path()),
            level,
            replays,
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
            KeyCode::KeyN if self.replays.watched.is_none() => self.next_level(context),
            KeyCode::KeyH => self.overlay.toggle_controls(),
            _ => {}
        }
    }

    /// Concludes the last tick and prepares the next, which the kit's plugin then runs.
    pub fn tick(&mut self, context: &mut PluginContext) {
        if let Some(started) = self.waiting.take_if(|next| next.try_start(context)) {
            if let Some(ended) = self.playing.replace(started) {
                ended.end(context.scenes);
            }
        } else if let Some(attempt) = &mut self.playing
            && let Some(call) = attempt.run.conclude_tick(&mut context.scenes[attempt.scene].graph)
        {
            self.overlay.tell(call, &attempt.run.referee);
        }
        self.follow_replay(context);

        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            if let Some(Attempt { scene, run, .. }) = &self.playing {
                self.overlay.set_status(Status::of(&context.scenes[*scene].graph, &run.referee));
            }
            let size = graphics.window.inner_size();
            let size = Vector2::new(size.width, size.height).cast();
            (self.overlay).update(context.user_interfaces, size, context.dt);
        }
    }

    pub fn draw(&self, context: &mut PluginContext) {
        if let Some(attempt) = &self.playing {
            let rival = self.replays.ghost.as_ref().filter(|it| it.level().name == self.id.name);
            let as_recorded = self.replays.watched.as_ref().filter(|_| attempt.has_strayed);
            attempt.draw(context, rival.or(as_recorded));
        }
    }

    /// Drives the player if a replay is being watched, and hands on a run that has ended.
    fn follow_replay(&mut self, context: &mut PluginContext) {
        let Some(attempt) = self.playing.as_mut().filter(|attempt| !attempt.is_over) else {
            return;
        };
        let so_far = attempt.run.replay();
        attempt.is_over = so_far.is_finished();
        if let Some(watched) = &self.replays.watched {
            if !attempt.has_strayed && watched.differs_at(so_far, so_far.ticks()) {
                attempt.has_strayed = true;
                self.overlay.announce("The run differs from here: the ghost is the recording");
            }
            match watched.commands().get(so_far.ticks() as usize) {
                Some(&command) => {
                    attempt.run.drive(&mut context.scenes[attempt.scene].graph, command)
                }
                None => attempt.is_over = true,
            }
        }
        if let Some(ended) = self.replays.ended.as_ref().filter(|_| attempt.is_over) {
            // Nobody need be listening.
            let _ = ended.send(so_far.clone());
        }
    }

    fn restart(&mut self, context: &mut PluginContext) {
        let fresh = Attempt::prepare(&self.level, self.id.clone(), context.scenes);
        if let Some(unused) = self.waiting.replace(fresh) {
            unused.end(context.scenes);
        }
    }

    /// Passes over levels that will not load.
    fn next_level(&mut self, context: &mut PluginContext) {
        let loader = LevelLoader::from(&*context);
        for path in self.others() {
            match loader.load(&path) {
                Ok(level) => {
                    (self.level, self.id) = (level, LevelId::of_file(&path));
                    return self.enter_level(context);
                }
                Err(error) => Log::err(error.to_string()),
            }
        }
        self.overlay.announce("No other level to play");
    }

    /// Every other level, starting with the one after this and wrapping round.
    fn others(&self) -> Vec<std::path::PathBuf> {
        let current = self.level.path().canonicalize().ok();
        let mut levels = self.levels.paths();
        if let Some(at) = (levels.iter()).position(|level| level.canonicalize().ok() == current) {
            levels.rotate_left(at + 1);
            levels.pop();
        }
        levels
    }

    fn enter_level(&mut self, context: &mut PluginContext) {
        let has_next = !self.others().is_empty();
        self.overlay.set_controls(match self.replays.watched {
            Some(_) => Controls::for_watching(),
            None => Controls::of(&self.level.scene().graph, self.level.player(), has_next),
        });
        self.restart(context);
        let title = self.waiting.as_ref().and_then(|it| it.run.referee.course().title.clone());
        self.overlay.announce(
            title.unwrap_or_else(|| crate::Listing::of_file(self.level.path().to_owned()).title),
        );
    }
}
