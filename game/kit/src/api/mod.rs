//! What a programmer can ask of a scene, and tell it.

mod character;
mod forecast;
mod saved_state;
mod scene;
mod switches;

pub use self::{
    character::{Character, CharacterMut, Hit, Moved},
    forecast::{Forecast, Puppet, inspect},
    saved_state::{RestoreError, SavedState},
    scene::{drawn_pose, gravity_at, overlaps, prepare_frame, problems, refresh, true_pose},
    switches::{
        SavedSwitches, add_sources, crumble_state, exists, has_power, is_switch_on, scene_events,
        set_switch, timer_left,
    },
};
