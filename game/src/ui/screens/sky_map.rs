//! The campaign as a map of the sky, which fills with light as its worlds are finished.

use super::{levels::status, *};
use planetwalk_motion::math::PortableMath;

const MAX_SIZE: Point = Point::new(1240.0, 560.0);
/// The room over the map, and under it for the level in focus.
const HEADER: f32 = 66.0;
const DETAILS: f32 = 92.0;
/// The bottom of the sky when every world is lit.
const DAWN: Color = Color::opaque(132, 72, 120);
const LAMP: Color = Color::opaque(255, 206, 120);
const ASLEEP: Color = Color::opaque(112, 108, 168);
const LOCKED: Color = Color::opaque(58, 54, 100);

/// A level's place on the map.
struct World {
    level: LevelEntry,
    cell: Cell,
    centre: Point,
    is_lit: bool,
}

impl ScreenView<'_, '_> {
    pub(super) fn sky_map(&mut self) {
        let (size, (finished, all)) = (self.canvas.size, self.model.finished(Section::Campaign));
        let low = NIGHT.lerp(DAWN, 0.1 + 0.9 * finished as f32 / all.max(1) as f32);
        self.canvas.gradient(self.canvas.whole(), [NIGHT, NIGHT, low, low]);
        self.fade_in();

        let room = at(size.x - 2.0 * self.margin(), size.y - FOOTER - DETAILS - HEADER);
        let extent = room.inf(&MAX_SIZE);
        let map = Area {
            position: at((size.x - extent.x) / 2.0, HEADER + (room.y - extent.y) / 2.0),
            size: extent,
        };
        let y = map.y() - 28.0;
        let heading = self.canvas.text("The sky", at(map.x(), y), HEADING);
        self.tabs(map.x() + heading + 32.0, y + 2.0);
        self.totals(Section::Campaign, at(map.x() + map.w(), y + 2.0));

        let shown = self.rows_in_view(MAX_LEVEL_ROWS);
        let slot = at(map.w() / WORLDS_PER_ROW as f32, map.h() / MAX_LEVEL_ROWS as f32);
        let (worlds, radius) = (self.worlds(shown.clone(), map, slot), 0.33 * slot.min());
        worlds.iter().for_each(|world| self.light_round(world, radius));
        self.path(&worlds, radius);
        for world in &worlds {
            self.world(world, radius);
            if world.cell == self.menu.focus {
                self.caption(&world.level, at(map.x(), map.y() + map.h() + 22.0), map.w());
            }
        }
        self.scroll_bar(&shown, map.x() + map.w() + 16.0, map.y(), map.h());
        if worlds.is_empty() {
            self.empty_section(Section::Campaign, map.center());
        }
        self.prompts(&[(MenuInput::Accept, "Play"), (MenuInput::Back, "Back")]);
    }

    fn worlds(&self, rows: Range<usize>, map: Area, slot: Point) -> Vec<World> {
        let mut worlds = Vec::new();
        for (down, row) in rows.enumerate() {
            let spare = (WORLDS_PER_ROW - self.rows[row].len()) as f32;
            for (column, item) in self.rows[row].iter().enumerate() {
                let Item::Level(level) = item else { continue };
                let indent = match level.section {
                    Section::Bonus => spare / 2.0,
                    _ => spare * ((row + 1) % 2) as f32,
                };
                let across = column as f32 + indent + 0.5;
                let wave = if level.section == Section::Bonus {
                    0.0
                } else {
                    0.13 * (across * 1.9).portable_sin()
                };
                let centre =
                    map.position + at(across, down as f32 + 0.5 + wave).component_mul(&slot);
                let is_lit = self.model.progress.level(&level.key).is_finished();
                worlds.push(World {
                    level: level.clone(),
                    cell: Cell { row, column },
                    centre,
                    is_lit,
                });
            }
        }
        worlds
    }

    /// A glow and stars, with one more bright star for each piece of stardust.
    fn light_round(&mut self, world: &World, radius: f32) {
        if world.is_lit {
            self.canvas.glow(world.centre, 2.6 * radius, faded(LAMP, 0.55));
        }
        let mut random = fastrand::Rng::with_seed((world.cell.row * 31 + world.cell.column) as u64);
        let found = world.level.stardust_found(&self.model.progress).min(12);
        for index in 0..found + if world.is_lit { 14 } else { 3 } {
            let place = world.centre + toward(random.f32() * TAU) * radius * (1.35 + random.f32());
            let twinkle = 0.65 + 0.3 * (self.clock * 2.0 + random.f32() * TAU).portable_sin();
            let (size, colour) =
                if index < found { (5.5, STARDUST) } else { (1.5 + 2.0 * random.f32(), CREAM) };
            // Among the tabs, a star would look like part of a letter.
            if place.y > HEADER {
                self.canvas.stardust(place, size, faded(colour, twinkle));
            }
        }
    }

    /// Dots lead to the next world, and join into a line once the world before is lit.
    fn path(&mut self, worlds: &[World], radius: f32) {
        for from in worlds.iter().filter(|it| it.level.section == Section::Campaign) {
            let next = self.model.catalogue.after(&from.level).map(|it| &it.key);
            let Some(to) = worlds.iter().find(|it| Some(&it.level.key) == next) else { continue };
            let edge = (to.centre - from.centre).normalize() * (radius + 5.0);
            let (start, end) = (from.centre + edge, to.centre - edge);
            if from.is_lit {
                self.canvas.line(start, end, 3.0, LAMP);
            } else {
                (0..4).for_each(|dot| {
                    self.canvas.disc(start.lerp(&end, (dot as f32 + 0.5) / 4.0), 1.8, ASLEEP)
                });
            }
        }
    }

    fn world(&mut self, World { level, cell, centre, is_lit }: &World, radius: f32) {
        let (model, canvas, centre) = (self.model, &mut *self.canvas, *centre);
        let (is_locked, has_focus) =
            (model.catalogue.is_locked(level, &model.progress), *cell == self.menu.focus);
        let radius = radius
            * if level.section == Section::Bonus { 0.8 } else { 1.0 }
            * if has_focus { 1.12 } else { 1.0 };
        let tint = if *is_lit {
            Color::WHITE
        } else if is_locked {
            LOCKED
        } else {
            ASLEEP
        };
        match self.frame.thumbnails.get(level) {
            Some(Some(texture)) => canvas.round_picture(centre, radius, texture, tint),
            _ => canvas.planet(centre, radius, 0.0, tint),
        }
        canvas.outline(&regular(centre, radius, 36, 0.0), 2.0, if *is_lit { LAMP } else { tint });
        if has_focus {
            canvas.outline(&regular(centre, radius + 6.0, 36, 0.0), 3.0, CREAM);
        }
        if let Some(needed) = level.listing.stardust_needed.filter(|_| is_locked) {
            canvas.stardust(centre - at(0.0, 9.0), 9.0, STARDUST);
            canvas.text(
                &needed.to_string(),
                centre + at(0.0, 10.0),
                SMALL.coloured(WHITE).centred(),
            );
        } else if is_locked {
            canvas.lock(centre, 11.0, MUTED);
        }
        if let Some(number) = model.catalogue.number(level) {
            let place = centre + toward(-0.8) * radius;
            canvas.disc(place, 12.0, PANEL);
            canvas.text(&number.to_string(), place, SMALL.coloured(CREAM).centred());
        }
        if let Some(medal) = level.medal(&model.progress) {
            let place = centre + toward(2.4) * radius;
            canvas.disc(place, 14.0, PANEL);
            canvas.medal(place, 12.0, medal, true);
        }
        self.targets.push((centred(centre, Point::repeat(2.3 * radius)), Target::Item(*cell)));
    }

    /// All about the level in focus.
    fn caption(&mut self, level: &LevelEntry, left: Point, width: f32) {
        let title = self.canvas.text_within(
            &level.listing.title,
            left,
            width / 2.0,
            TextStyle::new(28.0, CREAM),
        );
        let (status, colour) = status(level, self.model);
        self.canvas.text(&status, left + at(title + 20.0, 3.0), BODY.coloured(colour));
        if level.listing.stardust > 0 {
            let count = format!(
                "{} / {}",
                level.stardust_found(&self.model.progress),
                level.listing.stardust
            );
            let taken = self.canvas.text(&count, left + at(width, 3.0), BODY.right_aligned());
            self.canvas.stardust(left + at(width - taken - 18.0, 3.0), 10.0, STARDUST);
        }
        self.details(level, left + at(0.0, 36.0), width);
    }
}
