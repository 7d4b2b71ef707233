//! Loading levels in the background: the title's backdrop, and the level that the player chose.

use super::{
    dropped_pack,
    loaded_level::{LoadedLevel, PreparedLevel},
    play::{Play, Rivals},
    services::AppContext,
};
use crate::{
    LevelError, LevelLoader,
    campaign::LevelEntry,
    graphics::warm_up,
    replay::{LevelId, Replay},
    save::{BestRun, SaveNotice},
    settings::Quality,
};
use fyrox::{plugin::PluginContext, scene::Scene};
use planetwalk_level::{clock, pack, tasks::Task};
use std::{path::PathBuf, sync::mpsc::Receiver, time::Duration};

/// The loading card waits this many ticks for a level that is loaded already. Unless its file has
/// changed, that level starts sooner.
const RELOAD_CARD_DELAY: u32 = 30;

/// How long a hidden window waits for the level behind the title, before it shows without it.
const BACKDROP_WAIT: Duration = Duration::from_millis(1200);

/// The level behind the title screen.
#[derive(Default)]
pub enum Backdrop {
    Loading(Task<Option<(LevelEntry, PreparedLevel)>>),
    Loaded(Box<LoadedLevel>),
    #[default]
    Absent,
}

impl Backdrop {
    /// Gives the graphics card each texture and shader as it arrives, and then draws the level's
    /// `copy`, so that the first frame is quick.
    pub fn wait_while_hidden(
        &self,
        copy: Receiver<Scene>,
        quality: Quality,
        engine: &mut PluginContext,
    ) {
        let (graphics, start) = (engine.graphics_context.as_initialized_mut(), clock::now());
        let (Self::Loading(task), Some(false)) = (self, graphics.window.is_visible()) else {
            return;
        };
        while !task.is_done() && clock::now() < start + BACKDROP_WAIT {
            graphics.renderer.update_caches(engine.resource_manager, 0.0);
            if let Ok(copy) = copy.try_recv() {
                warm_up::draw(copy, quality, &mut graphics.renderer, engine.resource_manager);
            }
            task.wait_at_most(Duration::from_millis(5));
        }
    }

    pub fn update(&mut self, ctx: &mut AppContext) {
        if matches!(self, Self::Loading(task) if task.is_done())
            && let Self::Loading(task) = std::mem::replace(self, Self::Absent)
            && let Some((entry, level)) = task.join()
        {
            *self = Self::Loaded(LoadedLevel::new(entry, level, ctx));
        }
    }
}

pub struct LevelFiles {
    entry: LevelEntry,
    /// `None` if the level that is loaded already is the same.
    level: Option<PreparedLevel>,
    par: Option<Replay>,
    best: BestRun,
    /// Why a dropped pack could not be kept.
    notice: Option<SaveNotice>,
}

/// The level that the player waits for.
pub struct LevelLoad {
    pub entry: LevelEntry,
    task: Option<Task<Result<LevelFiles, LevelError>>>,
    ticks_until_card: u32,
    is_dropped: bool,
}

impl LevelLoad {
    pub fn new(entry: LevelEntry, loaded: Option<&LoadedLevel>) -> Self {
        let is_loaded = loaded.is_some_and(|it| it.level.path() == entry.listing.path);
        let ticks_until_card = if is_loaded { RELOAD_CARD_DELAY } else { 0 };
        Self { entry, task: None, ticks_until_card, is_dropped: false }
    }

    /// A pack that loads is also copied to the user's levels.
    pub fn of_dropped(file: PathBuf) -> Self {
        Self { is_dropped: true, ..Self::new(LevelEntry::unread(file), None) }
    }

    pub fn shows_card(&self) -> bool {
        self.ticks_until_card == 0
    }

    /// Starts reading at the first call. Returns whether the files have been read.
    pub fn update(&mut self, loaded: Option<&LoadedLevel>, ctx: &mut AppContext) -> bool {
        self.ticks_until_card = self.ticks_until_card.saturating_sub(1);
        let start = || {
            let (entry, loader) = (self.entry.clone(), LevelLoader::from(&*ctx.engine));
            let same_file = loaded.filter(|it| it.level.path() == entry.listing.path);
            let loaded_id = same_file.map(|it| it.level.id().clone());
            let best = ctx.services.saves.best_run(&entry.key);
            let users = ctx.services.model.catalogue.users.clone();
            let keep_in = users.filter(|_| self.is_dropped && pack::is_pack(&entry.listing.path));
            Task::spawn(async move || {
                let mut entry = entry.refreshed();
                let path = &entry.listing.path.clone();
                let is_same = loaded_id.is_some_and(|id| id == LevelId::of_file(path));
                let level = if is_same {
                    None
                } else {
                    Some(PreparedLevel::load(&loader, path, |_| {}).await?)
                };
                let mut notice = None;
                match keep_in.map(|folder| dropped_pack::keep(path, &folder)) {
                    Some(Ok(copy)) => entry = LevelEntry::unread(copy).refreshed(),
                    Some(Err(failure)) => notice = Some(failure),
                    None => {}
                }
                Ok(LevelFiles { level, par: entry.read_par(), best: best.await, entry, notice })
            })
        };
        self.task.get_or_insert_with(start).is_done()
    }

    /// Call once [`Self::update`] has returned true.
    pub fn finish(self) -> Result<LevelFiles, LevelError> {
        self.task.expect("started by `update`").join()
    }
}

impl LevelFiles {
    /// Starts play, in place of the level that was `loaded`.
    pub fn start(self, mut loaded: Option<Box<LoadedLevel>>, ctx: &mut AppContext) -> Play {
        if let Some(old) = loaded.take_if(|_| self.level.is_some()) {
            old.unload(ctx);
        }
        let new = self.level.map(|level| LoadedLevel::new(self.entry.clone(), level, ctx));
        let mut level = new.or(loaded.map(|it| it.restarted(ctx))).expect("new or loaded already");
        level.entry = self.entry;
        if let Some(notice) = self.notice {
            ctx.services.report_save(notice);
        }
        let best = self.best.map_err(|it| ctx.services.report_save(it)).unwrap_or_default();
        let best = best.filter(|run| run.level().contents == level.level.id().contents);
        Play {
            level,
            rivals: Rivals { best, par: self.par, ..Rivals::default() },
            keeps_progress: true,
        }
    }
}
