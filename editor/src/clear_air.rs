//! Lets clicks through the planets' atmospheres. Each is a shell round all that stands on its planet,
//! and the editor picks the nearest triangle, however clear it is.

use crate::edits::Swap;
use fyrox::{
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{message::UiMessage, widget::WidgetMessage},
    scene::{
        collider::BitMask,
        graph::Graph,
        mesh::{Mesh, RenderPath},
        node::Node,
    },
};
use fyroxed_base::{Editor, message::Message, plugin::EditorPlugin, scene::GameScene};
use planetwalk_game::planet::Planet;
use std::mem;

/// The editor handles a message straight after its plugins, so the air is hidden only for that long.
#[derive(Default)]
pub struct ClearAir {
    hidden: Option<Swap<BitMask>>,
}

impl ClearAir {
    fn hide(&mut self, graph: &mut Graph) {
        let is_air = |node: &Node| {
            node.cast::<Mesh>().is_some_and(|mesh| mesh.render_path() == RenderPath::Forward)
                && graph[node.parent()].has_script::<Planet>()
        };
        let shells = graph.pair_iter().filter(|(_, node)| is_air(node));
        let values = shells.map(|(shell, _)| (shell, BitMask::none())).collect();
        let trade = |node: &mut Node, mask: &mut BitMask| {
            mem::swap(node.render_mask.get_value_mut_silent(), mask);
        };
        self.hidden.insert(Swap { values, trade }).apply(graph);
    }

    fn show(&mut self, editor: &mut Editor) -> Option<()> {
        self.hidden.take()?.apply(graph(editor)?);
        Some(())
    }
}

fn graph(editor: &mut Editor) -> Option<&mut Graph> {
    let level = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>()?;
    Some(&mut editor.engine.scenes[level.scene].graph)
}

impl EditorPlugin for ClearAir {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.show(editor);
        if let Some(WidgetMessage::MouseUp { .. }) = message.data()
            && message.destination() == editor.scene_viewer.frame()
            && let Some(graph) = graph(editor)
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
