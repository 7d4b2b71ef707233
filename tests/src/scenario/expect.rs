//! Checking an expectation against a trace.

use super::{
    RATE,
    format::PLAYER,
    trace::{Trace, time_of},
};
use fyrox::core::algebra::{Isometry3, Vector3};
use serde::Deserialize;
use std::{collections::BTreeSet, ops::Range};

/// Keeps a window's end that falls on a row from depending on rounding, in ticks.
const ROUNDING: f64 = 1e-6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expect {
    measure: Measure,
    of: Option<String>,
    frame: Option<String>,
    from: Option<f64>,
    to: Option<f64>,
    at: Option<f64>,
    #[serde(default)]
    take: Take,
    min: Option<f64>,
    max: Option<f64>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Measure {
    X,
    Y,
    Z,
    Radius,
    Drift,
    Speed,
    Grounded,
    Tilt,
    Lean,
    Turned,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Take {
    #[default]
    All,
    Min,
    Max,
    Mean,
    Span,
}

impl Expect {
    pub fn validate(&self, names: &BTreeSet<&str>, ticks: usize) -> Result<(), String> {
        let mut named = [Some(self.subject()), self.frame.as_deref()].into_iter().flatten();
        let numbers = [self.from, self.to, self.at, self.min, self.max];
        Err(if let Some(name) = named.find(|name| !names.contains(name)) {
            format!("nothing is called \"{name}\"")
        } else if numbers.into_iter().flatten().any(f64::is_nan) {
            "`nan` is not a number".to_owned()
        } else if self.min.is_none() && self.max.is_none() {
            "it needs `min`, `max` or both".to_owned()
        } else if self.at.is_some() && (self.from.is_some() || self.to.is_some()) {
            "it has `at` as well as `from` or `to`".to_owned()
        } else if self.window(ticks).is_empty() {
            "its window is outside the run".to_owned()
        } else {
            return Ok(());
        })
    }

    /// `world` is the frame to measure in when none is named.
    pub fn check(&self, trace: &Trace, world: Isometry3<f64>) -> Result<(), String> {
        let rows = trace.rows(self.subject());
        let frame =
            |row: usize| self.frame.as_ref().map_or(world, |name| trace.rows(name)[row].pose);
        let pose = |row: usize| frame(row).inv_mul(&rows[row].pose);
        let position = |row: usize| pose(row).translation.vector;
        let window = self.window(rows.len());
        let value = |row: usize| match self.measure {
            Measure::X => position(row).x,
            Measure::Y => position(row).y,
            Measure::Z => position(row).z,
            Measure::Radius => position(row).norm(),
            Measure::Drift => (position(row) - position(window.start)).norm(),
            Measure::Speed => (position(row) - position(row.saturating_sub(1))).norm() * RATE,
            Measure::Grounded => rows[row].is_grounded.into(),
            Measure::Tilt => degrees(pose(row) * Vector3::y(), position(row)),
            Measure::Lean => degrees(pose(row) * Vector3::y(), Vector3::y()),
            Measure::Turned => degrees(pose(row) * Vector3::z(), pose(window.start) * Vector3::z()),
        };
        let values = || window.clone().map(value);
        let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
        let holds = |value: f64| {
            self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value <= max)
        };
        let (found, when) = match self.take {
            Take::All => match window.clone().find(|&row| !holds(value(row))) {
                Some(row) => (value(row), format!("at {:.3} s", time_of(row))),
                None => return Ok(()),
            },
            Take::Min => (least, "at its least".to_owned()),
            Take::Max => (most, "at its most".to_owned()),
            Take::Mean => (values().sum::<f64>() / window.len() as f64, "on average".to_owned()),
            Take::Span => (most - least, "from least to most".to_owned()),
        };
        if holds(found) { Ok(()) } else { Err(self.complaint(found, &when)) }
    }

    fn complaint(&self, found: f64, when: &str) -> String {
        let measure = format!("{:?}", self.measure).to_lowercase();
        let frame =
            self.frame.as_ref().map_or(String::new(), |frame| format!(" in the frame of {frame}"));
        let wanted = match (self.min, self.max) {
            (Some(min), Some(max)) => format!("from {min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, max) => format!("at most {}", max.unwrap_or(f64::INFINITY)),
        };
        format!("{measure} of {}{frame} is {found:.4} {when}; expected {wanted}", self.subject())
    }

    fn subject(&self) -> &str {
        self.of.as_deref().unwrap_or(PLAYER)
    }

    /// The rows that it looks at. Row N is at the end of tick N.
    fn window(&self, ticks: usize) -> Range<usize> {
        let (first, last) = match self.at {
            Some(at) => ((at * RATE).round(), (at * RATE).round().max(1.0)),
            None => (
                self.from.map_or(0.0, |from| (from * RATE - ROUNDING).ceil()),
                self.to.map_or(f64::MAX, |to| (to * RATE + ROUNDING).floor()),
            ),
        };
        (first as usize).saturating_sub(1)..(last as usize).min(ticks)
    }
}

fn degrees(a: Vector3<f64>, b: Vector3<f64>) -> f64 {
    a.cross(&b).norm().atan2(a.dot(&b)).to_degrees()
}
