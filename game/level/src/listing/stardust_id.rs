//! What a piece of stardust is known by, from one version of its level to the next.

use planetwalk_motion::math::Vec3;
use serde::{Deserialize, Serialize};

/// The name of the prefab, which says nothing about which piece it is.
const DEFAULT_NAME: &str = "Stardust";

/// A piece's name if it has one of its own, which lasts through any other edit. Otherwise its name
/// and its place, as in `Stardust at 5.0 1.0 3.0`.
///
/// The engine's own ids will not do: all instances of a prefab share one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StardustId(String);

impl StardustId {
    /// The id that is written as `text`.
    pub fn new(text: &str) -> Self {
        Self(text.replace(char::is_control, " "))
    }

    /// The ids of all of a level's pieces, from their names and places.
    pub(super) fn of_all(pieces: &[(String, Vec3)]) -> Vec<Self> {
        let mut names: Vec<_> = pieces.iter().map(|(name, _)| name).collect();
        names.sort();
        let mut repeats = std::collections::BTreeMap::new();
        let id = |(name, place): &(String, Vec3)| {
            let first = names.partition_point(|other| *other < name);
            if name != DEFAULT_NAME && names.get(first + 1) != Some(&name) {
                return Self::new(name);
            }
            // Adding zero turns -0 into 0.
            let [x, y, z] = ((*place * 10.0).round() / 10.0 + 0.0).to_array();
            let id = format!("{name} at {x:.1} {y:.1} {z:.1}");
            match *repeats.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1) {
                1 => Self::new(&id),
                count => Self::new(&format!("{id} ({count})")),
            }
        };
        pieces.iter().map(id).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_of_its_own_is_enough_and_no_two_pieces_share_an_id() {
        let pieces = [("On the mill", 1.0), ("Stardust", 2.04), ("Twin", -0.01), ("Twin", 0.0)];
        let ids = StardustId::of_all(&pieces.map(|(name, x)| (name.to_owned(), Vec3::X * x)));
        let expected = [
            "On the mill",
            "Stardust at 2.0 0.0 0.0",
            "Twin at 0.0 0.0 0.0",
            "Twin at 0.0 0.0 0.0 (2)",
        ];
        assert_eq!(ids, expected.map(StardustId::new));
    }
}
