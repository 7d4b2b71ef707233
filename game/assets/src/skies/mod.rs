//! Paints the sky's textures.

mod clouds;
mod emblems;
mod land;
mod picture;
mod space;
mod worlds;

use self::{clouds::*, emblems::emblems, land::*, picture::Picture, space::*, worlds::planets};
use crate::asset_list::{Assets, Outcome, assets, save_all};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use std::{fs, path::Path};

const TEXTURES: Assets<Picture> = assets! {
    stars, nebulae, ornaments, emblems, orbit, planets, mountains, ridge, hills, clouds, cloud_sea,
};

pub fn write_all(folder: &Path) -> Outcome {
    save_all(&[TEXTURES], folder, "png", |picture, path| {
        let mut file = Vec::new();
        let png =
            PngEncoder::new_with_quality(&mut file, CompressionType::Best, FilterType::Adaptive);
        picture.to_image().write_with_encoder(png)?;
        Ok(fs::write(path, file)?)
    })
}
