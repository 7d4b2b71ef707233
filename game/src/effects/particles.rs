//! Bursts of particles. The shader works out where each particle is, from its burst's age.

use fyrox::{
    core::algebra::Vector4,
    material::{MaterialResource, shader::ShaderResource},
    scene::{base::BaseBuilder, graph::Graph},
};
use planetwalk_level::{
    mesh::{Facets, Paint, Vec3},
    shader_mesh,
};
use std::{collections::VecDeque, sync::LazyLock};

/// As the shader has them.
const MAX_BURSTS: usize = 16;
const PER_BURST: usize = 32;

static SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader_mesh::shader(include_str!("particles.shader")));

/// A kind of burst.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Burst {
    /// In linear light.
    colour: [f32; 3],
    /// A particle's radius, in metres.
    size: f32,
    seconds: f32,
    /// The radius of the ring that it starts as, in metres.
    radius: f32,
    /// In m/s.
    outward: f32,
    upward: f32,
    gravity: f32,
}

impl Burst {
    pub const JUMP: Self = Self {
        colour: [0.8, 0.75, 0.65],
        size: 0.05,
        seconds: 0.6,
        radius: 0.8,
        outward: 4.0,
        upward: 2.5,
        gravity: 3.0,
    };
    pub const SPLASH: Self = Self {
        colour: [0.55, 0.9, 1.2],
        size: 0.045,
        seconds: 0.9,
        radius: 0.7,
        outward: 3.0,
        upward: 5.0,
        gravity: 9.8,
    };
    pub const BOUNCE: Self =
        Self { colour: [0.2, 0.5, 1.5], size: 0.08, upward: 9.0, ..Self::JUMP };
    pub const LAUNCH: Self = Self {
        colour: [0.6, 1.4, 0.15],
        size: 0.09,
        seconds: 1.1,
        radius: 1.6,
        outward: 1.0,
        upward: 32.0,
        gravity: 6.0,
    };
    pub const STARDUST: Self = Self {
        colour: [1.6, 1.0, 0.15],
        size: 0.07,
        seconds: 1.1,
        radius: 0.2,
        outward: 6.0,
        upward: 3.0,
        gravity: 3.0,
    };
    pub const BEACON: Self = Self {
        colour: [0.4, 1.0, 1.8],
        size: 0.16,
        seconds: 2.6,
        radius: 1.2,
        outward: 26.0,
        upward: 5.0,
        gravity: 1.0,
    };
    pub const RESPAWN: Self = Self {
        colour: [1.0, 0.9, 1.4],
        size: 0.05,
        seconds: 1.2,
        radius: 2.6,
        outward: -1.5,
        upward: 4.0,
        gravity: 0.0,
    };
    pub const GOAL: Self = Self {
        colour: [0.4, 1.7, 0.7],
        size: 0.3,
        seconds: 4.0,
        radius: 1.5,
        outward: 24.0,
        upward: 16.0,
        gravity: 4.0,
    };

    /// `speed` is in m/s.
    pub fn landing(speed: f32) -> Self {
        let force = (speed / 8.0).min(2.0);
        Self {
            size: 0.04 + 0.03 * force,
            outward: 6.0 * force,
            upward: 3.5 * force,
            gravity: 6.0,
            seconds: 0.8,
            ..Self::JUMP
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct LiveBurst {
    pub kind: Burst,
    place: Vec3,
    up: Vec3,
    age: f32,
}

pub(super) struct Particles {
    material: MaterialResource,
    pub live: VecDeque<LiveBurst>,
}

impl Particles {
    pub fn add_to(graph: &mut Graph) -> Self {
        let diamond = |index: usize| {
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
            Facets::polygon(&corners.map(|(x, y)| Vec3::new(x, y, index as f32)), Paint::hex(0))
        };
        let diamonds = (0..MAX_BURSTS * PER_BURST).map(diamond).collect::<Facets>().to_surface();
        let base = BaseBuilder::new().with_name("Particles").with_frustum_culling(false);
        let new = Self {
            material: shader_mesh::add(graph, base, diamonds, &SHADER).1,
            live: VecDeque::new(),
        };
        new.show(0.0);
        new
    }

    /// If there are too many, the oldest gives way.
    pub fn start(&mut self, kind: Burst, place: Vec3, up: Vec3) {
        let up = up.try_normalize(1e-6).unwrap_or_else(Vec3::y);
        self.live.truncate(MAX_BURSTS - 1);
        self.live.push_front(LiveBurst { kind, place, up, age: 0.0 });
    }

    pub fn advance(&mut self, dt: f32) {
        self.live.retain_mut(|burst| {
            burst.age += dt;
            burst.age < burst.kind.seconds
        });
    }

    pub fn show(&self, seconds_ago: f32) {
        let mut material = self.material.data_ref();
        let mut set = |name: &str, value: &dyn Fn(&LiveBurst) -> Vector4<f32>| {
            let mut values: Vec<_> = self.live.iter().map(value).collect();
            // The particles of the other bursts get no size.
            values.resize(MAX_BURSTS, Vector4::y());
            material.set_property(name, values);
        };
        set("places", &|it| it.place.push((it.age - seconds_ago).max(0.0)));
        set("ups", &|it| it.up.push(it.kind.seconds));
        set("looks", &|it| Vec3::from(it.kind.colour).push(it.kind.size));
        set("motions", &|&LiveBurst { kind, .. }| {
            Vector4::new(kind.radius, kind.outward, kind.upward, kind.gravity)
        });
    }
}
