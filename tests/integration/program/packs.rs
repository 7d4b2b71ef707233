//! Packs from strangers: the fixture of each version, and packs that must be refused.

use super::{own_art::*, untrusted::assert_refused, *};
use fyrox::{
    asset::Resource,
    core::{TypeUuidProvider, Uuid},
    material::{Material, shader::Shader},
    resource::texture::Texture,
    scene::{sprite::SpriteBuilder, tilemap::TileMapBuilder},
    utils::lightmap::Lightmap,
    walkdir::WalkDir,
};
use planetwalk_game::{Level, LevelFolder, rules::seconds};
use planetwalk_kit::Sky;
use planetwalk_level::pack;
use std::{
    collections::BTreeMap,
    io::{Cursor, Write},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

pub const FIXTURE: &str = "fixtures/version_1.planetwalk";

pub type Files = BTreeMap<String, Vec<u8>>;

pub fn unzip(pack: &[u8]) -> Files {
    let mut archive = ZipArchive::new(Cursor::new(pack)).unwrap();
    let count = archive.len();
    let read = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().unwrap().into_owned(), bytes)
    };
    (0..count).map(read).collect()
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The fixture, with some files changed.
fn changed(change: impl FnOnce(&mut Files)) -> Vec<u8> {
    let mut files = unzip(&fs::read(FIXTURE).unwrap());
    change(&mut files);
    zip(&files)
}

fn with_file(name: &str, contents: impl Into<Vec<u8>>) -> Vec<u8> {
    changed(|files| _ = files.insert(name.to_owned(), contents.into()))
}

#[track_caller]
fn edit(files: &mut Files, name: &str, old: &str, new: &str) {
    let text = String::from_utf8(files[name].clone()).unwrap();
    assert!(text.contains(old), "{name} lacks {old}");
    files.insert(name.to_owned(), text.replace(old, new).into());
}

fn add_resource(files: &mut Files, path: &str, id: Uuid, contents: Vec<u8>) {
    let entry = format!("\n[[resources]]\nid = \"{id}\"\npath = \"{path}\"\n");
    files.get_mut("pack.toml").unwrap().extend(entry.bytes());
    files.insert(path.to_owned(), contents);
}

/// Also checks that nothing was written but the log.
#[track_caller]
fn assert_pack_refused(pack: Vec<u8>, expected: &str) {
    let project = Project::new();
    let file = project.write("traded.planetwalk", pack);
    assert_refused(&project, "traded.planetwalk", expected);
    let entries = WalkDir::new(project.path("")).into_iter().flatten().map(|it| it.into_path());
    let written: Vec<_> =
        entries.filter(|it| it.is_file() && *it != file && *it != project.path(LOG)).collect();
    assert_eq!(written, [""; 0].map(PathBuf::from));
}

fn black_png(width: u32, height: u32) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    image::GrayImage::new(width, height).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

#[test]
fn the_pack_of_version_1_opens_whole() {
    Log::enable_writing_to_stdout(false);
    let level = DataFolder::find().unwrap().loader().load(FIXTURE.as_ref()).unwrap();
    assert_eq!((level.problems(), level.music().is_some()), (&[][..], true));
    let listing = Listing::of_file(FIXTURE.into());
    assert_eq!((&*listing.title, &*listing.author), ("Red moon", "Planetwalk's tests"));
    assert_eq!((listing.medals.gold, listing.medals.silver), (Some(2.5), None));
    assert_eq!(listing.version, level.id().contents);
    assert!(
        colour_shares(
            &planetwalk_level::tasks::wait(pack::picture(FIXTURE.as_ref(), u64::MAX)).unwrap()
        )[0] > 0.05
    );

    let (par, mut trial) = (Replay::load(FIXTURE).unwrap(), Trial::start(level));
    trial.play(par.commands());
    assert!(trial.progress().is_finished && seconds(par.ticks()) < 2.5);
}

#[test]
fn a_pack_and_its_scene_are_both_listed_and_told_apart_by_their_extensions() {
    let project = Project::with("moon", plain());
    let pack = project.write("data/levels/moon.planetwalk", fs::read(FIXTURE).unwrap());
    let folder = LevelFolder::in_data(&project.path("data"));
    assert_eq!(folder.names(), ["moon", "moon"]);
    assert_eq!(folder.find("moon".as_ref()).unwrap(), pack.with_extension("rgs"));
    assert_eq!(folder.find("moon.planetwalk".as_ref()).unwrap(), pack);
}

#[test]
fn a_pack_never_stands_in_for_the_games_files_or_another_packs() {
    Log::enable_writing_to_stdout(false);
    let (project, loader) = (Project::new(), DataFolder::find().unwrap().loader());
    let width = |level: &Level| {
        let mut skies = level.scene().graph.linear_iter().filter_map(|node| node.cast::<Sky>());
        let picture = skies.next().unwrap().panorama.clone_inner().unwrap();
        picture.data_ref().kind().rectangle_size().unwrap().x
    };
    // This one claims the path and the id of the goal's prefab, and has another panorama.
    let goal = fs::read_to_string("../data/prefabs/goal.rgs.meta").unwrap();
    let goal = goal.split('"').nth(1).unwrap().parse().unwrap();
    let other = changed(|files| {
        add_resource(files, "data/prefabs/goal.rgs", goal, text_of(Scene::new()).into());
        files.insert("data/art/panorama.png".into(), black_png(64, 32));
    });
    let other = loader.load(&project.write("other.planetwalk", other)).unwrap();
    let first = loader.load(FIXTURE.as_ref()).unwrap();
    assert_eq!((width(&other), width(&first)), (64, 16));
    assert_eq!(loader.check("../data/levels/cubes.rgs".as_ref()).unwrap(), []);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn what_is_no_whole_pack_of_a_known_version_is_refused() {
    let whole = fs::read(FIXTURE).unwrap();
    assert_pack_refused(Vec::new(), "the file is empty");
    assert_pack_refused(whole[..whole.len() / 2].to_vec(), "not a whole level pack");
    assert_pack_refused(changed(|it| _ = it.remove("level.rgs")), "level.rgs");
    assert_pack_refused(changed(|it| _ = it.remove("data/art/moon.bin")), "data/art/moon.bin");
    assert_pack_refused(with_file("pack.toml", "version = 2\nresources = 7"), "version 2");
    assert_pack_refused(with_file("pack.toml", "title = 'x'"), "pack.toml");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn names_that_lead_out_of_the_pack_are_refused() {
    for name in ["../outside", "data/../../outside", "/outside", r"data\..\outside", "C:outside"] {
        assert_pack_refused(with_file(name, "x"), "leads out of it");
    }
    let reaching = changed(|it| edit(it, "data/art/moon.gltf", "moon.bin", "../../../moon.bin"));
    assert_pack_refused(reaching, "outside the data folder");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn too_many_files_or_bytes_are_refused_unread() {
    for count in [1_001, 70_000] {
        let many = changed(|it| it.extend((0..count).map(|n| (format!("{n}"), Vec::new()))));
        assert_pack_refused(many, "at most 1000 files");
    }
    assert_pack_refused(with_file("data/zeros", vec![0; 257_000_000]), "at most 256 MB");

    // The list at the end of the pack says that the manifest is small.
    let mut lying = with_file("pack.toml", vec![b'#'; 50_000_000]);
    let size = 50_000_000_u32.to_le_bytes();
    let entries: Vec<_> = (0..lying.len() - 4).filter(|&at| lying[at..at + 4] == size).collect();
    entries.into_iter().for_each(|at| lying[at..at + 4].copy_from_slice(&9_u32.to_le_bytes()));
    assert_pack_refused(lying, "pack.toml");

    let project = Project::new();
    File::create(project.path("huge.planetwalk")).unwrap().set_len(8 << 30).unwrap();
    assert_refused(&project, "huge.planetwalk", "at most 256 MB");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn too_large_a_texture_model_or_sound_is_refused_undecoded() {
    let wide = with_file("data/art/panorama.png", black_png(8193, 1));
    assert_pack_refused(wide, "panorama.png: a level may have at most 8192 pixels");
    let large = black_png(6000, 6000);
    let many = changed(|files| {
        for n in 1..=3 {
            add_resource(files, &format!("data/{n}.png"), Uuid::from_u128(n), large.clone());
        }
    });
    assert_pack_refused(many, "at most 80 million pixels");

    let vertices =
        changed(|it| edit(it, "data/art/moon.gltf", "\"count\": 231", "\"count\": 2000000000"));
    assert_pack_refused(vertices, "at most 3000000 vertices");
    let copies = "{\"mesh\": 0},".repeat(9000);
    let copies = changed(|it| {
        edit(it, "data/art/moon.gltf", "\"nodes\": [{", &format!("\"nodes\": [{copies}{{"))
    });
    assert_pack_refused(copies, "at most 3000000 vertices");

    let mut long = art_file("tune.wav");
    for length in [4, 40] {
        long[length..length + 4].copy_from_slice(&(0x7000_0000 - length as u32).to_le_bytes());
    }
    assert_pack_refused(with_file("data/art/tune.wav", long), "at most 60 million samples");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn shaders_tile_maps_light_maps_and_resources_of_the_wrong_kind_are_refused() {
    let level = |change: &dyn Fn(&mut Scene)| {
        let mut scene = plain();
        change(&mut scene);
        text_of(scene)
    };
    let with_material = |material: Material| {
        level(&move |scene| {
            let sprite = SpriteBuilder::new(at("Sprite", [0.0; 3]));
            sprite.with_material(Resource::new_embedded(material.clone())).build(&mut scene.graph);
        })
    };
    let source = fs::read_to_string("../data/shaders/light.shader").unwrap();
    let shader = Resource::new_embedded(Shader::from_string(&source).unwrap());
    let shaded = with_material(Material::from_shader(shader));
    let id = <Shader as TypeUuidProvider>::type_uuid();
    let disguised = shaded.replace(&id.to_string(), &id.simple().to_string());
    let tiled =
        level(&|scene| _ = TileMapBuilder::new(at("Tiles", [0.0; 3])).build(&mut scene.graph));
    let baked = level(&|scene| _ = scene.graph.set_lightmap(Some(Lightmap::default())));
    for (scene, reason) in [
        (&shaded, "a shader"),
        (&disguised, "a shader"),
        (&tiled, "a tile map"),
        (&baked, "a light map"),
    ] {
        assert_pack_refused(with_file("level.rgs", scene.as_bytes()), reason);
    }
    let in_prefab = changed(|it| add_resource(it, "data/p.rgs", Uuid::from_u128(1), shaded.into()));
    assert_pack_refused(in_prefab, "data/p.rgs: a pack may not hold a shader");
    let as_file =
        changed(|it| add_resource(it, "data/s.shader", Uuid::from_u128(1), source.into()));
    assert_pack_refused(as_file, "data/s.shader: a pack may not hold a shader");

    let mut material = Material::standard_sprite();
    material.bind("diffuseTexture", reference::<Texture>(id_of("tune.wav")));
    assert_pack_refused(
        with_file("level.rgs", with_material(material)),
        "another kind of resource",
    );
}
