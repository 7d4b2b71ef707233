//! Picking a sprite as it is drawn, and dragging it across its layer.

use super::{is_flat, is_layer, selected_sprites};
use crate::workbench::Workbench;
use fyrox::{
    core::{algebra::UnitQuaternion, math::ray::Ray, pool::Handle},
    scene::{graph::Graph, node::Node},
};
use planetwalk_game::build::{Pose, Vec3};
use planetwalk_kit::LayerRay;
use std::cell::Cell;

/// A sprite that looks wider than this, in radians, is a backdrop such as a field of stars. It is
/// picked only when it is selected already.
const WIDEST: f32 = 1.45;

/// Sprites that are held by the pointer.
pub struct Grip {
    held: Vec<Held>,
    has_moved: Cell<bool>,
}

struct Held {
    sprite: Handle<Node>,
    /// Its pose, and the place where the pointer was, in its layer when the drag began.
    start: Pose,
    pointer: Vec3,
}

/// The sprite that the designer points at: a selected one if there is one, and else the smallest.
pub(super) fn pick(bench: &Workbench) -> Option<Handle<Node>> {
    let layers = bench.find(is_layer).into_iter();
    let rays: Vec<_> =
        layers.filter_map(|layer| LayerRay::new(&bench.scene.graph, layer, &bench.ray)).collect();
    let under = || rays.iter().flat_map(LayerRay::sprites);
    let selected = under().find(|(sprite, _)| bench.selection.contains(sprite));
    let smallest = under().filter(|&(_, span)| span < WIDEST).min_by(|a, b| a.1.total_cmp(&b.1));
    // A selected nebula would otherwise keep the pointer from all that is in front of it.
    match (selected, smallest) {
        (Some(selected), Some(small)) if small.1 < selected.1 / 2.0 => Some(small.0),
        _ => selected.or(smallest).map(|(sprite, _)| sprite),
    }
}

impl Grip {
    /// Takes the sprite under the pointer, and with a selected one all the others.
    pub fn take(bench: &Workbench) -> Option<Self> {
        let (graph, picked, selected) = (&bench.scene.graph, pick(bench)?, selected_sprites(bench));
        let sprites = if selected.contains(&picked) { selected } else { vec![picked] };
        let hold = |sprite: Handle<Node>| {
            let start = local_pose(&graph[sprite]);
            let ray = LayerRay::new(graph, graph[sprite].parent(), &bench.ray)?;
            Some(Held { sprite, start, pointer: ray.meet(start.translation.vector)? })
        };
        let held = sprites.into_iter().filter_map(hold).collect();
        Some(Self { held, has_moved: Cell::new(false) })
    }

    pub fn sprites(&self) -> Vec<Handle<Node>> {
        self.held.iter().map(|held| held.sprite).collect()
    }

    pub fn has_moved(&self) -> bool {
        self.has_moved.get()
    }

    pub fn follow(&self, graph: &mut Graph, ray: &Ray) {
        for held in &self.held {
            let layer = graph[held.sprite].parent();
            let pointer = LayerRay::new(graph, layer, ray).and_then(|ray| ray.meet(held.pointer));
            if let Some(pointer) = pointer {
                let pose = motion(&graph[layer], held.pointer, pointer) * held.start;
                set_local_pose(&mut graph[held.sprite], pose);
                self.has_moved.set(true);
            }
        }
    }
}

/// Moves a sprite to where a ray from the camera points. `None` if that is away from its layer.
pub(super) fn put_on_ray(graph: &mut Graph, sprite: Handle<Node>, ray: &Ray) -> Option<()> {
    let (layer, start) = (graph[sprite].parent(), local_pose(&graph[sprite]));
    let from = start.translation.vector;
    let to = LayerRay::new(graph, layer, ray)?.meet(from)?;
    let pose = motion(&graph[layer], from, to) * start;
    set_local_pose(&mut graph[sprite], pose);
    Some(())
}

/// What takes a sprite from one place in a layer to another: a slide, or a turn about the middle.
fn motion(layer: &Node, from: Vec3, to: Vec3) -> Pose {
    if is_flat(layer) {
        return (to - from).into();
    }
    let turn = UnitQuaternion::rotation_between(&from, &to).unwrap_or_default();
    Pose::from_parts(Vec3::zeros().into(), turn)
}

fn local_pose(node: &Node) -> Pose {
    let transform = node.local_transform();
    Pose::from_parts((**transform.position()).into(), **transform.rotation())
}

fn set_local_pose(node: &mut Node, pose: Pose) {
    node.local_transform_mut().set_position(pose.translation.vector).set_rotation(pose.rotation);
}
