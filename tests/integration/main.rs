//! Every test that needs the engine, in one program so that it is linked once.

mod parallax;
mod program;
