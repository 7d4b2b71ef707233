//! A gizmo shows what cannot otherwise be seen of a node. This chooses which to draw.

use crate::{debug_draw::DebugDraw, nodes, prelude::*};
use fyrox::fxhash::FxHashSet;

/// Only so many are drawn, the selected and then the nearest, or they would hide a large level.
const MOST: usize = 32;

type DrawFn = Box<dyn Fn(&mut DebugDraw, &Graph) + Send>;

/// What is drawn for one script of a node.
pub struct Gizmo {
    node: Handle<Node>,
    /// Selecting any of these selects the gizmo.
    owners: Vec<Handle<Node>>,
    /// Whether the gizmo is drawn while its node is gone for want of power.
    outlasts_node: bool,
    /// Where the node was when the scene was analyzed.
    position: Vec3,
    colour: Color,
    draw: DrawFn,
    pub(crate) needs_selection: bool,
}

impl Gizmo {
    /// `draw` starts in `colour`, on the node's axes as they are shown. It is given the open
    /// scene's graph, to read what may change during a drag.
    pub fn new(
        graph: &Graph,
        node: Handle<Node>,
        colour: Color,
        draw: impl Fn(&mut DebugDraw, &Graph) + Send + 'static,
    ) -> Self {
        let position = graph[node].global_position();
        let (owners, draw) = (vec![node, nodes::prefab_root(graph, node)], Box::new(draw));
        Self { node, owners, outlasts_node: false, position, colour, draw, needs_selection: false }
    }

    /// Makes this the gizmo of a link, which also belongs to the node at its other end.
    pub(crate) fn linked_to(mut self, graph: &Graph, other: Handle<Node>) -> Self {
        self.owners.extend([other, nodes::prefab_root(graph, other)]);
        Self { outlasts_node: true, ..self }
    }
}

pub fn draw_nearest(
    draw: &mut DebugDraw,
    graph: &Graph,
    gizmos: &[Gizmo],
    selection: &[Handle<Node>],
    shows_unselected: bool,
    gone: &FxHashSet<Handle<Node>>,
) {
    // A click in the view may pick a mesh, and mean the body that it is on.
    let parents = selection.iter().filter_map(|&it| Some(graph.try_get_node(it).ok()?.parent()));
    let selected: FxHashSet<_> = selection.iter().copied().chain(parents).collect();
    let rank = |gizmo: &Gizmo| match gizmo.owners.iter().any(|it| selected.contains(it)) {
        true => Some(-1.0),
        false => shows_unselected.then(|| (gizmo.position - draw.view.eye).norm_squared()),
    };
    let present = gizmos.iter().filter(|it| it.outlasts_node || !gone.contains(&it.node));
    let mut ranked: Vec<_> = present.filter_map(|it| Some((rank(it)?, it))).collect();
    if ranked.len() > MOST {
        ranked.select_nth_unstable_by(MOST, |a, b| a.0.total_cmp(&b.0));
        ranked.truncate(MOST);
    }
    for (rank, gizmo) in ranked {
        let is_selected = rank < 0.0;
        if (is_selected || !gizmo.needs_selection)
            && let Some(pose) = nodes::pose(graph, gizmo.node)
        {
            (gizmo.draw)(draw.begin(pose, gizmo.colour, is_selected), graph);
        }
    }
}
