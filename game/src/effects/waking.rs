//! Light and colour that spread over the scenery from each beacon that is lit.

use super::with_script;
use crate::{
    build::Road,
    planet::Planet,
    rules::{Progress, TriggerKind},
    scenery::{Speaker, Waking},
};
use fyrox::{
    core::{algebra::Vector4, pool::Handle},
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    material::{Material, MaterialResource},
    scene::{graph::Graph, mesh::Mesh, node::Node},
};
use planetwalk_kit::{
    Crumble, FieldShape, GravityField, LaunchPad, MovingPlatform, OneWayPlatform, Orbit,
    PathPlatform, Powered, Sky, SkyGradient, Spin, Surface, Switch, TetherAnchor,
};
use planetwalk_level::{Run, mesh::Vec3};
use std::iter;

/// The facet shader's property group.
const GROUP: &str = "waking";
/// The shader takes just this many: the newest, and those that are nearest to it.
const MAX_BALLS: usize = 6;
/// Fills their list. It is far from any level.
const NO_BALL: Vector4<f32> = Vector4::new(1e6, 0.0, 0.0, 0.0);
/// A beacon wakes this share of the way to the next, or at least this many metres.
const SHARE_OF_THE_WAY: f32 = 0.8;
const LEAST_RADIUS: f32 = 16.0;
/// Seconds in which the light spreads, and in which the sky follows.
const SPREAD_TIME: f32 = 3.0;
const DAWN_TIME: f32 = 3.0;
/// How far the sky has turned to its dawn when every beacon is lit.
const DAWN_AT_LAST_BEACON: f32 = 0.4;

/// A ball of scenery that is awake.
struct Ball {
    node: Handle<Node>,
    centre: Vec3,
    full_radius: f32,
    /// From 0 to 1.
    growth: f32,
}

pub(super) struct WakingScenery {
    /// Copies of the level's materials, which only scenery uses.
    materials: Vec<MaterialResource>,
    balls: Vec<Ball>,
    /// How many beacons have a ball.
    lit: usize,
    is_finished: bool,
    /// The beacons and the goals.
    stops: Vec<Handle<Node>>,
    player: Handle<Node>,
    dawn: Option<Dawn>,
}

struct Dawn {
    sky: Handle<Node>,
    from: SkyGradient,
    to: SkyGradient,
    share: f32,
}

impl Ball {
    fn radius(&self) -> f32 {
        self.full_radius * self.growth * (2.0 - self.growth)
    }
}

impl WakingScenery {
    /// `None` for a level that has no [`Waking`].
    pub fn start(graph: &mut Graph, run: &Run) -> Option<Self> {
        let (_, settings) = with_script::<Waking>(graph).next()?;
        let course = run.referee.course();
        let stops = course.all(TriggerKind::Beacon).chain(course.all(TriggerKind::Goal));
        let spawn = course.spawn.unwrap_or(run.player);
        let centre = graph[spawn].global_position();
        let sky =
            graph.pair_iter().find_map(|(sky, it)| Some((sky, (*it.cast::<Sky>()?.gradient)?)));
        let new = Self {
            materials: give_scenery_materials(graph, run, *settings.depth),
            balls: vec![Ball {
                node: spawn,
                centre,
                full_radius: *settings.start_radius,
                growth: 1.0,
            }],
            lit: 0,
            is_finished: false,
            stops: stops.map(|it| it.node).collect(),
            player: run.player,
            dawn: sky.zip(*settings.dawn).map(|((sky, from), to)| Dawn {
                sky,
                from,
                to,
                share: 0.0,
            }),
        };
        new.set_materials();
        Some(new)
    }

    pub fn is_awake(&self, place: Vec3) -> bool {
        self.balls.iter().any(|ball| (place - ball.centre).norm() < ball.radius())
    }

    pub fn update(&mut self, graph: &mut Graph, progress: &Progress, dt: f32) {
        let place =
            |node| graph.try_get_node(node).map(|it| it.global_position()).unwrap_or_default();
        let distances = |from, stops: &[Handle<Node>]| -> Vec<f32> {
            stops.iter().map(|&stop| (place(stop) - place(from)).norm()).collect()
        };
        for &node in &progress.lit[self.lit.min(progress.lit.len())..] {
            let mut unlit = self.stops.clone();
            unlit.retain(|stop| !progress.lit.contains(stop));
            let next = distances(node, &unlit).into_iter().reduce(f32::min).unwrap_or(0.0);
            let full_radius = (SHARE_OF_THE_WAY * next).max(LEAST_RADIUS);
            self.balls.push(Ball { node, centre: place(node), full_radius, growth: 0.0 });
        }
        self.lit = progress.lit.len();
        if !std::mem::replace(&mut self.is_finished, progress.is_finished) && progress.is_finished {
            let across =
                distances(self.player, &self.stops).into_iter().fold(LEAST_RADIUS, f32::max);
            self.balls.push(Ball {
                node: self.player,
                centre: place(self.player),
                full_radius: 3.0 * across,
                growth: 0.0,
            });
        }
        let mut has_changed = false;
        for ball in &mut self.balls {
            has_changed |= ball.growth < 1.0 || ball.centre != place(ball.node);
            ball.centre = place(ball.node);
            ball.growth = (ball.growth + dt / SPREAD_TIME).min(1.0);
        }
        if has_changed {
            self.set_materials();
        }
        let share = DAWN_AT_LAST_BEACON * self.lit as f32 / (self.stops.len().max(2) - 1) as f32;
        if let Some(dawn) = &mut self.dawn {
            dawn.advance(graph, if self.is_finished { 1.0 } else { share }, dt);
        }
    }

    fn set_materials(&self) {
        let Some((newest, older)) = self.balls.split_last() else { return };
        let mut older = Vec::from_iter(older);
        let distance = |ball: &Ball| (ball.centre - newest.centre).norm() - ball.radius();
        older.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let balls = [newest].into_iter().chain(older).map(|it| it.centre.push(it.radius()));
        let balls: Vec<_> = balls.chain(iter::repeat(NO_BALL)).take(MAX_BALLS).collect();
        let is_growing = newest.growth < 1.0;
        for material in &self.materials {
            let mut material = material.data_ref();
            let group = material.try_get_or_insert_property_group(GROUP);
            group.set_property("balls", balls.clone());
            group.set_property("growing", f32::from(is_growing));
            if self.is_finished && !is_growing {
                group.set_property("depth", 0.0f32);
            }
        }
    }
}

impl Dawn {
    fn advance(&mut self, graph: &mut Graph, wanted: f32, dt: f32) {
        if self.share >= wanted {
            return;
        }
        self.share = (self.share + dt / DAWN_TIME).min(wanted);
        let (from, to, share) = (self.from, self.to, self.share);
        if let Ok(sky) = graph.try_get_mut_of_type::<Sky>(self.sky) {
            sky.gradient.set_value_silent(Some(SkyGradient {
                zenith: from.zenith.lerp(to.zenith, share),
                high: from.high.lerp(to.high, share),
                horizon: from.horizon.lerp(to.horizon, share),
                low: from.low.lerp(to.low, share),
                nadir: from.nadir.lerp(to.nadir, share),
            }));
        }
    }
}

/// What the player uses keeps its colours, so that it stands out in the dark.
fn is_used_by_player(graph: &Graph, node: &Node) -> bool {
    let is_zone = |&child: &Handle<Node>| {
        graph[child]
            .try_get_script::<GravityField>()
            .is_some_and(|it| matches!(*it.shape, FieldShape::Zone { .. }))
    };
    let is_way =
        node.has_script::<Road>() || (node.is_rigid_body() && node.children().iter().any(is_zone));
    let turns = node.is_rigid_body() && (node.has_script::<Spin>() || node.has_script::<Orbit>());
    let moves = turns || node.has_script::<MovingPlatform>() || node.has_script::<PathPlatform>();
    let acts = node.has_script::<LaunchPad>()
        || node.has_script::<TetherAnchor>()
        || node.has_script::<Switch>()
        || node.has_script::<Powered>()
        || node.has_script::<Crumble>()
        || node.has_script::<Surface>()
        || node.has_script::<OneWayPlatform>()
        || node.has_script::<Speaker>();
    (is_way || moves || acts) && !node.has_script::<Planet>()
}

fn give_scenery_materials(graph: &mut Graph, run: &Run, depth: f32) -> Vec<MaterialResource> {
    let used =
        graph.pair_iter().filter(|(_, it)| is_used_by_player(graph, it)).map(|(node, _)| node);
    let triggers = run.referee.course().triggers.iter().map(|it| it.node);
    let tops = used.chain(triggers).chain(iter::once(run.player));
    let bright: FxHashSet<_> = tops.flat_map(|top| graph.traverse_handle_iter(top)).collect();
    let mut copies = FxHashMap::default();
    let scenery = graph.pair_iter_mut().filter(|(node, _)| !bright.contains(node));
    for surface in scenery.filter_map(|(_, it)| it.cast_mut::<Mesh>()).flat_map(Mesh::surfaces_mut)
    {
        let own = surface.material();
        let copy = copies.entry(own.key()).or_insert_with(|| {
            let mut copy = own.state().data().filter(|it| can_sleep(it))?.clone();
            copy.try_get_or_insert_property_group(GROUP).set_property("depth", depth);
            Some(MaterialResource::new_embedded(copy))
        });
        if let Some(copy) = copy {
            surface.set_material(copy.clone());
        }
    }
    copies.into_values().flatten().collect()
}

fn can_sleep(material: &Material) -> bool {
    let shader = material.shader().state();
    shader
        .data_ref()
        .is_some_and(|it| it.definition.resources.iter().any(|it| it.name.as_str() == GROUP))
}
