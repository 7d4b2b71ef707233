//! What a programmer can ask of a character, and tell it.

use super::{Actor, CharacterEvent, body::facing};
use crate::stage::{Stage, stage, stage_mut, with_stage};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    Command,
    math::{Pose, Vec3},
    motor::Contact,
};
use std::fmt;

/// The longest single move, in metres. Anything further is a teleport.
const LONGEST_MOVE: f32 = 1000.0;

/// A running [`RigidbodyWalker`](crate::RigidbodyWalker) or [`CharacterJumper`](crate::CharacterJumper).
///
/// In a script's `on_update` it is already where the current tick ends; its node follows in the
/// physics step.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    graph: &'a Graph,
    stage: &'a Stage,
    actor: &'a Actor,
    node: Handle<Node>,
}

impl fmt::Debug for Character<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Character").field("node", &self.node).finish_non_exhaustive()
    }
}

/// A place where a character or a ray meets something solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The rigid body.
    pub body: Handle<Node>,
    /// Its collider.
    pub collider: Handle<Node>,
    /// Where, in the world.
    pub point: Vector3<f32>,
    /// Out of the surface.
    pub normal: Vector3<f32>,
}

/// The outcome of [`CharacterMut::move_by`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// How far it really went.
    pub displacement: Vector3<f32>,
    /// What stopped or turned it, in order.
    pub hits: Vec<Hit>,
    /// Whether it now stands on ground.
    pub is_grounded: bool,
}

impl Hit {
    fn new(graph: &Graph, contact: Contact) -> Self {
        Self {
            body: graph.handle_from_index(contact.part.solid.0),
            collider: graph.handle_from_index(contact.part.tag),
            point: contact.point.into(),
            normal: contact.normal.into(),
        }
    }
}

impl<'a> Character<'a> {
    /// The character on a node, from the first tick after the node or its script was added until
    /// the node is removed.
    pub fn of(graph: &'a Graph, node: Handle<Node>) -> Option<Self> {
        let stage = stage(graph).filter(|_| graph.is_valid_handle(node))?;
        Some(Self { graph, stage, actor: stage.characters.get(node)?, node })
    }

    /// Every character in a scene.
    pub fn all(graph: &'a Graph) -> impl Iterator<Item = Self> {
        let nodes = stage(graph).into_iter().flat_map(|stage| stage.characters.iter());
        nodes.filter_map(|(node, _)| Self::of(graph, node))
    }

    /// Its rigid body.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    /// Whether its `driver` is [`Driver::Player`](crate::Driver::Player).
    pub fn is_player(&self) -> bool {
        self.actor.is_player()
    }

    /// Whether the mouse steers it: it is the player's, and does not use tank steering.
    pub fn takes_look(&self) -> bool {
        self.actor.mouse_scale().is_some()
    }

    /// The lowest point of its capsule.
    pub fn feet(&self) -> Vector3<f32> {
        self.actor.motor.feet(&self.actor.settings).into()
    }

    /// Its heading and its up. The node's own rotation is always none.
    pub fn rotation(&self) -> UnitQuaternion<f32> {
        self.actor.motor.pose().rotation.into()
    }

    /// The direction from its feet to its head.
    pub fn up(&self) -> Vector3<f32> {
        self.actor.motor.axis().into()
    }

    /// The direction that it faces, level with its own horizon.
    pub fn forward(&self) -> Vector3<f32> {
        self.rotation() * Vector3::z()
    }

    /// How far it looks up, in degrees.
    pub fn pitch(&self) -> f32 {
        self.actor.motor.pitch().to_degrees()
    }

    /// Its velocity in the world, in m/s, without the rise and fall of walking on a slope.
    pub fn velocity(&self) -> Vector3<f32> {
        self.actor.motor.velocity().into()
    }

    /// The gravity that it feels, in m/s².
    pub fn gravity(&self) -> Vector3<f32> {
        self.actor.motor.pull().acceleration.into()
    }

    /// The node of the field that holds it.
    pub fn field(&self) -> Option<Handle<Node>> {
        self.actor.motor.pull().field.map(|field| self.graph.handle_from_index(field.0))
    }

    /// Whether it stands on ground. A wall is not ground, and nor is the moment after a ledge.
    pub fn is_grounded(&self) -> bool {
        self.actor.motor.ground().is_some()
    }

    /// What it stands on.
    pub fn ground(&self) -> Option<Hit> {
        self.actor.motor.ground().map(|contact| Hit::new(self.graph, contact))
    }

    /// The first surface straight below its feet, up to `reach` metres down and at most 100 km.
    pub fn ground_below(&self, reach: f32) -> Option<Hit> {
        let (motor, settings) = (&self.actor.motor, &self.actor.settings);
        let (feet, down) = (motor.feet(settings), -motor.up());
        let hit = self.stage.world.solids.cast_ray(feet, down, reach, settings.filter)?;
        let contact =
            Contact { part: hit.part, point: feet + down * hit.distance, normal: hit.normal };
        Some(Hit::new(self.graph, contact))
    }

    /// What it ran into or landed on in the last tick.
    pub fn hits(&self) -> impl Iterator<Item = Hit> + use<'a> {
        let graph = self.graph;
        self.actor.report.contacts.iter().map(move |&contact| Hit::new(graph, contact))
    }

    /// All the input that the last tick used. Giving each tick's to [`CharacterMut::drive`] plays
    /// a run again exactly.
    pub fn last_command(&self) -> Command {
        self.actor.last_command
    }

    /// The radius of its capsule, in metres.
    pub fn radius(&self) -> f32 {
        self.actor.settings.radius
    }

    /// The whole height of its capsule, in metres.
    pub fn height(&self) -> f32 {
        self.actor.settings.height
    }

    /// What happened to it in the last tick. Read this once a tick and nothing is missed.
    pub fn events(&self) -> &'a [CharacterEvent] {
        &self.actor.events
    }
}

/// Control of a running character. Arguments that are not finite are ignored.
pub struct CharacterMut<'a> {
    graph: &'a mut Graph,
    node: Handle<Node>,
}

impl fmt::Debug for CharacterMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CharacterMut").field("node", &self.node).finish_non_exhaustive()
    }
}

impl<'a> CharacterMut<'a> {
    /// The character on a node, even one that has only just been added.
    pub fn of(graph: &'a mut Graph, node: Handle<Node>) -> Option<Self> {
        // Reading a node may fold it, which a mere question about some other node must not do.
        if Character::of(graph, node).is_none() && !graph.try_get_node(node).is_ok_and(super::is_on)
        {
            return None;
        }
        let is_character = with_stage(graph, |stage, graph| {
            if !stage.characters.contains(node) {
                stage.queue_family(graph, node);
                stage.catch_up(graph);
            }
            stage.characters.contains(node)
        });
        is_character.then_some(Self { graph, node })
    }

    /// Gives it its input for the next tick, in place of the player's keys.
    pub fn drive(&mut self, command: Command) {
        self.with_actor(|actor| actor.command = Some(command));
    }

    /// Gives the player's character input that you have read yourself, for the next tick. Unlike
    /// a [`drive`](Self::drive), which overrules it, this heeds the [`ViewSettings`](crate::ViewSettings).
    pub fn offer(&mut self, input: Command) {
        self.with_actor(|actor| actor.offer(input));
    }

    /// Has the player's character look about by this many mouse counts, at its own `look_speed`
    /// and as the [`ViewSettings`](crate::ViewSettings) say.
    pub fn look_by_mouse(&mut self, right: f32, down: f32) {
        if let Some(settings) = stage(self.graph).map(|stage| stage.view_settings) {
            self.with_actor(|actor| actor.look_by_mouse([right, down], &settings));
        }
    }

    /// Turns it to the left and tilts its view up, in degrees. This shows in the very next frame,
    /// so call it as mouse events arrive.
    pub fn look(&mut self, left: f32, up: f32) {
        self.with_actor(|actor| actor.look(left, up));
    }

    /// Faces it along `direction`, as nearly as its own up allows.
    pub fn face(&mut self, direction: Vector3<f32>) {
        self.with_actor(|actor| {
            let pose = actor.motor.pose();
            actor.motor.set_pose(Pose::from_parts(
                pose.translation,
                facing(pose.rotation, direction.into()),
            ));
        });
    }

    /// Moves it at once, sliding along what it meets and taking steps and slopes. No gravity is
    /// applied, so with [`Driver::Moves`](crate::Driver::Moves) include your own.
    pub fn move_by(&mut self, displacement: Vector3<f32>) -> Moved {
        let wanted = Some(Vec3::from(displacement)).filter(|wanted| wanted.is_finite());
        let wanted = wanted.unwrap_or_default().clamp_length_max(LONGEST_MOVE);
        let node = self.node;
        with_stage(self.graph, |stage, graph| {
            let mut moved =
                Moved { displacement: Vector3::zeros(), hits: Vec::new(), is_grounded: false };
            let Some(actor) = stage.characters.get_mut(node) else {
                return moved;
            };
            let start = actor.motor.pose().translation;
            let report =
                actor.motor.move_by(&actor.settings, wanted, &stage.world, &mut stage.nearby);
            moved.displacement = (actor.motor.pose().translation - start).into();
            moved.hits = report.contacts.iter().map(|&contact| Hit::new(graph, contact)).collect();
            moved.is_grounded = actor.motor.ground().is_some();
            actor.report.contacts = report.contacts;
            actor.report.wish = wanted / stage.dt.max(f32::MIN_POSITIVE);
            actor.view.follow(&actor.motor);
            stage.shift_body(graph, node, moved.displacement.into());
            stage.lean_on_loose_bodies(graph, node);
            moved
        })
    }

    /// Throws it into the air with this velocity in the world, in m/s.
    pub fn launch(&mut self, velocity: Vector3<f32>) {
        if Vec3::from(velocity).is_finite() {
            self.with_actor(|actor| actor.motor.launch(velocity.into(), false));
        }
    }

    /// Puts its feet at `feet`, at rest in the field there. Nothing on the way is touched, and
    /// the view cuts rather than slides.
    pub fn teleport(&mut self, feet: Vector3<f32>, rotation: UnitQuaternion<f32>) {
        let (node, pose) = (self.node, Pose::from_parts(feet.into(), rotation.into()));
        with_stage(self.graph, |stage, graph| {
            if let Some(actor) = stage.characters.get(node).filter(|_| pose.is_finite()) {
                let to_origin = Vec3::Y * actor.settings.half_height() - actor.centre;
                stage.teleport(graph, node, pose * Pose::from_translation(to_origin));
            }
        });
    }

    fn with_actor(&mut self, work: impl FnOnce(&mut Actor)) {
        let stage = stage_mut(self.graph);
        stage.and_then(|stage| stage.characters.get_mut(self.node)).map(work);
    }
}
