use super::Yard;
use planetwalk_game::build::{Mechanism, Pose};
use planetwalk_kit::is_switch_on;

#[test]
fn a_button_sinks_and_lights_and_stays_on() {
    let (yard, button) = Yard::with_switch(Mechanism::Button);
    let mut game = yard.play();
    assert!(!game.shows(button, "Lamp") && !game.shows(button, "Lit bolt"));
    assert_eq!(game.place(button, "Cap").y, 0.0);
    assert!(game.walk_to(0.0, 10.0));
    game.wait(3.0);
    assert_eq!(is_switch_on(game.graph(), button), Some(true));
    assert!(game.shows(button, "Lamp") && game.shows(button, "Lit bolt"));
    assert!(game.place(button, "Cap").y < -0.2);
}

#[test]
fn a_lever_swings_over_at_each_touch() {
    let (yard, lever) = Yard::with_switch(Mechanism::Lever);
    let mut game = yard.play();
    for is_on in [true, false, true] {
        assert!(!game.walk_to(0.0, 4.0), "its stand is solid");
        assert!(game.walk_to(0.0, 0.0));
        assert_eq!(is_switch_on(game.graph(), lever), Some(is_on));
        assert_eq!(game.shows(lever, "Lit knob"), is_on);
        let lean = game.up(lever, "Arm").x;
        assert!(lean.abs() > 0.6 && (lean < 0.0) == is_on, "{lean}");
    }
}

#[test]
fn a_plate_is_down_only_under_a_player_or_a_crate() {
    let (yard, plate) = Yard::with_switch(Mechanism::Plate);
    let mut game = yard.play();
    for (z, is_on) in [(4.0, true), (8.0, false)] {
        assert!(game.walk_to(0.0, z));
        game.wait(0.5);
        assert_eq!((game.shows(plate, "Lamp"), game.place(plate, "Top").y < -0.1), (is_on, is_on));
    }

    let (mut yard, plate) = Yard::with_switch(Mechanism::Plate);
    yard.0.add().wooden_crate(Pose::translation(0.0, 0.6, 4.0)).unwrap();
    let mut game = yard.play();
    game.wait(8.0);
    assert!(game.shows(plate, "Lamp"));
}

#[test]
fn a_timer_loses_a_segment_every_half_second_for_six() {
    let (yard, timer) = Yard::with_switch(Mechanism::Timer);
    let mut game = yard.play();
    game.walk_to(0.0, 4.0);
    game.put([0.0; 3]);
    game.wait(0.25);
    for left in (0..=12).rev() {
        let lit = (1..=12).filter(|n| game.shows(timer, &format!("Segment {n}")));
        assert_eq!(lit.collect::<Vec<_>>(), (1..=left).collect::<Vec<_>>());
        assert_eq!(game.shows(timer, "Lamp"), left > 0);
        assert_eq!(game.up(timer, "Hand").x < -0.01, left > 6);
        game.wait(0.5);
    }
}
