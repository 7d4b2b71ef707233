use super::Yard;
use fyrox::{core::algebra::UnitQuaternion, graph::SceneGraph};
use planetwalk_game::build::{Mechanism, Vec3};
use planetwalk_kit::{Surface, placement};

#[test]
fn a_crumbling_tile_shakes_falls_apart_and_comes_back() {
    let mut yard = Yard::new();
    let tile = yard.add(Mechanism::CrumblingTile, [0.0, 9.0, 8.0]);
    let mut game = yard.play();
    let whole = game.place(tile, "Piece 7");
    game.put([0.0, 9.02, 8.0]);
    game.wait(0.4);
    assert!((0.01..0.3).contains(&(game.place(tile, "Piece 7") - whole).norm()));
    assert!((game.player().feet().y - 9.0).abs() < 0.03 && !game.shows(tile, "Outline"));
    game.wait(1.1);
    assert!(game.place(tile, "Piece 7").y < 8.0 && game.player().feet().y < 8.0);
    game.wait(1.5);
    assert!(game.shows(tile, "Outline") && !game.shows(tile, "Piece 7"));
    game.wait(1.5);
    assert!(!game.shows(tile, "Outline") && game.shows(tile, "Piece 7"));
    assert_eq!(game.place(tile, "Piece 7"), whole);
}

#[test]
fn a_player_slides_on_across_ice_whose_mesh_is_scaled() {
    let mut yard = Yard::new();
    let ice = yard.add(Mechanism::Ice, [0.0, 0.1, 12.0]);
    let (mesh, _) = yard.graph().find_by_name(ice, "Mesh").unwrap();
    yard.graph()[mesh].set_scale(Vec3::new(2.0, 1.0, 4.0));
    let mut game = yard.play();
    assert!(game.walk_to(0.0, 8.0));
    game.wait(3.0);
    let feet = game.player().feet();
    assert!(feet.z > 11.0 && feet.y > 0.09, "{feet}");
}

#[test]
fn a_belts_stripes_keep_pace_with_its_rider_and_point_the_way() {
    for (turn, speed) in [(0.0, None), (3.1, None), (1.0, Some(-1.5))] {
        let mut yard = Yard::new();
        let belt = yard.add(Mechanism::Belt, [0.0, 1.0, 9.0]);
        let turn = UnitQuaternion::from_euler_angles(0.0, turn, 0.0);
        yard.graph()[belt].set_rotation(turn);
        if let Some(speed) = speed {
            let surface = yard.graph()[belt].try_get_script_mut::<Surface>().unwrap();
            surface.conveyor.set_value_and_mark_modified(Vec3::z() * speed);
        }
        let velocity = turn * Vec3::z() * speed.unwrap_or(3.0);
        let mut game = yard.play();
        game.put([0.0, 1.02, 9.0]);
        game.wait(0.5);
        let (stripe, feet) = (game.place(belt, "Stripe 4"), game.player().feet());
        game.wait(0.5);
        for moved in [game.place(belt, "Stripe 4") - stripe, game.player().feet() - feet] {
            assert!((moved - velocity * 0.5).norm() < 0.03, "{moved} at {velocity}");
        }
        game.wait(7.0);
        let stripe = game.part(belt, "Stripe 4");
        let ahead = placement(game.graph(), stripe).transform_vector(&Vec3::z());
        assert!(ahead.angle(&velocity) < 0.01);
        assert!((game.place(belt, "Stripe 4") - Vec3::new(0.0, 1.0, 9.0)).norm() < 4.0);
    }
}

#[test]
fn only_the_spring_that_throws_the_player_is_squashed() {
    let mut yard = Yard::new();
    let [spring, other] = [8.0, 12.0].map(|z| yard.add(Mechanism::Spring, [0.0, 0.0, z]));
    let mut game = yard.play();
    game.put([0.0, 5.9, 8.0]);
    game.wait_until(|game| game.up(spring, "Coil").y < 0.5);
    assert_eq!(game.up(other, "Coil").y, 1.0);
    game.wait(0.1);
    game.wait_until(|game| game.player().velocity().y < 0.0);
    let rise = game.player().feet().y - 0.9;
    assert!((rise - 5.0 * 0.81).abs() < 0.2, "{rise}");
    assert!((game.up(spring, "Coil").y - 1.0).abs() < 0.01);
}
