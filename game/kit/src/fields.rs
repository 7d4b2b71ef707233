//! The scene's gravity fields.

use crate::{
    FieldShape, Fix, GravityBody, GravityField,
    bodies::Bodies,
    node_map::NodeMap,
    nodes,
    shared::{Shared, presence, solid_id},
    tracking::{self, Tracking},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    gravity::{Affects, ColliderShapes, Field, FieldId, Shape},
    math::{Travel, Vec3},
    presence::PresenceId,
};

#[derive(Default)]
pub(crate) struct FieldNodes {
    nodes: NodeMap<FieldNode>,
    /// The nodes whose tracking is [`Tracking::Followed`].
    followed: NodeMap<()>,
    /// Nodes that some body has named as its planet. These pull that body even without a field.
    planets: NodeMap<()>,
}

struct FieldNode {
    /// The node's global transform when it was last read.
    seen_at: Matrix4<f32>,
    script: Option<GravityField>,
    is_enabled: bool,
    tracking: Tracking,
    presence: Option<PresenceId>,
}

impl FieldNodes {
    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.nodes.contains(node)
    }

    /// A quick test that an enabled field is as it was. This touches far less memory than reading
    /// the node, and sees a move one tick later.
    pub fn looks_unchanged(&self, graph: &Graph, handle: Handle<Node>) -> bool {
        self.nodes.get(handle).zip(graph.try_get_node(handle).ok()).is_some_and(|(old, node)| {
            old.is_enabled
                && node.is_enabled()
                && node.is_globally_enabled()
                && old.seen_at == node.global_transform()
                && old.script.as_ref() == node.try_get_script()
        })
    }

    /// Reads a node's field. A field that is switched off still replaces the scene's own gravity.
    pub fn read(
        &mut self,
        graph: &mut Graph,
        shared: &mut Shared,
        bodies: &Bodies,
        node: Handle<Node>,
        is_enabled: bool,
    ) {
        let script = nodes::script::<GravityField>(graph, node);
        if script.is_none() && !self.planets.contains(node) {
            return self.remove(shared, node);
        }
        let (seen_at, presence) = (graph[node].global_transform(), presence(graph, node));
        let old = self.nodes.get_mut(node);
        let tracking =
            Tracking::of(graph, shared, bodies, node, old.as_ref().map(|old| old.tracking));
        if let Some(old) = old
            && (old.script.as_ref(), old.is_enabled, old.tracking) == (script, is_enabled, tracking)
            && old.presence == presence
        {
            old.seen_at = seen_at;
            return;
        }
        let mount = tracking.mount(graph, shared, node);
        let travel = Travel::still(shared.level.place(mount, shared.state.now()));
        self.remove(shared, node);
        if !travel.to.is_finite() {
            let fix = "give it a finite position and rotation";
            return shared.problems.report(graph, node, "the field is nowhere", fix);
        }
        let script: Option<GravityField> = shared.problems.checked(graph, node);
        let field = match &script {
            Some(script) => {
                if *script.shape == FieldShape::Collider && is_enabled {
                    report_if_no_collider(graph, shared, node);
                }
                field(script, shape(*script.shape, shared, node), travel, is_enabled)
            }
            None => Field {
                affects: Affects::OnlyByName,
                ..Field::new(Shape::Sphere { radius: 0.0 }, travel)
            },
        };
        shared.world.fields.insert(field_id(node), Field { presence, ..field });
        self.nodes.insert(node, FieldNode { seen_at, script, is_enabled, tracking, presence });
        match tracking {
            Tracking::Static(_) => {}
            Tracking::Carried(mount) => {
                _ = shared.level.carried_fields.insert(field_id(node), mount)
            }
            Tracking::Followed => _ = self.followed.insert(node, ()),
        }
    }

    pub fn remove(&mut self, shared: &mut Shared, node: Handle<Node>) {
        if self.nodes.remove(node).is_some() {
            self.followed.remove(node);
            shared.level.carried_fields.remove(&field_id(node));
            shared.world.fields.remove(field_id(node));
        }
    }

    /// Call when a body's solid has been made again.
    pub fn on_solid_changed(&self, shared: &mut Shared, body: Handle<Node>) {
        let field = shared.world.fields.get(field_id(body)).filter(|_| self.contains(body));
        if let Some(field) = field.filter(|it| matches!(it.shape, Shape::Colliders(_))).cloned() {
            let shape = shape(FieldShape::Collider, shared, body);
            shared.world.fields.insert(field_id(body), Field { shape, ..field });
        }
    }

    /// Moves the followed fields to where they are when the current tick ends.
    pub fn tick(&self, graph: &Graph, shared: &mut Shared) {
        for node in self.followed.nodes().filter(|&node| graph.is_valid_handle(node)) {
            if let Some(field) = shared.world.fields.get(field_id(node)) {
                let travel = tracking::follow(graph, shared, node, field.travel.to);
                shared.world.fields.set_travel(field_id(node), travel);
            }
        }
    }

    /// The one field that pulls a body, if its [`GravityBody`] names a planet.
    pub fn planet_of(
        &mut self,
        graph: &Graph,
        shared: &mut Shared,
        body: Handle<Node>,
    ) -> Option<FieldId> {
        let planet = *nodes::script::<GravityBody>(graph, body)?.planet;
        if planet == body {
            let what = "GravityBody.planet is the body itself";
            shared.problems.report(graph, body, what, "assign another node, or none");
        }
        if planet == body || planet.is_none() {
            return None;
        }
        shared.problems.existing(graph, body, "GravityBody.planet", planet)?;
        if !self.planets.contains(planet) {
            self.planets.insert(planet, ());
            shared.dirty.insert(planet, ());
        }
        Some(field_id(planet))
    }
}

fn field_id(node: Handle<Node>) -> FieldId {
    FieldId(node.index())
}

fn report_if_no_collider(graph: &Graph, shared: &mut Shared, node: Handle<Node>) {
    let (advice, fix) = match nodes::body(graph, node) {
        None => ("move the field to the Rigid Body that has the colliders", Fix::AddBody),
        Some(_) if nodes::colliders(graph, node).all(|(_, collider)| collider.is_sensor()) => {
            ("add a Collider that is not a sensor as its child", Fix::AddCollider)
        }
        Some(_) => return,
    };
    let what = "GravityField.shape is Collider, but the node has none, so it pulls nothing";
    shared.problems.report_fixable(graph, node, what, advice, fix);
}

fn shape(shape: FieldShape, shared: &Shared, node: Handle<Node>) -> Shape {
    match shape {
        FieldShape::Sphere { radius } => Shape::Sphere { radius },
        FieldShape::Box { size } => Shape::Box { half: Vec3::from(size) / 2.0 },
        FieldShape::Capsule { radius, length } => {
            Shape::Capsule { radius, half_length: length / 2.0 }
        }
        FieldShape::Torus { major, minor } => Shape::Torus { major, minor },
        FieldShape::Plane => Shape::Plane,
        FieldShape::Zone { size } => Shape::Zone { half: Vec3::from(size) / 2.0 },
        FieldShape::Collider => {
            let solid = shared.world.solids.get(solid_id(node));
            Shape::Colliders(ColliderShapes::new(solid.map_or(&[], |solid| solid.parts())))
        }
    }
}

fn field(script: &GravityField, shape: Shape, travel: Travel, is_enabled: bool) -> Field {
    Field {
        shape,
        travel,
        strength: *script.strength,
        range: *script.range,
        priority: *script.priority,
        inverted: *script.inverted,
        falloff: (*script.falloff > 0.0).then_some(*script.falloff),
        affects: if is_enabled && *script.enabled { Affects::Everything } else { Affects::Nothing },
        presence: None,
    }
}
