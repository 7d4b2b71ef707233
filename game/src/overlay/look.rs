//! The overlay's widgets, built for one window size.

use super::controls::Control;
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Orientation, Thickness, UiNode, VerticalAlignment,
        border::BorderBuilder, brush::Brush, font::FontResource, stack_panel::StackPanelBuilder,
        text::TextBuilder, widget::WidgetBuilder,
    },
};

const PANEL: Color = Color::from_rgba(18, 14, 44, 165);
const KEY: Color = Color::opaque(255, 240, 208);
const INK: Color = Color::opaque(38, 28, 74);
const TEXT: Color = Color::opaque(244, 238, 255);

/// The window size at which the lengths in this file are pixels.
const DESIGNED_FOR: Vector2<f32> = Vector2::new(1280.0, 720.0);

/// Small windows shrink the overlay no further than this, or it could not be read...
const SMALLEST_LEGIBLE: f32 = 0.8;

/// ...unless they are too narrow for the two panels, which need this width.
const WIDTH_NEEDED: f32 = 720.0;

pub(super) struct Look {
    font: FontResource,
    scale: f32,
}

impl Look {
    pub fn new(font: FontResource, window: Vector2<f32>) -> Self {
        let scale = window.component_div(&DESIGNED_FOR).min();
        let scale = scale.max(SMALLEST_LEGIBLE).min(window.x / WIDTH_NEEDED);
        Self { font, scale }
    }

    /// A row of controls in a bottom corner.
    pub fn controls(
        &self,
        controls: &[Control],
        side: HorizontalAlignment,
        ui: &mut BuildContext,
    ) -> Handle<UiNode> {
        let entries = controls.iter().map(|entry| self.control(entry, ui));
        let entries: Vec<_> = entries.collect();
        let padding = self.margin(6.0, 9.0, 7.0);
        let row = stack(Orientation::Horizontal, padding, entries, ui);
        let place = WidgetBuilder::new()
            .with_horizontal_alignment(side)
            .with_vertical_alignment(VerticalAlignment::Bottom)
            .with_margin(Thickness::uniform(self.pixels(16.0)));
        self.plate(place.with_child(row), PANEL, 10.0, ui)
    }

    /// A line of text at the top of the window.
    pub fn notice(&self, text: &str, ui: &mut BuildContext) -> Handle<UiNode> {
        let mut text = self.text(text, 24.0, KEY, self.margin(22.0, 11.0, 7.0), ui);
        // Text takes all the room that it is offered, unless that is endless, as along a stack.
        for orientation in [Orientation::Horizontal, Orientation::Vertical] {
            text = stack(orientation, Thickness::zero(), vec![text], ui);
        }
        let place = WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Top)
            .with_margin(Thickness::top(self.pixels(28.0)));
        self.plate(place.with_child(text), PANEL, 10.0, ui)
    }

    /// Key caps over the name of what they do.
    fn control(&self, control: &Control, ui: &mut BuildContext) -> Handle<UiNode> {
        let keys = control.keys.iter().map(|key| self.key(key, ui)).collect();
        let keys = stack(Orientation::Horizontal, Thickness::zero(), keys, ui);
        let action = self.text(control.action, 14.0, TEXT, self.margin(0.0, 6.0, 0.0), ui);
        let gap = self.margin(7.0, 0.0, 0.0);
        stack(Orientation::Vertical, gap, vec![keys, action], ui)
    }

    fn key(&self, name: &str, ui: &mut BuildContext) -> Handle<UiNode> {
        let side = self.pixels(22.0);
        let name = self.text(name, 14.0, INK, self.margin(5.0, 2.0, 0.0), ui);
        let cap = WidgetBuilder::new()
            .with_min_size(Vector2::repeat(side))
            .with_margin(self.margin(1.0, 0.0, 0.0));
        self.plate(cap.with_child(name), KEY, 4.0, ui)
    }

    fn plate(
        &self,
        widget: WidgetBuilder,
        colour: Color,
        corner: f32,
        ui: &mut BuildContext,
    ) -> Handle<UiNode> {
        BorderBuilder::new(widget.with_background(Brush::Solid(colour).into()))
            .with_stroke_thickness(Thickness::zero().into())
            .with_corner_radius(self.pixels(corner).into())
            .with_pad_by_corner_radius(false)
            .build(ui)
            .to_base()
    }

    fn text(
        &self,
        text: &str,
        size: f32,
        colour: Color,
        margin: Thickness,
        ui: &mut BuildContext,
    ) -> Handle<UiNode> {
        let widget = WidgetBuilder::new()
            .with_foreground(Brush::Solid(colour).into())
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_clip_to_bounds(false)
            .with_margin(margin);
        TextBuilder::new(widget)
            .with_text(text)
            .with_font(self.font.clone())
            .with_font_size(self.pixels(size).into())
            .build(ui)
            .to_base()
    }

    fn margin(&self, sides: f32, top: f32, bottom: f32) -> Thickness {
        Thickness {
            top: self.pixels(top),
            bottom: self.pixels(bottom),
            ..Thickness::left_right(self.pixels(sides))
        }
    }

    /// Whole pixels keep edges and letters sharp.
    fn pixels(&self, length: f32) -> f32 {
        (length * self.scale).ceil()
    }
}

fn stack(
    orientation: Orientation,
    margin: Thickness,
    children: Vec<Handle<UiNode>>,
    ui: &mut BuildContext,
) -> Handle<UiNode> {
    let widget = WidgetBuilder::new()
        .with_horizontal_alignment(HorizontalAlignment::Center)
        .with_margin(margin)
        .with_children(children);
    StackPanelBuilder::new(widget).with_orientation(orientation).build(ui).to_base()
}
