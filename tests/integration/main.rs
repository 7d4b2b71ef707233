//! Every test that needs the engine, in one program so that it is linked once.

mod checks;
mod docs;
mod import_cycles;
mod levels;
mod movement;
mod mutants;
mod parallax;
mod program;
mod routes;
mod rules;
mod saves;
mod speed;
