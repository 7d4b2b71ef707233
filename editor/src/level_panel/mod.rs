//! What the game adds to the kit's Level panel: its own checks and gizmos, and the buttons that
//! find a route, prove and publish.

mod findings;
mod publishing;
mod route_finder;
mod route_process;
mod rule_gizmos;

use self::route_finder::RouteFinder;
use crate::{place_mode::PlaceMode, placement::is_planet};
use fyrox::{core::parking_lot::Mutex, gui::menu::MenuItemMessage};
use planetwalk_game::{
    LevelLoader,
    build::PlatformTrack,
    check::Survey,
    rules::{Beacon, Goal, Hazard, Hint, Stardust},
};
use planetwalk_kit::Problem;
use planetwalk_kit_editor::{Analysis, Analyzer, Host, PanelTool, prelude::*};
use std::sync::Arc;

/// Scenes in here are parts of levels, and need no player, spawn or goal of their own.
const PREFABS: &str = "data/prefabs";

#[derive(Default)]
pub struct GameHost {
    /// Kept through edits, since only a scene that is just as it was loaded can be compared with
    /// its file.
    dropped_scripts: Arc<Mutex<Vec<Problem>>>,
}

impl Host for GameHost {
    fn analyzer(&self, editor: &Editor) -> Analyzer {
        let entry = editor.entry();
        let is_prefab = entry.path.as_ref().is_some_and(|path| path.starts_with(PREFABS));
        let file = entry.path.clone().filter(|_| !entry.has_unsaved_changes);
        let (loader, dropped) = (LevelLoader::from(&editor.engine), self.dropped_scripts.clone());
        Box::new(move |graph| {
            if let Some(file) = file {
                *dropped.lock() = loader.dropped_scripts(&file, &graph);
            }
            let mut problems = dropped.lock().clone();
            problems.extend(loader.failed_resources(&graph));
            let gizmos = rule_gizmos::all(&graph);
            let planets = graph.pair_iter().filter(|(_, node)| is_planet(node));
            let visible_fields = planets.map(|(planet, _)| planet).collect();
            let Survey { lacks, problems: others, forecast, player, .. } = Survey::of(graph);
            problems.extend(lacks.into_iter().filter(|_| !is_prefab).chain(others));
            Analysis { problems, forecast, player, gizmos, visible_fields }
        })
    }

    fn reset(&mut self) {
        self.dropped_scripts = Arc::default();
    }

    fn panel_tools(&self, build: &mut BuildContext) -> Vec<Box<dyn PanelTool>> {
        vec![Box::new(RouteFinder::new(build))]
    }

    fn rails(&self, graph: &Graph, mover: Handle<Node>) -> Option<Handle<Node>> {
        PlatformTrack::rails(graph, mover)
    }

    fn is_source(&self, node: &Node) -> bool {
        node.has_script::<Beacon>() || node.has_script::<Stardust>()
    }

    fn is_trigger(&self, node: &Node) -> bool {
        node.has_script::<Hazard>() || node.has_script::<Hint>() || node.has_script::<Goal>()
    }

    fn picks_in_sky(&self, message: &UiMessage, editor: &Editor) -> bool {
        let mode = editor.entry().current_interaction_mode;
        match message.data() {
            Some(WidgetMessage::MouseDown { .. } | WidgetMessage::MouseMove { .. }) => {
                mode == Some(PlaceMode::ID) && editor.is_for_scene_view(message)
            }
            Some(WidgetMessage::Drop(_)) => editor.is_for_scene_view(message),
            _ => matches!(message.data(), Some(MenuItemMessage::Click)),
        }
    }
}
