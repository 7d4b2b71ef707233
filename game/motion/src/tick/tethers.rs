//! The tick's step for tethers: which anchor each character aims at, takes and lets go of.

use super::{Host, Input, Parts};
use crate::{
    Command,
    anchors::{Anchor, AnchorId},
    math::{Vec3, angle_between},
    motor::{Event, Rope, Tether},
};

/// How far from the line of sight an anchor may be, in degrees, with a mouse and with a gamepad.
const AIM: f32 = 15.0;
const WIDE_AIM: f32 = 25.0;
/// A press still takes an anchor that left the line of sight this many seconds ago.
const LATE_PRESS: f32 = 0.15;
/// The rope lets go this near to its anchor.
const SHORTEST_ROPE: f32 = 1.5;
/// It lets go after a solid has been in its way for this many seconds.
const LONGEST_HIDDEN: f32 = 0.3;
/// Or when a solid holds the character this far beyond its length.
const MAX_STRETCH: f32 = 0.5;
/// Less slack than this is rounding error, and is not taken up.
const LEAST_SLACK: f32 = 1e-3;
/// A solid that is this near to an anchor does not hide it, since it may be fixed to that solid.
const MOUNTING_DEPTH: f32 = 0.4;

/// An anchor that exists, and where it is as the current tick begins and ends.
struct Placed {
    anchor: Anchor,
    from: Vec3,
    to: Vec3,
}

/// Runs just before a character moves.
pub(super) fn update(host: &mut impl Host, character: usize, input: Input) -> Option<Event> {
    let state = &host.parts().state.characters[character];
    let old = *state.motor.tether();
    let new = match input {
        Input::Full(command) if state.settings.can_tether => next(host, character, old, command),
        _ if old == Tether::default() => return None,
        _ => Tether::default(),
    };
    host.parts().state.characters[character].motor.set_tether(new);
    match (old.rope, new.rope) {
        (None, Some(rope)) => Some(Event::Tethered(rope.anchor)),
        (Some(rope), None) => Some(Event::Untethered(rope.anchor)),
        _ => None,
    }
}

fn next(host: &mut impl Host, character: usize, old: Tether, command: Command) -> Tether {
    if command.tether && old.is_spent {
        let rope = old.rope.and_then(|rope| hold(host, character, rope));
        return Tether { rope, aimed: None, is_spent: true };
    }
    let dt = host.parts().state.clock.dt;
    let late = old.aimed.map(|(anchor, age)| (anchor, age + dt)).filter(|it| it.1 <= LATE_PRESS);
    let aimed = aim(host, character, command).map(|anchor| (anchor, 0.0)).or(late);
    let taken = aimed
        .filter(|_| command.tether)
        .and_then(|(anchor, _)| hold(host, character, Rope::slack(anchor)));
    Tether { rope: taken, aimed: aimed.filter(|_| taken.is_none()), is_spent: taken.is_some() }
}

/// The rope for this tick, unless it lets go.
fn hold(host: &mut impl Host, character: usize, rope: Rope) -> Option<Rope> {
    let place = host.parts().level.find_anchor(rope.anchor)?;
    let placed = placed(host, place)?;
    let Parts { state, .. } = host.parts();
    let (centre, dt) = (state.characters[character].motor.pose().translation, state.clock.dt);
    let distance = centre.distance(placed.from);
    let hidden = if is_hidden(host, character, centre, &placed) { rope.hidden + dt } else { 0.0 };
    let holds = (SHORTEST_ROPE..rope.length + MAX_STRETCH).contains(&distance);
    let Placed { anchor: Anchor { pull, top_speed, .. }, from, to } = placed;
    let length = rope.length.min(distance + LEAST_SLACK);
    (holds && hidden <= LONGEST_HIDDEN).then_some(Rope {
        from,
        to,
        length,
        pull,
        top_speed,
        hidden,
        ..rope
    })
}

/// The anchor in range and in plain sight that is nearest to the line of sight.
fn aim(host: &mut impl Host, character: usize, command: Command) -> Option<AnchorId> {
    let Parts { level, state, .. } = host.parts();
    let (count, own) = (level.anchors.len(), &state.characters[character]);
    let (centre, (eye, ahead)) =
        (own.motor.pose().translation, own.motor.line_of_sight(&own.settings, command));
    let (mut best, mut least) = (None, if command.wide_aim { WIDE_AIM } else { AIM }.to_radians());
    for place in 0..count {
        let Some(placed) = placed(host, place) else { continue };
        if !(SHORTEST_ROPE..=placed.anchor.range).contains(&centre.distance(placed.from)) {
            continue;
        }
        let angle = angle_between(ahead, placed.from - eye);
        if angle <= least && !is_hidden(host, character, eye, &placed) {
            (best, least) = (Some(placed.anchor.id), angle);
        }
    }
    best
}

fn placed(host: &mut impl Host, place: usize) -> Option<Placed> {
    let Parts { level, world, .. } = host.parts();
    let anchor = Some(level.anchors[place]).filter(|it| world.solids.is_present(it.presence))?;
    let travel = host.anchor_travel(anchor.id).unwrap_or_else(|| {
        let Parts { level, state, .. } = host.parts();
        level.travel(anchor.mount, state.now())
    });
    Some(Placed { anchor, from: travel.from.translation, to: travel.to.translation })
}

fn is_hidden(host: &mut impl Host, character: usize, from: Vec3, placed: &Placed) -> bool {
    let Parts { state, world, .. } = host.parts();
    let (way, distance) = (placed.to - from).normalize_and_length();
    let filter = state.characters[character].settings.filter;
    let hit = world.solids.cast_ray(from, way, (distance - MOUNTING_DEPTH).max(0.0), filter);
    hit.is_some_and(|hit| Some(hit.part.solid) != placed.anchor.solid)
}
