//! No code: this crate's manifest chooses the features of the engine's dependencies.
//!
//! `planetwalk-level` depends on it, so the game, the editor and the tests share them. The kit does
//! not, so a program that uses only the kit chooses its own.
