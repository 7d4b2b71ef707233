//! Undoable changes that the editor has no exact command for.

use fyrox::{
    core::{
        pool::{Handle, Ticket},
        reflect::Reflect,
        variable::mark_inheritable_properties_modified,
    },
    graph::SceneGraph,
    scene::{
        base::{Base, ScriptRecord},
        graph::Graph,
        node::Node,
        transform::{Transform, TransformBuilder},
    },
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use std::{fmt::Debug, mem};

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

/// Puts a node under a new one, which takes its name, its place and its scripts.
#[derive(Debug)]
pub struct Wrap {
    wrapper: AddChild,
    node: Handle<Node>,
    /// What the node has on the other side of the command.
    transform: Transform,
    scripts: Vec<ScriptRecord>,
}

impl Wrap {
    pub fn new(node: &Node, mut wrapper: Node) -> Self {
        let mut transform = node.local_transform().clone();
        let place = TransformBuilder::new()
            .with_local_position(**transform.position())
            .with_local_rotation(**transform.rotation());
        transform.set_position(Default::default()).set_rotation(Default::default());
        wrapper.set_name(node.name());
        wrapper.set_local_transform(place.build());

        let mut scripts = Vec::new();
        swap_scripts(&mut node.clone_box(), &mut scripts);
        // What is inherited from a prefab is not saved, and the wrapper has no prefab.
        mark_inheritable_properties_modified(&mut scripts, &[]);
        swap_scripts(&mut wrapper, &mut scripts);
        Self {
            wrapper: AddChild::new(node.parent(), wrapper),
            node: node.handle(),
            transform,
            scripts,
        }
    }

    fn move_to(&mut self, graph: &mut Graph, parent: Handle<Node>) {
        graph.link_nodes(self.node, parent);
        mem::swap(graph[self.node].local_transform_mut(), &mut self.transform);
        swap_scripts(&mut graph[self.node], &mut self.scripts);
    }
}

/// `Base::remove_script` leaves an empty place, which only a running scene clears away.
fn swap_scripts(node: &mut Base, scripts: &mut Vec<ScriptRecord>) {
    node.field_mut("scripts", &mut |field| {
        if let Some(field) = field {
            field.downcast_mut(&mut |own| own.into_iter().for_each(|own| mem::swap(own, scripts)));
        }
    });
}

impl CommandTrait for Wrap {
    fn name(&mut self, context: &dyn CommandContext) -> String {
        self.wrapper.name(context)
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.wrapper.execute(context);
        self.move_to(graph(context), self.wrapper.child);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.move_to(graph(context), self.wrapper.parent);
        self.wrapper.revert(context);
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        self.wrapper.finalize(context);
    }
}
