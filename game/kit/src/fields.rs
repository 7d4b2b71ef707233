//! The scene's gravity fields.

use crate::{
    FieldShape, GravityBody, GravityField, node_map::NodeMap, nodes, rails::Anchor, stage::Stage,
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    gravity::{Audience, Field, FieldId, Shape},
    math::{Travel, Vec3},
    rails::Mount,
};

#[derive(Default)]
pub(crate) struct FieldNodes {
    sources: NodeMap<Source>,
    /// Those whose anchors are not still.
    moving: NodeMap<Anchor>,
    /// Nodes that some body has named as its planet. These pull it even without a field.
    planets: NodeMap<()>,
}

struct Source {
    /// The node's global transform when it was last read.
    seen_at: Matrix4<f32>,
    script: Option<GravityField>,
    is_enabled: bool,
    anchor: Anchor,
}

pub(crate) fn field_id(node: Handle<Node>) -> FieldId {
    FieldId(node.index())
}

impl FieldNodes {
    pub fn contains(&self, node: Handle<Node>) -> bool {
        self.sources.contains(node)
    }

    /// Whether a glance shows a working field just as it was. This touches far less memory than
    /// reading it, and shows a move one tick later.
    pub fn looks_unchanged(&self, graph: &Graph, handle: Handle<Node>) -> bool {
        self.sources.get(handle).zip(graph.try_get_node(handle).ok()).is_some_and(
            |(source, node)| {
                source.is_enabled
                    && node.is_enabled()
                    && node.is_globally_enabled()
                    && source.seen_at == node.global_transform()
                    && source.script.as_ref() == node.try_get_script()
            },
        )
    }
}

impl Stage {
    /// Reads a node's field. One that is switched off still counts as a field of the scene.
    pub(crate) fn sync_field(&mut self, graph: &mut Graph, node: Handle<Node>, is_enabled: bool) {
        let script = nodes::script::<GravityField>(graph, node);
        if script.is_none() && !self.fields.planets.contains(node) {
            return self.forget_field(node);
        }
        let seen_at = graph[node].global_transform();
        if let Some(old) = self.fields.sources.get_mut(node) {
            old.seen_at = seen_at;
        }
        let old = self.fields.sources.get(node);
        let anchor = self.anchor(graph, node, old.map(|old| old.anchor));
        if old.is_some_and(|old| {
            (old.script.as_ref(), old.is_enabled, old.anchor) == (script, is_enabled, anchor)
        }) {
            return;
        }
        let travel = Travel::still(self.anchored_pose(graph, node, anchor));
        if !travel.to.is_finite() {
            self.problems.report(
                graph,
                node,
                "the field is nowhere",
                "give it a finite position and rotation",
            );
            return self.forget_field(node);
        }
        let script: Option<GravityField> = self.problems.checked(graph, node);
        let mut field = match &script {
            Some(script) => field(script, travel),
            None => Field {
                audience: Audience::ByName,
                ..Field::new(Shape::Sphere { radius: 0.0 }, travel)
            },
        };
        if !is_enabled && script.is_some() {
            field.audience = Audience::Nobody;
        }
        self.world.fields.insert(field_id(node), field);
        self.fields.sources.insert(node, Source { seen_at, script, is_enabled, anchor });
        if !matches!(anchor, Anchor::Still(_)) {
            self.fields.moving.insert(node, anchor);
        }
    }

    pub(crate) fn forget_field(&mut self, node: Handle<Node>) {
        if self.fields.sources.remove(node).is_some() {
            self.fields.moving.remove(node);
            self.world.fields.remove(field_id(node));
        }
    }

    /// The one field that pulls a body, if its [`GravityBody`] names a planet.
    pub(crate) fn planet_of(&mut self, graph: &Graph, body: Handle<Node>) -> Option<FieldId> {
        let planet = *nodes::script::<GravityBody>(graph, body)?.planet;
        if planet == body {
            self.problems.report(
                graph,
                body,
                "GravityBody.planet is the body itself",
                "assign another node, or none",
            );
            return None;
        }
        let planet = self.problems.alive(
            graph,
            body,
            "GravityBody.planet",
            planet.is_some().then_some(planet)?,
        )?;
        if !self.fields.planets.contains(planet) {
            self.fields.planets.insert(planet, ());
            self.queue(planet);
        }
        Some(field_id(planet))
    }

    /// Moves the fields to where they are when the current tick ends.
    pub(crate) fn advance_fields(&mut self, graph: &Graph) {
        for (node, &anchor) in
            self.fields.moving.iter().filter(|(node, _)| graph.is_valid_handle(*node))
        {
            if let Some(field) = self.world.fields.get(field_id(node)) {
                let travel = self.anchored_travel(graph, node, anchor, field.travel.to);
                self.world.fields.set_travel(field_id(node), travel);
            }
        }
    }

    /// The fields that are on rails.
    pub(crate) fn railed_fields(&self) -> Vec<(FieldId, Mount)> {
        let railed = |(node, anchor): (_, &Anchor)| match anchor {
            Anchor::Railed(mount) => Some((field_id(node), *mount)),
            _ => None,
        };
        self.fields.moving.iter().filter_map(railed).collect()
    }
}

fn field(script: &GravityField, travel: Travel) -> Field {
    let shape = match *script.shape {
        FieldShape::Sphere { radius } => Shape::Sphere { radius },
        FieldShape::Box { size } => Shape::Box { half: Vec3::from(size) / 2.0 },
        FieldShape::Capsule { radius, length } => {
            Shape::Capsule { radius, half_length: length / 2.0 }
        }
        FieldShape::Torus { major, minor } => Shape::Torus { major, minor },
        FieldShape::Plane => Shape::Plane,
        FieldShape::Zone { size } => Shape::Zone { half: Vec3::from(size) / 2.0 },
    };
    Field {
        shape,
        travel,
        strength: *script.strength,
        range: *script.range,
        priority: *script.priority,
        inverted: *script.inverted,
        falloff: (*script.falloff > 0.0).then_some(*script.falloff),
        audience: if *script.enabled { Audience::Everyone } else { Audience::Nobody },
    }
}
