//! Stepping aside from something that is about to arrive.

use planetwalk_motion::movers::Mount;

/// How far a step aside goes, in metres.
const ASIDE: f32 = 4.0;

/// A moment at which standing still stops being safe. The cells nearby may then be visited again.
#[derive(Clone, Copy)]
pub(crate) struct Dodge {
    pub around: Mount,
    /// The second in which it falls.
    pub second: u32,
    /// How many dodges came just before.
    pub count: u8,
}

impl Dodge {
    pub fn covers(&self, spot: Mount) -> bool {
        spot.carrier == self.around.carrier
            && spot.pose.translation.distance(self.around.pose.translation) < ASIDE
    }
}
