//! Going from level to level, as the command line and the menus ask.

use super::{Loading, Opening, Session, Show};
use crate::{
    Level, LevelLoader, Listing,
    campaign::{Entry, Shelf},
    menu::{Order, Screen},
    state::Role,
};
use fyrox::{core::log::Log, plugin::PluginContext};

impl Session {
    pub(super) fn open(&mut self, opening: Opening, context: &mut PluginContext) {
        let (level, role, given) = match opening {
            Opening::Title => return self.open_title(context),
            Opening::Visit(level, ghost) => (level, Role::Visited, ghost),
            Opening::Watch(level, replay) => (level, Role::Watched, Some(replay)),
            Opening::Pose(level, replay) => (level, Role::Watched, replay),
        };
        let path = level.path().to_owned();
        let listed =
            self.state.catalogue.entries.iter().find(|it| it.listing.path == path).cloned();
        let entry = listed.unwrap_or_else(|| Entry::new(Listing::of_file(path), Shelf::Yours));
        self.put_on(level, context);
        self.enter(entry, role, context);
        self.show.iter_mut().for_each(|show| show.given.clone_from(&given));
    }

    pub(super) fn carry_out_orders(&mut self, context: &mut PluginContext) {
        for order in self.menu.take_orders() {
            match order {
                Order::Sound(cue) => self.sounds.play(cue),
                Order::Play(level) => self.play(level, context),
                Order::Restart => self.restart(context),
                Order::ShowTitle => {
                    if let Some(level) = self.state.level().cloned() {
                        self.enter(level, Role::Backdrop, context);
                    }
                }
                Order::Capture(action, slot) => self.devices.capture(action, slot),
                Order::Quit => context.loop_controller.exit(),
            }
        }
    }

    pub(super) fn restart(&mut self, context: &mut PluginContext) {
        if let Some(show) = self.show.as_mut().filter(|_| self.loading.is_none()) {
            show.restart(context.scenes);
            self.state.outcome = None;
            self.menu.close();
            self.ui.hud.begin(false);
        }
    }

    /// Reads the level that was asked for, once the window has said that it will. If it cannot be
    /// played, all stays as it was, under a message.
    pub(super) fn load(&mut self, context: &mut PluginContext) {
        let Some(Loading { level, .. }) = self.loading.take_if(|it| it.is_announced) else {
            return;
        };
        match LevelLoader::from(&*context).load(&level.listing.path) {
            Ok(loaded) => {
                self.put_on(loaded, context);
                self.enter(level, Role::Played, context);
            }
            Err(error) => {
                Log::err(error.to_string());
                self.menu.open(Screen::Fault(error.to_string()), &self.state);
            }
        }
    }

    /// Behind the title is the level that it leads to, or failing that any that loads.
    fn open_title(&mut self, context: &mut PluginContext) {
        let (catalogue, loader) = (&self.state.catalogue, LevelLoader::from(&*context));
        let levels =
            catalogue.to_continue(&self.state.progress).into_iter().chain(&catalogue.entries);
        let mut loaded =
            levels.filter_map(|it| Some((loader.load(&it.listing.path).ok()?, it.clone())));
        match loaded.next() {
            Some((level, entry)) => {
                drop(loaded);
                self.put_on(level, context);
                self.enter(entry, Role::Backdrop, context);
            }
            None => self.menu.open(Screen::Title, &self.state),
        }
    }

    fn play(&mut self, level: Entry, context: &mut PluginContext) {
        if self.show.as_ref().is_some_and(|show| show.is_of(&level.listing.path)) {
            self.enter(level, Role::Played, context);
        } else {
            self.loading = Some(Loading { level, is_announced: false });
        }
    }

    fn put_on(&mut self, level: Level, context: &mut PluginContext) {
        self.show.replace(Show::new(level)).into_iter().for_each(|old| old.end(context.scenes));
    }

    /// Starts the level that has been put on.
    fn enter(&mut self, level: Entry, role: Role, context: &mut PluginContext) {
        if let Some(show) = &mut self.show {
            let saves = self.saves.as_mut().filter(|_| role == Role::Played);
            show.best = saves.and_then(|saves| saves.best_run(&level.key, &self.state.progress));
            show.par = if role == Role::Watched { None } else { level.par_run() };
            show.given = None;
        }
        self.sounds.set_tune(level.listing.music);
        self.state.on_show = Some((level, role));
        self.restart(context);
        self.ui.hud.begin(true);
        if role == Role::Backdrop {
            self.menu.open(Screen::Title, &self.state);
        }
    }
}
