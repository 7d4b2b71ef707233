//! The soft ring on the ground under an airborne player, whose feet are out of view.

use fyrox::{
    asset::untyped::ResourceKind,
    core::{
        Uuid,
        algebra::{Matrix4, UnitQuaternion, Vector3},
        pool::Handle,
    },
    graph::SceneGraph,
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder, RenderPath,
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        },
        node::Node,
    },
};
use planetwalk_kit::{Character, Hit};
use std::sync::LazyLock;

/// Ground further below than this, in metres, is not marked.
const REACH: f32 = 80.0;

/// Metres across when near. It grows with height, to stay in sight from the top of a long jump.
const WIDTH: f32 = 1.4;
const GROWTH_PER_METRE: f32 = 0.06;

/// It fades in between these heights, in metres, so that a bump does not make it flash.
const FADE: [f32; 2] = [0.15, 0.8];

// Shared by all runs, so that a restart compiles nothing.
static SHADER: LazyLock<ShaderResource> = LazyLock::new(|| {
    let source = include_str!("ring.shader");
    ShaderResource::from_str(Uuid::new_v4(), source, ResourceKind::Embedded)
        .expect("the marker's shader is part of the program")
});

/// The ring's node in one scene.
#[derive(Debug)]
pub struct GroundMarker {
    node: Handle<Node>,
    material: MaterialResource,
}

impl GroundMarker {
    pub(crate) fn add_to(graph: &mut Graph) -> Self {
        let material = MaterialResource::new_embedded(Material::from_shader(SHADER.clone()));
        let quad = SurfaceResource::new_embedded(SurfaceData::make_quad(&Matrix4::identity()));
        let surface = SurfaceBuilder::new(quad).with_material(material.clone());
        let base = BaseBuilder::new()
            .with_name("Ground marker")
            .with_visibility(false)
            .with_cast_shadows(false);
        let mesh = MeshBuilder::new(base)
            .with_surfaces(vec![surface.build()])
            .with_render_path(RenderPath::Forward)
            .build(graph);
        Self { node: mesh.to_base(), material }
    }

    /// Puts the ring under where the player was this long ago, or hides it.
    /// Call before each frame.
    pub fn follow(&self, graph: &mut Graph, player: Handle<Node>, seconds_ago: f32) {
        let spot = Character::of(graph, player).and_then(|player| Spot::under(player, seconds_ago));
        let Ok(node) = graph.try_get_node_mut(self.node) else {
            return;
        };
        node.set_visibility(spot.is_some());
        if let Some(Spot { point, normal, height }) = spot {
            // The quad has two faces, so it needs no turn to lie against the opposite normal.
            let lie_flat = UnitQuaternion::rotation_between(&Vector3::z(), &normal);
            node.local_transform_mut()
                .set_position(point)
                .set_rotation(lie_flat.unwrap_or_default())
                .set_scale(Vector3::repeat(WIDTH + GROWTH_PER_METRE * height));
            let opacity = (height - FADE[0]) / (FADE[1] - FADE[0]);
            (self.material.data_ref()).set_property("opacity", opacity.clamp(0.0, 1.0));
        }
        graph.update_hierarchical_data_for_descendants(self.node);
    }
}

/// The ground under an airborne player.
struct Spot {
    point: Vector3<f32>,
    normal: Vector3<f32>,
    height: f32,
}

impl Spot {
    fn under(player: Character, seconds_ago: f32) -> Option<Self> {
        if player.is_grounded() {
            return None;
        }
        let Hit { point, normal, .. } = player.ground_below(REACH)?;
        let level = |v: Vector3<f32>, up: Vector3<f32>| v - up * v.dot(&up);
        let glide = level(level(player.velocity(), player.up()), normal);
        Some(Self {
            point: point - glide * seconds_ago,
            normal,
            height: (player.feet() - point).norm(),
        })
    }
}
