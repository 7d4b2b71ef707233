//! Throwing a character from a pad.

mod flight;

pub use self::flight::Throw;

use self::flight::Flight;
use crate::{
    Level,
    gravity::{Fields, GravitySource},
    math::{Travel, Vec3},
    movers::{Moment, Mount},
    pads::Aim,
    state::CharacterState,
};

/// Throws a character from a pad that travels as given. The fields must be at `moment`.
pub fn throw(
    level: &Level,
    character: &mut CharacterState,
    (aim, travel): (Aim, Travel),
    fields: &Fields,
    moment: Moment,
) -> Throw {
    let throw = match aim {
        Aim::Along(velocity) => {
            let own = travel.shift(travel.from.translation) / moment.clock.dt;
            Throw { velocity: travel.to.rotation * velocity + own, miss: 0.0 }
        }
        Aim::At { target, seconds } => aim_at(level, character, target, seconds, fields, moment),
    };
    if throw.velocity.is_finite() {
        character.motor.launch(throw.velocity, matches!(aim, Aim::At { .. }));
    }
    throw
}

/// The throw that brings a character's feet to `target` in `seconds`.
fn aim_at(
    level: &Level,
    CharacterState { motor, settings, .. }: &CharacterState,
    target: Mount,
    seconds: f32,
    fields: &Fields,
    moment: Moment,
) -> Throw {
    let clock = moment.clock;
    let ticks = (seconds / clock.dt).round().max(1.0) as usize;
    let after = |ticks: usize| moment.at(clock.tick + ticks as u64);
    let (fields, new_id) = &fields.renumbered();
    let mut coming: Vec<Fields> = Vec::new();
    for tick in (1..=ticks).filter(|_| !level.carried_fields.is_empty()) {
        let mut next = coming.last().unwrap_or(fields).clone();
        for (&id, &mount) in &level.carried_fields {
            next.advance(new_id(id), level.movers.place(mount, after(tick)));
        }
        coming.push(next);
    }
    let gravity_source = match settings.gravity_source {
        GravitySource::Only(id) => GravitySource::Only(new_id(id)),
        any => any,
    };
    let feet = level.movers.place(target, after(ticks)).translation;
    // The feet may be on the very edge of a field, so up is taken again a little higher.
    let up_at = |at: Vec3| coming.last().unwrap_or(fields).sample(at, gravity_source, None).up();
    let up = up_at(feet).unwrap_or(motor.up());
    let centre = feet + up_at(feet + up * 0.1).unwrap_or(up) * settings.half_height();
    let fields: Vec<_> = [fields].into_iter().chain(&coming).collect();
    let start = motor.pose().translation;
    Flight { start, gravity_source, fields: &fields, ticks, dt: clock.dt }.aim(centre, motor.up())
}
