//! Tools that aim the selection at a place: a platform's waypoint, a pad's target, and the centre of
//! an orbit.

use crate::{
    placement::{self, DECK_HEIGHT, upright_over},
    pose::{set_world_pose, world_pose},
    tool::{ToolContext, ToolError, ToolResult},
};
use fyrox::{
    scene::{
        base::BaseBuilder,
        pivot::PivotBuilder,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::ScriptTrait,
};
use fyroxed_base::{command::Command, scene::commands::graph::DeleteSubGraphCommand};
use planetwalk_game::{
    build::ImportedModel,
    planet::{Clearing, Planet},
};
use planetwalk_kit::{LaunchPad, Orbit, PathPlatform};
use planetwalk_kit_editor::{
    Swap, change_scripts, insertion, name_apart, prelude::*, selection_change,
};
use std::mem;

/// Of a new orbit, in m/s.
const ORBIT_SPEED: f32 = 2.5;
/// Ends the name of a node that only marks where a pad throws to.
const TARGET: &str = " target";

/// The selected node that has this script, or is under one that has.
fn selected_with<S: ScriptTrait + Clone>(ctx: &ToolContext) -> Option<(Handle<Node>, S)> {
    let graph = &ctx.scene.graph;
    let find = |&node| graph.find_up_map(node, &mut |it: &Node| it.try_get_script::<S>());
    ctx.selection.iter().find_map(find).map(|(node, script)| (node, script.clone()))
}

pub fn selected_platform(ctx: &ToolContext) -> Result<(Handle<Node>, PathPlatform), ToolError> {
    selected_with(ctx).ok_or(ToolError::NothingSelected("a platform that goes along a path"))
}

pub fn selected_pad(ctx: &ToolContext) -> Result<(Handle<Node>, LaunchPad), ToolError> {
    selected_with(ctx).ok_or(ToolError::NothingSelected("a launch pad"))
}

pub fn selected_satellite(ctx: &ToolContext) -> Result<Handle<Node>, ToolError> {
    let (graph, first) = (&ctx.scene.graph, ctx.selection.first());
    let &node = first.ok_or(ToolError::NothingSelected("what is to orbit"))?;
    let is_part = Planet::is_part(graph, node) || ImportedModel::is_part(graph, node);
    Ok(if is_part { graph[node].parent() } else { node })
}

/// Adds a stop after the selected waypoint, or else after the last. In the open sky it is as far
/// from the camera as the stop before it.
pub fn add_waypoint(ctx: &mut ToolContext) -> ToolResult {
    let (platform, mut script) = selected_platform(ctx)?;
    let stops = script.waypoints.get_value_mut_and_mark_modified();
    stops.retain(|&stop| ctx.scene.graph.is_valid_handle(stop));
    let selected = stops.iter().position(|stop| ctx.selection.contains(stop));
    let index = selected.map_or(stops.len(), |index| index + 1);
    let mut pose = world_pose(&ctx.scene.graph[stops[..index].last().copied().unwrap_or(platform)]);
    match ctx.probe_ground(&[platform]).hit(&ctx.ray) {
        Some(ground) => pose = upright_over(ground, DECK_HEIGHT, pose.rotation),
        None => {
            pose.translation =
                ctx.ray.get_point((pose.translation.vector - ctx.ray.origin).norm()).into()
        }
    }
    let graph = &mut ctx.scene.graph;
    let waypoint = add_marker(graph, BaseBuilder::new().with_name("Waypoint 1"), platform);
    set_world_pose(graph, waypoint, pose);
    name_apart(graph, platform, waypoint, &[]);
    stops.insert(index, waypoint);
    let swap = Swap::values([(platform, script.waypoints)], |node, stops| {
        if let Some(script) = node.try_get_script_mut::<PathPlatform>() {
            mem::swap(&mut script.waypoints, stops);
        }
    });
    let steps = [insertion(graph, waypoint), Command::new(swap), selection_change(vec![waypoint])];
    ctx.commit("Add waypoint", steps);
    Ok(())
}

/// Marks the ground, and has the pad throw there. The pad stays selected, with its flight drawn.
pub fn set_pad_target(ctx: &mut ToolContext) -> ToolResult {
    let (pad, script) = selected_pad(ctx)?;
    let probe = ctx.probe_ground(&[]);
    let ground = probe.hit(&ctx.ray).ok_or(ToolError::NoGround)?;
    let old = Some(*script.target).filter(|&old| is_only_target_of(ctx, old, pad));
    let graph = &mut ctx.scene.graph;
    let clearing = Clearing { radius: 2.0.into(), level_ground: false.into() };
    let base = BaseBuilder::new().with_name(graph[pad].name_owned() + TARGET).with_script(clearing);
    let marker = add_marker(graph, base, probe.carrier(ground).unwrap_or(ctx.root));
    placement::stand(graph, marker, ground, 0.0, world_pose(&graph[pad]).rotation);
    let swap = Swap::values([(pad, marker.into())], |node, target| {
        if let Some(script) = node.try_get_script_mut::<LaunchPad>() {
            mem::swap(&mut script.target, target);
        }
    });
    let steps = [insertion(graph, marker), Command::new(swap), selection_change(vec![pad])];
    let removal = old.map(|old| Command::new(DeleteSubGraphCommand::new(old)));
    ctx.commit("Pick pad's target", steps.into_iter().chain(removal));
    Ok(())
}

/// Whether a node is a marker that [`set_pad_target`] added, and that no other pad throws to.
fn is_only_target_of(ctx: &ToolContext, node: Handle<Node>, pad: Handle<Node>) -> bool {
    let is_marker = |it: &Node| {
        it.name().ends_with(TARGET) && it.children().is_empty() && it.has_script::<Clearing>()
    };
    let throws_there =
        |it: &Node| it.try_get_script::<LaunchPad>().is_some_and(|it| *it.target == node);
    ctx.scene.graph.try_get_node(node).is_ok_and(is_marker) && ctx.find(throws_there) == [pad]
}

fn add_marker(graph: &mut Graph, base: BaseBuilder, parent: Handle<Node>) -> Handle<Node> {
    let marker = graph.add_node(PivotBuilder::new(base).build_node());
    graph.link_nodes(marker, parent);
    marker
}

/// Has the selection circle what the designer points at, setting off across the view.
pub fn orbit(ctx: &mut ToolContext) -> ToolResult {
    let satellite = selected_satellite(ctx)?;
    let centre =
        ctx.probe_ground(&[]).hit(&ctx.ray).and_then(|it| it.body).ok_or(ToolError::NoGround)?;
    let (graph, camera) = (&ctx.scene.graph, ctx.camera_pose().rotation);
    let out = graph[satellite].global_position() - graph[centre].global_position();
    let is_own_part = graph.traverse_handle_iter(satellite).any(|it| it == centre);
    let across = |way: Vec3| out.cross(&(camera * way)).try_normalize(0.1 * out.norm());
    let axis = across(Vec3::x()).or_else(|| across(Vec3::z())).filter(|_| !is_own_part);
    let rate = (ORBIT_SPEED / out.norm().max(ORBIT_SPEED)).to_degrees();

    let mut orbit = graph[satellite].try_get_script::<Orbit>().cloned().unwrap_or_default();
    orbit.around.set_value_and_mark_modified(centre);
    orbit
        .degrees_per_second
        .set_value_and_mark_modified(axis.ok_or(ToolError::OrbitsItself)? * rate);
    let scripts =
        change_scripts(graph, satellite, |node| match node.try_get_script_mut::<Orbit>() {
            Some(own) => *own = orbit,
            None => node.add_script(orbit),
        });
    // A body that a script moves must be kinematic.
    let is_static = |it: &Node| {
        it.cast::<RigidBody>().is_some_and(|it| it.body_type() == RigidBodyType::Static)
    };
    let body = Some(satellite).filter(|&it| is_static(&graph[it]));
    let kinematic = body.map(|body| (body, RigidBodyType::KinematicPositionBased));
    let body_type = Swap::values(kinematic, |node, kind| {
        *kind = node.as_rigid_body_mut().set_body_type(*kind);
    });
    let steps = [Command::new(scripts), Command::new(body_type), selection_change(vec![satellite])];
    ctx.commit("Orbit this", steps);
    Ok(())
}
