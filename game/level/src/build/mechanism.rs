//! The prefabs in the switches, powered and surfaces folders of data/prefabs.

use strum_macros::{EnumIter, IntoStaticStr};

/// A switch, a thing to power or a piece of special ground. The origin of one that is stood on is
/// the middle of its top. That of any other, and of the spring, is its foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[non_exhaustive]
pub enum Mechanism {
    /// A switch that stays on from the first touch.
    #[strum(serialize = "switches/button")]
    Button,
    /// A switch that changes at each touch.
    #[strum(serialize = "switches/lever")]
    Lever,
    /// A switch that is on while a player or a crate is on it.
    #[strum(serialize = "switches/plate")]
    Plate,
    /// A switch that is on for 6 s after a touch.
    #[strum(serialize = "switches/timer")]
    Timer,
    /// A door, open along Z while it has power.
    #[strum(serialize = "powered/door")]
    Door,
    /// Bars of light, which are solid until their switch is on. Its `Powered` is on a child.
    #[strum(serialize = "powered/light_gate")]
    LightGate,
    /// A 3.4 m deck that rises 6 m when it is boarded, and comes back when it is left.
    #[strum(serialize = "powered/lift")]
    Lift,
    /// A lever that turns gravity over in a zone 12 m wide and 10 m tall.
    #[strum(serialize = "powered/gravity_lever")]
    GravityLever,
    /// A 3.2 m tile that comes and goes.
    #[strum(serialize = "powered/blinking_tile")]
    BlinkingTile,
    /// A 3.2 m tile that falls apart when it is stood on, and comes back.
    #[strum(serialize = "surfaces/crumbling_tile")]
    CrumblingTile,
    /// A 4 m slab with little grip.
    #[strum(serialize = "surfaces/ice")]
    Ice,
    /// A conveyor, 3 by 8 m, that runs along +Z.
    #[strum(serialize = "surfaces/belt")]
    Belt,
    /// A pad, 2.4 m across, that bounces a player who lands on it.
    #[strum(serialize = "surfaces/spring")]
    Spring,
}
