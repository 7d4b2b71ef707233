//! The sprites of flat looping layers: mountains and clouds.

use super::{
    SkyArt::{self, *},
    SkySprite,
};
use fyrox::core::algebra::Vector2;
use planetwalk_kit::ParallaxLayer;

pub(super) fn looping(speed: f32, gap: f32) -> ParallaxLayer {
    ParallaxLayer {
        speed: Vector2::repeat(speed).into(),
        looping: true.into(),
        looping_gap: gap.into(),
        ..Default::default()
    }
}

/// Three tiles of a range, end to end.
pub(super) fn range(art: SkyArt, width: f32) -> [SkySprite; 3] {
    [-1.0, 0.0, 1.0].map(|tile| SkySprite::flat(art, tile * width, 0.0, width))
}

/// Four clouds spread over `length` metres, about `y` metres up.
pub(super) fn clouds(length: f32, y: f32, width: f32) -> [SkySprite; 4] {
    [
        (TallCloud, -0.46, 0.1, 1.0),
        (LowCloud, -0.2, 0.42, 0.8),
        (TwinCloud, 0.16, -0.08, 1.1),
        (LongCloud, 0.44, 0.3, 0.9),
    ]
    .map(|(art, along, up, scale)| {
        SkySprite::flat(art, along * length, y + up * width, scale * width)
    })
}
