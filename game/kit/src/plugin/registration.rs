//! Makes the settings structs into scripts, and known to the engine.

use super::KitPlugin;
use crate::{ParallaxLayer, Problem, parallax, problem::short_name, refresh, scripts::*};
use fyrox::{
    core::TypeUuidProvider,
    engine::SerializationContext,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};

/// Each script tells the kit when it starts and ends, since it may be added to an existing node.
macro_rules! scripts {
    ($($script:ty),*) => {
        $(impl ScriptTrait for $script {
            fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                on_start(ctx, short_name::<Self>())
            }

            fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
                refresh(&mut ctx.scene.graph, ctx.node_handle);
                Ok(())
            }
        })*

        fn add_simulated_scripts(context: &SerializationContext) {
            $(add::<$script>(context);)*
        }
    };
}

scripts! {
    CharacterJumper, GravityBody, GravityField, KeepRotation, LaunchPad, MovingPlatform,
    OneWayPlatform, Orbit, PathPlatform, RigidbodyWalker, Spin,
    Crumble, Powered, Surface, Switch, TetherAnchor
}

/// The layers notice for themselves when the script is gone.
impl ScriptTrait for ParallaxLayer {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        on_start(ctx, short_name::<Self>())
    }
}

/// Makes the kit's scripts known to the scene loader. [`KitPlugin`] calls this itself; it is for
/// tools that read scenes without running plugins. A second call does nothing.
pub fn register_scripts(context: &SerializationContext) {
    add_simulated_scripts(context);
    add::<ParallaxLayer>(context);
    parallax::register_nodes(context);
}

/// Lets the inspector edit the enums and nested structs in the scripts' fields.
pub(super) fn register_property_editors(editors: &PropertyEditorDefinitionContainer) {
    editors.register_inheritable_enum::<Driver, _>();
    editors.register_inheritable_enum::<FieldShape, _>();
    editors.register_inheritable_enum::<PathEnd, _>();
    editors.register_inheritable_enum::<PowerEffect, _>();
    editors.register_inheritable_enum::<PowerRule, _>();
    editors.register_inheritable_enum::<SwitchMode, _>();
    editors.register_inheritable_enum::<SwitchShape, _>();
    editors.register_inheritable_enum::<Steering, _>();
    editors.register_inheritable_inspectable::<Handling>();
    parallax::register_property_editors(editors);
}

fn add<T: TypeUuidProvider + ScriptTrait + Default>(context: &SerializationContext) {
    if !context.script_constructors.map().contains_key(&T::type_uuid()) {
        context.script_constructors.add::<T>(short_name::<T>());
    }
}

fn on_start(ctx: &mut ScriptContext, script: &str) -> GameResult {
    if ctx.plugins.of_type_ref::<KitPlugin>().is_some() {
        refresh(&mut ctx.scene.graph, ctx.handle);
    } else {
        let what = format!("{script} does nothing without the kit's plugin");
        let fix = "call `executor.add_plugin(KitPlugin::default())`";
        Problem::new(&ctx.scene.graph, ctx.handle, what, fix).log();
    }
    Ok(())
}
