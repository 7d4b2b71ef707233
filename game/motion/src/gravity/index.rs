//! Finds the fields that could win at a point without trying them all.

use super::{Choice, Field, FieldId};
use crate::math::Vec3;
use parry3d::{
    bounding_volume::Aabb,
    partitioning::{Bvh, BvhBuildStrategy, BvhNode},
};
use std::{cell::Cell, cmp::Reverse, collections::BTreeMap};

/// The fields, by falling priority.
#[derive(Clone)]
pub(super) struct Index(Vec<Tier>);

/// The fields of one priority.
#[derive(Clone, Default)]
struct Tier {
    priority: i32,
    /// The fields that move or have no bounds.
    unindexed: Vec<FieldId>,
    /// The others, by their leaf in `tree`.
    fixed: Vec<FieldId>,
    tree: Bvh,
    longest_range: f32,
}

impl Index {
    /// Takes each field with whether it moves.
    pub fn new<'a>(fields: impl Iterator<Item = (FieldId, &'a Field, bool)>) -> Self {
        let mut tiers = BTreeMap::<_, (Tier, Vec<Aabb>)>::new();
        for (id, field, moves) in fields {
            let (tier, leaves) = tiers.entry(Reverse(field.priority)).or_default();
            tier.priority = field.priority;
            match field.bounds().filter(|_| !moves) {
                Some(bounds) => {
                    tier.fixed.push(id);
                    tier.longest_range = tier.longest_range.max(field.range);
                    leaves.push(bounds);
                }
                None => tier.unindexed.push(id),
            }
        }
        let build = |(tier, leaves): (Tier, Vec<Aabb>)| Tier {
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves),
            ..tier
        };
        Self(tiers.into_values().map(build).collect())
    }

    /// Offers `consider` every field that could beat `best`, which it improves.
    pub fn search(
        &self,
        point: Vec3,
        best: &mut Option<Choice>,
        consider: &mut impl FnMut(&mut Option<Choice>, FieldId),
    ) {
        for tier in &self.0 {
            if best.is_some_and(|best| best.priority > tier.priority) {
                return;
            }
            tier.unindexed.iter().for_each(|&id| consider(best, id));
            let reach = |best: &Option<Choice>| match best {
                Some(best) if best.priority == tier.priority => best.distance.max(0.0),
                _ => tier.longest_range,
            };
            let limit = Cell::new(reach(best));
            let near = |node: &BvhNode| {
                let outside = (node.mins() - point).max(point - node.maxs()).max(Vec3::ZERO);
                outside.length_squared() <= limit.get() * limit.get()
            };
            for leaf in tier.tree.leaves(near) {
                consider(best, tier.fixed[leaf as usize]);
                limit.set(reach(best));
            }
        }
    }
}
