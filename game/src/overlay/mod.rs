//! What is drawn over the level: the controls, the player's progress, and passing text.

mod controls;
mod look;
mod status;

pub(crate) use self::{controls::Controls, status::Status};

use crate::rules::{Call, Referee, TriggerKind};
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

/// How long the dark takes to lift after a respawn, in seconds.
const VEIL_TIME: f32 = 0.35;

/// A widget that fades and goes.
#[derive(Debug)]
struct Passing {
    seconds_left: f32,
    widget: Handle<UiNode>,
}

impl Passing {
    fn lasting(seconds_left: f32) -> Self {
        Self { seconds_left, widget: Handle::NONE }
    }

    /// Whether it has gone.
    fn fade(&mut self, ui: &UserInterface, dt: f32, fade_time: f32) -> bool {
        self.seconds_left -= dt;
        if self.seconds_left <= 0.0 {
            ui.send(self.widget, WidgetMessage::Remove);
        } else if self.seconds_left < fade_time {
            ui.send(self.widget, WidgetMessage::Opacity(Some(self.seconds_left / fade_time)));
        }
        self.seconds_left <= 0.0
    }
}

/// Its widgets are few, so any change builds them afresh.
#[derive(Debug)]
pub(crate) struct Overlay {
    ui: Handle<UserInterface>,
    font: FontResource,
    controls: Controls,
    shows_controls: bool,
    status: Status,
    notice: Option<(String, Passing)>,
    veil: Option<Passing>,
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
            status: Status::default(),
            notice: None,
            veil: None,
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
        self.notice = Some((text.into(), Passing::lasting(NOTICE_TIME)));
        self.built_for = None;
    }

    pub fn set_status(&mut self, status: Status) {
        if self.status != status {
            self.status = status;
            self.built_for = None;
        }
    }

    /// Tells the player what the referee has just called.
    pub fn tell(&mut self, call: Call, referee: &Referee) {
        let (course, lit) = (referee.course(), referee.progress().lit.len());
        let all = course.all(TriggerKind::Beacon).count();
        let has_goal = course.all(TriggerKind::Goal).next().is_some();
        match (call, all - lit) {
            (Call::BeaconLit, 0) if has_goal => self.announce("The goal is open"),
            (Call::BeaconLit, _) => self.announce(format!("Beacon {lit} of {all}")),
            (Call::GoalClosed, 1) => self.announce("Light one more beacon first"),
            (Call::GoalClosed, left) => self.announce(format!("Light {left} more beacons first")),
            (Call::PutBack, _) => {
                self.veil = Some(Passing::lasting(VEIL_TIME));
                self.announce(if lit > 0 { "Back to the beacon" } else { "Back to the start" });
            }
            (Call::Finished, _) => (self.notice, self.built_for) = (None, None),
        }
    }

    /// Call once a tick.
    pub fn update(&mut self, uis: &mut UiContainer, window: Vector2<f32>, dt: f32) {
        let ui = &mut uis[self.ui];
        if self.built_for != Some(window) {
            self.build(ui, window);
        }
        self.notice.take_if(|(_, notice)| notice.fade(ui, dt, FADE_TIME));
        self.veil.take_if(|veil| veil.fade(ui, dt, VEIL_TIME));
    }

    fn build(&mut self, ui: &mut UserInterface, window: Vector2<f32>) {
        if self.screen.is_some() {
            ui.send(self.screen, WidgetMessage::Remove);
        }
        let look = Look::new(self.font.clone(), window);
        let context = &mut ui.build_ctx();
        let mut widgets = Vec::new();
        if let Some(veil) = &mut self.veil {
            veil.widget = look.veil(context);
            widgets.push(veil.widget);
        }
        let Controls { player, game } = &self.controls;
        for (row, side) in [(player, HorizontalAlignment::Left), (game, HorizontalAlignment::Right)]
        {
            if self.shows_controls && !row.is_empty() {
                widgets.push(look.controls(row, side, context));
            }
        }
        let Status { beacons, stardust, hint, finish } = &self.status;
        widgets.extend(look.tally(*beacons, *stardust, context));
        widgets.extend(hint.as_ref().map(|hint| look.hint(hint, context)));
        widgets.extend(finish.as_ref().map(|finish| look.finish(finish, context)));
        if let Some((text, notice)) = &mut self.notice {
            notice.widget = look.notice(text, context);
            widgets.push(notice.widget);
        }
        let screen = WidgetBuilder::new().with_hit_test_visibility(false).with_children(widgets);
        self.screen = ScreenBuilder::new(screen).build(context).to_base();
        self.built_for = Some(window);
    }
}
