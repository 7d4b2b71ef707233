//! The interaction mode of Connect. It only records what the pointer does, and keeps the other
//! modes from taking the clicks.

use crate::prelude::*;
use fyrox::{
    core::{TypeUuidProvider, Uuid, uuid},
    engine::Engine,
    gui::button::Button,
};
use fyroxed_base::{
    camera::{PickMethod, PickingOptions},
    interaction::{InteractionMode, make_interaction_mode_button},
    scene::{GameScene, Selection, controller::SceneController},
    settings::Settings,
};

/// A click in the scene's view.
pub struct Click {
    /// The nearest mesh under the pointer, and the point on it.
    pub mesh: Option<(Handle<Node>, Vec3)>,
}

#[derive(Default)]
pub struct ConnectMode {
    pub click: Option<Click>,
}

impl TypeUuidProvider for ConnectMode {
    fn type_uuid() -> Uuid {
        uuid!("b6d0f3a2-57c1-4e89-a4d3-91e8c27f5b60")
    }
}

impl InteractionMode for ConnectMode {
    fn on_left_mouse_button_down(
        &mut self,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: Vector2<f32>,
        _: &Settings,
    ) {
    }

    fn on_left_mouse_button_up(
        &mut self,
        _: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        pointer: Vector2<f32>,
        _: Vector2<f32>,
        settings: &Settings,
    ) {
        let Some(open) = controller.downcast_mut::<GameScene>() else { return };
        let options = PickingOptions {
            cursor_pos: pointer,
            editor_only: false,
            // The editor would otherwise give a prefab's root for all that is under it, such as a
            // planet for the switch that stands on it.
            filter: Some(&mut |_, node| node.is_mesh()),
            ignore_back_faces: settings.selection.ignore_back_faces,
            use_picking_loop: false,
            method: PickMethod::PRECISE_HULL_RAY_TEST,
            settings: &settings.selection,
        };
        let hit = open.camera_controller.pick(&engine.scenes[open.scene].graph, options);
        self.click = Some(Click { mesh: hit.map(|hit| (hit.node, hit.position)) });
    }

    fn on_mouse_move(
        &mut self,
        _: Vector2<f32>,
        _: Vector2<f32>,
        _: &Selection,
        _: &mut dyn SceneController,
        _: &mut Engine,
        _: Vector2<f32>,
        _: &Settings,
    ) {
    }

    fn make_button(&mut self, build: &mut BuildContext, selected: bool) -> Handle<Button> {
        let tooltip = "Connect - Shortcut: [8]\n\nClick a switch, and then what it is to power. \
                       Do so again to disconnect them.";
        make_interaction_mode_button(build, include_bytes!("icon.png"), tooltip, selected)
    }

    fn uuid(&self) -> Uuid {
        Self::type_uuid()
    }
}
