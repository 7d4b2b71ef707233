//! Gathering a character's input between two ticks.

use super::{CharacterNode, Characters};
use crate::ViewSettings;
use planetwalk_motion::{
    Angle, Command, World,
    math::{Pose, rotation_vector},
    state::CharacterState,
};

#[derive(Default)]
pub(super) struct PendingInput {
    /// From code.
    command: Option<Command>,
    /// From the player. It is used if there is no `command`.
    keys: Option<Command>,
    /// Where the capsule's centre is to be after the next tick, whatever the motor would do.
    pub retrace: Option<Pose>,
    /// Mouse look that no tick has taken yet: degrees to the left, and up.
    pub look: [f32; 2],
    /// Degrees of the ground's turning that were too few to be undone yet.
    ground_turn: f32,
    /// What the last tick was given, mouse look included.
    last: Command,
}

impl PendingInput {
    /// The next tick's command with mouse look added, and the look alone.
    pub fn take(
        &mut self,
        state: &CharacterState,
        world: &World,
        settings: &ViewSettings,
    ) -> (Command, [Angle; 2]) {
        let sum = |a: Angle, b: Angle| Angle::from_degrees(a.degrees() + b.degrees());
        let command = match (self.command.take(), self.keys.take()) {
            (None, Some(keys)) if !settings.turn_with_platforms => {
                Command { turn: sum(keys.turn, self.counter_turn(state, world)), ..keys }
            }
            (command, keys) => command.or(keys).unwrap_or_default(),
        };
        let [left, up] = self.look.each_mut().map(Angle::take_from);
        self.last =
            Command { turn: sum(command.turn, left), look_up: sum(command.look_up, up), ..command };
        (self.last, [left, up])
    }

    /// The turn that undoes the turn which the ground is about to give.
    fn counter_turn(&mut self, state: &CharacterState, world: &World) -> Angle {
        let ground = state.motor.ground().filter(|_| state.settings.turn_with_platforms);
        if let Some(solid) = ground.and_then(|ground| world.solids.get(ground.part.solid)) {
            let turn = rotation_vector(solid.travel.turn());
            self.ground_turn -= turn.dot(state.motor.up()).to_degrees();
        }
        Angle::take_from(&mut self.ground_turn)
    }
}

impl Characters {
    pub fn is_any_steered_by_mouse(&self) -> bool {
        self.iter().any(|character| character.mouse_scale().is_some())
    }
}

impl CharacterNode {
    pub fn last_command(&self) -> Command {
        self.input.last
    }

    /// Degrees of look for one count of the mouse, if the player's mouse steers this character.
    pub fn mouse_scale(&self) -> Option<f32> {
        self.script.look_speed().filter(|_| self.is_player()).map(|speed| 0.1 * speed)
    }

    pub fn drive(&mut self, command: Command) {
        self.input.command = Some(command);
    }

    pub fn retrace(&mut self, centre: Pose) {
        self.input.retrace = Some(centre);
    }

    /// Gives the player's character the keys for the next tick.
    pub fn offer(&mut self, keys: Command) {
        if self.is_player() {
            self.input.keys.get_or_insert(keys);
        }
    }

    pub fn look(&mut self, state: &CharacterState, left: f32, up: f32) {
        if left.is_finite() && up.is_finite() {
            let (limit, pitch) =
                (state.settings.pitch_limit.to_degrees(), state.motor.pitch().to_degrees());
            let look = &mut self.input.look;
            // Clamped here too, or looking past the limit would have to be undone first.
            *look = [look[0] + left, (look[1] + up).clamp(-limit - pitch, limit - pitch)];
        }
    }

    pub fn look_by_mouse(
        &mut self,
        state: &CharacterState,
        [right, down]: [f32; 2],
        settings: &ViewSettings,
    ) {
        let scale = self.mouse_scale().unwrap_or(0.0) * settings.mouse_sensitivity;
        self.look(state, -right * scale, if settings.invert_look { down } else { -down } * scale);
    }
}
