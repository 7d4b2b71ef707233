//! The convex pieces within one tick's reach of a character, and sweeps against them.

use super::{BodyType, Capsule, Convex, Filter, PartId, SolidId, Solids, Touch};
use crate::math::{Pose, Travel, Vec3};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    partitioning::BvhNode,
    query::{Ray, RayCast},
    shape::{SharedShape, Triangle, TypedShape},
};

/// The gap that a character keeps from everything. It is wider than the physics solver's contact
/// margin, so the solver leaves a resting character alone.
pub(crate) const SKIN: f32 = 0.01;
/// How far into the skin a sweep may graze, so that the seam between two floors is no obstacle.
const GRAZE: f32 = 0.002;
/// A sweep is solved to within this distance.
const PRECISION: f32 = 1e-4;
/// A one-way platform blocks only with normals that lean at least this far to its solid side.
const ONE_WAY_FACING: f32 = 0.1;

/// One-way platforms are gathered from this far, so that a character is known to be wholly above
/// one before its round foot dips past the edge.
const ONE_WAY_REACH: f32 = 0.5;

/// Working memory for a motor. Lend the same one to every step, so that its list is reused.
///
/// Positions in it are relative to where the character started the tick, so precision does not
/// depend on the distance from the world's origin.
#[derive(Clone, Default)]
pub struct Nearby {
    pub(crate) pieces: Vec<Piece>,
    /// Whether any of them may be a character.
    pub(crate) has_characters: bool,
}

/// A convex piece, placed where it ends the tick.
#[derive(Clone)]
pub(crate) struct Piece {
    pub convex: Convex,
    /// Its nearest point to the character when the tick began.
    pub start: Touch,
    /// How far it moves during the tick, near the character.
    pub shift: Vec3,
    pub part: PartId,
    pub body_type: BodyType,
    /// It is of a dynamic body that exchanges momentum with the character in this tick.
    pub is_simulated: bool,
    pub is_character: bool,
    /// The direction that a one-way platform's solid side faces.
    pub one_way: Option<Vec3>,
    /// How many pieces were gathered before it.
    order: u32,
}

/// Where a sweep stops.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// The share of the motion that is free.
    pub share: f32,
    pub touch: Touch,
    /// The index of the piece.
    pub piece: usize,
}

impl Piece {
    /// The part of its motion that a character must give way to.
    #[inline]
    pub fn push(&self) -> Vec3 {
        if self.body_type == BodyType::Kinematic { self.shift } else { Vec3::ZERO }
    }

    #[inline]
    pub fn blocks(&self, touch: &Touch) -> bool {
        self.one_way.is_none_or(|up| touch.normal.dot(up) > ONE_WAY_FACING)
    }

    /// Makes the piece block nothing for the rest of the tick: it is solid from no side.
    pub fn disable(&mut self) {
        self.one_way = Some(Vec3::ZERO);
    }

    /// A cheap lower bound on the gap to a capsule.
    #[inline]
    pub fn least_gap(&self, capsule: &Capsule) -> f32 {
        capsule.height_above(self.start.point, self.start.normal)
    }

    /// Newton's method on the gap. That is convex along the path, so no step overshoots.
    pub fn sweep(&self, capsule: Capsule, motion: Vec3, limit: f32) -> Option<(f32, Touch)> {
        let closing = (-motion.dot(self.start.normal)).max(0.0);
        if self.least_gap(&capsule) - closing * limit > SKIN {
            return None;
        }
        let (mut share, mut touch) = (0.0, self.convex.touch(&capsule));
        let stop_at = (SKIN - GRAZE).min(touch.gap - 2.0 * PRECISION);
        for _ in 0..16 {
            let (closing, room) = (-motion.dot(touch.normal), touch.gap - stop_at);
            if closing <= 0.0 || closing * (1.0 - share) <= room {
                return None;
            }
            if room < PRECISION {
                break;
            }
            share += room / closing;
            touch = self.convex.touch(&capsule.moved(motion * share));
        }
        let closing = (-motion.dot(touch.normal)).max(f32::MIN_POSITIVE);
        let share = (share + (touch.gap - SKIN) / closing).clamp(0.0, 1.0);
        (share < limit && self.blocks(&touch)).then_some((share, touch))
    }
}

impl Nearby {
    /// The colliders that were within reach in the last step, some more than once.
    pub fn parts(&self) -> impl Iterator<Item = PartId> {
        self.pieces.iter().map(|piece| piece.part)
    }

    /// Collects what `capsule`, which stands at `origin`, can meet if it goes `distance` and then
    /// looks around for another `margin`, with `time_left` as the share of the tick still to come.
    /// The `simulated` bodies travel as given, whatever their solids say.
    pub(crate) fn gather(
        &mut self,
        (solids, simulated): (&Solids, &[(SolidId, Travel)]),
        filter: Filter,
        origin: Vec3,
        capsule: Capsule,
        (distance, margin): (f32, f32),
        time_left: f32,
    ) {
        let (low, high) = (capsule.foot.min(capsule.head), capsule.foot.max(capsule.head));
        let core = Aabb::new(origin + low, origin + high);
        let region = |reach: f32| core.loosened(capsule.radius + reach);
        // A moving solid may push the character further than it would go by itself.
        let push = (solids.near(BodyType::Kinematic, &region(distance + margin)))
            .map(|(_, solid)| solid.travel.shift(origin).length() * time_left)
            .fold(0.0, f32::max);
        let reach = distance + margin + push;

        self.pieces.clear();
        self.has_characters = false;
        let near = region(reach.max(ONE_WAY_REACH));
        for body_type in BodyType::ALL {
            for (id, solid) in solids.near(body_type, &near).filter(|s| Some(s.0) != filter.own) {
                self.has_characters |= solid.is_character;
                let simulated = simulated.iter().find(|(other, _)| *other == id);
                let travel = simulated.map_or(&solid.travel, |(_, travel)| travel);
                let is_dynamic = body_type == BodyType::Dynamic;
                // A small body may spin fast, which says nothing about points far from it.
                let pivot = if is_dynamic { travel.from.translation } else { origin };
                let shift = travel.shift(pivot) * time_left;
                let reach = reach + shift.length();
                let place = travel.to.append_translation(-origin);
                for part in solids.parts_near(solid, &region(reach.max(ONE_WAY_REACH))) {
                    if !part.groups.meet(filter.groups) {
                        continue;
                    }
                    // A one-way platform is tested from further off than it can be met.
                    let reach =
                        if part.one_way.is_some() { reach.max(ONE_WAY_REACH) } else { reach };
                    let wide = Capsule { radius: capsule.radius + reach, ..capsule };
                    split(&part.shape, place * part.pose, &wide, &mut |convex| {
                        let start = convex.touch(&capsule.moved(shift));
                        if start.gap <= reach {
                            let measured_at = match &convex {
                                Convex::Rounded(core) if is_dynamic => {
                                    core.foot.midpoint(core.head)
                                }
                                _ if is_dynamic => start.point,
                                _ => start.point + start.normal * (start.gap + capsule.radius),
                            };
                            self.pieces.push(Piece {
                                convex,
                                start,
                                shift: travel.shift(origin + measured_at - shift) * time_left,
                                part: PartId { solid: id, tag: part.tag },
                                body_type,
                                is_simulated: simulated.is_some(),
                                is_character: solid.is_character,
                                one_way: part.one_way.map(|up| place.rotation * up),
                                order: self.pieces.len() as u32,
                            });
                        }
                    });
                }
            }
        }
        // Nearest first lets a sweep skip most pieces. It also makes the result
        // independent of the order in which the solids were added.
        // No two keys are equal, since an unstable sort may order those differently on 32 bits.
        self.pieces.sort_unstable_by(|a, b| {
            let key = |it: &Piece| (it.part, it.order);
            a.start.gap.total_cmp(&b.start.gap).then_with(|| key(a).cmp(&key(b)))
        });
    }

    /// Moves a capsule until it meets something. `time_left` is the share of the tick that the
    /// motion spans, during which moving pieces move too.
    pub(crate) fn sweep(&self, capsule: Capsule, motion: Vec3, time_left: f32) -> Option<Hit> {
        self.sweep_among(capsule, motion, time_left, |_| true)
    }

    /// The same, against some of the pieces.
    pub(crate) fn sweep_among(
        &self,
        capsule: Capsule,
        motion: Vec3,
        time_left: f32,
        is_solid: impl Fn(&Piece) -> bool,
    ) -> Option<Hit> {
        let mut best: Option<Hit> = None;
        for (index, piece) in self.pieces.iter().enumerate().filter(|(_, piece)| is_solid(piece)) {
            let (push, limit) = (piece.push() * time_left, best.map_or(1.0, |hit| hit.share));
            if let Some((share, touch)) = piece.sweep(capsule.moved(push), motion - push, limit) {
                best = Some(Hit { share, touch, piece: index });
            }
        }
        best
    }

    /// The pieces that are within `reach` of a capsule at the end of the tick.
    pub(crate) fn touching(
        &self,
        capsule: Capsule,
        reach: f32,
    ) -> impl Iterator<Item = (usize, Touch)> {
        (self.pieces.iter().enumerate())
            .filter(move |(_, piece)| piece.least_gap(&capsule) < reach)
            .map(move |(index, piece)| (index, piece.convex.touch(&capsule)))
            .filter(move |(index, touch)| touch.gap < reach && self.pieces[*index].blocks(touch))
    }
}

/// Whether a shape at `pose` is less than `gap` from a capsule, or is a mesh that encloses it.
pub(crate) fn is_near_or_round(
    shape: &SharedShape,
    pose: Pose,
    capsule: Capsule,
    gap: f32,
) -> bool {
    let mut is_near = false;
    let wide = Capsule { radius: capsule.radius + gap.max(0.0), ..capsule };
    split(shape, pose, &wide, &mut |convex| is_near |= convex.touch(&capsule).gap < gap);
    is_near
        || shape.as_trimesh().is_some_and(|mesh| {
            let centre = capsule.foot.midpoint(capsule.head);
            [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]).all(|way| {
                let hit = mesh.cast_ray_and_get_normal(&pose, &Ray::new(centre, way), 1e5, false);
                hit.is_some_and(|hit| mesh.is_backface(hit.feature))
            })
        })
}

/// Finds the convex pieces of a shape that may overlap `region`.
fn split(shape: &SharedShape, pose: Pose, region: &Capsule, found: &mut dyn FnMut(Convex)) {
    let local_capsule = || {
        let [foot, head] = [region.foot, region.head].map(|end| pose.inverse_transform_point(end));
        Capsule { foot, head, ..*region }
    };
    let local_region = || {
        let Capsule { foot, head, .. } = local_capsule();
        Aabb::new(foot.min(head), foot.max(head)).loosened(region.radius)
    };
    let rounded = |a: Vec3, b: Vec3, radius: f32| {
        Convex::Rounded(Capsule { foot: pose * a, head: pose * b, radius })
    };
    let triangle = |t: &Triangle| Convex::triangle([pose * t.a, pose * t.b, pose * t.c]);
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => found(rounded(Vec3::ZERO, Vec3::ZERO, ball.radius)),
        TypedShape::Capsule(c) => found(rounded(c.segment.a, c.segment.b, c.radius)),
        TypedShape::Segment(segment) => found(rounded(segment.a, segment.b, 0.0)),
        TypedShape::Cuboid(cuboid) => found(Convex::Cuboid { pose, half: cuboid.half_extents }),
        TypedShape::Triangle(one) => {
            if let Some(one) = triangle(one) {
                found(one);
            }
        }
        TypedShape::TriMesh(mesh) => {
            let (bounds, region) = (local_region(), local_capsule());
            // A box round a leaning capsule is mostly empty, and trees are dense with triangles.
            let is_near = |node: &BvhNode| {
                node.aabb().intersects(&bounds)
                    && region.meets_ball(node.center(), node.aabb().half_extents().length())
            };
            mesh.bvh()
                .leaves(is_near)
                .filter_map(|index| triangle(&mesh.triangle(index)))
                .for_each(found);
        }
        TypedShape::HeightField(field) => {
            field.map_elements_in_local_aabb(&local_region(), &mut |_, one| {
                if let Some(one) = triangle(one) {
                    found(one);
                }
            });
        }
        TypedShape::Compound(compound) => {
            for index in compound.bvh().intersect_aabb(&local_region()) {
                let (place, shape) = &compound.shapes()[index as usize];
                split(shape, pose * *place, region, found);
            }
        }
        _ => found(Convex::Other { pose, shape: shape.clone() }),
    }
}
