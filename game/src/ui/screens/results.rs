//! A level's results.

use super::Sheet;
use crate::{
    campaign::{Entry, Medal, Par},
    rules::seconds,
    state::Outcome,
    ui::{
        canvas::{Area, Point, at, toward},
        text::Type,
        theme::{self, BODY, CREAM, EYEBROW, GOAL, MUTED, NIGHT, SMALL, STARDUST, WHITE, faded},
        words,
    },
};
use fyrox::core::color::Color;

impl Sheet<'_, '_> {
    pub(super) fn results(&mut self) {
        let state = self.frame.state;
        let (Some(level), Some(outcome)) = (state.level(), state.outcome) else {
            return;
        };
        let card = self.card_in_middle(at(620.0, if level.par.is_some() { 420.0 } else { 330.0 }));
        let (corner, right) = (card.position + at(44.0, 0.0), card.x() + card.w() - 44.0);
        let number = state.catalogue.number(level).map(|it| format!("{it} ")).unwrap_or_default();
        self.canvas.text(&format!("LEVEL {number}COMPLETE"), corner + at(0.0, 44.0), EYEBROW);
        let style = Type::new(28.0, WHITE);
        self.canvas.text_within(&level.listing.title, corner + at(0.0, 76.0), 380.0, style);
        let time = words::time(outcome.time.ticks);
        self.canvas.text(&time, corner + at(-2.0, 134.0), Type::new(60.0, CREAM));
        self.remarks(outcome, corner + at(0.0, 186.0));

        let medal = level.par.and_then(|par| par.medal(outcome.time.ticks));
        let (badge, growth) =
            (at(right - 66.0, card.y() + 104.0), theme::arrival(self.age - 0.2, 0.5));
        self.sparkle(badge, 64.0, medal.map_or(GOAL, theme::of_medal));
        match medal {
            Some(medal) => self.canvas.medal(badge, 1.0 + 53.0 * growth, medal, true),
            None => self.canvas.tick(badge, 1.0 + 36.0 * growth, GOAL),
        }
        let name = medal.map_or("Finished".to_owned(), |medal| medal.to_string());
        let style = BODY.coloured(medal.map_or(GOAL, theme::of_medal)).centred();
        self.canvas.text(&name, at(badge.x, card.y() + 186.0), style);

        let mut y = card.y() + 212.0;
        if let Some(par) = level.par {
            self.medal_times(
                par,
                outcome.time.ticks,
                Area::new(corner.x, y, right - corner.x, 66.0),
            );
            if let Some(next) = par.next_medal(outcome.time.ticks) {
                let behind = seconds(outcome.time.ticks - par.limit(next));
                let text = format!("{behind:.2} s from {}", next.to_string().to_lowercase());
                self.canvas.text(&text, at(right, y + 96.0), BODY.coloured(MUTED).ending());
            }
            y += 82.0;
        }
        self.stardust_found(level, at(corner.x, y + 14.0));
        self.button_row(card.y() + card.h() - 50.0);
    }

    /// How the time compares with the best, and whether it was assisted.
    fn remarks(&mut self, outcome: Outcome, mut place: Point) {
        let Outcome { time, earlier, is_new_best } = outcome;
        let mut tag = |text: &str, colour| {
            let style = SMALL.coloured(NIGHT).centred();
            let area =
                Area::new(place.x, place.y - 13.0, self.canvas.width(text, style) + 22.0, 26.0);
            self.canvas.plate(area, 13.0, colour);
            self.canvas.text(text, area.center(), style);
            place.x += area.w() + 10.0;
        };
        if is_new_best {
            tag(if earlier.is_some() { "New best" } else { "First finish" }, GOAL);
        }
        if time.is_assisted {
            tag("Assisted", MUTED);
        }
        let text = match earlier {
            Some(best) if is_new_best && best.ticks > time.ticks => {
                format!("{:.2} s quicker", seconds(best.ticks - time.ticks))
            }
            Some(best) if !is_new_best => format!("Your best is {}", words::time(best.ticks)),
            _ => return,
        };
        self.canvas.text(&text, place, BODY.coloured(MUTED));
    }

    fn medal_times(&mut self, par: Par, ticks: u32, area: Area) {
        self.canvas.plate(area, 12.0, faded(WHITE, 0.07));
        let each = area.w() / Medal::ALL.len() as f32;
        for (index, medal) in Medal::ALL.into_iter().enumerate() {
            let place = at(area.x() + each * index as f32 + 28.0, area.center().y);
            let is_won = ticks <= par.limit(medal);
            self.canvas.medal(place, 16.0, medal, is_won);
            self.canvas.text(&medal.to_string(), place + at(25.0, -11.0), SMALL);
            let style = BODY.coloured(if is_won { WHITE } else { MUTED });
            self.canvas.text(&words::round_time(par.limit(medal)), place + at(25.0, 11.0), style);
        }
    }

    fn stardust_found(&mut self, level: &Entry, place: Point) {
        let Some(tally) = self.frame.reading.as_ref().map(|reading| &reading.tally) else {
            return;
        };
        let (now, all) = (tally.collected(), tally.stardust.len());
        let ever =
            self.frame.state.played().map(|_| level.stardust_found(&self.frame.state.progress));
        let text = match ever.unwrap_or(now) {
            _ if all == 0 => return,
            ever if ever > now => format!("{now} this run, {ever} of {all} in all"),
            _ if now == all => "All the stardust".to_owned(),
            _ => format!("{now} of {all} stardust"),
        };
        self.canvas.stardust(place + at(11.0, 0.0), 12.0, STARDUST);
        self.canvas.text(&text, place + at(32.0, 0.0), BODY);
    }

    /// Stars that fly out to a ring and twinkle there.
    fn sparkle(&mut self, centre: Point, radius: f32, colour: Color) {
        let spread = theme::arrival(self.age - 0.2, 0.9);
        for star in (0..9).map(|index| index as f32) {
            let reach = radius * (1.0 + 0.12 * (star * 2.4).sin()) * spread;
            let size = 4.5 + 2.0 * (self.clock * 2.0 + star * 1.7).sin();
            let place =
                centre + toward(star * std::f32::consts::TAU / 9.0 + self.clock * 0.1) * reach;
            self.canvas.stardust(place, size, faded(colour, 0.8 * spread));
        }
    }
}
