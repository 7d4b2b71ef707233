//! All that the kit keeps for one scene: the simulation, and what is drawn from it.
//!
//! The sky and the interpolation only read the simulation.

use crate::{
    ViewSettings, interpolation::Interpolation, parallax::Layers, root_slot, simulation::Simulation,
};
use fyrox::{
    core::algebra::{Matrix4, Vector2},
    graph::SceneGraph,
    scene::graph::{Graph, GraphUpdateSwitches},
};
use planetwalk_motion::math::Pose;

pub(crate) struct KitScene {
    pub simulation: Simulation,
    pub view_settings: ViewSettings,
    interpolation: Interpolation,
    layers: Layers,
    has_bodies: bool,
    /// What has been drawn since the last tick.
    drawn: Option<Frame>,
}

/// All that can change what a frame shows between two ticks.
#[derive(PartialEq)]
struct Frame {
    share: f32,
    size: Vector2<f32>,
    settings: ViewSettings,
    views: Vec<(Pose, f32)>,
    cameras: Vec<[Matrix4<f32>; 2]>,
}

impl KitScene {
    /// The scene's state, once the kit has read the scene.
    pub fn of(graph: &Graph) -> Option<&Self> {
        root_slot::get(graph)?.downcast_ref()
    }

    pub fn of_mut(graph: &mut Graph) -> Option<&mut Self> {
        root_slot::get_mut(graph)?.as_mut()?.downcast_mut()
    }

    /// Lends the state together with the graph, first making it if there is none.
    pub fn running<T>(graph: &mut Graph, work: impl FnOnce(&mut Self, &mut Graph) -> T) -> T {
        Self::idle(graph, |kit, graph| {
            if !std::mem::replace(&mut kit.has_bodies, true) {
                kit.simulation.show_presence(graph);
                create_bodies(graph);
            }
            work(kit, graph)
        })
    }

    /// The same for a scene that may never run, whose bodies the engine need not make and log.
    pub fn idle<T>(graph: &mut Graph, work: impl FnOnce(&mut Self, &mut Graph) -> T) -> T {
        let known = root_slot::get_mut(graph).and_then(|slot| slot.take()?.downcast().ok());
        let mut kit = known.unwrap_or_else(|| {
            Box::new(Self {
                simulation: Simulation::new(graph),
                view_settings: ViewSettings::default(),
                interpolation: Interpolation::default(),
                layers: Layers::default(),
                has_bodies: false,
                drawn: None,
            })
        });
        let result = work(&mut kit, graph);
        root_slot::set(graph, kit);
        result
    }

    pub fn tick(&mut self, graph: &mut Graph, dt: f32, frame_size: Vector2<f32>) {
        self.drawn = None;
        self.interpolation.restore_transforms(graph);
        self.simulation.tick(graph, dt, &self.view_settings);
        self.tick_layers(graph, self.simulation.shared.dt(), frame_size);
        self.simulation.shared.problems.log_new();
    }

    /// Advances the parallax layers, which report their mistakes as they do.
    pub fn tick_layers(&mut self, graph: &mut Graph, dt: f32, frame_size: Vector2<f32>) {
        self.find_layers(graph);
        self.layers.is_still = self.view_settings.still_sky;
        self.layers.tick(graph, dt, frame_size, &mut self.simulation.shared.problems);
    }

    /// Shows the moment that is `share` of the way through the last tick.
    pub fn draw(&mut self, graph: &mut Graph, share: f32, frame_size: Vector2<f32>) {
        // Each change to a node queues a message, which the engine never reads in a paused scene.
        if self.drawn.as_ref().is_some_and(|drawn| *drawn == self.frame(graph, share, frame_size)) {
            return;
        }
        self.find_layers(graph);
        self.simulation.shared.folds.apply_to_scripted(graph);
        if let Some(degrees) = self.view_settings.field_of_view {
            for player in self.simulation.characters.iter().filter(|it| it.is_player()) {
                player.set_field_of_view(graph, degrees, frame_size);
            }
        }
        self.interpolation.draw(graph, &self.simulation, share);
        self.layers.draw(graph, share * self.simulation.shared.dt(), frame_size);
        self.drawn = Some(self.frame(graph, share, frame_size));
    }

    fn frame(&self, graph: &Graph, share: f32, size: Vector2<f32>) -> Frame {
        let cameras = self.layers.cameras().filter_map(|node| graph.try_get_node(node).ok());
        Frame {
            share,
            size,
            settings: self.view_settings,
            views: self.simulation.characters.iter().map(|it| it.view(share)).collect(),
            cameras: cameras
                .map(|it| [it.local_transform().matrix(), it.global_transform()])
                .collect(),
        }
    }

    fn find_layers(&mut self, graph: &Graph) {
        for node in self.simulation.take_read_nodes() {
            self.layers.read(graph, node);
        }
    }
}

/// Has the engine make the scene's bodies, so that the first tick moves them.
fn create_bodies(graph: &mut Graph) {
    // Twice, since a collider or a joint that comes before its body in the pool waits for it.
    for _ in 0..2 {
        let no_time = GraphUpdateSwitches {
            physics: false,
            physics2d: false,
            node_overrides: Some(Default::default()),
            ..Default::default()
        };
        graph.update(Vector2::repeat(1.0), 0.0, no_time);
    }
}
