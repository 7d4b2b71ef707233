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

/// What the ending says, which follows from what has been done.
struct Words {
    overline: &'static str,
    heading: &'static str,
    lines: [String; 2],
}

impl Words {
    fn of(model: &Model) -> Self {
        let last = model.catalogue.on(Section::Campaign).last();
        let has_dawned = last.is_some_and(|it| model.progress.level(&it.key).is_finished());
        let [(lit, worlds), (won, bonuses)] =
            [Section::Campaign, Section::Bonus].map(|it| model.finished(it));
        let (found, stardust) = model.stardust(Section::Campaign);
        let (overline, heading) = match (has_dawned, lit == worlds) {
            (false, _) => ("THE END OF THE PATH", "The sun still sleeps"),
            (true, false) => ("THE END", "The sun is up"),
            (true, true) => ("THE END", "The whole sky is awake"),
        };
        let what_is_left = match worlds - lit {
            1 => "One world is still dark. It will wait for you.".to_owned(),
            dark @ 2.. => format!("{dark} worlds are still dark. They will wait for you."),
            _ if found < stardust => "Some stardust is still out there.".to_owned(),
            _ if won < bonuses => "Your stardust has opened harder ways.".to_owned(),
            _ => "Every lamp is lit, and Wick can rest.".to_owned(),
        };
        Self { overline, heading, lines: ["Thank you for playing.".to_owned(), what_is_left] }
    }
}

impl ScreenView<'_, '_> {
    pub(super) fn ending(&mut self) {
        let (model, top) = (self.model, self.text_page());
        let words = Words::of(model);
        self.canvas.text(words.overline, top, OVERLINE);
        self.canvas.text(words.heading, top + at(-2.0, 36.0), HEADING);
        self.canvas.lines(&words.lines, top + at(0.0, 78.0), BODY.coloured(MUTED));

        let levels: Vec<_> = model.catalogue.on(Section::Campaign).collect();
        let bests: Vec<_> =
            levels.iter().flat_map(|it| model.progress.level(&it.key).best()).collect();
        let (found, all) = model.stardust(Section::Campaign);
        let total = bests.iter().fold(0, |sum, best| best.ticks.saturating_add(sum));
        let is_assisted = bests.iter().any(|best| best.is_assisted);
        let (total, times) = match model.full_run.filter(|run| run.is_finished) {
            Some(run) if run.is_assisted => (run.ticks, "Full run, assisted"),
            Some(run) => (run.ticks, "Full run"),
            None => (total, if is_assisted { "Best times, assisted" } else { "Best times" }),
        };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::tests::{catalogue, finish};

    #[test]
    fn the_ending_claims_only_what_was_finished() {
        let (settings, progress, current, full_run) = Default::default();
        let catalogue = catalogue(&["a", "b", "c"]);
        let mut model = Model { settings, progress, catalogue, current, full_run };
        for (level, heading, rest) in [
            ("a", "The sun still sleeps", "2 worlds are still dark"),
            ("c", "The sun is up", "One world is still dark"),
            ("b", "The whole sky is awake", "Every lamp is lit"),
        ] {
            finish(&mut model.progress, level);
            let words = Words::of(&model);
            assert!(
                words.heading == heading && words.lines[1].starts_with(rest),
                "{:?}",
                words.lines
            );
        }
    }
}
