//! Turns a sky's cards into triangles on the far plane.
//!
//! The engine's own way with sprites will not do for a sky. It sorts them by depth along the view,
//! so layers change places as the camera turns; it draws each by itself; and for every depth at
//! which one has ever been drawn it keeps a buffer for good.

use super::{card::Card, layer::ParallaxMode, sky::SkyGradient};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        algebra::{Matrix3, Matrix4, Vector2, Vector3, Vector4},
        math::{Matrix4Ext, TriangleDefinition},
        parking_lot::{Mutex, MutexGuard},
        pool::Handle,
        uuid::Uuid,
        value_as_u8_slice,
    },
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    renderer::{
        bundle::{RenderDataBundleStorageTrait, SurfaceInstanceData},
        observer::ObserverPosition,
    },
    resource::texture::TextureResource,
    scene::{
        camera::PerspectiveProjection,
        mesh::{
            RenderPath,
            buffer::{
                BytesStorage, TriangleBuffer, VertexAttributeDataType, VertexAttributeDescriptor,
                VertexAttributeUsage, VertexBuffer,
            },
            surface::{SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};
use std::sync::LazyLock;

static GRADIENT_SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader(include_str!("gradient.shader")));
static PANORAMA_SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader(include_str!("panorama.shader")));
static CARD_SHADER: LazyLock<ShaderResource> =
    LazyLock::new(|| shader(include_str!("card.shader")));

/// The share of a camera's range over which a flat layer fades out, so that it has no cut edge.
const FAR_FADE: f32 = 0.3;

fn shader(source: &str) -> ShaderResource {
    ShaderResource::from_str(Uuid::new_v4(), source, ResourceKind::Embedded)
        .expect("the sky's shaders are compiled in, and a test parses them")
}

/// Distances that round alike are drawn in the order of the scene tree.
pub(super) fn centimetres(metres: f32) -> u32 {
    (metres * 100.0).round() as u32
}

/// Clip x, y and w; texture u and v, and opacity before clamping; colour.
type Vertex = [f32; 10];

/// One draw call's buffers, used again every frame.
#[derive(Debug)]
struct Batch {
    material: MaterialResource,
    surface: SurfaceResource,
    /// The renderer draws lower numbers first, and starts its own in the middle of the range.
    order: u64,
}

impl Batch {
    fn new(shader: &ShaderResource) -> Self {
        let layout = [
            (VertexAttributeUsage::Position, 3, 0),
            (VertexAttributeUsage::TexCoord0, 3, 1),
            (VertexAttributeUsage::Color, 4, 2),
        ]
        .map(|(usage, size, shader_location)| VertexAttributeDescriptor {
            usage,
            data_type: VertexAttributeDataType::F32,
            size,
            divisor: 0,
            shader_location,
            normalized: false,
        });
        let vertices = VertexBuffer::new_with_layout(&layout, 0, BytesStorage::with_capacity(256))
            .expect("the layout has no duplicates");
        let data = SurfaceData::new(vertices, TriangleBuffer::default());
        Self {
            material: MaterialResource::new_embedded(Material::from_shader(shader.clone())),
            surface: SurfaceResource::new_embedded(data),
            order: 0,
        }
    }

    fn clear(&self) {
        let mut data = self.surface.data_ref();
        data.vertex_buffer.modify().clear();
        data.geometry_buffer.modify().clear();
    }

    /// One quad over the whole view. Each corner has its ray, turned from the view's axes.
    fn fill_view(&self, lens: &Matrix4<f32>, turn: &Matrix3<f32>, up: Vector3<f32>) {
        self.clear();
        self.push_quad(&[(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, y)| {
            let ray = turn * Vector3::new(x / lens[(0, 0)], y / lens[(1, 1)], -1.0);
            [x, y, 1.0, ray.x, ray.y, ray.z, up.x, up.y, up.z, 1.0]
        }));
    }

    fn push_quad(&self, corners: &[Vertex; 4]) {
        let mut data = self.surface.data_ref();
        let first = data.vertex_buffer.vertex_count();
        let triangles = [[0, 1, 2], [0, 2, 3]].map(TriangleDefinition);
        (data.geometry_buffer.modify()).push_triangles_with_offset(first, &triangles);
        let mut vertices = data.vertex_buffer.modify();
        for corner in corners {
            (vertices.push_vertex_raw(value_as_u8_slice(corner)))
                .expect("a vertex fits the layout");
        }
    }
}

#[derive(Debug, Default)]
struct Batches {
    gradient: Option<Batch>,
    panorama: Option<Batch>,
    cards: Vec<Batch>,
}

/// The buffers of one sky. A clone starts empty, so that two skies never share any.
#[derive(Debug, Default)]
pub(super) struct Canvas(Mutex<Batches>);

impl Clone for Canvas {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Canvas {
    pub fn begin(&self, sky: Handle<Node>, observer: &ObserverPosition) -> Painter<'_> {
        let lens = observer.projection_matrix;
        // An orthographic camera looks one way only, so its sky is seen through an ordinary lens.
        let wide_lens = if lens[(3, 3)] == 0.0 {
            lens
        } else {
            let frame_size = Vector2::new(lens[(1, 1)], lens[(0, 0)]).abs();
            PerspectiveProjection::default().matrix(frame_size)
        };
        Painter {
            batches: self.0.lock(),
            sky,
            camera: observer.translation,
            to_view: observer.view_matrix.basis(),
            lens,
            wide_lens,
            range: observer.z_far,
            background: None,
            used: 0,
            texture: None,
            layer_order: 0,
        }
    }
}

#[derive(Clone, Copy)]
enum Background {
    Gradient,
    Panorama,
}

/// Paints one sky for one camera.
pub(super) struct Painter<'a> {
    batches: MutexGuard<'a, Batches>,
    sky: Handle<Node>,
    camera: Vector3<f32>,
    to_view: Matrix3<f32>,
    lens: Matrix4<f32>,
    wide_lens: Matrix4<f32>,
    range: f32,
    background: Option<Background>,
    /// How many of the card batches this camera has filled.
    used: usize,
    /// The texture of the batch that is being filled, if one is.
    texture: Option<Option<TextureResource>>,
    layer_order: u64,
}

impl Painter<'_> {
    /// Where the camera is in the world.
    pub fn camera(&self) -> Vector3<f32> {
        self.camera
    }

    /// Fills the view. `axes` are the sky's own.
    pub fn gradient(&mut self, gradient: &SkyGradient, axes: &Matrix3<f32>) {
        let batch = (self.batches.gradient).get_or_insert_with(|| Batch::new(&GRADIENT_SHADER));
        let mut material = batch.material.data_ref();
        material.set_property("zenith", gradient.zenith.as_frgb());
        material.set_property("high", gradient.high.as_frgb());
        material.set_property("horizon", gradient.horizon.as_frgb());
        material.set_property("low", gradient.low.as_frgb());
        material.set_property("nadir", gradient.nadir.as_frgb());

        let up = (self.to_view * axes.column(1)).normalize();
        batch.fill_view(&self.wide_lens, &Matrix3::identity(), up);
        self.background = Some(Background::Gradient);
    }

    /// Fills the view. `axes` are the sky's own.
    pub fn panorama(&mut self, picture: &TextureResource, axes: &Matrix3<f32>) {
        let batch = (self.batches.panorama).get_or_insert_with(|| Batch::new(&PANORAMA_SHADER));
        batch.material.data_ref().bind("panorama", picture.clone());
        let to_sky = (self.to_view * axes).try_inverse().unwrap_or_default();
        batch.fill_view(&self.wide_lens, &to_sky, Vector3::y());
        self.background = Some(Background::Panorama);
    }

    /// The cards that follow are drawn in turn, over those of any sky's layers that are further
    /// away.
    pub fn start_layer(&mut self, distance: f32) {
        self.layer_order = (u64::from(u32::MAX - centimetres(distance)) + 1) << 30;
        self.texture = None;
    }

    /// Draws a card that is given in the world's axes, relative to the camera.
    pub fn card(&mut self, card: &Card, mode: ParallaxMode) {
        let colour = card.colour.as_frgba();
        let corners = card.corners().map(|(corner, uv)| {
            let seen = self.to_view * corner;
            let (lens, opacity) = match mode {
                ParallaxMode::Flat => (&self.lens, (1.0 + seen.z / self.range) / FAR_FADE),
                ParallaxMode::Sky => (&self.wide_lens, 1.0),
            };
            let clip = lens * seen.push(1.0);
            (clip, seen.z, [uv.x, uv.y, opacity])
        });
        let outside = |side: fn(&Vector4<f32>) -> f32| corners.iter().all(|c| side(&c.0) > c.0.w);
        let behind = corners.iter().all(|corner| corner.1 > 0.0);
        if behind || outside(|c| c.x) || outside(|c| -c.x) || outside(|c| c.y) || outside(|c| -c.y)
        {
            return;
        }
        let texture = card.texture();
        // It would be a white sheet.
        if texture.as_ref().is_some_and(|texture| texture.is_failed_to_load()) {
            return;
        }
        let [r, g, b, a] = colour.into();
        self.batch_for(texture).push_quad(
            &corners
                .map(|(clip, _, [u, v, fade])| [clip.x, clip.y, clip.w, u, v, fade, r, g, b, a]),
        );
    }

    /// Neighbours in the drawing order that share a texture share a draw call.
    fn batch_for(&mut self, texture: Option<TextureResource>) -> &Batch {
        let cards = &mut self.batches.cards;
        if self.texture.as_ref() != Some(&texture) {
            if self.used == cards.len() {
                cards.push(Batch::new(&CARD_SHADER));
            }
            let batch = &mut cards[self.used];
            batch.clear();
            (batch.material.data_ref()).bind("diffuseTexture", texture.clone());
            let tie_break = (u64::from(self.sky.index()) << 14) + self.used as u64;
            batch.order = self.layer_order + tie_break % (1 << 30);
            self.texture = Some(texture);
            self.used += 1;
        }
        &cards[self.used - 1]
    }

    /// Hands the work to the renderer.
    pub fn finish(self, storage: &mut dyn RenderDataBundleStorageTrait) {
        let background = self.background.and_then(|background| match background {
            Background::Gradient => self.batches.gradient.as_ref(),
            Background::Panorama => self.batches.panorama.as_ref(),
        });
        for batch in background.into_iter().chain(&self.batches.cards[..self.used]) {
            let instance = SurfaceInstanceData { node_handle: self.sky, ..Default::default() };
            let (surface, material) = (&batch.surface, &batch.material);
            storage.push(surface, material, RenderPath::Forward, batch.order, instance);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shaders_parse() {
        assert!(GRADIENT_SHADER.is_ok() && PANORAMA_SHADER.is_ok() && CARD_SHADER.is_ok());
    }
}
