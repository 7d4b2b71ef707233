//! Play from here. The game that it starts is replaced by a program that ends at once.
#![cfg(unix)]

use crate::fixture::Fixture;
use planetwalk_game::Trial;
use planetwalk_kit::{Character, Command};
use planetwalk_kit_editor::prelude::*;

#[test]
fn the_game_starts_on_the_ground_in_view_and_the_level_is_untouched() {
    let editor = Fixture::with_new_level();
    editor.replace_game("sh", &["-c", "cp \"$2\" data/levels/played.rgs"]);
    editor.look(Vec3::x() * -40.0, Vec3::zeros());
    let before = editor.snapshot();
    editor.choose("Play from here");
    editor.wait_for("the game to end", |editor| editor.mode.is_edit());
    assert_eq!(editor.snapshot(), before);
    assert!(!editor.file().exists());

    editor.load("data/levels/played.rgs");
    let mut trial = Trial::of_scene(editor.copy_scene());
    (0..90).for_each(|_| trial.tick(Command::default()));
    let player = trial.player();
    let player = Character::of(trial.graph(), player).unwrap();
    assert!(player.is_grounded() && player.feet().normalize().x < -0.99, "{}", player.feet());
}

#[test]
fn a_game_that_cannot_start_is_explained() {
    let editor = Fixture::with_new_level();
    editor.replace_game("no-such-program", &[]);
    editor.choose("Play from here");
    assert!(editor.dismiss_notice().contains("Cannot run `no-such-program"));
}

#[test]
fn play_saves_a_scene_that_has_no_name_and_starts_the_game_on_it() {
    let editor = Fixture::empty();
    editor.send(Message::NewScene);
    editor.with(|it| it.settings.build.profiles[0].build_commands[0].command = "true".into());
    editor.replace_game("sh", &["-c", "cp \"$2\" played.rgs"]);
    editor.send(Message::SwitchToBuildMode { play_after_build: true });
    editor.wait_for("the game to end", |editor| editor.mode.is_edit());
    assert_eq!(std::fs::read("played.rgs").unwrap(), std::fs::read(editor.file()).unwrap());
}
