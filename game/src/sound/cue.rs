//! The short sounds.

/// A short sound. None tells anything that is not also shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Cue {
    /// A footstep.
    Step,
    /// Taking off.
    Jump,
    /// Coming down lightly.
    Land,
    /// Coming down from a height.
    LandHard,
    /// Being thrown by a pad.
    Launch,
    /// Down has become another way.
    Gravity,
    /// A beacon is lit.
    Beacon,
    /// Stardust is collected.
    Stardust,
    /// The level is finished.
    Goal,
    /// The player is put back.
    Setback,
    /// A medal or a best time.
    Medal,
    /// The choice in a menu moves, or a setting changes.
    MenuMove,
    /// It is taken.
    MenuAccept,
    /// A menu is left.
    MenuBack,
    /// Something cannot be done yet, such as entering a closed goal.
    Denied,
}

impl Cue {
    /// Every one.
    pub const ALL: [Self; 15] = [
        Self::Step,
        Self::Jump,
        Self::Land,
        Self::LandHard,
        Self::Launch,
        Self::Gravity,
        Self::Beacon,
        Self::Stardust,
        Self::Goal,
        Self::Setback,
        Self::Medal,
        Self::MenuMove,
        Self::MenuAccept,
        Self::MenuBack,
        Self::Denied,
    ];

    /// Its files in `data/sounds`, less `.wav`. Several are played in turn, so that what is heard
    /// often does not sound like a machine.
    pub fn takes(self) -> &'static [&'static str] {
        match self {
            Self::Step => &["step_1", "step_2", "step_3", "step_4", "step_5"],
            Self::Jump => &["jump_1", "jump_2"],
            Self::Land => &["land"],
            Self::LandHard => &["land_hard"],
            Self::Launch => &["launch"],
            Self::Gravity => &["gravity"],
            Self::Beacon => &["beacon"],
            Self::Stardust => &["stardust_1", "stardust_2", "stardust_3"],
            Self::Goal => &["goal"],
            Self::Setback => &["setback"],
            Self::Medal => &["medal"],
            Self::MenuMove => &["menu_move"],
            Self::MenuAccept => &["menu_accept"],
            Self::MenuBack => &["menu_back"],
            Self::Denied => &["denied"],
        }
    }
}
