//! Builders for the objects of a level's rules.

use super::{Builder, Built, Pose, prefab::Prefab};
use crate::rules::Hint;

/// On a planet that moves, link what these add to the planet.
impl Builder<'_> {
    /// A [`Spawn`](crate::rules::Spawn) on a small dais, with the player's feet at the pose.
    pub fn spawn(&mut self, feet: Pose) -> Built {
        self.add(Prefab::Spawn, feet)
    }

    /// A [`Beacon`](crate::rules::Beacon): a blue gem that hovers over a dais at the pose.
    pub fn beacon(&mut self, foot: Pose) -> Built {
        self.add(Prefab::Beacon, foot)
    }

    /// A [`Goal`](crate::rules::Goal): a green ring, open along Z, over a dais at the pose.
    pub fn goal(&mut self, foot: Pose) -> Built {
        self.add(Prefab::Goal, foot)
    }

    /// [`Stardust`](crate::rules::Stardust): a gold star, 1 m wide.
    pub fn stardust(&mut self, centre: Pose) -> Built {
        self.add(Prefab::Stardust, centre)
    }

    /// A [`Hazard`](crate::rules::Hazard): a red burr, 2 m wide. Its volume grows with its scale.
    pub fn hazard(&mut self, centre: Pose) -> Built {
        self.add(Prefab::Hazard, centre)
    }

    /// A [`Hint`], which cannot be seen, and shows this text to a player within 4 m.
    pub fn hint(&mut self, centre: Pose, text: &str) -> Built {
        let node = self.add(Prefab::Hint, centre)?;
        if let Some(hint) = self.scene.graph[node].try_get_script_mut::<Hint>() {
            hint.text.set_value_and_mark_modified(text.to_owned());
        }
        Ok(node)
    }
}
