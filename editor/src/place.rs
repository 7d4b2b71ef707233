//! The mode in which a click or a drag puts the selection on the ground, or moves a sky's sprites.

use crate::{
    edits::{self, Swap},
    sky, stance,
    survey::Survey,
    workbench::{Aim, Workbench},
};
use fyrox::{
    core::{Uuid, algebra::Vector2, pool::Handle, uuid},
    engine::Engine,
    graph::SceneGraph,
    gui::{BuildContext, button::Button},
    scene::{node::Node, transform::Transform},
};
use fyroxed_base::{
    command::Command,
    interaction::{InteractionMode, make_interaction_mode_button},
    scene::{GameScene, Selection, controller::SceneController},
    settings::Settings,
};
use planetwalk_game::build::Pose;

#[derive(Default)]
pub struct PlaceMode {
    drag: Option<Drag>,
}

struct Drag {
    nodes: Vec<Handle<Node>>,
    before: Swap<Transform>,
    load: Load,
}

enum Load {
    /// With the height at which each stands, and its pose as seen from the first one's foot.
    Things {
        survey: Box<Survey>,
        places: Vec<(f32, Pose)>,
    },
    Sprites(sky::Grip),
}

impl PlaceMode {
    pub const ID: Uuid = uuid!("4f1c9b6e-83d2-4a57-9e0b-7c25d8a3f614");
}

impl Drag {
    fn start(bench: &Workbench) -> Option<Self> {
        let (graph, things) = (&bench.scene.graph, stance::standing(bench));
        let survey = Box::new(bench.survey(&things));
        let (nodes, load) = if survey.hit(&bench.ray).is_some() {
            let first = *things.first()?;
            let inward = edits::pose_of(&graph[first]).inverse();
            let place =
                |&node| (stance::height(graph, node), inward * edits::pose_of(&graph[node]));
            let places = things.iter().map(place).collect();
            (things, Load::Things { survey, places })
        } else {
            let grip = sky::Grip::take(bench)?;
            (grip.sprites(), Load::Sprites(grip))
        };
        Some(Self { before: Swap::transforms(graph, &nodes), nodes, load })
    }

    fn follow(&self, bench: &mut Workbench) {
        let graph = &mut bench.scene.graph;
        if !self.nodes.iter().all(|&node| graph.is_valid_handle(node)) {
            return;
        }
        let (survey, places) = match &self.load {
            Load::Sprites(grip) => return grip.follow(graph, &bench.ray),
            Load::Things { survey, places } => (survey, places),
        };
        let Some(site) = survey.hit(&bench.ray) else { return };
        let lead = stance::over(site, places[0].0, edits::pose_of(&graph[self.nodes[0]]).rotation);
        edits::set_pose(graph, self.nodes[0], lead);
        for (&node, &(height, offset)) in self.nodes.iter().zip(places).skip(1) {
            let carried = lead * offset;
            let ground = survey.around(carried.translation.vector);
            let pose = ground.map_or(carried, |site| stance::over(site, height, carried.rotation));
            edits::set_pose(graph, node, pose);
        }
    }

    fn finish(self, bench: &mut Workbench) {
        let change = Command::new(self.before.rewound(&mut bench.scene.graph));
        match self.load {
            Load::Things { .. } => bench.commit("Place on surface", vec![change]),
            Load::Sprites(grip) if grip.has_moved() => {
                bench.commit("Move in the sky", vec![change, edits::selecting(self.nodes)]);
            }
            Load::Sprites(_) => bench.commit("Select sprite", vec![edits::selecting(self.nodes)]),
        }
    }
}

fn bench<'a>(
    selection: &Selection,
    controller: &dyn SceneController,
    engine: &'a mut Engine,
    (at, view): (Vector2<f32>, Vector2<f32>),
) -> Option<Workbench<'a>> {
    Some(Workbench::new(controller.downcast_ref()?, selection, engine, Aim::Pixel { at, view }))
}

impl InteractionMode for PlaceMode {
    fn on_left_mouse_button_down(
        &mut self,
        selection: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        pointer: Vector2<f32>,
        view: Vector2<f32>,
        _: &Settings,
    ) {
        self.deactivate(controller, engine);
        if let Some(mut bench) = bench(selection, controller, engine, (pointer, view)) {
            self.drag = Drag::start(&bench);
            if let Some(drag @ Drag { load: Load::Things { .. }, .. }) = &self.drag {
                drag.follow(&mut bench);
            }
        }
    }

    fn on_mouse_move(
        &mut self,
        _: Vector2<f32>,
        pointer: Vector2<f32>,
        selection: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        view: Vector2<f32>,
        _: &Settings,
    ) {
        if let Some(drag) = &self.drag
            && let Some(mut bench) = bench(selection, controller, engine, (pointer, view))
        {
            drag.follow(&mut bench);
        }
    }

    fn on_left_mouse_button_up(
        &mut self,
        selection: &Selection,
        controller: &mut dyn SceneController,
        engine: &mut Engine,
        pointer: Vector2<f32>,
        view: Vector2<f32>,
        _: &Settings,
    ) {
        if let Some(drag) = self.drag.take()
            && let Some(mut bench) = bench(selection, controller, engine, (pointer, view))
        {
            drag.finish(&mut bench);
        }
    }

    /// Puts back whatever is being dragged.
    fn deactivate(&mut self, controller: &dyn SceneController, engine: &mut Engine) {
        if let Some(mut drag) = self.drag.take()
            && let Some(level) = controller.downcast_ref::<GameScene>()
        {
            drag.before.apply(&mut engine.scenes[level.scene].graph);
        }
    }

    fn make_button(&mut self, ctx: &mut BuildContext, selected: bool) -> Handle<Button> {
        let tooltip = "Place on surface - Shortcut: [7]\n\nClick or drag on a planet to stand the \
                       selection there. Click or drag in the sky to pick or move a sprite.";
        make_interaction_mode_button(ctx, include_bytes!("place.png"), tooltip, selected)
    }

    fn uuid(&self) -> Uuid {
        Self::ID
    }
}
