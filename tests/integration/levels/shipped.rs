//! The levels in data/levels, played through.

use super::{
    data,
    pilot::{Input, Leg, View, play},
    with_own_log,
};
use fyrox::graph::SceneGraph;
use planetwalk_game::{Trial, build::Vec3, planet::Planet, rules::TriggerKind};
use std::path::Path;

/// Waits until `is_done`, standing still.
fn wait(name: &str, mut is_done: impl FnMut(&View) -> bool + 'static) -> Leg {
    Leg::new(name, move |view| (!is_done(view)).then(Input::default))
}

/// Walks to within `near` metres of a node.
fn walk_to(name: &str, near: f32) -> Leg {
    let name = name.to_owned();
    Leg::new(format!("walk to {name}"), move |view| {
        let (offset, _) = view.offset_to(&name);
        (offset.norm() > near).then(|| Input::walk(offset * 2.0))
    })
}

/// Waits in the middle of the current platform until a body is within an easy jump, and jumps to
/// it.
fn jump_to(name: &str, reach: f32) -> Leg {
    let name = name.to_owned();
    let mut has_left = false;
    Leg::new(format!("jump to {name}"), move |view| {
        let (offset, rise) = view.offset_to(&name);
        let Some(ground) = view.ground_name() else {
            return Some(Input::walk(if has_left { offset } else { Vec3::zeros() }));
        };
        if ground == name {
            return (offset.norm() > 0.5).then(|| Input::walk(offset));
        }
        let highest = if offset.norm() < 1.0 { 1.9 } else { 1.2 };
        has_left = offset.norm() < reach && (-1.5..highest).contains(&rise);
        let go = if has_left { offset } else { Vec3::zeros() };
        Some(Input { go, jump: has_left && view.tick % 2 == 0, drop: false })
    })
}

/// Jumps on the spot until another world's gravity has landed the player.
fn fall_to(world: &'static str) -> Leg {
    Leg::new(format!("fall to {world}"), move |view| {
        let is_held = view.player.field().is_some_and(|field| view.graph[field].name() == world);
        let jump = !is_held && view.player.is_grounded() && view.tick % 2 == 0;
        (!(is_held && view.player.is_grounded())).then(|| Input { jump, ..Input::default() })
    })
}

fn climb_tower(ledges: u32) -> impl Iterator<Item = Leg> {
    let past_the_pond = Leg::new("follow the trail", |view| {
        (view.player.feet().z < 20.5).then(|| Input::walk(view.player.forward()))
    });
    let climb = (1..=ledges).map(|ledge| jump_to(&format!("Ledge {ledge}"), 1.0));
    [past_the_pond, walk_to("Ledge 1", 0.2)].into_iter().chain(climb)
}

/// Jumps on the spot, and waits to land.
fn jump() -> Leg {
    Leg::new("jump", |view| {
        (view.tick < 5 || !view.player.is_grounded())
            .then(|| Input { jump: view.tick > 0, ..Input::default() })
    })
}

/// The names of the stardust that has not been collected.
fn stardust_left(trial: &Trial) -> Vec<&str> {
    let stardust = trial.course().all(TriggerKind::Stardust);
    let left = stardust.filter(|it| !trial.progress().collected.contains(&it.node));
    left.map(|it| it.name.as_str()).collect()
}

#[test]
fn every_level_loads_without_a_warning_and_its_player_stands_still_on_ground() {
    with_own_log(|warnings| {
        let levels = data().levels().names();
        assert!(levels.len() >= 2);
        for level in levels {
            let mut start = None;
            let stand = wait("stand", move |view| {
                let start = *start.get_or_insert(view.player.feet());
                assert!((view.player.feet() - start).norm() < 0.25);
                view.tick > 180 && view.player.is_grounded()
            });
            play(&level, [stand]);
            assert_eq!(warnings(), [""; 0], "in {level}");
        }
    });
}

#[test]
fn holding_forward_walks_once_round_the_planet() {
    let mut has_been_under = false;
    let lap = Leg::new("lap", move |view| {
        let feet = view.player.feet();
        has_been_under |= feet.y < -27.0;
        let is_back = has_been_under && feet.y > 0.0 && feet.z > 0.0;
        (!is_back).then(|| Input::walk(view.player.forward()))
    });
    play("planet", [lap]);
}

#[test]
fn the_trail_passes_every_beacon_and_the_tower_leads_to_the_goal() {
    let on_the_trail = |name| [walk_to(name, 0.2), jump()];
    let lap = ["Gate stardust", "Night stardust", "Lighthouse stardust", "Spawn"];
    let legs = lap.into_iter().flat_map(on_the_trail).chain(climb_tower(8));
    let trial = play("planet", legs.chain([fall_to("Rose moon"), walk_to("Goal", 0.3)]));
    assert!(trial.progress().is_finished, "{:?}", trial.progress());
    assert_eq!(stardust_left(&trial), ["Orchard stardust", "Pine stardust", "Orrery stardust"]);
}

#[test]
fn the_tower_leads_to_the_moon_and_back_down() {
    let drop = Leg::new("drop", |view| {
        (view.ground_name() != Some("Meadow"))
            .then(|| Input { drop: view.tick % 2 == 0, ..Input::default() })
    });
    play("planet", climb_tower(8).chain([fall_to("Rose moon"), fall_to("Meadow"), drop]));
}

#[test]
fn lift_ferry_and_funicular_lead_to_the_orrery() {
    let stops = [("Lift", 4.0), ("Orchard islet", 5.6), ("Ferry", 5.8), ("Pine islet", 5.8)];
    let jumps = stops.map(|(name, reach)| jump_to(name, reach));
    // From the middle of the islet, the funicular is at the very end of a jump's reach.
    let to_the_edge = Leg::new("walk to the edge", |view| {
        (view.tick < 15).then(|| Input::walk(view.offset_to("Funicular").0))
    });
    let onward = [to_the_edge, jump_to("Funicular", 5.4), jump_to("Orrery islet", 6.8)];
    let legs = [walk_to("Lift", 3.2)].into_iter().chain(jumps).chain(onward);
    let trial = play("planet", legs.chain([walk_to("Orrery stardust", 0.5)]));
    assert_eq!(trial.progress().collected.len(), 3, "left: {:?}", stardust_left(&trial));
}

#[test]
fn the_caravan_leads_to_the_ice_moon_and_there_is_a_way_home() {
    let is_overhead =
        wait("ride", |view| (view.position_of("Ice moon") - view.player.feet()).norm() < 10.6);
    let ride = [jump_to("Caravan 3", 4.3), is_overhead, fall_to("Ice moon")];
    let home = [walk_to("Ice moon ledge", 0.2), jump_to("Ice moon ledge", 1.0), fall_to("Meadow")];
    play("planet", climb_tower(5).chain(ride).chain(home));
}

#[test]
fn platforms_rise_out_of_the_ground_and_lead_to_the_cottage() {
    for name in ["Riser 2", "Slant 2"] {
        let board = Leg::new(format!("board {name}"), move |view| {
            let offset = view.offset_to(name).0;
            // Weaving gets the player round trees.
            let weave = if view.tick % 120 < 25 && offset.norm() > 3.0 { 2.0 } else { 0.0 };
            let go = offset + view.player.up().cross(&offset) * weave;
            (view.ground_name() != Some(name)).then(|| Input::walk(go))
        });
        let step_off = Leg::new("step off", |view| {
            let (offset, rise) = view.offset_to("Cottage islet");
            let go =
                if rise < -0.6 || view.ground_name().is_none() { offset } else { Vec3::zeros() };
            let jump = go != Vec3::zeros();
            let is_there = matches!(view.ground_name(), Some("Cottage islet" | "Cottage"));
            (!is_there).then_some(Input { go, jump, drop: false })
        });
        play("planet", [board, step_off]);
    }
}

#[test]
fn crates_settle_where_they_were_put_and_can_be_pushed() {
    let crates = |view: &View| -> Vec<Vec3> {
        let crates = view.graph.linear_iter().filter(|node| node.name() == "Crate");
        crates.map(|node| node.global_position()).collect()
    };
    let moved = move |from: &[Vec3], view: &View| {
        from.iter().zip(crates(view)).map(|(from, to)| (to - from).norm()).fold(0.0, f32::max)
    };
    let (mut placed, mut settled) = (None, None);
    let settle = wait("settle", move |view| {
        let moved = moved(placed.get_or_insert_with(|| crates(view)), view);
        assert!(moved < 0.8, "{moved} m by tick {}", view.tick);
        view.tick > 600
    });
    let push = Leg::new("push", move |view| {
        let go = view.offset_to("Crate").0;
        let moved = moved(settled.get_or_insert_with(|| crates(view)), view);
        (moved < 2.0).then(|| Input::walk(go))
    });
    play("planet", [settle, push]);
}

#[test]
fn a_track_stays_where_it_is_while_its_platform_moves() {
    let mut start = None;
    let watch = wait("watch", move |view| {
        let tracks = view.graph.linear_iter().filter(|node| node.name() == "Track");
        let tracks: Vec<_> = tracks.map(|track| track.global_position()).collect();
        let (ferry, first) = start.get_or_insert((view.position_of("Ferry"), tracks.clone()));
        assert!(tracks.iter().zip(&*first).all(|(now, then)| (now - then).norm() < 0.1));
        assert!(tracks.iter().any(|track| (track - *ferry).norm() < 0.1));
        (view.position_of("Ferry") - *ferry).norm() > 5.0
    });
    play("planet", [watch]);
}

/// Runs at the next cube, takes off this many metres before the edge, and never lets go of forward.
fn run_and_jump(to: u32, before_edge: f32) -> Leg {
    let (from, to) = (format!("Cube {}", to - 1), format!("Cube {to}"));
    Leg::new(format!("jump to {to} from {before_edge} m before the edge"), move |view| {
        let (_, cube) = view.graph.find_by_name_from_root(&from).unwrap();
        let edge = cube.global_position().z + 4.0 * cube.local_transform().scale().z;
        let jump = view.player.feet().z > edge - before_edge;
        let aim = view.offset_to(&to).0;
        let go = if view.player.is_grounded() { aim.normalize() } else { view.player.forward() };
        (view.ground_name() != Some(&to)).then_some(Input { go, jump, drop: false })
    })
}

#[test]
fn every_cube_is_reached_whether_the_jump_is_early_or_late() {
    for before_edge in [0.0, 1.2, 3.0] {
        let legs = (2..=11).flat_map(|cube| {
            [run_and_jump(cube, before_edge), walk_to(&format!("Cube {cube}"), 0.5)]
        });
        let trial = play("cubes", legs);
        assert!(trial.progress().is_finished, "{:?}", trial.progress());
    }
}

#[test]
fn all_the_stardust_of_the_cubes_can_be_collected() {
    let jump_toward = |name: &'static str| {
        let mut has_left = false;
        Leg::new(format!("jump toward {name}"), move |view| {
            let (go, is_grounded) = (view.offset_to(name).0, view.player.is_grounded());
            has_left |= !is_grounded;
            let is_there = has_left && is_grounded && go.norm() < 0.5;
            (!is_there).then_some(Input { go, jump: !has_left && view.tick > 36, drop: false })
        })
    };
    let legs = (2..=11).flat_map(|cube| {
        let detour = match cube {
            3 => vec![jump_toward("Windmill stardust"), jump_toward("Cube 3")],
            _ => vec![jump()],
        };
        [run_and_jump(cube, 1.2), walk_to(&format!("Cube {cube}"), 0.3)].into_iter().chain(detour)
    });
    assert_eq!(stardust_left(&play("cubes", legs)), [""; 0]);
}

#[test]
#[should_panic(expected = "respawned")]
fn walking_off_a_cube_respawns_the_player() {
    let walk = |view: &View| Some(Input::walk(view.player.forward()));
    play("cubes", [Leg::new("walk", walk)]);
}

#[test]
fn a_level_of_version_1_opens_whole() {
    let (loader, path) = (data().loader(), Path::new("fixtures/version_1.rgs"));
    assert_eq!(loader.check(path).unwrap(), []);
    let mut trial = Trial::start(loader.load(path).unwrap());
    let count = |kind| trial.course().all(kind).count();
    let kinds = [TriggerKind::Beacon, TriggerKind::Stardust, TriggerKind::Goal];
    assert_eq!(kinds.map(count), [4, 7, 1]);
    let planets = trial.graph().linear_iter().filter_map(|node| node.try_get_script::<Planet>());
    assert_eq!(planets.map(|planet| *planet.radius).reduce(f32::max), Some(28.0));
}
