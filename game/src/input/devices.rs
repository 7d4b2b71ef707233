//! All of the player's devices as one source of commands, look and events.

use super::{
    InputEvent, MenuInput, Mode, Signal,
    gameplay::{GameplayInput, Toggled},
    menu::Repeat,
    pad::{PadBrand, Pads},
    sticks::Sticks,
};
use crate::{
    controls::{Action, Binding, Bindings, Device, Layout, PadControl, Slot},
    settings::Settings,
};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    event::{DeviceEvent, Event, KeyEvent, WindowEvent},
    graph::SceneGraph,
    keyboard::{KeyCode, PhysicalKey},
    scene::{graph::Graph, node::Node},
    window::Window,
};
use planetwalk_kit::{Character, CharacterEvent, CharacterMut, Command, Cursor};
use planetwalk_level::{clock::Instant, speed_effects::handling};
use planetwalk_motion::math::PortableMath;
use std::{collections::VecDeque, mem};

/// A longer gap between polls, in seconds, is a hitch, through which a held stick does not turn.
const MAX_POLL_GAP: f32 = 0.25;
/// Seconds that a capture waits. Every button of a pad can be bound, so none is free to cancel.
const CAPTURE_TIME: f32 = 6.0;
/// Fewer mouse counts in one report may be a knock on the desk, and do not count as using it.
const MIN_MOUSE_USE: f32 = 3.0;

const ESCAPE: Binding = Binding::Key(KeyCode::Escape);

#[derive(Clone, Copy, Debug)]
struct Capture {
    action: Action,
    slot: Slot,
    seconds_left: f32,
}

/// The keyboard, the mouse and every pad.
#[derive(Debug, Default)]
pub struct Devices {
    pub(super) bindings: Bindings,
    pub layout: Layout,
    /// What look by stick or key is multiplied by, sideways and up.
    look_scale: Vector2<f32>,
    pads: Option<Pads>,
    cursor: Cursor,
    mode: Mode,
    /// The device whose controls to name on screen.
    pub(super) last_used: Device,
    is_unfocused: bool,
    last_poll: Option<Instant>,
    held: Vec<Binding>,
    sticks: Sticks,
    gameplay: GameplayInput,
    toggled: Toggled,
    /// Look that the player's character has not been given yet: mouse counts, and degrees.
    counts: Vector2<f32>,
    pub(super) degrees: Vector2<f32>,
    repeat: Option<Repeat>,
    capture: Option<Capture>,
    events: VecDeque<InputEvent>,
}

impl Devices {
    /// Starts looking for pads. A system that has no way to find them is no error.
    pub fn new(settings: &Settings) -> Self {
        Self { pads: Pads::open(), ..Self::without_pads(settings) }
    }

    pub fn without_pads(settings: &Settings) -> Self {
        let mut devices = Self::default();
        devices.configure(settings);
        devices
    }

    /// Applies the settings, except those of the mouse, which [`Settings::apply_view`] applies.
    pub fn configure(&mut self, settings: &Settings) {
        let up = if settings.invert_look { -1.0 } else { 1.0 };
        self.look_scale = Vector2::new(1.0, up) * settings.pad_sensitivity.get();
        self.sticks.dead_zone = settings.dead_zone.get();
        self.toggled = Toggled { slide: settings.toggle_slide, tether: settings.toggle_tether };
        self.bindings.clone_from(&settings.bindings);
    }

    /// A press that was meant for one mode does nothing in the other, but a player who holds a
    /// direction as play resumes walks at once.
    pub fn set_mode(&mut self, mode: Mode) {
        if mem::replace(&mut self.mode, mode) != mode {
            self.forget_presses();
            let is_one_shot = |action| {
                matches!(
                    action,
                    Action::Jump | Action::Drop | Action::Slide | Action::Tether | Action::Respawn
                )
            };
            for &binding in self.held.iter().filter(|_| mode == Mode::Playing) {
                self.gameplay.set(binding, !self.bindings.actions_of(binding).any(is_one_shot));
            }
        }
    }

    /// Captures the cursor during play and frees it in menus. Call every frame.
    pub fn update_cursor(&mut self, window: &Window) {
        self.cursor.update(window, self.mode == Mode::Playing);
    }

    pub fn on_os_event(&mut self, event: &Event<()>) {
        match event {
            Event::WindowEvent { event, .. } => {
                if let WindowEvent::KeyboardInput { event, .. } = event {
                    self.learn_letter(event);
                }
                if let Some(signal) = Signal::of(event) {
                    self.feed(signal);
                }
            }
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. }
                if self.cursor.is_captured() =>
            {
                let scale = self.cursor.counts_per_report();
                self.feed(Signal::Mouse(delta.0 as f32 * scale, delta.1 as f32 * scale));
            }
            _ => {}
        }
    }

    /// Reads the pads and lets real time pass. Call before every tick and every frame.
    pub fn poll(&mut self, now: Instant) {
        while let Some(signal) = self.pads.as_mut().and_then(Pads::next_signal) {
            self.feed(signal);
        }
        let since = self.last_poll.replace(now).map(|then| now.saturating_duration_since(then));
        let seconds = since.unwrap_or_default().as_secs_f32().min(MAX_POLL_GAP);
        if self.mode == Mode::Playing {
            let look = self.gameplay.look(&self.bindings, &self.sticks, &self.held, seconds);
            self.degrees += look.component_mul(&self.look_scale);
        }
        let repeated = self.repeat.as_mut().and_then(|repeat| repeat.advance(seconds));
        self.events.extend(repeated.map(InputEvent::Menu));
        let has_run_out = |capture: &mut Capture| {
            capture.seconds_left -= seconds;
            capture.seconds_left <= 0.0
        };
        self.events.extend(self.capture.take_if(has_run_out).map(|_| InputEvent::CaptureCancelled));
    }

    pub fn feed(&mut self, signal: Signal) {
        match signal {
            Signal::Focus(true) => self.is_unfocused = false,
            Signal::Focus(false) => {
                self.is_unfocused = true;
                self.held.clear();
                self.sticks.centre();
                self.forget_presses();
            }
            Signal::PadPlugged => self.events.push_back(InputEvent::PadPlugged),
            Signal::PadChanged => self.release_pad(),
            Signal::PadUnplugged => {
                self.release_pad();
                self.last_used = Device::Keyboard;
                self.events.push_back(InputEvent::PadUnplugged);
            }
            // A pad reports to every program, whichever has the keyboard.
            _ if self.is_unfocused => {}
            Signal::Down(binding) => self.press(binding),
            Signal::Up(binding) => self.release(binding),
            Signal::Tap(binding) => {
                self.press(binding);
                self.release(binding);
            }
            Signal::Mouse(right, down) if self.mode == Mode::Playing => {
                self.counts += Vector2::new(right, down);
                if right.portable_hypot(down) >= MIN_MOUSE_USE {
                    self.last_used = Device::Keyboard;
                }
            }
            Signal::Mouse(..) => {}
            Signal::Stick { stick, right, up } => {
                let [was, now] = self.sticks.set(stick, Vector2::new(right, up));
                if let Some(control) = was.filter(|_| was != now) {
                    self.release(Binding::Pad(control));
                }
                if let Some(control) = now.filter(|_| was != now) {
                    self.press(Binding::Pad(control));
                }
            }
        }
    }

    pub fn next_event(&mut self) -> Option<InputEvent> {
        self.events.pop_front()
    }

    /// Makes the next press send [`InputEvent::Captured`] rather than do what it is bound to.
    pub fn capture(&mut self, action: Action, slot: Slot) {
        self.capture = Some(Capture { action, slot, seconds_left: CAPTURE_TIME });
        self.repeat = None;
    }

    /// Gives the player's character its input for the next tick. Call once a tick.
    pub fn steer(&mut self, graph: &mut Graph, player: Handle<Node>) {
        self.look(graph, player);
        let events = Character::of(graph, player).map_or(&[][..], |it| it.events());
        if events.iter().any(|it| matches!(it, CharacterEvent::Untethered { .. })) {
            self.gameplay.on_rope_released();
        }
        let can_tether =
            graph.try_get_node(player).ok().and_then(handling).is_some_and(|it| *it.0.can_tether);
        let command =
            Command { wide_aim: can_tether && self.last_used == Device::Pad, ..self.command() };
        if let Some(mut player) = CharacterMut::of(graph, player) {
            player.offer(command);
        }
    }

    /// Gives the character the look since the last call, which shows at once. Call before each
    /// frame.
    pub fn look(&mut self, graph: &mut Graph, player: Handle<Node>) {
        let (counts, degrees) = (mem::take(&mut self.counts), mem::take(&mut self.degrees));
        if Character::of(graph, player).is_some_and(|player| player.takes_look())
            && let Some(mut player) = CharacterMut::of(graph, player)
        {
            player.look_by_mouse(counts.x, counts.y);
            player.look(degrees.x, degrees.y);
        }
    }

    pub(super) fn command(&mut self) -> Command {
        match self.mode {
            Mode::Playing => self.gameplay.command(&self.bindings, &self.sticks, self.toggled),
            Mode::Menu => Command::default(),
        }
    }

    /// Does nothing unless a pad was used last. `strength` is from 0 to 1.
    pub fn rumble(&mut self, strength: f32, milliseconds: u32) {
        if let Some(pads) =
            self.pads.as_mut().filter(|_| self.last_used == Device::Pad && strength > 0.0)
        {
            pads.rumble(strength, milliseconds);
        }
    }

    pub(super) fn brand(&self) -> PadBrand {
        self.pads.as_ref().map(|pads| pads.brand).unwrap_or_default()
    }

    fn press(&mut self, binding: Binding) {
        if self.held.contains(&binding) {
            return;
        }
        self.held.push(binding);
        self.last_used = binding.device();
        if let Some(capture) = self.capture {
            self.finish_capture(capture, binding);
        } else if self.toggles_full_screen(binding) {
            self.events.push_back(InputEvent::ToggleFullScreen);
        } else if let Some(input) = MenuInput::of(binding).filter(|_| self.mode == Mode::Menu) {
            self.events.push_back(InputEvent::Menu(input));
            self.repeat = Repeat::start(binding, input);
        } else if self.mode == Mode::Playing {
            self.gameplay.set(binding, true);
            self.send_action(binding);
        } else if matches!(binding, Binding::Key(_) | Binding::Pad(_)) {
            self.send_action(binding);
        }
    }

    fn release(&mut self, binding: Binding) {
        self.held.retain(|&held| held != binding);
        self.gameplay.set(binding, false);
        self.repeat.take_if(|repeat| repeat.binding == binding);
    }

    fn release_pad(&mut self) {
        self.sticks.centre();
        for binding in self.held.clone().into_iter().filter(|it| it.device() == Device::Pad) {
            self.release(binding);
        }
    }

    /// F11 is left to the player, if they have bound it.
    fn toggles_full_screen(&self, binding: Binding) -> bool {
        let alts = [KeyCode::AltLeft, KeyCode::AltRight].map(Binding::Key);
        match binding {
            Binding::Key(KeyCode::F11) => self.bindings.actions_of(binding).next().is_none(),
            Binding::Key(KeyCode::Enter | KeyCode::NumpadEnter) => {
                alts.iter().any(|alt| self.held.contains(alt))
            }
            _ => false,
        }
    }

    fn send_action(&mut self, binding: Binding) {
        let actions: Vec<_> = self.bindings.actions_of(binding).collect();
        // However the rest is bound, there is a way to the menu.
        let is_free_start = binding == Binding::Pad(PadControl::Start) && actions.is_empty();
        if actions.contains(&Action::Pause) || binding == ESCAPE || is_free_start {
            self.events.push_back(InputEvent::Action(Action::Pause));
        } else if actions.contains(&Action::Restart) {
            self.events.push_back(InputEvent::Action(Action::Restart));
        }
    }

    fn finish_capture(&mut self, Capture { action, slot, .. }: Capture, pressed: Binding) {
        let is_for_slot = pressed.device() == slot.device();
        self.events.push_back(match pressed {
            Binding::Key(KeyCode::Delete) => InputEvent::Captured(action, slot, None),
            ESCAPE if action != Action::Pause => InputEvent::CaptureCancelled,
            _ if !is_for_slot => InputEvent::CaptureCancelled,
            _ if pressed.name().is_none() => return,
            _ => InputEvent::Captured(action, slot, Some(pressed)),
        });
        self.capture = None;
    }

    fn forget_presses(&mut self) {
        self.gameplay = GameplayInput::default();
        self.repeat = None;
        self.counts = Vector2::zeros();
        self.degrees = Vector2::zeros();
        self.events.extend(self.capture.take().map(|_| InputEvent::CaptureCancelled));
    }

    fn learn_letter(&mut self, event: &KeyEvent) {
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(&[letter]) = event.logical_key.to_text().map(str::as_bytes)
        {
            self.layout.learn(code, letter.into());
        }
    }
}
