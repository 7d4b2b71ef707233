//! The list of levels.

use super::{FOOT, Sheet};
use crate::{
    campaign::{Entry, Medal, Shelf},
    input::MenuInput,
    menu::{Item, LEVELS_ACROSS, Screen, Spot, Target},
    ui::{
        canvas::{Area, Point, at},
        theme::{
            self, BODY, CREAM, DUSK, FAINT, HEADING, MUTED, NIGHT, PLATE, SMALL, WHITE, faded,
        },
        words,
    },
};
use fyrox::core::color::Color;

const GAP: f32 = 20.0;
const WIDEST: f32 = 1240.0;
/// The height of what a card says under its picture, and of what is said of the one in focus.
const CAPTION: f32 = 62.0;
const DETAILS: f32 = 50.0;
/// The least room over the cards, for the heading.
const HEAD: f32 = 72.0;

impl Sheet<'_, '_> {
    pub(super) fn levels(&mut self, screen: &Screen, shelf: Shelf) {
        let size = self.canvas.size;
        let (above, below) = (faded(NIGHT, 0.74), faded(NIGHT, 0.92));
        self.canvas.shade(self.canvas.whole(), [above, above, below, below]);
        self.fade_in();

        let width = (size.x - 2.0 * self.margin()).min(WIDEST);
        let across = LEVELS_ACROSS as f32;
        let card_width = (width - GAP * (across - 1.0)) / across;
        let card = at(card_width, card_width * 9.0 / 16.0 + CAPTION);
        let room = size.y - FOOT - DETAILS - HEAD;
        let rows = ((room + GAP) / (card.y + GAP)).floor().clamp(1.0, 3.0);
        let height = rows * (card.y + GAP) - GAP;
        let corner = at((size.x - width) / 2.0, HEAD + (room - height) * 0.6);

        let y = corner.y - 42.0;
        let heading = self.canvas.text("Levels", at(corner.x, y), HEADING);
        self.tabs(screen, corner.x + heading + 32.0, y + 2.0);
        self.totals(shelf, at(corner.x + width, y + 2.0));

        let shown = self.rows_in_view(rows as usize);
        for (down, row) in shown.clone().enumerate() {
            for (column, item) in self.rows[row].clone().iter().enumerate() {
                let (Item::Level(level), spot) = (item, Spot { row, column }) else {
                    continue;
                };
                let step = at(column as f32, down as f32).component_mul(&card.add_scalar(GAP));
                self.card(level, spot, Area { position: corner + step, size: card });
                if spot == self.focus {
                    self.details(level, corner + at(0.0, height + 36.0), width);
                }
            }
        }
        self.scroll_bar(&shown, corner.x + width + 16.0, corner.y, height);
        if shown.is_empty() {
            self.nothing_here(shelf, corner + at(width, height) / 2.0);
        }
        self.prompts(&[(MenuInput::Accept, "Play"), (MenuInput::Back, "Back")]);
    }

    fn card(&mut self, level: &Entry, spot: Spot, area: Area) {
        let (state, canvas) = (self.frame.state, &mut *self.canvas);
        let (record, has_focus) = (state.progress.level(&level.key), spot == self.focus);
        let is_locked = state.catalogue.is_locked(level, &state.progress);
        canvas.plate(area, 12.0, NIGHT.lerp(DUSK, if has_focus { 1.0 } else { 0.42 }));
        let picture = Area::new(area.x(), area.y(), area.w(), area.h() - CAPTION).deflate(5.0, 5.0);
        let tint = if is_locked { Color::opaque(96, 88, 140) } else { Color::WHITE };
        match self.pictures.of(level) {
            Some(texture) => canvas.picture(picture, 8.0, texture, tint),
            None => {
                let hue =
                    level.listing.name.bytes().fold(0, |sum, it| (sum * 31 + u32::from(it)) % 360);
                let colour = Color::from(fyrox::core::color::Hsv::new(hue as f32, 50.0, 95.0));
                canvas.plate(picture, 8.0, NIGHT.lerp(colour, 0.16));
                let colour = if is_locked { colour.lerp(NIGHT, 0.7) } else { colour };
                canvas.planet(picture.center(), picture.h() * 0.3, hue as f32, colour);
            }
        }
        if is_locked {
            canvas.lock(picture.center(), 15.0, WHITE);
        }
        if let Some(number) = state.catalogue.number(level) {
            let place = picture.position + at(20.0, 20.0);
            canvas.disc(place, 14.0, PLATE);
            canvas.text(&number.to_string(), place, SMALL.coloured(CREAM).centred());
        }
        let badge = picture.right_bottom_corner() - at(24.0, 24.0);
        if let Some(medal) = level.medal(&state.progress) {
            canvas.disc(badge, 20.0, PLATE);
            canvas.medal(badge, 17.0, medal, true);
        } else if record.is_finished() {
            canvas.disc(badge, 16.0, PLATE);
            canvas.tick(badge, 9.0, theme::GOAL);
        }

        let line = at(area.x() + 13.0, area.y() + area.h() - CAPTION + 14.0);
        let style = BODY.coloured(if is_locked { MUTED } else { CREAM });
        canvas.text_within(&level.listing.title, line, area.w() - 26.0, style);
        let (line, mut room) = (line + at(0.0, 27.0), area.w() - 26.0);
        if level.listing.stardust > 0 {
            let (found, all) = (level.stardust_found(&state.progress), level.listing.stardust);
            let colour = if found == all { theme::STARDUST } else { MUTED };
            let style = SMALL.coloured(colour).ending();
            room -= canvas.text(&format!("{found}/{all}"), line + at(room, 0.0), style) + 24.0;
            canvas.stardust(line + at(room + 12.0, 0.0), 8.0, colour);
        }
        let (status, colour) = match record.best() {
            Some(best) if best.is_assisted => (format!("{}*", words::time(best.ticks)), WHITE),
            Some(best) => (words::time(best.ticks), WHITE),
            None if record.is_skipped => ("Skipped".to_owned(), MUTED),
            None if is_locked => ("Locked".to_owned(), MUTED),
            None => ("Not finished".to_owned(), MUTED),
        };
        canvas.text_within(&status, line, room, SMALL.coloured(colour));
        if has_focus {
            canvas.frame(area.inflate(3.0, 3.0), 15.0, 3.0, CREAM);
        }
        self.targets.push((area, Target::Item(spot)));
    }

    /// A level's tagline and medal times, on one line.
    fn details(&mut self, level: &Entry, left: Point, width: f32) {
        let progress = &self.frame.state.progress;
        let (won, mut room) = (level.medal(progress), width);
        if let Some(par) = level.par {
            for medal in Medal::ALL.into_iter().rev() {
                let (limit, is_won) = (words::round_time(par.limit(medal)), Some(medal) <= won);
                let style = SMALL.coloured(if is_won { WHITE } else { MUTED }).ending();
                room -= self.canvas.text(&limit, left + at(room, 0.0), style) + 19.0;
                self.canvas.medal(left + at(room, 0.0), 12.0, medal, is_won);
                room -= 30.0;
            }
        }
        self.canvas.text_within(&level.listing.tagline, left, room, BODY);
        if progress.level(&level.key).best().is_some_and(|best| best.is_assisted) {
            self.canvas.text("* Assisted time", left + at(width, 30.0), SMALL.ending());
        }
    }

    /// The stardust found on a shelf.
    fn totals(&mut self, shelf: Shelf, right: Point) {
        let state = self.frame.state;
        let sum =
            |count: &dyn Fn(&Entry) -> usize| state.catalogue.on(shelf).map(count).sum::<usize>();
        let (found, all) =
            (sum(&|it| it.stardust_found(&state.progress)), sum(&|it| it.listing.stardust));
        if all > 0 {
            let width = self.canvas.text(&format!("{found} / {all}"), right, BODY.ending());
            self.canvas.stardust(right - at(width + 18.0, 0.0), 11.0, theme::STARDUST);
        }
    }

    fn nothing_here(&mut self, shelf: Shelf, middle: Point) {
        let users = self.frame.state.catalogue.users.as_ref().filter(|_| shelf == Shelf::Yours);
        self.canvas.frame(
            Area::new(middle.x - 360.0, middle.y - 80.0, 720.0, 160.0),
            16.0,
            1.5,
            FAINT,
        );
        let Some(folder) = users else {
            self.canvas.text("There are no levels here.", middle, BODY.centred());
            return;
        };
        let advice = "Make a level in the editor, and put its .rgs file in";
        self.canvas.text(advice, middle - at(0.0, 30.0), BODY.centred());
        let style = SMALL.coloured(theme::STARDUST).centred();
        let path = self.canvas.wrap(&folder.path().display().to_string(), 660.0, 3, style);
        self.canvas.lines(&path, middle + at(0.0, 10.0), style);
    }
}
