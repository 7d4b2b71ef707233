//! The scripts that a designer attaches. They hold settings only: the plugin does the work.

mod character_jumper;
mod gravity_body;
mod gravity_field;
mod handling;
mod keep_rotation;
mod launch_pad;
mod moving_platform;
mod one_way_platform;
mod orbit;
mod path_platform;
mod rigidbody_walker;
mod spin;

pub use self::{
    character_jumper::{CharacterJumper, Steering},
    gravity_body::GravityBody,
    gravity_field::{FieldShape, GravityField},
    handling::{Driver, Handling},
    keep_rotation::KeepRotation,
    launch_pad::LaunchPad,
    moving_platform::MovingPlatform,
    one_way_platform::OneWayPlatform,
    orbit::Orbit,
    path_platform::{PathEnd, PathPlatform},
    rigidbody_walker::RigidbodyWalker,
    spin::Spin,
};

use fyrox::scene::node::Node;

/// What every script's file needs.
mod prelude {
    pub use fyrox::{
        core::{
            algebra::Vector3, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
            variable::InheritableVariable, visitor::prelude::*,
        },
        scene::node::Node,
    };
    pub use strum_macros::{AsRefStr, EnumString, VariantNames};
}

pub(crate) fn is_character(node: &Node) -> bool {
    node.has_script::<RigidbodyWalker>() || node.has_script::<CharacterJumper>()
}

/// Whether a script moves the node along a track. A character ignores such scripts.
pub(crate) fn is_mover(node: &Node) -> bool {
    node.has_scripts_assigned()
        && !is_character(node)
        && (node.has_script::<MovingPlatform>()
            || node.has_script::<Spin>()
            || node.has_script::<Orbit>()
            || node.has_script::<PathPlatform>())
}
