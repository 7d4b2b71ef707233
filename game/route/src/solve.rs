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

/// A way that has not been shortened may take this many times as long as one that has, and beat it.
const UNSHORTENED: f32 = 1.1;

impl SearchProblem<'_> {
    /// Searches until a way is found, no move is left to try, or `should_continue`, which is told
    /// how many places have been reached, says no.
    pub fn search(&self, should_continue: &mut dyn FnMut(usize) -> bool) -> SearchResult {
        let index = SearchIndex::new(self);
        let mut explorer = Explorer::new(self, &index, should_continue);
        let way = switching::find_way(&mut explorer, &[]);
        let route = way.map(|way| {
            let way = if self.is_shortened { quickest(&mut explorer, way) } else { way };
            explorer.runner.record(self.start, &way.legs)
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

/// Shortens a way. The first way that is found is often a walk, so for a character that can earn
/// speed, a second search tries to beat it.
fn quickest(explorer: &mut Explorer, way: Way) -> Way {
    let (way, start) = (
        shorten::shorten(&mut explorer.runner, &explorer.pool, way),
        explorer.runner.problem.start,
    );
    if !start.player().settings.keeps_speed() {
        return way;
    }
    let last_tick =
        start.clock.tick + ((way.end.clock.tick - start.clock.tick) as f32 * UNSHORTENED) as u64;
    let rival = explorer.search(start, Task::Race { last_tick }).win;
    let rival = rival.map(|it| shorten::shorten(&mut explorer.runner, &explorer.pool, it));
    let is_better = |it: &Way| {
        it.end.clock.tick < way.end.clock.tick
            && it.touched == way.touched
            && shorten::is_as_safe(&explorer.runner, way.touched, [&way.end, &it.end])
    };
    rival.filter(is_better).unwrap_or(way)
}
