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
        // A search of all the ground finds a walk first, and is slow to come back for a run-up.
        if self.start.player().settings.keeps_speed() {
            let mut explorer = Explorer::new(self, &index, should_continue);
            if let Some(way) = explorer.search(self.start, Task::Race).win {
                return finish(explorer, Some(way));
            }
        }
        let mut explorer = Explorer::new(self, &index, should_continue);
        let way = switching::find_way(&mut explorer, &[]);
        finish(explorer, way)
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

fn finish(mut explorer: Explorer, way: Option<Way>) -> SearchResult {
    let (problem, runner) = (explorer.runner.problem, &mut explorer.runner);
    let route = way.map(|way| {
        let shorter =
            problem.is_shortened.then(|| shorten::shorten(runner, &explorer.pool, way.clone()));
        let way = shorter
            .filter(|it| runner.allows_way(&it.legs) || !runner.allows_way(&way.legs))
            .unwrap_or(way);
        runner.record(problem.start, &way.legs)
    });
    SearchResult { route, ..explorer.into_result() }
}
