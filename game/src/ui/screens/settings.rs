//! The pages of settings. They keep to the left, so that a change to the view can be seen.

use super::{FOOT, Sheet};
use crate::{
    input::{Action, MenuInput, Slot},
    menu::{Item, Screen, Setting, Spot, Target, Topic, Value},
    ui::{
        canvas::{Area, at},
        mouse::SLIDER_OVERHANG,
        theme::{
            BODY, CREAM, DUSK, FAINT, HEADING, MUTED, NIGHT, SMALL, STARDUST, WARNING, WHITE, faded,
        },
    },
};
use std::f32::consts::FRAC_PI_2;

const WIDTH: f32 = 660.0;
/// Of a binding's cell, and of the gap after it.
const CELL: f32 = 156.0;

impl Sheet<'_, '_> {
    pub(super) fn settings(&mut self, screen: &Screen, topic: Topic) {
        let (left, size) = (self.margin() - 16.0, self.canvas.size);
        self.night_side(left + WIDTH + 120.0, false);
        self.fade_in();
        let spare = (size.y - 480.0).clamp(0.0, 300.0);
        let heading = at(left + 14.0, 38.0 + spare * 0.12);
        self.canvas.text("Settings", heading, HEADING);
        let tabs = heading.y + 48.0 + spare * 0.04;
        self.tabs(screen, left, tabs);

        let (mut top, mut pitch) = (tabs + 30.0 + spare * 0.05, 38.0 + (spare * 0.05).min(12.0));
        if topic == Topic::Bindings {
            for (column, name) in ["Key", "Other key", "Gamepad"].into_iter().enumerate() {
                let x = left + WIDTH - CELL * (2.5 - column as f32) - 3.0;
                self.canvas.text(name, at(x, top + 6.0), SMALL.centred());
            }
            (top, pitch) = (top + 22.0, 31.0);
        }
        let help = size.y - FOOT - 16.0;
        let shown = self.rows_in_view(((help - 14.0 - top) / pitch) as usize);
        for (down, row) in shown.clone().enumerate() {
            let area = Area::new(left, top + pitch * down as f32, WIDTH, pitch - 4.0);
            let spot = Spot { row, column: 0 };
            match self.rows[row][0] {
                Item::Setting(setting) => self.setting(setting, spot, area),
                Item::Binding(action, _) => self.bindings(action, row, area),
                Item::Button(button) => {
                    let area = Area::new(left + 12.0, area.center().y - 12.0, 200.0, 30.0);
                    self.button(spot, button, area);
                }
                Item::Tabs | Item::Level(_) => {}
            }
        }
        self.scroll_bar(&shown, left + WIDTH + 10.0, top, pitch * shown.len() as f32 - 4.0);

        let (text, is_warning) = self.help();
        let style = BODY.coloured(if is_warning { WARNING } else { MUTED });
        self.canvas.text_within(&text, at(left + 16.0, help), WIDTH, style);
        match self.frame.menu.focused(self.frame.state) {
            Some(Item::Binding(..)) => {
                self.prompts(&[(MenuInput::Accept, "Change"), (MenuInput::Back, "Back")])
            }
            _ => self.prompts(&[(MenuInput::Back, "Back")]),
        }
    }

    fn setting(&mut self, setting: Setting, spot: Spot, area: Area) {
        let (canvas, has_focus) = (&mut *self.canvas, spot == self.focus);
        let (ink, accent, rest) =
            if has_focus { (NIGHT, DUSK, faded(NIGHT, 0.22)) } else { (WHITE, STARDUST, FAINT) };
        if has_focus {
            canvas.plate(area, 12.0, CREAM);
        }
        self.targets.push((area, Target::Item(spot)));
        let (y, right) = (area.center().y, area.x() + area.w() - 16.0);
        canvas.text(setting.words().0, at(area.x() + 16.0, y), BODY.coloured(ink));
        let style = BODY.coloured(ink).ending();
        match setting.of(&mut self.frame.state.settings.clone()) {
            Value::Switch(&mut is_on) => {
                canvas.text(if is_on { "On" } else { "Off" }, at(right, y), style);
                let track = Area::new(right - 126.0, y - 11.0, 44.0, 22.0);
                canvas.plate(track, 11.0, if is_on { accent } else { rest });
                let knob = track.center() + at(if is_on { 11.0 } else { -11.0 }, 0.0);
                canvas.disc(knob, 8.0, if is_on == has_focus { CREAM } else { NIGHT });
            }
            Value::Dial(dial) => {
                canvas.text(&dial.to_string(), at(right, y), style);
                let track = Area::new(right - 312.0, y - 3.0, 230.0, 6.0);
                let filled = track.w() * dial.share();
                canvas.plate(track, 3.0, rest);
                canvas.plate(Area::new(track.x(), track.y(), filled.max(6.0), 6.0), 3.0, accent);
                canvas.disc(at(track.x() + filled, y), 9.0, accent);
                let grip = track.inflate(SLIDER_OVERHANG, area.h() / 2.0 - 3.0);
                self.targets.push((grip, Target::Slider(spot, 0.0)));
            }
            Value::Quality(quality) => {
                canvas.text(quality.title(), at(right - 63.0, y), style.centred());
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
        let bindings = &self.frame.state.settings.bindings;
        self.canvas.text(action.title(), at(area.x() + 16.0, area.center().y), BODY);
        for (column, slot) in Slot::ALL.into_iter().enumerate() {
            let spot = Spot { row, column };
            let x = area.x() + area.w() - CELL * (3 - column) as f32;
            let cell = Area::new(x, area.y(), CELL - 6.0, area.h());
            let (has_focus, binding) = (spot == self.focus, bindings.get(action, slot));
            let is_shared = !bindings.conflicts(action, slot).is_empty();
            let label = binding.map(|it| self.frame.devices.binding_label(it));
            let (label, fill, ink) = match label.unwrap_or_else(|| "–".to_owned()) {
                _ if has_focus && self.frame.menu.is_capturing => {
                    ("Press…".into(), STARDUST, NIGHT)
                }
                label if is_shared && has_focus => (format!("! {label}"), WARNING, NIGHT),
                label if is_shared => (format!("! {label}"), faded(WARNING, 0.22), WARNING),
                label if has_focus => (label, CREAM, NIGHT),
                label => (label, faded(WHITE, 0.09), WHITE),
            };
            self.canvas.plate(cell, 8.0, fill);
            let style = SMALL.coloured(ink).centred();
            self.canvas.text_within(&label, cell.center(), cell.w() - 6.0, style);
            self.targets.push((cell, Target::Item(spot)));
        }
    }

    /// What to say of the item in focus, and whether that is a warning.
    fn help(&self) -> (String, bool) {
        let (menu, state) = (self.frame.menu, self.frame.state);
        let bindings = &state.settings.bindings;
        let text = match menu.focused(state) {
            Some(Item::Setting(setting)) => setting.words().1,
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
                    bindings.conflicts(action, slot).into_iter().map(Action::title).collect();
                if !others.is_empty() {
                    return (format!("This is also bound to {}.", others.join(" and ")), true);
                } else if bindings.of(action).next().is_none() {
                    return (format!("Nothing is bound to {}.", action.title()), true);
                }
                ""
            }
            Some(Item::Button(_)) => "Puts everything on this page back as it came.",
            _ => "Changes apply at once, and are kept.",
        };
        (text.to_owned(), false)
    }
}
