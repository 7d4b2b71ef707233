//! How a player likes to see and look about.

/// A player's preferences for the view. Change the fields of a default one, and
/// [`apply`](Self::apply) it.
///
/// They never change what a [`Command`](crate::Command) does, so a recorded run plays the same
/// under any of them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ViewSettings {
    /// What a character's own `look_speed` is multiplied by.
    pub mouse_sensitivity: f32,
    /// Whether pushing the mouse away looks down.
    pub invert_look: bool,
    /// The angle from the picture's left edge to its right, in degrees, at any shape of window.
    /// With none, the player's camera is left as it is.
    pub field_of_view: Option<f32>,
    /// How fast the view comes upright when gravity changes, from 0.25 to 2. At 1 it keeps pace
    /// with the body.
    pub righting_speed: f32,
    /// The fastest that the view tilts by itself, in degrees a second, from 30 up. With none it keeps
    /// pace with the body.
    pub max_tilt_speed: Option<f32>,
    /// Whether the view dips at a landing.
    pub landing_dip: bool,
    /// Whether turning ground turns the view. If not, the opposite turn is added to the player's
    /// input, as if by the mouse.
    pub turn_with_platforms: bool,
    /// Whether the view dips at each step.
    pub head_bob: bool,
    /// Whether the eye eases down into a slide and up out of it. If not, it moves at once.
    pub eased_slide: bool,
    /// Whether `field_of_view` widens a little at speed, for a character that can earn it.
    pub wider_at_speed: bool,
    /// Whether parallax layers stop drifting. One that carries the camera goes on.
    pub still_sky: bool,
}

impl Default for ViewSettings {
    fn default() -> Self {
        Self {
            mouse_sensitivity: 1.0,
            invert_look: false,
            field_of_view: None,
            righting_speed: 1.0,
            max_tilt_speed: None,
            landing_dip: false,
            turn_with_platforms: true,
            head_bob: false,
            eased_slide: true,
            wider_at_speed: true,
            still_sky: false,
        }
    }
}
