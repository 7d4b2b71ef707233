//! The route finder's time for each shipped level against its budget, and with needless switches.

use crate::Line;
use executor::DataFolder;
use fyrox::{
    core::{log::Log, pool::Handle},
    scene::{Scene, graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use planetwalk_game::{Trial, route, rules::Goal};
use planetwalk_kit::{Powered, RigidbodyWalker, Switch, SwitchMode};
use planetwalk_tests::parts::{self, at, cuboid};
use std::{path::Path, time::Instant};

pub const NAME: &str = "route";
/// In seconds, on two cores.
const BUDGET: f64 = 30.0;

/// A line in seconds for each level, from loading it to the proved replay and the stardust's
/// report, and then one for the slowest.
pub fn lines() -> Vec<Line> {
    Log::enable_writing_to_stdout(false);
    let data = DataFolder::find().expect("the game's data");
    let cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads");
    let time = |level: String| {
        eprintln!("running {NAME}_{level}");
        let (began, path) =
            (Instant::now(), data.levels().find(Path::new(&level)).expect("a level"));
        let mut trial = Trial::start(data.loader().load(&path).expect("a sound level"));
        let found = cores.install(|| route::find(&mut trial, Default::default(), &mut |_| {}));
        assert!(
            found.replay.is_some() && found.report.missed.is_empty(),
            "{level} must be finished"
        );
        (format!("{NAME}_{level}"), began.elapsed().as_secs_f64())
    };
    let mut times: Vec<_> = data.levels().names().into_iter().map(time).collect();
    times.push((NAME.to_owned(), times.iter().map(|(_, seconds)| *seconds).fold(0.0, f64::max)));
    times.iter().map(|(name, seconds)| crate::line(name, [*seconds, BUDGET])).collect()
}

/// The seconds for a hall with switches that the route does not need, against the same without them.
pub fn spare_switches() -> Vec<Line> {
    Log::enable_writing_to_stdout(false);
    let cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads");
    let time = |scene, seed| {
        let (mut trial, mut options) = (Trial::of_scene(scene), route::Options::default());
        options.seed = seed;
        let began = Instant::now();
        assert!(cores.install(|| route::find(&mut trial, options, &mut |_| {})).replay.is_some());
        began.elapsed().as_secs_f64()
    };
    let line = |posts: u8| {
        let median = |is_wired| crate::median((0..9).map(|seed| time(hall(posts, is_wired), seed)));
        crate::line(&format!("spare_switches_{posts}"), [true, false].map(median))
    };
    [8, 16].map(line).into()
}

/// A hall with two gates, each with its button out of the way, and some posts. If it `is_wired`, a
/// button or a lever removes each post.
fn hall(posts: u8, is_wired: bool) -> Scene {
    let mut scene = parts::scene();
    let graph = &mut scene.graph;
    let solid = |graph: &mut Graph, pose, shape| {
        parts::body(graph, "solid", pose, RigidBodyType::Static, shape)
    };
    let switch = |graph: &mut Graph, (x, z), mode: SwitchMode, target: Handle<Node>| {
        let node = parts::pivot(graph, "switch", at(x, 1.0, z));
        graph[node].add_script(Switch {
            mode: mode.into(),
            radius: 0.4.into(),
            ..Default::default()
        });
        graph[target].add_script(Powered {
            by: vec![node].into(),
            invert: true.into(),
            ..Default::default()
        });
    };
    solid(graph, at(0.0, -0.1, 30.0), cuboid(16.0, 0.2, 80.0));
    let player = parts::person(graph, "player", at(0.0, 0.0, 0.0), RigidBodyType::Dynamic);
    graph[player].add_script(RigidbodyWalker::default());
    let goal = parts::pivot(graph, "goal", at(0.0, 0.0, 68.0));
    graph[goal].add_script(Goal::default());
    for (z, button) in [(30.0, (-6.0, -8.0)), (60.0, (-6.0, 33.0))] {
        let gate = solid(graph, at(0.0, 2.0, z), cuboid(40.0, 8.0, 0.4));
        switch(graph, button, SwitchMode::Latch, gate);
    }
    for index in 0..posts {
        let z = 2.0 + 56.0 * f32::from(index) / f32::from(posts) + 0.7;
        let post = solid(graph, at(-4.0, 1.0, z), cuboid(1.0, 2.0, 1.0));
        if is_wired {
            switch(
                graph,
                (6.0, z),
                if index % 2 == 0 { SwitchMode::Latch } else { SwitchMode::Toggle },
                post,
            );
        }
    }
    scene
}
