//! How long a tick is.
//!
//! After a hitch the stock executor hands one update the whole lag. In one step of a second a rider
//! would be left behind by its platform and a crate would pass through the floor, so the kit and the
//! physics both take a short step, and the rest of that time is lost.

use fyrox::scene::graph::Graph;

/// The longest tick, in seconds.
const LONGEST: f32 = 0.05;

#[derive(Default)]
pub(super) struct Pace {
    /// Whether the physics has our step in place of the executor's.
    is_held: bool,
}

impl Pace {
    /// The seconds that the coming physics step will take, when the executor offers `dt`.
    pub fn agree(&mut self, graph: &mut Graph, dt: f32) -> f32 {
        let fixed = &mut graph.physics.integration_parameters.get_value_mut_silent().dt;
        if std::mem::take(&mut self.is_held) && *fixed == Some(LONGEST) {
            *fixed = None;
        }
        match *fixed {
            // The scene has a step of its own.
            Some(own) if own > 0.0 => own,
            _ if dt > LONGEST => {
                (*fixed, self.is_held) = (Some(LONGEST), true);
                LONGEST
            }
            _ => dt,
        }
    }
}
