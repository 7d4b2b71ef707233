//! Indicators on a designer's own nodes.

use super::{Game, Yard, load};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{base::BaseBuilder, node::Node, pivot::PivotBuilder},
};
use planetwalk_game::{
    Trial,
    build::{Mechanism, Pose, Vec3},
    indicators::{Indicator, Signal},
};

fn raised_by(source: Handle<Node>) -> Indicator {
    Indicator { source: source.into(), offset: Vec3::y().into(), ..Indicator::default() }
}

fn add_part(yard: &mut Yard, name: &str, script: Indicator) -> Handle<Node> {
    let base = BaseBuilder::new().with_name(name).with_script(script);
    PivotBuilder::new(base).build(yard.graph()).to_base()
}

#[test]
fn two_indicators_on_one_node_add_up() {
    let (mut yard, button) = Yard::with_switch(Mechanism::Button);
    let flag = add_part(&mut yard, "Flag", raised_by(button));
    yard.graph()[flag].add_script(Indicator { rise: 4.0.into(), ..raised_by(button) });
    let mut game = yard.play();
    game.put([0.0, 0.0, 4.0]);
    game.wait(2.0);
    assert!((game.place(flag, "Flag").y - 1.5).abs() < 0.03);
}

#[test]
fn an_indicator_never_moves_what_is_solid_and_its_mistakes_are_named() {
    let (mut yard, button) = Yard::with_switch(Mechanism::Button);
    let block = yard.0.add().block(Pose::translation(9.0, 2.0, 0.0), Vec3::repeat(2.0)).unwrap();
    let (mesh, _) = yard.graph().find_by_name(block, "Mesh").unwrap();
    for node in [block, mesh] {
        yard.graph()[node].add_script(raised_by(button));
    }
    add_part(&mut yard, "Unlinked", raised_by(Handle::NONE));
    add_part(&mut yard, "Misread", Indicator { signal: Signal::Power.into(), ..raised_by(button) });
    let wild = add_part(&mut yard, "Wild", raised_by(button));
    yard.graph()[wild].add_script(Indicator { shake: f32::NAN.into(), ..raised_by(button) });

    let (level, problems) = load(&yard.0);
    let lines: Vec<_> = problems.iter().map(ToString::to_string).collect();
    let expected = [
        ("Block", "stays still"),
        ("Mesh", "stays still"),
        ("Unlinked", "a Switch"),
        ("Misread", "a Powered"),
        ("Wild", "shake"),
    ];
    for (node, what) in expected {
        assert!(lines.iter().any(|it| it.contains(node) && it.contains(what)), "{node}: {lines:?}");
    }
    assert_eq!(lines.len(), expected.len(), "{lines:?}");

    let mut game = Game(Trial::start(level));
    assert!(game.walk_to(0.0, 4.0));
    assert_eq!([game.place(block, "Mesh").y, game.place(wild, "Wild").y], [2.0; 2]);
}
