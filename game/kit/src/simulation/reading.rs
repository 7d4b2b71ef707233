//! Passing new, changed and removed nodes to the subsystems.

use super::Simulation;
use crate::{Crumble, Fix, GravityBody, OneWayPlatform, Surface, bodies::Role, nodes, scripts};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::{Graph, event::GraphEvent},
        node::Node,
    },
};

impl Simulation {
    /// Reads the nodes that were added, removed or marked dirty.
    pub fn read_dirty(&mut self, graph: &mut Graph) {
        while let Some(event) = self.tracker.next_event() {
            match event {
                GraphEvent::Added(node) if graph.is_valid_handle(node) => {
                    self.shared.dirty.insert(node, ());
                }
                GraphEvent::Added(_) => {}
                GraphEvent::Removed(node) => self.on_removed(graph, node),
            }
        }
        if !self.shared.dirty.is_empty() {
            self.movers.fix_nested_bodies(graph, &mut self.shared);
        }
        // Reading a new mover marks what it carries, and a body marks its planet.
        while !self.shared.dirty.is_empty() {
            let mut dirty: Vec<_> = std::mem::take(&mut self.shared.dirty).nodes().collect();
            dirty.sort_by_cached_key(|&node| (nodes::ancestors(graph, node).count(), node.index()));
            for &node in &dirty {
                self.read_mover(graph, node);
            }
            self.movers.place_new(graph, &mut self.shared);
            for node in dirty {
                self.read(graph, node, true);
            }
        }
        while let Some(body) = self.bodies.rebuild_next_solid(graph, &mut self.shared) {
            self.dynamic.update_mass(graph, &self.bodies, body);
            self.fields.on_solid_changed(&mut self.shared, body);
            // A character is read before its colliders, which have most of its mass.
            if self.bodies.role(body) == Some(Role::Character) {
                let Self { shared, bodies, characters, fields, .. } = self;
                characters.read(graph, shared, (bodies, fields), body);
            }
        }
        self.update_wiring(graph);
    }

    /// Reads this tick's share of the scene, and whatever is near a character.
    pub(super) fn poll_changes(&mut self, graph: &mut Graph) {
        let Self { shared, anchors, pads, power, fields, tracker, .. } = self;
        let mut due = Vec::with_capacity(64);
        tracker.poll(graph, &mut due, |node| {
            !shared.movers.contains(node)
                && !pads.contains(node)
                && !anchors.contains(node)
                && !power.contains(node)
                && fields.looks_unchanged(graph, node)
        });
        let mut near = Vec::with_capacity(64);
        for (character, state) in self.characters.iter().zip(&shared.state.characters) {
            let field = state.motor.gravity().field.map(|field| field.0);
            let anchor = state.motor.tether().rope.map(|rope| rope.anchor.0);
            near.extend(field.into_iter().chain(anchor).chain(character.surroundings()));
            due.push(character.node());
        }
        near.sort_unstable();
        near.dedup();
        let near = near.into_iter().map(|slot| graph.handle_from_index(slot));
        due.extend(near.filter(|&node| self.characters.get(node).is_none()));
        let moving = self.movers.all().chain(self.bodies.driven());
        due.extend(moving.filter(|&node| !graph.is_valid_handle(node)));

        for node in due {
            // The graph does not announce a node that is taken out with `take_reserve`.
            if node.is_some() && !graph.is_valid_handle(node) {
                self.on_removed(graph, node);
            }
            self.read_mover(graph, node);
            self.read(graph, node, false);
        }
        self.movers.place_new(graph, &mut self.shared);
        self.read_dirty(graph);
    }

    /// A disabled mover keeps time, so it is in step with the others when it comes back.
    fn read_mover(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if graph.is_valid_handle(node) {
            self.movers.read(graph, &mut self.shared, node);
        }
    }

    fn read(&mut self, graph: &mut Graph, node: Handle<Node>, is_dirty: bool) {
        if !graph.is_valid_handle(node) {
            return;
        }
        self.shared.folds.apply_to_child(graph, node);
        // A solid that has gone is kept, for forecasts. A dynamic body or a character cannot be
        // forecast, so it counts as disabled while it is gone.
        let is_gone = scripts::is_moved_by_forces(&graph[node])
            && nodes::ancestors(graph, node).any(|(_, node)| nodes::is_gone(node));
        let is_enabled = nodes::is_enabled(graph, node) && !is_gone;
        let is_physical = graph[node].is_rigid_body() || graph[node].is_collider();
        if is_enabled {
            self.on_enabled(graph, node, is_dirty);
        } else {
            self.on_disabled(graph, node);
        }
        if nodes::is_enabled(graph, node) {
            self.power.read(graph, &mut self.shared, &self.bodies, node);
        } else {
            self.power.remove(graph, &mut self.shared, node);
        }
        self.fields.read(graph, &mut self.shared, &self.bodies, node, is_enabled);
        let is_watched = self.fields.contains(node)
            || self.shared.movers.contains(node)
            || self.pads.contains(node)
            || self.anchors.contains(node)
            || self.power.contains(node)
            || (!is_enabled && is_physical);
        self.tracker.track(graph, node, is_watched);
        self.read_nodes.push(node);
    }

    fn on_enabled(&mut self, graph: &mut Graph, node: Handle<Node>, is_dirty: bool) {
        let Self { shared, bodies, fields, .. } = self;
        let is_new_body = graph[node].is_rigid_body() && bodies.role(node).is_none();
        self.characters.read(graph, shared, (bodies, fields), node);
        bodies.read(graph, shared, node, is_dirty);
        self.dynamic.read(graph, shared, (bodies, fields), node);
        self.one_way.read(graph, shared, bodies, node);
        self.conveyors.read(graph, bodies, node);
        self.joints.read(graph, &shared.folds, node);
        self.pads.read(graph, shared, bodies, node);
        self.anchors.read(graph, shared, bodies, node);
        if is_new_body && !is_dirty {
            shared.mark_dirty(graph, node);
        }
        self.check_stray_scripts(graph, node);
    }

    fn on_disabled(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let shared = &mut self.shared;
        self.characters.remove(graph, shared, node);
        self.bodies.remove(shared, node);
        self.dynamic.remove(graph, shared, node);
        self.one_way.remove(graph, shared, node);
        self.conveyors.remove(graph, node);
        self.pads.remove(shared, node);
        self.anchors.remove(shared, node);
    }

    fn on_removed(&mut self, graph: &mut Graph, node: Handle<Node>) {
        self.on_disabled(graph, node);
        self.power.remove(graph, &mut self.shared, node);
        self.fields.remove(&mut self.shared, node);
        self.movers.remove(&mut self.shared, node);
        self.shared.folds.remove(node);
        self.joints.remove(node);
        self.tracker.remove(node);
        self.bodies.remove_unlinked_children(graph, node);
    }

    fn check_stray_scripts(&mut self, graph: &Graph, handle: Handle<Node>) {
        let (node, problems) = (&graph[handle], &mut self.shared.problems);
        if !node.has_scripts_assigned() {
            return;
        }
        let can_fall = matches!(self.bodies.role(handle), Some(Role::Dynamic | Role::Character));
        if node.has_script::<GravityBody>() && !can_fall {
            let what = "GravityBody is not on a dynamic rigid body, so nothing falls";
            let advice = "attach it to a Rigid Body whose Body Type is Dynamic";
            let fix = if node.is_rigid_body() { Fix::MakeDynamic } else { Fix::AddBody };
            problems.report_fixable(graph, handle, what, advice, fix);
        }
        let is_solid = node.is_rigid_body() || node.is_collider();
        let strays = [
            ("OneWayPlatform", node.has_script::<OneWayPlatform>()),
            ("Surface", node.has_script::<Surface>()),
            ("Crumble", node.has_script::<Crumble>() && !nodes::holds_body(graph, handle)),
        ];
        for (script, _) in strays.into_iter().filter(|&(_, is_there)| is_there && !is_solid) {
            let what = format!("{script} is on neither a rigid body nor a collider");
            let advice = "attach it to the Rigid Body";
            problems.report_fixable(graph, handle, &what, advice, Fix::AddBody);
        }
    }
}
