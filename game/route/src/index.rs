//! What a search works out once about its world: what there is to aim at, and what comes near when.

use crate::SearchProblem;
use planetwalk_motion::parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    shape::SharedShape,
};
use planetwalk_motion::{
    math::{PortableMath, Pose, Vec3},
    movers::{Moment, Mount, MoverId},
    solids::{BodyType, PartId, SolidId},
    state::State,
    timeline::Timeline,
};

/// The ticks between two samples of where the movers are.
pub(crate) const SAMPLE_TICKS: u64 = 20;
/// How many samples are taken: ten minutes at 60 ticks a second.
const SAMPLES: u64 = 1800;
/// How many of those count toward the bounds of the world.
const BOUNDS_SAMPLES: usize = 360;

pub(crate) struct SearchIndex {
    pub aim_targets: Vec<AimTarget>,
    /// Round all that can be stood on, wherever it goes.
    pub bounds: Aabb,
    pub has_moving_fields: bool,
    /// All that is worth waiting for.
    objects: Vec<TrackedObject>,
    first_tick: u64,
}

/// Something that a move can be aimed at.
pub(crate) struct AimTarget {
    pub mount: Mount,
    pub kind: AimKind,
    /// Of a ball round it, on its own axes.
    pub centre: Vec3,
    pub radius: f32,
}

pub(crate) enum AimKind {
    Collider(PartId, SharedShape),
    /// A target or a pad.
    Spot,
}

pub(crate) struct TrackedObject {
    pub solid: Option<SolidId>,
    pub is_hazard: bool,
    carrier: Option<MoverId>,
    radius: f32,
    /// Its centre at each sample; only one if it stands still.
    places: Vec<Vec3>,
}

/// How far a character can jump where it stands.
#[derive(Clone, Copy)]
pub(crate) struct JumpRange {
    pub speed: f32,
    pub height: f32,
    /// In the air, back to the same height.
    pub seconds: f32,
}

impl JumpRange {
    pub fn of(state: &State) -> Self {
        let settings = &state.player().settings;
        // Where there is next to no gravity, a jump goes on until it meets something.
        let gravity = state
            .player()
            .motor
            .gravity()
            .acceleration
            .length()
            .max(settings.jump_speed / 5.0)
            .max(0.1);
        Self {
            speed: (settings.speed * settings.sprint).max(0.01),
            height: settings.jump_speed.portable_powi(2) / (2.0 * gravity),
            seconds: 2.0 * settings.jump_speed / gravity,
        }
    }

    /// On the level.
    pub fn length(&self) -> f32 {
        self.speed * self.seconds
    }

    /// Beyond this nothing is worth a jump. Another field may take over halfway up.
    pub fn reach(&self) -> f32 {
        (1.3 * self.length()).max(2.0 * self.height) + 3.0
    }
}

impl SearchIndex {
    pub fn new(problem: &SearchProblem) -> Self {
        let (timeline, first_tick) = (problem.timeline, problem.start.clock.tick);
        let object = |mount: Mount, radius: f32| {
            let samples = if mount.carrier.is_some() { SAMPLES } else { 1 };
            let at = |sample| {
                timeline
                    .place(mount, problem.start.now().at(first_tick + sample * SAMPLE_TICKS))
                    .translation
            };
            TrackedObject {
                solid: None,
                is_hazard: false,
                carrier: mount.carrier,
                radius,
                places: (0..samples).map(at).collect(),
            }
        };
        let (mut aim_targets, mut objects) = (Vec::new(), Vec::new());
        let mut bounds = Aabb::from_points([problem.start.player().feet()]);
        for (id, solid) in
            timeline.world().solids.iter().filter(|(_, solid)| !solid.parts().is_empty())
        {
            let carrier = timeline.carrier(id);
            let body = Mount { carrier, pose: carrier.map_or(solid.travel.to, |_| Pose::IDENTITY) };
            objects.push(TrackedObject { solid: Some(id), ..object(body, solid.radius()) });
            if carrier.is_some() {
                let places = objects
                    .last()
                    .into_iter()
                    .flat_map(|object| &object.places)
                    .take(BOUNDS_SAMPLES);
                bounds.merge(&Aabb::from_points(places.copied()).loosened(solid.radius()));
            } else if solid.body_type != BodyType::Dynamic {
                bounds.merge(&solid.swept_bounds());
            }
            let is_usable = problem.may_touch_dynamic || solid.body_type != BodyType::Dynamic;
            for part in solid.parts().iter().filter(|_| is_usable) {
                let ball = part.shape.compute_local_bounding_sphere();
                aim_targets.push(AimTarget {
                    mount: Mount { carrier, pose: body.pose * part.pose },
                    kind: AimKind::Collider(
                        PartId { solid: id, tag: part.tag },
                        part.shape.clone(),
                    ),
                    centre: ball.center(),
                    radius: ball.radius(),
                });
            }
        }
        let pads = timeline.level().pads.iter().map(|pad| (pad.mount, pad.radius));
        for (mount, radius) in
            problem.targets.iter().map(|region| (region.mount, region.reach)).chain(pads)
        {
            aim_targets.push(AimTarget { mount, kind: AimKind::Spot, centre: Vec3::ZERO, radius });
            objects.push(object(mount, radius));
        }
        objects.extend(
            problem.hazards.iter().map(|region| TrackedObject {
                is_hazard: true,
                ..object(region.mount, region.reach)
            }),
        );
        let has_moving_fields = !timeline.level().carried_fields.is_empty();
        Self { aim_targets, bounds, has_moving_fields, objects, first_tick }
    }

    /// How far from `spot` the nearest object that moves relative to it is, at about `tick`.
    pub fn clearance(&self, timeline: &Timeline, spot: Mount, moment: Moment) -> f32 {
        let (at, tick) = (timeline.place(spot, moment).translation, moment.clock.tick);
        self.moving_relative_to(spot).map(|it| self.gap(it, at, tick)).fold(f32::INFINITY, f32::min)
    }

    pub fn moving_relative_to(&self, spot: Mount) -> impl Iterator<Item = &TrackedObject> {
        self.objects.iter().filter(move |object| object.carrier != spot.carrier)
    }

    /// From a point to the ball round an object, at about `tick`.
    pub fn gap(&self, object: &TrackedObject, point: Vec3, tick: u64) -> f32 {
        let sample = ((tick - self.first_tick) / SAMPLE_TICKS) as usize;
        object.places[sample.min(object.places.len() - 1)].distance(point) - object.radius
    }
}
