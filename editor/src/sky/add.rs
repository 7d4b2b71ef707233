//! Adding layers and sprites to a sky.

use super::{
    drag::{self, HeldSprite},
    nodes::{is_flat, is_layer, is_sprite, selected_sprites},
    picture::{Picture, swap_picture},
};
use crate::{
    ground::GroundProbe,
    pose::{set_world_pose, world_pose},
    tool::{ToolContext, ToolError, ToolResult},
};
use fyrox::{core::math::ray::Ray, resource::texture::TextureResource};
use planetwalk_game::build::{
    Pose,
    sky::{SkyArt, SkyLayer, SkySprite, SkyTheme},
};
use planetwalk_kit::{LayerRay, Sky, SkyGradient};
use planetwalk_kit_editor::prelude::*;
use planetwalk_level::mesh::between;
use std::f32::consts::{PI, TAU};

/// How far out the first sprite of a layer goes, in metres.
const DISTANCE: f32 = 200.0;
/// How many sprites one scatter adds.
const SCATTER: u8 = 16;
/// A flat layer is scattered over this many radians round the middle of the view.
const FLAT_SPREAD: f32 = 0.6;

/// A layer, and the topmost node that had to be made for it, if any.
struct TargetLayer {
    layer: Handle<Node>,
    created: Option<Handle<Node>>,
}

impl TargetLayer {
    /// A new layer that faces the view, in the level's sky or in a new one.
    fn new(ctx: &mut ToolContext, kind: Option<SkyLayer>) -> Self {
        let existing = ctx.find(|node| node.cast::<Sky>().is_some()).first().copied();
        let mut builder = ctx.sky_builder();
        let sky = existing.unwrap_or_else(|| builder.sky("Sky", SkyGradient::default()));
        let layer = match kind {
            Some(kind) => builder.ready_layer(sky, kind),
            None => builder.empty_layer(sky, "Sprites"),
        };
        let camera = ctx.camera_pose().rotation;
        let graph = &mut ctx.scene.graph;
        if existing.is_none() {
            graph.link_nodes(sky, ctx.root);
            graph.update_hierarchical_data_for_descendants(sky);
        }
        let (middle, facing) = (graph[sky].global_position(), camera * Vec3::z());
        let pose = match is_flat(&graph[layer]) {
            true => planetwalk_game::build::upright(middle, graph[sky].up_vector(), facing),
            // Up and to one side, since the ground is usually in the middle of the view.
            false => {
                let aside = UnitQuaternion::from_euler_angles(-0.4, 0.45, 0.25);
                Pose::from_parts(middle.into(), camera * aside)
            }
        };
        set_world_pose(graph, layer, pose);
        Self { layer, created: Some(if existing.is_some() { layer } else { sky }) }
    }

    /// The layer that is selected or holds the selection, or else a new one.
    fn selected(ctx: &mut ToolContext) -> Self {
        let graph = &ctx.scene.graph;
        match ctx.selection.iter().find_map(|&node| graph.find_up(node, &mut is_layer)) {
            Some((layer, _)) => Self { layer, created: None },
            None => Self::new(ctx, None),
        }
    }

    /// A sprite where a ray from the camera points, upright on the screen, and as deep in the layer
    /// as its other sprites.
    fn sprite(&self, ctx: &ToolContext, ray: &Ray, art: SkyArt, scale: f32) -> Option<SkySprite> {
        let graph = &ctx.scene.graph;
        let layer = &graph[self.layer];
        let other = layer.children().iter().rfind(|&&child| is_sprite(graph, child));
        let usual = if is_flat(layer) { Vec3::zeros() } else { Vec3::z() * DISTANCE };
        let like = other.map_or(usual, |&other| **graph[other].local_transform().position());
        let position = LayerRay::new(graph, self.layer, ray)?.meet(like)?;
        let (rotation, distance) = if is_flat(layer) {
            let world = layer.global_transform().transform_point(&position.into());
            (UnitQuaternion::identity(), (world.coords - ray.origin).norm())
        } else {
            let camera = world_pose(layer).rotation.inverse() * ctx.camera_pose().rotation;
            let turn = UnitQuaternion::rotation_between(&(camera * Vec3::z()), &position);
            (turn.unwrap_or_default() * camera, position.norm())
        };
        let width = 2.0 * distance * (art.span().to_radians() / 2.0).tan() * scale;
        let mut sprite = SkySprite::flat(art, 0.0, 0.0, width);
        sprite.position = position;
        sprite.rotation = rotation;
        Some(sprite)
    }

    fn commit(self, ctx: &mut ToolContext, name: &str, sprites: Vec<Handle<Node>>) {
        let select = if sprites.len() == 1 { sprites.clone() } else { vec![self.layer] };
        ctx.commit_nodes(name, &self.created.map_or(sprites, |top| vec![top]), &[], select);
    }
}

pub fn add_layer(ctx: &mut ToolContext, kind: SkyLayer) -> ToolResult {
    TargetLayer::new(ctx, Some(kind)).commit(ctx, "Add sky layer", Vec::new());
    Ok(())
}

pub fn add_sprite(ctx: &mut ToolContext, picture: Picture) -> ToolResult {
    let ray = open_sky(ctx);
    let target = TargetLayer::selected(ctx);
    let sprite = target.sprite(ctx, &ray, picture.size_like(), 1.0);
    let node = ctx.sky_builder().sprite(target.layer, sprite.ok_or(ToolError::LayerOutOfView)?);
    picture.swap(ctx, &[node]).apply(&mut ctx.scene.graph);
    // A layer's first sprite gives it a size, and with that the parallax which it is seen with.
    HeldSprite::new(&ctx.scene.graph, node).follow(&mut ctx.scene.graph, &ray);
    target.commit(ctx, "Add sprite", vec![node]);
    Ok(())
}

/// A texture that is dropped on a sprite that can be seen there replaces its picture. Anywhere else
/// in the sky it becomes a sprite. `None` for the ground, which the editor itself deals with.
pub fn drop_texture(ctx: &mut ToolContext, texture: TextureResource) -> Option<ToolResult> {
    if ctx.probe_ground(&[]).hit(&ctx.ray).is_some() {
        return None;
    }
    let picture = Picture::Texture(texture);
    let Some(sprite) = drag::pick_opaque(ctx) else {
        return Some(add_sprite(ctx, picture));
    };
    ctx.selection = vec![sprite];
    Some(swap_picture(ctx, picture))
}

/// Where the designer points, or the nearest place in view at which the level does not hide the
/// sky.
fn open_sky(ctx: &ToolContext) -> Ray {
    let (probe, camera) = (GroundProbe::of(ctx.scene, ctx.root), ctx.camera_pose().rotation);
    let offsets = [(0.0, 0.0), (0.0, 0.3), (0.45, 0.35), (-0.45, 0.35), (0.0, 0.55), (0.6, 0.55)];
    let aside = |(x, y)| Ray::new(ctx.ray.origin, ctx.ray.dir + camera * Vec3::new(x, y, 0.0));
    offsets.map(aside).into_iter().find(|ray| probe.hit(ray).is_none()).unwrap_or(ctx.ray)
}

/// Evenly but not regularly spread rays: all round for a sky, and over the view for a flat layer.
fn scatter_rays(ctx: &ToolContext, layer: Handle<Node>, random: &mut fastrand::Rng) -> Vec<Ray> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let spread = if is_flat(&ctx.scene.graph[layer]) { FLAT_SPREAD } else { PI };
    let (camera, start) = (ctx.camera_pose().rotation, random.f32() * TAU);
    let ray = |index| {
        let share = (f32::from(index) + random.f32()) / f32::from(SCATTER);
        let ahead = 1.0 - share * (1.0 - spread.cos());
        let round = start + f32::from(index) * GOLDEN_ANGLE + between(random, -0.3, 0.3);
        let aside = Vec3::new(round.cos(), round.sin(), 0.0) * (1.0 - ahead * ahead).sqrt();
        Ray::new(ctx.ray.origin, camera * (aside + Vec3::z() * ahead))
    };
    (0..SCATTER).map(ray).collect()
}

/// Each scatter in a layer differs from the last, and the same steps give the same sky.
fn random_for(graph: &Graph, layer: Handle<Node>) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(layer.index()) << 16 | graph[layer].children().len() as u64)
}

pub fn scatter(ctx: &mut ToolContext, theme: SkyTheme) -> ToolResult {
    let target = TargetLayer::selected(ctx);
    let mut random = random_for(&ctx.scene.graph, target.layer);
    let rays = scatter_rays(ctx, target.layer, &mut random);
    let pictures = theme.pictures().iter().filter(|&&art| art != SkyArt::Sun).cycle();
    let sprites: Vec<_> = (rays.iter().zip(pictures))
        .filter_map(|(ray, &art)| target.sprite(ctx, ray, art, between(&mut random, 0.5, 1.1)))
        .collect();
    if sprites.is_empty() {
        return Err(ToolError::LayerOutOfView);
    }
    let mut builder = ctx.sky_builder();
    let nodes = sprites.into_iter().map(|sprite| builder.sprite(target.layer, sprite)).collect();
    target.commit(ctx, "Scatter sprites", nodes);
    Ok(())
}

/// Scatters copies of the selected sprites, each in its own layer.
pub fn scatter_copies(ctx: &mut ToolContext) -> ToolResult {
    let originals = selected_sprites(ctx)?;
    let layer = ctx.scene.graph[originals[0]].parent();
    let mut random = random_for(&ctx.scene.graph, layer);
    let mut copies = Vec::new();
    for (ray, &original) in
        scatter_rays(ctx, layer, &mut random).iter().zip(originals.iter().cycle())
    {
        let graph = &mut ctx.scene.graph;
        let scale = **graph[original].local_transform().scale();
        let copy = graph.copy_node_inplace(original, &mut |_, _| true).0;
        graph.link_nodes(copy, graph[original].parent());
        graph[copy].set_scale(scale * between(&mut random, 0.6, 1.2));
        match HeldSprite::new(graph, copy).follow(graph, ray) {
            Some(()) => copies.push(copy),
            None => graph.remove_node(copy),
        }
    }
    if copies.is_empty() {
        return Err(ToolError::LayerOutOfView);
    }
    TargetLayer { layer, created: None }.commit(ctx, "Scatter sprites", copies);
    Ok(())
}
