//! Models the game's meshes.

mod belt;
mod buildings;
mod cavern;
mod clockwork;
mod creatures;
mod farm;
mod harbour;
mod pieces;
mod power;
mod powered;
mod prelude;
mod rules;
mod sea;
mod shapes;
mod summit;
mod surfaces;
mod switches;
mod tether;
mod toys;
mod walkways;
mod weather;
mod wonders;

use fyrox::asset::ResourceData;
use prelude::*;
use std::path::Path;

pub fn write_all(folder: &Path) -> Outcome {
    let lists = [
        NATURE,
        belt::MESHES,
        buildings::MESHES,
        cavern::MESHES,
        clockwork::MESHES,
        creatures::MESHES,
        farm::MESHES,
        harbour::MESHES,
        pieces::MESHES,
        power::MESHES,
        powered::MESHES,
        rules::MESHES,
        sea::MESHES,
        summit::MESHES,
        surfaces::MESHES,
        switches::MESHES,
        tether::MESHES,
        toys::MESHES,
        walkways::MESHES,
        weather::MESHES,
        wonders::MESHES,
    ];
    save_all(&lists, folder, "surface", |mesh, path| mesh.to_surface().save(path))
}

/// The models that planets scatter, for use as prefabs.
const NATURE: Assets<Facets> = assets! {
    cloud = nature::cloud(&mut Rng::with_seed(3), CREAM),
    crystal = nature::crystal(&mut Rng::with_seed(3), AQUA),
    lantern = nature::lantern(IRON),
    pine = nature::pine(&mut Rng::with_seed(3), NEEDLES.glowing(0.12), BARK),
    tree = nature::broadleaf(&mut Rng::with_seed(3), BLOSSOM.glowing(0.14), BARK),
};
