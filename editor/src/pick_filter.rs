//! Lets clicks through the planets' atmospheres. Each is a shell round all that stands on its
//! planet, and the editor picks the nearest triangle, even a transparent one.

use fyrox::scene::{
    collider::BitMask,
    mesh::{Mesh, RenderPath},
};
use planetwalk_game::planet::Planet;
use planetwalk_kit_editor::{Swap, prelude::*};

/// The editor handles a message straight after its plugins, so the shells are hidden only that
/// long.
#[derive(Default)]
pub struct PickFilter {
    hidden: Option<Swap>,
}

impl PickFilter {
    fn hide(&mut self, graph: &mut Graph) {
        let is_atmosphere = |node: &Node| {
            node.cast::<Mesh>().is_some_and(|mesh| mesh.render_path() == RenderPath::Forward)
                && graph[node.parent()].has_script::<Planet>()
        };
        let shells = graph.pair_iter().filter(|(_, node)| is_atmosphere(node));
        let swap = Swap::values(shells.map(|(shell, _)| (shell, BitMask::none())), |node, mask| {
            std::mem::swap(node.render_mask.get_value_mut_silent(), mask);
        });
        self.hidden.insert(swap).apply(graph);
    }

    fn show(&mut self, editor: &mut Editor) -> Option<()> {
        self.hidden.take()?.apply(editor.scene_mut()?.1);
        Some(())
    }
}

impl EditorPlugin for PickFilter {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.show(editor);
        if let Some(WidgetMessage::MouseUp { .. }) = message.data()
            && editor.is_for_scene_view(message)
            && let Some((_, graph)) = editor.scene_mut()
        {
            self.hide(graph);
        }
    }

    fn on_message(&mut self, _: &Message, editor: &mut Editor) {
        self.show(editor);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.show(editor);
    }
}
