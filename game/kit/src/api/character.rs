//! What a programmer can ask of a character, and tell it.

use crate::{
    CharacterEvent, ViewSettings, characters::CharacterNode, kit_scene::KitScene, scripts,
    simulation::Simulation,
};
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    Command, World,
    math::{Pose, Quat, Vec3, across, arc},
    motor::Contact,
    state::CharacterState,
};
use std::fmt;

/// The longest single move, in metres. Anything further is a teleport.
const LONGEST_MOVE: f32 = 1000.0;

/// A running [`RigidbodyWalker`](crate::RigidbodyWalker) or
/// [`CharacterJumper`](crate::CharacterJumper).
///
/// In a script's `on_update` it is already where the current tick ends; its node follows in the
/// physics step.
#[derive(Clone, Copy)]
pub struct Character<'a> {
    graph: &'a Graph,
    world: &'a World,
    own: &'a CharacterNode,
    state: &'a CharacterState,
}

impl fmt::Debug for Character<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Character").field("node", &self.node()).finish_non_exhaustive()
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
    /// How far the character really went.
    pub displacement: Vector3<f32>,
    /// What stopped or turned the character, in order.
    pub hits: Vec<Hit>,
    /// Whether the character now stands on ground.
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
        let simulation = &KitScene::of(graph).filter(|_| graph.is_valid_handle(node))?.simulation;
        let (own, shared) = (simulation.characters.get(node)?, &simulation.shared);
        Some(Self { graph, world: &shared.world, own, state: shared.character(node) })
    }

    /// Every character in a scene.
    pub fn all(graph: &'a Graph) -> impl Iterator<Item = Self> {
        let all = KitScene::of(graph).into_iter().flat_map(|kit| kit.simulation.characters.iter());
        all.filter_map(|character| Self::of(graph, character.node()))
    }

    /// Its rigid body.
    pub fn node(&self) -> Handle<Node> {
        self.own.node()
    }

    /// Whether its `driver` is [`Driver::Player`](crate::Driver::Player).
    pub fn is_player(&self) -> bool {
        self.own.is_player()
    }

    /// Whether the mouse steers the character: it is the player's, and does not use tank steering.
    pub fn takes_look(&self) -> bool {
        self.own.mouse_scale().is_some()
    }

    /// The lowest point of its capsule.
    pub fn feet(&self) -> Vector3<f32> {
        self.state.feet().into()
    }

    /// Its heading and its up. The node's own rotation is always none.
    pub fn rotation(&self) -> UnitQuaternion<f32> {
        self.state.motor.pose().rotation.into()
    }

    /// The direction from its feet to its head.
    pub fn up(&self) -> Vector3<f32> {
        self.state.motor.axis().into()
    }

    /// The direction that the character faces, level with its own horizon.
    pub fn forward(&self) -> Vector3<f32> {
        self.rotation() * Vector3::z()
    }

    /// How far the character looks up, in degrees.
    pub fn pitch(&self) -> f32 {
        self.state.motor.pitch().to_degrees()
    }

    /// Its velocity in the world, in m/s, without the rise and fall of a walk on a slope.
    pub fn velocity(&self) -> Vector3<f32> {
        self.state.motor.velocity().into()
    }

    /// The gravity that the character feels, in m/s².
    pub fn gravity(&self) -> Vector3<f32> {
        self.state.motor.gravity().acceleration.into()
    }

    /// The node of the field that pulls the character.
    pub fn field(&self) -> Option<Handle<Node>> {
        self.state.motor.gravity().field.map(|field| self.graph.handle_from_index(field.0))
    }

    /// Whether the character stands on ground. A wall is not ground, and nor is the moment after a
    /// ledge.
    pub fn is_grounded(&self) -> bool {
        self.state.motor.ground().is_some()
    }

    /// What the character stands on.
    pub fn ground(&self) -> Option<Hit> {
        self.state.motor.ground().map(|contact| Hit::new(self.graph, contact))
    }

    /// The first surface straight below its feet, up to `reach` metres down and at most 100 km.
    pub fn ground_below(&self, reach: f32) -> Option<Hit> {
        let (motor, settings) = (&self.state.motor, &self.state.settings);
        let (feet, down) = (motor.feet(settings), -motor.up());
        let hit = self.world.solids.cast_ray(feet, down, reach, settings.filter)?;
        let contact =
            Contact { part: hit.part, point: feet + down * hit.distance, normal: hit.normal };
        Some(Hit::new(self.graph, contact))
    }

    /// What the character ran into, landed on or was struck by in the last tick.
    pub fn hits(&self) -> impl Iterator<Item = Hit> + use<'a> {
        let graph = self.graph;
        self.own.report().contacts.iter().map(move |&contact| Hit::new(graph, contact))
    }

    /// All the input that the last tick used. Giving each tick's to [`CharacterMut::drive`] plays
    /// a run again exactly.
    pub fn last_command(&self) -> Command {
        self.own.last_command()
    }

    /// The radius of its capsule, in metres.
    pub fn radius(&self) -> f32 {
        self.state.settings.radius
    }

    /// The whole height of its capsule, in metres. It is less in a slide.
    pub fn height(&self) -> f32 {
        self.state.motor.body(&self.state.settings).1
    }

    /// Whether the character is sliding or, in the air, diving.
    pub fn is_sliding(&self) -> bool {
        self.state.motor.is_sliding()
    }

    /// Its velocity over its ground, or in the air within its field, in m/s.
    pub fn own_velocity(&self) -> Vector3<f32> {
        self.state.motor.own_velocity().into()
    }

    /// The [`TetherAnchor`](crate::TetherAnchor) that its rope is tied to.
    pub fn tether(&self) -> Option<Handle<Node>> {
        self.state.motor.tether().rope.map(|rope| self.graph.handle_from_index(rope.anchor.0))
    }

    /// The anchor that a press of the tether key would take.
    pub fn aimed_anchor(&self) -> Option<Handle<Node>> {
        self.state.motor.tether().aimed.map(|(anchor, _)| self.graph.handle_from_index(anchor.0))
    }

    /// What happened to the character in the last tick. Read this once a tick and nothing is
    /// missed.
    pub fn events(&self) -> &'a [CharacterEvent] {
        self.own.events()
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
        if Character::of(graph, node).is_none()
            && !graph.try_get_node(node).is_ok_and(scripts::is_character)
        {
            return None;
        }
        let is_character = KitScene::running(graph, |KitScene { simulation, .. }, graph| {
            if simulation.characters.get(node).is_none() {
                simulation.shared.mark_dirty(graph, node);
                simulation.read_dirty(graph);
            }
            simulation.characters.get(node).is_some()
        });
        is_character.then_some(Self { graph, node })
    }

    /// Gives the character its input for the next tick, in place of the player's keys.
    pub fn drive(&mut self, command: Command) {
        self.edit(|own, _, _| own.drive(command));
    }

    /// Gives the player's character input that you have read yourself, for the next tick. Unlike
    /// a [`drive`](Self::drive), which overrules it, this heeds the [`ViewSettings`].
    pub fn offer(&mut self, input: Command) {
        self.edit(|own, _, _| own.offer(input));
    }

    /// Has the player's character look about by this many mouse counts, at its own `look_speed`
    /// and as the [`ViewSettings`] say.
    pub fn look_by_mouse(&mut self, right: f32, down: f32) {
        self.edit(|own, state, settings| own.look_by_mouse(state, [right, down], settings));
    }

    /// Turns the character to the left and tilts its view up, in degrees. This shows in the very
    /// next frame, so call it as mouse events arrive.
    pub fn look(&mut self, left: f32, up: f32) {
        self.edit(|own, state, _| own.look(state, left, up));
    }

    /// Faces the character along `direction`, as nearly as its own up allows.
    pub fn face(&mut self, direction: Vector3<f32>) {
        self.edit(|_, CharacterState { motor, .. }, _| {
            let Pose { translation, rotation, .. } = motor.pose();
            motor.set_pose(Pose::from_parts(translation, facing(rotation, direction.into())));
        });
    }

    /// Moves the character at once, sliding along what it meets and taking steps and slopes. No
    /// gravity is applied, so with [`Driver::Moves`](crate::Driver::Moves) include your own.
    pub fn move_by(&mut self, displacement: Vector3<f32>) -> Moved {
        let wanted = Some(Vec3::from(displacement)).filter(|wanted| wanted.is_finite());
        let wanted = wanted.unwrap_or_default().clamp_length_max(LONGEST_MOVE);
        KitScene::running(self.graph, |kit, graph| {
            let Simulation { shared, characters, dynamic, .. } = &mut kit.simulation;
            let Some(own) = characters.get_mut(self.node) else {
                return Moved {
                    displacement: Vector3::zeros(),
                    hits: Vec::new(),
                    is_grounded: false,
                };
            };
            Moved {
                displacement: own.move_by(graph, shared, dynamic, wanted).into(),
                hits: own.report().contacts.iter().map(|&it| Hit::new(graph, it)).collect(),
                is_grounded: shared.character(self.node).motor.ground().is_some(),
            }
        })
    }

    /// Throws the character into the air with this velocity in the world, in m/s. Air control does
    /// not add again what the character was already walking at, so this can be called on every tick.
    pub fn launch(&mut self, velocity: Vector3<f32>) {
        if Vec3::from(velocity).is_finite() {
            self.edit(|_, state, _| state.motor.relaunch(velocity.into()));
        }
    }

    /// Sets its velocity in the world, in m/s. On the ground it skids until its feet have taken that
    /// up, at 20 m/s² or less. A velocity that points up lifts it off.
    pub fn set_velocity(&mut self, velocity: Vector3<f32>) {
        if Vec3::from(velocity).is_finite() {
            self.edit(|_, state, _| state.motor.set_velocity(velocity.into()));
        }
    }

    /// Adds to its velocity, as [`set_velocity`](Self::set_velocity) sets it.
    pub fn add_velocity(&mut self, change: Vector3<f32>) {
        if let Some(own) = Character::of(self.graph, self.node).map(|it| it.velocity()) {
            self.set_velocity(own + change);
        }
    }

    /// Has the next tick jump at this speed in m/s, even in the air. There it replaces the fall.
    pub fn jump(&mut self, speed: f32) {
        if speed.is_finite() && speed > 0.0 {
            self.edit(|_, state, _| state.motor.force_jump(speed));
        }
    }

    /// Makes its capsule collider this tall in metres, with the feet where they are. Returns false,
    /// and changes nothing, if there is no headroom or the height is less than its width.
    pub fn set_height(&mut self, height: f32) -> bool {
        KitScene::running(self.graph, |KitScene { simulation, .. }, graph| {
            let Simulation { shared, characters, .. } = simulation;
            let is_set =
                characters.get(self.node).is_some_and(|own| own.set_height(graph, shared, height));
            simulation.read_dirty(graph);
            is_set
        })
    }

    /// Puts its feet at `feet`, at rest in the field there and standing on any ground there.
    /// Nothing on the way is touched, and the view cuts rather than slides.
    pub fn teleport(&mut self, feet: Vector3<f32>, rotation: UnitQuaternion<f32>) {
        let (node, pose) = (self.node, Pose::from_parts(feet.into(), rotation.into()));
        KitScene::running(self.graph, |kit, graph| {
            let Simulation { shared, characters, .. } = &mut kit.simulation;
            if let Some(own) = characters.get_mut(node).filter(|_| pose.is_finite()) {
                let to_centre = Vec3::Y * shared.character(node).settings.half_height();
                let to_origin = to_centre - shared.capsule_centre(node);
                own.teleport(graph, shared, pose * Pose::from_translation(to_origin));
            }
        });
    }

    /// Has the next tick end with its feet at this pose, whatever is in the way.
    #[doc(hidden)]
    pub fn retrace(&mut self, feet: Isometry3<f32>) {
        self.edit(|own, state, _| {
            let centre = Pose::from_translation(Vec3::Y * state.settings.half_height());
            own.retrace(Pose::from(feet) * centre);
        });
    }

    fn edit(&mut self, work: impl FnOnce(&mut CharacterNode, &mut CharacterState, &ViewSettings)) {
        if let Some(KitScene { simulation, view_settings, .. }) = KitScene::of_mut(self.graph)
            && let Some(own) = simulation.characters.get_mut(self.node)
        {
            work(own, simulation.shared.character_mut(self.node), view_settings);
        }
    }
}

/// The rotation that faces a character along `forward`, as nearly as its own up allows.
fn facing(rotation: Quat, forward: Vec3) -> Quat {
    let up = rotation * Vec3::Y;
    let Some(forward) = across(forward, up).try_normalize() else {
        return rotation;
    };
    (arc(rotation * Vec3::Z, forward, up) * rotation).normalize()
}
