//! Solids that appear round a character. It passes through each until it has left it.

use super::{Motor, Settings, step::Step};
use crate::{
    math::{Pose, Vec3},
    presence::PresenceId,
    solids::{BodyType, PartId, SKIN, Solids, is_near_or_round},
};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

impl Motor {
    /// Notes which colliders of a set that has just appeared overlap the character.
    pub(crate) fn pass_through(&mut self, settings: &Settings, solids: &Solids, new: PresenceId) {
        let region = Aabb::new(self.centre, self.centre).loosened(settings.height);
        let near = BodyType::ALL.into_iter().flat_map(|body_type| solids.near(body_type, &region));
        for (id, solid) in near {
            for part in solids.parts_near(solid, &region).filter(|it| it.presence == Some(new)) {
                let pose = solid.travel.from * part.pose;
                let id = PartId { solid: id, tag: part.tag };
                // A shallower overlap is a floor that has appeared under the feet.
                if is_near_or_round(
                    &part.shape,
                    self.relative(pose),
                    self.capsule_at(settings, Vec3::ZERO),
                    -SKIN,
                ) && !self.appeared_round.contains(&id)
                {
                    self.appeared_round.push(id);
                }
            }
        }
    }

    fn relative(&self, pose: Pose) -> Pose {
        pose.append_translation(-self.centre)
    }
}

impl Step<'_> {
    /// Forgets the solids that the character has left, and removes the pieces of the others.
    pub fn filter_appeared(&mut self) {
        if self.motor.appeared_round.is_empty() {
            return;
        }
        let (mut parts, capsule) = (std::mem::take(&mut self.motor.appeared_round), self.capsule());
        parts.retain(|id| {
            let solid = self.world.solids.get(id.solid);
            solid.and_then(|it| Some((it.travel, it.part(id.tag)?))).is_some_and(|(at, part)| {
                [at.from, at.to].into_iter().any(|pose| {
                    let pose = self.motor.relative(pose * part.pose);
                    is_near_or_round(&part.shape, pose, capsule, SKIN / 2.0)
                })
            })
        });
        self.nearby.pieces.retain(|piece| !parts.contains(&piece.part));
        self.motor.appeared_round = parts;
    }
}
