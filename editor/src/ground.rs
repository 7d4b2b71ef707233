//! Where the ground is and which way is up, by the game's own colliders and fields.

use fyrox::{asset::manager::ResourceManager, core::math::ray::Ray};
use fyroxed_base::FIXED_TIMESTEP;
use planetwalk_game::{build, planet::Planet};
use planetwalk_kit::{Forecast, GravityField, Powered};
use planetwalk_kit_editor::{HeldSwitches, prelude::*};

/// How far away ground is looked for, in metres.
const REACH: f32 = 2000.0;
/// Gravity is read this many metres off a surface, since a field may end exactly there.
const SKIN: f32 = 0.1;
/// The ground under a point is looked for from this many metres above it.
const HEADROOM: f32 = 3.0;

/// A place to stand.
#[derive(Clone, Copy, Debug)]
pub struct GroundPoint {
    pub at: Vec3,
    /// Against gravity, whatever the slope.
    pub up: Vec3,
    /// What is stood on. `None` in the air.
    pub body: Option<Handle<Node>>,
}

/// A copy of a level's solids and fields.
pub struct GroundProbe(Forecast);

impl GroundProbe {
    /// The whole level, trees and rocks included.
    pub fn of(scene: &Scene, root: Handle<Node>) -> Self {
        Self(Forecast::of(&mut copy_level(scene, root, &[]).graph, FIXED_TIMESTEP))
    }

    /// The level without some nodes, and without the planets' trees and rocks, which a clearing
    /// removes from round whatever is built. Gravity is as the held switches leave it.
    pub fn of_bare_ground(
        scene: &Scene,
        root: Handle<Node>,
        without: &[Handle<Node>],
        resources: &ResourceManager,
        held: &HeldSwitches,
    ) -> Self {
        let graph = &mut copy_level(scene, root, without).graph;
        let planets = graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut());
        planets.for_each(Planet::strip);
        build::generate(graph, resources);
        if held.is_empty() {
            keep_powered_solids(graph);
        }
        let mut forecast = Forecast::of(graph, FIXED_TIMESTEP);
        held.apply(&mut forecast);
        forecast.seek(0);
        Self(forecast)
    }

    /// `None` where nothing pulls.
    pub fn up_at(&self, point: Vec3) -> Option<Vec3> {
        (-self.0.gravity_at(point)).try_normalize(f32::EPSILON)
    }

    /// The first ground that a ray meets from above.
    pub fn hit(&self, ray: &Ray) -> Option<GroundPoint> {
        let ground = self.first_solid(ray.origin, ray.dir)?;
        // A hollow planet is drawn only from within, so the designer is pointing at its far side.
        let beyond = self.first_solid(ground.at + ray.dir * SKIN, ray.dir);
        let is_shell = |far: &GroundPoint| {
            let inside = self.up_at(ground.at.lerp(&far.at, 0.1));
            far.body == ground.body
                && inside.is_some_and(|up| up.dot(&ray.dir) > 0.0)
                && far.up.dot(&ray.dir) < 0.0
        };
        beyond.filter(is_shell).or(Some(ground))
    }

    fn first_solid(&self, origin: Vec3, direction: Vec3) -> Option<GroundPoint> {
        let hit = self.0.cast_ray(origin, direction, REACH)?;
        let up = self.up_at(hit.point - direction * SKIN).unwrap_or(hit.normal);
        Some(GroundPoint { at: hit.point, up, body: Some(hit.body) })
    }

    /// The ground that something at this point would fall to.
    pub fn below(&self, point: Vec3) -> Option<GroundPoint> {
        self.first_solid(point, -self.up_at(point)?)
    }

    /// Like [`Self::below`], for a point that may be a little under the ground, where a mesh pulls
    /// the other way. `up` is about right there.
    pub fn near_surface(&self, point: Vec3, up: Vec3) -> Option<GroundPoint> {
        let pull = self.up_at(point).filter(|it| it.dot(&up) > 0.0);
        self.below(point + pull.unwrap_or(up) * HEADROOM)
    }

    /// What a ray points at, or else the ground under a point `ahead` metres along it, or else
    /// that point.
    pub fn nearest(&self, ray: &Ray, ahead: f32) -> GroundPoint {
        let at = ray.get_point(ahead);
        let in_the_air =
            || GroundPoint { at, up: self.up_at(at).unwrap_or_else(Vec3::y), body: None };
        self.hit(ray).or_else(|| self.below(at)).unwrap_or_else(in_the_air)
    }

    /// The ground's body, if a script moves it. What stands there must be its child to move with
    /// it.
    pub fn carrier(&self, ground: GroundPoint) -> Option<Handle<Node>> {
        ground.body.filter(|&body| self.0.pose(body, 0.0).is_some())
    }
}

/// With no switch held, the view shows a bridge that waits for power, so things can be put on it.
fn keep_powered_solids(graph: &mut Graph) {
    let has_field = |node| graph.traverse_iter(node).any(|(_, it)| it.has_script::<GravityField>());
    let index_in = |node: &Node| node.scripts().position(|it| it.cast::<Powered>().is_some());
    let powered = graph.pair_iter().filter_map(|(handle, node)| Some((handle, index_in(node)?)));
    for (node, script) in Vec::from_iter(powered.filter(|&(node, _)| !has_field(node))) {
        graph[node].remove_script(script);
    }
}

/// The level without the editor's own nodes. Its handles are those of the original.
pub fn copy_level(scene: &Scene, root: Handle<Node>, without: &[Handle<Node>]) -> Scene {
    let keep = &mut |node, _: &Node| !without.contains(&node);
    let (mut copy, _) = scene.clone_ex(root, true, keep, &mut |_, _| {}, &mut |_, _, _| {});
    copy.graph.update_hierarchical_data();
    copy
}
