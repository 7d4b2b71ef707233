//! All of the player's devices as one source of commands, look and events.

use super::{
    Action, Binding, Bindings, Device, InputEvent, MenuInput, Mode, PadControl, Signal, Slot,
    menu::Repeat,
    pad::{Make, Pads},
    sticks::Sticks,
    walking::Walking,
};
use crate::settings::Settings;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    event::{DeviceEvent, Event, KeyEvent, WindowEvent},
    keyboard::{KeyCode, PhysicalKey},
    scene::{graph::Graph, node::Node},
    window::Window,
};
use planetwalk_kit::{Character, CharacterMut, Command, Cursor};
use std::{
    collections::{HashMap, VecDeque},
    mem,
    time::Instant,
};

/// A longer gap between polls, in seconds, is a hitch, through which a held stick does not turn.
const LONGEST_POLL: f32 = 0.25;
/// Seconds that a capture waits. Every button of a pad can be bound, so none is free to cancel.
const CAPTURE_TIME: f32 = 6.0;
/// Fewer mouse counts in one report may be a knock on the desk, and do not count as using it.
const LEAST_MOUSE_USE: f32 = 3.0;

const ESCAPE: Binding = Binding::Key(KeyCode::Escape);

#[derive(Clone, Copy, Debug)]
struct Capture {
    action: Action,
    slot: Slot,
    seconds_left: f32,
}

/// The keyboard, the mouse and every pad.
#[derive(Debug)]
pub struct Devices {
    pub(super) bindings: Bindings,
    /// What this keyboard's layout puts on the keys that have been pressed.
    pub(super) letters: HashMap<KeyCode, char>,
    /// What look by stick or key is multiplied by, sideways and up.
    look_scale: Vector2<f32>,
    pads: Option<Pads>,
    cursor: Cursor,
    mode: Mode,
    last_used: Device,
    is_away: bool,
    last_poll: Option<Instant>,
    held: Vec<Binding>,
    sticks: Sticks,
    walking: Walking,
    /// Look that the player's character has not been given yet: mouse counts, and degrees.
    counts: Vector2<f32>,
    degrees: Vector2<f32>,
    repeat: Option<Repeat>,
    capture: Option<Capture>,
    events: VecDeque<InputEvent>,
}

impl Devices {
    /// Starts looking for pads. A system that has no way to find them is no error.
    pub fn new(settings: &Settings) -> Self {
        Self { pads: Pads::open(), ..Self::without_pads(settings) }
    }

    /// Knows of no pad but what it is [fed](Self::feed).
    pub fn without_pads(settings: &Settings) -> Self {
        let mut devices = Self {
            bindings: Bindings::default(),
            letters: HashMap::new(),
            look_scale: Vector2::zeros(),
            pads: None,
            cursor: Cursor::default(),
            mode: Mode::Menu,
            last_used: Device::Keyboard,
            is_away: false,
            last_poll: None,
            held: Vec::new(),
            sticks: Sticks::default(),
            walking: Walking::default(),
            counts: Vector2::zeros(),
            degrees: Vector2::zeros(),
            repeat: None,
            capture: None,
            events: VecDeque::new(),
        };
        devices.configure(settings);
        devices
    }

    /// Takes up changed settings. Those of the mouse go by [`Settings::apply_view`].
    pub fn configure(&mut self, settings: &Settings) {
        let up = if settings.invert_look { -1.0 } else { 1.0 };
        self.look_scale = Vector2::new(1.0, up) * settings.pad_sensitivity.get();
        self.sticks.dead_zone = settings.dead_zone.get();
        self.bindings.clone_from(&settings.bindings);
    }

    /// A press that was meant for one mode does nothing in the other, but a player who holds a
    /// direction as play resumes walks at once.
    pub fn set_mode(&mut self, mode: Mode) {
        if mem::replace(&mut self.mode, mode) != mode {
            self.forget_presses();
            let is_for_once = |action| matches!(action, Action::Jump | Action::Drop);
            for &binding in self.held.iter().filter(|_| mode == Mode::Playing) {
                self.walking.set(binding, !self.bindings.actions_of(binding).any(is_for_once));
            }
        }
    }

    /// Holds the cursor during play and frees it in menus. Call it every frame.
    pub fn hold_cursor(&mut self, window: &Window) {
        self.cursor.update(window, self.mode == Mode::Playing);
    }

    /// Call it with every event of the system.
    pub fn on_os_event(&mut self, event: &Event<()>) {
        match event {
            Event::WindowEvent { event, .. } => {
                if let WindowEvent::KeyboardInput { event, .. } = event {
                    self.learn_letter(event);
                }
                Signal::of(event).into_iter().for_each(|signal| self.feed(signal));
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

    /// Reads the pads and lets real time pass. Call it before every tick and every frame.
    pub fn poll(&mut self, now: Instant) {
        while let Some(signal) = self.pads.as_mut().and_then(Pads::next_signal) {
            self.feed(signal);
        }
        let since = self.last_poll.replace(now).map(|then| now.saturating_duration_since(then));
        let seconds = since.unwrap_or_default().as_secs_f32().min(LONGEST_POLL);
        if self.mode == Mode::Playing {
            let look = self.walking.look(&self.bindings, &self.sticks, &self.held, seconds);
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

    /// Takes one report from a device.
    pub fn feed(&mut self, signal: Signal) {
        match signal {
            Signal::Focus(true) => self.is_away = false,
            Signal::Focus(false) => {
                self.is_away = true;
                self.held.clear();
                self.sticks.centre();
                self.forget_presses();
                self.events.push_back(InputEvent::FocusLost);
            }
            Signal::PadPlugged => self.events.push_back(InputEvent::PadPlugged),
            Signal::PadUnplugged => {
                self.sticks.centre();
                PadControl::NAMED.iter().for_each(|&(it, _)| self.release(Binding::Pad(it)));
                self.last_used = Device::Keyboard;
                self.events.push_back(InputEvent::PadUnplugged);
            }
            // A pad reports to every program, whichever has the keyboard.
            _ if self.is_away => {}
            Signal::Down(binding) => self.press(binding),
            Signal::Up(binding) => self.release(binding),
            Signal::Tap(binding) => {
                self.press(binding);
                self.release(binding);
            }
            Signal::Mouse(right, down) if self.mode == Mode::Playing => {
                self.counts += Vector2::new(right, down);
                if right.hypot(down) >= LEAST_MOUSE_USE {
                    self.last_used = Device::Keyboard;
                }
            }
            Signal::Mouse(..) => {}
            Signal::Stick { pad, stick, right, up } => {
                let [was, now] = self.sticks.set(pad, stick, Vector2::new(right, up));
                if was != now {
                    was.into_iter().for_each(|control| self.release(Binding::Pad(control)));
                    now.into_iter().for_each(|control| self.press(Binding::Pad(control)));
                }
            }
        }
    }

    /// The oldest event that has not been taken.
    pub fn next_event(&mut self) -> Option<InputEvent> {
        self.events.pop_front()
    }

    /// Has the next press end in [`InputEvent::Captured`] rather than do what it is bound to.
    pub fn capture(&mut self, action: Action, slot: Slot) {
        (self.capture, self.repeat) =
            (Some(Capture { action, slot, seconds_left: CAPTURE_TIME }), None);
    }

    /// The device whose controls to name on screen.
    pub fn last_used(&self) -> Device {
        self.last_used
    }

    /// Gives the player's character its input for the next tick. Call it once a tick.
    pub fn steer(&mut self, graph: &mut Graph, player: Handle<Node>) {
        self.look(graph, player);
        let command = self.command();
        if let Some(mut player) = CharacterMut::of(graph, player) {
            player.offer(command);
        }
    }

    /// Gives it the look that has come in since, which shows at once. Call it before each frame.
    pub fn look(&mut self, graph: &mut Graph, player: Handle<Node>) {
        let (counts, degrees) = (mem::take(&mut self.counts), self.take_degrees());
        if Character::of(graph, player).is_some_and(|player| player.takes_look())
            && let Some(mut player) = CharacterMut::of(graph, player)
        {
            player.look_by_mouse(counts.x, counts.y);
            player.look(degrees.x, degrees.y);
        }
    }

    pub(super) fn command(&mut self) -> Command {
        match self.mode {
            Mode::Playing => self.walking.command(&self.bindings, &self.sticks),
            Mode::Menu => Command::default(),
        }
    }

    pub(super) fn take_degrees(&mut self) -> Vector2<f32> {
        mem::take(&mut self.degrees)
    }

    pub(super) fn make(&self) -> Make {
        self.pads.as_ref().map(|pads| pads.make).unwrap_or_default()
    }

    fn press(&mut self, binding: Binding) {
        if self.held.contains(&binding) {
            return;
        }
        self.held.push(binding);
        self.last_used = binding.device();
        if let Some(capture) = self.capture {
            self.conclude_capture(capture, binding);
        } else if let Some(input) = MenuInput::of(binding).filter(|_| self.mode == Mode::Menu) {
            self.events.push_back(InputEvent::Menu(input));
            self.repeat = Repeat::start(binding, input);
        } else if self.mode == Mode::Playing {
            self.walking.set(binding, true);
            self.announce_action(binding);
        } else if matches!(binding, Binding::Key(_) | Binding::Pad(_)) {
            self.announce_action(binding);
        }
    }

    fn release(&mut self, binding: Binding) {
        self.held.retain(|&held| held != binding);
        self.walking.set(binding, false);
        self.repeat.take_if(|repeat| repeat.binding == binding);
    }

    fn announce_action(&mut self, binding: Binding) {
        let actions: Vec<_> = self.bindings.actions_of(binding).collect();
        // However the rest is bound, there is a way to the menu.
        let is_free_start = binding == Binding::Pad(PadControl::Start) && actions.is_empty();
        if actions.contains(&Action::Pause) || binding == ESCAPE || is_free_start {
            self.events.push_back(InputEvent::Action(Action::Pause));
        } else if actions.contains(&Action::Restart) {
            self.events.push_back(InputEvent::Action(Action::Restart));
        }
    }

    fn conclude_capture(&mut self, Capture { action, slot, .. }: Capture, pressed: Binding) {
        let is_for_slot = pressed.device() == slot.device();
        self.events.push_back(match pressed {
            Binding::Key(KeyCode::Delete) => InputEvent::Captured { action, slot, binding: None },
            ESCAPE if action != Action::Pause => InputEvent::CaptureCancelled,
            _ if !is_for_slot => InputEvent::CaptureCancelled,
            _ if pressed.name().is_none() => return,
            _ => InputEvent::Captured { action, slot, binding: Some(pressed) },
        });
        self.capture = None;
    }

    fn forget_presses(&mut self) {
        (self.walking, self.repeat) = (Walking::default(), None);
        (self.counts, self.degrees) = Default::default();
        self.events.extend(self.capture.take().map(|_| InputEvent::CaptureCancelled));
    }

    /// The system tells what is printed on a key only when it is pressed.
    fn learn_letter(&mut self, event: &KeyEvent) {
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(&[letter]) = event.logical_key.to_text().map(str::as_bytes)
            && letter.is_ascii_alphabetic()
        {
            self.letters.insert(code, letter.to_ascii_uppercase().into());
        }
    }
}
