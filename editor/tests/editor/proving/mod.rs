//! The Level panel and what it draws, worked through the editor's own widgets.

mod findings;
mod gizmos;
mod jump;
mod kit_alone;
mod route;

use crate::desk::{Desk, game_scene};
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    gui::{UiNode, UserInterface, button::ButtonMessage, message::MessageData, text::Text},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::CameraBuilder,
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
    },
    script::ScriptTrait,
};
use planetwalk_game::{
    build,
    rules::{Goal, Spawn},
};
use planetwalk_kit::RigidbodyWalker;
use std::fs;

const LEVEL: &str = "data/levels/trial.rgs";

type Vec3 = Vector3<f32>;

fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new().with_local_position(position.into());
    BaseBuilder::new().with_name(name).with_local_transform(transform.build())
}

fn marker(scene: &mut Scene, base: BaseBuilder, script: impl ScriptTrait) -> Handle<Node> {
    PivotBuilder::new(base.with_script(script)).build(&mut scene.graph).to_base()
}

fn body(
    scene: &mut Scene,
    base: BaseBuilder,
    kind: RigidBodyType,
    shape: ColliderShape,
) -> Handle<Node> {
    let collider =
        ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).build(&mut scene.graph);
    let body = RigidBodyBuilder::new(base.with_child(collider)).with_body_type(kind);
    body.build(&mut scene.graph).to_base()
}

fn deck(scene: &mut Scene, base: BaseBuilder) -> Handle<Node> {
    body(scene, base, RigidBodyType::KinematicPositionBased, ColliderShape::cuboid(1.5, 0.1, 1.5))
}

/// A floor with its top at the origin, a spawn and a goal.
fn deserted() -> Scene {
    let mut scene = build::empty_level();
    let slab = ColliderShape::cuboid(50.0, 0.5, 50.0);
    body(&mut scene, at("Floor", [0.0, -0.5, 0.0]), RigidBodyType::Static, slab);
    marker(&mut scene, at("Spawn", [0.0; 3]), Spawn::default());
    marker(&mut scene, at("Goal", [0.0, 0.0, 12.0]), Goal::default());
    scene
}

fn sound() -> Scene {
    let mut scene = deserted();
    let camera = CameraBuilder::new(at("Eyes", [0.0, 1.6, 0.0])).build(&mut scene.graph);
    let player = at("Player", [0.0; 3]).with_script(RigidbodyWalker::default()).with_child(camera);
    let capsule = ColliderShape::capsule(Vec3::y() * 0.5, Vec3::y() * 1.5, 0.5);
    body(&mut scene, player, RigidBodyType::Dynamic, capsule);
    scene
}

fn widget(ui: &UserInterface, name: &str) -> Handle<UiNode> {
    let found = ui.pair_iter().find(|(_, widget)| widget.name() == name);
    found.unwrap_or_else(|| panic!("no widget is named {name}")).0
}

/// A desk with a level open, once it has been checked.
struct Bench(Desk);

impl std::ops::Deref for Bench {
    type Target = Desk;

    fn deref(&self) -> &Desk {
        &self.0
    }
}

impl Bench {
    fn with_level(scene: Scene) -> Self {
        Self::at(Desk::empty(), scene)
    }

    fn at(desk: Desk, mut scene: Scene) -> Self {
        let (bench, mut file) = (Self(desk), Visitor::new());
        scene.save("Scene", &mut file).unwrap();
        file.save_ascii_to_file(LEVEL).unwrap();
        bench.load(LEVEL);
        bench.summary();
        bench
    }

    /// The tally of mistakes, once it is current.
    fn summary(&self) -> String {
        self.update(2);
        self.wait_for("the checks", |editor| !editor.is_in_preview_mode());
        self.update(2);
        self.text("Summary")
    }

    fn text(&self, name: &'static str) -> String {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.node(widget(ui, name)).cast::<Text>().unwrap().text()
        })
    }

    /// The first text anywhere in the editor that starts like this.
    fn label(&self, start: &'static str) -> Option<String> {
        self.with(move |editor| {
            let widgets = editor.engine.user_interfaces.first().pair_iter();
            let mut texts = widgets.filter_map(|(_, it)| Some(it.cast::<Text>()?.text()));
            texts.find(|text| text.starts_with(start))
        })
    }

    fn click(&self, name: &'static str) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.post(widget(ui, name), ButtonMessage::Click);
        });
        self.update(2);
    }

    fn set(&self, name: &'static str, message: impl MessageData) {
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first();
            ui.send(widget(ui, name), message);
        });
        self.update(2);
    }

    /// Whether a line that is drawn in the scene ends within 10 cm of a point.
    fn draws(&self, point: [f32; 3]) -> bool {
        self.with(move |editor| {
            let lines = &editor.engine.scenes[game_scene(editor).scene].drawing_context.lines;
            let mut ends = lines.iter().flat_map(|line| [line.begin, line.end]);
            ends.any(|end| end.metric_distance(&Vec3::from(point)) < 0.1)
        })
    }

    /// What the editor writes for the scene as it now is.
    fn saved(&self) -> String {
        let id = self.with(|editor| editor.scenes.current_scene_entry_ref().id);
        self.send(fyroxed_base::message::Message::SaveScene { id, path: LEVEL.into() });
        fs::read_to_string(LEVEL).unwrap()
    }

    /// Where a node is drawn.
    fn place(&self, name: &str) -> Vec3 {
        let node = self.node(name);
        self.graph(move |graph, _| graph[node].global_position())
    }
}
