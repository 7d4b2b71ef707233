//! The cables of light that run from each switch to what it powers.

mod path;
mod ribbon;

use self::{
    path::{End, Obstacle},
    ribbon::Ribbon,
};
use crate::{
    indicators::time_left,
    mesh::Vec3,
    planet::Ground,
    rules::{TICK, seconds},
};
use fyrox::{
    core::{algebra::Isometry3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Powered, exists, is_enabled, is_switch_on, true_pose};
use std::cell::Cell;

/// A cable ends at the child of this name, or else at the node itself.
const SOCKET: &str = "Socket";
/// Seconds for the light to run the length of a cable, and to fade from it.
const FILL: f32 = 0.35;
const FADE: f32 = 0.25;
/// The shader's pattern repeats after this many seconds.
const PERIOD: f64 = 60.0;

/// The cables in one running scene. A level with no links gets no nodes.
#[derive(Debug)]
pub struct Cables {
    cables: Vec<Cable>,
    planets: Vec<(Followed, Ground)>,
    ticks: u32,
}

#[derive(Debug)]
struct Cable {
    source: Handle<Node>,
    ends: [Followed; 2],
    ribbon: Ribbon,
    /// The part that is lit, in shares of the way from the source.
    lit: [f32; 2],
    brightness: f32,
    /// The ends that the ribbon now joins.
    drawn: Cell<Option<[End; 2]>>,
}

/// A node, and where it was before the tick that is being drawn.
#[derive(Debug)]
struct Followed {
    node: Handle<Node>,
    before: Option<Isometry3<f32>>,
}

impl Cables {
    pub(crate) fn add_to(graph: &mut Graph) -> Self {
        let links = links(graph);
        let cable = |(source, target)| Cable {
            source,
            ends: [source, target].map(|end| Followed::new(socket(graph, end))),
            ribbon: Ribbon::add_to(graph),
            lit: [0.0; 2],
            brightness: 0.0,
            drawn: Cell::new(None),
        };
        let cables: Vec<_> = links.into_iter().map(cable).collect();
        let nodes =
            graph.pair_iter().filter(|&(it, _)| !cables.is_empty() && is_enabled(graph, it));
        let planets = nodes.filter_map(|(it, node)| Some((Followed::new(it), Ground::of(node)?)));
        Self { planets: planets.collect(), cables, ticks: 0 }
    }

    /// Call after each tick.
    pub(crate) fn update(&mut self, graph: &Graph) {
        self.ticks = self.ticks.wrapping_add(1);
        for cable in &mut self.cables {
            cable.light(graph);
            cable.ends.iter_mut().for_each(|end| end.remember(graph));
        }
        self.planets.iter_mut().for_each(|(planet, _)| planet.remember(graph));
    }

    /// Shows the cables as they were this long before the last tick's end. Call before each frame.
    pub fn draw(&self, graph: &mut Graph, seconds_ago: f32) {
        let share = 1.0 - seconds_ago / TICK;
        let planets = self.planets.iter().filter(|(planet, _)| exists(graph, planet.node));
        let obstacles: Vec<_> = planets
            .filter_map(|(planet, ground)| {
                Some(Obstacle { pose: planet.at(graph, share)?, ground })
            })
            .collect();
        let time = (seconds(self.ticks) % PERIOD) as f32 - seconds_ago;
        for cable in &self.cables {
            let ends = cable.ends(graph, share);
            if cable.drawn.replace(ends) != ends {
                cable.ribbon.lay(graph, ends.map(|ends| path::between(ends, &obstacles)));
            }
            cable.ribbon.light(cable.lit, cable.brightness, time);
        }
    }
}

impl Cable {
    /// The light runs out from the source. As a timer runs down, it drains toward the target.
    fn light(&mut self, graph: &Graph) {
        if is_switch_on(graph, self.source) == Some(true) {
            let left = time_left(graph, self.source).filter(|it| it.is_finite()).unwrap_or(1.0);
            self.lit = [1.0 - left, (self.lit[1] + TICK / FILL).min(1.0)];
            self.brightness = 1.0;
        } else {
            self.brightness = (self.brightness - TICK / FADE).max(0.0);
            if self.brightness == 0.0 {
                self.lit = [0.0; 2];
            }
        }
    }

    /// `None` while the source is gone.
    fn ends(&self, graph: &Graph, share: f32) -> Option<[End; 2]> {
        let [from, to] = self.ends.each_ref().map(|end| {
            let pose = end.at(graph, share)?;
            Some(End { point: pose.translation.vector, up: pose.rotation * Vec3::y() })
        });
        exists(graph, self.source).then_some([from?, to?])
    }
}

impl Followed {
    fn new(node: Handle<Node>) -> Self {
        Self { node, before: None }
    }

    fn remember(&mut self, graph: &Graph) {
        self.before = self.now(graph);
    }

    fn now(&self, graph: &Graph) -> Option<Isometry3<f32>> {
        graph.is_valid_handle(self.node).then(|| true_pose(graph, self.node))?
    }

    fn at(&self, graph: &Graph, share: f32) -> Option<Isometry3<f32>> {
        let now = self.now(graph)?;
        let before = self.before.filter(|before| *before != now);
        Some(before.and_then(|before| before.try_lerp_slerp(&now, share, 1e-9)).unwrap_or(now))
    }
}

/// Each source and its target, but for those that one prefab brings already linked.
fn links(graph: &Graph) -> Vec<(Handle<Node>, Handle<Node>)> {
    let mut links = Vec::new();
    for (target, node) in graph.pair_iter() {
        let Some(powered) = node.try_get_script::<Powered>() else { continue };
        for &source in powered.by.iter() {
            if is_enabled(graph, source)
                && is_enabled(graph, target)
                && instance(graph, source) != instance(graph, target)
                && !links.contains(&(source, target))
            {
                links.push((source, target));
            }
        }
    }
    links
}

/// The root of the prefab instance that a node came with, or else the node itself.
fn instance(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    let root = graph.find_up(node, &mut |it| it.is_resource_instance_root());
    root.filter(|_| graph[node].resource().is_some()).map_or(node, |(root, _)| root)
}

fn socket(graph: &Graph, node: Handle<Node>) -> Handle<Node> {
    let mut children = graph[node].children().iter().copied();
    children.find(|&child| graph[child].name() == SOCKET).unwrap_or(node)
}
