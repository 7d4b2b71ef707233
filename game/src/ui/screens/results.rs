//! A level's results.

use super::*;
use crate::rules::seconds;
use planetwalk_motion::math::PortableMath;

impl ScreenView<'_, '_> {
    pub(super) fn results(&mut self, outcome: Outcome) {
        let (model, ticks) = (self.model, outcome.time.ticks);
        let Some(level) = model.level() else { return };
        let card = self.centred_card(at(760.0, if level.par.is_some() { 420.0 } else { 330.0 }));
        let (corner, right) = (card.position + at(44.0, 0.0), card.x() + card.w() - 44.0);
        let number = model.catalogue.number(level).map(|it| format!("{it} ")).unwrap_or_default();
        self.canvas.text(&format!("LEVEL {number}COMPLETE"), corner + at(0.0, 44.0), OVERLINE);
        let style = TextStyle::new(28.0, WHITE);
        self.canvas.text_within(&level.listing.title, corner + at(0.0, 76.0), 380.0, style);
        let time = format::time(ticks);
        self.canvas.text(&time, corner + at(-2.0, 134.0), TextStyle::new(60.0, CREAM));
        self.comparison(outcome, corner + at(0.0, 186.0));

        let medal = level.par.and_then(|par| par.medal(ticks));
        let (badge, growth) = (at(right - 66.0, card.y() + 104.0), ease_out(self.age - 0.2, 0.5));
        let colour = medal.map_or(GOAL, medal_colour);
        self.sparkle(badge, 64.0, colour);
        match medal {
            Some(medal) => self.canvas.medal(badge, 1.0 + 53.0 * growth, medal, true),
            None => self.canvas.check_mark(badge, 1.0 + 36.0 * growth, GOAL),
        }
        let name = medal.map_or("Finished".to_owned(), |medal| medal.to_string());
        self.canvas.text(&name, at(badge.x, card.y() + 186.0), BODY.coloured(colour).centred());

        let mut y = card.y() + 212.0;
        if let Some(par) = level.par {
            self.medal_times(par, ticks, Area::new(corner.x, y, right - corner.x, 66.0));
            if let Some(next) = par.next_medal(ticks) {
                let behind = seconds(ticks - par.limit(next));
                let text = format!("{behind:.2} s from {}", next.to_string().to_lowercase());
                self.canvas.text(&text, at(right, y + 96.0), BODY.coloured(MUTED).right_aligned());
            }
            y += 82.0;
        }
        self.stardust_found(level, outcome.stardust, at(corner.x, y + 14.0));
        if let Some(run) = model.full_run {
            let text = format!("FULL RUN  {}", format::time(run.ticks));
            self.canvas.text(&text, at(right - 150.0, card.y() + 44.0), OVERLINE.right_aligned());
        }
        self.button_row(card.y() + card.h() - 50.0);
    }

    /// How the time compares with the best, and whether it was assisted.
    fn comparison(&mut self, outcome: Outcome, mut place: Point) {
        let Outcome { time, previous_best, is_new_best, .. } = outcome;
        let mut tag = |text: &str, colour| {
            let style = SMALL.coloured(NIGHT).centred();
            let area =
                Area::new(place.x, place.y - 13.0, self.canvas.width(text, style) + 22.0, 26.0);
            self.canvas.pill(area, colour);
            self.canvas.text(text, area.center(), style);
            place.x += area.w() + 10.0;
        };
        if is_new_best {
            tag(if previous_best.is_some() { "New best" } else { "First finish" }, GOAL);
        }
        if time.is_assisted {
            tag("Assisted", MUTED);
        }
        let text = match previous_best {
            Some(best) if is_new_best && best.ticks > time.ticks => {
                format!("{:.2} s quicker", seconds(best.ticks - time.ticks))
            }
            Some(best) if !is_new_best => format!("Your best is {}", format::time(best.ticks)),
            _ => return,
        };
        self.canvas.text(&text, place, BODY.coloured(MUTED));
    }

    fn medal_times(&mut self, par: Par, ticks: u32, area: Area) {
        self.canvas.rounded_rect(area, 12.0, faded(WHITE, 0.07));
        let each = area.w() / Medal::ALL.len() as f32;
        for (index, medal) in Medal::ALL.into_iter().enumerate() {
            let place = at(area.x() + each * index as f32 + 28.0, area.center().y);
            let is_won = ticks <= par.limit(medal);
            self.canvas.medal(place, 16.0, medal, is_won);
            self.canvas.text(&medal.to_string(), place + at(25.0, -11.0), SMALL);
            let style = BODY.coloured(if is_won { WHITE } else { MUTED });
            self.canvas.text(&format::round_time(par.limit(medal)), place + at(25.0, 11.0), style);
        }
    }

    fn stardust_found(&mut self, level: &LevelEntry, now: usize, place: Point) {
        let Some(all) = self.frame.status.as_ref().map(|it| it.counts.stardust.len()) else {
            return;
        };
        let ever = self.model.played().map(|_| level.stardust_found(&self.model.progress));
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
        let spread = ease_out(self.age - 0.2, 0.9);
        for star in (0..9).map(|index| index as f32) {
            let reach = radius * (1.0 + 0.12 * (star * 2.4).portable_sin()) * spread;
            let size = 4.5 + 2.0 * (self.clock * 2.0 + star * 1.7).portable_sin();
            let place = centre + toward(star * TAU / 9.0 + self.clock * 0.1) * reach;
            self.canvas.stardust(place, size, faded(colour, 0.8 * spread));
        }
    }
}
