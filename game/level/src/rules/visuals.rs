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
use planetwalk_motion::math::PortableMath;
use std::f32::consts::TAU;

/// Ticks that a node takes to grow when it appears.
const GROW_TICKS: u32 = TICKS_PER_SECOND * 2 / 3;
/// Ticks in one pulse of a hazard, and the share of its size by which it grows.
const PULSE_TICKS: u32 = TICKS_PER_SECOND;
const PULSE_SIZE: f32 = 0.14;
/// Ticks in one turn of stardust.
const TURN_TICKS: u32 = 3 * TICKS_PER_SECOND;

/// What a node does.
#[derive(Clone, Copy, Debug)]
enum Effect {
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
struct Visual {
    node: Handle<Node>,
    effect: Effect,
    /// As the designer left them.
    scale: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    /// Ticks since it appeared, up to [`GROW_TICKS`].
    age: u32,
}

/// It runs with or without a window, since a designer may hang a collider on any of these nodes.
#[derive(Debug)]
pub(crate) struct RuleVisuals {
    visuals: Vec<Visual>,
    ticks: u32,
}

impl RuleVisuals {
    pub fn of(graph: &Graph, course: &Course) -> Self {
        let effects =
            course.triggers.iter().flat_map(|it| effects(&graph[it.node], it.node, it.kind));
        let visuals = effects.flatten().filter_map(|(node, effect)| {
            let transform = graph.try_get_node(node).ok()?.local_transform();
            let (scale, rotation) = (**transform.scale(), **transform.rotation());
            Some(Visual { node, effect, scale, rotation, age: GROW_TICKS })
        });
        Self { visuals: visuals.collect(), ticks: 0 }
    }

    /// Call once a tick.
    pub fn update(&mut self, graph: &mut Graph, referee: &Referee) {
        self.ticks = self.ticks.wrapping_add(1);
        let phase = |period: u32| TAU * (self.ticks % period) as f32 / period as f32;
        let (progress, next) = (referee.progress(), referee.next_beacon());
        for visual in &mut self.visuals {
            let Ok(node) = graph.try_get_node_mut(visual.node) else {
                continue;
            };
            match visual.effect {
                Effect::WhileUnlit(beacon) => visual.show(node, !progress.lit.contains(&beacon)),
                Effect::WhileLit(beacon) => visual.show(node, progress.lit.contains(&beacon)),
                Effect::WhileNext(beacon) => visual.show(node, next == Some(beacon)),
                Effect::WhileClosed => visual.show(node, next.is_some()),
                Effect::WhileOpen => visual.show(node, next.is_none()),
                Effect::UntilCollected => {
                    visual.show(node, !progress.collected.contains(&visual.node))
                }
                Effect::Twirl => {
                    let turn =
                        UnitQuaternion::from_axis_angle(&Vector3::y_axis(), phase(TURN_TICKS));
                    node.local_transform_mut().set_rotation(visual.rotation * turn);
                }
                Effect::Pulse => {
                    let size = 1.0 + PULSE_SIZE * phase(PULSE_TICKS).portable_sin();
                    node.local_transform_mut().set_scale(visual.scale * size);
                }
            }
        }
    }
}

impl Visual {
    fn show(&mut self, node: &mut Node, is_shown: bool) {
        if node.visibility() != is_shown {
            node.set_visibility(is_shown);
        }
        if !is_shown {
            self.age = 0;
        } else if self.age < GROW_TICKS {
            self.age += 1;
            // It overshoots a little, and settles.
            let left = 1.0 - self.age as f32 / GROW_TICKS as f32;
            let size = 1.0 + left * left * (1.7 - 2.7 * left);
            node.local_transform_mut().set_scale(self.scale * size);
        }
    }
}

fn effects(
    node: &Node,
    own: Handle<Node>,
    kind: TriggerKind,
) -> Option<Vec<(Handle<Node>, Effect)>> {
    Some(match kind {
        TriggerKind::Beacon => {
            let Beacon { unlit, lit, beam, .. } = node.try_get_script()?;
            vec![
                (**unlit, Effect::WhileUnlit(own)),
                (**lit, Effect::WhileLit(own)),
                (**beam, Effect::WhileNext(own)),
            ]
        }
        TriggerKind::Goal => {
            let Goal { closed, open, .. } = node.try_get_script()?;
            vec![(**closed, Effect::WhileClosed), (**open, Effect::WhileOpen)]
        }
        TriggerKind::Stardust => {
            let twirl = *node.try_get_script::<Stardust>()?.twirl;
            vec![(own, Effect::UntilCollected), (twirl, Effect::Twirl)]
        }
        TriggerKind::Hazard => vec![(*node.try_get_script::<Hazard>()?.pulse, Effect::Pulse)],
        TriggerKind::Hint => Vec::new(),
    })
}
