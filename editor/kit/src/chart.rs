//! All that is worked out about a level once, rather than on every update.

use crate::{
    Vec3,
    host::{Student, Study},
    pen::Pen,
    tracks::{Plan, Track},
};
use fyrox::{
    core::{algebra::Isometry3, math::aabb::AxisAlignedBoundingBox, pool::Handle},
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node},
};
use planetwalk_kit::{
    Forecast, GravityField, LaunchPad, MovingPlatform, OneWayPlatform, Orbit, ParallaxLayer,
    PathPlatform, Problem, Spin,
};

pub struct Chart {
    pub problems: Vec<Problem>,
    pub forecast: Forecast,
    pub player: Option<Handle<Node>>,
    pub gizmos: Vec<Gizmo>,
    /// The nodes that a script moves, parents first.
    pub movers: Vec<Handle<Node>>,
    pub layers: Vec<Handle<Node>>,
}

/// What is drawn for one node.
pub struct Gizmo {
    pub(crate) node: Handle<Node>,
    /// Where the node was.
    pub(crate) at: Vec3,
    pub(crate) subject: Subject,
}

impl Gizmo {
    /// `draw` is given the node's pose as it is shown, and whether it is selected.
    pub fn new(
        graph: &Graph,
        node: Handle<Node>,
        draw: impl Fn(&mut Pen, Isometry3<f32>, bool) + Send + 'static,
    ) -> Self {
        Self { node, at: graph[node].global_position(), subject: Subject::Other(Box::new(draw)) }
    }
}

type Drawing = Box<dyn Fn(&mut Pen, Isometry3<f32>, bool) + Send>;

pub enum Subject {
    Field,
    Track(Track),
    /// The box round it, on its own axes.
    OneWay(AxisAlignedBoundingBox),
    /// The player's feet after each tick, when thrown as the level starts.
    Pad(Vec<Vec3>),
    Other(Drawing),
}

impl Chart {
    pub fn of(mut graph: Graph, student: Student) -> Self {
        graph.update_hierarchical_data();
        let (mut gizmos, mut plans, mut pads) = (Vec::new(), Vec::new(), Vec::new());
        let (mut movers, mut layers) = (Vec::new(), Vec::new());
        let gizmo = |node, subject| Gizmo { node, at: graph[node].global_position(), subject };
        let scripted =
            graph.traverse_iter(graph.get_root()).filter(|(_, node)| node.has_scripts_assigned());
        for (handle, node) in scripted.filter(|(_, node)| node.is_globally_enabled()) {
            let subjects = [
                node.has_script::<GravityField>().then_some(Subject::Field),
                node.has_script::<OneWayPlatform>()
                    .then(|| Subject::OneWay(bounds(&graph, handle))),
            ];
            gizmos.extend(subjects.into_iter().flatten().map(|subject| gizmo(handle, subject)));
            plans.extend(Plan::of(&graph, handle).map(|plan| (node.global_position(), plan)));
            pads.extend(node.has_script::<LaunchPad>().then(|| (node.global_position(), handle)));
            movers.extend(is_mover(node).then_some(handle));
            layers.extend(node.has_script::<ParallaxLayer>().then_some(handle));
        }

        let Study { problems, mut forecast, player, gizmos: others } = student(graph);
        gizmos.extend(others);
        gizmos.extend(plans.into_iter().filter_map(|(at, plan)| {
            Some(Gizmo { node: plan.node, at, subject: Subject::Track(plan.follow(&forecast)?) })
        }));
        let puppet = player.and_then(|player| forecast.puppet(player));
        gizmos.extend(pads.into_iter().map(|(at, node)| {
            let flight = puppet.as_ref().map(|puppet| forecast.pad_flight(node, puppet));
            Gizmo { node, at, subject: Subject::Pad(flight.unwrap_or_default()) }
        }));
        Self { problems, forecast, player, gizmos, movers, layers }
    }
}

pub fn is_mover(node: &Node) -> bool {
    node.has_script::<MovingPlatform>()
        || node.has_script::<PathPlatform>()
        || node.has_script::<Orbit>()
        || node.has_script::<Spin>()
}

/// The box round a collider or a body's colliders, on the node's unscaled axes.
fn bounds(graph: &Graph, node: Handle<Node>) -> AxisAlignedBoundingBox {
    use fyrox::scene::collider::ColliderShape::{Ball, Cuboid, Cylinder, Polyhedron, Trimesh};
    let unscaled = |node: &Node| crate::view::rigid(&node.global_transform()).to_homogeneous();
    let to_node = unscaled(&graph[node]).try_inverse().unwrap_or_default();
    let family = [node].into_iter().chain(graph[node].children().iter().copied());
    let mut bounds = AxisAlignedBoundingBox::default();
    for handle in family {
        let Some(collider) = graph[handle].cast::<Collider>() else { continue };
        let (half, sources) = match collider.shape() {
            Trimesh(shape) => (None, &shape.sources[..]),
            Polyhedron(shape) => (None, std::slice::from_ref(&shape.geometry_source)),
            Cuboid(shape) => (Some(shape.half_extents), &[][..]),
            Cylinder(it) => (Some(Vec3::new(it.radius, it.half_height, it.radius)), &[][..]),
            Ball(shape) => (Some(Vec3::repeat(shape.radius)), &[][..]),
            _ => (Some(Vec3::repeat(0.5)), &[][..]),
        };
        let own = half
            .map(|it| (AxisAlignedBoundingBox::from_min_max(-it, it), unscaled(&graph[handle])));
        let meshes = (sources.iter().filter_map(|source| graph.try_get_node(source.0).ok()))
            .map(|mesh| (mesh.local_bounding_box(), mesh.global_transform()));
        for (part, to_world) in own.into_iter().chain(meshes) {
            bounds.add_box(part.transform(&(to_node * to_world)));
        }
    }
    if bounds.is_valid() { bounds } else { AxisAlignedBoundingBox::unit() }
}
