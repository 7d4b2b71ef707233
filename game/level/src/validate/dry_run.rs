//! Runs a copy of a level, without its scripts. The engine panics at many a bad number in its
//! own nodes, but only once they run, and here that can still be caught.

use super::{Limit, Reason, catch_panic};
use crate::rules::TICK;
use fyrox::{
    core::algebra::Vector2,
    graph::SceneGraph,
    scene::{
        Scene,
        camera::Camera,
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
        particle_system::ParticleSystem,
    },
};
use planetwalk_kit::Problem;
use std::ops::Range;

const WINDOW: Vector2<f32> = Vector2::new(16.0, 9.0);

/// Call before the planets are generated, which would only slow the run.
pub(crate) fn run(level: &Scene) -> Result<(), Reason> {
    Limit::PARTICLES.check(max_particles(&level.graph) as usize)?;
    let mut copy = catch_panic(|| level.clone_one_to_one().0.graph)?;
    for (handle, node) in copy.pair_iter_mut() {
        catch_panic(|| run_node(node)).map_err(|_| {
            let what = "the engine cannot run it with these numbers";
            let fix = "give it finite ones, and a camera a Z Near below its Z Far";
            Reason::Fatal(Box::new(Problem::new(&level.graph, handle, what, fix)))
        })?;
    }
    // Other nodes are left out, since a panic in a node's own update aborts the process.
    let has_native = |node: &Node| {
        node.is_rigid_body() || node.is_collider() || node.is_joint() || node.is_sound()
    };
    let nodes = copy.pair_iter().filter(|(_, node)| has_native(node)).map(|(handle, _)| handle);
    let physics =
        GraphUpdateSwitches { node_overrides: Some(nodes.collect()), ..Default::default() };
    // Nodes are updated in no order, and a collider or a joint is made only after its bodies.
    for _ in 0..2 {
        catch_panic(|| copy.update(WINDOW, TICK, physics.clone()))?;
    }
    Ok(())
}

fn run_node(node: &mut Node) {
    if let Some(camera) = node.cast_mut::<Camera>() {
        camera.calculate_matrices(WINDOW);
    } else if let Some(particles) = node.cast_mut::<ParticleSystem>() {
        // Long enough for the slowest emitter to emit.
        particles.rewind(1.0, 1.0);
    }
}

fn max_particles(graph: &Graph) -> f32 {
    let systems = graph.linear_iter().filter_map(|node| node.cast::<ParticleSystem>());
    let emitters = systems.flat_map(|system| system.emitters.iter());
    let longest = |lives: Range<f32>| lives.start.max(lives.end).max(1.0);
    emitters.map(|it| it.spawn_rate() as f32 * longest(it.life_time_range())).sum()
}
