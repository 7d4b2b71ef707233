//! Undoable changes that the editor has no exact command for.

use fyrox::{
    core::pool::{Handle, Ticket},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use std::fmt::Debug;

fn graph(context: &mut dyn CommandContext) -> &mut Graph {
    &mut context.get_mut::<GameSceneContext>().scene.graph
}

/// Exchanges a value with one of a node's.
#[derive(Debug)]
pub struct Swap<T> {
    pub name: &'static str,
    pub node: Handle<Node>,
    pub value: T,
    pub swap: fn(&mut Node, &mut T),
}

impl<T: Debug + 'static> CommandTrait for Swap<T> {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        (self.swap)(&mut graph(context)[self.node], &mut self.value);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Adds a node with its local transform as it is. The editor's own command keeps the global one.
#[derive(Debug)]
pub struct AddChild {
    name: String,
    parent: Handle<Node>,
    child: Handle<Node>,
    /// The node while it is out of the graph, and its place there once it has had one.
    outside: Option<(Option<Ticket<Node>>, Node)>,
}

impl AddChild {
    pub fn new(parent: Handle<Node>, child: Node) -> Self {
        let name = format!("Add {}", child.name());
        Self { name, parent, child: Handle::NONE, outside: Some((None, child)) }
    }
}

impl CommandTrait for AddChild {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.name.clone()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = graph(context);
        self.child = match self.outside.take() {
            Some((Some(ticket), node)) => graph.put_back(ticket, node),
            Some((None, node)) => graph.add_node(node),
            None => return,
        };
        graph.link_nodes(self.child, self.parent);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let (ticket, node) = graph(context).take_reserve(self.child);
        self.outside = Some((Some(ticket), node));
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        if let Some((Some(ticket), node)) = self.outside.take() {
            graph(context).forget_ticket(ticket, node);
        }
    }
}
