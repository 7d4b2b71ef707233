//! Which node a click means, as the source or the target of a link.

use crate::{host::Host, nodes, prelude::*, view::View};
use planetwalk_kit::{GravityField, Powered, Switch};

/// A click picks a marker from this many pixels away.
const MARKER_REACH: f32 = 12.0;
/// A marker can be picked this many metres behind the mesh that was clicked.
const MARKER_DEPTH: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Source,
    Target,
}

/// Finds one end of a link in a level.
pub struct Finder<'a> {
    pub end: End,
    pub graph: &'a Graph,
    /// The root of the level.
    pub root: Handle<Node>,
    pub host: &'a dyn Host,
}

impl Finder<'_> {
    /// Whether a node has the script for this end already.
    fn has_script(&self, node: Handle<Node>) -> bool {
        let node = &self.graph[node];
        match self.end {
            End::Source => node.has_script::<Switch>() || self.host.is_source(node),
            End::Target => node.has_script::<Powered>(),
        }
    }

    /// The nodes that could be this end but show no mesh, and so need a marker to click.
    pub fn unseen(&self) -> Vec<Handle<Node>> {
        let could_be_end = |&(handle, node): &(_, &Node)| {
            let is_likely_target = node.has_script::<GravityField>() || self.host.is_trigger(node);
            self.has_script(handle) || (self.end == End::Target && is_likely_target)
        };
        let is_seen = |node| {
            let mut parts = self.graph.traverse_iter(node);
            parts.any(|(_, part)| part.is_mesh() && part.global_visibility())
        };
        let candidates = nodes::scripted(self.graph).filter(could_be_end).map(|(node, _)| node);
        candidates.filter(|&node| !is_seen(node)).collect()
    }

    /// The unseen node whose marker is at a pixel, unless a mesh that was `hit` there hides it.
    pub fn marker_at(
        &self,
        view: &View,
        pixel: Vector2<f32>,
        hit: Option<Vec3>,
    ) -> Option<Handle<Node>> {
        let furthest = hit.map_or(f32::MAX, |hit| hit.metric_distance(&view.eye) + MARKER_DEPTH);
        let near = self.unseen().into_iter().filter_map(|node| {
            let at = self.graph[node].global_position();
            let miss = view.project(at)?.metric_distance(&pixel);
            (miss < MARKER_REACH && at.metric_distance(&view.eye) < furthest)
                .then_some((node, miss))
        });
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(node, _)| node)
    }

    /// The node with this end's script that a mesh belongs to: one above the mesh in its object, or
    /// else the object's nearest to the point that was clicked, or else a group round the object.
    pub fn scripted_part(&self, mesh: Handle<Node>, point: Vec3) -> Option<Handle<Node>> {
        let (graph, object) = (self.graph, self.object(mesh));
        let distance = |node: &Handle<Node>| graph[*node].global_position().metric_distance(&point);
        let mut above = self.ancestors(mesh).take_while(|&node| node != graph[object].parent());
        let parts = nodes::parts(graph, object).into_iter().filter(|&node| self.has_script(node));
        let is_group = |&node: &Handle<Node>| graph[node].is_pivot();
        let mut groups = self.ancestors(object).skip(1).take_while(is_group);
        (above.find(|&node| self.has_script(node)))
            .or_else(|| parts.min_by(|a, b| distance(a).total_cmp(&distance(b))))
            .or_else(|| groups.find(|&node| self.has_script(node)))
    }

    /// The whole thing that a mesh is a part of: its prefab, or else the nearest node above it that
    /// is a body or has scripts.
    pub fn object(&self, mesh: Handle<Node>) -> Handle<Node> {
        let is_whole = |&node: &Handle<Node>| {
            let node = &self.graph[node];
            match node.resource() {
                Some(_) => node.is_resource_instance_root(),
                None => node.is_rigid_body() || node.has_scripts_assigned(),
            }
        };
        let object = self.ancestors(mesh).find(is_whole).unwrap_or(mesh);
        // A model with no scripts, under a body, is only that body's looks.
        let (node, parent) = (&self.graph[object], self.graph[object].parent());
        let is_looks = !node.has_scripts_assigned()
            && self.graph[parent].is_rigid_body()
            && self.graph[parent].resource().is_none()
            && !self.graph.traverse_iter(object).any(|(_, part)| part.is_rigid_body());
        if is_looks { parent } else { object }
    }

    /// From a node up to the level's root, which is left out.
    fn ancestors(&self, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> {
        let parent = |&node: &Handle<Node>| Some(self.graph[node].parent());
        std::iter::successors(Some(node), parent).take_while(|&it| it != self.root && it.is_some())
    }
}
