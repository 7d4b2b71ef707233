//! One try at a level: a running copy of its scene among the engine's.

use super::{drift_camera::DriftCamera, services::AppContext};
use crate::{
    Level,
    effects::Effects,
    replay::LevelId,
    rules::{Hint, RuleEvent},
    save::Time,
    sound::{Cue, GameplayCues},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, SceneContainer, graph::Graph, node::Node},
};
use planetwalk_kit::Character;
use planetwalk_level::{Run, tasks::Task};
use std::cell::Cell;

pub struct ActiveScene {
    pub handle: Handle<Scene>,
    pub run: Run,
    pub effects: Effects,
    /// Whether the rules have yet to be applied to a tick that has run.
    pub has_ticked: bool,
    /// Whether an assist was on in any tick.
    pub is_assisted: bool,
    pub drift: Option<DriftCamera>,
    /// What the last frame showed, if the scene was paused.
    pub paused_frame: Cell<Option<PausedFrame>>,
    cues: GameplayCues,
    problems_reported: usize,
}

/// All that can differ between two frames of a paused scene.
#[derive(Clone, Copy, PartialEq)]
pub struct PausedFrame {
    pub tick: u32,
    pub has_ghost: [bool; 3],
}

/// A fresh copy of a level, with its bodies built. That is slow, and needs no engine.
pub struct PreparedScene {
    scene: Scene,
    run: Run,
    effects: Effects,
}

impl PreparedScene {
    pub fn new(level: &Level) -> Self {
        Self::of(level.scene(), level.player(), level.id().clone())
    }

    fn of(level: &Scene, player: Handle<Node>, id: LevelId) -> Self {
        let (run, mut scene) = Run::start(level, player, id);
        let effects = Effects::add_to(&mut scene.graph, &run);
        Self { scene, run, effects }
    }
}

/// A level's scene for a task to prepare copies of. A scene cannot be shared between threads.
pub struct SceneSource {
    scene: Scene,
    player: Handle<Node>,
    id: LevelId,
}

impl SceneSource {
    pub fn of(level: &Level) -> Self {
        let scene = level.scene().clone_one_to_one().0;
        Self { scene, player: level.player(), id: level.id().clone() }
    }

    pub fn prepare_in_background(self) -> Task<(PreparedScene, Self)> {
        Task::spawn_at_low_priority(async move || {
            (PreparedScene::of(&self.scene, self.player, self.id.clone()), self)
        })
    }
}

impl ActiveScene {
    /// Adds the scene to the engine, disabled.
    pub fn new(prepared: PreparedScene, scenes: &mut SceneContainer) -> Self {
        let PreparedScene { mut scene, run, effects } = prepared;
        scene.enabled.set_value_and_mark_modified(false);
        let (has_ticked, is_assisted, drift, paused_frame, cues, problems_reported) =
            Default::default();
        let handle = scenes.add(scene);
        Self {
            handle,
            run,
            effects,
            has_ticked,
            is_assisted,
            drift,
            paused_frame,
            cues,
            problems_reported,
        }
    }

    pub fn graph<'a>(&self, ctx: &'a mut AppContext) -> &'a mut Graph {
        &mut ctx.engine.scenes[self.handle].graph
    }

    /// The engine has one switch for both running a scene and drawing it. So a paused scene is
    /// disabled for each tick, and enabled for each frame.
    pub fn set_enabled(&self, is_enabled: bool, scenes: &mut SceneContainer) {
        scenes[self.handle].enabled.set_value_and_mark_modified(is_enabled);
    }

    /// Takes the view from the player, or moves it on by a tick.
    pub fn drift(&mut self, is_beside_menu: bool, ctx: &mut AppContext) {
        if self.drift.is_none() {
            self.drift = DriftCamera::start(self.graph(ctx), is_beside_menu);
        }
        if let Some(drift) = &mut self.drift {
            drift.seconds += ctx.engine.dt;
        }
    }

    /// Takes the view from the player, and sends it out over the level.
    pub fn fly_out(&mut self, ctx: &mut AppContext) {
        self.drift = DriftCamera::flying_out(self.graph(ctx), &self.run);
    }

    /// What the clock shows.
    pub fn time(&self) -> Time {
        let ticks = self.run.referee.progress().ticks.saturating_sub(self.run.replay().lead_in());
        Time { ticks, is_assisted: self.is_assisted }
    }

    /// Applies the rules to the tick that has run. Returns `None` if none has.
    pub fn end_tick(&mut self, ctx: &mut AppContext) -> Option<Vec<RuleEvent>> {
        std::mem::take(&mut self.has_ticked).then(|| {
            let problems = planetwalk_kit::problems(&ctx.engine.scenes[self.handle].graph);
            ctx.services.report_problems(&problems[self.problems_reported.min(problems.len())..]);
            self.problems_reported = problems.len();
            self.run.end_tick(self.graph(ctx))
        })
    }

    /// Moves the scenery on by a tick, unheard. For a level that is only a view.
    pub fn animate(&mut self, ctx: &mut AppContext) {
        let dt = ctx.engine.dt;
        self.effects.update(self.graph(ctx), &self.run, &[], dt);
    }

    /// Makes the world, the sound and the HUD respond to a tick. Returns the cues that it started.
    pub fn present(&mut self, events: &[RuleEvent], ctx: &mut AppContext) -> Vec<(Cue, f32)> {
        let (graph, hud) = (&mut ctx.engine.scenes[self.handle].graph, &mut ctx.services.hud);
        let answers = self.effects.update(graph, &self.run, events, ctx.engine.dt);
        let Some(player) = Character::of(graph, self.run.player) else { return Vec::new() };
        let mut cues = self.cues.of_scene(graph, player, events);
        cues.retain(|(cue, _)| !answers.is_in_water || *cue != Cue::Step);
        if let Some(effects) = &self.run.speed_effects {
            cues.extend(self.cues.of_speed(player, effects.speed_share(player)));
        }
        cues.extend(answers.cues);

        let hint = self.run.referee.progress().hint.and_then(|node| graph.try_get_node(node).ok());
        let hint = hint.and_then(|node| node.try_get_script::<Hint>());
        let has_new_line = hud.tick(player, hint.map(|it| it.text.trim()), answers.speaker);
        cues.extend(has_new_line.then_some((Cue::Voice, 1.0)));
        events.iter().for_each(|&event| hud.announce(event, &self.run.referee));
        ctx.services.sounds.waiting.extend(&cues);
        cues
    }
}
