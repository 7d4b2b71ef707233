//! A map from nodes to values that is quick to look up and to walk, in a repeatable order.

use fyrox::{core::pool::Handle, scene::node::Node};

pub(crate) struct NodeMap<T> {
    entries: Vec<(Handle<Node>, T)>,
    /// For each slot of the graph's pool, the place in `entries`.
    places: Vec<Option<u32>>,
}

impl<T> Default for NodeMap<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Vec::new() }
    }
}

impl<T> NodeMap<T> {
    pub fn get(&self, node: Handle<Node>) -> Option<&T> {
        self.place(node).map(|place| &self.entries[place].1)
    }

    pub fn get_mut(&mut self, node: Handle<Node>) -> Option<&mut T> {
        self.place(node).map(|place| &mut self.entries[place].1)
    }

    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.place(node).is_some()
    }

    /// Replaces whatever is stored for the node, or for an earlier node in the same pool slot.
    pub fn insert(&mut self, node: Handle<Node>, value: T) -> &mut T {
        let slot = node.index() as usize;
        self.places.resize(self.places.len().max(slot + 1), None);
        let place = *self.places[slot].get_or_insert(self.entries.len() as u32) as usize;
        match self.entries.get_mut(place) {
            Some(entry) => *entry = (node, value),
            None => self.entries.push((node, value)),
        }
        &mut self.entries[place].1
    }

    pub fn get_or_insert_with(&mut self, node: Handle<Node>, make: impl FnOnce() -> T) -> &mut T {
        match self.place(node) {
            Some(place) => &mut self.entries[place].1,
            None => self.insert(node, make()),
        }
    }

    pub fn remove(&mut self, node: Handle<Node>) -> Option<T> {
        let place = self.place(node)?;
        self.places[node.index() as usize] = None;
        let (_, value) = self.entries.swap_remove(place);
        if let Some((moved, _)) = self.entries.get(place) {
            self.places[moved.index() as usize] = Some(place as u32);
        }
        Some(value)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The node at this place in the order of iteration. A removal moves the last into its place.
    pub fn node_at(&self, place: usize) -> Handle<Node> {
        self.entries[place].0
    }

    pub fn value_at(&mut self, place: usize) -> &mut T {
        &mut self.entries[place].1
    }

    pub fn nodes(&self) -> impl Iterator<Item = Handle<Node>> {
        self.entries.iter().map(|(node, _)| *node)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Handle<Node>, &T)> {
        self.entries.iter().map(|(node, value)| (*node, value))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Handle<Node>, &mut T)> {
        self.entries.iter_mut().map(|(node, value)| (*node, value))
    }

    /// A node's place in the order of iteration.
    pub fn place(&self, node: Handle<Node>) -> Option<usize> {
        let place = (*self.places.get(node.index() as usize)?)? as usize;
        (self.entries[place].0 == node).then_some(place)
    }
}

/// Visits a list a few places at a time, going round.
#[derive(Default)]
pub(crate) struct RoundRobin(usize);

impl RoundRobin {
    /// The next `count` places of a list of `len`.
    pub fn take(&mut self, count: usize, len: usize) -> impl Iterator<Item = usize> + use<> {
        let (first, count) = (self.0, count.min(len));
        self.0 = (first + count) % len.max(1);
        (first..first + count).map(move |place| place % len)
    }
}
