//! The top corners: what has been found, and the clock.

use super::MARGIN;
use crate::{
    state::State,
    ui::{
        Reading, Tally,
        canvas::{Area, Canvas, at, regular},
        icons::gem,
        text::Type,
        theme::{BEACON, BODY, CREAM, GOAL, PLATE, SMALL, STARDUST, WHITE, faded},
        words,
    },
};

const HEIGHT: f32 = 40.0;
const STEP: f32 = 22.0;
/// A longer count is shown as a number.
const MOST_PIPS: usize = 8;

pub fn draw_finds(canvas: &mut Canvas, state: &State, tally: &Tally) {
    let (y, mut left) = (MARGIN + HEIGHT / 2.0, MARGIN);
    let mut plate = |canvas: &mut Canvas, width: f32| {
        canvas.plate(Area::new(left, MARGIN, width + 24.0, HEIGHT), HEIGHT / 2.0, PLATE);
        let first = left + 12.0 + STEP / 2.0;
        left += width + 32.0;
        move |index: usize| at(first + STEP * index as f32, y)
    };
    if tally.beacons > MOST_PIPS {
        let count = format!("{} / {}", tally.lit, tally.beacons);
        let pip = plate(canvas, STEP + 8.0 + canvas.width(&count, BODY));
        canvas.polygon(&gem(pip(0), 11.0), BEACON);
        canvas.text(&count, pip(1) - at(6.0, 0.0), BODY);
    } else if tally.beacons > 0 {
        let pip = plate(canvas, STEP * (tally.beacons + 1) as f32 + 2.0);
        for index in 0..tally.beacons {
            match index < tally.lit {
                true => canvas.polygon(&gem(pip(index), 12.0), BEACON),
                false => canvas.outline(&gem(pip(index), 10.0), 1.5, faded(WHITE, 0.6)),
            }
        }
        let (width, colour) =
            if tally.lit == tally.beacons { (3.5, GOAL) } else { (1.5, faded(WHITE, 0.6)) };
        let goal = pip(tally.beacons) + at(2.0, 0.0);
        canvas.outline(&regular(goal, 7.5, 24, 0.0), width, colour);
    }

    if tally.stardust.len() > MOST_PIPS {
        let count = format!("{} / {}", tally.collected(), tally.stardust.len());
        let pip = plate(canvas, STEP + 8.0 + canvas.width(&count, BODY));
        canvas.stardust(pip(0), 11.0, STARDUST);
        canvas.text(&count, pip(1) - at(6.0, 0.0), BODY);
    } else if !tally.stardust.is_empty() {
        let pip = plate(canvas, STEP * tally.stardust.len() as f32);
        let earlier = state.played().map(|level| &state.progress.level(&level.key).stardust);
        for (index, &is_collected) in tally.stardust.iter().enumerate() {
            let (radius, colour) = match earlier.is_some_and(|it| it.contains(&(index as u32))) {
                _ if is_collected => (11.5, STARDUST),
                true => (8.0, faded(STARDUST, 0.65)),
                false => (8.0, faded(WHITE, 0.35)),
            };
            canvas.stardust(pip(index), radius, colour);
        }
    }
}

pub fn draw_clock(canvas: &mut Canvas, state: &State, reading: &Reading) {
    const DIGITS: Type = Type::new(23.0, CREAM);
    let (y, mut right) = (MARGIN + HEIGHT / 2.0, canvas.size.x - MARGIN);
    let mut plate = |canvas: &mut Canvas, width: f32| {
        let left = right - width - 32.0;
        canvas.plate(Area::new(left, MARGIN, width + 32.0, HEIGHT), HEIGHT / 2.0, PLATE);
        right = left - 8.0;
        at(left + 16.0, y)
    };
    if state.settings.timer {
        let time = words::time(reading.ticks);
        // Measured in noughts, so that the plate holds still.
        let steady = time.replace(|letter: char| letter.is_ascii_digit(), "0");
        let start = plate(canvas, canvas.width(&steady, DIGITS));
        canvas.text(&time, start, DIGITS);
        if let Some(par) = state.level().and_then(|level| level.par)
            && let Some(medal) = par.medal(reading.ticks)
        {
            // The comet is for those who look for it, and would only hurry the others.
            let medal = medal.min(crate::campaign::Medal::Gold);
            let limit = words::round_time(par.limit(medal));
            let start = plate(canvas, 26.0 + canvas.width(&limit, SMALL));
            canvas.medal(start + at(7.0, 0.0), 12.0, medal, true);
            canvas.text(&limit, start + at(26.0, 0.0), SMALL.coloured(WHITE));
        }
    }
    if reading.is_assisted {
        let start = plate(canvas, canvas.width("Assisted", SMALL));
        canvas.text("Assisted", start, SMALL.coloured(WHITE));
    }
}
