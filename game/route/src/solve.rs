//! The whole of one search: finding the legs, shortening them and playing them.

use crate::{
    forgiving::TimedMove,
    index::SearchIndex,
    leg::LegRunner,
    problem::{SearchProblem, SearchResult},
    search::{Explorer, Task, Way},
    shorten, switching,
};
use planetwalk_motion::{Command, state::State};

impl SearchProblem<'_> {
    /// Searches until a way is found, no move is left to try, or `should_continue`, which is told
    /// how many places have been reached, says no.
    pub fn search(&self, should_continue: &mut dyn FnMut(usize) -> bool) -> SearchResult {
        let index = SearchIndex::new(self);
        let mut explorer = Explorer::new(self, &index, should_continue);
        let way = switching::find_way(&mut explorer, &[]);
        let route = way.map(|Way { mut legs, .. }| {
            if self.is_shortened {
                legs = shorten::shorten(&mut explorer.runner, &explorer.pool, legs);
            }
            explorer.runner.record(self.start, &legs)
        });
        SearchResult { route, ..explorer.into_result() }
    }

    /// Whether a target can be reached from any of `starts`, which are later than the problem's own.
    /// It does not go out of its way for switches, and its result has no route.
    pub fn reach(
        &self,
        starts: &[State],
        should_continue: &mut dyn FnMut(usize) -> bool,
    ) -> (bool, SearchResult) {
        let index = SearchIndex::new(self);
        let mut explorer = Explorer::new(self, &index, should_continue);
        let is_reached = explorer.search_from(starts, Task::Flood).win.is_some();
        (is_reached, explorer.into_result())
    }

    /// Whether the first such move that `commands` make from the start is a forgiving one.
    pub fn forgives(&self, commands: &[Command], kind: TimedMove) -> bool {
        LegRunner::new(self, &SearchIndex::new(self)).forgives(self.start, commands, kind)
    }
}
