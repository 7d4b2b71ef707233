//! A level whose player is driven by a replay.

use super::{loaded_level::LoadedLevel, services::AppContext};
use crate::{replay::Replay, rules::RuleEvent, ui::Notice};
use std::sync::mpsc::Sender;

pub struct Playback {
    pub level: Box<LoadedLevel>,
    /// With none, the player stands still.
    replay: Option<Replay>,
    on_end: Option<Sender<Replay>>,
    /// The commands no longer lead where they did, so the player follows the stored path.
    has_diverged: bool,
    pub ticks_since_end: Option<u32>,
}

impl Playback {
    pub fn new(
        level: Box<LoadedLevel>,
        replay: Option<Replay>,
        on_end: Option<Sender<Replay>>,
    ) -> Self {
        Self { level, replay, on_end, has_diverged: false, ticks_since_end: None }
    }

    pub fn restarted(self, ctx: &mut AppContext) -> Self {
        Self::new(self.level.restarted(ctx), self.replay, self.on_end)
    }

    pub fn drive(&mut self, ctx: &mut AppContext) {
        let (Some(replay), None) = (&self.replay, self.ticks_since_end) else { return };
        let (scene, so_far) = (&self.level.scene, self.level.scene.run.replay());
        if !self.has_diverged && replay.differs_at(so_far, so_far.ticks()) {
            self.has_diverged = true;
            ctx.services.hud.notify(Notice::ReplayDiverged);
        }
        match replay.commands().get(so_far.ticks() as usize) {
            Some(&command) => {
                scene.run.drive(scene.graph(ctx), command);
                if self.has_diverged {
                    scene.run.retrace(scene.graph(ctx), replay);
                }
            }
            None => self.end(),
        }
    }

    pub fn respond(&mut self, events: &[RuleEvent], ctx: &mut AppContext) {
        if let Some(ticks) = &mut self.ticks_since_end {
            *ticks = ticks.saturating_add(1);
            self.level.scene.animate(ctx);
            return;
        }
        self.level.scene.present(events, ctx);
        if events.contains(&RuleEvent::Finished) {
            self.end();
        }
    }

    fn end(&mut self) {
        self.ticks_since_end = Some(0);
        if let Some(listener) = &self.on_end {
            let _ = listener.send(self.level.scene.run.replay().clone());
        }
    }
}
