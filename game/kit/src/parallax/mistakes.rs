//! What can be wrong with a layer, and how to fix it.

use super::{
    card::Card,
    dome::MIN_DISTANCE,
    flat::MAX_SPRITES,
    layer::{ParallaxLayer, ParallaxMode},
};
use crate::problem::Problems;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};

/// A mistake in a layer's set-up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mistake {
    NoSprites,
    NoScale,
    NoCamera,
    NotACamera,
    CharactersCamera,
    CameraAlreadyLinked,
    CameraInsideLayer,
    SkyOnRoot,
    TooManyRepeats,
    NotRepeated(Handle<Node>),
    NoDirection(Handle<Node>),
}

impl Mistake {
    /// The mistakes that show in the layer's own node, fields and children.
    pub fn in_layer(graph: &Graph, layer: &Node, settings: &ParallaxLayer) -> Vec<Self> {
        let mut found = Vec::new();
        let children = || layer.children().iter().map(|&child| (child, &graph[child]));
        let is_sky = *settings.mode == ParallaxMode::Sky;

        if children().all(|(_, node)| Card::of(node).is_none()) {
            return vec![Self::NoSprites];
        }
        if layer.local_transform().scale().product() == 0.0 {
            found.push(Self::NoScale);
        }
        if is_sky && layer.parent().is_none() {
            found.push(Self::SkyOnRoot);
        }
        let named = graph.try_get_node(*settings.camera);
        if settings.camera.is_some() && !named.is_ok_and(|node| node.cast::<Camera>().is_some()) {
            found.push(Self::NotACamera);
        }
        found.extend(children().filter_map(|(child, node)| match Card::of(node) {
            None if !is_sky && *settings.looping => Some(Self::NotRepeated(child)),
            Some(card) if is_sky && card.centre.norm() < MIN_DISTANCE => {
                Some(Self::NoDirection(child))
            }
            _ => None,
        }));
        found
    }

    pub fn report(self, graph: &Graph, layer: Handle<Node>, problems: &mut Problems) {
        let too_many =
            format!("its ParallaxLayer needs over {MAX_SPRITES} sprites to fill the view");
        let (node, fault, fix) = match self {
            Self::NoSprites => (
                layer,
                "its ParallaxLayer has no sprites",
                "add a Sprite or a Rectangle as a child",
            ),
            Self::NoScale => (
                layer,
                "its ParallaxLayer has a scale of 0",
                "give the node a scale other than 0 on every axis",
            ),
            Self::NoCamera => (
                layer,
                "its ParallaxLayer has no camera to loop for or to carry",
                "add a Camera to the scene and enable it",
            ),
            Self::NotACamera => (
                layer,
                "its ParallaxLayer's Camera is missing or is not a camera",
                "assign a Camera node, or unassign the field to use the scene's first",
            ),
            Self::CharactersCamera => (
                layer,
                "its ParallaxLayer is linked to a character's camera, which it will not move",
                "turn Linked To Camera off, or assign a free camera",
            ),
            Self::CameraAlreadyLinked => (
                layer,
                "its ParallaxLayer is linked to a camera that already travels with another layer",
                "turn Linked To Camera off on one of them",
            ),
            Self::CameraInsideLayer => (
                layer,
                "its ParallaxLayer moves its own camera as if it were a sprite",
                "move the camera out from under this node, and use Linked To Camera",
            ),
            Self::SkyOnRoot => (
                layer,
                "a ParallaxLayer in sky mode cannot be on the scene's root",
                "move the script and its sprites to a child node",
            ),
            Self::TooManyRepeats => {
                (layer, too_many.as_str(), "make the sprites larger, or the camera's Z Far shorter")
            }
            Self::NotRepeated(child) => (
                child,
                "its parent's ParallaxLayer loops only sprites, so this will scroll away",
                "make it a Sprite or a Rectangle, or move it to a layer that does not loop",
            ),
            Self::NoDirection(child) => (
                child,
                "it is at the very middle of its sky layer, so it lies in no direction",
                "move it away from its parent, toward where it should be seen",
            ),
        };
        problems.report(graph, node, fault, fix);
    }
}
