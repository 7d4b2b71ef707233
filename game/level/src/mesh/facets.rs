//! Flat-shaded, vertex-coloured geometry: what planets, props and platforms are all made of.

use fastnoise_lite::FastNoiseLite;
use fyrox::{
    core::{algebra::UnitQuaternion, color::Color, math::TriangleDefinition},
    fxhash::FxHashMap,
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::SurfaceData,
    },
};
use planetwalk_motion::math::PortableMath;
use std::f32::consts::TAU;

use super::vertex::Vertex;
use super::{Vec3, tilt_to};

/// How one corner of a facet looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// Red, green and blue, as sRGB from 0 to 1.
    pub(super) rgb: Vec3,
    /// How much of the colour shows without any light.
    pub(super) glow: f32,
    /// 0 is matt and 1 is wet.
    pub(super) gloss: f32,
}

impl Paint {
    /// A matt colour, as sRGB from 0 to 1.
    pub(crate) fn matt(rgb: Vec3) -> Self {
        Self { rgb, glow: 0.0, gloss: 0.0 }
    }

    /// A matt colour, written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self {
            rgb: Vec3::new(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0),
            glow: 0.0,
            gloss: 0.0,
        }
    }

    /// The same colour, shining by itself; `glow` is from 0 to 1.
    pub const fn glowing(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// The same colour, catching the sun; `gloss` is from 0 to 1.
    pub const fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// Darker below 1, lighter above.
    pub fn shaded(self, factor: f32) -> Self {
        Self { rgb: self.rgb * factor, ..self }
    }

    /// This paint at a `share` of 0, and `other` at 1.
    pub fn mixed(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        Self {
            rgb: self.rgb.lerp(&other.rgb, share),
            glow: self.glow + (other.glow - self.glow) * share,
            gloss: self.gloss + (other.gloss - self.gloss) * share,
        }
    }
}

impl From<Color> for Paint {
    fn from(colour: Color) -> Self {
        Self::hex(u32::from_be_bytes([0, colour.r, colour.g, colour.b]))
    }
}

/// One triangle, counter-clockwise from the side that is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facet {
    pub corners: [Vec3; 3],
    pub paints: [Paint; 3],
    /// Which way the sky is, so that the shader can tell day from night. Zero on what may tumble.
    pub up: Vec3,
}

impl Facet {
    /// The unit normal; zero if the triangle has no area.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        let normal = (b - a).cross(&(c - a));
        normal.try_normalize(1e-9).unwrap_or_default()
    }

    pub fn centre(&self) -> Vec3 {
        self.corners.iter().sum::<Vec3>() / 3.0
    }
}

/// A model under construction. Shapes start upright at the origin, and are then moved into place.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Facets(pub Vec<Facet>);

impl Facets {
    /// A flat convex polygon, counter-clockwise from the side that is seen.
    pub fn polygon(corners: &[Vec3], paint: Paint) -> Self {
        let fan = (2..corners.len()).map(|i| Facet {
            corners: [corners[0], corners[i - 1], corners[i]],
            paints: [paint; 3],
            up: Vec3::y(),
        });
        Self(fan.filter(|facet| facet.normal() != Vec3::zeros()).collect())
    }

    /// A surface over rings of equally many points, from the bottom up, each ring running from +Z
    /// toward +X. A ring's paint is that of the band below it.
    pub fn loft(rings: &[(Vec<Vec3>, Paint)]) -> Self {
        let bands = rings.windows(2).flat_map(|pair| {
            let ((low, _), (high, paint)) = (&pair[0], &pair[1]);
            (0..low.len()).map(move |i| {
                let next = (i + 1) % low.len();
                Self::polygon(&[low[i], low[next], high[next], high[i]], *paint)
            })
        });
        bands.collect()
    }

    /// A profile of `(radius, height, paint)` turned about Y, with a flat side facing +Z. A radius
    /// of 0 closes an end.
    pub fn lathe(sides: usize, profile: &[(f32, f32, Paint)]) -> Self {
        let ring = |&(radius, height, paint): &(f32, f32, Paint)| {
            let point = |i| {
                let (sin, cos) = (TAU * (i as f32 + 0.5) / sides as f32).portable_sin_cos();
                Vec3::new(radius * sin, height, radius * cos)
            };
            ((0..sides).map(point).collect(), paint)
        };
        Self::loft(&profile.iter().map(ring).collect::<Vec<_>>())
    }

    /// A [`Self::lathe`] of `(radius, height)`, in one paint.
    pub fn plain_lathe(sides: usize, paint: Paint, profile: &[(f32, f32)]) -> Self {
        Self::lathe(sides, &profile.iter().map(|&(r, y)| (r, y, paint)).collect::<Vec<_>>())
    }

    /// Two cones base to base, with their tips `tip` above and below the origin.
    pub fn diamond(sides: usize, radius: f32, tip: f32, paint: Paint) -> Self {
        Self::plain_lathe(sides, paint, &[(0.0, -tip), (radius, 0.0), (0.0, tip)])
    }

    /// A closed prism that stands on the origin.
    pub fn prism(sides: usize, radius: f32, height: f32, paint: Paint) -> Self {
        let profile = [(0.0, 0.0), (radius, 0.0), (radius, height), (0.0, height)];
        Self::plain_lathe(sides, paint, &profile)
    }

    /// A box of this full size, centred on the origin.
    pub fn cuboid(size: Vec3, paint: Paint) -> Self {
        Self::prism(4, 0.5f32.sqrt(), 1.0, paint).moved(Vec3::new(0.0, -0.5, 0.0)).stretched(size)
    }

    /// A square beam between two points.
    pub fn beam(from: Vec3, to: Vec3, width: f32, paint: Paint) -> Self {
        Self::prism(4, width * 0.5f32.sqrt(), (to - from).norm(), paint)
            .turned(tilt_to(to - from))
            .moved(from)
    }

    /// An icosahedron with each edge cut into `cuts`, rounded to a ball of radius 1.
    pub fn ball(cuts: u8, paint: Paint) -> Self {
        let golden = (1.0 + 5f32.sqrt()) / 2.0;
        let points: Vec<Vec3> = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .into_iter()
            .map(|(short, long)| (short, long * golden))
            .flat_map(|(a, b)| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]].map(Vec3::from))
            .collect();
        // Neighbours are 2 apart, and no other pair is nearer than 3.
        let joined = |a: usize, b: usize| (points[a] - points[b]).norm() < 2.5;
        let triples =
            (0..12).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| [a, b, c])));
        let mut ball = Self::default();
        for [a, b, c] in triples.filter(|&[a, b, c]| joined(a, b) && joined(b, c) && joined(a, c)) {
            let outward = points[a].cross(&points[b]).dot(&points[c]) > 0.0;
            // On an edge one weight is 0, so both of its faces get the very same point.
            let point = |(i, j): (u8, u8)| {
                let [u, v, w] = [cuts - i - j, i, j].map(f32::from);
                (points[a] * u + points[b] * v + points[c] * w).normalize()
            };
            let mut add = |[p, q, r]: [(u8, u8); 3]| {
                let corners = if outward { [p, q, r] } else { [p, r, q] };
                ball.add(Self::polygon(&corners.map(point), paint));
            };
            for (i, j) in (0..cuts).flat_map(|i| (0..cuts - i).map(move |j| (i, j))) {
                add([(i, j), (i + 1, j), (i, j + 1)]);
                if i + j + 1 < cuts {
                    add([(i + 1, j), (i + 1, j + 1), (i, j + 1)]);
                }
            }
        }
        ball
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn each(mut self, change: impl FnMut(&mut Facet)) -> Self {
        self.0.iter_mut().for_each(change);
        self
    }

    /// Paints each corner by its position.
    pub fn painted(self, paint: impl Fn(Vec3) -> Paint) -> Self {
        self.each(|facet| facet.paints = facet.corners.map(&paint))
    }

    /// Gives each facet one paint, by the position of its centre.
    pub fn painted_flat(self, paint: impl Fn(Vec3) -> Paint) -> Self {
        self.each(|facet| facet.paints = [paint(facet.centre()); 3])
    }

    pub fn glowing(self, glow: f32) -> Self {
        self.each(|facet| facet.paints = facet.paints.map(|paint| paint.glowing(glow)))
    }

    /// Moves each corner.
    pub fn warped(self, mut warp: impl FnMut(Vec3) -> Vec3) -> Self {
        self.each(|facet| facet.corners = facet.corners.map(&mut warp))
    }

    pub fn moved(self, by: Vec3) -> Self {
        self.warped(|corner| corner + by)
    }

    /// Scales the model about the origin, by a positive factor on each axis.
    pub fn stretched(self, by: Vec3) -> Self {
        self.warped(|corner| corner.component_mul(&by))
    }

    pub fn scaled(self, by: f32) -> Self {
        self.warped(|corner| corner * by)
    }

    /// Rotates the model about the origin. The facets' `up` is unchanged.
    pub fn turned(self, by: UnitQuaternion<f32>) -> Self {
        self.warped(|corner| by * corner)
    }

    /// Turns the model about Y, by an angle in radians.
    pub fn spun(self, angle: f32) -> Self {
        self.turned(UnitQuaternion::from_axis_angle(&Vec3::y_axis(), angle))
    }

    /// Stands the model at a place where the sky is toward `up`.
    pub fn planted(self, at: Vec3, up: Vec3) -> Self {
        self.turned(tilt_to(up)).moved(at).each(|facet| facet.up = up)
    }

    /// Pushes each corner up to `amount` along each axis, keeping the surface closed.
    pub fn roughened(self, seed: i32, amount: f32) -> Self {
        let mut noise = FastNoiseLite::with_seed(seed);
        noise.set_frequency(Some(3.1));
        let push = |p: Vec3, axis: f32| noise.get_noise_3d(p.x + axis, p.y - axis, p.z);
        self.warped(|p| p + Vec3::new(push(p, 11.3), push(p, 23.7), push(p, 37.1)) * amount)
    }

    /// Makes each facet lighter or darker by up to this share.
    pub fn mottled(self, seed: u64, amount: f32) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        self.each(|facet| {
            let factor = 1.0 + amount * (2.0 * random.f32() - 1.0);
            facet.paints = facet.paints.map(|paint| paint.shaded(factor));
        })
    }

    /// The model as the engine draws it, for the facet material.
    pub fn to_surface(&self) -> SurfaceData {
        let mut vertices = Vec::new();
        let mut known = FxHashMap::default();
        let mut triangles = Vec::with_capacity(self.0.len());
        for facet in &self.0 {
            let normal = facet.normal();
            triangles.push(TriangleDefinition([0, 1, 2].map(|i| {
                let vertex = Vertex::new(facet.corners[i], normal, facet.up, facet.paints[i]);
                *known.entry(vertex.key()).or_insert_with(|| {
                    vertices.push(vertex);
                    vertices.len() as u32 - 1
                })
            })));
        }
        let vertices = VertexBuffer::new(vertices.len(), vertices)
            .expect("the layout is constant, and describes the vertex");
        SurfaceData::new(vertices, TriangleBuffer::new(triangles))
    }
}

impl FromIterator<Facets> for Facets {
    fn from_iter<I: IntoIterator<Item = Facets>>(parts: I) -> Self {
        Self(parts.into_iter().flat_map(|part| part.0).collect())
    }
}
