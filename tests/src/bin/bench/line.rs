//! A benchmark's result, and the target that it is held to.

use std::{fmt, ops::RangeInclusive};

/// The ratios that pass, by the name of the line. A line that is not here is only reported.
fn target(name: &str) -> Option<RangeInclusive<f64>> {
    Some(match name {
        "motor_ball" | "motor_mesh" | "motor_stairs" | "crowd" => 0.0..=0.25,
        "props_awake" | "props_asleep" => 0.0..=1.15,
        "replay" => 0.0..=0.01,
        "editor_update" => 0.0..=1.2,
        "frame" | "memory" => 0.0..=1.75,
        "startup" => 0.0..=2.0,
        "hitch" | "route" => 0.0..=1.0,
        "soak_loads" | "soak_trials" => 0.0..=1.05,
        _ if name.starts_with("soak_ticks") => 1.0..=1.0,
        _ => return None,
    })
}

/// Displays as `name ours baseline ratio`.
pub struct Line {
    name: String,
    ours: f64,
    baseline: f64,
}

pub fn line(name: &str, [ours, baseline]: [f64; 2]) -> Line {
    Line { name: name.to_owned(), ours, baseline }
}

impl Line {
    fn ratio(&self) -> f64 {
        self.ours / self.baseline
    }

    /// What to say if the target is missed. A figure that this system cannot give misses nothing.
    pub fn miss(&self) -> Option<String> {
        let (name, ratio) = (&self.name, self.ratio());
        let target = target(name).filter(|it| !ratio.is_nan() && !it.contains(&ratio))?;
        Some(format!("{name} misses its target of {}: it is {ratio:.3}", target.end()))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:.2} {:.2} {:.3}", self.name, self.ours, self.baseline, self.ratio())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_ratio_beyond_its_target_is_a_miss() {
        assert_eq!(line("startup", [4.0, 2.0]).miss(), None);
        assert_eq!(line("level_growth", [9.0, 1.0]).miss(), None);
        assert!(line("soak_ticks_any", [9.0, 10.0]).miss().is_some());
        let miss = line("startup", [5.0, 2.0]).miss();
        assert_eq!(miss.as_deref(), Some("startup misses its target of 2: it is 2.500"));
    }
}
