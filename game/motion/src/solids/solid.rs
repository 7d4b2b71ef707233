//! One rigid body's colliders.

use crate::{
    math::{Pose, Travel, Vec3},
    presence::PresenceId,
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::{Bvh, BvhBuildStrategy},
    shape::SharedShape,
};
use std::sync::Arc;

/// Up to this many parts are quicker to try one by one than through a tree.
const MAX_PARTS_WITHOUT_TREE: usize = 4;

/// How a solid moves, which decides what it can do to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BodyType {
    /// Not at all.
    Static,
    /// Regardless of what is in its way: it pushes and can crush.
    Kinematic,
    /// By forces: it blocks, carries and exchanges momentum. Other characters only block.
    Dynamic,
}

impl BodyType {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Static, Self::Kinematic, Self::Dynamic];
}

/// Collision groups: two things meet when each is a member of a group that the other accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Groups {
    /// One bit for each group that it is in.
    pub memberships: u32,
    /// One bit for each group that it accepts.
    pub filter: u32,
}

impl Default for Groups {
    fn default() -> Self {
        Self { memberships: u32::MAX, filter: u32::MAX }
    }
}

impl Groups {
    /// Whether the two collide.
    pub fn meet(self, other: Self) -> bool {
        self.memberships & other.filter != 0 && other.memberships & self.filter != 0
    }
}

/// How ground treats what stands or lands on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// The most by which feet can change their speed, in m/s², in place of the character's own.
    pub grip: Option<f32>,
    /// The velocity at which it carries things, on the solid's axes.
    pub conveyor: Vec3,
    /// The share of a landing's speed that it gives back.
    pub bounce: f32,
}

/// One collider.
#[derive(Clone)]
pub struct Part {
    pub shape: SharedShape,
    /// On the solid's axes.
    pub pose: Pose,
    pub groups: Groups,
    /// For a one-way platform, the direction that its solid side faces, on the solid's axes.
    pub one_way: Option<Vec3>,
    /// The caller's name for the collider, which contacts report.
    pub tag: u32,
    pub surface: Option<Surface>,
    /// Nothing meets it while this is gone.
    pub presence: Option<PresenceId>,
}

impl Part {
    /// A plain collider at the solid's origin.
    pub fn new(shape: SharedShape) -> Self {
        Self {
            shape,
            pose: Pose::IDENTITY,
            groups: Groups::default(),
            one_way: None,
            tag: 0,
            surface: None,
            presence: None,
        }
    }
}

/// Colliders that move as one.
#[derive(Clone)]
pub struct Solid {
    pub travel: Travel,
    pub body_type: BodyType,
    pub is_character: bool,
    /// Round all parts, on its own axes.
    bounds: Aabb,
    parts: Arc<[Part]>,
    tree: Option<Arc<Bvh>>,
    has_surfaces: bool,
}

impl Solid {
    /// A solid that starts at rest.
    pub fn new(pose: Pose, body_type: BodyType, parts: Vec<Part>) -> Self {
        let leaves: Vec<_> = parts.iter().map(|part| part.shape.compute_aabb(&part.pose)).collect();
        let bounds = leaves.iter().copied().reduce(|all, one| all.merged(&one));
        let tree = || Arc::new(Bvh::from_leaves(BvhBuildStrategy::Binned, &leaves));
        Self {
            travel: Travel::still(pose),
            body_type,
            is_character: false,
            bounds: bounds.unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO)),
            tree: (parts.len() > MAX_PARTS_WITHOUT_TREE).then(tree),
            has_surfaces: parts.iter().any(|part| part.surface.is_some()),
            parts: parts.into(),
        }
    }

    /// Its colliders.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The collider with this tag.
    pub fn part(&self, tag: u32) -> Option<&Part> {
        self.parts.iter().find(|part| part.tag == tag)
    }

    /// The surface of the collider with this tag, with its conveyor on the world's axes.
    #[inline]
    pub fn surface(&self, tag: u32) -> Option<Surface> {
        let surface = self.has_surfaces.then(|| self.part(tag))??.surface?;
        Some(Surface { conveyor: self.travel.to.rotation * surface.conveyor, ..surface })
    }

    /// The parts that may overlap `region` at the end of the current tick, present or not.
    pub(super) fn parts_near(&self, region: &Aabb) -> impl Iterator<Item = &Part> + use<'_> {
        let found = self.tree.as_ref().map(|tree| {
            let local = region.transform_by(&self.travel.to.inverse());
            tree.leaves(move |node| node.aabb().intersects(&local))
        });
        let all = if found.is_some() { &[][..] } else { &self.parts[..] };
        found.into_iter().flatten().map(|leaf| &self.parts[leaf as usize]).chain(all)
    }

    /// The radius of a ball round its origin that holds it.
    pub fn radius(&self) -> f32 {
        self.bounds.mins.abs().max(self.bounds.maxs.abs()).length()
    }

    /// A box round everywhere that the solid is during the current tick.
    pub fn swept_bounds(&self) -> Aabb {
        if self.body_type == BodyType::Dynamic {
            // There are many of these, they are small, and a ball round one needs no rotating.
            let radius = self.radius();
            let (from, to) = (self.travel.from.translation, self.travel.to.translation);
            return Aabb::new(from.min(to) - radius, from.max(to) + radius);
        }
        let end = self.bounds.transform_by(&self.travel.to);
        end.merged(&self.bounds.transform_by(&self.travel.from))
    }
}
