//! The scripts that make a scene a level. They hold settings only: the referee applies them.

use super::{Publishing, Tune, Volume};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    engine::SerializationContext,
    scene::{node::Node, sound::SoundBufferResource},
    script::ScriptTrait,
};

/// What the level is called, and where it is listed. Put it on any one node.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6c1d82-5b7e-4a09-8c34-d2e9a17b5f40")]
#[visit(optional)]
pub struct LevelInfo {
    /// Shown as the level starts. If empty, the file's name is shown.
    pub title: InheritableVariable<String>,
    /// One line under the title.
    pub tagline: InheritableVariable<String>,
    /// Its place in the campaign. Lower numbers come first, and equals go by file name.
    #[reflect(max_value = 1000.0)]
    pub order: InheritableVariable<u32>,
    /// Lists it in the playground, outside the campaign.
    pub playground: InheritableVariable<bool>,
    /// The music that plays in it.
    pub music: InheritableVariable<Tune>,
}

/// Plays a sound file as the level's music, in place of the `LevelInfo`'s tune. Put it on any one
/// node.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4a7e2c90-f5b8-4d16-a3c9-6b08d1e7f452")]
#[visit(optional)]
#[non_exhaustive]
pub struct Music {
    /// An Ogg Vorbis or WAV file in the data folder. It loops, as loud as the game's own tunes.
    pub file: InheritableVariable<Option<SoundBufferResource>>,
}

/// Takes a level off the campaign's main path, and locks it until enough stardust has been found
/// there. Put it on any one node.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1e13bf88-6c37-4470-b463-a866382c380e")]
#[visit(optional)]
#[non_exhaustive]
pub struct BonusLevel {
    /// How many pieces open it.
    #[reflect(max_value = 10000.0)]
    pub stardust: InheritableVariable<u32>,
}

/// Where the player starts, and comes back to until a beacon is lit: feet at the node, head toward
/// its +Y, facing its +Z. On a moving planet, make it a child of the planet.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a85d20f7-1c43-4e6b-9f58-70b3c6e2d914")]
#[visit(optional)]
pub struct Spawn {}

/// Lit by a touch. Lighting every beacon opens the goal, and a lost player comes back to the one
/// last touched: feet at the node, facing its +Z.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c49b7e15-8d02-4f3a-a6c1-5e07f92b8d63")]
#[visit(optional)]
pub struct Beacon {
    /// Beacons can be lit in any order, but the beam leads to the lowest number that is unlit, and
    /// among equals to the nearest.
    #[reflect(max_value = 1000.0)]
    pub order: InheritableVariable<u32>,
    /// A node that shows until it is lit. Optional.
    pub unlit: InheritableVariable<Handle<Node>>,
    /// A node that shows once it is lit. Optional.
    pub lit: InheritableVariable<Handle<Node>>,
    /// A node that shows while it is the next beacon. Optional.
    pub beam: InheritableVariable<Handle<Node>>,
    // Last here and below: a prefab instance that gives it another shape inherits no later field.
    /// What the player must touch.
    pub volume: InheritableVariable<Volume>,
}

/// Finishes the level at a touch, once every beacon is lit.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5e217a9d-b6f4-48c0-83d5-9a4c0e7f1b26")]
#[visit(optional)]
pub struct Goal {
    /// A node that shows while a beacon is unlit. Optional.
    pub closed: InheritableVariable<Handle<Node>>,
    /// A node that grows from nothing when the last beacon is lit. Optional.
    pub open: InheritableVariable<Handle<Node>>,
    /// What the player must touch.
    pub volume: InheritableVariable<Volume>,
}

/// Collected by a touch, which hides the node. A level can be finished without it.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e07f4c68-2a91-4d57-b8e3-6c15d9a03f72")]
#[visit(optional)]
pub struct Stardust {
    /// A child that twirls. Optional.
    pub twirl: InheritableVariable<Handle<Node>>,
    /// What the player must touch.
    pub volume: InheritableVariable<Volume>,
}

/// Sends a player who touches it back to the last beacon.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "91d3b5a0-7e6c-4219-a4f8-3b82e0c7d65e")]
#[visit(optional)]
pub struct Hazard {
    /// A child that swells and shrinks. Optional.
    pub pulse: InheritableVariable<Handle<Node>>,
    /// What the player must not touch.
    pub volume: InheritableVariable<Volume>,
}

/// Shows a line of text while the player is near.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "2b8a6f31-d05e-47c4-9172-f4e6a38c0b97")]
#[visit(optional)]
pub struct Hint {
    /// One short sentence, shown as plain text. Only its first 200 characters are shown.
    /// `{move}`, `{look}`, `{jump}`, `{slide}`, `{tether}`, `{drop}`, `{sprint}`, `{respawn}`,
    /// `{restart}` and `{pause}` become the player's own keys or buttons.
    pub text: InheritableVariable<String>,
    /// Where it shows.
    pub volume: InheritableVariable<Volume>,
}

impl Default for LevelInfo {
    fn default() -> Self {
        Self {
            title: String::new().into(),
            tagline: String::new().into(),
            order: 100.into(),
            playground: false.into(),
            music: Tune::default().into(),
        }
    }
}

impl Default for Beacon {
    fn default() -> Self {
        Self {
            volume: Volume::Column { radius: 1.2, height: 3.5 }.into(),
            order: 0.into(),
            unlit: Handle::NONE.into(),
            lit: Handle::NONE.into(),
            beam: Handle::NONE.into(),
        }
    }
}

impl Default for Goal {
    fn default() -> Self {
        Self {
            volume: Volume::Column { radius: 1.2, height: 4.0 }.into(),
            closed: Handle::NONE.into(),
            open: Handle::NONE.into(),
        }
    }
}

impl Default for Stardust {
    fn default() -> Self {
        Self { volume: Volume::Ball { radius: 0.7 }.into(), twirl: Handle::NONE.into() }
    }
}

impl Default for Hazard {
    fn default() -> Self {
        Self { volume: Volume::Ball { radius: 0.8 }.into(), pulse: Handle::NONE.into() }
    }
}

impl Default for Hint {
    fn default() -> Self {
        Self { text: String::new().into(), volume: Volume::Ball { radius: 4.0 }.into() }
    }
}

impl ScriptTrait for LevelInfo {}
impl ScriptTrait for BonusLevel {}
impl ScriptTrait for Music {}
impl ScriptTrait for Spawn {}
impl ScriptTrait for Beacon {}
impl ScriptTrait for Goal {}
impl ScriptTrait for Stardust {}
impl ScriptTrait for Hazard {}
impl ScriptTrait for Hint {}

pub(crate) fn register_scripts(context: &SerializationContext) {
    let scripts = &context.script_constructors;
    scripts.add::<LevelInfo>("LevelInfo");
    scripts.add::<BonusLevel>("BonusLevel");
    scripts.add::<Music>("Music");
    scripts.add::<Publishing>("Publishing");
    scripts.add::<Spawn>("Spawn");
    scripts.add::<Beacon>("Beacon");
    scripts.add::<Goal>("Goal");
    scripts.add::<Stardust>("Stardust");
    scripts.add::<Hazard>("Hazard");
    scripts.add::<Hint>("Hint");
}
