//! One child of a flat layer, and the copies that show its other repeats.

use super::{
    card::{copy_looks, match_looks},
    tiling::{Repeat, Span, Tile},
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        pool::Handle,
    },
    fxhash::FxHashSet,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};

pub(super) struct Piece {
    /// Where the child would be if the layer had not moved.
    pub home: Vector3<f64>,
    /// Where the child was last put. If it is elsewhere, other code has moved it.
    put_at: Vector3<f32>,
    /// The child first, then its copies.
    slots: Vec<Slot>,
}

struct Slot {
    node: Handle<Node>,
    repeat: Repeat,
}

impl Piece {
    pub fn new(graph: &Graph, node: Handle<Node>, offset: Vector2<f64>) -> Self {
        let put_at = **graph[node].local_transform().position();
        Self {
            home: put_at.cast() - offset.push(0.0),
            put_at,
            slots: vec![Slot { node, repeat: Repeat::zeros() }],
        }
    }

    /// The child itself.
    pub fn node(&self) -> Handle<Node> {
        self.slots[0].node
    }

    pub fn nodes(&self) -> impl Iterator<Item = Handle<Node>> {
        self.slots.iter().map(|slot| slot.node)
    }

    /// Accepts what other code has done to the child or its copies.
    pub fn catch_up(&mut self, graph: &Graph) {
        self.slots.retain(|slot| graph.is_valid_handle(slot.node));
        let position = **graph[self.node()].local_transform().position();
        self.home += (position - self.put_at).cast();
        self.put_at = position;
    }

    /// Renumbers the repeats so that `zero` is repeat 0.
    pub fn recount_from(&mut self, zero: Repeat) {
        for slot in &mut self.slots {
            slot.repeat -= zero;
        }
    }

    /// Shows the child once, at `centre`.
    pub fn stand_alone(&mut self, graph: &mut Graph, centre: Vector3<f64>) {
        self.remove_copies(graph);
        self.slots[0].repeat = Repeat::zeros();
        self.put_at = centre.cast();
        graph[self.node()].set_position(self.put_at);
    }

    /// Shows every repeat that is `seen`. A node keeps its repeat for as long as that is in view;
    /// then it waits at the far end, against `heading`. Copies are made only when none is waiting.
    pub fn repeat(
        &mut self,
        graph: &mut Graph,
        tile: &Tile,
        seen: Option<Span>,
        nearest: Repeat,
        heading: Vector2<f32>,
    ) {
        let mut shown = FxHashSet::default();
        let spare: Vec<usize> = (0..self.slots.len())
            .filter(|&index| {
                let repeat = self.slots[index].repeat;
                !(seen.is_some_and(|seen| seen.contains(repeat)) && shown.insert(repeat))
            })
            .collect();
        let mut spare = spare.into_iter();
        let missing = (seen.into_iter().flat_map(Span::iter)).filter(|r| !shown.contains(r));
        for repeat in missing {
            if let Some(index) = spare.next() {
                self.slots[index].repeat = repeat;
            } else if let Some(node) = copy_looks(graph, self.node(), graph[self.node()].parent()) {
                self.slots.push(Slot { node, repeat });
            }
        }
        let waiting = seen.map_or(nearest, |seen| far_end(seen, tile, heading));
        for index in spare {
            self.slots[index].repeat = waiting;
        }

        let child = self.node();
        self.put_at = tile.position(self.slots[0].repeat).cast();
        graph[child].set_position(self.put_at);
        for slot in &self.slots[1..] {
            let (original, copy) = graph.get_two_mut((child, slot.node));
            match_looks(original, copy);
            copy.set_position(tile.position(slot.repeat).cast());
        }
    }

    /// Removes what was added to the scene.
    pub fn release(mut self, graph: &mut Graph) {
        self.remove_copies(graph);
    }

    fn remove_copies(&mut self, graph: &mut Graph) {
        for slot in self.slots.drain(1..) {
            if graph.is_valid_handle(slot.node) {
                graph.remove_node(slot.node);
            }
        }
    }
}

/// The repeat that will come into view next.
fn far_end(seen: Span, tile: &Tile, heading: Vector2<f32>) -> Repeat {
    let axis = usize::from(tile.period.x == 0.0);
    let mut repeat = seen.first;
    repeat[axis] = if heading[axis] > 0.0 { seen.first[axis] - 1 } else { seen.last[axis] + 1 };
    repeat
}
