//! The knobs that drag a field's range and a platform's travel, in any of the editor's modes.

use crate::{
    Vec3,
    commands::Swap,
    field, gizmos,
    pen::Pen,
    view::{self, View, rigid},
};
use fyrox::{
    core::{
        algebra::{Isometry3, Point3, Vector2},
        color::Color,
        pool::Handle,
        variable::InheritableVariable,
    },
    graph::SceneGraph,
    gui::{
        Thickness, UiNode, UserInterface,
        border::BorderBuilder,
        brush::Brush,
        message::{CursorIcon, KeyCode, MouseButton, UiMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::Editor;
use planetwalk_kit::{GravityField, MovingPlatform};

/// A knob's width in pixels.
const KNOB: f32 = 16.0;
/// Dragged lengths are whole numbers of tenths of a metre, from one tenth up to the longest.
const STEPS_A_METRE: f32 = 10.0;
const LONGEST: f32 = 10_000.0;

/// A length that can be dragged.
#[derive(Clone, Copy, Debug)]
enum Length {
    Range,
    Travel,
}

impl Length {
    fn name(self) -> &'static str {
        match self {
            Self::Range => "Range",
            Self::Travel => "Distance",
        }
    }

    fn colour(self) -> Color {
        match self {
            Self::Range => field::RANGE,
            Self::Travel => gizmos::TRACK,
        }
    }

    fn of(self, node: &mut Node) -> Option<&mut InheritableVariable<f32>> {
        match self {
            Self::Range => Some(&mut node.try_get_script_mut::<GravityField>()?.range),
            Self::Travel => Some(&mut node.try_get_script_mut::<MovingPlatform>()?.distance),
        }
    }

    fn ruler(self, graph: &Graph, handle: Handle<Node>, view: &View) -> Option<Ruler> {
        let node = gizmos::node(graph, handle)?;
        let (frame, (origin, step), value) = match self {
            Self::Range => {
                let (script, frame) =
                    (node.try_get_script::<GravityField>()?, rigid(&node.global_transform()));
                // Toward the middle of the view, where there is most room.
                let is_left = (frame.translation.vector - view.eye).dot(&view.right) <= 0.0;
                let toward = if is_left { view.right } else { -view.right };
                (
                    frame,
                    field::range_axis(script, frame.inverse_transform_vector(&toward))?,
                    *script.range,
                )
            }
            Self::Travel => {
                let script = node.try_get_script::<MovingPlatform>().filter(|it| *it.ping_pong)?;
                // From where it is saved, wherever the time slider shows it.
                let parent = gizmos::node(graph, node.parent())?.global_transform();
                let frame = rigid(&(parent * node.local_transform().matrix()));
                (
                    frame,
                    (Vec3::zeros(), *script.velocity / script.velocity.amax()),
                    *script.distance,
                )
            }
        };
        let (origin, step) = ((frame * Point3::from(origin)).coords, frame * step);
        step.norm().is_normal().then_some(Ruler { node: handle, origin, step, value })
    }
}

/// The line along which a length is measured.
#[derive(Clone, Copy)]
struct Ruler {
    node: Handle<Node>,
    origin: Vec3,
    /// How far one metre of the length moves the knob.
    step: Vec3,
    value: f32,
}

impl Ruler {
    fn at(&self, value: f32) -> Vec3 {
        self.origin + self.step * value
    }

    /// The ruler's end, or the furthest point that is in view, so that it can always be reached.
    fn knob(&self, view: &View) -> Option<Vec3> {
        let shares = std::iter::successors(Some(1.0), |share| Some(share * 0.97)).take(256);
        shares.map(|share| self.at(self.value * share)).find(|&at| view.project(at).is_some())
    }

    /// The value at the point that is nearest to a ray, unless the ray runs along the ruler.
    fn read(&self, (from, direction): (Vec3, Vec3)) -> Option<f32> {
        let across = self.step - direction * direction.dot(&self.step);
        let value = (from - self.origin).dot(&across) / across.norm_squared();
        let steps = (value * STEPS_A_METRE).round().clamp(1.0, LONGEST * STEPS_A_METRE);
        (across.norm() > 0.02).then_some(steps / STEPS_A_METRE)
    }
}

struct Knob {
    length: Length,
    widget: Handle<UiNode>,
    ruler: Option<Ruler>,
    shown_at: Option<Vector2<f32>>,
}

struct Drag {
    knob: usize,
    /// From the pointer to the knob's centre in the view.
    grip: Vector2<f32>,
    before: InheritableVariable<f32>,
}

pub struct Handles {
    knobs: [Knob; 2],
    drag: Option<Drag>,
}

impl Handles {
    /// Knobs are widgets, so that nothing in the scene hides them or takes their clicks.
    pub fn on(canvas: Handle<UiNode>, ui: &mut UserInterface) -> Self {
        let knobs = [Length::Range, Length::Travel].map(|length| {
            let widget = WidgetBuilder::new()
                .with_name(&format!("{} knob", length.name()))
                .with_visibility(false)
                .with_width(KNOB)
                .with_height(KNOB)
                .with_cursor(Some(CursorIcon::Grab))
                .with_background(Brush::Solid(length.colour()).into())
                .with_foreground(Brush::Solid(Color::opaque(28, 20, 62)).into());
            let widget = BorderBuilder::new(widget)
                .with_stroke_thickness(Thickness::uniform(2.0).into())
                .with_corner_radius((KNOB / 2.0).into())
                .build(&mut ui.build_ctx());
            ui.send(widget, WidgetMessage::LinkWith(canvas));
            Knob { length, widget: widget.to_base(), ruler: None, shown_at: None }
        });
        Self { knobs, drag: None }
    }

    pub fn hide(&mut self, ui: &UserInterface) {
        self.knobs.iter_mut().for_each(|knob| knob.show(ui, None));
    }

    pub fn place(
        &mut self,
        pen: &mut Pen,
        ui: &UserInterface,
        graph: &Graph,
        selection: &[Handle<Node>],
    ) {
        let chosen = <[_; 1]>::try_from(selection)
            .ok()
            .and_then(|[node]| Some([node, gizmos::node(graph, node)?.parent()]));
        for knob in &mut self.knobs {
            if self.drag.is_none() {
                let mut nodes = chosen.into_iter().flatten();
                knob.ruler = nodes.find_map(|node| knob.length.ruler(graph, node, pen.view));
            }
            let end = knob.ruler.and_then(|ruler| ruler.knob(pen.view));
            knob.show(ui, end.and_then(|end| pen.view.project(end)));
            if let Some((ruler, end)) = knob.ruler.zip(end) {
                pen.dip(Isometry3::identity(), knob.length.colour(), true).line(ruler.origin, end);
                pen.label(end, format!("{} {:.1} m", knob.length.name(), ruler.value));
            }
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<()> {
        let hit = self.knobs.iter().position(|knob| knob.widget == message.destination());
        match *message.data::<WidgetMessage>()? {
            WidgetMessage::MouseDown { pos, button: MouseButton::Left } if self.drag.is_none() => {
                let knob = &self.knobs[hit?];
                let before = variable(editor, knob)?.clone();
                self.drag = Some(Drag { knob: hit?, grip: knob.shown_at? - pos, before });
                editor.engine.user_interfaces.first_mut().capture_mouse(knob.widget);
            }
            WidgetMessage::MouseMove { pos, .. } => {
                let drag = self.drag.as_ref()?;
                let knob = &mut self.knobs[drag.knob];
                let ruler = knob.ruler.as_mut()?;
                ruler.value = ruler.read(View::of(editor)?.ray(pos + drag.grip)?)?;
                let value = ruler.value;
                variable(editor, knob)?.set_value_and_mark_modified(value);
            }
            WidgetMessage::MouseUp { button: MouseButton::Left, .. } => {
                let (knob, after) = self.let_go(editor)?;
                let (name, node, value) =
                    (knob.length.name(), knob.ruler?.node, (knob.length, after));
                let swap =
                    |node: &mut Node, (length, value): &mut (Length, InheritableVariable<f32>)| {
                        if let Some(variable) = length.of(node) {
                            std::mem::swap(variable, value);
                        }
                    };
                editor.message_sender.do_command(Swap { name, node, value, swap });
            }
            WidgetMessage::KeyDown(KeyCode::Escape) => _ = self.let_go(editor),
            _ => {}
        }
        Some(())
    }

    /// Ends a drag and puts the length back as it was. Gives what it had become, if that differs.
    fn let_go(&mut self, editor: &mut Editor) -> Option<(&Knob, InheritableVariable<f32>)> {
        let Drag { knob, before, .. } = self.drag.take()?;
        editor.engine.user_interfaces.first_mut().release_mouse_capture();
        let variable = variable(editor, &self.knobs[knob])?;
        let after = std::mem::replace(variable, before);
        (*after != **variable).then_some((&self.knobs[knob], after))
    }
}

impl Knob {
    fn show(&mut self, ui: &UserInterface, at: Option<Vector2<f32>>) {
        if std::mem::replace(&mut self.shown_at, at) != at {
            ui.send(self.widget, WidgetMessage::Visibility(at.is_some()));
            let corner = at.unwrap_or_default().add_scalar(-KNOB / 2.0).map(f32::round);
            ui.send(self.widget, WidgetMessage::DesiredPosition(corner));
        }
    }
}

fn variable<'a>(editor: &'a mut Editor, knob: &Knob) -> Option<&'a mut InheritableVariable<f32>> {
    knob.length.of(view::graph_mut(editor)?.try_get_node_mut(knob.ruler?.node).ok()?)
}
