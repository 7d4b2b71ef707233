//! The undoable change that links a source to a target, or takes that link away.

use crate::{
    commands::{Swap, change_scripts, selection_change, undo_step},
    nodes,
    prelude::*,
};
use fyroxed_base::command::Command;
use planetwalk_kit::{MovingPlatform, Orbit, PathPlatform, PowerEffect, PowerRule, Powered, Spin};
use std::mem;

/// A step of the history, with a sentence that says what it does.
pub struct Change {
    pub command: Command,
    pub outcome: String,
}

/// Connects two nodes, or disconnects them if they are linked. The target becomes the selection, so
/// that the Inspector shows its settings.
pub fn toggle(graph: &Graph, source: Handle<Node>, target: Handle<Node>) -> Change {
    let old = graph[target].try_get_script::<Powered>();
    let mut powered = old.cloned().unwrap_or_else(|| expected_script(graph, target));
    let was_linked = powered.by.contains(&source);
    let by = powered.by.get_value_mut_and_mark_modified();
    by.retain(|&other| other != source && graph.is_valid_handle(other));
    by.extend((!was_linked).then_some(source));

    let [from, to] = [source, target].map(|node| nodes::title(graph, node));
    let (name, outcome) = match was_linked {
        true => (format!("Disconnect {from} from {to}"), format!("{from} no longer powers {to}.")),
        false => (format!("Connect {from} to {to}"), describe(&from, &to, &powered)),
    };
    let swap = if old.is_none() {
        change_scripts(graph, target, |node| node.add_script(powered))
    } else if powered.by.is_empty() && is_as_added(graph, target, &powered) {
        change_scripts(graph, target, |node| {
            let index = node.scripts().position(|script| script.cast::<Powered>().is_some());
            if let Some(index) = index {
                node.remove_script(index);
            }
        })
    } else {
        Swap::values([(target, powered.by)], |node, by| {
            if let Some(powered) = node.try_get_script_mut::<Powered>() {
                mem::swap(&mut powered.by, by);
            }
        })
    };
    let command = undo_step(&name, [Command::new(swap), selection_change(vec![target])]);
    Change { command, outcome }
}

fn expected_script(graph: &Graph, target: Handle<Node>) -> Powered {
    Powered { effect: expected_effect(graph, target).into(), ..Powered::default() }
}

/// Goes by the target's own movers, or else by the first under it.
fn expected_effect(graph: &Graph, target: Handle<Node>) -> PowerEffect {
    let effect = |handle: Handle<Node>| {
        let node = &graph[handle];
        let shuttle = node.try_get_script::<MovingPlatform>();
        let is_solid = graph.traverse_iter(handle).any(|(_, part)| part.is_rigid_body());
        if shuttle.is_some_and(|it| *it.ping_pong) || node.has_script::<PathPlatform>() {
            Some(PowerEffect::Travel)
        } else {
            // A spin of something that is not solid, such as a gem, is only for show.
            let spins = node.has_script::<Spin>() && is_solid;
            (shuttle.is_some() || node.has_script::<Orbit>() || spins).then_some(PowerEffect::Run)
        }
    };
    nodes::parts(graph, target).into_iter().find_map(effect).unwrap_or(PowerEffect::Exist)
}

/// Whether a script is just as Connect adds it, so that nothing is lost by removing it.
fn is_as_added(graph: &Graph, target: Handle<Node>, powered: &Powered) -> bool {
    let node = &graph[target];
    let is_from_prefab = node.resource().is_some_and(|prefab| {
        let prefab = prefab.data_ref();
        let graph = prefab.as_loaded_ref().map(|model| &model.get_scene().graph);
        let original = node.original_handle_in_resource();
        graph.is_some_and(|graph| nodes::script::<Powered>(graph, original).is_some())
    });
    let settings = |it: &Powered| (*it.when, *it.invert, *it.delay, *it.effect);
    !is_from_prefab && settings(powered) == settings(&expected_script(graph, target))
}

fn describe(source: &str, target: &str, powered: &Powered) -> String {
    let action = match (*powered.effect, *powered.invert) {
        (PowerEffect::Run, false) => "runs",
        (PowerEffect::Run, true) => "stops",
        (PowerEffect::Travel, false) => "goes to its far end",
        (PowerEffect::Travel, true) => "goes back to its start",
        (_, false) => "is there",
        (_, true) => "is gone",
    };
    let condition = match (powered.by.len(), *powered.when) {
        (1, _) => format!("{source} is on"),
        (count, PowerRule::Any) => format!("any of its {count} sources is on"),
        (count, _) => format!("all of its {count} sources are on"),
    };
    format!("{target} {action} while {condition}.")
}
