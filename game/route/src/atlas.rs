//! What a search works out once about its world: what there is to aim at, and what comes near when.

use crate::Quest;
use planetwalk_motion::parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    shape::SharedShape,
};
use planetwalk_motion::{
    math::{Pose, Vec3},
    rails::{Mount, MoverId},
    solids::{Mobility, PartId, SolidId},
    timeline::{Puppet, Timeline},
};

/// The ticks between two moments at which a waiting character looks about.
pub(crate) const GLANCE: u64 = 20;
/// How many glances ahead the movers' places are listed: ten minutes at 60 ticks a second.
const LISTED: u64 = 1800;
/// How many of those count toward the bounds of the world.
const BOUNDING: usize = 360;

pub(crate) struct Atlas {
    pub landmarks: Vec<Landmark>,
    /// Round all that can be stood on, wherever it goes.
    pub bounds: Aabb,
    pub has_moving_fields: bool,
    /// All that is worth waiting for.
    things: Vec<Thing>,
    first_tick: u64,
}

/// Something that a move can be aimed at.
pub(crate) struct Landmark {
    pub mount: Mount,
    pub kind: LandmarkKind,
    /// Of a ball round it, on its own axes.
    pub centre: Vec3,
    pub radius: f32,
}

pub(crate) enum LandmarkKind {
    Collider(PartId, SharedShape),
    /// A target or a pad.
    Spot,
}

pub(crate) struct Thing {
    pub solid: Option<SolidId>,
    pub is_hazard: bool,
    carrier: Option<MoverId>,
    radius: f32,
    /// Its centre at each glance; only one if it stands still.
    places: Vec<Vec3>,
}

/// How far a character can jump where it stands.
#[derive(Clone, Copy)]
pub(crate) struct Range {
    pub speed: f32,
    pub height: f32,
    /// In the air, back to the same height.
    pub seconds: f32,
}

impl Range {
    pub fn of(puppet: &Puppet) -> Self {
        let settings = &puppet.settings;
        // Where there is next to no gravity, a jump goes on until it meets something.
        let gravity =
            puppet.motor.pull().acceleration.length().max(settings.jump_speed / 5.0).max(0.1);
        Self {
            speed: (settings.speed * settings.sprint).max(0.01),
            height: settings.jump_speed.powi(2) / (2.0 * gravity),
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

impl Atlas {
    pub fn new(quest: &Quest) -> Self {
        let (timeline, first_tick) = (quest.timeline, quest.start.tick);
        let thing = |mount: Mount, radius: f32| {
            let glances = if mount.carrier.is_some() { LISTED } else { 1 };
            let at = |glance| timeline.place(mount, first_tick + glance * GLANCE).translation;
            Thing {
                solid: None,
                is_hazard: false,
                carrier: mount.carrier,
                radius,
                places: (0..glances).map(at).collect(),
            }
        };
        let (mut landmarks, mut things) = (Vec::new(), Vec::new());
        let mut bounds = Aabb::from_points([quest.start.feet()]);
        for (id, solid) in
            timeline.world().solids.iter().filter(|(_, solid)| !solid.parts().is_empty())
        {
            let carrier = timeline.carrier(id);
            let body = Mount { carrier, pose: carrier.map_or(solid.travel.to, |_| Pose::IDENTITY) };
            things.push(Thing { solid: Some(id), ..thing(body, solid.radius()) });
            if carrier.is_some() {
                let places =
                    things.last().into_iter().flat_map(|thing| &thing.places).take(BOUNDING);
                bounds.merge(&Aabb::from_points(places.copied()).loosened(solid.radius()));
            } else if solid.mobility != Mobility::Loose {
                bounds.merge(&solid.swept_bounds());
            }
            let is_firm = quest.may_touch_loose || solid.mobility != Mobility::Loose;
            for part in solid.parts().iter().filter(|_| is_firm) {
                let ball = part.shape.compute_local_bounding_sphere();
                landmarks.push(Landmark {
                    mount: Mount { carrier, pose: body.pose * part.pose },
                    kind: LandmarkKind::Collider(
                        PartId { solid: id, tag: part.tag },
                        part.shape.clone(),
                    ),
                    centre: ball.center(),
                    radius: ball.radius(),
                });
            }
        }
        let pads = timeline.schedule().pads.iter().map(|(pad, mount)| (*mount, pad.radius));
        for (mount, radius) in quest.targets.iter().map(|mark| (mark.mount, mark.reach)).chain(pads)
        {
            landmarks.push(Landmark {
                mount,
                kind: LandmarkKind::Spot,
                centre: Vec3::ZERO,
                radius,
            });
            things.push(thing(mount, radius));
        }
        things.extend(
            quest
                .hazards
                .iter()
                .map(|mark| Thing { is_hazard: true, ..thing(mark.mount, mark.reach) }),
        );
        let has_moving_fields = !timeline.schedule().fields.is_empty();
        Self { landmarks, bounds, has_moving_fields, things, first_tick }
    }

    /// How far from `spot` the nearest thing that moves relative to it is, at about `tick`.
    pub fn clearance(&self, timeline: &Timeline, spot: Mount, tick: u64) -> f32 {
        let at = timeline.place(spot, tick).translation;
        self.moving_relative_to(spot).map(|it| self.gap(it, at, tick)).fold(f32::INFINITY, f32::min)
    }

    pub fn moving_relative_to(&self, spot: Mount) -> impl Iterator<Item = &Thing> {
        self.things.iter().filter(move |thing| thing.carrier != spot.carrier)
    }

    /// From a point to the ball round a thing, at about `tick`.
    pub fn gap(&self, thing: &Thing, point: Vec3, tick: u64) -> f32 {
        let glance = ((tick - self.first_tick) / GLANCE) as usize;
        thing.places[glance.min(thing.places.len() - 1)].distance(point) - thing.radius
    }
}
