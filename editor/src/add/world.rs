//! Adding planets and other ground with gravity of its own, and restyling planets.

use crate::{
    edits::{self, Swap},
    stance,
    survey::Site,
    workbench::{Refusal, Workbench},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use planetwalk_game::{
    build::{Pose, Vec3},
    planet::{Form, Look, Planet},
};
use planetwalk_kit::{FieldShape, GravityField};
use strum::IntoEnumIterator;
use strum_macros::{EnumIter, IntoStaticStr};

/// Metres between new ground and the ground that it hangs over: about a jump from one to the other.
const GAP: f32 = 5.0;
/// How many metres new ground may move aside, to be clear of other planets.
const FURTHEST_ASIDE: u8 = 100;
/// The size of flat ground, and how far over it its gravity reaches, in metres.
const SLAB: Vec3 = Vec3::new(14.0, 3.0, 14.0);
const SLAB_RANGE: f32 = 7.0;

/// Ground for each shape of gravity field.
#[derive(Clone, Copy, Debug, PartialEq, EnumIter, IntoStaticStr)]
pub enum World {
    Ball,
    Capsule,
    Box,
    Ring,
    Hollow,
    #[strum(serialize = "Flat, with a plane field")]
    Plane,
    #[strum(serialize = "Island in a gravity zone")]
    Zone,
}

/// Ground that has been built, with how far it reaches from its origin and how far below that.
struct Ground {
    node: Handle<Node>,
    reach: f32,
    depth: f32,
}

/// Hangs new ground over the place that the camera points at, or else in the open in front of it.
pub fn add_world(bench: &mut Workbench, world: World) -> Result<(), Refusal> {
    let survey = bench.survey(&[]);
    let Ground { node, reach, depth } = match world {
        World::Ball => planet(bench, Form::Sphere, 8.0),
        World::Capsule => planet(bench, Form::Capsule { length: 10.0 }, 5.0),
        World::Box => planet(bench, Form::Box { size: Vec3::repeat(8.0) }, 3.0),
        World::Ring => planet(bench, Form::Torus { major: 11.0 }, 4.0),
        World::Hollow => planet(bench, Form::Hollow, 14.0),
        World::Plane => slab(bench, "Flat world", FieldShape::Plane, 0),
        World::Zone => {
            let size = SLAB.add_scalar(4.0) + Vec3::y() * SLAB_RANGE;
            slab(bench, "Island", FieldShape::Zone { size }, 1)
        }
    }?;
    let (at, camera) = (bench.ray.get_point(3.0 * reach + GAP), bench.camera_pose().rotation);
    let crowding = || survey.below(at).filter(|site| (site.at - at).norm() < reach + GAP);
    let site = survey.hit(&bench.ray).or_else(crowding);
    let mut pose = match site {
        Some(site) => stance::over(site, GAP + depth, camera),
        None => stance::over(Site { at, up: Vec3::y(), body: None }, 0.0, camera),
    };
    pose.translation = beside_others(bench, pose, reach, site.and_then(|site| site.body)).into();
    bench.step_back(pose.translation.vector, 2.0 * reach);
    bench.scene.graph.link_nodes(node, bench.root);
    edits::set_pose(&mut bench.scene.graph, node, pose);
    super::commit(bench, node, &[]);
    Ok(())
}

/// The nearest place to the side of a pose where new ground is clear of every planet but the one
/// that it hangs `over`.
fn beside_others(bench: &Workbench, pose: Pose, reach: f32, over: Option<Handle<Node>>) -> Vec3 {
    let others: Vec<_> = (bench.scene.graph.traverse_iter(bench.root))
        .filter(|&(handle, _)| Some(handle) != over)
        .filter_map(|(_, node)| Some((node.global_position(), node.try_get_script::<Planet>()?)))
        .collect();
    let is_clear = |at: &Vec3| {
        others.iter().all(|(centre, planet)| {
            let (apart, is_hollow) = (at.metric_distance(centre), *planet.form == Form::Hollow);
            apart > planet.reach() + reach || (is_hollow && apart + reach < *planet.radius)
        })
    };
    let sidesteps =
        (0..FURTHEST_ASIDE).flat_map(|metres| [1.0, -1.0].map(|way| way * f32::from(metres)));
    let mut places =
        sidesteps.map(|step| pose.translation.vector + pose.rotation * Vec3::x() * step);
    places.find(is_clear).unwrap_or(pose.translation.vector)
}

/// Each planet of a level gets the next look and the next seed.
fn planet(bench: &mut Workbench, form: Form, radius: f32) -> Result<Ground, Refusal> {
    let earlier = bench.find(|node| node.has_script::<Planet>()).len();
    let node = bench.builder().planet(Vec3::zeros())?;
    let mut ground = Ground { node, reach: radius, depth: radius };
    if let Some(planet) = bench.scene.graph[node].try_get_script_mut::<Planet>() {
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
        ground.reach = planet.reach();
        ground.depth = -planet.ground_under(Vec3::y() * -1000.0).y;
    }
    Ok(ground)
}

fn slab(
    bench: &mut Workbench,
    name: &str,
    shape: FieldShape,
    priority: i32,
) -> Result<Ground, Refusal> {
    let block = bench.builder().block(Pose::identity(), SLAB)?;
    let field = GravityField {
        shape: shape.into(),
        range: SLAB_RANGE.into(),
        priority: priority.into(),
        ..Default::default()
    };
    let base = BaseBuilder::new().with_name(name).with_script(field).with_child(block);
    let node = bench.scene.graph.add_node(PivotBuilder::new(base).build_node());
    Ok(Ground { node, reach: SLAB.norm() / 2.0, depth: SLAB.y })
}

pub fn dress_planets(bench: &Workbench, look: Look) -> Result<(), Refusal> {
    change_planets(bench, "Change planet look", |planet| planet.dress(look))
}

pub fn reseed_planets(bench: &Workbench) -> Result<(), Refusal> {
    change_planets(bench, "Next planet seed", |planet| {
        planet.seed.set_value_and_mark_modified(planet.seed.wrapping_add(1));
    })
}

/// Changes the planets that are selected, or that a selected mesh is a part of.
fn change_planets(
    bench: &Workbench,
    name: &str,
    change: impl Fn(&mut Planet),
) -> Result<(), Refusal> {
    let mut values: Vec<(Handle<Node>, Planet)> = Vec::new();
    for &node in &bench.selection {
        let found =
            bench.scene.graph.find_up_map(node, &mut |node| node.try_get_script::<Planet>());
        if let Some((node, planet)) = found
            && values.iter().all(|(known, _)| *known != node)
        {
            let mut planet = planet.clone();
            change(&mut planet);
            values.push((node, planet));
        }
    }
    if values.is_empty() {
        return Err(Refusal::Unselected("a planet"));
    }
    let trade = |node: &mut Node, other: &mut Planet| {
        node.try_get_script_mut().into_iter().for_each(|planet| other.swap_settings(planet));
    };
    bench.commit_swap(name, Swap { values, trade });
    Ok(())
}
