//! Makes rule objects show their state, through the nodes that their scripts name.

use super::{Beacon, Course, Goal, Hazard, Referee, Stardust, TICKS_PER_SECOND, TriggerKind};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use std::f32::consts::TAU;

/// Ticks that a thing takes to grow when it appears.
const GROWTH: u32 = TICKS_PER_SECOND * 2 / 3;
/// Ticks in one beat of a hazard, and the share of its size by which it swells.
const BEAT: u32 = TICKS_PER_SECOND;
const SWELL: f32 = 0.14;
/// Ticks in one turn of stardust.
const TURN: u32 = 3 * TICKS_PER_SECOND;

/// What a node does.
#[derive(Clone, Copy, Debug)]
enum Role {
    WhileUnlit(Handle<Node>),
    WhileLit(Handle<Node>),
    WhileNext(Handle<Node>),
    WhileClosed,
    WhileOpen,
    UntilCollected,
    Twirl,
    Pulse,
}

#[derive(Debug)]
struct Part {
    node: Handle<Node>,
    role: Role,
    /// As the designer left them.
    scale: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    /// Ticks since it appeared, up to [`GROWTH`].
    age: u32,
}

/// It runs with or without a window, since a designer may hang a collider on any of these nodes.
#[derive(Debug)]
pub(crate) struct Dressing {
    parts: Vec<Part>,
    ticks: u32,
}

impl Dressing {
    pub fn of(graph: &Graph, course: &Course) -> Self {
        let roles = course.triggers.iter().flat_map(|it| roles(&graph[it.node], it.node, it.kind));
        let parts = roles.flatten().filter_map(|(node, role)| {
            let transform = graph.try_get_node(node).ok()?.local_transform();
            let (scale, rotation) = (**transform.scale(), **transform.rotation());
            Some(Part { node, role, scale, rotation, age: GROWTH })
        });
        Self { parts: parts.collect(), ticks: 0 }
    }

    /// Call once a tick.
    pub fn update(&mut self, graph: &mut Graph, referee: &Referee) {
        self.ticks = self.ticks.wrapping_add(1);
        let phase = |period: u32| TAU * (self.ticks % period) as f32 / period as f32;
        let (progress, next) = (referee.progress(), referee.next_beacon());
        for part in &mut self.parts {
            let Ok(node) = graph.try_get_node_mut(part.node) else {
                continue;
            };
            match part.role {
                Role::WhileUnlit(beacon) => part.show(node, !progress.lit.contains(&beacon)),
                Role::WhileLit(beacon) => part.show(node, progress.lit.contains(&beacon)),
                Role::WhileNext(beacon) => part.show(node, next == Some(beacon)),
                Role::WhileClosed => part.show(node, next.is_some()),
                Role::WhileOpen => part.show(node, next.is_none()),
                Role::UntilCollected => part.show(node, !progress.collected.contains(&part.node)),
                Role::Twirl => {
                    let turn = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), phase(TURN));
                    node.local_transform_mut().set_rotation(part.rotation * turn);
                }
                Role::Pulse => {
                    let size = 1.0 + SWELL * phase(BEAT).sin();
                    node.local_transform_mut().set_scale(part.scale * size);
                }
            }
        }
    }
}

impl Part {
    fn show(&mut self, node: &mut Node, is_shown: bool) {
        if node.visibility() != is_shown {
            node.set_visibility(is_shown);
        }
        if !is_shown {
            self.age = 0;
        } else if self.age < GROWTH {
            self.age += 1;
            // It overshoots a little, and settles.
            let left = 1.0 - self.age as f32 / GROWTH as f32;
            let size = 1.0 + left * left * (1.7 - 2.7 * left);
            node.local_transform_mut().set_scale(self.scale * size);
        }
    }
}

fn roles(node: &Node, own: Handle<Node>, kind: TriggerKind) -> Option<Vec<(Handle<Node>, Role)>> {
    Some(match kind {
        TriggerKind::Beacon => {
            let Beacon { unlit, lit, beam, .. } = node.try_get_script()?;
            vec![
                (**unlit, Role::WhileUnlit(own)),
                (**lit, Role::WhileLit(own)),
                (**beam, Role::WhileNext(own)),
            ]
        }
        TriggerKind::Goal => {
            let Goal { closed, open, .. } = node.try_get_script()?;
            vec![(**closed, Role::WhileClosed), (**open, Role::WhileOpen)]
        }
        TriggerKind::Stardust => {
            let twirl = *node.try_get_script::<Stardust>()?.twirl;
            vec![(own, Role::UntilCollected), (twirl, Role::Twirl)]
        }
        TriggerKind::Hazard => vec![(*node.try_get_script::<Hazard>()?.pulse, Role::Pulse)],
        TriggerKind::Hint => Vec::new(),
    })
}
