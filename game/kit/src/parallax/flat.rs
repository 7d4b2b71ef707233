//! Runs a layer in flat mode: slides its children, and repeats them across the view.

use super::{
    card::Card,
    layer::{ParallaxLayer, ParallaxMode},
    piece::Piece,
    tiling::{Tile, View},
    viewer::Viewer,
};
use crate::root_slot;
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4, Point3, Vector2, Vector3},
        pool::Handle,
    },
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, sprite::Sprite},
};

/// The most sprites that one layer shows at once, repeats included.
pub(super) const MAX_SPRITES: usize = 1024;

/// Sprites that span less than this, in the layer's units, have no width to repeat.
const MIN_PERIOD: f64 = 1.0e-4;

/// What a flat layer remembers between ticks. Lengths are in the layer's own, perhaps scaled,
/// units.
#[derive(Default)]
pub(super) struct Flat {
    pieces: Vec<Piece>,
    /// How far the children have slid from home.
    offset: Vector2<f64>,
    /// The camera, and where it last was in the world.
    last_eye: Option<(Handle<Node>, Vector3<f64>)>,
    /// Whether filling the view has ever needed more than [`MAX_SPRITES`].
    pub overflowed: bool,
}

/// A layer's axes in the world.
struct Frame {
    to_world: Matrix4<f64>,
    to_layer: Matrix4<f64>,
    /// Metres in one unit of each axis.
    scale: Vector3<f64>,
}

impl Frame {
    fn of(layer: &Node) -> Option<Self> {
        let to_world = layer.global_transform().cast::<f64>();
        Some(Self {
            to_world,
            to_layer: to_world.try_inverse()?,
            scale: Vector3::from_fn(|axis, _| to_world.column(axis).norm()),
        })
    }
}

impl Flat {
    /// Slides the layer by `travel` metres, takes `viewer` along if it is `linked`, and lays the
    /// children out for it.
    pub fn advance(
        &mut self,
        graph: &mut Graph,
        layer: Handle<Node>,
        settings: &ParallaxLayer,
        travel: Vector2<f64>,
        viewer: Option<Viewer>,
    ) {
        let Some(frame) = Frame::of(&graph[layer]) else {
            return;
        };
        self.adopt_children(graph, layer);
        let travel = travel.component_div(&frame.scale.xy());
        self.offset += travel;
        if let Some(viewer) = viewer {
            let carried = frame.to_world.transform_vector(&travel.push(0.0));
            let own_movement = self.follow(graph, viewer, carried);
            let lag = 1.0 - f64::from(*settings.parallax);
            self.offset += frame.to_layer.transform_vector(&own_movement).xy() * lag;
        }
        let view = viewer.map(|viewer| {
            let eye = Point3::from(viewer.position(graph));
            let to_clip = viewer.view_projection(graph) * frame.to_world;
            View::new(frame.to_layer.transform_point(&eye).coords, &to_clip)
        });
        self.lay_out(graph, settings, &frame, view.as_ref());
    }

    /// Removes what was added to the scene.
    pub fn release(&mut self, graph: &mut Graph) {
        self.last_eye = None;
        for piece in self.pieces.drain(..) {
            piece.release(graph);
        }
    }

    /// Follows children that other code has added, moved or removed.
    fn adopt_children(&mut self, graph: &mut Graph, layer: Handle<Node>) {
        let has_left = |piece: &mut Piece| {
            !(graph.try_get_node(piece.node())).is_ok_and(|node| node.parent() == layer)
        };
        for piece in self.pieces.extract_if(.., has_left).collect::<Vec<_>>() {
            piece.release(graph);
        }
        for piece in &mut self.pieces {
            piece.catch_up(graph);
        }
        let known: FxHashSet<_> = self.pieces.iter().flat_map(Piece::nodes).collect();
        for child in graph[layer].children().to_vec() {
            if known.contains(&child) {
                continue;
            }
            // The engine culls a sprite as a 1 m box, so a large one would vanish while in view,
            // and does not draw one that casts no shadows, though none ever casts any.
            if graph[child].cast::<Sprite>().is_some() {
                graph[child].set_frustum_culling(false);
                graph[child].set_cast_shadows(true);
            }
            self.pieces.push(Piece::new(graph, child, self.offset));
        }
    }

    /// Carries a linked camera, and returns how far it has moved for any other reason.
    fn follow(&mut self, graph: &mut Graph, viewer: Viewer, carried: Vector3<f64>) -> Vector3<f64> {
        let mut eye = viewer.position(graph);
        let mut own_movement = Vector3::zeros();
        if let Some((_, last)) = self.last_eye.filter(|&(node, _)| node == viewer.camera) {
            // `last` is exact and the node is not: the node's rounding error is carried over.
            own_movement = eye - last.cast::<f32>().cast::<f64>();
            eye = last + own_movement;
        }
        if viewer.linked {
            eye += carried;
            viewer.move_to(graph, eye.cast());
            eye += viewer.position(graph) - eye.cast::<f32>().cast::<f64>();
        }
        self.last_eye = Some((viewer.camera, eye));
        own_movement
    }

    fn lay_out(
        &mut self,
        graph: &mut Graph,
        settings: &ParallaxLayer,
        frame: &Frame,
        view: Option<&View>,
    ) {
        let boxes: Vec<_> = (self.pieces.iter())
            .map(|piece| half_extents(&graph[piece.node()], &frame.scale))
            .collect();
        let homes = self.pieces.iter().zip(&boxes).filter_map(|(it, &half)| Some((it.home, half?)));
        let pattern = view.zip(pattern(homes, settings, &frame.scale));
        if let Some((view, pattern)) = &pattern {
            // Counting repeats from the camera keeps the numbers small, so that a change of period
            // moves what is in view by no more than it must.
            let nearest = pattern.nearest(view.eye - self.offset.push(0.0));
            self.offset += pattern.period.component_mul(&nearest.cast());
            for (piece, _) in self.pieces.iter_mut().zip(&boxes).filter(|(_, b)| b.is_none()) {
                piece.home -= pattern.period.component_mul(&nearest.cast()).push(0.0);
            }
            for piece in &mut self.pieces {
                piece.recount_from(nearest);
            }
        }

        let share = MAX_SPRITES / boxes.iter().flatten().count().max(1);
        let heading = settings.velocity();
        for (piece, half_extents) in self.pieces.iter_mut().zip(boxes) {
            let centre = piece.home + self.offset.push(0.0);
            let (Some((view, pattern)), Some(half_extents)) = (&pattern, half_extents) else {
                piece.stand_alone(graph, centre);
                continue;
            };
            let tile = Tile { centre, half_extents: half_extents.seen, period: pattern.period };
            let nearest = tile.nearest(view.eye);
            let seen = tile.in_view(view);
            self.overflowed |= seen.is_some_and(|seen| seen.count() > share.max(1));
            let seen = seen.map(|seen| seen.limited(share, nearest));
            piece.repeat(graph, &tile, seen, nearest, heading);
        }
    }
}

/// The box round sprites, given by their centres and sizes, repeating with the layer's gap. `None`
/// if the layer does not loop.
fn pattern(
    sprites: impl Iterator<Item = (Vector3<f64>, HalfExtents)>,
    settings: &ParallaxLayer,
    scale: &Vector3<f64>,
) -> Option<Tile> {
    let (low, high) = sprites
        .map(|(centre, half)| (centre - half.solid, centre + half.solid))
        .reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1)))?;
    let looped = settings.looped_axes();
    let period = Vector2::from_fn(|axis, _| {
        let period = high[axis] - low[axis] + f64::from(*settings.looping_gap) / scale[axis];
        let repeats = looped[axis] && period > MIN_PERIOD && period.is_finite();
        if repeats { period } else { 0.0 }
    });
    (period != Vector2::zeros()).then(|| Tile {
        centre: (low + high) / 2.0,
        half_extents: (high - low) / 2.0,
        period,
    })
}

/// How a flat layer will repeat, in a scene that is not running, such as an editor's. In one that
/// is, the repeats are nodes.
pub(super) fn pattern_at_rest(graph: &Graph, layer: &Node) -> Option<Tile> {
    let settings = layer.try_get_script::<ParallaxLayer>()?;
    if *settings.mode != ParallaxMode::Flat || root_slot::get(graph).is_some() {
        return None;
    }
    let scale = Frame::of(layer)?.scale;
    let sprites = layer.children().iter().map(|&child| &graph[child]).filter_map(|sprite| {
        Some((sprite.local_transform().position().cast(), half_extents(sprite, &scale)?))
    });
    pattern(sprites, settings, &scale)
}

/// Half the size of a sprite, in its layer's units.
#[derive(Clone, Copy)]
struct HalfExtents {
    /// The room it takes in the row.
    solid: Vector3<f64>,
    /// The room it may cover on screen, which for a `Sprite` depends on the camera.
    seen: Vector3<f64>,
}

fn half_extents(node: &Node, scale: &Vector3<f64>) -> Option<HalfExtents> {
    let card = Card::of(node)?;
    let solid = card.half_extents().cast::<f64>();
    if node.cast::<Sprite>().is_none() {
        return Some(HalfExtents { solid, seen: solid });
    }
    let unscale = Matrix3::from_diagonal(&scale.map(f64::recip));
    Some(HalfExtents {
        solid: unscale * solid,
        seen: unscale * Vector3::repeat(f64::from((card.right + card.up).norm())),
    })
}
