//! Which controls a level's player has.

use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use planetwalk_kit::{CharacterJumper, OneWayPlatform, RigidbodyWalker, Steering};

/// Some keys and what they do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Control {
    pub keys: &'static [&'static str],
    pub action: &'static str,
}

const fn control(keys: &'static [&'static str], action: &'static str) -> Control {
    Control { keys, action }
}

/// The controls in two groups: those that move the player, and the game's own.
#[derive(Debug, Default)]
pub(crate) struct Controls {
    pub player: Vec<Control>,
    pub game: Vec<Control>,
}

impl Controls {
    /// Only those that do something in this level.
    pub fn of(graph: &Graph, player: Handle<Node>, has_next_level: bool) -> Self {
        let node = &graph[player];
        let walker = node.try_get_script::<RigidbodyWalker>();
        let jumper = node.try_get_script::<CharacterJumper>();
        let tank = jumper.is_some_and(|jumper| *jumper.steering == Steering::Tank);
        let jumps = walker.is_some_and(|walker| *walker.can_jump)
            || jumper.is_some_and(|jumper| *jumper.jump_speed > 0.0);
        let handling = (walker.map(|it| &it.handling)).or(jumper.map(|it| &it.handling));
        let sprints = handling.is_some_and(|handling| *handling.sprint > 1.0);
        let drops = (graph.linear_iter()).any(|node| node.has_script::<OneWayPlatform>());

        let player = [
            (tank, control(&["W", "S"], "Walk")),
            (tank, control(&["A", "D"], "Turn")),
            (!tank, control(&["W", "A", "S", "D"], "Walk")),
            (!tank, control(&["Mouse"], "Look")),
            (jumps, control(&["Space"], "Jump")),
            (sprints, control(&["Shift"], "Sprint")),
            (drops, control(&["Q"], "Drop")),
        ];
        let game = [
            (true, control(&["R"], "Restart")),
            (has_next_level, control(&["N"], "Next level")),
            (!tank, control(&["Esc"], "Cursor")),
            (true, control(&["H"], "Hide")),
        ];
        Self { player: those_that_apply(player), game: those_that_apply(game) }
    }

    /// A replay leaves nothing to steer.
    pub fn for_watching() -> Self {
        let game = vec![control(&["R"], "Replay"), control(&["H"], "Hide")];
        Self { player: Vec::new(), game }
    }
}

fn those_that_apply(controls: impl IntoIterator<Item = (bool, Control)>) -> Vec<Control> {
    let applying = controls.into_iter().filter(|(applies, _)| *applies);
    applying.map(|(_, control)| control).collect()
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
        let controls = Controls::of(&graph, player, false).player;
        controls.iter().map(|control| control.action).collect()
    }

    #[test]
    fn a_tank_turns_by_key_and_has_no_mouse() {
        let shown = actions(CharacterJumper::default(), BaseBuilder::new());
        assert_eq!(shown, ["Walk", "Turn", "Jump"]);
    }

    #[test]
    fn only_controls_that_do_something_are_shown() {
        let mut walker = RigidbodyWalker::default();
        assert_eq!(actions(walker.clone(), BaseBuilder::new()), ["Walk", "Look", "Jump"]);
        *walker.can_jump = false;
        *walker.handling.sprint = 1.5;
        let ledge = BaseBuilder::new().with_script(OneWayPlatform::default());
        assert_eq!(actions(walker, ledge), ["Walk", "Look", "Sprint", "Drop"]);
    }
}
