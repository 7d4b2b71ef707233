//! The editor plugin, which calls the subsystems in order.

use crate::{
    analysis_worker::AnalysisWorker,
    commands::selection_change,
    connect::{self, Connect},
    debug_draw::DebugDraw,
    drag_handles::DragHandles,
    fixes, gizmo,
    holds::HeldSwitches,
    host::{Host, PanelTool},
    jump_preview::JumpPreview,
    labels::Labels,
    panel::{Panel, Request, Source},
    prelude::*,
    script_gizmos::DRAG_HANDLES,
    time_preview::TimePreview,
    view::View,
};
use fyrox::core::Uuid;
use planetwalk_kit::Forecast;

/// The switches that the Level panel holds, now and from now on.
pub fn held_switches(editor: &Editor) -> HeldSwitches {
    let plugin = editor.plugins.try_get::<LevelPanelPlugin>();
    plugin.map(|it| it.panel.holds.held.clone()).unwrap_or_default()
}

/// The Level panel, and all that it draws over the scene.
pub struct LevelPanelPlugin {
    host: Box<dyn Host>,
    tools: Vec<Box<dyn PanelTool>>,
    panel: Panel,
    labels: Labels,
    handles: DragHandles,
    scene: SceneState,
}

/// What starts afresh when another scene is opened.
#[derive(Default)]
struct SceneState {
    id: Uuid,
    worker: AnalysisWorker,
    jump: JumpPreview,
    time: TimePreview,
    connect: Connect,
    /// The analysis's forecast as it was before any switch was held in it.
    unheld: Option<Forecast>,
}

impl LevelPanelPlugin {
    pub fn new(editor: &mut Editor, host: Box<dyn Host>) -> Self {
        let (frame, ui) = (editor.scene_viewer.frame(), editor.engine.user_interfaces.first_mut());
        let labels = Labels::over(frame, ui);
        let handles = DragHandles::new(DRAG_HANDLES, labels.canvas(), ui);
        let tools = host.panel_tools(&mut ui.build_ctx());
        let panel = Panel::new(ui, tools.iter().flat_map(|tool| tool.rows()).collect());
        Self { host, tools, panel, labels, handles, scene: SceneState::default() }
    }

    fn follow_open_scene(&mut self, editor: &mut Editor) {
        let id = editor.entry().id;
        if id != self.scene.id {
            self.scene = SceneState { id, ..SceneState::default() };
            self.scene.worker.request();
            self.host.reset();
            self.tools.iter_mut().for_each(|tool| tool.reset());
            self.panel.reset(editor.engine.user_interfaces.first_mut());
        }
    }

    fn poll_analysis(&mut self, editor: &mut Editor) {
        let SceneState { worker, time, unheld, .. } = &mut self.scene;
        if let Some(analysis) = worker.poll(editor, &*self.host) {
            time.find_nodes(editor);
            let sources = editor.scene().map(|(_, graph)| Source::all(graph)).unwrap_or_default();
            let ui = editor.engine.user_interfaces.first_mut();
            self.panel.problems.show(ui, &analysis.problems);
            self.panel.holds.show(ui, sources);
            *unheld = None;
            self.apply_holds();
        }
        self.panel.summary.set(editor.ui(), self.scene.worker.summary());
    }

    fn apply_holds(&mut self) {
        let SceneState { worker, jump, time, unheld, .. } = &mut self.scene;
        let (Some(analysis), held) = (worker.latest(), &self.panel.holds.held) else { return };
        if let Some(forecast) = unheld.take() {
            analysis.forecast = forecast;
        }
        if !held.is_empty() {
            *unheld = Some(analysis.forecast.clone());
            held.apply(&mut analysis.forecast);
        }
        jump.invalidate();
        time.invalidate();
    }

    /// Call this first in each callback. The editor has by then handled the last message.
    fn end_pick(&mut self, editor: &mut Editor) {
        let SceneState { worker, time, connect, .. } = &mut self.scene;
        connect.take_click(editor, &*self.host, worker.latest().map(|it| &*it));
        time.end_pick(editor);
    }

    /// Runs after the editor has cleared the scene's lines, and just before it draws the frame.
    fn draw(&mut self, editor: &mut Editor) {
        let SceneState { worker, jump, time, connect, .. } = &mut self.scene;
        let (view, scene) = (View::of(editor), editor.scene().map(|(open, _)| open.scene));
        let ui = editor.engine.user_interfaces.first_mut();
        let (Some(scene), Some(view), Some(analysis)) = (scene, view, worker.latest()) else {
            self.handles.hide(ui);
            return self.labels.show(ui, Vec::new());
        };
        let scene = &mut editor.engine.scenes[scene];
        let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
        let selection = selection.map_or(&[][..], |it| it.nodes());
        let (graph, options) = (&mut scene.graph, self.panel.options());

        match self.panel.shown_time() {
            Some(seconds) => time.show(graph, &mut analysis.forecast, &*self.host, seconds),
            None => time.invalidate(),
        }
        let mut draw = DebugDraw::new(&mut scene.drawing_context.lines, &view);
        gizmo::draw_nearest(
            &mut draw,
            graph,
            &analysis.gizmos,
            selection,
            options.all_gizmos,
            time.gone(),
        );
        connect.draw(&mut draw, graph, &*self.host);
        if let Some(held) = self.panel.holds.caption() {
            draw.begin_bold(Color::WHITE).caption(held);
        }
        // A knob would take a click that is meant for the thing behind it.
        self.handles.draw(&mut draw, ui, graph, if connect.is_on() { &[] } else { selection });
        if options.jump_preview {
            jump.draw(&mut draw, analysis, options.seconds);
        }
        self.tools.iter_mut().for_each(|tool| tool.draw(&mut draw, &mut analysis.forecast));
        self.labels.show(ui, draw.into_labels());
    }

    fn perform(&self, request: Request, editor: &mut Editor) -> Option<()> {
        let sender = editor.message_sender.clone();
        let (_, graph) = editor.scene_mut()?;
        match request {
            Request::Select(node) if graph.is_valid_handle(node) => {
                sender.send_command(selection_change(vec![node]));
                sender.send(Message::FocusObject(node));
            }
            // A second click, before the list has caught up, must not add a second collider.
            Request::Fix(node, fix) if !self.scene.worker.is_busy() => {
                sender.send_command(fixes::command(graph, &*self.host, node, fix)?);
            }
            _ => {}
        }
        Some(())
    }
}

impl EditorPlugin for LevelPanelPlugin {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        connect::add_mode(editor);
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        self.end_pick(editor);
        if let Message::SelectionChanged { .. } = message {
            self.panel.holds.follow_selection(editor);
        }
        let is_edit = match message {
            Message::DoCommand(command) => command.is_significant(),
            Message::UndoCurrentSceneCommand | Message::RedoCurrentSceneCommand => {
                self.scene.connect.on_undo_or_redo();
                true
            }
            _ => false,
        };
        if is_edit {
            self.tools.iter_mut().for_each(|tool| tool.on_edit());
        }
        // Saving a scene reloads the prefabs that have changed.
        if is_edit || matches!(message, Message::SaveScene { .. } | Message::ForceSync) {
            self.scene.worker.request();
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.end_pick(editor);
        self.scene.connect.on_ui_message(message, editor);
        if self.panel.holds.on_ui_message(message, editor.ui()) {
            self.apply_holds();
        }
        self.tools.iter_mut().for_each(|tool| tool.on_ui_message(message, editor));
        self.handles.on_ui_message(message, editor);
        if self.panel.options().jump_preview {
            self.scene.jump.on_ui_message(message, editor);
        }
        if let Some(request) = self.panel.on_ui_message(message, editor.ui()) {
            self.perform(request, editor);
        }
        let SceneState { worker, time, .. } = &mut self.scene;
        if let Some((seconds, analysis)) = self.panel.shown_time().zip(worker.latest())
            && time.begin_pick(message, editor, &*self.host)
            && let Some((_, graph)) = editor.scene_mut()
        {
            time.show(graph, &mut analysis.forecast, &*self.host, seconds);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.end_pick(editor);
        self.panel.dock(editor);
        self.follow_open_scene(editor);
        self.poll_analysis(editor);
        self.scene.connect.update(editor);
        self.tools.iter_mut().for_each(|tool| tool.update(editor));
        self.draw(editor);
    }

    /// An idle editor stops updating, and would not notice that background work had ended.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.scene.worker.is_busy() || self.tools.iter().any(|tool| tool.is_busy())
    }

    /// Dropping the tools ends their background work.
    fn on_exit(&mut self, _: &mut Editor) {
        self.scene = SceneState::default();
        self.tools.clear();
    }
}
