//! The three graphics presets, and choosing one for this machine.

use clap::ValueEnum;
use fyrox::{
    core::log::Log,
    renderer::{CsmSettings, QualitySettings, Renderer},
};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Quality {
    /// No shadows or smoothing; for software rendering
    Low,
    /// Sun shadows and smooth edges
    Medium,
    /// Sharper, softer-edged shadows, and bloom
    High,
}

impl Quality {
    pub fn apply(self, renderer: &mut Renderer) {
        Log::verify(renderer.set_quality_settings(&self.settings()));
    }

    /// The best preset that should hold 60 frames a second, given a frame's time at low quality.
    /// The engine does not name the driver, and a name would not tell a weak card from a strong one.
    pub fn for_frame_time(low: Duration) -> Self {
        match low.as_millis() {
            ..5 => Self::High,
            5..9 => Self::Medium,
            _ => Self::Low,
        }
    }

    fn settings(self) -> QualitySettings {
        let low = QualitySettings::low();
        match self {
            Self::Low => QualitySettings {
                csm_settings: CsmSettings {
                    enabled: false,
                    ..low.csm_settings
                },
                ..low
            },
            Self::Medium => QualitySettings {
                csm_settings: CsmSettings {
                    size: 1024,
                    ..QualitySettings::medium().csm_settings
                },
                fxaa: true,
                ..low
            },
            // Ambient occlusion only smudges flat-shaded facets.
            Self::High => QualitySettings {
                use_ssao: false,
                ..QualitySettings::high()
            },
        }
    }
}
