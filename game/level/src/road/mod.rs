//! A road that is generated along a smooth curve through its child nodes.

mod shape;
#[cfg(test)]
mod tests;

use self::shape::{RoadShape, Station};
use crate::mesh::{
    Vec3,
    generated::{self, Children, Parts},
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    scene::{graph::Graph, mesh::RenderPath, node::Node},
    script::ScriptTrait,
};
use planetwalk_kit::Problem;

const DECK: &str = "Deck";
const COLLIDER: &str = "Collider";
/// Starts the name of each child that the road goes through.
const POINT: &str = "Point";

/// Makes a static rigid body a road, ramp or chute through those of its children whose names start
/// with "Point", in their order. Each point's +Y is the road's up there, and its X scale multiplies
/// the width. Only these fields and the points are saved.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4e26a3ea-11e1-47c4-8597-100593a0f45e")]
#[visit(optional)]
pub struct Road {
    /// Of the flat part, in metres.
    #[reflect(min_value = 0.5, max_value = 100.0, step = 0.5)]
    pub width: InheritableVariable<f32>,
    /// How many metres its sides curve up, which keeps a slide on it. They are twice as wide.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub sides: InheritableVariable<f32>,
    /// How many metres it reaches down, at the middle.
    #[reflect(min_value = 0.1, max_value = 50.0, step = 0.1)]
    pub thickness: InheritableVariable<f32>,
    /// Of the top.
    pub colour: InheritableVariable<Color>,
    /// Of the lines along its edges, which glow.
    pub line_colour: InheritableVariable<Color>,
    /// Of the stripes and arrows, the sides and the underside.
    pub side_colour: InheritableVariable<Color>,

    #[visit(skip)]
    #[reflect(hidden)]
    generated: Option<RoadShape>,
    #[visit(skip)]
    #[reflect(hidden)]
    parts: Parts,
}

impl Default for Road {
    fn default() -> Self {
        Self {
            width: 5.0.into(),
            sides: 0.6.into(),
            thickness: 1.0.into(),
            colour: Color::opaque(236, 214, 176).into(),
            line_colour: Color::opaque(255, 250, 232).into(),
            side_colour: Color::opaque(150, 112, 150).into(),
            generated: None,
            parts: Parts::default(),
        }
    }
}

impl ScriptTrait for Road {}

impl Road {
    pub(crate) fn generate(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        resources: &ResourceManager,
    ) {
        Problem::in_numbers(graph, node, self).iter().for_each(Problem::log);
        if self.parts.missing(graph, node).is_some() {
            return;
        }
        let shape = self.shape(graph, node);
        if Children(graph, node).keep_unsaved(DECK) && self.generated.as_ref() == Some(&shape) {
            return;
        }
        let (deck, facets) =
            (Children(graph, node).mesh(DECK, RenderPath::Deferred), shape.facets());
        generated::fill(graph, deck, &facets, generated::facet_material(resources));
        if graph[node].is_rigid_body() && !facets.0.is_empty() {
            Children(graph, node).set_collider(COLLIDER, deck);
        }
        self.generated = Some(shape);
        self.parts = Parts::of(graph, node, &[DECK, COLLIDER]);
    }

    /// At least as many as it will have.
    pub(crate) fn rough_facets(&self, graph: &Graph, node: Handle<Node>) -> u64 {
        self.shape(graph, node).rough_facets()
    }

    pub(crate) fn mistake(&self, graph: &Graph, node: Handle<Node>) -> Option<Problem> {
        let (what, fix) = if !graph[node].is_rigid_body() {
            (
                "a road that is not a rigid body cannot be stood on",
                "move the Road script to a static rigid body",
            )
        } else if self.shape(graph, node).points.len() < 2 {
            (
                "the road has fewer than two points",
                "give it children named Point 1, Point 2 and so on, apart from each other",
            )
        } else {
            return self.parts.problem(graph, node);
        };
        Some(Problem::new(graph, node, what, fix))
    }

    fn shape(&self, graph: &Graph, node: Handle<Node>) -> RoadShape {
        let children = graph[node].children().iter().map(|&child| &graph[child]);
        let point = |child: &Node| {
            let own = child.local_transform();
            let half_width = *self.width * own.scale().x.abs().clamp(0.05, 20.0) / 2.0;
            Station { at: **own.position(), up: **own.rotation() * Vec3::y(), half_width }
        };
        let mut points: Vec<_> =
            children.filter(|it| it.name().starts_with(POINT)).map(point).collect();
        points.dedup_by(|a, b| (a.at - b.at).norm() < 0.1);
        let colours = [*self.colour, *self.line_colour, *self.side_colour];
        RoadShape { points, sides: *self.sides, thickness: *self.thickness, colours }
    }
}
