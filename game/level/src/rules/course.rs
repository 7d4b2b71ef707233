//! What a level's rule scripts add up to.

use super::{Beacon, Goal, Hazard, Hint, LevelInfo, Spawn, Stardust, Volume};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::{Problem, add_sources, is_enabled, placement};

/// The rule objects of a level. Disabled nodes are left out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Course {
    /// From the first [`LevelInfo`] that has one.
    pub title: Option<String>,
    /// The first [`Spawn`].
    pub spawn: Option<Handle<Node>>,
    /// All that can be touched, in the order of the nodes' handles.
    pub triggers: Vec<Trigger>,
}

/// Something that acts when the player touches it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trigger {
    /// The node that it moves with.
    pub node: Handle<Node>,
    /// That node's name.
    pub name: String,
    /// What a touch does.
    pub kind: TriggerKind,
    /// With the node's scale applied, and any number that was out of range fixed.
    pub volume: Volume,
}

/// The script that a trigger comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TriggerKind {
    /// A [`Beacon`].
    Beacon,
    /// A [`Goal`].
    Goal,
    /// A [`Stardust`].
    Stardust,
    /// A [`Hazard`].
    Hazard,
    /// A [`Hint`].
    Hint,
}

impl Course {
    /// Reads a scene, whether or not it is running.
    pub fn read(graph: &Graph) -> Self {
        let mut course = Self::default();
        let scripted = graph.pair_iter().filter(|(_, node)| node.has_scripts_assigned());
        for (handle, node) in scripted.filter(|(handle, _)| is_enabled(graph, *handle)) {
            let title = node.try_get_script::<LevelInfo>().map(|info| info.title.trim());
            course.title = course.title.or(title.filter(|it| !it.is_empty()).map(str::to_owned));
            course.spawn = course.spawn.or(node.has_script::<Spawn>().then_some(handle));

            let volumes = [
                (TriggerKind::Beacon, clamped::<Beacon>(graph, handle).map(|it| *it.volume)),
                (TriggerKind::Goal, clamped::<Goal>(graph, handle).map(|it| *it.volume)),
                (TriggerKind::Stardust, clamped::<Stardust>(graph, handle).map(|it| *it.volume)),
                (TriggerKind::Hazard, clamped::<Hazard>(graph, handle).map(|it| *it.volume)),
                (TriggerKind::Hint, clamped::<Hint>(graph, handle).map(|it| *it.volume)),
            ];
            course.triggers.extend(volumes.into_iter().filter_map(|(kind, volume)| {
                let volume = volume?.scaled(scale(graph, handle));
                Some(Trigger { node: handle, name: node.name_owned(), kind, volume })
            }));
        }
        course
    }

    /// Lets the beacons and the stardust be named in `Powered.by`.
    pub(crate) fn offer_sources(&self, graph: &mut Graph) {
        let sources = self.all(TriggerKind::Beacon).chain(self.all(TriggerKind::Stardust));
        add_sources(graph, sources.map(|trigger| (trigger.node, trigger.volume.into())));
    }

    /// The triggers of one kind.
    pub fn all(&self, kind: TriggerKind) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().filter(move |trigger| trigger.kind == kind)
    }
}

/// A copy of a node's script with its numbers in range. Reporting them is left to the checks.
fn clamped<S: ScriptTrait + Clone + Default>(graph: &Graph, node: Handle<Node>) -> Option<S> {
    let mut script = graph[node].try_get_script::<S>()?.clone();
    Problem::in_numbers(graph, node, &mut script);
    Some(script)
}

fn scale(graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
    let matrix = placement(graph, node);
    let scale = Vector3::from_fn(|axis, _| matrix.column(axis).norm());
    scale.map(|factor| if factor.is_finite() { factor } else { 1.0 })
}
