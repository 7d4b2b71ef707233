use super::{Game, Yard};
use planetwalk_game::build::{Mechanism, Pose, Vec3, upright};
use planetwalk_kit::{FieldShape, GravityField, exists};
use planetwalk_tests::parts;

#[test]
fn a_door_and_a_light_gate_stop_the_player_unless_their_lever_is_on() {
    for (kind, lamp) in [(Mechanism::Door, "Lamp"), (Mechanism::LightGate, "Outline")] {
        let mut yard = Yard::new();
        let (lever, gate) =
            (yard.add(Mechanism::Lever, [0.0, 0.0, -4.0]), yard.add(kind, [0.0, 0.0, 5.0]));
        yard.link(lever, gate);
        let mut game = yard.play();
        for is_open in [false, true, false] {
            assert_eq!(game.walk_to(0.0, 8.0), is_open, "{kind:?}");
            assert_eq!([game.shows(gate, lamp), game.shows(gate, "Lit bolt")], [is_open; 2]);
            if kind == Mechanism::LightGate {
                assert_eq!(game.shows(gate, "Bars"), !is_open);
            }
            assert!(game.walk_to(0.0, -3.0));
        }
    }
}

#[test]
fn a_button_a_door_and_a_lift_work_upside_down() {
    let mut yard = Yard::new();
    let under = |z| upright(Vec3::new(0.0, -2.0, z), -Vec3::y(), Vec3::z());
    let zone = FieldShape::Zone { size: Vec3::new(60.0, 20.0, 60.0) };
    let field = GravityField { shape: zone.into(), priority: 1.into(), ..GravityField::default() };
    let below = upright(Vec3::y() * -11.0, -Vec3::y(), Vec3::z());
    let zone = parts::pivot(yard.graph(), "Underside", below);
    yard.graph()[zone].add_script(field);
    let [button, door, lift] =
        [(Mechanism::Button, 4.0), (Mechanism::Door, 10.0), (Mechanism::Lift, 16.0)]
            .map(|(kind, z)| yard.0.add().mechanism(kind, under(z)).unwrap());
    yard.link(button, door);
    let mut game = yard.play();
    game.put([0.0, -6.0, 0.0]);
    game.wait(3.0);
    assert!(game.walk_to(0.0, 16.0));
    game.wait(4.0);
    assert!((game.player().feet().y + 8.0).abs() < 0.1, "{}", game.player().feet());
    assert!(game.place(button, "Cap").y > -1.8 && game.shows(door, "Lamp"));
    assert!(game.up(lift, "Glow").y < -0.9 && game.place(lift, "Glow").y < -7.9);
}

#[test]
fn a_lift_rises_when_boarded_waits_while_ridden_and_comes_back_when_left() {
    let mut yard = Yard::new();
    let lift = yard.add(Mechanism::Lift, [0.0, 0.1, 4.0]);
    let mut game = yard.play();
    let state = |game: &mut Game| (game.place(lift, "Mesh").y.round(), game.shows(lift, "Lamp"));
    game.wait(3.0);
    assert_eq!(state(&mut game), (0.0, false));
    assert!(game.walk_to(0.0, 4.0));
    game.wait(12.0);
    assert_eq!(state(&mut game), (6.0, true));
    assert!((game.player().feet().y - 6.1).abs() < 0.05);
    assert!(game.walk_to(0.0, 10.0));
    game.wait(5.0);
    assert_eq!(state(&mut game), (0.0, false));
}

#[test]
fn a_timer_calls_a_lift_which_goes_back_when_it_runs_out() {
    let mut yard = Yard::new();
    let timer = yard.add(Mechanism::Timer, [0.0, 0.0, 4.0]);
    let lift = yard.add(Mechanism::Lift, [8.0, 0.1, 0.0]);
    yard.link(timer, lift);
    let mut game = yard.play();
    assert!(game.walk_to(0.0, 3.0) && game.walk_to(0.0, 0.0));
    assert!(game.wait_until(|game| game.place(lift, "Mesh").y > 6.09) < 3.0);
    assert!(game.wait_until(|game| game.place(lift, "Mesh").y < 0.11) > 4.0);
}

#[test]
fn a_gravity_lever_turns_its_zone_over_and_is_reached_again_from_the_ceiling() {
    let mut yard = Yard::new();
    let lever = yard.add(Mechanism::GravityLever, [0.0, 0.0, 4.0]);
    yard.0.add().block(Pose::translation(0.0, 10.0, 4.0), Vec3::new(14.0, 2.0, 14.0)).unwrap();
    let mut game = yard.play();
    for (height, up) in [(8.0, -1.0), (0.0, 1.0)] {
        assert!(game.walk_to(0.0, 3.1));
        game.wait(3.0);
        assert!(game.walk_to(0.0, 0.0));
        let player = game.player();
        assert!(
            player.is_grounded() && (player.feet().y - height).abs() < 0.1,
            "{}",
            player.feet()
        );
        assert!((player.up().y - up).abs() < 0.01);
        assert!((game.up(lever, "Arrow 1").y - up).abs() < 0.01);
        assert_eq!(game.shows(lever, "Darts"), up < 0.0);
    }
}

#[test]
fn a_blinking_tile_flashes_before_it_goes_and_leaves_an_outline() {
    let mut yard = Yard::new();
    let tile = yard.add(Mechanism::BlinkingTile, [0.0, 3.0, 8.0]);
    let mut game = yard.play();
    let body = game.part(tile, "Tile");
    game.put([0.0, 3.05, 8.0]);
    let calm = game.wait_until(|game| game.shows(tile, "Flash"));
    assert!(game.player().is_grounded() && !game.shows(tile, "Outline"));
    let warning = game.wait_until(|game| !exists(game.graph(), body));
    assert!((calm - 1.9).abs() < 0.1 && (warning - 1.0).abs() < 0.1, "{calm} s, {warning} s");
    game.wait(1.0);
    assert!(game.shows(tile, "Outline") && !game.shows(tile, "Mesh"));
    assert!(game.player().feet().y < 0.1);
    game.wait(0.7);
    assert!(!game.shows(tile, "Outline") && game.shows(tile, "Mesh"));
}
