//! Going from level to level, as the command line and the menus ask.

use super::{Opening, Reader, Session, Show};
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
            Opening::Title => return self.menu.open(Screen::Title, &self.state),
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
                    self.menu.close();
                    self.menu.open(Screen::Title, &self.state);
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

    /// Starts the level that was being read, if it is ready. If the player asked for it and it
    /// cannot be played, all stays as it was, under a message.
    pub(super) fn take_up_read_level(&mut self, context: &mut PluginContext) {
        let Some(reader) = self.reader.take_if(|reader| reader.is_done()) else {
            return;
        };
        let (role, asked) = (reader.role, self.loading.take());
        match reader.finish() {
            Ok((level, entry)) => {
                self.put_on(level, context);
                self.enter(entry, role, context);
            }
            Err(_) if role == Role::Backdrop => {}
            Err(error) => {
                Log::err(error.to_string());
                self.menu.open(Screen::Fault(error.to_string()), &self.state);
            }
        }
        // The player chose a level before the title's had come.
        if let Some(level) = asked.filter(|_| role == Role::Backdrop) {
            self.play(level, context);
        }
    }

    /// Behind the title is the level that it leads to, or failing that any that loads.
    pub(super) fn read_backdrop(&mut self, context: &PluginContext) {
        let catalogue = &self.state.catalogue;
        self.reader = catalogue.to_continue(&self.state.progress).map(|level| {
            let others =
                catalogue.entries.iter().filter(|it| it.key != level.key).cloned().collect();
            Reader::start(LevelLoader::from(context), Role::Backdrop, level.clone(), others)
        });
    }

    fn play(&mut self, level: Entry, context: &mut PluginContext) {
        if self.show.as_ref().is_some_and(|show| show.is_of(&level.listing.path)) {
            return self.enter(level, Role::Played, context);
        }
        self.reader.get_or_insert_with(|| {
            Reader::start(LevelLoader::from(&*context), Role::Played, level.clone(), Vec::new())
        });
        self.loading = Some(level);
    }

    fn put_on(&mut self, level: Level, context: &mut PluginContext) {
        if let Some(old) = self.show.replace(Show::new(level)) {
            old.end(context.scenes);
            self.sweeper.start(context);
        }
    }

    /// Starts the level that has been put on. A backdrop leaves the menus as they are.
    fn enter(&mut self, level: Entry, role: Role, context: &mut PluginContext) {
        if let Some(show) = &mut self.show {
            let saves = self.saves.as_mut().filter(|_| role == Role::Played);
            show.best = saves.and_then(|saves| saves.best_run(&level.key, &self.state.progress));
            show.par = if role == Role::Watched { None } else { level.par_run() };
            show.given = None;
            show.restart(context.scenes);
        }
        self.sounds.set_tune(level.listing.music);
        (self.state.on_show, self.state.outcome) = (Some((level, role)), None);
        self.ui.hud.begin(true);
        if role != Role::Backdrop {
            self.menu.close();
        }
    }
}
