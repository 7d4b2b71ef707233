//! The user's own levels, and files as people save them.

use super::*;

fn fixture(name: &str) -> Vec<u8> {
    fs::read(format!("fixtures/{name}")).unwrap()
}

/// The game with its real data, which the fixtures' prefabs are in.
fn command(project: &Project, arguments: &str) -> Command {
    let mut game = project.command(arguments);
    game.env("PLANETWALK_DATA", fs::canonicalize("../data").unwrap());
    game
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs X11")]
fn a_users_level_is_found_by_name_and_its_replay_does_not_name_their_home() {
    let project = Project::new();
    project.write(&format!("{USER_DATA}/levels/tiny.RGS"), fixture("edit-before.rgs"));
    project.write("traded.replay", fixture("traded.replay"));
    for name in ["tiny", "tiny.rgs"] {
        assert_eq!(printed(command(&project, "check").arg(name)), "tiny: no mistakes\n");
    }
    let (_, played, _) = outcome(&mut command(&project, "replay traded.replay --headless"));
    assert!(played.contains(" 0.87 s"), "{played}");

    printed(&mut command(&project, "route tiny --out own.replay"));
    assert_eq!(Replay::load(project.path("own.replay")).unwrap().level().path, None);
    printed(&mut command(&project, "replay own.replay --headless"));
    // With no display, this gets as far as the window.
    assert!(refusal(&mut command(&project, "--ghost traded.replay")).contains("no display"));
}

#[test]
fn a_replay_plays_in_whichever_level_of_its_name_it_was_recorded_in() {
    let project = Project::with("course", plain());
    let own = project.write(&format!("{USER_DATA}/levels/course.rgs"), text_of(course()));
    printed(project.command("route --out own.replay").arg(own));
    assert_eq!(replay_headless(&project, &project.path("own.replay")).0, 0);
}

#[test]
fn a_level_and_a_prefab_with_a_bom_load_and_the_level_is_the_same_version() {
    let (project, bom) = (Project::new(), "\u{feff}".as_bytes());
    project.copy_real_data();
    let prefab = fs::read(project.path("data/prefabs/stardust.rgs")).unwrap();
    project.write("data/prefabs/stardust.rgs", [bom, &prefab].concat());
    let level = project.write("tiny.rgs", [bom, &fixture("edit-before.rgs")].concat());
    assert_eq!(printed(&mut project.command("check tiny.rgs")), "tiny: no mistakes\n");
    let [with, without] = [level, "fixtures/edit-before.rgs".into()].map(Listing::of_file);
    assert_eq!((with.version, with.stardust), (without.version, 3));
}

#[test]
fn a_level_that_was_saved_as_utf_16_is_told_so() {
    let (project, text) = (Project::new(), format!("\u{feff}{}", text_of(plain())));
    project.write("wide.rgs", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let said = refusal(&mut project.command("check wide.rgs"));
    assert!(said.contains("UTF-16") && said.contains("save it as UTF-8"), "{said}");
}

#[test]
fn a_level_that_has_been_deleted_is_said_to_be_gone() {
    let project = Project::new();
    let error = DataFolder::at(project.path("data")).loader().load(&project.path("was.rgs"));
    assert!(error.unwrap_err().to_string().contains("was.rgs: the file is gone. Fix: put it back"));
}

#[test]
fn the_check_passes_cyrillic_and_names_letters_that_cannot_be_drawn() {
    let project = Project::new();
    project.write("russian.rgs", fixture("title-russian.rgs"));
    assert_eq!(printed(&mut command(&project, "check russian.rgs")), "russian: no mistakes\n");

    let hint = Hint { text: "Jump 跳 now 🚀".to_owned().into(), ..Hint::default() };
    project.add_level("hinted", with_script(plain(), "Sign", [0.0; 3], hint));
    let (status, _, said) = outcome(&mut project.command("check hinted"));
    assert!(status == 1 && said.contains("\"Sign\"") && said.contains("'跳', '🚀'"), "{said}");
}

#[test]
#[cfg_attr(not(unix), ignore = "needs a shell's limit on file size")]
fn a_route_that_cannot_be_written_leaves_the_old_file_whole() {
    let project = Project::with("course", course());
    let old = project.write("old.replay", "the old run");
    let game = project.game();
    let mut full = Command::new("sh");
    full.args(["-c", r#"trap '' XFSZ; ulimit -f 0; exec "$@""#, "sh"]).arg(game.get_program());
    full.envs(game.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let (status, _, said) = outcome(full.args(["route", "course", "--out"]).arg(&old));
    assert!(status == 2 && said.contains("cannot write the replay"), "{said}");
    assert_eq!(fs::read_to_string(old).unwrap(), "the old run");
}
