//! The whole of one search: finding the legs, shortening them and playing them.

use crate::{
    index::SearchIndex,
    leg::LegRunner,
    problem::{SearchProblem, SearchResult},
    search::Explorer,
    shorten, switching,
};
use planetwalk_motion::Command;

impl SearchProblem<'_> {
    /// Searches until a way is found, no move is left to try, or `should_continue`, which is told
    /// how many places have been reached, says no.
    pub fn search(&self, should_continue: &mut dyn FnMut(usize) -> bool) -> SearchResult {
        let index = SearchIndex::new(self);
        let mut explorer = Explorer::new(self, &index, should_continue);
        let way = switching::find_way(&mut explorer, &[]);
        let mut runner = LegRunner::new(self, &index);
        let route = way.map(|way| {
            let legs = way.legs;
            let legs = if self.is_shortened { shorten::shorten(&mut runner, legs) } else { legs };
            runner.record(self.start, &legs)
        });
        SearchResult { route, ..explorer.into_result() }
    }

    /// Whether the first jump that `commands` make from the start is a forgiving one.
    pub fn forgives(&self, commands: &[Command]) -> bool {
        LegRunner::new(self, &SearchIndex::new(self)).forgives(self.start, commands)
    }
}
