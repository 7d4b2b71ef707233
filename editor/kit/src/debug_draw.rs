//! Draws lines in the scene, and collects the labels that go with them.

use crate::{labels::Label, prelude::*, view::View};
use fyrox::{core::algebra::Point3, scene::debug::Line};
use std::{f32::consts::TAU, sync::LazyLock};

/// The lines in a circle. A multiple of four, for the corners of a rounded box.
const SIDES: usize = 32;

/// About how wide a label's letters are, in pixels, to keep it from running out of the view.
const LETTER: f32 = 7.0;

/// Runs beside a bold line, so that it shows against bright ground.
pub const OUTLINE: Color = Color::opaque(28, 20, 62);

static CIRCLE: LazyLock<[(f32, f32); SIDES + 1]> =
    LazyLock::new(|| std::array::from_fn(|side| (side as f32 * TAU / SIDES as f32).sin_cos()));

/// Collects one frame's lines and labels.
pub struct DebugDraw<'a> {
    /// The axes on which points are given.
    pub frame: Isometry3<f32>,
    /// Of the lines and labels that follow.
    pub colour: Color,
    pub(crate) view: &'a View,
    is_bold: bool,
    lines: &'a mut Vec<Line>,
    labels: Vec<Label>,
}

impl<'a> DebugDraw<'a> {
    pub(crate) fn new(lines: &'a mut Vec<Line>, view: &'a View) -> Self {
        let frame = Isometry3::identity();
        Self { view, lines, labels: Vec::new(), frame, colour: Color::WHITE, is_bold: false }
    }

    pub(crate) fn begin(&mut self, frame: Isometry3<f32>, colour: Color, bold: bool) -> &mut Self {
        self.frame = frame;
        self.colour = colour;
        self.is_bold = bold;
        self
    }

    /// Starts bold lines on the world's axes.
    pub fn begin_bold(&mut self, colour: Color) -> &mut Self {
        self.begin(Isometry3::identity(), colour, true)
    }

    pub(crate) fn embolden(&mut self) -> &mut Self {
        self.is_bold = true;
        self
    }

    pub(crate) fn into_labels(self) -> Vec<Label> {
        self.labels
    }

    /// A straight line.
    pub fn line(&mut self, from: Vec3, to: Vec3) {
        self.polyline([from, to]);
    }

    /// Lines from each point to the next.
    pub fn polyline(&mut self, points: impl IntoIterator<Item = Vec3>) {
        let (mut last, right, up) = (None, self.view.right, self.view.up);
        // The engine's lines are all one pixel wide, so a bold one is several side by side.
        let bold = [(-right, OUTLINE), (-up, OUTLINE), (right, self.colour), (up, self.colour)];
        for point in points {
            let end = self.in_world(point);
            let Some(begin) = last.replace(end) else { continue };
            for (aside, color) in bold.into_iter().filter(|_| self.is_bold) {
                let [begin, end] = [begin, end].map(|at| at + aside * self.view.pixel_at(at));
                self.lines.push(Line { begin, end, color });
            }
            self.lines.push(Line { begin, end, color: self.colour });
        }
    }

    /// An ellipse with these two radii.
    pub fn ellipse(&mut self, centre: Vec3, a: Vec3, b: Vec3) {
        self.polyline(CIRCLE.iter().map(|&(sine, cosine)| centre + a * cosine + b * sine));
    }

    /// A circle round the Y axis.
    pub fn circle(&mut self, height: f32, radius: f32) {
        self.ellipse(Vec3::y() * height, Vec3::x() * radius, Vec3::z() * radius);
    }

    /// Three cross-sections of a box that is padded by `radius`. Also draws balls and capsules.
    pub fn rounded_box(&mut self, half: Vec3, radius: f32) {
        for (a, b) in [(0, 1), (1, 2), (2, 0)] {
            let point = |quarter: usize, step: usize| {
                let (sine, cosine) = CIRCLE[quarter * SIDES / 4 + step];
                let (u, v) = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)][quarter];
                Vec3::ith(a, half[a] * u + radius * cosine)
                    + Vec3::ith(b, half[b] * v + radius * sine)
            };
            let corners =
                (0..4).flat_map(|quarter| (0..=SIDES / 4).map(move |n| point(quarter, n)));
            self.polyline(corners.chain([point(0, 0)]));
        }
    }

    /// The edges of a box.
    pub fn cuboid(&mut self, half: Vec3) {
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
        let at = |(x, z): (f32, f32), y: f32| Vec3::new(x, y, z).component_mul(&half);
        self.polyline(corners.map(|corner| at(corner, 1.0)));
        self.polyline(corners.map(|corner| at(corner, -1.0)));
        corners[1..].iter().for_each(|&corner| self.line(at(corner, -1.0), at(corner, 1.0)));
    }

    /// An arrow whose head faces the camera.
    pub fn arrow(&mut self, from: Vec3, to: Vec3) {
        self.line(from, to);
        self.arrow_head(to, (from - to) * 0.3);
    }

    /// `back` leads from the tip to the middle of the head's base.
    pub(crate) fn arrow_head(&mut self, to: Vec3, back: Vec3) {
        let eye = self.frame.inverse_transform_point(&self.view.eye.into()).coords;
        let aside =
            back.cross(&(eye - to)).try_normalize(0.0).unwrap_or_default() * back.norm() / 2.0;
        self.polyline([to + back + aside, to, to + back - aside]);
    }

    /// A diamond that is this many pixels from its centre to its points, however far away it is.
    pub fn marker(&mut self, at: Vec3, pixels: f32) {
        let size = self.view.pixel_at(self.in_world(at)) * pixels;
        let [right, up] = [self.view.right, self.view.up]
            .map(|it| self.frame.inverse_transform_vector(&it) * size);
        self.polyline([at + right, at + up, at - right, at - up, at + right]);
    }

    /// Text beside a point, if that is in view.
    pub fn label(&mut self, at: Vec3, text: String) {
        let Some(at) = self.view.project(self.in_world(at)) else { return };
        let furthest = (self.view.size.x - LETTER * (text.chars().count() + 3) as f32).max(0.0);
        let at = Vector2::new(at.x.min(furthest), at.y).map(f32::round);
        self.labels.push(Label { at, text, colour: self.colour });
    }

    /// A label in the view's top left corner, where it covers nothing of interest.
    pub fn caption(&mut self, text: String) {
        self.labels.push(Label { at: Vector2::new(-2.0, 38.0), text, colour: self.colour });
    }

    fn in_world(&self, point: Vec3) -> Vec3 {
        (self.frame * Point3::from(point)).coords
    }
}
