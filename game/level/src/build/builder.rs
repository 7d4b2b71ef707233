//! Adds the things that levels are made of to a scene, each as an instance of its prefab.

use super::{CreatureKind, Landmark, Mechanism};
use crate::{
    mesh::{Vec3, tilt_to},
    rules::Hint,
    tasks,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::{Isometry3, UnitQuaternion},
        color::Color,
        pool::Handle,
    },
    resource::model::{Model, ModelResourceExtension},
    scene::{EnvironmentLightingSource, Scene, node::Node},
};
use planetwalk_kit::{MovingPlatform, Orbit};
use planetwalk_motion::math::PortableMath;
use std::path::PathBuf;

/// The edge of the block prefab, in metres.
const BLOCK_SIZE: f32 = 8.0;
/// The speed of an orbiting platform, in m/s.
const ORBIT_SPEED: f32 = 2.5;
const AMBIENT: Color = Color::opaque(58, 62, 112);
/// What shows where a level has no sky.
const BACKGROUND: Color = Color::opaque(8, 6, 30);

/// A position and a rotation.
pub type Pose = Isometry3<f32>;

/// The pose of something that stands at a point, and faces as nearly toward `facing` as it can.
pub fn upright(at: Vec3, up: Vec3, facing: Vec3) -> Pose {
    let tilt = tilt_to(up);
    let ahead = tilt.inverse() * facing;
    let turn = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), ahead.x.portable_atan2(ahead.z));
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
    /// In one direction, for ever.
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
///
/// On a planet that moves, link what is added to the planet.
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
        self.add("planet", centre.into())
    }

    /// The player as a `RigidbodyWalker`, with its feet at the pose.
    pub fn walker(&mut self, feet: Pose) -> Built {
        self.add("walker", feet)
    }

    /// The player as a `RigidbodyWalker` that can slide and tether, with its feet at the pose.
    pub fn runner(&mut self, feet: Pose) -> Built {
        self.add("runner", feet)
    }

    /// A `TetherAnchor`: three crossed cyan rings, 1.5 m wide, which are not solid.
    pub fn tether_anchor(&mut self, centre: Pose) -> Built {
        self.add("tether_anchor", centre)
    }

    /// The player as a `CharacterJumper` that steers by mouse, with its feet at the pose.
    pub fn jumper(&mut self, feet: Pose) -> Built {
        self.add("jumper", feet)
    }

    /// A dynamic crate, 1.1 m wide, that feels gravity fields.
    pub fn wooden_crate(&mut self, centre: Pose) -> Built {
        self.add("crate", centre)
    }

    /// A block of turf-topped rock of this full size, with the middle of its top at the pose.
    pub fn block(&mut self, top: Pose, size: Vec3) -> Built {
        let block = self.add("block", top)?;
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
        let node = self.add("moving_platform", top)?;
        if let Some(platform) = self.scene.graph[node].try_get_script_mut::<MovingPlatform>() {
            platform.velocity.set_value_and_mark_modified(velocity);
            platform.ping_pong.set_value_and_mark_modified(travel != Travel::Continuous);
            if let Travel::BackAndForth(distance) = travel {
                platform.distance.set_value_and_mark_modified(distance);
            }
        }
        Ok(node)
    }

    /// A 3.4 m deck that shows its track through two waypoints, which are its children.
    pub fn path_platform(&mut self, top: Pose) -> Built {
        self.add("platforms/path", top)
    }

    /// A 3.4 m deck that turns on the spot.
    pub fn turntable(&mut self, top: Pose) -> Built {
        self.add("platforms/turntable", top)
    }

    /// A 3.4 m deck that circles a node which is `distance` metres away, setting off along the
    /// pose's +Z.
    pub fn orbiting_platform(&mut self, top: Pose, around: Handle<Node>, distance: f32) -> Built {
        let node = self.add("platforms/orbiting", top)?;
        if let Some(orbit) = self.scene.graph[node].try_get_script_mut::<Orbit>() {
            let rate = (ORBIT_SPEED / distance.max(ORBIT_SPEED)).to_degrees();
            orbit.around.set_value_and_mark_modified(around);
            orbit.degrees_per_second.set_value_and_mark_modified(top.rotation * Vec3::x() * rate);
        }
        Ok(node)
    }

    /// A pad that throws a character along the pose's +Y.
    pub fn launch_pad(&mut self, foot: Pose) -> Built {
        self.add("launch_pad", foot)
    }

    /// A [`Road`](super::Road) that leads 20 m along the pose's +Z, over a hump.
    pub fn road(&mut self, start: Pose) -> Built {
        self.add("road", start)
    }

    /// An animal that notices the player, or the lamplighter.
    pub fn creature(&mut self, kind: CreatureKind, foot: Pose) -> Built {
        self.add(&format!("creatures/{}", <&str>::from(kind)), foot)
    }

    /// A 3.2 m one-way lattice.
    pub fn ledge(&mut self, top: Pose) -> Built {
        self.add("ledge", top)
    }

    /// A warm sun. The facet shader adds a cool fill from the opposite side.
    pub fn sun(&mut self, toward_sun: Vec3) -> Built {
        self.add("sun", Pose::from_parts(Vec3::zeros().into(), tilt_to(toward_sun)))
    }

    /// A piece of scenery.
    pub fn landmark(&mut self, landmark: Landmark, foot: Pose) -> Built {
        self.add(&format!("landmarks/{}", <&str>::from(landmark)), foot)
    }

    /// A switch, a thing to power or a piece of special ground. To link two, add the switch's node
    /// to the `by` of the other's [`Powered`](planetwalk_kit::Powered).
    pub fn mechanism(&mut self, mechanism: Mechanism, pose: Pose) -> Built {
        self.add(mechanism.into(), pose)
    }

    /// A [`Spawn`](crate::rules::Spawn) on a small dais, with the player's feet at the pose.
    pub fn spawn(&mut self, feet: Pose) -> Built {
        self.add("spawn", feet)
    }

    /// A [`Beacon`](crate::rules::Beacon): a blue gem that hovers over a dais at the pose.
    pub fn beacon(&mut self, foot: Pose) -> Built {
        self.add("beacon", foot)
    }

    /// A [`Goal`](crate::rules::Goal): a green ring, open along Z, over a dais at the pose.
    pub fn goal(&mut self, foot: Pose) -> Built {
        self.add("goal", foot)
    }

    /// [`Stardust`](crate::rules::Stardust): a gold star, 1 m wide.
    pub fn stardust(&mut self, centre: Pose) -> Built {
        self.add("stardust", centre)
    }

    /// A [`Hazard`](crate::rules::Hazard): a red burr, 2 m wide. Its volume grows with its scale.
    pub fn hazard(&mut self, centre: Pose) -> Built {
        self.add("hazard", centre)
    }

    /// A [`Hint`], which cannot be seen, and shows this text to a player within 4 m.
    pub fn hint(&mut self, centre: Pose, text: &str) -> Built {
        let node = self.add("hint", centre)?;
        if let Some(hint) = self.scene.graph[node].try_get_script_mut::<Hint>() {
            hint.text.set_value_and_mark_modified(text.to_owned());
        }
        Ok(node)
    }

    fn add(&mut self, prefab: &str, pose: Pose) -> Built {
        let path = PathBuf::from(format!("data/prefabs/{prefab}.rgs"));
        let model = tasks::wait(self.resources.request::<Model>(&path))
            .map_err(|error| BuildError { path, reason: error.to_string() })?;
        let node = model.instantiate(self.scene);
        self.scene.graph[node].set_position(pose.translation.vector);
        self.scene.graph[node].set_rotation(pose.rotation);
        Ok(node)
    }
}
