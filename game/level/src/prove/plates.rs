//! Plates that may need a loose body on them. The route search never moves one there.

use crate::{Level, Trial, rules::TICK};
use fyrox::{
    core::pool::Handle,
    scene::{Scene, node::Node},
};
use planetwalk_kit::{Forecast, Switch, SwitchMode};
use planetwalk_motion::{power::Mode, solids::BodyType};

const NEVER_OFF: SwitchMode = SwitchMode::Clock { on: 1.0, off: 0.0, phase: 0.0 };

/// A plate that the player alone may not be able to hold down for as long as is needed.
#[derive(Clone, Debug, PartialEq)]
pub struct Plate {
    pub node: Handle<Node>,
    pub name: String,
    /// Whether it needs more than the player's mass.
    pub is_too_heavy: bool,
}

/// The plates that need more than the player's mass, or all of them if there are loose bodies.
pub fn plates(trial: &mut Trial) -> Vec<Plate> {
    let (player, graph) = (trial.player(), trial.graph());
    let forecast = Forecast::of(graph, TICK);
    let Some(puppet) = forecast.puppet(player) else { return Vec::new() };
    let (timeline, own_mass) = (forecast.timeline(), puppet.state().player().settings.mass);
    let has_loose = timeline.world().solids.iter().any(|(_, it)| it.body_type == BodyType::Dynamic);
    let plates = timeline.level().wiring.switches.iter().filter_map(|switch| {
        let Mode::Plate { mass } = switch.mode else { return None };
        let node = graph.handle_from_index(switch.id.0);
        Some(Plate { node, name: graph[node].name_owned(), is_too_heavy: mass > own_mass })
    });
    plates.filter(|plate| plate.is_too_heavy || has_loose).collect()
}

/// A copy of the level's scene, with the same handles, in which these plates are always on.
pub(super) fn held_on(level: &Level, plates: &[Plate]) -> Scene {
    let (mut scene, _) = level.scene().clone_one_to_one();
    for plate in plates {
        if let Some(switch) = scene.graph[plate.node].try_get_script_mut::<Switch>() {
            switch.mode.set_value_and_mark_modified(NEVER_OFF);
        }
    }
    scene
}
