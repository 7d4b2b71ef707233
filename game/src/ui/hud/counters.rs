//! The top corners: the beacon and stardust counters, and the timer.

use super::*;
use crate::campaign::Medal;

pub const HEIGHT: f32 = 40.0;
const STEP: f32 = 22.0;
/// A longer count is shown as a number.
const MAX_ICONS: usize = 8;

pub fn draw_counts(canvas: &mut Canvas, model: &Model, counts: &Counts) {
    let (y, mut left) = (MARGIN + HEIGHT / 2.0, MARGIN);
    let mut add_box = |canvas: &mut Canvas, width: f32| {
        canvas.pill(Area::new(left, MARGIN, width + 24.0, HEIGHT), SCRIM);
        let first = left + 12.0 + STEP / 2.0;
        left += width + 32.0;
        move |index: usize| at(first + STEP * index as f32, y)
    };
    if counts.beacons > MAX_ICONS {
        let count = format!("{} / {}", counts.lit, counts.beacons);
        let icon = add_box(canvas, STEP + 8.0 + canvas.width(&count, BODY));
        canvas.polygon(&gem(icon(0), 11.0), BEACON);
        canvas.text(&count, icon(1) - at(6.0, 0.0), BODY);
    } else if counts.beacons > 0 {
        let icon = add_box(canvas, STEP * (counts.beacons + 1) as f32 + 2.0);
        for index in 0..counts.beacons {
            match index < counts.lit {
                true => canvas.polygon(&gem(icon(index), 12.0), BEACON),
                false => canvas.outline(&gem(icon(index), 10.0), 1.5, faded(WHITE, 0.6)),
            }
        }
        let (width, colour) =
            if counts.lit == counts.beacons { (3.5, GOAL) } else { (1.5, faded(WHITE, 0.6)) };
        let goal = icon(counts.beacons) + at(2.0, 0.0);
        canvas.outline(&regular(goal, 7.5, 24, 0.0), width, colour);
    }

    if counts.stardust.len() > MAX_ICONS {
        let count = format!("{} / {}", counts.collected(), counts.stardust.len());
        let icon = add_box(canvas, STEP + 8.0 + canvas.width(&count, BODY));
        canvas.stardust(icon(0), 11.0, STARDUST);
        canvas.text(&count, icon(1) - at(6.0, 0.0), BODY);
    } else if !counts.stardust.is_empty() {
        let icon = add_box(canvas, STEP * counts.stardust.len() as f32);
        let mut earlier = model.played().into_iter().flat_map(|level| level.found(&model.progress));
        for (index, &is_collected) in counts.stardust.iter().enumerate() {
            let (radius, colour) = match earlier.next().unwrap_or(false) {
                _ if is_collected => (11.5, STARDUST),
                true => (8.0, faded(STARDUST, 0.65)),
                false => (8.0, faded(WHITE, 0.35)),
            };
            canvas.stardust(icon(index), radius, colour);
        }
    }
}

pub fn draw_timer(canvas: &mut Canvas, model: &Model, status: &RunStatus) {
    const DIGITS: TextStyle = TextStyle::new(23.0, CREAM);
    let (y, mut right) = (MARGIN + HEIGHT / 2.0, canvas.size.x - MARGIN);
    let mut add_box = |canvas: &mut Canvas, width: f32| {
        let left = right - width - 32.0;
        canvas.pill(Area::new(left, MARGIN, width + 32.0, HEIGHT), SCRIM);
        right = left - 8.0;
        at(left + 16.0, y)
    };
    if let Some(run) = model.full_run.filter(|it| !it.is_finished && model.played().is_some()) {
        let time = format::time(run.ticks + if status.is_finished { 0 } else { status.ticks });
        let steady = time.replace(|letter: char| letter.is_ascii_digit(), "0");
        let start = add_box(canvas, canvas.width(&steady, DIGITS));
        canvas.text(&time, start, DIGITS.coloured(STARDUST));
    } else if model.settings.timer {
        let time = format::time(status.ticks);
        // Measured in zeros, so that the background keeps its width.
        let steady = time.replace(|letter: char| letter.is_ascii_digit(), "0");
        let start = add_box(canvas, canvas.width(&steady, DIGITS));
        canvas.text(&time, start, DIGITS);
        if let Some(par) = model.level().and_then(|level| level.par)
            && let Some(medal) = par.medal(status.ticks)
        {
            // The comet is for those who look for it, and would only hurry the others.
            let medal = medal.min(Medal::Gold);
            let limit = format::round_time(par.limit(medal));
            let start = add_box(canvas, 26.0 + canvas.width(&limit, SMALL));
            canvas.medal(start + at(7.0, 0.0), 12.0, medal, true);
            canvas.text(&limit, start + at(26.0, 0.0), SMALL.coloured(WHITE));
        }
    }
    if status.is_assisted {
        let start = add_box(canvas, canvas.width("Assisted", SMALL));
        canvas.text("Assisted", start, SMALL.coloured(WHITE));
    }
}
