//! Message cards, and what is drawn while there is no level to see.

use super::*;
use planetwalk_motion::math::PortableMath;

impl ScreenView<'_, '_> {
    /// Draws a blank card that rises into place, and returns where it is.
    pub(super) fn centred_card(&mut self, size: Point) -> Area {
        self.fade_in();
        let rise = at(0.0, 18.0 * (1.0 - ease_out(self.age, 0.35)));
        let card = Area { position: (self.canvas.size - size) / 2.0 + rise, size };
        self.canvas.rounded_rect(card, 22.0, PANEL);
        self.canvas.border(card, 22.0, 1.5, FAINT);
        card
    }

    pub(super) fn locked(&mut self, level: &LevelEntry) {
        let title = &level.listing.title;
        let text = match self.model.catalogue.stardust_lacking(level, &self.model.progress) {
            0 => format!(
                "{title} opens as you finish or skip the levels before it, which teach what it asks of you."
            ),
            lacking => format!("Find {lacking} more stardust on the main path to open {title}."),
        };
        self.message("Not open yet", &[&text]);
    }

    pub(super) fn load_error(&mut self, [cause, fix]: &[String; 2]) {
        self.message(format::LOAD_ERROR_HEADING, &[cause, fix]);
    }

    fn message(&mut self, heading: &str, paragraphs: &[&str]) {
        let wrap = |text: &&str| self.canvas.wrap(text, 620.0, 5, BODY);
        let paragraphs: Vec<_> = paragraphs.iter().map(wrap).collect();
        let height = |lines: &Vec<String>| lines.len() as f32 * BODY.size * LEADING + 12.0;
        let card = self.centred_card(at(700.0, 170.0 + paragraphs.iter().map(height).sum::<f32>()));
        let mut place = at(card.center().x, card.y() + 48.0);
        self.canvas.text(heading, place, TextStyle::new(28.0, CREAM).centred());
        place.y += 50.0;
        for (lines, colour) in paragraphs.iter().zip([WHITE, MUTED]) {
            place.y += self.canvas.lines(lines, place, BODY.coloured(colour).centred()) + 12.0;
        }
        self.button_row(card.y() + card.h() - 46.0);
    }
}

/// The background while there is no level to show.
pub fn empty_sky(canvas: &mut Canvas, clock: f32) {
    canvas.gradient(canvas.whole(), [NIGHT, NIGHT, DUSK, DUSK]);
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..90 {
        let place = at(random.f32(), random.f32()).component_mul(&canvas.size);
        let twinkle = 0.6 + 0.3 * (clock * 2.0 + random.f32() * TAU).portable_sin();
        let radius = 1.5 + 4.0 * random.f32().portable_powi(5);
        canvas.polygon(&star(place, radius, 4), faded(CREAM, twinkle));
    }
}

/// Goes over the empty sky while a level loads.
pub fn loading(canvas: &mut Canvas, level: &LevelEntry, clock: f32) {
    let middle = canvas.size / 2.0;
    canvas.emblem(middle - at(0.0, 50.0), 32.0, clock);
    let (place, room) = (middle + at(0.0, 50.0), canvas.size.x - 80.0);
    canvas.text_within(&level.listing.title, place, room, HEADING.centred());
}
