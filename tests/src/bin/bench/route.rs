//! The route finder's time for each shipped level, against its budget.

use executor::DataFolder;
use fyrox::core::log::Log;
use planetwalk_game::{Trial, route};
use std::{path::Path, time::Instant};

pub const NAME: &str = "route";
/// In seconds, on two cores.
const BUDGET: f64 = 60.0;

/// A line in seconds for each level, from loading it to the proved replay and the stardust's
/// report, and then one for the slowest.
pub fn lines() -> Vec<String> {
    Log::enable_writing_to_stdout(false);
    let data = DataFolder::find().expect("the game's data");
    let cores = rayon::ThreadPoolBuilder::new().num_threads(2).build().expect("two threads");
    let time = |level: String| {
        eprintln!("running {NAME}_{level}");
        let (began, path) =
            (Instant::now(), data.levels().find(Path::new(&level)).expect("a level"));
        let mut trial = Trial::start(data.loader().load(&path).expect("a sound level"));
        let found = cores.install(|| route::find(&mut trial, Default::default(), &mut |_| {}));
        assert!(
            found.replay.is_some() && found.report.missed.is_empty(),
            "{level} must be finished"
        );
        (format!("{NAME}_{level}"), began.elapsed().as_secs_f64())
    };
    let mut times: Vec<_> = data.levels().names().into_iter().map(time).collect();
    times.push((NAME.to_owned(), times.iter().map(|(_, seconds)| *seconds).fold(0.0, f64::max)));
    times.iter().map(|(name, seconds)| crate::line(name, [*seconds, BUDGET])).collect()
}
