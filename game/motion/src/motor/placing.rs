//! Changing where a character is, or how tall, between ticks.

use super::{Motor, Report, Settings, mode::Mode, step::Step, walk::Walk};
use crate::{
    Command, World,
    math::{Pose, Vec3},
    solids::{BodyType, Hit, Nearby, Piece, SKIN},
};

/// A character that is put this near above ground stands on it.
const STANDING_GAP: f32 = 0.05;
/// A path that goes further than this in a tick has a teleport in it.
const LONGEST_STRIDE: f32 = 5.0;

impl Motor {
    /// Puts the capsule's centre at `pose` with `velocity`, forgetting whatever it touched.
    pub fn teleport(&mut self, pose: Pose, velocity: Vec3) {
        *self = Self { jump: self.jump.keys_only(), ..Self::new(pose, velocity) };
    }

    /// Puts the capsule's centre at `pose`, at rest in the field there, and on any ground that is at
    /// its feet. `dt` is the length of the last tick.
    pub fn place(
        &mut self,
        settings: &Settings,
        pose: Pose,
        world: &World,
        nearby: &mut Nearby,
        dt: f32,
    ) {
        let gravity = world.fields.sample(pose.translation, settings.gravity_source, None);
        // At rest on a travelling planet means moving with it.
        let velocity = world.fields.shift(gravity.field) / dt.max(f32::MIN_POSITIVE);
        self.teleport(pose, velocity);
        (self.gravity, self.field_velocity) = (Some(gravity), velocity);
        self.up = gravity.up().unwrap_or(self.up);

        let mut step = Step::between_ticks(self, settings, world, nearby);
        step.gather(0.0);
        let touches = step.nearby.touching(step.capsule(), STANDING_GAP);
        let ground = (touches.map(|(piece, touch)| Hit { share: 0.0, touch, piece }))
            .find(|hit| step.is_walkable(hit.touch.normal))
            .map(|hit| step.contact(&hit));
        if let Some(ground) = ground.filter(|_| gravity.up().is_some()) {
            self.mode = Mode::Walk(Walk::on(ground));
        }
    }

    /// Spends a tick going to the pose `to`, whatever is in the way. The command only tilts the view.
    pub fn retrace(
        &mut self,
        settings: &Settings,
        (command, to): (Command, Pose),
        world: &World,
        nearby: &mut Nearby,
        dt: f32,
    ) -> Report {
        let (start, moved) = (self.feet(settings), to.translation - self.centre);
        let pitch = self.pitch + command.look_up.radians();
        self.place(settings, to, world, nearby, dt);
        self.pitch = pitch.clamp(-settings.pitch_limit, settings.pitch_limit);
        if moved.length() > LONGEST_STRIDE {
            return Report { start: self.feet(settings), ..Report::default() };
        }
        self.momentum = moved / dt;
        Report { start, ..Report::default() }
    }

    /// Sets how far the character looks up, in radians.
    pub fn set_pitch(&mut self, pitch: f32) {
        self.pitch = pitch;
    }

    /// How much taller the capsule has room to be, up to `wanted`. Dynamic bodies will make way.
    pub fn headroom(
        &self,
        settings: &Settings,
        wanted: f32,
        world: &World,
        nearby: &mut Nearby,
    ) -> f32 {
        let (mut motor, reach) = (self.clone(), wanted + SKIN);
        let mut step = Step::between_ticks(&mut motor, settings, world, nearby);
        step.gather(reach);
        let is_solid = |piece: &Piece| piece.body_type != BodyType::Dynamic;
        let [above, below] = [reach, -reach].map(|along| {
            let hit = step.nearby.sweep_among(step.capsule(), self.axis() * along, 0.0, is_solid);
            hit.map_or(reach, |hit| hit.share * reach)
        });
        (above + below - SKIN).clamp(0.0, wanted)
    }
}
