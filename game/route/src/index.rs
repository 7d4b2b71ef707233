//! What a search works out once about its world: what there is to aim at, and what comes near when.

use crate::{devices::Devices, problem::SearchProblem};
use planetwalk_motion::parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    shape::SharedShape,
};
use planetwalk_motion::{
    lost::ANCHOR_REACH,
    math::{PortableMath, Pose, Vec3, across},
    movers::{Moment, Mount},
    presence::PresenceId,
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
    pub devices: Devices,
    /// All that is worth waiting for.
    objects: Vec<TrackedObject>,
    first_tick: u64,
}

/// Something that a move can be aimed at.
pub(crate) struct AimTarget {
    pub mount: Mount,
    pub kind: AimKind,
    pub presence: Option<PresenceId>,
    /// Of a ball round it, on its own axes.
    pub centre: Vec3,
    pub radius: f32,
}

pub(crate) enum AimKind {
    Collider(PartId, SharedShape),
    /// A target or a pad.
    Spot,
    /// By its place in the wiring.
    Switch(usize),
}

pub(crate) struct TrackedObject {
    pub solid: Option<SolidId>,
    pub is_hazard: bool,
    radius: f32,
    mount: Mount,
    /// Its centre at each sample. There is only one if it stands still, and none if power moves it.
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

    /// The same for a jump from where the character is, which may be at a bounce or at speed.
    pub fn from_here(state: &State) -> Self {
        let (mut own, motor) = (Self::of(state), &state.player().motor);
        if state.player().settings.keeps_speed() {
            own.speed = own.speed.max(across(motor.own_velocity(), motor.up()).length());
        }
        if motor.ground().is_some() {
            return own;
        }
        let gravity = motor.gravity().acceleration.length().max(1.0);
        let rise = motor.momentum().dot(motor.up()).max(0.0);
        let height = own.height + rise * rise / (2.0 * gravity);
        Self { height, seconds: (8.0 * height / gravity).sqrt(), ..own }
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
            let samples = match mount.carrier {
                _ if timeline.is_powered(mount) => 0,
                Some(_) => SAMPLES,
                None => 1,
            };
            let at = |sample| {
                timeline
                    .place(mount, problem.start.now().at(first_tick + sample * SAMPLE_TICKS))
                    .translation
            };
            TrackedObject {
                solid: None,
                is_hazard: false,
                mount,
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
                let places = objects.last().map_or(&[][..], |object| &object.places);
                let places = places.iter().take(BOUNDS_SAMPLES).copied();
                let places = places.chain([solid.travel.to.translation]);
                bounds.merge(&Aabb::from_points(places).loosened(solid.radius()));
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
                    presence: part.presence,
                    centre: ball.center(),
                    radius: ball.radius(),
                });
            }
        }
        let devices = Devices::new(problem);
        for piece in devices.powered.iter().flat_map(|device| &device.pieces) {
            let at = timeline.place(piece.mount, problem.start.now()).translation;
            bounds.merge(&Aabb::new(at, at).loosened(piece.radius));
        }
        let spot = |mount, radius, presence, kind| AimTarget {
            mount,
            kind,
            presence,
            centre: Vec3::ZERO,
            radius,
        };
        let level = timeline.level();
        let targets =
            problem.targets.iter().map(|it| spot(it.mount, it.reach, it.presence, AimKind::Spot));
        let pads =
            level.pads.iter().map(|it| spot(it.mount, it.radius, it.presence, AimKind::Spot));
        let switches =
            level.wiring.switches.iter().enumerate().filter(|(place, _)| devices.is_useful[*place]);
        let switches = switches.map(|(place, it)| {
            spot(it.mount, it.volume.reach(), it.presence, AimKind::Switch(place))
        });
        for target in targets.chain(pads).chain(switches) {
            objects.push(object(target.mount, target.radius));
            aim_targets.push(target);
        }
        for anchor in level.anchors.iter().filter(|_| problem.start.player().settings.can_tether) {
            let tracked = object(anchor.mount, anchor.range * ANCHOR_REACH);
            let now = timeline.place(anchor.mount, problem.start.now()).translation;
            let places = tracked.places.iter().take(BOUNDS_SAMPLES).copied().chain([now]);
            bounds.merge(&Aabb::from_points(places).loosened(tracked.radius));
            objects.push(tracked);
        }
        objects.extend(
            problem.hazards.iter().map(|region| TrackedObject {
                is_hazard: true,
                ..object(region.mount, region.reach)
            }),
        );
        let has_moving_fields = !timeline.level().carried_fields.is_empty();
        Self { aim_targets, bounds, has_moving_fields, devices, objects, first_tick }
    }

    /// How far from `spot` the nearest object that moves relative to it is, at about a moment.
    pub fn clearance(&self, timeline: &Timeline, spot: Mount, moment: Moment) -> f32 {
        let at = timeline.place(spot, moment).translation;
        let gaps = self.moving_relative_to(spot).map(|it| self.gap(timeline, it, at, moment));
        gaps.fold(f32::INFINITY, f32::min)
    }

    /// Whether an object stays where it is for as long as no power changes.
    pub fn is_at_rest(&self, timeline: &Timeline, object: &TrackedObject, now: Moment) -> bool {
        let later = |ticks| timeline.place(object.mount, now.at(now.clock.tick + ticks));
        object.places.len() <= 1 && [7, 60, 601].into_iter().all(|ticks| later(ticks) == later(0))
    }

    pub fn moving_relative_to(&self, spot: Mount) -> impl Iterator<Item = &TrackedObject> {
        self.objects.iter().filter(move |object| object.mount.carrier != spot.carrier)
    }

    /// From a point to the ball round an object, at about a moment.
    pub fn gap(
        &self,
        timeline: &Timeline,
        object: &TrackedObject,
        point: Vec3,
        moment: Moment,
    ) -> f32 {
        let sample = ((moment.clock.tick - self.first_tick) / SAMPLE_TICKS) as usize;
        let sampled = object.places.get(sample).or(object.places.last()).copied();
        let centre = sampled.unwrap_or_else(|| timeline.place(object.mount, moment).translation);
        centre.distance(point) - object.radius
    }
}
