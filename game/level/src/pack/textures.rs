//! Measures a pack's textures before any is decoded.

use crate::validate::{Limit, Reason, Unpackable, catch_panic};
use image::{ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::io::Cursor;

/// The pixels of the textures that have been measured.
#[derive(Default)]
pub(super) struct PixelCount(u64);

impl PixelCount {
    /// Adds a texture, from its header alone.
    pub fn add(&mut self, bytes: &[u8]) -> Result<(), Reason> {
        // Like the engine, go by the contents. A TGA file has no mark.
        let format = image::guess_format(bytes).unwrap_or(ImageFormat::Tga);
        if !matches!(
            format,
            ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::Tga | ImageFormat::Bmp
        ) {
            return Err(Reason::NotForPacks(Unpackable::Resource));
        }
        let reader = ImageReader::with_format(Cursor::new(bytes), format);
        let decoder = catch_panic(|| reader.into_decoder())?.map_err(|error| match error {
            ImageError::Limits(_) => Reason::OverLimit(Limit::MEGAPIXELS),
            other => Reason::damaged(&other.to_string()),
        })?;
        let (width, height) = decoder.dimensions();
        Limit::TEXTURE_SIDE.check(width.max(height) as usize)?;
        let words = u64::from(decoder.color_type().bytes_per_pixel().div_ceil(4));
        self.0 += u64::from(width) * u64::from(height) * words;
        Limit::MEGAPIXELS.check_millions(self.0)
    }
}
