//! Loading the game's font without waiting for it.

use fyrox::{
    asset::manager::ResourceManager,
    gui::font::{BUILT_IN_FONT, FontResource},
};

#[derive(Debug, Default)]
pub struct FontLoader(Option<FontResource>);

impl FontLoader {
    /// `None` while the font is loading, and the engine's own font if it cannot be loaded.
    pub fn poll(&mut self, resources: &ResourceManager) -> Option<FontResource> {
        let font =
            self.0.get_or_insert_with(|| resources.request("data/fonts/Oxanium-SemiBold.ttf"));
        if !font.is_ok() {
            return font.is_failed_to_load().then(|| BUILT_IN_FONT.resource());
        }
        // For the letters of a level's title that Oxanium lacks.
        font.data_ref().fallbacks = vec![Some(BUILT_IN_FONT.resource())];
        Some(font.clone())
    }
}
