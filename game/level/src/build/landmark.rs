//! The prefabs in data/prefabs/landmarks.

use strum_macros::{EnumIter, IntoStaticStr};

/// Scenery. All but the cloud are solid where they are drawn, at any scale, and those that stand on
/// the ground bring their own [`Clearing`](crate::planet::Clearing).
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Landmark {
    /// A hot-air balloon, 9 m tall.
    Balloon,
    /// A cloud, 6 m long.
    Cloud,
    /// A cottage with lit windows.
    Cottage,
    /// Glowing shards, 2 m tall.
    Crystal,
    /// A pennant on a 4 m pole.
    Flag,
    /// A stone arch, 4 m wide, open along Z.
    Gate,
    /// A ring of standing stones, open along Z.
    Henge,
    /// A floating island, 7 m across, with its top at the origin.
    Islet,
    /// A lamp on a post.
    Lantern,
    /// A lighthouse, 13 m tall.
    Lighthouse,
    /// A glowing toadstool whose cap, 3 m up, can be stood on.
    Mushroom,
    /// A dome with a telescope.
    Observatory,
    /// A brass sun and planets, 5 m tall.
    Orrery,
    /// A conifer.
    Pine,
    /// A rocket, 8 m tall.
    Rocket,
    /// Four masts for a stack of eight ledges, 1.87 m apart: above the eyes, and within a jump.
    Tower,
    /// A tree in blossom.
    Tree,
    /// A windmill, 10 m tall.
    Windmill,
}
