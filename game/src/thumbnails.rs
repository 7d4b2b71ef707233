//! The pictures of levels: `NAME.png` beside `NAME.rgs`, or the one in a pack.

use crate::campaign::LevelEntry;
use fyrox::{
    asset::untyped::ResourceKind,
    core::{Uuid, futures::future::join_all},
    renderer::Renderer,
    resource::texture::{
        Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
        TextureWrapMode,
    },
};
use image::{ImageFormat, ImageReader, imageops::FilterType};
use planetwalk_level::{pack, tasks::Task};
use std::{
    collections::HashMap,
    io::Cursor,
    path::{Path, PathBuf},
};

const WIDTH: u32 = 480;
const HEIGHT: u32 = 270;
/// A picture with more bytes or a longer side is left unread.
const MAX_BYTES: u64 = 16_000_000;
const MAX_SIDE: u32 = 4096;

/// `None` for a level that has no picture.
type Thumbnail = Option<TextureResource>;

#[derive(Default)]
pub struct Thumbnails {
    /// By the path of the level.
    loaded: HashMap<PathBuf, Thumbnail>,
    task: Option<Task<Vec<(PathBuf, Thumbnail)>>>,
}

impl Thumbnails {
    /// `None` until it has been read.
    pub fn get(&self, level: &LevelEntry) -> Option<&Thumbnail> {
        self.loaded.get(&level.listing.path)
    }

    /// Reads the pictures of these levels in the background, and frees all others.
    pub fn update(&mut self, mut levels: Vec<PathBuf>, renderer: &mut Renderer) {
        self.loaded
            .extend(self.task.take_if(|task| task.is_done()).into_iter().flat_map(Task::join));
        // The renderer would otherwise keep its copies for a good while.
        let unwanted = self.loaded.extract_if(|level, _| !levels.contains(level));
        unwanted.flat_map(|(_, picture)| picture).for_each(|it| renderer.unload_texture(&it));
        levels.retain(|level| !self.loaded.contains_key(level));
        if self.task.is_none() && !levels.is_empty() {
            let read = async |level: PathBuf| (level.clone(), read(&level).await);
            self.task = Some(Task::spawn_at_low_priority(async move || {
                join_all(levels.into_iter().map(read)).await
            }));
        }
    }
}

/// The engine's resources must lie in the data folder, and a user's levels do not.
async fn read(level: &Path) -> Thumbnail {
    let file = Cursor::new(pack::picture(level, MAX_BYTES).await?);
    let mut reader = ImageReader::with_format(file, ImageFormat::Png);
    let mut limits = image::Limits::default();
    limits.max_image_width = Some(MAX_SIDE);
    limits.max_image_height = Some(MAX_SIDE);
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
