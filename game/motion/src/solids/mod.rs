//! The motor's own view of the colliders.

mod convex;
mod nearby;
mod solid;

pub(crate) use self::{
    convex::{Capsule, Convex, Touch, away_from_box},
    nearby::{Hit, Piece, SKIN, is_near_or_round},
};
pub use self::{
    nearby::Nearby,
    solid::{BodyType, Groups, Part, Solid, Surface},
};

use crate::{
    math::{Pose, Travel, Vec3},
    presence::{Absences, PresenceId},
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy},
    query::{self, Ray},
    shape::SharedShape,
};
use serde::{Deserialize, Serialize};

/// The longest ray, in metres. An endless one would have no box round it.
const LONGEST_RAY: f32 = 1e5;

/// Names a solid. The caller chooses the numbers, and should keep them small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SolidId(pub u32);

/// Names one collider of a solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PartId {
    pub solid: SolidId,
    /// The part's [`Part::tag`].
    pub tag: u32,
}

/// Which solids a query sees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Filter {
    /// The asker's own solid, which it does not see.
    pub own: Option<SolidId>,
    /// The asker's collision groups.
    pub groups: Groups,
}

/// Where a ray meets a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub part: PartId,
    /// How far along the ray.
    pub distance: f32,
    /// The surface's normal there.
    pub normal: Vec3,
}

/// All the solids of a world.
#[derive(Clone, Default)]
pub struct Solids {
    slots: Vec<Option<Slot>>,
    static_tree: Bvh,
    /// Insertions since `static_tree` was last built whole. Each leaves it a little worse.
    insertions: u32,
    kinematic: Vec<Swept>,
    dynamic: Vec<Swept>,
    pub(crate) absences: Absences,
}

#[derive(Clone)]
struct Slot {
    solid: Solid,
    /// Its place in `kinematic` or `dynamic`.
    listed_at: usize,
}

/// A solid that is not static, with a box round its whole travel in the current tick.
#[derive(Clone, Copy)]
struct Swept {
    id: SolidId,
    bounds: Aabb,
}

impl Solids {
    /// Adds a solid, or replaces the one with this id.
    pub fn insert(&mut self, id: SolidId, solid: Solid) {
        self.remove(id);
        let (bounds, mut listed_at) = (solid.swept_bounds(), 0);
        if let Some(list) = self.list(solid.body_type) {
            listed_at = list.len();
            list.push(Swept { id, bounds });
        } else {
            self.static_tree.insert(bounds, id.0);
            self.insertions += 1;
        }
        let at = id.0 as usize;
        self.slots.resize(self.slots.len().max(at + 1), None);
        self.slots[at] = Some(Slot { solid, listed_at });
    }

    /// Removes a solid and returns it, if there is one with this id.
    pub fn remove(&mut self, id: SolidId) -> Option<Solid> {
        let Slot { solid, listed_at } = self.slots.get_mut(id.0 as usize)?.take()?;
        if let Some(list) = self.list(solid.body_type) {
            list.swap_remove(listed_at);
            if let Some(moved) = list.get(listed_at).map(|swept| swept.id.0 as usize)
                && let Some(slot) = &mut self.slots[moved]
            {
                slot.listed_at = listed_at;
            }
        } else {
            self.static_tree.remove(id.0);
        }
        Some(solid)
    }

    /// The solid with this id.
    pub fn get(&self, id: SolidId) -> Option<&Solid> {
        Some(&self.slots.get(id.0 as usize)?.as_ref()?.solid)
    }

    /// The collider with this id.
    pub fn part(&self, id: PartId) -> Option<&Part> {
        self.get(id.solid)?.part(id.tag)
    }

    /// Whether a set of things exists now.
    #[inline]
    pub fn is_present(&self, id: Option<PresenceId>) -> bool {
        self.absences.is_present(id)
    }

    /// The parts of a solid that exist, and may overlap `region` at the end of the current tick.
    #[inline]
    pub fn parts_near<'a>(
        &'a self,
        solid: &'a Solid,
        region: &Aabb,
    ) -> impl Iterator<Item = &'a Part> + use<'a> {
        solid.parts_near(region).filter(|part| self.is_present(part.presence))
    }

    /// Every solid, by rising id.
    pub fn iter(&self) -> impl Iterator<Item = (SolidId, &Solid)> {
        (0..).zip(&self.slots).filter_map(|(id, slot)| Some((SolidId(id), &slot.as_ref()?.solid)))
    }

    /// Says where a solid travels during the current tick.
    pub fn set_travel(&mut self, id: SolidId, travel: Travel) {
        let Some(Some(slot)) = self.slots.get_mut(id.0 as usize) else {
            return;
        };
        slot.solid.travel = travel;
        let (bounds, body_type, at) =
            (slot.solid.swept_bounds(), slot.solid.body_type, slot.listed_at);
        if let Some(list) = self.list(body_type) {
            list[at].bounds = bounds;
        } else {
            self.static_tree.remove(id.0);
            self.static_tree.insert(bounds, id.0);
            self.insertions += 1;
        }
    }

    /// Moves a solid from where it is to `pose` during the current tick.
    pub fn advance(&mut self, id: SolidId, pose: Pose) {
        if let Some(solid) = self.get(id) {
            self.set_travel(id, Travel { from: solid.travel.to, to: pose });
        }
    }

    /// Makes queries quick again after many static solids were added.
    pub fn update_index(&mut self) {
        if self.insertions > 16 + self.static_tree.leaf_count() / 4 {
            let still = self.iter().filter(|(_, solid)| solid.body_type == BodyType::Static);
            let leaves = still.map(|(id, solid)| (id.0 as usize, solid.swept_bounds()));
            self.static_tree = Bvh::from_iter(BvhBuildStrategy::Binned, leaves);
            self.insertions = 0;
        }
    }

    /// The solids of one kind that may enter `region` during the current tick.
    pub fn near<'a>(
        &'a self,
        body_type: BodyType,
        region: &'a Aabb,
    ) -> impl Iterator<Item = (SolidId, &'a Solid)> + 'a {
        let (tree, list) = match body_type {
            BodyType::Static => (Some(self.static_tree.intersect_aabb(region)), &[][..]),
            BodyType::Kinematic => (None, &self.kinematic[..]),
            BodyType::Dynamic => (None, &self.dynamic[..]),
        };
        let listed = list.iter().filter(|swept| swept.bounds.intersects(region));
        let ids = tree.into_iter().flatten().map(SolidId).chain(listed.map(|swept| swept.id));
        ids.filter_map(|id| Some((id, self.get(id)?)))
    }

    /// The first thing on a ray along the unit vector `direction`, up to `reach` away.
    pub fn cast_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        filter: Filter,
    ) -> Option<RayHit> {
        let reach = reach.min(LONGEST_RAY);
        let end = origin + direction * reach;
        let (ray, region) =
            (Ray::new(origin, direction), Aabb::new(origin.min(end), origin.max(end)));
        let mut best: Option<RayHit> = None;
        let solids = BodyType::ALL.into_iter().flat_map(|body_type| self.near(body_type, &region));
        for (id, solid) in solids.filter(|(id, _)| Some(*id) != filter.own) {
            for part in
                self.parts_near(solid, &region).filter(|part| part.groups.meet(filter.groups))
            {
                let is_open = |up: Vec3| (solid.travel.to.rotation * up).dot(direction) >= 0.0;
                let reach = best.map_or(reach, |best| best.distance);
                let pose = solid.travel.to * part.pose;
                if !part.one_way.is_some_and(is_open)
                    && let Some(hit) = part.shape.cast_ray_and_get_normal(&pose, &ray, reach, true)
                    && (hit.time_of_impact > 0.0 || part.one_way.is_none())
                {
                    let part = PartId { solid: id, tag: part.tag };
                    best = Some(RayHit { part, distance: hit.time_of_impact, normal: hit.normal });
                }
            }
        }
        best
    }

    /// The parts that overlap a shape at the end of the current tick, by rising id.
    pub fn overlapping(&self, shape: &SharedShape, pose: Pose) -> Vec<PartId> {
        let (region, mut found) = (shape.compute_aabb(&pose), Vec::new());
        if !region.mins.is_finite() || !region.maxs.is_finite() {
            return found;
        }
        for (id, solid) in BodyType::ALL.into_iter().flat_map(|kind| self.near(kind, &region)) {
            let overlaps = |part: &&Part| {
                let place = solid.travel.to * part.pose;
                query::intersection_test(&place, &*part.shape, &pose, &**shape).unwrap_or(false)
            };
            let parts = self.parts_near(solid, &region).filter(overlaps);
            found.extend(parts.map(|part| PartId { solid: id, tag: part.tag }));
        }
        found.sort_unstable();
        found
    }

    fn list(&mut self, body_type: BodyType) -> Option<&mut Vec<Swept>> {
        match body_type {
            BodyType::Static => None,
            BodyType::Kinematic => Some(&mut self.kinematic),
            BodyType::Dynamic => Some(&mut self.dynamic),
        }
    }
}
