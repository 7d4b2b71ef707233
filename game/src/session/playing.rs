//! A tick of the level on show, and what comes of it.

use super::{Session, drift::Drift};
use crate::{
    menu::Screen,
    rules::{RuleEvent, TICKS_PER_SECOND},
    save::Time,
    sound::Cue,
    state::{Outcome, Role},
    ui::Tally,
};
use fyrox::plugin::PluginContext;

/// Ticks that the window stays open after a watched replay's last.
const LINGER: u32 = 2 * TICKS_PER_SECOND;
/// Ticks from the goal's sound to that of a medal or a best time.
const FANFARE: u32 = 30;

impl Session {
    /// Says whether the level runs in the coming tick, and with what command.
    pub(super) fn begin_tick(&mut self, context: &mut PluginContext) {
        let (is_paused, is_steered, role) =
            (self.is_paused(), self.is_steered(), self.state.role());
        let Some(show) = &mut self.show else {
            return;
        };
        let is_current = show.take_up_waiting(context);
        let Some(attempt) = &mut show.attempt else {
            return;
        };
        attempt.has_ticked = is_current && !is_paused;
        attempt.switch(context.scenes, attempt.has_ticked);
        if !attempt.has_ticked {
            return;
        }
        let graph = &mut context.scenes[attempt.scene].graph;
        self.state.settings.apply_view(graph);
        let is_backdrop = role == Some(Role::Backdrop);
        if is_backdrop || self.state.outcome.is_some() {
            attempt.drift = attempt.drift.take().or_else(|| Drift::start(graph, is_backdrop));
            attempt.drift.iter_mut().for_each(|drift| drift.seconds += context.dt);
        } else if is_steered {
            attempt.is_assisted |= self.state.settings.is_assisted();
            self.devices.steer(graph, attempt.run.player);
        } else if let Some(watched) = show.given.as_ref().filter(|_| attempt.over_for.is_none()) {
            let so_far = attempt.run.replay();
            if !attempt.has_strayed && watched.differs_at(so_far, so_far.ticks()) {
                attempt.has_strayed = true;
                self.ui.hud.notify("The run differs from here: the ghost is the recording".into());
            }
            match watched.commands().get(so_far.ticks() as usize) {
                Some(&command) => attempt.run.drive(graph, command),
                None => self.end_run(),
            }
        }
    }

    /// Applies the rules to the tick that has run, if one has.
    pub(super) fn conclude_tick(&mut self, context: &mut PluginContext) {
        let attempt = self.show.as_mut().and_then(|show| show.attempt.as_mut());
        let Some(attempt) = attempt.filter(|attempt| attempt.has_ticked) else {
            return;
        };
        attempt.has_ticked = false;
        let (graph, run) = (&mut context.scenes[attempt.scene].graph, &mut attempt.run);
        let events = run.end_tick(graph);
        if let Some(ticks) = &mut attempt.over_for {
            *ticks = ticks.saturating_add(1);
            let is_watched = self.state.role() == Some(Role::Watched);
            if *ticks == LINGER && is_watched && self.saves.is_some() {
                context.loop_controller.exit();
            }
            if *ticks == FANFARE && self.state.outcome.is_some_and(|it| it.is_new_best) {
                self.sounds.play(Cue::Medal);
            }
            return;
        }
        if attempt.drift.is_some() {
            return;
        }
        self.sounds.follow(graph, run.player, run.referee.progress());
        if events.contains(&RuleEvent::StardustCollected) {
            let tally = Tally::of(&run.referee);
            if let Some(level) = self.state.played().map(|level| level.key.clone()) {
                let found = (0..).zip(tally.stardust).filter(|(_, is_collected)| *is_collected);
                found.for_each(|(index, _)| self.state.progress.collect(&level, index));
            }
        }
        for &event in &events {
            self.ui.hud.tell(event, &run.referee);
        }
        if events.contains(&RuleEvent::GoalClosed) {
            self.sounds.play(Cue::Denied);
        }
        if events.contains(&RuleEvent::Finished) {
            self.end_run();
        }
    }

    /// Hands the run on, and if it was the player's own, keeps it and shows the results.
    fn end_run(&mut self) {
        let Some((show, role)) = self.show.as_mut().zip(self.state.role()) else {
            return;
        };
        let Some(attempt) = &mut show.attempt else {
            return;
        };
        attempt.over_for = Some(0);
        let run = attempt.run.replay();
        // Nobody need be listening.
        self.run_listener.iter().for_each(|to| drop(to.send(run.clone())));
        if role == Role::Watched {
            return;
        }
        let ticks = attempt.run.referee.progress().ticks;
        let time = Time { ticks, is_assisted: attempt.is_assisted };
        let mut outcome = Outcome { time, earlier: None, is_new_best: false };
        if let Some(level) = self.state.played().map(|level| level.key.clone()) {
            outcome.earlier = self.state.progress.level(&level).best();
            outcome.is_new_best = self.state.progress.finish(&level, time);
            if let Some(saves) = self.saves.as_mut().filter(|_| outcome.is_new_best) {
                saves.keep_best_run(&level, run.clone());
            }
        }
        // A visit's best is not kept, but can be raced until the level is left.
        if show.best.as_ref().is_none_or(|best| ticks < best.ticks()) {
            show.best = Some(run.clone());
        }
        self.state.outcome = Some(outcome);
        self.menu.close();
        self.menu.open(Screen::Results, &self.state);
    }
}
