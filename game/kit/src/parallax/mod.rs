//! Parallax backdrops and skies.
//!
//! [`ParallaxLayer`] is the script and `Layers` runs it. `flat` and `sphere` move a layer's nodes
//! in each mode, by the pure geometry of `tiling` and `dome`. The [`Sky`] node draws layers, by way
//! of `canvas`, from nothing but the scene as it stands, so it needs no running game.

mod aim;
mod canvas;
mod card;
mod dome;
mod drift;
mod flat;
mod layer;
mod layers;
mod mistakes;
mod piece;
mod sky;
mod sphere;
mod tiling;
mod viewer;

pub use aim::{LayerRay, SpriteHit};
pub use layer::{ParallaxLayer, ParallaxMode};
pub(crate) use layers::Layers;
pub use sky::{Sky, SkyGradient};

use fyrox::{
    core::TypeUuidProvider, engine::SerializationContext,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
};

/// Makes the [`Sky`] node known to the scene loader. A second call does nothing.
pub(crate) fn register_nodes(context: &SerializationContext) {
    let nodes = &context.node_constructors;
    if !nodes.map().contains_key(&Sky::type_uuid()) {
        nodes.add::<Sky>();
    }
}

pub(crate) fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<ParallaxMode, _>();
    editors.register_inheritable_inspectable::<SkyGradient>();
    editors.register_inheritable_option::<SkyGradient>();
}
