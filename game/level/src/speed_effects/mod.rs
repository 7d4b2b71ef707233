//! What shows the player's speed: the rope, streaks in the air, and sparks under a slide.
//!
//! They are drawn from the simulation, and never feed back into it.

mod lines;
mod shapes;

use self::{lines::Lines, shapes::Motion};
use crate::{mesh::Vec3, rules::TICK};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{Character, CharacterJumper, Handling, RigidbodyWalker, drawn_pose};

/// The rope starts at the player's node of this name, or else at this point on the camera's axes.
const MUZZLE: &str = "Muzzle";
const HAND: Vec3 = Vec3::new(-0.2, -0.2, 0.35);

const ROPE_COLOUR: Vec3 = Vec3::new(0.03, 0.85, 1.0);
const STREAK_COLOUR: Vec3 = Vec3::new(0.9, 0.9, 1.0);
const SPARK_COLOUR: Vec3 = Vec3::new(1.2, 0.55, 0.12);

/// Which of the effects that a player can turn off are drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShownEffects {
    /// Lines that fly past at speed.
    pub streaks: bool,
    /// Sparks under a slide.
    pub sparks: bool,
}

/// The effects in one running scene.
#[derive(Debug)]
pub struct SpeedEffects {
    player: Handle<Node>,
    camera: Handle<Node>,
    muzzle: Option<Handle<Node>>,
    walking_speed: f32,
    rope: Lines,
    streaks: Lines,
    sparks: Lines,
    /// Seconds since the run began, modulo `shapes::PERIOD`, and since the rope was thrown.
    time: f32,
    rope_age: f32,
    /// How far the player has gone through the air, by which the streaks move.
    travelled: Vec3,
}

/// The handling of a character's script, and its top walking speed.
pub fn handling(node: &Node) -> Option<(&Handling, f32)> {
    let walker = node.try_get_script::<RigidbodyWalker>().map(|it| (&it.handling, *it.speed));
    let jumper = node.try_get_script::<CharacterJumper>().map(|it| (&it.handling, *it.move_speed));
    walker.or(jumper).map(|(handling, speed)| (handling, speed * *handling.sprint))
}

impl SpeedEffects {
    /// A player who cannot earn speed gets none.
    pub(crate) fn add_to(graph: &mut Graph, player: Handle<Node>) -> Option<Self> {
        let (own, walking_speed) = handling(graph.try_get_node(player).ok()?)?;
        (*own.can_slide || *own.can_tether || *own.overspeed_drag > 0.0).then_some(())?;
        Some(Self {
            player,
            camera: graph.find(player, &mut |node| node.is_camera())?.0,
            muzzle: graph.find_by_name(player, MUZZLE).map(|(node, _)| node),
            walking_speed,
            rope: Lines::add_to(graph, "Rope", ROPE_COLOUR, false),
            streaks: Lines::add_to(graph, "Streaks", STREAK_COLOUR, true),
            sparks: Lines::add_to(graph, "Sparks", SPARK_COLOUR, true),
            time: 0.0,
            rope_age: 0.0,
            travelled: Vec3::zeros(),
        })
    }

    /// Call after each tick.
    pub(crate) fn update(&mut self, graph: &Graph) {
        let Some(player) = Character::of(graph, self.player) else { return };
        self.time = (self.time + TICK) % shapes::PERIOD;
        self.rope_age = player.tether().map_or(0.0, |_| self.rope_age + TICK);
        self.travelled = shapes::wrapped(self.travelled + player.own_velocity() * TICK);
    }

    /// From 0 at a brisk walk to 1 at four times walking speed.
    pub fn speed_share(&self, player: Character) -> f32 {
        ((player.own_velocity().norm() / self.walking_speed.max(1.0) - 1.6) / 2.4).clamp(0.0, 1.0)
    }

    /// Shows the moment that is `seconds_ago` before the end of the last tick that was counted. Call
    /// it once the kit has prepared the frame at `share`.
    pub fn draw(&self, graph: &Graph, shown: ShownEffects, (share, seconds_ago): (f32, f32)) {
        let (Some(player), Some(eye)) =
            (Character::of(graph, self.player), drawn_pose(graph, self.camera, share))
        else {
            return;
        };
        let velocity = player.own_velocity();
        let motion = Motion {
            eye: eye.translation.vector,
            up: player.up(),
            velocity,
            travelled: self.travelled - velocity * seconds_ago,
            time: self.time - seconds_ago + shapes::PERIOD,
        };
        let muzzle = self.muzzle.and_then(|node| drawn_pose(graph, node, share));
        let hand = muzzle.map_or(motion.eye + eye.rotation * HAND, |it| it.translation.vector);
        let anchor = player.tether().and_then(|node| drawn_pose(graph, node, share));
        let age = self.rope_age - seconds_ago;
        self.rope.show(
            anchor
                .into_iter()
                .flat_map(|it| shapes::rope(hand, it.translation.vector, motion.up, age)),
        );
        self.streaks.show(shapes::streaks(
            motion,
            if shown.streaks { self.speed_share(player) } else { 0.0 },
        ));
        let is_scraping = shown.sparks && player.is_sliding() && player.is_grounded();
        let strength = (velocity.norm() / self.walking_speed.max(1.0) - 0.6).clamp(0.0, 1.0);
        self.sparks.show(shapes::sparks(motion, if is_scraping { strength } else { 0.0 }));
    }
}
