//! How long a tick is.
//!
//! After a hitch the stock executor hands one update the whole lag. In one step of a second a rider
//! would be left behind by its platform and a crate would pass through the floor, so the kit and
//! the physics both take a short step, and the rest of that time is lost.

use fyrox::scene::graph::Graph;

/// The longest tick, in seconds.
const MAX_STEP: f32 = 0.05;

#[derive(Default)]
pub(super) struct StepLength {
    /// Whether the physics has our step in place of the executor's.
    is_overridden: bool,
}

impl StepLength {
    /// The seconds that the coming physics step will take, when the executor offers `dt`.
    pub fn choose(&mut self, graph: &mut Graph, dt: f32) -> f32 {
        let fixed = &mut graph.physics.integration_parameters.get_value_mut_silent().dt;
        if std::mem::take(&mut self.is_overridden) && *fixed == Some(MAX_STEP) {
            *fixed = None;
        }
        match *fixed {
            // The scene has a step of its own.
            Some(own) if own > 0.0 => own,
            _ if dt > MAX_STEP => {
                *fixed = Some(MAX_STEP);
                self.is_overridden = true;
                MAX_STEP
            }
            _ => dt,
        }
    }
}
