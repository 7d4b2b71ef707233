//! The three graphics presets, and choosing one for this machine.

use clap::ValueEnum;
use fyrox::{
    core::log::Log,
    renderer::{QualitySettings, Renderer},
};
use planetwalk_game::settings;
use std::time::Duration;

/// How much is spent on drawing.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Quality {
    /// No shadows or smoothing; for software rendering
    Low,
    /// Smooth edges
    Medium,
    /// Smooth edges, shadows and bloom
    High,
}

impl Quality {
    /// None if the player leaves it to the game.
    pub(crate) fn chosen(setting: settings::Quality) -> Option<Self> {
        match setting {
            settings::Quality::Auto => None,
            settings::Quality::Low => Some(Self::Low),
            settings::Quality::Medium => Some(Self::Medium),
            settings::Quality::High => Some(Self::High),
        }
    }

    /// Has a renderer draw like this from its next frame on.
    pub fn apply(self, renderer: &mut Renderer) {
        Log::verify(renderer.set_quality_settings(&self.settings()));
    }

    /// The best preset that should hold 60 frames a second, given a frame's time at low quality.
    /// The engine does not name the driver, and a name would not tell a weak card from a strong one.
    pub(crate) fn for_frame_time(low: Duration) -> Self {
        match low.as_millis() {
            ..5 => Self::High,
            5..12 => Self::Medium,
            _ => Self::Low,
        }
    }

    fn settings(self) -> QualitySettings {
        // Under software rendering even the coarsest sun shadows more than double a frame's time.
        let mut low = QualitySettings::low();
        low.csm_settings.enabled = false;
        match self {
            Self::Low => low,
            Self::Medium => QualitySettings { fxaa: true, ..low },
            // Ambient occlusion only smudges flat-shaded facets.
            Self::High => QualitySettings { use_ssao: false, ..QualitySettings::high() },
        }
    }
}
