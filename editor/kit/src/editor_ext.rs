//! Short ways to the parts of the editor that every tool needs.

use fyrox::{
    gui::{UserInterface, message::UiMessage},
    scene::{Scene, graph::Graph},
};
use fyroxed_base::{
    Editor,
    scene::{GameScene, container::EditorSceneEntry},
};

/// The options are `None` unless a game scene is open.
pub trait EditorExt {
    /// The editor's own widgets.
    fn ui(&self) -> &UserInterface;
    /// The open scene's path, selection and interaction modes.
    fn entry(&self) -> &EditorSceneEntry;
    /// The open scene's camera and root, and its graph.
    fn scene(&self) -> Option<(&GameScene, &Graph)>;
    /// Like [`Self::scene`]. Changes made through it cannot be undone.
    fn scene_mut(&mut self) -> Option<(&mut GameScene, &mut Graph)>;
    /// The open scene as it would be saved, with the same handles.
    fn copy_scene(&mut self) -> Option<Scene>;
    /// Whether a message is addressed to the widget that shows the scene.
    fn is_for_scene_view(&self, message: &UiMessage) -> bool;
    /// Keeps the editor from acting on a message that a plugin has dealt with.
    fn swallow(&self, message: &mut UiMessage);
}

impl EditorExt for Editor {
    fn ui(&self) -> &UserInterface {
        self.engine.user_interfaces.first()
    }

    fn entry(&self) -> &EditorSceneEntry {
        self.scenes.current_scene_entry_ref()
    }

    fn scene(&self) -> Option<(&GameScene, &Graph)> {
        let open: &GameScene = self.entry().controller.downcast_ref()?;
        Some((open, &self.engine.scenes[open.scene].graph))
    }

    fn scene_mut(&mut self) -> Option<(&mut GameScene, &mut Graph)> {
        let open: &mut GameScene = self.scenes.current_scene_controller_mut().downcast_mut()?;
        let graph = &mut self.engine.scenes[open.scene].graph;
        Some((open, graph))
    }

    fn copy_scene(&mut self) -> Option<Scene> {
        let open: &GameScene = self.scenes.current_scene_controller_ref().downcast_ref()?;
        Some(open.make_purified_scene(&mut self.engine))
    }

    fn is_for_scene_view(&self, message: &UiMessage) -> bool {
        message.destination() == self.scene_viewer.frame()
    }

    fn swallow(&self, message: &mut UiMessage) {
        message.destination = self.ui().root();
        message.set_handled(true);
    }
}
