//! A designer's own model, as a planet or a solid prop.

use super::{
    object::{AHEAD, commit_model},
    world::{World, add_world},
};
use crate::{
    placement,
    tool::{ToolContext, ToolError, ToolResult},
};
use fyrox::{
    resource::model::Model,
    scene::{
        base::BaseBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use planetwalk_game::build::{self, ImportedModel, ModelKind, ModelShape};
use planetwalk_kit::GravityField;
use planetwalk_kit_editor::prelude::*;
use std::{ops::RangeInclusive, path::Path};

/// Files are made in all kinds of units. A model keeps its own size if that is in the range, and
/// otherwise gets the usual one. Both are of its longest side, in metres.
struct Sizes(RangeInclusive<f32>, f32);

const PLANET: Sizes = Sizes(12.0..=200.0, 24.0);
const PROP: Sizes = Sizes(0.8..=20.0, 4.0);

pub fn add_own_planet(ctx: &mut ToolContext, file: &Path) -> ToolResult {
    add_world(ctx, |ctx| {
        let kind = |it: &ModelShape| {
            if it.is_round { ModelKind::RoundPlanet } else { ModelKind::ShapedPlanet }
        };
        let (node, reach) = build_body(ctx, file, PLANET, kind)?;
        let depth = -placement::bounds(&ctx.scene.graph, node).min.y;
        Ok(World { node, reach, depth })
    })
}

pub fn add_own_prop(ctx: &mut ToolContext, file: &Path) -> ToolResult {
    let probe = ctx.probe_ground(&[]);
    let (ground, facing) = (probe.nearest(&ctx.ray, AHEAD), ctx.camera_pose().rotation);
    let (node, _) = build_body(ctx, file, PROP, |_| ModelKind::Prop)?;
    // The front of a glTF model is its +Z, and should be seen.
    let toward_camera = facing * UnitQuaternion::from_euler_angles(0.0, std::f32::consts::PI, 0.0);
    placement::stand(&mut ctx.scene.graph, node, ground, 0.0, toward_camera);
    commit_model(ctx, node, &probe, ground);
    Ok(())
}

/// Returns the body with its mesh and collider, and how many metres it reaches from its centre.
fn build_body(
    ctx: &mut ToolContext,
    file: &Path,
    Sizes(kept, usual): Sizes,
    kind: impl Fn(&ModelShape) -> ModelKind,
) -> Result<(Handle<Node>, f32), ToolError> {
    let model = ctx.load::<Model>(file)?;
    let shape = ModelShape::of(&model);
    let shape =
        shape.ok_or_else(|| ToolError::File(file.to_owned(), "it has no triangles".to_owned()))?;
    let (size, kind) = (if kept.contains(&shape.size) { shape.size } else { usual }, kind(&shape));
    let mut script = ImportedModel::default();
    script.model.set_value_and_mark_modified(Some(model));
    script.kind.set_value_and_mark_modified(kind);
    script.size.set_value_and_mark_modified(size);

    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut base = BaseBuilder::new().with_name(name).with_script(script);
    if kind != ModelKind::Prop {
        base = base.with_script(GravityField::default());
    }
    let graph = &mut ctx.scene.graph;
    let node = graph
        .add_node(RigidBodyBuilder::new(base).with_body_type(RigidBodyType::Static).build_node());
    graph.link_nodes(node, ctx.root);
    build::generate(graph, ctx.resources);
    Ok((node, shape.reach * size / shape.size))
}
