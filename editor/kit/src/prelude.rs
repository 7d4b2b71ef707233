//! The engine's types that nearly every tool needs.

pub use crate::editor_ext::EditorExt;
pub use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector2},
        color::Color,
        pool::Handle,
    },
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        BuildContext, UiNode, UserInterface,
        message::UiMessage,
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::{Scene, graph::Graph, node::Node},
};
pub use fyroxed_base::{Editor, message::Message, plugin::EditorPlugin};

pub type Vec3 = fyrox::core::algebra::Vector3<f32>;
