//! Adding planets and other ground with gravity of its own, and restyling planets.

use crate::{
    ground::GroundPoint,
    placement::{self, is_planet, upright_over},
    pose::set_world_pose,
    tool::{ToolContext, ToolError, ToolResult},
};
use fyrox::{
    fxhash::FxHashMap,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use fyroxed_base::command::Command;
use planetwalk_game::{
    build::Pose,
    planet::{Form, Look, Planet},
};
use planetwalk_kit::{FieldShape, GravityField};
use planetwalk_kit_editor::{Swap, prelude::*};
use strum::IntoEnumIterator;

/// Metres between new ground and the ground that it floats over: about a jump from one to the
/// other.
const GAP: f32 = 5.0;
/// How many metres new ground may move aside, to be clear of other planets.
const FURTHEST_ASIDE: u8 = 100;
/// The size of flat ground, and how far over it its gravity reaches, in metres.
const SLAB: Vec3 = Vec3::new(14.0, 3.0, 14.0);
const SLAB_RANGE: f32 = 7.0;

type BuildWorld = fn(&mut ToolContext) -> Result<World, ToolError>;

/// Ground for each shape of gravity field, by its name in the menu.
pub const WORLDS: &[(&str, BuildWorld)] = &[
    ("Ball", |ctx| planet(ctx, Form::Sphere, 8.0)),
    ("Capsule", |ctx| planet(ctx, Form::Capsule { length: 10.0 }, 5.0)),
    ("Box", |ctx| planet(ctx, Form::Box { size: Vec3::repeat(8.0) }, 3.0)),
    ("Ring", |ctx| planet(ctx, Form::Torus { major: 11.0 }, 4.0)),
    ("Hollow", |ctx| planet(ctx, Form::Hollow, 14.0)),
    ("Flat, with a plane field", |ctx| slab(ctx, "Flat world", FieldShape::Plane, 0)),
    ("Island in a gravity zone", |ctx| {
        let size = SLAB.add_scalar(4.0) + Vec3::y() * SLAB_RANGE;
        slab(ctx, "Island", FieldShape::Zone { size }, 1)
    }),
];

/// Ground that has been built, with how far it reaches from its origin and how far below that.
pub struct World {
    pub(super) node: Handle<Node>,
    pub(super) reach: f32,
    pub(super) depth: f32,
}

/// Places new ground over the place that the camera points at, or else in the open in front of it.
pub fn add_world(
    ctx: &mut ToolContext,
    build: impl FnOnce(&mut ToolContext) -> Result<World, ToolError>,
) -> ToolResult {
    let probe = ctx.probe_ground(&[]);
    let World { node, reach, depth } = build(ctx)?;
    let (at, camera) = (ctx.ray.get_point(3.0 * reach + GAP), ctx.camera_pose().rotation);
    let too_near = || probe.below(at).filter(|ground| (ground.at - at).norm() < reach + GAP);
    let ground = probe.hit(&ctx.ray).or_else(too_near);
    let mut pose = match ground {
        Some(ground) => upright_over(ground, GAP + depth, camera),
        None => upright_over(GroundPoint { at, up: Vec3::y(), body: None }, 0.0, camera),
    };
    pose.translation = beside_others(ctx, node, pose, reach, ground.and_then(|it| it.body)).into();
    ctx.back_camera_away(pose.translation.vector, 2.0 * reach);
    ctx.scene.graph.link_nodes(node, ctx.root);
    set_world_pose(&mut ctx.scene.graph, node, pose);
    ctx.commit_named(node, &[]);
    Ok(())
}

/// The nearest place to the side of a pose where new ground is clear of every planet but the one
/// that it floats `over`.
fn beside_others(
    ctx: &ToolContext,
    new: Handle<Node>,
    pose: Pose,
    reach: f32,
    over: Option<Handle<Node>>,
) -> Vec3 {
    let graph = &ctx.scene.graph;
    let others = ctx.find(is_planet).into_iter().filter(|&it| Some(it) != over && it != new);
    // Each with how far it reaches, and the room inside it.
    let measure = |other: Handle<Node>| match graph[other].try_get_script::<Planet>() {
        Some(planet) if *planet.form == Form::Hollow => (other, planet.reach(), *planet.radius),
        Some(planet) => (other, planet.reach(), 0.0),
        None => (other, placement::bounds(graph, other).half_extents().max(), 0.0),
    };
    let others: Vec<_> = others.map(measure).collect();
    let is_clear = |at: &Vec3| {
        others.iter().all(|&(other, its_reach, room)| {
            let apart = at.metric_distance(&graph[other].global_position());
            apart > its_reach + reach || apart + reach < room
        })
    };
    let sidesteps =
        (0..FURTHEST_ASIDE).flat_map(|metres| [1.0, -1.0].map(|way| way * f32::from(metres)));
    let mut places =
        sidesteps.map(|step| pose.translation.vector + pose.rotation * Vec3::x() * step);
    places.find(is_clear).unwrap_or(pose.translation.vector)
}

/// Each planet of a level gets the next look and the next seed.
fn planet(ctx: &mut ToolContext, form: Form, radius: f32) -> Result<World, ToolError> {
    let earlier = ctx.find(|node| node.has_script::<Planet>()).len();
    let node = ctx.builder().planet(Vec3::zeros())?;
    let mut world = World { node, reach: radius, depth: radius };
    if let Some(planet) = ctx.scene.graph[node].try_get_script_mut::<Planet>() {
        if form != *planet.form {
            planet.form.set_value_and_mark_modified(form);
        }
        planet.radius.set_value_and_mark_modified(radius);
        planet.relief.set_value_and_mark_modified(radius / 6.0);
        planet.detail.set_value_and_mark_modified(10);
        planet.atmosphere_height.set_value_and_mark_modified(3.0);
        planet.seed.set_value_and_mark_modified(earlier as u32 + 1);
        planet.dress(Look::iter().cycle().nth(earlier).unwrap_or(Look::Meadow));
        // On so small a world the usual seas would leave little but beach.
        planet.sea.set_value_and_mark_modified(*planet.sea / 2.0);
        planet.reset_scatter();
        world.reach = planet.reach();
        world.depth = -planet.ground_under(Vec3::y() * -1000.0).y;
    }
    Ok(world)
}

fn slab(
    ctx: &mut ToolContext,
    name: &str,
    shape: FieldShape,
    priority: i32,
) -> Result<World, ToolError> {
    let block = ctx.builder().block(Pose::identity(), SLAB)?;
    let field = GravityField {
        shape: shape.into(),
        range: SLAB_RANGE.into(),
        priority: priority.into(),
        ..Default::default()
    };
    let base = BaseBuilder::new().with_name(name).with_script(field).with_child(block);
    let node = ctx.scene.graph.add_node(PivotBuilder::new(base).build_node());
    Ok(World { node, reach: SLAB.norm() / 2.0, depth: SLAB.y })
}

pub fn reseed_planets(ctx: &mut ToolContext) -> ToolResult {
    change_planets(ctx, "Next planet seed", |planet| {
        planet.seed.set_value_and_mark_modified(planet.seed.wrapping_add(1));
        planet.reset_scatter();
    })
}

/// Changes the planets that are selected, or that a selected mesh is a part of.
pub fn change_planets(ctx: &ToolContext, name: &str, change: impl Fn(&mut Planet)) -> ToolResult {
    let graph = &ctx.scene.graph;
    let planet_of = |&node| graph.find_up_map(node, &mut |node| node.try_get_script::<Planet>());
    let found = ctx.selection.iter().filter_map(planet_of);
    let mut planets: FxHashMap<_, _> = found.map(|(node, it)| (node, it.clone())).collect();
    if planets.is_empty() {
        return Err(ToolError::NothingSelected("a planet"));
    }
    planets.values_mut().for_each(change);
    let swap = Swap::values(planets, |node, other| {
        if let Some(planet) = node.try_get_script_mut() {
            other.swap_settings(planet);
        }
    });
    ctx.commit(name, [Command::new(swap)]);
    Ok(())
}
