//! What a game with rules of its own adds to the panel and the gizmos.

pub use crate::{
    chart::Gizmo,
    jump::{Gait, Jump},
    panel::{Line, control, halves},
    pen::Pen,
};

use crate::{echo::EchoFilter, focus::FocusKeeper, plugin::Prover};
use fyrox::{
    core::pool::Handle,
    gui::{
        BuildContext, UiNode,
        menu::{MenuItemMessage, SortingPredicate},
        message::UiMessage,
    },
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{Editor, FIXED_TIMESTEP, menu::create::CreateEntityMenu};
use planetwalk_kit::{Character, Forecast, KitPlugin, Problem};

/// What is found out about a scene after each edit.
pub struct Study {
    /// Its mistakes.
    pub problems: Vec<Problem>,
    /// Its fields, solids and movers at any moment.
    pub forecast: Forecast,
    /// The character whose jumps are previewed.
    pub player: Option<Handle<Node>>,
    /// Those of the game's own scripts.
    pub gizmos: Vec<Gizmo>,
}

/// Studies a copy of the open scene, on another thread.
pub type Student = Box<dyn FnOnce(Graph) -> Study + Send>;

/// The game that an editor is for.
pub trait Host: 'static {
    /// Is called when an edit has settled.
    fn student(&self, _: &Editor) -> Student {
        Box::new(study_kit)
    }

    /// Rows of its own for the panel.
    fn rows(&mut self, _: &mut BuildContext) -> Vec<Handle<UiNode>> {
        Vec::new()
    }

    /// Another scene is open, or none.
    fn reset(&mut self) {}

    /// The scene has been edited.
    fn outdate(&mut self) {}

    /// Sees each of the editor's messages.
    fn handle(&mut self, _: &UiMessage, _: &mut Editor) {}

    /// Is called once an update.
    fn update(&mut self, _: &Editor) {}

    /// Draws over the scene.
    fn draw(&mut self, _: &mut Pen, _: &mut Forecast) {}

    /// Whether it waits for work in the background.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether a node's looks show where its field is, so that the gizmo would be clutter.
    fn shows_its_field(&self, _: &Node) -> bool {
        false
    }

    /// A child that a mover leaves behind in play, such as its rails.
    fn left_behind(&self, _: &Graph, _mover: Handle<Node>) -> Option<Handle<Node>> {
        None
    }

    /// Whether a message is for a tool that must find sky layers where the time slider shows them.
    fn aims_at_sky(&self, _: &UiMessage, _: &Editor) -> bool {
        false
    }
}

pub(crate) struct KitAlone;

impl Host for KitAlone {}

/// Like [`crate::install`], with a game's additions.
pub fn install(editor: &mut Editor, host: impl Host) {
    editor.add_game_plugin(KitPlugin::default());
    renew_create_menu(editor);
    EchoFilter::install(editor);
    let prover = Prover::new(editor, Box::new(host));
    editor.add_editor_plugin(prover);
    editor.add_editor_plugin(FocusKeeper::default());
}

fn study_kit(mut graph: Graph) -> Study {
    let problems = planetwalk_kit::inspect(&mut graph);
    let forecast = Forecast::of(&mut graph, FIXED_TIMESTEP);
    // A game that brings its own input has no character that the kit knows as the player.
    let player = Character::all(&graph).min_by_key(|it| !it.is_player()).map(|it| it.node());
    Study { problems, forecast, player, gizmos: Vec::new() }
}

/// The editor fills its Create menu before any plugin has added a kind of node, such as `Sky`.
fn renew_create_menu(editor: &mut Editor) {
    let engine = &mut editor.engine;
    let ui = engine.user_interfaces.first_mut();
    let create = &mut editor.menu.create_entity_menu;
    create.sub_menus = CreateEntityMenu::new(
        &engine.serialization_context,
        &engine.widget_constructors,
        &mut ui.build_ctx(),
    );
    ui.send(create.menu, MenuItemMessage::Items(create.sub_menus.root_items.clone()));
    ui.send(create.menu, MenuItemMessage::Sort(SortingPredicate::sort_by_text()));
}
