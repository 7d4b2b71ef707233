//! The menus' background: the night side of a planet, whose edge crosses the window.

use super::*;
use planetwalk_motion::math::PortableMath;

const RIM: Color = Color::opaque(255, 228, 156);

/// The planet's radius, in heights of the window.
const RADIUS: f32 = 1.25;
/// The angle that one facet takes, and how many on either side of the middle cover the window.
const FACET: f32 = 0.085;
const FACETS: i8 = 6;
/// How fast the walker goes round, in radians a second.
const WALK_SPEED: f32 = 0.022;
/// The angle and the height of each tree.
const TREES: [(f32, f32); 5] =
    [(-0.335, 30.0), (-0.305, 42.0), (0.2, 26.0), (0.228, 38.0), (0.36, 32.0)];

struct Globe {
    centre: Point,
    radius: f32,
}

impl Globe {
    /// At an angle down from the middle of the edge, and a height over the ground.
    fn point(&self, angle: f32, height: f32) -> Point {
        self.centre + toward(FRAC_PI_2 + angle) * (self.radius + height)
    }
}

impl ScreenView<'_, '_> {
    /// Covers the left of the window, as far as `reach` at half its height.
    pub(super) fn planet_background(&mut self, reach: f32, has_scenery: bool) {
        let radius = self.canvas.size.y * RADIUS;
        let globe = Globe { centre: at(reach - radius, self.canvas.size.y / 2.0), radius };
        let angles = || (-FACETS..=FACETS).map(|facet| f32::from(facet) * FACET);
        let edge: Vec<_> = angles().map(|angle| globe.point(angle, 0.0)).collect();
        let corners = [at(-9.0, edge[edge.len() - 1].y), at(-9.0, edge[0].y)];
        self.canvas.polygon(&[&edge[..], &corners].concat(), faded(NIGHT, 0.985));

        // The facets get lighter toward the edge.
        for (index, angle) in angles().enumerate() {
            let ring = |steps: f32, depth: f32| globe.point(angle + steps * FACET, -depth);
            let shimmer = 0.1 * (index as f32 * 2.3).portable_sin();
            for (facet, light) in [
                ([ring(0.0, 0.0), ring(1.0, 0.0), ring(0.5, 34.0)], 0.8),
                ([ring(0.5, 34.0), ring(1.0, 0.0), ring(1.5, 34.0)], 0.5),
                ([ring(0.5, 34.0), ring(1.5, 34.0), ring(1.0, 78.0)], 0.24),
            ] {
                self.canvas.polygon(&facet, faded(DUSK, light + shimmer));
            }
        }
        if has_scenery {
            self.scenery(&globe);
        }
        for side in edge.windows(2) {
            self.canvas.line(side[0], side[1], 2.0, RIM);
        }
    }

    fn scenery(&mut self, globe: &Globe) {
        for (angle, height) in TREES {
            let across = |units: f32| angle + units / globe.radius;
            self.canvas.line(globe.point(angle, -1.0), globe.point(angle, 12.0), 3.0, RIM);
            for (foot, top, half) in [(0.18, 0.72, 0.3), (0.48, 1.0, 0.22)] {
                let bough = [(-half, foot), (0.0, top), (half, foot)];
                let corner = |(x, y): (f32, f32)| globe.point(across(x * height), y * height);
                self.canvas.polygon(&bough.map(corner), DUSK);
                self.canvas.outline(&bough.map(corner), 1.6, RIM);
            }
        }
        let span = 2.0 * f32::from(FACETS) * FACET;
        let angle = (span * 0.34 + self.clock * WALK_SPEED) % span - span / 2.0;
        // The shadow keeps the figure in sight against a bright sky.
        for (offset, colour) in [(at(0.0, 2.0), NIGHT), (at(0.0, 0.0), CREAM)] {
            let feet = globe.point(angle, 0.0) + offset;
            self.canvas.walker(feet, FRAC_PI_2 + angle, 46.0, self.clock, colour);
        }
    }
}
