//! Knobs in the scene's view that drag a length of the selected node, in any interaction mode.

use crate::{
    commands::{Swap, undo_step},
    debug_draw::{DebugDraw, OUTLINE},
    prelude::*,
    view::View,
};
use fyrox::{
    core::variable::InheritableVariable,
    gui::{
        Thickness,
        border::BorderBuilder,
        brush::Brush,
        message::{CursorIcon, KeyCode, MouseButton},
    },
};
use fyroxed_base::command::Command;
use std::mem;

/// A knob's width in pixels.
const KNOB: f32 = 16.0;
/// Dragged lengths are whole numbers of tenths of a metre, from one tenth up to the longest.
const STEPS_A_METRE: f32 = 10.0;
const LONGEST: f32 = 10_000.0;

/// Describes a script's length that can be dragged.
pub struct DragHandle {
    pub name: &'static str,
    pub colour: Color,
    pub length: fn(&mut Node) -> Option<&mut InheritableVariable<f32>>,
    pub ruler: fn(&Graph, &Node, &View) -> Option<Ruler>,
}

/// The line in the world along which a length is measured.
#[derive(Clone, Copy)]
pub struct Ruler {
    pub origin: Vec3,
    /// How far one metre of the length moves the knob.
    pub step: Vec3,
    pub length: f32,
}

impl Ruler {
    /// The ruler's end, or its furthest point in view, so that the knob can always be reached.
    fn visible_end(&self, view: &View) -> Option<Vec3> {
        let shares = std::iter::successors(Some(1.0), |share| Some(share * 0.97)).take(256);
        let mut points = shares.map(|share| self.origin + self.step * (self.length * share));
        points.find(|&at| view.project(at).is_some())
    }

    /// The length at the point that is nearest to a ray, unless the ray runs along the ruler.
    fn read(&self, (from, direction): (Vec3, Vec3)) -> Option<f32> {
        let across = self.step - direction * direction.dot(&self.step);
        let length = (from - self.origin).dot(&across) / across.norm_squared();
        let steps = (length * STEPS_A_METRE).round().clamp(1.0, LONGEST * STEPS_A_METRE);
        (across.norm() > 0.02).then_some(steps / STEPS_A_METRE)
    }
}

/// A knob is a widget, so that nothing in the scene hides it or takes its clicks.
struct Knob {
    handle: &'static DragHandle,
    widget: Handle<UiNode>,
    target: Option<(Handle<Node>, Ruler)>,
    shown_at: Option<Vector2<f32>>,
}

impl Knob {
    fn show(&mut self, ui: &UserInterface, at: Option<Vector2<f32>>) {
        if mem::replace(&mut self.shown_at, at) != at {
            ui.send(self.widget, WidgetMessage::Visibility(at.is_some()));
            let corner = at.unwrap_or_default().add_scalar(-KNOB / 2.0).map(f32::round);
            ui.send(self.widget, WidgetMessage::DesiredPosition(corner));
        }
    }

    fn length<'a>(&self, editor: &'a mut Editor) -> Option<&'a mut InheritableVariable<f32>> {
        let (_, graph) = editor.scene_mut()?;
        (self.handle.length)(graph.try_get_node_mut(self.target?.0).ok()?)
    }
}

struct Drag {
    knob: usize,
    /// From the pointer to the knob's centre in the view.
    offset: Vector2<f32>,
    before: InheritableVariable<f32>,
}

pub struct DragHandles {
    knobs: Vec<Knob>,
    drag: Option<Drag>,
}

impl DragHandles {
    pub fn new(all: &'static [DragHandle], canvas: Handle<UiNode>, ui: &mut UserInterface) -> Self {
        let knob = |handle: &'static DragHandle| {
            let widget = WidgetBuilder::new()
                .with_name(&format!("{} knob", handle.name))
                .with_visibility(false)
                .with_width(KNOB)
                .with_height(KNOB)
                .with_cursor(Some(CursorIcon::Grab))
                .with_background(Brush::Solid(handle.colour).into())
                .with_foreground(Brush::Solid(OUTLINE).into());
            let widget = BorderBuilder::new(widget)
                .with_stroke_thickness(Thickness::uniform(2.0).into())
                .with_corner_radius((KNOB / 2.0).into())
                .build(&mut ui.build_ctx());
            ui.send(widget, WidgetMessage::LinkWith(canvas));
            Knob { handle, widget: widget.to_base(), target: None, shown_at: None }
        };
        Self { knobs: all.iter().map(knob).collect(), drag: None }
    }

    pub fn hide(&mut self, ui: &UserInterface) {
        self.knobs.iter_mut().for_each(|knob| knob.show(ui, None));
    }

    /// Shows the knobs of a single selected node, or else of its parent.
    pub fn draw(
        &mut self,
        draw: &mut DebugDraw,
        ui: &UserInterface,
        graph: &Graph,
        selection: &[Handle<Node>],
    ) {
        let node = |handle| graph.try_get_node(handle).ok();
        let selected = <[_; 1]>::try_from(selection).ok().and_then(|[only]| node(only));
        let candidates = [selected, selected.and_then(|it| node(it.parent()))];
        for knob in &mut self.knobs {
            let DragHandle { name, colour, ruler, .. } = *knob.handle;
            if self.drag.is_none() {
                knob.target = (candidates.into_iter().flatten())
                    .filter_map(|node| Some((node.handle(), ruler(graph, node, draw.view)?)))
                    .find(|(_, ruler)| ruler.step.norm().is_normal());
            }
            let end = knob.target.and_then(|(_, ruler)| ruler.visible_end(draw.view));
            knob.show(ui, end.and_then(|end| draw.view.project(end)));
            if let Some(((_, ruler), end)) = knob.target.zip(end) {
                draw.begin_bold(colour).line(ruler.origin, end);
                draw.label(end, format!("{name} {:.1} m", ruler.length));
            }
        }
    }

    pub fn on_ui_message(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<()> {
        match *message.data::<WidgetMessage>()? {
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } if self.drag.is_none() => {
                let index = self.knobs.iter().position(|it| it.widget == message.destination())?;
                let knob = &self.knobs[index];
                let before = knob.length(editor)?.clone();
                let offset = knob.shown_at? - View::of(editor)?.locate(pos);
                self.drag = Some(Drag { knob: index, offset, before });
                editor.engine.user_interfaces.first_mut().capture_mouse(knob.widget);
            }
            WidgetMessage::MouseMove { pos, .. } => {
                let drag = self.drag.as_ref()?;
                let knob = &mut self.knobs[drag.knob];
                let (_, ruler) = knob.target.as_mut()?;
                let view = View::of(editor)?;
                let length = ruler.read(view.ray(view.locate(pos) + drag.offset)?)?;
                ruler.length = length;
                knob.length(editor)?.set_value_and_mark_modified(length);
            }
            WidgetMessage::MouseUp { button: MouseButton::Left, .. } => {
                let command = self.end_drag(editor)?;
                editor.message_sender.send_command(command);
            }
            WidgetMessage::KeyDown(KeyCode::Escape) => _ = self.end_drag(editor),
            _ => {}
        }
        Some(())
    }

    /// Puts the length back as it was. If the drag had changed it, returns the command for that.
    fn end_drag(&mut self, editor: &mut Editor) -> Option<Command> {
        let Drag { knob, before, .. } = self.drag.take()?;
        editor.engine.user_interfaces.first_mut().release_mouse_capture();
        let Knob { handle, target, .. } = self.knobs[knob];
        let length = self.knobs[knob].length(editor)?;
        let after = mem::replace(length, before);
        let is_changed = *after != **length;
        let swap = Swap::values([(target?.0, after)], |node, other| {
            if let Some(length) = (handle.length)(node) {
                mem::swap(length, other);
            }
        });
        is_changed.then(|| undo_step(handle.name, [Command::new(swap)]))
    }
}
