//! The settings, as the menus group and describe them.

use crate::settings::{Dial, Quality, Settings};

/// A page of settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
pub(crate) enum Topic {
    View,
    Controls,
    Bindings,
    Display,
    Sound,
    Play,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Setting {
    FieldOfView,
    RightingSpeed,
    TurnWithPlatforms,
    HeadBob,
    CentreDot,
    StillSky,
    MouseSensitivity,
    PadSensitivity,
    DeadZone,
    InvertLook,
    FullScreen,
    Vsync,
    Quality,
    UiScale,
    MusicVolume,
    EffectsVolume,
    Timer,
    OwnGhost,
    ParGhost,
    GameSpeed,
}

/// A setting's place in [`Settings`].
pub(crate) enum Value<'a> {
    Switch(&'a mut bool),
    Dial(&'a mut Dial),
    Quality(&'a mut Quality),
}

impl Topic {
    pub const ALL: [Self; 6] =
        [Self::View, Self::Controls, Self::Bindings, Self::Display, Self::Sound, Self::Play];

    pub fn settings(self) -> &'static [Setting] {
        use Setting::*;
        match self {
            Self::View => {
                &[FieldOfView, RightingSpeed, TurnWithPlatforms, HeadBob, CentreDot, StillSky]
            }
            Self::Controls => &[MouseSensitivity, PadSensitivity, DeadZone, InvertLook],
            Self::Bindings => &[],
            Self::Display => &[FullScreen, Vsync, Quality, UiScale],
            Self::Sound => &[MusicVolume, EffectsVolume],
            Self::Play => &[Timer, OwnGhost, ParGhost, GameSpeed],
        }
    }
}

impl Setting {
    pub fn of(self, settings: &mut Settings) -> Value<'_> {
        match self {
            Self::FieldOfView => Value::Dial(&mut settings.field_of_view),
            Self::RightingSpeed => Value::Dial(&mut settings.righting_speed),
            Self::TurnWithPlatforms => Value::Switch(&mut settings.turn_with_platforms),
            Self::HeadBob => Value::Switch(&mut settings.head_bob),
            Self::CentreDot => Value::Switch(&mut settings.centre_dot),
            Self::StillSky => Value::Switch(&mut settings.still_sky),
            Self::MouseSensitivity => Value::Dial(&mut settings.mouse_sensitivity),
            Self::PadSensitivity => Value::Dial(&mut settings.pad_sensitivity),
            Self::DeadZone => Value::Dial(&mut settings.dead_zone),
            Self::InvertLook => Value::Switch(&mut settings.invert_look),
            Self::FullScreen => Value::Switch(&mut settings.full_screen),
            Self::Vsync => Value::Switch(&mut settings.vsync),
            Self::Quality => Value::Quality(&mut settings.quality),
            Self::UiScale => Value::Dial(&mut settings.ui_scale),
            Self::MusicVolume => Value::Dial(&mut settings.music_volume),
            Self::EffectsVolume => Value::Dial(&mut settings.effects_volume),
            Self::Timer => Value::Switch(&mut settings.timer),
            Self::OwnGhost => Value::Switch(&mut settings.own_ghost),
            Self::ParGhost => Value::Switch(&mut settings.par_ghost),
            Self::GameSpeed => Value::Dial(&mut settings.game_speed),
        }
    }

    /// Moves it one step up or down. Switches and lists go round.
    pub fn step(self, settings: &mut Settings, steps: i32) {
        match self.of(settings) {
            Value::Switch(is_on) => *is_on = !*is_on,
            Value::Dial(dial) => dial.nudge(steps),
            Value::Quality(quality) => *quality = super::beside(&Quality::ALL, quality, steps),
        }
    }

    pub fn reset(self, settings: &mut Settings) {
        match (self.of(settings), self.of(&mut Settings::default())) {
            (Value::Switch(now), Value::Switch(usual)) => *now = *usual,
            (Value::Dial(now), Value::Dial(usual)) => *now = *usual,
            (Value::Quality(now), Value::Quality(usual)) => *now = *usual,
            _ => unreachable!("a setting has one kind of value"),
        }
    }

    /// Its name, and what it does.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::FieldOfView => ("Field of view", "How wide the view is, from side to side."),
            Self::RightingSpeed => {
                ("Righting speed", "How quickly the view turns upright when gravity changes.")
            }
            Self::TurnWithPlatforms => {
                ("Turn with platforms", "The view turns with ground that spins under you.")
            }
            Self::HeadBob => ("Head bob", "The view rises and falls with each step."),
            Self::CentreDot => ("Centre dot", "A fixed point to rest your eyes on."),
            Self::StillSky => {
                ("Still sky", "Stops the sky from drifting. Try it if you feel dizzy.")
            }
            Self::MouseSensitivity => ("Mouse sensitivity", "How far the mouse turns the view."),
            Self::PadSensitivity => ("Stick sensitivity", "How fast a stick turns the view."),
            Self::DeadZone => ("Stick dead zone", "Raise it if you move with the sticks let go."),
            Self::InvertLook => ("Inverted look", "Push forward to look down."),
            Self::FullScreen => ("Full screen", "Fills the screen that the window is on."),
            Self::Vsync => ("Vsync", "Waits for the screen, so that the picture does not tear."),
            Self::Quality => ("Quality", "Medium smooths edges. High adds shadows and bloom."),
            Self::UiScale => ("Text size", "The size of the menus, and of all text during play."),
            Self::MusicVolume => ("Music", "Each level has its own."),
            Self::EffectsVolume => ("Effects", "Steps, beacons and menus. None needs to be heard."),
            Self::Timer => ("Timer", "Shows the clock, and the medal that is still in reach."),
            Self::OwnGhost => ("Your ghost", "Race your best run, in blue."),
            Self::ParGhost => ("Par ghost", "Race the par run, in pink. It knows the shortcuts."),
            Self::GameSpeed => {
                ("Assist: game speed", "Slows everything down. Times are marked as assisted.")
            }
        }
    }
}
