//! The pieces from which tools make their undo steps.

use crate::prelude::*;
use fyrox::{
    core::{reflect::Reflect, variable::mark_inheritable_properties_modified},
    scene::base::{Base, ScriptRecord},
};
use fyroxed_base::{
    command::{Command, CommandContext, CommandGroup, CommandTrait},
    scene::{
        Selection,
        commands::{ChangeSelectionCommand, GameSceneContext, graph::AddModelCommand},
    },
    world::selection::GraphSelection,
};
use std::{fmt, mem};

/// Makes `commands` one step of the history.
pub fn undo_step(name: &str, commands: impl IntoIterator<Item = Command>) -> Command {
    Command::new(CommandGroup::from(Vec::from_iter(commands)).with_custom_name(name))
}

/// Takes a node that a tool has just built out of the graph, and returns the command that puts it
/// back. The editor's `AddNodeCommand` would change its local transform.
pub fn insertion(graph: &mut Graph, node: Handle<Node>) -> Command {
    Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(node)))
}

/// The command that selects exactly these nodes.
pub fn selection_change(nodes: Vec<Handle<Node>>) -> Command {
    Command::new(ChangeSelectionCommand::new(Selection::new(GraphSelection::from_list(nodes))))
}

/// `Base::remove_script` leaves an empty slot, which only a running scene clears away.
pub fn swap_scripts(node: &mut Base, scripts: &mut Vec<ScriptRecord>) {
    swap_field(node, "scripts", scripts);
}

/// Adds or removes a script. A prefab instance inherits nothing for its scripts while it has more
/// of them than its prefab, so all their values are marked to be saved.
pub fn change_scripts(graph: &Graph, target: Handle<Node>, change: impl FnOnce(&mut Node)) -> Swap {
    let (mut scratch, mut scripts) = (Graph::new(), Vec::<ScriptRecord>::new());
    // In the open scene's graph, the copy would queue messages about the real node's scripts.
    let copy = scratch.add_node(graph.copy_single_node(target));
    change(&mut scratch[copy]);
    swap_scripts(&mut scratch[copy], &mut scripts);
    scripts.retain(|record| record.is_some());
    mark_inheritable_properties_modified(&mut scripts, &[]);
    Swap::values([(target, scripts)], |node, scripts| swap_scripts(node, scripts))
}

/// Exchanges the value of a node's private field. A setter would mark it as changed from its prefab.
pub fn swap_field<T: Reflect>(node: &mut Base, name: &str, value: &mut T) {
    node.field_mut(name, &mut |field| {
        let Some(field) = field else { return };
        field.downcast_mut(&mut |own| {
            if let Some(own) = own {
                mem::swap(own, value);
            }
        });
    });
}

/// A change that undoes itself when it is applied again. Exchanging whole variables also restores
/// which of them are inherited from a prefab.
pub struct Swap(Box<dyn FnMut(&mut Graph)>);

impl Swap {
    pub(crate) fn new(swap: impl FnMut(&mut Graph) + 'static) -> Self {
        Self(Box::new(swap))
    }

    /// Exchanges a value with each of some nodes, skipping any that has been deleted.
    pub fn values<T: 'static>(
        values: impl IntoIterator<Item = (Handle<Node>, T)>,
        swap: impl Fn(&mut Node, &mut T) + 'static,
    ) -> Self {
        let mut values = Vec::from_iter(values);
        Self::new(move |graph| {
            for (node, value) in &mut values {
                if let Ok(node) = graph.try_get_node_mut(*node) {
                    swap(node, value);
                }
            }
        })
    }

    /// Records where nodes are. After moving them, [`Self::rewind`] gives the command for the move.
    pub fn transforms(graph: &Graph, nodes: &[Handle<Node>]) -> Self {
        let saved = nodes.iter().map(|&node| (node, graph[node].local_transform().clone()));
        Self::values(saved, |node, transform| mem::swap(node.local_transform_mut(), transform))
    }

    /// Like [`Self::transforms`], for nodes that may also be given other parents.
    pub fn places(graph: &Graph, nodes: &[Handle<Node>]) -> Self {
        let mut transforms = Self::transforms(graph, nodes);
        let mut parents: Vec<_> = nodes.iter().map(|&node| (node, graph[node].parent())).collect();
        Self::new(move |graph| {
            for (node, parent) in &mut parents {
                let now = graph.try_get_node(*node).map_or(*parent, |node| node.parent());
                if now != *parent && graph.is_valid_handle(*parent) {
                    graph.link_nodes(*node, mem::replace(parent, now));
                }
            }
            transforms.apply(graph);
        })
    }

    /// Makes or undoes the change at once, outside the history.
    pub fn apply(&mut self, graph: &mut Graph) {
        (self.0)(graph);
    }

    /// Undoes a change that has been made already, and returns the command that repeats it.
    pub fn rewind(mut self, graph: &mut Graph) -> Command {
        self.apply(graph);
        Command::new(self)
    }
}

impl fmt::Debug for Swap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Swap")
    }
}

impl CommandTrait for Swap {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change nodes".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.apply(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
