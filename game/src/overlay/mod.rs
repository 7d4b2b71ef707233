//! What is drawn over the level: the controls, and a passing line of text.

mod controls;
mod look;

pub(crate) use controls::Controls;

use fyrox::{
    asset::manager::ResourceManager,
    core::{algebra::Vector2, futures::executor::block_on, pool::Handle},
    gui::{
        HorizontalAlignment, UiContainer, UiNode, UserInterface,
        font::{BUILT_IN_FONT, Font, FontResource},
        screen::ScreenBuilder,
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use look::Look;

const FONT: &str = "data/fonts/Oxanium-SemiBold.ttf";

/// How long a notice shows, and how much of that it spends fading, in seconds.
const NOTICE_TIME: f32 = 3.0;
const FADE_TIME: f32 = 0.6;

#[derive(Debug)]
struct Notice {
    text: String,
    seconds_left: f32,
    widget: Handle<UiNode>,
}

/// Its widgets are few, so any change builds them afresh.
#[derive(Debug)]
pub(crate) struct Overlay {
    ui: Handle<UserInterface>,
    font: FontResource,
    controls: Controls,
    shows_controls: bool,
    notice: Option<Notice>,
    screen: Handle<UiNode>,
    /// The window size that the widgets fit; none when they are out of date.
    built_for: Option<Vector2<f32>>,
}

impl Overlay {
    pub fn new(uis: &mut UiContainer, resources: &ResourceManager) -> Self {
        let font = block_on(resources.request::<Font>(FONT));
        Self {
            ui: uis.add(UserInterface::new(Vector2::repeat(1.0))),
            font: font.unwrap_or_else(|_| BUILT_IN_FONT.resource()),
            controls: Controls::default(),
            shows_controls: true,
            notice: None,
            screen: Handle::NONE,
            built_for: None,
        }
    }

    pub fn set_controls(&mut self, controls: Controls) {
        self.controls = controls;
        self.built_for = None;
    }

    pub fn toggle_controls(&mut self) {
        self.shows_controls = !self.shows_controls;
        self.built_for = None;
    }

    /// Shows a line of text for a moment.
    pub fn announce(&mut self, text: impl Into<String>) {
        self.notice =
            Some(Notice { text: text.into(), seconds_left: NOTICE_TIME, widget: Handle::NONE });
        self.built_for = None;
    }

    /// Call once a tick.
    pub fn update(&mut self, uis: &mut UiContainer, window: Vector2<f32>, dt: f32) {
        let ui = &mut uis[self.ui];
        if self.built_for != Some(window) {
            self.build(ui, window);
        }
        let Some(notice) = &mut self.notice else {
            return;
        };
        notice.seconds_left -= dt;
        if notice.seconds_left <= 0.0 {
            ui.send(notice.widget, WidgetMessage::Remove);
            self.notice = None;
        } else if notice.seconds_left < FADE_TIME {
            let opacity = notice.seconds_left / FADE_TIME;
            ui.send(notice.widget, WidgetMessage::Opacity(Some(opacity)));
        }
    }

    fn build(&mut self, ui: &mut UserInterface, window: Vector2<f32>) {
        if self.screen.is_some() {
            ui.send(self.screen, WidgetMessage::Remove);
        }
        let look = Look::new(self.font.clone(), window);
        let context = &mut ui.build_ctx();
        let mut screen = WidgetBuilder::new().with_hit_test_visibility(false);
        if self.shows_controls {
            let Controls { player, game } = &self.controls;
            screen = screen
                .with_child(look.controls(player, HorizontalAlignment::Left, context))
                .with_child(look.controls(game, HorizontalAlignment::Right, context));
        }
        if let Some(notice) = &mut self.notice {
            notice.widget = look.notice(&notice.text, context);
            screen = screen.with_child(notice.widget);
        }
        self.screen = ScreenBuilder::new(screen).build(context).to_base();
        self.built_for = Some(window);
    }
}
