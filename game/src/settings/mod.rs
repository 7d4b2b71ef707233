//! The table of settings, from which the menu and the settings file are both made.
//!
//! Settings reach the simulation only through the player's commands, so a replay plays the same
//! under any of them.

mod quality;
mod slider;

pub use self::{quality::Quality, slider::Slider};

use self::slider::Unit::{Degrees, FrameRate, Percent, Times};
use crate::controls::Bindings;
use fyrox::scene::graph::Graph;
use planetwalk_kit::ViewSettings;
use planetwalk_level::speed_effects::ShownEffects;
use planetwalk_motion::math::PortableMath;

/// The width over the height of the picture that `field_of_view` is for.
const USUAL_SHAPE: f32 = 16.0 / 9.0;
/// A flat picture that is wider than this, in degrees, is mostly stretched edges.
const WIDEST_VIEW: f32 = 155.0;
/// A lower cap than this would slow the game down.
const LOWEST_FRAME_RATE: f32 = 10.0;

/// The most frames that are drawn in a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameCap {
    Screen,
    Rate(f32),
    Unlimited,
}

/// A page of the settings menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display, strum_macros::EnumIter)]
pub enum SettingsTab {
    View,
    Controls,
    Bindings,
    Display,
    Sound,
    Play,
    Speed,
}

type Switch = bool;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SettingValue {
    Switch(Switch),
    Slider(Slider),
    Quality(Quality),
}

/// A row of the table.
#[derive(Debug)]
pub struct Setting {
    /// The name in the settings file.
    pub key: &'static str,
    pub tab: SettingsTab,
    pub label: &'static str,
    pub help: &'static str,
    pub get: fn(&Settings) -> SettingValue,
    /// Ignores a value of another kind.
    pub set: fn(&mut Settings, SettingValue),
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// Declares [`Settings`], its defaults and [`SETTINGS`] from one row for each setting.
macro_rules! settings {
    ($($key:ident: $kind:ident = $default:expr, $tab:ident, $label:literal, $help:literal;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings { $(#[doc = $help] pub $key: $kind,)* pub bindings: Bindings }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($key: $default,)* bindings: Bindings::default() }
            }
        }

        /// In the order of the menu, and of a new file.
        pub static SETTINGS: &[Setting] = &[$(Setting {
            key: stringify!($key), tab: SettingsTab::$tab, label: $label, help: $help,
            get: |it| SettingValue::$kind(it.$key),
            set: |it, value| if let SettingValue::$kind(value) = value { it.$key = value },
        }),*];
    };
}

// A field's name is its key in players' files, so it must never change.
settings! {
    field_of_view: Slider = Slider::new(100.0, 60.0..=120.0, 1.0, Degrees),
        View, "Field of view", "From side to side. A screen that is wider than 16:9 sees more.";
    righting_speed: Slider = Slider::new(1.0, 0.25..=2.0, 0.05, Percent),
        View, "Righting speed", "How quickly the view turns upright when gravity changes.";
    fastest_tilt: Slider = Slider::new(200.0, 100.0..=600.0, 20.0, Degrees),
        View, "Fastest tilt", "The most that the view tilts by itself in a second.";
    vignette: Switch = true,
        View, "Vignette", "Darkens the edges while the view tilts.";
    turn_with_platforms: Switch = true,
        View, "Turn with platforms", "The view turns with ground that spins under you.";
    head_bob: Switch = false,
        View, "Head bob", "The view rises and falls with each step.";
    landing_dip: Switch = true,
        View, "Landing dip", "The view dips as you land.";
    fly_out: Switch = true,
        View, "Fly out at the goal", "The view flies out over the level before the results.";
    centre_dot: Switch = true,
        View, "Centre dot", "A fixed point to rest your eyes on.";
    still_sky: Switch = false,
        View, "Still sky", "Stops the sky from drifting. Try it if you feel dizzy.";
    wider_at_speed: Switch = true,
        Speed, "Wider view", "The view widens a little at speed.";
    eased_slide: Switch = true,
        Speed, "Eased slide", "The view sinks smoothly into a slide. If not, it drops at once.";
    speed_streaks: Switch = true,
        Speed, "Streaks", "Lines fly past at speed.";
    slide_sparks: Switch = true,
        Speed, "Sparks", "Sparks fly under a slide.";
    toggle_slide: Switch = false,
        Speed, "Toggle slide", "One press starts a slide, and the next ends it.";
    toggle_tether: Switch = false,
        Speed, "Toggle tether", "One press throws the rope, and the next lets go.";
    mouse_sensitivity: Slider = Slider::new(1.0, 0.05..=4.0, 0.05, Times),
        Controls, "Mouse sensitivity", "How far the mouse turns the view.";
    pad_sensitivity: Slider = Slider::new(1.0, 0.25..=3.0, 0.05, Times),
        Controls, "Stick sensitivity", "How fast a stick turns the view.";
    dead_zone: Slider = Slider::new(0.15, 0.0..=0.5, 0.01, Percent),
        Controls, "Stick dead zone", "Raise it if you move with the sticks let go.";
    invert_look: Switch = false,
        Controls, "Inverted look", "Push forward to look down.";
    rumble: Slider = Slider::new(0.7, 0.0..=1.0, 0.1, Percent),
        Controls, "Rumble", "How hard a gamepad shakes.";
    full_screen: Switch = false,
        Display, "Full screen", "Fills the screen that the window is on. F11 does this too.";
    vsync: Switch = true,
        Display, "Vsync", "Waits for the screen, so that the picture does not tear.";
    frame_cap: Slider = Slider::new(0.0, 0.0..=390.0, 30.0, FrameRate),
        Display, "Frame cap", "The most frames a second. Fewer keep a laptop cool.";
    quality: Quality = Quality::Auto,
        Display, "Quality", "Medium smooths edges. High adds shadows and bloom.";
    render_scale: Slider = Slider::new(1.0, 0.25..=1.0, 0.05, Percent),
        Display, "Render scale", "Fewer pixels for the world. Auto quality may go lower.";
    ui_scale: Slider = Slider::new(1.0, 0.75..=1.5, 0.05, Percent),
        Display, "Text size", "The size of the menus, and of all text during play.";
    music_volume: Slider = Slider::new(0.75, 0.0..=1.0, 0.05, Percent),
        Sound, "Music", "Each level has its own.";
    effects_volume: Slider = Slider::new(0.8, 0.0..=1.0, 0.05, Percent),
        Sound, "Effects", "Steps, beacons and menus. None needs to be heard.";
    timer: Switch = false,
        Play, "Timer", "Shows the clock, and the medal that is still in reach.";
    own_ghost: Switch = true,
        Play, "Your ghost", "Race your best run, in blue.";
    par_ghost: Switch = false,
        Play, "Par ghost", "Race the par run, in pink. It knows the shortcuts.";
    game_speed: Slider = Slider::new(1.0, 0.5..=1.0, 0.1, Percent),
        Play, "Assist: game speed", "Slows everything down. Times are marked as assisted.";
}

/// The keys of the settings that are offered at the first start.
const COMFORT: [&str; 6] = [
    "field_of_view",
    "fastest_tilt",
    "vignette",
    "turn_with_platforms",
    "landing_dip",
    "wider_at_speed",
];

/// The settings that matter most to someone who gets motion sick.
pub fn comfort_settings() -> impl Iterator<Item = &'static Setting> {
    SETTINGS.iter().filter(|setting| COMFORT.contains(&setting.key))
}

impl SettingsTab {
    pub fn settings(self) -> impl Iterator<Item = &'static Setting> {
        let is_offered =
            |key| crate::platform::SETS_FRAME_RATE || !["vsync", "frame_cap"].contains(&key);
        SETTINGS.iter().filter(move |setting| setting.tab == self && is_offered(setting.key))
    }

    /// Puts all that is on this page back to its default.
    pub fn reset(self, settings: &mut Settings) {
        let defaults = Settings::default();
        self.settings().for_each(|setting| (setting.set)(settings, (setting.get)(&defaults)));
        if self == Self::Bindings {
            settings.bindings = defaults.bindings;
        }
    }
}

impl Settings {
    /// Whether a time that is set under these settings is marked as assisted.
    pub fn is_assisted(&self) -> bool {
        self.game_speed.get() < 1.0
    }

    pub fn frame_cap(&self) -> FrameCap {
        match self.frame_cap.share() {
            ..=0.0 => FrameCap::Screen,
            1.0.. => FrameCap::Unlimited,
            _ => FrameCap::Rate(self.frame_cap.get().max(LOWEST_FRAME_RATE)),
        }
    }

    /// The degrees from side to side in a window of this shape, which is its width over its height.
    /// A wide one keeps the height of the view that a 16:9 one has.
    fn view_width(&self, shape: f32) -> f32 {
        let half = (self.field_of_view.get().to_radians() / 2.0).portable_tan();
        let widened = half * (shape / USUAL_SHAPE).max(1.0);
        (2.0 * widened.portable_atan()).to_degrees().min(WIDEST_VIEW)
    }

    pub(crate) fn speed_effects(&self) -> ShownEffects {
        ShownEffects { streaks: self.speed_streaks, sparks: self.slide_sparks }
    }

    /// Passes the camera and mouse settings to the kit. It is cheap to call every frame.
    pub fn apply_view(&self, graph: &mut Graph, window_shape: f32) {
        let mut view = ViewSettings::default();
        view.mouse_sensitivity = self.mouse_sensitivity.get();
        view.invert_look = self.invert_look;
        view.field_of_view = Some(self.view_width(window_shape));
        view.righting_speed = self.righting_speed.get();
        view.max_tilt_speed = Some(self.fastest_tilt.get());
        view.landing_dip = self.landing_dip;
        view.turn_with_platforms = self.turn_with_platforms;
        view.head_bob = self.head_bob;
        view.eased_slide = self.eased_slide;
        view.wider_at_speed = self.wider_at_speed;
        view.still_sky = self.still_sky;
        view.apply(graph);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_screen_sees_as_high_as_a_usual_one_and_a_narrow_one_as_wide() {
        let settings = Settings::default();
        let height = |shape: f32| {
            let half = (settings.view_width(shape).to_radians() / 2.0).portable_tan();
            (2.0 * (half / shape).portable_atan()).to_degrees().round()
        };
        assert_eq!([16.0, 21.0, 32.0].map(|width| height(width / 9.0)), [68.0; 3]);
        assert_eq!([4.0 / 3.0, USUAL_SHAPE].map(|it| settings.view_width(it).round()), [100.0; 2]);
    }
}
