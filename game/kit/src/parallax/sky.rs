//! The `Sky` node, which draws a gradient and the layers under it behind everything else.

use super::{
    canvas::{Canvas, Painter, centimetres},
    card::Card,
    dome::{Dome, face_middle},
    flat::{MAX_SPRITES, pattern_at_rest},
    layer::{ParallaxLayer, ParallaxMode},
    tiling::{Span, Tile, View},
};
use fyrox::{
    core::{
        color::Color,
        math::{Matrix4Ext, aabb::AxisAlignedBoundingBox},
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::constructor::ConstructorProvider,
    renderer::{bundle::RenderContext, observer::ObserverPosition},
    resource::texture::TextureResource,
    scene::{
        base::{Base, BaseBuilder},
        graph::Graph,
        node::{Node, NodeTrait, RdcControlFlow, constructor::NodeConstructor},
    },
};
use std::ops::{Deref, DerefMut};

/// The engine collects what a camera sees under this name. Its other passes are for shadows and
/// tools.
const CAMERA_PASS: &str = "GBuffer";

/// The colours of a [`Sky`], from its node's +Y to its -Y.
#[derive(Clone, Copy, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d8e2b47-61c9-4f0a-a3d5-98c4e7b1f206")]
#[visit(optional)]
pub struct SkyGradient {
    /// The colour straight up.
    pub zenith: Color,
    /// The colour about 25° above the horizon.
    pub high: Color,
    /// The colour all round the node's XZ plane.
    pub horizon: Color,
    /// The colour about 25° below the horizon.
    pub low: Color,
    /// The colour straight down.
    pub nadir: Color,
}

impl Default for SkyGradient {
    fn default() -> Self {
        Self {
            zenith: Color::opaque(36, 40, 92),
            high: Color::opaque(62, 56, 124),
            horizon: Color::opaque(150, 92, 140),
            low: Color::opaque(48, 66, 120),
            nadir: Color::opaque(28, 52, 88),
        }
    }
}

/// A node that draws a gradient, and over it the sprites of its [`ParallaxLayer`] children: far
/// layers first, unlit, and behind all other geometry. It does so for every camera, the editor's
/// too.
///
/// A layer in sky mode that has no `Sky` for a parent is given one when the game runs.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e94b7c03-2a6f-4d81-b5e9-3c07f8d6a152")]
#[reflect(derived_type = "Node")]
pub struct Sky {
    base: Base,

    /// The colours behind the layers. With none, the scene's skybox or clear colour shows through.
    #[visit(optional)]
    pub gradient: InheritableVariable<Option<SkyGradient>>,

    /// A picture of the whole sky, twice as wide as it is high, in place of the gradient. Its
    /// middle is toward the node's +Z, and its top toward +Y.
    #[visit(optional)]
    pub panorama: InheritableVariable<Option<TextureResource>>,

    #[visit(skip)]
    #[reflect(hidden)]
    canvas: Canvas,
}

impl Sky {
    /// A sky to add with `graph.add_node(Node::new(sky))`.
    pub fn new(base: BaseBuilder, gradient: Option<SkyGradient>) -> Self {
        Self {
            base: base.build_base(),
            gradient: gradient.into(),
            panorama: None.into(),
            canvas: Canvas::default(),
        }
    }

    fn paint(&self, ctx: &mut RenderContext) {
        let graph = ctx.graph;
        let mut painter = self.canvas.begin(self.handle(), ctx.observer_position);
        let shown = self.should_be_rendered(None, ctx.render_mask);
        let axes = self.global_transform().basis();
        if let Some(picture) = self.panorama.as_ref().filter(|it| shown && it.is_ok()) {
            painter.panorama(picture, &axes);
        } else if let Some(gradient) = self.gradient.as_ref().filter(|_| shown) {
            painter.gradient(gradient, &axes);
        }
        for layer in self.children().iter().map(|&child| &graph[child]) {
            let Some(settings) = layer.try_get_script::<ParallaxLayer>() else {
                continue;
            };
            let cards = (layer.children().iter())
                .map(|&child| &graph[child])
                .filter(|child| child.should_be_rendered(None, ctx.render_mask))
                .filter_map(Card::of);
            match *settings.mode {
                ParallaxMode::Flat => {
                    let cards = with_repeats(cards.collect(), graph, layer, ctx.observer_position);
                    self.paint_flat(&mut painter, layer, cards);
                }
                ParallaxMode::Sky => paint_dome(&mut painter, graph, layer, settings, cards),
            }
        }
        painter.finish(ctx.storage);
    }

    fn paint_flat(&self, painter: &mut Painter, layer: &Node, mut cards: Vec<Card>) {
        cards.sort_by(|a, b| b.centre.z.total_cmp(&a.centre.z));
        let Some(depth) = cards.first().map(|card| card.centre.z) else {
            return;
        };
        // Measured from the sky and not from the camera, so that layers never change places.
        let (axes, origin) = (layer.global_transform().basis(), layer.global_position());
        let in_plane = origin + layer.look_vector() * depth - self.global_position();
        painter.start_layer(in_plane.dot(&layer.look_vector().normalize()).abs());
        let eye = painter.camera() - origin;
        for mut card in cards {
            (card.centre, card.right, card.up) =
                (axes * card.centre - eye, axes * card.right, axes * card.up);
            painter.card(&card, ParallaxMode::Flat);
        }
    }

    /// Lets the engine draw whatever is under the sky and is not a layer's sprite.
    fn collect_the_rest(&self, ctx: &mut RenderContext) {
        let graph = ctx.graph;
        for &child in self.children() {
            if !graph[child].has_script::<ParallaxLayer>() {
                collect_tree(child, ctx);
                continue;
            }
            graph[child].collect_render_data(ctx);
            for &member in graph[child].children() {
                if Card::of(&graph[member]).is_none() {
                    collect_tree(member, ctx);
                } else {
                    (graph[member].children().iter()).for_each(|&below| collect_tree(below, ctx));
                }
            }
        }
    }
}

/// The cards of a flat layer, with the repeats that a running scene would have added for this
/// camera.
fn with_repeats<'a>(
    cards: Vec<Card<'a>>,
    graph: &Graph,
    layer: &Node,
    observer: &ObserverPosition,
) -> Vec<Card<'a>> {
    let to_world = layer.global_transform().cast::<f64>();
    let Some((pattern, to_layer)) = pattern_at_rest(graph, layer).zip(to_world.try_inverse())
    else {
        return cards;
    };
    let eye = to_layer.transform_point(&observer.translation.cast().into()).coords;
    let to_clip =
        observer.projection_matrix.cast::<f64>() * observer.view_matrix.cast::<f64>() * to_world;
    let (view, most) = (View::new(eye, &to_clip), MAX_SPRITES / cards.len().max(1));
    let repeats = |card: Card<'a>| {
        let (centre, half_extents) = (card.centre.cast(), card.half_extents().cast());
        let tile = Tile { centre, half_extents, period: pattern.period };
        let seen = tile.in_view(&view).map(|seen| seen.limited(most, tile.nearest(eye)));
        let places = seen.into_iter().flat_map(Span::iter).map(move |repeat| tile.position(repeat));
        places.map(move |centre| Card { centre: centre.cast(), ..card })
    };
    cards.into_iter().flat_map(repeats).collect()
}

fn paint_dome<'a>(
    painter: &mut Painter,
    graph: &Graph,
    layer: &Node,
    settings: &ParallaxLayer,
    cards: impl Iterator<Item = Card<'a>>,
) {
    let Some(dome) = Dome::of(graph, layer) else {
        return;
    };
    // Sorted before the layer's turn is applied, whose rounding would shuffle equals every frame.
    let mut cards: Vec<_> = cards.collect();
    cards.sort_by_key(|card| std::cmp::Reverse(centimetres(card.centre.norm())));
    let axes = layer.global_transform().basis();
    let eye = dome.eye(painter.camera() - layer.global_position(), *settings.parallax);
    painter.start_layer(dome.radius);
    for mut card in cards.into_iter().filter_map(|card| face_middle(card, &axes)) {
        card.centre -= eye;
        painter.card(&card, ParallaxMode::Sky);
    }
}

fn collect_tree(node: Handle<Node>, ctx: &mut RenderContext) {
    let node = &ctx.graph[node];
    if let RdcControlFlow::Continue = node.collect_render_data(ctx) {
        for &child in node.children() {
            collect_tree(child, ctx);
        }
    }
}

impl NodeTrait for Sky {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        if ctx.render_pass_name.as_str() == CAMERA_PASS {
            self.paint(ctx);
        }
        self.collect_the_rest(ctx);
        RdcControlFlow::Break
    }
}

impl Default for Sky {
    fn default() -> Self {
        Self::new(BaseBuilder::new(), Some(SkyGradient::default()))
    }
}

impl ConstructorProvider<Node, Graph> for Sky {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>().with_variant("Sky", |_| {
            let base = BaseBuilder::new().with_name("Sky");
            Node::new(Self::new(base, Some(SkyGradient::default()))).into()
        })
    }
}

impl Deref for Sky {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for Sky {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}
