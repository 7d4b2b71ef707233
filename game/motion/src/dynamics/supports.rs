//! What a dynamic body touches, or may touch within a tick.

use super::Physics;
use crate::{
    math::{Pose, Vec3},
    solids::{BodyType, Part, PartId, SolidId, Solids},
};
use parry3d::{
    bounding_volume::BoundingVolume,
    query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher},
};
use smallvec::SmallVec;

/// The engine's solver has a contact whose gap is less than this.
pub(super) const TOUCHING: f32 = 0.002;
/// An edge that stands out of a floor by less than this is a seam in it.
const SEAM: f32 = 0.01;

/// Where a body meets one face, edge or corner of another.
pub(super) struct Support {
    pub other: SolidId,
    /// Toward the body.
    pub normal: Vec3,
    /// On the body, each with its gap.
    pub points: SmallVec<[(Vec3, f32); 4]>,
    pub friction: f32,
}

impl Support {
    fn on_other(&self) -> impl Iterator<Item = (Vec3, f32)> {
        self.points.iter().map(|&(point, gap)| (point - self.normal * gap, gap))
    }

    /// Whether this is only the next tile or triangle of the floor that `floor` rests on.
    fn is_seam_in(&self, floor: &Self) -> bool {
        let resting = floor.on_other().find(|&(_, gap)| gap < SEAM);
        resting.is_some_and(|(origin, _)| {
            self.normal.dot(floor.normal) < 0.99
                && self.on_other().all(|(point, _)| (point - origin).dot(floor.normal) < SEAM)
        })
    }
}

/// The supports within `reach` of a body at `pose`, from the solids that are `wanted`.
pub(super) fn find(
    (solids, physics): (&Solids, &dyn Physics),
    (id, pose): (SolidId, Pose),
    reach: f32,
    wanted: impl Fn(SolidId) -> bool,
) -> Vec<Support> {
    let mut found = Vec::new();
    for part in solids.get(id).map_or(&[][..], |solid| solid.parts()) {
        let own = PartId { solid: id, tag: part.tag };
        let region = part.shape.compute_aabb(&(pose * part.pose)).loosened(reach);
        let near = BodyType::ALL.into_iter().flat_map(|body_type| solids.near(body_type, &region));
        for (other_id, other) in near.filter(|&(other, _)| other != id && wanted(other)) {
            let other_pose = match other.body_type {
                BodyType::Static | BodyType::Kinematic => Some(other.travel.from),
                BodyType::Dynamic => physics.body(other_id).map(|body| body.pose),
            };
            let Some(other_pose) = other_pose else { continue };
            for other_part in
                solids.parts_near(other, &region).filter(|it| it.groups.meet(part.groups))
            {
                let theirs = PartId { solid: other_id, tag: other_part.tag };
                if physics.blocks(own, theirs) {
                    let friction = physics.material(own, theirs).friction;
                    let contacts = contacts((part, pose), (other_part, other_pose), reach);
                    found.extend(contacts.map(|(normal, points)| Support {
                        other: other_id,
                        normal,
                        points,
                        friction,
                    }));
                }
            }
        }
    }
    let mut index = 0;
    while let Some(support) = found.get(index) {
        if found.iter().any(|floor| support.is_seam_in(floor)) {
            found.remove(index);
        } else {
            index += 1;
        }
    }
    found
}

/// The normals and points of the contacts between two colliders, each with its solid's pose.
fn contacts(
    (part, pose): (&Part, Pose),
    (other, other_pose): (&Part, Pose),
    reach: f32,
) -> impl Iterator<Item = (Vec3, SmallVec<[(Vec3, f32); 4]>)> {
    let pose = pose * part.pose;
    let between = pose.inv_mul(&(other_pose * other.pose));
    let mut manifolds: Vec<ContactManifold<(), ()>> = Vec::new();
    // The engine has no contacts either for a pair of shapes that parry does not support.
    let _ = DefaultQueryDispatcher.contact_manifolds(
        &between,
        &*part.shape,
        &*other.shape,
        reach,
        &mut manifolds,
        &mut None,
    );
    manifolds.into_iter().filter_map(move |manifold| {
        let pose = manifold.subshape_pos1.map_or(pose, |inner| pose * inner);
        let near = manifold.points.iter().filter(|point| point.dist < reach);
        let points: SmallVec<_> = near.map(|point| (pose * point.local_p1, point.dist)).collect();
        let normal = (pose.rotation * -manifold.local_n1).try_normalize()?;
        (!points.is_empty()).then_some((normal, points))
    })
}
