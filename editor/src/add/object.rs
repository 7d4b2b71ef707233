//! The objects that the menu adds in front of the camera, standing on the nearest ground.

use crate::{
    ground::{GroundPoint, GroundProbe},
    placement::{self, is_planet, upright_over},
    pose::{set_world_pose, world_pose},
    tool::{ToolContext, ToolResult},
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use planetwalk_game::{
    build::{Builder, Built, CreatureKind, Landmark, Mechanism, Pose, Travel},
    planet::Clearing,
    rules::Spawn,
};
use planetwalk_kit::{CharacterJumper, Driver, RigidbodyWalker};
use planetwalk_kit_editor::prelude::*;

/// With no ground in view, objects go on what is under the point this many metres ahead.
pub(super) const AHEAD: f32 = 12.0;
/// A new platform's speed in m/s, and how many metres it travels.
const SPEED: f32 = 1.5;
const TRAVEL: f32 = 6.0;
/// Clearings' radii in metres.
pub(super) const SMALL: f32 = 1.5;
const LARGE: f32 = 3.0;
const WIDE: f32 = 4.5;
const LONG: f32 = TRAVEL + 1.5;
const WIDEST: f32 = 30.0;

type BuildObject = Box<dyn Fn(&mut Builder, Pose, GroundPoint) -> Built>;

pub struct Object {
    pub name: &'static str,
    build: BuildObject,
    /// How many metres round the object are kept free of trees and rocks.
    clearing: f32,
    /// How many metres the object starts above the usual height for its scripts.
    rise: f32,
    /// Whether the object becomes the child of this moving ground. A character or crate rides by
    /// itself.
    attaches_to: fn(&Node) -> bool,
    /// Whether the object takes this node's place, because a level has only one of its kind.
    replaces: fn(&Node) -> bool,
}

pub fn platforms() -> Vec<Object> {
    let shuttle = |name, clearing, along: Vec3, travel| {
        Object::platform(name, clearing, move |add, at| {
            add.moving_platform(at, along * SPEED, travel)
        })
    };
    let back_and_forth = Travel::BackAndForth(TRAVEL);
    vec![
        shuttle("Side to side", LONG, Vec3::x(), back_and_forth),
        shuttle("Lift", LARGE, Vec3::y(), back_and_forth),
        shuttle("Diagonal", LARGE, Vec3::y() + Vec3::z(), back_and_forth),
        shuttle("Never returning", LARGE, Vec3::z(), Travel::Continuous),
        Object::platform("Along a path", LONG, |add, at| add.path_platform(at)),
        Object::platform("Turntable", LARGE, |add, at| add.turntable(at)),
        orbiting_platform(),
        Object::platform("One-way ledge", LARGE, |add, at| add.ledge(at)),
        Object::new("Launch pad", LARGE, |add, at| add.launch_pad(at)),
        Object::platform("Tether anchor", SMALL, |add, at| add.tether_anchor(at)),
        Object::platform("Block", LARGE, |add, at| add.block(at, Vec3::new(4.0, 1.5, 4.0))),
        Object::platform("Road", LARGE, |add, at| add.road(at)),
        Object::new("Crate", SMALL, |add, at| add.wooden_crate(at)).unattached(),
    ]
}

/// Starts higher than other platforms, to pass over most hills.
fn orbiting_platform() -> Object {
    let build: BuildObject = Box::new(|add, at, ground| {
        let graph = &add.scene.graph;
        let planet = ground.body.filter(|&body| is_planet(&graph[body]));
        let centre = planet.map_or(Vec3::zeros(), |planet| graph[planet].global_position());
        add.orbiting_platform(at, planet.unwrap_or_default(), (ground.at - centre).norm())
    });
    Object { rise: 0.9, ..Object::for_ground("Orbiting", LARGE, build).unattached() }
}

pub fn switches() -> Vec<Object> {
    // A switch may ride a platform.
    let switch = |name, kind| Object::new(name, SMALL, move |add, at| add.mechanism(kind, at));
    vec![
        switch("Button", Mechanism::Button),
        switch("Lever", Mechanism::Lever),
        switch("Plate", Mechanism::Plate),
        switch("Timer", Mechanism::Timer),
    ]
}

pub fn powered_objects() -> Vec<Object> {
    vec![
        Object::mechanism("Door", WIDE, Mechanism::Door),
        Object::mechanism("Light gate", LARGE, Mechanism::LightGate),
        Object::mechanism("Lift", LARGE, Mechanism::Lift),
        Object::mechanism("Gravity lever", LONG, Mechanism::GravityLever),
        Object::mechanism("Blinking tile", LARGE, Mechanism::BlinkingTile),
    ]
}

pub fn surfaces() -> Vec<Object> {
    vec![
        Object::mechanism("Crumbling tile", LARGE, Mechanism::CrumblingTile),
        Object::mechanism("Ice", LARGE, Mechanism::Ice),
        Object::mechanism("Belt", WIDE, Mechanism::Belt),
        Object::mechanism("Spring", LARGE, Mechanism::Spring),
    ]
}

pub fn players() -> Vec<Object> {
    vec![
        Object::new("Runner", SMALL, |add, at| add.runner(at)).unattached().replacing(is_player),
        Object::new("Walker", SMALL, |add, at| add.walker(at)).unattached().replacing(is_player),
        Object::new("Jumper", SMALL, |add, at| add.jumper(at)).unattached().replacing(is_player),
    ]
}

pub fn rule_objects() -> Vec<Object> {
    let is_spawn = |node: &Node| node.has_script::<Spawn>() && !is_player(node);
    vec![
        Object::new("Spawn", SMALL, |add, at| add.spawn(at)).replacing(is_spawn),
        Object::new("Beacon", SMALL, |add, at| add.beacon(at)),
        Object::new("Goal", SMALL, |add, at| add.goal(at)),
        Object::new("Stardust", SMALL, |add, at| add.stardust(at)),
        Object::new("Hazard", SMALL, |add, at| add.hazard(at)),
        Object::new("Hint", SMALL, |add, at| add.hint(at, "Write the hint in the Inspector")),
    ]
}

impl Object {
    fn for_ground(name: &'static str, clearing: f32, build: BuildObject) -> Self {
        Self { name, build, clearing, rise: 0.0, attaches_to: |_| true, replaces: |_| false }
    }

    fn new(
        name: &'static str,
        clearing: f32,
        build: impl Fn(&mut Builder, Pose) -> Built + 'static,
    ) -> Self {
        Self::for_ground(name, clearing, Box::new(move |add, at, _| build(add, at)))
    }

    fn platform(
        name: &'static str,
        clearing: f32,
        build: impl Fn(&mut Builder, Pose) -> Built + 'static,
    ) -> Self {
        Self { attaches_to: is_planet, ..Self::new(name, clearing, build) }
    }

    fn mechanism(name: &'static str, clearing: f32, kind: Mechanism) -> Self {
        Self::platform(name, clearing, move |add, at| add.mechanism(kind, at))
    }

    pub fn scenery(landmark: Landmark) -> Self {
        Self::new(landmark.into(), LARGE, move |add, at| add.landmark(landmark, at))
    }

    pub fn creature(kind: CreatureKind) -> Self {
        Self::new(kind.into(), SMALL, move |add, at| add.creature(kind, at))
    }

    fn unattached(self) -> Self {
        Self { attaches_to: |_| false, ..self }
    }

    fn replacing(self, replaces: fn(&Node) -> bool) -> Self {
        Self { replaces, ..self }
    }

    pub fn add(&self, ctx: &mut ToolContext) -> ToolResult {
        let mut replaced = ctx.find(self.replaces);
        replaced.retain(|&node| node != ctx.root);
        let probe = ctx.probe_ground(&replaced);
        let (ground, facing) = (probe.nearest(&ctx.ray, AHEAD), ctx.camera_pose().rotation);
        let node = (self.build)(&mut ctx.builder(), upright_over(ground, 0.0, facing), ground)?;

        let graph = &mut ctx.scene.graph;
        let carrier = probe.carrier(ground).filter(|&body| (self.attaches_to)(&graph[body]));
        graph.link_nodes(node, carrier.unwrap_or(ctx.root));
        placement::stand(graph, node, ground, self.rise, facing);
        add_clearing(graph, node, self.clearing);
        ctx.commit_named(node, &replaced);
        Ok(())
    }
}

/// Commits a model that stands on the ground already, with a clearing as wide as it is.
pub fn commit_model(
    ctx: &mut ToolContext,
    node: Handle<Node>,
    probe: &GroundProbe,
    ground: GroundPoint,
) {
    let graph = &mut ctx.scene.graph;
    let (pose, bounds) = (world_pose(&graph[node]), placement::bounds(graph, node));
    graph.link_nodes(node, placement::carrier(graph, node, probe, ground).unwrap_or(ctx.root));
    set_world_pose(graph, node, pose);
    let radius = bounds.min.abs().sup(&bounds.max.abs()).xz().max() + 0.5;
    add_clearing(graph, node, radius.clamp(SMALL, WIDEST));
    ctx.commit_named(node, &[]);
}

pub fn is_player(node: &Node) -> bool {
    let walker = node.try_get_script::<RigidbodyWalker>().map(|walker| *walker.driver);
    let jumper = node.try_get_script::<CharacterJumper>().map(|jumper| *jumper.driver);
    walker.or(jumper) == Some(Driver::Player)
}

/// Gives a node a clearing, if its prefab has none.
pub(super) fn add_clearing(graph: &mut Graph, node: Handle<Node>, radius: f32) {
    if graph.find(node, &mut |part| part.has_script::<Clearing>()).is_none() {
        let clearing = Clearing { radius: radius.into(), level_ground: false.into() };
        let base = BaseBuilder::new().with_name("Clearing").with_script(clearing);
        let child = graph.add_node(PivotBuilder::new(base).build_node());
        graph.link_nodes(child, node);
    }
}
