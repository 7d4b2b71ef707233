//! The menus' screens, and the parts that they share.

mod background;
mod cards;
mod ending;
mod levels;
mod results;
mod settings;
mod sky_map;
mod title;

pub(super) use self::cards::{empty_sky, loading};

// The screens share these imports.
use super::{
    Frame,
    canvas::*,
    format,
    icons::{gem, star},
    text::*,
    theme::*,
};
use crate::{campaign::*, controls::Action, input::MenuInput, menu::*, model::*};
use fyrox::core::color::Color;
use std::{
    f32::consts::{FRAC_PI_2, TAU},
    ops::Range,
};

/// The height that the prompts take at the bottom of the window.
const FOOTER: f32 = 58.0;

/// One frame of a screen.
pub(super) struct ScreenView<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    pub frame: &'a Frame<'a>,
    pub rows: Vec<Vec<Item>>,
    pub model: &'a Model,
    pub menu: &'a Menu,
    /// Seconds since the screen opened, and since the game did.
    pub age: f32,
    pub clock: f32,
    /// The areas that the mouse can use.
    pub targets: &'a mut Vec<(Area, Target)>,
    pub scroll: &'a mut usize,
}

impl ScreenView<'_, '_> {
    pub fn draw(mut self) {
        match &self.menu.screen {
            Screen::Title => self.title(),
            Screen::Pause => self.pause(),
            Screen::Comfort => self.comfort(),
            Screen::Levels(Section::Campaign) => self.sky_map(),
            Screen::Levels(section) => self.levels(*section),
            Screen::Settings(tab) => self.settings(*tab),
            Screen::Results(outcome) => self.results(*outcome),
            Screen::Ending => self.ending(),
            Screen::Credits => self.credits(),
            Screen::Locked(level) => self.locked(level),
            Screen::LoadError(reason) => self.load_error(reason),
        }
        self.canvas.opacity = 1.0;
    }

    /// From the window's sides to a screen's contents.
    fn margin(&self) -> f32 {
        (self.canvas.size.x * 0.06).clamp(40.0, 96.0)
    }

    /// Makes all that follows fade in as the screen opens.
    fn fade_in(&mut self) {
        self.canvas.opacity = ease_out(self.age + 0.03, 0.25);
    }

    fn buttons(&self) -> Vec<(Cell, Button)> {
        let mut buttons = Vec::new();
        for (row, items) in self.rows.iter().enumerate() {
            for (column, item) in items.iter().enumerate() {
                if let Item::Button(button) = item {
                    buttons.push((Cell { row, column }, *button));
                }
            }
        }
        buttons
    }

    /// The screen's buttons, one under another from `top`.
    fn button_column(&mut self, top: f32, pitch: f32, width: f32) {
        let left = self.margin();
        for (index, (cell, button)) in self.buttons().into_iter().enumerate() {
            let area = Area::new(left - 16.0, top + pitch * index as f32, width, pitch - 4.0);
            let (label, place) = (&button.to_string(), at(left, area.center().y));
            if cell == self.menu.focus {
                self.canvas.pill(area, CREAM);
                self.canvas.polygon(&gem(place + at(8.0, 0.0), 8.0), DUSK);
                self.canvas.text(label, place + at(26.0, 0.0), BUTTON.coloured(NIGHT));
            } else {
                self.canvas.text(label, place, BUTTON);
            }
            self.targets.push((area, Target::Item(cell)));
        }
    }

    /// The screen's buttons side by side, in the middle of the window's width.
    fn button_row(&mut self, y: f32) {
        const GAP: f32 = 12.0;
        let buttons = self.buttons();
        let width = |(_, it): &(Cell, Button)| self.label_width(*it) + 44.0;
        let widths: Vec<_> = buttons.iter().map(width).collect();
        let whole = widths.iter().map(|width| width + GAP).sum::<f32>() - GAP;
        let mut left = (self.canvas.size.x - whole) / 2.0;
        for ((cell, button), width) in buttons.into_iter().zip(widths) {
            self.button(cell, button, Area::new(left, y - 21.0, width, 42.0));
            left += width + GAP;
        }
    }

    fn button(&mut self, cell: Cell, button: Button, area: Area) {
        let has_focus = cell == self.menu.focus;
        match has_focus {
            true => self.canvas.pill(area, CREAM),
            false => self.canvas.border(area, area.h() / 2.0, 1.5, faded(WHITE, 0.35)),
        }
        let style = BODY.coloured(if has_focus { NIGHT } else { WHITE });
        let left = area.center() - at(self.label_width(button) / 2.0, 0.0);
        let width = self.canvas.text(&button.to_string(), left, style);
        if let Some(key) = self.shortcut(button) {
            self.canvas.key_cap(&key, left + at(width + 10.0, -1.0));
        }
        self.targets.push((area, Target::Item(cell)));
    }

    fn label_width(&self, button: Button) -> f32 {
        let key = self.shortcut(button).map(|key| self.canvas.key_cap_width(&key) + 10.0);
        self.canvas.width(&button.to_string(), BODY) + key.unwrap_or(0.0)
    }

    /// The key that does what a button does, wherever the focus is.
    fn shortcut(&self, button: Button) -> Option<String> {
        (button == Button::Retry).then(|| self.frame.devices.label(Action::Restart))
    }

    /// The row of tabs, rightward from `left`.
    fn tabs(&mut self, mut left: f32, y: f32) {
        let (fill, on_fill) =
            if self.menu.focus.row == 0 { (CREAM, NIGHT) } else { (FAINT, CREAM) };
        for tab in self.menu.screen.tabs() {
            let name = match &tab {
                Screen::Levels(section) => section.to_string(),
                Screen::Settings(tab) => tab.to_string(),
                _ => continue,
            };
            let area = Area::new(left, y - 18.0, self.canvas.width(&name, BODY) + 32.0, 36.0);
            let is_open = tab == self.menu.screen;
            if is_open {
                self.canvas.pill(area, fill);
            }
            let colour = if is_open { on_fill } else { MUTED };
            self.canvas.text(&name, area.center(), BODY.centred().coloured(colour));
            self.targets.push((area, Target::Tab(tab)));
            left += area.w() + 2.0;
        }
    }

    /// Says along the bottom what the keys or buttons do. Each can be clicked.
    fn prompts(&mut self, prompts: &[(MenuInput, &str)]) {
        let mut place = at(self.margin(), self.canvas.size.y - FOOTER / 2.0 - 4.0);
        for &(input, does) in prompts {
            let cap = self.canvas.key_cap(&self.frame.devices.menu_label(input), place) + 9.0;
            let style = SMALL.coloured(WHITE);
            let width = cap + self.canvas.text(does, place + at(cap, 0.0), style);
            self.targets
                .push((Area::new(place.x, place.y - 18.0, width, 36.0), Target::Key(input)));
            place.x += width + 26.0;
        }
    }

    /// Which of the rows under the tabs to draw, where only so many fit. The focus is among them.
    fn rows_in_view(&mut self, room: usize) -> Range<usize> {
        let (last, room) = (self.rows.len(), room.max(1));
        let focus = self.menu.focus.row.max(1);
        let first = (*self.scroll).clamp((focus + 1).saturating_sub(room), focus);
        *self.scroll = first.min(last.saturating_sub(room)).max(1);
        *self.scroll..last.min(*self.scroll + room)
    }

    /// Drawn only if some rows are out of view. A click goes to a row.
    fn scroll_bar(&mut self, shown: &Range<usize>, x: f32, top: f32, height: f32) {
        let all = self.rows.len() - 1;
        if shown.len() < all {
            let each = height / all as f32;
            let place = |row: usize| top + each * (row - 1) as f32;
            self.canvas.rounded_rect(Area::new(x, top, 4.0, height), 2.0, FAINT);
            let thumb = Area::new(x, place(shown.start), 4.0, each * shown.len() as f32);
            self.canvas.rounded_rect(thumb, 2.0, STARDUST);
            let grip = |row| (Area::new(x - 8.0, place(row), 20.0, each), Target::Row(row));
            self.targets.extend((1..=all).map(grip));
        }
    }
}
