//! Connect: a mode in which two clicks link a switch to what it powers.

mod ends;
mod link;
mod mode;

use self::{
    ends::{End, Finder},
    mode::{Click, ConnectMode},
};
use crate::{analysis::Analysis, debug_draw::DebugDraw, host::Host, nodes, prelude::*, view::View};
use fyrox::{core::TypeUuidProvider, gui::message::KeyCode};
use fyroxed_base::interaction::move_mode::MoveInteractionMode;
use planetwalk_kit::{CharacterJumper, RigidbodyWalker};

const COLOUR: Color = Color::opaque(255, 255, 255);
/// From a marker's centre to its points, in pixels.
const MARKER: f32 = 9.0;

/// Puts the open scene in Connect mode.
pub fn start_connecting(editor: &Editor) {
    editor.message_sender.send(Message::SetInteractionMode(ConnectMode::type_uuid()));
}

/// Gives the open scene the mode, with its button, if it lacks them.
pub fn add_mode(editor: &mut Editor) {
    if editor.scene().is_some()
        && editor.entry().interaction_modes.of_type::<ConnectMode>().is_none()
    {
        editor.scenes.current_scene_entry_mut().interaction_modes.add(ConnectMode::default());
    }
}

fn is_active(editor: &Editor) -> bool {
    editor.entry().current_interaction_mode == Some(ConnectMode::type_uuid())
}

#[derive(Default)]
pub struct Connect {
    /// The root of the level, while the mode is on.
    root: Option<Handle<Node>>,
    source: Option<Handle<Node>>,
    /// In the view.
    pointer: Vector2<f32>,
    /// What the last click did, or why it did nothing.
    outcome: Option<String>,
}

impl Connect {
    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) -> Option<()> {
        match *message.data()? {
            WidgetMessage::MouseMove { pos, .. } | WidgetMessage::MouseUp { pos, .. }
                if is_active(editor) && editor.is_for_scene_view(message) =>
            {
                self.pointer = View::of(editor)?.locate(pos);
            }
            WidgetMessage::KeyDown(KeyCode::Escape) if is_active(editor) => {
                self.outcome = None;
                if self.source.take().is_none() {
                    let mode = MoveInteractionMode::type_uuid();
                    editor.message_sender.send(Message::SetInteractionMode(mode));
                }
            }
            WidgetMessage::KeyDown(KeyCode::Digit8) if !message.handled() => {
                let ui = editor.ui();
                let is_over_scene =
                    editor.scene_viewer.frame_bounds(ui).contains(ui.cursor_position());
                if is_over_scene && ui.keyboard_modifiers().is_none() && editor.scene().is_some() {
                    start_connecting(editor);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Whether the mode was on at the last update.
    pub fn is_on(&self) -> bool {
        self.root.is_some()
    }

    /// The outcome may no longer be true.
    pub fn on_undo_or_redo(&mut self) {
        self.outcome = None;
    }

    /// Acts on a click that the editor has just given to the mode. Call this before the time
    /// slider's pick ends, so that markers are where they were drawn.
    pub fn take_click(
        &mut self,
        editor: &mut Editor,
        host: &dyn Host,
        analysis: Option<&Analysis>,
    ) -> Option<()> {
        let modes = &mut editor.scenes.current_scene_entry_mut().interaction_modes;
        let click = modes.of_type_mut::<ConnectMode>()?.click.take()?;
        let (view, (open, graph)) = (View::of(editor)?, editor.scene()?);
        self.source.take_if(|source| !graph.is_valid_handle(*source));
        let finder = Finder { end: self.wanted(), graph, root: open.scene_content_root, host };
        let found = self.resolve(&finder, &view, &click, analysis);
        self.outcome = match (found, self.source) {
            (Err(reason), _) => Some(reason),
            (Ok(source), None) => {
                self.source = Some(source);
                None
            }
            (Ok(target), Some(source)) => {
                let change = link::toggle(graph, source, target);
                editor.message_sender.send_command(change.command);
                self.source = None;
                Some(change.outcome)
            }
        };
        Some(())
    }

    fn wanted(&self) -> End {
        self.source.map_or(End::Source, |_| End::Target)
    }

    /// The node that a click means, or why it means none.
    fn resolve(
        &self,
        finder: &Finder,
        view: &View,
        click: &Click,
        analysis: Option<&Analysis>,
    ) -> Result<Handle<Node>, String> {
        let graph = finder.graph;
        if let Some(node) = finder.marker_at(view, self.pointer, click.mesh.map(|(_, at)| at)) {
            return Ok(node);
        }
        let (mesh, point) = click.mesh.ok_or("There is nothing there.")?;
        if let Some(node) = finder.scripted_part(mesh, point) {
            return Ok(node);
        }
        let object = finder.object(mesh);
        let (node, name) = (&graph[object], graph[object].name());
        let Some(source) = self.source else { return Err(format!("{name} is not a switch.")) };
        if nodes::parts(graph, object).contains(&source) {
            Err(format!("{name} cannot power itself."))
        } else if node.has_script::<RigidbodyWalker>() || node.has_script::<CharacterJumper>() {
            Err(format!("{name} is a character, and cannot be powered."))
        } else if analysis.is_some_and(|it| it.visible_fields.contains(&object)) {
            // A click that just misses its target must not make the ground vanish.
            Err(format!("To power all of {name}, first give it a Powered in the Inspector."))
        } else {
            Ok(object)
        }
    }

    pub fn update(&mut self, editor: &Editor) {
        match editor.scene().filter(|_| is_active(editor)) {
            Some((open, graph)) => {
                self.root = Some(open.scene_content_root);
                self.source.take_if(|source| !graph.is_valid_handle(*source));
            }
            None => *self = Self::default(),
        }
    }

    pub fn draw(&self, draw: &mut DebugDraw, graph: &Graph, host: &dyn Host) {
        let Some(root) = self.root else { return };
        draw.begin_bold(COLOUR);
        for node in (Finder { end: self.wanted(), graph, root, host }).unseen() {
            draw.marker(graph[node].global_position(), MARKER);
        }
        let prompt = match self.source {
            None => "Connect: click a switch. Escape ends.".to_owned(),
            Some(source) => {
                let from = graph[source].global_position();
                if let Some((eye, direction)) = draw.view.ray(self.pointer) {
                    // Near the eye, so that nothing hides the line.
                    let near = |way: Vec3| eye + way.normalize();
                    draw.line(near(from - eye), near(direction));
                }
                let name = nodes::title(graph, source);
                format!("Connect: click what {name} is to power. Escape cancels.")
            }
        };
        draw.caption(prompt);
        if let Some(outcome) = &self.outcome {
            draw.caption(outcome.clone());
        }
    }
}
