//! The editor's settings until the user has a settings.ron, which git ignores.

use fyrox::renderer::QualitySettings;
use fyroxed_base::settings::Settings;

pub fn defaults() -> Settings {
    let mut settings = Settings::default();

    // The stock 128 m would cut off a course, and all of a flat backdrop.
    settings.graphics.z_far = 1000.0;
    settings.graphics.z_near = 0.1;
    // Quick enough without a graphics card. File > Editor Settings has better.
    let mut quality = QualitySettings::low();
    quality.csm_settings.enabled = false;
    quality.fxaa = true;
    settings.graphics.quality = quality;

    // A planet has no floor for a grid to lie on, and the outlines of its collider and of the
    // sky's sprites would hide the level.
    settings.graphics.draw_grid = false;
    settings.debugging.show_physics = false;
    settings.debugging.show_bounds = false;
    settings.debugging.show_light_bounds = false;
    settings.debugging.show_camera_bounds = false;

    // Only the first stock profile, `cargo run --package executor`, shares the engine that is
    // already compiled. Each of the others would build it all again.
    settings.build.profiles.truncate(1);
    // The editor logs all of standard error in red, and Cargo's progress is no error.
    for profile in &mut settings.build.profiles {
        profile.run_command.args.push("--quiet".to_owned());
    }
    settings
}
