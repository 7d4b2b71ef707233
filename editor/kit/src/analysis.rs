//! What is worked out about a scene once after each edit, rather than in every update.

use crate::{gizmo::Gizmo, prelude::*};
use fyroxed_base::FIXED_TIMESTEP;
use planetwalk_kit::{Character, Forecast, Problem};

/// Analyzes a copy of the open scene, on another thread.
pub type Analyzer = Box<dyn FnOnce(Graph) -> Analysis + Send>;

/// An [`Analyzer`]'s result. Its handles are those of the open scene.
pub struct Analysis {
    /// The mistakes that the Level panel lists.
    pub problems: Vec<Problem>,
    /// The fields, solids and movers at any moment.
    pub forecast: Forecast,
    /// The character whose jumps are previewed.
    pub player: Option<Handle<Node>>,
    /// An analyzer gives those of the game's own scripts, and the kit's are added to them.
    pub gizmos: Vec<Gizmo>,
    /// Nodes, such as planets, whose looks show where their field is. Such a field's gizmo would be
    /// clutter, and is drawn only when selected.
    pub visible_fields: Vec<Handle<Node>>,
}

impl Analysis {
    pub(crate) fn of_kit(mut graph: Graph) -> Self {
        let problems = planetwalk_kit::inspect(&mut graph);
        let forecast = Forecast::of(&mut graph, FIXED_TIMESTEP);
        // A game that brings its own input has no character that the kit knows as the player.
        let player = Character::all(&graph).min_by_key(|it| !it.is_player()).map(|it| it.node());
        Self { problems, forecast, player, gizmos: Vec::new(), visible_fields: Vec::new() }
    }
}
