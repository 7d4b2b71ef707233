//! The longest that the game's thread spends on one update, against a frame at 60 Hz.

use crate::{
    Line, line,
    probe::Role,
    rig::{self, Program, Rig},
    window::{LOW_QUALITY, SMALL_SIZE, watching},
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    event::Event,
    plugin::{Plugin, PluginContext, error::GameResult},
    scene::Scene,
};
use std::{
    ffi::OsStr,
    iter, mem,
    time::{Duration, Instant},
};

const FRAME_MILLISECONDS: f64 = 1000.0 / 60.0;
/// The ticks from one report to the next.
const REPORT_TICKS: u32 = 20;

/// The last plugin. An update is all that a frame at 60 Hz would hold: the input events since the
/// frame before, a tick, and the preparing of the frame. Of several ticks, the longest counts. It
/// prints the longest update in milliseconds, and how many scenes have been shown.
#[derive(Clone, Debug, Default, Visit, Reflect)]
#[reflect(hide_all)]
pub struct HitchProbe {
    /// Whether to draw only one frame for each report, to get through a run quickly.
    skips_frames: bool,
    /// `None` while the thread draws or waits.
    #[visit(skip)]
    since: Option<Instant>,
    /// These two are of the frame that is under way.
    longest_tick: Duration,
    besides_ticks: Duration,
    longest: Duration,
    ticks: u32,
    /// The frames with a scene. Timing starts with the second, since the window is hidden until then.
    frames: u32,
    scene: Handle<Scene>,
    scenes_shown: u32,
}

impl HitchProbe {
    pub fn new(skips_frames: bool) -> Self {
        Self { skips_frames, ..Self::default() }
    }

    /// The time since the last call.
    fn lap(&mut self) -> Duration {
        let since = self.since.replace(Instant::now()).filter(|_| self.frames > 1);
        since.map(|it| it.elapsed()).unwrap_or_default()
    }
}

impl Plugin for HitchProbe {
    fn on_os_event(&mut self, event: &Event<()>, _: PluginContext) -> GameResult {
        if matches!(event, Event::NewEvents(_) | Event::AboutToWait) {
            self.since = None;
        }
        let event = self.lap();
        self.besides_ticks += event;
        Ok(())
    }

    fn post_update(&mut self, context: &mut PluginContext) -> GameResult {
        self.longest_tick = self.lap().max(self.longest_tick);
        self.ticks += u32::from(self.frames > 1);
        if self.ticks == REPORT_TICKS {
            self.ticks = 0;
            let longest = mem::take(&mut self.longest).as_secs_f64() * 1e3;
            println!("{longest} {}", self.scenes_shown);
            self.since = Some(Instant::now());
        }
        if self.skips_frames && self.frames > 1 {
            *context.lag = if self.ticks > 0 { 3.0 * context.dt } else { 0.0 };
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let update =
            self.lap() + mem::take(&mut self.longest_tick) + mem::take(&mut self.besides_ticks);
        self.longest = self.longest.max(update);
        self.since = None;
        if let Some((scene, _)) = context.scenes.pair_iter().find(|(_, scene)| *scene.enabled) {
            self.frames += 1;
            self.scenes_shown += u32::from(mem::replace(&mut self.scene, scene) != scene);
        }
        Ok(())
    }
}

/// A line for each kind of moment, and then one for the worst.
pub fn lines() -> Vec<Line> {
    let Some(rig) = Rig::with_keyboard() else { return Vec::new() };
    let par_run = |(name, par): (String, std::path::PathBuf)| {
        let mut game = rig.start(Role::QuickHitchGame, &watching(&par, LOW_QUALITY, SMALL_SIZE));
        let longest = iter::from_fn(|| game.read()).map(|[it, _]| it).fold(0.0, f64::max);
        eprintln!("hitch in the par run of {name}: {longest:.1} ms");
        longest
    };
    let mut longest = Vec::from(by_keys(&rig));
    longest.push(("hitch_par_runs", rig::par_runs().map(par_run).fold(0.0, f64::max)));
    longest.push(("hitch", longest.iter().map(|(_, it)| *it).fold(0.0, f64::max)));
    longest.into_iter().map(|(name, it)| line(name, [it, FRAME_MILLISECONDS])).collect()
}

/// In each level of the main path: respawns, restarts, opens the list and goes on to the next.
fn by_keys(rig: &Rig) -> [(&'static str, f64); 4] {
    let mut game = rig.start(Role::HitchGame, &[SMALL_SIZE, LOW_QUALITY].map(OsStr::new));
    // The title's level, and then the same in play.
    longest_until(&mut game, 1);
    rig.press("Return");
    longest_until(&mut game, 2);
    let (mut scenes, mut longest, levels) = (2, [0.0; 4], rig::campaign_length());
    for next in 1..=levels {
        rig.press("space t");
        let respawn = longest_until(&mut game, scenes);
        rig.press("r");
        let restart = longest_until(&mut game, scenes + 1);
        rig.open_list();
        let list = longest_until(&mut game, scenes + 1);
        rig.choose_next_level(next % levels);
        scenes += 2;
        let times = [respawn, restart, list, longest_until(&mut game, scenes)];
        eprintln!("hitch by keys in level {next}: {times:.1?} ms");
        longest = std::array::from_fn(|kind| times[kind].max(longest[kind]));
    }
    let names = ["hitch_respawn", "hitch_restart", "hitch_list", "hitch_change_of_level"];
    std::array::from_fn(|kind| (names[kind], longest[kind]))
}

/// The longest update until this many scenes have been shown, and for a second after that.
fn longest_until(game: &mut Program, scenes: u32) -> f64 {
    let (mut longest, mut reports_left) = (0.0, 60 / REPORT_TICKS);
    while reports_left > 0 {
        let [milliseconds, shown] = game.read().expect("the game quit");
        longest = milliseconds.max(longest);
        reports_left -= u32::from(shown >= f64::from(scenes));
    }
    longest
}
