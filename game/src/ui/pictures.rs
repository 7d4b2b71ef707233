//! The pictures of levels: `NAME.png` beside `NAME.rgs`.

use crate::campaign::Entry;
use fyrox::{
    asset::untyped::ResourceKind,
    core::Uuid,
    resource::texture::{
        Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
        TextureWrapMode,
    },
};
use image::{ImageFormat, ImageReader, imageops::FilterType};
use planetwalk_level::storage;
use std::{
    collections::HashMap,
    io::Cursor,
    path::{Path, PathBuf},
};

const WIDTH: u32 = 480;
const HEIGHT: u32 = 270;
/// A picture with more bytes or a longer side is left unread.
const MOST_BYTES: u64 = 16_000_000;
const LONGEST_SIDE: u32 = 4096;

/// Each is read when it is first shown.
#[derive(Debug, Default)]
pub(super) struct Pictures(HashMap<PathBuf, Option<TextureResource>>);

impl Pictures {
    pub fn of(&mut self, level: &Entry) -> Option<&TextureResource> {
        let path = level.listing.path.with_extension("png");
        self.0.entry(path).or_insert_with_key(|path| read(path)).as_ref()
    }
}

/// The engine's resources must lie in the data folder, and a user's levels do not.
fn read(path: &Path) -> Option<TextureResource> {
    let file = Cursor::new(storage::read(path, MOST_BYTES).ok()?);
    let mut reader = ImageReader::with_format(file, ImageFormat::Png);
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    reader.limits(limits);
    let mut picture = reader.decode().ok()?;
    if (picture.width(), picture.height()) != (WIDTH, HEIGHT) {
        picture = picture.thumbnail(2 * WIDTH, 2 * WIDTH);
        picture = picture.resize_exact(WIDTH, HEIGHT, FilterType::Triangle);
    }
    let kind = TextureKind::Rectangle { width: WIDTH, height: HEIGHT };
    let pixels = picture.into_rgba8().into_raw();
    let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGBA8, pixels)?;
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
    texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
    Some(TextureResource::new_ok(Uuid::new_v4(), ResourceKind::Embedded, texture))
}
