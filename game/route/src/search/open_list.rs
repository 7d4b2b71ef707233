//! The open list: a heap for each kind of leg, which share the work.
//!
//! One heap would let a kind that is ranked badly in some level wait until all else had been played.

use std::{cmp::Reverse, collections::BinaryHeap};

/// Each kind's share of the ticks that are played, in the order of [`LegKind`].
const SHARES: [f32; 4] = [1.0, 0.6, 0.4, 1.0];
/// A leg counts as this many ticks when it is taken, so that one batch is not all of one kind.
const TICKS_AHEAD: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LegKind {
    /// Going about on the ground, and trying its edges.
    Explore,
    /// Heading for a target, a pad, or a collider that has not been stood on.
    Aim,
    /// Waiting for something.
    Wait,
    /// Sliding, swinging and flying on.
    Speed,
}

/// Legs, each as its rank in thousandths of a second and its place in the queue.
#[derive(Default)]
pub(super) struct OpenList {
    heaps: [BinaryHeap<Reverse<(i64, usize)>>; 4],
    /// The ticks that each has had, over its share.
    spent: [f32; 4],
}

impl OpenList {
    pub fn push(&mut self, kind: LegKind, rank: i64, leg: usize) {
        self.heaps[kind as usize].push(Reverse((rank, leg)));
    }

    /// The kind whose turn it is.
    pub fn due(&mut self) -> Option<LegKind> {
        let kinds = [LegKind::Aim, LegKind::Speed, LegKind::Explore, LegKind::Wait].into_iter();
        let open = kinds.filter(|&kind| !self.heaps[kind as usize].is_empty());
        let due =
            open.min_by(|&a, &b| self.spent[a as usize].total_cmp(&self.spent[b as usize]))?;
        // A kind that is empty saves up no turns.
        self.spent = self.spent.map(|spent| spent.max(self.spent[due as usize]));
        Some(due)
    }

    pub fn pop(&mut self, kind: LegKind) -> Option<(i64, usize)> {
        self.heaps[kind as usize].pop().map(|it| it.0)
    }

    pub fn best_rank(&self, kind: LegKind) -> Option<i64> {
        self.heaps[kind as usize].peek().map(|it| it.0.0)
    }

    /// The best leg of each kind.
    pub fn firsts(&self) -> impl Iterator<Item = usize> {
        self.heaps.iter().filter_map(|heap| Some(heap.peek()?.0.1))
    }

    /// Counts a leg that has been taken, or the `ticks` of one that has been played.
    pub fn charge(&mut self, kind: LegKind, ticks: Option<u64>) {
        let share = SHARES[kind as usize];
        self.spent[kind as usize] += ticks.map_or(TICKS_AHEAD, |it| it as f32) / share;
    }
}
