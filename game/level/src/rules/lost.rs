//! Tells when a player has left the level for good, whatever its shape and its gravity.
//!
//! A player is lost who is well clear of everything solid and getting further away with nothing
//! pulling them back. That covers a fall from a flat level and a drift through space, and spares
//! the highest jump.

use fyrox::{
    core::{algebra::Vector3, math::aabb::AxisAlignedBoundingBox},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        graph::Graph,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use planetwalk_kit::{Character, placement};

/// Seconds between looks at the level. Platforms and planets move, so each look measures it anew.
const INTERVAL: f32 = 0.25;

/// Metres from the box round everything solid within which nobody is lost.
const MARGIN: f32 = 15.0;

/// The weakest pull, in m/s², that counts as bringing the player back.
const WEAKEST_PULL: f32 = 0.3;

/// Seconds in the air after which a player is lost anyway: adrift inside the level, or in orbit.
const LONGEST_FLIGHT: f32 = 30.0;

/// Watches one flight at a time.
#[derive(Debug, Default)]
pub(super) struct LostWatch {
    flight: f32,
    since_look: f32,
    /// Distance from the level at each look during this flight.
    clearances: Vec<f32>,
}

impl LostWatch {
    /// Call once a tick.
    pub fn is_lost(&mut self, graph: &Graph, player: Character, dt: f32) -> bool {
        let feet = player.feet();
        if player.is_grounded() {
            *self = Self::default();
            return false;
        }
        !feet.iter().all(|axis| axis.is_finite()) || self.fly(dt, || clearance(graph, feet))
    }

    fn fly(&mut self, dt: f32, clearance: impl FnOnce() -> f32) -> bool {
        self.flight += dt;
        self.since_look += dt;
        // Starting from zero keeps the looks a whole, equal number of ticks apart.
        if self.since_look >= INTERVAL - dt / 2.0 {
            self.since_look = 0.0;
            self.clearances.push(clearance());
        }
        self.flight > LONGEST_FLIGHT || self.is_escaping()
    }

    /// Whether three gains in a row each kept up with the one before.
    fn is_escaping(&self) -> bool {
        let Some(&[a, b, c, d]) = self.clearances.last_chunk() else {
            return false;
        };
        let keeps_up =
            |before: f32, after: f32| before - after <= WEAKEST_PULL * INTERVAL * INTERVAL;
        d > MARGIN && d >= c && keeps_up(b - a, c - b) && keeps_up(c - b, d - c)
    }
}

/// Metres from a point to the box round all that can be stood on; zero if there is nothing.
fn clearance(graph: &Graph, point: Vector3<f32>) -> f32 {
    let mut level = AxisAlignedBoundingBox::default();
    let colliders = graph.linear_iter().filter_map(|node| node.cast::<Collider>());
    for collider in colliders.filter(|collider| is_ground(graph, collider)) {
        add_collider(&mut level, graph, collider);
    }
    if level.min.x > level.max.x {
        return 0.0;
    }
    (point - point.sup(&level.min).inf(&level.max)).norm()
}

/// Loose bodies and characters are left out, since they may be falling too.
fn is_ground(graph: &Graph, collider: &Collider) -> bool {
    let is_fixed = graph.try_get_node(collider.parent()).is_ok_and(|parent| {
        let body = parent.cast::<RigidBody>();
        body.is_some_and(|body| body.body_type() != RigidBodyType::Dynamic)
            && Character::of(graph, collider.parent()).is_none()
    });
    is_fixed && !collider.is_sensor() && collider.is_globally_enabled()
}

fn add_collider(level: &mut AxisAlignedBoundingBox, graph: &Graph, collider: &Collider) {
    let mut add_sources = |sources: &[GeometrySource]| {
        for &GeometrySource(source) in sources.iter().filter(|it| graph.is_valid_handle(it.0)) {
            level.add_box(graph[source].local_bounding_box().transform(&placement(graph, source)));
        }
    };
    let half_size = match collider.shape() {
        ColliderShape::Trimesh(mesh) => return add_sources(&mesh.sources),
        ColliderShape::Polyhedron(hull) => return add_sources(&[hull.geometry_source]),
        ColliderShape::Heightfield(field) => return add_sources(&[field.geometry_source]),
        ColliderShape::Cuboid(cuboid) => cuboid.half_extents,
        ColliderShape::Ball(ball) => Vector3::repeat(ball.radius),
        ColliderShape::Cylinder(shape) => {
            Vector3::new(shape.radius, shape.half_height, shape.radius)
        }
        ColliderShape::Cone(shape) => Vector3::new(shape.radius, shape.half_height, shape.radius),
        ColliderShape::Capsule(shape) => {
            (shape.begin.abs().sup(&shape.end.abs())).add_scalar(shape.radius)
        }
        ColliderShape::Segment(shape) => shape.begin.abs().sup(&shape.end.abs()),
        ColliderShape::Triangle(shape) => shape.a.abs().sup(&shape.b.abs()).sup(&shape.c.abs()),
    };
    // These shapes ignore their node's scale.
    let axes = [collider.side_vector(), collider.up_vector(), collider.look_vector()];
    let reach: Vector3<f32> = (axes.iter().zip(&half_size))
        .map(|(axis, half)| axis.try_normalize(0.0).unwrap_or_default().abs() * *half)
        .sum();
    level.add_point(collider.global_position() - reach);
    level.add_point(collider.global_position() + reach);
}

#[cfg(test)]
mod tests {
    use super::*;

    const DT: f32 = 1.0 / 60.0;

    /// When a flight with this clearance at each moment is given up, if within `seconds`.
    fn lost_at(seconds: f32, clearance: impl Fn(f32) -> f32) -> Option<f32> {
        let mut watch = LostWatch::default();
        let mut times = (1..(seconds / DT) as u32).map(|tick| tick as f32 * DT);
        times.find(|&t| watch.fly(DT, || clearance(t).max(0.0)))
    }

    #[test]
    fn a_fall_is_lost_soon_after_the_margin() {
        let lost = lost_at(10.0, |t| 4.9 * t * t).unwrap();
        assert!((1.7..2.1).contains(&lost), "{lost}");
    }

    #[test]
    fn a_steady_drift_away_is_lost() {
        for speed in [1.0, 6.0, 80.0] {
            let lost = lost_at(20.0, |t| speed * t).unwrap();
            assert!(lost < MARGIN / speed + 1.1, "{lost} at {speed} m/s");
        }
    }

    #[test]
    fn no_jump_that_gravity_brings_back_is_lost() {
        for (speed, gravity) in [(20.0, 9.8), (100.0, 9.8), (20.0, 1.6), (10.0, 1.0)] {
            let height = |t: f32| speed * t - gravity * t * t / 2.0;
            let lost = lost_at(2.0 * speed / gravity, height);
            assert_eq!(lost, None, "{speed} m/s against {gravity} m/s²");
        }
    }

    #[test]
    fn drifting_toward_the_level_is_not_lost() {
        assert_eq!(lost_at(20.0, |t| 100.0 - 4.0 * t), None);
    }

    #[test]
    fn an_endless_flight_inside_the_level_is_lost_in_the_end() {
        let lost = lost_at(60.0, |_| 0.0).unwrap();
        assert!((lost - LONGEST_FLIGHT).abs() < 0.1, "{lost}");
    }
}
