//! The pages of settings. They keep to the left, so that a change to the view can be seen.

use super::*;
use crate::{controls::Slot, settings::*, ui::mouse::SLIDER_OVERHANG};

const WIDTH: f32 = 660.0;
/// The width of a binding's cell, with the gap after it.
const SLOT_WIDTH: f32 = 156.0;

impl ScreenView<'_, '_> {
    pub(super) fn settings(&mut self, tab: SettingsTab) {
        let (left, size) = (self.margin() - 16.0, self.canvas.size);
        self.planet_background(left + WIDTH + 120.0, false);
        self.fade_in();
        let spare = (size.y - 480.0).clamp(0.0, 300.0);
        let heading = at(left + 14.0, 38.0 + spare * 0.12);
        self.canvas.text("Settings", heading, HEADING);
        let tabs = heading.y + 48.0 + spare * 0.04;
        self.tabs(left, tabs);

        let (mut top, mut pitch) = (tabs + 30.0 + spare * 0.05, 38.0 + (spare * 0.05).min(12.0));
        if tab == SettingsTab::Bindings {
            for (column, name) in ["Key", "Other key", "Gamepad"].into_iter().enumerate() {
                let x = left + WIDTH - SLOT_WIDTH * (2.5 - column as f32) - 3.0;
                self.canvas.text(name, at(x, top + 6.0), SMALL.centred());
            }
            top += 22.0;
            pitch = 31.0;
        }
        let help = size.y - FOOTER - 16.0;
        let shown = self.rows_in_view(((help - 14.0 - top) / pitch) as usize);
        for (down, row) in shown.clone().enumerate() {
            let area = Area::new(left, top + pitch * down as f32, WIDTH, pitch - 4.0);
            let cell = Cell { row, column: 0 };
            match self.rows[row][0] {
                Item::Setting(setting) => self.setting(setting, cell, area),
                Item::Binding(action, _) => self.bindings(action, row, area),
                Item::Button(button) => {
                    let area = Area::new(left + 12.0, area.center().y - 12.0, 200.0, 30.0);
                    self.button(cell, button, area);
                }
                Item::Tabs | Item::Level(_) => {}
            }
        }
        self.scroll_bar(&shown, left + WIDTH + 10.0, top, pitch * shown.len() as f32 - 4.0);

        let (text, is_warning) = self.help();
        let style = BODY.coloured(if is_warning { WARNING } else { MUTED });
        self.canvas.text_within(&text, at(left + 16.0, help), WIDTH, style);
        let prompts = [(MenuInput::Accept, "Change"), (MenuInput::Back, "Back")];
        let is_binding = matches!(self.menu.focused(self.model), Some(Item::Binding(..)));
        self.prompts(if is_binding { &prompts } else { &prompts[1..] });
    }

    /// The button that ends it is the first row, so that one press is enough.
    pub(super) fn comfort(&mut self) {
        let (left, size) = (self.margin() - 16.0, self.canvas.size);
        self.planet_background(left + WIDTH + 120.0, false);
        self.fade_in();
        let top = at(left + 16.0, (size.y - 480.0) / 2.0 + 42.0);
        self.canvas.text("Before you start", top, HEADING);
        let why = "Down keeps changing here. If that may make you dizzy, try these.";
        self.canvas.text(why, top + at(0.0, 42.0), BODY.coloured(MUTED));
        self.button(
            Cell::default(),
            Button::Done,
            Area::new(left + 12.0, top.y + 70.0, 160.0, 38.0),
        );
        for (row, setting) in (1..).zip(comfort_settings()) {
            let area = Area::new(left, top.y + 82.0 + 38.0 * row as f32, WIDTH, 34.0);
            self.setting(setting, Cell { row, column: 0 }, area);
        }
        let help = match self.menu.focused(self.model) {
            Some(Item::Setting(setting)) => setting.help,
            _ => "You can change them later, in Settings.",
        };
        self.canvas.text(help, top + at(0.0, 366.0), BODY.coloured(MUTED));
        self.prompts(&[(MenuInput::Accept, "Choose")]);
    }

    fn setting(&mut self, setting: &Setting, cell: Cell, area: Area) {
        let (canvas, has_focus) = (&mut *self.canvas, cell == self.menu.focus);
        let (text_colour, accent, rest) =
            if has_focus { (NIGHT, DUSK, faded(NIGHT, 0.22)) } else { (WHITE, STARDUST, FAINT) };
        if has_focus {
            canvas.rounded_rect(area, 12.0, CREAM);
        }
        self.targets.push((area, Target::Item(cell)));
        let (y, right) = (area.center().y, area.x() + area.w() - 16.0);
        canvas.text(setting.label, at(area.x() + 16.0, y), BODY.coloured(text_colour));
        let style = BODY.coloured(text_colour).right_aligned();
        match (setting.get)(&self.model.settings) {
            SettingValue::Switch(is_on) => {
                canvas.text(if is_on { "On" } else { "Off" }, at(right, y), style);
                let track = Area::new(right - 126.0, y - 11.0, 44.0, 22.0);
                canvas.pill(track, if is_on { accent } else { rest });
                let knob = track.center() + at(if is_on { 11.0 } else { -11.0 }, 0.0);
                canvas.disc(knob, 8.0, if is_on == has_focus { CREAM } else { NIGHT });
            }
            SettingValue::Slider(slider) => {
                canvas.text(&slider.to_string(), at(right, y), style);
                let track = Area::new(right - 312.0, y - 3.0, 230.0, 6.0);
                let filled = track.w() * slider.share();
                canvas.pill(track, rest);
                canvas.pill(Area::new(track.x(), track.y(), filled.max(6.0), 6.0), accent);
                canvas.disc(at(track.x() + filled, y), 9.0, accent);
                let grip = track.inflate(SLIDER_OVERHANG, area.h() / 2.0 - 3.0);
                self.targets.push((grip, Target::Slider(cell, 0.0)));
            }
            SettingValue::Quality(quality) => {
                canvas.text(&quality.to_string(), at(right - 63.0, y), style.centred());
                for (side, input) in [(-1.0, MenuInput::Left), (1.0, MenuInput::Right)] {
                    let place = at(right - 63.0 + side * 56.0, y);
                    canvas.arrow(place, 8.0, side * FRAC_PI_2, accent);
                    let grip = Area::new(place.x - 18.0, area.y(), 36.0, area.h());
                    self.targets.extend(has_focus.then_some((grip, Target::Key(input))));
                }
            }
        }
    }

    fn bindings(&mut self, action: Action, row: usize, area: Area) {
        let bindings = &self.model.settings.bindings;
        self.canvas.text(action.label(), at(area.x() + 16.0, area.center().y), BODY);
        for (column, slot) in Slot::ALL.into_iter().enumerate() {
            let cell = Cell { row, column };
            let x = area.x() + area.w() - SLOT_WIDTH * (3 - column) as f32;
            let slot_area = Area::new(x, area.y(), SLOT_WIDTH - 6.0, area.h());
            let (has_focus, binding) = (cell == self.menu.focus, bindings.get(action, slot));
            let has_conflict = !bindings.conflicts(action, slot).is_empty();
            let label = binding.map(|it| self.frame.devices.binding_label(it));
            let (label, fill, text_colour) = match label.unwrap_or_else(|| "–".to_owned()) {
                _ if has_focus && self.menu.is_capturing => ("Press…".into(), STARDUST, NIGHT),
                label if has_conflict && has_focus => (format!("! {label}"), WARNING, NIGHT),
                label if has_conflict => (format!("! {label}"), faded(WARNING, 0.22), WARNING),
                label if has_focus => (label, CREAM, NIGHT),
                label => (label, faded(WHITE, 0.09), WHITE),
            };
            self.canvas.rounded_rect(slot_area, 8.0, fill);
            let style = SMALL.coloured(text_colour).centred();
            self.canvas.text_within(&label, slot_area.center(), slot_area.w() - 6.0, style);
            self.targets.push((slot_area, Target::Item(cell)));
        }
    }

    /// The help for the item in focus, and whether it is a warning.
    fn help(&self) -> (String, bool) {
        let (menu, model) = (self.menu, self.model);
        let bindings = &model.settings.bindings;
        let text = match menu.focused(model) {
            Some(Item::Setting(setting)) => setting.help,
            Some(Item::Binding(_, Slot::Pad)) if menu.is_capturing => {
                "Press a button or push a stick. Delete clears it. Wait to cancel."
            }
            Some(Item::Binding(Action::Pause, _)) if menu.is_capturing => {
                "Press a key or a mouse button. Delete clears it. Wait to cancel."
            }
            Some(Item::Binding(..)) if menu.is_capturing => {
                "Press a key or a mouse button. Delete clears it. Esc cancels."
            }
            Some(Item::Binding(action, slot)) => {
                let others: Vec<_> =
                    bindings.conflicts(action, slot).into_iter().map(Action::label).collect();
                if !others.is_empty() {
                    return (format!("This is also bound to {}.", others.join(" and ")), true);
                } else if bindings.of(action).next().is_none() {
                    return (format!("Nothing is bound to {}.", action.label()), true);
                }
                ""
            }
            Some(Item::Button(_)) => "Puts everything on this page back as it came.",
            _ => "Changes apply at once, and are kept.",
        };
        (text.to_owned(), false)
    }
}
