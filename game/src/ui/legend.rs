//! Which controls a level's player has.

use crate::rules::Beacon;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{CharacterJumper, OneWayPlatform, RigidbodyWalker, Steering, TetherAnchor};
use planetwalk_level::speed_effects;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Control {
    /// A placeholder, as in a hint.
    pub keys: &'static str,
    pub action: &'static str,
}

/// Only the controls that do something in this level.
pub(super) fn of(graph: &Graph, player: Handle<Node>) -> Vec<Control> {
    let node = &graph[player];
    let walker = node.try_get_script::<RigidbodyWalker>();
    let jumper = node.try_get_script::<CharacterJumper>();
    let tank = jumper.is_some_and(|jumper| *jumper.steering == Steering::Tank);
    let jumps = walker.is_some_and(|walker| *walker.can_jump)
        || jumper.is_some_and(|jumper| *jumper.jump_speed > 0.0);
    let handling = speed_effects::handling(node).map(|(handling, _)| handling);
    let sprints = handling.is_some_and(|handling| *handling.sprint > 1.0);
    let drops = (graph.linear_iter()).any(|node| node.has_script::<OneWayPlatform>());
    let has_anchor = graph.linear_iter().any(|node| node.has_script::<TetherAnchor>());
    let has_beacon = graph.linear_iter().any(|node| node.has_script::<Beacon>());

    let all = [
        (true, "{move}", if tank { "Walk and turn" } else { "Walk" }),
        (!tank, "{look}", "Look"),
        (jumps, "{jump}", "Jump"),
        (handling.is_some_and(|it| *it.can_slide), "{slide}", "Slide"),
        (handling.is_some_and(|it| *it.can_tether) && has_anchor, "{tether}", "Tether"),
        (sprints, "{sprint}", "Sprint"),
        (drops, "{drop}", "Drop"),
        (has_beacon, "{respawn}", "Last beacon"),
        (true, "{restart}", "Restart"),
    ];
    let applying = all.into_iter().filter(|(applies, ..)| *applies);
    applying.map(|(_, keys, action)| Control { keys, action }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::{
        scene::{base::BaseBuilder, pivot::PivotBuilder},
        script::ScriptTrait,
    };

    fn actions(controller: impl ScriptTrait, scenery: BaseBuilder) -> Vec<&'static str> {
        let mut graph = Graph::new();
        PivotBuilder::new(scenery).build(&mut graph);
        let player = PivotBuilder::new(BaseBuilder::new().with_script(controller));
        let player = player.build(&mut graph).to_base();
        of(&graph, player).iter().map(|control| control.action).collect()
    }

    #[test]
    fn a_tank_turns_by_key_and_has_no_mouse() {
        let shown = actions(CharacterJumper::default(), BaseBuilder::new());
        assert_eq!(shown, ["Walk and turn", "Jump", "Restart"]);
    }

    #[test]
    fn only_controls_that_do_something_are_shown() {
        let mut walker = RigidbodyWalker::default();
        assert_eq!(
            actions(walker.clone(), BaseBuilder::new()),
            ["Walk", "Look", "Jump", "Restart"]
        );
        *walker.can_jump = false;
        *walker.handling.sprint = 1.5;
        let ledge = BaseBuilder::new().with_script(OneWayPlatform::default());
        assert_eq!(actions(walker, ledge), ["Walk", "Look", "Sprint", "Drop", "Restart"]);
    }
}
