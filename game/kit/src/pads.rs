//! Launch pads.

use crate::{CharacterEvent, LaunchPad, nodes, rails::Anchor, stage::Stage};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    launch::{self, Aim, Outlook},
    math::{Travel, Vec3},
};

/// A throw that would miss its target by more than this is reported.
const WIDE: f32 = 0.5;

pub(crate) struct Pad {
    script: LaunchPad,
    anchor: Anchor,
    travel: Travel,
}

impl Stage {
    pub(crate) fn sync_pad(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let Some(script) = nodes::script::<LaunchPad>(graph, node) else {
            self.pads.remove(node);
            return;
        };
        if script.target.is_some() {
            self.problems.alive(graph, node, "LaunchPad.target", *script.target);
        } else if script.direction.norm() == 0.0 {
            self.problems.report(
                graph,
                node,
                "LaunchPad.direction is zero",
                "point it somewhere, or assign a target",
            );
        }
        let old = self.pads.get(node);
        let anchor = self.anchor(graph, node, old.map(|old| old.anchor));
        if old.is_none_or(|old| (&old.script, old.anchor) != (script, anchor))
            && let Some(script) = self.problems.checked(graph, node)
        {
            let travel = Travel::still(self.anchored_pose(graph, node, anchor));
            self.pads.insert(node, Pad { script, anchor, travel });
        }
    }

    /// Throws the characters that have come to a pad in this tick.
    pub(crate) fn work_pads(&mut self, graph: &Graph, dt: f32) {
        for place in 0..self.pads.len() {
            let node = self.pads.node_at(place);
            let travel = self
                .pads
                .get(node)
                .map(|p| self.anchored_travel(graph, node, p.anchor, p.travel.to));
            if let Some((pad, travel)) = self.pads.get_mut(node).zip(travel) {
                pad.travel = travel;
            }
        }
        for place in 0..self.characters.len() {
            let node = self.characters.node_at(place);
            let Some(actor) = self.characters.get(node) else { continue };
            let (from, to) = (actor.last_feet, actor.motor.feet(&actor.settings));
            let is_met = |pad: &Pad| pad.trigger(Aim::Along(Vec3::ZERO)).is_met(from, to);
            let met = self.pads.iter().find(|(_, pad)| is_met(pad)).map(|(pad, _)| pad);
            let due = met.filter(|_| launch::is_due(actor.pad, met, &actor.motor));
            let due =
                due.and_then(|node| Some((node, self.pad(graph, node)?, self.railed_fields())));
            let Some(actor) = self.characters.get_mut(node) else { continue };
            actor.pad = met;
            let Some((node, pad, railed_fields)) = due else { continue };
            let (fields, rails, time) = (&self.world.fields, &self.movers.rails, self.time);
            let outlook = Outlook { fields, railed_fields: &railed_fields, rails, time, dt };
            let miss = pad.throw(&mut actor.motor, &actor.settings, &outlook).miss;
            actor.events.push(CharacterEvent::Launched { pad: node });
            if miss.is_nan() || miss > WIDE {
                let what = "LaunchPad finds no throw that reaches its target";
                self.problems.report(graph, node, what, "change `flight_time`, or move the target");
            }
        }
    }

    /// The pad on a node as the motor sees it, aimed at where its target now is.
    pub(crate) fn pad(&self, graph: &Graph, node: Handle<Node>) -> Option<launch::Pad> {
        let pad @ Pad { script, .. } = self.pads.get(node)?;
        Some(pad.trigger(match nodes::is_enabled(graph, *script.target) {
            true => {
                Aim::At { target: self.mount(graph, *script.target), seconds: *script.flight_time }
            }
            false => Aim::Along(Vec3::from(*script.direction).normalize_or_zero() * *script.speed),
        }))
    }
}

impl Pad {
    fn trigger(&self, aim: Aim) -> launch::Pad {
        launch::Pad { travel: self.travel, radius: *self.script.radius, aim }
    }
}
