//! The scenario file, and what makes one invalid.

use super::{RATE, expect::Expect};
use serde::Deserialize;
use std::{collections::BTreeSet, ops::Range};
use toml::Table;

/// What the player is called in expectations and traces.
pub(super) const PLAYER: &str = "player";
/// The longest scenario, in seconds. Its trace is kept in memory.
const LONGEST: f64 = 3600.0;

/// Which character a scenario is run with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controller {
    /// A `RigidbodyWalker`.
    Walker,
    /// A `CharacterJumper`.
    Jumper,
    /// The scenario has no player.
    None,
}

impl Controller {
    /// Its name in reports and in the names of traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walker => "RigidbodyWalker",
            Self::Jumper => "CharacterJumper",
            Self::None => "none",
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    /// For the reader of the file.
    #[serde(default, rename = "about")]
    _about: String,
    seconds: f64,
    #[serde(default)]
    pub node: Vec<Node>,
    pub player: Option<Player>,
    #[serde(default)]
    pub input: Vec<Input>,
    #[serde(default)]
    pub expect: Vec<Expect>,
}

#[derive(Deserialize)]
pub(super) struct Node {
    pub name: String,
    #[serde(default)]
    pub at: [f32; 3],
    #[serde(default)]
    pub rotate: [f32; 3],
    #[serde(default)]
    pub body: Body,
    pub mass: Option<f32>,
    #[serde(default)]
    pub velocity: [f32; 3],
    pub ball: Option<f32>,
    #[serde(rename = "box")]
    pub cuboid: Option<[f32; 3]>,
    pub capsule: Option<Capsule>,
    pub vertices: Option<Vec<[f32; 3]>>,
    pub triangles: Option<Vec<[u32; 3]>>,
    /// Every other key must be the name of a script.
    #[serde(flatten)]
    pub scripts: Table,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Body {
    #[default]
    Static,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Capsule {
    pub radius: f32,
    pub length: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Player {
    #[serde(default)]
    pub at: [f32; 3],
    #[serde(default)]
    pub rotate: [f32; 3],
    #[serde(default)]
    pub velocity: [f32; 3],
    #[serde(rename = "RigidbodyWalker")]
    pub walker: Option<Table>,
    #[serde(rename = "CharacterJumper")]
    pub jumper: Option<Table>,
    #[serde(default, rename = "GravityBody")]
    pub gravity_body: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Input {
    from: f64,
    to: f64,
    pub forward: Option<f32>,
    pub right: Option<f32>,
    pub turn: Option<f32>,
    pub look: Option<f32>,
    #[serde(default)]
    pub jump: bool,
    #[serde(default)]
    pub drop: bool,
    #[serde(default)]
    pub sprint: bool,
    #[serde(default)]
    pub slide: bool,
    #[serde(default)]
    pub tether: bool,
}

fn tick_at(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), String> {
    holds.then_some(()).ok_or_else(|| otherwise.to_owned())
}

fn ensure_finite(vectors: [(&str, [f32; 3]); 3]) -> Result<(), String> {
    vectors.iter().try_for_each(|(key, vector)| {
        ensure(vector.iter().all(|number| number.is_finite()), &format!("`{key}` must be finite"))
    })
}

impl File {
    pub fn parse(text: &str) -> Result<Self, String> {
        let file: Self =
            toml::from_str(text).map_err(|error| error.to_string().trim_end().to_owned())?;
        let range = format!("`seconds` must be between one tick and {LONGEST}");
        ensure(file.ticks() > 0 && file.seconds <= LONGEST, &range)?;
        let mut names = BTreeSet::new();
        for node in &file.node {
            ensure(node.name != PLAYER && names.insert(node.name.as_str()), "the name is taken")
                .and_then(|()| node.validate())
                .map_err(|message| format!("node \"{}\": {message}", node.name))?;
        }
        if let Some(player) = &file.player {
            names.insert(PLAYER);
            player.validate().map_err(|message| format!("[player]: {message}"))?;
        }
        for (number, input) in (1..).zip(&file.input) {
            input.validate().map_err(|message| format!("[[input]] number {number}: {message}"))?;
        }
        for (number, expect) in (1..).zip(&file.expect) {
            (expect.validate(&names, file.ticks()))
                .map_err(|message| format!("[[expect]] number {number}: {message}"))?;
        }
        Ok(file)
    }

    pub fn ticks(&self) -> usize {
        tick_at(self.seconds)
    }

    pub fn controllers(&self) -> Vec<Controller> {
        let Some(player) = &self.player else {
            return vec![Controller::None];
        };
        let walker = player.walker.as_ref().map(|_| Controller::Walker);
        walker.into_iter().chain(player.jumper.as_ref().map(|_| Controller::Jumper)).collect()
    }
}

impl Node {
    fn validate(&self) -> Result<(), String> {
        ensure_finite([("at", self.at), ("rotate", self.rotate), ("velocity", self.velocity)])?;
        let shapes = [
            self.ball.is_some(),
            self.cuboid.is_some(),
            self.capsule.is_some(),
            self.vertices.is_some(),
        ];
        ensure(shapes.iter().filter(|has| **has).count() <= 1, "a node has one shape at most")?;
        let capsule =
            self.capsule.map(|capsule| [capsule.radius, capsule.length + f32::MIN_POSITIVE]);
        let sizes = self.cuboid.into_iter().flatten().chain(capsule.into_iter().flatten());
        let mut sizes = sizes.chain(self.ball).chain(self.mass);
        ensure(
            sizes.all(|size| size.is_finite() && size > 0.0),
            "sizes and `mass` must be finite and above zero",
        )?;
        match (&self.vertices, &self.triangles) {
            (None, None) => Ok(()),
            (Some(vertices), Some(triangles)) if !triangles.is_empty() => {
                ensure(
                    vertices.iter().flatten().all(|x| x.is_finite()),
                    "`vertices` must be finite",
                )?;
                let is_vertex = |&index: &u32| (index as usize) < vertices.len();
                ensure(
                    triangles.iter().flatten().all(is_vertex),
                    "`triangles` refers past the last vertex",
                )
            }
            _ => Err("a mesh needs both `vertices` and `triangles`".to_owned()),
        }
    }
}

impl Player {
    fn validate(&self) -> Result<(), String> {
        ensure_finite([("at", self.at), ("rotate", self.rotate), ("velocity", self.velocity)])?;
        let needs = "add [player.RigidbodyWalker], [player.CharacterJumper] or both";
        ensure(self.walker.is_some() || self.jumper.is_some(), needs)
    }
}

impl Input {
    pub fn ticks(&self) -> Range<usize> {
        tick_at(self.from)..tick_at(self.to)
    }

    fn validate(&self) -> Result<(), String> {
        ensure(!self.ticks().is_empty(), "from `from` until `to` there is no tick")?;
        let mut sticks = self.forward.iter().chain(&self.right);
        ensure(sticks.all(|stick| stick.abs() <= 1.0), "`forward` and `right` go from -1 to 1")?;
        ensure(self.turn.is_none_or(f32::is_finite), "`turn` must be finite")
    }
}
