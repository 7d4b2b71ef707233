//! Smooth-edged shapes on fyrox-ui's drawing context, in lengths that follow the window's size.

use super::theme::faded;
use fyrox::{
    core::{algebra::Vector2, color::Color, math::Rect},
    gui::{
        UserInterface,
        brush::Brush,
        draw::{CommandTexture, Draw, Vertex},
        font::FontResource,
    },
    resource::texture::TextureResource,
};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::{FRAC_PI_2, TAU};

pub type Point = Vector2<f32>;
pub type Area = Rect<f32>;

/// The window in which a unit is a pixel.
const REFERENCE_WINDOW: Point = Point::new(1280.0, 720.0);
/// Every screen fits in this many units, so no scale may leave it fewer.
const MIN_ROOM: Point = Point::new(853.0, 480.0);
/// Small windows shrink the text no further than this while there is room.
const MIN_SCALE: f32 = 0.85;

pub const fn at(x: f32, y: f32) -> Point {
    Point::new(x, y)
}

pub fn centred(centre: Point, size: Point) -> Area {
    Area { position: centre - size / 2.0, size }
}

/// The point at distance 1 in this direction, in radians clockwise from straight up.
pub fn toward(angle: f32) -> Point {
    at(angle.portable_sin(), -angle.portable_cos())
}

/// Pixels to a unit, for a window and the player's choice of scale.
pub fn scale_for(window: Point, chosen: f32) -> f32 {
    let fitted = window.component_div(&REFERENCE_WINDOW).min().max(MIN_SCALE);
    (fitted * chosen).min(window.component_div(&MIN_ROOM).min())
}

/// One frame's drawing. Shapes that follow each other share a draw call.
pub struct Canvas<'a> {
    ui: &'a mut UserInterface,
    pub(super) font: &'a FontResource,
    pub(super) scale: f32,
    /// The window's size in units.
    pub size: Point,
    /// Applies to all that is drawn from now on.
    pub opacity: f32,
    /// What the triangles that have not been committed are drawn with.
    texture: CommandTexture,
}

impl<'a> Canvas<'a> {
    /// `size` is the window's, in pixels.
    pub fn new(ui: &'a mut UserInterface, font: &'a FontResource, size: Point, scale: f32) -> Self {
        ui.drawing_context.clear();
        Self { ui, font, scale, size: size / scale, opacity: 1.0, texture: CommandTexture::None }
    }

    pub fn whole(&self) -> Area {
        Area::new(0.0, 0.0, self.size.x, self.size.y)
    }

    /// Draws something partly transparent.
    pub fn fading(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let before = self.opacity;
        self.opacity *= opacity.clamp(0.0, 1.0);
        if self.opacity > 0.0 {
            draw(self);
        }
        self.opacity = before;
    }

    /// A polygon whose corners, given clockwise, can all be seen from its middle.
    pub fn polygon(&mut self, corners: &[Point], colour: Color) {
        self.use_texture(CommandTexture::None);
        self.fan(corners, colour, |_| Point::zeros());
    }

    pub fn rounded_rect(&mut self, area: Area, radius: f32, colour: Color) {
        self.polygon(&self.rounded(area, radius), colour);
    }

    /// A rectangle with round ends.
    pub fn pill(&mut self, area: Area, colour: Color) {
        self.rounded_rect(area, area.h() / 2.0, colour);
    }

    pub fn border(&mut self, area: Area, radius: f32, width: f32, colour: Color) {
        self.outline(&self.rounded(area, radius), width, colour);
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Color) {
        self.polygon(&regular(centre, radius, 36, 0.0), colour);
    }

    /// A line that goes clockwise through these points and back to the first.
    pub fn outline(&mut self, corners: &[Point], width: f32, colour: Color) {
        self.use_texture(CommandTexture::None);
        let half = (width * self.scale / 2.0 - 0.5).max(0.0);
        let clear = faded(colour, 0.0);
        let rings = [(-half - 1.0, clear), (-half, colour), (half, colour), (half + 1.0, clear)];
        self.ribbon(corners, &rings, |_| Point::zeros());
    }

    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Color) {
        let along = (to - from).try_normalize(f32::EPSILON).unwrap_or_default();
        let side = at(along.y, -along.x) * width / 2.0;
        self.polygon(&[from + side, to + side, to - side, from - side], colour);
    }

    /// Blends between the colours of the corners, clockwise from the top left.
    pub fn gradient(&mut self, area: Area, colours: [Color; 4]) {
        self.use_texture(CommandTexture::None);
        let pixels = Area { position: area.position * self.scale, size: area.size * self.scale };
        self.quad(pixels, [Point::zeros(); 4], colours);
    }

    pub fn picture(&mut self, area: Area, radius: f32, texture: &TextureResource, tint: Color) {
        self.use_texture(CommandTexture::Texture(texture.clone()));
        let uv = |point: Point| (point - area.position).component_div(&area.size);
        self.fan(&self.rounded(area, radius), tint, uv);
    }

    /// The middle of a picture that is 16:9.
    pub fn round_picture(
        &mut self,
        centre: Point,
        radius: f32,
        texture: &TextureResource,
        tint: Color,
    ) {
        self.use_texture(CommandTexture::Texture(texture.clone()));
        let size = at(16.0 / 9.0, 1.0) * 2.0 * radius;
        let uv = |point: Point| (point - centre).component_div(&size).add_scalar(0.5);
        self.fan(&regular(centre, radius, 36, 0.0), tint, uv);
    }

    /// A disc that fades to nothing at its edge.
    pub fn glow(&mut self, centre: Point, radius: f32, colour: Color) {
        self.use_texture(CommandTexture::None);
        let inward = |share: f32, opacity| (-share * radius * self.scale, faded(colour, opacity));
        let rings = [inward(0.98, 1.0), inward(0.5, 0.35), inward(0.0, 0.0)];
        self.ribbon(&regular(centre, radius, 24, 0.0), &rings, |_| Point::zeros());
    }

    /// The area is in pixels.
    pub(super) fn quad(&mut self, area: Area, uvs: [Point; 4], colours: [Color; 4]) {
        let corners = [at(0.0, 0.0), at(1.0, 0.0), at(1.0, 1.0), at(0.0, 1.0)];
        let first = self.ui.drawing_context.last_vertex_index();
        for ((corner, uv), colour) in corners.into_iter().zip(uvs).zip(colours) {
            self.vertex(area.position + area.size.component_mul(&corner), uv, colour);
        }
        self.ui.drawing_context.push_triangle(first, first + 1, first + 2);
        self.ui.drawing_context.push_triangle(first, first + 2, first + 3);
    }

    pub(super) fn use_texture(&mut self, texture: CommandTexture) {
        use CommandTexture::{Font, None};
        let is_same = match (&self.texture, &texture) {
            (None, None) => true,
            (Font { height, page_index, .. }, Font { height: next, page_index: page, .. }) => {
                (height, page_index) == (next, page)
            }
            _ => false,
        };
        if !is_same {
            self.commit();
            self.texture = texture;
        }
    }

    fn commit(&mut self) {
        let window = Area { position: Point::zeros(), size: self.size * self.scale };
        let (ui, white) = (&mut *self.ui, Brush::Solid(Color::WHITE));
        ui.drawing_context.commit(window, white, self.texture.clone(), &ui.standard_material, None);
    }

    /// Fills a polygon, and fades its edge over one pixel.
    fn fan(&mut self, corners: &[Point], colour: Color, uv: impl Fn(Point) -> Point) {
        let count = corners.len() as u32;
        let middle = corners.iter().sum::<Point>() / count as f32;
        let hub = self.ui.drawing_context.last_vertex_index();
        self.vertex(middle * self.scale, uv(middle), colour);
        self.ribbon(corners, &[(-0.5, colour), (0.5, faded(colour, 0.0))], uv);
        for corner in 0..count {
            let [this, next] = [corner, (corner + 1) % count].map(|it| hub + 1 + 2 * it);
            self.ui.drawing_context.push_triangle(hub, this, next);
        }
    }

    /// Strips round a polygon, between rings that are each some pixels outside it.
    fn ribbon(&mut self, corners: &[Point], rings: &[(f32, Color)], uv: impl Fn(Point) -> Point) {
        let (count, first) = (corners.len(), self.ui.drawing_context.last_vertex_index());
        for (index, &corner) in corners.iter().enumerate() {
            let [before, after] = [count - 1, 1].map(|step| corners[(index + step) % count]);
            let out = mitre(before, corner, after);
            for &(pixels, colour) in rings {
                self.vertex(corner * self.scale + out * pixels, uv(corner), colour);
            }
            for ring in 1..rings.len() {
                let [this, next] =
                    [index, (index + 1) % count].map(|it| first + (it * rings.len() + ring) as u32);
                self.ui.drawing_context.push_triangle(this - 1, this, next);
                self.ui.drawing_context.push_triangle(this - 1, next, next - 1);
            }
        }
    }

    fn vertex(&mut self, pos: Point, tex_coord: Point, colour: Color) {
        let color = faded(colour, self.opacity);
        self.ui.drawing_context.push_vertex_raw(Vertex { pos, tex_coord, color });
    }

    /// The straight sides fall between pixels, where they are sharp.
    fn rounded(&self, area: Area, radius: f32) -> Vec<Point> {
        const STEPS: u8 = 6;
        let radius = radius.min(area.size.min() / 2.0 - 0.5).max(0.25);
        let snap = |point: Point| (point * self.scale).map(f32::round) / self.scale;
        let near = snap(area.position).add_scalar(radius);
        let far = snap(area.position + area.size).add_scalar(-radius);
        let centres = [at(far.x, near.y), far, at(near.x, far.y), near];
        let arc = |(quarter, centre): (u8, Point)| {
            let angle =
                move |step| FRAC_PI_2 * f32::from(quarter * STEPS + step) / f32::from(STEPS);
            (0..=STEPS).map(move |step| centre + toward(angle(step)) * radius)
        };
        (0..).zip(centres).flat_map(arc).collect()
    }
}

impl Drop for Canvas<'_> {
    fn drop(&mut self) {
        self.commit();
    }
}

/// The corners of a regular polygon, the first of them at this angle.
pub fn regular(centre: Point, radius: f32, sides: u8, turn: f32) -> Vec<Point> {
    let angle = |corner| turn + TAU * f32::from(corner) / f32::from(sides);
    (0..sides).map(|corner| centre + toward(angle(corner)) * radius).collect()
}

/// The step from a corner that takes both its sides one unit outward, or less at a sharp point.
fn mitre(before: Point, corner: Point, after: Point) -> Point {
    let normal = |side: Point| at(side.y, -side.x).try_normalize(1e-6).unwrap_or_default();
    let middle = (normal(corner - before) + normal(after - corner)) / 2.0;
    middle / middle.norm_squared().max(0.25)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_window_and_scale_leaves_the_room_that_the_screens_need() {
        for window in [at(160.0, 90.0), at(854.0, 480.0), at(700.0, 1400.0), at(3840.0, 2160.0)] {
            for chosen in [0.5, 1.0, 2.0] {
                let room = window / scale_for(window, chosen);
                assert!(room.add_scalar(0.01) >= MIN_ROOM, "{window:?} at {chosen}: {room:?}");
            }
        }
        assert_eq!(scale_for(at(3840.0, 2160.0), 1.0), 3.0);
    }
}
