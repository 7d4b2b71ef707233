//! The colours and text styles of everything that is drawn over the scene.

use super::text::TextStyle;
use crate::campaign::Medal;
use fyrox::core::color::Color;
use planetwalk_motion::math::PortableMath;

pub const NIGHT: Color = Color::opaque(17, 13, 42);
pub const DUSK: Color = Color::opaque(58, 44, 112);
pub const CREAM: Color = Color::opaque(255, 243, 216);
pub const WHITE: Color = Color::opaque(246, 242, 255);
pub const MUTED: Color = Color::opaque(190, 182, 226);
pub const WARNING: Color = Color::opaque(255, 132, 128);

/// The colours that these objects have in a level.
pub const BEACON: Color = Color::opaque(110, 204, 255);
pub const ANCHOR: Color = Color::opaque(70, 240, 255);
pub const GOAL: Color = Color::opaque(120, 245, 170);
pub const STARDUST: Color = Color::opaque(255, 214, 96);

/// Behind text that has the scene for a background.
pub const SCRIM: Color = faded(NIGHT, 0.76);
/// Behind a page of text.
pub const PANEL: Color = faded(NIGHT, 0.96);
/// For placeholders and dividing lines.
pub const FAINT: Color = faded(WHITE, 0.2);

pub const HEADING: TextStyle = TextStyle::new(38.0, CREAM);
pub const BUTTON: TextStyle = TextStyle::new(23.0, WHITE);
pub const BODY: TextStyle = TextStyle::new(19.0, WHITE);
pub const SMALL: TextStyle = TextStyle::new(16.0, MUTED);
/// For a few capitals over a heading.
pub const OVERLINE: TextStyle = TextStyle::new(14.0, STARDUST).spaced(3.0);

pub const fn faded(colour: Color, opacity: f32) -> Color {
    Color { a: (colour.a as f32 * opacity) as u8, ..colour }
}

pub fn medal_colour(medal: Medal) -> Color {
    match medal {
        Medal::Bronze => Color::opaque(226, 146, 92),
        Medal::Silver => Color::opaque(206, 216, 238),
        Medal::Gold => Color::opaque(255, 204, 72),
        Medal::Comet => Color::opaque(255, 140, 220),
    }
}

/// From 0 to 1 over this many seconds, quickly at first.
pub fn ease_out(seconds: f32, length: f32) -> f32 {
    1.0 - (1.0 - (seconds / length).clamp(0.0, 1.0)).portable_powi(3)
}
