//! The scripts that a designer attaches. They hold settings only: the plugin does the work.

/// Makes a settings struct a script that tells the kit when it starts and ends.
macro_rules! kit_script {
    ($script:ty) => {
        impl fyrox::script::ScriptTrait for $script {
            fn on_start(
                &mut self,
                ctx: &mut fyrox::script::ScriptContext,
            ) -> fyrox::plugin::error::GameResult {
                crate::scripts::announce(ctx, crate::problem::short_name::<Self>());
                Ok(())
            }

            fn on_deinit(
                &mut self,
                ctx: &mut fyrox::script::ScriptDeinitContext,
            ) -> fyrox::plugin::error::GameResult {
                crate::refresh(&mut ctx.scene.graph, ctx.node_handle);
                Ok(())
            }
        }
    };
}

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

use crate::{KitPlugin, Problem, problem::short_name};
use fyrox::{
    core::TypeUuidProvider,
    engine::SerializationContext,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    script::{ScriptContext, ScriptTrait},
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

/// Makes the kit's scripts known to the scene loader. [`KitPlugin`] calls this itself; it is for
/// tools that read scenes without running plugins. A second call does nothing.
pub fn register_scripts(context: &SerializationContext) {
    fn add<T: TypeUuidProvider + ScriptTrait + Default>(context: &SerializationContext) {
        if !context.script_constructors.map().contains_key(&T::type_uuid()) {
            context.script_constructors.add::<T>(short_name::<T>());
        }
    }
    add::<CharacterJumper>(context);
    add::<GravityBody>(context);
    add::<GravityField>(context);
    add::<KeepRotation>(context);
    add::<LaunchPad>(context);
    add::<MovingPlatform>(context);
    add::<OneWayPlatform>(context);
    add::<Orbit>(context);
    add::<crate::ParallaxLayer>(context);
    add::<PathPlatform>(context);
    add::<RigidbodyWalker>(context);
    add::<Spin>(context);
    crate::parallax::register_nodes(context);
}

/// Teaches the inspector the enums and nested structs in the scripts' fields.
pub(crate) fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<Driver, _>();
    editors.register_inheritable_enum::<FieldShape, _>();
    editors.register_inheritable_enum::<PathEnd, _>();
    editors.register_inheritable_enum::<Steering, _>();
    editors.register_inheritable_inspectable::<Handling>();
    crate::parallax::register_property_editors(editors);
}

/// Tells the kit of a script that has started, which may have been added to an existing node.
pub(crate) fn announce(ctx: &mut ScriptContext, script: &str) {
    if ctx.plugins.of_type_ref::<KitPlugin>().is_some() {
        crate::refresh(&mut ctx.scene.graph, ctx.handle);
    } else {
        let what = format!("{script} does nothing without the kit's plugin");
        let mend = "call `executor.add_plugin(KitPlugin::default())`";
        Problem::new(&ctx.scene.graph, ctx.handle, what, mend).log();
    }
}
