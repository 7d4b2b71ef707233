//! Beacons at which a player can be stranded.

use super::*;
use SwitchMode::{Latch, Timer, Toggle};
use planetwalk_game::route::Traps;

impl TestLevel {
    fn beacon(&mut self, name: &str, place: Point) -> Handle<Node> {
        self.thing(name, place, Beacon::default())
    }

    fn traps(self) -> Traps {
        let mut options = Options::default();
        options.time_limit = Duration::from_secs(3000);
        let traps = route::traps(&mut Trial::of_scene(self.0), options, &mut |_| {});
        assert!(!traps.is_out_of_time && !traps.is_out_of_room);
        traps
    }

    /// Each trap as its beacon, what cannot be reached, and the switches and the crumbled ground.
    fn trap_names(self) -> Vec<String> {
        let name = |trap: route::Trap| {
            [vec![trap.beacon, trap.unreachable], trap.switches_on, trap.crumbled]
                .concat()
                .join(" ")
        };
        self.traps().found.into_iter().map(name).collect()
    }
}

#[test]
fn a_beacon_in_a_pit_is_a_trap_if_the_one_above_can_be_passed_unlit() {
    let level = |depth: f32, radius: f32| {
        let mut level = TestLevel::new(RigidbodyWalker::default());
        level.slab([0.0, 0.0, 8.0], [12.0, 20.0]);
        let volume = Volume::Column { radius, height: 4.0 }.into();
        level.thing("above", [0.0, 0.0, 15.0], Beacon { volume, ..Default::default() });
        level.slab([0.0, -depth, 24.0], [6.0, 12.0]);
        level.beacon("pit", [0.0, -depth, 25.0]);
        level.goal([0.0, -depth, 29.0]);
        level
    };
    assert_eq!(level(5.0, 1.2).trap_names(), ["pit above"]);
    assert!(level(1.0, 1.2).trap_names().is_empty());
    assert!(level(5.0, 13.0).trap_names().is_empty());
}

#[test]
fn a_button_that_shuts_the_way_for_good_is_a_trap_but_a_lever_is_not() {
    let level = |mode| {
        let mut level = TestLevel::hall(24.0);
        level.beacon("camp", [0.0, 0.0, 5.0]);
        let switch = level.switch("wrong", [5.0, 1.0, -5.0], mode);
        let wall = level.wall(15.0);
        level.attach(wall, powered(&[switch]));
        level
    };
    assert_eq!(level(Latch).trap_names(), ["camp goal wrong"]);
    let traps = level(Toggle).traps();
    assert_eq!((traps.found.len(), traps.checkpoints), (0, 2));
}

#[test]
fn a_beacon_between_two_gates_of_one_timer_is_a_trap_for_a_player_who_lingers() {
    let level = |has_second_button: bool| {
        let mut level = TestLevel::hall(24.0);
        let timer = Timer { seconds: 8.0 };
        let mut buttons = vec![level.switch("timer", [4.0, 1.0, 0.0], timer)];
        buttons.extend(has_second_button.then(|| level.switch("timer", [4.0, 1.0, 12.0], timer)));
        for z in [8.0, 16.0] {
            let gate = level.gate(z, &buttons);
            *level.0.graph[gate].try_get_script_mut::<Powered>().unwrap().when = PowerRule::Any;
        }
        level.beacon("camp", [0.0, 0.0, 12.0]);
        level
    };
    assert_eq!(level(false).trap_names(), ["camp goal"]);
    assert!(level(true).trap_names().is_empty());
}

#[test]
fn ground_that_crumbles_for_good_near_a_beacon_is_a_trap() {
    let level = |respawn: f32| {
        let mut level = TestLevel::new(RigidbodyWalker::default());
        level.slab([0.0; 3], [8.0, 8.0]);
        level.beacon("camp", [2.0, 0.0, -2.0]);
        let tile = level.slab([0.0, 0.0, 9.0], [2.0, 2.0]);
        level.attach(tile, Crumble { respawn: respawn.into(), ..Default::default() });
        level.finish([0.0, 0.0, 16.0]);
        level
    };
    assert_eq!(level(0.0).trap_names(), ["camp goal solid"]);
    assert!(level(3.0).trap_names().is_empty());
}

#[test]
fn buttons_that_no_way_depends_on_add_no_states() {
    let mut level = TestLevel::hall(40.0);
    for index in 0..12u8 {
        let z = 2.0 * f32::from(index);
        let button = level.switch("other", [5.0, 1.0, z], Latch);
        let post = level.body([-20.0, 1.0, z], RigidBodyType::Static, cuboid(1.0, 2.0, 1.0));
        level.attach(post, powered(&[button]));
    }
    let button = level.switch("button", [-3.0, 1.0, -5.0], Latch);
    level.gate(30.0, &[button]);
    level.beacon("camp", [0.0, 0.0, 10.0]);
    let traps = level.traps();
    assert_eq!((traps.found.len(), traps.checkpoints), (0, 2));
}
