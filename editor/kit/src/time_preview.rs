//! Shows movers and sky layers at another moment, and hides what is then gone, without changing
//! the scene.
//!
//! A frame is drawn from the nodes' global transforms, which are never saved. So each node is
//! moved, its global transform updated, and its local transform put straight back. The engine
//! recomputes the global transforms before the next update, so no command or save sees the moment.
//! Visibility works in the same way.

use crate::{commands::swap_field, host::Host, nodes, prelude::*};
use fyrox::{
    fxhash::FxHashSet,
    gui::message::MouseButton,
    scene::transform::{Transform, TransformBuilder},
};
use fyroxed_base::FIXED_TIMESTEP as TICK;
use planetwalk_kit::{Forecast, ParallaxLayer, Powered};

#[derive(Default)]
pub struct TimePreview {
    /// Parents first.
    movers: Vec<Handle<Node>>,
    layers: Vec<Handle<Node>>,
    /// The nodes that may be gone.
    powered: Vec<Handle<Node>>,
    /// Those that are gone with all that is under them, and the tick at which they are.
    gone: FxHashSet<Handle<Node>>,
    gone_at: Option<u64>,
    pick: Option<Pick>,
}

#[derive(PartialEq)]
enum Pick {
    Anything,
    Sky,
}

impl TimePreview {
    pub fn find_nodes(&mut self, editor: &Editor) {
        let Some((_, graph)) = editor.scene() else { return };
        let find = |test: fn(&Node) -> bool| {
            nodes::scripted(graph).filter(|(_, node)| test(node)).map(|(node, _)| node).collect()
        };
        self.movers = find(nodes::is_mover);
        self.layers = find(|node| node.has_script::<ParallaxLayer>());
        self.powered = find(|node| node.has_script::<Powered>());
    }

    /// Call this when the forecast has changed, or no moment is shown.
    pub fn invalidate(&mut self) {
        self.gone.clear();
        self.gone_at = None;
    }

    /// The nodes that do not exist at the moment that was last shown.
    pub fn gone(&self) -> &FxHashSet<Handle<Node>> {
        &self.gone
    }

    /// Moves the nodes for the frame that is about to be drawn, or for the pick that is pending.
    pub fn show(
        &mut self,
        graph: &mut Graph,
        forecast: &mut Forecast,
        host: &dyn Host,
        seconds: f32,
    ) {
        self.find_gone(graph, forecast, (seconds / TICK).round() as u64);
        let seconds = f64::from(seconds);
        let movers = if self.pick == Some(Pick::Sky) { &[][..] } else { &self.movers };
        let mut saved = Vec::new();
        for &node in movers {
            if let Some(pose) = forecast.pose(node, seconds).filter(|_| graph.is_valid_handle(node))
            {
                let rails =
                    host.rails(graph, node).and_then(|it| Some((it, nodes::pose(graph, it)?)));
                for (node, pose) in [(node, pose)].into_iter().chain(rails) {
                    saved.extend(move_to(graph, node, pose));
                }
            }
        }
        for &node in &self.layers {
            let drift = ParallaxLayer::drift(graph, node, seconds);
            if let Some((pose, drift)) = nodes::pose(graph, node).zip(drift) {
                saved.extend(move_to(graph, node, pose * drift));
            }
        }
        let mut hidden: Vec<_> = (self.powered.iter())
            .filter(|&node| self.gone.contains(node) && graph.is_valid_handle(*node))
            .map(|&node| (node, false))
            .collect();
        for (node, visibility) in &mut hidden {
            swap_field(&mut graph[*node], "visibility", visibility);
            graph.update_hierarchical_data_for_descendants(*node);
        }
        for (node, visibility) in &mut hidden {
            swap_field(&mut graph[*node], "visibility", visibility);
        }
        for (node, transform) in saved.into_iter().rev() {
            *graph[node].local_transform_mut() = transform;
        }
    }

    fn find_gone(&mut self, graph: &Graph, forecast: &mut Forecast, tick: u64) {
        // A powered mover's pose is worked out from the last seek, or else from the start.
        if !self.powered.is_empty()
            && (self.gone_at.replace(tick), forecast.tick()) != (Some(tick), tick)
        {
            forecast.seek(tick);
            let is_gone =
                |node: &&Handle<Node>| graph.is_valid_handle(**node) && !forecast.exists(**node);
            let gone = self.powered.iter().filter(is_gone);
            self.gone = gone.flat_map(|&node| graph.traverse_handle_iter(node)).collect();
        }
    }

    /// Whether a message picks something, which must then be found where it is drawn. The editor
    /// handles a message straight after its plugins, so the pick lasts until [`Self::end_pick`].
    pub fn begin_pick(&mut self, message: &UiMessage, editor: &Editor, host: &dyn Host) -> bool {
        self.pick = match message.data() {
            Some(WidgetMessage::MouseUp { button: MouseButton::Left, .. })
                if editor.is_for_scene_view(message) =>
            {
                Some(Pick::Anything)
            }
            _ => host.picks_in_sky(message, editor).then_some(Pick::Sky),
        };
        self.pick.is_some()
    }

    pub fn end_pick(&mut self, editor: &mut Editor) {
        if self.pick.take().is_some()
            && let Some((_, graph)) = editor.scene_mut()
        {
            for &node in self.movers.iter().chain(&self.layers).chain(&self.powered) {
                if graph.is_valid_handle(node) {
                    graph.update_hierarchical_data_for_descendants(node);
                }
            }
        }
    }
}

/// Returns the node with the local transform that it had.
fn move_to(
    graph: &mut Graph,
    node: Handle<Node>,
    pose: Isometry3<f32>,
) -> Option<(Handle<Node>, Transform)> {
    let parent = graph[graph[node].parent()].global_transform();
    let position = parent.try_inverse()?.transform_point(&pose.translation.vector.into());
    let shown = TransformBuilder::new()
        .with_local_position(position.coords)
        .with_local_rotation(nodes::unscaled(&parent).rotation.inverse() * pose.rotation)
        .with_local_scale(**graph[node].local_transform().scale());
    let saved = std::mem::replace(graph[node].local_transform_mut(), shown.build());
    graph.update_hierarchical_data_for_descendants(node);
    Some((node, saved))
}
