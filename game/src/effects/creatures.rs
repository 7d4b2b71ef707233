//! Moves the creatures, which sleep until their part of the level wakes or the player comes near.

use super::with_script;
use crate::{
    scenery::{Creature, Reaction},
    sound::Cue,
};
use fyrox::{
    core::{
        algebra::{Isometry3, Point3, UnitQuaternion},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_level::mesh::{Vec3, ease, math::outward};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// Seconds for which a creature is excited after it wakes, and after the player has gone.
const WAKING_TIME: f32 = 7.0;
const CALMING_TIME: f32 = 1.5;
/// In radians a second.
const TURN_RATE: f32 = 5.0;
/// Of what turns, in radians a second.
const SPIN_RATE: f32 = 0.9;
/// Of a flight, in metres.
const FLIGHT_RADIUS: f32 = 4.5;
const FLIGHT_HEIGHT: f32 = 5.5;
/// The clock starts again after this many seconds, before it loses its precision.
const CLOCK_PERIOD: f32 = 200.0 * TAU;

pub(super) struct Creatures(Vec<CreatureState>);

struct CreatureState {
    node: Handle<Node>,
    reaction: Reaction,
    range: f32,
    /// As the designer left it.
    home: Isometry3<f32>,
    scale: Vec3,
    clock: f32,
    /// From the home's +Z, in radians.
    heading: f32,
    /// `None` before the first tick.
    was_awake: Option<bool>,
    excited_for: f32,
    /// Each goes smoothly between 0 and 1.
    excitement: f32,
    alertness: f32,
}

impl Creatures {
    pub fn of(graph: &Graph) -> Self {
        let movable =
            with_script::<Creature>(graph).filter(|(node, _)| Creature::can_move(graph, *node));
        let state = |(node, script): (Handle<Node>, Creature)| {
            let own = graph[node].local_transform();
            CreatureState {
                node,
                reaction: *script.reaction,
                range: *script.range,
                home: Isometry3::from_parts((**own.position()).into(), **own.rotation()),
                scale: **own.scale(),
                // No two keep time with each other.
                clock: if *script.reaction == Reaction::Turn {
                    0.0
                } else {
                    node.index() as f32 * 2.4 % TAU
                },
                heading: 0.0,
                was_awake: None,
                excited_for: 0.0,
                excitement: 0.0,
                alertness: 0.0,
            }
        };
        Self(movable.map(state).collect())
    }

    /// Returns the call of a creature that has just noticed the player.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        player: Vec3,
        is_awake: impl Fn(Vec3) -> bool,
        dt: f32,
    ) -> Option<(Cue, f32)> {
        let mut call = None;
        for creature in &mut self.0 {
            let Ok(node) = graph.try_get_node(creature.node) else { continue };
            let home = graph[node.parent()].global_transform() * creature.home.to_homogeneous();
            let (place, to_home) = (home.column(3).xyz(), home.try_inverse().unwrap_or_default());
            let is_near = (player - place).norm() < creature.range;
            if is_near && creature.excited_for == 0.0 {
                call = creature.call().or(call);
            }
            let player = to_home.transform_point(&Point3::from(player)).coords;
            if creature.advance(is_near.then_some(player), is_awake(place), dt) {
                let (offset, height) = creature.pose();
                let pose = creature.home * offset;
                let own = graph[creature.node].local_transform_mut();
                own.set_position(pose.translation.vector).set_rotation(pose.rotation);
                own.set_scale(creature.scale.component_mul(&Vec3::new(1.0, height, 1.0)));
            }
        }
        call.map(|cue| (cue, 1.0))
    }
}

impl CreatureState {
    fn call(&self) -> Option<Cue> {
        match self.reaction {
            Reaction::Hop => Some(Cue::Squeak),
            Reaction::Fly => Some(Cue::Flutter),
            _ => None,
        }
    }

    /// `player` is on the home's axes, if they are near. Returns whether the creature has moved.
    fn advance(&mut self, player: Option<Vec3>, is_awake: bool, dt: f32) -> bool {
        if self.reaction == Reaction::Turn {
            self.alertness = (self.alertness + if is_awake { dt / 2.0 } else { 0.0 }).min(1.0);
            self.clock = (self.clock + SPIN_RATE * self.alertness * dt) % TAU;
            return is_awake;
        }
        let is_awake = is_awake || self.reaction == Reaction::Hover;
        let was_awake = self.was_awake.replace(is_awake);
        let has_woken = was_awake == Some(false) && is_awake;
        self.excited_for = (self.excited_for - dt)
            .max(if has_woken { WAKING_TIME } else { 0.0 })
            .max(player.map_or(0.0, |_| CALMING_TIME));
        let is_excited = self.excited_for > 0.0;
        let was_moving = self.alertness + self.excitement > 0.0;
        let toward = |now: f32, is_up: bool, seconds: f32| {
            (now + if is_up { dt } else { -dt } / seconds).clamp(0.0, 1.0)
        };
        let rousing_time = if self.reaction == Reaction::Fly { 1.6 } else { 0.3 };
        self.excitement = toward(self.excitement, is_excited, rousing_time);
        self.alertness = toward(self.alertness, is_awake || is_excited, 0.4);
        self.clock = (self.clock + dt) % CLOCK_PERIOD;

        let wanted = match player {
            _ if self.reaction == Reaction::Fly && is_excited => self.clock + FRAC_PI_2,
            Some(player) => player.x.portable_atan2(player.z),
            None => 0.6 * self.alertness * (0.5 * self.clock).portable_sin(),
        };
        let turn = (wanted - self.heading + PI).rem_euclid(TAU) - PI;
        self.heading += turn.clamp(-TURN_RATE * dt, TURN_RATE * dt);
        was_moving || self.alertness > 0.0 || was_awake.is_none()
    }

    /// Its pose on the home's axes, and what its height is multiplied by.
    fn pose(&self) -> (Isometry3<f32>, f32) {
        let (wave, excitement) =
            (|rate: f32| (rate * self.clock).portable_sin(), ease(0.0, 1.0, self.excitement));
        let (offset, stretch) = match self.reaction {
            Reaction::Turn => return (Isometry3::rotation(Vec3::z() * self.clock), 1.0),
            Reaction::Hover => (Vec3::y() * 0.12 * wave(2.0), 0.03 * excitement * wave(7.0)),
            Reaction::Fly => {
                let circling =
                    outward(self.clock, FLIGHT_RADIUS) + Vec3::y() * (FLIGHT_HEIGHT + wave(1.5));
                (circling * excitement, 0.35 * excitement * wave(22.0))
            }
            _ => {
                let hop = wave(6.0).abs();
                (Vec3::y() * 0.55 * excitement * hop, 0.25 * excitement * (hop - 0.6))
            }
        };
        let turn = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), self.heading);
        (Isometry3::from_parts(offset.into(), turn), 0.6 + 0.4 * self.alertness + stretch)
    }
}
