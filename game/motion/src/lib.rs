//! Gravity, tracks, surfaces and the character motor, free of any engine.

// Rebuilds the workspace when another checkout last used the build folder: see .cargo/config.toml.
const _: Option<&str> = option_env!("PLANETWALK_CHECKOUT");
