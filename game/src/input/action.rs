//! What a player can ask for.

/// Something that a key or a button can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Drop,
    Sprint,
    Restart,
    Pause,
    LookUp,
    LookDown,
    LookLeft,
    LookRight,
}

impl Action {
    /// In the order of a menu.
    pub const ALL: [Self; 13] = [
        Self::Forward,
        Self::Back,
        Self::Left,
        Self::Right,
        Self::Jump,
        Self::Drop,
        Self::Sprint,
        Self::Restart,
        Self::Pause,
        Self::LookUp,
        Self::LookDown,
        Self::LookLeft,
        Self::LookRight,
    ];

    /// What a menu calls it. The settings file's name for it follows from this.
    pub fn title(self) -> &'static str {
        match self {
            Self::Forward => "Forward",
            Self::Back => "Back",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Jump => "Jump",
            Self::Drop => "Drop",
            Self::Sprint => "Sprint",
            Self::Restart => "Restart",
            Self::Pause => "Pause",
            Self::LookUp => "Look up",
            Self::LookDown => "Look down",
            Self::LookLeft => "Look left",
            Self::LookRight => "Look right",
        }
    }
}
