//! The scripts that a designer attaches. They hold settings only: the plugin does the work.

mod character_jumper;
mod crumble;
mod gravity_body;
mod gravity_field;
mod handling;
mod keep_rotation;
mod launch_pad;
mod moving_platform;
mod one_way_platform;
mod orbit;
mod path_platform;
mod powered;
mod rigidbody_walker;
mod spin;
mod surface;
mod switch;
mod tether_anchor;

pub use self::{
    character_jumper::{CharacterJumper, Steering},
    crumble::Crumble,
    gravity_body::GravityBody,
    gravity_field::{FieldShape, GravityField},
    handling::{Driver, Handling},
    keep_rotation::KeepRotation,
    launch_pad::LaunchPad,
    moving_platform::MovingPlatform,
    one_way_platform::OneWayPlatform,
    orbit::Orbit,
    path_platform::{PathEnd, PathPlatform},
    powered::{PowerEffect, PowerRule, Powered},
    rigidbody_walker::RigidbodyWalker,
    spin::Spin,
    surface::Surface,
    switch::{Switch, SwitchMode, SwitchShape},
    tether_anchor::TetherAnchor,
};

use fyrox::scene::{
    node::Node,
    rigidbody::{RigidBody, RigidBodyType},
};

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
        && (is_platform(node) || node.has_script::<Spin>() || node.has_script::<Orbit>())
}

/// Whether the node has a script whose track has a far end.
pub(crate) fn is_platform(node: &Node) -> bool {
    node.has_script::<MovingPlatform>() || node.has_script::<PathPlatform>()
}

/// Whether a script may take the node away.
pub(crate) fn is_removable(node: &Node) -> bool {
    let is_exist = |powered: &Powered| *powered.effect == PowerEffect::Exist;
    node.has_scripts_assigned()
        && (node.has_script::<Crumble>() || node.try_get_script().is_some_and(is_exist))
}

/// Whether the node is a dynamic body or a character.
pub(crate) fn is_moved_by_forces(node: &Node) -> bool {
    let body = node.cast::<RigidBody>();
    body.is_some_and(|body| body.body_type() == RigidBodyType::Dynamic || is_character(node))
}
