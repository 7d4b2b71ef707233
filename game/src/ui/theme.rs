//! The colours and the type of everything that is drawn over the scene.

use super::text::Type;
use crate::campaign::Medal;
use fyrox::core::color::Color;

pub const NIGHT: Color = Color::opaque(17, 13, 42);
pub const DUSK: Color = Color::opaque(58, 44, 112);
pub const CREAM: Color = Color::opaque(255, 243, 216);
pub const WHITE: Color = Color::opaque(246, 242, 255);
pub const MUTED: Color = Color::opaque(190, 182, 226);
pub const WARNING: Color = Color::opaque(255, 132, 128);

/// Each is the colour that the thing has in a level.
pub const BEACON: Color = Color::opaque(110, 204, 255);
pub const GOAL: Color = Color::opaque(120, 245, 170);
pub const STARDUST: Color = Color::opaque(255, 214, 96);

/// Behind text that has the scene for a background.
pub const PLATE: Color = faded(NIGHT, 0.76);
/// Behind a page of text.
pub const PANEL: Color = faded(NIGHT, 0.96);
/// A place for something that is not there yet, and the lines between things.
pub const FAINT: Color = faded(WHITE, 0.2);

pub const HEADING: Type = Type::new(38.0, CREAM);
pub const BUTTON: Type = Type::new(23.0, WHITE);
pub const BODY: Type = Type::new(19.0, WHITE);
pub const SMALL: Type = Type::new(16.0, MUTED);
/// For a few capitals over a heading.
pub const EYEBROW: Type = Type::new(14.0, STARDUST).spaced(3.0);

pub const fn faded(colour: Color, opacity: f32) -> Color {
    Color { a: (colour.a as f32 * opacity) as u8, ..colour }
}

pub fn of_medal(medal: Medal) -> Color {
    match medal {
        Medal::Bronze => Color::opaque(226, 146, 92),
        Medal::Silver => Color::opaque(206, 216, 238),
        Medal::Gold => Color::opaque(255, 204, 72),
        Medal::Comet => Color::opaque(255, 140, 220),
    }
}

/// From 0 to 1 over this many seconds, quickly at first.
pub fn arrival(seconds: f32, length: f32) -> f32 {
    1.0 - (1.0 - (seconds / length).clamp(0.0, 1.0)).powi(3)
}
