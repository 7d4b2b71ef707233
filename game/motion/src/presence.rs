//! Things that come and go.

/// Names a set of colliders, fields, pads and switches that come and go together. The caller
/// chooses the numbers, and should keep them small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PresenceId(pub u32);

/// Which sets are gone now.
#[derive(Clone, Default)]
pub(crate) struct Absences(Vec<bool>);

impl Absences {
    /// What belongs to no set is always present.
    #[inline]
    pub fn is_present(&self, id: Option<PresenceId>) -> bool {
        id.is_none_or(|id| self.0.get(id.0 as usize) != Some(&true))
    }

    /// Returns whether this is a change.
    #[inline]
    pub fn set(&mut self, id: PresenceId, is_present: bool) -> bool {
        let is_change = self.is_present(Some(id)) != is_present;
        if is_change {
            let at = id.0 as usize;
            self.0.resize(self.0.len().max(at + 1), false);
            self.0[at] = !is_present;
        }
        is_change
    }
}
