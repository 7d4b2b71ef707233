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
}

impl Cue {
    /// A frequent cue has several files, which are played in turn so that it does not sound
    /// mechanical.
    pub fn files(self) -> Vec<String> {
        let variations = match self {
            Self::Step => 5,
            Self::Jump | Self::TimerTick => 2,
            Self::Stardust | Self::IceStep | Self::Wind | Self::Slide => 3,
            _ => return vec![format!("{self}.wav")],
        };
        (1..=variations).map(|number| format!("{self}_{number}.wav")).collect()
    }
}
