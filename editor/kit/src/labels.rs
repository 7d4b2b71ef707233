//! Text over the scene's view.

use crate::prelude::*;
use fyrox::gui::{
    Thickness, border::BorderBuilder, brush::Brush, canvas::CanvasBuilder, image::Image,
    text::TextBuilder,
};

/// From the point that a label names to its own corner, in pixels.
const OFFSET: Vector2<f32> = Vector2::new(10.0, -30.0);
const HEIGHT: f32 = 22.0;
const BACKGROUND: Color = Color::from_rgba(18, 14, 44, 200);

#[derive(Clone, PartialEq)]
pub struct Label {
    pub at: Vector2<f32>,
    pub text: String,
    pub colour: Color,
}

pub struct Labels {
    canvas: Handle<UiNode>,
    shown: Vec<(Label, Handle<UiNode>)>,
}

impl Labels {
    pub fn over(frame: Handle<Image>, ui: &mut UserInterface) -> Self {
        let canvas = CanvasBuilder::new(WidgetBuilder::new()).build(&mut ui.build_ctx()).to_base();
        ui.send(canvas, WidgetMessage::link_with(frame));
        Self { canvas, shown: Vec::new() }
    }

    pub fn canvas(&self) -> Handle<UiNode> {
        self.canvas
    }

    /// Sends nothing if nothing has changed, since any message keeps the editor from idling.
    pub fn show(&mut self, ui: &mut UserInterface, mut labels: Vec<Label>) {
        separate(&mut labels);
        if self.shown.iter().map(|(label, _)| label).eq(&labels) {
            return;
        }
        let mut old = std::mem::take(&mut self.shown);
        for label in labels {
            let is_same =
                |(it, _): &(Label, _)| (&it.text, it.colour) == (&label.text, label.colour);
            let kept = old.iter().position(is_same).map(|place| old.swap_remove(place).1);
            let widget = kept.unwrap_or_else(|| self.add(ui, &label));
            ui.send(widget, WidgetMessage::DesiredPosition(label.at + OFFSET));
            self.shown.push((label, widget));
        }
        old.into_iter().for_each(|(_, widget)| ui.send(widget, WidgetMessage::Remove));
    }

    fn add(&self, ui: &mut UserInterface, label: &Label) -> Handle<UiNode> {
        let build = &mut ui.build_ctx();
        let text = WidgetBuilder::new()
            .with_foreground(Brush::Solid(label.colour).into())
            .with_margin(Thickness { top: 2.0, bottom: 2.0, ..Thickness::left_right(5.0) });
        let border = WidgetBuilder::new()
            .with_hit_test_visibility(false)
            .with_desired_position(label.at + OFFSET)
            .with_background(Brush::Solid(BACKGROUND).into())
            .with_child(TextBuilder::new(text).with_text(&label.text).build(build));
        let border = BorderBuilder::new(border).with_stroke_thickness(Thickness::zero().into());
        let border = border.build(build).to_base();
        build.link(border, self.canvas);
        border
    }
}

/// Moves down each label that would cover another.
fn separate(labels: &mut [Label]) {
    const WIDTH: f32 = 160.0;
    labels.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    for next in 1..labels.len() {
        for above in 0..next {
            let gap = labels[next].at - labels[above].at;
            if gap.x.abs() < WIDTH && gap.y < HEIGHT {
                labels[next].at.y = labels[above].at.y + HEIGHT;
            }
        }
    }
}
