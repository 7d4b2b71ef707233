//! Small pictures made of shapes. Each kind of thing has a shape as well as a colour of its own.

use super::{canvas::*, text::TextStyle, theme::*};
use crate::campaign::Medal;
use fyrox::core::color::Color;
use planetwalk_motion::math::PortableMath;
use std::f32::consts::{PI, TAU};

const KEY: TextStyle = TextStyle::new(16.0, NIGHT).centred();
const KEY_HEIGHT: f32 = 26.0;

/// A beacon's crystal.
pub fn gem(centre: Point, radius: f32) -> [Point; 4] {
    [at(0.0, -1.0), at(0.68, 0.0), at(0.0, 1.0), at(-0.68, 0.0)].map(|it| centre + it * radius)
}

pub fn star(centre: Point, radius: f32, points: u8) -> Vec<Point> {
    let waist = if points > 4 { 0.48 } else { 0.4 };
    let corner = |index: u8| {
        let reach = if index.is_multiple_of(2) { radius } else { radius * waist };
        centre + toward(PI * f32::from(index) / f32::from(points)) * reach
    };
    (0..2 * points).map(corner).collect()
}

impl Canvas<'_> {
    pub fn stardust(&mut self, centre: Point, radius: f32, colour: Color) {
        self.polygon(&star(centre, radius, 4), colour);
    }

    /// Points in a direction, given in radians clockwise from straight up.
    pub fn arrow(&mut self, centre: Point, radius: f32, angle: f32, colour: Color) {
        let corners = [(0.0, 1.0), (2.3, 1.0), (PI, 0.25), (-2.3, 1.0)];
        let corner = |(turn, reach): (f32, f32)| centre + toward(angle + turn) * reach * radius;
        self.polygon(&corners.map(corner), colour);
    }

    pub fn check_mark(&mut self, centre: Point, radius: f32, colour: Color) {
        let point = |x, y| centre + at(x, y) * radius;
        self.line(point(-0.85, 0.0), point(-0.16, 0.69), radius * 0.36, colour);
        self.line(point(-0.38, 0.66), point(0.9, -0.62), radius * 0.36, colour);
    }

    pub fn lock(&mut self, centre: Point, radius: f32, colour: Color) {
        let area =
            |x, y, w, h| Area { position: centre + at(x, y) * radius, size: at(w, h) * radius };
        self.border(area(-0.45, -0.9, 0.9, 1.4), radius, radius * 0.22, colour);
        self.rounded_rect(area(-0.8, -0.2, 1.6, 1.2), radius * 0.2, colour);
        self.disc(centre + at(0.0, 0.36) * radius, radius * 0.2, NIGHT);
    }

    /// A better medal has more sides, and more points to its star.
    pub fn medal(&mut self, centre: Point, radius: f32, medal: Medal, is_won: bool) {
        let (sides, points) = match medal {
            Medal::Bronze => (5, 3),
            Medal::Silver => (6, 4),
            Medal::Gold => (8, 5),
            Medal::Comet => (12, 8),
        };
        let (rim, colour) = (regular(centre, radius, sides, 0.0), medal_colour(medal));
        if !is_won {
            self.outline(&regular(centre, radius - 1.0, sides, 0.0), 1.5, faded(colour, 0.6));
            return self.polygon(&star(centre, radius * 0.52, points), faded(colour, 0.35));
        }
        self.polygon(&rim, colour);
        for (index, &corner) in rim.iter().enumerate() {
            let facet = [centre, corner, rim[(index + 1) % rim.len()]];
            let light = (facet[1] + facet[2] - 2.0 * centre).normalize().dot(&toward(-0.7));
            let tint = if light > 0.0 { Color::WHITE } else { DUSK };
            self.polygon(&facet, faded(tint, 0.4 * light.abs()));
        }
        self.polygon(&regular(centre, radius * 0.72, sides, 0.0), colour.lerp(DUSK, 0.5));
        self.polygon(&star(centre, radius * 0.56, points), colour.lerp(Color::WHITE, 0.55));
    }

    /// A faceted planet, lit from the top left.
    pub fn planet(&mut self, centre: Point, radius: f32, turn: f32, colour: Color) {
        const SIDES: u8 = 9;
        let rim = regular(centre, radius, SIDES, turn);
        let inner = regular(centre, radius * 0.55, SIDES, turn + PI / f32::from(SIDES));
        self.polygon(&rim, colour.lerp(DUSK, 0.3));
        for (this, next) in (0..rim.len()).map(|index| (index, (index + 1) % rim.len())) {
            let facets = [
                [rim[this], rim[next], inner[this]],
                [inner[this], rim[next], inner[next]],
                [centre, inner[this], inner[next]],
            ];
            for facet in facets {
                let middle = facet.iter().sum::<Point>() / 3.0;
                let light = (middle - centre).dot(&toward(-0.7)) / radius;
                let (tint, share) = if light > 0.0 { (CREAM, 0.7) } else { (DUSK, 0.95) };
                self.polygon(&facet, colour.lerp(tint, share * light.abs()));
            }
        }
    }

    /// The game's logo: a planet that someone is walking round, and its moon.
    pub fn emblem(&mut self, centre: Point, radius: f32, seconds: f32) {
        self.outline(&regular(centre, radius * 1.75, 48, 0.0), 1.2, FAINT);
        self.planet(centre, radius, 0.2, GOAL.lerp(BEACON, 0.35));
        let moon = centre + toward(2.0 - seconds * TAU / 31.0) * radius * 1.75;
        self.planet(moon, radius * 0.22, 0.0, STARDUST);

        let angle = 0.5 + seconds * TAU / 19.0;
        self.walker(centre + toward(angle) * radius * 0.96, angle, radius * 0.7, seconds, WHITE);
    }

    /// Someone in mid-stride, whose head is toward `angle`.
    pub fn walker(&mut self, feet: Point, angle: f32, height: f32, seconds: f32, colour: Color) {
        let (up, ahead) = (toward(angle), toward(angle + PI / 2.0));
        let point = |x: f32, y: f32| feet + (ahead * x + up * y) * height;
        let stride = 0.17 * (seconds * 4.5).portable_sin();
        for step in [stride, -stride] {
            self.line(point(0.0, 0.36), point(step, 0.0), height * 0.09, colour);
        }
        let cloak = [(-0.07, 0.72), (0.1, 0.72), (0.16, 0.27), (-0.24 - stride.abs() * 0.3, 0.3)];
        self.polygon(&cloak.map(|(x, y)| point(x, y)), colour);
        self.disc(point(0.03, 0.85), height * 0.15, colour);
    }

    /// A key or a button, from `left` rightward. Returns its width.
    pub fn key_cap(&mut self, label: &str, left: Point) -> f32 {
        let width = self.key_cap_width(label);
        let area = Area::new(left.x, left.y - KEY_HEIGHT / 2.0, width, KEY_HEIGHT);
        self.rounded_rect(
            area.inflate(1.0, 1.5).translate(at(0.0, 0.5)),
            7.0,
            CREAM.lerp(DUSK, 0.5),
        );
        self.rounded_rect(area, 6.0, CREAM);
        self.text(label, area.center(), KEY);
        width
    }

    pub fn key_cap_width(&self, label: &str) -> f32 {
        (self.width(label, KEY) + 14.0).max(KEY_HEIGHT)
    }
}
