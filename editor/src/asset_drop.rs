//! What is dragged from the Asset Browser into the scene: a model stands on the ground, and a
//! picture goes into the sky.

use crate::{
    add,
    ground::{GroundPoint, GroundProbe},
    notice, placement, sky,
    tool::{Aim, ToolContext, ToolResult},
};
use fyrox::{
    core::{futures::executor::block_on, make_relative_path},
    resource::texture::Texture,
};
use fyroxed_base::asset::item::AssetItem;
use planetwalk_kit_editor::prelude::*;

#[derive(Default)]
pub struct AssetDrop {
    /// The model that is being dragged, and the ground without it.
    dragged: Option<(Handle<Node>, GroundProbe)>,
}

impl AssetDrop {
    /// The editor puts the model on the nearest triangle, even of an atmosphere, and leaves it
    /// turned as it is. A planet or a sky, or a model with no ground near, is left there.
    fn stand_dragged_model(&mut self, editor: &mut Editor) -> Option<GroundPoint> {
        let preview = editor.scene().and_then(|(open, _)| open.preview_instance.as_ref());
        let model = preview.map(|preview| preview.instance);
        self.dragged.take_if(|(known, _)| Some(*known) != model);
        let (model, aim) = (model?, Aim::pointer(editor));
        let ctx = ToolContext::of(editor, aim).ok()?;
        if !placement::can_stand(&ctx.scene.graph, model) {
            return None;
        }
        let (_, probe) = self.dragged.get_or_insert_with(|| (model, ctx.probe_ground(&[model])));
        let ground = probe
            .hit(&ctx.ray)
            .or_else(|| probe.below(ctx.scene.graph[model].global_position()))?;
        let facing = ctx.camera_pose().rotation;
        placement::stand(&mut ctx.scene.graph, model, ground, 0.0, facing);
        Some(ground)
    }

    fn drop_model(&mut self, editor: &mut Editor) -> Option<ToolResult> {
        let ground = self.stand_dragged_model(editor)?;
        let (model, probe) = self.dragged.take()?;
        editor.scene_mut()?.0.preview_instance = None;
        let aim = Aim::pointer(editor);
        Some(
            ToolContext::of(editor, aim)
                .map(|mut ctx| add::commit_model(&mut ctx, model, &probe, ground)),
        )
    }
}

fn drop_picture(editor: &mut Editor, item: Handle<UiNode>) -> Option<ToolResult> {
    let path =
        make_relative_path(&editor.ui().try_get_of_type::<AssetItem>(item).ok()?.path).ok()?;
    let texture = block_on(editor.engine.resource_manager.try_request::<Texture>(path)?).ok()?;
    let aim = Aim::pointer(editor);
    sky::drop_texture(&mut ToolContext::of(editor, aim).ok()?, texture)
}

impl EditorPlugin for AssetDrop {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(&WidgetMessage::Drop(item)) = message.data()
            && editor.is_for_scene_view(message)
            && let Some(outcome) = self.drop_model(editor).or_else(|| drop_picture(editor, item))
        {
            editor.swallow(message);
            if let Err(error) = outcome {
                notice::show(editor, error);
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.stand_dragged_model(editor);
    }
}
