use super::*;
use crate::{movers::Mount, volume::Volume};

const DT: f32 = 1.0 / 60.0;

/// One switch, and a mover that takes a second to travel on its power.
fn wiring(mode: Mode, delay: f32) -> Wiring {
    let volume = Volume::Ball { radius: 1.0 };
    let switch = Switch { id: SwitchId(0), mount: Mount::default(), volume, mode, presence: None };
    let powered = Powered { id: 1, sources: vec![Some(0)], needs_all: true, invert: false, delay };
    let drive = Drive { mover: MoverId(1), powered: 0, far_end: Some(1.0), track_start: 0.0 };
    Wiring {
        switches: vec![switch],
        powered: vec![powered],
        drives: vec![drive],
        ..Wiring::default()
    }
}

fn start(wiring: &Wiring) -> PowerState {
    PowerState::new(wiring, (&Wiring::default(), &PowerState::default()), 0.0)
}

fn time(tick: u32) -> f64 {
    f64::from(tick) * f64::from(DT)
}

#[test]
fn a_delay_longer_than_the_pulses_passes_each_of_them_on() {
    let powers = |delay| {
        let wiring = wiring(Mode::Clock { on: 0.1, off: 0.25, phase: 0.0 }, delay);
        let mut state = start(&wiring);
        // The start has queued the first change, as a tick before the first would have.
        let step = |tick| {
            state.advance_still(&wiring, &[], time(tick), DT);
            state.powered[0].has_power
        };
        (0..300).map(step).collect::<Vec<_>>()
    };
    let (prompt, late) = (powers(0.0), powers(1.0));
    assert_eq!(prompt[..21].iter().filter(|is_on| **is_on).count(), 6);
    assert!(!late[..59].contains(&true));
    assert_eq!(late[60..], prompt[..240]);
}

#[test]
fn a_resumed_timer_and_its_mover_go_on_from_where_they_were_saved() {
    let mode = Mode::Timer { seconds: 2.0 };
    let wiring = wiring(mode, 0.0);
    let mut state = start(&wiring);
    state.switches[0].set(mode, true);
    (0..30).for_each(|tick| state.advance_still(&wiring, &[], time(tick), DT));
    let mut saved = state.clone();
    (30..600).for_each(|tick| state.advance_still(&wiring, &[], time(tick), DT));
    assert_eq!(state.mover_clocks[0].read(time(600)), 0.0);

    saved.resume(&wiring, &state, [time(30), time(600)]);
    assert!((saved.switches[0].seconds_left - 1.5).abs() < 1e-6);
    assert!((saved.mover_clocks[0].read(time(615)) - 0.75).abs() < 1e-6);
}

#[test]
fn nothing_is_on_without_a_source() {
    for (sources, needs_all) in [(vec![], true), (vec![], false), (vec![Some(0), None], true)] {
        let powered = Powered { id: 0, sources, needs_all, invert: false, delay: 0.0 };
        assert!(!powered.input(|_| true));
    }
}
