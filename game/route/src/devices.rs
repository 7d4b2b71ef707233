//! Where the things are that power acts on.

use crate::problem::SearchProblem;
use planetwalk_motion::{
    math::{Pose, Vec3},
    movers::{Mount, MoverId},
    parry3d::shape::SharedShape,
    power::{Mode, Wiring},
    presence::PresenceId,
    state::State,
    timeline::Timeline,
};

/// How many poses stand for the track of a powered mover.
const TRACK_POSES: u32 = 8;
/// In metres.
const GUIDE_DEPTH: f32 = 1.0;
/// For how many seconds of its clock a mover that has no far end is followed.
const RUN_SECONDS: f64 = 30.0;

/// All that one `Powered` or one `Crumble` moves, or makes come and go.
#[derive(Default)]
pub(crate) struct Device {
    pub pieces: Vec<Piece>,
    /// Whether it has a field, which may act anywhere.
    pub has_field: bool,
}

/// A collider, or a ball round a pad, a switch or a region.
#[derive(Clone)]
pub(crate) struct Piece {
    pub mount: Mount,
    shape: SharedShape,
    /// Of a ball round its origin that holds it.
    pub radius: f32,
    /// Whether this is a pose from the middle of a track.
    is_on_the_way: bool,
}

/// The devices of a level, in the order of its wiring.
#[derive(Default)]
pub(crate) struct Devices {
    pub powered: Vec<Device>,
    pub crumbles: Vec<Device>,
    /// For each switch, whether a character can work it and it powers something that can be met.
    pub is_useful: Vec<bool>,
}

impl Device {
    /// Metres from a point to the nearest piece, wherever on its track that may be.
    pub fn distance(&self, timeline: &Timeline, state: &State, point: Vec3) -> f32 {
        self.pieces.iter().fold(f32::INFINITY, |least, piece| {
            let pose = timeline.place(piece.mount, state.now());
            if pose.translation.distance(point) - piece.radius >= least {
                return least;
            }
            least.min(piece.shape.distance_to_point(&pose, point, true))
        })
    }

    /// The points to head for, to make use of it: a little inside each piece's nearest side.
    pub fn guides(&self, timeline: &Timeline, state: &State) -> Vec<Mount> {
        let guide = |piece: &Piece| {
            let feet = timeline
                .place(piece.mount, state.now())
                .inverse_transform_point(state.player().feet());
            let nearest = piece.shape.project_local_point(feet, true).point;
            let centre = piece.shape.compute_local_bounding_sphere().center();
            let point = Pose::from_translation(nearest.move_towards(centre, GUIDE_DEPTH));
            Mount { pose: piece.mount.pose * point, ..piece.mount }
        };
        self.pieces.iter().filter(|piece| !piece.is_on_the_way).map(guide).collect()
    }
}

impl Devices {
    pub fn new(problem: &SearchProblem) -> Self {
        let (timeline, wiring) = (problem.timeline, &problem.timeline.level().wiring);
        if wiring.is_empty() {
            return Self::default();
        }
        let mut devices = Self {
            powered: wiring.powered.iter().map(|_| Device::default()).collect(),
            crumbles: wiring.crumbles.iter().map(|_| Device::default()).collect(),
            is_useful: Vec::new(),
        };
        for (id, solid) in timeline.world().solids.iter() {
            let carrier = timeline.carrier(id);
            let body = carrier.map_or(solid.travel.to, |_| Pose::IDENTITY);
            for part in solid.parts() {
                let mount = Mount { carrier, pose: body * part.pose };
                devices.add(problem, (mount, part.shape.clone()), part.presence, false);
            }
        }
        for (id, field) in timeline.world().fields.all() {
            let mount = timeline.level().carried_fields.get(&id).copied();
            let mount = mount.unwrap_or(Mount { carrier: None, pose: field.travel.to });
            devices.add(problem, (mount, SharedShape::ball(1.0)), field.presence, true);
        }
        let pads = timeline.level().pads.iter().map(|it| (it.mount, it.radius, it.presence));
        let switches = wiring.switches.iter().map(|it| (it.mount, it.volume.reach(), it.presence));
        let regions = problem.targets.iter().chain(problem.hazards);
        let regions = regions.map(|it| (it.mount, it.reach, it.presence));
        // An anchor has been looked at from anywhere well in its range.
        let anchors =
            timeline.level().anchors.iter().map(|it| (it.mount, 0.8 * it.range, it.presence));
        for (mount, radius, presence) in pads.chain(switches).chain(regions).chain(anchors) {
            devices.add(problem, (mount, SharedShape::ball(radius)), presence, false);
        }
        let is_useful = |place| devices.is_useful(wiring, place);
        devices.is_useful = (0..wiring.switches.len()).map(is_useful).collect();
        devices
    }

    /// Adds a piece to each device that it is part of.
    fn add(
        &mut self,
        problem: &SearchProblem,
        (mount, shape): (Mount, SharedShape),
        presence: Option<PresenceId>,
        is_field: bool,
    ) {
        let level = problem.timeline.level();
        let ball = shape.compute_local_bounding_sphere();
        let radius = ball.center().length() + ball.radius();
        let piece = Piece { mount, shape, radius, is_on_the_way: false };
        let add_to = |device: &mut Device, pieces: Vec<Piece>| {
            device.pieces.extend(pieces);
            device.has_field |= is_field;
        };
        for removable in level.wiring.removables_over(presence) {
            let powered = removable.powered.map(|place| &mut self.powered[place]);
            let crumble = removable.crumble.map(|place| &mut self.crumbles[place]);
            for device in powered.into_iter().chain(crumble) {
                add_to(device, vec![piece.clone()]);
            }
        }
        let movers = mount.carrier.map(|it| level.movers.dependencies(it)).unwrap_or_default();
        for drive in level.wiring.drives.iter().filter(|drive| movers.contains(&drive.mover)) {
            let mut pieces = along_track(problem, &piece, drive.mover);
            pieces.push(piece.clone());
            add_to(&mut self.powered[drive.powered], pieces);
        }
    }

    fn is_useful(&self, wiring: &Wiring, switch: usize) -> bool {
        let mut targets = wiring.powered.iter().zip(&self.powered);
        !matches!(wiring.switches[switch].mode, Mode::Clock { .. } | Mode::Held)
            && targets.any(|(it, own)| it.sources.contains(&Some(switch)) && !own.pieces.is_empty())
    }
}

/// Copies of a piece, fixed in the world where a powered mover takes it.
fn along_track(problem: &SearchProblem, piece: &Piece, mover: MoverId) -> Vec<Piece> {
    let mut state = problem.start.clone();
    let Some(place) = state.power.mover_clocks.iter().position(|it| it.mover == mover) else {
        return Vec::new();
    };
    let end = state.power.mover_clocks[place].far_end.unwrap_or(RUN_SECONDS);
    let copy = |step: u32| {
        let clock = &mut state.power.mover_clocks[place];
        *clock = clock.held_at(end * f64::from(step) / f64::from(TRACK_POSES));
        let mount = Mount { carrier: None, pose: problem.timeline.place(piece.mount, state.now()) };
        Piece { mount, is_on_the_way: !step.is_multiple_of(TRACK_POSES), ..piece.clone() }
    };
    (0..=TRACK_POSES).map(copy).collect()
}
