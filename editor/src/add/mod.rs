//! Adds things in front of the camera, standing on the nearest ground.

mod level;
mod world;

pub use level::new_level;
pub use world::{World, add_world, dress_planets, reseed_planets};

use crate::{
    edits, stance,
    survey::Site,
    workbench::{Refusal, Workbench},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use planetwalk_game::{
    build::{Builder, Built, Landmark, Pose, Travel, Vec3},
    planet::{Clearing, Planet},
    rules::Spawn,
};
use planetwalk_kit::{CharacterJumper, Driver, RigidbodyWalker};
use strum_macros::{EnumIter, IntoStaticStr};

/// With no ground in view, things go on what is under the point this many metres ahead.
const AHEAD: f32 = 12.0;
/// A new platform's speed in m/s, and how many metres it travels.
const SPEED: f32 = 1.5;
const TRAVEL: f32 = 6.0;
/// An orbit starts this many metres higher than other platforms, to pass over most hills.
const ORBIT_RISE: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, IntoStaticStr)]
pub enum Platform {
    #[strum(serialize = "Side to side")]
    Sliding,
    Lift,
    Diagonal,
    #[strum(serialize = "Never returning")]
    Continuous,
    #[strum(serialize = "Along a path")]
    Path,
    Turntable,
    Orbiting,
    #[strum(serialize = "One-way ledge")]
    Ledge,
    #[strum(serialize = "Launch pad")]
    LaunchPad,
    Block,
    Crate,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, IntoStaticStr)]
pub enum Player {
    Walker,
    Jumper,
}

#[derive(Clone, Copy, Debug, PartialEq, EnumIter, IntoStaticStr)]
pub enum Rule {
    Spawn,
    Beacon,
    Goal,
    Stardust,
    Hazard,
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Platform(Platform),
    Player(Player),
    Rule(Rule),
    Scenery(Landmark),
}

impl Thing {
    fn build(self, builder: &mut Builder, pose: Pose, site: Site) -> Built {
        let back_and_forth = Travel::BackAndForth(TRAVEL);
        let mut moving = |along: Vec3, travel| builder.moving_platform(pose, along * SPEED, travel);
        match self {
            Self::Platform(Platform::Sliding) => moving(Vec3::x(), back_and_forth),
            Self::Platform(Platform::Lift) => moving(Vec3::y(), back_and_forth),
            Self::Platform(Platform::Diagonal) => moving(Vec3::y() + Vec3::z(), back_and_forth),
            Self::Platform(Platform::Continuous) => moving(Vec3::z(), Travel::Continuous),
            Self::Platform(Platform::Path) => builder.path_platform(pose),
            Self::Platform(Platform::Turntable) => builder.turntable(pose),
            Self::Platform(Platform::Orbiting) => {
                let graph = &builder.scene.graph;
                let planet = site.body.filter(|&body| graph[body].has_script::<Planet>());
                let centre = planet.map_or(Vec3::zeros(), |planet| graph[planet].global_position());
                builder.orbiting_platform(
                    pose,
                    planet.unwrap_or_default(),
                    (site.at - centre).norm(),
                )
            }
            Self::Platform(Platform::Ledge) => builder.ledge(pose),
            Self::Platform(Platform::LaunchPad) => builder.launch_pad(pose),
            Self::Platform(Platform::Block) => builder.block(pose, Vec3::new(4.0, 1.5, 4.0)),
            Self::Platform(Platform::Crate) => builder.wooden_crate(pose),
            Self::Player(Player::Walker) => builder.walker(pose),
            Self::Player(Player::Jumper) => builder.jumper(pose),
            Self::Rule(Rule::Spawn) => builder.spawn(pose),
            Self::Rule(Rule::Beacon) => builder.beacon(pose),
            Self::Rule(Rule::Goal) => builder.goal(pose),
            Self::Rule(Rule::Stardust) => builder.stardust(pose),
            Self::Rule(Rule::Hazard) => builder.hazard(pose),
            Self::Rule(Rule::Hint) => builder.hint(pose, "Write the hint in the Inspector"),
            Self::Scenery(landmark) => builder.landmark(landmark, pose),
        }
    }

    /// Whether it takes the place of a node, because a level has only one of its kind.
    fn replaces(self, node: &Node) -> bool {
        match self {
            Self::Player(_) => is_player(node),
            Self::Rule(Rule::Spawn) => node.has_script::<Spawn>() && !is_player(node),
            _ => false,
        }
    }

    /// Whether it is fixed to this moving ground. What is loose rides by itself.
    fn is_carried_by(self, ground: &Node) -> bool {
        match self {
            Self::Player(_) | Self::Platform(Platform::Crate | Platform::Orbiting) => false,
            Self::Platform(Platform::LaunchPad) | Self::Rule(_) | Self::Scenery(_) => true,
            Self::Platform(_) => ground.has_script::<Planet>(),
        }
    }

    /// How many metres round it are kept free of trees and rocks.
    fn room(self) -> f32 {
        match self {
            Self::Platform(Platform::Sliding | Platform::Path) => TRAVEL + 1.5,
            Self::Platform(Platform::Crate) | Self::Rule(_) | Self::Player(_) => 1.5,
            Self::Platform(_) | Self::Scenery(_) => 3.0,
        }
    }
}

pub fn is_player(node: &Node) -> bool {
    let walker = node.try_get_script::<RigidbodyWalker>().map(|walker| *walker.driver);
    let jumper = node.try_get_script::<CharacterJumper>().map(|jumper| *jumper.driver);
    walker.or(jumper) == Some(Driver::Player)
}

pub fn add(bench: &mut Workbench, thing: Thing) -> Result<(), Refusal> {
    let mut replaced = bench.find(|node| thing.replaces(node));
    replaced.retain(|&node| node != bench.root);
    let survey = bench.survey(&replaced);
    let (site, facing) = (survey.nearest(&bench.ray, AHEAD), bench.camera_pose().rotation);
    let node = thing.build(&mut bench.builder(), stance::over(site, 0.0, facing), site)?;

    let graph = &mut bench.scene.graph;
    let carrier = survey.carrier(site).filter(|&ground| thing.is_carried_by(&graph[ground]));
    graph.link_nodes(node, carrier.unwrap_or(bench.root));
    graph.update_hierarchical_data_for_descendants(node);
    let rise = if thing == Thing::Platform(Platform::Orbiting) { ORBIT_RISE } else { 0.0 };
    edits::set_pose(graph, node, stance::over(site, stance::height(graph, node) + rise, facing));
    make_room(graph, node, thing.room());
    commit(bench, node, &replaced);
    Ok(())
}

/// Gives a node a clearing, if its prefab has none.
fn make_room(graph: &mut Graph, node: Handle<Node>, radius: f32) {
    if graph.find(node, &mut |part| part.has_script::<Clearing>()).is_none() {
        let clearing = Clearing { radius: radius.into(), level_ground: false.into() };
        let base = BaseBuilder::new().with_name("Clearing").with_script(clearing);
        let child = graph.add_node(PivotBuilder::new(base).build_node());
        graph.link_nodes(child, node);
    }
}

/// Numbers a new node if its name is taken, since the checks and the route finder speak in names.
fn commit(bench: &mut Workbench, node: Handle<Node>, replaced: &[Handle<Node>]) {
    let stem = bench.scene.graph[node].name_owned();
    let is_free = |name: &String| {
        let namesakes = bench.find(|other| other.name() == name);
        namesakes.iter().all(|other| *other == node || replaced.contains(other))
    };
    let mut names =
        [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    let name = names.find(is_free).unwrap_or_default();
    bench.scene.graph[node].set_name(&name);
    bench.commit_nodes(&format!("Add {name}"), &[node], replaced, vec![node]);
}
