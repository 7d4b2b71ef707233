//! The tick's steps for switches, power and crumbling ground.

use super::{Host, Parts};
use crate::{
    math::{Pose, Travel, Vec3},
    motor::Event,
    power::{Mode, Switch, Touches},
    solids::{BodyType, Solid, SolidId},
    volume::{Sweep, Volume},
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    query,
    shape::Cuboid,
};

/// A dynamic body's path through a tick is tested at up to this many places.
const MAX_BODY_STEPS: f32 = 16.0;

pub(super) fn advance_power(Parts { level, state, world, .. }: Parts, dt: f32) {
    state.power.advance(&level.wiring, state.clock.time, dt);
    world.follow_power(&level.wiring, &state.power);
}

/// A solid that has appeared round a character is not solid to it until it has left.
pub(super) fn pass_through_new_solids(Parts { level, state, world, .. }: Parts) {
    for (removable, presence) in level.wiring.removables.iter().zip(&mut state.power.removables) {
        if std::mem::take(&mut presence.is_new) {
            for character in &mut state.characters {
                character.motor.pass_through(&character.settings, &world.solids, removable.id);
            }
        }
    }
}

pub(super) fn crumble_ground(Parts { level, state, world, .. }: Parts) {
    let wiring = &level.wiring;
    if wiring.crumbles.is_empty() {
        return;
    }
    let grounds = state.characters.iter().filter_map(|character| character.motor.ground());
    for part in grounds.filter_map(|ground| world.solids.part(ground.part)) {
        for place in wiring.removables_over(part.presence).filter_map(|it| it.crumble) {
            state.power.crumbles[place].stand_on(&wiring.crumbles[place]);
        }
    }
}

pub(super) fn touch_switches(host: &mut impl Host) {
    for place in 0..host.parts().level.wiring.switches.len() {
        let Parts { level, world, .. } = host.parts();
        let switch = level.wiring.switches[place];
        let is_present = world.solids.is_present(switch.presence);
        let travel = is_present.then(|| {
            host.switch_travel(switch.id).unwrap_or_else(|| {
                let Parts { level, state, .. } = host.parts();
                level.travel(switch.mount, state.now())
            })
        });
        let mut touches = Touches::default();
        for character in 0..host.parts().state.characters.len() {
            add_character(host, character, (&switch, travel), &mut touches);
        }
        if let (Mode::Plate { .. }, Some(travel)) = (switch.mode, travel) {
            touches.mass += mass_of_bodies(host, switch.volume, travel);
        }
        let state = host.parts().state;
        state.power.switches[place].react(switch.mode, touches, state.clock.dt);
    }
}

/// Counts a character if it touches the switch, and tells it when it enters or leaves.
#[inline]
fn add_character(
    host: &mut impl Host,
    index: usize,
    (switch, travel): (&Switch, Option<Travel>),
    touches: &mut Touches,
) {
    let start = host.report(index).start;
    let character = &mut host.parts().state.characters[index];
    let settings = &character.settings;
    let (to, height) = character.motor.body(settings);
    let is_touching = travel.is_some_and(|at| {
        let moved = character.feet() - start;
        let reach = switch.volume.reach() + settings.height + moved.abs().element_sum();
        let is_far = at.is_still() && at.to.translation.distance(to.translation) > reach;
        let (from, radius) = (to.append_translation(-moved), settings.radius);
        !is_far && switch.volume.is_touched(at, &Sweep { from, to, radius, height })
    });
    let was_touching = character.switches.contains(&switch.id);
    if is_touching {
        touches.characters += 1;
        touches.new_characters += u32::from(!was_touching);
        touches.mass += settings.mass;
    }
    if is_touching && !was_touching {
        character.switches.push(switch.id);
        host.report(index).events.push(Event::EnteredSwitch(switch.id));
    } else if was_touching && !is_touching {
        character.switches.retain(|id| *id != switch.id);
        host.report(index).events.push(Event::LeftSwitch(switch.id));
    }
}

/// The mass of the dynamic bodies that touch a volume.
fn mass_of_bodies(host: &mut impl Host, volume: Volume, at: Travel) -> f32 {
    let region = Aabb::from_points([at.from.translation, at.to.translation]);
    let (region, solids) = (region.loosened(volume.reach()), &host.parts().world.solids);
    let near = solids.near(BodyType::Dynamic, &region);
    let mut touching: Vec<SolidId> =
        near.filter(|(_, body)| is_touched_by(volume, at, body)).map(|(id, _)| id).collect();
    touching.sort_unstable();
    touching.into_iter().filter_map(|id| host.mass(id)).sum()
}

fn is_touched_by(volume: Volume, at: Travel, body: &Solid) -> bool {
    let (from, to) = (at.from.inv_mul(&body.travel.from), at.to.inv_mul(&body.travel.to));
    let steps = from.translation.distance(to.translation) / body.radius().max(0.01);
    let steps = steps.ceil().clamp(1.0, MAX_BODY_STEPS);
    (1..=steps as u32).any(|step| {
        let place = from.translation.lerp(to.translation, step as f32 / steps);
        body.parts().iter().any(|part| {
            let pose = Pose::from_parts(place, to.rotation) * part.pose;
            match volume {
                Volume::Box { size } => {
                    let cuboid = Cuboid::new(size / 2.0);
                    query::intersection_test(&Pose::IDENTITY, &cuboid, &pose, &*part.shape)
                        .unwrap_or(false)
                }
                _ => part.shape.distance_to_point(&pose, Vec3::ZERO, true) <= volume.reach(),
            }
        })
    })
}
