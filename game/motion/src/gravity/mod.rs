//! Gravity fields, and the choice between those that overlap.

mod border;
mod colliders;
mod field;
mod index;

pub use self::{
    border::Crossing,
    colliders::ColliderShapes,
    field::{Affects, Field, Shape},
};

use self::{field::Sample, index::Index};
use crate::{
    math::{Pose, Travel, Vec3},
    presence::{Absences, PresenceId},
};
use serde::{Deserialize, Serialize};

/// A body stays in its current field for this many metres further, so a border does not flicker.
const HYSTERESIS: f32 = 0.1;

/// Names a field. The caller chooses the numbers, and should keep them small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FieldId(pub u32);

/// What a body is pulled by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GravitySource {
    /// Whichever field wins where it is.
    Fields {
        /// The acceleration in a world that has no field at all.
        otherwise: Vec3,
    },
    /// One field alone.
    Only(FieldId),
}

/// The gravity at a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gravity {
    /// In m/s². Zero where a body is weightless.
    pub acceleration: Vec3,
    /// The field that wins at the point.
    pub field: Option<FieldId>,
}

impl Gravity {
    /// The direction away from the pull, unless there is none.
    pub fn up(&self) -> Option<Vec3> {
        (-self.acceleration).try_normalize()
    }
}

/// All the fields of a world.
#[derive(Clone, Default)]
pub struct Fields {
    slots: Vec<Option<Slot>>,
    /// Built by [`Self::update_index`]. Without it every field is tried.
    index: Option<Index>,
    /// How many fields take the place of the world's own gravity, those switched off included.
    public: usize,
    revision: u64,
    absences: Absences,
}

#[derive(Clone)]
struct Slot {
    field: Field,
    has_moved: bool,
}

/// The best field found so far for a point.
#[derive(Clone, Copy)]
struct Choice {
    id: FieldId,
    priority: i32,
    distance: f32,
    sample: Sample,
}

impl Fields {
    /// Adds a field, or replaces the one with this id.
    pub fn insert(&mut self, id: FieldId, field: Field) {
        self.remove(id);
        let at = id.0 as usize;
        self.slots.resize(self.slots.len().max(at + 1), None);
        self.public += usize::from(field.affects != Affects::OnlyByName);
        self.slots[at] = Some(Slot { has_moved: !field.travel.is_still(), field });
        self.revision += 1;
        self.index = None;
    }

    /// Removes a field, if there is one with this id.
    pub fn remove(&mut self, id: FieldId) {
        if let Some(slot) = self.slots.get_mut(id.0 as usize).and_then(Option::take) {
            self.revision += 1;
            self.public -= usize::from(slot.field.affects != Affects::OnlyByName);
            self.index = None;
        }
    }

    /// The field with this id.
    pub fn get(&self, id: FieldId) -> Option<&Field> {
        Some(&self.slots.get(id.0 as usize)?.as_ref()?.field)
    }

    /// Says where a field travels during the current tick.
    pub fn set_travel(&mut self, id: FieldId, travel: Travel) {
        let Some(Some(slot)) = self.slots.get_mut(id.0 as usize) else {
            return;
        };
        if slot.field.travel != travel && !slot.has_moved {
            slot.has_moved = true;
            self.index = None;
        }
        self.revision += u64::from(slot.field.travel != travel);
        slot.field.travel = travel;
    }

    /// Moves a field from where it is to `pose` during the current tick, if that is finite.
    pub fn advance(&mut self, id: FieldId, pose: Pose) {
        if let Some(from) = self.get(id).map(|field| field.travel.to) {
            self.set_travel(id, Travel { from, to: if pose.is_finite() { pose } else { from } });
        }
    }

    /// Makes sampling quick again after fields were added or removed, or first moved.
    pub fn update_index(&mut self) {
        if self.index.is_none() {
            let felt = self.iter().filter(|(_, slot)| slot.field.affects == Affects::Everything);
            self.index = Some(Index::new(felt.map(|(id, slot)| (id, &slot.field, slot.has_moved))));
        }
    }

    /// Every field, by rising id.
    pub fn all(&self) -> impl Iterator<Item = (FieldId, &Field)> {
        self.iter().map(|(id, slot)| (id, &slot.field))
    }

    /// The same fields in the same order, with no gaps between their ids, which makes them quick to
    /// clone. The function gives the new id for an old one.
    pub(crate) fn renumbered(&self) -> (Self, impl Fn(FieldId) -> FieldId + use<>) {
        let (ids, slots): (Vec<_>, _) = self.iter().map(|(id, it)| (id, Some(it.clone()))).unzip();
        let mut fields = Self { slots, index: None, absences: self.absences.clone(), ..*self };
        fields.update_index();
        (fields, move |old| FieldId(ids.binary_search(&old).unwrap_or(ids.len()) as u32))
    }

    pub(crate) fn set_present(&mut self, id: PresenceId, is_present: bool) {
        self.revision += u64::from(self.absences.set(id, is_present));
    }

    /// A number that changes whenever any field does.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How far a field's origin moves during the current tick.
    pub fn shift(&self, id: Option<FieldId>) -> Vec3 {
        let field = id.and_then(|id| self.get(id));
        field.map_or(Vec3::ZERO, |f| f.travel.to.translation - f.travel.from.translation)
    }

    /// The gravity at `point` for a body that was in the `current` field until now.
    pub fn sample(
        &self,
        point: Vec3,
        gravity_source: GravitySource,
        current: Option<FieldId>,
    ) -> Gravity {
        match gravity_source {
            GravitySource::Only(id) => self.sample_one(point, id),
            GravitySource::Fields { otherwise } if self.public == 0 => {
                Gravity { acceleration: otherwise, field: None }
            }
            GravitySource::Fields { .. } => self
                .choose(point, current)
                .map_or_else(Gravity::default, |choice| self.pull(choice.id, point, choice.sample)),
        }
    }

    /// The gravity of one field at `point`, whatever other fields are there.
    pub(crate) fn sample_one(&self, point: Vec3, id: FieldId) -> Gravity {
        let field = self.get_present(id).filter(|field| field.affects != Affects::Nothing);
        let sample = field.and_then(|field| field.sample_at(point, HYSTERESIS));
        sample.map_or_else(Gravity::default, |sample| self.pull(id, point, sample))
    }

    fn pull(&self, id: FieldId, point: Vec3, sample: Sample) -> Gravity {
        let acceleration =
            self.get(id).map_or(Vec3::ZERO, |field| field.acceleration(point, sample));
        Gravity { acceleration, field: Some(id) }
    }

    fn choose(&self, point: Vec3, current: Option<FieldId>) -> Option<Choice> {
        let mut best = current.and_then(|id| self.candidate(id, point, HYSTERESIS));
        let mut consider = |best: &mut Option<Choice>, id: FieldId| {
            if Some(id) != current
                && let Some(choice) = self.candidate(id, point, 0.0)
                && best.is_none_or(|best| choice.beats(&best))
            {
                *best = Some(choice);
            }
        };
        match &self.index {
            Some(index) => index.search(point, &mut best, &mut consider),
            None => self.iter().for_each(|(id, _)| consider(&mut best, id)),
        }
        best
    }

    #[inline]
    fn candidate(&self, id: FieldId, point: Vec3, hysteresis: f32) -> Option<Choice> {
        let field = self.get_present(id).filter(|field| field.affects == Affects::Everything)?;
        let sample = field.sample_at(point, hysteresis)?;
        let distance = sample.height.abs() - 2.0 * hysteresis;
        Some(Choice { id, priority: field.priority, distance, sample })
    }

    #[inline]
    fn get_present(&self, id: FieldId) -> Option<&Field> {
        self.get(id).filter(|field| self.absences.is_present(field.presence))
    }

    fn iter(&self) -> impl Iterator<Item = (FieldId, &Slot)> {
        (0..).zip(&self.slots).filter_map(|(id, slot)| Some((FieldId(id), slot.as_ref()?)))
    }
}

impl Choice {
    /// Ties go to the lower id, so the answer does not depend on the order of the search.
    fn beats(&self, other: &Self) -> bool {
        (other.priority, self.distance, self.id) < (self.priority, other.distance, other.id)
    }
}

#[cfg(test)]
mod tests;
