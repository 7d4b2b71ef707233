//! A level in memory, and the scene in which it runs.

use super::{
    active_scene::{ActiveScene, PausedFrame, PreparedScene, SceneSource},
    services::AppContext,
};
use crate::{
    Level, LevelError, LevelLoader,
    campaign::LevelEntry,
    platform,
    replay::{GhostKind, Replay},
    sound::Track,
    ui::Notice,
};
use fyrox::plugin::PluginContext;
use planetwalk_level::tasks::Task;
use std::path::Path;

/// The run that each ghost retraces. A ghost that has none is hidden.
pub type GhostRuns<'a> = [Option<&'a Replay>; GHOSTS.len()];
const GHOSTS: [GhostKind; 3] = [GhostKind::Best, GhostKind::Par, GhostKind::Ghost];
/// Seconds in which a ghost goes, once its run has ended.
const GHOST_FADE: f32 = 1.5;
/// The ticks that a scene runs before the next is prepared, so that its first frames have every core.
const SPARE_DELAY: u32 = 40;

/// A level, and the scene for the first try at it.
pub struct PreparedLevel {
    level: Level,
    scene: PreparedScene,
    /// `None` where there are no threads.
    source: Option<SceneSource>,
}

impl PreparedLevel {
    /// `on_read` is called as soon as the level could be drawn.
    pub async fn load(
        loader: &LevelLoader,
        path: &Path,
        on_read: impl FnOnce(&Level),
    ) -> Result<Self, LevelError> {
        let prepare = |level: &Level| {
            on_read(level);
            PreparedScene::new(level)
        };
        let (level, scene) = loader.load_and_prepare(path, prepare).await?;
        Ok(Self::new(level, scene))
    }

    fn new(level: Level, scene: PreparedScene) -> Self {
        let source = platform::HAS_THREADS.then(|| SceneSource::of(&level));
        Self { level, scene, source }
    }
}

impl From<Level> for PreparedLevel {
    fn from(level: Level) -> Self {
        let scene = PreparedScene::new(&level);
        Self::new(level, scene)
    }
}

pub struct LoadedLevel {
    pub entry: LevelEntry,
    pub level: Level,
    pub scene: ActiveScene,
    own_music: Option<Track>,
    /// The executor registers a new scene's scripts only between frames, and until then its bodies
    /// would move without them.
    is_ready: bool,
    /// Drawn after a restart until the new scene is ready, so that no frame is without a level.
    outgoing: Option<ActiveScene>,
    /// The scene for the next try, so that a restart takes no time.
    spare: Option<Task<(PreparedScene, SceneSource)>>,
    /// `None` while the task for the spare has it.
    source: Option<SceneSource>,
}

impl LoadedLevel {
    pub fn new(entry: LevelEntry, prepared: PreparedLevel, ctx: &mut AppContext) -> Box<Self> {
        let PreparedLevel { level, scene, source } = prepared;
        ctx.services.report_problems(level.problems());
        if !level.missing_files().is_empty() {
            ctx.services.hud.notify(Notice::MissingArt(level.missing_files().to_vec()));
        }
        let scene = ActiveScene::new(scene, ctx.engine.scenes);
        let own_music = level.music().map(Track::File);
        Box::new(Self {
            entry,
            level,
            scene,
            own_music,
            is_ready: false,
            outgoing: None,
            spare: None,
            source,
        })
    }

    pub fn music(&self) -> Option<Track> {
        self.own_music.clone().or(Track::of_tune(self.entry.listing.music))
    }

    pub fn restarted(mut self: Box<Self>, ctx: &mut AppContext) -> Box<Self> {
        self.scene.has_ticked = false;
        let new = match self.spare.take().map(Task::join) {
            Some((spare, source)) => {
                self.source = Some(source);
                spare
            }
            None => PreparedScene::new(&self.level),
        };
        let new = ActiveScene::new(new, ctx.engine.scenes);
        let old = std::mem::replace(&mut self.scene, new);
        match std::mem::take(&mut self.is_ready) {
            true => self.outgoing = Some(old),
            false => ctx.engine.scenes.remove(old.handle),
        }
        self
    }

    pub fn unload(self, ctx: &mut AppContext) {
        for scene in self.outgoing.into_iter().chain([self.scene]) {
            ctx.engine.scenes.remove(scene.handle);
        }
        let unused = (self.level, self.spare, self.source);
        Task::spawn_at_low_priority(async || drop(unused));
        ctx.services.eviction.start();
    }

    /// Returns whether the scene runs in the coming tick.
    pub fn begin_tick(&mut self, is_paused: bool, ctx: &mut AppContext) -> bool {
        let scripted = &ctx.engine.script_processor.scripted_scenes;
        self.is_ready = scripted.iter().any(|known| known.handle == self.scene.handle);
        if let Some(old) = self.outgoing.take_if(|_| self.is_ready) {
            ctx.engine.scenes.remove(old.handle);
        }
        let is_spare_due = self.scene.run.replay().ticks() >= SPARE_DELAY;
        if let Some(source) = self.source.take_if(|_| is_spare_due) {
            self.spare = Some(source.prepare_in_background());
        }
        self.scene.has_ticked = self.is_ready && !is_paused;
        if let Some(scene) = self.visible_scene() {
            scene.set_enabled(scene.has_ticked, ctx.engine.scenes);
        }
        self.scene.has_ticked
    }

    pub fn visible_scene(&self) -> Option<&ActiveScene> {
        if self.is_ready { Some(&self.scene) } else { self.outgoing.as_ref() }
    }

    /// Places what the game adds to the scene. Call before each frame.
    pub fn draw(&self, ghosts: GhostRuns, engine: &mut PluginContext) -> Option<&ActiveScene> {
        let scene = self.visible_scene()?;
        scene.set_enabled(true, engine.scenes);
        let (graph, run) = (&mut engine.scenes[scene.handle].graph, &scene.run);
        // The kit draws a moment inside the last tick, which may not have been counted yet.
        let seconds_ago = if scene.has_ticked { (engine.dt - *engine.lag).max(0.0) } else { 0.0 };
        let tick = run.replay().ticks() + u32::from(scene.has_ticked);
        // Each change to a node queues a message, and nothing reads a paused scene's.
        let has_ghost = ghosts.map(|ghost| ghost.is_some());
        let paused = (!scene.has_ticked).then_some(PausedFrame { tick, has_ghost });
        if scene.paused_frame.replace(paused) == paused && paused.is_some() {
            return Some(scene);
        }
        run.marker.follow(graph, run.player, seconds_ago);
        run.cables.draw(graph, seconds_ago);
        scene.effects.draw(if scene.has_ticked { -*engine.lag } else { 0.0 });
        if let Some(drift) = &scene.drift {
            drift.place(graph, seconds_ago);
        }
        for (kind, replay) in GHOSTS.into_iter().zip(ghosts).filter(|_| self.is_ready) {
            // A ghost sets off when the player does.
            let clock = (tick - run.replay().lead_in()) as f32 - seconds_ago / engine.dt;
            let pose = replay.and_then(|replay| replay.pose_at(clock + replay.lead_in() as f32));
            let overtime = replay.map_or(0.0, |replay| clock - replay.timed_ticks() as f32);
            let presence = (1.0 - overtime * engine.dt / GHOST_FADE).clamp(0.0, 1.0);
            run.ghosts.show(graph, kind, (pose, presence), run.player, engine.resource_manager);
        }
        Some(scene)
    }
}
