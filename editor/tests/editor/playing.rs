//! Play from here. The game that it starts is replaced by a program that ends at once.
#![cfg(unix)]

use crate::{
    desk::{Desk, game_scene},
    hands::Vec3,
};
use planetwalk_game::Trial;
use planetwalk_kit::{Character, Command};

fn run_with(desk: &Desk, program: &'static str, arguments: &'static [&str]) {
    desk.with(move |editor| {
        let run = &mut editor.settings.build.profiles[0].run_command;
        run.command = program.to_owned();
        run.args = arguments.iter().map(ToString::to_string).collect();
    });
}

#[test]
fn the_game_starts_on_the_ground_in_view_and_the_level_is_untouched() {
    let desk = Desk::with_new_level();
    run_with(&desk, "sh", &["-c", "cp \"$2\" data/levels/played.rgs"]);
    desk.look(Vec3::x() * -40.0, Vec3::zeros());
    let before = desk.outline();
    desk.choose("Play from here");
    desk.wait_for("the game to end", |editor| editor.mode.is_edit());
    assert_eq!(desk.outline(), before);
    assert!(!desk.file().exists());

    desk.load("data/levels/played.rgs");
    let scene = desk.with(|editor| {
        let (level, keep) = (game_scene(editor), &mut |_, _: &_| true);
        let scene = &editor.engine.scenes[level.scene];
        scene.clone_ex(level.scene_content_root, false, keep, &mut |_, _| {}, &mut |_, _, _| {}).0
    });
    let mut trial = Trial::of_scene(scene);
    (0..90).for_each(|_| trial.tick(Command::default()));
    let player = trial.player();
    let player = Character::of(trial.graph(), player).unwrap();
    assert!(player.is_grounded() && player.feet().normalize().x < -0.99, "{}", player.feet());
}

#[test]
fn a_game_that_cannot_start_is_explained() {
    let desk = Desk::with_new_level();
    run_with(&desk, "no-such-program", &[]);
    desk.choose("Play from here");
    assert!(desk.dismiss_notice().unwrap().contains("Cannot run `no-such-program"));
}
