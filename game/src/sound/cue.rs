//! The short sounds.

use strum_macros::{Display, VariantArray};

/// A short sound, named for its file in `data/sounds`. None tells anything that is not also shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray, Display)]
#[strum(serialize_all = "snake_case")]
pub enum Cue {
    Step,
    Jump,
    Land,
    LandHard,
    Launch,
    /// Gravity has changed direction.
    Gravity,
    Beacon,
    Stardust,
    Goal,
    Setback,
    /// A new best time.
    Medal,
    MenuMove,
    MenuAccept,
    MenuBack,
    /// Something cannot be done yet, such as entering a closed goal.
    Denied,
    IceStep,
    Spring,
    /// A second of a belt's rumble, which fades in and out.
    Belt,
    Button,
    LeverOn,
    LeverOff,
    PlateOn,
    PlateOff,
    TimerTick,
    /// A timer's tick in its last seconds.
    TimerHurry,
    TimerEnd,
    DoorStart,
    DoorStop,
    LiftStart,
    LiftStop,
    /// Something has come to exist, such as a gate of light or a tile.
    Appear,
    Vanish,
    /// A field has been switched on or off.
    GravityTurn,
    /// Ground has begun to crumble.
    Crack,
    Crumble,
    /// A third of a second of rushing air, which fades in and out.
    Wind,
    /// The same of a slide's scraping.
    Slide,
    Tether,
    Untether,
    /// Two seconds of an ambience, which fade in and out.
    Breeze,
    Surf,
    Hum,
    Birdsong,
    Chime,
    Splash,
    /// A character begins a line.
    Voice,
    /// A creature has noticed the player.
    Squeak,
    Flutter,
    /// Light spreads from a beacon.
    Wake,
}

impl Cue {
    /// How hard a gamepad rumbles with it, from 0 to 1, and for how many milliseconds.
    pub fn rumble(self) -> Option<(f32, u32)> {
        Some(match self {
            Self::Land | Self::Stardust | Self::Splash | Self::Button | Self::Crack => (0.25, 70),
            Self::Slide => (0.15, 180),
            Self::Tether | Self::Spring | Self::Gravity | Self::GravityTurn => (0.45, 110),
            Self::LandHard | Self::Launch | Self::Setback => (0.9, 220),
            Self::Beacon | Self::Goal => (0.5, 450),
            _ => return None,
        })
    }

    /// A frequent cue has several files, which are played in turn so that it does not sound
    /// mechanical.
    pub fn files(self) -> Vec<String> {
        let variations = match self {
            Self::Step => 5,
            Self::Jump | Self::TimerTick | Self::Breeze | Self::Surf => 2,
            Self::Chime | Self::Splash | Self::Voice => 2,
            Self::Stardust | Self::IceStep | Self::Wind | Self::Slide | Self::Birdsong => 3,
            _ => return vec![format!("{self}.wav")],
        };
        (1..=variations).map(|number| format!("{self}_{number}.wav")).collect()
    }
}
