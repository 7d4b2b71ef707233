//! Tools for skies: adding layers and sprites, scattering them and changing their pictures.

mod grip;
mod picture;

pub use grip::Grip;
pub use picture::{Picture, drop_texture, swap_picture};

use crate::{
    edits,
    survey::Survey,
    workbench::{Refusal, Workbench},
};
use fyrox::{
    core::{algebra::UnitQuaternion, math::ray::Ray, pool::Handle},
    graph::SceneGraph,
    scene::{dim2::rectangle::Rectangle, graph::Graph, node::Node, sprite::Sprite},
};
use planetwalk_game::build::{
    Pose, Vec3,
    nature::between,
    sky::{SkyArt, SkyLayer, SkySprite, SkyTheme},
};
use planetwalk_kit::{LayerRay, ParallaxLayer, ParallaxMode, Sky, SkyGradient};
use std::f32::consts::{PI, TAU};

/// How far out the first sprite of a layer goes, in metres.
const DISTANCE: f32 = 200.0;
/// How many sprites one scatter adds.
const SCATTER: u8 = 16;
/// A flat layer is scattered over this many radians round the middle of the view.
const FLAT_SPREAD: f32 = 0.6;

pub fn is_in_sky(graph: &Graph, node: Handle<Node>) -> bool {
    let is_sky = &mut |node: &Node| node.cast::<Sky>().is_some() || is_layer(node);
    graph.find_up(node, is_sky).is_some()
}

fn is_layer(node: &Node) -> bool {
    node.has_script::<ParallaxLayer>()
}

fn is_sprite(graph: &Graph, node: Handle<Node>) -> bool {
    let node = &graph[node];
    (node.cast::<Rectangle>().is_some() || node.cast::<Sprite>().is_some())
        && graph.try_get_node(node.parent()).is_ok_and(is_layer)
}

fn is_flat(layer: &Node) -> bool {
    layer.try_get_script::<ParallaxLayer>().is_some_and(|layer| *layer.mode == ParallaxMode::Flat)
}

fn selected_sprites(bench: &Workbench) -> Vec<Handle<Node>> {
    bench.selection.iter().copied().filter(|&node| is_sprite(&bench.scene.graph, node)).collect()
}

/// A layer, and the topmost node that had to be made for it, if any.
struct Target {
    layer: Handle<Node>,
    made: Option<Handle<Node>>,
}

impl Target {
    /// A new layer that faces the view, in the level's sky or in a new one.
    fn new(bench: &mut Workbench, kind: Option<SkyLayer>) -> Self {
        let known = bench.find(|node| node.cast::<Sky>().is_some()).first().copied();
        let mut builder = bench.sky_builder();
        let sky = known.unwrap_or_else(|| builder.sky("Sky", SkyGradient::default()));
        let layer = match kind {
            Some(kind) => builder.ready_layer(sky, kind),
            None => builder.empty_layer(sky, "Sprites"),
        };
        let camera = bench.camera_pose().rotation;
        let graph = &mut bench.scene.graph;
        if known.is_none() {
            graph.link_nodes(sky, bench.root);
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
        edits::set_pose(graph, layer, pose);
        Self { layer, made: Some(if known.is_some() { layer } else { sky }) }
    }

    /// The layer that is selected or holds the selection, or else a new one.
    fn selected(bench: &mut Workbench) -> Self {
        let graph = &bench.scene.graph;
        match bench.selection.iter().find_map(|&node| graph.find_up(node, &mut is_layer)) {
            Some((layer, _)) => Self { layer, made: None },
            None => Self::new(bench, None),
        }
    }

    /// A sprite where a ray from the camera points, upright on the screen, and as deep in the layer
    /// as its other sprites.
    fn sprite(&self, bench: &Workbench, ray: &Ray, art: SkyArt, scale: f32) -> Option<SkySprite> {
        let graph = &bench.scene.graph;
        let layer = &graph[self.layer];
        let other = layer.children().iter().rfind(|&&child| is_sprite(graph, child));
        let usual = if is_flat(layer) { Vec3::zeros() } else { Vec3::z() * DISTANCE };
        let like = other.map_or(usual, |&other| **graph[other].local_transform().position());
        let position = LayerRay::new(graph, self.layer, ray)?.meet(like)?;
        let (rotation, distance) = if is_flat(layer) {
            let world = layer.global_transform().transform_point(&position.into());
            (UnitQuaternion::identity(), (world.coords - ray.origin).norm())
        } else {
            let camera = edits::pose_of(layer).rotation.inverse() * bench.camera_pose().rotation;
            let turn = UnitQuaternion::rotation_between(&(camera * Vec3::z()), &position);
            (turn.unwrap_or_default() * camera, position.norm())
        };
        let width = 2.0 * distance * (art.span().to_radians() / 2.0).tan() * scale;
        let mut sprite = SkySprite::flat(art, 0.0, 0.0, width);
        (sprite.position, sprite.rotation) = (position, rotation);
        Some(sprite)
    }

    fn commit(self, bench: &mut Workbench, name: &str, sprites: Vec<Handle<Node>>) {
        let select = if sprites.len() == 1 { sprites.clone() } else { vec![self.layer] };
        bench.commit_nodes(name, &self.made.map_or(sprites, |made| vec![made]), &[], select);
    }
}

pub fn add_layer(bench: &mut Workbench, kind: SkyLayer) {
    Target::new(bench, Some(kind)).commit(bench, "Add sky layer", Vec::new());
}

pub fn add_sprite(bench: &mut Workbench, art: SkyArt) -> Result<(), Refusal> {
    add_picture(bench, Picture::Ours(art))
}

fn add_picture(bench: &mut Workbench, picture: Picture) -> Result<(), Refusal> {
    let ray = open_sky(bench);
    let target = Target::selected(bench);
    let sprite = target.sprite(bench, &ray, picture.stand_in(), 1.0);
    let node = bench.sky_builder().sprite(target.layer, sprite.ok_or(Refusal::LayerOutOfView)?);
    picture.swap(bench, &[node]).apply(&mut bench.scene.graph);
    // A layer's first sprite gives it a size, and with that the parallax which it is seen with.
    grip::put_on_ray(&mut bench.scene.graph, node, &ray);
    target.commit(bench, "Add sprite", vec![node]);
    Ok(())
}

/// Where the designer points, or the nearest place in view at which the level does not hide the sky.
fn open_sky(bench: &Workbench) -> Ray {
    let (survey, camera) = (Survey::of(bench.scene, bench.root), bench.camera_pose().rotation);
    let offsets = [(0.0, 0.0), (0.0, 0.3), (0.45, 0.35), (-0.45, 0.35), (0.0, 0.55), (0.6, 0.55)];
    let aside = |(x, y)| Ray::new(bench.ray.origin, bench.ray.dir + camera * Vec3::new(x, y, 0.0));
    offsets.map(aside).into_iter().find(|ray| survey.hit(ray).is_none()).unwrap_or(bench.ray)
}

/// Evenly but not regularly spread rays: all round for a sky, and over the view for a flat layer.
fn spray(bench: &Workbench, layer: Handle<Node>, random: &mut fastrand::Rng) -> Vec<Ray> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let spread = if is_flat(&bench.scene.graph[layer]) { FLAT_SPREAD } else { PI };
    let (camera, start) = (bench.camera_pose().rotation, random.f32() * TAU);
    let ray = |index| {
        let share = (f32::from(index) + random.f32()) / f32::from(SCATTER);
        let ahead = 1.0 - share * (1.0 - spread.cos());
        let round = start + f32::from(index) * GOLDEN_ANGLE + between(random, -0.3, 0.3);
        let aside = Vec3::new(round.cos(), round.sin(), 0.0) * (1.0 - ahead * ahead).sqrt();
        Ray::new(bench.ray.origin, camera * (aside + Vec3::z() * ahead))
    };
    (0..SCATTER).map(ray).collect()
}

/// Each scatter in a layer differs from the last, and the same steps give the same sky.
fn random_for(graph: &Graph, layer: Handle<Node>) -> fastrand::Rng {
    fastrand::Rng::with_seed(u64::from(layer.index()) << 16 | graph[layer].children().len() as u64)
}

pub fn scatter(bench: &mut Workbench, theme: SkyTheme) -> Result<(), Refusal> {
    let target = Target::selected(bench);
    let mut random = random_for(&bench.scene.graph, target.layer);
    let rays = spray(bench, target.layer, &mut random);
    let pictures = theme.pictures().iter().filter(|&&art| art != SkyArt::Sun).cycle();
    let sprites: Vec<_> = (rays.iter().zip(pictures))
        .filter_map(|(ray, &art)| target.sprite(bench, ray, art, between(&mut random, 0.5, 1.1)))
        .collect();
    if sprites.is_empty() {
        return Err(Refusal::LayerOutOfView);
    }
    let mut builder = bench.sky_builder();
    let nodes = sprites.into_iter().map(|sprite| builder.sprite(target.layer, sprite)).collect();
    target.commit(bench, "Scatter sprites", nodes);
    Ok(())
}

/// Scatters copies of the selected sprites, each in its own layer.
pub fn scatter_copies(bench: &mut Workbench) -> Result<(), Refusal> {
    let originals = selected_sprites(bench);
    let first = *originals.first().ok_or(Refusal::Unselected("a sprite in a sky layer"))?;
    let layer = bench.scene.graph[first].parent();
    let mut random = random_for(&bench.scene.graph, layer);
    let mut copies = Vec::new();
    for (ray, &original) in spray(bench, layer, &mut random).iter().zip(originals.iter().cycle()) {
        let graph = &mut bench.scene.graph;
        let (layer, scale) =
            (graph[original].parent(), **graph[original].local_transform().scale());
        let copy = graph.copy_node_inplace(original, &mut |_, _| true).0;
        graph.link_nodes(copy, layer);
        graph[copy].set_scale(scale * between(&mut random, 0.6, 1.2));
        match grip::put_on_ray(graph, copy, ray) {
            Some(()) => copies.push(copy),
            None => graph.remove_node(copy),
        }
    }
    if copies.is_empty() {
        return Err(Refusal::LayerOutOfView);
    }
    Target { layer, made: None }.commit(bench, "Scatter sprites", copies);
    Ok(())
}
