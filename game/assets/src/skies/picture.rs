//! A picture to paint on, and the few brushes that the sky needs.

pub use fastrand::Rng;
use fyrox::core::algebra::{Vector2, Vector3, Vector4};
use image::RgbaImage;
pub use planetwalk_level::mesh::{between, ease, math::noise};

/// Pixels from the top left corner.
pub type Point = Vector2<f32>;
/// sRGB, from 0 to 1.
pub type Rgb = Vector3<f32>;

/// Supersampling: samples along each side of a pixel.
const SUPERSAMPLING: usize = 3;

pub fn rgb(hex: u32) -> Rgb {
    Rgb::from([16, 8, 0].map(|shift| ((hex >> shift) & 0xff) as f32 / 255.0))
}

/// The colour a share `t` of the way along a row of colours.
pub fn ramp(colours: &[u32], t: f32) -> Rgb {
    let at = t.clamp(0.0, 1.0) * (colours.len() - 1) as f32;
    let index = (at as usize).min(colours.len() - 2);
    rgb(colours[index]).lerp(&rgb(colours[index + 1]), at - index as f32)
}

pub struct Picture {
    size: Vector2<usize>,
    /// Premultiplied RGBA.
    samples: Vec<Vector4<f32>>,
    /// Along which axes paint that runs off one edge comes back at the other.
    wraps: [bool; 2],
}

impl Picture {
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            size: Vector2::new(width, height),
            samples: vec![Vector4::zeros(); width * height * SUPERSAMPLING * SUPERSAMPLING],
            wraps: [false; 2],
        }
    }

    pub fn wrapping(self, wraps: [bool; 2]) -> Self {
        Self { wraps, ..self }
    }

    /// Cells of one size, laid out in rows.
    pub fn atlas(columns: usize, cells: &[Picture]) -> Self {
        let cell = cells[0].size;
        let mut atlas = Self::new(cell.x * columns, cell.y * cells.len().div_ceil(columns));
        let (cell, stride) = (cell * SUPERSAMPLING, atlas.size.x * SUPERSAMPLING);
        for (index, picture) in cells.iter().enumerate() {
            let corner = (index / columns) * cell.y * stride + (index % columns) * cell.x;
            for (y, row) in picture.samples.chunks(cell.x).enumerate() {
                atlas.samples[corner + y * stride..][..cell.x].copy_from_slice(row);
            }
        }
        atlas
    }

    pub fn size(&self) -> Point {
        self.size.cast()
    }

    /// Lays the colour and opacity that `brush` gives over each point of a box.
    pub fn paint(&mut self, low: Point, high: Point, brush: impl Fn(Point) -> (Rgb, f32)) {
        let (fine, size, wraps) = (SUPERSAMPLING as f32, self.size * SUPERSAMPLING, self.wraps);
        let along = |axis: usize| {
            let length = size[axis] as i64;
            ((low[axis] * fine).floor() as i64..(high[axis] * fine).ceil() as i64)
                .filter(move |at| wraps[axis] || (0..length).contains(at))
                .map(move |at| ((at as f32 + 0.5) / fine, at.rem_euclid(length) as usize))
        };
        for (y, row) in along(1) {
            for (x, column) in along(0) {
                let (colour, opacity) = brush(Point::new(x, y));
                let opacity = opacity.clamp(0.0, 1.0);
                let sample = &mut self.samples[row * size.x + column];
                *sample = sample.lerp(&colour.push(1.0), opacity);
            }
        }
    }

    /// Paints round a centre. `brush` is given the offset from it, in radii.
    pub fn spot(&mut self, centre: Point, radius: f32, brush: impl Fn(Point) -> (Rgb, f32)) {
        let (low, high) = (centre.add_scalar(-radius), centre.add_scalar(radius));
        self.paint(low, high, |point| brush((point - centre) / radius));
    }

    /// A soft light that fades to nothing at `radius`.
    pub fn glow(&mut self, centre: Point, radius: f32, colour: Rgb, opacity: f32) {
        self.spot(centre, radius, |at| (colour, opacity * (1.0 - at.norm()).max(0.0).powi(2)));
    }

    pub fn triangle(&mut self, corners: [Point; 3], colour: impl Fn(Point) -> Rgb) {
        let [a, b, c] = corners;
        let turn = (b - a).perp(&(c - a)).signum();
        self.paint(a.inf(&b).inf(&c), a.sup(&b).sup(&c), |point| {
            let inside = [(a, b), (b, c), (c, a)]
                .iter()
                .all(|(from, to)| (to - from).perp(&(point - from)) * turn >= -1.0e-2);
            (colour(point), f32::from(inside))
        });
    }

    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Rgb, opacity: f32) {
        let (low, high) = (from.inf(&to), from.sup(&to));
        self.paint(low.add_scalar(-width), high.add_scalar(width), |point| {
            let t = ((point - from).dot(&(to - from)) / (to - from).norm_squared()).clamp(0.0, 1.0);
            let on_line = (point - from.lerp(&to, t)).norm() < width / 2.0;
            (colour, opacity * f32::from(on_line))
        });
    }

    /// Blends the picture with a fog of `colour`. By the share of the way down, `amount` gives how
    /// much of that colour there is and how much of the picture's opacity is left.
    pub fn fog(&mut self, colour: Rgb, amount: impl Fn(f32) -> (f32, f32)) {
        let size = self.size * SUPERSAMPLING;
        for (y, row) in self.samples.chunks_mut(size.x).enumerate() {
            let (haze, opacity) = amount(y as f32 / size.y as f32);
            for sample in row {
                *sample = sample.lerp(&(colour.push(1.0) * sample.w), haze) * opacity;
            }
        }
    }

    pub fn to_image(&self) -> RgbaImage {
        // Clear pixels take the mean colour, or filtering would draw a dark line round every shape.
        let total: Vector4<f64> = self.samples.iter().map(|sample| sample.cast::<f64>()).sum();
        let mean = (total.xyz() / total.w).cast::<f32>();
        let stride = self.size.x * SUPERSAMPLING;
        RgbaImage::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            let corner = (y as usize * stride + x as usize) * SUPERSAMPLING;
            let sum: Vector4<f32> = (0..SUPERSAMPLING)
                .flat_map(|row| &self.samples[corner + row * stride..][..SUPERSAMPLING])
                .sum();
            let opacity = sum.w / (SUPERSAMPLING * SUPERSAMPLING) as f32;
            let clear = opacity < 0.5 / 255.0;
            let colour = if clear { mean } else { sum.xyz() / sum.w };
            let bytes = colour.push(opacity).map(|v| (v * 255.0).round() as u8);
            image::Rgba(bytes.into())
        })
    }
}
