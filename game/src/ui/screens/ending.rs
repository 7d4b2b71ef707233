//! The end of the campaign, and the credits.

use super::*;

const TEXT_WIDTH: f32 = 460.0;

const CREDITS: [(&str, &str, &str); 3] = [
    ("ENGINE", "Fyrox", "by Dmitry Stepanov and its contributors"),
    (
        "TYPEFACES, UNDER THE SIL OPEN FONT LICENSE",
        "Oxanium and Jura",
        "by Severin Meyer; Daniel Johnson and Alexei Vanyashin",
    ),
    ("WORLDS, SKIES AND SOUND", "Made for Planetwalk", "and free to reuse under the MIT licence"),
];

impl ScreenView<'_, '_> {
    pub(super) fn ending(&mut self) {
        let (model, top) = (self.model, self.text_page());
        self.canvas.text("THE END", top, OVERLINE);
        self.canvas.text("You walked the whole sky", top + at(-2.0, 36.0), HEADING);

        let levels: Vec<_> = model.catalogue.on(Section::Campaign).collect();
        let bests = levels.iter().flat_map(|it| model.progress.level(&it.key).best());
        let bests: Vec<_> = bests.collect();
        let (found, all) = model.stardust(Section::Campaign);
        let what_is_left = match (bests.len() == levels.len(), found == all) {
            (false, _) => "The worlds that you passed will wait for you.",
            (true, false) => "Some stardust is still out there.",
            (true, true) => "Not a speck of stardust is left.",
        };
        let thanks = ["Thank you for playing.", what_is_left].map(str::to_owned);
        self.canvas.lines(&thanks, top + at(0.0, 78.0), BODY.coloured(MUTED));

        let total = bests.iter().fold(0, |sum, best| best.ticks.saturating_add(sum));
        let is_assisted = bests.iter().any(|best| best.is_assisted);
        let times = if is_assisted { "Best times, assisted" } else { "Best times" };
        for (x, figure, name) in [
            (0.0, format!("{} / {}", bests.len(), levels.len()), "Levels"),
            (130.0, format!("{found} / {all}"), "Stardust"),
            (290.0, format::time(total), times),
        ] {
            self.canvas.text(&figure, top + at(x, 160.0), TextStyle::new(28.0, CREAM));
            self.canvas.text(name, top + at(x, 188.0), SMALL);
        }
        let pitch = (TEXT_WIDTH / levels.len() as f32).min(48.0);
        for (index, level) in levels.iter().enumerate() {
            let place = top + at(pitch * (index as f32 + 0.4), 236.0);
            match level.medal(&model.progress) {
                Some(medal) => self.canvas.medal(place, pitch * 0.4, medal, true),
                None => self.canvas.disc(place, 5.0, FAINT),
            }
        }
        self.button_column(top.y + 280.0, 44.0, 280.0);
    }

    pub(super) fn credits(&mut self) {
        let top = self.text_page();
        let width = self.canvas.text("Planetwalk", top + at(-2.0, 12.0), HEADING);
        self.canvas.text(env!("CARGO_PKG_VERSION"), top + at(width + 14.0, 19.0), SMALL);
        let mut place = top + at(0.0, 78.0);
        for (part, name, note) in CREDITS {
            self.canvas.text(part, place, OVERLINE);
            self.canvas.text(name, place + at(0.0, 26.0), TextStyle::new(23.0, CREAM));
            self.canvas.text(note, place + at(0.0, 52.0), SMALL);
            place.y += 96.0;
        }
        self.button_column(place.y, 44.0, 280.0);
    }

    /// Draws the background, and returns where its text begins.
    fn text_page(&mut self) -> Point {
        self.planet_background(self.margin() + TEXT_WIDTH + 110.0, true);
        self.fade_in();
        at(self.margin(), self.canvas.size.y / 2.0 - 200.0)
    }
}
