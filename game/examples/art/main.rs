//! Makes the game's meshes. The same code always gives the same files.
//!
//!     cargo build --workspace --example art && target/debug/examples/art data/meshes

mod belt;
mod buildings;
mod cavern;
mod clockwork;
mod colours;
mod farm;
mod harbour;
mod pieces;
mod rules;
mod sea;
mod shapes;
mod summit;
mod toys;
mod walkways;
mod weather;
mod wonders;

use std::{path::PathBuf, process::ExitCode};

use fastrand::Rng;
use fyrox::asset::ResourceData;
use planetwalk_game::build::nature;

use colours::*;

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("Name the folder to write into, such as data/meshes.");
        return ExitCode::from(2);
    };
    let random = || Rng::with_seed(3);
    let meshes = [
        ("block", pieces::block()),
        ("crate", pieces::wooden_crate()),
        ("garden", pieces::garden()),
        ("ledge", pieces::ledge()),
        ("platform", pieces::platform()),
        ("launch_pad", pieces::launch_pad()),
        ("islet", pieces::islet()),
        ("tower", pieces::tower()),
        ("cottage", buildings::cottage()),
        ("gate", buildings::gate()),
        ("lighthouse", buildings::lighthouse()),
        ("observatory", buildings::observatory()),
        ("windmill", buildings::windmill()),
        ("balloon", wonders::balloon()),
        ("flag", wonders::flag()),
        ("henge", wonders::henge()),
        ("mushroom", wonders::mushroom()),
        ("orrery", wonders::orrery()),
        ("rocket", wonders::rocket()),
        ("spawn_dais", rules::spawn_dais()),
        ("beacon_dais", rules::beacon_dais()),
        ("beacon_unlit", rules::beacon_unlit()),
        ("beacon_lit", rules::beacon_lit()),
        ("beacon_beam", rules::beacon_beam()),
        ("goal_dais", rules::goal_dais()),
        ("goal_closed", rules::goal_closed()),
        ("goal_open", rules::goal_open()),
        ("goal_pane", rules::goal_pane()),
        ("goal_beam", rules::goal_beam()),
        ("stardust", rules::stardust()),
        ("hazard", rules::hazard()),
        ("hazard_halo", rules::hazard_halo()),
        ("cloud", nature::cloud(&mut random(), CREAM)),
        ("crystal", nature::crystal(&mut random(), AQUA)),
        ("lantern", nature::lantern(IRON)),
        ("pine", nature::pine(&mut random(), NEEDLES.glowing(0.12), BARK)),
        ("tree", nature::broadleaf(&mut random(), BLOSSOM.glowing(0.14), BARK)),
    ];
    let sets = [
        belt::meshes,
        cavern::meshes,
        clockwork::meshes,
        farm::meshes,
        harbour::meshes,
        sea::meshes,
        summit::meshes,
        toys::meshes,
        walkways::meshes,
        weather::meshes,
    ];
    for (name, mesh) in meshes.into_iter().chain(sets.into_iter().flat_map(|set| set())) {
        let path = folder.join(name).with_extension("surface");
        if let Err(error) = mesh.to_surface().save(&path) {
            eprintln!("Cannot write {}: {error}", path.display());
            return ExitCode::from(2);
        }
        println!("{}: {} triangles", path.display(), mesh.0.len());
    }
    ExitCode::SUCCESS
}
