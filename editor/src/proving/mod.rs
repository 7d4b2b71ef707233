//! Proving a level without playing it: its mistakes, gizmos, jumps, any moment of it, and its route.

mod chart;
mod commands;
mod field;
mod findings;
mod fixes;
mod gizmos;
mod handles;
mod jump;
mod labels;
mod panel;
mod pen;
mod preview;
mod route;
mod search;
mod time;
mod tracks;
mod view;
mod watch;

pub use jump::{Gait, Jump};

use self::{
    handles::Handles,
    labels::Labels,
    panel::{Panel, Request},
    pen::Pen,
    preview::Preview,
    route::Route,
    view::View,
    watch::Watch,
};
use fyrox::{
    core::{Uuid, algebra::Vector3},
    engine::ApplicationLoopController,
    gui::message::UiMessage,
};
use fyroxed_base::{
    Editor,
    message::Message,
    plugin::EditorPlugin,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};

type Vec3 = Vector3<f32>;

/// The Level panel, and all that it draws over the scene.
pub struct Prover {
    panel: Panel,
    labels: Labels,
    handles: Handles,
    /// Of the scene that is open. Another scene starts afresh.
    level: Level,
}

#[derive(Default)]
struct Level {
    id: Uuid,
    watch: Watch,
    preview: Preview,
    route: Route,
}

impl Prover {
    pub fn new(editor: &mut Editor) -> Self {
        let (frame, ui) = (editor.scene_viewer.frame(), editor.engine.user_interfaces.first_mut());
        let labels = Labels::over(frame, ui);
        let handles = Handles::on(labels.canvas(), ui);
        Self { panel: Panel::new(ui), labels, handles, level: Level::default() }
    }

    fn follow_scene(&mut self, editor: &mut Editor) {
        let id = editor.scenes.current_scene_entry_ref().id;
        if id != self.level.id {
            self.level = Level { id, ..Level::default() };
            self.panel.reset(editor.engine.user_interfaces.first_mut());
        }
    }

    /// Runs after the editor has cleared the scene's lines, and just before it draws the frame.
    fn draw(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let (view, Level { watch, preview, route, .. }) = (View::of(editor), &mut self.level);
        let ui = editor.engine.user_interfaces.first_mut();
        let (Some(game_scene), Some(view), Some(chart)) =
            (entry.controller.downcast_ref::<GameScene>(), view, watch.chart())
        else {
            self.handles.hide(ui);
            return self.labels.show(ui, Vec::new());
        };
        let scene = &mut editor.engine.scenes[game_scene.scene];
        let selection = entry.selection.as_graph().map_or(&[][..], |it| it.nodes());
        let options = self.panel.options();

        // Even at 0 s a mover with a phase is not where it is saved, and jumps start from the real place.
        if options.seconds > 0.0 || options.previews_jump {
            time::show(&mut scene.graph, chart, options.seconds);
        }
        let mut pen = Pen::new(&mut scene.drawing_context.lines, &view);
        gizmos::draw(&mut pen, &scene.graph, chart, selection, options.shows_all_gizmos);
        self.handles.place(&mut pen, ui, &scene.graph, selection);
        if options.previews_jump {
            preview.draw(&mut pen, &mut chart.survey, options.seconds);
        }
        route.draw(&mut pen, &mut chart.survey.forecast);
        self.labels.show(ui, pen.into_labels());
    }
}

impl EditorPlugin for Prover {
    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        let is_edit = match message {
            Message::DoCommand(command) => command.is_significant(),
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => true,
            _ => false,
        };
        if is_edit {
            self.level.route.outdate();
        }
        // Saving a scene reloads the prefabs that have changed.
        if is_edit || matches!(message, Message::SaveScene { .. } | Message::ForceSync) {
            self.level.watch.outdate();
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.handles.handle(message, editor);
        if self.panel.options().previews_jump {
            self.level.preview.handle(message, editor);
        }
        match self.panel.handle(message, editor.engine.user_interfaces.first()) {
            Some(Request::Select(node)) => {
                if view::graph(editor).is_some_and(|graph| gizmos::node(graph, node).is_some()) {
                    let selection = Selection::new(GraphSelection::single_or_empty(node));
                    editor.message_sender.do_command(ChangeSelectionCommand::new(selection));
                    editor.message_sender.send(Message::FocusObject(node));
                }
            }
            // A second click, before the list has caught up, must not add a second collider.
            Some(Request::Fix(node, fix)) if self.level.watch.is_current() => {
                if let Some(command) = view::graph(editor).and_then(|it| fixes::of(it, node, fix)) {
                    editor.message_sender.send_command(command);
                }
            }
            Some(Request::ToggleSearch) => self.level.route.toggle_search(editor),
            Some(Request::ClearRoute) => self.level.route = Route::default(),
            Some(Request::Fix(..)) | None => {}
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.panel.dock(editor);
        self.follow_scene(editor);
        let Level { watch, preview, route, .. } = &mut self.level;
        let is_news = watch.update(editor);
        route.update();
        let ui = editor.engine.user_interfaces.first_mut();
        if is_news {
            preview.outdate();
            self.panel.list(ui, watch.findings());
        }
        self.panel.tell(ui, watch.summary(), route.status(), route.is_searching());
        self.draw(editor);
    }

    /// An idle editor stops updating, and would not notice that background work had ended.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.level.watch.is_busy() || self.level.route.is_searching()
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.level = Level::default();
    }
}
