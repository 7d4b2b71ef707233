use super::{pad::translate, *};
use crate::settings::Settings;
use fyrox::{core::algebra::Vector2, event::MouseButton, keyboard::KeyCode};
use gilrs::{Button, EventType};
use planetwalk_kit::{Axis, Command};
use std::{
    iter,
    time::{Duration, Instant},
};

const SPACE: Binding = Binding::Key(KeyCode::Space);
const ESCAPE: Binding = Binding::Key(KeyCode::Escape);
const W: Binding = Binding::Key(KeyCode::KeyW);
const SOUTH: Binding = Binding::Pad(PadControl::South);

/// Devices on a clock of the test's choosing.
struct Hands {
    devices: Devices,
    now: Instant,
}

impl Hands {
    fn new(mode: Mode) -> Self {
        Self::with(mode, |_| {})
    }

    fn with(mode: Mode, choose: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        choose(&mut settings);
        let (mut devices, now) = (Devices::without_pads(&settings), Instant::now());
        devices.set_mode(mode);
        devices.poll(now);
        Self { devices, now }
    }

    /// As gilrs reports it.
    fn pad(&mut self, event: EventType, [right, up]: [f32; 2]) {
        let is_sideways = |axis| matches!(axis, gilrs::Axis::LeftStickX | gilrs::Axis::RightStickX);
        let signal = translate(0, event, |axis| if is_sideways(axis) { right } else { up });
        self.devices.feed(signal.unwrap());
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
    devices.poll(Instant::now());
    assert_eq!(devices.command(), Command::default());
}

#[test]
fn no_tap_is_lost_between_ticks_on_any_device() {
    for binding in [SPACE, SOUTH, Binding::Wheel(Wheel::Up), Binding::Mouse(MouseButton::Right)] {
        let mut hands = Hands::with(Mode::Playing, |it| {
            it.bindings.set(Action::Jump, Slot::OtherKey, Some(binding));
        });
        (0..2).for_each(|_| _ = hands.tap(binding));
        let jumps = [(); 4].map(|()| hands.devices.command().jump);
        assert_eq!(jumps, [true, false, true, false], "{binding:?}");
    }
}

#[test]
fn the_dead_zone_is_round_and_walking_starts_from_nothing_at_its_edge() {
    let mut hands = Hands::with(Mode::Playing, |it| it.dead_zone.set(0.25));
    for angle in (0..24).map(|step| (step as f32 * 15.0).to_radians()) {
        let way = Vector2::new(angle.cos(), angle.sin());
        for (tilt, speed) in [(0.24, 0.0), (0.32, 0.1), (0.6, 0.5), (0.95, 1.0), (1.4, 1.0)] {
            hands.tilt(Stick::Left, (way * tilt).into());
            assert!((hands.walk() - way * speed).norm() < 0.01, "{tilt} toward {way}");
        }
    }
}

#[test]
fn look_by_stick_is_gentle_near_the_middle_and_alike_at_any_frame_rate() {
    let turn = |tilt, rate| {
        let mut hands = Hands::new(Mode::Playing);
        hands.tilt(Stick::Right, [tilt, 0.0]);
        hands.wait(1, rate);
        -hands.devices.take_degrees().x
    };
    assert_eq!(turn(0.1, 60), 0.0);
    assert!((5.0..20.0).contains(&turn(0.35, 60)) && (220.0..300.0).contains(&turn(1.0, 60)));
    assert!((turn(1.0, 30) - turn(1.0, 240)).abs() < 0.1);
}

#[test]
fn look_by_stick_is_scaled_and_inverted() {
    let look = |choose: fn(&mut Settings)| {
        let mut hands = Hands::with(Mode::Playing, choose);
        hands.tilt(Stick::Right, [-0.5, 0.5]);
        hands.wait(1, 60);
        hands.devices.take_degrees()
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
fn unplugging_lets_go_of_the_pad_and_not_of_the_keys() {
    let mut hands = Hands::new(Mode::Playing);
    hands.devices.feed(Signal::Down(W));
    hands.tilt(Stick::Left, [1.0, 0.0]);
    hands.tilt(Stick::Right, [1.0, 0.0]);
    hands.press(Button::LeftTrigger2);
    assert!(hands.devices.command().sprint);
    hands.pad(EventType::Disconnected, [0.0; 2]);
    hands.wait(1, 60);
    assert_eq!(hands.devices.command(), Command { forward: Axis::FULL, ..Command::default() });
    assert_eq!(hands.devices.take_degrees(), Vector2::zeros());

    hands.pad(EventType::Connected, [0.0; 2]);
    hands.press(Button::LeftTrigger2);
    assert!(hands.devices.command().sprint);
    assert_eq!(hands.events(), [InputEvent::PadUnplugged, InputEvent::PadPlugged]);
}

#[test]
fn a_second_pad_at_rest_does_not_stop_the_first() {
    let mut hands = Hands::new(Mode::Playing);
    hands.tilt(Stick::Left, [0.0, 1.0]);
    hands.devices.feed(Signal::Stick { pad: 1, stick: Stick::Left, right: 0.02, up: 0.0 });
    assert_eq!(hands.walk(), Vector2::y());
}

#[test]
fn nothing_is_held_or_heard_while_another_window_has_focus() {
    let mut hands = Hands::new(Mode::Playing);
    hands.devices.feed(Signal::Down(W));
    hands.devices.feed(Signal::Focus(false));
    hands.press(Button::Start);
    hands.tilt(Stick::Left, [1.0, 0.0]);
    assert_eq!(hands.events(), [InputEvent::FocusLost]);
    hands.devices.feed(Signal::Focus(true));
    assert_eq!(hands.devices.command(), Command::default());
}

#[test]
fn a_held_stick_moves_a_menu_one_way_and_then_repeats() {
    let mut hands = Hands::new(Mode::Menu);
    for tilt in [0.4, 0.65, 0.5, 0.7, 0.55] {
        hands.tilt(Stick::Left, [0.9 * tilt, -tilt]);
    }
    assert_eq!(hands.events(), [InputEvent::Menu(MenuInput::Down)]);
    hands.wait(1, 60);
    assert_eq!(hands.events(), [InputEvent::Menu(MenuInput::Down); 7]);
    hands.tilt(Stick::Left, [0.0; 2]);
    hands.press(Button::South);
    hands.wait(1, 60);
    assert_eq!(hands.events(), [InputEvent::Menu(MenuInput::Accept)]);
}

#[test]
fn the_press_that_resumes_does_not_jump_but_a_held_direction_walks() {
    let mut hands = Hands::new(Mode::Menu);
    [W, SPACE].into_iter().for_each(|key| hands.devices.feed(Signal::Down(key)));
    hands.devices.set_mode(Mode::Playing);
    assert_eq!(hands.devices.command(), Command { forward: Axis::FULL, ..Command::default() });
    hands.events();
    hands.devices.set_mode(Mode::Menu);
    hands.wait(1, 60);
    assert_eq!(hands.events(), []);
}

#[test]
fn there_is_a_way_to_the_menu_however_things_are_bound() {
    let mut hands = Hands::with(Mode::Playing, |it| {
        Slot::ALL.into_iter().for_each(|slot| it.bindings.set(Action::Pause, slot, None));
    });
    for binding in [ESCAPE, Binding::Pad(PadControl::Start)] {
        assert_eq!(hands.tap(binding), [InputEvent::Action(Action::Pause)]);
    }
    hands.devices.set_mode(Mode::Menu);
    assert_eq!(hands.tap(ESCAPE), [InputEvent::Menu(MenuInput::Back)]);
    assert_eq!(hands.tap(Binding::Key(KeyCode::KeyR)), [InputEvent::Action(Action::Restart)]);
}

#[test]
fn a_capture_takes_the_next_press_or_is_cancelled() {
    let (mut hands, action) = (Hands::new(Mode::Menu), Action::Jump);
    let captured = |slot, binding| InputEvent::Captured { action, slot, binding };
    for (slot, pressed, expected) in [
        (Slot::Key, W, captured(Slot::Key, Some(W))),
        (Slot::Pad, SOUTH, captured(Slot::Pad, Some(SOUTH))),
        (Slot::Pad, Binding::Key(KeyCode::Delete), captured(Slot::Pad, None)),
        (Slot::Key, ESCAPE, InputEvent::CaptureCancelled),
        (Slot::Key, SOUTH, InputEvent::CaptureCancelled),
    ] {
        hands.devices.capture(action, slot);
        assert_eq!(hands.tap(pressed), [expected]);
    }
    hands.devices.capture(action, Slot::Pad);
    hands.tilt(Stick::Left, [0.0, 1.0]);
    hands.wait(1, 60);
    assert_eq!(hands.events(), [captured(Slot::Pad, Some(Binding::Pad(PadControl::LeftStickUp)))]);
    hands.devices.capture(action, Slot::Pad);
    hands.wait(7, 10);
    assert_eq!(hands.events(), [InputEvent::CaptureCancelled]);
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
fn every_name_gives_its_own_control_back() {
    let keys = keys::KEYS.iter().map(|&(code, _)| Binding::Key(code));
    for binding in keys.chain(PadControl::NAMED.map(|(control, _)| Binding::Pad(control))) {
        assert_eq!(Binding::named(binding.name().unwrap(), binding.device()), Some(binding));
    }
}

#[test]
fn hints_name_the_controls_in_the_players_hands() {
    let hint = "{move}, {look}, {jump}, {drop}, {other}";
    let mut hands = Hands::with(Mode::Playing, |it| {
        it.bindings.set(Action::Jump, Slot::Key, Some(Binding::Mouse(MouseButton::Right)));
    });
    assert_eq!(hands.devices.fill_hint(hint), "WASD, Mouse, Right Click, Q, {other}");
    hands.press(Button::West);
    assert_eq!(hands.devices.fill_hint(hint), "Left Stick, Right Stick, A, B, {other}");
    hands.devices.feed(Signal::Mouse(20.0, 0.0));
    assert_eq!(hands.devices.label(Action::Drop), "Q");
}
