//! Lines of plain text. fyrox-ui's own layout rounds each letter's width down, which spaces small
//! text unevenly, so the font's glyphs are placed here.

use super::canvas::{Area, Canvas, Point, at};
use fyrox::{core::color::Color, gui::draw::CommandTexture};

/// The height of a capital, as a share of the font size.
const CAP_HEIGHT: f32 = 0.69;
/// The line height, as a share of the font size.
pub const LEADING: f32 = 1.4;
/// A level's text is untrusted, so any more than this is ignored.
const MAX_CHARACTERS: usize = 600;

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f32,
    colour: Color,
    /// Extra room after each letter.
    spacing: f32,
    /// The share of the text's width that lies to the left of its place.
    anchor: f32,
}

impl TextStyle {
    pub const fn new(size: f32, colour: Color) -> Self {
        Self { size, colour, spacing: 0.0, anchor: 0.0 }
    }

    pub const fn coloured(self, colour: Color) -> Self {
        Self { colour, ..self }
    }

    pub const fn spaced(self, spacing: f32) -> Self {
        Self { spacing, ..self }
    }

    pub const fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub const fn right_aligned(self) -> Self {
        Self { anchor: 1.0, ..self }
    }
}

impl Canvas<'_> {
    /// Writes one line, with the middle of its capitals at the height of `place`. Returns its
    /// width.
    pub fn text(&mut self, text: &str, place: Point, style: TextStyle) -> f32 {
        let width = self.width(text, style);
        let start = place + at(-width * style.anchor, style.size * CAP_HEIGHT / 2.0);
        self.letters(text, start, style);
        width
    }

    /// Writes one line, cut short if it is wider than `max_width`.
    pub fn text_within(
        &mut self,
        text: &str,
        place: Point,
        max_width: f32,
        style: TextStyle,
    ) -> f32 {
        self.text(&self.shortened(text, max_width, style), place, style)
    }

    /// Writes lines downward from `place`, and returns the height that they take.
    pub fn lines(&mut self, lines: &[String], place: Point, style: TextStyle) -> f32 {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, place + at(0.0, index as f32 * style.size * LEADING), style);
        }
        lines.len() as f32 * style.size * LEADING
    }

    pub fn width(&self, text: &str, style: TextStyle) -> f32 {
        let (mut font, height) = (self.font.data_ref(), self.pixels(style));
        let step = |letter| font.glyph_advance(letter, height) / self.scale + style.spacing;
        (printable(text).map(step).sum::<f32>() - style.spacing).max(0.0)
    }

    /// Breaks text into lines no wider than `max_width`, and no more than `max_lines` of them.
    pub fn wrap(
        &self,
        text: &str,
        max_width: f32,
        max_lines: usize,
        style: TextStyle,
    ) -> Vec<String> {
        let mut rest: String = printable(text.trim()).collect();
        let mut lines = Vec::new();
        while !rest.is_empty() && lines.len() + 1 < max_lines {
            let fits = self.fitting(&rest, max_width, style);
            let space = rest[..fits].rfind(' ').filter(|_| fits < rest.len());
            let after = rest.split_off(space.unwrap_or(fits));
            lines.push(std::mem::replace(&mut rest, after.trim_start().to_owned()));
        }
        lines.extend((!rest.is_empty()).then(|| self.shortened(&rest, max_width, style)));
        lines
    }

    pub fn shortened(&self, text: &str, max_width: f32, style: TextStyle) -> String {
        let text: String = printable(text).collect();
        if self.width(&text, style) <= max_width {
            return text;
        }
        let kept = &text[..self.fitting(&text, max_width - self.width("…", style), style)];
        format!("{}…", kept.trim_end())
    }

    /// The length in bytes of as much of the text as fits, and of one letter at least.
    fn fitting(&self, text: &str, max_width: f32, style: TextStyle) -> usize {
        let (mut font, height) = (self.font.data_ref(), self.pixels(style));
        let mut width = 0.0;
        let overflows = |&(index, letter): &(usize, char)| {
            width += font.glyph_advance(letter, height) / self.scale + style.spacing;
            index > 0 && width > max_width
        };
        text.char_indices().find(overflows).map_or(text.len(), |(index, _)| index)
    }

    fn letters(&mut self, text: &str, baseline: Point, style: TextStyle) {
        let (height, mut pen) = (self.pixels(style), baseline * self.scale);
        for letter in printable(text) {
            let font = self.font;
            let mut glyphs = font.data_ref();
            let Some(glyph) = glyphs.glyph(letter, height) else { continue };
            let (font, page_index) = (font.clone(), glyph.page_index);
            self.use_texture(CommandTexture::Font { font, height: height.into(), page_index });
            let size = at(glyph.bitmap_width, glyph.bitmap_height);
            let corner = pen.map(f32::round) + at(glyph.bitmap_left, -glyph.bitmap_top - size.y);
            self.quad(Area { position: corner, size }, glyph.tex_coords, [style.colour; 4]);
            pen.x += glyph.advance + style.spacing * self.scale;
        }
    }

    /// Whole pixels keep letters sharp, and the font's atlases few.
    fn pixels(&self, style: TextStyle) -> f32 {
        (style.size * self.scale).round().max(1.0)
    }
}

fn printable(text: &str) -> impl Iterator<Item = char> {
    let visible = |letter: char| if letter.is_control() { ' ' } else { letter };
    text.chars().take(MAX_CHARACTERS).map(visible)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::theme::BODY;
    use fyrox::gui::{UserInterface, font::BUILT_IN_FONT};

    #[test]
    fn any_text_is_broken_into_a_few_lines_that_fit() {
        let (window, font) = (at(1280.0, 720.0), BUILT_IN_FONT.resource());
        let mut ui = UserInterface::new(window);
        let canvas = Canvas::new(&mut ui, &font, window, 1.0);
        assert_eq!(canvas.wrap(" Jump\n[b]now ", 300.0, 3, BODY), ["Jump [b]now"]);
        for text in ["é".repeat(5000), "word ".repeat(5000)] {
            let lines = canvas.wrap(&text, 300.0, 3, BODY);
            assert_eq!(lines.len(), 3);
            assert!(lines.iter().all(|line| canvas.width(line, BODY) <= 300.0), "{lines:?}");
            assert!(lines[2].ends_with('…'));
        }
    }
}
