//! A level that has every mechanism, in a row along +Z.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder},
};
use planetwalk_game::build::{BuildError, Builder, Mechanism, Pose, Vec3};
use planetwalk_kit::{FieldShape, GravityField, Powered};

/// Adds a source to the `Powered` that is on or under a node.
pub fn link(graph: &mut Graph, source: Handle<Node>, target: Handle<Node>) {
    let (target, _) = graph.find(target, &mut |it| it.has_script::<Powered>()).unwrap();
    let powered = graph[target].try_get_script_mut::<Powered>().unwrap();
    powered.by.get_value_mut_and_mark_modified().push(source);
}

/// Down is -Y, from far below the origin upward.
pub fn add_gravity(graph: &mut Graph) {
    let field = GravityField { shape: FieldShape::Plane.into(), ..GravityField::default() };
    let base = BaseBuilder::new().with_name("Gravity").with_script(field);
    let node = graph.add_node(PivotBuilder::new(base).build_node());
    graph[node].set_position(Vec3::y() * -100.0);
}

pub fn build(add: &mut Builder) -> Result<(), BuildError> {
    use Mechanism::*;
    let at = Pose::translation;
    add_gravity(&mut add.scene.graph);
    for middle in [2.0, 19.0, 36.0, 81.5, 98.5] {
        add.block(at(0.0, 0.0, middle), Vec3::new(18.0, 6.0, 17.5))?;
    }
    add.block(at(0.0, 10.0, 90.0), Vec3::new(14.0, 2.0, 14.0))?;
    add.sun(Vec3::new(0.5, 0.8, -0.5))?;
    add.spawn(at(0.0, 0.0, 0.0))?;
    add.walker(at(0.0, 0.0, 0.0))?;
    add.wooden_crate(at(6.0, 0.6, 27.0))?;
    add.beacon(at(0.0, 0.0, 76.0))?;
    add.goal(at(0.0, 0.0, 98.0))?;

    let pairs = [
        ((Button, -3.0, 6.0), (Door, 0.0, 13.0)),
        ((Lever, 3.0, 18.0), (LightGate, 0.0, 23.0)),
        ((Plate, 4.0, 30.0), (LightGate, 6.0, 42.0)),
        ((Timer, -3.0, 30.0), (Door, 0.0, 42.0)),
    ];
    for (source, target) in pairs {
        let [source, target] = [source, target].map(|(it, x, z)| add.mechanism(it, at(x, 0.0, z)));
        link(&mut add.scene.graph, source?, target?);
    }
    let bridge =
        [(Belt, 48.0), (Ice, 54.0), (Ice, 58.0), (CrumblingTile, 61.6), (CrumblingTile, 64.8)];
    for (ground, z) in bridge.into_iter().chain([(BlinkingTile, 68.1), (BlinkingTile, 71.4)]) {
        add.mechanism(ground, at(0.0, 0.0, z))?;
    }
    add.mechanism(Spring, at(4.5, 0.0, 80.0))?;
    add.mechanism(Lift, at(-4.5, 0.15, 80.5))?;
    add.mechanism(GravityLever, at(0.0, 0.0, 90.0))?;
    Ok(())
}
