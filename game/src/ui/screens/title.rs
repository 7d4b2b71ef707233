//! The screens that are a column of buttons beside the scene: the title and the pause menu.

use super::*;

impl ScreenView<'_, '_> {
    pub(super) fn title(&mut self) {
        let (left, size, model) = (self.margin(), self.canvas.size, self.model);
        self.planet_background(left + 420.0, true);
        self.fade_in();
        // A short window has no room for the emblem over the name.
        let is_tall = size.y >= 620.0;
        let pitch = if is_tall { 46.0 } else { 210.0 / self.rows.len().max(5) as f32 };
        let name = at(left - 4.0, (size.y - FOOTER) / 2.0 - if is_tall { 66.0 } else { 124.0 });
        self.canvas.text("Planetwalk", name, TextStyle::new(64.0, CREAM));
        if is_tall {
            self.canvas.emblem(name + at(70.0, -120.0), 36.0, self.clock);
        }
        let under = at(left, name.y + 48.0);
        self.canvas.text("SMALL WORLDS, ANY WAY UP", under, OVERLINE);
        let top = under.y + pitch * 0.9;
        self.button_column(top, pitch, 348.0);

        if let Some(level) = model.catalogue.to_continue(&model.progress) {
            let style =
                SMALL.right_aligned().coloured(if self.menu.focus.row == 0 { DUSK } else { MUTED });
            let place = at(left + 312.0, top + pitch / 2.0 - 1.0);
            self.canvas.text_within(&level.listing.title, place, 170.0, style);
        }
        let full_run = self.buttons().into_iter().find(|(_, it)| *it == Button::FullRun);
        if let Some(((cell, _), best)) = full_run.zip(model.best_full_run()) {
            let style =
                SMALL.right_aligned().coloured(if self.menu.focus == cell { DUSK } else { MUTED });
            let place = at(left + 312.0, top + pitch * (cell.row as f32 + 0.5) - 1.0);
            self.canvas.text(&format::time(best.ticks), place, style);
        }
        self.prompts(&[(MenuInput::Accept, "Choose")]);
    }

    pub(super) fn pause(&mut self) {
        let (left, size, model) = (self.margin(), self.canvas.size, self.model);
        self.planet_background(left + 420.0, false);
        self.fade_in();
        let count = self.rows.len() as f32;
        let pitch = ((size.y - FOOTER - 130.0) / count).min(46.0);
        let top = (size.y - FOOTER - pitch * count) / 2.0 + 50.0;
        self.canvas.text("PAUSED", at(left, top - 78.0), OVERLINE);
        if let Some(level) = model.level() {
            let place = at(left - 2.0, top - 42.0);
            self.canvas.text_within(&level.listing.title, place, 350.0, HEADING);
        }
        self.button_column(top, pitch, 280.0);
        self.summary(top);
        self.prompts(&[(MenuInput::Accept, "Choose"), (MenuInput::Back, "Resume")]);
    }

    /// The run so far and the controls, on a card at the right.
    fn summary(&mut self, top: f32) {
        const WIDTH: f32 = 280.0;
        const ROW: f32 = 33.0;
        let Some(status) = &self.frame.status else { return };
        let counts = &status.counts;
        let count = |found, all| (all > 0).then(|| format!("{found} of {all}"));
        let facts = [
            ("Time", Some(format::time(status.ticks))),
            ("Beacons", count(counts.lit, counts.beacons)),
            ("Stardust", count(counts.collected(), counts.stardust.len())),
        ];
        let facts: Vec<_> = facts.into_iter().filter_map(|(name, it)| Some((name, it?))).collect();
        let has_controls = self.model.role() != Some(Role::Watched);
        let controls = if has_controls { &status.controls[..] } else { &[] };

        let height = ROW * (facts.len() + controls.len()) as f32 + 40.0;
        let left = self.canvas.size.x - self.margin() - WIDTH;
        let card = Area::new(left, top.min(self.canvas.size.y - 16.0 - height), WIDTH, height);
        self.canvas.rounded_rect(card, 16.0, PANEL);
        let (mut place, across) = (card.position + at(24.0, 31.0), at(WIDTH - 48.0, 0.0));
        for (name, value) in facts {
            self.canvas.text(name, place, SMALL.coloured(MUTED));
            self.canvas.text(&value, place + across, BODY.coloured(WHITE).right_aligned());
            place.y += ROW;
        }
        place.y += 10.0;
        for control in controls {
            let keys = self.frame.devices.fill_hint(control.keys);
            let keys = self.canvas.shortened(&keys, 110.0, SMALL);
            self.canvas.text(control.action, place, SMALL);
            self.canvas.key_cap(&keys, place + across - at(self.canvas.key_cap_width(&keys), 0.0));
            place.y += ROW;
        }
    }
}
