//! Launch pads.

use crate::{CharacterEvent, LaunchPad, nodes, rails::Anchor, stage::Stage};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    Motor,
    launch::Flight,
    math::{Travel, Vec3},
    motor::Settings,
};

/// A throw that would miss its target by more than this is reported.
const WIDE: f32 = 0.5;

pub(crate) struct Pad {
    script: LaunchPad,
    anchor: Anchor,
    travel: Travel,
}

impl Pad {
    /// Whether feet that went from `from` to `to` during the tick came near, at any speed.
    fn is_met(&self, from: Vec3, to: Vec3) -> bool {
        let (from, to) = (from - self.travel.from.translation, to - self.travel.to.translation);
        let along = (-from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, along.clamp(0.0, 1.0)).length() <= *self.script.radius
    }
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
            let travel = Travel::still(self.anchored_pose(graph, node, anchor, 0.0));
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
            let Some(actor) = self.characters.get_mut(node) else {
                continue;
            };
            let (from, to) = (actor.last_feet, actor.motor.feet(&actor.settings));
            let met = self.pads.iter().find(|(_, pad)| pad.is_met(from, to)).map(|(pad, _)| pad);
            // A pad lets go of what it has thrown before it throws it again.
            let is_leaving =
                std::mem::replace(&mut actor.pad, met) == met && actor.motor.ground().is_none();
            let Some(pad) = met.filter(|_| !is_leaving) else {
                continue;
            };
            let (motor, settings) = (actor.motor.clone(), actor.settings);
            let throw = self.throw(graph, pad, (&motor, &settings), dt);
            if let Some((actor, (velocity, is_guided))) = self.characters.get_mut(node).zip(throw) {
                actor.motor.launch(velocity, is_guided);
                actor.events.push(CharacterEvent::Launched { pad });
            }
        }
    }

    /// The velocity that a pad gives, and whether it is aimed at a target.
    fn throw(
        &mut self,
        graph: &Graph,
        node: Handle<Node>,
        (motor, settings): (&Motor, &Settings),
        dt: f32,
    ) -> Option<(Vec3, bool)> {
        let Pad { script, travel, .. } = self.pads.get(node)?;
        let target = *script.target;
        if !nodes::is_enabled(graph, target) {
            let direction = travel.to.rotation * Vec3::from(*script.direction).try_normalize()?;
            return Some((
                direction * *script.speed + travel.shift(travel.from.translation) / dt,
                false,
            ));
        }
        let ticks = (*script.flight_time / dt).round().max(1.0) as usize;
        let coming = self.coming_fields(graph, ticks, dt);
        let fields: Vec<_> = [&self.world.fields].into_iter().chain(&coming).collect();
        let anchor = self.anchor(graph, target, None);
        let feet = self.anchored_pose(graph, target, anchor, ticks as f32 * dt).translation;
        // The feet may be on the very edge of a field, so up is taken a little way along the last guess.
        let up_at = |at: Vec3| fields[fields.len() - 1].sample(at, settings.attraction, None).up();
        let up = up_at(feet).unwrap_or(motor.up());
        let centre = feet + up_at(feet + up * 0.1).unwrap_or(up) * settings.half_height();
        let (start, attraction) = (motor.pose().translation, settings.attraction);
        let throw =
            Flight { start, attraction, fields: &fields, ticks, dt }.aim(centre, motor.up());
        if throw.miss.is_nan() || throw.miss > WIDE {
            let what = "LaunchPad finds no throw that reaches its target";
            self.problems.report(graph, node, what, "change `flight_time`, or move the target");
        }
        throw.velocity.is_finite().then_some((throw.velocity, true))
    }
}
