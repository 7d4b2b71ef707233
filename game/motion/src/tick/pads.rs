//! The tick's step for pads.

use super::{Host, Parts};
use crate::{launch, math::Travel, motor::Event, movers::Moment, pads::Pad};
use std::mem;

/// A pad throws a character that has just come to it, or that stands on the ground at it.
pub(super) fn throw_from_pads(host: &mut impl Host) {
    for index in 0..host.parts().state.characters.len() {
        let touched = first_touched_pad(host, index);
        let character = &mut host.parts().state.characters[index];
        let before = mem::replace(&mut character.pad, touched.map(|(pad, _)| pad.id));
        let is_due = before != character.pad || character.motor.ground().is_some();
        if let Some((pad, travel)) = touched.filter(|_| is_due) {
            let aim = host.pad_aim(pad.id).unwrap_or(pad.aim);
            let Parts { level, state, world, .. } = host.parts();
            let moment = Moment { clock: state.clock, mover_clocks: &state.power.mover_clocks };
            let character = &mut state.characters[index];
            let throw = launch::throw(level, character, (aim, travel), &world.fields, moment);
            host.report(index).events.push(Event::Launched { pad: pad.id, miss: throw.miss });
        }
    }
}

fn first_touched_pad(host: &mut impl Host, character: usize) -> Option<(Pad, Travel)> {
    let from = host.report(character).start;
    let Parts { level, state, .. } = host.parts();
    let (count, to) = (level.pads.len(), state.characters[character].feet());
    (0..count).find_map(|index| {
        let Parts { level, world, .. } = host.parts();
        let pad = Some(level.pads[index]).filter(|pad| world.solids.is_present(pad.presence))?;
        let travel = host.pad_travel(pad.id).unwrap_or_else(|| {
            let Parts { level, state, .. } = host.parts();
            level.travel(pad.mount, state.now())
        });
        pad.is_touched(travel, from, to).then_some((pad, travel))
    })
}
