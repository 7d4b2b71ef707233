//! The corner of a facet, as the graphics card is given it.

use super::{Paint, Vec3};
use fyrox::{
    core::algebra::Vector2,
    scene::mesh::buffer::{
        VertexAttributeDataType as Type, VertexAttributeDescriptor as Attribute,
        VertexAttributeUsage as Usage, VertexTrait,
    },
};

/// What data/shaders/facet.shader reads.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    up_and_gloss: [f32; 4],
    colour_and_glow: [u8; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, up: Vec3, paint: Paint) -> Self {
        let colour_and_glow: [f32; 4] = paint.rgb.push(paint.glow).into();
        Self {
            position: position.into(),
            normal: normal.into(),
            up_and_gloss: up.push(paint.gloss).into(),
            colour_and_glow: colour_and_glow.map(|share| (share * 255.0).round() as u8),
        }
    }

    /// Equal for the corners that the triangles of one flat polygon can share.
    pub fn key(&self) -> ([u32; 3], [i8; 3], [u8; 4]) {
        (
            self.position.map(f32::to_bits),
            self.normal.map(|part| (part * 127.0).round() as i8),
            self.colour_and_glow,
        )
    }
}

/// What data/shaders/model.shader reads.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct TexturedVertex(Vertex, [f32; 2]);

impl TexturedVertex {
    pub fn new(position: Vec3, normal: Vec3, up: Vec3, paint: Paint, uv: Vector2<f32>) -> Self {
        Self(Vertex::new(position, normal, up, paint), uv.into())
    }
}

/// A plain vertex lacks the last of these.
static LAYOUT: [Attribute; 5] = [
    attribute(Usage::Position, Type::F32, 3, 0),
    attribute(Usage::Normal, Type::F32, 3, 2),
    // The editor's debug drawing panics on a mesh with no tangent, so "up" goes by that name.
    attribute(Usage::Tangent, Type::F32, 4, 3),
    attribute(Usage::Color, Type::U8, 4, 7),
    attribute(Usage::TexCoord0, Type::F32, 2, 1),
];

const fn attribute(usage: Usage, data_type: Type, size: u8, shader_location: u8) -> Attribute {
    let normalized = matches!(data_type, Type::U8);
    Attribute { usage, data_type, size, divisor: 0, shader_location, normalized }
}

impl VertexTrait for Vertex {
    fn layout() -> &'static [Attribute] {
        &LAYOUT[..4]
    }
}

impl VertexTrait for TexturedVertex {
    fn layout() -> &'static [Attribute] {
        &LAYOUT
    }
}
