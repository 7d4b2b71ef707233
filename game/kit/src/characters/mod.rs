//! Characters: the motor joined to a Fyrox body.

mod body;
mod event;
mod input;
mod pushing;
mod reading;
mod saved_turn;
mod script;
mod view;

pub use self::event::CharacterEvent;

use self::{body::Plan, input::PendingInput, saved_turn::SavedTurn, script::Script, view::View};
use crate::{Driver, ViewSettings, node_map::NodeMap, pads, shared::Shared};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use planetwalk_motion::{
    math::Quat,
    motor::{Event, Report},
    solids::PartId,
    tick::Input,
};

/// In the order of the state's characters.
#[derive(Default)]
pub(crate) struct Characters(NodeMap<CharacterNode>);

/// What the kit keeps of a character beside its `CharacterState`.
pub(crate) struct CharacterNode {
    node: Handle<Node>,
    script: Script,
    /// With the rotation that the designer gave it.
    camera: Option<(Handle<Node>, Quat)>,
    input: PendingInput,
    report: Report,
    events: Vec<CharacterEvent>,
    /// The colliders that were within reach in the last tick.
    surroundings: Vec<PartId>,
    plan: Plan,
    view: View,
}

impl Characters {
    pub fn get(&self, node: Handle<Node>) -> Option<&CharacterNode> {
        self.0.get(node)
    }

    pub fn get_mut(&mut self, node: Handle<Node>) -> Option<&mut CharacterNode> {
        self.0.get_mut(node)
    }

    /// The character at this index in the state.
    pub fn at(&mut self, index: usize) -> &mut CharacterNode {
        self.0.value_at(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = &CharacterNode> {
        self.0.iter().map(|(_, character)| character)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut CharacterNode> {
        self.0.iter_mut().map(|(_, character)| character)
    }

    pub fn remove(&mut self, graph: &mut Graph, shared: &mut Shared, node: Handle<Node>) {
        if let Some((place, character)) = self.0.place(node).zip(self.0.remove(node)) {
            shared.characters.remove(node);
            let state = shared.state.characters.swap_remove(place);
            character.tilt_camera(graph, 0.0);
            if let Ok(body) = graph.try_get_node_mut(node) {
                SavedTurn { rotation: shared.folds.of(node), pitch: 0.0 }.write(body);
            }
            body::release(graph, shared, node, state.motor.velocity());
        }
    }
}

impl CharacterNode {
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    pub fn is_player(&self) -> bool {
        self.script.driver() == Driver::Player
    }

    /// What happened in the last tick, in the motor's terms.
    pub fn report(&self) -> &Report {
        &self.report
    }

    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.report
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[CharacterEvent] {
        &self.events
    }

    /// The indices of the bodies and colliders that were within reach in the last tick.
    pub fn surroundings(&self) -> impl Iterator<Item = u32> {
        self.surroundings.iter().flat_map(|part| [part.solid.0, part.tag])
    }

    /// Takes the input for the motor's step.
    pub fn before_move(&mut self, shared: &Shared, settings: &ViewSettings) -> Input {
        let state = shared.character(self.node);
        let (command, look) =
            self.input.take(state, &shared.world, &self.settings_or_default(settings));
        self.view.begin_tick(&state.motor, look);
        if let Some(to) = self.input.retrace.take() {
            return Input::Retrace(command, to);
        }
        match self.script.driver() {
            Driver::Moves => Input::LookOnly(command),
            Driver::Player | Driver::Commands => Input::Full(command),
        }
    }

    /// Makes the view and the body follow the motor's step.
    pub fn after_move(&mut self, graph: &mut Graph, shared: &mut Shared, settings: &ViewSettings) {
        self.view.end_tick(
            shared.character(self.node),
            &self.report,
            &self.settings_or_default(settings),
            shared.dt(),
        );
        self.surroundings.clear();
        self.surroundings.extend(shared.nearby.parts());
        self.surroundings.sort_unstable();
        self.surroundings.dedup();
        self.send_body(graph, shared);
    }

    /// Publishes the tick's events.
    pub fn end_tick(&mut self, graph: &Graph, shared: &mut Shared) {
        self.events.clear();
        for &event in &self.report.events {
            self.events.push(CharacterEvent::new(graph, event));
            if let Event::Launched { pad, miss } = event {
                pads::check_throw(graph, shared, graph.handle_from_index(pad.0), miss);
            }
        }
    }

    /// Only the player has preferences.
    fn settings_or_default(&self, settings: &ViewSettings) -> ViewSettings {
        if self.is_player() { *settings } else { ViewSettings::default() }
    }
}
