//! Movement scenarios: a small world, an input timeline and what must be true. The format is
//! described in `docs/scenarios.md`.

mod expect;
mod format;
mod scripts;
mod trace;
mod world;

pub use self::{format::Controller, trace::Trace};

use self::{format::File, world::World};
use crate::Sim;
use fyrox::core::algebra::Isometry3;
use planetwalk_kit::{Angle, Axis, Command};
use std::path::{Path, PathBuf};

/// Ticks a second.
pub const RATE: f64 = 60.0;

/// A scenario that cannot be run.
#[derive(Debug, thiserror::Error)]
#[error("{}: {message}", path.display())]
pub struct Error {
    path: PathBuf,
    message: String,
}

/// A scenario that has been read.
pub struct Scenario {
    path: PathBuf,
    file: File,
}

/// One run of a scenario.
pub struct Outcome {
    /// Where everything was after each tick.
    pub trace: Trace,
    /// A sentence for each expectation that did not hold.
    pub failures: Vec<String>,
    /// What the kit had to say about the way the world is set up.
    pub warnings: Vec<String>,
}

impl Scenario {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let text = std::fs::read_to_string(path);
        Self::parse(
            path,
            &text.map_err(|error| Error { path: path.into(), message: error.to_string() })?,
        )
    }

    /// Reads a scenario's text. `path` is what errors call it.
    pub fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        let file = File::parse(text).map_err(|message| Error { path: path.into(), message })?;
        Ok(Self { path: path.into(), file })
    }

    /// The runs that it asks for.
    pub fn controllers(&self) -> Vec<Controller> {
        self.file.controllers()
    }

    /// Runs it with the whole world, its gravity and the measuring frame put at `placement`.
    pub fn run(&self, controller: Controller, placement: Isometry3<f32>) -> Result<Outcome, Error> {
        let World { scene, subjects, player } = World::build(&self.file, controller, placement)
            .map_err(|message| Error { path: self.path.clone(), message })?;
        let (mut sim, mut trace, mut unturned) = (Sim::new(scene), Trace::new(&subjects), [0.0; 2]);
        for tick in 0..self.file.ticks() {
            if let Some(player) = player {
                sim.control(player).drive(self.command(tick, &mut unturned));
            }
            sim.run(1);
            trace.record(sim.graph(), &subjects);
        }
        let unmet = self.file.expect.iter().filter_map(|e| e.check(&trace, placement.cast()).err());
        let failures =
            trace.first_non_finite().map_or_else(|| unmet.collect(), |failure| vec![failure]);
        let warnings =
            planetwalk_kit::problems(sim.graph()).iter().map(ToString::to_string).collect();
        Ok(Outcome { trace, failures, warnings })
    }

    /// The two numbers carry what a command was too coarse to hold, in degrees.
    fn command(&self, tick: usize, [unturned, untilted]: &mut [f32; 2]) -> Command {
        let held = || self.file.input.iter().filter(|input| input.ticks().contains(&tick));
        *unturned += held().find_map(|input| input.turn).unwrap_or(0.0) / RATE as f32;
        *untilted += held().find_map(|input| input.look).unwrap_or(0.0) / RATE as f32;
        Command {
            forward: Axis::new(held().find_map(|input| input.forward).unwrap_or(0.0)),
            right: Axis::new(held().find_map(|input| input.right).unwrap_or(0.0)),
            turn: Angle::take_from(unturned),
            look_up: Angle::take_from(untilted),
            slide: held().any(|input| input.slide),
            tether: held().any(|input| input.tether),
            jump: held().any(|input| input.jump),
            drop: held().any(|input| input.drop),
            sprint: held().any(|input| input.sprint),
            ..Command::default()
        }
    }
}
