//! Draws where a moving platform goes.

use crate::mesh::{
    Facets, TRACK_PAINT, Vec3,
    generated::{self, Children, Parts},
    tilt_to,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        graph::Graph,
        mesh::{Mesh, RenderPath},
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};
use planetwalk_kit::{MovingPlatform, PathEnd, PathPlatform, Problem};

const RAILS: &str = "Track";
/// Metres between beads.
const SPACING: f32 = 0.7;
/// Bounds the work for a platform that goes absurdly far.
const MAX_STEPS: usize = 600;
/// The rails run level with the rim of the deck.
const RAIL_HEIGHT: f32 = -0.25;

/// Shows the path of the `MovingPlatform` or `PathPlatform` on the same node as two glowing rails:
/// beads for a platform that comes back, and arrows for one that does not.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e41d7c09-3a56-4b8f-9d12-6f0b8a4c27d5")]
#[visit(optional)]
pub struct PlatformTrack {
    /// Distance between the rails, in metres: a little more than the deck is wide.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub gauge: InheritableVariable<f32>,
    /// How much of a continuous platform's endless path is shown, in metres. 0 shows none.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub continuous_length: InheritableVariable<f32>,

    /// What the child mesh now shows.
    #[visit(skip)]
    #[reflect(hidden)]
    drawn: Option<TrackPath>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) parts: Parts,
}

impl Default for PlatformTrack {
    fn default() -> Self {
        Self {
            gauge: 3.7.into(),
            continuous_length: 40.0.into(),
            drawn: None,
            parts: Parts::default(),
        }
    }
}

impl PlatformTrack {
    /// Brings the rails of the platform on `node` up to date.
    pub(crate) fn generate(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        resources: &ResourceManager,
    ) {
        Problem::in_numbers(graph, node, self).iter().for_each(Problem::log);
        let is_whole = self.parts.missing(graph, node).is_none();
        let Some(path) = self.path(graph, node).filter(|_| is_whole) else { return };
        let is_filled = Children(graph, node).keep_unsaved(RAILS);
        if is_filled && self.drawn.as_ref() == Some(&path) {
            return;
        }
        let rails = Children(graph, node).mesh(RAILS, RenderPath::Deferred);
        let facets = path.segments.iter().map(|segment| path.rails_of(segment)).collect();
        generated::fill(graph, rails, &facets, generated::facet_material(resources));
        self.drawn = Some(path);
        self.parts = Parts::of(graph, node, &[RAILS]);
    }

    fn path(&self, graph: &Graph, node: Handle<Node>) -> Option<TrackPath> {
        let gauge = *self.gauge;
        if let Some(platform) = graph[node].try_get_script::<MovingPlatform>() {
            let ping_pong = *platform.ping_pong;
            let length = if ping_pong { *platform.distance } else { *self.continuous_length };
            let segments = Vec::from_iter(Segment::steady(*platform.velocity, ping_pong, length));
            return Some(TrackPath { segments, ping_pong, gauge });
        }
        let segments = Segment::through_waypoints(graph, node, graph[node].try_get_script()?);
        Some(TrackPath { segments, ping_pong: true, gauge })
    }

    /// Whether a node has a mover whose path can be shown.
    pub(crate) fn has_platform(node: &Node) -> bool {
        node.has_script::<MovingPlatform>() || node.has_script::<PathPlatform>()
    }

    /// The child of a platform that shows its rails.
    #[doc(hidden)]
    pub fn rails(graph: &Graph, platform: Handle<Node>) -> Option<Handle<Node>> {
        generated::find_child::<Mesh>(graph, platform, RAILS)
    }

    pub(crate) fn no_platform_problem(graph: &Graph, node: Handle<Node>) -> Problem {
        let fix = "add a MovingPlatform or a PathPlatform to the node, or remove its PlatformTrack";
        Problem::new(graph, node, "PlatformTrack has no platform to show", fix)
    }

    /// The rails are the platform's child so that they follow it in the editor. In play they stay
    /// put.
    fn detach_rails(graph: &mut Graph, node: Handle<Node>) {
        let Some(rails) = Self::rails(graph, node) else { return };
        let (deck, own) = (graph[node].local_transform(), graph[rails].local_transform());
        let position = **deck.position() + **deck.rotation() * **own.position();
        let rotation = **deck.rotation() * **own.rotation();
        graph.link_nodes(rails, graph[node].parent());
        graph[rails].local_transform_mut().set_position(position).set_rotation(rotation);
    }
}

impl ScriptTrait for PlatformTrack {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if !Self::has_platform(&graph[ctx.handle]) {
            Self::no_platform_problem(graph, ctx.handle).log();
        }
        if self.drawn.is_none() {
            self.generate(graph, ctx.handle, ctx.resource_manager);
        }
        Self::detach_rails(graph, ctx.handle);
        Ok(())
    }
}

/// A platform's path, in its own axes.
#[derive(Clone, Debug, PartialEq)]
struct TrackPath {
    segments: Vec<Segment>,
    ping_pong: bool,
    gauge: f32,
}

/// The path between two stops.
#[derive(Clone, Debug, PartialEq)]
struct Segment {
    heading: Vec3,
    points: Vec<Vec3>,
}

impl Segment {
    fn straight(from: Vec3, to: Vec3) -> Option<Self> {
        let heading = to - from;
        let steps = ((heading.norm() / SPACING).round() as usize).clamp(1, MAX_STEPS);
        let points = (0..=steps).map(|i| from.lerp(&to, i as f32 / steps as f32)).collect();
        heading.norm().is_normal().then_some(Self { heading, points })
    }

    /// The path of a [`MovingPlatform`] that goes `length` metres.
    fn steady(velocity: Vec3, ping_pong: bool, length: f32) -> Option<Self> {
        let speed = velocity.norm();
        if !(speed.is_normal() && length.is_normal() && length > 0.0) {
            return None;
        }
        if !ping_pong {
            let steps = ((length / (3.0 * SPACING)) as usize).min(MAX_STEPS);
            let step = velocity / speed * 3.0 * SPACING;
            let points = (0..=steps).map(|i| step * i as f32).collect();
            return Some(Self { heading: velocity, points });
        }
        // Each axis goes out and back on its own, so follow them until the slowest has turned.
        let moving = velocity.iter().map(|v| v.abs()).filter(|&v| v > 0.0);
        let seconds = length / moving.fold(f32::INFINITY, f32::min);
        let steps = ((seconds * speed / SPACING).round() as usize).clamp(1, MAX_STEPS);
        let point = |i| {
            velocity.map(|v| {
                let gone = (v.abs() * seconds * i as f32 / steps as f32) % (2.0 * length);
                (length - (length - gone).abs()).copysign(v)
            })
        };
        Some(Self { heading: velocity, points: (0..=steps).map(point).collect() })
    }

    /// The path of a [`PathPlatform`] on `node`.
    fn through_waypoints(graph: &Graph, node: Handle<Node>, platform: &PathPlatform) -> Vec<Self> {
        let to_deck = graph[node].global_transform().try_inverse().unwrap_or_default();
        let waypoints = platform.waypoints.iter().filter_map(|&it| graph.try_get_node(it).ok());
        let mut stops = vec![Vec3::zeros()];
        stops.extend(
            waypoints.map(|it| to_deck.transform_point(&it.global_position().into()).coords),
        );
        if *platform.at_end == PathEnd::Loop {
            stops.push(Vec3::zeros());
        }
        stops.windows(2).filter_map(|pair| Self::straight(pair[0], pair[1])).collect()
    }
}

impl TrackPath {
    fn rails_of(&self, Segment { heading, points }: &Segment) -> Facets {
        let across = Vec3::y().cross(heading).try_normalize(1e-3 * heading.norm());
        let across = across.unwrap_or_else(Vec3::x) * self.gauge / 2.0;
        let marker =
            |profile| Facets::plain_lathe(4, TRACK_PAINT, profile).turned(tilt_to(*heading));
        let bead = marker(&[(0.0, -0.2), (0.07, 0.0), (0.0, 0.2)]);
        let stop = marker(&[(0.0, -0.3), (0.28, 0.0), (0.0, 0.3)]);
        let arrow = marker(&[(0.0, -0.1), (0.17, -0.25), (0.0, 0.4)]);
        let mut rails = Facets::default();
        for (i, point) in points.iter().enumerate() {
            let is_end = i == 0 || i + 1 == points.len();
            let marker = match (self.ping_pong, is_end) {
                (false, _) => &arrow,
                (true, true) => &stop,
                (true, false) => &bead,
            };
            for side in [across, -across] {
                rails.add(marker.clone().moved(point + side + Vec3::y() * RAIL_HEIGHT));
            }
        }
        rails
    }
}
