//! Loading the game's fonts without waiting for them.

use fyrox::{
    asset::manager::ResourceManager,
    gui::font::{BUILT_IN_FONT, FontResource},
};

/// The second supplies the letters that the first lacks.
const FILES: [&str; 2] = ["data/fonts/Oxanium-SemiBold.ttf", "data/fonts/Jura-Bold.otf"];

#[derive(Debug, Default)]
pub struct FontLoader(Option<[FontResource; 2]>);

impl FontLoader {
    /// `None` while the fonts are loading, and the engine's own font if ours cannot be loaded.
    pub fn poll(&mut self, resources: &ResourceManager) -> Option<FontResource> {
        let fonts = self.0.get_or_insert_with(|| FILES.map(|file| resources.request(file)));
        if fonts.iter().any(|font| !font.is_ok() && !font.is_failed_to_load()) {
            return None;
        }
        let [font, fallback] = fonts.each_ref().map(|font| font.is_ok().then(|| font.clone()));
        let Some(font) = font else { return Some(BUILT_IN_FONT.resource()) };
        font.data_ref().fallbacks = vec![fallback];
        Some(font)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::gui::font::{Font, FontStyles};
    use planetwalk_level::{check::is_drawable, storage};
    use std::path::Path;

    #[test]
    fn the_check_knows_just_the_letters_that_the_fonts_have() {
        let fonts = FILES.map(|file| {
            let bytes = storage::read(&Path::new("..").join(file), u64::MAX).unwrap();
            Font::from_memory(bytes, 64, FontStyles::default(), Vec::new()).unwrap().inner.unwrap()
        });
        for letter in ('\0'..='\u{1ffff}').filter(|letter| !letter.is_control()) {
            let is_there = fonts.iter().any(|font| font.chars().contains_key(&letter));
            assert_eq!(is_drawable(letter), is_there, "{letter:?}");
        }
        assert!("Πλανήτης Ёлка їжак Hành tinh đỏ ệữ…°×".chars().all(is_drawable));
    }
}
