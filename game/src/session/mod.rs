//! A sitting at the game. It passes input to the menus or the level, and does what they ask.

mod attempt;
mod drift;
mod orders;
mod pace;
mod playing;
mod reader;
mod saves;
mod show;
mod sweeper;

use self::{pace::Pace, reader::Reader, saves::Saves, show::Show, sweeper::Sweeper};
use crate::{
    Level, LevelFolder,
    campaign::{Catalogue, Entry},
    input::{Action, Devices, InputEvent, MenuInput, Mode},
    menu::{Menu, Screen},
    replay::Replay,
    save,
    settings::Settings,
    sound::Sounds,
    state::{Role, State},
    ui::{Frame, Gesture, Reading, Ui},
};
use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    event::{Event, WindowEvent},
    plugin::PluginContext,
};
use std::{sync::mpsc::Sender, time::Instant};

/// Ticks for which the results ignore a press, which may have been meant for a last jump.
const RESULTS_DEAF: u32 = 40;

/// How the game opens.
#[derive(Debug)]
pub enum Opening {
    /// At the title screen.
    Title,
    /// In this level, beside a replay's ghost if there is one. Progress is left alone.
    Visit(Level, Option<Replay>),
    /// With a replay playing in this level. The game quits a moment after it ends.
    Watch(Level, Replay),
    /// With this level running unattended, as for a screenshot. A replay may drive the player.
    /// The user's files are neither read nor written.
    Pose(Level, Option<Replay>),
}

/// What the program asks of the game.
#[derive(Debug)]
#[non_exhaustive]
pub struct Sitting {
    /// Where to begin.
    pub opening: Opening,
    /// The game's own levels.
    pub levels: LevelFolder,
    /// Is sent each run as it ends: at the goal, or where a watched replay runs out.
    pub runs: Option<Sender<Replay>>,
    /// Is sent the settings at the start and at each change, for those that concern the window.
    pub settings: Option<Sender<Settings>>,
}

impl Sitting {
    /// One that nobody listens to.
    pub fn new(opening: Opening, levels: LevelFolder) -> Self {
        Self { opening, levels, runs: None, settings: None }
    }
}

#[derive(Debug)]
pub(crate) struct Session {
    state: State,
    menu: Menu,
    show: Option<Show>,
    /// The level that the player has asked for, and waits for.
    loading: Option<Entry>,
    /// There is one at a time, so that a file which fails to load is blamed on the right level.
    reader: Option<Reader>,
    /// Whether the window has shown yet. Reading a backdrop sooner would hold up its first frame.
    is_seen: bool,
    ui: Ui,
    devices: Devices,
    sounds: Sounds,
    pace: Pace,
    sweeper: Sweeper,
    /// None until the window first has the focus. A new one is told that it has lost it, which
    /// must not pause a level.
    has_focus: Option<bool>,
    /// None while the game runs unattended.
    saves: Option<Saves>,
    /// The settings as they were last passed on.
    applied: Option<Settings>,
    run_listener: Option<Sender<Replay>>,
    settings_listener: Option<Sender<Settings>>,
}

impl Session {
    pub fn start(sitting: Sitting, context: &mut PluginContext) -> Self {
        let is_attended = !matches!(sitting.opening, Opening::Pose(..));
        let (saves, settings, progress) = match is_attended.then(Saves::load) {
            Some((saves, settings, progress)) => (Some(saves), settings, progress),
            None => Default::default(),
        };
        let users = save::user_folders().filter(|_| is_attended);
        let users = users.map(|folders| LevelFolder::in_data(folders.data_dir()));
        let mut session = Self {
            devices: if is_attended { Devices::new } else { Devices::without_pads }(&settings),
            state: State::new(settings, progress, Catalogue::read(sitting.levels, users)),
            menu: Menu::default(),
            show: None,
            loading: None,
            reader: None,
            is_seen: false,
            ui: Ui::new(context),
            sounds: Sounds::default(),
            pace: Pace::default(),
            sweeper: Sweeper::default(),
            has_focus: None,
            saves,
            applied: None,
            run_listener: sitting.runs,
            settings_listener: sitting.settings,
        };
        session.open(sitting.opening, context);
        session.pass_on_changes();
        session
    }

    pub fn on_os_event(&mut self, event: &Event<()>, context: &mut PluginContext) {
        self.pace.release_frame(context.lag);
        match event {
            Event::AboutToWait => {
                let speed =
                    if self.is_steered() { self.state.settings.game_speed.get() } else { 1.0 };
                self.pace.begin_round(context.lag, speed);
            }
            Event::WindowEvent { event, .. } => {
                if let WindowEvent::Focused(has_focus) = *event {
                    self.has_focus = (has_focus || self.has_focus.is_some()).then_some(has_focus);
                }
                let gesture = self.ui.gesture(event);
                match gesture.filter(|_| self.takes_menu_input() && !self.menu.is_capturing) {
                    Some(Gesture::Point(target)) => self.menu.point(&target),
                    Some(Gesture::Click(target)) => self.menu.click(target, &mut self.state),
                    Some(Gesture::Scroll(rows)) => self.menu.scroll(rows, &self.state),
                    None => {}
                }
            }
            _ => {}
        }
        if self.saves.is_some() {
            self.devices.on_os_event(event);
            // The next event may be meant for the screen that this one opens.
            self.answer_input(context);
        }
    }

    /// Concludes the last tick and prepares the next, which the kit's plugin then runs.
    pub fn tick(&mut self, context: &mut PluginContext) {
        self.conclude_tick(context);
        self.devices.poll(Instant::now());
        self.answer_input(context);
        self.take_up_read_level(context);
        self.pass_on_changes();
        self.begin_tick(context);
        if self.saves.is_some() {
            self.sounds.set_paused(self.is_paused());
            self.sounds.update(context);
        }
    }

    /// Call before each frame.
    pub fn draw(&mut self, context: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = &*context.graphics_context else {
            return;
        };
        let window = Vector2::from(<[u32; 2]>::from(graphics.window.inner_size())).cast();
        self.devices.poll(Instant::now());
        self.devices.hold_cursor(&graphics.window);
        if !self.is_seen && graphics.window.is_visible() != Some(false) {
            self.is_seen = true;
            if self.show.is_none() && self.reader.is_none() {
                self.read_backdrop(context);
            }
        }

        self.sweeper.sweep(context);

        let mut reading = None;
        // The card that stands in for a level being read covers the whole window.
        let seen = self.show.as_ref().filter(|_| self.loading.is_none());
        if let Some((show, attempt)) = seen.and_then(|it| Some((it, it.attempt.as_ref()?))) {
            if !attempt.has_ticked {
                self.pace.hold_frame(context.lag, context.dt);
            }
            show.draw(context, &self.state.settings, self.state.role() == Some(Role::Watched));
            let graph = &mut context.scenes[attempt.scene].graph;
            self.state.settings.apply_view(graph);
            self.devices.look(graph, attempt.run.player);
            if self.menu.page().is_none() {
                // The kit does this too, but after the pointer must know where the camera is.
                planetwalk_kit::prepare_frame(graph, *context.lag / context.dt, window);
            }
            reading = Some(Reading::of(graph, &attempt.run, attempt.is_assisted));
        }
        let is_about_to_start = reading.is_none() && self.state.role() != Some(Role::Backdrop);
        let loading = self.loading.as_ref().or(self.state.level().filter(|_| is_about_to_start));
        let (state, menu, devices) = (&self.state, &self.menu, &self.devices);
        self.ui.draw(Frame { state, menu, devices, reading, loading }, window, context);
    }

    fn is_paused(&self) -> bool {
        self.menu.root() == Some(&Screen::Pause) || self.loading.is_some()
    }

    /// Whether the player has the controls.
    fn is_steered(&self) -> bool {
        self.menu.page().is_none()
            && matches!(self.state.role(), Some(Role::Played | Role::Visited))
    }

    fn takes_menu_input(&self) -> bool {
        let over_for = self.show.as_ref().and_then(|show| show.attempt.as_ref()?.over_for);
        let is_too_soon =
            self.menu.root() == Some(&Screen::Results) && over_for < Some(RESULTS_DEAF);
        self.menu.page().is_some() && self.loading.is_none() && !is_too_soon
    }

    fn answer_input(&mut self, context: &mut PluginContext) {
        self.carry_out_orders(context);
        while let Some(event) = self.devices.next_event() {
            self.answer(event, context);
            self.carry_out_orders(context);
        }
        // It may have been lost while the level was being read.
        if self.has_focus == Some(false) {
            self.pause_if_steered();
        }
        self.devices.set_mode(if self.is_steered() { Mode::Playing } else { Mode::Menu });
    }

    fn answer(&mut self, event: InputEvent, context: &mut PluginContext) {
        let screen = self.menu.page().map(|page| &page.screen);
        match (event, screen) {
            (InputEvent::Action(Action::Pause) | InputEvent::Menu(MenuInput::Back), None) => {
                self.menu.press(MenuInput::Back, &mut self.state)
            }
            (InputEvent::Action(Action::Pause), Some(Screen::Pause)) => self.menu.close(),
            (InputEvent::Action(Action::Restart), None | Some(Screen::Pause | Screen::Results)) => {
                self.restart(context)
            }
            (InputEvent::Menu(input), _) if self.takes_menu_input() => {
                self.menu.press(input, &mut self.state)
            }
            (InputEvent::Menu(_) | InputEvent::Action(_) | InputEvent::FocusLost, _) => {}
            (InputEvent::Captured { action, slot, binding }, _) => {
                self.state.settings.bindings.set(action, slot, binding);
                self.menu.is_capturing = false;
            }
            (InputEvent::CaptureCancelled, _) => self.menu.is_capturing = false,
            (InputEvent::PadPlugged, _) => self.ui.hud.notify("Gamepad connected".to_owned()),
            (InputEvent::PadUnplugged, _) => {
                self.ui.hud.notify("Gamepad disconnected".to_owned());
                self.pause_if_steered();
            }
        }
    }

    fn pause_if_steered(&mut self) {
        if self.is_steered() {
            self.menu.open(Screen::Pause, &self.state);
        }
    }

    /// Applies and saves whatever has changed, and shows what came of earlier saves.
    fn pass_on_changes(&mut self) {
        let settings = &self.state.settings;
        if self.applied.as_ref() != Some(settings) {
            self.devices.configure(settings);
            self.sounds.set_volumes(settings);
            // Nobody need be listening.
            self.settings_listener.iter().for_each(|to| drop(to.send(settings.clone())));
            self.saves.iter().for_each(|saves| saves.keep_settings(settings));
            self.applied = Some(settings.clone());
        }
        if let Some(saves) = &mut self.saves {
            saves.keep_progress(&self.state.progress);
            saves.notices().for_each(|notice| self.ui.hud.notify(notice));
        }
    }
}

/// The window may close between a change and the next tick.
impl Drop for Session {
    fn drop(&mut self) {
        self.pass_on_changes();
    }
}
