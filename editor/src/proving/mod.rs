//! What the game adds to the kit's Level panel: its own checks and gizmos, and "Find route".

mod gizmos;
mod route;
mod search;

use self::route::Route;
use crate::place::PlaceMode;
use fyrox::{
    core::{parking_lot::Mutex, pool::Handle},
    gui::{
        BuildContext, UiNode,
        button::{Button, ButtonBuilder, ButtonContent, ButtonMessage},
        menu::MenuItemMessage,
        message::UiMessage,
        widget::WidgetMessage,
    },
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::Editor;
use planetwalk_game::{
    LevelLoader,
    build::{PlatformTrack, Vec3},
    check::Survey,
    planet::Planet,
};
use planetwalk_kit::{Forecast, Problem};
use planetwalk_kit_editor::host::{self, Host, Line, Pen, Student, Study};
use std::sync::Arc;

/// Scenes in here are parts of levels, and need no player, spawn or goal of their own.
const PREFABS: &str = "data/prefabs";

#[derive(Default)]
pub struct Game {
    route: Route,
    /// Kept through edits, since only a scene that is just as it was loaded can be compared with its
    /// file.
    dropped_scripts: Arc<Mutex<Vec<Problem>>>,
    search: Handle<Button>,
    offers_cancel: bool,
    clear: Handle<Button>,
    status: Line,
}

impl Host for Game {
    fn student(&self, editor: &Editor) -> Student {
        let entry = editor.scenes.current_scene_entry_ref();
        let is_prefab = entry.path.as_ref().is_some_and(|path| path.starts_with(PREFABS));
        let file = entry.path.clone().filter(|_| !entry.has_unsaved_changes);
        let (loader, dropped) = (LevelLoader::from(&editor.engine), self.dropped_scripts.clone());
        Box::new(move |graph| {
            if let Some(file) = file {
                *dropped.lock() = loader.dropped_scripts(&file, &graph);
            }
            let mut problems = dropped.lock().clone();
            problems.extend(loader.failed_resources(&graph));
            let (gizmos, survey) = (gizmos::of(&graph), Survey::of(graph));
            problems.extend(survey.lacks.into_iter().filter(|_| !is_prefab).chain(survey.problems));
            Study { problems, forecast: survey.forecast, player: survey.player, gizmos }
        })
    }

    fn rows(&mut self, build: &mut BuildContext) -> Vec<Handle<UiNode>> {
        let mut button = |name, tip| {
            ButtonBuilder::new(host::control(build, name, tip)).with_text(name).build(build)
        };
        self.search = button("Find route", "Have the game look for a way through this level.");
        self.clear = button("Clear route", "Stop drawing the route.");
        self.status = Line::new(build, "Route status");
        vec![
            host::halves(build, [self.search, self.clear].map(Handle::to_base)),
            self.status.widget(),
        ]
    }

    fn reset(&mut self) {
        (self.route, self.dropped_scripts) = Default::default();
    }

    fn outdate(&mut self) {
        self.route.outdate();
    }

    fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        match message.data() {
            Some(ButtonMessage::Click) if message.destination() == self.search => {
                self.route.toggle_search(editor);
            }
            Some(ButtonMessage::Click) if message.destination() == self.clear => {
                self.route = Route::default();
            }
            _ => {}
        }
    }

    fn update(&mut self, editor: &Editor) {
        self.route.update();
        let (ui, is_searching) = (editor.engine.user_interfaces.first(), self.route.is_searching());
        self.status.set(ui, self.route.status());
        if std::mem::replace(&mut self.offers_cancel, is_searching) != is_searching {
            let text = if is_searching { "Cancel" } else { "Find route" };
            ui.send(self.search, ButtonMessage::Content(ButtonContent::text(text)));
        }
    }

    fn draw(&mut self, pen: &mut Pen, forecast: &mut Forecast) {
        self.route.draw(pen, forecast);
    }

    fn is_busy(&self) -> bool {
        self.route.is_searching()
    }

    fn shows_its_field(&self, node: &Node) -> bool {
        node.has_script::<Planet>()
    }

    fn left_behind(&self, graph: &Graph, mover: Handle<Node>) -> Option<Handle<Node>> {
        PlatformTrack::rails(graph, mover)
    }

    fn aims_at_sky(&self, message: &UiMessage, editor: &Editor) -> bool {
        let mode = editor.scenes.current_scene_entry_ref().current_interaction_mode;
        match message.data() {
            Some(WidgetMessage::MouseDown { .. } | WidgetMessage::MouseMove { .. }) => {
                mode == Some(PlaceMode::ID) && message.destination() == editor.scene_viewer.frame()
            }
            Some(WidgetMessage::Drop(_)) => message.destination() == editor.scene_viewer.frame(),
            _ => matches!(message.data(), Some(MenuItemMessage::Click)),
        }
    }
}
