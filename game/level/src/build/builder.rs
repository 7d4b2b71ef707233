//! Adds the things that levels are made of to a scene, each as an instance of its prefab.

use std::path::PathBuf;

use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::{Isometry3, UnitQuaternion},
        color::Color,
        futures::executor::block_on,
        pool::Handle,
    },
    resource::model::{Model, ModelResourceExtension},
    scene::{EnvironmentLightingSource, Scene, node::Node},
};
use planetwalk_kit::MovingPlatform;

use super::{
    Vec3,
    facets::tilt_to,
    prefab::{Landmark, Prefab},
};

/// The edge of the block prefab, in metres.
const BLOCK_SIZE: f32 = 8.0;
/// The light that reaches everywhere.
const AMBIENT: Color = Color::opaque(58, 62, 112);
/// What shows where a level has no sky.
const BACKGROUND: Color = Color::opaque(8, 6, 30);

/// A position and a rotation.
pub type Pose = Isometry3<f32>;

/// The pose of something that stands at a point, and faces as nearly toward `facing` as it can.
pub fn upright(at: Vec3, up: Vec3, facing: Vec3) -> Pose {
    let tilt = tilt_to(up);
    let ahead = tilt.inverse() * facing;
    let turn = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), ahead.x.atan2(ahead.z));
    Pose::from_parts(at.into(), tilt * turn)
}

/// A scene with nothing in it but the game's ambient light. It has no skybox: the engine's own
/// makes a frame eight times as slow without a graphics card.
pub fn empty_level() -> Scene {
    let mut scene = Scene::new();
    scene.set_skybox(None);
    let options = scene.rendering_options.get_value_mut_and_mark_modified();
    options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    options.ambient_lighting_color = AMBIENT;
    options.clear_color = Some(BACKGROUND);
    scene
}

/// How a moving platform travels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Travel {
    /// Out by this many metres on each axis that moves, and back.
    BackAndForth(f32),
    /// On and on.
    Continuous,
}

/// A prefab could not be loaded.
#[derive(Debug, thiserror::Error)]
#[error("cannot load {}: {reason}. Restore the file, with its .meta file", path.display())]
pub struct BuildError {
    path: PathBuf,
    reason: String,
}

/// The root node of what was added.
pub type Built = Result<Handle<Node>, BuildError>;

/// Adds prefab instances under a scene's root. Each call waits for its prefab to load.
pub struct Builder<'a> {
    /// The scene that is added to.
    pub scene: &'a mut Scene,
    /// Where the prefabs come from.
    pub resources: &'a ResourceManager,
}

impl Builder<'_> {
    /// A [`Planet`](crate::planet::Planet) with its gravity field. It is empty until the level is
    /// loaded, or [`generate`](super::generate) is called.
    pub fn planet(&mut self, centre: Vec3) -> Built {
        self.add(Prefab::Planet, centre.into())
    }

    /// The player as a `RigidbodyWalker`, with its feet at the pose.
    pub fn walker(&mut self, feet: Pose) -> Built {
        self.add(Prefab::Walker, feet)
    }

    /// The player as a `CharacterJumper` that steers by mouse, with its feet at the pose.
    pub fn jumper(&mut self, feet: Pose) -> Built {
        self.add(Prefab::Jumper, feet)
    }

    /// A loose crate, 1.1 m wide, that feels gravity fields.
    pub fn wooden_crate(&mut self, centre: Pose) -> Built {
        self.add(Prefab::Crate, centre)
    }

    /// A block of turf-topped rock of this full size, with the middle of its top at the pose.
    pub fn block(&mut self, top: Pose, size: Vec3) -> Built {
        let block = self.add(Prefab::Block, top)?;
        // The engine misplaces a body that is both stretched and upside down. The collider takes
        // its shape from the mesh.
        for part in self.scene.graph[block].children().to_vec() {
            if self.scene.graph[part].is_mesh() {
                self.scene.graph[part].set_scale(size / BLOCK_SIZE);
            }
        }
        Ok(block)
    }

    /// A 3.4 m deck that shows its track. `velocity` is in m/s on the pose's own axes.
    pub fn moving_platform(&mut self, top: Pose, velocity: Vec3, travel: Travel) -> Built {
        let node = self.add(Prefab::MovingPlatform, top)?;
        if let Some(platform) = self.scene.graph[node].try_get_script_mut::<MovingPlatform>() {
            platform.velocity.set_value_and_mark_modified(velocity);
            platform.ping_pong.set_value_and_mark_modified(travel != Travel::Continuous);
            if let Travel::BackAndForth(distance) = travel {
                platform.distance.set_value_and_mark_modified(distance);
            }
        }
        Ok(node)
    }

    /// A 3.2 m one-way lattice.
    pub fn ledge(&mut self, top: Pose) -> Built {
        self.add(Prefab::Ledge, top)
    }

    /// A warm sun. The facet shader adds a cool fill from the opposite side.
    pub fn sun(&mut self, toward_sun: Vec3) -> Built {
        self.add(Prefab::Sun, Pose::from_parts(Vec3::zeros().into(), tilt_to(toward_sun)))
    }

    /// A piece of scenery.
    pub fn landmark(&mut self, landmark: Landmark, foot: Pose) -> Built {
        self.add(Prefab::Landmark(landmark), foot)
    }

    pub(super) fn add(&mut self, prefab: Prefab, pose: Pose) -> Built {
        let path = prefab.path();
        let model = block_on(self.resources.request::<Model>(&path))
            .map_err(|error| BuildError { path, reason: error.to_string() })?;
        let node = model.instantiate(self.scene);
        self.scene.graph[node]
            .local_transform_mut()
            .set_position(pose.translation.vector)
            .set_rotation(pose.rotation);
        Ok(node)
    }
}
