//! Saving all that the kit simulates, and putting it back.

use crate::{kit_scene::KitScene, shared::solid_id, simulation::Simulation};
use fyrox::scene::graph::Graph;
use planetwalk_motion::{
    Clock, Motor,
    math::Travel,
    pads::PadId,
    power::{PowerState, SwitchId},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, error::Error, fmt};

const VERSION: u32 = 1;

/// The characters, movers, switches and clock of a running scene, for quick saves and rollback.
/// After a restore, the same commands give the same bits.
///
/// Store it in any serde format that keeps floats exactly. It fits the scene that it was taken
/// from, or another copy of that. Dynamic bodies are the engine's, and are not in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedState {
    version: u32,
    clock: Clock,
    power: PowerState,
    characters: Vec<SavedCharacter>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedCharacter {
    /// Its node's index in the graph.
    node: u32,
    motor: Motor,
    pad: Option<PadId>,
    switches: Vec<SwitchId>,
    /// As other characters feel it.
    travel: Option<Travel>,
}

/// Why a [`SavedState`] was not restored. The scene is left as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestoreError {
    /// It was saved by a later version of the kit.
    Newer,
    /// It holds a number that is not finite.
    Damaged,
    /// The scene has other characters.
    OtherCharacters,
    /// The scene has other switches, powered nodes or crumbling ground.
    OtherSwitches,
}

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Newer => "the state was saved by a later version of planetwalk-kit",
            Self::Damaged => "the saved state holds a number that is not finite",
            Self::OtherCharacters => "the state was saved in a scene with other characters",
            Self::OtherSwitches => {
                "the state was saved in a scene with other switches, powered nodes or crumbling ground"
            }
        })
    }
}

impl Error for RestoreError {}

impl SavedState {
    /// The scene as of its last tick.
    pub fn of(graph: &mut Graph) -> Self {
        KitScene::running(graph, |KitScene { simulation, .. }, graph| {
            simulation.read_dirty(graph);
            let shared = &simulation.shared;
            let characters = shared.characters.nodes().map(|node| {
                let own = shared.character(node);
                SavedCharacter {
                    node: node.index(),
                    motor: own.motor.clone(),
                    pad: own.pad,
                    switches: own.switches.to_vec(),
                    travel: shared.world.solids.get(solid_id(node)).map(|solid| solid.travel),
                }
            });
            let (clock, power) = (shared.state.clock, shared.state.power.clone());
            Self { version: VERSION, clock, power, characters: characters.collect() }
        })
    }

    /// Puts it all back at once. Views cut, and nothing is swept or carried on the way.
    pub fn restore(&self, graph: &mut Graph) -> Result<(), RestoreError> {
        KitScene::running(graph, |KitScene { simulation, .. }, graph| {
            simulation.read_dirty(graph);
            self.check(simulation)?;
            let shared = &mut simulation.shared;
            (shared.state.clock, shared.state.power) = (self.clock, self.power.clone());
            shared.world.follow_power(&shared.level.wiring, &shared.state.power);
            simulation.show_presence(graph);
            let Simulation { shared, characters, movers, .. } = simulation;
            movers.follow_clocks(graph, shared);
            for saved in &self.characters {
                let node = graph.handle_from_index(saved.node);
                let own = shared.character_mut(node);
                (own.motor, own.pad) = (saved.motor.clone(), saved.pad);
                own.switches = saved.switches.iter().copied().collect();
                let origin = shared.character_pose(node);
                if let Some(character) = characters.get_mut(node) {
                    character.cut_to(graph, shared, origin);
                }
                if let Some(travel) = saved.travel {
                    shared.world.solids.set_travel(solid_id(node), travel);
                }
            }
            Ok(())
        })
    }

    fn check(&self, Simulation { shared, .. }: &Simulation) -> Result<(), RestoreError> {
        let is_finite =
            |it: &SavedCharacter| it.motor.pose().is_finite() && it.motor.velocity().is_finite();
        let own: BTreeSet<_> = shared.characters.nodes().map(|node| node.index()).collect();
        if self.version > VERSION {
            Err(RestoreError::Newer)
        } else if !self.clock.time.is_finite() || !self.characters.iter().all(is_finite) {
            Err(RestoreError::Damaged)
        } else if own != self.characters.iter().map(|it| it.node).collect() {
            Err(RestoreError::OtherCharacters)
        } else if !self.power.fits(&shared.level.wiring) {
            Err(RestoreError::OtherSwitches)
        } else {
            Ok(())
        }
    }
}
