//! The plugin that runs the kit's scripts.

mod registration;

pub use self::registration::register_scripts;

use crate::{cursor::Cursor, input::Keyboard, kit_scene::KitScene, simulation::Simulation};
use fyrox::{
    core::{algebra::Vector2, reflect::prelude::*, visitor::prelude::*},
    engine::GraphicsContext,
    event::{DeviceEvent, Event, WindowEvent},
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    keyboard::{KeyCode, PhysicalKey},
    plugin::{Plugin, PluginContext, PluginRegistrationContext, error::GameResult},
    scene::Scene,
};
use std::sync::Arc;

/// Registers the kit's scripts and runs them in every enabled scene.
///
/// Add it after your own plugin, to the executor and to the editor. It then runs after your
/// `Plugin::update` and before every script's `on_update`.
///
/// The default one gives the keyboard and the mouse to the player's characters: W, A, S, D or the
/// arrows walk, Space jumps, Q or the left Ctrl drops, Shift sprints, C slides and E tethers.
/// While the mouse steers one it captures the cursor, which Esc frees and a click takes again.
#[derive(Debug, Default, Clone, Visit, Reflect)]
#[reflect(hide_all)]
pub struct KitPlugin {
    #[visit(skip)]
    ignores_input: bool,
    #[visit(skip)]
    keyboard: Keyboard,
    #[visit(skip)]
    cursor: Cursor,
    /// The player has freed the cursor, or left the window, and has not clicked since.
    #[visit(skip)]
    is_dismissed: bool,
}

impl KitPlugin {
    /// A plugin that reads no keys and leaves the cursor alone, for a game that drives its
    /// characters through [`CharacterMut`](crate::CharacterMut).
    pub fn without_input() -> Self {
        Self { ignores_input: true, ..Self::default() }
    }

    fn on_window_event(&mut self, event: &WindowEvent) {
        match event {
            // Ignoring repeats keeps a key that was released by Esc from coming back by itself.
            WindowEvent::KeyboardInput { event, .. } if !event.repeat => match event.physical_key {
                PhysicalKey::Code(KeyCode::Escape) if event.state.is_pressed() => {
                    self.release_input()
                }
                PhysicalKey::Code(code) => self.keyboard.set(code, event.state.is_pressed()),
                PhysicalKey::Unidentified(_) => {}
            },
            WindowEvent::Focused(false) if self.cursor.is_captured() => self.release_input(),
            WindowEvent::Focused(false) => self.keyboard.release_all(),
            WindowEvent::MouseInput { state, .. } if state.is_pressed() => {
                self.is_dismissed = false
            }
            _ => {}
        }
    }

    fn release_input(&mut self) {
        self.is_dismissed = true;
        self.keyboard.release_all();
    }

    fn update_cursor(&mut self, context: &PluginContext) {
        if let GraphicsContext::Initialized(graphics) = &*context.graphics_context {
            let scenes = context.scenes.iter().filter(|scene| *scene.enabled);
            let mut kits = scenes.filter_map(|scene| KitScene::of(&scene.graph));
            let is_needed = kits.any(|kit| kit.simulation.characters.is_any_steered_by_mouse());
            self.cursor.update(&graphics.window, is_needed && !self.is_dismissed);
        }
    }
}

impl Plugin for KitPlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        register_scripts(context.serialization_context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        registration::register_property_editors(&editors);
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        match event {
            _ if self.ignores_input => {}
            Event::WindowEvent { event, .. } => {
                self.on_window_event(event);
                self.update_cursor(&context);
            }
            Event::DeviceEvent { event: DeviceEvent::MouseMotion { delta }, .. }
                if self.cursor.is_captured() =>
            {
                let scenes = context.scenes.iter_mut().filter(|scene| *scene.enabled);
                let counts =
                    [delta.0, delta.1].map(|it| it as f32 * self.cursor.counts_per_report());
                for kit in scenes.filter_map(|scene| KitScene::of_mut(&mut scene.graph)) {
                    let Simulation { characters, shared, .. } = &mut kit.simulation;
                    for (character, state) in characters.iter_mut().zip(&shared.state.characters) {
                        character.look_by_mouse(state, counts, &kit.view_settings);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let (keys, dt) = (self.keyboard.sample(), context.dt);
        for scene in context.scenes.iter_mut().filter(|scene| *scene.enabled && dt > 0.0) {
            let frame_size = frame_size(context.graphics_context, scene);
            KitScene::running(&mut scene.graph, |kit, graph| {
                if !self.ignores_input {
                    for character in kit.simulation.characters.iter_mut() {
                        character.offer(keys);
                    }
                }
                kit.tick(graph, dt, frame_size);
            });
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        for scene in context.scenes.iter_mut().filter(|scene| *scene.enabled) {
            let frame_size = frame_size(context.graphics_context, scene);
            crate::prepare_frame(&mut scene.graph, *context.lag / context.dt, frame_size);
        }
        Ok(())
    }
}

/// The size that the engine draws a scene at.
fn frame_size(graphics: &GraphicsContext, scene: &Scene) -> Vector2<f32> {
    let target = scene.rendering_options.render_target.as_ref();
    let target =
        target.and_then(|texture| texture.data_ref().as_loaded_ref()?.kind().rectangle_size());
    let window = match graphics {
        GraphicsContext::Initialized(graphics) => <[u32; 2]>::from(graphics.window.inner_size()),
        GraphicsContext::Uninitialized(_) => [1, 1],
    };
    target.unwrap_or(window.into()).map(|pixels| pixels.max(1) as f32)
}
