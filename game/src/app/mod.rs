//! The running game. [`App`] passes input to the [`State`], applies its transitions and draws it.

mod active_scene;
mod drift_camera;
mod dropped_pack;
mod eviction;
mod fly_out;
mod launch;
mod loaded_level;
mod loading;
mod pace;
mod play;
mod playback;
mod services;
mod startup;
mod state;

pub use self::launch::{AppEvent, LaunchOptions, ShippedLevels, StartMode};
pub(crate) use self::{pace::limit_catching_up, startup::Startup};

use self::{
    loaded_level::LoadedLevel,
    pace::Pace,
    services::{AppContext, Services},
    state::State,
};
use crate::{
    campaign::Catalogue,
    controls::Action,
    input::{Devices, InputEvent, MenuInput, Mode},
    menu::{Item, Menu, Request, Screen},
    model::{Model, Role, Transition},
    platform,
    sound::Cue,
    thumbnails::Thumbnails,
    ui::{Frame, Notice, RunStatus, Ui},
};
use fyrox::{
    core::algebra::Vector2,
    engine::GraphicsContext,
    event::{Event, WindowEvent},
    gui::font::FontResource,
    plugin::PluginContext,
    scene::Scene,
};
use planetwalk_level::{clock, tasks::Task};
use std::{fmt, mem};

pub struct App {
    state: State,
    services: Services,
    ui: Ui,
    pace: Pace,
    thumbnails: Thumbnails,
    level_scan: Option<Task<Catalogue>>,
    /// Another scan is to start when this one ends.
    is_scan_due: bool,
    /// `None` until the window first has the focus. A new window is told that it has lost the
    /// focus, which must not pause a level.
    has_focus: Option<bool>,
    was_full_screen: bool,
    frames: u32,
}

impl App {
    /// Call once the window has opened.
    pub fn start(startup: Startup, font: FontResource, engine: &mut PluginContext) -> Self {
        let Startup {
            start,
            events,
            is_screenshot,
            saves,
            settings,
            progress,
            catalogue,
            mut backdrop,
            backdrop_copy,
        } = startup;
        let mut devices = if is_screenshot { Devices::default() } else { Devices::new(&settings) };
        devices.layout = saves.layout().clone();
        backdrop.wait_while_hidden(backdrop_copy, settings.quality, engine);
        let catalogue = catalogue.recv().expect("sent by the backdrop's task");
        let known = catalogue.clone();
        let level_scan = Some(Task::spawn_at_low_priority(async || known.with_pars().rescanned()));
        let mut model = Model { settings, progress, catalogue, current: None, full_run: None };
        model.settle_progress();
        let mut services = Services::new(model, devices, saves, events);
        services.apply_changes();
        services.hud.begin(true);
        let ctx = &mut AppContext { services: &mut services, engine };
        let mut state = if let Some((level, mode)) = start {
            let entry = ctx.services.model.catalogue.entry_for(level.path());
            State::in_level(LoadedLevel::new(entry, level.into(), ctx), mode)
        } else {
            backdrop.update(ctx);
            State::Title(Menu::new(Screen::Title), backdrop)
        };
        if let Some(menu) = state.menu_mut().filter(|_| services.saves.is_first_start) {
            menu.open(Screen::Comfort);
        }
        let (pace, thumbnails, is_scan_due, has_focus, was_full_screen, frames) =
            Default::default();
        let ui = Ui::new(font, engine);
        Self {
            state,
            services,
            ui,
            pace,
            thumbnails,
            level_scan,
            is_scan_due,
            has_focus,
            was_full_screen,
            frames,
        }
    }

    pub fn on_os_event(&mut self, event: &Event<()>, engine: &mut PluginContext) {
        self.pace.release_frame(engine.lag);
        match event {
            Event::AboutToWait => {
                let game_speed = self.services.model.settings.game_speed.get();
                let is_playing = matches!(self.state, State::Playing(_));
                self.pace.begin_round(engine.lag, if is_playing { game_speed } else { 1.0 });
            }
            Event::WindowEvent { event: WindowEvent::DroppedFile(file), .. } => {
                self.go(Some(Transition::OpenDropped(file.clone())), engine);
            }
            Event::WindowEvent { event: WindowEvent::MouseInput { state, .. }, .. }
                if state.is_pressed() && self.state.can_be_skipped() =>
            {
                self.go(Some(Transition::ShowResults), engine);
            }
            Event::WindowEvent { event, .. } => self.on_window_event(event),
            // On macOS the program may end here, with nothing dropped.
            Event::LoopExiting => {
                self.services.apply_changes();
                self.services.saves.flush();
            }
            _ => {}
        }
        self.services.devices.on_os_event(event);
        // The next event may be meant for the screen that this one opens.
        self.handle_input(engine);
    }

    /// Ends the last tick and prepares the next, which the kit's plugin then runs.
    pub fn tick(&mut self, engine: &mut PluginContext) {
        let goal = self.state.end_tick(&mut AppContext { services: &mut self.services, engine });
        self.go(goal, engine);
        self.services.devices.poll(clock::now());
        self.handle_input(engine);
        let ctx = &mut AppContext { services: &mut self.services, engine };
        let loaded = self.state.update_loading(ctx);
        self.go(loaded, engine);
        self.update_level_scan();
        self.services.apply_changes();
        self.state.begin_tick(&mut AppContext { services: &mut self.services, engine });
        // Decoding music would slow the first frames.
        if self.frames > 1 && !matches!(self.state, State::Screenshot(_)) {
            let Services { sounds, model, .. } = &mut self.services;
            let music = self.state.level().and_then(LoadedLevel::music);
            sounds.update(music.as_ref(), self.state.is_paused(), &model.settings, engine);
            if !matches!(self.state, State::Title(..)) {
                sounds.load_all_cues();
            }
        }
    }

    /// Call before each frame.
    pub fn draw(&mut self, engine: &mut PluginContext) {
        let GraphicsContext::Initialized(graphics) = &*engine.graphics_context else { return };
        let Services { model, devices, hud, eviction, .. } = &mut self.services;
        let window = Vector2::from(<[u32; 2]>::from(graphics.window.inner_size())).cast();
        devices.poll(clock::now());
        devices.update_cursor(&graphics.window);
        if platform::FOLLOWS_FULL_SCREEN {
            let is_full_screen = graphics.window.fullscreen().is_some();
            if mem::replace(&mut self.was_full_screen, is_full_screen) != is_full_screen {
                model.settings.full_screen = is_full_screen;
            }
        }

        let (menu, level) = (self.state.menu(), self.state.level());
        let near = menu.map(|menu| menu.levels_near_focus(model)).unwrap_or_default();
        self.thumbnails.update(near, &mut engine.graphics_context.as_initialized_mut().renderer);
        let loading = match &self.state {
            State::Loading(loading, _) if loading.shows_card() => Some(&loading.entry),
            _ if self.state.role() == Role::Backdrop => None,
            _ => level.filter(|it| it.visible_scene().is_none()).map(|it| &it.entry),
        };
        eviction.update(loading.is_some(), engine);
        let ghosts = self.state.ghosts(&model.settings);
        // The loading card covers the whole window.
        let scene = level.filter(|_| loading.is_none()).and_then(|it| it.draw(ghosts, engine));
        let status = scene.map(|scene| {
            if !scene.has_ticked {
                self.pace.hold_frame(engine.lag, engine.dt);
            }
            let Scene { graph, rendering_options, .. } = &mut engine.scenes[scene.handle];
            let target = rendering_options.render_target.as_ref();
            let picture = target.and_then(|it| it.data_ref().kind().rectangle_size());
            model.settings.apply_view(graph, window.x / window.y);
            devices.look(graph, scene.run.player);
            if menu.is_none() {
                // The kit does this too, but the HUD's pointer needs the camera's pose sooner.
                planetwalk_kit::prepare_frame(
                    graph,
                    *engine.lag / engine.dt,
                    picture.map_or(window, |it| it.cast()),
                );
            }
            if let Some(effects) =
                scene.run.speed_effects.as_ref().filter(|_| menu.is_none() || scene.drift.is_some())
            {
                let shown = model.settings.speed_effects();
                let shown = if scene.drift.is_none() { shown } else { Default::default() };
                // The last tick has run, but is counted only as the next begins.
                let seconds_ago = if scene.has_ticked { -*engine.lag } else { 0.0 };
                effects.draw(graph, shown, (*engine.lag / engine.dt, seconds_ago));
            }
            RunStatus::of(graph, &scene.run, scene.time())
        });
        let (thumbnails, can_be_skipped) = (&self.thumbnails, self.state.can_be_skipped());
        let frame = Frame { model, menu, devices, thumbnails, status, loading, can_be_skipped };
        self.ui.draw(frame, hud, window, engine);
        self.frames = self.frames.saturating_add(1);
    }

    /// The only place where the state changes.
    fn go(&mut self, transition: Option<Transition>, engine: &mut PluginContext) {
        let ctx = &mut AppContext { services: &mut self.services, engine };
        if let Some(transition) = transition {
            self.state = mem::take(&mut self.state).after(transition, ctx);
        }
        let current = self.state.level().map(|level| (level.entry.clone(), self.state.role()));
        self.services.model.current = current;
    }

    fn on_window_event(&mut self, event: &WindowEvent) {
        if let WindowEvent::Focused(has_focus) = *event {
            self.has_focus = (has_focus || self.has_focus.is_some()).then_some(has_focus);
        }
        if let Some(gesture) = self.ui.gesture(event).filter(|_| self.state.takes_menu_input())
            && let Some(menu) = self.state.menu_mut().filter(|menu| !menu.is_capturing)
        {
            menu.on_mouse(gesture, &mut self.services.model);
        }
    }

    fn handle_input(&mut self, engine: &mut PluginContext) {
        self.handle_requests(engine);
        while let Some(event) = self.services.devices.next_event() {
            let transition = self.on_input_event(event);
            self.go(transition, engine);
            self.handle_requests(engine);
        }
        // Checked every time, since the focus may have been lost while the level was loading.
        if self.has_focus == Some(false) && matches!(self.state, State::Playing(_)) {
            self.go(Some(Transition::Pause), engine);
        }
        let is_playing = matches!(self.state, State::Playing(_));
        self.services.devices.set_mode(if is_playing { Mode::Playing } else { Mode::Menu });
    }

    fn on_input_event(&mut self, event: InputEvent) -> Option<Transition> {
        let Services { model, hud, sounds, .. } = &mut self.services;
        let is_playing = matches!(self.state, State::Playing(_));
        let (takes_menu_input, can_be_skipped) =
            (self.state.takes_menu_input(), self.state.can_be_skipped());
        match (event, self.state.menu_mut()) {
            (InputEvent::Menu(MenuInput::Accept), None) if can_be_skipped => {
                return Some(Transition::ShowResults);
            }
            (InputEvent::Action(Action::Pause) | InputEvent::Menu(MenuInput::Back), None) => {
                sounds.play(Cue::MenuBack);
                return Some(Transition::Pause);
            }
            (InputEvent::Action(Action::Restart), None) => return Some(Transition::Restart),
            (InputEvent::Action(action), Some(menu)) => return menu.screen.shortcut(action),
            (InputEvent::Menu(input), Some(menu)) if takes_menu_input => menu.press(input, model),
            (InputEvent::Captured(action, slot, binding), Some(menu)) => {
                model.settings.bindings.set(action, slot, binding);
                menu.is_capturing = false;
            }
            (InputEvent::CaptureCancelled, Some(menu)) => menu.is_capturing = false,
            (InputEvent::ToggleFullScreen, _) => model.settings.full_screen ^= true,
            (InputEvent::PadPlugged, _) => hud.notify(Notice::PadConnected),
            (InputEvent::PadUnplugged, _) => {
                hud.notify(Notice::PadDisconnected);
                return is_playing.then_some(Transition::Pause);
            }
            _ => {}
        }
        None
    }

    fn handle_requests(&mut self, engine: &mut PluginContext) {
        let requests = self.state.menu_mut().map(|menu| mem::take(&mut menu.requests));
        for request in requests.unwrap_or_default() {
            match request {
                Request::Sound(cue) => self.services.sounds.play(cue),
                Request::Go(transition) => self.go(Some(transition), engine),
                Request::ScanLevels => self.is_scan_due = true,
                Request::Capture(action, slot) => self.services.devices.capture(action, slot),
                Request::Quit => engine.loop_controller.exit(),
            }
        }
    }

    fn update_level_scan(&mut self) {
        if self.level_scan.is_none() && mem::take(&mut self.is_scan_due) {
            let known = self.services.model.catalogue.clone();
            self.level_scan = Some(Task::spawn(async || known.rescanned()));
        }
        let Some(scan) = self.level_scan.take_if(|scan| scan.is_done()) else { return };
        let (model, menu) = (&mut self.services.model, self.state.menu_mut());
        let focused = menu.as_ref().and_then(|menu| menu.focused(model));
        model.catalogue = scan.join();
        model.settle_progress();
        if let (Some(menu), Some(Item::Level(level))) = (menu, focused) {
            menu.focus_level(Some(&level), model);
        }
    }
}

/// The engine requires this of a plugin.
impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").finish_non_exhaustive()
    }
}
