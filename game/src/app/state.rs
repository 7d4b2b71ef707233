//! The state machine: what the app can be doing, every transition, and what each state does in a
//! tick.

use super::{
    AppEvent, StartMode,
    fly_out::FLIGHT_TIME,
    loaded_level::{GhostRuns, LoadedLevel},
    loading::{Backdrop, LevelLoad},
    play::{Play, Rivals},
    playback::Playback,
    services::AppContext,
};
use crate::{
    menu::{Menu, Screen},
    model::{Outcome, Role, Transition},
    rules::{RuleEvent, TICKS_PER_SECOND},
    settings::Settings,
    sound::Cue,
};
use fyrox::core::log::Log;

/// Ticks for which the results ignore a press, which may have been meant for a last jump.
const RESULTS_INPUT_DELAY: u32 = 40;
/// Ticks from the goal's sound to that of a best time.
const MEDAL_SOUND_DELAY: u32 = 30;
/// Ticks from the goal to the results, if the camera flies out.
const FLIGHT_TICKS: u32 = (FLIGHT_TIME * TICKS_PER_SECOND as f32) as u32;
/// Ticks that the window stays open after a watched replay has ended.
const QUIT_DELAY: u32 = 2 * TICKS_PER_SECOND;

pub enum State {
    Title(Menu, Backdrop),
    /// Holds the state whose menu chose the level, and returns to it if the level will not load.
    Loading(LevelLoad, Box<State>),
    Playing(Play),
    Paused(Play, Menu),
    /// With the ticks since the goal was reached.
    FlyingOut(Play, Outcome, u32),
    /// With the ticks for which they have been shown.
    Results(Play, Menu, Outcome, u32),
    /// The par run, which was chosen on the results.
    WatchingPar(Playback, LeftResults),
    Watching(Playback),
    WatchingPaused(Playback, Menu),
    /// No transition leads out of this state.
    Screenshot(Playback),
}

/// What is needed to go back to the results.
pub struct LeftResults {
    keeps_progress: bool,
    rivals: Rivals,
    outcome: Outcome,
}

/// A state's menu, borrowed in the same way as the state.
macro_rules! find_menu {
    ($state:expr, $recurse:ident) => {
        match $state {
            Self::Loading(_, from) => from.$recurse(),
            Self::Title(menu, _) | Self::Results(_, menu, ..) => Some(menu),
            Self::Paused(_, menu) | Self::WatchingPaused(_, menu) => Some(menu),
            Self::Playing(_) | Self::FlyingOut(..) | Self::WatchingPar(..) => None,
            Self::Watching(_) | Self::Screenshot(_) => None,
        }
    };
}

/// A state's level, borrowed or moved in the same way as the state.
macro_rules! find_level {
    ($state:expr, $recurse:ident) => {
        match $state {
            Self::Loading(_, from) => from.$recurse(),
            Self::Title(_, Backdrop::Loaded(level))
            | Self::Playing(Play { level, .. })
            | Self::Paused(Play { level, .. }, _)
            | Self::FlyingOut(Play { level, .. }, ..)
            | Self::Results(Play { level, .. }, ..)
            | Self::WatchingPar(Playback { level, .. }, _)
            | Self::Watching(Playback { level, .. })
            | Self::WatchingPaused(Playback { level, .. }, _)
            | Self::Screenshot(Playback { level, .. }) => Some(level),
            Self::Title(..) => None,
        }
    };
}

impl Default for State {
    fn default() -> Self {
        Self::Title(Menu::new(Screen::Title), Backdrop::Absent)
    }
}

impl State {
    pub fn in_level(mut level: Box<LoadedLevel>, mode: StartMode) -> Self {
        // The timer shows the medal in reach, which it takes from this.
        let par = level.entry.read_par();
        match mode {
            StartMode::Play(ghost) => {
                let rivals = Rivals { par, ghost, ..Rivals::default() };
                Self::Playing(Play { level, keeps_progress: false, rivals })
            }
            StartMode::Watch(run, on_end) => {
                Self::Watching(Playback::new(level, Some(run), Some(on_end)))
            }
            StartMode::Screenshot(run) => Self::Screenshot(Playback::new(level, run, None)),
        }
    }

    fn results(play: Play, outcome: Outcome, ticks: u32) -> Self {
        Self::Results(play, Menu::new(Screen::Results(outcome)), outcome, ticks)
    }

    /// Every transition. One that is not listed for a state leaves that state as it is.
    pub fn after(self, transition: Transition, ctx: &mut AppContext) -> Self {
        use {State::*, Transition::*};
        match (self, transition) {
            (from @ (Title(..) | Paused(..) | Results(..)), Play(entry)) => {
                Loading(LevelLoad::new(entry, from.level()), Box::new(from))
            }
            (Playing(play), open @ OpenDropped(_)) => {
                Paused(play, Menu::new(Screen::Pause)).after(open, ctx)
            }
            (from @ (Title(..) | Paused(..) | Results(..)), OpenDropped(file)) => {
                Loading(LevelLoad::of_dropped(file), Box::new(from))
            }
            (Loading(loading, mut from), FinishLoading) => match loading.finish() {
                Ok(files) => {
                    ctx.services.hud.begin(true);
                    Playing(files.start(from.into_level(), ctx))
                }
                Err(error) => {
                    Log::err(error.to_string());
                    if let Some(menu) = from.menu_mut() {
                        menu.open(Screen::LoadError(error.paragraphs()));
                    }
                    ctx.services.send(AppEvent::LoadFailed(error));
                    *from
                }
            },
            (Playing(play), Pause) => Paused(play, Menu::new(Screen::Pause)),
            (Watching(playback), Pause) => WatchingPaused(playback, Menu::new(Screen::Pause)),
            (Paused(play, _), Resume) => Playing(play),
            (WatchingPaused(playback, _), Resume) => Watching(playback),
            (Results(mut play, menu, outcome, ticks), RacePar) => {
                play.rivals.shows_par = true;
                Results(play, menu, outcome, ticks).after(Restart, ctx)
            }
            (Results(play, _, outcome, _), WatchPar) => {
                ctx.services.hud.begin(false);
                let super::play::Play { level, keeps_progress, rivals } = play;
                let playback = Playback::new(level.restarted(ctx), rivals.par.clone(), None);
                WatchingPar(playback, LeftResults { keeps_progress, rivals, outcome })
            }
            (WatchingPar(Playback { level, .. }, left), Pause | ShowResults) => {
                let LeftResults { keeps_progress, rivals, outcome } = left;
                Self::results(
                    super::play::Play { level, keeps_progress, rivals },
                    outcome,
                    RESULTS_INPUT_DELAY,
                )
            }
            (FlyingOut(play, outcome, _), Pause | ShowResults) => Self::results(play, outcome, 0),
            (
                Playing(mut play)
                | Paused(mut play, _)
                | FlyingOut(mut play, ..)
                | Results(mut play, ..),
                Restart,
            ) => {
                if !play.level.scene.run.referee.progress().is_finished {
                    ctx.services.model.count_try(play.level.scene.time(), false);
                }
                ctx.services.hud.begin(false);
                play.level = play.level.restarted(ctx);
                Playing(play)
            }
            (Watching(playback) | WatchingPaused(playback, _), Restart) => {
                ctx.services.hud.begin(false);
                Watching(playback.restarted(ctx))
            }
            // The rules are applied at the start of the next tick, by when a menu may have opened.
            (Playing(mut play), ReachGoal(outcome)) if ctx.services.model.settings.fly_out => {
                play.level.scene.fly_out(ctx);
                FlyingOut(play, outcome, 0)
            }
            (Playing(play) | Paused(play, _), ReachGoal(outcome)) => {
                Self::results(play, outcome, 0)
            }
            (Loading(loading, from), goal @ ReachGoal(_)) => {
                Loading(loading, Box::new(from.after(goal, ctx)))
            }
            (Paused(play, _) | Results(play, ..), ShowTitle) => {
                Title(Menu::new(Screen::Title), Backdrop::Loaded(play.level.restarted(ctx)))
            }
            (unchanged, _) => unchanged,
        }
    }

    /// Applies the rules to the tick that has run, if one has, and responds to them.
    pub fn end_tick(&mut self, ctx: &mut AppContext) -> Option<Transition> {
        let events = self.level_mut()?.scene.end_tick(ctx)?;
        match self.underlying_mut() {
            Self::Playing(play) | Self::Paused(play, _) => {
                return play.respond(&events, ctx).map(Transition::ReachGoal);
            }
            Self::FlyingOut(play, _, ticks) => {
                play.level.scene.animate(ctx);
                *ticks += 1;
                return (*ticks >= FLIGHT_TICKS).then_some(Transition::ShowResults);
            }
            Self::WatchingPar(playback, _) => {
                playback.respond(&events, ctx);
                return (playback.ticks_since_end >= Some(TICKS_PER_SECOND))
                    .then_some(Transition::ShowResults);
            }
            Self::Results(play, _, outcome, ticks) => {
                play.level.scene.animate(ctx);
                *ticks = ticks.saturating_add(1);
                if *ticks == MEDAL_SOUND_DELAY && outcome.is_new_best {
                    ctx.services.sounds.play(Cue::Medal);
                }
            }
            Self::Watching(playback) | Self::WatchingPaused(playback, _) => {
                playback.respond(&events, ctx);
                if playback.ticks_since_end == Some(QUIT_DELAY) {
                    ctx.engine.loop_controller.exit();
                }
            }
            Self::Screenshot(playback) => {
                playback.respond(&events, ctx);
                if events.contains(&RuleEvent::Finished) {
                    playback.level.scene.fly_out(ctx);
                }
            }
            Self::Title(_, Backdrop::Loaded(level)) => level.scene.animate(ctx),
            Self::Title(..) | Self::Loading(..) => {}
        }
        None
    }

    /// Takes up the levels that have been loaded. Only one loads at a time, so that a resource
    /// which fails is blamed on the right level.
    pub fn update_loading(&mut self, ctx: &mut AppContext) -> Option<Transition> {
        if let Self::Title(_, backdrop @ Backdrop::Loading(_)) = self.underlying_mut() {
            backdrop.update(ctx);
            return None;
        }
        let Self::Loading(loading, from) = self else { return None };
        loading.update(from.level(), ctx).then_some(Transition::FinishLoading)
    }

    /// Decides whether the level runs in the coming tick, and what drives its player.
    pub fn begin_tick(&mut self, ctx: &mut AppContext) {
        let is_paused = self.is_paused();
        let Some(level) = self.level_mut() else { return };
        if !level.begin_tick(is_paused, ctx) {
            return;
        }
        let window = ctx.engine.graphics_context.as_initialized_ref().renderer.get_frame_bounds();
        let graph = &mut ctx.engine.scenes[level.scene.handle].graph;
        ctx.services.model.settings.apply_view(graph, window.x / window.y);
        match self {
            Self::Title(_, Backdrop::Loaded(level)) => level.scene.drift(true, ctx),
            Self::Playing(play) => play.drive(ctx),
            Self::FlyingOut(play, ..) | Self::Results(play, ..) => {
                play.level.scene.drift(false, ctx)
            }
            Self::Screenshot(Playback { level, .. }) if level.scene.drift.is_some() => {
                level.scene.drift(false, ctx)
            }
            Self::Watching(playback)
            | Self::WatchingPar(playback, _)
            | Self::Screenshot(playback) => playback.drive(ctx),
            Self::Title(..) | Self::Loading(..) | Self::Paused(..) | Self::WatchingPaused(..) => {}
        }
    }

    pub fn is_paused(&self) -> bool {
        matches!(self, Self::Loading(..) | Self::Paused(..) | Self::WatchingPaused(..))
    }

    /// Whether any press should lead to the results.
    pub fn can_be_skipped(&self) -> bool {
        matches!(self, Self::FlyingOut(.., RESULTS_INPUT_DELAY..) | Self::WatchingPar(..))
    }

    pub fn takes_menu_input(&self) -> bool {
        let is_early = matches!(self, Self::Results(.., ..RESULTS_INPUT_DELAY));
        !is_early && !matches!(self, Self::Loading(..))
    }

    pub fn role(&self) -> Role {
        match self {
            Self::Title(..) => Role::Backdrop,
            Self::Loading(_, from) => from.role(),
            Self::Playing(play)
            | Self::Paused(play, _)
            | Self::FlyingOut(play, ..)
            | Self::Results(play, ..) => {
                if play.keeps_progress {
                    Role::Played
                } else {
                    Role::Visited
                }
            }
            Self::Watching(_)
            | Self::WatchingPar(..)
            | Self::WatchingPaused(..)
            | Self::Screenshot(_) => Role::Watched,
        }
    }

    pub fn ghosts(&self, settings: &Settings) -> GhostRuns<'_> {
        match self {
            Self::Loading(_, from) => from.ghosts(settings),
            Self::Playing(play) | Self::Paused(play, _) => play.ghosts(settings),
            Self::Title(..)
            | Self::FlyingOut(..)
            | Self::Results(..)
            | Self::WatchingPar(..)
            | Self::Watching(_)
            | Self::WatchingPaused(..)
            | Self::Screenshot(_) => GhostRuns::default(),
        }
    }

    pub fn menu(&self) -> Option<&Menu> {
        find_menu!(self, menu)
    }

    pub fn menu_mut(&mut self) -> Option<&mut Menu> {
        find_menu!(self, menu_mut)
    }

    pub fn level(&self) -> Option<&LoadedLevel> {
        find_level!(self, level)
    }

    fn level_mut(&mut self) -> Option<&mut LoadedLevel> {
        find_level!(self, level_mut)
    }

    fn into_level(self) -> Option<Box<LoadedLevel>> {
        find_level!(self, into_level)
    }

    /// The state that a load has interrupted, or else this one.
    fn underlying_mut(&mut self) -> &mut Self {
        if let Self::Loading(_, from) = self { from } else { self }
    }
}
