//! Distant faceted planets and rocks.

use super::picture::*;
use fyrox::core::algebra::{UnitQuaternion, Vector3};

/// X is right, Y is down and Z is toward the viewer.
type Triangle = [Vector3<f32>; 3];

#[derive(Clone, Copy)]
enum Surface {
    /// Coloured by height, with everything below this height flooded.
    Land { sea_level: f32 },
    /// Coloured by latitude.
    Bands,
}

struct World {
    seed: i32,
    surface: Surface,
    colours: &'static [u32],
    relief: f32,
    /// How many times the faces of an icosahedron are quartered.
    detail: u32,
    air: u32,
    rings: Option<u32>,
}

/// In rows of four: ringed giant, ocean, ember, moon; ice, rose giant, ringed jade, violet.
pub fn planets() -> Picture {
    let land = |sea_level| Surface::Land { sea_level };
    #[rustfmt::skip]
    let worlds: [(_, _, &[u32], _, _, _, _); 8] = [
        (1, Surface::Bands, &[0xd8704c, 0xf8c078, 0xe89458, 0xffe4b0, 0xc85c58, 0xf4b070], 0.01, 3, 0xffb888, Some(0xf8dcb4)),
        (7, land(0.0), &[0x2468c0, 0x2c8cd4, 0x48c0dc, 0x7cd070, 0x40a468, 0xf0f4e0], 0.13, 3, 0x78d8ff, None),
        (3, land(-0.2), &[0xffc050, 0xff8440, 0xc8484c, 0x943858, 0x6c3058, 0x50284c], 0.14, 3, 0xff8060, None),
        (4, land(-1.0), &[0x9c94c0, 0xb4acd0, 0xd0c8e0, 0xe8e0ec, 0xf8f0f0], 0.1, 2, 0xd0c8ff, None),
        (5, land(-0.1), &[0x48a8d0, 0x70d0e4, 0xb0ecf0, 0xe0f8f8, 0xffffff], 0.16, 2, 0x9cf0ff, None),
        (6, Surface::Bands, &[0xc04c90, 0xf488a8, 0xffd0c8, 0xe86c9c, 0x9c4ca4, 0xf8a8b8], 0.01, 3, 0xff98c8, None),
        (2, Surface::Bands, &[0x28a094, 0x70dcb4, 0xc8f8d0, 0x40b8a8, 0x2880a0], 0.02, 2, 0x80f0d0, Some(0xb8e8f8)),
        (9, land(-0.05), &[0x4838a8, 0x6050c8, 0x8870e0, 0xe898d8, 0xf8c0e0, 0xfff0f0], 0.14, 2, 0xb898ff, None),
    ];
    let cells = worlds.map(|(seed, surface, colours, relief, detail, air, rings)| {
        planet(&World { seed, surface, colours, relief, detail, air, rings })
    });
    Picture::atlas(4, &cells)
}

fn planet(world: &World) -> Picture {
    let mut picture = Picture::new(512, 512);
    let centre = picture.size() / 2.0;
    let radius = if world.rings.is_some() { 122.0 } else { 196.0 };
    picture.spot(centre, radius * 1.28, |at| {
        (rgb(world.air), 0.5 * ease(1.0, 0.6, at.norm()).powi(2))
    });
    rings(&mut picture, world, radius, -1.0);
    ball(&mut picture, world, Vector3::repeat(radius));
    rings(&mut picture, world, radius, 1.0);
    picture
}

/// A tumbling stone that fills most of `picture`.
pub fn rock(mut picture: Picture, seed: i32) -> Picture {
    let stone = World {
        seed,
        surface: Surface::Land { sea_level: -1.0 },
        colours: &[0x8870a8, 0xa888b0, 0xc8a0b0, 0xe0c0b8],
        relief: 0.4,
        detail: 1,
        air: 0x9888e0,
        rings: None,
    };
    let radii = Vector3::new(0.38, 0.28, 0.3) * picture.size().x;
    ball(&mut picture, &stone, radii);
    picture
}

fn tilt() -> UnitQuaternion<f32> {
    UnitQuaternion::from_euler_angles(-0.33, 0.0, -0.35)
}

fn ball(picture: &mut Picture, world: &World, radii: Vector3<f32>) {
    let (terrain, centre) = (noise(world.seed, 1.0, 3), picture.size() / 2.0);
    let height = |at: Vector3<f32>| terrain.get_noise_3d(at.x * 0.8, at.y * 0.8, at.z * 0.8);
    let floor = match world.surface {
        Surface::Land { sea_level } => sea_level,
        Surface::Bands => -1.0,
    };
    let mut facets: Vec<_> = (icosphere(world.detail).into_iter())
        .map(|facet| {
            let middle = (facet[0] + facet[1] + facet[2]).normalize();
            let shade = match world.surface {
                Surface::Land { .. } => 0.5 + height(middle) * 0.95,
                Surface::Bands => (middle.y * 0.85 + height(middle) * 0.07).rem_euclid(1.0),
            };
            let band = ((shade * world.colours.len() as f32) as usize).min(world.colours.len() - 1);
            let raise = |at: Vector3<f32>| at * (1.0 + world.relief * height(at).max(floor));
            let corners = facet.map(|at| tilt() * raise(at).component_mul(&radii));
            (corners, rgb(world.colours[band]))
        })
        .collect();
    let depth = |facet: &Triangle| facet[0].z + facet[1].z + facet[2].z;
    facets.sort_by(|a, b| depth(&a.0).total_cmp(&depth(&b.0)));
    for ([a, b, c], colour) in facets {
        let normal = (b - a).cross(&(c - a)).normalize();
        let colour = lit(colour, normal * normal.dot(&a).signum(), rgb(world.air));
        picture.triangle([a, b, c].map(|at| centre + at.xy()), |_| colour);
    }
}

/// A warm sun from the upper left, a cool night side, and the air's colour at the rim.
fn lit(colour: Rgb, normal: Vector3<f32>, air: Rgb) -> Rgb {
    let sun = normal.dot(&Vector3::new(-0.72, -0.48, 0.5));
    let light = ramp(&[0x40408c, 0x5850a0, 0xb890b8, 0xf4e0d8, 0xfffcf0], 0.38 + sun * 0.64);
    let shaded = colour.component_mul(&light) + rgb(0x0c0c28) * ease(0.4, -0.3, sun);
    shaded.lerp(&air, 0.3 * ease(0.5, 0.0, normal.z))
}

/// The half of a planet's rings that is behind it (`side` -1) or in front of it (1).
fn rings(picture: &mut Picture, world: &World, radius: f32, side: f32) {
    let Some(colour) = world.rings else { return };
    let (pole, reach) = (tilt() * Vector3::y(), 2.04);
    picture.spot(picture.size() / 2.0, radius * reach, |at: Point| {
        let at = at * reach;
        let on_ring = at.push(-at.dot(&pole.xy()) / pole.z);
        let opacity = match on_ring.norm() {
            1.28..1.44 => 0.4,
            1.48..1.76 => 0.9,
            1.82..2.0 => 0.6,
            _ => 0.0,
        };
        let colour = rgb(colour).lerp(&rgb(0x8868b0), 0.75 * ease(-0.4, 2.0, at.x));
        (colour, opacity * f32::from(on_ring.z * side >= 0.0))
    });
}

fn icosphere(detail: u32) -> Vec<Triangle> {
    let ring = |step: i32| {
        let angle = std::f32::consts::TAU * step as f32 / 10.0;
        let y = if step % 2 == 0 { 0.5 } else { -0.5 };
        Vector3::new(angle.cos(), y, angle.sin()).normalize()
    };
    let icosahedron = (0..10).flat_map(|step| {
        let pole = Vector3::y() * ring(step).y.signum();
        [[ring(step), ring(step + 1), ring(step + 2)], [ring(step), pole, ring(step + 2)]]
    });
    (0..detail).fold(icosahedron.collect(), |facets, _| {
        (facets.into_iter())
            .flat_map(|[a, b, c]| {
                let [ab, bc, ca] = [a + b, b + c, c + a].map(|middle| middle.normalize());
                [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
            })
            .collect()
    })
}
