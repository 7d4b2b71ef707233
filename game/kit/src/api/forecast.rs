//! Looking into a scene's future without running it.

use crate::{
    Hit, Problem,
    kit_scene::KitScene,
    shared::{presence, solid_id},
    simulation::Simulation,
};
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector2, Vector3},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    Clock, Command, Level,
    gravity::GravitySource,
    launch,
    math::{Pose, Quat, Travel, Vec3, arc},
    motor::Report,
    movers::{Moment, Mount},
    parry3d::{bounding_volume::Aabb, query, shape::Capsule},
    power::SwitchId,
    presence::PresenceId,
    solids::{BodyType, Filter},
    state::{CharacterState, State},
    timeline::Timeline,
};
use std::fmt;

/// The longest flight that is traced from a pad, in seconds.
const LONGEST_FLIGHT: f32 = 20.0;
/// The limits on the length of a forecast's tick, in seconds.
const SHORTEST_TICK: f32 = 0.001;
const LONGEST_TICK: f32 = 1.0;
/// How far ahead switches are followed for the pose of a powered mover.
const MOST_TICKS: f64 = 1e6;

/// Finds every mistake in the way that the kit's scripts are set up, without running a tick.
///
/// Like running the scene, this folds rotations and fixes numbers, so give it a clone of a scene
/// that is going to be saved.
pub fn inspect(graph: &mut Graph) -> Vec<Problem> {
    KitScene::idle(graph, |kit, graph| {
        kit.simulation.read_dirty(graph);
        kit.tick_layers(graph, 0.0, Vector2::new(16.0, 9.0));
        let Simulation { shared, power, .. } = &kit.simulation;
        [shared.problems.all(), &power.mistakes(graph, &shared.level.wiring)].concat()
    })
}

/// A copy of all that the motor knows of a scene, which can be put at any tick. Movers, pads and
/// switches work as they will in the game. Dynamic bodies stay where they are, and characters are
/// left out.
#[derive(Clone)]
pub struct Forecast {
    timeline: Timeline,
    mounts: FxHashMap<Handle<Node>, Mount>,
    presences: FxHashMap<Handle<Node>, PresenceId>,
    characters: FxHashMap<Handle<Node>, CharacterState>,
    /// By their slots in the pool.
    nodes: Vec<Handle<Node>>,
    gravity: Vec3,
    tick: u64,
}

impl fmt::Debug for Forecast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Forecast").field("tick", &self.tick).finish_non_exhaustive()
    }
}

/// A copy of a character, to try moves in a [`Forecast`]. It has switches of its own, which it
/// works for as long as it is stepped without a break.
#[derive(Clone, Debug, PartialEq)]
pub struct Puppet(State);

impl Puppet {
    /// A copy of a character in a running scene, for any forecast that was made of that scene.
    #[doc(hidden)]
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let shared = &KitScene::of(graph)?.simulation.shared;
        let own = shared.characters.contains(node).then(|| shared.character(node).clone())?;
        Some(Self(State::single(shared.state.clock, shared.state.power.clone(), own)))
    }

    /// Stands the puppet somewhere, at rest. A pose that is not finite is ignored.
    pub fn place(&mut self, feet: Vector3<f32>, rotation: UnitQuaternion<f32>) {
        let CharacterState { motor, settings, pad, .. } = &mut self.0.characters[0];
        let centre = Pose::from_translation(Vec3::Y * settings.half_height());
        let pose = Pose::from_parts(feet.into(), rotation.into()) * centre;
        if pose.is_finite() {
            motor.teleport(pose, Vec3::ZERO);
            *pad = None;
        }
    }

    /// The lowest point of its capsule.
    pub fn feet(&self) -> Vector3<f32> {
        self.0.player().feet().into()
    }

    /// Whether the puppet stands on ground.
    pub fn is_grounded(&self) -> bool {
        self.0.player().motor.ground().is_some()
    }

    /// Its state, in the terms of `planetwalk_motion`.
    #[doc(hidden)]
    pub fn state(&self) -> &State {
        &self.0
    }

    /// Its state, in the terms of `planetwalk_motion`.
    #[doc(hidden)]
    pub fn into_state(self) -> State {
        self.0
    }
}

impl Forecast {
    /// Copies a scene as it is now, for ticks of `dt` seconds, from 0.001 to 1. See [`inspect`] for
    /// what this does to a scene that is not running.
    pub fn of(graph: &mut Graph, dt: f32) -> Self {
        let dt = if dt > SHORTEST_TICK { dt.min(LONGEST_TICK) } else { SHORTEST_TICK };
        KitScene::idle(graph, |KitScene { simulation, .. }, graph| {
            simulation.read_dirty(graph);
            simulation.movers.fix_nested_bodies(graph, &mut simulation.shared);
            Self::new(simulation, graph, dt)
        })
    }

    fn new(simulation: &Simulation, graph: &Graph, dt: f32) -> Self {
        let Simulation { shared, anchors, bodies, dynamic, pads, power, .. } = simulation;
        let mut world = shared.world.clone();
        for node in shared.characters.nodes() {
            world.solids.remove(solid_id(node));
        }
        for node in dynamic.all().chain(bodies.driven()) {
            world.solids.set_travel(solid_id(node), Travel::still(shared.true_pose(graph, node)));
        }
        let (pads, wiring) = (pads.snapshot(graph, shared), power.snapshot(graph, shared));
        let removable = graph.pair_iter().filter(|_| !wiring.removables.is_empty());
        let presences = removable.filter_map(|(it, _)| Some((it, presence(graph, it)?))).collect();
        let level = Level {
            pads,
            anchors: anchors.snapshot(graph, shared),
            wiring,
            ..shared.level.clone()
        };
        let masses = dynamic.all().filter_map(|it| Some((solid_id(it), dynamic.mass(graph, it)?)));
        let clock = Clock { dt, ..shared.state.clock };
        let character = |node| (node, shared.character(node).clone());
        Self {
            timeline: Timeline::new(
                level,
                (world, masses.collect()),
                clock,
                shared.state.power.clone(),
            ),
            presences,
            mounts: graph.pair_iter().map(|(node, _)| (node, shared.mount(graph, node))).collect(),
            characters: shared.characters.nodes().map(character).collect(),
            nodes: (0..graph.capacity()).map(|slot| graph.handle_from_index(slot)).collect(),
            gravity: (*graph.physics.gravity).into(),
            tick: clock.tick,
        }
    }

    /// The tick that the world is at the end of, counted from the scene's start.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Puts the world at the end of a tick, with no switch touched on the way. Come back to
    /// [`Self::tick`] to try another move.
    pub fn seek(&mut self, tick: u64) {
        self.tick = tick;
        self.timeline.seek(tick);
    }

    /// Where a node is, `seconds` after the scene's start, if a mover carries it.
    pub fn pose(&self, node: Handle<Node>, seconds: f64) -> Option<Isometry3<f32>> {
        let mount = self.mount(node).filter(|mount| mount.carrier.is_some())?;
        let tick = (seconds / f64::from(self.timeline.dt())).clamp(0.0, MOST_TICKS) as u64;
        let state = self.timeline.is_powered(mount).then(|| self.timeline.idle_at(tick));
        let moment = state.as_ref().unwrap_or(self.timeline.idle()).now();
        Some(self.timeline.place(mount, moment.at_time(seconds)).into())
    }

    /// Like [`Self::pose`], as if no mover waited for power.
    #[doc(hidden)]
    pub fn free_pose(&self, node: Handle<Node>, seconds: f64) -> Option<Isometry3<f32>> {
        let mount = self.mount(node).filter(|mount| mount.carrier.is_some())?;
        let moment = Moment::unpowered(self.timeline.idle().clock).at_time(seconds);
        Some(self.timeline.place(mount, moment).into())
    }

    /// Keeps a node's switch on or off from the forecast's start, whatever touches it. Do this
    /// before taking a puppet.
    pub fn hold_switch(&mut self, node: Handle<Node>, is_on: bool) {
        if let Some(place) = self.find_switch(node) {
            self.timeline.hold(place, is_on);
        }
    }

    /// Whether a node's switch is on, as of the last [`Self::seek`].
    pub fn is_switch_on(&self, node: Handle<Node>) -> Option<bool> {
        Some(self.timeline.idle().power.switches[self.find_switch(node)?].is_on)
    }

    /// Whether a node is there, rather than without the power to exist or crumbled.
    pub fn exists(&self, node: Handle<Node>) -> bool {
        self.timeline.world().solids.is_present(self.presence(node))
    }

    fn find_switch(&self, node: Handle<Node>) -> Option<usize> {
        self.mounts.get(&node)?;
        self.timeline.level().wiring.find_switch(SwitchId(node.index()))
    }

    /// What a node comes and goes with, in the motor's terms.
    #[doc(hidden)]
    pub fn presence(&self, node: Handle<Node>) -> Option<PresenceId> {
        self.presences.get(&node).copied()
    }

    /// The acceleration at a point, in m/s².
    pub fn gravity_at(&self, point: Vector3<f32>) -> Vector3<f32> {
        let gravity_source = GravitySource::Fields { otherwise: self.gravity };
        self.timeline.world().fields.sample(point.into(), gravity_source, None).acceleration.into()
    }

    /// The first solid on a ray, up to `reach` metres away and at most 100 km.
    pub fn cast_ray(
        &self,
        origin: Vector3<f32>,
        direction: Vector3<f32>,
        reach: f32,
    ) -> Option<Hit> {
        let (origin, direction) = (Vec3::from(origin), Vec3::from(direction).try_normalize()?);
        let hit =
            self.timeline.world().solids.cast_ray(origin, direction, reach, Filter::default())?;
        Some(Hit {
            body: self.nodes[hit.part.solid.0 as usize],
            collider: self.nodes[hit.part.tag as usize],
            point: (origin + direction * hit.distance).into(),
            normal: hit.normal.into(),
        })
    }

    /// A copy of the character on a node.
    pub fn puppet(&self, character: Handle<Node>) -> Option<Puppet> {
        let State { clock, power, .. } = self.timeline.idle().clone();
        Some(Puppet(State::single(clock, power, self.characters.get(&character)?.clone())))
    }

    /// A copy of a character as it is now in the running scene that this was made from. The clock,
    /// the switches and the loose bodies are brought up to date, which costs far less than a new
    /// forecast.
    #[doc(hidden)]
    pub fn catch_up_with(&mut self, graph: &Graph, character: Handle<Node>) -> Option<Puppet> {
        let Simulation { shared, bodies, dynamic, .. } = &KitScene::of(graph)?.simulation;
        let Puppet(state) = Puppet::of(graph, character)?;
        for node in dynamic.awake().chain(bodies.driven()) {
            self.timeline.put(solid_id(node), shared.true_pose(graph, node));
        }
        self.tick = shared.state.clock.tick;
        Some(Puppet(State { clock: self.timeline.idle().clock.at(self.tick), ..state }))
    }

    /// The node of the field that reaches a puppet where it is.
    #[doc(hidden)]
    pub fn field(&self, puppet: &Puppet) -> Option<Handle<Node>> {
        let CharacterState { motor, settings, .. } = puppet.0.player();
        let fields = &self.timeline.world().fields;
        let field = fields.sample(motor.pose().translation, settings.gravity_source, None).field?;
        Some(self.nodes[field.0 as usize])
    }

    /// The body that a puppet is furthest inside, and by how many metres.
    #[doc(hidden)]
    pub fn overlap(&self, puppet: &Puppet) -> Option<(Handle<Node>, f32)> {
        let (pose, settings) = (puppet.0.player().motor.pose(), &puppet.0.player().settings);
        let capsule = Capsule::new_y(settings.half_height() - settings.radius, settings.radius);
        let region: Aabb = capsule.aabb(&pose);
        let solids = BodyType::ALL
            .into_iter()
            .flat_map(|kind| self.timeline.world().solids.near(kind, &region));
        let depths = solids.flat_map(|(id, solid)| {
            let parts = (self.timeline.world().solids.parts_near(solid, &region))
                .filter(|part| part.one_way.is_none() && part.groups.meet(settings.filter.groups));
            parts.filter_map(move |part| {
                let place = solid.travel.to * part.pose;
                let contact = query::contact(&place, &*part.shape, &pose, &capsule, 0.0);
                // There may be no contact where the shapes are exactly square to each other.
                let balls = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| {
                    let centre =
                        pose.transform_point(capsule.segment.a.lerp(capsule.segment.b, share));
                    capsule.radius - part.shape.distance_to_point(&place, centre, false)
                });
                let depths = contact.ok().flatten().map(|it| -it.dist).into_iter().chain(balls);
                let depth = depths.filter(|depth| *depth >= 0.0).reduce(f32::max)?;
                Some((self.nodes[id.0 as usize], depth))
            })
        });
        depths.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Advances the world and a puppet by one tick. Until the next [`Self::seek`], only what is
    /// near the puppet is sure to have moved.
    pub fn step(&mut self, puppet: &mut Puppet, command: Command) {
        self.step_reporting(puppet, command);
    }

    /// Like [`Self::step`], and returns what happened to the puppet.
    #[doc(hidden)]
    pub fn step_reporting(&mut self, puppet: &mut Puppet, command: Command) -> Report {
        self.catch_up(puppet);
        self.tick += 1;
        self.timeline.step(&mut puppet.0, command)
    }

    /// Puts a puppet's feet at a pose as a character's teleport does: at rest in the field there,
    /// which may be moving, and on any ground that it touches.
    #[doc(hidden)]
    pub fn teleport(&self, puppet: &mut Puppet, feet: Pose) {
        let CharacterState { motor, settings, pad, .. } = &mut puppet.0.characters[0];
        let centre = feet * Pose::from_translation(Vec3::Y * settings.half_height());
        if centre.is_finite() {
            let (world, dt) = (self.timeline.world(), self.timeline.dt());
            motor.place(settings, centre, world, &mut Default::default(), dt);
            *pad = None;
        }
    }

    /// Gives a puppet that has not been stepped to this tick the world's clock and switches.
    fn catch_up(&self, Puppet(state): &mut Puppet) {
        // A puppet may come from the forecast of another scene.
        if state.clock.tick != self.tick || !state.power.fits(&self.timeline.level().wiring) {
            state.power = self.timeline.idle_at(self.tick).power;
        }
        state.clock = self.timeline.idle().clock.at(self.tick);
    }

    /// Where a puppet's feet are after each tick, from being thrown by a pad now until it lands.
    #[doc(hidden)]
    pub fn pad_flight(&mut self, pad: Handle<Node>, puppet: &Puppet) -> Vec<Vector3<f32>> {
        let (tick, pads) = (self.tick, &self.timeline.level().pads);
        let Some(&pad) = pads.iter().find(|known| self.nodes[known.id.0 as usize] == pad) else {
            return Vec::new();
        };
        self.seek(tick);
        let travel = self.timeline.travel(pad.mount, self.timeline.idle().now());
        let own_up = travel.to.rotation * Vec3::Y;
        let gravity = Vec3::from(self.gravity_at((travel.to.translation + own_up * 0.1).into()));
        let upright: Quat = arc(Vec3::Y, (-gravity).normalize_or(own_up), Vec3::Z);
        let mut puppet = puppet.clone();
        self.catch_up(&mut puppet);
        puppet.place(travel.to.translation.into(), upright.into());
        let (character, timeline) = (&mut puppet.0.characters[0], &self.timeline);
        character.pad = Some(pad.id);
        let (level, fields) = (timeline.level(), &timeline.world().fields);
        launch::throw(level, character, (pad.aim, travel), fields, timeline.idle().now());
        let mut path = vec![puppet.feet()];
        while !puppet.is_grounded() && (path.len() as f32) < LONGEST_FLIGHT / self.timeline.dt() {
            self.step(&mut puppet, Command::default());
            path.push(puppet.feet());
        }
        self.seek(tick);
        path
    }

    /// Where a node is on whatever carries it, in the motor's terms.
    #[doc(hidden)]
    pub fn mount(&self, node: Handle<Node>) -> Option<Mount> {
        self.mounts.get(&node).copied()
    }

    /// The motor's own view of the world.
    #[doc(hidden)]
    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }
}
