//! The graphics presets.

use fyrox::{
    core::log::Log,
    renderer::{QualitySettings, Renderer},
};

/// The variants' comments are the help of `--quality`.
#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, strum_macros::Display)]
pub enum Quality {
    /// Low until a frame has been timed
    #[value(skip)]
    Auto,
    /// No shadows or smoothing; for software rendering
    Low,
    /// Smooth edges
    Medium,
    /// Smooth edges, shadows and bloom
    High,
}

impl Quality {
    /// In the order of the menu.
    pub const ALL: [Self; 4] = [Self::Auto, Self::Low, Self::Medium, Self::High];

    /// The value in the settings file.
    pub fn key(self) -> &'static str {
        ["auto", "low", "medium", "high"][self as usize]
    }

    pub fn apply(self, renderer: &mut Renderer) {
        // Under software rendering even the coarsest sun shadows more than double a frame's time.
        let mut low = QualitySettings::low();
        low.csm_settings.enabled = false;
        Log::verify(renderer.set_quality_settings(&match self {
            Self::Auto | Self::Low => low,
            Self::Medium => QualitySettings { fxaa: true, ..low },
            // Ambient occlusion only smudges flat-shaded facets.
            Self::High => QualitySettings { use_ssao: false, ..QualitySettings::high() },
        }));
    }
}
