//! The overlay's widgets, built for one window size.

use super::{
    controls::Control,
    status::{Count, Finish},
};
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

/// The colours of a lit beacon, of stardust, and of the pip for one that is still to be found.
const BEACON: Color = Color::opaque(110, 200, 255);
const STARDUST: Color = Color::opaque(255, 226, 110);
const MISSING: Color = Color::from_rgba(244, 238, 255, 60);
const VEIL: Color = Color::opaque(18, 14, 44);

/// A longer count is shown as a number alone.
const MOST_PIPS: usize = 12;
/// Text is broken into lines of this many characters, and cut off after this many in all.
const LINE: usize = 50;
const MOST_CHARACTERS: usize = 200;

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
        let lines = self.lines(text, 24.0, KEY, ui);
        self.caption(lines, VerticalAlignment::Top, 28.0, ui)
    }

    /// A sentence above the controls.
    pub fn hint(&self, text: &str, ui: &mut BuildContext) -> Handle<UiNode> {
        let lines = self.lines(text, 20.0, TEXT, ui);
        self.caption(lines, VerticalAlignment::Bottom, 104.0, ui)
    }

    /// The time of a finished run, under the place of a notice.
    pub fn finish(&self, finish: &Finish, ui: &mut BuildContext) -> Handle<UiNode> {
        let mut lines = self.lines("Finished", 20.0, TEXT, ui);
        lines.extend(self.lines(&finish.time, 56.0, KEY, ui));
        lines.extend(self.lines(&finish.remark, 16.0, STARDUST, ui));
        self.caption(lines, VerticalAlignment::Top, 110.0, ui)
    }

    /// What has been found, in the top left corner. A level with nothing to find shows nothing.
    pub fn tally(
        &self,
        beacons: Count,
        stardust: Count,
        ui: &mut BuildContext,
    ) -> Option<Handle<UiNode>> {
        let counts = [("Beacons", beacons, BEACON, 16.0), ("Stardust", stardust, STARDUST, 7.0)];
        let rows: Vec<_> = (counts.into_iter().filter(|(_, count, ..)| count.all > 0))
            .map(|(name, count, colour, height)| self.count(name, count, colour, height, ui))
            .collect();
        (!rows.is_empty()).then(|| {
            let row = stack(Orientation::Horizontal, self.margin(6.0, 9.0, 7.0), rows, ui);
            let place = WidgetBuilder::new()
                .with_horizontal_alignment(HorizontalAlignment::Left)
                .with_vertical_alignment(VerticalAlignment::Top)
                .with_margin(Thickness::uniform(self.pixels(16.0)));
            self.plate(place.with_child(row), PANEL, 10.0, ui)
        })
    }

    /// Covers the whole window.
    pub fn veil(&self, ui: &mut BuildContext) -> Handle<UiNode> {
        self.plate(WidgetBuilder::new(), VEIL, 0.0, ui)
    }

    /// Pips of this height over the name of what they count.
    fn count(
        &self,
        name: &str,
        Count { found, all }: Count,
        colour: Color,
        height: f32,
        ui: &mut BuildContext,
    ) -> Handle<UiNode> {
        let pip = |index: usize, ui: &mut BuildContext| {
            let gap = (16.0 - height) / 2.0;
            let pip = WidgetBuilder::new()
                .with_width(self.pixels(7.0))
                .with_height(self.pixels(height))
                .with_margin(self.margin(1.5, gap, gap));
            self.plate(pip, if index < found { colour } else { MISSING }, 3.0, ui)
        };
        let pips = match all <= MOST_PIPS {
            true => (0..all).map(|index| pip(index, ui)).collect(),
            false => {
                vec![self.text(&format!("{found} / {all}"), 16.0, colour, Thickness::zero(), ui)]
            }
        };
        let pips = stack(Orientation::Horizontal, Thickness::zero(), pips, ui);
        let name = self.text(name, 14.0, TEXT, self.margin(0.0, 6.0, 0.0), ui);
        stack(Orientation::Vertical, self.margin(7.0, 0.0, 0.0), vec![pips, name], ui)
    }

    /// Lines on a plate that is centred, this far from the top or the bottom of the window.
    fn caption(
        &self,
        lines: Vec<Handle<UiNode>>,
        edge: VerticalAlignment,
        distance: f32,
        ui: &mut BuildContext,
    ) -> Handle<UiNode> {
        let lines = stack(Orientation::Vertical, self.margin(22.0, 9.0, 5.0), lines, ui);
        let (top, bottom) =
            if edge == VerticalAlignment::Top { (distance, 0.0) } else { (0.0, distance) };
        let place = WidgetBuilder::new()
            .with_horizontal_alignment(HorizontalAlignment::Center)
            .with_vertical_alignment(edge)
            .with_margin(self.margin(0.0, top, bottom));
        self.plate(place.with_child(lines), PANEL, 10.0, ui)
    }

    fn lines(
        &self,
        text: &str,
        size: f32,
        colour: Color,
        ui: &mut BuildContext,
    ) -> Vec<Handle<UiNode>> {
        let line = |line: String| {
            let text = self.text(&line, size, colour, self.margin(0.0, 2.0, 2.0), ui);
            // Text takes all the room that it is offered, unless that is endless, as along a stack.
            stack(Orientation::Horizontal, Thickness::zero(), vec![text], ui)
        };
        break_lines(text).into_iter().map(line).collect()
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

/// A level's text is a stranger's, so it is kept to what fits in the window.
fn break_lines(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().take(MOST_CHARACTERS).collect();
    let words = characters.split(|it| it.is_whitespace() || it.is_control());
    let mut lines: Vec<String> = Vec::new();
    for word in words.flat_map(|word| word.chunks(LINE)) {
        match lines.last_mut().filter(|line| line.chars().count() + word.len() < LINE) {
            Some(line) => line.extend([' '].iter().chain(word)),
            None => lines.push(word.iter().collect()),
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_broken_into_a_few_short_lines() {
        assert_eq!(break_lines(" Jump\n\tnow "), ["Jump now"]);
        for text in ["é".repeat(5000), "word ".repeat(5000)] {
            let lines = break_lines(&text);
            assert_eq!(lines.len(), 4);
            assert!(lines.iter().all(|line| line.chars().count() <= LINE));
        }
    }
}
