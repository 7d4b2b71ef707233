//! The editor plugin: it keeps the panel current, and draws over the scene.

use crate::{
    fixes, gizmos,
    handles::Handles,
    host::Host,
    labels::Labels,
    panel::{Panel, Request},
    pen::Pen,
    preview::Preview,
    time::{self, Extent},
    view::{self, View},
    watch::Watch,
};
use fyrox::{
    core::Uuid,
    engine::ApplicationLoopController,
    gui::{
        message::{MouseButton, UiMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    Editor,
    message::Message,
    plugin::EditorPlugin,
    scene::{GameScene, Selection, commands::ChangeSelectionCommand},
    world::selection::GraphSelection,
};

/// The Level panel, and all that it draws over the scene.
pub struct Prover {
    host: Box<dyn Host>,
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
    /// Whether nodes are out of their saved places for the message that is being handled.
    is_shown_for_input: bool,
}

impl Prover {
    pub fn new(editor: &mut Editor, mut host: Box<dyn Host>) -> Self {
        let (frame, ui) = (editor.scene_viewer.frame(), editor.engine.user_interfaces.first_mut());
        let labels = Labels::over(frame, ui);
        let handles = Handles::on(labels.canvas(), ui);
        let rows = host.rows(&mut ui.build_ctx());
        Self { host, panel: Panel::new(ui, rows), labels, handles, level: Level::default() }
    }

    fn follow_scene(&mut self, editor: &mut Editor) {
        let id = editor.scenes.current_scene_entry_ref().id;
        if id != self.level.id {
            self.level = Level { id, ..Level::default() };
            self.host.reset();
            self.panel.reset(editor.engine.user_interfaces.first_mut());
        }
    }

    /// A click must pick what is drawn under it. The editor handles a message straight after its
    /// plugins, so the moment is shown for that long.
    fn show_for_input(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<()> {
        let seconds = self.panel.options().moment()?;
        let extent = match message.data() {
            Some(WidgetMessage::MouseUp { button: MouseButton::Left, .. })
                if message.destination() == editor.scene_viewer.frame() =>
            {
                Extent::All
            }
            _ => self.host.aims_at_sky(message, editor).then_some(Extent::Layers)?,
        };
        time::show(
            view::graph_mut(editor)?,
            self.level.watch.chart()?,
            &*self.host,
            seconds,
            extent,
        );
        self.level.is_shown_for_input = true;
        Some(())
    }

    fn show_as_saved(&mut self, editor: &mut Editor) {
        if std::mem::take(&mut self.level.is_shown_for_input)
            && let Some((graph, chart)) = view::graph_mut(editor).zip(self.level.watch.chart())
        {
            time::put_back(graph, chart);
        }
    }

    /// Runs after the editor has cleared the scene's lines, and just before it draws the frame.
    fn draw(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let (view, Level { watch, preview, .. }) = (View::of(editor), &mut self.level);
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

        if let Some(seconds) = options.moment() {
            time::show(&mut scene.graph, chart, &*self.host, seconds, Extent::All);
        }
        let mut pen = Pen::new(&mut scene.drawing_context.lines, &view);
        gizmos::draw(
            &mut pen,
            &scene.graph,
            chart,
            &*self.host,
            selection,
            options.shows_all_gizmos,
        );
        self.handles.place(&mut pen, ui, &scene.graph, selection);
        if options.previews_jump {
            preview.draw(&mut pen, chart, options.seconds);
        }
        self.host.draw(&mut pen, &mut chart.forecast);
        self.labels.show(ui, pen.into_labels());
    }
}

impl EditorPlugin for Prover {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.show_as_saved(editor);
        let is_edit = match message {
            Message::DoCommand(command) => command.is_significant(),
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => true,
            _ => false,
        };
        if is_edit {
            self.host.outdate();
        }
        // Saving a scene reloads the prefabs that have changed.
        if is_edit || matches!(message, Message::SaveScene { .. } | Message::ForceSync) {
            self.level.watch.outdate();
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.show_as_saved(editor);
        self.host.handle(message, editor);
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
                let command =
                    view::graph(editor).and_then(|it| fixes::of(it, &*self.host, node, fix));
                if let Some(command) = command {
                    editor.message_sender.send_command(command);
                }
            }
            Some(Request::Fix(..)) | None => {}
        }
        self.show_for_input(message, editor);
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.show_as_saved(editor);
        self.panel.dock(editor);
        self.follow_scene(editor);
        let Level { watch, preview, .. } = &mut self.level;
        let is_news = watch.update(editor, &*self.host);
        self.host.update(editor);
        let ui = editor.engine.user_interfaces.first_mut();
        if is_news {
            preview.outdate();
            self.panel.list(ui, watch.findings());
        }
        self.panel.tell(ui, watch.summary());
        self.draw(editor);
    }

    /// An idle editor stops updating, and would not notice that background work had ended.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.level.watch.is_busy() || self.host.is_busy()
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.level = Level::default();
        self.host.reset();
    }
}
