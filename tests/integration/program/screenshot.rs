//! `planetwalk screenshot`, and what the game leaves behind when it has run.

use super::*;
use fyrox::{core::algebra::UnitQuaternion, walkdir::WalkDir};
use planetwalk_game::LevelFolder;
use std::collections::HashSet;

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn every_shipped_level_draws_a_colourful_picture_and_says_nothing() {
    let (project, desktop) = (Project::new(), Desktop::managed());
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../data");
    let names = LevelFolder::in_data(&data).names();
    assert!(names.len() >= 2, "{names:?}");
    for name in names {
        let arguments = format!("screenshot {name} --out shot.png --window 322x181 --quality low");
        let ended = outcome(project.command_on(&desktop, &arguments).env("PLANETWALK_DATA", &data));
        assert_eq!(ended, (0, String::new(), String::new()));

        let picture = image::open(project.path("shot.png")).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (322, 181));
        let colours: HashSet<_> = picture.pixels().collect();
        assert!(colours.len() > 200, "{name} has {} colours", colours.len());
        let black = picture.pixels().filter(|pixel| pixel.0.iter().all(|&c| c < 8));
        assert!(black.count() < 322 * 181 / 20, "{name} is partly black");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_ring_marks_the_ground_only_while_the_player_is_in_the_air() {
    let (project, desktop) = (Project::new(), Desktop::bare(&[]));
    // Nothing else in this level is drawn, and the camera looks straight down.
    let mut scene = with_walker(floor(20.0), [3.0, 2.0, 1.0], RigidbodyWalker::default());
    let (eyes, _) = scene.graph.find_by_name_from_root("Eyes").unwrap();
    let down = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 90_f32.to_radians());
    scene.graph[eyes].set_rotation(down);
    project.add_level("drop", scene);
    let bright_pixels = |seconds| {
        let arguments = "screenshot drop --out shot.png --window 200x200 --quality low --at";
        printed(project.command_on(&desktop, arguments).arg(seconds));
        let picture = image::open(project.path("shot.png")).unwrap().into_luma8();
        let bright = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 100);
        let from_centre = bright.map(|(x, y, _)| (x as f32 - 99.5).hypot(y as f32 - 99.5));
        from_centre.collect::<Vec<_>>()
    };
    let ring = bright_pixels("0");
    assert!(ring.len() > 100, "{ring:?}");
    assert!(ring.iter().all(|r| (8.0..14.0).contains(r)), "{ring:?}");
    assert_eq!(bright_pixels("2").len(), 0);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn running_writes_a_log_in_the_users_folder_and_nothing_in_data() {
    let (project, desktop) = (Project::new(), Desktop::bare(&[]));
    // With no registry and no .meta file, the engine wants to write both.
    let level = project.add_level("plain", plain());
    printed(&mut project.command_on(&desktop, "screenshot plain --out shot.png --window 160x90"));

    let entries = WalkDir::new(project.path("data")).into_iter().flatten();
    let files = entries.map(|entry| entry.into_path()).filter(|path| path.is_file());
    assert_eq!(files.collect::<Vec<_>>(), [level]);
    assert!(fs::read_to_string(project.path(LOG)).unwrap().contains("[INFO]"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_picture_that_cannot_be_written_is_refused() {
    let (project, desktop) = (Project::with("plain", plain()), Desktop::bare(&[]));
    project.write("folder.png/file", "");
    for out in ["nowhere/shot.png", "shot.jpg", "folder.png"] {
        let said = refusal(
            project.command_on(&desktop, "screenshot plain --window 160x90 --out").arg(out),
        );
        assert!(said.contains(&format!("{out}: cannot write")), "{said}");
    }
}
