use super::{pad::PadSignals, *};
use crate::{controls::*, settings::Settings};
use fyrox::{core::algebra::Vector2, event::MouseButton, keyboard::KeyCode};
use gilrs::{Button, EventType};
use planetwalk_kit::{Axis, Command};
use planetwalk_level::clock::{self, Instant};
use planetwalk_motion::math::PortableMath;
use std::{iter, time::Duration};

const SPACE: Binding = Binding::Key(KeyCode::Space);
const ESCAPE: Binding = Binding::Key(KeyCode::Escape);
const W: Binding = Binding::Key(KeyCode::KeyW);
const SOUTH: Binding = Binding::Pad(PadControl::South);

/// Devices on a clock of the test's choosing.
struct Fixture {
    devices: Devices,
    pads: PadSignals,
    now: Instant,
}

impl Fixture {
    fn new(mode: Mode) -> Self {
        Self::with(mode, |_| {})
    }

    fn with(mode: Mode, choose: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        choose(&mut settings);
        let (mut devices, now) = (Devices::without_pads(&settings), clock::now());
        devices.set_mode(mode);
        devices.poll(now);
        // The first pad has been pressed before.
        let (mut pads, code) = (PadSignals::default(), Button::South.to_nec().unwrap());
        pads.translate(0, EventType::ButtonPressed(Button::South, code), |_| 0.0);
        pads.waiting.clear();
        Self { devices, pads, now }
    }

    /// As gilrs reports it.
    fn pad(&mut self, event: EventType, tilt: [f32; 2]) {
        self.any_pad(0, event, tilt);
    }

    fn any_pad(&mut self, pad: usize, event: EventType, [right, up]: [f32; 2]) {
        let is_sideways = |axis| matches!(axis, gilrs::Axis::LeftStickX | gilrs::Axis::RightStickX);
        self.pads.translate(pad, event, |axis| if is_sideways(axis) { right } else { up });
        self.pads.waiting.drain(..).for_each(|signal| self.devices.feed(signal));
    }

    fn tilt(&mut self, stick: Stick, tilt: [f32; 2]) {
        let axis = [gilrs::Axis::LeftStickX, gilrs::Axis::RightStickX][stick as usize];
        self.pad(EventType::AxisChanged(axis, tilt[0], Button::South.to_nec().unwrap()), tilt);
    }

    fn press(&mut self, button: Button) {
        self.pad(EventType::ButtonPressed(button, button.to_nec().unwrap()), [0.0; 2]);
    }

    fn wait(&mut self, seconds: u32, frames_per_second: u32) {
        for _ in 0..seconds * frames_per_second {
            self.now += Duration::from_secs(1) / frames_per_second;
            self.devices.poll(self.now);
        }
    }

    fn events(&mut self) -> Vec<InputEvent> {
        iter::from_fn(|| self.devices.next_event()).collect()
    }

    fn tap(&mut self, binding: Binding) -> Vec<InputEvent> {
        self.devices.feed(Signal::Tap(binding));
        self.events()
    }

    fn walk(&mut self) -> Vector2<f32> {
        let command = self.devices.command();
        Vector2::new(command.right.value(), command.forward.value())
    }
}

#[test]
fn opening_the_pads_does_not_fail_on_any_machine() {
    let mut devices = Devices::new(&Settings::default());
    devices.poll(clock::now());
    assert_eq!(devices.command(), Command::default());
}

#[test]
fn no_tap_is_lost_between_ticks_on_any_device() {
    for binding in [SPACE, SOUTH, Binding::Wheel(Wheel::Up), Binding::Mouse(MouseButton::Right)] {
        let mut input = Fixture::with(Mode::Playing, |it| {
            it.bindings.set(Action::Jump, Slot::OtherKey, Some(binding));
        });
        (0..2).for_each(|_| _ = input.tap(binding));
        let jumps = [(); 4].map(|()| input.devices.command().jump);
        assert_eq!(jumps, [true, false, true, false], "{binding:?}");
    }
}

#[test]
fn the_dead_zone_is_round_and_walking_starts_from_nothing_at_its_edge() {
    let mut input = Fixture::with(Mode::Playing, |it| it.dead_zone.set(0.25));
    for angle in (0..24).map(|step| (step as f32 * 15.0).to_radians()) {
        let way = Vector2::new(angle.portable_cos(), angle.portable_sin());
        for (tilt, speed) in [(0.24, 0.0), (0.32, 0.1), (0.6, 0.5), (0.95, 1.0), (1.4, 1.0)] {
            input.tilt(Stick::Left, (way * tilt).into());
            assert!((input.walk() - way * speed).norm() < 0.01, "{tilt} toward {way}");
        }
    }
}

#[test]
fn look_by_stick_is_gentle_near_the_middle_and_alike_at_any_frame_rate() {
    let turn = |tilt, rate| {
        let mut input = Fixture::new(Mode::Playing);
        input.tilt(Stick::Right, [tilt, 0.0]);
        input.wait(1, rate);
        -input.devices.degrees.x
    };
    assert_eq!(turn(0.1, 60), 0.0);
    assert!((5.0..20.0).contains(&turn(0.35, 60)) && (220.0..300.0).contains(&turn(1.0, 60)));
    assert!((turn(1.0, 30) - turn(1.0, 240)).abs() < 0.1);
}

#[test]
fn look_by_stick_is_scaled_and_inverted() {
    let look = |choose: fn(&mut Settings)| {
        let mut input = Fixture::with(Mode::Playing, choose);
        input.tilt(Stick::Right, [-0.5, 0.5]);
        input.wait(1, 60);
        input.devices.degrees
    };
    let (usual, changed) = (
        look(|_| {}),
        look(|it| {
            it.pad_sensitivity.set(2.0);
            it.invert_look = true;
        }),
    );
    assert!(usual.x > 0.0 && usual.y > 0.0);
    assert_eq!(changed, Vector2::new(2.0 * usual.x, -2.0 * usual.y));
}

#[test]
fn unplugging_releases_the_pad_and_not_the_keys() {
    let mut input = Fixture::new(Mode::Playing);
    input.devices.feed(Signal::Down(W));
    input.tilt(Stick::Left, [1.0, 0.0]);
    input.tilt(Stick::Right, [1.0, 0.0]);
    input.press(Button::LeftTrigger2);
    assert!(input.devices.command().sprint);
    input.pad(EventType::Disconnected, [0.0; 2]);
    input.wait(1, 60);
    assert_eq!(input.devices.command(), Command { forward: Axis::FULL, ..Command::default() });
    assert_eq!(input.devices.degrees, Vector2::zeros());

    input.pad(EventType::Connected, [0.0; 2]);
    input.press(Button::South);
    input.press(Button::LeftTrigger2);
    assert!(input.devices.command().sprint);
    assert_eq!(input.events(), [InputEvent::PadUnplugged, InputEvent::PadPlugged]);
}

#[test]
fn only_the_pad_that_was_last_pressed_steers_and_only_losing_it_is_told() {
    let (mut input, code) = (Fixture::new(Mode::Playing), Button::South.to_nec().unwrap());
    input.tilt(Stick::Left, [0.0, 1.0]);
    // Pedals, at rest and pressed and unplugged.
    input.any_pad(1, EventType::AxisChanged(gilrs::Axis::LeftStickY, -1.0, code), [-1.0; 2]);
    input.any_pad(1, EventType::ButtonPressed(Button::LeftTrigger2, code), [-1.0; 2]);
    input.any_pad(1, EventType::Disconnected, [0.0; 2]);
    assert_eq!(input.devices.command(), Command { forward: Axis::FULL, ..Command::default() });
    assert_eq!(input.events(), []);

    input.any_pad(2, EventType::ButtonPressed(Button::South, code), [0.0; 2]);
    input.pad(EventType::Disconnected, [0.0; 2]);
    assert_eq!(input.devices.command(), Command { jump: true, ..Command::default() });
    assert_eq!(input.events(), []);
    input.any_pad(2, EventType::Disconnected, [0.0; 2]);
    assert_eq!(input.events(), [InputEvent::PadUnplugged]);
}

#[test]
fn f11_and_alt_enter_toggle_full_screen_and_choose_nothing_in_a_menu() {
    let mut input = Fixture::new(Mode::Menu);
    for key in [KeyCode::F11, KeyCode::AltLeft, KeyCode::Enter] {
        input.devices.feed(Signal::Down(Binding::Key(key)));
    }
    assert_eq!(input.events(), [InputEvent::ToggleFullScreen; 2]);
}

#[test]
fn nothing_is_held_or_heard_while_another_window_has_focus() {
    let mut input = Fixture::new(Mode::Playing);
    input.devices.feed(Signal::Down(W));
    input.devices.feed(Signal::Focus(false));
    input.press(Button::Start);
    input.tilt(Stick::Left, [1.0, 0.0]);
    assert_eq!(input.events(), []);
    input.devices.feed(Signal::Focus(true));
    assert_eq!(input.devices.command(), Command::default());
}

#[test]
fn a_held_stick_moves_a_menu_one_way_and_then_repeats() {
    let mut input = Fixture::new(Mode::Menu);
    for tilt in [0.4, 0.65, 0.5, 0.7, 0.55] {
        input.tilt(Stick::Left, [0.9 * tilt, -tilt]);
    }
    assert_eq!(input.events(), [InputEvent::Menu(MenuInput::Down)]);
    input.wait(1, 60);
    assert_eq!(input.events(), [InputEvent::Menu(MenuInput::Down); 7]);
    input.tilt(Stick::Left, [0.0; 2]);
    input.press(Button::South);
    input.wait(1, 60);
    assert_eq!(input.events(), [InputEvent::Menu(MenuInput::Accept)]);
}

#[test]
fn the_press_that_resumes_does_not_jump_but_a_held_direction_walks() {
    let mut input = Fixture::new(Mode::Menu);
    [W, SPACE].into_iter().for_each(|key| input.devices.feed(Signal::Down(key)));
    input.devices.set_mode(Mode::Playing);
    assert_eq!(input.devices.command(), Command { forward: Axis::FULL, ..Command::default() });
    input.events();
    input.devices.set_mode(Mode::Menu);
    input.wait(1, 60);
    assert_eq!(input.events(), []);
}

#[test]
fn there_is_a_way_to_the_menu_however_things_are_bound() {
    let mut input = Fixture::with(Mode::Playing, |it| {
        Slot::ALL.into_iter().for_each(|slot| it.bindings.set(Action::Pause, slot, None));
    });
    for binding in [ESCAPE, Binding::Pad(PadControl::Start)] {
        assert_eq!(input.tap(binding), [InputEvent::Action(Action::Pause)]);
    }
    input.devices.set_mode(Mode::Menu);
    assert_eq!(input.tap(ESCAPE), [InputEvent::Menu(MenuInput::Back)]);
    assert_eq!(input.tap(Binding::Key(KeyCode::KeyR)), [InputEvent::Action(Action::Restart)]);
}

#[test]
fn a_capture_takes_the_next_press_or_is_cancelled() {
    let (mut input, action) = (Fixture::new(Mode::Menu), Action::Jump);
    let captured = |slot, binding| InputEvent::Captured(action, slot, binding);
    for (slot, pressed, expected) in [
        (Slot::Key, W, captured(Slot::Key, Some(W))),
        (Slot::Pad, SOUTH, captured(Slot::Pad, Some(SOUTH))),
        (Slot::Pad, Binding::Key(KeyCode::Delete), captured(Slot::Pad, None)),
        (Slot::Key, ESCAPE, InputEvent::CaptureCancelled),
        (Slot::Key, SOUTH, InputEvent::CaptureCancelled),
    ] {
        input.devices.capture(action, slot);
        assert_eq!(input.tap(pressed), [expected]);
    }
    input.devices.capture(action, Slot::Pad);
    input.tilt(Stick::Left, [0.0, 1.0]);
    input.wait(1, 60);
    assert_eq!(input.events(), [captured(Slot::Pad, Some(Binding::Pad(PadControl::LeftStickUp)))]);
    input.devices.capture(action, Slot::Pad);
    input.wait(7, 10);
    assert_eq!(input.events(), [InputEvent::CaptureCancelled]);
}

#[test]
fn a_conflict_is_reported_from_both_sides_and_the_defaults_have_none() {
    let mut bindings = Bindings::default();
    for (action, slot) in Action::ALL.into_iter().flat_map(|it| Slot::ALL.map(|slot| (it, slot))) {
        assert_eq!(bindings.conflicts(action, slot), []);
    }
    bindings.set(Action::Drop, Slot::OtherKey, Some(SPACE));
    assert_eq!(bindings.conflicts(Action::Drop, Slot::OtherKey), [Action::Jump]);
    assert_eq!(bindings.conflicts(Action::Jump, Slot::Key), [Action::Drop]);
}

#[test]
fn hints_name_the_controls_of_the_device_that_was_used_last() {
    let hint = "{move}, {look}, {jump}, {drop}, {other}";
    let mut input = Fixture::with(Mode::Playing, |it| {
        it.bindings.set(Action::Jump, Slot::Key, Some(Binding::Mouse(MouseButton::Right)));
    });
    assert_eq!(input.devices.fill_hint(hint), "WASD, Mouse, Right Click, Q, {other}");
    input.press(Button::West);
    assert_eq!(input.devices.fill_hint(hint), "Left Stick, Right Stick, A, B, {other}");
    input.devices.feed(Signal::Mouse(20.0, 0.0));
    assert_eq!(input.devices.label(Action::Drop), "Q");
}
