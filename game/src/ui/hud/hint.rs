//! Hints and spoken lines, with the player's own keys or buttons drawn in the sentence.

use super::*;
use crate::{input::Devices, ui::legend::Control};

const MAX_CHARACTERS: usize = 200;
const MAX_WIDTH: f32 = 720.0;
const LINE: f32 = 34.0;

#[derive(Debug, PartialEq)]
enum Piece {
    Word(String),
    Keys(String),
    Speaker(String),
}

/// In the middle of the window's width, from `top` down. Returns where it is.
pub fn draw(
    canvas: &mut Canvas,
    top: f32,
    speaker: Option<&str>,
    hint: &str,
    devices: &Devices,
) -> Area {
    let mut lines: Vec<(f32, Vec<(f32, Piece)>)> = Vec::new();
    let measure = |mut piece| match &mut piece {
        Piece::Keys(keys) => (canvas.key_cap_width(keys) + 6.0, piece),
        Piece::Word(word) | Piece::Speaker(word) => {
            *word = canvas.shortened(word, MAX_WIDTH, BODY);
            (canvas.width(word, BODY), piece)
        }
    };
    let name = speaker.filter(|it| !it.is_empty()).map(|it| Piece::Speaker(format!("{it}:  ")));
    let mut pieces = name.into_iter().chain(pieces(hint, devices)).map(measure).peekable();
    while let Some((width, piece)) = pieces.next() {
        let is_joined =
            |(_, next): &&(f32, Piece)| matches!(next, Piece::Word(it) if it.starts_with('\u{a0}'));
        let needed = width + pieces.peek().filter(is_joined).map_or(0.0, |(width, _)| *width);
        match lines.last_mut().filter(|(used, _)| used + needed <= MAX_WIDTH) {
            Some((used, line)) => line.push((std::mem::replace(used, *used + width), piece)),
            None => lines.push((width, vec![(0.0, piece)])),
        }
    }
    let widest = lines.iter().map(|(width, _)| *width).fold(0.0, f32::max);
    let size = at(widest + 48.0, lines.len() as f32 * LINE + 8.0);
    let corner = at((canvas.size.x - size.x) / 2.0, top);
    canvas.rounded_rect(Area { position: corner, size }, 16.0, SCRIM);
    for (row, (width, line)) in lines.iter().enumerate() {
        let start = at((canvas.size.x - width) / 2.0, corner.y + 4.0 + LINE * (row as f32 + 0.5));
        for (x, piece) in line {
            match piece {
                Piece::Word(word) => canvas.text(word, start + at(*x, 0.0), BODY),
                Piece::Speaker(name) => {
                    canvas.text(name, start + at(*x, 0.0), BODY.coloured(STARDUST))
                }
                Piece::Keys(keys) => canvas.key_cap(keys, start + at(x + 3.0, -1.0)),
            };
        }
    }
    Area { position: corner, size }
}

/// For a level that has no hints of its own.
pub fn legend(canvas: &mut Canvas, top: f32, controls: &[Control], devices: &Devices) -> Area {
    let entry = |it: &Control| format!("{}\u{a0}{}", it.keys, it.action.replace(' ', "\u{a0}"));
    draw(canvas, top, None, &controls.iter().map(entry).collect::<Vec<_>>().join("    "), devices)
}

/// Each word keeps the space that follows it.
fn pieces(hint: &str, devices: &Devices) -> Vec<Piece> {
    let hint: String = hint.chars().take(MAX_CHARACTERS).collect();
    let mut pieces = Vec::new();
    for part in hint.split_inclusive('}') {
        let (text, name) = part.split_at(part.rfind('{').unwrap_or(part.len()));
        let keys = Some(devices.fill_hint(name)).filter(|keys| keys != name);
        let words = if keys.is_some() { text } else { part }.split_inclusive([' ', '\n']);
        pieces.extend(words.map(|word| Piece::Word(word.to_owned())).chain(keys.map(Piece::Keys)));
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        controls::{Action, Binding, Slot},
        settings::Settings,
    };
    use fyrox::keyboard::KeyCode;

    #[test]
    fn a_hint_shows_the_key_that_is_bound_now_and_all_else_as_it_is_written() {
        let mut settings = Settings::default();
        settings.bindings.set(Action::Jump, Slot::Key, Some(Binding::Key(KeyCode::KeyX)));
        let shown = pieces("[b]Tap {jump}, {fly} {", &Devices::without_pads(&settings));
        let word = |text: &str| Piece::Word(text.to_owned());
        let keys = Piece::Keys("X".to_owned());
        assert_eq!(shown, [word("[b]Tap "), keys, word(", "), word("{fly}"), word(" "), word("{")]);
    }
}
