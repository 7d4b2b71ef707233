//! The lists of levels that are not in the campaign, as cards.

use super::*;

const GAP: f32 = 20.0;
const MAX_WIDTH: f32 = 1240.0;
/// The height of a card's caption, and of the details of the level in focus.
const CAPTION: f32 = 62.0;
const DETAILS: f32 = 50.0;
/// The least room over the cards, for the heading.
const HEADER: f32 = 72.0;

impl ScreenView<'_, '_> {
    pub(super) fn levels(&mut self, section: Section) {
        let size = self.canvas.size;
        let (above, below) = (faded(NIGHT, 0.74), faded(NIGHT, 0.92));
        self.canvas.gradient(self.canvas.whole(), [above, above, below, below]);
        self.fade_in();

        let width = (size.x - 2.0 * self.margin()).min(MAX_WIDTH);
        let across = LEVELS_PER_ROW as f32;
        let card_width = (width - GAP * (across - 1.0)) / across;
        let card = at(card_width, card_width * 9.0 / 16.0 + CAPTION);
        let room = size.y - FOOTER - DETAILS - HEADER;
        let rows = ((room + GAP) / (card.y + GAP)).floor().clamp(1.0, MAX_LEVEL_ROWS as f32);
        let height = rows * (card.y + GAP) - GAP;
        let corner = at((size.x - width) / 2.0, HEADER + (room - height) * 0.6);

        let y = corner.y - 42.0;
        let heading = self.canvas.text("Levels", at(corner.x, y), HEADING);
        self.tabs(corner.x + heading + 32.0, y + 2.0);
        self.totals(section, at(corner.x + width, y + 2.0));

        let shown = self.rows_in_view(rows as usize);
        for (down, row) in shown.clone().enumerate() {
            for (column, item) in self.rows[row].clone().iter().enumerate() {
                let (Item::Level(level), cell) = (item, Cell { row, column }) else { continue };
                let step = at(column as f32, down as f32).component_mul(&card.add_scalar(GAP));
                self.card(level, cell, Area { position: corner + step, size: card });
                if cell == self.menu.focus {
                    self.details(level, corner + at(0.0, height + 36.0), width);
                }
            }
        }
        self.scroll_bar(&shown, corner.x + width + 16.0, corner.y, height);
        if shown.is_empty() {
            self.empty_section(section, corner + at(width, height) / 2.0);
        }
        self.prompts(&[(MenuInput::Accept, "Play"), (MenuInput::Back, "Back")]);
    }

    fn card(&mut self, level: &LevelEntry, cell: Cell, area: Area) {
        let (model, canvas) = (self.model, &mut *self.canvas);
        let (record, has_focus) = (model.progress.level(&level.key), cell == self.menu.focus);
        canvas.rounded_rect(area, 12.0, NIGHT.lerp(DUSK, if has_focus { 1.0 } else { 0.42 }));
        let picture = Area::new(area.x(), area.y(), area.w(), area.h() - CAPTION).deflate(5.0, 5.0);
        match self.frame.thumbnails.get(level) {
            None => canvas.rounded_rect(picture, 8.0, NIGHT),
            Some(Some(texture)) => canvas.picture(picture, 8.0, texture, Color::WHITE),
            Some(None) => {
                let hue =
                    level.listing.name.bytes().fold(0, |sum, it| (sum * 31 + u32::from(it)) % 360);
                let colour = Color::from(fyrox::core::color::Hsv::new(hue as f32, 50.0, 95.0));
                canvas.rounded_rect(picture, 8.0, NIGHT.lerp(colour, 0.16));
                canvas.planet(picture.center(), picture.h() * 0.3, hue as f32, colour);
            }
        }
        let badge = picture.right_bottom_corner() - at(24.0, 24.0);
        if let Some(medal) = level.medal(&model.progress) {
            canvas.disc(badge, 20.0, SCRIM);
            canvas.medal(badge, 17.0, medal, true);
        } else if record.is_finished() {
            canvas.disc(badge, 16.0, SCRIM);
            canvas.check_mark(badge, 9.0, GOAL);
        }

        let line = at(area.x() + 13.0, area.y() + area.h() - CAPTION + 14.0);
        canvas.text_within(&level.listing.title, line, area.w() - 26.0, BODY.coloured(CREAM));
        let (line, mut room) = (line + at(0.0, 27.0), area.w() - 26.0);
        if level.listing.stardust > 0 {
            let (found, all) = (level.stardust_found(&model.progress), level.listing.stardust);
            let colour = if found == all { STARDUST } else { MUTED };
            let style = SMALL.coloured(colour).right_aligned();
            room -= canvas.text(&format!("{found}/{all}"), line + at(room, 0.0), style) + 24.0;
            canvas.stardust(line + at(room + 12.0, 0.0), 8.0, colour);
        }
        let (status, colour) = status(level, model);
        canvas.text_within(&status, line, room, SMALL.coloured(colour));
        if has_focus {
            canvas.border(area.inflate(3.0, 3.0), 15.0, 3.0, CREAM);
        }
        self.targets.push((area, Target::Item(cell)));
    }

    /// A level's tagline and medal times, on one line.
    pub(super) fn details(&mut self, level: &LevelEntry, left: Point, width: f32) {
        let progress = &self.model.progress;
        let (won, mut room) = (level.medal(progress), width);
        if let Some(par) = level.par {
            for medal in Medal::ALL.into_iter().rev() {
                let (limit, is_won) = (format::round_time(par.limit(medal)), Some(medal) <= won);
                let style = SMALL.coloured(if is_won { WHITE } else { MUTED }).right_aligned();
                room -= self.canvas.text(&limit, left + at(room, 0.0), style) + 19.0;
                self.canvas.medal(left + at(room, 0.0), 12.0, medal, is_won);
                room -= 30.0;
            }
        }
        self.canvas.text_within(&level.listing.tagline, left, room, BODY);
        if !level.listing.author.is_empty() {
            let author = format!("By {}", level.listing.author);
            self.canvas.text_within(&author, left + at(0.0, 30.0), width / 2.0, SMALL);
        }
        let earlier = progress.level(&level.key).best_before(level.listing.version);
        let note = match earlier.map(format::time) {
            _ if level.best(progress).is_some_and(|best| best.is_assisted) => {
                "* Assisted time".into()
            }
            Some(time) => format!("{time} in an earlier version of this level"),
            None => return,
        };
        self.canvas.text(&note, left + at(width, 30.0), SMALL.right_aligned());
    }

    /// The stardust found in a section.
    pub(super) fn totals(&mut self, section: Section, right: Point) {
        let (found, all) = self.model.stardust(section);
        if all > 0 {
            let width = self.canvas.text(&format!("{found} / {all}"), right, BODY.right_aligned());
            self.canvas.stardust(right - at(width + 18.0, 0.0), 11.0, STARDUST);
        }
    }

    pub(super) fn empty_section(&mut self, section: Section, middle: Point) {
        let users = self.model.catalogue.users.as_ref().filter(|_| section == Section::Yours);
        self.canvas.border(centred(middle, at(720.0, 160.0)), 16.0, 1.5, FAINT);
        let Some(folder) = users else {
            let text = match section == Section::Yours && !crate::platform::HAS_USER_FOLDERS {
                true => "Level packs and your own levels need the desktop game.",
                false => "There are no levels here.",
            };
            self.canvas.text(text, middle, BODY.centred());
            return;
        };
        if !self.model.catalogue.has_read_users {
            self.canvas.text("Reading your levels…", middle, BODY.centred());
            return;
        }
        let advice = "Drop a .planetwalk file on this window, or put it in";
        self.canvas.text(advice, middle - at(0.0, 30.0), BODY.centred());
        let style = SMALL.coloured(STARDUST).centred();
        let path = self.canvas.wrap(&folder.path().display().to_string(), 660.0, 3, style);
        self.canvas.lines(&path, middle + at(0.0, 10.0), style);
    }
}

/// A level's best time, or why it has none.
pub(super) fn status(level: &LevelEntry, model: &Model) -> (String, Color) {
    let record = model.progress.level(&level.key);
    let lacking = model.catalogue.stardust_lacking(level, &model.progress);
    match (level.best(&model.progress), record.best_before(level.listing.version)) {
        (Some(best), _) if best.is_assisted => (format!("{}*", format::time(best.ticks)), WHITE),
        (Some(best), _) => (format::time(best.ticks), WHITE),
        (None, Some(earlier)) => (format!("Earlier: {}", format::time(earlier)), MUTED),
        _ if record.is_skipped => ("Skipped".to_owned(), MUTED),
        _ if lacking > 0 => (format!("Find {lacking} more stardust"), MUTED),
        _ if model.catalogue.is_locked(level, &model.progress) => ("Locked".to_owned(), MUTED),
        _ => ("Not finished".to_owned(), MUTED),
    }
}
