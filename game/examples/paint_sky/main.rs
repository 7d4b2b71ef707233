//! Paints the sky's textures. The same code always gives the same pictures.
//!
//!     cargo build --workspace --example paint_sky && target/debug/examples/paint_sky data/sky

mod clouds;
mod emblems;
mod land;
mod picture;
mod space;
mod worlds;

use image::{
    ImageResult,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use picture::Picture;
use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

/// A file's name without its extension, and what paints it.
type Texture = (&'static str, fn() -> Picture);

const TEXTURES: [Texture; 11] = [
    ("stars", space::stars),
    ("nebulae", space::nebulae),
    ("ornaments", space::ornaments),
    ("emblems", emblems::emblems),
    ("orbit", space::orbit),
    ("planets", worlds::planets),
    ("mountains", land::mountains),
    ("ridge", land::ridge),
    ("hills", land::hills),
    ("clouds", clouds::clouds),
    ("cloud_sea", clouds::cloud_sea),
];

fn save(picture: &Picture, path: &Path) -> ImageResult<()> {
    let mut bytes = Vec::new();
    let png = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
    picture.to_image().write_with_encoder(png)?;
    Ok(fs::write(path, bytes)?)
}

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("Name the folder to paint into, such as data/sky.");
        return ExitCode::from(2);
    };
    for (name, paint) in TEXTURES {
        let path = folder.join(name).with_extension("png");
        if let Err(error) = save(&paint(), &path) {
            eprintln!("Cannot write {}: {error}", path.display());
            return ExitCode::from(2);
        }
        println!("{}", path.display());
    }
    ExitCode::SUCCESS
}
