//! The mode in which a click or a drag puts the selection on the ground, or moves a sky's sprites.

use crate::{
    ground::{GroundPoint, GroundProbe},
    placement::{self, upright_over},
    pose::{set_world_pose, world_pose},
    sky::SpriteDrag,
    tool::{Aim, ToolContext},
};
use fyrox::{
    core::{Uuid, uuid},
    engine::Engine,
    gui::button::Button,
};
use fyroxed_base::{
    interaction::{InteractionMode, make_interaction_mode_button},
    scene::{GameScene, Selection, controller::SceneController},
    settings::Settings,
};
use planetwalk_game::build::Pose;
use planetwalk_kit_editor::{HeldSwitches, Swap, prelude::*, selection_change};

pub struct PlaceMode {
    held: HeldSwitches,
    drag: Option<Drag>,
}

struct Drag {
    nodes: Vec<Handle<Node>>,
    before: Swap,
    dragged: Dragged,
}

enum Dragged {
    /// With the height at which each stands, and its pose relative to the first.
    Objects {
        probe: Box<GroundProbe>,
        places: Vec<(f32, Pose)>,
        /// What each now stands on.
        grounds: Vec<Option<GroundPoint>>,
    },
    Sprites(SpriteDrag),
}

impl PlaceMode {
    pub const ID: Uuid = uuid!("4f1c9b6e-83d2-4a57-9e0b-7c25d8a3f614");

    pub fn new(held: HeldSwitches) -> Self {
        Self { held, drag: None }
    }
}

impl Drag {
    fn start(ctx: &ToolContext) -> Option<Self> {
        let (graph, objects) = (&ctx.scene.graph, placement::placeable_selection(ctx));
        let probe = Box::new(ctx.probe_ground(&objects));
        let (nodes, dragged) = if probe.hit(&ctx.ray).is_some() {
            let first = *objects.first()?;
            let to_first = world_pose(&graph[first]).inverse();
            let place =
                |&node| (placement::height(graph, node), to_first * world_pose(&graph[node]));
            let places = objects.iter().map(place).collect();
            let grounds = vec![None; objects.len()];
            (objects, Dragged::Objects { probe, places, grounds })
        } else {
            let sprites = SpriteDrag::start(ctx)?;
            (sprites.nodes(), Dragged::Sprites(sprites))
        };
        Some(Self { before: Swap::places(graph, &nodes), nodes, dragged })
    }

    fn follow(&mut self, ctx: &mut ToolContext) {
        let graph = &mut ctx.scene.graph;
        if !self.nodes.iter().all(|&node| graph.is_valid_handle(node)) {
            return;
        }
        let (probe, places, grounds) = match &mut self.dragged {
            Dragged::Sprites(sprites) => return sprites.follow(graph, &ctx.ray),
            Dragged::Objects { probe, places, grounds } => (probe, places, grounds),
        };
        let Some(ground) = probe.hit(&ctx.ray) else { return };
        let lead = upright_over(ground, places[0].0, world_pose(&graph[self.nodes[0]]).rotation);
        set_world_pose(graph, self.nodes[0], lead);
        grounds[0] = Some(ground);
        for (index, &(height, offset)) in places.iter().enumerate().skip(1) {
            let carried = lead * offset;
            grounds[index] = probe.near_surface(carried.translation.vector, ground.up);
            let pose =
                grounds[index].map_or(carried, |it| upright_over(it, height, carried.rotation));
            set_world_pose(graph, self.nodes[index], pose);
        }
    }

    /// Makes each node the child of what it now stands on, if that moves.
    fn change_parents(&self, ctx: &mut ToolContext) {
        let Dragged::Objects { probe, grounds, .. } = &self.dragged else { return };
        let graph = &mut ctx.scene.graph;
        for (&node, &ground) in self.nodes.iter().zip(grounds) {
            let Some(ground) = ground.filter(|_| graph.is_valid_handle(node)) else { continue };
            let parent = placement::parent_on(graph, ctx.root, node, probe, ground);
            if parent != graph[node].parent() {
                let pose = world_pose(&graph[node]);
                graph.link_nodes(node, parent);
                set_world_pose(graph, node, pose);
            }
        }
    }

    fn finish(self, ctx: &mut ToolContext) {
        self.change_parents(ctx);
        let change = self.before.rewind(&mut ctx.scene.graph);
        match self.dragged {
            Dragged::Objects { .. } => ctx.commit("Place on surface", [change]),
            Dragged::Sprites(sprites) if sprites.has_moved => {
                ctx.commit("Move in the sky", [change, selection_change(self.nodes)]);
            }
            Dragged::Sprites(_) => ctx.commit("Select sprite", [selection_change(self.nodes)]),
        }
    }
}

fn context<'a>(
    selection: &Selection,
    controller: &dyn SceneController,
    engine: &'a mut Engine,
    (at, view): (Vector2<f32>, Vector2<f32>),
    held: &HeldSwitches,
) -> Option<ToolContext<'a>> {
    let aim = Aim::Pixel { at, view };
    Some(ToolContext::new(controller.downcast_ref()?, selection, engine, aim, held.clone()))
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
        if let Some(mut ctx) = context(selection, controller, engine, (pointer, view), &self.held) {
            self.drag = Drag::start(&ctx);
            if let Some(drag @ Drag { dragged: Dragged::Objects { .. }, .. }) = &mut self.drag {
                drag.follow(&mut ctx);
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
        if let Some(drag) = &mut self.drag
            && let Some(mut ctx) =
                context(selection, controller, engine, (pointer, view), &self.held)
        {
            drag.follow(&mut ctx);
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
            && let Some(mut ctx) =
                context(selection, controller, engine, (pointer, view), &self.held)
        {
            drag.finish(&mut ctx);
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
