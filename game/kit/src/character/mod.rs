//! Characters: the motor joined to a Fyrox body.

mod api;
mod body;
mod event;
mod reading;
mod view;

pub(crate) use self::reading::is_on;
pub use self::{
    api::{Character, CharacterMut, Hit, Moved},
    event::CharacterEvent,
};

use self::{body::Plan, reading::Script, view::View};
use crate::{Driver, ViewSettings, stage::Stage};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    Angle, Command, Motor, World,
    math::{Pose, Quat, Vec3, rotation_vector},
    motor::{Report, Settings},
    solids::PartId,
};

/// One running character.
pub(crate) struct Actor {
    pub motor: Motor,
    pub settings: Settings,
    pub events: Vec<CharacterEvent>,
    /// Its feet before the last tick.
    pub last_feet: Vec3,
    /// The pad that its feet are at.
    pub pad: Option<Handle<Node>>,
    /// The colliders that were within its reach in the last tick.
    pub surroundings: Vec<PartId>,
    script: Script,
    /// The capsule's centre on the body's true axes.
    centre: Vec3,
    /// With the rotation that the designer gave it.
    camera: Option<(Handle<Node>, Quat)>,
    /// For the next tick.
    command: Option<Command>,
    /// The player's, for the next tick if there is no `command`.
    keys: Option<Command>,
    /// Degrees of the ground's turning that were too few to be undone yet.
    twisted: f32,
    /// What the last tick was given, mouse look included.
    last_command: Command,
    /// Mouse look that no tick has taken yet: degrees to the left, and up.
    looked: [f32; 2],
    report: Report,
    plan: Plan,
    view: View,
}

impl Actor {
    /// The true pose of the body's node.
    pub fn origin(&self) -> Pose {
        self.motor.pose() * Pose::from_translation(-self.centre)
    }

    pub fn is_player(&self) -> bool {
        self.script.driver() == Driver::Player
    }

    /// Degrees of look for one count of the mouse, if the player's mouse steers it.
    pub fn mouse_scale(&self) -> Option<f32> {
        self.script.look_speed().filter(|_| self.is_player()).map(|speed| 0.1 * speed)
    }

    pub fn look(&mut self, left: f32, up: f32) {
        if left.is_finite() && up.is_finite() {
            // Pushing against the limit must not build up a debt that has to be paid back first.
            let (limit, pitch) =
                (self.settings.pitch_limit.to_degrees(), self.motor.pitch().to_degrees());
            self.looked =
                [self.looked[0] + left, (self.looked[1] + up).clamp(-limit - pitch, limit - pitch)];
        }
    }

    pub fn look_by_mouse(&mut self, [right, down]: [f32; 2], settings: &ViewSettings) {
        let scale = self.mouse_scale().unwrap_or(0.0) * settings.mouse_sensitivity;
        self.look(-right * scale, if settings.invert_look { down } else { -down } * scale);
    }

    /// Gives it the player's keys for the next tick, unless code has given it a command.
    pub fn offer(&mut self, keys: Command) {
        if self.is_player() {
            self.keys.get_or_insert(keys);
        }
    }

    /// The turn that undoes the one which the ground is about to give it.
    fn untwist(&mut self, world: &World) -> Angle {
        let ground = self.motor.ground().filter(|_| self.settings.turn_with_platforms);
        if let Some(solid) = ground.and_then(|ground| world.solids.get(ground.part.solid)) {
            self.twisted -= rotation_vector(solid.travel.turn()).dot(self.motor.up()).to_degrees();
        }
        Angle::take_from(&mut self.twisted)
    }

    /// The next tick's command with mouse look added, and the look alone.
    fn take_command(&mut self, world: &World, settings: &ViewSettings) -> (Command, [Angle; 2]) {
        let sum = |a: Angle, b: Angle| Angle::from_degrees(a.degrees() + b.degrees());
        let command = match (self.command.take(), self.keys.take()) {
            (None, Some(keys)) if !settings.turn_with_platforms => {
                Command { turn: sum(keys.turn, self.untwist(world)), ..keys }
            }
            (command, keys) => command.or(keys).unwrap_or_default(),
        };
        let look = self.looked.each_mut().map(Angle::take_from);
        (
            Command {
                turn: sum(command.turn, look[0]),
                look_up: sum(command.look_up, look[1]),
                ..command
            },
            look,
        )
    }
}

impl Stage {
    /// Advances every character by one tick.
    pub(crate) fn step_characters(&mut self, graph: &mut Graph, dt: f32) {
        for place in 0..self.characters.len() {
            let node = self.characters.node_at(place);
            let Some(actor) = self.characters.get_mut(node) else {
                continue;
            };
            let view = if actor.is_player() { self.view_settings } else { ViewSettings::default() };
            let (command, look) = actor.take_command(&self.world, &view);
            actor.last_command = command;
            actor.last_feet = actor.motor.feet(&actor.settings);
            actor.view.begin_tick(&actor.motor, look);
            let step =
                if actor.script.driver() == Driver::Moves { Motor::idle } else { Motor::step };
            actor.report =
                step(&mut actor.motor, &actor.settings, command, &self.world, &mut self.nearby, dt);
            actor.view.end_tick(&actor.motor, &actor.report, &view, dt);

            actor.events.clear();
            actor
                .events
                .extend(actor.report.events.iter().map(|&event| CharacterEvent::new(graph, event)));
            actor.surroundings.clear();
            actor.surroundings.extend(self.nearby.parts());
            actor.surroundings.sort_unstable();
            actor.surroundings.dedup();
            self.send_body(graph, node);
            self.lean_on_loose_bodies(graph, node);
        }
    }
}
