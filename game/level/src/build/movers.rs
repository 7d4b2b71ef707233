//! The platforms that follow a path, turn or orbit, and the launch pad.

use fyrox::{core::pool::Handle, scene::node::Node};
use planetwalk_kit::Orbit;

use super::{Builder, Built, Pose, Vec3, prefab::Prefab};

/// The speed of an orbiting platform, in m/s.
const ORBIT_SPEED: f32 = 2.5;

impl Builder<'_> {
    /// A 3.4 m deck that visits two waypoints, which are its children, and comes back.
    pub fn path_platform(&mut self, top: Pose) -> Built {
        self.add(Prefab::PathPlatform, top)
    }

    /// A 3.4 m deck that turns on the spot.
    pub fn turntable(&mut self, top: Pose) -> Built {
        self.add(Prefab::Turntable, top)
    }

    /// A 3.4 m deck that circles a node which is `distance` metres away, setting off along the
    /// pose's +Z.
    pub fn orbiting_platform(&mut self, top: Pose, around: Handle<Node>, distance: f32) -> Built {
        let node = self.add(Prefab::OrbitingPlatform, top)?;
        if let Some(orbit) = self.scene.graph[node].try_get_script_mut::<Orbit>() {
            let rate = (ORBIT_SPEED / distance.max(ORBIT_SPEED)).to_degrees();
            orbit.around.set_value_and_mark_modified(around);
            orbit.degrees_per_second.set_value_and_mark_modified(top.rotation * Vec3::x() * rate);
        }
        Ok(node)
    }

    /// A pad that throws a character along the pose's +Y.
    pub fn launch_pad(&mut self, foot: Pose) -> Built {
        self.add(Prefab::LaunchPad, foot)
    }
}
