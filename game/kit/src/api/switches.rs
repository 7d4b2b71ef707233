//! What a programmer can ask of switches and of what they power, and tell them.
//!
//! Each question about a node has no answer if the node lacks the script, or before the kit has
//! read the scene.

use crate::{
    CrumbleState, SceneEvent,
    kit_scene::KitScene,
    shared::{Shared, mover_id, presence},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    power::{Mode, PowerState, SwitchId, Wiring},
    volume::Volume,
};

/// Whether a node's [`Switch`](crate::Switch) is on. `None` if it has none, or before the scene runs.
pub fn is_switch_on(graph: &Graph, node: Handle<Node>) -> Option<bool> {
    let shared = shared(graph, node)?;
    Some(shared.state.power.switches[find_switch(shared, node)?].is_on)
}

/// Turns a node's [`Switch`](crate::Switch) on or off. What it powers follows in the next tick.
///
/// A timer starts from its whole time. A plate and a clock soon decide for themselves again.
pub fn set_switch(graph: &mut Graph, node: Handle<Node>, is_on: bool) {
    if !graph.is_valid_handle(node) {
        return;
    }
    KitScene::running(graph, |KitScene { simulation, .. }, graph| {
        if find_switch(&simulation.shared, node).is_none() {
            simulation.shared.dirty.insert(node, ());
            simulation.read_dirty(graph);
        }
        let shared = &mut simulation.shared;
        if let Some(place) = find_switch(shared, node) {
            shared.state.power.switches[place].set(shared.level.wiring.switches[place].mode, is_on);
        }
    });
}

/// The seconds until a timer that is on, or a clock, changes by itself.
pub fn timer_left(graph: &Graph, node: Handle<Node>) -> Option<f32> {
    let shared = shared(graph, node)?;
    let place = find_switch(shared, node)?;
    let state = shared.state.power.switches[place];
    let is_timed = match shared.level.wiring.switches[place].mode {
        Mode::Timer { .. } => state.is_on,
        mode => matches!(mode, Mode::Clock { .. }),
    };
    is_timed.then_some(state.seconds_left as f32)
}

/// Whether a [`Powered`](crate::Powered) node has power, after its `invert` and its `delay`.
pub fn has_power(graph: &Graph, node: Handle<Node>) -> Option<bool> {
    let shared = shared(graph, node)?;
    let place = shared.level.wiring.powered.iter().position(|it| it.id == node.index())?;
    Some(shared.state.power.powered[place].has_power)
}

/// How far a [`Crumble`](crate::Crumble) node has got.
pub fn crumble_state(graph: &Graph, node: Handle<Node>) -> Option<CrumbleState> {
    let shared = shared(graph, node)?;
    let place = shared.level.wiring.crumbles.iter().position(|it| it.id.0 == node.index())?;
    Some(CrumbleState::new(shared.state.power.crumbles[place]))
}

/// Whether a node is there: neither it nor a node above it lacks the power to exist or has crumbled.
pub fn exists(graph: &Graph, node: Handle<Node>) -> bool {
    graph.is_valid_handle(node)
        && shared(graph, node).is_none_or(|it| {
            it.level.wiring.removables.is_empty()
                || it.world.solids.is_present(presence(graph, node))
        })
}

/// What happened to switches, powered nodes, crumbling ground and movers in the last tick. Read
/// this once a tick and nothing is missed.
pub fn scene_events(graph: &Graph) -> Vec<SceneEvent> {
    let Some(KitScene { simulation, .. }) = KitScene::of(graph) else { return Vec::new() };
    let Shared { level, state, .. } = &simulation.shared;
    let arrivals = simulation.movers.all().filter_map(|mover| {
        let stop = level.movers.arrival(mover_id(mover), state.now())?;
        Some(SceneEvent::MoverArrived { mover, stop })
    });
    simulation.power.events().iter().copied().chain(arrivals).collect()
}

/// Lets nodes with no `Switch` be named as sources. Each acts as a latch of its volume.
pub fn add_sources(graph: &mut Graph, sources: impl IntoIterator<Item = (Handle<Node>, Volume)>) {
    KitScene::idle(graph, |KitScene { simulation, .. }, graph| {
        for (node, volume) in sources {
            simulation.power.add_source(node, volume);
        }
        simulation.update_wiring(graph);
    });
}

/// The switches of a running scene at one moment, with its crumbled ground and how far its powered
/// movers had got. Take one at a checkpoint, and restore it at a respawn.
#[derive(Clone, Debug, Default)]
pub struct SavedSwitches {
    wiring: Wiring,
    power: PowerState,
    time: f64,
}

impl SavedSwitches {
    /// The scene's switches as they are now. Before the scene runs, that is as they start.
    pub fn of(graph: &Graph) -> Self {
        KitScene::of(graph).map_or_else(Self::default, |kit| {
            let Shared { level, state, .. } = &kit.simulation.shared;
            Self {
                wiring: level.wiring.clone(),
                power: state.power.clone(),
                time: state.clock.time,
            }
        })
    }

    /// Puts them all back at once. Timers go on from where they were, and clocks keep time.
    pub fn restore(&self, graph: &mut Graph) {
        KitScene::running(graph, |KitScene { simulation, .. }, graph| {
            let Shared { level, state, world, .. } = &mut simulation.shared;
            if level.wiring.is_empty() {
                return;
            }
            let mut power = PowerState::new(&level.wiring, (&self.wiring, &self.power), self.time);
            power.resume(&level.wiring, &state.power, [self.time, state.clock.time]);
            world.follow_power(&level.wiring, &power);
            state.power = power;
            simulation.show_presence(graph);
            simulation.movers.follow_clocks(graph, &mut simulation.shared);
        });
    }

    /// One byte for each switch, powered node and piece of crumbling ground.
    #[doc(hidden)]
    pub fn summary(graph: &Graph) -> impl Iterator<Item = u8> {
        KitScene::of(graph).into_iter().flat_map(|kit| {
            let PowerState { switches, powered, crumbles, .. } = &kit.simulation.shared.state.power;
            let crumbles =
                crumbles.iter().map(|it| u8::from(it.is_gone()) * 2 + u8::from(it.is_changing()));
            let bits =
                switches.iter().map(|it| it.is_on).chain(powered.iter().map(|it| it.has_power));
            bits.map(u8::from).chain(crumbles)
        })
    }
}

fn shared(graph: &Graph, node: Handle<Node>) -> Option<&Shared> {
    KitScene::of(graph).filter(|_| graph.is_valid_handle(node)).map(|kit| &kit.simulation.shared)
}

fn find_switch(shared: &Shared, node: Handle<Node>) -> Option<usize> {
    shared.level.wiring.find_switch(SwitchId(node.index()))
}
